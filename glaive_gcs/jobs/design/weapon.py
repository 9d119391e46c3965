"""A hand weapon from its weight, length and balance: its attacks, and the skills that they take."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from glaive_gcs.core.assess.assessment import AssessedItem, AssessedMode
from glaive_gcs.core.catalog.build import origin_of
from glaive_gcs.core.catalog.gear import Stroke
from glaive_gcs.core.catalog.pattern import Pattern
from glaive_gcs.core.catalog.profile import Kind, Method, Use
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.damage import WHIPS
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.grip import FENCING_SKILLS, fencing_ability, skill_for, usual_grip
from glaive_gcs.core.rules.missiles import STONE_LB
from glaive_gcs.core.rules.weapon import Attack, Balance, Feature, Grip, Weapon
from glaive_gcs.core.rules.wielder import Wielder
from glaive_gcs.jobs.design.blueprint import (
    AS_GIVEN,
    Blueprint,
    Design,
    Size,
    origin_of_measure,
    require_possible,
)

NO_ATTACK = "none"

_THROWING = frozenset({Feature.THROWING, Feature.SEMI_THROWING, Feature.AERODYNAMIC})
_SWORD_SKILLS = ("Shortsword", "Broadsword")
_PARRY_BY_SKILL = {"Knife": "-1", "Staff": "+2"}
_WHIP_LB_PER_YD = {Feature.HEAVY_WHIP: 3, Feature.LIGHT_WHIP: 2}
_FENCING_NOTES = {
    "full": "Light enough to fence with.",
    "no-parry": "Light enough to fence with, but not for the fencing parry.",
    "too-heavy": "Too heavy to fence with.",
}


def design_weapon(wanted: Blueprint, wielder: Wielder) -> Design:
    like = wanted.pattern
    size = Size(wanted.scale, wielder.scale)
    weight_lb, length_ft, origins = _measurements(wanted, size)
    require_possible(weight_lb, length_ft)
    balance = wanted.balance or (like.balance if like else Balance.BALANCED)
    origins["balance"] = AS_GIVEN if wanted.balance else origin_of(like) if like else "assumed"
    features = frozenset(wanted.features or ()).union(like.features if like else ())
    weapon = Weapon(weight_lb, length_ft, balance, features)

    warnings: list[str] = []
    if like and not _chooses_attacks(wanted):
        modes = _pattern_modes(wanted, like, weapon, wielder, warnings)
    else:
        modes = (*_melee_modes(wanted, weapon, wielder, warnings), *_thrown_modes(wanted, weapon))
    if not modes:
        raise GlaiveError("this design has no attack; give its swing or its thrust a damage type")
    override = replace(
        wanted.as_override(),
        length=length_ft,
        balance=balance,
        features=features,
        missile_weight=_missile_lb(wanted, size, warnings),
    )
    name = wanted.name or (like.name if like else "Custom weapon")
    item = Item(name, 0, weight_lb, weight_lb, modes=modes, warnings=tuple(dict.fromkeys(warnings)))
    return Design(item, override, origins, size.of_design(like))


def _chooses_attacks(wanted: Blueprint) -> bool:
    return bool(wanted.grips or wanted.swing or wanted.thrust or wanted.thrown)


def _measurements(wanted: Blueprint, size: Size) -> tuple[Fraction, Fraction, dict[str, str]]:
    """Its weight and length, and their origins."""
    like, features = wanted.pattern, wanted.features or ()
    per_yd = next((lb for whip, lb in _WHIP_LB_PER_YD.items() if whip in features), None)
    if like and like.length_ft:
        length_ft = size.length(wanted.length, like.length_ft)
        # A longer weapon of the same pattern is no thicker.
        weight_lb = like.weight_lb * size.of_pattern**2 * length_ft / like.length_ft
        usual_lb, usual_ft = like.weight_lb, like.length_ft
        of_weight, of_length = f"that of the {like.name}", origin_of(like)
    elif wanted.length and (wanted.weight or per_yd):
        usual_lb, usual_ft = Fraction(wanted.length * (per_yd or 0), 3), None
        weight_lb, length_ft = size.weight(usual_lb), size.length(wanted.length, 0)
        of_weight, of_length = f"the article's {per_yd} lb a yard", ""
    else:
        raise GlaiveError("a weapon needs a weight and a length, or a pattern to be like")
    if wanted.weight:
        weight_lb = size.weight(wanted.weight)
    origins = {
        "weight": origin_of_measure(weight_lb, wanted.weight, usual_lb, of_weight),
        "length": origin_of_measure(length_ft, wanted.length, usual_ft, of_length),
    }
    return weight_lb, length_ft, origins


def _missile_lb(wanted: Blueprint, size: Size, warnings: list[str]) -> Fraction | None:
    """The weight of a sling's stone or a thrower's dart; None for the usual one."""
    like = None if _chooses_attacks(wanted) else wanted.pattern
    if not (like and any(each.attack is Attack.SHOOT for each in like.attacks)):
        if wanted.missile_weight:
            warnings.append("its missile weight is ignored: only a sling or spear thrower has one")
        return None
    if wanted.missile_weight or size.asked in (None, 1):
        return wanted.missile_weight
    usual_lb = like.details.missile_weight
    if like.kind is Kind.SLING:
        return (usual_lb or STONE_LB) * size.of_pattern**2
    return usual_lb and usual_lb * size.of_pattern**3


def _pattern_modes(
    wanted: Blueprint, like: Pattern, weapon: Weapon, wielder: Wielder, warnings: list[str]
) -> tuple[AttackMode, ...]:
    length_ft = Size(wanted.scale, wielder.scale).length(None, like.length_ft or 0)
    unchanged = replace(weapon, length_ft=length_ft, balance=like.balance)
    modes = []
    for attack, mode in zip(like.attacks, like.item().modes, strict=True):
        if attack.weapon_skill.use == Use(Method.MELEE):
            skill = _skill_after_change(mode, unchanged, weapon, wielder.height_ft, warnings)
            mode = replace(mode, skills=(skill,))
        modes.append(_with_parry(mode, weapon))
    return tuple(dict.fromkeys(modes))


def _melee_modes(
    wanted: Blueprint, weapon: Weapon, wielder: Wielder, warnings: list[str]
) -> Iterator[AttackMode]:
    types = _damage_types(wanted, weapon)
    for grip in wanted.grips or _likely_grips(weapon, wielder.height_ft):
        skills = (_nearest_skill(weapon, grip, wielder.height_ft, warnings),)
        for stroke, damage_type in types.items():
            unusual = grip is Grip.CENTERED and stroke == "swing" and not wanted.grips
            if damage_type != NO_ATTACK and not unusual:
                mode = AttackMode(stroke.title(), False, stroke, Dice(0), damage_type)
                yield _with_parry(replace(mode, skills=skills, two_handed=grip.two_handed), weapon)


def _thrown_modes(wanted: Blueprint, weapon: Weapon) -> Iterator[AttackMode]:
    stroke = wanted.thrown
    if stroke is None and weapon.features & _THROWING:
        stroke = "thrust" if weapon.balanced else "swing"
    if stroke:
        damage_type = _damage_types(wanted, weapon)[stroke].replace(NO_ATTACK, "cr")
        yield AttackMode("Thrown", True, stroke, Dice(0), damage_type, skills=("Thrown Weapon",))


def _damage_types(wanted: Blueprint, weapon: Weapon) -> dict[Stroke, str]:
    if wanted.pattern:
        known = {mode.st_damage: mode.damage_type for mode in reversed(wanted.pattern.item().modes)}
        swing, thrust = known.get("swing", NO_ATTACK), known.get("thrust", NO_ATTACK)
    elif weapon.features & WHIPS:
        swing, thrust = "cr", NO_ATTACK
    elif weapon.balance is Balance.FLAIL or Feature.TONFA in weapon.features:
        swing, thrust = "cr", "cr"
    else:
        swing, thrust = "cut", "imp" if weapon.balanced else "cr"
    return {"swing": wanted.swing or swing, "thrust": wanted.thrust or thrust}


def _likely_grips(weapon: Weapon, height_ft: Number) -> list[Grip]:
    if weapon.features & {*WHIPS, Feature.TONFA}:
        return [Grip.ONE_HAND]
    long_enough = [Grip.WIDE, Grip.CENTERED] if 2 * weapon.length_ft > height_ft else []
    return [Grip.ONE_HAND, Grip.TWO_HAND, *long_enough]


def _with_parry(mode: AttackMode, weapon: Weapon) -> AttackMode:
    if mode.ranged:
        return mode
    if mode.skills[0].casefold() in FENCING_SKILLS:
        return replace(mode, parry="fencing")
    if not weapon.balanced:
        return replace(mode, parry="unbalanced")
    return replace(mode, parry="normal", typed_parry=_PARRY_BY_SKILL.get(mode.skills[0], ""))


def _nearest_skill(weapon: Weapon, grip: Grip, height_ft: Number, warnings: list[str]) -> str:
    """The weapon's skill. If none covers its length, that of a more ordinary length."""
    if skill := skill_for(weapon, grip, height_ft):
        return skill
    ordinary = replace(weapon, length_ft=Fraction(2 * height_ft, 3))
    skill = skill_for(ordinary, grip, height_ft) or ""
    warnings.append(f"no skill covers this length in a {grip} grip; {skill} is the nearest")
    return skill


