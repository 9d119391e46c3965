"""Whether a blow lands, and where."""

from fractions import Fraction

from glaive_gcs.rules.aiming import location_odds
from glaive_gcs.rules.odds import LEAST_SKILL, chance_to_win
from glaive_gcs.rules.working import Working

# The article's table under Fourth Edition ids: its Brain is the skull, its Head the face.
_LOCATION_ROLLS = {
    "skull": range(3, 5),
    "face": range(5, 6),
    "arm": range(6, 9),
    "torso": range(9, 12),
    "leg": range(12, 17),
    "vitals": range(17, 19),
}


def hit_location_odds() -> dict[str, Fraction]:
    """The chance of each location on a random hit. Left and right limbs count together."""
    return location_odds(_LOCATION_ROLLS)


def chance_to_land(attack: int, defense: int, working: Working) -> Fraction:
    """The attacker must make the roll and win a Quick Contest against the active defense."""
    if attack < LEAST_SKILL:
        working.note("Chance to land", 0, "no attack is possible at a skill of {}", attack)
        return Fraction(0)
    chance = chance_to_win(attack, defense, must_succeed=True)
    working.note(
        "Chance to land", chance, "Quick Contest of attack {} and defense {}", attack, defense
    )
    return chance
