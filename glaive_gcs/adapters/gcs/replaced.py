"""What `--live` replaced in an item's attacks, and how much of it can be put back.

It changes single keys of a row, and the item keeps a record of each: its exact text before, and a
seal of what we wrote. So whatever else a player edits stays, and a key that they edit is theirs.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from glaive_gcs.adapters.gcs import marks
from glaive_gcs.adapters.gcs.fields import Row, flag, malformed, number, table, tables, text
from glaive_gcs.adapters.gcs.modes import is_ranged
from glaive_gcs.adapters.gcs.seals import results_of, seal_of_row, seal_of_value
from glaive_gcs.adapters.gcs.spans import Span
from glaive_gcs.adapters.gcs.splice import Splicer
from glaive_gcs.adapters.proof import seal_of

BASE = "damage.base"
DICE = (BASE, "damage.st", "damage.base_leveled", "damage.st_mul", "damage.leveled", "sv")
"""These make sense only together."""
_ADDED_TO = ("usage_notes", "vtt_notes")
_KEYS = frozenset(
    {*DICE, *_ADDED_TO, "damage.type", "damage.armor_divisor", "damage.modifier_per_die"}
    | {"usage", "strength", "reach", "accuracy", "range", "calc"}
)

Literals = Mapping[str, str]
"""For each key, its value as JSON. An empty one stands for no such key."""


class Change(NamedTuple):
    """To one attack, or to the item itself."""

    values: Row
    """Under `usage_notes` and `vtt_notes`, only the text to add."""
    label: Row
    """What the record holds beside them."""


class Undoing(NamedTuple):
    row: Row
    record: Row
    literals: Literals
    edited: tuple[str, ...] = ()
    """The keys that the player has changed since."""

    def holds(self, change: Change) -> bool:
        now = dict(table(self.record, "now"))
        if "calc" in now:
            now["calc"] = _proof("calc", table(self.row, "calc"))
        return now == _proofs(change) and all(
            now[key] in text(self.row, key) for key in _ADDED_TO if key in now
        )

    @property
    def players_keys(self) -> list[str]:
        earlier = self.record.get("players")
        keys = (*self.edited, *(earlier if type(earlier) is list else ()))
        return sorted(key for key in ("strength", "reach", "accuracy", "range") if key in keys)


class Replaced:
    """The record on one item or trait, paired with its rows as they are now."""

    def __init__(self, owner: Row) -> None:
        stock = table(marks.stored(owner), marks.STOCK)
        weapons, records = tables(owner, "weapons"), tables(stock, "attacks")
        self._owner = owner
        self.attacks = {
            index: _undoing(weapon, record)
            for index, weapon in enumerate(weapons)
            if (record := _record_of(weapon, records, weapons))
        }
        """By their place among all the rows, hidden ones too."""
        self.own = _undoing(owner, table(stock, "item"))
        paired = [each.record for each in self.attacks.values()]
        self.orphans = [each for each in records if each not in paired]
        """The records of rows that are gone, as after Sync with Source."""

    @property
    def is_edited(self) -> bool:
        return any(each.edited for each in self.attacks.values())

    @property
    def drops_stock(self) -> bool:
        """Whether undoing would discard a stock figure that no row has any longer."""
        weapons = tables(self._owner, "weapons")
        return self.is_edited or not all(
            any(_has_stock_dice(weapon, record) for weapon in weapons) for record in self.orphans
        )

    def holds(self, attacks: Mapping[int, Change], own: Change) -> bool:
        """Whether these changes are made already, and no others."""
        return (
            not (self.is_edited or self.orphans)
            and self.attacks.keys() == attacks.keys()
            and all(self.attacks[at].holds(change) for at, change in attacks.items())
            and self.own.holds(own)
        )

    def stock_weapons(self) -> list[Row]:
        """All the rows as they would be without us."""
        weapons = list(tables(self._owner, "weapons"))
        shifted = any(map(is_live_note, tables(self._owner, "modifiers")))
        for index, (weapon, record, literals, _) in self.attacks.items():
            weapons[index] = stock = _with_values(weapon, literals)
            if not stock.get("calc") and (level := number(table(weapon, "calc"), "level")):
                level -= number(record, "shift") * shifted
                stock["calc"] = {"level": level, marks.NO_MINIMUM_ST: True}
        return weapons

    def undo(self, splicer: Splicer, span: Span) -> None:
        for index, undoing in self.attacks.items():
            _put_back(splicer, span.at(("weapons", index)), undoing.literals)
        _put_back(splicer, span, self.own.literals)


def is_live_note(modifier: Row) -> bool:
    """Our modifier as we wrote it, which readers pass over although it may hold a penalty."""
    seal = marks.stored(modifier).get("seal") if "show_notes_on_weapon" in modifier else None
    return seal is not None and seal == seal_of_row(modifier)


def replace_in(splicer: Splicer, owner: Span, attacks: Mapping[int, Change], own: Change) -> Row:
    """Makes the changes, and returns the record for the owner to keep."""
    records = [_replace(splicer, owner.at(("weapons", at)), one) for at, one in attacks.items()]
    return {"attacks": records} | ({"item": _replace(splicer, owner, own)} if own.values else {})


def _replace(splicer: Splicer, span: Span, change: Change) -> Row:
    was, values = {}, dict(change.values)
    for key in change.values:
        parent, last = _parent(span, key)
        was[key] = parent.members[last].literal if last in parent.members else ""
        if key in _ADDED_TO:
            before = text(span.value, key)
            values[key] = f"{before}; {values[key]}" if before.strip() else values[key]
    for parent, new in _by_parent(span, values):
        for key in [key for key in new if key in parent.members]:
            splicer.replace(parent.members[key], new.pop(key))
        splicer.append(parent, new)
    return {**change.label, "was": was, "now": _proofs(change)}


def _proofs(change: Change) -> Row:
    """For each key, what shows that it is still as we wrote it."""
    return {key: _proof(key, value) for key, value in change.values.items()}


def _proof(key: str, value: Any) -> str:
    if key in _ADDED_TO:
        return str(value)
    if key == "calc":
        return seal_of(results_of({"calc": value}))
    return seal_of_value(key.removeprefix("damage."), value)


def _record_of(weapon: Row, records: list[Row], weapons: list[Row]) -> Row | None:
    """GCS renews a row's id at every edit, so it is known by its dice, and then by its usage."""
    alike = [each for each in records if flag(each, "ranged") == is_ranged(weapon)]
    named = [each for each in alike if text(each, "usage") == text(weapon, "usage")]
    if _has_st(weapon):
        return None
    scripted = ";" in text(table(weapon, "damage"), "base")  # Plain dice may be anyone's.
    for record in (*named, *(alike if scripted else ())):
        if _has_our_dice(weapon, record):
            return record
    unclaimed = (one for one in named if not any(_has_our_dice(row, one) for row in weapons))
    return next(unclaimed, None)


