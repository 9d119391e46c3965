"""One character file, opened."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from glaive_gcs.adapters.detect import open_document
from glaive_gcs.adapters.document import Document
from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.assess.assessment import Assessment
from glaive_gcs.errors import GlaiveError
from glaive_gcs.files.disk import Snapshot, read_file
from glaive_gcs.render.annotation import annotation_of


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

    def annotated(self, assessments: list[Assessment]) -> bytes:
        return self.document.annotated([annotation_of(each) for each in assessments])


@contextmanager
def open_sheet(path: Path) -> Iterator[Sheet]:
    """Any error raised meanwhile that names no file is given this one's name."""
    try:
        snapshot = read_file(path)
        yield Sheet(snapshot, open_document(snapshot.data))
    except GlaiveError as error:
        raise error.in_file(path) from None
