"""Finding what is ours in a sheet, wherever a player has since moved it, and taking it out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from glaive_gcs.core.model.annotation import PAGE_MARK, EditedRow
from glaive_gcs.formats.document import Survey
from glaive_gcs.formats.gcs import hit_table, item_notes, marks
from glaive_gcs.formats.gcs.body import RECORD
from glaive_gcs.formats.gcs.fields import MalformedError, Row, table, text
from glaive_gcs.formats.gcs.our_attacks import OurAttacks
from glaive_gcs.formats.gcs.overrides import notes_without_override
from glaive_gcs.formats.gcs.rows import Placed, filled, filled_name, gear_in, nested, owners_in
from glaive_gcs.formats.gcs.seals import closed_block, content_of, seal_of_row
from glaive_gcs.formats.gcs.sheet import Sheet
from glaive_gcs.formats.gcs.spans import Key, Path, Span
from glaive_gcs.formats.gcs.splice import Spelt, Splicer, value_at
from glaive_gcs.formats.gcs.undo import Undone

_DATA: Path = ("third_party", marks.NAMESPACE)
_EMPTY_LIST = re.compile(r"null|\[[ \t\r\n]*\]")
_EMPTY_OBJECT = re.compile(r"null|\{[ \t\r\n]*\}")
# What each key can have held before we wrote to it. Nothing else is ever put back.
_RESTORABLE: dict[Key, re.Pattern[str]] = {
    **dict.fromkeys(("modifiers", "notes", "equipment", "other_equipment"), _EMPTY_LIST),
    **dict.fromkeys(("replacements", *_DATA), _EMPTY_OBJECT),
    "schema": re.compile(r"[0-3](?:\.0+)?"),
}
# As it is left by a GCS that is too old to keep its script.
_WIPED_REMINDER = content_of({"description": marks.REMINDER, "reference": PAGE_MARK, "quantity": 1})


class Host(NamedTuple):
    """An item, a trait or the sheet itself, with what it holds of ours."""

    path: Path
    row: Row
    added_rows: list[Placed]
    """An item's stat lines, or the sheet's summaries and items, with their paths from the host."""
    data_keys: list[str]
    attacks: Mapping[int, Undone] = {}
    placeholders: tuple[str, ...] = ()


class Additions:
    """The sheet lists the seal of each row that we added, under the row's id."""

    DATA_KEYS: tuple[str, ...] = marks.DATA_KEYS

    def __init__(self, attacks: OurAttacks) -> None:
        self.attacks, self.root = attacks, attacks.root
        listed = marks.stored(self.root).get("seals")
        self._seals = {key: str(listed[key]) for key in listed} if type(listed) is dict else {}
        self._listed = set(self._seals.values())
        self._gear = list(gear_in(self.root))
        self.notes = list(nested(self.root, "notes"))
        self._lines: list[Row] = []
        self.survey = Survey()
        hosts = [Host((), self.root, self._summaries_and_items(), self._data_keys(self.root))]
        hosts += (self._host(path, row) for path, row in owners_in(self.root))
        self.hosts = [host for host in hosts if any(host[2:])]
        self._ours = {id(row) for host in self.hosts for _, row in host.added_rows}

    def __contains__(self, row: Row) -> bool:
        return id(row) in self._ours

    def users_ids(self) -> set[str]:
        """Those that a new row of ours must not take."""
        rows = (*(row for _, row in (*self._gear, *self.notes)), *self._lines)
        return {row["id"] for row in rows if type(row.get("id")) is str and row not in self}

    def removed_from(self, root: Span) -> str:
        splicer = Splicer(root)
        if RECORD in marks.stored(self.root):
            hit_table.restore(splicer, root, Sheet(self.attacks))
        for host in self.hosts:
            _remove(splicer, root.at(host.path), host)
        return splicer.result()

    def reads_as_ours(self, kind: str, row: Row, owner: Row) -> bool:
        """Whether a marked row with no fitting seal may be removed all the same."""
        return False

    def _data_keys(self, row: Row) -> list[str]:
        data = marks.stored(row) if "third_party" in row else {}
        keys = [key for key in self.DATA_KEYS if key in data]
        return [*keys, "schema"] if keys and "schema" in data else keys

    def _host(self, path: Path, row: Row) -> Host:
        may_have_lines = "equipment" in str(path[0]) or "third_party" in row
        lines = self._stat_lines(row) if "modifiers" in row and may_have_lines else []
        host = Host(path, row, lines, self._data_keys(row))
        if not ("weapons" in row or host.data_keys):
            return host
        # An odd value costs its own row, unless that holds something of ours.
        with suppress(*() if host.data_keys else (MalformedError,)):
            attacks = self.attacks.undone(row)
            host = host._replace(attacks=attacks, placeholders=(*self.attacks.placeholders(row),))
            for each in attacks.values():
                if kind := each.doubt or (each.typed and "column"):
                    usage = filled(each.row, "usage", row)
                    self.survey.edited.append(EditedRow(kind, filled_name(row), usage=usage))
        return host

    def superseded(self, *, keeps_records: bool) -> Iterator[str]:
        """The items for which we hold stock figures that no row would have once they are undone."""
        for host in self.hosts:
            attacks = host.attacks.values()
            typed = any(each.doubt or (each.typed and not keeps_records) for each in attacks)
            if host.path and (typed or self.attacks.drops_stock(host.row)):
                yield filled_name(host.row)

    def _summaries_and_items(self) -> list[Placed]:
        """One row for each seal, so that a copy is the user's. An id counts while GCS keeps it."""
        notes = [each for each in self.notes if marks.marked_as_summary(each[1])]
        items = [each for each in self._gear if marks.holds_our_rows(each[1])]
        rows = [row for _, row in (*notes, *items)]
        seals = {id(row): seal_of_row(row) for row in rows}
        present, by_id, originals = {text(row, "id") for row in rows}, dict(self._seals), set()
        renewed = Counter(seal for key, seal in by_id.items() if key not in present)
        for row in reversed(rows):
            seal = seals[id(row)]
            if by_id.get(text(row, "id")) == seal:
                del by_id[text(row, "id")]
                originals.add(id(row))
            elif renewed[seal]:
                renewed[seal] -= 1
                originals.add(id(row))
        described = [(each, EditedRow("summary")) for each in notes]
        described += ((each, EditedRow("item", text(each[1], "description"))) for each in items)
        return [
            (path, row)
            for (path, row), edited in described
            if self._is_ours(edited, row, self.root, seals[id(row)], id(row) in originals)
        ]

    def _stat_lines(self, item: Row) -> list[Placed]:
        """A copy counts too: it comes along whenever a player duplicates a weapon."""
        modifiers = list(nested(item, "modifiers"))
        self._lines += (row for _, row in modifiers)
        found = []
        for path, line in modifiers:
            if marks.marked_as_stat_line(line):
                seal = seal_of_row(line)
                listed = seal in self._listed or seal == marks.stored(line).get("seal")
                if self._is_ours(
                    EditedRow("stat line", filled_name(item)), line, item, seal, listed
                ):
                    found.append((path, line))
        return found

    def _is_ours(self, edited: EditedRow, row: Row, owner: Row, seal: str, listed: bool) -> bool:
        block = None if listed else closed_block(row)
        proven = listed or content_of(row) == _WIPED_REMINDER or bool(block and block.is_intact)
        reads_as_ours = partial(self.reads_as_ours, edited.kind, row, owner)
        return self.survey.is_ours(edited, seal, proven=proven, reads_as_ours=reads_as_ours)


