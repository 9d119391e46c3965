"""Changing single keys of a row so that the change can be undone, whatever a player does next.

A row's record lists each key as `[what it was, what we wrote]`, and stands in a comment in the
row's own damage script. A key that no longer says what we wrote is the player's, and stays.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.annotation import SCHEMA, EditKind
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.formats.blocks import refuse_newer, seal_of
from glaive_gcs.formats.gcs.fields import Row, json_number, number, table, tables, text
from glaive_gcs.formats.gcs.seals import says_the_same
from glaive_gcs.formats.gcs.spans import Path
from glaive_gcs.formats.gcs.splice import Spelt, value_at, with_values

HEADING = "// GLAIVE damage, from glaive-gcs"
COLUMNS = ("strength", "reach", "accuracy", "range")
NOTES = "usage_notes"
SKILL = "skill"
"""In a record: what we added to each default's modifier, and the list of what they were."""
NEW_LINE = "  \n"
"""Before a placeholder. GCS trims it away when the script has nothing to say."""
_WITH_THE_DICE = ("st", "base", "base_leveled", "leveled", "st_mul", "modifier_per_die", "sv")
PATHS: dict[str, Path] = {
    **{key: ("damage", key) for key in (*_WITH_THE_DICE[:-1], "type", "armor_divisor")},
    **{key: (key,) for key in (*COLUMNS, NOTES, "sv", "usage", "defaults", "local_notes", "notes")},
    "resolved_notes": ("calc", "resolved_notes"),
}
_SCRIPT = re.compile(
    rf"{HEADING}\s(?P<body>.*)\s// format (?P<format>[0-9]{{1,9}}) (?P<kind>undo|stock): "
    r"(?P<record>\{[^\n]*\}) (?P<seal>[0-9a-f]{6})\s*",
    re.DOTALL,
)
_PLACEHOLDER = re.compile(r"@(GLAIVE [0-9a-f]{7}[^@]*)@")
_LINE_SEPARATORS = {0x2028: "\\u2028", 0x2029: "\\u2029"}

Record = dict[str, list[Any]]


class Change(NamedTuple):
    """To one row."""

    values: Mapping[str, Any]
    """By the keys of `PATHS`."""
    shift: int = 0
    script: str = ""
    added_notes: str = ""
    placeholder: str = ""
    kept: Record = {}  # noqa: RUF012
    """From its earlier record: the keys that the player has typed over."""


class Scripted(NamedTuple):
    """A damage script that is as we wrote it."""

    body: str
    record: Record
    is_entry: bool
    """A library's, whose record gives the plain weapon to read. `strip` leaves it."""


class Undone(NamedTuple):
    row: Row
    record: Record
    values: dict[Path, Spelt | None]
    """What to put back. `None` removes a key."""
    script: str = ""
    typed: tuple[str, ...] = ()
    """The columns that the player has typed over."""
    doubt: EditKind | None = None
    is_older: bool = False
    """An earlier release wrote its scripts, so only their results can be compared with today's."""

    @property
    def shift(self) -> int:
        return int(self.record[SKILL][0]) if SKILL in self.record else 0

    @property
    def holds_shift(self) -> bool:
        """Whether each default has our penalty, as one that the player added has not."""
        if SKILL not in self.record:
            return True
        return not Counter(_modifiers(self.row)) - Counter(_shifted(*self.record[SKILL]))

    @property
    def before(self) -> Row:
        return with_values(self.row, self.values)


def written(
    row: Row, change: Change, spelling: Callable[[Path], str | None], *, is_entry: bool = False
) -> tuple[dict[Path, Any], str]:
    """The values that make this change, and its record. `spelling` gives a key's exact text."""
    values: dict[Path, Any] = {}
    record: Record = {}
    for key, value in change.values.items():
        if key == NOTES:
            continue
        record[key] = change.kept.get(key) or [as_recorded(spelling(PATHS[key]))]
        if key not in change.kept and not says_the_same(key, value_at(row, PATHS[key]), value):
            values[PATHS[key]] = value
            record[key] += [value]
    if change.shift:
        places = [("defaults", at, "modifier") for at, _ in enumerate(tables(row, "defaults"))]
        record[SKILL] = [change.shift, [as_recorded(spelling(place)) for place in places]]
        shifted = (json_number(each + change.shift) for each in _modifiers(row))
        values |= dict(zip(places, shifted, strict=True))
    before = change.values.get(NOTES, text(row, NOTES))
    notes = "; ".join(filter(None, (before.strip() and before, change.added_notes))) or before
    if NOTES in row or notes:
        record[NOTES] = [as_recorded(spelling((NOTES,))), notes, change.added_notes]
    if change.placeholder:
        notes = f"{notes}{NEW_LINE * bool(notes)}@{change.placeholder}@"
    if notes == text(row, NOTES):
        record.pop(NOTES, None)
    else:
        values[NOTES,] = notes
    if change.script:
        record["base"] = [as_recorded(spelling(PATHS["base"]))]
    # A line separator would end the comment that holds this, and let the rest run.
    said = json.dumps(record, ensure_ascii=False, separators=(",", ":")).translate(_LINE_SEPARATORS)
    if change.script:
        whole = f"{change.script}\n// format {SCHEMA} {'stock' if is_entry else 'undo'}: {said}"
        values[PATHS["base"]] = f"{HEADING}\n{whole} {seal_of(whole)[:6]}"
    return values, said


def scripted(row: Row) -> Scripted | None:
    return _read_script(text(table(row, "damage"), "base"))


