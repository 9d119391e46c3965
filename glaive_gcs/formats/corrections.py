"""A player's corrections on an item, as a line that they can read and type: `length = "3 ft"`."""

import json
import re
from collections.abc import Mapping
from pathlib import PurePath

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.text.toml import parse_toml

MARK = re.compile(r"\(GLAIVE correction: ([^()]*)\)")
"""How an item's notes hold that line, in a GCS sheet that is or once was XML."""
MARKED_LINE = re.compile(rf"\A{MARK.pattern}\n?|\n?{MARK.pattern}")

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
# GCA's own tag syntax has no escapes, so its punctuation stays out of our strings.
_RESERVED = re.compile(r"\\.|[(){}\[\]<>|%$#@,]|(?<= ) ")


def inert_json(value: object, *, ascii_only: bool = True) -> str:
    """No program takes anything in its strings for markup."""
    written = json.dumps(value, separators=(",", ":"), ensure_ascii=ascii_only)
    return _STRING.sub(lambda string: _RESERVED.sub(_escaped, string[0]), written)


def corrections_line(keys: Mapping[str, object]) -> str:
    return ", ".join(f"{key} = {inert_json(keys[key], ascii_only=False)}" for key in keys)


def read_corrections(line: str, place: str) -> dict[str, object]:
    try:
        return dict(parse_toml(PurePath(), f"keys = {{{line}}}").data["keys"])
    except GlaiveError:
        raise GlaiveError(
            f'{place} cannot be read; write it like length = "3 ft", hands = 2'
        ) from None


def _escaped(match: re.Match[str]) -> str:
    return match[0] if match[0][0] == "\\" and match[0] != '\\"' else f"\\u{ord(match[0][-1]):04x}"
