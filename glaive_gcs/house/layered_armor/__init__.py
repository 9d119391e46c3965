"""The `layered-armor` house rule, from "Alternate Armor Rules"."""

from typing import TYPE_CHECKING

from glaive_gcs.core.assess.assessor import SheetRule
from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.jobs.house_rule import Declarations, HouseRule
from glaive_gcs.views.page import Chapter, Topic

if TYPE_CHECKING:
    from glaive_gcs.jobs.design.request import SuitPlanner
    from glaive_gcs.jobs.hit.request import HitRule


class LayeredArmor(HouseRule):
    def on_sheet(self) -> type[SheetRule]:
        from glaive_gcs.house.layered_armor.rule import LayeredArmorOnSheet

        return LayeredArmorOnSheet

    def chapter(self, campaign: Campaign) -> Chapter:
        from glaive_gcs.house.layered_armor.layers import GAP_CHANCE, GAP_PENALTY

        topics = [
            Topic(
                "When you are hit",
                "Use the “Layered armor” lines in your notes, not the drawing. “cut 3:3/5” is "
                "passive defense (PD) 3, hard DR 3 and soft DR 5 against cutting. Add hard and "
                "soft, here for DR 8, and then any natural DR.",
            ),
            Topic(
                "Other damage",
                "Bullets and other piercing damage meet “imp”. Lasers meet “burn”. Corrosion, "
                "fatigue and toxic damage meet “cr”.",
            ),
            Topic(
                "Layers",
                "Their DR adds up, and the best PD counts. Wear several flexible layers if you "
                "like, but only one of plate, scale or rigid leather in any place.",
            ),
            Topic(
                "Gaps",
                "Plate leaves gaps at the shoulders, elbows, hips and knees. Aim for one at "
                f"{GAP_PENALTY}; any other blow there finds one 1 time in {1 / GAP_CHANCE}. It "
                "ignores the plate. Articulated plate has no gaps, but 1 less DR at the joints.",
            ),
        ]
        return Chapter("Layered armor", topics, "Alternate Armor Rules")

    def declared(self) -> Declarations:
        from glaive_gcs.house.layered_armor.declarations import CHECKS, LayerKeys

        return Declarations(CHECKS, item=LayerKeys)

    def in_hit(self) -> "type[HitRule]":
        from glaive_gcs.house.layered_armor.hit import LayersInHit

        return LayersInHit

    def suit_planner(self) -> "SuitPlanner":
        from glaive_gcs.house.layered_armor.suit import suit_answer

        return suit_answer


# Layers start from the DR that a smith has added, and lie on the cinematic rule's locations.
LAYERED_ARMOR = LayeredArmor(
    "layered-armor", "PD and hard and soft DR by material, in layers.", turn=4
)