@lru_cache(256)
def _read_script(base: str) -> Scripted | None:
    if not (found := base.startswith(HEADING) and _SCRIPT.fullmatch(base)):
        return None
    refuse_newer(int(found["format"]))
    is_intact = seal_of(base[found.start("body") : found.end("record")]).startswith(found["seal"])
    record = read_record(found["record"]) if is_intact else None
    return None if record is None else Scripted(found["body"], record, found["kind"] == "stock")


def read_record(said: str) -> Record | None:
    """None for one that we cannot have written."""
    try:
        record: Record = json.loads(said)
        for key, (was, *rest) in record.items():
            if key == SKILL:
                _shifted(was, *rest)
            else:
                _ = PATHS[key], _value(was)
    except (GlaiveError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None
    return record


def undone(row: Row, record: Record, *, has_our_dice: bool, script: str = "") -> Undone:
    """Without `has_our_dice`, the damage is the player's and only the other keys are put back."""
    values: dict[Path, Spelt | None] = {}
    typed = []
    for key, (was, *now) in record.items():
        if key in (SKILL, NOTES) or (key in _WITH_THE_DICE and not has_our_dice):
            continue
        ours = now[0] if now else _value(was)
        if key in ("base", "sv") or says_the_same(key, value_at(row, PATHS[key]), ours):
            values |= {PATHS[key]: _spelt(was)} if now or key == "base" else {}
        elif key in COLUMNS and has_our_dice:
            typed.append(key)
    doubt: EditKind | None = None
    if SKILL in record and ("defaults",) not in values:
        unshifted, is_sure = _unshifted(row, *record[SKILL])
        values |= unshifted if is_sure or has_our_dice else {}
        doubt = None if is_sure else "skills"
    return Undone(row, record, values, script, tuple(typed), doubt)


def notes_undone(notes: str, record: Record) -> Spelt | None:
    """`notes` are a row's, with our placeholders already taken out."""
    was, *written = record.get(NOTES) or [None]
    ours, added = (*map(str, written), "", "")[:2]
    if notes.strip() == ours.strip():
        return _spelt(was)
    notes = without(notes, added, "; ")
    return Spelt(json.dumps(notes, ensure_ascii=False)) if notes else None


def without(notes: str, part: str, separator: str) -> str:
    before, found, after = notes.rpartition(part) if part else ("", "", notes)
    return before.removesuffix(separator) + after if found else notes


def placeholder_for(words: str, script: str) -> str:
    """Foundry runs no script and shows this name, so it holds today's words.

    Its code tells one row's script from another's, and shows that neither has been edited.
    """
    name = f"GLAIVE {seal_of(script)[:5]}{{}}{f': {words}' if words else ''}"
    return name.format(seal_of(name)[:2])


def words_in(placeholder: str) -> str:
    """What follows its code."""
    return placeholder[14:]


def is_our_placeholder(name: str, answers: Row) -> bool:
    """`answers` are the item's `replacements`. They lack it if the row came from another item."""
    unsealed = f"{name[:12]}{{}}{words_in(name)}"
    if not name.startswith("GLAIVE ") or seal_of(unsealed)[:2] != name[12:14]:
        return False
    return name not in answers or seal_of(text(answers, name))[:5] == name[7:12]


def placeholders_in(row: Row, owner: Row) -> list[str]:
    names = _PLACEHOLDER.findall(text(row, NOTES))
    return [name for name in names if is_our_placeholder(name, table(owner, "replacements"))]


def has_stock_dice(row: Row, record: Record) -> bool:
    stock = {key: _value(record[key][0]) for key in ("st", "base") if key in record}
    return all(says_the_same(key, value_at(row, PATHS[key]), stock[key]) for key in stock)


def holds_trace(row: Row, record: Record) -> bool:
    """Whether a row has any figure that we wrote into the record's row in place of another."""
    if SKILL in record and _modifiers(row) == _shifted(*record[SKILL]):
        return True
    changed = (key for key in COLUMNS if record.get(key, [])[1:])
    return any(says_the_same(key, row.get(key), record[key][1]) for key in changed)


def _unshifted(row: Row, shift: int, was: list[Any]) -> tuple[dict[Path, Spelt | None], bool]:
    """The defaults without our penalty, and whether that is surely right."""
    present, ours = _modifiers(row), _shifted(shift, was)
    if present == _shifted(0, was):
        return {}, True
    originals, waiting = dict(zip(ours, was, strict=True)), Counter(ours)
    values: dict[Path, Spelt | None] = {}
    for at, modifier in enumerate(present):
        if waiting[modifier]:
            waiting[modifier] -= 1
            original = was[at] if present == ours else originals[modifier]
            values["defaults", at, "modifier"] = _spelt(original)
        elif len(present) == len(ours):  # It was edited, and keeps the level that it was given.
            rest = json_number(modifier - shift)
            values["defaults", at, "modifier"] = Spelt(str(rest)) if rest else None
    added = Counter(present) - Counter(ours)
    return values, not added or (not +waiting and added.keys().isdisjoint(ours))


def _modifiers(row: Row) -> list[Number]:
    return [number(default, "modifier") for default in tables(row, "defaults")]


def _shifted(shift: int, was: list[Any]) -> list[Number]:
    return [number({"modifier": _value(each)}, "modifier") + shift for each in was]


def as_recorded(spelling: str | None) -> Any:
    """A value as a record holds it: itself, unless the file spells it in some other way."""
    value = None if spelling is None else json.loads(spelling, strict=False)
    is_usual = type(value) in (str, int) and json.dumps(value, ensure_ascii=False) == spelling
    return value if is_usual or spelling is None else {"text": spelling}


def _spelt(was: Any) -> Spelt | None:
    if was is None:
        return None
    return Spelt(was["text"] if type(was) is dict else json.dumps(was, ensure_ascii=False))


def _value(was: Any) -> Any:
    return json.loads(was["text"], strict=False) if type(was) is dict else was
