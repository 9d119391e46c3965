"""`cinematic` on a sheet: attacks and defenses a turn, skill traded for damage, quick loading."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import (
    AssessedItem,
    AssessedMode,
    Assessment,
    Fighter,
    result_of,
    with_result,
)
from glaive_gcs.core.assess.assessor import SheetRule
from glaive_gcs.core.assess.measures import listed_turns, ready_turns, stock_dice
from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.catalog.profile import Profile, Skip
from glaive_gcs.core.model.annotation import HitTable, TraitChange
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.damage import with_bonuses
from glaive_gcs.core.rules.weapon import Bonus
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.cinematic.advantages import (
    PENALTY_PER_ATTACK,
    PENALTY_PER_DAMAGE,
    SPELLINGS,
    Tactic,
    Talents,
    changes_to_traits,
    damage_trades,
    extra_attacks,
    names_a_master,
    speed_load,
    talents_of,
)

# The article's table under Fourth Edition ids: its Brain is the skull, its Head the face.
LOCATION_ROLLS = {
    "skull": range(3, 5),
    "face": range(5, 6),
    "arm": range(6, 9),
    "torso": range(9, 12),
    "leg": range(12, 17),
    "vitals": range(17, 19),
}
# The same roll gives the side, since Foundry wounds only a right or a left limb as a limb.
TABLE = HitTable(
    "Cinematic Humanoid",
    (
        *(("eye", 0), ("skull", 2), ("face", 1), ("arm", 2), ("arm", 1), ("torso", 3)),
        *(("leg", 2), ("leg", 3), ("vitals", 2), ("neck", 0), ("groin", 0)),
    ),
)

_LISTED = 3
"""How many melee attacks, and points of damage, are spelled out. Only skill limits them."""
_DROPPED = Bonus("Weapon Master's stock bonus, which the cinematic rule drops", 0)


class Feats(NamedTuple):
    """What a character's advantages let one attack do."""

    most_attacks: int | None
    tactics: tuple[Tactic, ...]


class CinematicOnSheet(SheetRule):
    not_live = "the cinematic rule's Weapon Master and Speed-Load on a sheet that is not converted"
    reads_traits = "|".join(SPELLINGS.values())

    def before_item(self, item: Item, profile: Profile, fighter: Fighter) -> tuple[Item, Profile]:
        modes = (
            _without(mode, _stock_bonuses(mode, item, fighter.character), isinstance(use, Skip))
            for mode, use in zip(item.modes, profile.uses, strict=True)
        )
        return replace(item, modes=tuple(modes)), profile

    def after_item(self, assessed: AssessedItem, fighter: Fighter) -> AssessedItem:
        if assessed.item.natural or not assessed.modes:
            return assessed
        talents = talents_of(fighter.character)
        modes = tuple(_with_tactics(mode, talents) for mode in assessed.modes)
        assessed = replace(assessed, modes=modes)
        if any((feats := result_of(mode, Feats)) and feats.tactics for mode in modes):
            return with_result(assessed, self.name, [], {"weapon_master": True})
        return assessed

    def after_sheet(self, assessment: Assessment) -> Assessment:
        talents, working = talents_of(assessment.character), Working()
        working.note("Parries a turn", talents.parries, "1 + Extra Parry {}", talents.extra_parry)
        working.note("Blocks a turn", talents.blocks, "1 + Extra Block {}", talents.extra_block)
        owner = assessment.character
        dropped = any(_stock_bonuses(mode, it, owner) for it in owner.items for mode in it.modes)
        data = {
            "parries": talents.parries,
            "blocks": talents.blocks,
            "speed_load": talents.speed_load,
            "weapon_master": talents.weapon_master,
            "stock_bonus_dropped": dropped,
        }
        lines = _sheet_lines(talents, dropped)
        return with_result(assessment, self.name, lines, data, working, value=TABLE)

    def trait_changes(self, character: Character) -> Iterator[TraitChange]:
        return changes_to_traits(character)


def most_attacks(mode: AssessedMode) -> int | None:
    """The most attacks in a turn. None where only skill sets a limit."""
    feats = result_of(mode, Feats)
    return feats.most_attacks if feats else 1


def most_stock_attacks(mode: AttackMode, talents: Talents) -> int | None:
    """The same for an attack that keeps its stock figures."""
    if not mode.ranged:
        return 1 if mode.unready else None
    turns = mode.reload_seconds
    return 1 if turns is None else speed_load(turns, talents, Working())[1]


