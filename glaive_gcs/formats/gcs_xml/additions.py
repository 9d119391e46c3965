"""Our additions to an XML sheet, made only of what its own release loads, shows and saves.

Those releases drop any element that they do not know, so the digest travels in a closing mark
within text that they keep, and the stats for other programs are not stored at all.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from xml.etree.ElementTree import Element

from glaive_gcs.core.model.annotation import FOOTER, PAGE_MARK, PREFIX, Annotation, ItemAnnotation
from glaive_gcs.core.model.units import number_or_none
from glaive_gcs.formats import blocks
from glaive_gcs.formats.blocks import Block
from glaive_gcs.formats.corrections import MARKED_LINE, corrections_line
from glaive_gcs.formats.xml.document import JudgeFor
from glaive_gcs.formats.xml.splice import Node, Splicer
from glaive_gcs.formats.xml.tree import child, children, tagged, text

EQUIPMENT = ("equipment", "equipment_container")

_FIRST_WITH_NOTE_ROWS = 3
_FIRST_WITH_MODIFIERS = 5
_NONZERO = re.compile("[1-9]")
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
            block = blocks.marked([item.line], item.digest)
            _add_to_notes(splicer, gear[item.key], block)
    lines = blocks.summary_lines(annotation.summary)
    summary = blocks.marked(lines, blocks.with_rules(annotation.digest, annotation.rules))
    if version >= _FIRST_WITH_NOTE_ROWS:
        note = Node("note", [Node("text", f"{summary}\n{FOOTER}")], 'version="1"')
        if (notes := child(root, "note_list")) is None:
            splicer.append(root, [Node("note_list", [note])])
        else:
            splicer.append(notes, [note])
    elif (profile := child(root, "profile")) is not None:
        _add_to_notes(splicer, profile, summary)
    elif version:
        splicer.append(root, [Node("profile", [Node("notes", summary)])])
    else:
        _add_to_notes(splicer, root, summary)


def remove(splicer: Splicer, root: Element, judge_for: JudgeFor) -> None:
    """Looks in every place, since a newer release may have saved the sheet in the meantime."""
    gear, places = tagged(root.iter(), *EQUIPMENT), _summary_places(root)
    everything = summary_blocks(root) + [block for item in gear for block in _item_blocks(item)]
    judge = judge_for(root, everything, 0)
    for item in gear:
        is_ours = partial(judge, item, text(item, "description"))
        for notes in children(item, "notes"):
            _remove_blocks(splicer, notes, is_ours)
        for modifier in children(item, "eqp_modifier"):
            if (block := _stat_line_block(modifier)) and is_ours(block):
                splicer.remove(modifier)
    for owner, notes in places:
        _remove_blocks(splicer, notes, partial(judge, root, ""))
        if owner is not root:
            splicer.remove_if_emptied(owner)
    splicer.remove_if_emptied(child(root, "note_list"))


def add_correction(splicer: Splicer, item: Element, keys: Mapping[str, object]) -> None:
    """It goes before any stat line, as if it had been there first."""
    mark, notes = f"(GLAIVE correction: {corrections_line(keys)})", child(item, "notes")
    if notes is not None and (lines := blocks.find_blocks(notes.text or "")):
        start = lines[0].place[0]
        splicer.insert_text(notes, f"\n{mark}" if start else f"{mark}\n", start)
    else:
        _add_to_notes(splicer, item, mark)


def remove_correction(splicer: Splicer, item: Element) -> None:
    for notes in children(item, "notes"):
        found = MARKED_LINE.finditer(notes.text or "")
        splicer.delete_text(notes, [each.span() for each in found])


def is_stat_line(modifier: Element) -> bool:
    """Whether readers pass over it: it is marked as ours and has no effect."""
    return _is_marked(modifier) and _is_bare(modifier)


def item_digest(item: Element) -> str | None:
    return _digest(_item_blocks(item))


def summary_digest(root: Element) -> str | None:
    return _digest(summary_blocks(root))


def _is_marked(modifier: Element) -> bool:
    return PREFIX in text(modifier, "name") and text(modifier, "reference").startswith(PAGE_MARK)


def _is_bare(modifier: Element) -> bool:
    amounts = text(modifier, "cost") + text(modifier, "weight")
    return {part.tag for part in modifier} <= _MODIFIER_PARTS and not _NONZERO.search(amounts)


def _stat_line_block(modifier: Element) -> Block | None:
    """With a seal that fits nothing if the player has filled in any other field."""
    if not _is_marked(modifier):
        return None
    closing = " ".join(each.text or "" for each in children(modifier, "categories/*"))
    block = blocks.closed_by(text(modifier, "name"), closing)
    untouched = text(modifier, "reference") == PAGE_MARK and not children(modifier, "prereq_list/*")
    return block if untouched and _is_bare(modifier) else block._replace(seal=blocks.BROKEN)


def _item_blocks(item: Element) -> list[Block]:
    lines = filter(None, map(_stat_line_block, children(item, "eqp_modifier")))
    return [*lines, *_blocks(children(item, "notes"))]


def _blocks(places: list[Element]) -> list[Block]:
    return [block for notes in places for block in blocks.find_blocks(notes.text or "")]


def _digest(found: list[Block]) -> str | None:
    """An edited block may stand beside the one that replaced it."""
    return max(found, key=lambda block: block.is_intact).digest if found else None


def summary_blocks(character: Element) -> list[Block]:
    return _blocks([notes for _, notes in _summary_places(character)])


def _summary_places(root: Element) -> list[tuple[Element, Element]]:
    """Each element whose text may hold a summary, after its parent."""
    owners = [root, *children(root, "profile")]
    rows = [row for notes in children(root, "note_list") for row in notes.iter()]
    places = [(owner, notes) for owner in owners for notes in children(owner, "notes")]
    return places + [(row, body) for row in rows for body in tagged(row, "text")]


def _stat_line(item: ItemAnnotation) -> Node:
    """Marked as in a JSON sheet, so that it is still found once GCS has converted the file."""
    name = PREFIX + blocks.harmless(item.line)
    parts = [
        Node("name", name),
        Node("reference", PAGE_MARK),
        Node("categories", [Node("category", blocks.closing_mark(name, item.digest))]),
    ]
    return Node("eqp_modifier", parts, 'version="1"')


def _add_to_notes(splicer: Splicer, owner: Element, block: str) -> None:
    notes = child(owner, "notes")
    if notes is None:
        splicer.append(owner, [Node("notes", block)])
    else:
        splicer.insert_text(notes, "\n" + block if notes.text else block)


def _remove_blocks(splicer: Splicer, notes: Element, is_ours: Callable[[Block], bool]) -> None:
    written, footer = notes.text or "", "\n" + FOOTER
    ranges = []
    for start, end in (block.place for block in blocks.find_blocks(written) if is_ours(block)):
        # A player may have typed between the summary and its closing sentence.
        at = written.find(footer, end)
        if at == end:
            ranges.append((start, at + len(footer)))
        elif at > end and PREFIX not in written[end:at]:
            ranges += [(start, end), (at, at + len(footer))]
        else:
            ranges.append((start, end))
    splicer.delete_text(notes, ranges)
