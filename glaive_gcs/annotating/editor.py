"""Annotating or stripping one sheet."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from glaive_gcs.adapters.detect import open_document
from glaive_gcs.adapters.document import HoldsRows
from glaive_gcs.annotating.annotation import annotation_of
from glaive_gcs.errors import GlaiveError
from glaive_gcs.files import File, Saved
from glaive_gcs.roster.choice import RuleChoice
from glaive_gcs.roster.sheet import Sheet

_NO_ROWS = "written without rollable rows, which only GCS's JSON sheets can hold"
_UNPROVEN = "our earlier rows had no seals, so an edit to one may have gone with them"


class Edit(NamedTuple):
    """What became of one sheet."""

    file: File
    changed: bool
    """The result differs from the sheet that was read."""
    saved: Saved | None = None
    """None for a diff."""
    diff: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def written(self) -> bool:
        return self.saved is not None and self.saved.written


@dataclass(frozen=True)
class Editor:
    """Annotates, or strips if there are no `rules`."""

    rules: RuleChoice | None
    targets: Mapping[File, File | GlaiveError] | None
    """Where each sheet's result goes, or why it has nowhere to go. None only makes diffs."""
    rows: bool | None = None
    """Whether to add rollable attacks. None keeps what each sheet has."""

    def __call__(self, sheet: Sheet) -> Edit:
        before, (after, warnings) = sheet.data, self._edited(sheet)
        edited = dict.fromkeys(sheet.document.survey.edited)
        warnings += tuple(f"{row.problem}; {row.remedy}" for row in edited)
        if self.targets is None:
            from glaive_gcs.annotating.diff import diff_text

            diff = diff_text(str(sheet.file), before, after) if after != before else ""
            return Edit(sheet.file, after != before, diff=diff, warnings=warnings)
        target = self.targets[sheet.file]
        if isinstance(target, GlaiveError):
            raise target
        saved = target.save(after, partial(_loses_nothing, sheet, after), (sheet.file, before))
        unproven = saved.backup and target == sheet.file and sheet.document.survey.presumed
        warnings += tuple(f"{_UNPROVEN}; {each}" if unproven else each for each in saved.warnings)
        return Edit(sheet.file, after != before, saved, warnings=warnings)

    def _edited(self, sheet: Sheet) -> tuple[bytes, tuple[str, ...]]:
        if self.rules is None:
            return sheet.document.stripped(), ()
        document, assessments = sheet.document, sheet.assessments(self.rules)
        warnings = [text for each in assessments for text in each.warnings]
        if isinstance(document, HoldsRows):
            annotations = [annotation_of(each, self.rows) for each in assessments]
            data, about_rows = document.annotated_with_rows(annotations)
        else:
            data = document.annotated([annotation_of(each, rows=False) for each in assessments])
            about_rows = [_NO_ROWS] if self.rows else []
        return data, (*warnings, *about_rows)


def _loses_nothing(sheet: Sheet, result: bytes, old: bytes) -> bool:
    """Whether `old` differs from the sheet only in additions that are proven ours."""
    try:
        document = sheet.document if old == sheet.data else open_document(old)
        if document is not sheet.document and document.stripped() != sheet.document.stripped():
            return False
        presumed = document.survey.presumed
        return not presumed or presumed <= open_document(result).survey.sealed
    except GlaiveError:
        return False
