"""Everything that protects each part of a character's body."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypeVar

from glaive_gcs.assess.assessment import ArmorStats, AssessedItem, Assessment
from glaive_gcs.catalog.profile import Kind
from glaive_gcs.model.character import Character
from glaive_gcs.model.item import Item
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.injury import DamageType

HUMANOID = (
    *("skull", "eye", "face", "neck", "torso", "vitals"),
    *("groin", "arm", "hand", "leg", "foot"),
)

_T = TypeVar("_T")
_WORD = re.compile(r"[a-z]+[+-]*")
_NEGATIONS = frozenset({"not", "except", "non-", "but"})


class Cover(NamedTuple):
    natural: Number
    worn: tuple[tuple[Item, Number], ...]
    """Each piece and its general DR."""
    by_type: dict[str, Number]
    """What the pieces together add against only some attacks."""

    @property
    def dr(self) -> Number:
        return self.natural + sum(dr for _, dr in self.worn)


class Armoring:
    """What worn armor stops of one blow. A house rule replaces it by leaving one as its result."""

    source = "worn"
    gap_chance = Fraction(0)
    """That a blow finds a gap by luck, on a location that has one."""

    def __init__(self, assessment: Assessment) -> None:
        self.assessment = assessment

    def dr(self, location: str, kind: DamageType) -> Number:
        return sum(dr_against(armor, location, kind) for _, armor in worn_armor(self.assessment))

    def dr_at_gap(self, location: str, kind: DamageType) -> Number | None:
        """None where there is no gap."""
        return None


def cover_by_location(assessment: Assessment) -> dict[str, Cover]:
    """The body plan's locations, then any others that a piece names."""
    pieces, natural = worn_armor(assessment), natural_dr(assessment.character)
    named = (location for _, armor in pieces for location in armor.worn.piece.dr)
    cover = {}
    for location in dict.fromkeys((*body_plan(assessment), *natural, *named)):
        worn = []
        by_type: dict[str, Number] = {}
        for assessed, armor in pieces:
            if dr := armor.worn.piece.dr.get(location):
                worn.append((assessed.item, dr))
            for against, amount in armor.dr_by_type.get(location, {}).items():
                by_type[against] = by_type.get(against, 0) + amount
        cover[location] = Cover(natural.get(location, 0), tuple(worn), by_type)
    return cover


def worn_armor(assessment: Assessment) -> list[tuple[AssessedItem, ArmorStats]]:
    """What is equipped, shields aside, with its DR on every location that it protects."""
    character, pieces = assessment.character, []
    for each in assessment.items:
        if (armor := each.armor) and each.item.equipped and each.profile.kind is not Kind.SHIELD:
            piece = armor.worn.piece._replace(dr=_with_vitals(armor.worn.piece.dr, character))
            by_type = _with_vitals(armor.dr_by_type, character)
            worn = armor.worn._replace(piece=piece)
            pieces.append((each, replace(armor, worn=worn, dr_by_type=by_type)))
    return pieces


def natural_dr(character: Character) -> Mapping[str, Number]:
    return _with_vitals(character.natural_dr, character)


def body_plan(assessment: Assessment) -> tuple[str, ...]:
    """From head to foot, then what a human lacks."""
    plan = assessment.character.hit_locations or HUMANOID
    return tuple(dict.fromkeys((*(part for part in HUMANOID if part in plan), *plan)))


def _with_vitals(by_location: Mapping[str, _T], character: Character) -> Mapping[str, _T]:
    if character.torso_covers_vitals and "torso" in by_location and "vitals" not in by_location:
        return {**by_location, "vitals": by_location["torso"]}
    return by_location


def dr_against(armor: ArmorStats, location: str, damage_type: DamageType) -> Number:
    """For a blow from the front, by the free text that sheets split DR with."""
    split = armor.dr_by_type.get(location, {})
    adjustments = (amount for against, amount in split.items() if _applies(against, damage_type))
    return max(armor.worn.piece.dr.get(location, 0) + sum(adjustments), 0)


def _applies(against: str, damage_type: DamageType) -> bool:
    words = _WORD.findall(against.lower())
    kinds = {DamageType.named_by(word) for word in words} - {None}
    frontal = any(word.startswith("front") for word in words)
    piercing = damage_type.startswith("pi") and DamageType.PIERCING in kinds
    named = frontal or piercing or damage_type in kinds
    return named if _NEGATIONS.isdisjoint(words) else bool(kinds) and not named
