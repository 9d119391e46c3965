"""What a smith's skill allows."""

from typing import NamedTuple

from glaive_gcs.errors import GlaiveError
from glaive_gcs.rules.smithing.materials import IRON, Material
from glaive_gcs.rules.smithing.power import POWER_SKILL

MOST_FLAW_POINTS = 5
TRANSCENDENT = "Transcendent Smithing"
TRANSCENDENT_POINTS = 10
TRANSCENDENT_SKILL = 20


class Smith(NamedTuple):
    skill: int
    """In the craft, before any modifier."""
    material_skill: int | None = None
    """In working the item's material; None if never learned."""
    focus_points: int = 0

    @property
    def enhancement_points(self) -> int:
        return max(self.skill - 15, 0)

    @property
    def flaw_points(self) -> int:
        """The most negative enhancement points that one item may hold."""
        return min(max(self.skill - 10, 0), MOST_FLAW_POINTS)

    @property
    def power_points(self) -> int:
        return max(self.skill - POWER_SKILL + 1, 0)

    def untrained_penalty(self, material: Material) -> int:
        trained = material == IRON or (self.material_skill or 0) >= material.trained_at
        return 0 if trained else material.untrained_penalty


def transcendent_default(blacksmith: int) -> int:
    """The level in any other craft that Transcendent Smithing gives."""
    if blacksmith < TRANSCENDENT_SKILL:
        raise GlaiveError(
            f"Transcendent Smithing needs a blacksmith's skill of {TRANSCENDENT_SKILL}, "
            f"not {blacksmith}"
        )
    return blacksmith - 8
