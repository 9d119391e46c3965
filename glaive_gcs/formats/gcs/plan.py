"""The edit plan of a JSON sheet: what it must gain, what it lacks of that, and adding it."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from glaive_gcs.core.model.annotation import (
    FOOTER,
    PAGE_MARK,
    PREFIX,
    SCHEMA,
    Annotation,
    Entries,
    Style,
    Summary,
    WeaponRows,
)
from glaive_gcs.core.model.item import dr_to_add
from glaive_gcs.formats.document import EDITED, Outdated
from glaive_gcs.formats.gcs import item_notes, marks, scripts, undo
from glaive_gcs.formats.gcs.additions import Additions, Host
from glaive_gcs.formats.gcs.conversion import NOT_CONVERTED, Conversion, conversion_of, entry_notes
from glaive_gcs.formats.gcs.dialect import NewIds, dialect_of
from glaive_gcs.formats.gcs.fields import Row, flag, table, tables, text
from glaive_gcs.formats.gcs.grants import features_for
from glaive_gcs.formats.gcs.hit_table import NewTable
from glaive_gcs.formats.gcs.our_attacks import CALC, columns_seal, spare_of
from glaive_gcs.formats.gcs.reminder import Reminder
from glaive_gcs.formats.gcs.rollable import row_items
from glaive_gcs.formats.gcs.rows import gear_in, inert_filled, owners_in
from glaive_gcs.formats.gcs.seals import results_of, says_the_same, seal_of_row, self_sealed
from glaive_gcs.formats.gcs.sheet import Sheet
from glaive_gcs.formats.gcs.spans import Path, Span
from glaive_gcs.formats.gcs.splice import Splicer
from glaive_gcs.formats.gcs.trait_changes import changed_wielder, trait_features
from glaive_gcs.formats.inert import inert
from glaive_gcs.formats.older.entry_notes import as_worded_today

_BLOCK_MARK = re.compile(r"[#+=-]|[0-9]+[.)]( |$)")
_NO_REMARK = "as the rules of this sheet have it"
_WORD_JOINER = "\u2060"


class Addition(NamedTuple):
    """What one item, one trait or the sheet itself gains."""

    path: Path
    rows: Mapping[str, Sequence[Row]]
    """Under the key of the list that each joins."""
    data: Mapping[str, object]
    conversion: Conversion = NOT_CONVERTED
    key: int | None = None


class Plan:
    def __init__(self, sheet: Sheet, found: Additions, annotation: Annotation) -> None:
        self._sheet, self._found, self._annotation = sheet, found, annotation
        self._hosts = {host.path: host for host in found.hosts}
        self._owners = list(owners_in(found.root))
        self._ids = NewIds(dialect_of(found.root), found.users_ids())
        self._disagreeing: list[Outdated] = []
        self._as_dropped: set[int | None] = set()
        self._reminder: Reminder | None = None
        self.warnings: list[str] = []
        self._wielder = changed_wielder(sheet, annotation.traits)
        self._conversions = dict(filter(None, map(self._conversion, annotation.converted)))
        self._dr = {
            each.key: change
            for each in annotation.items
            if each.protection is not None
            and (change := dr_to_add(sheet.dr_of(each.key), each.protection))
        }
        self._table = NewTable(sheet, annotation.hit_table, self._dr)
        self.warnings += self._table.warnings
        self._additions = self._with_the_rest(list(self._of_items()))
        self.outdated = [*self._disagreeing, *self._outdated()]

    @property
    def is_empty(self) -> bool:
        """Whether the sheet says all this and no more, however GCS has since arranged it."""
        return (
            not (self.outdated or self._found.survey.presumed)
            and self._table.is_written
            and self._hosts.keys() == {each.path for each in self._additions}
            and all(_holds(self._hosts[each.path], each) for each in self._additions)
        )

    def added_to(self, plain: Span, ascii_only: bool) -> str:
        """`plain` is the sheet stripped, in which gear has moved up where our items stood."""
        before = [path for path, row in gear_in(self._found.root) if row not in self._found]
        after = dict(zip(before, (path for path, _ in gear_in(plain.value)), strict=True))
        splicer = Splicer(plain, ascii_only)
        for each in self._additions:
            more = {} if each.path else self._table.write(splicer, plain)
            host = plain.at(after.get(each.path, each.path))
            _add(splicer, host, each._replace(data={**each.data, **more}))
        return splicer.result()

    def _with_the_rest(self, of_items: list[Addition]) -> list[Addition]:
        self._reminder = self._new_reminder() if self._annotation.style is Style.LIVE else None
        return [self._of_sheet(of_items), *of_items]

    def _conversion(self, weapon: WeaponRows) -> tuple[int, Conversion] | None:
        """A sheet that is not live converts only the entries that it has converted, or must."""
        item, row = self._sheet.items[weapon.key], self._sheet.rows[weapon.key]
        conversion = conversion_of(self._sheet, item, weapon, self._wielder)
        ours = self._sheet.attacks.undone(row)
        is_for_anyone = all(each.script.startswith(scripts.UNHELD) for each in ours.values())
        if is_for_anyone and self._annotation.style is not Style.LIVE:
            self._as_dropped.add(weapon.key)
            renews = self._annotation.entries is Entries.RENEW
            if disagreement := renews and self._disagreement(row, conversion, weapon):
                problem = f"it is from a library, and differs from the rules in {disagreement}"
                self._disagreeing.append(Outdated(weapon.key, problem))
            elif not ours:
                return None
        self.warnings += conversion.warnings
        return (weapon.key, conversion) if conversion.attacks else None

    def _disagreement(self, item: Row, conversion: Conversion, weapon: WeaponRows) -> str:
        rows = tables(item, "weapons")
        converted = self._sheet.attacks.undone(item)
        if converted.keys() - conversion.attacks.keys():
            return "an attack that they keep stock"
        for place, entry in (self._sheet.attacks.entries(item, rows) | converted).items():
            wanted = conversion.attacks.get(place)
            if wanted and (found := wanted.shows_otherwise(undo.Undone(entry.row, {}, {}))):
                return found.figure
        if conversion.features and not converted:
            return "what a modifier does to it"
        written = text(item, "local_notes")
        notes = text(table(item, "calc"), "resolved_notes") if "<script>" in written else written
        notes = as_worded_today(notes)
        is_right = "Wield ST" not in notes or any(each in notes for each in weapon.entry_notes)
        return "" if is_right else "its notes"

    def _new_reminder(self) -> Reminder:
        sheet, found = self._sheet, self._found
        # A trait that is switched off has not been looked at.
        seen = {id(row) for _, row in (*sheet.rows.items(), *gear_in(found.root))}
        owners = (each for each in self._owners if id(each[1]) in seen and each[1] not in found)
        conversions = {id(sheet.rows[key]): each for key, each in self._conversions.items()}
        lined = {id(sheet.rows[each.key]) for each in self._annotation.items if each.line}
        return Reminder(sheet, owners, conversions, lined, self._annotation)

    def _of_items(self) -> Iterator[Addition]:
        paths = {id(row): path for path, row in self._owners}
        items = {
            it.key: it
            for it in self._annotation.items
            if it.digest or it.grants or it.key in self._dr
        }
        traits = {
            each.key: (each.line, features)
            for each in self._annotation.traits
            if (features := trait_features(self._sheet, each))
        }
        for key in {**items, **self._conversions, **traits}:
            row, item, lines = self._sheet.rows[key], items.get(key), []
            data: Row = {"digest": item.digest} if item and item.digest else {}
            if item and item.data:
                data["stats"] = inert_filled(dict(item.data), {})
            conversion = self._conversions.get(key, NOT_CONVERTED)
            features = conversion.features + self._sheet.body.features(self._dr.get(key, ()))
            features += features_for(item.grants if item else ())
            said = "; ".join(filter(None, (item.line if item else "", *conversion.remarks)))
            if key in traits:
                said, features = traits[key]
            if said or features:
                kind = "modifier" if key in traits else "eqp_modifier"
                line = self._ids.row(kind, f"stat line {text(row, 'id')}", key)[0]
                line |= {"name": PREFIX + inert(said or _NO_REMARK), "reference": PAGE_MARK}
                lines.append(self_sealed(line | {"features": features} if features else line))
                # Hidden data that held only its format would be taken for the user's.
                data = data if data or conversion.attacks else {"stats": {"changed": True}}
            yield Addition(paths[id(row)], {"modifiers": lines}, data, conversion, key)

    def _of_sheet(self, of_items: list[Addition]) -> Addition:
        annotation, ids = self._annotation, self._ids
        items = list(row_items(self._sheet, annotation.rollable, ids, self.warnings))
        note = ids.row("note", f"summary {text(self._found.root, 'id')}")[0]
        note["markdown" if ids.dialect.late else "text"] = _markdown(annotation.summary)
        watch = self._reminder
        stowed = [watch.item(ids.row("equipment", "reminder")[0])] if watch else []
        note["third_party"] = {marks.NAMESPACE: {"schema": SCHEMA}}
        lines = (line for each in of_items for line in each.rows["modifiers"])
        seals = {row["id"]: seal_of_row(row) for row in (note, *items, *stowed)}
        seals |= {line["id"]: marks.stored(line)["seal"] for line in lines}
        data = {"digest": annotation.digest, "stats": dict(annotation.data)}
        data |= {"rules": dict(annotation.rules), "seals": seals}
        return Addition((), {"equipment": items, "other_equipment": stowed, "notes": [note]}, data)

    def _outdated(self) -> Iterator[Outdated]:
        """The faults that no digest shows: in attack rows, and in what was deleted or edited."""
        wanted = {each.path: each for each in self._additions}
        keys = {id(row): key for key, row in self._sheet.rows.items()}
        for path in {**wanted, **self._hosts}:
            addition = wanted.get(path, Addition(path, {}, {}))
            host = self._hosts.get(path, Host(path, {}, [], []))
            key = keys.get(id(host.row), addition.key)
            if all(each.key != key for each in self._disagreeing):
                problems = [""] if _has_other_features(host, addition) else []
                if key not in self._as_dropped:
                    problems += _outdated_rows(host, addition.conversion)
                yield from (Outdated(key, each) for each in problems)
            has_digest = "digest" in host.data_keys or (not path and host.added_rows)
            # No figure rests on the reminder, so a player may delete it.
            due = (rows for place, rows in addition.rows.items() if place != "other_equipment")
            found = [row for _, row in host.added_rows if row.get("description") != marks.REMINDER]
            if has_digest and len(found) < sum(map(len, due)):
                yield Outdated(key, EDITED)
        if self._table.has_other_rolls:
            yield Outdated(None, "its hit location table is not that of its rules")
        added = self._hosts[()].added_rows if () in self._hosts else ()
        present = "".join(text(row, "local_notes") for _, row in added)
        if self._reminder and present and self._reminder.speaks_in(present):
            yield Outdated()


class UnownedPlan(Plan):
    """For a template or a library. GCS keeps no hidden data there but that of its rows."""

    def _with_the_rest(self, of_items: list[Addition]) -> list[Addition]:
        """A row carries the rules, and so brings them to a sheet that has none."""
        rules, changed = self._annotation.item_rules, {each.key: each for each in of_items}
        paths = {id(row): path for path, row in self._owners}
        for key in rules if changed else ():
            if key not in changed and rules[key] != rules[0]:  # A correction may keep it stock.
                changed[key] = Addition(paths[id(self._sheet.rows[key])], {}, {}, key=key)
        return [each._replace(data={"rules": rules[key or 0]}) for key, each in changed.items()]

    def _outdated(self) -> Iterator[Outdated]:
        yield from super()._outdated()
        for each in self._additions:
            if each.path not in self._hosts or not _holds(self._hosts[each.path], each):
                yield Outdated(each.key)


def _has_other_features(host: Host, addition: Addition) -> bool:
    ticked = (row for _, row in host.added_rows if host.path and not flag(row, "disabled"))
    found, due = (
        [it for row in rows for it in tables(row, "features")]
        for rows in (ticked, addition.rows.get("modifiers", ()))
    )
    is_ours = addition.conversion.attacks or due or host.data_keys
    return bool(is_ours) and not says_the_same("features", found, due)


def _outdated_rows(host: Host, conversion: Conversion) -> Iterator[str]:
    for place, present in host.attacks.items():
        if place not in conversion.attacks and present.values and not present.row.get("hide"):
            yield ""
    for place, wanted in conversion.attacks.items():
        if place not in host.attacks:
            yield ""
        elif difference := wanted.differs_from(
            host.attacks[place], table(host.row, "replacements")
        ):
            usage = text(host.attacks[place].row, "usage")
            problem = f'the attack "{usage}" is out of date in {difference.figure}'
            yield problem if difference.in_damage else ""


def _holds(host: Host, addition: Addition) -> bool:
    data, conversion = marks.stored(host.row), addition.conversion
    keys = ("digest", "stats", "rules")
    said = json.loads(json.dumps([addition.data.get(key) for key in keys]))
    present = {at: undo.placeholders_in(each.row, host.row) for at, each in host.attacks.items()}
    due = {at: [each.change.placeholder] for at, each in conversion.attacks.items()}
    return (
        data.get("schema") == SCHEMA
        and [data.get(key) for key in keys] == said
        and _words(present) == _words(due)
        and item_notes.script_in(host.row) == conversion.notes_script
        and not any(each.is_older for each in host.attacks.values())
        and not (conversion.is_entry and any(entry_notes(item_notes.as_stock(host.row))))
        and sorted(_says(row) for _, row in host.added_rows)
        == sorted(map(_says, chain(*addition.rows.values())))
    )


def _words(placeholders: Mapping[int, list[str]]) -> dict[int, list[str]]:
    """What Foundry shows in each row's notes."""
    return {
        at: [undo.words_in(name) for name in names if name] for at, names in placeholders.items()
    }


