"""The paragraph of figures that ends an item's own notes, while its rows are for any wielder.

A sheet's rows keep such figures behind placeholders. GCS asks about every placeholder of a row that
it takes from a template or a library, even one that has its answer, so those files have none.
"""

import json
import re

from glaive_gcs.formats.blocks import seal_of
from glaive_gcs.formats.gcs import undo
from glaive_gcs.formats.gcs.fields import Row, table, text
from glaive_gcs.formats.gcs.rows import fill
from glaive_gcs.formats.gcs.scripts import ENTRY_HEADING
from glaive_gcs.formats.gcs.spans import Path, Span
from glaive_gcs.formats.gcs.splice import with_values
from glaive_gcs.formats.gcs.undo import PATHS

_OWN, _OLD, _RESOLVED = "local_notes", "notes", "resolved_notes"
_SEALED = re.compile(
    rf"(?:\n\n)?<script>({ENTRY_HEADING}(?:(?!</script>).)*)\n// ([0-9a-f]{{6}})</script>",
    re.DOTALL,
)
_RESULT = re.compile(r"(?:\n\n|^)GLAIVE(?: for [^\n]*?)?: [^\n]*")


def written(item: Span, script: str, notes: dict[str, str]) -> tuple[dict[Path, object], str]:
    """The values that give it these `notes`, then the script; and the record that undoes them."""
    values: dict[Path, object] = {PATHS[key]: notes[key] for key in notes}
    if script:
        if _OWN in item.value:
            notes = {_OWN: text(item.value, _OWN)} | notes
        # GCS would rewrite a script under the older key, and prefers the newer where it has both.
        before = notes.get(_OWN) or notes.get(_OLD, text(item.value, _OLD))
        sealed = f"<script>{script}\n// {seal_of(script)[:6]}</script>"
        values[PATHS[_OWN]] = "\n\n".join(filter(None, (before, sealed)))
    record = {key: [undo.as_recorded(item.spelling(PATHS[key])), notes[key]] for key in notes}
    return values, json.dumps(record, ensure_ascii=False, separators=(",", ":")) if record else ""


def undone(item: Row, said: str) -> dict[Path, object]:
    """The values that put its notes back, around whatever a player has typed since."""
    values = _unscripted(item)
    if record := undo.read_record(said):
        values |= undo.undone(with_values(item, values), record, has_our_dice=False).values
    return values


def as_stock(item: Row) -> Row:
    """For reading its notes."""
    return with_values(item, values) if (values := _unscripted(item)) else item


def script_in(item: Row) -> str:
    """Ours, if nobody has edited it."""
    return found[1] if (found := _sealed(item)) else ""


def _sealed(item: Row) -> re.Match[str] | None:
    every = _SEALED.finditer(text(item, _OWN))
    return next((found for found in every if seal_of(found[1]).startswith(found[2])), None)


def _unscripted(item: Row) -> dict[Path, object]:
    if not (found := _sealed(item)):
        return {}
    rest = found.string[: found.start()] + found.string[found.end() :]
    values: dict[Path, object] = {PATHS[_OWN]: None if rest == text(item, _OLD) else rest or None}
    if not (resolved := text(table(item, "calc"), _RESOLVED)):
        return values
    if "<script>" in rest or fill(rest, item) != rest:
        return values | {PATHS[_RESOLVED]: _RESULT.sub("", resolved, count=1)}
    # GCS saves that result only where it differs from the notes.
    return values | {PATHS[_RESOLVED] if len(table(item, "calc")) > 1 else ("calc",): None}
