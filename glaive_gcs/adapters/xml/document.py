"""The part of annotating and stripping that is the same for every XML format."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from glaive_gcs.adapters.xml.parse import Element, XmlFile, parse_xml
from glaive_gcs.adapters.xml.splice import Splicer
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.annotation import Annotation
from glaive_gcs.model.character import Character


class XmlDocument(ABC):
    def __init__(self, file: XmlFile) -> None:
        self._file = file

    @property
    @abstractmethod
    def characters(self) -> Sequence[Character]: ...

    @property
    def outfitted(self) -> Sequence[Character]:
        return self.characters

    def stripped(self) -> bytes:
        return self._plain().data

    def annotated(self, annotations: Sequence[Annotation]) -> bytes:
        file = self._plain()
        splicer = Splicer(file)
        self._add(splicer, file.root, annotations)
        result = splicer.result()
        self._check_undo(result, file.data)
        return result

    @abstractmethod
    def _add(self, splicer: Splicer, root: Element, annotations: Sequence[Annotation]) -> None:
        """Annotates a file that has no additions of ours."""

    @abstractmethod
    def _remove(self, splicer: Splicer, root: Element) -> None: ...

    def _plain(self) -> XmlFile:
        """The file without our additions. Parsing it again proves that nothing was broken."""
        plain = self._stripped(self._file)
        return self._file if plain == self._file.data else parse_xml(plain)

    def _stripped(self, file: XmlFile) -> bytes:
        splicer = Splicer(file)
        self._remove(splicer, file.root)
        return splicer.result()

    def _check_undo(self, annotated: bytes, plain: bytes) -> None:
        """Broken RTF or a stray mark could swallow our text; better to write nothing."""
        if self._stripped(parse_xml(annotated)) != plain:
            raise GlaiveError(
                "the notes in this file are too damaged to add to safely; "
                "open it in its own program and save it again"
            )
