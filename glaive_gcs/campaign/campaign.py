"""What a GM has decided for one campaign."""

import unicodedata
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar, get_args

from glaive_gcs.campaign.checking import CheckSettings, Limits
from glaive_gcs.campaign.house import EdgeSettings, SmithingSettings
from glaive_gcs.catalog.overrides import CharacterOverride, ItemOverride
from glaive_gcs.model.item import Item
from glaive_gcs.rules.ruleset import Ruleset

HouseRule = Literal["layered-armor", "edges", "smithing", "cinematic"]
HOUSE_RULES: tuple[str, ...] = get_args(HouseRule)

_Table = TypeVar("_Table", ItemOverride, Limits)
_NO_ITEM_OVERRIDE = ItemOverride()
_NO_CHARACTER_OVERRIDE = CharacterOverride()


class ItemEntry(NamedTuple):
    """One `[items."Name"]` table, with names as the user wrote them."""

    item: str
    override: ItemOverride
    character: str | None = None
    """None if it is for everyone."""
    line: int | None = None


class CharacterEntry(NamedTuple):
    """One `[characters."Name"]` table."""

    character: str
    override: CharacterOverride
    line: int | None = None


def name_key(name: str) -> str:
    """The same for two spellings of a name that a person would take for one."""
    folded = unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())
    return " ".join(folded.replace("’", "'").split())


@dataclass(frozen=True)
class Campaign:
    ruleset: Ruleset = Ruleset()
    house: tuple[str, ...] = ()
    mapping_files: tuple[Path, ...] = ()
    path: Path | None = None
    """The glaive.toml that it came from."""
    item_entries: tuple[ItemEntry, ...] = ()
    character_entries: tuple[CharacterEntry, ...] = ()
    check: CheckSettings = field(default_factory=CheckSettings, hash=False)
    edges: EdgeSettings = field(default_factory=EdgeSettings)
    smithing: SmithingSettings = field(default_factory=SmithingSettings, hash=False)

    def character_override(self, character_name: str) -> CharacterOverride:
        return self._characters.get(name_key(character_name), _NO_CHARACTER_OVERRIDE)

    def item_override(self, character_name: str, item: Item) -> ItemOverride:
        """Field by field: the item's own data, else this character's, else everyone's."""
        merged = _NO_ITEM_OVERRIDE
        if self.item_entries:
            name = name_key(item.name)
            for owner in (None, name_key(character_name)):
                if override := self._items.get((owner, name)):
                    merged = overlaid(merged, override)
        if item.stored_override:
            from glaive_gcs.campaign.schema import stored_override

            merged = overlaid(merged, stored_override(item))
        return merged

    @cached_property
    def _characters(self) -> dict[str, CharacterOverride]:
        return {name_key(entry.character): entry.override for entry in self.character_entries}

    @cached_property
    def _items(self) -> dict[tuple[str | None, str], ItemOverride]:
        return {
            (None if owner is None else name_key(owner), name_key(item)): override
            for item, override, owner, _ in self.item_entries
        }


def overlaid(under: _Table, over: _Table) -> _Table:
    """`under`, with each setting that `over` gives."""
    values = {each.name: getattr(over, each.name) for each in fields(over)}
    return replace(under, **{name: value for name, value in values.items() if value is not None})
