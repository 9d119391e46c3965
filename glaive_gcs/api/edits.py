"""Annotating or stripping one sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.sheet import Sheet
from glaive_gcs.errors import GlaiveError
from glaive_gcs.files.disk import write_file
from glaive_gcs.model.annotation import Annotation
from glaive_gcs.render.annotation import annotation_of

_NO_ROWS = (
    "annotated without rollable rows, which only GCS's JSON sheets can hold; "
    "its stat lines have the same figures"
)


@runtime_checkable
class _HoldsRows(Protocol):
    """A document that writes an annotation's rollable attacks."""

    def row_warnings(self, annotations: Sequence[Annotation]) -> Sequence[str]:
        """Where its own program will not show a row as the annotation has it."""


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
        written = write_file(target, after, was=sheet.snapshot)
        return Edit(sheet.path, target, after != before, written, warnings=warnings)

    def _edited(self, sheet: Sheet) -> tuple[bytes, tuple[str, ...]]:
        if self.rules is None:
            return sheet.document.stripped(), ()
        assessments = sheet.assessments(self.rules)
        document, warnings = (
            sheet.document,
            [text for each in assessments for text in each.warnings],
        )
        if isinstance(document, _HoldsRows):
            annotations = [annotation_of(each, self.rows) for each in assessments]
            warnings += document.row_warnings(annotations)
        else:
            annotations = [annotation_of(each, rows=False) for each in assessments]
            warnings += [_NO_ROWS] if self.rows else []
        return document.annotated(annotations), tuple(warnings)
