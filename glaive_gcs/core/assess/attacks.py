"""Handing each attack mode of an item to the formula that computes it."""

from dataclasses import replace
from fractions import Fraction

from glaive_gcs.core.assess.assessment import Fighter
from glaive_gcs.core.assess.strength import rated_load_st, with_arm_st
from glaive_gcs.core.catalog.profile import Method, Profile, Use
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.rules.bows import ARROW_LB, Bow, bow_attack
from glaive_gcs.core.rules.exact import Number, simplest
from glaive_gcs.core.rules.grip import FENCING_SKILLS, usual_grip
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.melee import melee_attack
from glaive_gcs.core.rules.missiles import STONE_LB, sling_attack, thrown_attack
from glaive_gcs.core.rules.stats import AttackStats
from glaive_gcs.core.rules.unarmed import Limb, unarmed_attack
from glaive_gcs.core.rules.weapon import Attack, Bonus, Feature, Grip, Handling, Weapon
from glaive_gcs.core.rules.wielder import OwnSt
from glaive_gcs.core.rules.working import Working

LIMBS: dict[Method, Limb] = {Method.PUNCH: "punch", Method.KICK: "kick", Method.STRIKER: "striker"}
_OWN_EDGE = (Method.MELEE, Method.FIST_LOAD, Method.THROWN)
_SLING_DEFAULT = -6
_BY_LOAD_ST = "The sheet's change to its ST is left out: a bow shoots by Load ST."


def attack_stats(mode: AttackMode, use: Use, profile: Profile, fighter: Fighter) -> AttackStats:
    own, arm_st = mode.own_st, arm_st_for(mode, use, profile, fighter)
    if own == OwnSt() and not arm_st:
        return _by_method(mode, use, profile, fighter)
    working, notes = Working(), []
    wielder = with_arm_st(fighter, arm_st, working)
    if use.method in (Method.BOW, Method.CROSSBOW):
        notes = [_BY_LOAD_ST] if own.add or own.factor != 1 else []
    elif own != OwnSt():
        usual = fighter.character.lifting_st + arm_st if own.lifting else wielder.combat_st
        wielder = replace(wielder, combat_st=own.of(usual))
        inputs = ("Lifting ST" if own.lifting else "Combat ST", usual, own.add, own.factor)
        working.note("Combat ST", wielder.combat_st, "({} {} + {}) × {}, for this attack", *inputs)
    stats = _by_method(mode, use, profile, replace(fighter, wielder=wielder))
    return replace(stats, notes=(*stats.notes, *notes), working=(*working, *stats.working))


def arm_st_for(mode: AttackMode, use: Use, profile: Profile, fighter: Fighter) -> Number:
    one_hand, two_hands = fighter.arm_st
    if not one_hand or use.method in (Method.KICK, Method.STRIKER):
        return 0
    takes_both = (
        use.method is Method.BOW
        or (use.method is Method.SLING and Feature.STAFF_SLING in profile.features)
        or handling_of(mode, use, profile).grip.two_handed
    )
    return two_hands if takes_both else one_hand


def starting_st(mode: AttackMode, fighter: Fighter) -> Number:
    """The ST behind an attack, before the sheet's own change to it."""
    return fighter.character.lifting_st if mode.own_st.lifting else fighter.wielder.combat_st


def _by_method(mode: AttackMode, use: Use, profile: Profile, fighter: Fighter) -> AttackStats:
    wielder, ruleset = fighter.wielder, fighter.ruleset
    handling = handling_of(mode, use, profile)
    if limb := LIMBS.get(use.method):
        return unarmed_attack(
            limb, handling, wielder, ruleset, mode.listed_damage, fighter.gauntlets
        )

    weapon, chosen_lb = weapon_of(profile), profile.override.missile_weight
    # An arrow or a stone keeps step with Load ST, which goes as the square of size.
    heavier = profile.made_at_scale**2
    match use.method:
        case Method.THROWN:
            return thrown_attack(weapon, handling, wielder, ruleset)
        case Method.SPEAR_THROWER:
            # Sheets give these swing damage, but the dart lands point first.
            handling = replace(handling, attack=Attack.THRUST)
            return thrown_attack(
                _dart_of(weapon, use, profile), handling, wielder, ruleset, spear_thrower=True
            )
        case Method.SLING:
            handling = replace(handling, skill_level=sling_skill(mode, fighter.character))
            usual_lb = (use.missile_lb or STONE_LB) * heavier
            return sling_attack(weapon, handling, wielder, ruleset, chosen_lb, usual_lb)
        case Method.BOW | Method.CROSSBOW:
            arrow_lb = chosen_lb or (use.missile_lb or ARROW_LB) * heavier
            bow = _bow_of(weapon, use, arrow_lb, profile, fighter)
            return bow_attack(bow, handling, wielder, ruleset)
        case _:
            return melee_attack(weapon, handling, wielder, ruleset)


