"""The shape of glaive.toml. Its validation, JSON Schema and template all follow from this.

To add a section, give `ConfigFile` a field whose type is a frozen dataclass of `option`s.
"""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields
from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from glaive_gcs.campaign.campaign import HouseRule
from glaive_gcs.campaign.checking import CheckSettings
from glaive_gcs.campaign.house import EdgeSettings, SmithingSettings
from glaive_gcs.campaign.named import by_name
from glaive_gcs.catalog.overrides import CharacterOverride, ItemOverride
from glaive_gcs.rules.ruleset import Edition, Options, Ruleset, option

FILE_NAME = "glaive.toml"
FORMAT = 1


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
    house: tuple[HouseRule, ...] = option((), "The house rules in play.")
    mappings: tuple[str, ...] = option(
        (), 'Your own mapping files, relative to this one, such as ["our-weapons.toml"].'
    )
    options: Options = option(Options(), "The article's optional rules.")
    edges: EdgeSettings = option(EdgeSettings(), "Settings of the edges house rule.")
    smithing: SmithingSettings = option(SmithingSettings(), "Settings of the smithing house rule.")
    items: Mapping[str, ItemOverride] = by_name(
        "Corrections to an item, whoever carries it. Name it as the sheet does.", "Item name"
    )
    characters: Mapping[str, CharacterTable] = by_name(
        "Corrections to a character. Use the name on the sheet.", "Character name"
    )
    check: CheckSettings = option(CheckSettings(), "What `glaive-gcs check` looks for.")


class Setting(NamedTuple):
    """One key of a table."""

    name: str
    type: Any
    """Without `None`, which a file says by leaving the key out."""
    default: object
    summary: str
    example_name: str


def settings_of(table: Any) -> list[Setting]:
    """The keys of the table that this dataclass describes."""
    types = get_type_hints(table)
    return [
        Setting(
            each.name,
            _without_none(types[each.name]),
            each.default if each.default_factory is MISSING else each.default_factory(),
            each.metadata["summary"],
            each.metadata.get("example", "Name"),
        )
        for each in fields(table)
    ]


def _without_none(annotation: Any) -> Any:
    if get_origin(annotation) not in (Union, UnionType):
        return annotation
    return reduce(or_, (each for each in get_args(annotation) if each is not NoneType))
