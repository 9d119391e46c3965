"""The parts of the armory page as HTML, from the templates that ship in the package."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.resources import files
from math import ceil
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from glaive_gcs.core.assess.assessment import AssessedItem, Assessment, Fighter, result_of
from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.assess.protection import Gaps, cover_by_location
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.jobs.design.job import ChartRecord
from glaive_gcs.jobs.report.body import diagram_of
from glaive_gcs.jobs.report.cards import (
    StockAttack,
    WeaponCard,
    WeightStudies,
    armor_cards,
    attack_name,
    stock_attacks,
    weapon_cards,
)
from glaive_gcs.jobs.report.weights import Chart, studies_of
from glaive_gcs.views import phrases
from glaive_gcs.views.drawing import printable
from glaive_gcs.views.page import Chapter

# A stylesheet cannot measure, so we estimate heights, in lines fitted to Chromium's layout.
# These are classes of print.css, by the most lines that each fits on Letter or A4 paper.
# What fits in no size takes a second page, in type that is easy to read.
_CHARACTER_TYPES = ("roomy", "full", "packed", "full")
_CHARACTER_LINES = (57, 73, 100)
_HANDOUT_TYPES = ("roomy", "full", "packed", "roomy")
_HANDOUT_LINES = (95, 118, 138)
_LINES_PER_FINDING = 3
_DRAWING_LINES = 18
_LETTERS_WIDE, _LETTERS_NARROW, _LETTERS_HANDOUT = 100, 38, 56


class Cell(NamedTuple):
    """A cell of the roster's table."""

    text: str = phrases.NOTHING
    detail: str = ""
    rank: Number | None = None


class Article(NamedTuple):
    """One character's part of the page. It holds plain values, so a worker process can send it."""

    name_on_sheet: str
    strengths: tuple[tuple[str, str], ...]
    cells: tuple[Cell, ...]
    gear: tuple[str, ...]
    html: str
    printed_lines: int


def article_of(assessment: Assessment, studies: WeightStudies) -> Article:
    character, wielder = assessment.character, assessment.fighter.wielder
    cover = cover_by_location(assessment)
    weapons, armor = weapon_cards(assessment, studies), armor_cards(assessment)
    by_kind = result_of(assessment, Gaps) is not None
    diagram = diagram_of(cover, character.hit_locations or tuple(cover), by_kind=by_kind)
    # As on a live sheet, the figures are in their places, so the notes need not repeat them.
    brief = (each._replace(lines=each.live_lines) for each in assessment.house_results)
    notes = list(phrases.notes_on(replace(assessment, house_results=tuple(brief))))
    stock = stock_attacks(assessment)
    idle = (each for each in assessment.skipped if not each.item.modes)
    skipped = dict.fromkeys(map(phrases.skipped_text, idle))
    html = fill(
        "character.html",
        weapons=weapons,
        armor=armor,
        diagram=diagram,
        notes=notes,
        stock=stock,
        skipped=skipped,
        working=phrases.sheet_working(assessment),
    )
    # The lines of print that each of the two columns takes.
    left = sum(map(_weapon_lines, weapons)) + (4 + 2 * len(stock) if stock else 0)
    left += 2 + _wrapped([*notes, *skipped], _LETTERS_WIDE) if notes or skipped else 0
    right = 4 + (_DRAWING_LINES if diagram.figure else 0) + 2 * len(diagram.others)
    right += _wrapped((diagram.totals, *diagram.sums), _LETTERS_NARROW)
    for piece in armor:
        right += 1 + _wrapped((piece.name, piece.protection, *piece.notes), _LETTERS_NARROW)
    return Article(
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
            _attack_cell(assessment, stock, ranged=False),
            _attack_cell(assessment, stock, ranged=True),
            _number_cell(cover["torso"].dr) if "torso" in cover else Cell(),
        ),
        gear=tuple(dict.fromkeys(item.name for item in character.items if item.equipped)),
        html=str(html),
        printed_lines=max(left, right),
    )


def _number_cell(value: Number) -> Cell:
    return Cell(format_number(value), rank=value)


def _attack_cell(assessment: Assessment, stock: Sequence[StockAttack], *, ranged: bool) -> Cell:
    cells = []
    for item, mode in ((each.item, mode) for each in assessment.items for mode in each.modes):
        if mode.stats.damage and phrases.is_ranged(mode) == ranged:
            name = attack_name(item.name, mode.source.usage if item.natural else "")
            cells.append(Cell(phrases.damage_text(mode), name, mode.stats.damage.dice.mean))
    for each in stock:
        if each.ranged == ranged and each.mean is not None:
            cells.append(Cell(each.damage, f"{each.short_name} (stock)", each.mean))
    return max(cells, key=lambda cell: cell.rank or 0, default=Cell())


def charts_of(assessed: AssessedItem, fighter: Fighter, assessor: Assessor) -> list[ChartRecord]:
    """The armory's chart for a design: one for each grip in which damage follows weight."""
    return [
        {
            "grip": mode.stats.grip.value,
            "html": str(fill("chart.html", chart=Chart(curve), attack=mode.stats.attack)),
        }
        for mode, _, curve in studies_of(assessed, fighter, assessor)
        if curve
    ]


def character_type(lines: int, findings: int) -> str:
    return _CHARACTER_TYPES[bisect_left(_CHARACTER_LINES, lines + _LINES_PER_FINDING * findings)]


def handout_type(chapters: Sequence[Chapter]) -> str:
    topics = [topic for chapter in chapters for topic in chapter.topics]
    lines = _wrapped((f"{topic.term}. {topic.text}" for topic in topics), _LETTERS_HANDOUT)
    lines += 2 * len(chapters) + len(topics) // 2
    lines += sum(1 + len(topic.table.rows) for topic in topics if topic.table)
    return _HANDOUT_TYPES[bisect_left(_HANDOUT_LINES, lines)]


def _weapon_lines(card: WeaponCard) -> int:
    """Attacks stand three abreast, and pictures two."""
    lines = 3 + _wrapped(card.notes, _LETTERS_WIDE)
    abreast = min(len(card.attacks), 3)
    for first in range(0, len(card.attacks), abreast):
        notes = (each.notes for each in card.attacks[first : first + abreast])
        lines += 3 + abreast + max(_wrapped(each, _LETTERS_WIDE // abreast) for each in notes)
    charted = 8 if len(card.pictures) == 1 else 12
    return lines + sum(charted if chart else 5 for _, chart in card.pictures[::2])


def _wrapped(texts: Iterable[str], letters: int) -> int:
    return sum(ceil(len(text) / letters) for text in texts)


def fill(template: str, **values: object) -> Markup:
    return Markup(_TEMPLATES.get_template(template).render(values))


def asset(name: str) -> Markup:
    return Markup((files(__package__) / "assets" / name).read_text(encoding="utf-8"))


def _tidied(value: object) -> object:
    """Removes the control characters that escaping would leave. Floats are coordinates."""
    if isinstance(value, float):
        return f"{round(value, 1):g}"
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_tidied,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters["number"] = format_number
