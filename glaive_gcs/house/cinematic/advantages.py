"""The article's four advantages, what they allow in a turn, and finding them on a sheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from glaive_gcs.core.model.annotation import TraitChange
from glaive_gcs.core.model.character import Character, Trait
from glaive_gcs.core.rules.odds import LEAST_SKILL
from glaive_gcs.core.rules.working import Working
from glaive_gcs.jobs.advantages import Advantage, Advantages, mispriced
from glaive_gcs.jobs.check.inspection import Fault
from glaive_gcs.views.page import Topic

PENALTY_PER_ATTACK = -3
PENALTY_PER_DAMAGE = -2

_ONE_MORE = "One more {} a turn per level, each against a different attack."
EXTRA_BLOCK = Advantage("Extra Block", points=10, per_level=True, summary=_ONE_MORE.format("Block"))
EXTRA_PARRY = Advantage("Extra Parry", points=10, per_level=True, summary=_ONE_MORE.format("Parry"))
SPEED_LOAD = Advantage(
    "Speed-Load",
    points=5,
    per_level=True,
    summary="Ready a ranged weapon a turn sooner per level; spare levels give a Weapon Master "
    "more shots.",
)
WEAPON_MASTER = Advantage(
    "Weapon Master",
    points=20,
    per_level=False,
    summary="Take -3 to all attacks for each extra attack, or -2 for each +1 to damage.",
)
ADVANTAGES = (EXTRA_BLOCK, EXTRA_PARRY, SPEED_LOAD, WEAPON_MASTER)


class Talents(NamedTuple):
    """A character's levels in each of the four advantages."""

    extra_block: int = 0
    extra_parry: int = 0
    speed_load: int = 0
    weapon_master: bool = False

    @property
    def blocks(self) -> int:
        return 1 + self.extra_block

    @property
    def parries(self) -> int:
        return 1 + self.extra_parry


class Tactic(NamedTuple):
    """One way for a Weapon Master to spend skill in a turn."""

    attacks: int = 1
    extra_damage: int = 0

    @property
    def penalty(self) -> int:
        """Applies to every attack of the turn."""
        return PENALTY_PER_ATTACK * (self.attacks - 1) + PENALTY_PER_DAMAGE * self.extra_damage


def speed_load(ready_turns: int, talents: Talents, working: Working) -> tuple[int, int]:
    """A ranged weapon's readying after Speed-Load, and the shots that it allows in a turn."""
    levels = talents.speed_load
    turns = max(ready_turns - levels, 0)
    working.note("Turns to ready", turns, "{} - Speed-Load {}, at least 0", ready_turns, levels)
    spare = max(levels - ready_turns, 0) if talents.weapon_master else 0
    if spare:
        working.note("Attacks a turn", 1 + spare, "1 + {} spare levels of Speed-Load", spare)
    return turns, 1 + spare


def extra_attacks(talents: Talents, skill: int | None, most_attacks: int) -> tuple[Tactic, ...]:
    """A tactic for each number of attacks from 2 to `most_attacks` that skill allows."""
    counts = range(2, most_attacks + 1)
    return _within_skill([Tactic(attacks=count) for count in counts], talents, skill)


def damage_trades(talents: Talents, skill: int | None, most_damage: int) -> tuple[Tactic, ...]:
    """A tactic for each amount of extra damage from 1 to `most_damage` that skill allows."""
    amounts = range(1, most_damage + 1)
    return _within_skill([Tactic(extra_damage=amount) for amount in amounts], talents, skill)


def _within_skill(tactics: list[Tactic], talents: Talents, skill: int | None) -> tuple[Tactic, ...]:
    allowed = (each for each in tactics if skill is None or skill + each.penalty >= LEAST_SKILL)
    return tuple(allowed) if talents.weapon_master else ()


SPELLINGS = {advantage: re.sub("[ -]", r"\\W?", advantage.name) for advantage in ADVANTAGES}
_NAMES = {
    advantage: re.compile(rf"{spelling}(?![^\W\d])\s*(?P<level>[0-9]{{1,3}})?", re.I)
    for advantage, spelling in SPELLINGS.items()
}
_MASTERY = re.compile(SPELLINGS[WEAPON_MASTER], re.I)


def names_a_master(name: str) -> bool:
    return bool(_MASTERY.search(name))


def _held(character: Character) -> Iterator[tuple[Advantage, Trait, int]]:
    """The level is the trait's, or else a number in its name (Extra Parry 2), or else 1."""
    for trait in character.traits:
        for advantage, name in _NAMES.items():
            if match := name.match(trait.name.strip()):
                yield advantage, trait, max(int(trait.levels or match["level"] or 1), 1)


def talents_of(character: Character) -> Talents:
    total = dict.fromkeys(ADVANTAGES, 0)
    for advantage, _, levels in _held(character):
        total[advantage] += levels
    block, parry, load, master = total.values()
    return Talents(block, parry, load, master > 0)


def changes_to_traits(character: Character) -> Iterator[TraitChange]:
    for trait in character.traits:
        if names_a_master(trait.name):
            yield TraitChange(trait.key, "the cinematic version", drops_damage=True)
    for advantage, trait, levels in _held(character):
        if advantage is SPEED_LOAD:
            yield TraitChange(trait.key, "counted in each weapon's Shots", reload=-levels)


def topic_of(advantage: Advantage) -> Topic:
    """Its entry in the handout for players."""
    text = advantage.summary
    if advantage is WEAPON_MASTER:
        text += f" Skill cannot go below {LEAST_SKILL}, and a weapon that needs readying strikes "
        text += "only once. Natural attacks gain nothing, and there is no bonus per die."
    cost = f"{advantage.points} points{' a level' if advantage.per_level else ''}"
    return Topic(f"{advantage.name} ({cost})", text)


def _mispriced(character: Character) -> Iterator[Fault]:
    for advantage, trait, levels in _held(character):
        yield from mispriced(trait, advantage.cost(levels), "cinematic")


TERMS = Advantages(
    ADVANTAGES,
    "Extra Parry and Extra Block cost 10 points a level, Speed-Load 5 a level and Weapon "
    "Master 20.",
    _mispriced,
)
