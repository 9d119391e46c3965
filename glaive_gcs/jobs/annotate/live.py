"""An assessed weapon's attacks as rows to roll, and what a script must know to follow them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import ceil
from typing import Any, NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem, AssessedMode, Fighter, house_lines
from glaive_gcs.core.assess.attacks import LIMBS, arm_st_for, attack_stats, handling_of, sling_skill
from glaive_gcs.core.assess.strength import rated_load_st, with_arm_st, without_slow_recovery
from glaive_gcs.core.catalog.profile import Basis, Method, Profile, Use, size_hints
from glaive_gcs.core.model.annotation import AttackRow, WeaponRows
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.model.live import Holder, LiveAttack, Missile, Sizing, Stave, Written
from glaive_gcs.core.rules import unarmed
from glaive_gcs.core.rules.bows import ARROW_LB, CROSSBOW_WIELD_ST_PER_LB, FULL_DRAW, TWO_HANDS
from glaive_gcs.core.rules.damage import THRUSTERS, WHIPS, highest_roll, limit_text
from glaive_gcs.core.rules.exact import HALF, Number
from glaive_gcs.core.rules.grip import GRIP_FACTORS, EffectiveSt, hands_factor
from glaive_gcs.core.rules.missiles import AIMS, LEVER, SLING_ADD_FACTOR, STONE_LB, USUAL_SKILL
from glaive_gcs.core.rules.stats import AttackStats
from glaive_gcs.core.rules.weapon import Attack, Bonus, Feature, Grip, Handling, total_bonus
from glaive_gcs.core.rules.working import Working
from glaive_gcs.jobs.annotate.wording import figures_line, row_costs


class Figures(NamedTuple):
    position: int
    """Among all the item's attacks, those that keep their stock figures included."""
    mode: AssessedMode
    use: Use
    handling: Handling
    stats: AttackStats
    """Without the bonuses that the item and its modifiers grant."""
    item: Item
    """As it is listed, before any house rule."""
    assessed: AssessedItem

    @property
    def is_unarmed(self) -> bool:
        return self.use.method in LIMBS

    @property
    def drops_a_percentage(self) -> bool:
        """GCS would scale its damage where the rules do not, and no dice can undo that."""
        return any(bonus.unit == "percent" for bonus in _net_bonuses(self))


def figures_of(item: Item, assessed: AssessedItem, fighter: Fighter) -> Iterator[Figures]:
    profile, modes = assessed.profile, iter(assessed.modes)
    for position, (listed, use) in enumerate(zip(item.modes, profile.uses, strict=True)):
        if not isinstance(use, Use):
            continue
        mode = next(modes)
        source, stats = _unaided(mode.source, listed), mode.stats
        if source is not mode.source:
            # A house rule may have lifted what slow recovery forbids.
            plain = attack_stats(source, use, profile, without_slow_recovery(fighter))
            stats = replace(stats, damage=stats.damage and plain.damage, flight=plain.flight)
        handling = handling_of(source, use, profile)
        yield Figures(position, mode, use, handling, stats, item, assessed)


def _unaided(final: AttackMode, listed: AttackMode) -> AttackMode:
    """`final` without the bonuses that the item lists.

    They are cancelled and not removed, since a house rule may have topped them up or replaced them.
    """

    def less(bonuses: tuple[Bonus, ...], own: tuple[Bonus, ...]) -> tuple[Bonus, ...]:
        return (*bonuses, *(bonus._replace(source="GCS", amount=-bonus.amount) for bonus in own))

    ranges = listed.half_range_bonuses or listed.max_range_bonuses
    if not (listed.damage_bonuses or listed.accuracy_bonuses or ranges):
        return final
    return replace(
        final,
        damage_bonuses=less(final.damage_bonuses, listed.damage_bonuses),
        accuracy_bonuses=less(final.accuracy_bonuses, listed.accuracy_bonuses),
        half_range_bonuses=less(final.half_range_bonuses, listed.half_range_bonuses),
        max_range_bonuses=less(final.max_range_bonuses, listed.max_range_bonuses),
    )


def without_traits(item: Item, names: Collection[str]) -> Item:
    """The item as it is listed once those traits give no bonus to damage."""
    if not any(bonus.trait in names for mode in item.modes for bonus in mode.damage_bonuses):
        return item
    modes = []
    for mode in item.modes:
        kept = tuple(bonus for bonus in mode.damage_bonuses if bonus.trait not in names)
        modes.append(replace(mode, damage_bonuses=kept))
    return replace(item, modes=tuple(modes))


