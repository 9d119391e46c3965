"""One character file, opened."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from glaive_gcs.adapters.detect import open_document
from glaive_gcs.adapters.document import Document
from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.assess.assessment import Assessment
from glaive_gcs.errors import GlaiveError
from glaive_gcs.files.disk import Snapshot, read_file
from glaive_gcs.model.annotation import Annotation
from glaive_gcs.render.annotation import annotation_of

_NO_ROWS = (
    "annotated without rollable rows, which only GCS's JSON sheets can hold; "
    "its stat lines have the same figures"
)


@runtime_checkable
class _TakesRows(Protocol):
    """A document that writes an annotation's rollable attacks."""

    def row_warnings(self, annotations: Sequence[Annotation]) -> Sequence[str]:
        """Where its own program will not show a row as the annotation has it."""


class Annotated(NamedTuple):
    data: bytes
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class Sheet:
    snapshot: Snapshot
    document: Document

    @property
    def path(self) -> Path:
        return self.snapshot.path

    def assessments(self, rules: RuleChoice, *, unequipped: bool = False) -> list[Assessment]:
        assessor = rules.assessor_for(self.path)
        return [assessor.assess(each, unequipped=unequipped) for each in self.document.characters]

    def annotated(self, assessments: list[Assessment], rows: bool | None = None) -> bytes:
        """Unless `rows` says otherwise, it has rollable attacks if it had them before."""
        return self.annotated_with_warnings(assessments, rows).data

    def annotated_with_warnings(
        self, assessments: list[Assessment], rows: bool | None
    ) -> Annotated:
        document = self.document
        if rows and not isinstance(document, _TakesRows):
            return Annotated(self.annotated(assessments, rows=False), [_NO_ROWS])
        annotations = [annotation_of(each, rows) for each in assessments]
        data = document.annotated(annotations)
        if any(each.weapons for each in annotations) and isinstance(document, _TakesRows):
            return Annotated(data, document.row_warnings(annotations))
        return Annotated(data)


@contextmanager
def open_sheet(path: Path) -> Iterator[Sheet]:
    """Any error raised meanwhile that names no file is given this one's name."""
    try:
        snapshot = read_file(path)
        yield Sheet(snapshot, open_document(snapshot.data))
    except GlaiveError as error:
        raise error.in_file(path) from None
