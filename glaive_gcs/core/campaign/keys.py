"""The tables and keys of glaive.toml. Its validation, JSON Schema and template follow from these.

To add a section, give `ConfigFile` a field whose type is a frozen dataclass of `option`s.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass, field, fields
from enum import StrEnum
from types import GenericAlias
from typing import Any, Literal, NamedTuple, TypeVar, get_type_hints

from glaive_gcs.core.campaign.stock import AttackKind
from glaive_gcs.core.catalog.gear import (
    OVERRIDE,
    CharacterOverride,
    ItemOverride,
    Quantity,
    properties,
    without_none,
)
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.ruleset import Edition, Options, Ruleset, option

FILE_NAME = "glaive.toml"
FORMAT = 1

_T = TypeVar("_T")


class HouseKeys(NamedTuple):
    """What the house rules add to the file. It is valid whether they are on or off."""

    names: tuple[str, ...] = ()
    sections: tuple[tuple[str, type], ...] = ()
    """A rule's name, and the dataclass of its section."""
    item_keys: tuple[type, ...] = ()
    """Dataclasses, whose fields are more keys of an item's table."""
    summaries: tuple[tuple[str, str], ...] = ()
    """A rule's name, and its line of help."""
    switches: tuple[tuple[str, str], ...] = ()
    """A rule's name, and the key that turns it on for just the item that holds that key itself."""


def by_name(summary: str, example: str) -> Mapping[str, Any]:
    """A field that holds an entry for each name that the user gives."""
    return field(default_factory=dict, metadata={"summary": summary, "example_name": example})


def key(
    default: _T,
    summary: str,
    *,
    example: object = None,
    quantity: Quantity | None = None,
    verify: Callable[[str], object] | None = None,
) -> _T:
    """An `option` with its own example for `init`, its own range, or a test of its text.

    `verify` raises `GlaiveError` for text that will not do.
    """
    details = {"example": example, "quantity": quantity, "verify": verify}
    return field(default=default, metadata={"summary": summary, **details})


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True)
class Limits:
    """`None` sets no limit, or under a path leaves the wider one alone."""

    max_damage: Dice | None = option(None, "No attack may average more than this roll.")
    max_dr: int | None = option(None, "The most DR on any location, worn and natural together.")
    max_ready_seconds: int | None = option(None, "The longest that a weapon may take to ready.")
    banned_items: tuple[str, ...] | None = option(
        None, "Weapons and armor that nobody may own, by name or by mapping. * is any text."
    )
    require_annotations: bool | None = option(None, "Every sheet must be annotated.")


@dataclass(frozen=True)
class ItemChecks:
    ignore: tuple[str, ...] = option((), "The checks that pass over this item.")


@dataclass(frozen=True)
class CheckScope:
    """What can be said of the whole campaign, and again of any path in it."""

    ignore: tuple[str, ...] = option((), "The checks that do not run.")
    severity: Mapping[str, Severity] = by_name("A new grade for each check named.", "Check")
    limits: Limits = option(Limits(), "Campaign limits. Breaking one is an error.")
    items: Mapping[str, ItemChecks] = by_name(
        "Exceptions for an item. Name it as the sheet does.", "Item name"
    )


@dataclass(frozen=True)
class CheckSettings(CheckScope):
    select: tuple[str, ...] | None = option(None, "Run only these checks.")
    baseline: str | None = option(
        None, "The file of accepted findings that `check --write-baseline` writes."
    )
    paths: Mapping[str, CheckScope] = by_name(
        "Settings for a file, a folder or a pattern with * and **. A later table wins.", "monsters"
    )


@dataclass(frozen=True)
class CharacterTable(CharacterOverride):
    items: Mapping[str, ItemOverride] = by_name(
        "Corrections to one character's item. They win over those for everyone.", "Item name"
    )


@dataclass(frozen=True)
class ConfigFile:
    format: int = option(FORMAT, "The version of this file's layout. Leave it as it is.")
    edition: Edition = option(
        Ruleset().edition, "GLAIVE adapted to 4th edition (4e), or the article as written (3e)."
    )
    house: tuple[str, ...] = option((), "The house rules in play.")
    mappings: tuple[str, ...] = option(
        (), 'Your own mapping files, relative to this one, such as ["our-weapons.toml"].'
    )
    keep_stock: tuple[AttackKind, ...] = option(
        (), "The kinds of attack that keep their stock figures."
    )
    options: Options = option(Options(), "The article's optional rules.")
    house_settings: tuple[object, ...] = ()
    """Stands for a section for each house rule that has one."""
    items: Mapping[str, ItemOverride] = by_name(
        "Corrections to an item, whoever carries it. Name it as the sheet does.", "Item name"
    )
    characters: Mapping[str, CharacterTable] = by_name(
        "Corrections to a character. Use the name on the sheet.", "Character name"
    )
    check: CheckSettings = option(CheckSettings(), "What to look for when sheets are checked.")


class Setting(NamedTuple):
    """One key of a table."""

    name: str
    type: Any
    """The annotation without `None`, which a file says by leaving the key out."""
    default: object
    summary: str
    example_name: str = "Name"
    example: object = None
    quantity: Quantity | None = None
    verify: Callable[[str], object] | None = None


def settings_of(table: Any, house: HouseKeys) -> Iterator[Setting]:
    """The keys of the table that this dataclass describes, with the house rules' among them."""
    if table is ItemOverride:
        for own in properties(OVERRIDE):
            yield Setting(own.key, own.type, None, own.help, "", own.example, own.quantity)
        for keys in house.item_keys:
            yield from settings_of(keys, house)
        return
    types = get_type_hints(table)
    if table is ConfigFile:
        types["house"] = GenericAlias(tuple, (Literal[house.names], ...))
    for each in fields(table):
        if each.name == "house_settings":
            for name, section in house.sections:
                yield Setting(name, section, section(), f"Settings of the {name} house rule.")
        else:
            default = each.default if each.default_factory is MISSING else each.default_factory()
            yield Setting(each.name, without_none(types[each.name]), default, **each.metadata)


def filled(table: Any, given: dict[str, Any], house: HouseKeys) -> object:
    """Builds the dataclass `table` from the keys that a file gave."""
    if table is ConfigFile:
        sections = (given.pop(name, section()) for name, section in house.sections)
        given["house_settings"] = tuple(each for each in sections if each != type(each)())
    elif table is ItemOverride:
        own = [{k.name: given.pop(k.name, None) for k in fields(keys)} for keys in house.item_keys]
        # All or none, so that they keep their order when overrides are laid over each other.
        if any(value is not None for values in own for value in values.values()):
            pairs = zip(house.item_keys, own, strict=True)
            given["house_keys"] = tuple(keys(**values) for keys, values in pairs)
    return table(**given)
