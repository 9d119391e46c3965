"""The `edges` house rule, from "The Cutting Edge": degrees of sharpness and armor piercing."""

from typing import TYPE_CHECKING

from glaive_gcs.core.assess.assessor import SheetRule
from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.rules.working import Working
from glaive_gcs.jobs.house_rule import Declarations, HouseRule
from glaive_gcs.views.page import Chapter, Table, Topic

if TYPE_CHECKING:
    from glaive_gcs.jobs.hit.request import HitRule
    from glaive_gcs.jobs.library.modifiers import Group

_KEEPS_MULTIPLIER = (
    "It replaces the × 1.5 for cutting, and counts only on what gets past DR. The skull and eyes "
    "keep their × 4. On the neck, use × 2 unless your edge is above {}."
)
_ROUND_UP = "Round up what is left of DR, after an armor divisor too."
_BY_PERCENTAGE = {
    "Sharpness": "A figure such as “+60%” beside your damage is the extra injury from the edge. "
    + _KEEPS_MULTIPLIER.format("+100%"),
    "Wounding": "Roll damage and subtract DR. Add the percentage to what is left, rounding down. "
    "At +60%, a roll of 11 against DR 4 leaves 7, and wounds for 11.",
    "Armor piercing": f"With “DR × 4/7”, DR 8 counts as 5. {_ROUND_UP}",
}
_BY_DICE = {
    "Sharpness": "A figure such as “+4/2d” beside your damage is the edge's rating. "
    + _KEEPS_MULTIPLIER.format("+7/2d"),
    "Wounding": "Before you roll any blow, take the armor's dice from yours. Roll what is left, "
    "and if that is above 0, add half of your rating for each die, rounding down. At +4/2d, 3d "
    "against DR 4 leaves 2d-1, and wounds for 2d+3. Count each +7 as 2d: with no armor, 3d+1 at "
    "+5/2d wounds for 5d+1. For more DR than the table has, add 2d for each 7.",
    "Rolling first": "If your attack has an impaling limit, or dice such as 6d×2, roll them and "
    "subtract DR as usual. Each point of rating then adds a seventh, to the nearest tenth in all.",
    "Armor piercing": "“DR -3/2d” takes 3 from the armor for each 2d of it, rounding down, so "
    "DR 8 is 2d-2. An armor divisor divides DR first, rounding up.",
}
_POINTS = {
    "nothing": "Impaling wounds as usual, however sharp the point.",
    "bleeding": "Impaling wounds as usual, but a sharp point makes bleeding worse. With “bleeding "
    "-1 per 3 HP”, the victim's bleeding rolls are at -1 for each 3 HP of injury, in place of 5.",
    "size-matters": "A point has such a figure too, which replaces the doubling for impaling. An "
    "ordinary one is {}. The skull, eyes, vitals and limbs keep their own multipliers.",
}


class Edges(HouseRule):
    def on_sheet(self) -> type[SheetRule]:
        from glaive_gcs.house.edges.rule import EdgesOnSheet

        return EdgesOnSheet

    def chapter(self, campaign: Campaign) -> Chapter:
        from glaive_gcs.house.edges import injury
        from glaive_gcs.house.edges.declarations import EdgeSettings

        settings = campaign.settings_of(EdgeSettings)
        by_dice, drs = settings.method == "armor-as-dice", range(1, 11)
        dice = [str(injury.armor_dice(dr, 1, 0, Working())) for dr in drs]
        table = Table(("DR", *map(str, drs)), [("Dice", *dice)])
        topics = [
            Topic(name, text, table if by_dice and name == "Wounding" else None)
            for name, text in (_BY_DICE if by_dice else _BY_PERCENTAGE).items()
        ]
        point = injury.sharpness_text(injury.STANDARD_POINT, settings.method)
        topics.append(Topic("Points", _POINTS[settings.impaling].format(point)))
        return Chapter("Sharp edges", topics, "The Cutting Edge")

    def declared(self) -> Declarations:
        from glaive_gcs.house.edges.declarations import CHECKS, EdgeKeys, EdgeSettings

        return Declarations(CHECKS, EdgeSettings, EdgeKeys)

    def in_hit(self) -> "type[HitRule]":
        from glaive_gcs.house.edges.hit import EdgesInHit

        return EdgesInHit

    def modifiers(self, campaign: Campaign) -> "list[Group]":
        from glaive_gcs.house.edges.modifiers import offered

        return offered()


# It goes first, as a many-bladed mace must cut before a smith can improve its cutting.
EDGES = Edges("edges", "Sharpness and armor piercing by degrees.", turn=1)
