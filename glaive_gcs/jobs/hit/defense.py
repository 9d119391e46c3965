"""The target's best defense against a strike, and the shield that helps it."""

from collections.abc import Iterator
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem, AssessedMode
from glaive_gcs.core.assess.protection import SHIELD_LOCATION
from glaive_gcs.core.catalog.profile import Use
from glaive_gcs.core.model.grant import total_of
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.model.physique import ActiveDefense, Shield
from glaive_gcs.core.rules.weapon import Attack
from glaive_gcs.jobs.hit.strike import Strike
from glaive_gcs.jobs.hit.target import Defender, Layer

_BARE_AGAINST_A_SWING = 3
_TRAINED_HANDS = ("Judo", "Karate")
_FLAILS = ("Flail", "Two-Handed Flail", "Kusari")
_AGAINST_A_FLAIL = {"Parry": 4, "Block": 2}
_SMALL_MISSILE_LB = 1


class Guard(NamedTuple):
    """The shield in use."""

    name: str
    shield: Shield
    cover: Layer | None
    """Its DR and a quarter of its HP (Basic Set, p. 484); None unless the sheet gives its DR."""


class Defense(NamedTuple):
    level: int
    name: str = ""
    """Empty if the user gave the level."""
    estimate: str = ""
    """What it was worked out from, if the sheet states no figure."""
    guard: Guard | None = None
    """The shield whose DB is in the level."""
    item: Item | None = None


class Menace(NamedTuple):
    """The facts about a strike that a defense depends on. Most strikes have them in common."""

    ranged: bool
    attack: Attack | None
    """None if GLAIVE did not compute it."""
    small: bool
    flail: bool
    treachery: int

    @classmethod
    def of(cls, strike: Strike) -> "Menace":
        origin = strike.origin
        weight_lb = origin.assessed.profile.weight_lb if origin else None
        return cls(
            strike.ranged,
            strike.mode.stats.attack if strike.mode else None,
            small=weight_lb is not None and weight_lb <= _SMALL_MISSILE_LB,
            flail=bool(origin and set(origin.attack.skills[:1]) & set(_FLAILS)),
            treachery=strike.workmanship.treachery,
        )


def best_defense(defender: Defender, menace: Menace) -> Defense:
    guard = max(_guards(defender), key=lambda each: each.shield.db, default=None)
    modes = {each.item.key: _computed_modes(each) for each in defender.assessment.items}
    made = {each.item.key: each.workmanship for each in defender.assessment.items}
    found = []
    for defense in defender.physique.defenses:
        kind, level, item, name = defense.kind, defense.level, defense.item, str(defense.kind)
        helping, adds_db = guard, guard and kind not in guard.shield.counted_in
        if item:
            penalty = _penalty(defense, defender, menace)
            mode = modes.get(item.key, {}).get(defense.mode)
            if penalty is None or not item.equipped or (mode and not mode.stats.usable):
                continue
            if mode and (skill := mode.source.skill_level) is not None:
                # Of a bonus that is only to hit, the sheet has taken back all but an odd point.
                odd = made[item.key].to_hit % 2
                level = defense.at_skill(skill + mode.stats.skill_penalty - odd)
                level += total_of(mode.source.lacking, "parry") if kind == "Parry" else 0
            if adds_db and mode and mode.stats.grip.two_handed:
                helping = None
            level -= penalty
            name += f" with {item.name}" + (f", at -{penalty}" if penalty else "")
        if helping and adds_db:
            level += helping.shield.db
            name += f", +{helping.shield.db} DB"
        found.append(Defense(level, name, defense.estimate, helping, item))
    return max(found, key=lambda defense: defense.level)


def _computed_modes(assessed: AssessedItem) -> dict[int, AssessedMode]:
    places = (at for at, use in enumerate(assessed.profile.uses) if isinstance(use, Use))
    return dict(zip(places, assessed.modes, strict=True))


def _penalty(defense: ActiveDefense, defender: Defender, menace: Menace) -> int | None:
    """To a parry or block (pp. 375-377 and 405). None if it cannot be tried."""
    penalty = menace.treachery + (_AGAINST_A_FLAIL[defense.kind] if menace.flail else 0)
    if defense.kind == "Block":
        # Bullets and beams can only be dodged.
        return None if menace.ranged and menace.attack is None else penalty
    if menace.ranged:
        return penalty + 1 + menace.small if menace.attack is Attack.THROW else None
    item, character = defense.item, defender.assessment.character
    if menace.flail and item and any(mode.parry == "fencing" for mode in item.modes):
        return None
    trained = any(character.skill_level(name) is not None for name in _TRAINED_HANDS)
    bare = item and item.natural and menace.attack is Attack.SWING and not trained
    return penalty + (_BARE_AGAINST_A_SWING if bare else 0)


def _as_forged(shield: Shield, assessed: AssessedItem) -> Shield:
    times, more = assessed.workmanship.shield_hp
    db = shield.db + total_of(assessed.item.lacking, "db")
    return shield._replace(db=db, hp=shield.hp and int(shield.hp * times + more))


def _guards(defender: Defender) -> Iterator[Guard]:
    character, physique = defender.assessment.character, defender.physique
    for each in defender.shields:
        item, shield = each.item, physique.shields.get(each.item.key)
        shield = shield and _as_forged(shield, each)
        # Most cloaks are only worn.
        cloak = any("Cloak" in mode.skills for mode in item.modes)
        if not (shield and shield.db) or (cloak and character.skill_level("Cloak") is None):
            continue
        dr = each.armor.worn.piece.dr.get(SHIELD_LOCATION) if each.armor else None
        toughness = physique.gear[item.key]
        cover = None if dr is None else Layer(dr + (shield.hp or 0) // 4, item.name, toughness)
        yield Guard(item.name, shield, cover)
