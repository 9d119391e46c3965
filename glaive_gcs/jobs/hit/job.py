"""`hit`: the most harmful strike that is allowed, worked out against its target."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.files import File
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.injury import DamageType, Injury, injury_at_random, qualifiers_in
from glaive_gcs.core.rules.working import Step, Working
from glaive_gcs.jobs.hit.defense import Defense, Menace, best_defense
from glaive_gcs.jobs.hit.request import Fight, HitRequest, HitRule
from glaive_gcs.jobs.hit.sources import with_type
from glaive_gcs.jobs.hit.strike import Strike, strikes_of, written_strike
from glaive_gcs.jobs.hit.target import RANDOM, Aim, Defender, Layer, Spot, location_named, spots_of
from glaive_gcs.jobs.hit.wound import Wound, wound_at
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.sheet import first_character, open_sheet

_SHIELD_ARM = Fraction(2, 6)
"""How often what goes through a shield hits the arm behind it."""


class Landing(NamedTuple):
    skill: int
    """The attacker's skill after every modifier."""
    defense: Defense
    chance: Fraction
    size: int
    """The target's Size Modifier, which is in the skill."""


class OnShield(NamedTuple):
    cover: Layer
    chance: Fraction
    mean: Fraction
    """The injury from a blow that strikes it."""


class Outcome(NamedTuple):
    fight: Fight
    strike: Strike
    injury: Injury
    """The injury from one blow that lands."""
    wounds: tuple[Wound, ...]
    landing: Landing | None
    on_shield: OnShield | None
    working: Sequence[Step]

    @property
    def injury_dice(self) -> Dice | None:
        """The injury as one roll, if there is one spot and the way of wounding gives one."""
        return self.wounds[0].injury.dice if len(self.wounds) == 1 else None

    @property
    def chance_of_trauma(self) -> Fraction:
        return sum((each.spot.chance * each.chance_of_trauma for each in self.wounds), Fraction(0))

    @property
    def mean_per_turn(self) -> Fraction | None:
        if self.landing is None:
            return None
        through_shield = self.on_shield.chance * self.on_shield.mean if self.on_shield else 0
        return self.fight.attacks * (self.landing.chance * self.injury.mean + through_shield)


def work_out_hit(request: HitRequest) -> Outcome:
    """Of several attacks that fit the request, the one that does the most injury."""
    request.require_consistent()
    in_hit = request.rules.known.in_hit()
    rules = request.rules.adding(name for name, rule in in_hit.items() if rule.implied_by(request))
    sheet = request.attack if isinstance(request.attack, File) else request.target
    campaign = rules.assessor_for(sheet, first_character(sheet) if sheet else None).campaign
    hooks = [rule(request, campaign) for name, rule in in_hit.items() if name in campaign.house]
    defender = _defender(request.target, rules, campaign) if request.target else None
    aim = Aim(defender, request.dr or 0)
    aim = replace(aim, location=location_named(request.location, aim.physique.locations))
    fight = Fight(aim, campaign.house, request.skill, request.defense)
    for hook in hooks:
        fight = hook.fight(fight)
    strikes = _strikes(request, rules, hooks)
    for hook in hooks:
        strikes = hook.possible(strikes)
    opponent = _Opponent(fight)
    outcomes = (_outcome(strike, fight, opponent) for strike in strikes)
    return max(outcomes, key=lambda each: (each.mean_per_turn or 0, each.injury.mean))


def _defender(file: File, rules: RuleChoice, of_fight: Campaign) -> Defender:
    """A target with no rules of its own meets the blow under the attacker's."""
    with open_sheet(file) as sheet:
        character = sheet.document.characters[0]
        assessor = rules.assessor_for(file, character)
        if not (character.carried or assessor.campaign.file or of_fight.file):
            shared = replace(of_fight, item_entries=(), character_entries=())
            assessor = Assessor(shared, rules.known.on_sheet)
        return Defender(assessor.assess(character), sheet.document.physique())


def _strikes(request: HitRequest, rules: RuleChoice, hooks: Sequence[HitRule]) -> list[Strike]:
    def altered(strikes: list[Strike], attacker: Character | None) -> list[Strike]:
        strikes = [replace(_with_options(each, request), attacker=attacker) for each in strikes]
        for hook in hooks:
            strikes = hook.strikes(strikes, attacker)
        return strikes

    if isinstance(request.attack, str):
        kind = DamageType.CRUSHING
        for hook in hooks:
            kind = hook.usual_type(kind)
        return altered([written_strike(request.attack, kind)], None)
    with open_sheet(request.attack) as sheet:
        assessor = rules.assessor_for(sheet.file, sheet.document.characters[0])
        attacker = assessor.fighter(sheet.document.characters[0])
        items = [assessor.assess_item(item, attacker) for item in attacker.character.items]
        return altered(strikes_of(items, request.weapon, request.mode), attacker.character)