def live_weapon(
    listed: Item, assessed: AssessedItem, fighter: Fighter, gauntlets: Sequence[str]
) -> WeaponRows:
    """`listed` is the item before any house rule, and `gauntlets` are all that the sheet has."""
    attacks, rows = list(figures_of(listed, assessed, fighter)), []
    for figures in attacks:
        live = live_attack(figures, fighter)
        if figures.use.method is Method.PUNCH:
            live = live._replace(gauntlets=tuple((name, 0) for name in gauntlets))
        row = live_row(figures, live, "; ".join(_remarks(figures)))
        if not figures.is_unarmed:
            row = row._replace(
                written=written_in(figures),
                costs=row_costs(figures.mode.stats, fighter.ruleset.edition),
            )
        rows.append(row)
    has_notes = listed.is_entry or listed.is_converted
    wielded = [each.stats for each in attacks if has_notes and not each.is_unarmed]
    # Earlier libraries gave Snap Shot under either edition.
    forms = product(dict.fromkeys((fighter.ruleset.edition, "3e")), (True, False))
    lines = [figures_line(wielded, edition, with_dice) for edition, with_dice in forms if wielded]
    dropped = {mode.position: dropped_from(listed, mode) for mode, _ in assessed.kept}
    return WeaponRows(listed.key, tuple(rows), tuple(lines), dropped)


def live_row(figures: Figures, live: LiveAttack, notes: str) -> AttackRow:
    stats = figures.stats
    return attack_row(figures.mode, figures.mode.source.usage, notes)._replace(
        live=None if figures.drops_a_percentage else live,
        script_dice=stats.damage.dice if stats.usable and stats.damage else None,
    )


def dropped_from(listed: Item, kept: AttackMode) -> tuple[Bonus, ...]:
    """The bonuses per die that a house rule has taken from an attack that stays stock."""
    bonuses = listed.modes[kept.position].damage_bonuses
    return tuple(it for it in bonuses if it.unit == "per-die" and it not in kept.damage_bonuses)


def attack_row(mode: AssessedMode, usage: str = "", notes: str = "") -> AttackRow:
    source, stats = mode.source, mode.stats
    return AttackRow(
        position=source.position,
        usage=usage,
        notes=notes,
        damage=stats.damage.dice if stats.usable and stats.damage else None,
        damage_type=source.damage_type,
        armor_divisor=source.armor_divisor,
        skill_level=source.skill_level,
        skill_penalty=stats.skill_penalty if stats.usable else 0,
        reach=stats.reach.hexes if stats.reach else None,
        flight=stats.flight,
        two_handed=stats.grip.two_handed or source.two_handed,
        # Skill is in the level already.
        grants=tuple(each for each in source.lacking if each.figure != "skill"),
    )


def injury_tags(mode: AssessedMode) -> list[str]:
    """In a row's notes they are not beside the damage, so they say what they are."""
    return [f"injury {tag}" for tag in mode.damage_tags]


def house_remarks(mode: AssessedMode) -> list[str]:
    return [*injury_tags(mode), *house_lines(mode)]


def _remarks(figures: Figures) -> Iterator[str]:
    """What belongs on this row alone, and does not follow ST."""
    yield from house_remarks(figures.mode)
    if (draw := figures.stats.draw) and draw.rating_assumed:
        yield "bow ST assumed"


def written_in(figures: Figures) -> Written:
    flight, limit = figures.stats.flight, figures.stats.impaling_limit_dice
    live_lb = figures.item.weight_lb and not _stand_in_lb(figures.assessed.profile)
    return Written(
        flight and (flight.half_damage_yd, flight.max_yd, flight.acc),
        needs_weight=bool(live_lb),
        impaling_limit=limit_text(figures.stats) or "",
        most_damage=highest_roll(limit) if limit else 0,
    )


def _stand_in_lb(profile: Profile) -> Number:
    """What the catalog would take for a blank weight, if it would still know the item."""
    is_known_by_name = not profile.by_numbers and profile.basis is not Basis.INFERRED
    return (profile.pattern_weight_lb or 0) if is_known_by_name else 0


