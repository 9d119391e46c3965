"""Judging rows that have no seal: those of format 1, or whose seals an old GCS dropped."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from glaive_gcs.core.model.annotation import FOOTER, PAGE_MARK, PREFIX
from glaive_gcs.formats.gcs import marks
from glaive_gcs.formats.gcs.fields import Row, table, tables, text
from glaive_gcs.formats.gcs.rows import descendants, filled_name
from glaive_gcs.formats.gcs.seals import closed_block, content_of
from glaive_gcs.formats.gcs.usages import typed_name, without_commas
from glaive_gcs.formats.inert import inert
from glaive_gcs.formats.older import wording

# Format 1 quoted nothing from these.
_UNQUOTED = {"notes", "local_notes", "vtt_notes", "usage_notes", "calc", "prereqs", "reference"}
_LISTS = ("equipment", "other_equipment", "traits", "advantages", "settings")
_ATTACK_KEYS = {
    *("damage", "usage", "usage_notes", "reach", "parry", "block", "defaults", "accuracy"),
    *("range", "rate_of_fire", "shots", "bulk", "recoil"),
}


class Unsealed:
    def __init__(self, root: Row, notes: list[Row]) -> None:
        self._root = root
        self._summaries = [note for note in notes if marks.marked_as_summary(note)]
        self._house = bool(table(marks.stored(root), "stats").get("house_rules")) or any(
            wording.names_house_rules(marks.note_body(note)) for note in self._summaries
        )

    def is_stat_line(self, line: Row, item: Row) -> bool:
        block, content = closed_block(line), content_of(line)
        bare = not block.seal if block else content.keys() - {"reference"} == {"name"}
        if not (bare and self._had_no_seal(line, item) and text(line, "name").startswith(PREFIX)):
            return False
        stats = table(marks.stored(item), "stats")
        known = wording.words((*_texts({**item, "children": None}), *table(stats, "dr")))
        return content.get("reference", PAGE_MARK) == PAGE_MARK and wording.is_stat_line(
            text(line, "name"), known, house=self._house, stats=json.dumps(stats) if stats else ""
        )

    def is_summary(self, note: Row) -> bool:
        block, body = closed_block(note), marks.note_body(note).strip()
        bare = not block.seal if block else content_of(note).keys() == {"markdown"}
        if not (bare and body.endswith(FOOTER) and self._had_no_seal(note, self._root)):
            return False
        said = block.text if block else body.removesuffix(FOOTER)
        return wording.is_summary(said, self._gear, self._names)

    def is_row_item(self, item: Row) -> bool:
        content = content_of(item)
        name, attacks = text(item, "description"), tables(content, "weapons")
        format_1 = bool(marks.stored(item))
        weapon = name.removeprefix(PREFIX)
        weapon = weapon if format_1 or weapon in self._names else typed_name(weapon)
        return (
            self._had_no_seal(item, self._root)
            and content.keys() - {"reference"} == {"description", "weapons", "quantity"}
            and (content.get("reference", PAGE_MARK), item["quantity"]) == (PAGE_MARK, 1)
            and name.startswith(PREFIX)
            and self._has_listed_attacks(weapon, attacks, renames=not format_1)
            and all(self._is_attack(each, weapon) for each in attacks)
        )

    def _has_listed_attacks(self, name: str, attacks: list[Row], *, renames: bool) -> bool:
        """The summary has a line for each attack that we wrote."""
        if not self._summaries:
            return wording.words([name]) <= self._gear
        cells = re.compile(rf"^\| {re.escape(name)} \| ([^|]*) \|", re.MULTILINE)
        labels = (each for note in self._summaries for each in cells.findall(marks.note_body(note)))
        listed = {f"2H {each[:-5]}" if each.endswith(" (2H)") else each for each in labels}
        usages = [text(each, "usage") for each in attacks]
        if renames:
            listed |= {each for label in listed for each in _renamed_from(label, usages)}
        return listed.issuperset(usages)

    def _is_attack(self, attack: Row, name: str) -> bool:
        if attack.keys() - _ATTACK_KEYS or "st" in table(attack, "damage"):
            return False
        notes = text(attack, "usage_notes")
        # The skills of a weapon that has left the sheet are known nowhere else.
        skills = attack.get("defaults") if name in self._names else None
        said = _texts({**attack, "defaults": skills, "notes of use": notes})
        return wording.has_our_remarks(notes) and wording.is_attack(
            said, self._quoted | {"ranged"}, house=self._house
        )

    def _had_no_seal(self, row: Row, host: Row) -> bool:
        """Sealing a sheet takes every untouched row away, so any left without a seal was edited."""
        mark, data = marks.stored(row), marks.stored(host)
        if mark:
            return mark.get("schema") == data.get("schema") == 1 and "digest" in data
        return "seals" not in marks.stored(self._root)

    @cached_property
    def _names(self) -> set[str]:
        rows = (row for key in _LISTS[:-1] for row in descendants(tables(self._root, key)))
        return {inert(filled_name(row)) for row in rows}

    @cached_property
    def _gear(self) -> set[str]:
        """With the words that GCS respells a default in."""
        return wording.words((*_texts([self._root.get(key) for key in _LISTS]), "skill is"))

    @cached_property
    def _quoted(self) -> set[str]:
        """The summary still names the weapons that have since left the sheet."""
        untouched = filter(self.is_summary, self._summaries)
        return self._gear | wording.words(map(marks.note_body, untouched))


def _renamed_from(label: str, usages: list[str]) -> list[str]:
    """`own_usages` drops commas, and adds words only where attacks share a label."""
    stem = without_commas(label)
    alike = [usage for usage in usages if f"{usage} ".startswith(f"{stem} ")]
    return alike if len(alike) > 1 else [stem]


def _texts(value: Any) -> Iterator[str]:
    """Each text in `value`, outside the rows that bear our marks."""
    if type(value) is str:
        yield value
    elif type(value) is list:
        for each in value:
            yield from _texts(each)
    elif type(value) is dict and not _is_marked(value):
        yield from _texts([each for key, each in value.items() if key not in _UNQUOTED])


def _is_marked(row: Row) -> bool:
    return marks.marked_as_stat_line(row) or marks.holds_our_rows(row)
