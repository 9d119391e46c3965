"""The GCS libraries that the house rules come with: `.eqm` modifiers and `.adq` traits."""

import json
from collections.abc import Iterable

from glaive_gcs.adapters.gcs.fields import Row
from glaive_gcs.adapters.gcs.ids import short_id
from glaive_gcs.adapters.gcs.smithing_modifiers import modifier_rows
from glaive_gcs.rules.cinematic.advantages import ADVANTAGES, Advantage
from glaive_gcs.rules.smithing.materials import Material
from glaive_gcs.rules.smithing.smith import TRANSCENDENT, TRANSCENDENT_POINTS, TRANSCENDENT_SKILL

_TRANSCENDENT = Advantage(
    "transcendent-smithing",
    TRANSCENDENT,
    TRANSCENDENT_POINTS,
    per_level=False,
    summary=f"Needs Smith at {TRANSCENDENT_SKILL}. Every other craft skill defaults to Smith-8.",
)


def modifier_library(custom_materials: Iterable[Material] = ()) -> bytes:
    return _library(modifier_rows(custom_materials))


def trait_library() -> bytes:
    cinematic = [_trait(advantage, "Cinematic") for advantage in ADVANTAGES]
    return _library([*cinematic, _trait(_TRANSCENDENT, "Smithing")])


def _trait(advantage: Advantage, rule: str) -> Row:
    levelled = {"points_per_level": advantage.points, "can_level": True, "levels": 1}
    return {
        "id": short_id("t", f"advantage {advantage.id}"),
        "name": advantage.name,
        "local_notes": advantage.summary,
        "tags": ["Advantage", "House Rule", rule],
        **(levelled if advantage.per_level else {"base_points": advantage.points}),
        "calc": {"points": advantage.points},
    }


def _library(rows: list[Row]) -> bytes:
    text = json.dumps({"version": 5, "rows": rows}, indent="\t", ensure_ascii=False)
    return f"{text}\n".encode()
