"""Advice on a user's mistake: spelling their words as TOML does, and guessing what they meant."""

import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches

from glaive_gcs.core.doors import IN_BROWSER, control_of

MOST_SHOWN = 60
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def nearest(word: str, choices: Collection[str]) -> str | None:
    """The choice that `word` misspells, else one that it is a part of."""
    plain = {_plain(choice): choice for choice in choices}
    wanted = _plain(word[:MOST_SHOWN])
    near = get_close_matches(wanted, plain, n=1, cutoff=0.7) or [
        choice for choice in plain if len(wanted) > 2 and wanted in choice
    ]
    return plain[near[0]] if near else None


def suggestion(word: str, choices: Collection[str]) -> str:
    """The nearest choice as a question, or else all of them."""
    near = nearest(word, choices)
    return f"did you mean {near}?" if near else f"use one of {', '.join(choices)}"


def not_a_choice(value: object, choices: Collection[str]) -> str:
    return f"{shown(value)} is not a choice; {suggestion(shown(value), [*map(quoted, choices)])}"


def shown(value: object) -> str:
    """A value much as the user wrote it, cut short."""
    if isinstance(value, str):
        return quoted(value[:MOST_SHOWN])
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping | list):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and abs(value) >= 10**MOST_SHOWN:
        return "a huge number"
    return str(value)[:MOST_SHOWN]


def _plain(word: str) -> str:
    return re.sub(r"[\W_]+", "", word.casefold())


def quoted(text: str) -> str:
    """`text` as a TOML string on one line, with nothing in it that a terminal would obey."""
    return '"' + "".join(map(_escaped, text)) + '"'


def dotted(keys: Iterable[str]) -> str:
    """Keys as a table's header spells them: `items."Great Axe"`."""
    return ".".join(key if _BARE_KEY.fullmatch(key) else quoted(key) for key in keys)


def named(key: str, table: str = "") -> str:
    """A key of a TOML file, and the heading of its table, which its control makes needless."""
    if IN_BROWSER.get():
        return control_of(key)
    return f"{key} in [{table}]" if table else key


def assigned(keys: Sequence[str], value: object) -> str:
    """A setting with its value. The last but one of three or more `keys` is whose it is."""
    if not IN_BROWSER.get():
        return f"{'.'.join(keys)} = {json.dumps(value, ensure_ascii=False, default=str)}"
    words = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    state = f"set to {words or 'none'}"
    if isinstance(value, bool):
        state = "switched on" if value else "switched off"
    return f"{control_of(keys[-1])} {state}" + (f" for {keys[-2]}" if keys[2:] else "")


def _escaped(character: str) -> str:
    code = ord(character)
    if character in '"\\':
        return "\\" + character
    if character.isprintable():
        return character
    if 0xD800 <= code <= 0xDFFF:  # half a character, which TOML cannot spell
        return "\\uFFFD"
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