def live_attack(figures: Figures, fighter: Fighter, *, for_anyone: bool = False) -> LiveAttack:
    """`for_anyone` is for a library's entry, whose wielder's size and skill are not known."""
    mode, profile, item = figures.mode, figures.assessed.profile, figures.item
    bonuses = [each for each in _net_bonuses(figures) if each.unit != "percent"]
    facts: dict[str, Any] = {
        "bonus": sum(int(each.amount) for each in bonuses if each.d3_divisor == 1),
        "scaled_bonuses": tuple(each for each in bonuses if each.d3_divisor != 1),
    }
    holder = Holder(fighter.ruleset) if for_anyone else _holder(figures, fighter)
    holder = holder._replace(
        combat_st=fighter.override.combat_st, height_ft=fighter.override.height
    )
    if limb := LIMBS.get(mode.method):
        attack = figures.handling.attack
        own = unarmed.own_dice(limb, attack, mode.source.listed_damage)
        bare, hardened = (unarmed.st_factor(limb, attack, each) for each in (False, True))
        facts |= {"bonus": facts["bonus"] + own.add, "more_dice": own.number, "hardened": hardened}
        return LiveAttack(holder, "unarmed", bare, own_st=mode.source.own_st, **facts)
    # GCS reads a doubtful weight otherwise than we do.
    follows = (
        for_anyone
        or not item.weight_lb
        or (profile.weight_lb == item.weight_lb and not item.warnings)
    )
    follows = follows and (for_anyone or not item.weight_problem)
    has_level = for_anyone or mode.source.skill_level is not None
    facts |= {
        "weight_lb": (follows and item.weight_lb and _stand_in_lb(profile))
        or profile.weight_lb
        or 0,
        "follows_weight": follows,
        "length_ft": profile.length_ft or 0,
        "made_for_sm": profile.override.made_for_sm,
        "wield_modifier": profile.override.wield_modifier or 0,
        "lacks_hands": figures.stats.grip.two_handed and fighter.wielder.arms == 1,
        "skill_shift": attack_row(mode).skill_penalty * (not for_anyone) if has_level else None,
    }
    facts |= _sizing(item, profile) if for_anyone else {}
    scale = 1 if for_anyone else profile.made_at_scale
    if mode.method in (Method.BOW, Method.CROSSBOW):
        return LiveAttack(holder, **facts, **_bow(figures, scale))
    facts["own_st"] = mode.source.own_st
    if mode.method is Method.SLING:
        return LiveAttack(holder, **facts, **_sling(figures, scale, fighter))
    facts |= _blow(figures, fighter)
    rest = _thrown(figures, scale, for_anyone) if mode.source.ranged else _melee(figures, fighter)
    return LiveAttack(holder, **facts | rest)


def _holder(figures: Figures, fighter: Fighter) -> Holder:
    character, ruleset = fighter.character, fighter.ruleset
    arm_st = arm_st_for(figures.mode.source, figures.use, figures.assessed.profile, fighter)
    holder = Holder(ruleset, character.progression, arm_st=arm_st)
    # An old sheet may have a Basic Lift of its own, which a script cannot know of.
    is_usual = fighter.wielder.load_st == rated_load_st(character.lifting_st, character, ruleset)
    if is_usual and not fighter.override.load_st:
        return holder
    return holder._replace(load_st=with_arm_st(fighter, arm_st, Working()).load_st)


def _net_bonuses(figures: Figures) -> list[Bonus]:
    """Those to damage that no opposite cancels. Each rounds alone, so they cannot be summed."""
    left: list[Bonus] = []
    for bonus in figures.handling.damage_bonuses:
        if (opposite := bonus._replace(source="", amount=-bonus.amount)) in left:
            left.remove(opposite)
        elif bonus.amount:
            left.append(bonus._replace(source=""))
    return left


def _sizing(item: Item, profile: Profile) -> dict[str, Any]:
    human_ft, given_ft = profile.pattern_length_ft, profile.override.length
    named = size_hints(item, 0)
    by_weight = bool(human_ft and profile.human_lb and not given_ft)
    by_length = given_ft / human_ft if human_ft and given_ft else 0
    sizing = Sizing(profile.human_lb or 0, by_weight, by_length, named.larger, named.smaller)
    return {"sizing": sizing, "length_ft": human_ft} if by_weight else {"sizing": sizing}


def _blow(figures: Figures, fighter: Fighter) -> dict[str, Any]:
    features, grip = figures.assessed.profile.features, figures.stats.grip
    handling = figures.handling
    swung = handling.attack is Attack.SWING and figures.use.method is not Method.SPEAR_THROWER
    thruster = fighter.ruleset.options.specialized_thrust and bool(features & THRUSTERS)
    is_weak = Feature.LIGHT_WHIP in features or (thruster and Feature.FLEXIBLE in features)
    more = hands_factor(handling.hands, fighter.wielder, fighter.ruleset) if grip.two_handed else 1
    thrust, swing = Fraction(4, 3) if thruster else 1, HALF if is_weak else 1
    lessened = figures.mode.source.ranged and fighter.ruleset.options.lower_thrown_swing
    return {
        "combat": GRIP_FACTORS[grip].combat * more,
        "load": GRIP_FACTORS[grip].load * more,
        "thrust_factor": thrust * (lessened or not swung),
        "swing_factor": swing * swung * (HALF if lessened else 1),
        "unbalance": figures.stats.unbalance,
        "is_whip": bool(features & WHIPS),
        "cannot_swing": swung and thruster and not is_weak,
    }


