"""The part of a campaign that one sheet carries, so that it keeps its rules on any computer.

It has the keys of glaive.toml, but `character` stands for that one's table under `[characters]`,
and `patterns` holds entries of the mapping files in place of their names.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass, replace
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePath
from typing import Any

from glaive_gcs.core.campaign.campaign import Campaign, campaign_in, name_key
from glaive_gcs.core.campaign.keys import HouseKeys
from glaive_gcs.core.catalog.pattern import Pattern, entry_of
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.exact import to_decimal
from glaive_gcs.core.rules.ruleset import Ruleset
from glaive_gcs.core.text.advice import assigned
from glaive_gcs.core.text.toml import TomlFile

Settings = Mapping[str, object]
_Path = tuple[str, ...]

RECORDED = ("edition", "house")
"""What every format has recorded of the rules."""
_PLACE = PurePath("the sheet's rules")
_NOT_CARRIED = ("format", "mappings", "characters", "check")
_MAPPINGS_FORMAT = 1
_MOST_SAID = 6


def settings_for(campaign: Campaign, character: Character, patterns: Sequence[Pattern]) -> Settings:
    """`patterns` are those of the campaign's own mappings that this character's gear needs."""
    gear_names = (*character.gear_names, *(item.name for item in character.items))
    names = {name_key(name): name for name in gear_names} if campaign.item_entries else {}
    items = {name: campaign.item_override(character.name, Item(name)) for name in names.values()}
    settings = {
        **_changed(campaign.ruleset),
        "house": campaign.house,
        "keep_stock": campaign.keep_stock,
        "character": _changed(campaign.character_override(character.name)),
        "items": {name: keys for name in sorted(items) if (keys := items[name].as_keys())},
    }
    tables: dict[str, dict[str, object]] = {}
    for pattern in patterns:
        table = tables.setdefault("armor" if pattern.locations else "weapons", {})
        table[pattern.name] = entry_of(pattern)
    settings["patterns"] = tables
    for section in campaign.house_settings:
        name = next(name for name, kind in campaign.house_keys().sections if kind is type(section))
        gear = [(i.name, i.modifiers, i.stored_override, i.build) for i in character.items]
        keys = _mentioned(_changed(section), repr([gear, settings["items"]]))
        has_tables = any(type(each) is dict for each in keys.values())
        settings[name] = keys if name in campaign.house or has_tables else {}
    return {key: as_json(value) for key, value in settings.items() if value}


def campaign_of(settings: Settings, owner: str, house_keys: Callable[[], HouseKeys]) -> Campaign:
    """The settings are checked as glaive.toml is, since anyone may have edited them."""
    if not settings:
        return Campaign(house_keys=house_keys)
    data: dict[str, Any] = dict(settings)
    if refused := next((key for key in _NOT_CARRIED if key in data), None):
        raise GlaiveError(f"a sheet cannot set {refused}")
    if type(patterns := data.pop("patterns", {})) is not dict:
        raise GlaiveError("patterns should be a table")
    if "character" in data:
        data["characters"] = {owner: data.pop("character")}
    campaign = campaign_in(TomlFile(_PLACE, data, ""), house_keys)
    mappings = TomlFile(_PLACE, patterns | {"format": _MAPPINGS_FORMAT}, "") if patterns else None
    return replace(campaign, carried_patterns=mappings)


def as_json(value: Any) -> Any:
    """A fraction that no short decimal holds goes as text, such as `5/3`, to stay exact."""
    if isinstance(value, Fraction | Decimal):
        exact = Fraction(value).limit_denominator(10**12)
        return str(exact) if 10_000 % exact.denominator else to_decimal(exact, 4)
    if isinstance(value, Mapping):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, tuple | list | Set):
        return [*map(as_json, sorted(value, key=str) if isinstance(value, Set) else value)]
    return str(value) if isinstance(value, str) else value


def change_between(old: Settings, new: Settings) -> tuple[str, str] | None:
    """The words for each, with only the settings that differ. None if none does."""
    before, after = dict(_flat(old)), dict(_flat(new))
    return None if before == after else (_words(before, after), _words(after, before))


def as_always_recorded(settings: Settings) -> Settings:
    edition = settings.get("edition", Ruleset().edition)
    return {"edition": edition, "house": settings.get("house", [])}


def corrections_lost(old: Settings, new: Settings) -> list[str]:
    """The lines of `old` that correct an item of which `new` says nothing."""
    kept = {name_key(path[1]) for path, _ in _flat(new) if path[0] == "items"}
    lost = ((path, value) for path, value in _flat(old) if path[0] == "items" and path[2:])
    return [_line(path, value) for path, value in lost if name_key(path[1]) not in kept]


def words_for(settings: Settings) -> str:
    return _words(dict(_flat(settings)), {})


def _words(said: dict[_Path, object], other: dict[_Path, object]) -> str:
    house = said.get(("house",))
    names = (said.get(("edition",), Ruleset().edition), *(house if type(house) is list else ()))
    rest = [
        _line(path, value)
        for path, value in said.items()
        if path not in (("edition",), ("house",)) and other.get(path) != value
    ]
    if rest[_MOST_SAID:]:
        rest[_MOST_SAID:] = [f"and {len(rest) - _MOST_SAID} more"]
    name = " + ".join(map(str, names))[:120]
    return f"{name} ({', '.join(rest)})" if rest else name


def _line(path: _Path, value: object) -> str:
    return assigned(path, value)[:120]


def _flat(table: Settings, path: _Path = ()) -> Iterator[tuple[_Path, object]]:
    for key, value in table.items():
        if isinstance(value, Mapping) and len(path) < 4:
            yield from _flat(value, (*path, key))
        else:
            yield (*path, key), value


def _changed(table: Any) -> dict[str, Any]:
    """The fields of a dataclass that are not at their defaults."""
    usual, changed = type(table)(), {}
    for name in (each.name for each in fields(table)) if table != usual else ():
        if (value := getattr(table, name)) != getattr(usual, name):
            if isinstance(value, Mapping):
                value = {key: _changed(each) for key, each in value.items()}
            changed[name] = _changed(value) if is_dataclass(value) else value
    return changed


def _mentioned(section: dict[str, Any], gear: str) -> dict[str, Any]:
    """Of a table of named things, such as metals, only those that the gear or one of them names."""
    for key, table in list(section.items()):
        if type(table) is dict:
            named = [each for name, each in table.items() if _is_in(name, gear)]
            words = f"{gear} {named}"
            section[key] = {name: each for name, each in table.items() if _is_in(name, words)}
    return {key: value for key, value in section.items() if value != {}}


def _is_in(name: str, text: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name_key(name))}(?!\w)", name_key(text)))
