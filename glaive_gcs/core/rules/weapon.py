"""A weapon as a physical thing, and one way of using it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import ceil, floor
from typing import Literal, NamedTuple

from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.ruleset import Edition


class Attack(StrEnum):
    SWING = "swing"
    THRUST = "thrust"
    THROW = "throw"
    SHOOT = "shoot"


class Grip(StrEnum):
    ONE_HAND = "one-hand"
    CENTERED = "centered"
    TWO_HAND = "two-hand"
    WIDE = "wide"

    @property
    def two_handed(self) -> bool:
        return self in (Grip.TWO_HAND, Grip.WIDE)


class Balance(StrEnum):
    BALANCED = "balanced"
    SEMI = "semi"
    UNBALANCED = "unbalanced"
    FLAIL = "flail"


class Feature(StrEnum):
    """Something about an item's build that a rule cares about."""

    TONFA = "tonfa"
    LIGHT_WHIP = "light-whip"
    HEAVY_WHIP = "heavy-whip"
    THRUSTER = "thruster"
    """Made to thrust: a spear, an estoc."""
    FLEXIBLE = "flexible"
    """A thruster whose blade bends: a rapier, a smallsword."""
    WOBBLY = "wobbly"
    """So long that it is not rigid. The GM's call, so only an override sets it."""
    SHORT_HILT = "short-hilt"
    """Room for one hand only. The GM's call, so only an override sets it."""
    THROWING = "throwing"
    """Specialized for throwing: a javelin, a spear, a throwing axe."""
    SEMI_THROWING = "semi-throwing"
    AERODYNAMIC = "aerodynamic"
    CLUMSY = "clumsy"
    PREPARED = "prepared"
    """Needs unusual preparation before a throw."""
    COMPOSITE = "composite"
    PELLETS = "pellets"
    """A bow or crossbow that shoots round shot, which flies less true than an arrow."""
    STAFF_SLING = "staff-sling"


class Bonus(NamedTuple):
    source: str
    """The name of the trait, skill, item or modifier that grants it."""
    amount: Number
    unit: Literal["flat", "per-die", "percent"] = "flat"
    levelled: bool = False
    """The sheet gives it by the level, which `amount` already counts."""
    trait: str = ""
    """The name of the trait that gives it to other weapons, itself or through a modifier."""

    @property
    def d3_divisor(self) -> int:
        """Three-sided dice come twice as fast, so GCS halves a bonus by the die or the level."""
        return (2 if self.unit == "per-die" else 1) * (2 if self.levelled else 1)


def total_bonus(bonuses: Sequence[Bonus], base: Number, dice: int = 0) -> int:
    """What the bonuses add to `base`, rounded down. Percentages apply after the rest."""
    if not bonuses:
        return 0
    added: Number = sum(bonus.amount for bonus in bonuses if bonus.unit == "flat")
    added += floor(sum(bonus.amount for bonus in bonuses if bonus.unit == "per-die") * dice)
    percent = sum(bonus.amount for bonus in bonuses if bonus.unit == "percent")
    return floor(added + (base + added) * Fraction(percent, 100) if percent else added)


def before_bonuses(total: int, bonuses: Sequence[Bonus]) -> int:
    """The least figure, from 0 up, that flat and percent bonuses bring to `total` or more."""
    flat = sum(bonus.amount for bonus in bonuses if bonus.unit == "flat")
    percent = sum(bonus.amount for bonus in bonuses if bonus.unit == "percent")
    return max(ceil(Fraction(100 * total, max(100 + percent, 1)) - flat), 0)


UNBALANCE: dict[Edition, dict[Balance, Number]] = {
    "3e": dict(zip(Balance, (1, 2, 3, 4), strict=True)),
    "4e": dict(zip(Balance, (1, Fraction(3, 2), 2, Fraction(5, 2)), strict=True)),
}


@dataclass(frozen=True, slots=True)
class Weapon:
    weight_lb: Number
    length_ft: Number
    balance: Balance | Fraction = Balance.BALANCED
    features: frozenset[Feature] = frozenset()
    made_for_sm: int | None = None
    """None if it suits whoever holds it."""
    wield_modifier: int = 0
    """Added to the Wield ST that its weight gives."""
    human_lb: Number = 0
    """If it was made for someone small, what a human's weighs."""

    @property
    def balanced(self) -> bool:
        return self.balance in (Balance.BALANCED, 1)

    def unbalance(self, edition: Edition) -> Number:
        balance = self.balance
        return UNBALANCE[edition][balance] if isinstance(balance, Balance) else balance


@dataclass(frozen=True, slots=True)
class Handling:
    attack: Attack
    """How the weapon strikes. A thrown one too lands as a swing or as a thrust."""
    grip: Grip = Grip.ONE_HAND
    damage_type: str = "cr"
    skill: str = ""
    skill_level: int | None = None
    hands: int = 2
    """How many hands hold the weapon in a two-handed grip."""
    in_fist: bool = False
    """A punch with the weapon as a load, which reaches no farther than a bare one."""
    listed_reach: int | None = None
    """The longest reach that the sheet shows, which an unarmed blow may keep."""
    parries: bool = True
    fences: bool = False
    known_to_fit: bool = False
    """The sheet lists this grip and the length is only our estimate, so there is no penalty."""
    damage_bonuses: tuple[Bonus, ...] = ()
    reach_bonuses: tuple[Bonus, ...] = ()
    accuracy_bonuses: tuple[Bonus, ...] = ()
    half_range_bonuses: tuple[Bonus, ...] = ()
    max_range_bonuses: tuple[Bonus, ...] = ()

    @property
    def impales(self) -> bool:
        return self.damage_type.startswith("imp")
