"""Finding the attack rows that hold our figures, and what each was before.

A row is undone by the record in its own script. Its item keeps a spare of that record, for when a
player types over the script; the row's placeholder or id then leads to it.
"""

import json
from functools import cached_property, lru_cache

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.annotation import EditKind
from glaive_gcs.formats.blocks import seal_of
from glaive_gcs.formats.gcs import marks, undo
from glaive_gcs.formats.gcs.fields import Row, number, table, tables, text
from glaive_gcs.formats.gcs.rows import owners_in
from glaive_gcs.formats.gcs.scripts import UNHELD
from glaive_gcs.formats.gcs.seals import results_of, seal_of_row
from glaive_gcs.formats.gcs.spans import Path
from glaive_gcs.formats.gcs.splice import Spelt, value_at, with_values
from glaive_gcs.formats.gcs.undo import COLUMNS, NOTES, Record, Undone, has_stock_dice

ENTRY = "entry"
"""Under our hidden data: what a library of ours says of its item."""
ENTRY_FORMAT = 2
CALC: Path = ("calc",)


def entry_data(item: Row) -> Row:
    """Empty for an item that no library of ours made."""
    data = table(marks.stored(item), ENTRY) if "third_party" in item else {}
    if data and number(data, "format") > ENTRY_FORMAT:
        raise GlaiveError("an item is from a library made by a newer glaive-gcs; upgrade it")
    return data


def has_st(row: Row) -> bool:
    return text(table(row, "damage"), "st") not in ("", "none")


def base_of(row: Row) -> str:
    return text(table(row, "damage"), "base")


def has_damage(row: Row) -> bool:
    return has_st(row) or bool(base_of(row))


def columns_seal(row: Row) -> str:
    """Of the keys that outlast a retyped damage."""
    return _seal_of_json(json.dumps({key: row.get(key) for key in (*COLUMNS, "defaults")}))


@lru_cache(1024)  # Most rows of a roster are the same few punches and swords.
def _seal_of_json(row: str) -> str:
    return seal_of_row(json.loads(row))


def spare_of(row: Row, values: dict[Path, object], record: str, calc: str | None) -> Row:
    """`row` is about to be given `values`. `calc` is the text of the results that it had."""
    new = with_values(row, values)
    names = undo.placeholders_in(new, {})
    spare = {"id": text(row, "id"), "placeholder": "".join(names[-1:]), "undo": record}
    spare |= {"calc": calc or "", "results": _results(new)}
    if (columns := columns_seal(new)) != columns_seal(row):
        spare["columns"] = columns
    return {key: value for key, value in spare.items() if value}


def _spares_of(owner: Row) -> list[Row]:
    return tables(marks.stored(owner), "attacks")


def _record_in(spare: Row) -> Record | None:
    return undo.read_record(text(spare, "undo"))


def _results(row: Row) -> str:
    """Those of a row that nobody holds cannot go out of date."""
    is_unheld = UNHELD in base_of(row) and "level" not in table(row, "calc")
    return seal_of(("" if is_unheld else results_of(row)) + base_of(row))


