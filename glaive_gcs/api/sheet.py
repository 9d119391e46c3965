"""One character file, opened."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from glaive_gcs.adapters.detect import NotASheetError, open_document
from glaive_gcs.adapters.document import Document
from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.assess.assessment import Assessment
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.character import Character
from glaive_gcs.workspace.disk import Snapshot, read_file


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


@contextmanager
def open_sheet(path: Path) -> Iterator[Sheet]:
    """Any error raised meanwhile that names no file is given this one's name."""
    try:
        snapshot = read_file(path)
        yield Sheet(snapshot, open_document(snapshot.data))
    except GlaiveError as error:
        raise error.in_file(path) from None


def first_character(path: Path) -> Character:
    with open_sheet(path) as sheet:
        return sheet.document.characters[0]


def refuse_to_replace_sheet(path: Path, data: bytes, *, or_damaged: bool = False) -> None:
    """Raises if `data`, which `path` holds now, is a character sheet, whatever its name.

    `or_damaged` also protects what is too broken to identify, as it may be a sheet that can be
    mended. Libraries go without that, since a broken one of their own looks just the same.
    """
    try:
        open_document(data)
    except GlaiveError as error:
        if isinstance(error, NotASheetError) or not (or_damaged and data.strip()):
            return
    raise GlaiveError("this is a character sheet, so it is unchanged; name another", str(path))
