"""All that a strike does at one spot: its wound, or blunt trauma, and what follows it up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.injury import (
    Blow,
    DamageType,
    Injury,
    Target,
    blunt_trauma,
    crippling,
    hardened_divisor,
    tolerated,
)
from glaive_gcs.core.rules.odds import Distribution, mixture
from glaive_gcs.core.rules.working import Working
from glaive_gcs.jobs.hit.sources import describes, multiplier_of
from glaive_gcs.jobs.hit.strike import Strike, Wounding
from glaive_gcs.jobs.hit.target import Aim, Depth, Layer, Spot, thinned

_NOTHING = Distribution({0: 1})
_AGENTS = (DamageType.TOXIC, DamageType.FATIGUE)
"""As a follow-up, these need a wound to enter by."""


class Wound(NamedTuple):
    spot: Spot
    """With only the DR that counts against the strike."""
    injury: Injury
    target: Target
    """As the strike's own damage meets it."""
    chance_of_trauma: Fraction


def wound_at(strike: Strike, spots: Sequence[Spot], aim: Aim) -> Wound:
    """`spots` is one spot, with its DR against each of `strike.blows` in turn."""
    working, blow = Working(), strike.blow
    spot = _met(spots[0], blow, strike.gear_words)
    if ignored := strike.workmanship.dr_ignored:
        working.note("DR ignored", ignored, "Localized Damage")
        spot = spot._replace(layers=thinned(spot.layers, ignored))
    target = _target(aim, spot, blow, strike.gear_words, strike.wounding, working)
    own = tolerated(strike.wounding.injury(blow, target), blow, target)
    working += own.working
    through = own.chance_to_penetrate
    inside = own.distribution.given(lambda injury: injury > 0)
    outside = trauma = _trauma(strike, spot, target, working)
    if "nw" in blow.qualifiers:
        working.note("Injury", 0, "No Wounding")
        inside = outside = trauma = _NOTHING

    for (more, linked), other in zip(strike.follow_ups, spots[1:], strict=True):
        met = _target(aim, _met(other, more, ()), more, (), Wounding(), Working())
        against_dr = _further(more, met, f"{more}, against DR", working)
        if linked:
            inside, outside = inside.plus(against_dr), outside.plus(against_dr)
            continue
        bare = replace(more, armor_divisor=1)
        inside = inside.plus(_further(bare, replace(met, dr=0), f"{more}, inside", working))
        outside = outside if more.damage_type in _AGENTS else outside.plus(against_dr)

    whole = mixture([(through, inside), (1 - through, outside)])
    injury = crippling(Injury(whole, tuple(working), own.dice, penetrates=through), blow, target)
    return Wound(spot, injury, target, (1 - through) * trauma.chance(lambda each: each > 0))


def _met(spot: Spot, blow: Blow, gear: Sequence[str]) -> Spot:
    def counts(layer: Layer) -> bool:
        only, bane = layer.toughness.only_against, layer.toughness.bane
        return (not only or describes(only, blow, gear)) and not describes(bane, blow, gear)

    return spot._replace(layers=tuple(filter(counts, spot.layers)))


def _target(
    aim: Aim, spot: Spot, blow: Blow, gear: Sequence[str], wounding: Wounding, working: Working
) -> Target:
    dr = _as_plain_dr(spot.layers, wounding.divisor(blow))
    if dr != spot.dr:
        working.note("DR before the divisor", dr, "DR {} is worth that, with Hardened", spot.dr)
    multipliers = (multiplier_of(each, blow, gear) for each in aim.physique.vulnerabilities)
    if (vulnerability := max(multipliers, default=1)) > 1:
        working.note("Vulnerability", vulnerability, "multiplies the wounding multiplier")
    return replace(aim.target_at(spot), dr=dr, vulnerability=vulnerability)


def _as_plain_dr(layers: Iterable[Layer], divisor: Number) -> Number:
    """The DR with no Hardened that stops as much, so that any way of wounding can divide it."""
    shares = (
        Fraction(each.dr) / hardened_divisor(divisor, each.toughness.hardened) for each in layers
    )
    return max(sum(shares) * divisor, 0)


def _trauma(strike: Strike, spot: Spot, target: Target, working: Working) -> Distribution:
    """The blunt trauma from a blow that DR has stopped."""
    blow, wounding = strike.blow, strike.wounding

    def down_to(depth: Depth) -> int:
        layers = (each for each in spot.layers if each.depth <= depth)
        dr = _as_plain_dr(layers, wounding.divisor(blow))
        return wounding.effective_dr(blow, dr) if dr else 0

    outer, flexible, whole = map(down_to, Depth)
    if outer == flexible:
        return _NOTHING
    rolls, limit = blow.rolled, blow.binding_limit
    if limit and not limit.on_extra_injury:
        rolls = rolls.map(partial(min, limit.most))
    trauma = blunt_trauma(blow, rolls.given(lambda damage: damage <= whole), outer, flexible)
    if most := max(trauma.ways):
        formula = "from what flexible DR {} stops, under rigid DR {}"
        working.note("Most blunt trauma", most, formula, flexible - outer, outer)
    return tolerated(Injury(trauma), blow, target).distribution


def _further(blow: Blow, target: Target, label: str, working: Working) -> Distribution:
    injury = tolerated(Wounding().injury(blow, target), blow, target)
    working += (step._replace(quantity=f"{label}: {step.quantity}") for step in injury.working)
    return injury.distribution
