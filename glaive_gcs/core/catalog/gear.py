"""The one description of gear: each property, its limits, and where a person may state it.

Mapping files, the item tables of glaive.toml, files of designs and the flags of `design` are all
built from `properties`. To add a property, add a field to `Gear`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import EnumType
from fractions import Fraction
from functools import cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from glaive_gcs.core.model.units import parse_length, parse_number, parse_weight, read_amount
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.ruleset import option
from glaive_gcs.core.rules.weapon import Balance, Feature, Grip

_Table = TypeVar("_Table")


class Quantity(NamedTuple):
    """What a number that a person types measures, and how far it can sensibly go."""

    least: Number
    most: Number
    example: Number
    unit: str = ""
    parse: Callable[[str], Fraction] = parse_number
    name: str = "number"

    def reader(self, *, whole: bool) -> Callable[[object], Number]:
        return self.read_whole if whole else self.read

    def read(self, value: object) -> Fraction:
        """A number, or text that spells one. `ValueError` says what to write instead."""
        amount = read_amount(value, self.parse)
        if amount is None or not self.least <= amount <= self.most:
            limits = f"from {self._text(self.least)} to {self._text(self.most)}"
            raise ValueError(f"should be {limits}; write it like {self.written(self.example)}")
        return Fraction(amount)

    def read_whole(self, value: object) -> int:
        if isinstance(value, str) and not any(map(str.isdigit, value)):
            example = self._text(self.example)
            raise ValueError(f"{value[:40]!r} is not a number; write it like {example}")
        amount = self.read(value)
        if amount.denominator != 1:
            raise ValueError(f"should be a whole number, not {self._text(amount)}")
        return amount.numerator

    def written(self, amount: Number) -> str:
        """The amount as a TOML value."""
        return f'"{self._text(amount)}"' if self.unit else self._text(amount)

    def _text(self, amount: Number) -> str:
        return f"{format_number(amount, places=4)} {self.unit}".rstrip()


_THOUSANDTH = Fraction(1, 1000)
LENGTH = Quantity(_THOUSANDTH, 10_000, 3, "ft", parse_length, "length")
WEIGHT = Quantity(_THOUSANDTH**2, 100_000, Fraction(1, 2), "lb", parse_weight, "weight")
ST = Quantity(_THOUSANDTH, 100_000, 14, name="st")
SM = Quantity(-30, 30, 1)
BALANCE = Quantity(1, 10, Fraction(3, 2))
DR = Quantity(0, 100_000, 8, name="dr")
COUNT = Quantity(1, 100, 2)
MULTIPLE = Quantity(_THOUSANDTH, 1000, 2)
_BY_LAST_WORD = {
    "length": LENGTH,
    "height": LENGTH._replace(example=9),
    "weight": WEIGHT,
    "st": ST,
    "dr": DR,
    "seconds": Quantity(0, 100, 2),
}


def quantity_of(key: str, *, whole: bool = False) -> Quantity:
    """For a key that names no quantity, its last word says what it measures: `max_dr` is a DR."""
    return _BY_LAST_WORD.get(key.rpartition("_")[2], COUNT if whole else MULTIPLE)


DESIGNS = ("weapon", "bow", "armor")
OVERRIDE = "override"
WEAPON_ENTRY, ARMOR_ENTRY, SUIT = MAPPINGS = ("weapon entry", "armor entry", "suit")

DamageWord = Literal["cut", "cr", "imp", "pi", "none"]
Source = Literal["article", "estimated"]
Stroke = Literal["swing", "thrust"]


class Flag(NamedTuple):
    """How a property's flag in `design` differs from the one that its name and type give."""

    names: tuple[str, ...] = ()
    metavar: str | None = None
    quantity: Quantity | None = None
    choices: tuple[str, ...] = ()


