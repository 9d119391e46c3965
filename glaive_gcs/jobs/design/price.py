"""Estimated prices, which GLAIVE does not give. docs/rules/prices.md explains the rates."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import figure
from glaive_gcs.core.catalog.pattern import Pattern
from glaive_gcs.core.catalog.profile import Kind, Profile
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.damage import WHIPS
from glaive_gcs.core.rules.exact import Number, round_half_up
from glaive_gcs.core.rules.weapon import UNBALANCE, Balance, Feature, Weapon
from glaive_gcs.core.rules.working import Step, Working
from glaive_gcs.views.phrases import dollars

ESTIMATED = "estimated price"
"""The label of an estimate. It goes in the item's notes, so that it travels with the price."""

_KNIFE_UNDER_FT = 2
_TIP_HEAVY_SWORD_FROM_FT = 3
_POLE_FROM_FT = 6
_CENT = Fraction(1, 100)


class Rate(NamedTuple):
    """In dollars, for a human's gear."""

    name: str
    base: int
    per_lb: Number = 0
    per_ft: int = 0


SWORD = Rate("sword", 250, per_lb=90)
KNIFE = Rate("knife", 15, per_lb=35)
HAFTED = Rate("axe, spear or polearm", 20, per_lb=10)
MACE = Rate("mace or flail", 10, per_lb=8)
STICK = Rate("stick or sling", 15, per_lb=2)
WHIP = Rate("whip", 0, per_ft=7)
BOW = Rate("bow", 0, per_ft=25)
COMPOSITE_BOW = Rate("composite bow", 0, per_ft=225)
CROSSBOW = Rate("crossbow", 100, per_lb=10)
COMPOSITE_CROSSBOW = Rate("composite crossbow", 800, per_lb=10)
SHIELD = Rate("shield or cloak", 20, per_lb=3)
JEWELRY = Rate("plain iron jewelry", 15, per_lb=2)
ARMOR = Rate("armor", 10, per_lb=12)


class Estimate(NamedTuple):
    dollars: Fraction
    working: tuple[Step, ...]


def estimate_price(
    item: Item, profile: Profile, scale: Number = 1, like: Pattern | None = None
) -> Estimate | None:
    """`scale` is the item's size beside the human's gear that it is modelled on.

    A weapon with the attacks and skills of the pattern that it is `like` goes by that one's rate.

    None if it has no weight, or is a gun or the like, whose price does not follow its weight.
    """
    if profile.weight_lb is None or _is_powered(item, profile):
        return None
    worn = profile.kind in (Kind.ARMOR, Kind.SHIELD)
    thickness = (profile.override.thickness if worn else None) or scale
    bulk = scale * scale * thickness
    weight_lb, length_ft = profile.weight_lb / bulk, Fraction(profile.length_ft or 0) / scale
    if profile.kind is Kind.ARMOR:
        rate = _armor_rate(item, profile, thickness)
    elif profile.kind is Kind.WEAPON and like and _blows(like.item()) == _blows(item):
        usual = replace(profile, balance=like.balance)
        rate = _weapon_rate(item, usual, like.weight_lb, like.length_ft or length_ft)
    elif profile.kind is Kind.WEAPON:
        rate = _weapon_rate(item, profile, weight_lb, length_ft)
    else:
        composite = Feature.COMPOSITE in profile.features
        rate = {
            Kind.BOW: COMPOSITE_BOW if composite else BOW,
            Kind.CROSSBOW: COMPOSITE_CROSSBOW if composite else CROSSBOW,
            Kind.SHIELD: SHIELD,
            Kind.JEWELRY: JEWELRY,
        }.get(profile.kind, STICK)
    return price_at(rate, weight_lb, length_ft, bulk)


def price_at(rate: Rate, weight_lb: Number, length_ft: Number, bulk: Number = 1) -> Estimate:
    """The measurements are those at human size, and it weighs `bulk` times as much."""
    working = Working()
    each, amount, unit = (
        (rate.per_ft, length_ft, "ft") if rate.per_ft else (rate.per_lb, weight_lb, "lb")
    )
    price = rate.base + each * amount
    formula = "{}, at " + (f"${rate.base} + " if rate.base else "") + "${} × {} {}"
    working.note("Price by formula", price, formula, rate.name, each, amount, unit)
    if bulk != 1:
        working.note("Price at this size", price * bulk, "{} × {}, as its weight is", price, bulk)
    dollars = _two_figures(price * bulk)
    working.note("Estimated price", dollars, "to two significant figures")
    return Estimate(dollars, tuple(working))


def price_line(estimate: Estimate | None) -> str:
    return f"Estimated price: {dollars(estimate.dollars)}" if estimate else ""


def price_figure(estimate: Estimate | None) -> float | None:
    return figure(estimate.dollars) if estimate else None


def price_working(estimate: Estimate | None) -> tuple[Step, ...]:
    return estimate.working if estimate else ()


def _is_powered(item: Item, profile: Profile) -> bool:
    fixed = (mode.listed_damage for mode in item.modes if not mode.st_damage)
    has_own_dice = profile.kind is Kind.WEAPON and any(dice and dice.number for dice in fixed)
    return has_own_dice or profile.material == "force-field"


def _blows(item: Item) -> set[object]:
    """Those under its chief skill."""
    chief = [mode for mode in item.modes if mode.skills == item.modes[0].skills]
    return {(mode.skills, mode.st_damage, mode.damage_kind) for mode in chief}


def _weapon_rate(item: Item, profile: Profile, weight_lb: Number, length_ft: Number) -> Rate:
    if profile.features & WHIPS:
        return WHIP
    blows = {(mode.st_damage, mode.damage_kind) for mode in item.modes}
    balanced, slashes = profile.balance in (Balance.BALANCED, 1), ("swing", "cut") in blows
    if not any(damage in ("cut", "imp") for _, damage in blows):
        return STICK if balanced else MACE
    semi = Weapon(0, 0, profile.balance).unbalance("4e") < UNBALANCE["4e"][Balance.UNBALANCED]
    tip_heavy = semi and length_ft >= _TIP_HEAVY_SWORD_FROM_FT
    if not (balanced or (slashes and (tip_heavy or ("thrust", "imp") in blows))):
        return HAFTED
    if length_ft < _KNIFE_UNDER_FT:
        return KNIFE
    # So long a thing is mostly shaft, unless it has the heft of a blade: over a pound a foot.
    pole = length_ft >= _POLE_FROM_FT and not (balanced and slashes and weight_lb > length_ft)
    return HAFTED if pole or any(mode.ranged for mode in item.modes) else SWORD


def _armor_rate(item: Item, profile: Profile, thickness: Number) -> Rate:
    """Rigid armor costs more a pound as its DR rises. Mail and scale do not."""
    general = (each.amount for each in item.protection if not each.against)
    dr = Fraction(max(general, default=0)) / thickness
    pieced = any(word in (profile.material or "").lower() for word in ("mail", "scale"))
    if pieced or dr * dr <= ARMOR.per_lb:
        return ARMOR
    return ARMOR._replace(name="rigid armor", per_lb=dr * dr)


def _two_figures(price: Number) -> Fraction:
    cents = max(int(round_half_up(price / _CENT)), 1)
    step: int = 10 ** max(len(str(cents)) - 2, 0)
    return round_half_up(Fraction(cents, step)) * step * _CENT