def _skill_after_change(
    mode: AttackMode, was: Weapon, now: Weapon, height_ft: Number, warnings: list[str]
) -> str:
    """A pattern's own skill stands until the change takes the weapon into another class."""
    own = mode.skills[0]
    grip = usual_grip(own, mode.two_handed)
    skill = skill_for(now, grip, height_ft)
    still_fences = own.casefold() in FENCING_SKILLS and skill in _SWORD_SKILLS
    if still_fences or skill == skill_for(was, grip, height_ft):
        return own
    if skill == "Staff" and not now.balanced:
        grip = Grip.TWO_HAND  # Staff would take it as balanced, and so waste its head.
    elif skill == "Staff" and own == "Spear":
        return own
    return _nearest_skill(now, grip, height_ft, warnings)


def with_fencing_limits(assessed: AssessedItem) -> AssessedItem:
    """Adds to each one-handed sword attack whether these hands could fence with the weapon."""

    def judged(mode: AssessedMode) -> AssessedMode:
        stats = mode.stats
        sword = any(skill in _SWORD_SKILLS for skill in mode.source.skills[:1])
        if not (sword and stats.usable and stats.unbalance == 1 and stats.grip is Grip.ONE_HAND):
            return mode
        ability = fencing_ability(stats.wield_st, stats.load_st)
        notes = stats.notes + ((_FENCING_NOTES[ability],) if mode is assessed.modes[0] else ())
        return replace(mode, stats=replace(stats, fencing=ability, notes=notes))

    return replace(assessed, modes=tuple(map(judged, assessed.modes)))