class Property(NamedTuple):
    """A field of `Gear`, with the key and help that it has in one place, such as `override`."""

    name: str
    key: str
    type: Any
    """The annotation, without `| None`."""
    help: str
    quantity: Quantity | None
    example: object
    required: bool
    flag: Flag

    @property
    def many(self) -> bool:
        return get_origin(self.type) in (tuple, frozenset)

    @property
    def choices(self) -> list[str]:
        return choices_of(self.type)

    @property
    def from_word(self) -> Callable[[str], object]:
        """Gives the value that one of the `choices` names."""
        kinds = (self.type, *get_args(self.type))
        return next((kind for kind in kinds if isinstance(kind, EnumType)), str)

    def collected(self, words: tuple[str, ...]) -> object:
        """The value of a property that takes `many`."""
        return get_origin(self.type)(map(self.from_word, dict.fromkeys(words)))


def _property(
    quantity: Quantity | None = None,
    *,
    mappings: tuple[str, ...] = (),
    mapped: str = "",
    required: bool = False,
    keys: Mapping[str, str] = {},
    example: object = None,
    flag: Flag = Flag(),  # noqa: B008
    **helps: str,
) -> Any:
    """`helps` has a text for `override`, and for each of the `DESIGNS`, that takes it.

    `mapped` is its help in those `mappings`.
    If `required`, an entry of those `mappings` needs it, or a `like` to take it from.
    `keys` gives its spelling where that is not its name.
    """
    by_place = {
        place: Property("", keys.get(place, ""), None, help, quantity, example, required, flag)
        for place, help in (helps | dict.fromkeys(mappings, mapped)).items()
    }
    return field(default=None, metadata=by_place)


_ENTRIES = (WEAPON_ENTRY, ARMOR_ENTRY)
_LIKE = "Start from this mapping, in the wielder's size."
_SCALE = "Multiply every dimension, such as by 2 or 1/12."
_HAND_FEATURES = tuple(each.value for each in Feature if each not in ("composite", "pellets"))


