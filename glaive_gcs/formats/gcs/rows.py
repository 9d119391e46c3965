"""What all of a sheet's rows share: nesting, modifiers, tags, placeholders and odd values."""

import re
from collections.abc import Iterator
from typing import Any

from glaive_gcs.formats.gcs.fields import (
    MalformedError,
    Row,
    flag,
    malformed,
    table,
    tables,
    text,
    texts,
)
from glaive_gcs.formats.gcs.spans import Path
from glaive_gcs.formats.inert import inert_keyword

Placed = tuple[Path, Row]

MAX_DEPTH = 100
MAX_FILLED = 100_000

_ARMED = frozenset({"weapons", "third_party", "replacements"})
"""The keys of a skill or spell that attacks, or that may once have."""
_KINDS = {
    "equipment": ("e", "equipment"),
    "traits": ("t", "trait", "advantage"),
    "skills": ("s", "q", "skill", "technique"),
    "spells": ("p", "r", "spell", "ritual_magic_spell"),
}
"""What tells libraries apart: the letter that begins a row's id, or an older row's `type`."""
_PLACEHOLDER = re.compile(r"@([^@]+)@")

MOST_LEFT_OUT = 20
"""A file with more odd rows is damaged, and each costs another reading."""


def children(row: Row, depth: int) -> list[Row]:
    """The contents of a row that itself lies inside `depth` containers."""
    found = tables(row, "children")
    if found and depth >= MAX_DEPTH:
        raise malformed(row, "children", f"nested at most {MAX_DEPTH} levels deep")
    return found


def contents(row: Row, depth: int) -> list[Row]:
    """The `children` that count: GCS ignores those of a row that is not a container."""
    found = children(row, depth)
    return found if is_container(row) else []


def stray_warnings(rows: list[Row], depth: int = 0) -> Iterator[str]:
    for row in rows:
        if not row.get("children"):
            continue
        if is_container(row):
            yield from stray_warnings(children(row, depth), depth + 1)
        else:
            yield (
                f"{name_of(row)[:60]!r} is not a container, so the rows inside it are left out; "
                "GCS ignores them too, and deletes them when it saves"
            )


def descendants(rows: list[Row], depth: int = 0) -> list[Row]:
    """The rows and everything in them, in sheet order."""
    found = []
    for row in rows:
        found.append(row)
        if "children" in row:
            found += descendants(contents(row, depth), depth + 1)
    return found


def is_container(row: Row) -> bool:
    """GCS goes by an old row's type, and by the first letter of a new one's id."""
    if "type" in row:
        return text(row, "type").endswith("_container")
    row_id = row.get("id")
    if type(row_id) is str and len(row_id) == 17:
        return "A" < row_id < "Z"
    return bool(row.get("children"))


def enabled_modifiers(row: Row) -> list[Row]:
    return _enabled(tables(row, "modifiers"), 0) if "modifiers" in row else []


def _enabled(modifiers: list[Row], depth: int) -> list[Row]:
    found = []
    for modifier in modifiers:
        if "children" in modifier:
            found += _enabled(children(modifier, depth), depth + 1)
        # Most are switched off: library rows carry whole menus of them.
        elif modifier.get("disabled") is not True and not flag(modifier, "disabled"):
            found.append(modifier)
    return found


def tags(row: Row) -> tuple[str, ...]:
    return texts(row, "tags") or texts(row, "categories")


def notes_of(row: Row) -> str:
    """As written, under today's key or the older one."""
    return text(row, "local_notes") or text(row, "notes")


def filled(row: Row, key: str, owner: Row) -> str:
    """The text at `key`, with placeholders filled from `owner` and no non-breaking spaces."""
    value = row.get(key)
    if type(value) is str and "@" not in value and value.isascii():
        return value
    return fill(text(row, key), owner).replace("\xa0", " ")


