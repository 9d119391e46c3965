"""What armor stops: one item's DR and its fit to the wearer, and all that covers a location."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypeVar

from glaive_gcs.core.assess.assessment import (
    ArmorStats,
    AssessedItem,
    Assessment,
    Fighter,
    Fitted,
    result_of,
)
from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.catalog.profile import Kind, Profile
from glaive_gcs.core.model.annotation import HitTable
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item, Protection, dr_by_location
from glaive_gcs.core.rules.armor import Cut, Hindrance, Piece, hindrance_of, likely_cut, recut
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.wielder import scale_of
from glaive_gcs.core.rules.working import Measure, Working

SHIELD_LOCATION = "shield"
"""Stands in for a hit location where the DR is the shield's own."""

HEAD_TO_FOOT = (
    *("skull", "eye", "face", "neck", "torso", "vitals"),
    *("groin", "arm", "hand", "leg", "foot"),
)
_T = TypeVar("_T")
_WORD = re.compile(r"[a-z]+[+-]*")
_ANY_WORD = re.compile(r"\w+")
_NEGATIONS = frozenset({"not", "except", "non-", "but"})
# What a damage type is made of, unless the attack says otherwise.
_USUAL_SOURCE = {DamageType.BURNING: "fire heat", DamageType.CORROSION: "acid"}
_STEM = 4
"""Words match by this many letters, as `electrical` and `electricity` do. `tbb` is shorter."""
_METALS = frozenset(
    words_of("plate mail scale adamantium brass bronze copper iron mithril orichalcum silver steel")
)
_METAL_DR = 4
"""No glove of cloth or leather has this much against a crushing blow."""


def armor_stats(item: Item, profile: Profile, fighter: Fighter) -> ArmorStats | None:
    shield = profile.kind is Kind.SHIELD
    if not (item.protection or shield) or item.natural:
        return None
    general, by_type = dr_by_location(item.protection)
    if shield and not general and item.own_dr is not None:
        general[SHIELD_LOCATION] = item.own_dr
    if not (shield or profile.kind is Kind.ARMOR):
        return ArmorStats(Fitted(Piece(0, general), Hindrance(0)), by_type)

    def fitted(piece: Piece) -> Fitted:
        options = fighter.ruleset.options
        return Fitted(piece, Hindrance(0) if shield else hindrance_of(piece.cut, options))

    scale, working = fighter.wielder.scale, Working()
    piece = Piece(profile.weight_lb or 0, general, _cut_of(profile, scale, working))
    proportional = fitted(recut(piece, Cut(scale, scale), "Proportional", working))
    human_thickness = fitted(recut(piece, Cut(scale, 1), "Human thickness", working))
    stats = ArmorStats(fitted(piece), by_type, proportional, human_thickness, tuple(working))
    return replace(stats, unworn=_unworn(general, fighter.character))


def _unworn(locations: Iterable[str], wearer: Character) -> frozenset[str]:
    """None of a piece that is for anyone, or that would be left with no location."""
    covered, body = frozenset(locations), wearer.hit_locations or HEAD_TO_FOOT
    is_for_anyone = wearer.is_stand_in or not wearer.items
    return frozenset() if is_for_anyone or covered.isdisjoint(body) else covered.difference(body)


def _cut_of(profile: Profile, wearer_scale: Number, working: Working) -> Cut:
    override = profile.override
    stated_scale = None if override.made_for_sm is None else scale_of(override.made_for_sm)
    human_lb = profile.pattern_weight_lb
    likely = likely_cut(profile.weight_lb or 0, human_lb, stated_scale or wearer_scale)
    cut = Cut(stated_scale or likely.scale, override.thickness or likely.thickness)
    guess = "by its weight against the pattern's" if human_lb else "assumed"
    size, source = Measure(cut.scale, "× human"), guess if cut == likely else "as given"
    working.note("Size", size, "at {} × human thickness, {}", cut.thickness, source)
    return cut