def _stock_bonuses(mode: AttackMode, item: Item, owner: Character) -> list[Bonus]:
    """Sheets give it by the trait, by a modifier on the weapon, or by typing it into the row."""
    own = [bonus for bonus in mode.damage_bonuses if bonus.source == item.name and not bonus.trait]
    others = (bonus for bonus in mode.damage_bonuses if bonus not in own)
    if named := [it for it in others if names_a_master(it.trait) or names_a_master(it.source)]:
        return named
    typed = [bonus for bonus in own if bonus.unit == "per-die" and bonus.amount in (1, 2)]
    return typed if typed and not item.natural and _is_in_scope(mode, item, owner) else []


def _is_in_scope(mode: AttackMode, item: Item, owner: Character) -> bool:
    """Whether a trait such as Weapon Master (Knife) names the weapon or its skill."""
    names = " ".join(trait.name for trait in owner.traits if names_a_master(trait.name))
    scope = set(words_of(names)) - set(words_of("weapon master"))
    return not scope.isdisjoint(words_of(" ".join((item.name, *mode.skills))))


def _without(mode: AttackMode, dropped: list[Bonus], stays_stock: bool) -> AttackMode:
    if not dropped:
        return mode
    kept = [bonus for bonus in mode.damage_bonuses if bonus not in dropped]
    mode = replace(mode, damage_bonuses=(*kept, _DROPPED))
    if not (stays_stock and (shown := stock_dice(mode))):
        return mode
    opposites = [bonus._replace(amount=-bonus.amount) for bonus in dropped]
    plain = mode.plain_damage
    dice = with_bonuses(plain, kept) if plain else with_bonuses(shown, opposites)
    return replace(mode, stock_damage=str(dice))


def _with_tactics(mode: AssessedMode, talents: Talents) -> AssessedMode:
    turns, working = ready_turns(mode), Working()
    quick = bool(talents.speed_load) and turns is not None
    if not (mode.stats.usable and (quick or talents.weapon_master)):
        return mode
    data: dict[str, object] = {}
    most: int | None = 1
    if quick and turns is not None:
        turns, most = speed_load(turns, talents, working)
        data["ready_turns"] = turns
    elif listed_turns(mode) is None and not (mode.stats.readying and mode.stats.readying.seconds):
        most = None

    level = mode.source.skill_level
    skill = None if level is None else level + mode.stats.skill_penalty
    attacks = extra_attacks(talents, skill, most or _LISTED)
    trades = damage_trades(talents, skill, _LISTED)
    tactics = []
    for tactic in (*attacks, *trades):
        left = {} if skill is None else {"skill": skill + tactic.penalty}
        tactics.append({**tactic._asdict(), "penalty": tactic.penalty, **left})
        formula = "-3 × {} extra attacks, -2 × {} extra damage"
        working.note("Penalty", tactic.penalty, formula, tactic.attacks - 1, tactic.extra_damage)
    lines = [f"Speed-Load: {_pace(turns, attacks)}"] if quick else []
    data |= {"most_attacks": most, "tactics": tactics}
    return with_result(mode, "cinematic", lines, data, working, value=Feats(most, attacks + trades))


def _pace(turns: int | None, attacks: tuple[Tactic, ...]) -> str:
    if attacks:
        return f"up to {attacks[-1].attacks} shots a turn, all at {attacks[-1].penalty}"
    return f"{turns} s to load" if turns else "shoots every turn"


def _sheet_lines(talents: Talents, dropped: bool) -> Iterator[str]:
    if talents.extra_parry:
        yield f"Extra Parry: {talents.parries} parries a turn, each against a different attack."
    if talents.extra_block:
        yield f"Extra Block: {talents.blocks} blocks a turn, each against a different attack."
    if talents.speed_load:
        yield f"Speed-Load: ranged weapons are ready {talents.speed_load} s sooner."
    if talents.weapon_master:
        yield (
            f"Weapon Master: {PENALTY_PER_ATTACK} to all attacks for each extra one, and "
            f"{PENALTY_PER_DAMAGE} for each +1 to damage. A weapon that needs readying "
            "strikes once."
        )
    if talents.weapon_master or dropped:
        yield "The stock Weapon Master bonus per die of damage is dropped."
