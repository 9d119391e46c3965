"""The kinds of item that a smith makes, their grades of quality, and the metals."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import StrEnum
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.house.smithing.declarations import MaterialTable


class Ware(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    ARMOR = "armor"
    SHIELD = "shield"
    JEWELRY = "jewelry"
    """A ring, or anything else of metal that neither attacks nor protects."""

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


PRICE_PERCENT_PER_POINT = 25
MOST_PRICE_CUT_PERCENT = 75
FINE_SWORD_PRICE = 4
FINE_EDGELESS_PRICE = 3
"""The price factor of a fine melee weapon that only crushes or impales."""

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
    # The article gives jewelry no prices, so it has a shield's.
    (Ware.JEWELRY, Quality.FINE): Grade(4),
    (Ware.JEWELRY, Quality.VERY_FINE): Grade(20),
}


def grade_of(ware: Ware, quality: Quality) -> Grade:
    """Only armor has a light version; elsewhere it counts as plain very fine."""
    return GRADES.get((ware, quality)) or GRADES[ware, Quality.VERY_FINE]


USUAL_UNTRAINED_PENALTY = -5

PROPERTIES = {each.name: each.metadata for each in fields(MaterialTable) if each.type is int}
"""A material's numbers, each with the limits and the help that it has in glaive.toml."""


@dataclass(frozen=True, slots=True)
class Material:
    """Each number is a change from iron."""

    name: str
    weight_percent: int = 0
    skill_modifier: int = 0
    time_percent: int = 0
    enhancement_points: int = 0
    untrained_penalty: int = USUAL_UNTRAINED_PENALTY
    points_only_for: frozenset[str] | None = None
    """Ids of the purchases that its enhancement points may pay for; None for any."""
    alloy_of: str | None = None

    @property
    def trained_at(self) -> int:
        """The skill in this material that avoids the untrained penalty."""
        return 10 - self.untrained_penalty

    @property
    def property_meps(self) -> tuple[int, ...]:
        """Each property's worth in Material Enhancement Points. Part of a step rounds up."""
        weight_step = 25 if self.weight_percent > 0 else 10
        time_step = 10 if self.time_percent > 0 else 5
        return (
            ceil(Fraction(-3 * self.weight_percent, weight_step)),
            2 * self.skill_modifier,
            ceil(Fraction(-self.time_percent, time_step)),
            3 * self.enhancement_points,
            self.untrained_penalty - USUAL_UNTRAINED_PENALTY,
        )

    @property
    def meps(self) -> int:
        return sum(self.property_meps)

    def pays_for(self, purchase_id: str, ware: Ware) -> bool:
        if self.points_only_for is None:
            return True
        # The article's restricted metals raise "the DR of armor", which a shield is not.
        return purchase_id in self.points_only_for and (purchase_id, ware) != ("dr", Ware.SHIELD)


_WEIGHT_OR_DR = frozenset({"less-weight", "dr"})
_DAMAGE = frozenset({"cutting-damage", "impaling-damage", "crushing-damage", "damage"})

IRON = Material("iron")

# The article's "Sample Materials".
MATERIALS = (
    IRON,
    Material("copper", 50, 0, -20, -1, 0),
    Material("brass", -10, 0, -10, -3, -1),
    Material("bronze", 0, 0, -10, -1, -4),
    Material("lead", 75, 5, -30, -4, 0),
    Material("steel", 0, -1, 10, 1, -5, _WEIGHT_OR_DR | _DAMAGE),
    Material("adamantium", -20, 0, 100, 4, -5, _WEIGHT_OR_DR),
)


def find_material(name: str, custom: Iterable[Material] = ()) -> Material | None:
    """A campaign's own material wins over the article's of the same name."""
    wanted = name.strip().casefold()
    return next((found for found in (*custom, *MATERIALS) if found.name.casefold() == wanted), None)


def material_named(name: str, custom: tuple[Material, ...] = ()) -> Material:
    if material := find_material(name, custom):
        return material
    known = ", ".join(dict.fromkeys(material.name for material in (*MATERIALS, *custom)))
    raise GlaiveError(f"{name[:40]!r} is not a smithing material; use one of {known}")
