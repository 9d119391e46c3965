"""Pricing gear, remaking it for another size or wielder, and bows in other strengths."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Literal, NamedTuple

from glaive_gcs.core.assess.assessment import Fighter
from glaive_gcs.core.assess.strength import rated_load_st
from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.catalog.names import rating_in
from glaive_gcs.core.catalog.profile import NO_MATERIAL, Kind, Method, Profile, Use
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.armor import HUMAN_CUT, Cut, likely_cut
from glaive_gcs.core.rules.bows import Bow
from glaive_gcs.core.rules.exact import Number, format_number, round_half_up
from glaive_gcs.core.rules.grip import WIELD_ST_PER_LB
from glaive_gcs.core.rules.stats import AttackStats
from glaive_gcs.core.rules.weapon import Weapon
from glaive_gcs.core.rules.weapon_search import best_weight
from glaive_gcs.core.rules.wielder import scale_of
from glaive_gcs.jobs.design.armor import cut_to
from glaive_gcs.jobs.design.price import ESTIMATED, estimate_price
from glaive_gcs.jobs.library.contents import Library, Ware, with_estimate

Prices = Literal["source", "estimate", "estimate-all"]

_NOT_SCALED = "price not adjusted for size"
"""An earlier release's note on an item that it resized without changing the price."""
_LEAST = Fraction(1, 100)


def priced(ware: Ware, profile: Profile, prices: Prices) -> Item:
    """The ware's item, with an estimate if `prices` asks for one."""
    item = ware.item
    # GCS does not tell a free item from one with no price. A file of designs does.
    free = item.cost == 0 and ware.override is not None
    has_price = item.cost or ware.saved_price or free
    in_modifiers = ware.made_to_order or (item.cost == 0 and ware.saved_price)
    if prices == "source" or in_modifiers or (has_price and prices == "estimate"):
        return item
    size_modifier = profile.override.made_for_sm
    scale = profile.length_scale if size_modifier is None else scale_of(size_modifier)
    estimate = ware.estimate or estimate_price(item, profile, scale)
    if estimate is None or (ware.ordinary and not ware.estimate):
        return item
    item = replace(item, notes=item.notes.replace(_NOT_SCALED, ESTIMATED))
    return with_estimate(item, estimate.dollars)


def _scaled_by_weight(ware: Ware, item: Item, factor: Number) -> Item:
    """`item`, which is the ware's made `factor` times as heavy, with its price scaled alike."""
    cost = ware.saved_price if item.cost is None else item.cost
    has_price = cost or ware.saved_price or ware.made_to_order
    if factor == 1 or _NOT_SCALED in item.notes or not has_price:
        return item
    return with_estimate(item, cost and max(round_half_up(cost * factor, 2), _LEAST))


HUMAN_RATINGS = (6, 8, 10, 11, 12, 13, 14, 16, 18, 20, 24)

_MOST_RATING = 100_000
_LEAST_LB = Fraction(1, 10_000)
_OUR_SIZE = re.compile(r" \(SM [-+][0-9]+\)")
_OUR_THICKNESS = re.compile(r" \(thickness [0-9.]+\)")
_OUR_RATING = re.compile(r" \(ST [0-9.]+\)")
_ANY_RATING = re.compile(r" \(ST ?[0-9.]+\)")
_OWN_DR = re.compile(r"(?<=\bDR)(:? ?)([0-9]{1,3}(?:\.[0-9]+)?)\b")
_WORN = (Kind.ARMOR, Kind.SHIELD)
_BOWS = (Kind.BOW, Kind.CROSSBOW)


class Sized(NamedTuple):
    item: Item
    override: ItemOverride
    cut: Cut = HUMAN_CUT
    """What the source's size and thickness were multiplied by."""


def ordinary_st(size_modifier: int) -> int:
    """ST 10 for a human, and in proportion to height for anyone else."""
    return int(_rating(10, scale_of(size_modifier)))


