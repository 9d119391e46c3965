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
        from glaive_gcs.house.layered_armor.layers import GAP_PENALTY

        topics = [
            Topic(
                "When you are hit",
                "Each location has four DRs, in the drawing and on a converted sheet: against "
                "impaling, burning, crushing and cutting, in that order. Mail is 5/1/2/8. All "
                "your layers, their enchantments and your natural DR are in them.",
            ),
            Topic(
                "Other damage",
                "Lasers count as burning. Piercing, corrosion, fatigue and toxic damage meet the "
                "first figure.",
            ),
            Topic(
                "Passive defense",
                "PD is not added to Dodge, Parry or Block: they hold a flat +3 in its place.",
            ),
            Topic(
                "Layers",
                "Their DR adds up. Wear several flexible layers if you like, but only one of "
                "plate, scale or rigid leather in any place.",
            ),
            Topic(
                "Gaps",
                "Plate and rigid leather leave gaps on the arms, legs and groin; scale does not. "
                f"Aim for one at {GAP_PENALTY}, in place of the location's penalty. Any other "
                "blow there finds one on a 1 on 1d. In a gap, take off that piece's DR, which is "
                "under its name. Articulated plate has no gaps, but such a blow meets 1 less DR.",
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
