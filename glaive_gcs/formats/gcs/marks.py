"""The marks on the rows that we add. They say who made a row, not who wrote what it holds."""

import re

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.annotation import FOOTER, PAGE_MARK, PREFIX, SCHEMA
from glaive_gcs.formats.gcs.fields import Row, malformed, tables

NAMESPACE = "glaive"
"""Our key in a `third_party` object."""

MARK = {"third_party": {NAMESPACE: {"schema": 1}}}
"""On the rows of our libraries, which every release reads alike."""

TAG = "GLAIVE"
"""On our modifiers. Unlike hidden data, a script can see it."""

NO_MINIMUM_ST = "before minimum ST"
"""In a `calc` that was rebuilt for reading: its level has no penalty for too little ST."""

DATA_KEYS = ("digest", "stats", "rules", "seals", "attacks", "columns", "undo", "restore", "body")
"""What we put under NAMESPACE beside `schema`. The rest, such as `override`, is the user's."""

ROWS_ROLE = "rows"
"""The `role` under NAMESPACE of an item that holds rollable attacks."""

REMINDER = f"{PREFIX}reminder"
"""The name of the item whose notes say when a live sheet must be annotated again."""

_CONTENT_KEYS = ("features", "children", "modifiers", "notes", "local_notes", "vtt_notes")
AMOUNT_KEYS = ("cost", "weight", "value", "base_weight", "base_value")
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
        which = f"format {str(schema)[:20]}; this one knows {SCHEMA}"
        raise GlaiveError(f"a newer glaive-gcs annotated this sheet ({which}); upgrade glaive-gcs")
    return data


def stored_digest(row: Row) -> str | None:
    digest = stored(row).get("digest")
    return digest if type(digest) is str else None


def marked_as_stat_line(modifier: Row) -> bool:
    name = modifier.get("name")
    named, has_page = type(name) is str and PREFIX in name, modifier.get("reference") == PAGE_MARK
    return (named and has_page) or ((named or has_page) and bool(stored(modifier)))


def holds_our_rows(item: Row) -> bool:
    """It is marked as the reminder, or as an item of rollable attacks, which are never computed."""
    name = item.get("description")
    named = type(name) is str and name.startswith(PREFIX)
    has_page = item.get("reference") == PAGE_MARK
    return (named and has_page) or ((named or has_page) and stored(item).get("role") == ROWS_ROLE)


def is_row_item(item: Row) -> bool:
    """Whether readers pass over it: it holds nothing but those attacks."""
    if not holds_our_rows(item):
        return False
    aims = {each.get("selection_type") == "this_weapon" for each in tables(item, "features")}
    return all(aims) and is_bare(item | {"features": []})


def marked_as_summary(note: Row) -> bool:
    """One mark is too few: GCS copies hidden data with a row, and anyone may type the prefix."""
    body = note_body(note)
    return sum((bool(stored(note)), PREFIX in body, FOOTER in body)) >= 2


def note_body(note: Row) -> str:
    body = note.get("markdown") or note.get("text")
    return body if type(body) is str else ""


def is_bare(row: Row) -> bool:
    if any(row.get(key) for key in _CONTENT_KEYS):
        return False
    return not any(_NONZERO.search(str(row[key])) for key in AMOUNT_KEYS if key in row)
