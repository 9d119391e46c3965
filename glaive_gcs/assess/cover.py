"""Everything that protects each part of a character's body."""

from typing import NamedTuple

from glaive_gcs.assess.assessment import Assessment
from glaive_gcs.catalog.profile import Kind
from glaive_gcs.rules.exact import Number

HUMANOID = (
    *("skull", "eye", "face", "neck", "torso", "vitals"),
    *("groin", "arm", "hand", "leg", "foot"),
)


class Cover(NamedTuple):
    natural: Number
    worn: tuple[tuple[str, Number], ...]
    """Each piece's name and general DR."""
    by_type: dict[str, Number]
    """What the pieces together add against only some attacks."""

    @property
    def dr(self) -> Number:
        return self.natural + sum(dr for _, dr in self.worn)


def cover_by_location(assessment: Assessment) -> dict[str, Cover]:
    """The body plan's locations, then any others that a piece names. Shields do not count."""
    character = assessment.character
    pieces = [
        (each.item.name, each.armor)
        for each in assessment.items
        if each.armor and each.item.equipped and each.profile.kind is not Kind.SHIELD
    ]
    named = (location for _, armor in pieces for location in armor.worn.piece.dr)
    cover = {}
    for location in dict.fromkeys((*body_plan(assessment), *character.natural_dr, *named)):
        worn = []
        by_type: dict[str, Number] = {}
        for name, armor in pieces:
            if dr := armor.worn.piece.dr.get(location):
                worn.append((name, dr))
            for against, amount in armor.dr_by_type.get(location, {}).items():
                by_type[against] = by_type.get(against, 0) + amount
        cover[location] = Cover(character.natural_dr.get(location, 0), tuple(worn), by_type)
    return cover


def body_plan(assessment: Assessment) -> tuple[str, ...]:
    """From head to foot, then what a human lacks."""
    plan = assessment.character.hit_locations or HUMANOID
    return tuple(dict.fromkeys((*(part for part in HUMANOID if part in plan), *plan)))
