"""A hand weapon from its weight, length and balance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from glaive_gcs.assess.assessment import AssessedItem, AssessedMode
from glaive_gcs.assess.designs.design import Design, Size, require_kind, require_possible
from glaive_gcs.catalog.overrides import ItemOverride
from glaive_gcs.catalog.pattern import Pattern
from glaive_gcs.catalog.profile import Kind
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.attack import AttackMode
from glaive_gcs.model.item import Item
from glaive_gcs.rules.dice import Dice
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.impact import WHIPS
from glaive_gcs.rules.skills import skill_for
from glaive_gcs.rules.terms import Balance, Feature, Grip
from glaive_gcs.rules.weapon import Weapon
from glaive_gcs.rules.wield import fencing_ability
from glaive_gcs.rules.wielder import Wielder

Stroke = Literal["swing", "thrust"]

NO_ATTACK = "none"

_THROWING = frozenset({Feature.THROWING, Feature.SEMI_THROWING, Feature.AERODYNAMIC})
_FENCING_NOTES = {
    "full": "Light enough to fence with.",
    "no-parry": "Light enough to fence with, but not for the fencing parry.",
    "too-heavy": "Too heavy to fence with.",
}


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


def design_weapon(order: WeaponOrder, wielder: Wielder) -> Design:
    like = order.like
    if like:
        require_kind(like, (Kind.WEAPON, Kind.SLING))
    size = Size(order.scale, wielder.scale)
    weight_lb, length_ft = _measurements(order, size)
    require_possible(weight_lb, length_ft)
    balance = order.balance or (like.balance if like else Balance.BALANCED)
    features = order.features | (like.features if like else frozenset())
    weapon = Weapon(weight_lb, length_ft, balance, features)

    warnings: list[str] = []
    if like and not (order.grips or order.swing or order.thrust or order.thrown):
        modes = tuple(_with_parry(mode, weapon) for mode in like.item().modes)
    else:
        modes = (*_melee_modes(order, weapon, wielder, warnings), *_thrown_modes(order, weapon))
    if not modes:
        raise GlaiveError("this design has no attack; give its swing or its thrust a damage type")
    name = order.name or (like.name if like else "Custom weapon")
    item = Item(name, 0, weight_lb, weight_lb, modes=modes, warnings=tuple(warnings))
    missile_lb = order.missile_lb
    if like and like.missile_lb and not missile_lb and size.of_pattern != 1:
        missile_lb = like.missile_lb * size.of_pattern**3
    override = ItemOverride(
        like=like.name if like else None,
        length=length_ft,
        balance=balance,
        features=features,
        hands=order.hands,
        missile_weight=missile_lb,
    )
    return Design(item, override)


def with_fencing_limits(assessed: AssessedItem) -> AssessedItem:
    """Says whether a one-handed sword of any skill could be a fencing weapon in these hands."""

    def judged(mode: AssessedMode) -> AssessedMode:
        stats = mode.stats
        sword = mode.source.skills[:1] in (("Shortsword",), ("Broadsword",))
        if not (sword and stats.usable and stats.unbalance == 1 and stats.grip is Grip.ONE_HAND):
            return mode
        ability = fencing_ability(stats.wield_st, stats.load_st)
        notes = (
            (*stats.notes, _FENCING_NOTES[ability]) if mode is assessed.modes[0] else stats.notes
        )
        return replace(mode, stats=replace(stats, fencing=ability, notes=notes))

    return replace(assessed, modes=tuple(map(judged, assessed.modes)))


def _measurements(order: WeaponOrder, size: Size) -> tuple[Fraction, Fraction]:
    like = order.like
    if like is None or like.length_ft is None:
        if not (order.weight_lb and order.length_ft):
            raise GlaiveError("a weapon needs a weight and a length, or a pattern to be like")
        return size.weight(order.weight_lb), size.length(order.length_ft, 0)
    length_ft = size.length(order.length_ft, like.length_ft)
    # A longer weapon of the same pattern is no thicker.
    drawn_out_lb = like.weight_lb * size.of_pattern**2 * length_ft / like.length_ft
    return size.weight(order.weight_lb) if order.weight_lb else drawn_out_lb, length_ft


def _melee_modes(
    order: WeaponOrder, weapon: Weapon, wielder: Wielder, warnings: list[str]
) -> Iterator[AttackMode]:
    types = _damage_types(order, weapon)
    for grip in order.grips or _likely_grips(weapon, wielder.height_ft):
        skill = skill_for(weapon, grip, wielder.height_ft)
        if skill is None:
            # The skill that a weapon of a more ordinary length would take.
            ordinary = replace(weapon, length_ft=Fraction(2 * wielder.height_ft, 3))
            skill = skill_for(ordinary, grip, wielder.height_ft) or ""
            warnings.append(f"no skill covers this length in a {grip} grip; {skill} is the nearest")
        for stroke, damage_type in types.items():
            unusual = grip is Grip.CENTERED and stroke == "swing" and not order.grips
            if damage_type != NO_ATTACK and not unusual:
                mode = AttackMode(stroke.title(), False, stroke, Dice(0), damage_type)
                yield _with_parry(
                    replace(mode, skills=(skill,), two_handed=grip.two_handed), weapon
                )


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
