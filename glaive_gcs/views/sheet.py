"""An assessment as a page: narrow for a terminal, wide for a wiki, or flat for a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem, Assessment
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.working import Step
from glaive_gcs.views import phrases
from glaive_gcs.views.corrections import correction_for
from glaive_gcs.views.json import sheet_record
from glaive_gcs.views.page import (
    Answer,
    Block,
    Cells,
    Code,
    Page,
    Table,
    Text,
    Title,
    indented,
    paragraph,
)
from glaive_gcs.views.phrases import NOTHING, working_text
from glaive_gcs.views.records import ItemRecord

# The JSON's keys, where it has them. Other programs rely on these too: add only at the end.
CSV_COLUMNS = (
    *("path", "character", "edition", "combat_st", "load_st"),
    *("item", "kind", "basis", "weight_lb", "length_ft"),
    *("usage", "attack", "grip", "usable", "wield_st", "skill_penalty"),
    *("damage", "damage_type", "armor_divisor", "stock_damage"),
    *("recovery", "ready_penalty", "ready_seconds", "reach"),
    *("ss", "acc", "half_damage_range_yd", "max_range_yd"),
    *("bow_load_st", "firing_st", "cock_seconds"),
    *("dr", "notes", "working"),
)

_MELEE = ("Melee", "Grip", "GLAIVE", "Stock", "Ready", "Reach", "Notes")
_RANGED = ("Ranged", "GLAIVE", "Stock", "Range", "Stock", "SS", "Acc", "Notes")
# Gear that is on no sheet has no stock figures, which leaves room for others.
_DESIGNED_MELEE = ("Melee", "Skill", "Grip", "Damage", "Penalty", "Ready", "Reach", "Notes")
_DESIGNED_RANGED = ("Ranged", "Skill", "Damage", "Firing ST", "Range", "SS", "Acc", "Notes")
_ARMOR = ("Armor", "Weight", "Basis", "Protection")
_SKIPPED = "Skipped (stock figures apply)"
_GUESSES = "Some figures are guesses. To correct them, paste this into glaive.toml and edit:"


class GearRow(NamedTuple):
    """The row of one attack, or of one piece of armor."""

    cells: tuple[str, ...]
    notes: tuple[str, ...]
    working: tuple[Step, ...]


_ItemRows = list[tuple[AssessedItem, list[GearRow]]]


def sheet_answer(assessment: Assessment, path: str, output_format: str, *, explain: bool) -> Answer:
    """For CSV, the rows alone: several characters share one row of `CSV_COLUMNS`."""
    if output_format == "json":
        return sheet_record(assessment, path, explain=explain)
    if output_format == "csv":
        rows = sheet_rows(assessment, path, explain=explain)
        return [Table.of_records(CSV_COLUMNS, rows)._replace(headings=())]
    return sheet_page(assessment, path, wide=output_format == "markdown", explain=explain)


def sheet_page(assessment: Assessment, path: str, *, wide: bool, explain: bool) -> Page:
    blocks = (_wide_blocks if wide else _narrow_blocks)(assessment, path, explain)
    return [Title(phrases.character_name(assessment)), *blocks]


def _narrow_blocks(assessment: Assessment, path: str, explain: bool) -> Iterator[Block]:
    yield paragraph(path, "dim", joined=True)
    yield paragraph(phrases.strength_line(assessment), joined=True)
    notes = [*phrases.natural_dr_lines(assessment), *_sheet_notes(assessment)]
    yield Text(notes, joined=True)
    if explain:
        yield working_text(phrases.sheet_working(assessment), joined=True)
    yield from narrow_tables(assessment.items, explain=explain)
    if not assessment.items:
        yield paragraph("No equipped weapon or armor that GLAIVE covers.")
    if assessment.skipped:
        yield paragraph(_SKIPPED, "bold")
        yield Text(phrases.skipped_lines(assessment.skipped), indent=2, joined=True)
    corrections = (correction_for(each, assessment.fighter) for each in assessment.items)
    # One TOML table for each name, since TOML refuses a second.
    if by_name := {lines.split("\n")[0]: lines for lines in corrections if lines}:
        yield paragraph(_GUESSES)
        yield from (Code(lines.split("\n")) for lines in by_name.values())


def _sheet_notes(assessment: Assessment) -> Iterator[str]:
    results = (it._replace(lines=it.in_full or it.lines) for it in assessment.house_results)
    return phrases.notes_on(replace(assessment, house_results=tuple(results)))


def narrow_tables(items: Sequence[AssessedItem], *, explain: bool) -> Iterator[Table]:
    """A weapon's name goes above its attacks. An item's notes go in the first table that has it."""
    introduced: set[int] = set()
    for headings, by_item in _sections(items):
        rows: list[Cells | Text] = []
        for assessed, own in by_item:
            about = _below(phrases.notes_on(assessed), phrases.item_working(assessed), explain)
            about = [] if id(assessed) in introduced else about
            introduced.add(id(assessed))
            if headings is _ARMOR:
                ((cells, notes, working),) = own
                notes_text, *steps = _below(notes, working, explain)
                rows += [cells, notes_text, *about, *steps]
                continue
            facts = phrases.item_facts(assessed)
            title = f"{assessed.item.name}: {facts}" if facts else assessed.item.name
            rows += [Text([title], style="cyan", hang=4), *about]
            for cells, notes, working in own:
                rows += [indented(cells), *_below(notes, working, explain)]
        yield Table(headings, rows, "ruled")


def _below(notes: Iterable[str], working: Iterable[Step], explain: bool) -> list[Text]:
    return [Text(list(notes), indent=4), working_text(working if explain else (), indent=6)]


def _wide_blocks(assessment: Assessment, path: str, explain: bool) -> Iterator[Block]:
    strength = phrases.strength_line(assessment) + (f", from {path}" if path else "")
    yield Text([strength, *phrases.natural_dr_lines(assessment)])
    yield Text(list(_sheet_notes(assessment)), bulleted=True)
    if explain:
        yield working_text(phrases.sheet_working(assessment))._replace(bulleted=True)
    yield from wide_tables(assessment.items, explain=explain)
    if assessment.skipped:
        yield paragraph(f"{_SKIPPED}:")
        yield Text(phrases.skipped_lines(assessment.skipped), bulleted=True)


def wide_tables(items: Sequence[AssessedItem], *, explain: bool = False) -> Iterator[Block]:
    """Each row names its item and ends in its notes. The working follows each table."""
    for headings, by_item in _sections(items):
        weapons, rows = headings is not _ARMOR, []
        for assessed, own in by_item:
            about = [phrases.item_facts(assessed) if weapons else "", *phrases.notes_on(assessed)]
            for row in own:
                *cells, remarks = (assessed.item.name, *row.cells) if weapons else (*row.cells, "")
                rows.append((*cells, "; ".join(filter(None, (remarks, *row.notes, *about)))))
                about = []
        first, *others = headings
        yield Table((first, "Attack", *others) if weapons else (*headings, "Notes"), rows)
        for assessed, own in by_item if explain else ():
            for row in own:
                yield Title(", ".join(dict.fromkeys((assessed.item.name, row.cells[0]))), 3)
                steps = (*phrases.item_working(assessed), *row.working)
                yield working_text(steps)._replace(bulleted=True)


def _sections(items: Sequence[AssessedItem]) -> Iterator[tuple[tuple[str, ...], _ItemRows]]:
    """The headings and rows of the melee, ranged and armor tables, unless they are empty."""
    stock = any(mode.source.stock_damage for each in items for mode in each.modes)
    layouts: dict[tuple[str, ...], Callable[[AssessedItem], Iterator[GearRow]]] = {
        _MELEE if stock else _DESIGNED_MELEE: partial(_attack_rows, ranged=False, stock=stock),
        _RANGED if stock else _DESIGNED_RANGED: partial(_attack_rows, ranged=True, stock=stock),
        _ARMOR: armor_rows,
    }
    for headings, rows_of in layouts.items():
        if by_item := [(each, rows) for each in items if (rows := _distinct(rows_of(each)))]:
            yield headings, by_item


def _attack_rows(assessed: AssessedItem, *, ranged: bool, stock: bool) -> Iterator[GearRow]:
    modes = [mode for mode in assessed.modes if phrases.is_ranged(mode) == ranged]
    for label, mode in phrases.labelled(modes):
        source, stats, damage = mode.source, mode.stats, phrases.damage_text(mode)
        skill = source.skills[0].replace("Two-Handed", "2H") if source.skills else NOTHING
        names = (label,) if stock else (phrases.usage_text(mode), skill)
        stock_damage, stock_yards = source.stock_damage or NOTHING, source.stock_range or NOTHING
        if ranged:
            flight, draw, yards = stats.flight, stats.draw, phrases.range_text(stats)
            firing_st = format_number(draw.firing_st) if draw and draw.firing_st else NOTHING
            shot = (stock_damage, yards, stock_yards) if stock else (firing_st, yards)
            aim = (str(flight.ss), str(flight.acc)) if flight else (NOTHING, NOTHING)
            figures = (damage, *shot, *aim)
        else:
            grip = "" if assessed.profile.kind is Kind.NATURAL else stats.grip
            penalty = format_number(stats.readying.penalty) if stats.readying else NOTHING
            last = (phrases.ready_text(stats.readying), phrases.reach_text(stats))
            figures = (grip, damage, stock_damage if stock else penalty, *last)
        cells = (*names, *figures, ", ".join(phrases.remarks(stats)))
        yield GearRow(cells, tuple(phrases.mode_notes(mode)), phrases.mode_working(mode))


def armor_rows(assessed: AssessedItem) -> Iterator[GearRow]:
    """One row, if the item gives DR."""
    if armor := assessed.armor:
        item, profile = assessed.item, assessed.profile
        cells = (
            item.name if item.equipped else f"{item.name} (not equipped)",
            phrases.pounds(profile.weight_lb) if armor.proportional else NOTHING,
            profile.basis,
            phrases.protection_text(assessed, armor),
        )
        yield GearRow(cells, tuple(phrases.fitting_notes(assessed)), armor.working)


def _distinct(rows: Iterator[GearRow]) -> list[GearRow]:
    """Sheets repeat a mode for a second skill; the same figures need saying only once."""
    first: dict[object, GearRow] = {}
    for row in rows:
        first.setdefault((row.cells, row.notes), row)
    return list(first.values())


def sheet_rows(assessment: Assessment, path: str, *, explain: bool) -> Iterator[dict[str, object]]:
    """A spreadsheet's row for each attack, piece of armor and skipped item; else one bare row."""
    record = sheet_record(assessment, path)
    sheet = {**record, "character": record["name"]}
    for assessed, of_item in zip(assessment.items, record["items"], strict=True):
        yield from (sheet | row for row in item_rows(assessed, of_item, explain=explain))
    for item, reason, usages in assessment.skipped:
        usage = ", ".join(usages)
        yield sheet | {"item": item.name, "kind": "skipped", "usage": usage, "notes": reason}
    if not (assessment.items or assessment.skipped):
        yield sheet


def item_rows(
    assessed: AssessedItem, record: ItemRecord, *, explain: bool = False
) -> Iterator[dict[str, object]]:
    def row(
        cells: Mapping[str, object], notes: Iterable[str], working: Iterable[Step]
    ) -> dict[str, object]:
        steps = (*phrases.item_working(assessed), *working) if explain else ()
        notes = (*notes, *phrases.notes_on(assessed))
        texts = {"notes": "; ".join(notes), "working": "; ".join(map(phrases.step_text, steps))}
        return {**record, "item": record["name"], "dr": None, **cells, **texts}

    for mode, figures in zip(assessed.modes, record["modes"], strict=True):
        more = mode.source.full_type.removeprefix(mode.source.damage_type).strip()
        notes = filter(None, (more, *mode.damage_tags, *phrases.mode_notes(mode)))
        yield row(figures, notes, phrases.mode_working(mode))
    if armor := assessed.armor:
        dr = phrases.dr_text(armor.worn.piece.dr, armor.dr_by_type)
        yield row({"dr": dr}, phrases.fitting_notes(assessed), armor.working)