@dataclass(frozen=True, slots=True)
class Gear:
    """What someone has stated about an item; `None` is unsaid. In feet and pounds."""

    like: str | None = _property(
        override="Treat the item as this entry of the mappings.",
        weapon=_LIKE,
        bow=_LIKE,
        armor=_LIKE,
        mappings=_ENTRIES,
        mapped="Start from this entry: one above it, in an earlier file, or built in.",
        example="Broadsword",
        flag=Flag(metavar="NAME"),
    )
    length: Fraction | None = _property(
        LENGTH,
        override="Overall length, such as '3 ft' or '90 cm'.",
        weapon="Such as 5ft, 30in or 90cm.",
        bow="Such as 6ft or 120cm.",
        mappings=(WEAPON_ENTRY,),
        mapped="Overall length; for a crossbow, the span of its bow.",
        required=True,
    )
    weight: Fraction | None = _property(
        WEIGHT,
        override="The weight of one, in place of the sheet's.",
        weapon="Such as 5lb, 12oz or 2.5kg.",
        bow="In place of the article's formula.",
        armor="Of the human-sized piece.",
        mappings=MAPPINGS,
        mapped="The weight of one.",
        required=True,
    )
    balance: Balance | Fraction | None = _property(
        BALANCE,
        override="A balance, or the unbalance multiplier.",
        weapon="balanced, semi, unbalanced, flail or a multiplier.",
        mappings=(WEAPON_ENTRY,),
        mapped="It is balanced unless you say.",
        example=Balance.BALANCED,
    )
    features: frozenset[Feature] | None = _property(
        override="Its build, in place of the mapping's.",
        weapon=f"Its special build: {', '.join(_HAND_FEATURES)}. Repeatable.",
        mappings=(WEAPON_ENTRY,),
        mapped="Its special build.",
        flag=Flag(("--feature",), "NAME", choices=_HAND_FEATURES),
    )
    grip: Grip | None = _property(override="The grip for every melee attack.")
    hands: int | None = _property(
        COUNT,
        override="How many hands hold it in a two-handed grip.",
        weapon="Hands in a two-handed grip.",
        flag=Flag(metavar="N", quantity=COUNT._replace(least=2)),
    )
    made_for_sm: int | None = _property(SM, override="The Size Modifier it was made for.")
    bow_st: Fraction | None = _property(
        ST,
        override="The rated ST of a bow or crossbow.",
        bow="Its rated ST.  [default: the archer's best]",
        keys={"bow": "rating"},
        flag=Flag(("--rating", "--bow-st")),
    )
    missile_weight: Fraction | None = _property(
        WEIGHT,
        override="The weight of its arrow, stone or dart.",
        weapon="A sling's stone or a thrower's dart.",
        bow="Its arrow.  [default: 2oz]",
        mappings=(WEAPON_ENTRY,),
        mapped="The weight of what it launches, if that is not the standard one.",
    )
    missile_length: Fraction | None = _property(
        LENGTH,
        mappings=(WEAPON_ENTRY,),
        mapped="The length of what it launches, if that is not the standard one.",
    )
    legwork: bool | None = _property(
        override="The bow is drawn, or the crossbow cocked, with the legs.",
        bow="Drawn or cocked with the legs.",
    )
    mount: Fraction | None = _property(
        Quantity(1, 1000, 2),
        override="A crossbow's mount divides its weight by this.",
        bow="On a mount that divides its weight by N.",
        flag=Flag(metavar="N"),
    )
    material: str | None = _property(
        override="What it is made of.",
        armor="What it is made of.",
        mappings=MAPPINGS,
        mapped="Any word. A weapon is of steel unless you say.",
        example="steel",
    )
    thickness: Fraction | None = _property(
        MULTIPLE,
        override="Armor thickness, as a multiple of a human's.",
        armor="A multiple of a human's.  [default: in proportion]",
    )
    wield_modifier: int | None = _property(
        Quantity(-1000, 1000, -1), override="Added to its Wield ST."
    )
    hard_fist: bool | None = _property(
        override="It hardens its owner's punches, as a metal gauntlet does."
    )
    keep_stock: bool | None = _property(
        override="Whether its attacks keep their stock figures, whatever their kind."
    )
    scale: Fraction | None = _property(MULTIPLE, weapon=_SCALE, bow=_SCALE)
    grips: tuple[Grip, ...] | None = _property(
        weapon="Show only this grip. Repeatable.", flag=Flag(("--grip",))
    )
    swing: DamageWord | None = _property(weapon="The damage type of a swing.")
    thrust: DamageWord | None = _property(weapon="The damage type of a thrust.")
    thrown: Stroke | None = _property(weapon="It is thrown, and lands so.")
    crossbow: bool | None = _property(bow="A crossbow.")
    pistol: bool | None = _property(bow="A crossbow for one hand.")
    composite: bool | None = _property(bow="Of composite build.")
    dr: Fraction | None = _property(
        DR,
        armor="Of the human-sized piece.",
        mappings=(ARMOR_ENTRY, SUIT),
        mapped="Its DR.",
        required=True,
        flag=Flag(quantity=MULTIPLE),
    )
    crushing_dr: Fraction | None = _property(
        DR, mappings=(ARMOR_ENTRY, SUIT), mapped="Its DR against crushing, if that differs."
    )
    db: int | None = _property(
        Quantity(0, 100, 2), mappings=(WEAPON_ENTRY,), mapped="A shield's Defense Bonus."
    )
    locations: tuple[str, ...] | None = _property(
        armor="What it covers, such as torso,arm.  [default: torso; with `--layers`, all]",
        mappings=(ARMOR_ENTRY,),
        mapped="Hit locations, in the singular, with spaces between them.",
        required=True,
        keys={ARMOR_ENTRY: "covers"},
        flag=Flag(("--location", "--locations"), "NAME"),
    )
    attacks: str | None = _property(
        mappings=(WEAPON_ENTRY,),
        mapped="Its attacks. Their skills make it a bow, crossbow, sling or shield.",
        required=True,
    )
    aliases: tuple[str, ...] | None = _property(
        mappings=_ENTRIES,
        mapped="Other names. Several entries may share one, and `like` does not copy them.",
    )
    source: Source | None = _property(
        mappings=_ENTRIES, mapped="Where its length came from; estimated unless you say."
    )
    house_keys: tuple[object, ...] = ()
    """The properties that house rules add, in a dataclass for each rule."""
    assumed: frozenset[str] = frozenset()
    """The properties that nobody stated: a library has settled our own estimate of them."""


