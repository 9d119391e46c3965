"""The target of a blow: where it may fall, and the DR that it meets there."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem, Assessment, result_of
from glaive_gcs.core.assess.protection import (
    Gaps,
    adjustment,
    dr_against,
    dr_from,
    natural_dr,
    worn_armor,
)
from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.physique import (
    HUMANOID,
    HitLocation,
    Physique,
    Toughness,
    location_among,
)
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.injury import DamageType, Target
from glaive_gcs.core.rules.odds import SKULL_DR
from glaive_gcs.core.rules.working import Working

RANDOM = "random"

_FLEXIBLE_MATERIALS = frozenset(words_of("cloth quilt soft mail fur"))


class Depth(IntEnum):
    """Sheets give no order of wearing, so rigid armor is taken to lie over flexible."""

    OUTER = 0
    FLEXIBLE = 1
    INNER = 2


class Layer(NamedTuple):
    """One piece's or one trait's DR against a blow."""

    dr: Number
    name: str = ""
    toughness: Toughness = Toughness()
    natural: bool = False

    @property
    def depth(self) -> Depth:
        if self.toughness.flexible:
            return Depth.FLEXIBLE
        return Depth.INNER if self.natural and not self.toughness.force_field else Depth.OUTER


class Spot(NamedTuple):
    chance: Fraction
    location: str
    layers: tuple[Layer, ...]
    gap: bool = False
    """Whether the blow falls between plates, or at an articulated joint."""

    @property
    def dr(self) -> Number:
        return total_dr(self.layers)


class GapShot(NamedTuple):
    """Aiming at a gap in armor, on a house rule's terms."""

    penalty: int
    refusal: str
    """The error for a target that has no gap."""


class Defender(NamedTuple):
    assessment: Assessment
    physique: Physique

    @property
    def shields(self) -> list[AssessedItem]:
        items = self.assessment.items
        return [each for each in items if each.profile.kind is Kind.SHIELD and each.item.equipped]


@dataclass(frozen=True, slots=True, eq=False)
class Aim:
    """Where a blow is aimed: at a `defender`, or else at someone in armor of `dr` all over."""

    defender: Defender | None = None
    dr: Number = 0
    location: str = "torso"
    at_gap: GapShot | None = None

    @property
    def physique(self) -> Physique:
        return self.defender.physique if self.defender else Physique(HUMANOID)

    @property
    def is_humanoid(self) -> bool:
        return not (self.defender and self.defender.assessment.character.hit_locations)

    def target_at(self, spot: Spot) -> Target:
        physique = self.physique
        part = physique.locations[spot.location].part or spot.location
        return Target(spot.dr, part, physique.tolerance, physique.hp)


def location_named(text: str, locations: Mapping[str, HitLocation]) -> str:
    """Finds a location by its id or the sheet's name. With no text, the torso or the easiest."""
    if not text:
        return location_among(locations, "torso") or max(
            locations, key=lambda at: locations[at].penalty
        )
    word, known = text.strip().lower(), (*locations, RANDOM)
    named = (at for at, location in locations.items() if word in location.names)
    if location := location_among(known, word) or next(named, None):
        return location
    raise GlaiveError(f"the target has no location {text[:40]!r}; use one of {', '.join(known)}")


def spots_of(
    aim: Aim,
    kind: DamageType,
    qualifiers: Collection[str],
    humanoid_odds: Mapping[str, Fraction] | None,
    working: Working,
) -> list[Spot]:
    locations = aim.physique.locations
    if aim.location != RANDOM:
        chances: Mapping[str, Fraction] = {aim.location: Fraction(1)}
    elif humanoid_odds and aim.is_humanoid:
        chances = humanoid_odds
    else:
        chances = {at: location.chance for at, location in locations.items() if location.chance}
    spots = [
        spot._replace(chance=spot.chance * chance)
        for location, chance in chances.items()
        for spot in _spots_on(aim, location, kind, qualifiers, working)
    ]
    if aim.at_gap and not all(spot.gap for spot in spots):
        raise GlaiveError(aim.at_gap.refusal)
    return spots


def _spots_on(
    aim: Aim, location: str, kind: DamageType, qualifiers: Collection[str], working: Working
) -> Iterator[Spot]:
    defender, certain = aim.defender, Fraction(1)
    if defender is None:
        own = SKULL_DR if location == "skull" else 0
        if own:
            working.note("DR on the skull", aim.dr + own, "{} + the skull's own {}", aim.dr, own)
        yield Spot(certain, location, (Layer(aim.dr + own),))
        return
    gaps = result_of(defender.assessment, Gaps) or Gaps()
    natural = _natural_layers(defender, location, kind, qualifiers)
    shields = ((each, each.armor) for each in defender.shields if each.armor)
    worn = [
        _worn_layer(each, dr, defender.physique)
        for each, armor in (*worn_armor(defender.assessment), *shields)
        if (dr := dr_against(armor, location, kind, qualifiers))
    ]
    at_gap = gaps.dr_at(location, kind)
    in_gap = Fraction(0) if at_gap is None else certain if aim.at_gap else gaps.chance
    for spot in (
        Spot(1 - in_gap, location, tuple(worn)),
        Spot(in_gap, location, thinned(worn, total_dr(worn) - (at_gap or 0)), gap=True),
    ):
        if spot.chance:
            whole = spot._replace(layers=(*spot.layers, *natural))
            inputs = (spot.dr, kind, sum(each.dr for each in natural))
            where = f"DR on the {location}{' at a gap' if spot.gap else ''}"
            working.note(where, whole.dr, "{} worn against {} + {} natural", *inputs)
            yield whole


def _worn_layer(piece: AssessedItem, dr: Number, physique: Physique) -> Layer:
    toughness = physique.gear.get(piece.item.key, Toughness())
    # A sheet in another language, or with bare notes, still has a material that we know.
    is_plate = "plate" in piece.item.name.lower()  # "Plate Mail" is no mail.
    if not (is_plate or _FLEXIBLE_MATERIALS.isdisjoint(words_of(piece.profile.material or ""))):
        toughness = toughness._replace(flexible=True)
    return Layer(dr, piece.item.name, toughness)


def _natural_layers(
    defender: Defender, location: str, kind: DamageType, qualifiers: Collection[str]
) -> list[Layer]:
    """Each trait's DR, then the rest, which is the body plan's own."""
    character = defender.assessment.character
    hides = [
        Layer(dr, hide.name, hide.toughness, natural=True)
        for hide in defender.physique.hides
        if (dr := dr_from(hide.protection, character, location, kind, qualifiers))
    ]
    general, by_type = natural_dr(character)
    whole = general.get(location, 0) + adjustment(by_type.get(location, {}), kind, qualifiers)
    return [*hides, Layer(whole - sum(each.dr for each in hides), natural=True)]


def total_dr(layers: Iterable[Layer]) -> Number:
    return max(sum(each.dr for each in layers), 0)


def thinned(layers: Iterable[Layer], by: Number) -> tuple[Layer, ...]:
    """With that much DR gone, from the outermost layers first."""
    left = []
    for layer in sorted(layers, key=lambda each: each.depth):
        taken = max(min(layer.dr, by), 0)
        left.append(layer._replace(dr=layer.dr - taken))
        by -= taken
    return tuple(left)
