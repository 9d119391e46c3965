"""The `cinematic` house rule, from "Semi-cinematic fantasy GURPS"."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from glaive_gcs.core.assess.assessor import SheetRule
from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.jobs.house_rule import HouseRule, RuleLibrary
from glaive_gcs.views.page import Chapter, Table, Topic

if TYPE_CHECKING:
    from glaive_gcs.jobs.advantages import Advantages
    from glaive_gcs.jobs.hit.request import HitRule


class Cinematic(HouseRule):
    def on_sheet(self) -> type[SheetRule]:
        from glaive_gcs.house.cinematic.rule import CinematicOnSheet

        return CinematicOnSheet

    def chapter(self, campaign: Campaign) -> Chapter:
        from glaive_gcs.house.cinematic.advantages import ADVANTAGES, topic_of
        from glaive_gcs.house.cinematic.rule import LOCATION_ROLLS

        spans = [f"{it[0]}–{it[-1]}" if it[1:] else str(it[0]) for it in LOCATION_ROLLS.values()]
        topics = [
            Topic(
                "Landing a blow",
                "Attack and defense are one Quick Contest. You hit if you make your roll and beat "
                "the defender's margin; a tie goes to the defender.",
            ),
            Topic(
                "Random hits",
                "Roll 3d. A limb is the right one on 6, 7, 12 or 13. Nobody can hit a hand or a "
                "foot. A body that is not a humanoid's keeps its own table.",
                Table(spans, [tuple(LOCATION_ROLLS)]),
            ),
            *map(topic_of, ADVANTAGES),
            Topic(
                "Heroics",
                "Extra Fatigue, Extra Hit Points and Hard to Kill have no top level, and you may "
                "make an All-Out Charge.",
            ),
            Topic(
                "Damaging spells",
                "They take one second to cast, and the casting roll, with size, range and speed, "
                "is also the roll to hit.",
            ),
            Topic(
                "Healing",
                "Roll once after a good night's sleep, and again for a whole day of rest. A "
                "crippled limb mends when you are back to full HP.",
            ),
        ]
        return Chapter("Cinematic combat", topics, "Semi-cinematic fantasy GURPS")

    def advantages(self) -> "Advantages":
        from glaive_gcs.house.cinematic.advantages import TERMS

        return TERMS

    def in_hit(self) -> "type[HitRule]":
        from glaive_gcs.house.cinematic.hit import CinematicInHit

        return CinematicInHit

    def libraries(self) -> Mapping[str, RuleLibrary]:
        from glaive_gcs.formats.gcs.hit_table import body_file
        from glaive_gcs.house.cinematic.rule import TABLE

        return {".body": RuleLibrary("the cinematic hit locations", lambda _: body_file(TABLE))}


# Speed-Load starts from the loading time that a smith has shortened.
CINEMATIC = Cinematic("cinematic", "Extra attacks and defenses, and quicker combat.", turn=3)
