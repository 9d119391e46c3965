"""A GCS sheet in XML."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from glaive_gcs.adapters.gcs.fields import MalformedError
from glaive_gcs.adapters.gcs.sheet import Sheet
from glaive_gcs.adapters.gcs_xml import additions
from glaive_gcs.adapters.gcs_xml.convert import Converter
from glaive_gcs.adapters.proof import Survey
from glaive_gcs.adapters.xml.document import XmlDocument
from glaive_gcs.adapters.xml.parse import XmlFile
from glaive_gcs.adapters.xml.splice import Splicer
from glaive_gcs.adapters.xml.tree import tagged
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.annotation import Annotation
from glaive_gcs.model.character import Character


class GcsXmlDocument(XmlDocument):
    def __init__(self, file: XmlFile) -> None:
        super().__init__(file)
        converter = Converter(file)
        try:
            sheet = Sheet(converter.sheet())
            self._character = sheet.character
        except MalformedError as error:
            line = file.line_of(converter.element_of(error.row))
            raise GlaiveError(error.problem, line=line) from None
        self._elements = {key: converter.element_of(row) for key, row in sheet.rows.items()}

    @property
    def characters(self) -> Sequence[Character]:
        return (self._character,)

    def line_of(self, key: int) -> int:
        element = self._elements[key]
        return self._file.line_of(next(iter(tagged(element, "description", "name")), element))

    def _add(self, splicer: Splicer, root: Element, annotations: Sequence[Annotation]) -> None:
        (annotation,) = annotations
        # `root` may be that of a stripped copy, which has the same gear in the same order.
        ours = tagged(self._file.root.iter(), *additions.EQUIPMENT)
        theirs = tagged(root.iter(), *additions.EQUIPMENT)
        twins = dict(zip(ours, theirs, strict=True))
        gear = {item.key: twins[self._elements[item.key]] for item in annotation.items}
        additions.add(splicer, root, annotation, gear)

    def _remove(self, splicer: Splicer, root: Element, survey: Survey) -> None:
        additions.remove(splicer, root, survey)
