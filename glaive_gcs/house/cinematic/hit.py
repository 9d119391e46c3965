"""`cinematic` in `hit`: whether a blow lands, where, and a Weapon Master's tactics."""

from dataclasses import replace
from fractions import Fraction

from glaive_gcs.core.catalog.gear import Quantity
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.rules.odds import LEAST_SKILL, chance_to_win, location_odds
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.cinematic.advantages import Tactic, talents_of
from glaive_gcs.house.cinematic.rule import LOCATION_ROLLS, TABLE, most_attacks, most_stock_attacks
from glaive_gcs.jobs.hit.request import Fight, HitRequest, HitRule, Rolls
from glaive_gcs.jobs.hit.strike import Strike
from glaive_gcs.jobs.hit.target import RANDOM
from glaive_gcs.jobs.request import Request, Whole


def hit_location_odds() -> dict[str, Fraction]:
    """The chance of each location on a random hit. Left and right limbs count together."""
    return location_odds(LOCATION_ROLLS)


def chance_to_land(attack: int, defense: int, working: Working) -> Fraction:
    """The attacker must make the roll and win a Quick Contest against the active defense."""
    if attack < LEAST_SKILL:
        working.note("Chance to land", 0, "no attack is possible at a skill of {}", attack)
        return Fraction(0)
    chance = chance_to_win(attack, defense, must_succeed=True)
    return working.note(
        "Chance to land", chance, "Quick Contest of attack {} and defense {}", attack, defense
    )


class TacticFlags(Request):
    attacks: Whole = Whole(Quantity(1, 100, 2), "a Weapon Master's attacks this turn.")
    extra_damage: Whole = Whole(Quantity(0, 100, 2), "damage that he trades skill for.")


class CinematicInHit(HitRule):
    options = TacticFlags

    @staticmethod
    def implied_by(request: HitRequest) -> bool:
        return bool(_tactic(request).penalty)

    def strikes(self, strikes: list[Strike], attacker: Character | None) -> list[Strike]:
        if not self.implied_by(self.request):
            return strikes
        tactic = _tactic(self.request)
        allowed = _allowing(tactic, strikes, attacker) if attacker else strikes
        return [
            replace(each, blow=replace(each.blow, dice=each.blow.dice.plus(tactic.extra_damage)))
            for each in allowed
        ]

    def possible(self, strikes: list[Strike]) -> list[Strike]:
        penalty = _tactic(self.request).penalty

        def affordable(strike: Strike) -> bool:
            skill = strike.skill if self.request.skill is None else self.request.skill
            return skill is None or not penalty or skill + penalty >= LEAST_SKILL

        if able := list(filter(affordable, strikes)):
            return able
        raise GlaiveError(
            f"a penalty of {penalty} takes skill below {LEAST_SKILL}; "
            "ask for fewer attacks or less extra damage"
        )

    def fight(self, fight: Fight) -> Fight:
        if fight.aim.is_humanoid and fight.aim.location not in (RANDOM, *dict(TABLE.slots)):
            raise GlaiveError(
                "the cinematic rule has no hands or feet to hit; aim at an arm or leg"
            )
        rolls = Rolls(hit_location_odds(), chance_to_land, "a Quick Contest of ")
        tactic = _tactic(self.request)
        return replace(fight, rolls=rolls, attacks=tactic.attacks, penalty=tactic.penalty)


def _tactic(request: HitRequest) -> Tactic:
    flags = request.options(TacticFlags)
    return Tactic(flags.attacks or 1, flags.extra_damage or 0)


def _allowing(tactic: Tactic, strikes: list[Strike], attacker: Character) -> list[Strike]:
    if not (talents := talents_of(attacker)).weapon_master:
        raise GlaiveError("extra attacks and damage need Weapon Master, which this sheet lacks")
    limits = [
        (each, most_attacks(each.mode) if each.mode else most_stock_attacks(origin.attack, talents))
        for each in strikes
        if (origin := each.origin) and not origin.assessed.item.natural
    ]
    if not limits:
        raise GlaiveError("Weapon Master does nothing for a natural attack; choose a weapon")
    if able := [strike for strike, most in limits if most is None or most >= tactic.attacks]:
        return able
    raise GlaiveError(
        f"that weapon cannot attack {tactic.attacks} times a turn; it must need no readying, "
        "and a ranged one needs spare levels of Speed-Load"
    )