def weapon_of(profile: Profile) -> Weapon:
    return Weapon(
        simplest(profile.weight_lb or 0),
        simplest(profile.length_ft or 0),
        profile.balance,
        profile.features,
        profile.override.made_for_sm,
        profile.override.wield_modifier or 0,
        (profile.human_lb or 0) if profile.size.smaller else 0,
    )


def handling_of(mode: AttackMode, use: Use, profile: Profile) -> Handling:
    override, method = profile.override, use.method
    skill = use.likely_skill or (mode.skills[0] if mode.skills else "")
    bonuses = mode.damage_bonuses
    if profile.replaced_bonuses:
        bonuses = tuple(each for each in bonuses if each.source not in profile.replaced_bonuses)
    if (
        profile.named_quality
        and method in _OWN_EDGE
        and mode.damage_kind in (DamageType.CUTTING, DamageType.IMPALING)
    ):
        bonuses = (*bonuses, Bonus("the quality in its name", profile.named_quality))
    if use.typed_bonus:
        bonuses = (*bonuses, Bonus("the bonus typed into its damage", use.typed_bonus))
    return Handling(
        attack=Attack.SWING if mode.st_damage == "swing" else Attack.THRUST,
        grip=_grip_of(mode, method, skill, profile),
        damage_type=mode.damage_kind or "",
        skill=skill,
        skill_level=mode.skill_level,
        hands=override.hands or 2,
        in_fist=method is Method.FIST_LOAD,
        listed_reach=mode.longest_reach,
        parries=mode.parry is not None,
        fences=skill.casefold() in FENCING_SKILLS,
        known_to_fit=not override.states("length") and override.grip is None,
        damage_bonuses=bonuses,
        reach_bonuses=mode.reach_bonuses,
        accuracy_bonuses=mode.accuracy_bonuses,
        half_range_bonuses=mode.half_range_bonuses,
        max_range_bonuses=mode.max_range_bonuses,
    )


def _grip_of(mode: AttackMode, method: Method, skill: str, profile: Profile) -> Grip:
    if method is Method.MELEE:
        return profile.override.grip or usual_grip(skill, mode.two_handed)
    if method is Method.CROSSBOW:
        # Only a listed ST without its † says that a crossbow is held like a pistol.
        pistol = mode.min_st and not mode.two_handed
        return profile.override.grip or (Grip.ONE_HAND if pistol else Grip.TWO_HAND)
    return Grip.ONE_HAND


def _dart_of(thrower: Weapon, use: Use, profile: Profile) -> Weapon:
    """The dart is a weapon in its own right, so its weight goes as the cube of size."""
    scale, human_lb = profile.made_at_scale, use.missile_lb or 0
    # The scale may be a rounded cube root, and a hair's error would cross a boundary.
    cube = scale**3
    usual_lb = human_lb * (cube.limit_denominator(10**5) or cube)
    return replace(
        thrower,
        weight_lb=profile.override.missile_weight or usual_lb,
        length_ft=(use.missile_ft or 0) * scale,
        human_lb=human_lb if profile.size.smaller else 0,
    )


def sling_skill(mode: AttackMode, character: Character) -> int | None:
    """The attack's own level, else the wielder's: a design or a library's entry lists none."""
    if mode.skill_level is not None or character.dx is None:
        return mode.skill_level
    return character.skill_level("Sling") or int(character.dx) + _SLING_DEFAULT


def _bow_of(
    body: Weapon, use: Use, missile_lb: Fraction, profile: Profile, fighter: Fighter
) -> Bow:
    rated = profile.rated_st
    return Bow(
        body,
        load_st=None if rated is None else rated_load_st(rated, fighter.character, fighter.ruleset),
        crossbow=use.method is Method.CROSSBOW,
        missile_lb=missile_lb,
        legwork=bool(profile.override.legwork),
        mount=profile.override.mount,
    )
