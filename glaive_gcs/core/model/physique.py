"""A character as the target of a blow: where it can be hit, how it defends, how it is wounded."""

import re
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from glaive_gcs.core.model.item import Item, Protection
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.injury import PARTS, Tolerance
from glaive_gcs.core.rules.odds import LOCATION_PENALTIES, LOCATION_ROLLS, location_odds

BASE_DEFENSE = 3

_TRUNK = ("body", "chest", "abdomen")
_SYNONYMS = (
    ("torso", "body", "chest"),
    ("face", "head"),
    ("skull", "brain", "head"),
    ("foot", "feet"),
)
_SIDE_OR_NUMBER = re.compile(r"^(?:left|right|fore|hind|mid|front|rear)|[\W\d_]")


class HitLocation(NamedTuple):
    penalty: int
    chance: Fraction
    """The chance that a blow at random falls here."""
    part: str = ""
    """What it is wounded as; empty if the rules have no word for it."""
    names: tuple[str, ...] = ()
    """What the sheet calls it, in lower case."""


class ActiveDefense(NamedTuple):
    kind: Literal["Dodge", "Parry", "Block"]
    level: int
    item: Item | None = None
    """What parries or blocks."""
    estimate: str = ""
    """What it was worked out from, if the sheet states no figure."""
    mode: int = 0
    """The index of its attack among the item's."""
    skill: int | None = None
    """The skill that `level` was halved from, with any penalty for minimum ST."""
    encumbrance: int = 0
    """What a fencing parry loses after the halving, and its skill before."""

    def at_skill(self, skill: int | None) -> int:
        if skill is None or self.skill is None:
            return self.level
        gain = (skill + self.encumbrance) // 2 - (self.skill + self.encumbrance) // 2
        return max(self.level + gain, 0)


class Shield(NamedTuple):
    db: int
    counted_in: Collection[str] = ()
    """The kinds of defense whose figures on the sheet already hold the DB."""
    hp: int | None = None


class Toughness(NamedTuple):
    """How a piece of armor's or a trait's DR behaves."""

    flexible: bool = False
    hardened: int = 0
    force_field: bool = False
    only_against: str = ""
    bane: str = ""
    unmodelled: tuple[str, ...] = ()
    """Its other modifiers that bear on a blow."""


class Hide(NamedTuple):
    """One trait's share of natural DR."""

    name: str
    protection: tuple[Protection, ...]
    toughness: Toughness


class Vulnerability(NamedTuple):
    to: str
    multiplier: int


class Physique(NamedTuple):
    locations: Mapping[str, HitLocation]
    """Each location by its id. Their chances add up to 1."""
    defenses: tuple[ActiveDefense, ...] = ()
    hp: Number | None = None
    """HP at full health, or None if that is not above 0."""
    tolerance: Tolerance = Tolerance()
    assumptions: tuple[str, ...] = ()
    """Sentences for the user."""
    hides: tuple[Hide, ...] = ()
    gear: Mapping[int, Toughness] = {}
    """By the item's key."""
    shields: Mapping[int, Shield] = {}
    """By the item's key, whatever has a Defense Bonus."""
    vulnerabilities: tuple[Vulnerability, ...] = ()
    traits: tuple[str, ...] = ()
    """Each trait's name, with its modifiers."""
    idle_traits: tuple[str, ...] = ()
    """Those of them that raise no figure on the sheet."""


def location_among(known: Collection[str], word: str) -> str | None:
    """The one that a user means by `arms` or `chest`."""
    synonyms = next((group for group in _SYNONYMS if word in group), ())
    spellings = (word, word.removesuffix("s"), f"{word}s", *synonyms)
    return next((spelling for spelling in spellings if spelling in known), None)


def part_of(location: str) -> str:
    """`leftarm` is an arm. Empty for what the rules do not know."""
    plain = _SIDE_OR_NUMBER.sub("", location)
    if plain in _TRUNK:
        return "torso"
    return next((part for part in (plain, plain.removesuffix("s")) if part in PARTS), "")


_HUMAN_ODDS = location_odds(LOCATION_ROLLS)
HUMANOID = {
    at: HitLocation(penalty, _HUMAN_ODDS.get(at, Fraction(0)), at)
    for at, penalty in LOCATION_PENALTIES.items()
}
_NO_TABLE = "The sheet has no table for a blow at random, so a humanoid's stands in."


def body_table(
    rows: Iterable[tuple[str, HitLocation]], assumptions: list[str]
) -> Mapping[str, HitLocation]:
    """Rows with one id count together, and a roll that no row takes is rolled again."""
    table: dict[str, HitLocation] = {}
    for at, row in rows:
        first = table.get(at, row._replace(chance=Fraction(0), names=()))
        table[at] = first._replace(chance=first.chance + row.chance, names=first.names + row.names)
    if not table:
        return HUMANOID
    if total := sum(row.chance for row in table.values()):
        return {at: row._replace(chance=row.chance / total) for at, row in table.items()}
    if len(table) > 1:
        assumptions.append(_NO_TABLE)
    easiest = max(table, key=lambda at: table[at].penalty)
    for rolled, chance in _HUMAN_ODDS.items():
        at = rolled if rolled in table else easiest
        table[at] = table[at]._replace(chance=table[at].chance + chance)
    return table
