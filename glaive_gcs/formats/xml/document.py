"""The part of annotating and stripping that is the same for every XML format."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from xml.etree.ElementTree import Element

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.annotation import Annotation, CarriedRules, EditedRow, Style
from glaive_gcs.core.model.character import Character
from glaive_gcs.formats.blocks import Block, rules_in, seal_of
from glaive_gcs.formats.document import EDITED, EditPlan, Outdated, Survey
from glaive_gcs.formats.xml.parse import XmlFile
from glaive_gcs.formats.xml.splice import Splicer

Judge = Callable[[Element, str, Block], bool]
"""Given an owner, and its name if it is an item: whether its block is ours to remove."""
JudgeFor = Callable[[Element, Sequence[Block], int], Judge]
"""Takes a character, all of their blocks, and their place in the file."""

_NOTICES = {
    Style.ROWS: "written without rollable rows, which only GCS's JSON sheets can hold",
    Style.LIVE: "GCA and XML sheets run no scripts, so they get plain annotations",
}


class XmlDocument(ABC):
    characters: Sequence[Character]
    is_unowned = False

    def __init__(self, file: XmlFile) -> None:
        self._file = file

    @property
    def outfitted(self) -> Sequence[Character]:
        return self.characters

    @property
    def survey(self) -> Survey:
        return self._undone[1]

    def nearest_style(self, style: Style) -> tuple[Style, str]:
        return Style.PLAIN, _NOTICES.get(style, "")

    def plan(self, annotations: Sequence[Annotation]) -> EditPlan:
        result = cache(partial(self._annotated, annotations))
        # An edited line is out of date until a fresh one stands beside it.
        lacks_lines = self.survey.edited and result() != self._file.data
        edited = dict.fromkeys(row.character for row in self.survey.edited if lacks_lines)
        return EditPlan([Outdated(None, EDITED, number) for number in edited], result)

    def stripped(self) -> bytes:
        return self._plain().data

    def risk(self, style: Style | None) -> str:
        return ""

    def carried_rules(self, character: Element) -> CarriedRules | None:
        return rules_in(self.summaries(character))

    def reads_as_ours(
        self, block: Block, owner: Element, character: Element, blocks: Sequence[Block]
    ) -> bool:
        """Whether a marked block with no fitting seal may be removed all the same."""
        return False

    @abstractmethod
    def summaries(self, character: Element) -> list[Block]: ...

    @abstractmethod
    def _add(self, splicer: Splicer, root: Element, annotations: Sequence[Annotation]) -> None:
        """Annotates a file that has no additions of ours."""

    @abstractmethod
    def _remove(self, splicer: Splicer, root: Element, judge_for: JudgeFor) -> None: ...

    def _annotated(self, annotations: Sequence[Annotation]) -> bytes:
        file = self._plain()
        splicer = Splicer(file)
        self._add(splicer, file.root, annotations)
        result = splicer.result()
        # Broken RTF or a stray mark could swallow our text; better to write nothing.
        if self._undo(self._file.edited(result))[0] != file.data:
            raise GlaiveError(
                "the notes in this file are too damaged to add to safely; "
                "open it in its own program and save it again"
            )
        return result

    def _plain(self) -> XmlFile:
        """The file without our additions. Parsing it again proves that nothing was broken."""
        plain = self._undone[0]
        return self._file if plain == self._file.data else self._file.edited(plain)

    @cached_property
    def _undone(self) -> tuple[bytes, Survey]:
        return self._undo(self._file)

    def _undo(self, file: XmlFile) -> tuple[bytes, Survey]:
        splicer, survey = Splicer(file), Survey()

        def judge_for(character: Element, blocks: Sequence[Block], number: int) -> Judge:
            return lambda owner, name, block: survey.is_ours(
                EditedRow("summary" if owner is character else "stat line", name, number),
                seal_of(block.text),
                proven=block.is_intact,
                reads_as_ours=partial(self.reads_as_ours, block, owner, character, blocks),
            )

        self._remove(splicer, file.root, judge_for)
        return splicer.result(), survey
