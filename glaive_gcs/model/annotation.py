"""What `annotate` adds to one character, before any format has dressed it.

All text here is plain and may come from a sheet: each adapter makes it inert for its format.
"""

from collections.abc import Mapping
from dataclasses import dataclass

SCHEMA = 1
"""The format version of what we store in a sheet."""

PREFIX = "GLAIVE: "
"""Begins all visible text of ours, and marks it where a program drops our hidden data."""


@dataclass(frozen=True, slots=True)
class ItemAnnotation:
    key: int
    """The `Item.key` of a piece of equipment."""
    line: str
    """The stat line, without `PREFIX`."""
    digest: str
    data: Mapping[str, object]
    """The stats for other programs: strings, small numbers, lists and tables of them."""


@dataclass(frozen=True, slots=True)
class Summary:
    title: str
    """Without `PREFIX`."""
    paragraphs: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """Rows of cells, the heading first; shown after the paragraphs."""


@dataclass(frozen=True, slots=True)
class Annotation:
    items: tuple[ItemAnnotation, ...]
    summary: Summary
    digest: str
    """Changes whenever anything in the annotation would, so it reveals a stale one."""
    data: Mapping[str, object]