@cache
def properties(place: str, order: str = "") -> tuple[Property, ...]:
    """The properties that this place takes: first the keys that `order` names, then the rest."""
    found = [
        said._replace(name=each.name, key=said.key or each.name, type=without_none(each.type))
        for each in fields(Gear)
        if (said := each.metadata.get(place))
    ]
    return tuple(sorted(found, key=lambda each: [*order.split(), each.key].index(each.key)))


def without_none(annotation: Any) -> Any:
    if get_origin(annotation) not in (Union, UnionType):
        return annotation
    return reduce(or_, (each for each in get_args(annotation) if each is not NoneType))


def choices_of(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    if isinstance(annotation, EnumType):
        return list(map(str, annotation))
    return [choice for inner in get_args(annotation) for choice in choices_of(inner)]


class ItemOverride(Gear):
    """An item's table in glaive.toml, which has the properties that declare an `override`."""

    __slots__ = ()

    def keys_of(self, rule_keys: type[_Table]) -> _Table:
        return table_among(self.house_keys, rule_keys)

    def as_keys(self) -> dict[str, Any]:
        """The settings that are given, house rules' included, by their keys in glaive.toml."""
        tables = (self, *self.house_keys)
        keys = {key: value for table in tables for key, value in _given(table).items()}
        del keys["house_keys"], keys["assumed"]
        return keys

    def states(self, key: str) -> bool:
        return getattr(self, key) is not None and key not in self.assumed

    def assuming(self, **values: Any) -> "ItemOverride":
        """With these values, which count as ours where nobody had stated one."""
        ours = {key for key, value in values.items() if value is not None and not self.states(key)}
        return replace(self, **values, assumed=self.assumed | ours)

    def laid_over(self, under: "ItemOverride") -> "ItemOverride":
        """What is assumed gives way to what either one states."""
        tables = {type(table): table for table in under.house_keys}
        for table in self.house_keys:
            tables[type(table)] = overlaid(tables.get(type(table), table), table)
        merged = replace(overlaid(under, self), house_keys=tuple(tables.values()))
        guessed = self.assumed | under.assumed
        if merged.like and merged.made_for_sm is None:
            unsaid: dict[str, Any] = dict.fromkeys(guessed)
            merged = replace(merged, **unsaid)
        stated = {
            key: getattr(each, key) for each in (under, self) for key in guessed if each.states(key)
        }
        return replace(merged, **stated, assumed=guessed.difference(stated))


@dataclass(frozen=True, slots=True)
class CharacterOverride:
    combat_st: Fraction | None = option(None, "Combat ST, in place of Striking ST.")
    load_st: Fraction | None = option(None, "Load ST, in place of the derived figure.")
    arms: int | None = option(None, "How many arms can hold a weapon.")
    height: Fraction | None = option(None, "Height or body length, such as '9 ft'.")


def table_among(tables: tuple[object, ...], kind: type[_Table]) -> _Table:
    """The one of `tables` that is a `kind`, else a new `kind` with its defaults."""
    return next((table for table in tables if isinstance(table, kind)), None) or kind()


def overlaid(under: _Table, over: _Table) -> _Table:
    """`under`, with each setting that `over` gives."""
    return replace(under, **_given(over))  # type: ignore[type-var]


def _given(table: Any) -> dict[str, Any]:
    values = ((each.name, getattr(table, each.name)) for each in fields(table))
    return {key: value for key, value in values if value is not None}
