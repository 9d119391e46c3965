"""Changes a TOML file's values, and keeps its comments and layout."""

import json
from typing import Any

import tomlkit
from tomlkit.items import InlineTable


def rewritten(text: str, wanted: str) -> str:
    """`wanted` is all that the file should hold, as JSON."""
    document = tomlkit.parse(text.replace("\r\n", "\n").replace("\r", "\n"))
    _match(document, json.loads(wanted))
    return document.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n")


def _match(table: Any, wanted: dict[str, Any]) -> None:
    for key, old in table.unwrap().items():
        if isinstance(old, dict):
            _match(table[key], wanted.get(key, {}))
        if key not in wanted and key in table and not _holds_comments(table, key):
            del table[key]
    now = table.unwrap()
    for key, value in wanted.items():
        if key not in now or (now[key] != value and not isinstance(value, dict)):
            table[key] = _inline(value) if isinstance(table, InlineTable) else value


def _holds_comments(table: Any, key: str) -> bool:
    """Those above a heading belong to the table before it, which must then stay, though empty."""
    return isinstance(table[key], dict) and "#" in tomlkit.dumps(table[key])


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(each) for key, each in value.items()})
    return table
