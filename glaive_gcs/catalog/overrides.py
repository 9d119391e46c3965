"""What a user tells us that no sheet records. `None` leaves a value alone."""

from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, TypeVar

from glaive_gcs.rules.ruleset import option
from glaive_gcs.rules.terms import Balance, Feature, Grip

_Table = TypeVar("_Table")


@dataclass(frozen=True, slots=True)
class ItemOverride:
    """Each `option` is a key of glaive.toml. Lengths are in feet and weights in pounds."""

    like: str | None = option(None, "Treat the item as this entry of the mappings.")
    length: Fraction | None = option(None, "Overall length, such as '3 ft' or '90 cm'.")
    weight: Fraction | None = option(None, "The weight of one, in place of the sheet's.")
    balance: Balance | Fraction | None = option(None, "A balance, or the unbalance multiplier.")
    features: frozenset[Feature] | None = option(None, "Its build, in place of the mapping's.")
    grip: Grip | None = option(None, "The grip for every melee attack.")
    hands: int | None = option(None, "How many hands hold it in a two-handed grip.")
    made_for_sm: int | None = option(None, "The Size Modifier it was made for.")
    bow_st: Fraction | None = option(None, "The rated ST of a bow or crossbow.")
    missile_weight: Fraction | None = option(None, "The weight of its arrow, stone or dart.")
    legwork: bool | None = option(None, "The bow is drawn, or the crossbow cocked, with the legs.")
    mount: Fraction | None = option(None, "A crossbow's mount divides its weight by this.")
    material: str | None = option(None, "What it is made of.")
    thickness: Fraction | None = option(None, "Armor thickness, as a multiple of a human's.")
    wield_modifier: int | None = option(None, "Added to its Wield ST.")
    house_keys: tuple[object, ...] = ()
    """The keys that house rules add, in a dataclass for each rule."""

    def keys_of(self, rule_keys: type[_Table]) -> _Table:
        return table_among(self.house_keys, rule_keys)

    def as_keys(self) -> dict[str, Any]:
        """Those that are given, as a file holds them."""
        tables = (self, *self.house_keys)
        keys = {key: value for table in tables for key, value in _given(table).items()}
        del keys["house_keys"]
        return keys

    def laid_over(self, under: "ItemOverride") -> "ItemOverride":
        tables = {type(table): table for table in under.house_keys}
        for table in self.house_keys:
            tables[type(table)] = overlaid(tables.get(type(table), table), table)
        return replace(overlaid(under, self), house_keys=tuple(tables.values()))


@dataclass(frozen=True, slots=True)
class CharacterOverride:
    combat_st: Fraction | None = option(None, "Combat ST, in place of Striking ST.")
    load_st: Fraction | None = option(None, "Load ST, in place of the derived figure.")
    arms: int | None = option(None, "How many arms can hold a weapon.")
    height: Fraction | None = option(None, "Height or body length, such as '9 ft'.")


def table_among(tables: tuple[object, ...], kind: type[_Table]) -> _Table:
    """The one of this dataclass, else its defaults."""
    return next((table for table in tables if isinstance(table, kind)), None) or kind()


def overlaid(under: _Table, over: _Table) -> _Table:
    """`under`, with each setting that `over` gives."""
    return replace(under, **_given(over))  # type: ignore[type-var]


def _given(table: Any) -> dict[str, Any]:
    values = ((each.name, getattr(table, each.name)) for each in fields(table))
    return {key: value for key, value in values if value is not None}