def _says(row: Row) -> tuple[str, list[str]]:
    return seal_of_row(row), sorted(map(results_of, tables(row, "weapons")))


def _add(splicer: Splicer, host: Span, addition: Addition) -> None:
    table(host.value, "third_party")  # Refuses one that we could not add to.
    data: Row = {"schema": SCHEMA, **addition.data}
    new: Row = {key: list(rows) for key, rows in addition.rows.items() if rows}
    if addition.conversion.attacks:
        data |= _convert(splicer, host, addition.conversion)
    new |= {"replacements": answers} if (answers := addition.conversion.scripts) else {}
    new["third_party"] = {marks.NAMESPACE: data}
    if displaced := _displaced(host, new):
        data["restore"] = displaced
    _merge(splicer, host, new)


def _convert(splicer: Splicer, owner: Span, conversion: Conversion) -> Row:
    """Changes its rows, and returns the hidden data that goes with them."""
    spares = []
    for place, converted in conversion.attacks.items():
        span = owner.at(("weapons", place))
        values, record = undo.written(span.value, converted.change, span.spelling)
        values[CALC] = converted.calc
        splicer.put(span, values)
        spares.append(spare_of(span.value, values, record, span.spelling(CALC)))
    seals = dict.fromkeys(map(columns_seal, tables(owner.value, "weapons")))
    data: Row = {"attacks": spares, "columns": " ".join(seals)}
    notes = dict(entry_notes(owner.value)) if conversion.is_entry else {}
    values, said = item_notes.written(owner, conversion.notes_script, notes)
    if values:
        splicer.put(owner, values)
    data |= {"undo": said} if said else {}
    return data


