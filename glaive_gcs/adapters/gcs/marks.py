"""How our additions to a sheet are told from everything that is the user's."""

import re

from glaive_gcs.adapters.gcs.fields import Row, malformed
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.annotation import PREFIX, SCHEMA

NAMESPACE = "glaive"
"""Our key in a `third_party` object."""

MARK = {"third_party": {NAMESPACE: {"schema": SCHEMA}}}
"""On each row that we make: whose it is, and in which format."""

DATA_KEYS = ("digest", "stats", "restore")
"""What we put under NAMESPACE beside `schema`. The rest, such as `override`, is the user's."""

SIGNATURE = "glaive-gcs"
"""Our rows' page reference: a mark that the releases without row `third_party` keep."""

ROWS_ROLE = "rows"
"""The `role` under NAMESPACE of an item that holds rollable attacks."""

FOOTER = (
    f"Written by {SIGNATURE}, which replaces this note each time. Keep your own notes elsewhere."
)

_CONTENT_KEYS = ("features", "children", "modifiers", "notes", "local_notes", "vtt_notes")
_AMOUNT_KEYS = ("cost", "weight", "value", "base_weight", "base_value")
_NONZERO = re.compile(r"[1-9]")


def stored(row: Row) -> Row:
    """`third_party.glaive`. What other programs keep beside it is no concern of ours."""
    third_party = row.get("third_party")
    data = third_party.get(NAMESPACE) if type(third_party) is dict else None
    if data is None:
        return {}
    if type(data) is not dict:
        raise malformed(row, f"third_party.{NAMESPACE}", "an object")
    schema = data.get("schema", SCHEMA)
    if type(schema) not in (int, float):
        raise malformed(row, f"third_party.{NAMESPACE}.schema", "a number")
    if schema > SCHEMA:
        raise GlaiveError(
            f"a newer glaive-gcs annotated this sheet (format {str(schema)[:20]}; "
            f"this one knows {SCHEMA}); upgrade glaive-gcs"
        )
    return data


def stored_digest(row: Row) -> str | None:
    digest = stored(row).get("digest")
    return digest if type(digest) is str else None


def is_stat_line(modifier: Row) -> bool:
    """A modifier that the user has renamed, or given an effect or notes, has become theirs."""
    name = modifier.get("name")
    if type(name) is not str or not name.startswith(PREFIX):
        return False
    if not (stored(modifier) or modifier.get("reference") == SIGNATURE):
        return False
    return _is_bare(modifier)


def holds_our_rows(item: Row) -> bool:
    """It has two of our name, page reference and role. Its attacks are never computed."""
    name = item.get("description")
    named = type(name) is str and name.startswith(PREFIX)
    signed = item.get("reference") == SIGNATURE
    return (named and signed) or ((named or signed) and stored(item).get("role") == ROWS_ROLE)


def is_row_item(item: Row) -> bool:
    """Whether it is ours to replace: not once the user has put anything of theirs in it."""
    return holds_our_rows(item) and _is_bare(item)


def _is_bare(row: Row) -> bool:
    if any(row.get(key) for key in _CONTENT_KEYS):
        return False
    return not any(_NONZERO.search(str(row[key])) for key in _AMOUNT_KEYS if key in row)


def note_body(note: Row) -> str:
    body = note.get("markdown") or note.get("text")
    return body if type(body) is str else ""


def is_summary(note: Row) -> bool:
    """It has two of our hidden data, prefix and footer.

    One is too few: GCS copies hidden data with a row, and anyone may type the prefix.
    """
    body = note_body(note)
    marks = (bool(stored(note)), body.startswith(PREFIX), body.rstrip().endswith(FOOTER))
    return sum(marks) >= 2 and not note.get("children")
