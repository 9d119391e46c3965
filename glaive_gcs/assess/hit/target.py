"""Where a blow may fall, and the DR that it meets there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.assess.assessment import Assessment
from glaive_gcs.assess.cover import natural_dr, worn_armor
from glaive_gcs.assess.split_dr import dr_against
from glaive_gcs.errors import GlaiveError
from glaive_gcs.rules.aiming import LOCATION_PENALTIES, SKULL_DR
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.injury import DamageType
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


@dataclass(frozen=True, slots=True)
class Aim:
    """At a character, or else at someone in armor of `dr` all over."""

    defender: Assessment | None = None
    dr: Number = 0
    location: str = "torso"
    at_gap: bool = False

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
        raise GlaiveError(
            "there is no gap to aim at; that takes the layered-armor rule, and a target with "
            "plates on the chosen arm, leg or groin"
        )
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
    if "layered-armor" in defender.house:
        spots = list(_layered_spots(defender, location, kind, aim.at_gap))
        source = "hard and soft DR of its layers"
    else:
        armor = (each for _, each in worn_armor(defender))
        spots = [Spot(certain, location, sum(dr_against(each, location, kind) for each in armor))]
        source = "worn"
    for spot in spots:
        dr, where = max(spot.dr + natural, 0), " at a gap" if spot.gap else ""
        formula = "{} {} against {} + {} natural"
        working.note(f"DR on the {location}{where}", dr, formula, spot.dr, source, kind, natural)
        yield spot._replace(dr=dr)


def _layered_spots(
    defender: Assessment, location: str, kind: DamageType, aimed: bool
) -> Iterator[Spot]:
    from glaive_gcs.house.layered_armor.coverage import coverage_of
    from glaive_gcs.house.layered_armor.layering import GAP_CHANCE, stack
    from glaive_gcs.house.layered_armor.materials import Threat
    from glaive_gcs.house.layered_armor.rule import layers_by_location

    total = stack(layers_by_location(defender).get(location, []), Working())
    jointed = coverage_of([location], defender.character.hit_locations).joints
    weak = jointed and total.at_joints != total.protection
    in_gap = Fraction(1) if weak and aimed else GAP_CHANCE if weak else Fraction(0)
    if in_gap < 1:
        yield Spot(1 - in_gap, location, total.protection[Threat.of(kind)].dr)
    if in_gap:
        yield Spot(in_gap, location, total.at_joints[Threat.of(kind)].dr, gap=True)
