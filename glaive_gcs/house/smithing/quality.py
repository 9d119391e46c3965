"""The kinds of item that a smith makes, and what quality does for each."""

from enum import StrEnum
from typing import NamedTuple


class Ware(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    ARMOR = "armor"
    SHIELD = "shield"

    @property
    def is_weapon(self) -> bool:
        return self in (Ware.MELEE, Ware.RANGED)


class Quality(StrEnum):
    GOOD = "good"
    FINE = "fine"
    VERY_FINE = "very-fine"
    VERY_FINE_LIGHT = "very-fine-light"
    """Very fine armor that gives up 1 DR to shed more weight."""

    @property
    def is_very_fine(self) -> bool:
        return self in (Quality.VERY_FINE, Quality.VERY_FINE_LIGHT)

    @property
    def roll_modifier(self) -> int:
        return -8 if self.is_very_fine else -4 if self is Quality.FINE else 0


class Grade(NamedTuple):
    """What one quality does to one kind of item."""

    price_factor: int
    damage: int = 0
    range_percent: int = 0
    dr: int = 0
    hp: int = 0
    weight_percent: int = 0


FINE_SWORD_PRICE = 4
FINE_EDGELESS_PRICE = 3
"""For a melee weapon that only crushes or impales."""

# The article's "Canon effects of high quality".
GRADES = {
    **{(ware, Quality.GOOD): Grade(1) for ware in Ware},
    (Ware.MELEE, Quality.FINE): Grade(10, damage=1),
    (Ware.MELEE, Quality.VERY_FINE): Grade(20, damage=2),
    (Ware.RANGED, Quality.FINE): Grade(4, range_percent=20),
    (Ware.RANGED, Quality.VERY_FINE): Grade(20, damage=2, range_percent=20),
    (Ware.ARMOR, Quality.FINE): Grade(5, dr=1, weight_percent=-25),
    (Ware.ARMOR, Quality.VERY_FINE): Grade(20, dr=2, weight_percent=-25),
    (Ware.ARMOR, Quality.VERY_FINE_LIGHT): Grade(20, dr=1, weight_percent=-50),
    (Ware.SHIELD, Quality.FINE): Grade(4, dr=1, hp=10),
    (Ware.SHIELD, Quality.VERY_FINE): Grade(20, dr=2, hp=20),
}


def grade_of(ware: Ware, quality: Quality) -> Grade:
    """Only armor has a light version; elsewhere it counts as plain very fine."""
    return GRADES.get((ware, quality)) or GRADES[ware, Quality.VERY_FINE]
