"""A piece of armor, or a shield, scaled from a human one."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction

from glaive_gcs.core.assess.protection import HEAD_TO_FOOT
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item, Protection
from glaive_gcs.core.model.physique import location_among
from glaive_gcs.core.rules.armor import Cut
from glaive_gcs.core.rules.wielder import scale_of
from glaive_gcs.core.text.advice import shown
from glaive_gcs.jobs.design.blueprint import AS_GIVEN, Blueprint, Design, origin_of_measure

_ON_ANY_BODY = (*HEAD_TO_FOOT, "tail", "wing", "fin", "brain")
"""The locations of the Basic Set's body plans."""


def design_armor(wanted: Blueprint, size_modifier: int, body_plan: Collection[str] = ()) -> Design:
    """The weight and DR that are `wanted` are those of the human-sized piece."""
    known = body_plan or _ON_ANY_BODY
    places = (_meant(known, each) or each for each in wanted.locations or ())
    human = _human_piece(replace(wanted, locations=tuple(dict.fromkeys(places))))
    scale = scale_of(size_modifier)
    cut = Cut(scale, wanted.thickness or scale)
    thickness = Fraction(cut.thickness)
    override = replace(wanted.as_override(), made_for_sm=size_modifier, thickness=thickness)
    item, like = cut_to(human, cut), wanted.pattern
    source = f"that of the {like.name}" if like else ""
    weight = origin_of_measure(item.weight_lb or 0, wanted.weight, human.weight_lb, source)
    origins = {"weight": weight} | ({"material": AS_GIVEN} if wanted.material else {})
    return Design(item, override, origins, scale)


def ignored_location(asked: Iterable[str], wearer: Character | None) -> str:
    """What is wrong with the first that GCS would give no DR, on this body or else on any."""
    known = (wearer.hit_locations or HEAD_TO_FOOT) if wearer else _ON_ANY_BODY
    for each in asked:
        if not _meant(known, each):
            return (
                f"GCS would ignore {shown(each)}, which is no hit location; use {', '.join(known)}"
            )
    return ""


def _meant(known: Collection[str], text: str) -> str | None:
    """A blow at the head is at the face, but armor for it is a helmet."""
    word = text.strip().lower()
    return location_among(known, "skull" if word == "head" else word)


def cut_to(human: Item, cut: Cut) -> Item:
    weight_lb = (human.weight_lb or Fraction(0)) * cut.bulk
    protection = tuple(it._replace(amount=it.amount * cut.thickness) for it in human.protection)
    return replace(human, weight_lb=weight_lb, listed_weight_lb=weight_lb, protection=protection)


def _human_piece(wanted: Blueprint) -> Item:
    like = wanted.pattern
    if like:
        like = like._replace(
            weight_lb=Fraction(wanted.weight or like.weight_lb),
            dr=wanted.dr or like.dr,
            crushing_dr=None if wanted.dr else like.crushing_dr,
            locations=wanted.locations or like.locations,
        )
        return replace(like.item(), name=wanted.name or like.name)
    if not (wanted.weight and wanted.dr):
        raise GlaiveError("armor needs a weight and a DR, or a pattern to be like")
    protection = tuple(Protection(place, wanted.dr) for place in wanted.locations or ("torso",))
    return Item(wanted.name or "Custom armor", 0, Fraction(wanted.weight), protection=protection)
