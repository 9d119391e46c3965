"""The line of a file on which a parsed object is named."""

import re
from bisect import bisect

from glaive_gcs.adapters.gcs.fields import Row
from glaive_gcs.adapters.gcs.spans import Key, Span
from glaive_gcs.errors import GlaiveError

_LINE_END = re.compile(r"\n|\r(?!\n)")


class Lines:
    def __init__(self, text: str, root: Row) -> None:
        self._text = text
        self._root_span: Span | None = None
        self._line_ends = [match.start() for match in _LINE_END.finditer(text)]
        self._parents = _parents(root)

    def of(self, row: Row | None) -> int | None:
        """None if `row` is not within the root, or if a repeated key makes its place uncertain."""
        path: list[Key] = []
        identity = id(row)
        while identity in self._parents:
            identity, key = self._parents[identity]
            path.append(key)
        if not path:
            return None
        try:
            self._root_span = self._root_span or Span.of_object(self._text)
            span = self._root_span.at(reversed(path))
            named = span.members.get("description") or span.members.get("name") or span
        except (GlaiveError, RecursionError):
            return None
        return bisect(self._line_ends, named.start) + 1


def _parents(root: Row) -> dict[int, tuple[int, Key]]:
    """For the `id` of each object and array, that of its parent and its key there."""
    parents: dict[int, tuple[int, Key]] = {}
    waiting: list[Row | list[object]] = [root]
    while waiting:
        parent = waiting.pop()
        for key, value in parent.items() if isinstance(parent, dict) else enumerate(parent):
            if type(value) is dict or type(value) is list:
                parents[id(value)] = (id(parent), key)
                waiting.append(value)
    return parents
