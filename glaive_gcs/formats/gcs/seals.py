"""What a row says, in a form that every save by GCS leaves alone and any edit changes."""

import json
import re
from typing import Any

from glaive_gcs.core.model.annotation import FOOTER, PAGE_MARK, SCHEMA
from glaive_gcs.formats.blocks import Block, find_blocks, seal_of
from glaive_gcs.formats.gcs import marks, notation
from glaive_gcs.formats.gcs.fields import Row, number, table, text

# GCS's own bookkeeping, and the boxes that a player ticks in play.
_UNSAID = frozenset(
    {"id", "version", "sv", "calc", "open", "equipped", "disabled", "hide", "source"}
    | {"cost_type", "weight_type", "adjusted_level", "points"}
)
_OUR_KEYS = ("schema", "seal", "role")
_RENAMED = {"text": "markdown", "notes": "local_notes", "categories": "tags"}

_NOTATION = ("accuracy", "range", "rate_of_fire", "shots", "bulk", "recoil", "parry", "block")
_MULTIPLIERS = ("armor_divisor", "fragmentation_armor_divisor", "st_mul")
_NOTHING = re.compile(r"[+-]?0*\.?0* ?(lb|kg|g|oz)?")
_TOKEN = re.compile(r"-?[0-9.]*[1-9][0-9.]*|[^\W\d]+|[*#!]")
_PLAIN_REACH = re.compile(r"[-Cc0-9,* ]*")


def seal_of_row(row: Row) -> str:
    return seal_of(json.dumps(content_of(row), sort_keys=True))


def self_sealed(modifier: Row) -> Row:
    """A modifier carries its own seal, since players drag gear from one sheet to another."""
    hidden = {"schema": SCHEMA, "seal": seal_of_row(modifier)}
    return modifier | {"third_party": {marks.NAMESPACE: hidden}}


def seal_of_value(key: str, value: Any) -> str:
    return seal_of(json.dumps(_said(key, value) or None))


def says_the_same(key: str, one: Any, other: Any) -> bool:
    return one == other or (_said(key, one) or None) == (_said(key, other) or None)


def results_of(weapon: Row) -> str:
    """The figures that GCS saved for an attack, which are all that Foundry reads."""
    calc = table(weapon, "calc")
    defenses = (text(calc, key) or text(weapon, key) for key in ("parry", "block"))
    return repr((number(calc, "level"), text(calc, "damage"), *map(notation.defense, defenses)))


def closed_block(row: Row) -> Block | None:
    """A stat line or summary that GCS converted from XML, if its seal covers all that it says."""
    content = content_of(row)
    match content:
        case {"name": str(name), "reference": page, "tags": [str(closing)]} if len(content) == 3:
            whole = f"{name} (end {closing})" if page == PAGE_MARK else ""
        case {"markdown": str(body)} if len(content) == 1 and body.endswith(FOOTER):
            whole = marks.note_body(row).strip().removesuffix(FOOTER).strip()
        case _:
            return None
    return next((each for each in find_blocks(whole) if each.place == (0, len(whole))), None)


def content_of(row: Row) -> Row:
    """Without the kind of row, which newer releases keep in its id."""
    return _object({key: value for key, value in row.items() if key != "type"})


def _object(row: Row) -> Row:
    if row.get("type") == "dr_bonus" and "location" in row:  # GCS 5.26 makes a list of it.
        row = {"locations": [row["location"]]} | row | {"location": None}
    said = ((_RENAMED.get(key, key), _said(key, row[key])) for key in row if key not in _UNSAID)
    return {key: value for key, value in said if value}


def _said(key: str, value: Any) -> Any:
    """Falsy if it says nothing."""
    if type(value) is list:
        one = content_of if key == "weapons" else _object
        return [one(each) if type(each) is dict else each for each in value]
    if type(value) is dict:
        return _table(key, value)
    if type(value) in (int, float):
        return not (key in _MULTIPLIERS and value == 1) and value and f"{value:.4f}"
    return _text(key, " ".join(value.split())) if type(value) is str else value


def _table(key: str, value: Row) -> Any:
    if key == marks.NAMESPACE:
        return {name: each for name, each in value.items() if name not in _OUR_KEYS}
    if key == "prereqs" and not value.get("prereqs"):
        return None
    if value.get("compare") == "is" and type(value.get("qualifier")) is str:
        return _said(key, value["qualifier"])  # GCS 5.43 turns a default's name into this.
    return None if value.get("compare") == "any" else _object(value)


def _text(key: str, value: str) -> Any:
    if key in marks.AMOUNT_KEYS:
        return not _NOTHING.fullmatch(value) and value
    if key in _NOTATION:
        tokens = _TOKEN.findall(value.lower().replace(",", ""))
        # A Parry of 0 is the usual one, and not the lack of any.
        defends = key in ("parry", "block") and notation.parry(value)
        return [*tokens, True] if defends else tokens != ["no"] and tokens
    if key == "reach" and _PLAIN_REACH.fullmatch(value):
        return value and [notation.reach(value), "*" in value]
    if key == "st" and value == "none":
        return ""
    return value.lower() if key == "type" else value
