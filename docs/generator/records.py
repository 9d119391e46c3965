"""The keys of JSON output, from the typed dictionaries that hold it, and the columns of CSV."""

import ast
import sys
from collections.abc import Iterator, Mapping
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

import glaive_gcs
from docs.generator.markdown import code, definition_of, docstrings_in, prose, table
from glaive_gcs.core.catalog.gear import choices_of
from glaive_gcs.views import sheet

_PLAIN_TYPES = {
    str: "text",
    int: "integer",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "any",
    Any: "any",
}


def every_record() -> list[Any]:
    """The public ones, each followed by those that it is the first to use."""
    found: list[Any] = []

    def visit(kind: Any) -> None:
        if is_typeddict(kind) and kind not in found:
            found.append(kind)
            for inner in (*_bases(kind), *get_type_hints(kind).values()):
                visit(inner)
        for inner in get_args(kind):
            visit(inner)

    for name in ("SheetRecord", *glaive_gcs.__all__):
        visit(getattr(glaive_gcs, name))
    return found


def sections() -> str:
    return "\n\n".join(part for record in every_record() for part in _section(record))


def _bases(record: Any) -> list[Any]:
    """Before Python 3.12, a typed dictionary forgets them."""
    module = sys.modules[record.__module__]
    named = (getattr(module, ast.unparse(base)) for base in definition_of(record).bases)
    return list(filter(is_typeddict, named))


def _section(record: Any) -> Iterator[str]:
    yield f"### {record.__name__}"
    yield prose(record.__doc__ or "")
    if bases := _bases(record):
        yield f"It also has the keys of {' and '.join(map(_described, bases))}."
    types = get_type_hints(record)
    rows = (
        (f"`{key}`" + "\\*" * (key in record.__optional_keys__), _described(types[key]), meaning)
        for key, meaning in docstrings_in(record).items()
    )
    yield table(("Key", "Type", "Meaning"), rows)


def _described(kind: Any) -> str:
    origin, inner = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        return f"[{kind.__name__}](#{kind.__name__.lower()})"
    if origin in (Union, UnionType):
        return " or ".join(map(_described, inner))
    if origin is list:
        return f"list of {_described(inner[0])}"
    if origin in (dict, Mapping):
        return f"map of {_described(inner[1])}"
    return code(sorted(choices_of(kind))) or _PLAIN_TYPES[kind]


def sheet_columns() -> str:
    return code(sheet.CSV_COLUMNS)


def library_columns() -> str:
    library = glaive_gcs.library(("designs.csv", b"name,like\nAxe,Axe\n"), format="csv")
    return code(library.decode("utf-8-sig").splitlines()[0].split(","))
