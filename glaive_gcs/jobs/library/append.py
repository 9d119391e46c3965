"""Adding one design to a library or to a file of designs, leaving the rest of its text as it is."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import count
from pathlib import PurePath
from typing import Any

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File
from glaive_gcs.core.text.toml import parse_toml
from glaive_gcs.jobs.design.request import ItemRequest, spelt_exactly
from glaive_gcs.jobs.library.build import stocked
from glaive_gcs.jobs.library.contents import Library, Ware
from glaive_gcs.jobs.library.designs import (
    FORMAT,
    MINI_KEYS,
    TABLES,
    decode_designs,
    require_designs,
)
from glaive_gcs.jobs.library.job import DESIGN_SUFFIXES, FORMATS, Appender, empty_library
from glaive_gcs.jobs.library.spreadsheet import (
    COLUMNS,
    LISTING,
    READERS,
    SIZE,
    UNITS,
    read_spreadsheet,
)
from glaive_gcs.jobs.roster.sheet import refuse_to_replace_sheet

_WHOLE = re.compile("0|-?[1-9][0-9]*")  # TOML has these without quotes.


def append_to(file: File, request: ItemRequest, ware: Ware, values: Mapping[str, Any]) -> str:
    """Adds the design, making the file if need be, and says what was done.

    A design that the user named replaces an earlier one of that name; any other takes a number.
    `values` are its settings.
    """
    library, suffix = empty_library(request), file.path.suffix.lower()
    appenders = {each: kind.append for each, kind in FORMATS.items() if kind.append}
    designs = DESIGN_SUFFIXES if request.command[0] == "design" and "layers" not in values else ()
    try:
        if suffix in designs:
            edit = partial(_with_design, file.path, request.kind, values)
        elif suffix in appenders:
            edit = partial(_with_entry, appenders[suffix], ware, library)
        else:
            choices = ", ".join((*appenders, *designs[:2]))
            raise GlaiveError(f"nothing can be added to such a file; use {choices}")
        exists = file.at(file.real_path).exists()  # A link may lead to a file that is yet to be.
        was = (file, file.read()) if exists else None
        existing = was[1] if was and was[1].strip() else None
        if existing:
            refuse_to_replace_sheet(file, existing)
        for number in count(1):
            name = ware.item.name if number == 1 else f"{ware.item.name} {number}"
            data, replaced = edit(existing, name)
            if request.name or not replaced:
                break
        # What is replaced may have been edited, and may be written down nowhere else.
        saved = file.save(data, lambda _: not replaced, was)
    except GlaiveError as error:
        raise error.in_file(file) from None
    if not saved.written:
        return f"{file} already has {name}."
    done = f"Replaced {name} in {file}" if replaced else f"Added {name} to {file}"
    return f"{'; '.join((done, *saved.warnings))}."


def _with_entry(
    append: Appender, ware: Ware, library: Library, existing: bytes | None, name: str
) -> tuple[bytes, bool]:
    return append(existing, alone_in(library, ware, name))


def alone_in(library: Library, ware: Ware, name: str) -> Library:
    """The library with one entry, which is the ware under this name."""
    one = stocked(library, [ware._replace(item=replace(ware.item, name=name))], prices="estimate")
    if not one.entries:
        raise GlaiveError(f"{name} cannot be kept: {one.left_out[0].reason}")
    return one


def _with_design(
    path: PurePath, kind: str, given: Mapping[str, object], existing: bytes | None, name: str
) -> tuple[bytes, bool]:
    """The new bytes, and whether the design took the place of a different one of its name.

    Prices, pages and notes are kept.
    """
    keys = MINI_KEYS if kind == "mini" else (SIZE, *READERS[kind])
    given = {name.removesuffix("_"): value for name, value in given.items()}
    values = {key: written(key, given[key]) for key in keys if given.get(key)}
    if given.get("reach") == 0:
        values["reach"] = "C"
    file = decode_designs(path, existing or b"")
    line_end = "\r\n" if "\r\n" in file.text else "\n"
    lines = list(io.StringIO(file.text, newline=""))
    if lines and not lines[-1].endswith(("\n", "\r")):
        lines[-1] += line_end
    if path.suffix.lower() == ".toml":
        if existing:
            require_designs(parse_toml(path, file.text))
        text, replaced = _in_toml("".join(lines), TABLES[kind], name, values)
        lines = [text]
    elif kind not in READERS:
        raise GlaiveError("a table has no columns for GLAIVE Mini; keep such designs in a .toml")
    else:
        delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
        lines = lines or [f"\ufeff{delimiter.join(COLUMNS[:-1])}{line_end}"]
        replaced = _in_table(lines, {"name": name, "kind": kind, **values}, line_end)
    try:
        return file.encode("".join(lines)), replaced
    except UnicodeEncodeError:
        raise GlaiveError("the name has a damaged character; type it again") from None


def written(key: str, value: object) -> str | bool | list[str]:
    if isinstance(value, bool):
        return value
    if isinstance(value, int | Fraction):
        return f"{spelt_exactly(value)} {UNITS.get(key, '')}".strip()
    if isinstance(value, tuple | frozenset):
        return sorted(value) if isinstance(value, frozenset) else list(value)
    return str(value)


def _in_toml(text: str, table: str, name: str, values: Mapping[str, Any]) -> tuple[str, bool]:
    from glaive_gcs.core.text.toml_edit import rewritten, values_in  # tomlkit is slow to import.

    text = text or f"format = {FORMAT}\n"
    wanted = values_in(text)
    old = wanted.setdefault(table, {}).get(name)
    design = {key: int(it) if _WHOLE.fullmatch(str(it)) else it for key, it in values.items()}
    design |= {key: value for key, value in (old or {}).items() if key in LISTING}
    if design == old:
        return text, False
    wanted[table][name] = design
    return rewritten(text, wanted), old is not None


def _in_table(lines: list[str], values: Mapping[str, Any], line_end: str) -> bool:
    table = read_spreadsheet("".join(lines))
    cells = {key: _cell(value) for key, value in values.items()}
    old = next((row for row in table.rows if table.values(row).get("name") == values["name"]), None)
    if old:
        kept = {*LISTING, "format", *(set(table.columns) - set(COLUMNS))}
        cells |= {key: cell for key, cell in table.values(old).items() if key in kept}
        if table.values(old) == cells:
            return False
    columns = table.columns + [key for key in cells if key not in table.columns]
    row = io.StringIO()
    writer = csv.writer(row, delimiter=table.delimiter, lineterminator=line_end)
    writer.writerow(_inert(cells.get(column, "")) for column in columns)
    lines[slice(old.first - 1, old.last) if old else slice(len(lines), None)] = [row.getvalue()]
    if added := columns[len(table.columns) :]:
        heading = lines[table.heading.last - 1].rstrip("\r\n")
        lines[table.heading.last - 1] = table.delimiter.join([heading, *added]) + line_end
    return old is not None


def _cell(value: str | bool | list[str]) -> str:
    return ", ".join(value) if isinstance(value, list) else "yes" if value is True else str(value)


def _inert(cell: str) -> str:
    is_formula = cell.startswith(("=", "+", "-", "@")) and not cell[1:].isdigit()
    return f"'{cell}" if is_formula else cell
