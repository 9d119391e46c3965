"""`--onto`: a design becomes the player's own gear, as if dragged from a library made for them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.annotation import Entries
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.text.advice import shown
from glaive_gcs.formats.gcs import marks
from glaive_gcs.formats.gcs.dialect import NewIds, dialect_of
from glaive_gcs.formats.gcs.fields import Row, text
from glaive_gcs.formats.gcs.hit_table import put_dr
from glaive_gcs.formats.gcs.made import (
    Made,
    is_untouched,
    item_name,
    made_in,
    released,
    remade,
    sealed,
)
from glaive_gcs.formats.gcs.our_attacks import ENTRY, ENTRY_FORMAT
from glaive_gcs.formats.gcs.outfit import put_gear, put_results
from glaive_gcs.formats.gcs.overrides import override_of
from glaive_gcs.formats.gcs.rows import gear_in
from glaive_gcs.formats.gcs.spans import Path, Span
from glaive_gcs.formats.gcs.spelling import identified, in_keys_of, in_todays_keys
from glaive_gcs.formats.gcs.splice import Splicer, spliced
from glaive_gcs.formats.older.encodings import reopen
from glaive_gcs.jobs.annotate.anyone import beyond_a_script
from glaive_gcs.jobs.annotate.editor import Editor
from glaive_gcs.jobs.annotate.live import attack_row
from glaive_gcs.jobs.annotate.plan import SheetPlan, plan_for
from glaive_gcs.jobs.design.keeping import Kept
from glaive_gcs.jobs.design.reopening import (
    Designed,
    design_called,
    designs_on,
    json_document,
    key_of,
    settings_of,
)
from glaive_gcs.jobs.design.request import ItemRequest
from glaive_gcs.jobs.library.append import alone_in
from glaive_gcs.jobs.library.contents import Library, Ware
from glaive_gcs.jobs.library.eqp.entry import entry_row
from glaive_gcs.jobs.request import SettingError
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.sheet import Sheet, open_sheet

_SETS = {"weight": "base_weight", "price": "base_value", "rating": "rated_strength"}
"""The settings that outrank what a player has typed into the same field in GCS."""
_ANNOTATED = "the sheet is now annotated, as its new gear needs that to be right under these rules"


class _Draft(NamedTuple):
    """The sheet with the gear on it, before any annotation is refreshed."""

    sheet: Sheet
    items: list[AssessedItem]
    warnings: list[str]
    overwritten: list[str]

    def plan(self, rules: RuleChoice, entries: Entries = Entries.RENEW) -> SheetPlan:
        style = self.sheet.document.characters[0].style
        return plan_for(self.sheet, rules, self.sheet.assessments(rules), style, entries)

    def is_stale(self, rules: RuleChoice) -> bool:
        """Whether `check` would fault the new gear."""
        keys = {each.item.key for each in self.items}
        return any(each.key in keys for each in self.plan(rules).edits.outdated)


def put_on(request: ItemRequest, wares: Sequence[Ware], values: Mapping[str, Any]) -> Kept:
    """`values` are the request's settings, with those that were decided for it."""
    assert request.onto
    rules = replace(request.rules, house=request.house)  # Without what a job added for itself.
    with open_sheet(request.onto) as sheet:
        character = sheet.document.characters[0]
        outfitter = _Outfitter(request, sheet, rules, wares, settings_of(request, values))
        draft = outfitter.draft(live=outfitter.can_be_live)
        must_annotate = character.is_annotated or _needs_to_carry(rules, sheet)
        if not must_annotate and draft.is_stale(rules):
            fixed = outfitter.draft(live=False)  # Plain dice can hold a skill penalty too.
            draft, must_annotate = (draft, True) if fixed.is_stale(rules) else (fixed, False)
        lost = "; ".join(draft.overwritten)
        if must_annotate:
            # To renew an entry is to give it scripts, which an older GCS would not run.
            plan = draft.plan(rules, Entries.RENEW if outfitter.dialect.late else Entries.KEEP)
            plan = plan._replace(doubt="; ".join(filter(None, (plan.doubt, lost))))
            edit = Editor(rules, {sheet.file: sheet.file}).applied(sheet, plan, character.style)
            written, warnings = edit.written, [*edit.warnings]
            warnings += [] if character.is_annotated else [_ANNOTATED]
        else:
            saved = sheet.file.save(draft.sheet.data, lambda _: not lost, (sheet.file, sheet.data))
            written, warnings = saved.written, [*filter(None, (lost, *saved.warnings))]
    said = outfitter.account if written else f"{sheet.file} already has {outfitter.name}."
    told = tuple(f"{sheet.file}: {each}" for each in (*draft.warnings, *warnings))
    return Kept((said,), told, draft.items)


