"""Our text inside a player's own notes, between two marks that survive any editor."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from glaive_gcs.adapters.gcs.inert import inert
from glaive_gcs.adapters.xml.runs import Range
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.annotation import PREFIX, SCHEMA, Summary

_STAMP = re.compile(r"GLAIVE(?: v(?P<schema>[0-9]{1,9}) (?P<digest>[^\s()]*))?")

_END = re.compile(rf"\(end {_STAMP.pattern}\)")
# GCA's markup uses braces, and XML cannot hold the last two characters at all.
_MORE_LOOK_ALIKES = str.maketrans("{}", "()", "\ufffe\uffff")


class Block(NamedTuple):
    place: Range
    """With the line break that sets it apart from the text before it."""
    digest: str


def harmless(text: str) -> str:
    """One line that no program will run and that cannot pass for one of our marks."""
    safe = inert(text.translate(_MORE_LOOK_ALIKES))
    return safe.replace(PREFIX.strip(), "GLAIVE -").replace("(end GLAIVE", "(end of GLAIVE")


def stamp(digest: str) -> str:
    """The mark of a format that has nowhere to keep a digest out of sight."""
    return f"GLAIVE v{SCHEMA} {digest}"


def stamped_digest(text: str) -> str:
    """Empty if `text` is no stamp, which makes the annotation stale."""
    match = _STAMP.fullmatch(text)
    return _digest(match) if match else ""


def marked(lines: Iterable[str], mark: str = "GLAIVE") -> str:
    return PREFIX + "\n".join(map(harmless, lines)) + f" (end {mark})"


def summary_lines(summary: Summary) -> list[str]:
    """These notes cannot draw a table, so each row becomes a line that names its cells."""
    heading, *rows = summary.table or ((),)
    lines = [summary.title, *summary.paragraphs]
    for row in filter(None, rows):
        cells = [f"{name} {cell}" for name, cell in zip(heading[1:], row[1:], strict=False) if cell]
        lines.append(" - ".join(filter(None, (row[0], ", ".join(cells)))))
    return lines


def find_blocks(text: str) -> list[Block]:
    """Only text with both marks is ours: a player may well begin a note with the prefix."""
    blocks, position = [], 0
    for end in _END.finditer(text):
        start = text.rfind(PREFIX, position, end.start())
        if start >= 0:
            if start > position and text[start - 1] == "\n":
                start -= 1
            blocks.append(Block((start, end.end()), _digest(end)))
        position = end.end()
    return blocks


def without_blocks(text: str) -> str:
    edges = [0, *(edge for block in find_blocks(text) for edge in block.place), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def refuse_newer(schema: int) -> None:
    if schema > SCHEMA:
        raise GlaiveError(
            f"a newer glaive-gcs annotated this file (data version {schema}); upgrade glaive-gcs"
        )


def _digest(stamp: re.Match[str]) -> str:
    refuse_newer(int(stamp["schema"] or SCHEMA))
    return stamp["digest"] or ""
