"""What a column's heading means, however a person has worded it."""

import re
import unicodedata
from difflib import get_close_matches
from typing import NamedTuple

from glaive_gcs.designs.files.settings import KEYS, MEASURES
from glaive_gcs.errors import GlaiveError
from glaive_gcs.text.advice import shown, suggestion

COLUMNS = ("name", "kind", *KEYS, "format")

_SYNONYMS = {"cost": "price", "tl": "tech_level", "grip": "grips", "location": "locations"}
_LONGEST = 200
_WITH_UNIT = re.compile(
    r"(?P<key>(?:missile[ _-]?)?weight|length)(?![^\W_])"
    r"(?P<mark>(?:[\W_]*?[(\[{/,:]|[ _]in(?=[ _]))*)[ ._-]*(?P<unit>.*?)[ .)\]}]*"
)


class Heading(NamedTuple):
    column: str
    """One of `COLUMNS`, or a column of the GM's own."""
    unit: str = ""
    """Of the bare numbers below it. It may be one that we do not know."""


def headings_of(cells: list[str]) -> list[Heading]:
    """Beside a plain `weight`, a `weight (loaded)` is a column of the GM's own."""
    headings = [_heading(cell) for cell in cells]
    sound = {each.column for each in headings if not _has_odd_unit(each)}
    return [
        Heading(_key(cell)) if _has_odd_unit(each) and each.column in sound else each
        for cell, each in zip(cells, headings, strict=True)
    ]


def _heading(cell: str) -> Heading:
    words = unicodedata.normalize("NFKC", cell[:_LONGEST]).lower().split()
    if measure := _WITH_UNIT.fullmatch(" ".join(words)):
        column = re.sub("missile.?weight", "missile_weight", measure["key"])
        unit = measure["unit"].removeprefix("in ").rstrip("*")
        # Brackets or `in` announce a unit; `weight class` is something else.
        if measure["mark"] or unit in MEASURES[column]:
            return Heading(column, unit)
    key = _key(cell)
    return Heading(_SYNONYMS.get(key, key))


def _key(cell: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", cell.lower())) or cell.strip()


def _has_odd_unit(heading: Heading) -> bool:
    return bool(heading.unit) and heading.unit not in MEASURES[heading.column]


def require_sound(cells: list[str], line: int) -> None:
    seen: set[str] = set()
    for heading, cell in zip(headings_of(cells), cells, strict=True):
        column = heading.column
        if _has_odd_unit(heading):
            known = "ft, in, yd, cm or m" if column == "length" else "lb, oz, kg or g"
            raise GlaiveError(f"{shown(cell)} names no unit that we know; use {known}", line=line)
        # A column of the GM's own is welcome, but not one that looks like a slip.
        if column not in COLUMNS and get_close_matches(column, COLUMNS, cutoff=0.8):
            problem = f"unknown column {shown(cell)}; {suggestion(column, COLUMNS)}"
            raise GlaiveError(problem, line=line)
        if column and column in seen:
            raise GlaiveError(f"two columns are called {column}; delete one", line=line)
        seen.add(column)