def _needs_to_carry(rules: RuleChoice, sheet: Sheet) -> bool:
    """Whether the flags ask for rules that nothing would give this sheet the next time."""
    choices = (rules, replace(rules, edition=None, house=()))
    asked, own = (it.assessor_for(sheet.file, sheet.document.characters[0]) for it in choices)
    return asked.campaign != own.campaign


class _Outfitter:
    def __init__(
        self,
        request: ItemRequest,
        sheet: Sheet,
        rules: RuleChoice,
        wares: Sequence[Ware],
        settings: dict[str, Any],
    ) -> None:
        self._request, self._sheet, self._wares = request, sheet, wares
        self._document = json_document(sheet)
        self.dialect, self._settings = dialect_of(self._document.root), settings
        self._character = self._document.characters[0]
        self._assessor = rules.assessor_for(sheet.file, self._character)
        self._maker = request.rules.assessor_for(sheet.file, self._character)
        self.old = self._earlier()
        self.name, self._usual = self._names()

    @property
    def can_be_live(self) -> bool:
        """Whether a library's script, which serves any wielder, is right for this one."""
        overrides = (ware.override for ware in self._wares if ware.override)
        return self.dialect.late and not any(beyond_a_script(self._maker, overrides))

    @property
    def account(self) -> str:
        if not self.old:
            return f"Put {self.name} on {self._sheet.file}."
        done = "Replaced" if self._request.replace else "Changed"
        renamed = "" if self.name == self.old.name else f"; it is now {self.name}"
        return f"{done} {self.old.name} on {self._sheet.file}{renamed}."

    def _earlier(self) -> Designed | None:
        """What is reopened. An unnamed design that the sheet has already is not added again."""
        request = self._request
        if name := request.reopen or request.name:
            return design_called(self._sheet, name)
        for each in designs_on(self._sheet):
            is_alike = (each.command, each.settings) == (request.command, self._settings)
            if is_alike and _usual_name(each):
                return each
        return None

    def _names(self) -> tuple[str, str]:
        """Its name, and what that was made from if nobody chose it.

        Foundry finds an attack by its item's name, so no other gear may have the same.
        """
        asked, old = self._request.name, self.old
        usual = "" if asked else "Layered armor" if self._wares[1:] else self._wares[0].item.name
        if old and (old.is_called(asked) if asked else _usual_name(old) in ("", usual)):
            return old.name, _usual_name(old)
        own = {each.path for each in old or ()}
        gear = (item_name(row) for path, row in gear_in(self._document.root) if path not in own)
        suits = (each.name for each in designs_on(self._sheet) if each != old)
        taken = set(map(key_of, (*gear, *suits)))
        if asked and key_of(asked) in taken:
            raise SettingError(f"`name`: it has other gear called {shown(asked)}; choose another")
        names = (f"{usual} {number}" if number > 1 else asked or usual for number in count(1))
        return next(name for name in names if key_of(name) not in taken), usual

    def draft(self, *, live: bool) -> _Draft:
        warnings: list[str] = []
        overwritten: list[str] = []
        changed: dict[Path, Row | None] = {}
        added, earlier = [], self._unannotated()
        ids = NewIds(self.dialect, {text(row, "id") for _, row in gear_in(self._document.root)})
        for ware, piece in zip(self._wares, self._pieces(), strict=True):
            row, request = self._row(ware, piece, live)
            old = next((it for it in earlier if text(it.data, "piece") == piece), None)
            seed = f"design {text(self._document.root, 'id')} {request} {item_name(row)}"
            identity = {"id": text(old.row, "id")} if old else ids.row("equipment", seed)[0]
            new = sealed(identified(self.dialect, row, identity), request)
            if not old:
                added.append(in_keys_of(self.dialect, new))
                continue
            earlier.remove(old)
            again = remade(in_todays_keys(old.row), new, self._asked, afresh=self._request.replace)
            changed[old.path] = in_keys_of(self.dialect, again.row)
            warnings += self._held_back(old, again.kept)
            overwritten += (f"{old.name} had been given a {each}" for each in again.overwritten)
        for old in earlier:
            changed[old.path] = None if is_untouched(in_todays_keys(old.row)) else released(old.row)
            if changed[old.path]:
                warnings.append(f"{old.name} is no part of the design now; it stays, unequipped")
        sheet = _edited(self._sheet, lambda splicer, root: put_gear(splicer, root, changed, added))
        return _Draft(*self._with_results(sheet), warnings, overwritten)

    def _held_back(self, old: Made, kept: Sequence[str]) -> Iterator[str]:
        """Warnings of what the player has done that outranks the request."""
        if edits := [each for each in kept if each != "name"]:
            yield f"{old.name} keeps what was edited in GCS: its {', '.join(edits)}"
        for key in sorted(override_of(old.row).keys() & self._settings.keys()):
            yield f"{old.name} has its own correction of {key}, which counts"

    def _pieces(self) -> list[str]:
        """What tells each layer of a suit from the others, whatever it comes to cover."""
        if "layers" not in self._settings:
            return [""]
        made_of = [ware.override and ware.override.material for ware in self._wares]
        return [f"{each} {made_of[:at].count(each) + 1}" for at, each in enumerate(made_of)]

    @property
    def _asked(self) -> list[str]:
        """The keys of the row that this request sets outright."""
        keys = [key for name, key in _SETS.items() if name in self._request.stated]
        is_renamed = self.old and self.name != self.old.name and not self._wares[1:]
        return [*keys, "description"] if is_renamed else keys

    def _unannotated(self) -> list[Made]:
        """The reopened items where they stand, but as `strip` would leave them."""
        if not self.old:
            return []
        plain = made_in(json_document(self._sheet.holding(self._document.stripped())).root)
        pairs = zip(made_in(self._document.root), plain, strict=True)
        return [each._replace(row=bare.row) for each, bare in pairs if each in self.old]

    def _row(self, ware: Ware, piece: str, live: bool) -> tuple[Row, Row]:
        """The ware as a library for this wielder has it, and the record of its making."""
        job, kind = self._request.command
        request = {"job": job, "kind": kind, "settings": self._settings, "usual": self._usual}
        suit = self.name if self._wares[1:] else ""
        request |= {"suit": suit, "piece": piece}
        name = f"{suit}: {ware.item.name}" if suit else self.name
        fighter = self._assessor.fighter(self._character)
        # The notes then say which ST their figures are for, and not whose.
        fighter = replace(fighter, character=replace(fighter.character, name=""))
        library = alone_in(Library(self._maker, fighter, live), ware, name)
        row = entry_row(library.entries[0], library, "")
        notes = row.pop("notes", "")
        if "<script>" in text(row, "local_notes"):
            row["calc"]["resolved_notes"] = notes
        elif notes:
            row["local_notes"] = notes
        if ware.ordinary:  # It is in the Basic Set's terms, which annotating must leave alone.
            entry = {"format": ENTRY_FORMAT, "build": {"keep_stock": True}}
            row["third_party"] = {marks.NAMESPACE: {ENTRY: entry}}
        return row, {key: value for key, value in request.items() if value}

    def _with_results(self, sheet: Sheet) -> tuple[Sheet, list[AssessedItem]]:
        """Reads the gear back, so that its `calc` has every bonus that the sheet gives it."""
        read = json_document(sheet).sheet
        fighter = self._assessor.fighter(sheet.document.characters[0])
        rows = [each.row for each in design_called(sheet, self.name) or ()]
        ours = (item for item in fighter.character.items if read.rows[item.key] in rows)
        assessed = [self._assessor.assess_item(item, fighter) for item in ours]
        if fault := next(filter(None, (each.item.fault for each in assessed)), None):
            raise GlaiveError(f"{self.name} cannot be changed: {fault}")

        def put(splicer: Splicer, root: Span) -> None:
            if _armor_of(read.character) != _armor_of(self._character):
                put_dr(splicer, root, read)
            for each in assessed:
                put_results(splicer, root, read, each.item.key, [*map(attack_row, each.modes)])

        return _edited(sheet, put), assessed


def _armor_of(character: Character) -> list[object]:
    return [(item.protection, item.build) for item in character.items if item.protection]


def _usual_name(designed: Designed) -> str:
    """Empty if someone has named it."""
    usual = text(designed[0].data, "usual")
    return usual if key_of(designed.name.rstrip("0123456789")) == key_of(usual) else ""


def _edited(sheet: Sheet, edit: Callable[[Splicer, Span], None]) -> Sheet:
    return sheet.holding(spliced(reopen(sheet.data), edit))