class OurAttacks:
    """Of one sheet or library. Each item is looked at once, when it is first asked about."""

    def __init__(self, root: Row) -> None:
        self.root = root
        self._undone: dict[int, tuple[Row, dict[int, Undone]]] = {}
        self._before: dict[int, list[Row]] = {}

    def undone(self, owner: Row) -> dict[int, Undone]:
        """The rows that `annotate` changed, or may have, by their place among all the owner's."""
        if id(owner) not in self._undone:
            self._undone[id(owner)] = owner, self._find(owner)
        return self._undone[id(owner)][1]

    def before(self, owner: Row) -> list[Row]:
        """All its rows as `strip` would leave them."""
        if id(owner) not in self._before:
            undone, rows = self.undone(owner), enumerate(tables(owner, "weapons"))
            self._before[id(owner)] = [undone[at].before if at in undone else it for at, it in rows]
        return list(self._before[id(owner)])

    def stock(self, owner: Row) -> list[Row]:
        """All its rows as they would be with no GLAIVE at all."""
        rows, undone = self.before(owner), self.undone(owner)
        for at, each in undone.items():
            if each.values.get(CALC, True) is None:
                rows[at] = _with_level(rows[at], each.row, each.shift)
        for at, each in self.entries(owner, rows).items():
            rows[at] = _with_level(each.before, each.row, each.shift)
        return rows

    def entries(self, owner: Row, rows: list[Row]) -> dict[int, Undone]:
        """Those of the rows `before` annotation that a library of ours wrote."""
        listed = tables(entry_data(owner), "attacks")
        found = {}
        for at, row in enumerate(rows):
            script = undo.scripted(row)
            record = script.record if script and script.is_entry else _fixed(row, listed)
            if record is not None:
                found[at] = with_notes(undo.undone(row, record, has_our_dice=True), [])
        return found

    def is_entry(self, item: Row) -> bool:
        return "weapons" in item and bool(self.entries(item, self.before(item)))

    def placeholders(self, owner: Row) -> list[str]:
        """The keys of its `replacements` that hold our scripts."""
        answers = table(owner, "replacements")
        return [name for name in answers if undo.is_our_placeholder(name, answers)]

    def drops_stock(self, owner: Row) -> bool:
        """Whether its spares hold stock dice that none of its rows would have once undone."""
        spares = _spares_of(owner)
        rows = self.before(owner) if spares else []
        records = (_record_in(spare) or {} for spare in spares)
        return not all(any(has_stock_dice(row, each) for row in rows) for each in records)

    def _find(self, owner: Row) -> dict[int, Undone]:
        found = {}
        for at, row in enumerate(tables(owner, "weapons")):
            names = undo.placeholders_in(row, owner)
            script = undo.scripted(row)
            if script and not script.is_entry:
                each = undo.undone(row, script.record, has_our_dice=True, script=script.body)
                found[at] = with_calc(with_notes(each, names), self._stock_calc(row, owner))
            elif not script and (lost := self._without_script(row, owner, names)):
                found[at] = lost
        return found

    def _stock_calc(self, row: Row, owner: Row) -> str:
        """Empty once GCS has saved other results, as the stock ones are then out of date too."""
        results = _results(row)
        fitting = [each for each in _spares_of(owner) if each.get("results") == results]
        spare = max(fitting, key=lambda each: each.get("id") == row.get("id"), default={})
        return text(spare, "calc")

    def _without_script(self, row: Row, owner: Row, names: list[str]) -> Undone | None:
        record = self._spare_record(row, owner, names)
        if record is None:
            is_ours = names or base_of(row).startswith(undo.HEADING) or self._has_trace(row, owner)
            return with_notes(Undone(row, {}, {}, doubt="origin"), names) if is_ours else None
        wiped = not has_damage(row) and self._was_wiped
        each = with_notes(undo.undone(row, record, has_our_dice=wiped), names)
        is_plain = has_stock_dice(row, record) or (has_st(row) and "base_leveled" not in record)
        is_script = base_of(row).startswith(undo.HEADING)
        doubt: EditKind | None = each.doubt if is_plain and not is_script else "damage"
        each = each._replace(doubt="wiped" if wiped else doubt)
        if each.values:
            return with_calc(each, "")
        return each if each.doubt else None

    def _spare_record(self, row: Row, owner: Row, names: list[str]) -> Record | None:
        keys = (("placeholder", name) for name in names)
        spares = [self._spares[key] for key in keys if key in self._spares]
        namesakes = [each for each in tables(owner, "weapons") if each.get("id") == row.get("id")]
        if "id" in row and len(namesakes) == 1:
            spares += (each for each in _spares_of(owner) if each.get("id") == row["id"])
        return _record_in(spares[0]) if spares else None

    def _has_trace(self, row: Row, owner: Row) -> bool:
        """For a row that nothing leads from. A likeness is enough for a warning, and no more."""
        if not self._spares or ("stock", columns := columns_seal(row)) in self._spares:
            return False
        own = map(_record_in, _spares_of(owner))
        # Only a live sheet has recorded what all its other rows look like.
        is_live = value_at(marks.stored(self.root), ("stats", "live"))
        return bool(is_live and ("columns", columns) in self._spares) or any(
            undo.holds_trace(row, record) for record in filter(None, own)
        )

    @cached_property
    def _spares(self) -> dict[tuple[str, str], Row]:
        """By each thing that may lead to one. Under `stock` are the columns of unconverted rows."""
        found: dict[tuple[str, str], Row] = {}
        for data in (marks.stored(it) for _, it in owners_in(self.root) if "third_party" in it):
            for spare in tables(data, "attacks"):
                keys = ("placeholder", "columns")
                found |= {(key, text(spare, key)): spare for key in keys if key in spare}
            found |= {("stock", seal): {} for seal in text(data, "columns").split()}
        return found

    @cached_property
    def _was_wiped(self) -> bool:
        """GCS before 5.41 saves every script as no damage. No player clears them all."""
        ours = [
            row
            for _, owner in owners_in(self.root)
            for row in tables(owner, "weapons")
            if self._spare_record(row, owner, undo.placeholders_in(row, owner))
        ]
        return len(ours) > 1 and not any(map(has_damage, ours))


def with_notes(each: Undone, placeholders: list[str]) -> Undone:
    notes = present = text(each.row, NOTES)
    for name in placeholders:
        notes = undo.without(notes, f"@{name}@", undo.NEW_LINE)
    if notes != present or NOTES in each.record:
        spelt = undo.notes_undone(notes, each.record)
        if (json.loads(spelt.text, strict=False) if spelt else "") != present or not present:
            each.values[NOTES,] = spelt
    return each


def with_calc(each: Undone, stock_calc: str) -> Undone:
    """With no stock results to put back, GCS works them out when it next saves."""
    try:
        each.values[CALC] = Spelt(stock_calc) if type(json.loads(stock_calc)) is dict else None
    except (ValueError, RecursionError):
        each.values[CALC] = None
    return each


def _with_level(stock: Row, ours: Row, shift: int) -> Row:
    """Our row's saved results, as far as they hold for the stock one."""
    saved = table(ours, "calc")
    calc: Row = {} if shift else {key: saved[key] for key in ("parry", "block") if key in saved}
    if level := number(saved, "level"):
        calc |= {"level": level - shift, marks.NO_MINIMUM_ST: True}
    return stock | {"calc": calc}


def _fixed(row: Row, listed: list[Row]) -> Record | None:
    """An entry for one wielder has plain dice, so its item lists each row's record by its dice."""
    fitting = [each for each in listed if each.get("dice") == base_of(row) and not has_st(row)]
    named = [each for each in fitting if text(each, "usage") == text(row, "usage")] or fitting
    records = {text(each, "undo") for each in named}
    return undo.read_record(*records) if len(records) == 1 else None
