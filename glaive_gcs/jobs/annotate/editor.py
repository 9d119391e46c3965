"""`annotate` and `strip`: what they are asked, and saving each result without losing anything."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from glaive_gcs.core.campaign.carried import as_json
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File, Saved
from glaive_gcs.core.model.annotation import Entries, Style
from glaive_gcs.core.text.advice import shown, suggestion
from glaive_gcs.formats.detect import open_document
from glaive_gcs.formats.document import Document
from glaive_gcs.jobs.annotate.diff import diff_text
from glaive_gcs.jobs.annotate.plan import SheetPlan, plan_for
from glaive_gcs.jobs.request import (
    FileSetting,
    Request,
    Setting,
    SettingError,
    Switch,
    command_only,
    read_switch,
)
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.request import LIBRARIES, RulesRequest
from glaive_gcs.jobs.roster.sheet import Sheet

_UNPROVEN = "our earlier rows had no seals, so an edit to one may have gone with them"


class _OnOrOff(Setting[bool, bool | None]):
    """None keeps what each sheet has."""

    read, hint = staticmethod(read_switch), bool


class StripRequest(Request):
    """Remove what `annotate` added.

    Example:
      glaive-gcs strip party --in-place
    """

    output: FileSetting[str, str | None] = command_only(
        FileSetting(
            "Write here. A folder keeps the tree.",
            flags=("-o", "--output"),
            metavar="FILE_OR_DIR",
            use="folder",
        )
    )
    in_place: Switch = command_only(Switch("Change the sheets themselves."))
    diff: Switch = command_only(Switch("Write nothing; print what would change."))
    libraries: Switch = command_only(Switch(LIBRARIES))


class AnnotateRequest(StripRequest, RulesRequest):
    """Write GLAIVE stats into sheets.

    --live converts a GCS sheet once, to play from: its attacks roll GLAIVE's damage, and follow
    ST. With no flag, a sheet keeps the way that it has, and a new one gains only a stat line on
    each equipped weapon and piece of armor, and a summary note. `strip` undoes any of them.

    --live also converts a template or a library, for whoever comes to hold what is in it.

    Examples:
      glaive-gcs annotate sir-charge.gcs -o sir-charge-glaive.gcs
      glaive-gcs annotate party --in-place --live
      glaive-gcs annotate "Master Library" --live --libraries -o "GLAIVE Library"
    """

    live: _OnOrOff = _OnOrOff(
        "Put GLAIVE's damage in the sheet's own attacks, for GCS to recompute; or take it out.",
        flags=("--live/--no-live",),
    )
    rows: _OnOrOff = _OnOrOff(
        "Add fixed attacks beside the stock ones; or remove them.", flags=("--rows/--no-rows",)
    )


class Edit(NamedTuple):
    """What became of one sheet."""

    file: File
    changed: bool
    """The result differs from the sheet that was read."""
    saved: Saved | None = None
    """None for a diff."""
    diff: str = ""
    warnings: tuple[str, ...] = ()
    notice: str = ""
    """True of every sheet of its kind, so it is said once in a run."""
    is_unowned: bool = False
    """It is a template or a library."""

    @property
    def written(self) -> bool:
        return self.saved is not None and self.saved.written


class Correction(NamedTuple):
    """A player's own, to lay over those that one item has."""

    item: str
    number: int | None
    """Which of the items of that name, from 1."""
    keys: Mapping[str, object]
    """A value of None clears its key."""


