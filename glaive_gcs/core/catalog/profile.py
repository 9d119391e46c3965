"""The physical facts about an item that GLAIVE needs, and where each came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.model.item import Item, dr_by_location
from glaive_gcs.core.rules.exact import Number, cube_root
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.weapon import Balance, Feature

_LARGER = frozenset(
    words_of("colossal cyclops giant gigantic huge humongous jotun minotaur ogre oversize")
    + words_of("oversized titan troll")
)
_SMALLER = frozenset(
    words_of("brownie ellyl faerie faery fairy gnome gnomish halfling hobbit leprechaun")
    + words_of("mini miniature pixie sprite tiny toy undersized")
)
_SIZE_MODIFIER = re.compile(r"\bSM ?:? ?([-+−]?) ?0*[1-9]", re.IGNORECASE)
# Keeps the cube root within a float's range, and its result above zero.
_MAX_RATIO = Fraction(10**9)


NO_MATERIAL = "unknown"
"""As an item's `material`, it keeps one from being taken from a mapping or a name."""


class SizeHints(NamedTuple):
    """Whether anything suggests that an item was not made for a human."""

    larger: bool
    smaller: bool
    size_modifier: int = 0
    """The Size Modifier of whoever it may have been made for."""

    @property
    def resized(self) -> bool:
        return self.larger or self.smaller

    def explain(self, ratio: Fraction) -> bool:
        """Whether size could be why a measure is `ratio` times a human's."""
        return self.larger if ratio > 1 else self.smaller

    def length_scale(self, weight_lb: Fraction | None, human_lb: Fraction) -> Fraction:
        """The cube root of the weight ratio, if size explains a ratio of 2 or more either way."""
        if not (weight_lb and human_lb and self.resized):
            return Fraction(1)
        ratio = weight_lb / human_lb
        if self.larger and ratio >= 2:
            return cube_root(min(ratio, _MAX_RATIO))
        if self.smaller and ratio * 2 <= 1:
            return 1 / cube_root(min(1 / ratio, _MAX_RATIO))
        return Fraction(1)


def size_bonus_sources(item: Item) -> frozenset[str]:
    """The sources of damage bonuses that the stock rules give a weapon for its size.

    Each is a modifier such as `SM +1`, or else a per-die bonus on an item that has one.
    """
    sized = {name for name in item.modifiers if _SIZE_MODIFIER.match(name)}
    if not sized:
        return frozenset()
    bonuses = [bonus for mode in item.modes for bonus in mode.damage_bonuses]
    granted = sized.intersection(bonus.source for bonus in bonuses)
    own = {each.source for each in bonuses if (each.source, each.unit) == (item.name, "per-die")}
    return frozenset(granted or own)


def size_hints(item: Item, size_modifier: int) -> SizeHints:
    """From the wielder's size, and from the names of the item and its modifiers."""
    text = " ".join((item.name, *item.modifiers))
    words = words_of(text)
    signs = _SIZE_MODIFIER.findall(text)
    return SizeHints(
        larger=size_modifier > 0 or not _LARGER.isdisjoint(words) or "+" in signs or "" in signs,
        smaller=size_modifier < 0 or not _SMALLER.isdisjoint(words) or "-" in signs or "−" in signs,
        size_modifier=size_modifier,
    )


class Kind(StrEnum):
    WEAPON = "weapon"
    BOW = "bow"
    CROSSBOW = "crossbow"
    SLING = "sling"
    SHIELD = "shield"
    ARMOR = "armor"
    NATURAL = "natural"
    JEWELRY = "jewelry"


class Basis(StrEnum):
    OVERRIDE = "override"
    MAPPING = "mapping"
    INFERRED = "inferred"


class Method(Enum):
    """Which of GLAIVE's procedures computes an attack mode."""

    MELEE = auto()
    FIST_LOAD = auto()
    THROWN = auto()
    SPEAR_THROWER = auto()
    SLING = auto()
    BOW = auto()
    CROSSBOW = auto()
    PUNCH = auto()
    KICK = auto()
    STRIKER = auto()


class Use(NamedTuple):
    """How one attack mode is computed."""

    method: Method
    missile_lb: Fraction | None = None
    """A human's arrow, stone or dart; None for the rule's standard one."""
    missile_ft: Fraction | None = None
    likely_skill: str = ""
    """For a melee mode whose own skill is missing or unknown to us: the one that stands in."""
    typed_bonus: int = 0
    """What its listed damage holds beyond the books' add, where that is a bonus."""


class Skip(NamedTuple):
    """Why one attack mode keeps its stock figures."""

    reason: str


@dataclass(frozen=True, slots=True)
class Profile:
    kind: Kind
    basis: Basis
    uses: tuple[Use | Skip, ...] = ()
    """One for each of the item's modes."""
    pattern: str | None = None
    """The name of the mapping that applied."""
    by_numbers: bool = False
    """The item's numbers chose that mapping, not its name. With any doubt, it is `INFERRED`."""
    glossary: Mapping[str, DamageType] = field(default_factory=dict)
    """What its words for damage types mean, where they are not ours."""
    pattern_weight_lb: Fraction | None = None
    """What the human-sized pattern weighs."""
    pattern_dr: Number | None = None
    pattern_length_ft: Fraction | None = None
    human_lb: Fraction | None = None
    """What a human's weapon of its kind weighs: its pattern, else the usual one for its skill."""
    size: SizeHints = SizeHints(larger=False, smaller=False)
    made_at_scale: Fraction = Fraction(1)
    """Its length over a human's, where size explains that. A length that the user gave counts."""
    weight_lb: Fraction | None = None
    """The override's weight, else the sheet's, else (with a warning) the pattern's."""
    length_ft: Fraction | None = None
    length_scale: Fraction = Fraction(1)
    """What the pattern's length was multiplied by, for a giant's or a pixie's weapon."""
    balance: Balance | Fraction = Balance.BALANCED
    features: frozenset[Feature] = frozenset()
    material: str | None = None
    rated_st: Fraction | None = None
    """A bow's rating from the override, the file or the name; None if it must be assumed."""
    named_quality: int = 0
    """The damage bonus of a quality that only the name gives: 1 for Fine, 2 for Very Fine."""
    replaced_bonuses: frozenset[str] = frozenset()
    """Sources of damage bonuses for its size, which its weight already gives under GLAIVE."""
    override: ItemOverride = field(default_factory=ItemOverride)
    origins: Mapping[str, str] = field(default_factory=dict)
    """For `weight`, `length`, `balance`, `material` and `rating`: where it came from, in words."""
    warnings: tuple[str, ...] = ()


def best_dr(item: Item) -> Number:
    """The highest general DR that the item gives any location, before enchantment or forging."""
    own = (each for each in item.protection if not each.added)
    return max(dr_by_location(own)[0].values(), default=0)


def longest_reach(item: Item) -> int | None:
    return max((mode.reach[1] for mode in item.modes if mode.reach), default=None)
