"""One character's part of the page."""

from collections.abc import Callable
from typing import NamedTuple

from glaive_gcs.assess.assessment import AssessedMode, Assessment
from glaive_gcs.assess.comparing import hardest_hitting
from glaive_gcs.assess.cover import body_plan, cover_by_location
from glaive_gcs.render import phrases, sections
from glaive_gcs.reports.body import diagram_of
from glaive_gcs.reports.cards import WeightStudies, armor_cards, weapon_cards
from glaive_gcs.reports.paper import lines_for
from glaive_gcs.reports.templating import fill
from glaive_gcs.rules.exact import Number, format_number


class Cell(NamedTuple):
    """In the roster."""

    text: str = phrases.NOTHING
    detail: str = ""
    rank: Number | None = None


class Entry(NamedTuple):
    """Plain values, so that another process can make one."""

    name: str
    name_on_sheet: str
    strengths: tuple[tuple[str, str], ...]
    cells: tuple[Cell, ...]
    gear: tuple[str, ...]
    html: str
    printed_lines: int


def entry_of(assessment: Assessment, studies: WeightStudies) -> Entry:
    character, wielder = assessment.character, assessment.fighter.wielder
    cover = cover_by_location(assessment)
    weapons, armor = list(weapon_cards(assessment, studies)), list(armor_cards(assessment))
    diagram = diagram_of(cover, body_plan(assessment))
    notes = list(sections.sheet_notes(assessment))
    skipped = dict.fromkeys(map(phrases.skipped_text, assessment.skipped))
    html = fill(
        "character.html",
        weapons=weapons,
        armor=armor,
        diagram=diagram,
        notes=notes,
        skipped=skipped,
        working=sections.sheet_working(assessment),
    )
    return Entry(
        phrases.character_name(assessment),
        character.name,
        strengths=(
            ("Combat ST", format_number(wielder.combat_st)),
            ("Load ST", format_number(wielder.load_st)),
            ("Basic Lift", phrases.pounds(character.basic_lift_lb)),
            ("SM", phrases.signed(wielder.size_modifier)),
        ),
        cells=(
            _number_cell(wielder.combat_st),
            _number_cell(wielder.load_st),
            _attack_cell(assessment, lambda mode: not sections.is_ranged(mode)),
            _attack_cell(assessment, sections.is_ranged),
            _number_cell(cover["torso"].dr) if "torso" in cover else Cell(),
        ),
        gear=tuple(dict.fromkeys(each.item.name for each in assessment.items)),
        html=str(html),
        printed_lines=lines_for(weapons, armor, diagram, len(notes) + len(skipped)),
    )


def _number_cell(value: Number) -> Cell:
    return Cell(format_number(value), rank=value)


def _attack_cell(assessment: Assessment, among: Callable[[AssessedMode], bool]) -> Cell:
    best = hardest_hitting(assessment, among)
    if best is None:
        return Cell()
    item, mode, mean = best
    usage = f": {mode.source.usage}" if item.natural and mode.source.usage else ""
    return Cell(phrases.damage_text(mode), item.name + usage, mean)