def put_override(path: Path, keys: Mapping[str, object], splicer: Splicer, root: Span) -> None:
    """Makes these the player's corrections on the item at `path`."""
    item, place = root.at(path), (*_DATA, "override")
    for where, notes in notes_without_override(item.value).items():
        splicer.replace(item.at(where), notes)
    if not keys and item.spelling(place):
        _prune(splicer, item, [place], {})
    elif keys:
        table(item.value, "third_party")  # Refuses one that we could not add to.
        depth = next((n for n in (1, 2) if not value_at(item.value, place[:n])), 3)
        value: object = dict(keys)
        for key in reversed(place[depth:]):
            value = {key: value}
        splicer.put(item, {place[:depth]: value})


def _remove(splicer: Splicer, span: Span, host: Host) -> None:
    data = marks.stored(host.row) if host.data_keys else {}
    for place, attack in host.attacks.items():
        splicer.put(span.at(("weapons", place)), attack.values)
    if notes := host.path and item_notes.undone(host.row, text(data, "undo")):
        splicer.put(span, notes)
    doomed = [path for path, _ in host.added_rows]
    doomed += [(*_DATA, key) for key in host.data_keys]
    doomed += [("replacements", name) for name in host.placeholders]
    restore = data.get("restore")
    if _prune(splicer, span, doomed, restore if type(restore) is dict else {}):
        splicer.remove(span, span.members)


def _prune(splicer: Splicer, span: Span, doomed: list[Path], restore: dict[Key, object]) -> bool:
    """Remove the doomed paths, and whatever only held them. True if `span` should go whole."""
    by_key: defaultdict[Key, list[Path]] = defaultdict(list)
    for path in doomed:
        by_key[path[0]].append(path[1:])
    gone = set()
    for key, paths in by_key.items():
        member = span.members[key]
        if paths != [()] and not _prune(splicer, member, paths, restore):
            continue
        before = restore.get(key)
        if type(before) is str and key in _RESTORABLE and _RESTORABLE[key].fullmatch(before):
            splicer.replace(member, Spelt(before))
        else:
            gone.add(key)
    if len(gone) == len(span.members):
        return True
    splicer.remove(span, gone)
    return False
