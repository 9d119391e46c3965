"""A GCS sheet in XML."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from xml.etree.ElementTree import Element

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.annotation import Annotation
from glaive_gcs.core.model.physique import Physique
from glaive_gcs.formats.document import Generation
from glaive_gcs.formats.gcs.fields import MalformedError
from glaive_gcs.formats.gcs.our_attacks import OurAttacks
from glaive_gcs.formats.gcs.physique import read_physique
from glaive_gcs.formats.gcs.sheet import Sheet
from glaive_gcs.formats.gcs_xml import additions
from glaive_gcs.formats.gcs_xml.convert import Converter
from glaive_gcs.formats.xml.document import XmlDocument
from glaive_gcs.formats.xml.parse import XmlFile
from glaive_gcs.formats.xml.splice import Splicer
from glaive_gcs.formats.xml.tree import tagged


class GcsXmlDocument(XmlDocument):
    generation: Generation = "gcs-xml"
    summaries, _remove = staticmethod(additions.summary_blocks), staticmethod(additions.remove)

    def __init__(self, file: XmlFile) -> None:
        super().__init__(file)
        self._converter = converter = Converter(file)
        with self._naming_the_line():
            self._root = converter.sheet()
            self._sheet = sheet = Sheet(OurAttacks(self._root))
            self.characters = (replace(sheet.character, carried=self.carried_rules(file.root)),)
        self._elements = {key: converter.element_of(row) for key, row in sheet.rows.items()}

    def physique(self) -> Physique:
        with self._naming_the_line():
            return read_physique(self._root, self._sheet)

    def line_of(self, key: int) -> int:
        element = self._elements[key]
        return self._file.line_of(next(iter(tagged(element, "description", "name")), element))

    def corrected(self, key: int, corrections: Mapping[str, object]) -> bytes:
        item = self._elements[key]
        if item is self._file.root:
            raise GlaiveError("this old sheet has no row for its punch and kick to be corrected on")
        splicer = Splicer(self._file)
        additions.remove_correction(splicer, item)
        file = self._file.edited(splicer.result())
        splicer, place = Splicer(file), [*self._file.root.iter(item.tag)].index(item)
        if corrections:
            additions.add_correction(splicer, [*file.root.iter(item.tag)][place], corrections)
        return splicer.result()

    @contextmanager
    def _naming_the_line(self) -> Iterator[None]:
        try:
            yield
        except MalformedError as error:
            line = self._file.line_of(self._converter.element_of(error.row))
            raise GlaiveError(error.problem, line=line) from None

    def _add(self, splicer: Splicer, root: Element, annotations: Sequence[Annotation]) -> None:
        (annotation,) = annotations
        # `root` may be that of a stripped copy, which has the same gear in the same order.
        ours = tagged(self._file.root.iter(), *additions.EQUIPMENT)
        theirs = tagged(root.iter(), *additions.EQUIPMENT)
        twins = dict(zip(ours, theirs, strict=True))
        gear = {item.key: twins[self._elements[item.key]] for item in annotation.items}
        additions.add(splicer, root, annotation, gear)
