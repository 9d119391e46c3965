"""A target's best active defense, as far as the figures that we read from a sheet give it."""

from collections.abc import Iterator
from typing import NamedTuple

from glaive_gcs.assess.assessment import AssessedItem, Assessment
from glaive_gcs.catalog.profile import Kind
from glaive_gcs.hits.strike import Strike
from glaive_gcs.model.character import Character
from glaive_gcs.rules.terms import Attack

_AVERAGE = 10
_BASE = 3
_BARE_AGAINST_A_SWING = -3
_TRAINED_HANDS = frozenset({"Judo", "Karate"})


class Defense(NamedTuple):
    level: int
    name: str = ""
    """Empty if the user gave the level."""


class Menace(NamedTuple):
    """All that a defense depends on, which most strikes have in common."""

    ranged: bool
    computed: bool
    swung: bool
    treachery: int

    @classmethod
    def of(cls, strike: Strike) -> "Menace":
        swung = strike.mode is not None and strike.mode.stats.attack is Attack.SWING
        return cls(strike.ranged, strike.mode is not None, swung, strike.workmanship.treachery)


def best_defense(defender: Assessment, menace: Menace) -> Defense:
    """Without a shield's DB, encumbrance or a weapon's Parry modifier, which we do not read."""
    reflexes = 1 if defender.character.trait("Combat Reflexes") else 0
    best = max(_defenses(defender, menace), key=lambda defense: defense.level)
    return best._replace(level=best.level + reflexes)


def _defenses(defender: Assessment, menace: Menace) -> Iterator[Defense]:
    character = defender.character
    speed = int(((character.dx or _AVERAGE) + _AVERAGE) / 4)
    yield Defense(speed + _BASE + _enhanced(character, "Dodge"), "Dodge, taking HT as 10")
    if menace.ranged and not menace.computed:
        return  # Bullets and beams can only be dodged.
    for assessed in defender.items:
        kind = "Block" if assessed.profile.kind is Kind.SHIELD else "Parry"
        for level in _blocks(assessed) if kind == "Block" else _parries(assessed, menace):
            bonus = _enhanced(character, kind) - menace.treachery
            yield Defense(level + bonus, f"{kind} with {assessed.item.name}")


def _blocks(shield: AssessedItem) -> Iterator[int]:
    return (mode.skill_level // 2 + _BASE for mode in shield.item.modes if mode.skill_level)


def _parries(weapon: AssessedItem, menace: Menace) -> Iterator[int]:
    for mode in () if menace.ranged else weapon.modes:
        source = mode.source
        if source.parry and source.skill_level and mode.stats.usable:
            bare = weapon.item.natural and menace.swung and _TRAINED_HANDS.isdisjoint(source.skills)
            skill = source.skill_level + mode.stats.skill_penalty
            yield skill // 2 + _BASE + (_BARE_AGAINST_A_SWING if bare else 0)


def _enhanced(character: Character, defense: str) -> int:
    trait = character.trait(f"Enhanced {defense}")
    return max(int(trait.levels), 1) if trait else 0