def _has_st(weapon: Row) -> bool:
    return text(table(weapon, "damage"), "st") not in ("", "none")


def _has_our_dice(weapon: Row, record: Row) -> bool:
    return _proof(BASE, _value(weapon, BASE)) == table(record, "now").get(BASE)


def _has_stock_dice(weapon: Row, record: Row) -> bool:
    stock = _with_values(weapon, _literals(record))
    return all(
        _proof(key, _value(weapon, key)) == _proof(key, _value(stock, key)) for key in DICE[:2]
    )


def _undoing(row: Row, record: Row) -> Undoing:
    literals, edited = _literals(record), []
    for key in list(literals):
        value, proof = _value(row, key), text(table(record, "now"), key)
        if key in _ADDED_TO:
            literals[key] = _without(text(row, key), proof, literals[key])
        elif key == "calc" and _proof(key, table(row, key)) != proof:
            literals[key] = ""  # The sheet has changed, and GCS will work it out again.
        # A GCS from before scripts saves one as no damage at all.
        elif _proof(key, value) != proof and (value or key != BASE) and key != "sv":
            edited.append(key)
    theirs = {*edited, *(DICE if not set(edited).isdisjoint(DICE) else ())}
    ours = {key: literal for key, literal in literals.items() if key not in theirs}
    return Undoing(row, record, ours, tuple(edited))


def _without(notes: str, added: str, literal: str) -> str:
    before, found, after = notes.rpartition(added)
    rest = before.removesuffix("; ") + after if found else notes
    original = json.loads(literal or '""') or ""
    if rest.strip() == str(original).strip():
        return literal
    return json.dumps(rest) if rest else ""


def _literals(record: Row) -> dict[str, str]:
    was = table(record, "was")
    literals = {key: text(was, key) for key in was if key in _KEYS}
    try:
        for literal in filter(None, literals.values()):
            json.loads(literal)
    except ValueError:
        raise malformed(record, "was", "the text of JSON values") from None
    return literals


def _value(row: Row, key: str) -> Any:
    outer, _, last = key.rpartition(".")
    return (table(row, outer) if outer else row).get(last)


def _with_values(weapon: Row, literals: Literals) -> Row:
    row = {**weapon, "damage": dict(table(weapon, "damage"))}
    for key, literal in literals.items():
        outer, _, last = key.rpartition(".")
        parent = row[outer] if outer else row
        parent.pop(last, None)
        if literal:
            parent[last] = json.loads(literal)
    return row


def _put_back(splicer: Splicer, span: Span, literals: Literals) -> None:
    """GCS drops a key that we emptied, and then it is added again."""
    for parent, old in _by_parent(span, literals):
        members = parent.members
        for key, literal in old.items():
            if literal and key in members:
                splicer.replace_literally(members[key], literal)
        splicer.remove(parent, [key for key, literal in old.items() if not literal])
        dropped = (key for key, literal in old.items() if literal and key not in members)
        splicer.append(parent, {key: json.loads(old[key]) for key in dropped})


def _parent(span: Span, key: str) -> tuple[Span, str]:
    outer, _, last = key.rpartition(".")
    return span.members[outer] if outer else span, last


def _by_parent(span: Span, values: Mapping[str, Any]) -> Iterator[tuple[Span, Row]]:
    inner = {key.partition(".")[2]: value for key, value in values.items() if "." in key}
    if inner and table(span.value, "damage"):
        yield span.members["damage"], inner
    yield span, {key: value for key, value in values.items() if "." not in key}
