"""Our additions to an XML sheet, made only of what its own release loads, shows and saves.

Those releases drop any element that they do not know, so the digest travels in a stamp within
text that they keep, and the stats for other programs are not stored at all.
"""

from collections.abc import Mapping

from glaive_gcs.adapters.gcs.marks import FOOTER, SIGNATURE
from glaive_gcs.adapters.xml import blocks
from glaive_gcs.adapters.xml.parse import Element
from glaive_gcs.adapters.xml.splice import Node, Splicer
from glaive_gcs.adapters.xml.tree import child, children, number_or_none, text
from glaive_gcs.model.annotation import PREFIX, Annotation, ItemAnnotation

EQUIPMENT = ("equipment", "equipment_container")

_FIRST_WITH_NOTE_ROWS = 3
_FIRST_WITH_MODIFIERS = 5
_MODIFIER_PARTS = {"name", "reference", "categories", "cost", "weight", "prereq_list"}


def file_version(root: Element) -> int:
    return int(number_or_none(root.get("version", "")) or 0)


def add(
    splicer: Splicer, root: Element, annotation: Annotation, gear: Mapping[int, Element]
) -> None:
    version = file_version(root)
    for item in annotation.items:
        if version >= _FIRST_WITH_MODIFIERS:
            splicer.append(gear[item.key], [_stat_line(item)])
        else:
            block = blocks.marked([item.line], blocks.stamp(item.digest))
            _add_to_notes(splicer, gear[item.key], block)
    lines = blocks.summary_lines(annotation.summary)
    summary = blocks.marked(lines, blocks.stamp(annotation.digest))
    if version >= _FIRST_WITH_NOTE_ROWS:
        note = Node("note", [Node("text", f"{summary}\n{FOOTER}")], 'version="1"')
        _add_note_row(splicer, root, note)
    elif (profile := child(root, "profile")) is not None:
        _add_to_notes(splicer, profile, summary)
    elif version:
        splicer.append(root, [Node("profile", [Node("notes", summary)])])
    else:
        _add_to_notes(splicer, root, summary)


def remove(splicer: Splicer, root: Element) -> None:
    """Looks in every place, since a newer release may have saved the sheet in the meantime."""
    for item in root.iter(*EQUIPMENT):
        _remove_blocks(splicer, child(item, "notes"))
        for modifier in children(item, "eqp_modifier"):
            if stat_line_digest(modifier) is not None:
                splicer.remove(modifier)
    for notes in _summary_places(root):
        _remove_blocks(splicer, notes)
        if (owner := notes.getparent()) is not root:
            splicer.remove_if_emptied(owner)
    splicer.remove_if_emptied(child(root, "note_list"))


def stat_line_digest(modifier: Element) -> str | None:
    """None unless it is ours. One that the player has given an effect has become theirs."""
    if not text(modifier, "name").startswith(PREFIX) or text(modifier, "reference") != SIGNATURE:
        return None
    amounts = text(modifier, "cost") + text(modifier, "weight")
    if {part.tag for part in modifier} - _MODIFIER_PARTS or set(amounts) & set("123456789"):
        return None
    return blocks.stamped_digest(text(modifier, "categories/category"))


def item_digest(item: Element) -> str | None:
    found = [stat_line_digest(modifier) for modifier in children(item, "eqp_modifier")]
    found += _digests(children(item, "notes"))
    return next((digest for digest in found if digest is not None), None)


def summary_digest(root: Element) -> str | None:
    return next(iter(_digests(_summary_places(root))), None)


def _digests(places: list[Element]) -> list[str]:
    return [block.digest for notes in places for block in blocks.find_blocks(notes.text or "")]


def _summary_places(root: Element) -> list[Element]:
    rows = [body for notes in children(root, "note_list") for body in notes.iter("text")]
    return children(root, "notes") + children(root, "profile/notes") + rows


def _stat_line(item: ItemAnnotation) -> Node:
    """Marked as in a JSON sheet, so that it is still found once GCS has converted the file."""
    parts = [
        Node("name", PREFIX + blocks.harmless(item.line)),
        Node("reference", SIGNATURE),
        Node("categories", [Node("category", blocks.stamp(item.digest))]),
    ]
    return Node("eqp_modifier", parts, 'version="1"')


def _add_note_row(splicer: Splicer, root: Element, note: Node) -> None:
    notes = child(root, "note_list")
    if notes is None:
        splicer.append(root, [Node("note_list", [note])])
    else:
        splicer.append(notes, [note])


def _add_to_notes(splicer: Splicer, owner: Element, block: str) -> None:
    notes = child(owner, "notes")
    if notes is None:
        splicer.append(owner, [Node("notes", block)])
    else:
        splicer.insert_text(notes, "\n" + block if notes.text else block)


def _remove_blocks(splicer: Splicer, notes: Element | None) -> None:
    if notes is None:
        return
    written, footer = notes.text or "", "\n" + FOOTER
    places = (block.place for block in blocks.find_blocks(written))
    ranges = [(start, end + len(footer) * written.startswith(footer, end)) for start, end in places]
    splicer.delete_text(notes, ranges)