def resized(
    ware: Ware,
    profile: Profile,
    size_modifier: int | None,
    prices: Prices,
    thickness: Fraction | None = None,
) -> Sized:
    """The ware, priced and remade for `size_modifier`, and at `thickness` if it is worn.

    With None it keeps its size. A size that was taken from its owner goes into the override.
    """
    item, override = priced(ware, profile, prices), profile.override
    if profile.weight_lb and override.weight is None:
        item = weighing(item, profile.weight_lb)
    cut, worn, ratio = _present_cut(ware, profile), profile.kind in _WORN, Fraction(1)
    if size_modifier is None and ware.owner_sm and cut.scale != 1:
        size_modifier = ware.owner_sm
    elif size_modifier in (None, override.made_for_sm) or (not size_modifier and cut.scale == 1):
        size_modifier = None
    elif size_modifier is not None:
        ratio = scale_of(size_modifier) / cut.scale
        item = _for_size(item, profile, ratio, size_modifier)
    if size_modifier is not None:
        # A missile weight that the user chose is scaled as the usual weight would be.
        missile = ratio ** (3 if profile.kind is Kind.WEAPON else 2)
        override = replace(
            pinned(override, profile, ratio).assuming(
                thickness=cut.thickness * ratio if worn else None
            ),
            made_for_sm=size_modifier,
            bow_st=override.bow_st and _rating(override.bow_st, ratio),
            missile_weight=override.missile_weight and override.missile_weight * missile,
        )
    change = Cut(ratio, thickness / cut.thickness if worn and thickness else ratio)
    if worn and change != HUMAN_CUT:  # Its new weight and DR would suggest another material.
        override = override.assuming(material=profile.material or NO_MATERIAL)
    if thickness and change.thickness != ratio:
        name = f"{_OUR_THICKNESS.sub('', item.name)} (thickness {format_number(thickness)})"
        item, override = replace(item, name=name), replace(override, thickness=thickness)
    return _recut(ware, profile, Sized(item, override), change)


def fitted(ware: Ware, profile: Profile, sized: Sized, library: Library) -> Sized | None:
    """The weapon at the weight and rating that suit the library's wielder, if any do."""
    is_gun = any(
        mode.ranged and mode.listed_damage and not mode.st_damage for mode in ware.item.modes
    )
    own_lb = sized.override.weight or sized.item.weight_lb
    if profile.kind in _WORN or not own_lb or (is_gun and profile.kind is Kind.WEAPON):
        return sized
    assessor, fighter = library.assessor, library.fighter
    if profile.kind in _BOWS:
        sized = _at_best_rating(sized, library)
    own = assessor.assess_item(sized.item, fighter, sized.override)
    actual_lb = own.profile.weight_lb or own_lb  # A house rule may have changed it.

    thrown = (mode.stats for mode in own.modes if mode.method is Method.SPEAR_THROWER)
    dart_lb = next((Fraction(stats.wield_st, WIELD_ST_PER_LB) for stats in thrown), None)

    def with_dart(override: ItemOverride, weight_lb: Number) -> ItemOverride:
        """It is a spear thrower's dart that strains the arm, so that is remade in step."""
        in_step = dart_lb and dart_lb * weight_lb / actual_lb
        return replace(override, missile_weight=in_step or override.missile_weight)

    def attacks(weight_lb: Number) -> Sequence[AttackStats]:
        override = with_dart(own.profile.override, weight_lb)
        trial = replace(own.profile, weight_lb=Fraction(weight_lb), override=override)
        return [mode.stats for mode in assessor.assess_profiled(own.item, trial, fighter).modes]

    if not (best_lb := best_weight(actual_lb, actual_lb / fighter.wielder.scale, attacks)):
        return None
    sized = sized._replace(override=with_dart(sized.override, best_lb))
    return _recut(ware, profile, sized, Cut(1, best_lb / actual_lb))


def _at_best_rating(sized: Sized, library: Library) -> Sized:
    """The highest whole rating within the one that the rules assume for an unrated bow."""
    fighter, override = library.fighter, replace(sized.override, bow_st=None)
    own = library.assessor.assess_item(sized.item, fighter, override)
    unrated = library.assessor.assess_profiled(
        own.item, replace(own.profile, rated_st=None), fighter
    )
    most = min(
        (mode.stats.draw.bow_load_st for mode in unrated.modes if mode.stats.draw), default=0
    )
    load_st = partial(rated_load_st, character=fighter.character, ruleset=fighter.ruleset)
    rating = max(bisect_right(range(1, _MOST_RATING), most, key=load_st), 1)
    name = _ANY_RATING.sub("", sized.item.name)
    item = replace(sized.item, name=f"{name} (ST {rating})", rated_st=rating)
    return Sized(item, override, sized.cut)


