"""Changes a TOML file's values, and keeps its comments and layout."""

import json
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from typing import Any

import tomlkit

Table = dict[str, Any]


def rewritten(text: str, wanted: str) -> str:
    """`wanted` is all that the file should hold, as JSON."""
    line_end = "\r\n" if "\r\n" in text else "\n"
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"
    for keys, value in _changes(tomllib.loads(text), json.loads(wanted)):
        # Parsed anew for each, as tomlkit loses track of a scattered table once it is changed.
        text = _changed(text, keys, value)
    return text.replace("\n", line_end)


def _changes(old: Table, new: Table, *above: str) -> Iterator[tuple[list[str], Any]]:
    """None removes a key. A table is emptied before it is removed."""
    for key in {**new, **old}:
        if isinstance(old.get(key), dict):
            yield from _changes(old[key], new.get(key, {}), *above, key)
        if key not in new or not (isinstance(old.get(key), dict) or old.get(key) == new[key]):
            yield [*above, key], new.get(key)


def _changed(text: str, keys: list[str], value: Any) -> str:
    """A new table gets a heading, but among dotted keys or in braces that would go wrong."""
    if isinstance(value, dict):
        with suppress(ValueError):
            headed = _with(text, keys, value)
            if [*_changes(tomllib.loads(text), tomllib.loads(headed))] == [(keys, value)]:
                return headed
    return _with(text, keys, _inline(value))


def _with(text: str, keys: list[str], value: Any) -> str:
    document = tomlkit.parse(text)
    *above, key = keys
    table: Any = reduce(lambda table, key: table.get(key, {}), above, document)
    if value is not None:
        table[key] = value
    elif key in table and not _holds_comments(table[key]):
        del table[key]
    return document.as_string()


def _holds_comments(value: Any) -> bool:
    """Those above a heading belong to the table before it, which must then stay, though empty."""
    return isinstance(value, dict) and "#" in tomlkit.dumps(value)


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(each) for key, each in value.items()})
    return table
