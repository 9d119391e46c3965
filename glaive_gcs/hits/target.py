"""Where a blow may fall, and the DR that it meets there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.assess.assessment import Assessment
from glaive_gcs.assess.cover import Armoring, natural_dr
from glaive_gcs.assess.hooks import result_of
from glaive_gcs.errors import GlaiveError
from glaive_gcs.rules.aiming import LOCATION_PENALTIES, SKULL_DR
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.injury import DamageType, Target
from glaive_gcs.rules.working import Working

RANDOM = "random"

_SYNONYMS = (
    ("torso", "body", "chest"),
    ("face", "head"),
    ("skull", "brain", "head"),
    ("foot", "feet"),
)


class Spot(NamedTuple):
    chance: Fraction
    location: str
    dr: Number
    gap: bool = False
    """Between plates, or at an articulated joint."""

    @property
    def target(self) -> Target:
        return Target(self.dr, self.location)


class GapShot(NamedTuple):
    """Aiming at a gap in armor, on a house rule's terms."""

    penalty: int
    refusal: str
    """For a target that has none."""


@dataclass(frozen=True, slots=True)
class Aim:
    """At a character, or else at someone in armor of `dr` all over."""

    defender: Assessment | None = None
    dr: Number = 0
    location: str = "torso"
    at_gap: GapShot | None = None

    @property
    def body_plan(self) -> tuple[str, ...]:
        return self.defender.character.hit_locations if self.defender else ()


def location_named(text: str | None, body_plan: tuple[str, ...]) -> str:
    """With no name, the torso or whatever this body has in its place."""
    known = (*(body_plan or LOCATION_PENALTIES), RANDOM)
    if text is None:
        return _among(known, "torso") or known[0]
    if location := _among(known, text.strip().lower()):
        return location
    raise GlaiveError(f"the target has no location {text[:40]!r}; use one of {', '.join(known)}")


def _among(known: tuple[str, ...], word: str) -> str | None:
    synonyms = next((group for group in _SYNONYMS if word in group), ())
    spellings = (word, word.removesuffix("s"), f"{word}s", *synonyms)
    return next((spelling for spelling in spellings if spelling in known), None)


def spots_of(
    aim: Aim, damage_type: DamageType, table: Mapping[str, Fraction], working: Working
) -> list[Spot]:
    """`table` is for a random location. One that the target lacks counts as its torso."""
    chances: dict[str, Fraction] = {}
    for rolled, chance in table.items() if aim.location == RANDOM else [(aim.location, 1)]:
        location = _among(aim.body_plan or (rolled,), rolled) or location_named(None, aim.body_plan)
        chances[location] = chances.get(location, Fraction(0)) + chance
    spots = [
        spot._replace(chance=spot.chance * chance)
        for location, chance in chances.items()
        for spot in _spots_on(aim, location, damage_type, working)
    ]
    if aim.at_gap and not all(spot.gap for spot in spots):
        raise GlaiveError(aim.at_gap.refusal)
    return spots


def _spots_on(aim: Aim, location: str, kind: DamageType, working: Working) -> Iterator[Spot]:
    defender, certain = aim.defender, Fraction(1)
    if defender is None:
        own = SKULL_DR if location == "skull" else 0
        if own:
            working.note("DR on the skull", aim.dr + own, "{} + the skull's own {}", aim.dr, own)
        yield Spot(certain, location, aim.dr + own)
        return
    natural = natural_dr(defender.character).get(location, 0)
    armor = result_of(defender, Armoring) or Armoring(defender)
    at_gap = armor.dr_at_gap(location, kind)
    in_gap = Fraction(0) if at_gap is None else certain if aim.at_gap else armor.gap_chance
    for spot in (
        Spot(1 - in_gap, location, armor.dr(location, kind)),
        Spot(in_gap, location, at_gap or 0, gap=True),
    ):
        if spot.chance:
            dr, where = max(spot.dr + natural, 0), " at a gap" if spot.gap else ""
            formula, inputs = (
                "{} {} against {} + {} natural",
                (spot.dr, armor.source, kind, natural),
            )
            working.note(f"DR on the {location}{where}", dr, formula, *inputs)
            yield spot._replace(dr=dr)
