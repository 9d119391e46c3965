"""A CSV file of designs, as a spreadsheet saves it in any locale."""

import csv
import io
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import zip_longest
from typing import NamedTuple

from glaive_gcs.adapters.designs.settings import KEYS
from glaive_gcs.errors import GlaiveError
from glaive_gcs.files.advice import shown, suggestion
from glaive_gcs.files.git_debris import refuse_git_debris

COLUMNS = ("name", "kind", *KEYS, "format")

_DELIMITERS = ",;\t|"
_SYNONYMS = {"cost": "price", "tl": "tech_level", "grip": "grips", "location": "locations"}
_UNIT_IN_HEADING = re.compile(r"(.*(?:weight|length))_(lbs?|oz|kg|g|ft|in|yd|cm|m)")


class Line(NamedTuple):
    first: int
    last: int
    """A quoted cell may hold line breaks, so one row can span several of the file's lines."""
    cells: list[str]


class Table(NamedTuple):
    delimiter: str
    heading: Line
    columns: list[str]
    units: dict[str, str]
    """For a heading such as `weight (kg)`."""
    rows: list[Line]

    def values(self, row: Line) -> dict[str, str]:
        """Without the empty cells."""
        cells = [cell.strip() for cell in row.cells]
        if any(cell and not column for cell, column in zip_longest(cells, self.columns)):
            problem = "a cell here has no heading; put quotes around any text that holds a comma"
            raise GlaiveError(problem, line=row.first)
        pairs = zip(self.columns, cells, strict=False)
        return {column: self._meant(column, cell) for column, cell in pairs if cell}

    def _meant(self, column: str, cell: str) -> str:
        if column in self.units and cell[-1].isdigit():
            return f"{cell} {self.units[column]}"
        # The apostrophe that keeps a spreadsheet from taking text for a formula.
        return cell[1:] if re.match("'[-=+@]", cell) else cell


def read_table(text: str) -> Table:
    """The heading is the first row with a `name` cell and another of our columns."""
    refuse_git_debris(text)
    for delimiter in _DELIMITERS:
        lines = [line for line in _lines(text, delimiter) if any(map(str.strip, line.cells))]
        for index, line in enumerate(lines):
            keys = [_key(cell) for cell in line.cells]
            if "name" in keys and any(_column(key)[0] in COLUMNS[1:] for key in keys):
                rows = [row for row in lines[index + 1 :] if row.cells != line.cells]
                return _table(delimiter, line, keys, rows)
    raise GlaiveError(
        "this is not a table of designs; give it a row of headings such as name, weight, length"
    )


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    first = 1
    try:
        for cells in reader:
            yield Line(first, reader.line_num, cells)
            first = reader.line_num + 1
    except csv.Error as error:
        raise GlaiveError(f"the table is damaged ({error}); save it again", line=first) from None


def _key(cell: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", cell.lower()))


def _column(key: str) -> tuple[str, str]:
    with_unit = _UNIT_IN_HEADING.fullmatch(key)
    return (with_unit[1], with_unit[2]) if with_unit else (_SYNONYMS.get(key, key), "")


def _table(delimiter: str, heading: Line, keys: list[str], rows: list[Line]) -> Table:
    named = [_column(key) for key in keys]
    columns = [column for column, _ in named]
    for column, cell in zip(columns, heading.cells, strict=True):
        # A column of the GM's own is welcome, but not one that looks like a slip.
        if column not in COLUMNS and get_close_matches(column, COLUMNS, cutoff=0.8):
            problem = f"unknown column {shown(cell)}; {suggestion(column, COLUMNS)}"
            raise GlaiveError(problem, line=heading.first)
        if column and columns.count(column) > 1:
            raise GlaiveError(f"two columns are called {column}; delete one", line=heading.first)
    return Table(delimiter, heading, columns, {key: unit for key, unit in named if unit}, rows)