def _displaced(span: Span, new: Row) -> dict[str, str]:
    """The exact text of each value that we will write over: an empty list, a null."""
    found = {}
    for key, value in new.items():
        if key not in span.members:
            continue
        member = span.members[key]
        if key == "schema" or not member.value:
            found[key] = member.literal
        elif type(value) is dict:
            found |= _displaced(member, value)
    return found


def _merge(splicer: Splicer, span: Span, new: Row) -> None:
    for key, value in new.items():
        member = span.members.get(key)
        if member is None:
            continue
        if key == "schema" or not member.value:
            splicer.replace(member, value)
        elif type(value) is dict:
            _merge(splicer, member, value)
        else:
            splicer.append(member, value)
    splicer.append(span, {key: value for key, value in new.items() if key not in span.members})


def _markdown(summary: Summary) -> str:
    blocks = [PREFIX + inert(summary.title)]
    for line in (inert(each).strip() for each in summary.paragraphs):
        blocks.append(_WORD_JOINER + line if _BLOCK_MARK.match(line) else line)
    if summary.table:
        heading, *rows = ([inert(cell) for cell in row] for row in summary.table)
        lines = (heading, ["---"] * len(heading), *rows)
        # The spaces matter: old releases evaluate whatever lies between two `||`.
        blocks.append("\n".join(f"| {' | '.join(cells)} |" for cells in lines))
    return "\n\n".join((*blocks, FOOTER))