@dataclass(frozen=True)
class Editor:
    """Annotates, or strips if there are no `rules`."""

    rules: RuleChoice | None
    targets: Mapping[File, File | GlaiveError] | None
    """Where each sheet's result goes, or why it has nowhere to go. None only makes diffs."""
    rows: bool | None = None
    """Whether to add rollable attacks. None keeps what each sheet has."""
    live: bool | None = None
    """The same for live attacks."""
    correction: Correction | None = None
    """It is made first, and then only a sheet that was annotated is annotated again."""

    def __call__(self, original: Sheet) -> Edit:
        if self.rules is None:
            return self._saved(original, original.document.stripped(), None)
        sheet = _corrected(original, self.rules, self.correction) if self.correction else original
        present = sheet.document.characters[0].style
        if self.correction and not any(each.is_annotated for each in sheet.document.characters):
            return self._saved(original, sheet.data, present)
        style, notice = sheet.document.nearest_style(self._asked_for(present))
        entries = Entries.UNDO if self.live is False or present is Style.LIVE else Entries.KEEP
        assessments = sheet.assessments(self.rules)
        plan = plan_for(sheet, self.rules, assessments, style, entries)
        edit = self.applied(original, plan, style)
        warnings = [text for each in assessments for text in each.warnings]
        if edit.is_unowned:
            return edit._replace(notice="" if self.live is False else notice)
        warnings += [notice] if notice and self.rows else []
        notice = notice if self.live else ""
        return edit._replace(warnings=(*warnings, *edit.warnings), notice=notice)

    def applied(self, sheet: Sheet, plan: SheetPlan, style: Style) -> Edit:
        edit = self._saved(sheet, plan.edits.result(), style, plan.doubt)
        changes = (f"its rules change from {old} to {new}" for old, new in plan.new_rules.values())
        warnings = (*dict.fromkeys(changes), *plan.edits.warnings, *edit.warnings)
        return edit._replace(warnings=warnings)

    def _asked_for(self, present: Style) -> Style:
        if self.live:
            return Style.LIVE
        if self.rows is not None:
            return Style.ROWS if self.rows else Style.PLAIN
        return Style.PLAIN if present is Style.LIVE and self.live is False else present

    def _saved(self, sheet: Sheet, result: bytes, style: Style | None, doubt: str = "") -> Edit:
        changed = result != sheet.data
        edited = dict.fromkeys(sheet.document.survey.edited)
        warnings = [f"{row.problem}; {row.remedy}" for row in edited]
        warnings += [doubt] if doubt else []
        edit = Edit(sheet.file, changed, is_unowned=sheet.document.is_unowned)
        if self.targets is None:
            diff = diff_text(str(sheet.file), sheet.data, result) if changed else ""
            return edit._replace(diff=diff, warnings=tuple(warnings))
        target = self.targets[sheet.file]
        if isinstance(target, GlaiveError):
            raise target
        is_in_place = changed and target.real_path == sheet.file.real_path
        risk = _risk(sheet.document, style, result) if is_in_place else ""
        is_safe = not (risk or (doubt and is_in_place))
        loses_nothing = partial(_loses_nothing, sheet, result, is_safe)
        saved = target.save(result, loses_nothing, (sheet.file, sheet.data))
        warnings += (f"{risk}; {each}" if risk else each for each in saved.warnings)
        return edit._replace(saved=saved, warnings=tuple(warnings))


def editor_for(request: StripRequest, targets: Mapping[File, File | GlaiveError] | None) -> Editor:
    """The job to run on each sheet."""
    if not isinstance(request, AnnotateRequest):
        return Editor(None, targets)
    if request.live and request.rows:
        raise SettingError("choose one of `live` and `rows`")
    return Editor(request.rules, targets, request.rows, request.live)


def _corrected(sheet: Sheet, rules: RuleChoice, correction: Correction) -> Sheet:
    name, number, keys = correction
    if not (named := sheet.namesakes(name)):
        advice = suggestion(
            name, [it.name for one in sheet.document.characters for it in one.items]
        )
        raise GlaiveError(f"the sheet has no weapon or armor called {shown(name)}; {advice}")
    if number not in ((None, 1) if len(named) == 1 else range(1, len(named) + 1)):
        raise GlaiveError(f"number: say which {shown(name)} is meant, from 1 to {len(named)}")
    character, item = named[(number or 1) - 1]
    merged = {**item.stored_override, **as_json(keys)}
    item = replace(item, stored_override={k: v for k, v in merged.items() if v is not None})
    assessor = rules.assessor_for(sheet.file, character)
    assessor.assess_item(item, assessor.fighter(character))  # Refuses what cannot be meant.
    return sheet.holding(sheet.document.corrected(item.key, item.stored_override))


def _risk(document: Document, style: Style | None, result: bytes) -> str:
    """Why writing `result` over this document may lose something, if it may."""
    presumed = document.survey.presumed
    if presumed and not presumed <= open_document(result, or_unowned=True).survey.sealed:
        return _UNPROVEN
    return document.risk(style)


def _loses_nothing(sheet: Sheet, result: bytes, is_safe: bool, old: bytes) -> bool:
    """Whether `old` differs from the sheet only in additions that are proven ours."""
    if old == sheet.data or not is_safe:
        return is_safe
    try:
        document = open_document(old, or_unowned=True)
        is_same = document.stripped() == sheet.document.stripped()
        return is_same and not _risk(document, None, result)
    except GlaiveError:
        return False
