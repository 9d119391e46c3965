"""Choosing type small enough to print a character on one page. A stylesheet cannot measure."""

from bisect import bisect_left
from collections.abc import Sequence

from glaive_gcs.reports.body import Diagram
from glaive_gcs.reports.cards import ArmorCard, WeaponCard

# The classes of print.css, and the most lines that each fits on Letter or A4 paper.
_DENSITIES = ("roomy", "full", "packed", "crammed")
_MOST_LINES = (46, 60, 80)
_LINES_PER_FINDING = 2
_BODY_DIAGRAM_LINES = 14


def lines_for(
    weapons: Sequence[WeaponCard], armor: Sequence[ArmorCard], diagram: Diagram, notes: int
) -> int:
    """An estimate of the taller column, in lines of text."""
    left = notes + sum(map(_weapon_lines, weapons))
    pieces = sum(3 + 2 * len(piece.notes) for piece in armor)
    right = _BODY_DIAGRAM_LINES + 2 * len(diagram.sums) + pieces
    return max(left, min(right, _MOST_LINES[-1]))  # Cramming saves no room on the right.


def density_of(lines: int, findings: int) -> str:
    return _DENSITIES[bisect_left(_MOST_LINES, lines + _LINES_PER_FINDING * findings)]


def _weapon_lines(card: WeaponCard) -> int:
    attacks = sum(2 + len(attack.notes) for attack in card.attacks)
    pictures = sum(7 if picture.chart else 4 for picture in card.pictures[::2])
    return 4 + len(card.notes) + attacks + pictures + len(card.pictures)
