"""How our additions to a sheet are told from everything that is the user's."""

import re

from glaive_gcs.adapters.gcs.fields import Row, malformed
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.annotation import PREFIX, SCHEMA

NAMESPACE = "glaive"
"""Our key in a `third_party` object."""

DATA_KEYS = ("digest", "stats", "restore")
"""What we put under NAMESPACE beside `schema`. The rest, such as `override`, is the user's."""

SIGNATURE = "glaive-gcs"
"""A stat line's page reference: a mark that the releases without row `third_party` keep."""

FOOTER = (
    f"Written by {SIGNATURE}, which replaces this note each time. Keep your own notes elsewhere."
)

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
    if any(modifier.get(key) for key in ("features", "children", "notes", "local_notes")):
        return False
    amounts = (modifier.get("cost"), modifier.get("weight"))
    return not any(type(amount) is str and _NONZERO.search(amount) for amount in amounts)


def note_body(note: Row) -> str:
    body = note.get("markdown") or note.get("text")
    return body if type(body) is str else ""


def is_summary(note: Row) -> bool:
    """Two marks of three: GCS copies hidden data with a row, and anyone may type the prefix."""
    body = note_body(note)
    marks = (bool(stored(note)), body.startswith(PREFIX), body.rstrip().endswith(FOOTER))
    return sum(marks) >= 2 and not note.get("children")
