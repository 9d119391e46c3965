"""The numbers that live.js is fed: all that does not depend on the wielder or on weight."""

from fractions import Fraction
from math import ceil

from glaive_gcs.assess.assessment import Fighter, Workmanship
from glaive_gcs.catalog.profile import Method, Profile
from glaive_gcs.catalog.sizing import size_hints
from glaive_gcs.live.figures import Figures
from glaive_gcs.live.script import AttackNumbers, Numbers
from glaive_gcs.live.wording import label_index
from glaive_gcs.rules import thrown
from glaive_gcs.rules.bonus import total_bonus
from glaive_gcs.rules.bows import CROSSBOW_WIELD_ST_PER_LB, TWO_HANDS
from glaive_gcs.rules.draw import ARROW_LB
from glaive_gcs.rules.exact import HALF
from glaive_gcs.rules.grip import GRIP_FACTORS
from glaive_gcs.rules.impact import THRUSTERS, WHIPS
from glaive_gcs.rules.ruleset import Ruleset
from glaive_gcs.rules.slings import SLING_ADD_FACTOR, STONE_LB, USUAL_SKILL
from glaive_gcs.rules.terms import Attack, Feature, Grip
from glaive_gcs.rules.wield import WIELD_ST_PER_LB


def rule_numbers(stand_in: Fighter) -> Numbers:
    ruleset, options = stand_in.ruleset, stand_in.ruleset.options
    return {
        "st": stand_in.character.striking_st,
        "sm": stand_in.character.size_modifier,
        "third": ruleset.edition == "3e",
        "tinyCut": ruleset.cuts_tiny_weapon_range,
        "velocityCap": ruleset.caps_velocity,
        "sheetHeight": options.sheet_height,
        "basicDamage": options.basic_set_damage,
        "detailedDamage": options.detailed_damage,
        "readying": ("simple", "detailed", "round-up").index(options.readying),
        "skillRecovery": ("off", "percent", "ready-step").index(options.skill_recovery),
        "slowRecovery": options.slow_recovery,
        "roundUpReach": options.round_up_reach,
        "lowerThrownSwing": options.lower_thrown_swing,
        "indirectFire": options.indirect_fire,
        "simpleSling": options.simple_sling,
        "missileWeight": options.missile_weight,
        "drag": options.drag,
    }


def attack_numbers(figures: Figures, ruleset: Ruleset) -> AttackNumbers:
    profile, handling = figures.assessed.profile, figures.handling
    made_for = profile.override.made_for_sm
    common = {
        "row": figures.position,
        "label": label_index(figures.stats),
        **_size(figures),
        "wieldPerLb": WIELD_ST_PER_LB,
        "wieldModifier": profile.override.wield_modifier,
        "sized": made_for is not None,
        "madeFor": made_for,
        "bonus": total_bonus(handling.damage_bonuses, 0),
        "accBonus": total_bonus(handling.accuracy_bonuses, 0),
        "rangePercent": sum(b.amount for b in handling.max_range_bonuses if b.unit == "percent"),
    }
    if figures.use.method in (Method.BOW, Method.CROSSBOW):
        return "bow", {**common, **_bow(profile, figures)}
    own_st = figures.mode.source.own_st
    common |= {"byLifting": own_st.lifting, "stAdd": own_st.add, "stGain": own_st.factor - 1}
    match figures.use.method:
        case Method.SLING:
            return "sling", {**common, **_sling(profile, figures)}
        case Method.THROWN | Method.SPEAR_THROWER:
            blow = _blow(profile, figures, ruleset)
            return "thrown", {**common, **blow, **_thrown(profile, figures, ruleset)}
        case _:
            return "melee", {
                **common,
                **_blow(profile, figures, ruleset),
                **_melee(figures, ruleset),
            }


def _size(figures: Figures) -> Numbers:
    profile, named = figures.assessed.profile, size_hints(figures.item, 0)
    follows_weight = profile.pattern_length_ft and not profile.override.length
    return {
        "length": None if follows_weight else profile.length_ft,
        "humanLength": profile.pattern_length_ft,
        "humanWeight": profile.human_lb,
        "larger": named.larger,
        "smaller": named.smaller,
    }


