"""A piece of equipment, or a trait, skill or spell that attacks."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.grant import Grant
from glaive_gcs.core.rules.exact import Number

NAMELESS = "Unnamed item"
JEWELRY = "Jewelry"
_DR_IN_NOTES = re.compile(r"\bDR:? ?([0-9]{1,3})\b")
_HP_IN_NOTES = re.compile(r"\b(?:HP:? ?|DR:? ?[0-9]{1,3}/)([0-9]{1,4})\b")


class Protection(NamedTuple):
    """DR on one location. With `against`, it adjusts that location's general DR."""

    location: str
    """A lower-case, singular id: `torso`, `arm`, `foot`."""
    amount: Number
    against: str = ""
    added: bool = False
    """It is on top of the piece's own, as an enchantment's or a smith's is."""


def dr_by_location(
    protection: Iterable[Protection],
) -> tuple[dict[str, Number], dict[str, dict[str, Number]]]:
    """The general DR of each location, and its adjustments by what they are against."""
    general: dict[str, Number] = {}
    by_type: dict[str, dict[str, Number]] = {}
    for location, amount, against, _ in protection:
        general[location] = general.get(location, 0) + (0 if against else amount)
        if against:
            adjustments = by_type.setdefault(location, {})
            adjustments[against] = adjustments.get(against, 0) + amount
    return general, by_type


class Learned(NamedTuple):
    """What an attack on a skill, a technique or a spell rests on."""

    skill: str = ""
    """For a technique, the skill beneath it."""
    is_spell: bool = False


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    """As the sheet shows it, placeholders filled."""
    key: int = 0
    """Unique within a document; its adapter finds the item again by this."""
    weight_lb: Fraction | None = None
    """The weight of one, after modifiers, without contents. None if it cannot be known."""
    listed_weight_lb: Fraction | None = None
    """The same before modifiers."""
    weight_problem: str = ""
    """Why a weight that the sheet gives is unknown, as one of `warnings` says it."""
    quantity: Number = 1
    equipped: bool = True
    natural: bool = False
    """Not equipment: a trait, an attribute, a skill or a spell."""
    learned: Learned | None = None
    modes: tuple[AttackMode, ...] = ()
    protection: tuple[Protection, ...] = ()
    shield_dr: Number | None = None
    """A shield's own DR, where the format has a field for it. It protects nobody."""
    shield_db: int | None = None
    """Its Defense Bonus, where the format has a field for it."""
    rated_st: Number | None = None
    """A bow's ST, where the format has a field for it."""
    modifiers: tuple[str, ...] = ()
    """Names of the enabled modifiers, ours left out."""
    granted: tuple[Grant, ...] = ()
    """What they do to its DR and DB."""
    lacking: tuple[Grant, ...] = ()
    """What a house rule gives its DB that the sheet's program has yet to be told."""
    tags: tuple[str, ...] = ()
    notes: str = ""
    cost: Fraction | None = None
    """The cost of one, before modifiers."""
    page: str = ""
    tech_level: str = ""
    stored_override: Mapping[str, object] = field(default_factory=dict)
    """Corrections that the player keeps on the item, with the keys of glaive.toml."""
    build: Mapping[str, object] = field(default_factory=dict)
    """The same keys, for what a library of ours says of the item: a design's length, a forging."""
    assumed: frozenset[str] = frozenset()
    """The keys of `build` that hold our own estimates."""
    library_corrections: Mapping[str, object] = field(default_factory=dict)
    """The same keys, for what the campaign said of the item when its library was made."""
    stored_digest: str | None = None
    """The digest in the item's annotation, if it has one."""
    is_entry: bool = False
    """It is from one of our libraries, so its rows hold GLAIVE's figures for someone."""
    is_converted: bool = False
    """`annotate` has written GLAIVE's figures into its rows."""
    warnings: tuple[str, ...] = ()
    """Whatever the reader had to assume or could not evaluate."""
    fault: str = ""
    """Why nothing but its name could be read."""

    @property
    def is_jewelry(self) -> bool:
        return JEWELRY in self.tags and not (self.modes or self.protection)

    @property
    def noted_dr(self) -> int | None:
        return int(found[1]) if (found := _DR_IN_NOTES.search(self.notes)) else None

    @property
    def noted_hp(self) -> int | None:
        return int(found[1]) if (found := _HP_IN_NOTES.search(self.notes)) else None

    @property
    def own_dr(self) -> Number | None:
        """A shield's, from its field or else its notes."""
        return self.noted_dr if self.shield_dr is None else self.shield_dr


def unreadable(name: str, key: int, problem: str, *, equipped: bool = True) -> Item:
    """What stands in for a row with a value that cannot be meant, so that it costs only itself."""
    fault = f"it is left out, as {problem}"
    return Item(name or NAMELESS, key, equipped=equipped, warnings=(fault,), fault=fault)


def dr_to_add(present: Sequence[Protection], wanted: Sequence[Protection]) -> list[Protection]:
    """In whole points, as GCS drops fractions. A kind of attack that is new is listed even at 0."""
    if present == wanted:
        return []
    had: Counter[tuple[str, str]] = Counter()
    for each in present:
        had[each.location, each.against] += int(each.amount)
    general, by_type = dr_by_location(wanted)
    due = {(at, ""): int(dr) for at, dr in general.items()}
    for at, split in by_type.items():
        due |= {(at, kind): int(general[at] + by) - due[at, ""] for kind, by in split.items()}
    return [
        Protection(at, due.get((at, kind), 0) - had[at, kind], kind)
        for at, kind in {**due, **had}
        if due.get((at, kind), 0) != had.get((at, kind), None if kind else 0)
    ]
