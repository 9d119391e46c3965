"""Items of power, which grant advantages, and their tolerance of each other."""

from dataclasses import dataclass

from glaive_gcs.errors import GlaiveError

POWER_SKILL = 30
CHARACTER_POINTS_PER_POWER_POINT = 5
LEAST_POWER_HOURS = 8


@dataclass(frozen=True, slots=True)
class Power:
    """An advantage that an item gives whoever holds or wears it."""

    name: str
    character_points: int

    def __post_init__(self) -> None:
        if self.character_points <= 0:
            raise GlaiveError(f"the power {self.name[:40]!r} must cost at least 1 character point")

    @property
    def power_points(self) -> int:
        return -(-self.character_points // CHARACTER_POINTS_PER_POWER_POINT)


def still_works(tolerance: int, items_in_use: int) -> bool:
    """Whether an item of power works for someone using `items_in_use` of them, itself included."""
    return items_in_use <= 1 or tolerance >= items_in_use