def fill(template: str, owner: Row) -> str:
    """`template` with each `@key@` that the owner has an answer for replaced."""
    if "@" not in template:
        return template
    answers = table(owner, "replacements")
    if sum(len(text(answers, key)) for key in _PLACEHOLDER.findall(template)) > MAX_FILLED:
        raise malformed(owner, "replacements", "short texts")
    return _PLACEHOLDER.sub(
        lambda match: text(answers, match[1]) if match[1] in answers else match[0], template
    )


def inert_filled(value: Any, owner: Row) -> Any:
    """Any JSON value, with `owner`'s placeholders filled and its texts safe. Open ones stay."""
    if isinstance(value, str):
        return inert_keyword(fill(value, owner))
    if isinstance(value, dict):
        return {inert_keyword(key): inert_filled(each, owner) for key, each in value.items()}
    return [inert_filled(each, owner) for each in value] if isinstance(value, list) else value


def nested(owner: Row, key: str) -> Iterator[Placed]:
    """The rows of one of the owner's lists and everything in them, with their paths from it."""
    return _placed(tables(owner, key), (key,), 0)


def is_library(root: object) -> bool:
    return isinstance(root, dict) and "version" in root and "rows" in root


def list_key(root: Row, kind: str) -> str:
    """Where the file keeps its `equipment`, `traits`, `skills` or `spells`."""
    if not is_library(root):
        return "advantages" if kind == "traits" and not root.get("traits") else kind
    first = next(iter(tables(root, "rows")), {})
    old_type = text(first, "type").removesuffix("_container")
    letter = text(first, "id")[:1].lower() if "id" in first else "e" * ("description" in first)
    return "rows" if (old_type or letter) in _KINDS[kind] else kind


def gear_in(root: Row) -> Iterator[Placed]:
    yield from nested(root, list_key(root, "equipment"))
    yield from nested(root, "other_equipment")


def owners_in(root: Row) -> Iterator[Placed]:
    """Every row that may own attacks."""
    yield from gear_in(root)
    yield from nested(root, list_key(root, "traits"))
    for key in (list_key(root, "skills"), list_key(root, "spells")):
        yield from (each for each in nested(root, key) if not _ARMED.isdisjoint(each[1]))


def _placed(rows: list[Row], prefix: Path, depth: int) -> Iterator[Placed]:
    for index, row in enumerate(rows):
        yield (*prefix, index), row
        if "children" in row:
            yield from _placed(children(row, depth), (*prefix, index, "children"), depth + 1)


def filled_name(row: Row) -> str:
    return filled(row, "description" if "description" in row else "name", row)


def name_of(row: Row) -> str:
    """Whatever else is wrong with it."""
    name = row.get("description", row.get("name"))
    return name if type(name) is str else ""


def holds(value: object, error: MalformedError) -> bool:
    """Whether the odd value lies anywhere within this JSON value."""
    waiting = [value]
    while waiting:
        if (each := waiting.pop()) is error.row:
            return each is not None
        if isinstance(each, dict | list):
            waiting += each.values() if isinstance(each, dict) else each
    return False


def without_culprit(root: Row, error: MalformedError) -> tuple[Row, Row] | None:
    """A copy of the sheet without the trait, skill or spell at fault, and that row.

    None if the fault lies elsewhere. Rows that are not around it stay the same objects.
    """
    for key in ("traits", "advantages", "skills", "spells"):
        if found := _without(root.get(key), error):
            return root | {key: found[0]}, found[1]
    return None


def _without(rows: object, error: MalformedError) -> tuple[list[Row], Row] | None:
    if not isinstance(rows, list):
        return None
    for place, row in enumerate(rows):
        if isinstance(row, dict) and holds(row, error):
            inner = _without(row.get("children"), error)
            kept, culprit = ([row | {"children": inner[0]}], inner[1]) if inner else ([], row)
            return [*rows[:place], *kept, *rows[place + 1 :]], culprit
    return None
