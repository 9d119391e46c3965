"""What `hit` is asked, and the strike that answers it best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from glaive_gcs.assess.assessment import Assessment, Fighter
from glaive_gcs.assess.assessor import Assessor
from glaive_gcs.campaign.campaign import Campaign
from glaive_gcs.files import File
from glaive_gcs.hits.outcome import Fight, Outcome, outcomes_of
from glaive_gcs.hits.strike import Strike, strikes_of, written_strike
from glaive_gcs.hits.target import Aim, location_named
from glaive_gcs.model.character import Character
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.injury import DamageType


@dataclass(frozen=True)
class HitOrder:
    attack: str | File
    """Damage as written, or the attacker's sheet."""
    weapon: str | None = None
    mode: str | None = None
    damage_type: DamageType | None = None
    divisor: Number | None = None
    target: File | None = None
    dr: Number | None = None
    location: str | None = None
    gap: bool = False
    skill: int | None = None
    defense: int | None = None
    sharpness: int | None = None
    piercing: int | None = None
    many_bladed: bool = False
    method: str | None = None
    impaling: str | None = None
    attacks: int = 1
    extra_damage: int = 0


class HitRule:
    """Where a house rule can step in. Each step leaves its input as it is unless overridden."""

    def __init__(self, order: HitOrder, campaign: Campaign) -> None:
        self.order, self.campaign = order, campaign

    @staticmethod
    def implied_by(order: HitOrder) -> bool:
        """Whether the order uses one of the rule's options."""
        return False

    def usual_type(self, kind: DamageType) -> DamageType:
        """For dice that are written without one."""
        return kind

    def strikes(self, strikes: list[Strike], attacker: Character | None) -> list[Strike]:
        return strikes

    def possible(self, strikes: list[Strike]) -> list[Strike]:
        """The last narrowing. Its refusal is of the order, so it names no sheet."""
        return strikes

    def fight(self, fight: Fight) -> Fight:
        return fight


def strikes_as_written(damage: str, order: HitOrder, rules: Sequence[HitRule]) -> list[Strike]:
    kind = DamageType.CRUSHING
    for rule in rules:
        kind = rule.usual_type(kind)
    return _altered([written_strike(damage, kind)], order, rules, None)


def strikes_by(
    attacker: Fighter, assessor: Assessor, order: HitOrder, rules: Sequence[HitRule]
) -> list[Strike]:
    items = [assessor.assess_item(item, attacker) for item in attacker.character.items]
    return _altered(strikes_of(items, order.weapon, order.mode), order, rules, attacker.character)


def fight_of(
    order: HitOrder, campaign: Campaign, defender: Assessment | None, rules: Sequence[HitRule]
) -> Fight:
    aim = Aim(defender, order.dr or 0)
    aim = replace(aim, location=location_named(order.location, aim.body_plan))
    fight = Fight(aim, campaign.house, order.skill, order.defense)
    for rule in rules:
        fight = rule.fight(fight)
    return fight


def most_harmful(strikes: list[Strike], fight: Fight, rules: Sequence[HitRule]) -> Outcome:
    for rule in rules:
        strikes = rule.possible(strikes)
    outcomes = outcomes_of(strikes, fight)
    return max(outcomes, key=lambda each: (each.mean_per_turn or 0, each.injury.mean))


def _altered(
    strikes: list[Strike], order: HitOrder, rules: Sequence[HitRule], attacker: Character | None
) -> list[Strike]:
    strikes = [_with_options(strike, order) for strike in strikes]
    for rule in rules:
        strikes = rule.strikes(strikes, attacker)
    return strikes


def _with_options(strike: Strike, order: HitOrder) -> Strike:
    blow = replace(
        strike.blow,
        damage_type=order.damage_type or strike.blow.damage_type,
        armor_divisor=order.divisor or strike.blow.armor_divisor,
    )
    return replace(strike, blow=blow)
