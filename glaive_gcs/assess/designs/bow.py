"""A bow or crossbow from its length, build and rating."""

from dataclasses import dataclass, replace
from fractions import Fraction

from glaive_gcs.assess.assessment import Bearer
from glaive_gcs.assess.bearer import rated_load_st
from glaive_gcs.assess.designs.design import Design, Size, require_kind, require_possible
from glaive_gcs.catalog.overrides import ItemOverride
from glaive_gcs.catalog.pattern import Pattern
from glaive_gcs.catalog.profile import Kind
from glaive_gcs.model.attack import AttackMode
from glaive_gcs.model.item import Item
from glaive_gcs.rules.dice import Dice
from glaive_gcs.rules.draw import Bow, bow_weight
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.terms import Feature, Grip
from glaive_gcs.rules.weapon import Weapon

_REGULAR_BOW_FT = 4
_CROSSBOW_FT = 3


@dataclass(frozen=True)
class BowOrder:
    name: str | None = None
    like: Pattern | None = None
    rating: Number | None = None
    """Rated ST. None makes it for the archer."""
    length_ft: Number | None = None
    weight_lb: Number | None = None
    """None follows the article's formula."""
    scale: Number | None = None
    crossbow: bool = False
    pistol: bool = False
    composite: bool = False
    missile_lb: Fraction | None = None
    legwork: bool = False
    mount: Fraction | None = None


def design_bow(order: BowOrder, bearer: Bearer) -> Design:
    like, size = order.like, Size(order.scale, bearer.wielder.scale)
    if like:
        require_kind(like, (Kind.BOW, Kind.CROSSBOW))
    pistol = order.pistol or bool(like and like.attacks[0].hands == 1)
    crossbow = (
        order.crossbow
        or order.pistol
        or bool(order.mount)
        or bool(like and like.kind is Kind.CROSSBOW)
    )
    usual_ft = (like and like.length_ft) or (_CROSSBOW_FT if crossbow else _REGULAR_BOW_FT)
    length_ft = size.length(order.length_ft, usual_ft)
    features = like.features if like else frozenset[Feature]()
    if order.composite:
        features |= {Feature.COMPOSITE}

    unrated = Bow(Weapon(0, length_ft, features=features), crossbow=crossbow)
    grip = Grip.ONE_HAND if crossbow and pistol else Grip.TWO_HAND
    rating = Fraction(order.rating or _suited_rating(unrated, grip, bearer))
    load_st = rated_load_st(rating, bearer.character, bearer.ruleset)
    if order.weight_lb:
        weight_lb = size.weight(order.weight_lb)
        require_possible(weight_lb, length_ft)
    else:
        weight_lb = bow_weight(length_ft, load_st, crossbow=crossbow)

    mode = AttackMode(
        "Shoot", True, "thrust", Dice(0), like.attacks[0].damage_type if like else "imp"
    )
    mode = replace(mode, skills=("Crossbow" if crossbow else "Bow",), two_handed=grip.two_handed)
    name = order.name or (like.name if like else f"Custom {mode.skills[0].lower()}")
    same_kind = like and (like.kind is Kind.CROSSBOW) == crossbow
    override = ItemOverride(
        like=like.name if like and same_kind else None,
        length=length_ft,
        features=features,
        grip=grip if crossbow else None,
        bow_st=rating,
        missile_weight=order.missile_lb,
        legwork=order.legwork or None,
        mount=order.mount,
    )
    return Design(Item(name, 0, weight_lb, weight_lb, modes=(mode,), rated_st=rating), override)


def _suited_rating(bow: Bow, grip: Grip, bearer: Bearer) -> int:
    """The highest whole rating that is no stronger than `show` would assume."""
    wielder = bearer.wielder
    archer_st = wielder.load_st + (0 if bow.crossbow else wielder.strongbow_load_st)
    most = min(bow.suited_load_st(archer_st, grip), bow.max_load_st)
    rating = 1
    while rated_load_st(rating + 1, bearer.character, bearer.ruleset) <= most:
        rating += 1
    return rating