class Cover(NamedTuple):
    natural: Number
    worn: tuple[tuple[Item, Number], ...]
    """Each piece and its general DR."""
    by_type: dict[str, Number]
    """What the body and the pieces together add against only some attacks."""
    natural_by_type: Mapping[str, Number]
    """The body's share of that."""

    @property
    def dr(self) -> Number:
        return self.natural + sum(dr for _, dr in self.worn)


class Gaps:
    """Where worn armor is weaker. A house rule that gives it any leaves one as its result."""

    chance = Fraction(0)
    """That a blow finds a gap by luck, on a location that has one."""

    def dr_at(self, location: str, kind: DamageType) -> Number | None:
        """None where there is no gap."""
        return None


def cover_by_location(assessment: Assessment) -> dict[str, Cover]:
    """For each location of the body plan."""
    pieces, (natural, natural_by_type) = worn_armor(assessment), natural_dr(assessment.character)
    cover = {}
    for location in body_plan(assessment):
        worn, own = [], natural_by_type.get(location, {})
        by_type = dict(own)
        for assessed, armor in pieces:
            if dr := armor.worn.piece.dr.get(location):
                worn.append((assessed.item, dr))
            for against, amount in armor.dr_by_type.get(location, {}).items():
                by_type[against] = by_type.get(against, 0) + amount
        cover[location] = Cover(natural.get(location, 0), tuple(worn), by_type, own)
    return cover


def worn_armor(assessment: Assessment) -> list[tuple[AssessedItem, ArmorStats]]:
    """What is equipped, shields aside, with the DR that it has in play on every location."""
    character, pieces = assessment.character, []
    for each in assessment.items:
        if (armor := each.armor) and each.item.equipped and each.profile.kind is not Kind.SHIELD:
            armor = as_played(armor)
            general, by_type = armor.worn.piece.dr, armor.dr_by_type
            pieces.append(
                (each, _with_dr(armor, spread(general, character), spread(by_type, character)))
            )
    return pieces


def as_played(armor: ArmorStats) -> ArmorStats:
    """With a house rule's DR in place of the sheet's, if it gives any."""
    return armor if armor.in_play is None else _with_dr(armor, *dr_by_location(armor.in_play))


def _with_dr(
    armor: ArmorStats, general: Mapping[str, Number], by_type: Mapping[str, Mapping[str, Number]]
) -> ArmorStats:
    worn = armor.worn._replace(piece=armor.worn.piece._replace(dr=general))
    return replace(armor, worn=worn, dr_by_type=by_type)


def dr_in_play(assessed: AssessedItem) -> tuple[Protection, ...] | None:
    """What the house rules have made of a worn piece's DR. None for anything else."""
    if assessed.armor is None or assessed.profile.kind is Kind.SHIELD:
        return None
    return assessed.item.protection if assessed.armor.in_play is None else assessed.armor.in_play


def dr_on_sheet(assessed: AssessedItem, wearer: Character) -> tuple[Protection, ...] | None:
    """`dr_in_play`, repeated under the sheet's other words for a kind of damage.

    GCS does not know that `fire` is `burning`, and would add a ring's to the general DR alone.
    """
    if (own := dr_in_play(assessed)) is None or not (assessed.armor and assessed.armor.in_play):
        return own
    named = [(it.location, it.against) for item in wearer.items for it in item.protection]
    named += ((at, word) for at, split in natural_dr(wearer)[1].items() for word in split)
    by_type, repeated = dr_by_location(own)[1], []
    for at, word in dict.fromkeys(named):
        split = by_type.get(at, {})
        amounts = {adjustment(split, kind) for kind in DamageType if applies(word, kind)}
        if word not in split and len(amounts) == 1 and amounts != {0}:
            repeated.append(Protection(at, amounts.pop(), word))
    return (*own, *repeated)