def _blow(profile: Profile, figures: Figures, ruleset: Ruleset) -> Numbers:
    features, swung = profile.features, figures.handling.attack is Attack.SWING
    thruster = ruleset.options.specialized_thrust and bool(features & THRUSTERS)
    weak_swing = Feature.LIGHT_WHIP in features or (thruster and Feature.FLEXIBLE in features)
    factors = GRIP_FACTORS[figures.stats.grip]
    return {
        "swing": swung,
        "combat": factors.combat,
        "load": factors.load,
        "unbalance": figures.stats.unbalance,
        "whip": bool(features & WHIPS),
        "thrustFactor": Fraction(4, 3) if thruster else 1,
        "swingFactor": HALF if weak_swing else 1,
        "forbidden": swung and thruster and not weak_swing,
    }


def _melee(figures: Figures, ruleset: Ruleset) -> Numbers:
    handling, special = figures.handling, figures.stats.special
    made = figures.assessed.workmanship or Workmanship()
    keeps_reach = handling.in_fist and handling.listed_reach is not None and ruleset.edition == "4e"
    return {
        "skill": -2 * (("wobbly" in special) + ("short-hilt" in special)),
        "tonfa": "tonfa" in special,
        "fist": handling.in_fist,
        "centered": handling.grip is Grip.CENTERED,
        "fences": handling.fences,
        "mustFit": handling.grip.two_handed and not handling.known_to_fit,
        "shortSkill": handling.skill.casefold() == "katana",
        "keepsReach": keeps_reach,
        "reach": made.reach + keeps_reach * (handling.listed_reach or 0),
        "alwaysReady": made.never_unready,
    }


def _lever(levered: bool) -> Numbers:
    hand, lever = GRIP_FACTORS[Grip.ONE_HAND], thrown.LEVER
    if not levered:
        return {"combat": hand.combat, "load": hand.load, "lever": 1}
    return {"combat": hand.combat * lever.combat, "load": lever.load, "lever": lever.combat}


def _thrown(profile: Profile, figures: Figures, ruleset: Ruleset) -> Numbers:
    aims = [aim for feature, aim in thrown.AIMS.items() if feature in profile.features]
    hurled = figures.use.method is Method.SPEAR_THROWER
    numbers = {
        **_lever(hurled),
        "ss": sum(aim.ss for aim in aims),
        "acc": sum(aim.acc for aim in aims),
        "distances": thrown.DISTANCES[ruleset.edition],
    }
    if not hurled:
        return numbers
    dart = {
        "chosen": profile.override.missile_weight,
        "missile": figures.use.missile_lb,
        "missileLength": figures.use.missile_ft,
    }
    return {**numbers, **dart, "swing": False, "forbidden": False}


def _sling(profile: Profile, figures: Figures) -> Numbers:
    staff = Feature.STAFF_SLING in profile.features
    return {
        **_lever(staff),
        "missile": figures.use.missile_lb or STONE_LB,
        "chosen": profile.override.missile_weight,
        "usualSkill": USUAL_SKILL,
        "unbalance": figures.stats.unbalance,
        "swingFactor": SLING_ADD_FACTOR,
        "ss": 2 * staff,
        "acc": staff,
    }


def _bow(profile: Profile, figures: Figures) -> Numbers:
    override, features = profile.override, profile.features
    acc = 2 * (Feature.PELLETS not in features) + (Feature.COMPOSITE in features)
    numbers = {
        "rating": profile.rated_st,
        "missile": figures.use.missile_lb or ARROW_LB,
        "chosen": override.missile_weight,
        "legwork": override.legwork,
        "load": 1,
        "acc": acc,
    }
    if figures.use.method is Method.BOW:
        return numbers
    two_handed, mount = figures.stats.grip.two_handed, override.mount
    return numbers | {
        "crossbow": True,
        "load": TWO_HANDS if two_handed else 1,
        "wieldPerLb": 1 / mount if mount else CROSSBOW_WIELD_ST_PER_LB,
        "ss": ceil(mount - 1) if mount else 0,
        "acc": acc + 1 + two_handed,
    }
