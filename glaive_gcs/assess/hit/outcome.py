"""Working out a strike against a target under a campaign's rules."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.assess.hit.defense import Defense, best_defense
from glaive_gcs.assess.hit.strike import Strike
from glaive_gcs.assess.hit.target import RANDOM, Aim, Spot, spots_of
from glaive_gcs.campaign.house import EdgeSettings
from glaive_gcs.house.cinematic import combat
from glaive_gcs.house.cinematic.advantages import Tactic
from glaive_gcs.house.edges.injury import InjuryMethod, edge_injury
from glaive_gcs.house.edges.sharpness import Impaling, notation
from glaive_gcs.house.layered_armor.layering import GAP_PENALTY
from glaive_gcs.rules import aiming
from glaive_gcs.rules.exact import format_number
from glaive_gcs.rules.injury import Injury, Target, injury_at_random, standard_injury
from glaive_gcs.rules.working import Step, Working


@dataclass(frozen=True, slots=True)
class Fight:
    """Everything but the strike."""

    aim: Aim
    house: tuple[str, ...]
    edges: EdgeSettings
    tactic: Tactic
    skill: int | None = None
    """In place of the strike's own."""
    defense: int | None = None


class Landing(NamedTuple):
    skill: int
    """After every modifier."""
    defense: Defense
    chance: Fraction


@dataclass(frozen=True, slots=True)
class Outcome:
    fight: Fight
    strike: Strike
    damage: str
    """With its divisor, type and rating."""
    injury: Injury
    """Of one blow that lands."""
    spots: tuple[tuple[Spot, Injury], ...]
    as_dice: Injury | None
    """Under `edges`, for one spot: the same by the method that gives injury as a roll."""
    bleeding_hp: int | None
    landing: Landing | None
    working: tuple[Step, ...]

    @property
    def mean_per_turn(self) -> Fraction | None:
        landing = self.landing
        return landing and landing.chance * self.fight.tactic.attacks * self.injury.mean


def outcome_of(strike: Strike, fight: Fight) -> Outcome:
    working, sharp = Working(), "edges" in fight.house
    blow = replace(strike.blow, dice=strike.blow.dice.plus(fight.tactic.extra_damage))
    strike, impaling = replace(strike, blow=blow), Impaling(fight.edges.impaling)
    rules = combat if "cinematic" in fight.house else aiming
    spots = spots_of(fight.aim, blow.damage_type, rules.hit_location_odds(), working)
    if strike.dr_ignored:
        working.note("DR ignored", strike.dr_ignored, "Localized Damage")
        spots = [spot._replace(dr=max(spot.dr - strike.dr_ignored, 0)) for spot in spots]

    def injury_at(spot: Spot, method: str = fight.edges.method) -> Injury:
        target = Target(spot.dr, spot.location)
        if sharp:
            return edge_injury(blow, target, strike.edge, impaling, InjuryMethod(method))
        return standard_injury(blow, target)

    injuries = tuple((spot, injury_at(spot)) for spot in spots)
    as_dice = injury_at(spots[0], InjuryMethod.ARMOR_AS_DICE) if sharp and len(spots) == 1 else None
    for spot, injury in injuries:
        place = f"{spot.location}{' gap' if spot.gap else ''}: " if len(spots) > 1 else ""
        working += (step._replace(quantity=place + step.quantity) for step in injury.working)
    if as_dice and as_dice.dice is not None:
        working += [step for step in as_dice.working if step not in working]

    landing = _landing(strike, fight, working)
    divisor = f"({format_number(blow.armor_divisor)})" if blow.armor_divisor != 1 else ""
    plain = f"{blow.dice}{divisor} {blow.damage_type}"
    return Outcome(
        fight,
        strike,
        damage=notation(blow, strike.edge, impaling) if sharp else plain,
        injury=injury_at_random([(spot.chance, injury) for spot, injury in injuries]),
        spots=injuries,
        as_dice=as_dice if as_dice and as_dice.dice is not None else None,
        bleeding_hp=strike.edge.bleeding_hp(blow.damage_type, impaling) if sharp else None,
        landing=landing,
        working=tuple(working),
    )


def _landing(strike: Strike, fight: Fight, working: Working) -> Landing | None:
    aim, skill = fight.aim, strike.skill if fight.skill is None else fight.skill
    if fight.defense is not None:
        defense = Defense(fight.defense)
    elif aim.defender:
        defense = best_defense(aim.defender, strike)
    else:
        return None
    if skill is None:
        return None
    aimed = aiming.LOCATION_PENALTIES.get(aim.location, 0) if aim.location != RANDOM else 0
    location = min((GAP_PENALTY if aim.at_gap else aimed) + strike.precision, 0)
    effective = skill + location + fight.tactic.penalty
    formula = "skill {}, location {}, Weapon Master {}"
    working.note("Attack roll", effective, formula, skill, location, fight.tactic.penalty)
    rules = combat if "cinematic" in fight.house else aiming
    return Landing(effective, defense, rules.chance_to_land(effective, defense.level, working))
