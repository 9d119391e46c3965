"""From damage to injury under the Basic Set's rules (pp. 378-379 and 398-400)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from glaive_gcs.errors import GlaiveError
from glaive_gcs.rules.dice import Dice
from glaive_gcs.rules.exact import HALF, Number
from glaive_gcs.rules.odds import Distribution, mixture, roll
from glaive_gcs.rules.working import Step, Working


class DamageType(StrEnum):
    BURNING = "burn"
    CORROSION = "cor"
    CRUSHING = "cr"
    CUTTING = "cut"
    FATIGUE = "fat"
    IMPALING = "imp"
    SMALL_PIERCING = "pi-"
    PIERCING = "pi"
    LARGE_PIERCING = "pi+"
    HUGE_PIERCING = "pi++"
    TOXIC = "tox"

    @classmethod
    def named_by(cls, text: str) -> "DamageType | None":
        """The type that `text` starts with, short or in full: `cut`, `Cutting`, `burn ex`."""
        match = re.match(r"(?:(?:small|large|huge)[ -])?[a-z]+[+-]*", text.strip().lower())
        word = match[0] if match else ""
        name = re.sub("[ -]", "_", word).upper()
        return next((kind for kind in cls if word == kind or name == kind.name), None)

    @classmethod
    def parse(cls, text: str) -> "DamageType":
        if found := cls.named_by(text):
            return found
        raise GlaiveError(f"{text[:40]!r} is not a damage type; use one of {', '.join(cls)}")

    @property
    def is_pointed(self) -> bool:
        """Impaling, or any size of piercing."""
        return self is DamageType.IMPALING or self.startswith("pi")

    @property
    def least_damage(self) -> int:
        """What the worst roll does before DR."""
        return 0 if self is DamageType.CRUSHING else 1


_HALF_AGAIN = Fraction(3, 2)
_BY_TYPE: dict[DamageType, Number] = {
    DamageType.SMALL_PIERCING: HALF,
    DamageType.CUTTING: _HALF_AGAIN,
    DamageType.LARGE_PIERCING: _HALF_AGAIN,
    DamageType.IMPALING: 2,
    DamageType.HUGE_PIERCING: 2,
}
_BRAIN: dict[DamageType, Number] = {kind: 4 for kind in DamageType if kind != DamageType.TOXIC}
_LIMB: dict[DamageType, Number] = dict.fromkeys(
    (DamageType.IMPALING, DamageType.LARGE_PIERCING, DamageType.HUGE_PIERCING), 1
)
_BY_LOCATION: dict[str, dict[DamageType, Number]] = {
    **dict.fromkeys(("skull", "brain", "eye"), _BRAIN),
    **dict.fromkeys(("arm", "leg", "hand", "foot", "wing", "tail", "fin"), _LIMB),
    "vitals": {kind: 3 for kind in DamageType if kind.is_pointed},
    "face": {DamageType.CORROSION: _HALF_AGAIN},
    "neck": {
        DamageType.CRUSHING: _HALF_AGAIN,
        DamageType.CORROSION: _HALF_AGAIN,
        DamageType.CUTTING: 2,
    },
}


@dataclass(frozen=True, slots=True)
class Blow:
    dice: Dice
    damage_type: DamageType
    armor_divisor: Number = 1

    def __post_init__(self) -> None:
        if self.armor_divisor <= 0:
            raise GlaiveError("an armor divisor must be above 0, such as 2 or 0.5")


@dataclass(frozen=True, slots=True)
class Target:
    dr: Number = 0
    """Everything that protects the location, the skull's own DR included."""
    location: str = "torso"
    """A lower-case, singular id. One with no rule of its own is wounded like the torso."""

    def __post_init__(self) -> None:
        if self.dr < 0:
            raise GlaiveError("DR cannot be negative; use 0 for no armor")


class Injury(NamedTuple):
    distribution: Distribution
    working: tuple[Step, ...] = ()
    dice: Dice | None = None
    """The injury as one roll, where the method gives one."""

    @property
    def mean(self) -> Fraction:
        return self.distribution.mean

    @property
    def chance_to_penetrate(self) -> Fraction:
        return self.distribution.chance(lambda injury: injury > 0)


def standard_injury(blow: Blow, target: Target) -> Injury:
    working = Working()
    dr = divided_dr(target.dr, blow.armor_divisor, working)
    multiplier = wounding_multiplier(blow.damage_type, target.location, working)
    return Injury(wounds(penetration(blow, dr), multiplier), tuple(working))


def injury_at_random(injuries: Sequence[tuple[Fraction, Injury]]) -> Injury:
    """One blow whose location is rolled: each location's injury, with its chance."""
    return Injury(mixture((chance, injury.distribution) for chance, injury in injuries))


def divided_dr(dr: Number, divisor: Number, working: Working, *, round_up: bool = False) -> int:
    if divisor < 1 and dr == 0:
        working.note("Effective DR", 1, "no DR counts as 1 against a divisor of {}", divisor)
        return 1
    share = Fraction(dr) / divisor
    divided, direction = (ceil(share), "up") if round_up else (floor(share), "down")
    working.note("Effective DR", divided, "DR {} / divisor {}, rounded {}", dr, divisor, direction)
    return divided


def location_multiplier(damage_type: DamageType, location: str) -> Number | None:
    """The multiplier that `location` puts in place of the damage type's, if any."""
    return _BY_LOCATION.get(location, {}).get(damage_type)


def wounding_multiplier(damage_type: DamageType, location: str, working: Working) -> Number:
    multiplier = location_multiplier(damage_type, location) or _BY_TYPE.get(damage_type, 1)
    working.note("Wounding multiplier", multiplier, "{} to the {}", damage_type, location)
    return multiplier


def penetration(blow: Blow, dr: int) -> Distribution:
    """Rolled damage less `dr`; 0 or below means that the armor held."""
    least = blow.damage_type.least_damage
    return roll(blow.dice).map(lambda damage: max(damage, least) - dr)


def wounds(penetrating: Distribution, multiplier: Number) -> Distribution:
    """Injury rounds down, but whatever gets through does at least 1."""
    return penetrating.map(lambda damage: max(1, floor(damage * multiplier)) if damage > 0 else 0)
