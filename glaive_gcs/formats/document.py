"""What every sheet format offers."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from glaive_gcs.core.model.annotation import Annotation, EditedRow, Style
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.physique import Physique

Generation = Literal["gcs", "gcs-1", "gcs-xml", "gca5"]
"""Which programs open a file: today's GCS, GCS 4.20 to 4.29, GCS up to 4.19, or GCA 5."""

EDITED = "part of the annotation has been edited or replaced"


class Outdated(NamedTuple):
    """A figure that the sheet shows and should not, or should show and does not."""

    key: int | None = None
    """The `Item.key` that it is about; None for the character."""
    problem: str = ""
    """Empty where there is no more to say than that it is out of date."""
    character: int = 0
    """Whose it is, by their place in the file."""


class EditPlan(NamedTuple):
    """The edits that give a sheet its annotations. `annotate` applies them; `check` reads them."""

    outdated: Sequence[Outdated]
    result: Callable[[], bytes]
    """It may differ from the sheet in wording although no figure is outdated."""
    warnings: Sequence[str] = ()


@dataclass
class Survey:
    """The verdicts on all the rows of one file that bear our marks."""

    sealed: Counter[str] = field(default_factory=Counter)
    """The seals of the rows that are proven ours."""
    presumed: Counter[str] = field(default_factory=Counter)
    """The same for rows that never had a seal and read as ours. They go only with a backup."""
    edited: list[EditedRow] = field(default_factory=list)

    def is_ours(
        self, row: EditedRow, seal: str, *, proven: bool, reads_as_ours: Callable[[], bool]
    ) -> bool:
        """Records the verdict on a row. `seal` is of what it says now."""
        if proven:
            self.sealed[seal] += 1
        elif reads_as_ours():
            self.presumed[seal] += 1
        else:
            self.edited.append(row)
            return False
        return True


class Document(Protocol):
    """A character file as it was read. It never changes; edits come back as new bytes."""

    generation: Generation
    is_unowned: bool
    """It is a template or a library, and its one character only stands in for a wielder."""

    @property
    def characters(self) -> Sequence[Character]:
        """As if the file had nothing of ours, but for its digests and the rules that it carries."""

    @property
    def outfitted(self) -> Sequence[Character]:
        """The same, less what equipment does not need, where leaving that out is quicker.

        That is natural attacks, natural DR, the body plan, and any character who has neither
        equipment nor an annotation.
        """

    @property
    def survey(self) -> Survey:
        """Which of the rows that bear our marks are ours to remove."""

    def physique(self) -> Physique:
        """The first character as a target. Only `hit` needs it, so it is read when asked for."""

    def line_of(self, key: int) -> int:
        """The line on which the item or trait with this key is named."""

    def nearest_style(self, style: Style) -> tuple[Style, str]:
        """The way of annotating that this file can hold, and what to tell the user about it."""

    def plan(self, annotations: Sequence[Annotation]) -> EditPlan:
        """For one annotation per character, in place of any earlier ones."""

    def stripped(self) -> bytes:
        """The file without anything that a plan added and nobody has changed."""

    def risk(self, style: Style | None) -> str:
        """What may be lost by annotating it this way, or with None by stripping it, if anything."""

    def corrected(self, key: int, corrections: Mapping[str, object]) -> bytes:
        """The file with these as all the player's corrections on one item."""
