"""Finding what an earlier annotation left in a sheet, wherever the user has since moved it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from glaive_gcs.adapters.gcs import marks
from glaive_gcs.adapters.gcs.fields import Row, tables
from glaive_gcs.adapters.gcs.rows import children
from glaive_gcs.adapters.gcs.spans import Path


class Host(NamedTuple):
    """An item, or the sheet itself, that holds additions."""

    path: Path
    row: Row
    added_rows: list[tuple[Path, Row]]
    """Stat lines or summaries, with their paths from the host."""
    has_data: bool
    row_items: Sequence[tuple[Path, Row]] = ()
    """The sheet's items of rollable attacks."""


def find_hosts(root: Row) -> list[Host]:
    row_items: list[tuple[Path, Row]] = []
    hosts = [_host((), root, "notes", marks.is_summary)._replace(row_items=row_items)]
    for path, row in equipment_paths(root):
        if marks.is_row_item(row):
            row_items.append((path, row))
        elif "modifiers" in row or "third_party" in row:
            hosts.append(_host(path, row, "modifiers", marks.is_stat_line))
    return [host for host in hosts if host.added_rows or host.has_data or host.row_items]


def equipment_paths(root: Row) -> Iterator[tuple[Path, Row]]:
    for key in ("equipment", "other_equipment"):
        yield from _paths(tables(root, key), (key,), 0)


def _host(path: Path, row: Row, key: str, is_ours: Callable[[Row], bool]) -> Host:
    added = [(where, one) for where, one in _paths(tables(row, key), (key,), 0) if is_ours(one)]
    return Host(path, row, added, not marks.stored(row).keys().isdisjoint(marks.DATA_KEYS))


def _paths(rows: list[Row], prefix: Path, depth: int) -> Iterator[tuple[Path, Row]]:
    for index, row in enumerate(rows):
        yield (*prefix, index), row
        if "children" in row:
            yield from _paths(children(row, depth), (*prefix, index, "children"), depth + 1)
