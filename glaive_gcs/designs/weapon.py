"""A hand weapon from its weight, length and balance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from glaive_gcs.catalog.build import origin_of
from glaive_gcs.catalog.overrides import ItemOverride
from glaive_gcs.catalog.pattern import Pattern
from glaive_gcs.catalog.profile import Kind, Method, Use
from glaive_gcs.designs.design import (
    AS_GIVEN,
    Design,
    Size,
    origin_of_measure,
    require_kind,
    require_possible,
)
from glaive_gcs.designs.skills import nearest_skill, skill_after_change
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.attack import AttackMode
from glaive_gcs.model.item import Item
from glaive_gcs.rules.dice import Dice
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.impact import WHIPS
from glaive_gcs.rules.terms import Attack, Balance, Feature, Grip
from glaive_gcs.rules.weapon import Weapon
from glaive_gcs.rules.wielder import Wielder

Stroke = Literal["swing", "thrust"]

NO_ATTACK = "none"

_THROWING = frozenset({Feature.THROWING, Feature.SEMI_THROWING, Feature.AERODYNAMIC})
_WHIP_LB_PER_YD = {Feature.HEAVY_WHIP: 3, Feature.LIGHT_WHIP: 2}


@dataclass(frozen=True)
class WeaponOrder:
    """Whatever is left out comes from the pattern, or else is what such a weapon usually has."""

    name: str | None = None
    like: Pattern | None = None
    weight_lb: Number | None = None
    length_ft: Number | None = None
    balance: Balance | Fraction | None = None
    scale: Number | None = None
    features: frozenset[Feature] = frozenset()
    grips: tuple[Grip, ...] = ()
    swing: str | None = None
    """A damage type, or `NO_ATTACK`."""
    thrust: str | None = None
    thrown: Stroke | None = None
    """How it lands when thrown."""
    hands: int | None = None
    missile_lb: Fraction | None = None

    @property
    def chooses_attacks(self) -> bool:
        return bool(self.grips or self.swing or self.thrust or self.thrown)


def design_weapon(order: WeaponOrder, wielder: Wielder) -> Design:
    like = order.like
    if like:
        require_kind(like, (Kind.WEAPON, Kind.SLING))
    size = Size(order.scale, wielder.scale)
    weight_lb, length_ft, origins = _measurements(order, size)
    require_possible(weight_lb, length_ft)
    balance = order.balance or (like.balance if like else Balance.BALANCED)
    origins["balance"] = AS_GIVEN if order.balance else origin_of(like) if like else "assumed"
    features = order.features | (like.features if like else frozenset())
    weapon = Weapon(weight_lb, length_ft, balance, features)

    warnings: list[str] = []
    if like and not order.chooses_attacks:
        modes = _pattern_modes(order, like, weapon, wielder, warnings)
    else:
        modes = (*_melee_modes(order, weapon, wielder, warnings), *_thrown_modes(order, weapon))
    if not modes:
        raise GlaiveError("this design has no attack; give its swing or its thrust a damage type")
    override = ItemOverride(
        like=like.name if like else None,
        length=length_ft,
        balance=balance,
        features=features,
        hands=order.hands,
        missile_weight=_missile_lb(order, size, warnings),
    )
    name = order.name or (like.name if like else "Custom weapon")
    item = Item(name, 0, weight_lb, weight_lb, modes=modes, warnings=tuple(dict.fromkeys(warnings)))
    return Design(item, override, origins)


def _measurements(order: WeaponOrder, size: Size) -> tuple[Fraction, Fraction, dict[str, str]]:
    """Its weight and length, and their origins."""
    like = order.like
    per_yd = next((lb for whip, lb in _WHIP_LB_PER_YD.items() if whip in order.features), None)
    if like and like.length_ft:
        length_ft = size.length(order.length_ft, like.length_ft)
        # A longer weapon of the same pattern is no thicker.
        weight_lb = like.weight_lb * size.of_pattern**2 * length_ft / like.length_ft
        usual_lb, usual_ft = like.weight_lb, like.length_ft
        of_weight, of_length = f"that of the {like.name}", origin_of(like)
    elif order.length_ft and (order.weight_lb or per_yd):
        usual_lb, usual_ft = Fraction(order.length_ft * (per_yd or 0), 3), None
        weight_lb, length_ft = size.weight(usual_lb), size.length(order.length_ft, 0)
        of_weight, of_length = f"the article's {per_yd} lb a yard", ""
    else:
        raise GlaiveError("a weapon needs a weight and a length, or a pattern to be like")
    if order.weight_lb:
        weight_lb = size.weight(order.weight_lb)
    origins = {
        "weight": origin_of_measure(weight_lb, order.weight_lb, usual_lb, of_weight),
        "length": origin_of_measure(length_ft, order.length_ft, usual_ft, of_length),
    }
    return weight_lb, length_ft, origins


def _missile_lb(order: WeaponOrder, size: Size, warnings: list[str]) -> Fraction | None:
    """None for the usual one."""
    like = None if order.chooses_attacks else order.like
    if not (like and any(each.attack is Attack.SHOOT for each in like.attacks)):
        if order.missile_lb:
            warnings.append("its missile weight is ignored: only a sling or spear thrower has one")
        return None
    if order.missile_lb or size.of_pattern == 1:
        return order.missile_lb
    return like.missile_lb and like.missile_lb * size.of_pattern**3


def _pattern_modes(
    order: WeaponOrder, like: Pattern, weapon: Weapon, wielder: Wielder, warnings: list[str]
) -> tuple[AttackMode, ...]:
    length_ft = Size(order.scale, wielder.scale).length(None, like.length_ft or 0)
    unchanged = replace(weapon, length_ft=length_ft, balance=like.balance)
    modes = []
    for attack, mode in zip(like.attacks, like.item().modes, strict=True):
        if attack.weapon_skill.use == Use(Method.MELEE):
            skill = skill_after_change(mode, unchanged, weapon, wielder.height_ft, warnings)
            mode = replace(mode, skills=(skill,))
        modes.append(_with_parry(mode, weapon))
    return tuple(dict.fromkeys(modes))


def _melee_modes(
    order: WeaponOrder, weapon: Weapon, wielder: Wielder, warnings: list[str]
) -> Iterator[AttackMode]:
    types = _damage_types(order, weapon)
    for grip in order.grips or _likely_grips(weapon, wielder.height_ft):
        skills = (nearest_skill(weapon, grip, wielder.height_ft, warnings),)
        for stroke, damage_type in types.items():
            unusual = grip is Grip.CENTERED and stroke == "swing" and not order.grips
            if damage_type != NO_ATTACK and not unusual:
                mode = AttackMode(stroke.title(), False, stroke, Dice(0), damage_type)
                yield _with_parry(replace(mode, skills=skills, two_handed=grip.two_handed), weapon)


def _thrown_modes(order: WeaponOrder, weapon: Weapon) -> Iterator[AttackMode]:
    stroke = order.thrown
    if stroke is None and weapon.features & _THROWING:
        stroke = "thrust" if weapon.balanced else "swing"
    if stroke:
        damage_type = _damage_types(order, weapon)[stroke].replace(NO_ATTACK, "cr")
        yield AttackMode("Thrown", True, stroke, Dice(0), damage_type, skills=("Thrown Weapon",))


def _damage_types(order: WeaponOrder, weapon: Weapon) -> dict[Stroke, str]:
    if order.like:
        known = {mode.st_damage: mode.damage_type for mode in reversed(order.like.item().modes)}
        swing, thrust = known.get("swing", NO_ATTACK), known.get("thrust", NO_ATTACK)
    elif weapon.features & WHIPS:
        swing, thrust = "cr", NO_ATTACK
    elif weapon.balance is Balance.FLAIL or Feature.TONFA in weapon.features:
        swing, thrust = "cr", "cr"
    else:
        swing, thrust = "cut", "imp" if weapon.balanced else "cr"
    return {"swing": order.swing or swing, "thrust": order.thrust or thrust}


def _likely_grips(weapon: Weapon, height_ft: Number) -> list[Grip]:
    if weapon.features & {*WHIPS, Feature.TONFA}:
        return [Grip.ONE_HAND]
    long_enough = [Grip.WIDE, Grip.CENTERED] if 2 * weapon.length_ft > height_ft else []
    return [Grip.ONE_HAND, Grip.TWO_HAND, *long_enough]


def _with_parry(mode: AttackMode, weapon: Weapon) -> AttackMode:
    if mode.ranged:
        return mode
    return replace(mode, parry="normal" if weapon.balanced else "unbalanced")