def _with_options(strike: Strike, request: HitRequest) -> Strike:
    blow = replace(strike.blow, armor_divisor=request.divisor or strike.blow.armor_divisor)
    if written := with_type(request.type):
        kind = DamageType.parse(written)
        blow = replace(blow, damage_type=kind, qualifiers=qualifiers_in(written))
    return replace(strike, blow=blow)


class _Opponent:
    """Goes through the target's gear once for each kind of strike, not once for each strike."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self.spots, self.defense = cache(self._spots), cache(self._defense)
        aim = fight.aim
        has_arm = "arm" in aim.physique.locations
        self.shield_arm = replace(aim, location="arm", at_gap=None) if has_arm else aim
        self._known: dict[object, tuple[Wound, ...]] = {}

    def wounds(self, strike: Strike, aim: Aim, *cover: Layer) -> tuple[Wound, ...]:
        kind = (strike.blow, strike.follow_ups, strike.gear_words, strike.wounding)
        if (key := (*kind, strike.workmanship.dr_ignored, aim, cover)) not in self._known:
            self._known[key] = self._wounds(strike, aim, cover)
        return self._known[key]

    def _wounds(self, strike: Strike, aim: Aim, cover: Sequence[Layer]) -> tuple[Wound, ...]:
        by_blow = [
            [spot._replace(layers=(*cover, *spot.layers)) for spot in spots]
            for spots, _ in (self.spots(aim, it.damage_type, it.qualifiers) for it in strike.blows)
        ]
        return tuple(wound_at(strike, spots, aim) for spots in zip(*by_blow, strict=True))

    def _spots(
        self, aim: Aim, kind: DamageType, qualifiers: tuple[str, ...]
    ) -> tuple[list[Spot], Working]:
        working, odds = Working(), self._fight.rolls.humanoid_odds
        return spots_of(aim, kind, qualifiers, odds, working), working

    def _defense(self, menace: Menace) -> Defense | None:
        if self._fight.defense is not None:
            return Defense(self._fight.defense)
        defender = self._fight.aim.defender
        return best_defense(defender, menace) if defender else None


def _outcome(strike: Strike, fight: Fight, opponent: _Opponent) -> Outcome:
    blow, aim = strike.blow, fight.aim
    working = Working(opponent.spots(aim, blow.damage_type, blow.qualifiers)[1])
    wounds = opponent.wounds(strike, aim)
    for spot, injury, *_ in wounds:
        place = f"{spot.location}{' gap' if spot.gap else ''}: " if len(wounds) > 1 else ""
        working += (step._replace(quantity=place + step.quantity) for step in injury.working)
    landing = _landing(strike, fight, opponent.defense(Menace.of(strike)), working)
    on_shield = landing and _on_shield(strike, fight, landing, opponent)
    return Outcome(fight, strike, _overall(wounds), wounds, landing, on_shield, working)


def _overall(wounds: Sequence[Wound]) -> Injury:
    return injury_at_random([(each.spot.chance, each.injury) for each in wounds])


def _landing(
    strike: Strike, fight: Fight, defense: Defense | None, working: Working
) -> Landing | None:
    aim, skill = fight.aim, strike.skill if fight.skill is None else fight.skill
    if skill is None or defense is None:
        return None
    aimed = 0 if aim.location == RANDOM else aim.physique.locations[aim.location].penalty
    location = min((aim.at_gap.penalty if aim.at_gap else aimed) + strike.workmanship.precision, 0)
    size = aim.defender.assessment.character.size_modifier if aim.defender else 0
    effective = skill + size + location + fight.penalty
    formula = "skill {}, the target's SM {}, location {}, Weapon Master {}"
    working.note("Attack roll", effective, formula, skill, size, location, fight.penalty)
    chance = fight.rolls.chance_to_land(effective, defense.level, working)
    return Landing(effective, defense, chance, size)


def _on_shield(
    strike: Strike, fight: Fight, landing: Landing, opponent: _Opponent
) -> OnShield | None:
    """A blow that only the DB stops strikes the shield, and may go through it (p. 484)."""
    guard, aim = landing.defense.guard, fight.aim
    if guard is None or guard.cover is None:
        return None
    unshielded = landing.defense.level - guard.shield.db
    chance = fight.rolls.chance_to_land(landing.skill, unshielded, Working()) - landing.chance
    aims = (opponent.shield_arm, aim)
    on_arm, as_aimed = (_overall(opponent.wounds(strike, at, guard.cover)) for at in aims)
    mean = _SHIELD_ARM * on_arm.mean + (1 - _SHIELD_ARM) * as_aimed.mean
    return OnShield(guard.cover, chance, mean)
