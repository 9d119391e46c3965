"""Edits to a JSON text that leave every other character alone.

`remove` undoes `append` exactly, whatever the layout.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple

from glaive_gcs.core.text.decoding import TextFile
from glaive_gcs.formats.gcs.spans import Key, Path, Span

_NEWLINE_AND_INDENT = re.compile(r"(\r\n|\n|\r)([ \t]*)\Z")
_COLON = re.compile(r"[ \t]*:[ \t]*\Z")
_ORDERS = (
    ("type", "st", "base", "base_leveled"),
    ("damage", "strength", "usage", "usage_notes", "reach", "accuracy"),
)
"""GCS drops a key of an attack that we have emptied. It goes back where GCS had it."""
_SURROGATE = re.compile("[\ud800-\udfff]")


class Spelt(NamedTuple):
    """A JSON value exactly as a file spells it."""

    text: str


Values = Mapping[Path, Any]
"""New values for keys within one object. `None` removes a key."""


def value_at(value: Any, path: Path) -> Any:
    """None where there is nothing."""
    for key in path:
        if type(value) is dict:
            value = value.get(key)
        else:
            value = value[key] if type(value) is list and type(key) is int else None
    return value


def with_values(row: dict[str, Any], values: Values) -> dict[str, Any]:
    """A copy of a parsed object, changed as `Splicer.put` changes its text."""
    row = dict(row)
    for (*outer, last), value in values.items():
        parent: Any = row
        for key in outer:
            parent[key] = copy(parent[key])
            parent = parent[key]
        if value is None:
            parent.pop(last, None)
        else:
            parent[last] = json.loads(value.text, strict=False) if type(value) is Spelt else value
    return row


def spliced(file: TextFile, edit: Callable[["Splicer", Span], None]) -> bytes:
    """The file after `edit`, which is given a splicer and the outermost object."""
    root = Span.of_object(file.text)
    splicer = Splicer(root, ascii_only=not file.encoding.startswith("utf"))
    edit(splicer, root)
    return file.encode(splicer.result())


class Splicer:
    """Collects edits that do not overlap. New values copy the layout of the text around them."""

    def __init__(self, root: Span, ascii_only: bool = False) -> None:
        self._text = root.text
        self._ascii_only = ascii_only
        self._edits: list[tuple[int, int, str]] = []
        first = next(iter(root.members.values()))
        layout = _NEWLINE_AND_INDENT.search(first.space_before)
        self._indent = layout[2] if layout else ""
        colon = _COLON.search(root.text, first.start, first.value_start)
        self._colon = colon[0] if colon else ": "

    def append(self, container: Span, new: Mapping[str, object] | Sequence[object]) -> None:
        """Add members to an object, or elements to an array, that has some already."""
        self._add_after(next(reversed(container.members.values())), new)

    def _add_after(self, last: Span, new: Mapping[str, object] | Sequence[object]) -> None:
        space = last.space_before
        if isinstance(new, Mapping):
            added = [f'"{key}"{self._colon}{self._dump(new[key], space)}' for key in new]
        else:
            added = [self._dump(value, space) for value in new]
        self._edits.append((last.end, last.end, "".join(f",{space}{one}" for one in added)))

    def replace(self, span: Span, value: object) -> None:
        self._edits.append((span.value_start, span.end, self._dump(value, span.space_before)))

    def put(self, span: Span, values: Values) -> None:
        by_parent: dict[Path, dict[str, Any]] = {}
        for path, value in values.items():
            by_parent.setdefault(path[:-1], {})[str(path[-1])] = value
        for path, new in by_parent.items():
            parent = span.at(path)
            members = parent.members
            if not members:
                self.replace(parent, with_values({}, {(key,): new[key] for key in new}))
                continue
            self.remove(parent, [key for key in new if new[key] is None])
            given = {key: value for key, value in new.items() if value is not None}
            for key in given.keys() & members.keys():
                self.replace(members[key], given.pop(key))
            for order in _ORDERS:
                for key in filter(given.__contains__, order):
                    if before := [each for each in order[: order.index(key)] if each in members]:
                        self._add_after(members[before[-1]], {key: given.pop(key)})
            self.append(parent, given)

    def remove(self, container: Span, keys: Collection[Key]) -> None:
        """Each member goes with the comma before it, or if none is left there, the one after."""
        members = list(container.members.items())
        kept_one = False
        for index, (key, span) in enumerate(members):
            if key not in keys:
                kept_one = True
            elif kept_one:
                self._edits.append((members[index - 1][1].end, span.end, ""))
            else:
                end = members[index + 1][1].start if index + 1 < len(members) else span.end
                self._edits.append((span.start, end, ""))

    def result(self) -> str:
        pieces = []
        position = 0
        for start, end, new in sorted(self._edits, key=lambda edit: edit[:2]):
            pieces += [self._text[position:start], new]
            position = end
        return "".join([*pieces, self._text[position:]])

    def _dump(self, value: object, space_before: str) -> str:
        if type(value) is Spelt:
            return value.text
        layout = type(value) in (dict, list) and _NEWLINE_AND_INDENT.search(space_before)
        dumped = json.dumps(
            value,
            ensure_ascii=self._ascii_only,
            allow_nan=False,
            indent=self._indent if layout else None,
            separators=(", " if space_before and not layout else ",", self._colon),
        )
        if not dumped.isascii():
            # Half of a surrogate pair is legal in JSON, but no encoding can store it.
            dumped = _SURROGATE.sub("\ufffd", dumped)
        return dumped.replace("\n", layout[0]) if layout else dumped