def _melee(figures: Figures, fighter: Fighter) -> dict[str, Any]:
    handling, special, reach = figures.handling, figures.stats.special, figures.stats.reach
    made = figures.assessed.workmanship
    must_fit = handling.grip.two_handed and not handling.known_to_fit
    keeps_reach = handling.in_fist and fighter.ruleset.edition == "4e"
    return {
        "kind": "melee",
        "recovery_unbalance": 1 if "tonfa" in special else figures.stats.unbalance,
        "skill_penalty": -2 * (("wobbly" in special) + ("short-hilt" in special)),
        "short_penalty": -(handling.skill.casefold() != "katana") if must_fit else None,
        "fences": handling.fences,
        "always_ready": made.never_unready,
        "reach_share": 0 if handling.in_fist else HALF if handling.grip is Grip.CENTERED else 1,
        "fixed_reach": handling.listed_reach if keeps_reach else None,
        "extra_reach": made.reach + (reach.bonus if reach else 0),
    }


def _missile(figures: Figures, usual_lb: Number, **facts: Any) -> Missile:
    handling = figures.handling
    chosen_lb = usual_lb and figures.assessed.profile.override.missile_weight
    percent = sum(each.amount for each in handling.max_range_bonuses if each.unit == "percent")
    acc_bonus = total_bonus(handling.accuracy_bonuses, 0)
    return Missile(
        chosen_lb or usual_lb, bool(chosen_lb), acc_bonus=acc_bonus, range_percent=percent, **facts
    )


def _levered(is_levered: bool) -> tuple[dict[str, Any], Number]:
    """The factors of ST for one hand, with or without a spear thrower or a staff; and the lever."""
    hand, lever = GRIP_FACTORS[Grip.ONE_HAND], LEVER if is_levered else EffectiveSt(1, 1)
    return {"combat": hand.combat * lever.combat, "load": lever.load}, lever.combat


def _thrown(figures: Figures, scale: Number, for_anyone: bool) -> dict[str, Any]:
    profile, use = figures.assessed.profile, figures.use
    is_hurled = use.method is Method.SPEAR_THROWER
    aims = [aim for feature, aim in AIMS.items() if feature in profile.features]
    factors, lever = _levered(is_hurled)
    dart_lb = (use.missile_lb or 0) * is_hurled
    human_lb = dart_lb or profile.human_lb or 0
    missile = _missile(
        figures,
        dart_lb * scale**3,
        length_ft=(use.missile_ft or 0) * scale,
        lever=lever,
        ss=sum(aim.ss for aim in aims),
        acc=sum(aim.acc for aim in aims),
        human_lb=human_lb if for_anyone or profile.size.smaller else 0,
    )
    return {"kind": "thrown", **factors, "missile": missile}


def _sling(figures: Figures, scale: Number, fighter: Fighter) -> dict[str, Any]:
    has_staff = Feature.STAFF_SLING in figures.assessed.profile.features
    factors, lever = _levered(has_staff)
    stone_lb = (figures.use.missile_lb or STONE_LB) * scale**2
    skill = sling_skill(figures.mode.source, fighter.character)
    return {
        "kind": "sling",
        **factors,
        "missile": _missile(figures, stone_lb, lever=lever, ss=2 * has_staff, acc=int(has_staff)),
        "usual_skill": USUAL_SKILL if skill is None else skill,
        "unbalance": figures.stats.unbalance,
        "swing_factor": SLING_ADD_FACTOR,
    }


def _bow(figures: Figures, scale: Number) -> dict[str, Any]:
    profile, stats = figures.assessed.profile, figures.stats
    is_crossbow, mount = figures.use.method is Method.CROSSBOW, profile.override.mount
    acc = 2 * (Feature.PELLETS not in profile.features) + (Feature.COMPOSITE in profile.features)
    both_hands = stats.grip.two_handed if is_crossbow else "extra-hands" in stats.special
    suited = FULL_DRAW if is_crossbow and both_hands else 1
    strongest = stats.draw.max_load_st if stats.draw else 0
    aim = {"acc": acc}
    if is_crossbow:
        aim = {"ss": ceil(mount - 1) if mount else 0, "acc": acc + 1 + both_hands}
    facts = {
        "kind": "crossbow" if is_crossbow else "bow",
        "load": TWO_HANDS if both_hands else 1,
        "missile": _missile(figures, (figures.use.missile_lb or ARROW_LB) * scale**2, **aim),
        "stave": Stave(profile.rated_st, suited, strongest, bool(profile.override.legwork)),
    }
    per_lb = 1 / mount if mount else CROSSBOW_WIELD_ST_PER_LB
    return facts | {"wield_per_lb": per_lb} if is_crossbow else facts
