"""What `hit` is asked, and the strike that answers it best."""

from dataclasses import dataclass, replace
from pathlib import Path

from glaive_gcs.assess.assessment import Assessment, Bearer
from glaive_gcs.assess.assessor import Assessor
from glaive_gcs.assess.hit.outcome import Fight, Outcome, outcome_of
from glaive_gcs.assess.hit.strike import Strike, strikes_of, written_strike
from glaive_gcs.assess.hit.target import Aim, location_named
from glaive_gcs.campaign.campaign import Campaign
from glaive_gcs.campaign.house import EdgeMethod, EdgeSettings, Impaling
from glaive_gcs.errors import GlaiveError
from glaive_gcs.house.cinematic.advantages import Tactic, talents_of
from glaive_gcs.house.cinematic.rule import most_attacks
from glaive_gcs.house.edges.sharpness import Edge, many_bladed, require_a_blade, written_sharpness
from glaive_gcs.model.character import Character
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.injury import DamageType
from glaive_gcs.rules.odds import LEAST_SKILL


@dataclass(frozen=True)
class HitOrder:
    attack: str | Path
    """Damage as written, or the attacker's sheet."""
    weapon: str | None = None
    mode: str | None = None
    damage_type: DamageType | None = None
    divisor: Number | None = None
    target: Path | None = None
    dr: Number | None = None
    location: str | None = None
    gap: bool = False
    skill: int | None = None
    defense: int | None = None
    sharpness: int | None = None
    piercing: int | None = None
    many_bladed: bool = False
    method: EdgeMethod | None = None
    impaling: Impaling | None = None
    attacks: int = 1
    extra_damage: int = 0

    @property
    def tactic(self) -> Tactic:
        return Tactic(self.attacks, self.extra_damage)

    @property
    def implied_rules(self) -> tuple[str, ...]:
        """Using a house rule's option switches the rule on."""
        written = written_sharpness(self.attack) if isinstance(self.attack, str) else None
        sharp = (self.sharpness, self.piercing, self.method, self.impaling, written)
        used = {
            "edges": self.many_bladed or any(each is not None for each in sharp),
            "layered-armor": self.gap,
            "cinematic": self.tactic != Tactic(),
        }
        return tuple(rule for rule, implied in used.items() if implied)


def strikes_as_written(damage: str, order: HitOrder) -> list[Strike]:
    cuts = order.sharpness and not order.many_bladed
    strike = written_strike(damage, DamageType.CUTTING if cuts else DamageType.CRUSHING)
    return _altered([strike], order)


def strikes_by(attacker: Bearer, assessor: Assessor, order: HitOrder) -> list[Strike]:
    items = [assessor.assess_item(item, attacker) for item in attacker.character.items]
    strikes = _altered(strikes_of(items, order.weapon, order.mode), order)
    return _allowing(order.tactic, strikes, attacker.character)


def fight_of(order: HitOrder, campaign: Campaign, defender: Assessment | None) -> Fight:
    edges = EdgeSettings(
        order.method or campaign.edges.method, order.impaling or campaign.edges.impaling
    )
    aim = Aim(defender, order.dr or 0, at_gap=order.gap)
    aim = replace(aim, location=location_named(order.location, aim.body_plan))
    return Fight(aim, campaign.house, edges, order.tactic, order.skill, order.defense)


def most_harmful(strikes: list[Strike], fight: Fight) -> Outcome:
    outcomes = (outcome_of(strike, fight) for strike in _within_skill(strikes, fight))
    return max(outcomes, key=lambda each: (each.mean_per_turn or 0, each.injury.mean))


def _within_skill(strikes: list[Strike], fight: Fight) -> list[Strike]:
    def affordable(strike: Strike) -> bool:
        skill = strike.skill if fight.skill is None else fight.skill
        return skill is None or not penalty or skill + penalty >= LEAST_SKILL

    penalty = fight.tactic.penalty
    if able := list(filter(affordable, strikes)):
        return able
    raise GlaiveError(
        f"a penalty of {penalty} takes skill below {LEAST_SKILL}; "
        "ask for fewer attacks or less extra damage"
    )


def _altered(strikes: list[Strike], order: HitOrder) -> list[Strike]:
    """As the options say. Sharpness that the user asks for narrows them to edges and points."""
    strikes = [_with_options(strike, order) for strike in strikes]
    if order.sharpness is None and isinstance(order.attack, Path):
        return strikes
    require_a_blade(strikes[0].edge, (strike.blow.damage_type for strike in strikes))
    bladed = (DamageType.CUTTING, DamageType.IMPALING)
    return [strike for strike in strikes if strike.blow.damage_type in bladed] or strikes


def _with_options(strike: Strike, order: HitOrder) -> Strike:
    blow = replace(
        strike.blow,
        damage_type=order.damage_type or strike.blow.damage_type,
        armor_divisor=order.divisor or strike.blow.armor_divisor,
    )
    piercing = strike.edge.armor_piercing if order.piercing is None else abs(order.piercing)
    edge = Edge(order.sharpness or strike.edge.sharpness, piercing)
    return replace(strike, blow=many_bladed(blow) if order.many_bladed else blow, edge=edge)


def _allowing(tactic: Tactic, strikes: list[Strike], attacker: Character) -> list[Strike]:
    if tactic == Tactic():
        return strikes
    if not talents_of(attacker).weapon_master:
        raise GlaiveError("extra attacks and damage need Weapon Master, which this sheet lacks")
    limits = [(strike, most_attacks(strike.mode) if strike.mode else 1) for strike in strikes]
    if able := [strike for strike, most in limits if most is None or most >= tactic.attacks]:
        return able
    raise GlaiveError(
        f"that weapon cannot attack {tactic.attacks} times a turn; it must need no readying, "
        "and a ranged one needs spare levels of Speed-Load"
    )
