"""A player's corrections on an item. GCS leaves them in its notes when it converts an XML sheet."""

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.formats.corrections import MARK, MARKED_LINE, read_corrections
from glaive_gcs.formats.gcs import marks
from glaive_gcs.formats.gcs.fields import MalformedError, Row, table
from glaive_gcs.formats.gcs.rows import notes_of
from glaive_gcs.formats.gcs.spans import Path
from glaive_gcs.formats.gcs.splice import value_at

_NOTES: tuple[Path, ...] = (("notes",), ("local_notes",), ("calc", "resolved_notes"))


def override_of(row: Row) -> Row:
    """Its hidden data outranks its notes."""
    found = MARK.search(notes_of(row))
    line = " ".join(found[1].split()) if found else ""
    try:
        noted = read_corrections(line, "this GLAIVE correction") if line else {}
    except GlaiveError as error:
        fault = MalformedError(error.problem)
        fault.row = row
        raise fault from None
    return noted | table(marks.stored(row), "override")


def notes_without_override(row: Row) -> dict[Path, str]:
    """New values for those of its notes that hold one."""
    every = ((path, value_at(row, path)) for path in _NOTES)
    held = ((path, notes) for path, notes in every if type(notes) is str and MARK.search(notes))
    return {path: MARKED_LINE.sub("", notes) for path, notes in held}
