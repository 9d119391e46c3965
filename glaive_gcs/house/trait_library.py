"""The house rules' advantages as a GCS trait library (`.adq`)."""

from glaive_gcs.adapters.gcs.fields import Row
from glaive_gcs.adapters.gcs.ids import short_id
from glaive_gcs.adapters.gcs.library_file import library_file
from glaive_gcs.adapters.gcs.marks import MARK
from glaive_gcs.assess.armory.armory import Armory
from glaive_gcs.house.cinematic.advantages import ADVANTAGES, Advantage
from glaive_gcs.house.smithing.smith import TRANSCENDENT, TRANSCENDENT_POINTS, TRANSCENDENT_SKILL

_TRANSCENDENT = Advantage(
    "transcendent-smithing",
    TRANSCENDENT,
    TRANSCENDENT_POINTS,
    per_level=False,
    summary=f"Needs Smith at {TRANSCENDENT_SKILL}. Every other craft skill defaults to Smith-8.",
)


def library_bytes(armory: Armory) -> bytes:
    """The same for every campaign."""
    rows = [_trait(advantage, "Cinematic") for advantage in ADVANTAGES]
    rows.append(_trait(_TRANSCENDENT, "Smithing"))
    return library_file(rows)


def _trait(advantage: Advantage, rule: str) -> Row:
    levelled = {"points_per_level": advantage.points, "can_level": True, "levels": 1}
    return {
        "id": short_id("t", f"advantage {advantage.id}"),
        **MARK,
        "name": advantage.name,
        "local_notes": advantage.summary,
        "tags": ["Advantage", "House Rule", rule],
        **(levelled if advantage.per_level else {"base_points": advantage.points}),
        "calc": {"points": advantage.points},
    }
