"""A GCA5 save of one character or several. Our text goes in its notes, and our data in tags."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.annotation import Annotation, CarriedRules
from glaive_gcs.core.model.physique import Physique
from glaive_gcs.formats.blocks import Block, find_blocks, marked, summary_lines
from glaive_gcs.formats.document import Generation
from glaive_gcs.formats.gca5 import rtf
from glaive_gcs.formats.gca5.physique import read_physique
from glaive_gcs.formats.gca5.reader import CharacterReader
from glaive_gcs.formats.gca5.stored import (
    DATA_TAG,
    OVERRIDE_TAG,
    data_tag,
    override_tag,
    stored_data,
    tags,
    tags_named,
)
from glaive_gcs.formats.xml.document import JudgeFor, XmlDocument
from glaive_gcs.formats.xml.parse import XmlFile
from glaive_gcs.formats.xml.runs import Range, written_at
from glaive_gcs.formats.xml.splice import Node, Splicer
from glaive_gcs.formats.xml.tree import child, children, text

_TRAITS = "character/traits/*/trait"
"""A trait's key is its place among these: GCA's own keys repeat between characters."""


class Gca5Document(XmlDocument):
    generation: Generation = "gca5"

    def __init__(self, file: XmlFile) -> None:
        super().__init__(file)
        found = children(file.root, "character")
        if not found:
            raise GlaiveError("this GCA5 save holds no character; save it again from GCA")
        self._traits = children(file.root, _TRAITS)
        keys = {trait: key for key, trait in enumerate(self._traits)}
        self.characters = tuple(
            replace(CharacterReader(file, each, keys).read(), carried=self.carried_rules(each))
            for each in found
        )

    def physique(self) -> Physique:
        first = children(self._file.root, "character")[0]
        return read_physique(first, self.characters[0], self._traits)

    def line_of(self, key: int) -> int:
        name = child(self._traits[key], "name")
        return self._file.line_of(self._traits[key] if name is None else name)

    def corrected(self, key: int, corrections: Mapping[str, object]) -> bytes:
        splicer = Splicer(self._file)
        for block in children(self._traits[key], "extended"):
            _remove_tags(splicer, block, OVERRIDE_TAG)
        file = self._file.edited(splicer.result())
        splicer, trait = Splicer(file), children(file.root, _TRAITS)[key]
        if corrections:
            splicer.append(trait, _add_tag(splicer, trait, "extended", override_tag(corrections)))
        return splicer.result()

    def carried_rules(self, character: Element) -> CarriedRules | None:
        rules = stored_data(tags(character, "tags")).get("rules")
        return CarriedRules(rules) if type(rules) is dict else None

    def summaries(self, character: Element) -> list[Block]:
        return [each for notes in children(character, "notes") for each in _blocks_in(notes)]

    def _add(self, splicer: Splicer, root: Element, annotations: Sequence[Annotation]) -> None:
        traits = children(root, _TRAITS)
        for character, whole in zip(children(root, "character"), annotations, strict=True):
            for item in whole.items:
                trait, block, missing = traits[item.key], marked([item.line]), []
                if (ref := child(trait, "ref")) is None:
                    missing.append(Node("ref", [Node("usernotes", block)]))
                else:
                    splicer.append(ref, _add_note(splicer, ref, "usernotes", block))
                missing += _add_tag(splicer, trait, "extended", data_tag(item.digest, item.data))
                splicer.append(trait, missing)
            missing = _add_note(splicer, character, "notes", marked(summary_lines(whole.summary)))
            tag = data_tag(whole.digest, whole.data, rules=whole.rules)
            splicer.append(character, missing + _add_tag(splicer, character, "tags", tag))

    def _remove(self, splicer: Splicer, root: Element, judge_for: JudgeFor) -> None:
        for number, character in enumerate(children(root, "character")):
            traits = children(character, "traits/*/trait")
            places = [(character, child(character, "notes"))]
            places += ((trait, child(trait, "ref/usernotes")) for trait in traits)
            found = [(it, notes, _blocks_in(notes)) for it, notes in places if notes is not None]
            judge = judge_for(character, [each for *_, blocks in found for each in blocks], number)
            for owner, notes, blocks in found:
                name = text(owner, "name")
                _delete(splicer, notes, [each.place for each in blocks if judge(owner, name, each)])
            _remove_tags(splicer, child(character, "tags"), DATA_TAG)
            for trait in traits:
                splicer.remove_if_emptied(child(trait, "ref"))
                _remove_tags(splicer, child(trait, "extended"), DATA_TAG)


def _add_note(splicer: Splicer, owner: Element, name: str, block: str) -> list[Node]:
    """Adds to the notes of `owner`, or returns the element that it lacks."""
    notes = child(owner, name)
    if notes is None:
        return [Node(name, block)]
    old = notes.text or ""
    if rtf.is_rtf(old):
        splicer.insert_text(notes, rtf.paragraphs(block), old.rfind("}") if "}" in old else None)
    else:
        splicer.insert_text(notes, "\n" + block if old else block)
    return []


def _add_tag(splicer: Splicer, owner: Element, name: str, tag: Node) -> list[Node]:
    """Adds to the tags of `owner`, or returns the element that it lacks."""
    block = child(owner, name)
    if block is None:
        return [Node(name, [tag], 'count="1"')]
    splicer.add_to_count(block, 1)
    splicer.append(block, [tag])
    return []


def _blocks_in(notes: Element) -> list[Block]:
    return find_blocks(rtf.plain_text(notes.text or ""))


def _delete(splicer: Splicer, notes: Element, places: list[Range]) -> None:
    written = notes.text or ""
    if places and rtf.is_rtf(written):
        places = list(rtf.deletable(written, written_at(rtf.runs(written), places)))
    splicer.delete_text(notes, places)


def _remove_tags(splicer: Splicer, block: Element | None, name: str) -> None:
    if block is not None and (doomed := tags_named(block, name)):
        for tag in doomed:
            splicer.remove(tag)
        splicer.add_to_count(block, -len(doomed))
        splicer.remove_if_emptied(block)
