"""What `annotate` adds to one character, before any format has dressed it.

All text here is plain and may come from a sheet: each adapter makes it inert for its format.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Literal, NamedTuple

from glaive_gcs.core.doors import spelled
from glaive_gcs.core.model.grant import Grant
from glaive_gcs.core.model.item import Protection
from glaive_gcs.core.model.live import LiveAttack, Written
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.stats import Flight
from glaive_gcs.core.rules.weapon import Bonus

SCHEMA = 3
"""The format version of what we store in a sheet."""

PREFIX = "GLAIVE: "
"""Begins all visible text of ours, and marks it where a program drops our hidden data."""

PAGE_MARK = "glaive-gcs"
"""Our rows' page reference: a mark that the releases of GCS without hidden data keep."""

FOOTER = (
    f"Written by {PAGE_MARK}, which replaces this note each time. Keep your own notes elsewhere."
)


class Style(StrEnum):
    PLAIN = "plain"
    ROWS = "rows"
    """With rollable attacks on items of their own."""
    LIVE = "live"
    """With scripts in the sheet's own attacks."""


class CarriedRules(NamedTuple):
    """The rules that a sheet was annotated under. Anyone may have edited them."""

    settings: Mapping[str, object]
    """With the keys of glaive.toml, but only those that bear on this character."""
    complete: bool = True
    """False for a format that recorded only some of them."""
    clues: Mapping[int, Mapping[str, object]] = {}
    """For such a format, by `Item.key`: the measurements that its figures were worked out from."""


EditKind = Literal["stat line", "summary", "item", "column", "damage", "skills", "origin", "wiped"]
_KEPT = "has been edited or copied, so it stays as yours and is never refreshed"
_UNMARK = (
    "move your text elsewhere and delete it, or keep it and take "
    f'"{PREFIX.strip()}" and "{PAGE_MARK}" out of it'
)
_COMPARE = "compare it with the book, and correct it in GCS"
_EDITS: dict[EditKind, tuple[str, str]] = {
    "stat line": (f'a stat line under "{{item}}" {_KEPT}', _UNMARK),
    "summary": (f'the note "{PREFIX}weapon stats" {_KEPT}', _UNMARK),
    "item": (f'the item "{{item}}" {_KEPT}', _UNMARK),
    "column": (
        "a figure in {attack} has been edited, so it stays as yours",
        "to have ours again, `strip` the sheet, enter the stock figure and `annotate` it",
    ),
    "damage": (
        "the damage of {attack} has been edited or cleared, so it stays as yours",
        "to have ours again, base it on swing or thrust in GCS and `annotate` the sheet",
    ),
    "skills": ("the skills of {attack} were edited while they held our penalty", _COMPARE),
    "origin": (
        "we cannot tell what {attack} was, so its damage, ST, reach, range or skills may be wrong",
        _COMPARE,
    ),
    "wiped": (
        "{attack} has lost its script, so its stock damage is put back",
        "use GCS 5.43 or later, as older ones drop scripts",
    ),
}


class EditedRow(NamedTuple):
    """A row, line or note that bears our marks but is not as we wrote it."""

    kind: EditKind
    item: str = ""
    """The name of the item, or of the one that holds the stat line or the attack."""
    character: int = 0
    """Whose it is, by their place in the file."""
    usage: str = ""

    @property
    def problem(self) -> str:
        attack = f'the attack "{self.usage}"' if self.usage else "an attack"
        problem = spelled(_EDITS[self.kind][0])
        return problem.format(item=self.item, attack=f'{attack} of "{self.item}"')

    @property
    def remedy(self) -> str:
        return spelled(_EDITS[self.kind][1])


@dataclass(frozen=True, slots=True)
class ItemAnnotation:
    key: int
    """The `Item.key` of a piece of equipment."""
    line: str
    """The stat line, without `PREFIX`. Empty where the item's own attacks say it all."""
    digest: str
    data: Mapping[str, object]
    """The stats for other programs: strings, small numbers, lists and tables of them."""
    protection: tuple[Protection, ...] | None = None
    """The DR that its program is to give it in place of the sheet's own."""
    grants: tuple[Grant, ...] = ()


class TraitChange(NamedTuple):
    """What a house rule makes of a trait, for a live sheet's program to apply to every weapon."""

    key: int
    """The `Trait.key`."""
    line: str
    drops_damage: bool = False
    """Its bonuses to the damage of other weapons do not count."""
    reload: int = 0
    """What it adds to the seconds that a ranged weapon takes to load."""


class HitTable(NamedTuple):
    """What a house rule puts in place of the usual humanoid's hit locations."""

    name: str
    slots: tuple[tuple[str, int], ...]
    """Each row's location, and how many totals of 3d it takes, from the lowest up."""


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
    damage: Dice | None
    """None if it cannot be used."""
    damage_type: str
    armor_divisor: Number
    skill_level: int | None
    """Before `skill_penalty`."""
    skill_penalty: int
    reach: int | None
    flight: Flight | None
    two_handed: bool = False
    live: LiveAttack | None = None
    """For a row that its program works out again."""
    script_dice: Dice | None = None
    """What its script gives today, before the bonuses that the program adds."""
    written: Written = Written()
    costs: str = ""
    """Its readying and penalties as of today, if it has any."""
    grants: tuple[Grant, ...] = ()
    """What its program must be told, for the columns that it works out itself."""
    label: str = ""
    """For a row that is for any wielder: what the item's own notes call it, if they list it."""


class WeaponRows(NamedTuple):
    key: int
    """The `Item.key` of a weapon or a natural attack."""
    rows: tuple[AttackRow, ...]
    entry_notes: tuple[str, ...] = ()
    """For an item from one of our libraries: its own notes hold one of these if they are right."""
    dropped: Mapping[int, tuple[Bonus, ...]] = {}
    """For attacks that stay stock, by position: the item's own bonuses that the rules drop."""
    unheld: str = ""
    """For rows that are for any wielder: what the item's own notes say while nobody holds it."""


class Entries(Enum):
    """What a sheet that is not live does with the items from our libraries."""

    UNDO = auto()
    KEEP = auto()
    """Those that are converted stay so."""
    RENEW = auto()
    """And those that disagree with the rules are converted."""


@dataclass(frozen=True, slots=True)
class Annotation:
    items: tuple[ItemAnnotation, ...]
    summary: Summary
    digest: str
    """Changes whenever anything in the annotation would, so it reveals a stale one."""
    data: Mapping[str, object]
    rules: Mapping[str, object] = field(default_factory=dict)
    """The `CarriedRules.settings` for the sheet to carry."""
    item_rules: Mapping[int, Mapping[str, object]] = field(default_factory=dict)
    """The same for each item of a template or a library, where only rows can carry any."""
    style: Style = Style.PLAIN
    rollable: tuple[WeaponRows, ...] = ()
    """Attacks to add beside the sheet's own."""
    converted: tuple[WeaponRows, ...] = ()
    """Attacks to write in place of the sheet's own."""
    entries: Entries = Entries.KEEP
    warnings: tuple[str, ...] = ()
    rests_on_st: bool = False
    """A house rule has written figures that a change of ST outdates."""
    traits: tuple[TraitChange, ...] = ()
    watched_traits: str = ""
    """A pattern for the names of the traits that its house rules read."""
    hit_table: HitTable | None = None
    converts_armor: bool = False
    """A house rule replaces the DR of whatever is worn."""
