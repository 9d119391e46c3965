"""Annotating or stripping one sheet."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from glaive_gcs.adapters.detect import open_document
from glaive_gcs.adapters.document import Document, HoldsRows
from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.sheet import Sheet
from glaive_gcs.errors import GlaiveError
from glaive_gcs.files.disk import Snapshot, keep_copy, read_file, write_file
from glaive_gcs.render.annotation import annotation_of

_NO_ROWS = "written without rollable rows, which only GCS's JSON sheets can hold"


class Edit(NamedTuple):
    """What became of one sheet."""

    path: Path
    target: Path | None
    changed: bool
    """The result differs from the sheet that was read."""
    written: bool = False
    diff: str = ""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Editor:
    """Annotates, or strips if there are no `rules`."""

    rules: RuleChoice | None
    targets: Mapping[Path, Path | GlaiveError] | None
    """Where each sheet's result goes, or why it has nowhere to go. None only makes diffs."""
    rows: bool | None = None
    """Whether to add rollable attacks. None keeps what each sheet has."""

    def __call__(self, sheet: Sheet) -> Edit:
        before, (after, warnings) = sheet.snapshot.data, self._edited(sheet)
        if self.targets is None:
            from glaive_gcs.render.diff import diff_text

            diff = diff_text(str(sheet.path), before, after) if after != before else ""
            return Edit(sheet.path, None, after != before, diff=diff, warnings=warnings)
        target = self.targets[sheet.path]
        if isinstance(target, GlaiveError):
            raise target
        if target != sheet.path and (displaced := _something_else_at(target, sheet, after)):
            warnings += (f"{target} held something else, which is kept as {keep_copy(displaced)}",)
        written = write_file(target, after, was=sheet.snapshot)
        return Edit(sheet.path, target, after != before, written, warnings=warnings)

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


def _something_else_at(target: Path, sheet: Sheet, result: bytes) -> Snapshot | None:
    """What a mistyped output path would destroy: anything but another state of this character."""
    if not os.path.isfile(target):  # noqa: PTH113 - Path.is_file raises where access is denied
        return None
    there = read_file(target)
    if there.data in (b"", sheet.snapshot.data, result):
        return None
    try:
        theirs = _names(open_document(there.data), target)
    except GlaiveError:
        return there
    return None if theirs == _names(sheet.document, sheet.path) else there


def _names(document: Document, path: Path) -> list[str]:
    return [each.name or path.name for each in document.characters]