def pinned(override: ItemOverride, profile: Profile, ratio: Number = 1) -> ItemOverride:
    """The override with the build spelt out, so that nothing is inferred or scaled again."""
    if not (profile.length_ft and any(isinstance(use, Use) for use in profile.uses)):
        return override
    length_ft = (profile.length_ft * ratio).limit_denominator(10_000)
    return override.assuming(length=length_ft, balance=profile.balance, features=profile.features)


def weighing(item: Item, weight_lb: Fraction) -> Item:
    """The item at this weight after modifiers, to the four decimals that GCS keeps."""
    weight_lb = max(round_half_up(weight_lb, 4), _LEAST_LB)
    if weight_lb == item.weight_lb:
        return item
    listed = item.listed_weight_lb
    listed = listed * weight_lb / item.weight_lb if listed and item.weight_lb else None
    return replace(item, weight_lb=weight_lb, listed_weight_lb=listed)


def in_ratings(sized: Sized, profile: Profile, fighter: Fighter) -> Iterator[Sized]:
    """The bow in each usual rating that its length and build allow, and in the source's own."""
    item, override = sized.item, sized.override
    own = override.bow_st or item.rated_st or rating_in(item.name)
    if own and (override.bow_st or rating_in(item.name)):
        yield sized
        return
    body = Weapon(0, override.length or profile.length_ft or 0, features=profile.features)
    most = Bow(body, crossbow=profile.kind is Kind.CROSSBOW).max_load_st
    size_modifier = override.made_for_sm or 0
    archer = replace(fighter.character, size_modifier=size_modifier)
    usual = sorted({_rating(each, scale_of(size_modifier)) for each in HUMAN_RATINGS})
    possible = [each for each in usual if rated_load_st(each, archer, fighter.ruleset) <= most]
    for rating in sorted({*possible, *([own] if own else [])} or usual[:1]):
        name = f"{item.name} (ST {format_number(rating)})"
        yield sized._replace(item=replace(item, name=name, rated_st=rating))


def _present_cut(ware: Ware, profile: Profile) -> Cut:
    override = profile.override
    stated = None if override.made_for_sm is None else scale_of(override.made_for_sm)
    if profile.kind not in _WORN:
        return Cut(stated or profile.length_scale, 1)
    wearer = stated or scale_of(ware.owner_sm)
    likely = likely_cut(profile.weight_lb or 0, profile.pattern_weight_lb, wearer)
    return Cut(stated or likely.scale, override.thickness or likely.thickness)


def _for_size(item: Item, profile: Profile, ratio: Fraction, size_modifier: int) -> Item:
    """With the name and the rating that it has at that size."""
    name = _OUR_SIZE.sub("", item.name) + (f" (SM {size_modifier:+})" if size_modifier else "")
    name = _OUR_THICKNESS.sub("", name)
    rating = profile.rated_st and _rating(profile.rated_st, ratio)
    if rating and _OUR_RATING.search(name):
        name = f"{_OUR_RATING.sub('', name)} (ST {format_number(rating)})"
    return replace(item, name=name, rated_st=rating)


def _recut(ware: Ware, profile: Profile, sized: Sized, by: Cut) -> Sized:
    """With the weight, price and DR that follow from multiplying its size and thickness."""
    if by == HUMAN_CUT:
        return sized
    item, override, cut = sized
    if item.weight_lb:
        item = weighing(item, item.weight_lb * by.bulk)
    if profile.kind is Kind.SHIELD:
        notes = _OWN_DR.sub(
            lambda dr: dr[1] + format_number(Fraction(dr[2]) * by.thickness), item.notes, count=1
        )
        item = replace(
            item, notes=notes, shield_dr=item.shield_dr and item.shield_dr * by.thickness
        )
    return Sized(
        _scaled_by_weight(ware, replace(item, protection=cut_to(item, by).protection), by.bulk),
        replace(override, weight=override.weight and override.weight * by.bulk),
        Cut(cut.scale * by.scale, cut.thickness * by.thickness),
    )


def _rating(rating: Number, ratio: Fraction) -> Fraction:
    return Fraction(rating) if ratio == 1 else max(round_half_up(rating * ratio), Fraction(1))
