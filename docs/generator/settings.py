"""The keys of glaive.toml, of mapping files and of files of designs."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from fractions import Fraction
from typing import Any, get_args, get_origin

from docs.generator.markdown import code, docstrings_in, prose, table
from glaive_gcs.core.campaign.keys import ConfigFile, Setting, settings_of
from glaive_gcs.core.campaign.stock import SUMMARIES
from glaive_gcs.core.catalog import gear, user_files
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.jobs.library import designs, spreadsheet

_KEYS = HOUSE_RULES.keys()
_HEADINGS = ("Key", "Meaning")
_PLAIN_TYPES = {bool: "`true` or `false`", str: "text", Dice: 'a roll, such as `"3d+2"`'}


def campaign_tables() -> str:
    return "\n\n".join(_tables(ConfigFile, "", {}))


def _tables(owner: Any, path: str, told: dict[Any, str]) -> Iterator[str]:
    """A table's keys, and then each table within it. `told` has the headings of those so far."""
    keys = list(settings_of(owner, _KEYS))
    if rows := [_row(each) for each in keys if not _table_in(each)]:
        yield table(_HEADINGS, rows)
    for each in keys:
        if not (kind := _table_in(each)):
            continue
        name = f"{path}{each.name}" + ("" if kind is each.type else '."Name"')
        yield f"{'###' if path else '##'} `[{name}]`"
        if kind in told:
            anchor = re.sub(r"\W", "", told[kind]).lower()
            yield f"{prose(each.summary)} It has the keys of [`[{told[kind]}]`](#{anchor})."
        else:
            told[kind] = name
            yield prose(each.summary)
            yield from _tables(kind, f"{name}.", told)


def _table_in(setting: Setting) -> Any:
    """The dataclass of the table that a key holds, or of each that it holds by name."""
    kind = get_args(setting.type)[1] if get_origin(setting.type) is Mapping else setting.type
    return kind if is_dataclass(kind) else None


def _row(setting: Setting) -> tuple[str, str]:
    is_whole = setting.type is int
    quantity = setting.quantity or gear.quantity_of(setting.name, whole=is_whole)
    meaning = prose(setting.summary)
    if setting.name != "format":
        meaning += f" Takes {_values(setting.type, quantity)}."
    if isinstance(setting.default, bool | int | str):
        meaning += f" Default: `{json.dumps(setting.default)}`."
    elif setting.example and not gear.choices_of(setting.type):
        meaning += f" Example: `{json.dumps(setting.example)}`."
    return f"`{setting.name}`", meaning


def _values(kind: Any, quantity: gear.Quantity | None) -> str:
    choices = code(f'"{each}"' for each in sorted(gear.choices_of(kind)))
    if get_origin(kind) in (tuple, frozenset):
        return f"a list from {choices}" if choices else "a list"
    if get_origin(kind) is Mapping:
        return f"a table of names, each set to one of {choices}"
    ways = [f"one of {choices}"] if choices else []
    if quantity and (kind in (int, Fraction) or Fraction in get_args(kind)):
        ways.append(_range(quantity, "whole number" if kind is int else "number"))
    return ", or ".join(ways) or _PLAIN_TYPES[kind]


def _range(quantity: gear.Quantity, noun: str) -> str:
    limits = f"from {format_number(quantity.least, places=6)} to {quantity.most}"
    return f"a {quantity.name} {limits} {quantity.unit}" if quantity.unit else f"a {noun} {limits}"


def house_rules() -> str:
    rows = ((f"[`{rule.name}`](../rules/{rule.name}.md)", rule.summary) for rule in HOUSE_RULES)
    return table(("In `house`", "What it adds"), rows)


def kinds_of_attack() -> str:
    return table(("In `keep_stock`", "Covers"), ((f"`{a}`", b) for a, b in SUMMARIES.items()))


def mapping_keys(place: str) -> str:
    required = user_files.required_keys(place)

    def row(each: gear.Property) -> tuple[str, str]:
        choices = f" The choices are {code(sorted(each.choices))}." if each.choices else ""
        needed = " Required." if each.key in required else ""
        return f"`{each.key}`", f"{prose(each.help)}{choices}{needed}"

    return table(_HEADINGS, map(row, gear.properties(place)))


def piece_keys() -> str:
    return table(_HEADINGS, ((f"`{a}`", b) for a, b in docstrings_in(user_files.Piece).items()))


def design_keys() -> str:
    keys = {**spreadsheet.READERS, "mini": designs.MINI_KEYS}
    rows = (
        (f'`[{name}."Name"]`', f"[`design {kind}`](commands.md#design-{kind})", code(keys[kind]))
        for kind, name in designs.TABLES.items()
    )
    return table(("Table", "Like", "Keys"), rows)


def listing_keys() -> str:
    return code(spreadsheet.LISTING)


def spreadsheet_columns() -> str:
    return code(spreadsheet.COLUMNS)
