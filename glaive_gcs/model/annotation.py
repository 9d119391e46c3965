"""What `annotate` adds to one character, before any format has dressed it.

All text here is plain and may come from a sheet: each adapter makes it inert for its format.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from glaive_gcs.rules.dice import Dice
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.stats import Flight

SCHEMA = 1
"""The format version of what we store in a sheet."""

PREFIX = "GLAIVE: "
"""Begins all visible text of ours, and marks it where a program drops our hidden data."""


@dataclass(frozen=True, slots=True)
class ItemAnnotation:
    key: int
    """The `Item.key` of a piece of equipment."""
    line: str
    """The stat line, without `PREFIX`."""
    digest: str
    data: Mapping[str, object]
    """The stats for other programs: strings, small numbers, lists and tables of them."""


@dataclass(frozen=True, slots=True)
class Summary:
    title: str
    """Without `PREFIX`."""
    paragraphs: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """Rows of cells, the heading first; shown after the paragraphs."""


class AttackRow(NamedTuple):
    """One attack to roll. Its figures are final: every bonus is in them."""

    position: int
    """The `AttackMode.position` of the attack that it stands beside."""
    usage: str
    notes: str
    damage: Dice
    damage_type: str
    armor_divisor: Number
    skill_level: int | None
    """Before `skill_penalty`."""
    skill_penalty: int
    reach: int | None
    flight: Flight | None


class WeaponRows(NamedTuple):
    key: int
    """The `Item.key` of a weapon or a natural attack."""
    rows: tuple[AttackRow, ...]


@dataclass(frozen=True, slots=True)
class Annotation:
    items: tuple[ItemAnnotation, ...]
    summary: Summary
    digest: str
    """Changes whenever anything in the annotation would, so it reveals a stale one."""
    data: Mapping[str, object]
    weapons: tuple[WeaponRows, ...] = ()
    """Rollable attacks, for the formats that can hold them."""