def natural_dr(
    character: Character,
) -> tuple[Mapping[str, Number], Mapping[str, Mapping[str, Number]]]:
    """By location: the general DR, and its adjustments by what they are against."""
    general, by_type = character.natural_dr, character.natural_dr_by_type
    return spread(general, character), spread(by_type, character)


def dr_from(
    protection: Iterable[Protection],
    character: Character,
    location: str,
    kind: DamageType,
    qualifiers: Collection[str],
) -> Number:
    """What some of a character's protection stops of a blow."""
    general, by_type = dr_by_location(protection)
    split = spread(by_type, character).get(location, {})
    return spread(general, character).get(location, 0) + adjustment(split, kind, qualifiers)


def body_plan(assessment: Assessment) -> tuple[str, ...]:
    """From head to foot, then what a human lacks."""
    table = result_of(assessment, HitTable)
    plan = assessment.character.hit_locations or (dict(table.slots) if table else HEAD_TO_FOOT)
    return tuple(dict.fromkeys((*(part for part in HEAD_TO_FOOT if part in plan), *plan)))


def spread(by_location: Mapping[str, _T], character: Character) -> Mapping[str, _T]:
    """What is on a location is also on those inside it, unless they have their own."""
    vitals = {"vitals": "torso"} if character.torso_covers_vitals else {}
    found = dict(by_location)
    for inner, outer in {**vitals, **character.inner_locations}.items():
        if outer in found:
            found.setdefault(inner, found[outer])
    return found


def dr_against(
    armor: ArmorStats, location: str, kind: DamageType, qualifiers: Collection[str] = ()
) -> Number:
    added = adjustment(armor.dr_by_type.get(location, {}), kind, qualifiers)
    return max(armor.worn.piece.dr.get(location, 0) + added, 0)


def adjustment(
    split: Mapping[str, Number], kind: DamageType, qualifiers: Collection[str] = ()
) -> Number:
    """What split DR adds against a blow from the front. Its keys are a sheet's free text."""
    return sum(amount for against, amount in split.items() if applies(against, kind, qualifiers))


def applies(against: str, kind: DamageType, qualifiers: Collection[str] = ()) -> bool:
    """`qualifiers` are the words after the blow's type, such as the `cold` of `2d burn cold`."""
    words = _WORD.findall(against.lower())
    kinds = {DamageType.named_by(word) for word in words} - {None}
    frontal = is_frontal(against)
    piercing = kind.startswith("pi") and DamageType.PIERCING in kinds
    stems = {word[:_STEM] for word in _ANY_WORD.findall(against.lower())}
    by_source = any(source[:_STEM] in stems for source in sources_of(kind, qualifiers))
    named = frontal or piercing or by_source or kind in kinds
    return named if _NEGATIONS.isdisjoint(words) else bool(kinds) and not named


def meets_a_damage_type(against: str) -> bool:
    """False for DR that counts only if a blow says more than its type, such as against cold."""
    return any(applies(against, kind) for kind in DamageType)


def is_frontal(against: str) -> bool:
    return any(word.startswith("front") for word in _WORD.findall(against.lower()))


def sources_of(kind: DamageType, qualifiers: Collection[str]) -> tuple[str, ...]:
    """What a blow is made of: its qualifiers, and else what is usual for its type."""
    usual = all(len(word) < _STEM or word in ("area", "cone") for word in qualifiers)
    return (*qualifiers, *(_USUAL_SOURCE.get(kind, "").split() if usual else ()))


def is_metal_gauntlet(item: Item, profile: Profile) -> bool:
    """Whether an item that covers the hand, which may be a whole suit, hardens a punch."""
    if profile.kind is not Kind.ARMOR:
        return False
    if profile.material:
        return not _METALS.isdisjoint(words_of(profile.material))
    on_hand = [each for each in item.protection if each.location == "hand"]
    dr = sum(each.amount for each in on_hand if each.against.lower() in ("", "cr", "crushing"))
    # Ballistic gloves have the DR, but weigh nothing.
    return bool(item.weight_lb) and on_hand == list(item.protection) and dr >= _METAL_DR
