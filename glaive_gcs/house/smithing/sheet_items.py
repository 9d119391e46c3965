"""Giving an item on a sheet what its build earns. What the sheet has counted is not given again."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from glaive_gcs.core.assess.assessment import AssessedItem, AssessedMode, Fighter, with_result
from glaive_gcs.core.assess.attacks import attack_stats
from glaive_gcs.core.assess.measures import listed_turns, ready_turns
from glaive_gcs.core.assess.strength import without_slow_recovery
from glaive_gcs.core.catalog.names import quality_in
from glaive_gcs.core.catalog.profile import Profile, Use
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.grant import AS_FORGED, Figure, Grant, total_of
from glaive_gcs.core.model.item import Item, Protection
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.core.rules.stats import AttackStats, Readying
from glaive_gcs.core.rules.weapon import Bonus
from glaive_gcs.core.rules.working import Step
from glaive_gcs.house.smithing.build import Build
from glaive_gcs.house.smithing.declarations import SmithingKeys
from glaive_gcs.house.smithing.effects import Effects, grants_of
from glaive_gcs.house.smithing.materials import Ware, grade_of
from glaive_gcs.house.smithing.purchases import enhancements_among
from glaive_gcs.house.smithing.reading import Builds, labelled_quality

_OF_A_SHOT: tuple[Figure, ...] = ("skill", "rate_of_fire", "reload", "bulk")
_OF_A_BLOW: tuple[Figure, ...] = ("skill", "parry", "can_parry", "unbalanced")
"""The figures that GLAIVE's own do not replace, and so that the sheet's program must be given."""


def forged_profile(item: Item, profile: Profile, builds: Builds) -> Profile:
    effects, override = Effects(builds.whole), profile.override
    if effects.wield_st:
        modifier = (override.wield_modifier or 0) + effects.wield_st
        override = replace(override, wield_modifier=modifier)
    # Quality in the name is among the bonuses that `forged_item` adds.
    profile = replace(profile, override=override, named_quality=0)
    if _is_as_forged(profile) or override.weight is not None or not profile.weight_lb:
        return profile
    untouched = item.weight_lb == item.listed_weight_lb == profile.pattern_weight_lb
    counted = builds.named if untouched else builds.listed
    if finished := builds.finished:
        levels = {**counted.enhancements, **finished.enhancements}
        counted = replace(finished, enhancements=levels)
    factor = effects.weight_factor / Effects(counted).weight_factor
    if factor == 1:
        return profile
    origin = f"{format_number(profile.weight_lb)} lb × {format_number(factor, 4)} as forged"
    origins = {**profile.origins, "weight": origin}
    return replace(profile, weight_lb=profile.weight_lb * factor, origins=origins)


def forged_item(item: Item, profile: Profile, builds: Builds) -> Item:
    build = builds.whole
    if build.ware.is_weapon:
        return replace(item, modes=tuple(_forged_mode(mode, build) for mode in item.modes))
    if build.ware is Ware.SHIELD:
        more = Effects(build).dr - Effects(builds.finished or Build(build.ware)).dr
        dr = None if item.own_dr is None else max(item.own_dr + more, 0)
        return replace(item, shield_dr=dr, lacking=_lacking(grants_of(build), item.granted, ["db"]))
    missing = total_of(_lacking(grants_of(build), item.granted, ["dr"]), "dr")
    held = missing if _is_as_forged(profile) else _dr_held(item, profile, builds.named)
    # What the item's own figure holds is set apart, so that it outlasts a layered rating.
    return with_more_dr(with_more_dr(item, missing), -held, added=False)


def _dr_held(item: Item, profile: Profile, named: Build) -> int:
    """The DR of the quality in its name, unless a modifier gives it or it was only renamed."""
    own_dr = max((each.amount for each in item.protection if not each.added), default=0)
    renamed = (own_dr, item.listed_weight_lb) == (profile.pattern_dr, profile.pattern_weight_lb)
    given = any(labelled_quality(each.source) for each in item.granted)
    return 0 if renamed or given else Effects(named).dr


def with_more_dr(item: Item, amount: int, *, added: bool = True) -> Item:
    """The DR is added at each location that the item already protects."""
    covered = dict.fromkeys(each.location for each in item.protection if each.amount > 0)
    more = tuple(Protection(location, amount, added=added) for location in covered if amount)
    return replace(item, protection=item.protection + more)


def shield_hp(builds: Builds) -> tuple[Fraction, Fraction]:
    """What the HP that a sheet lists must be multiplied by, and then raised by."""
    had, due = Effects(builds.finished or Build(Ware.SHIELD)), Effects(builds.whole)
    return Fraction(due.hp_factor, had.hp_factor), Fraction(due.hp - had.hp) * due.hp_factor


def _is_as_forged(profile: Profile) -> bool:
    return bool(profile.override.keys_of(SmithingKeys).as_forged)


def _lacking(
    due: Iterable[Grant], granted: Iterable[Grant], figures: Iterable[Figure]
) -> tuple[Grant, ...]:
    """What is due, less what the smith's modifiers give. An enchantment's stays on top."""
    amounts = Counter({each.figure: each.amount for each in due})
    for figure, amount, source in granted:
        if source == AS_FORGED or labelled_quality(source) or enhancements_among([source]):
            amounts[figure] -= amount
    return tuple(Grant(figure, amounts[figure]) for figure in figures if amounts[figure])


def _forged_mode(mode: AttackMode, build: Build) -> AttackMode:
    # A bow's enhancements are its shots', not those of a blow with its stave.
    if build.ware is Ware.RANGED and not mode.ranged:
        return mode
    effects, grade, kind = Effects(build), grade_of(build.ware, build.quality), mode.damage_kind
    damage = effects.extra_damage[kind] if kind else 0
    farther = grade.range_percent, build.amount("range")
    due = grants_of(build, parry_of(mode))
    lacking = _lacking(due, mode.granted, _OF_A_SHOT if mode.ranged else _OF_A_BLOW)
    level, reload = mode.skill_level, mode.reload_seconds
    return replace(
        mode,
        lacking=(*mode.lacking, *lacking),
        skill_level=None if level is None else level + total_of(lacking, "skill"),
        reload_seconds=None if reload is None else max(reload + total_of(lacking, "reload"), 0),
        damage_bonuses=_settled(mode.damage_bonuses, grade.damage, damage),
        reach_bonuses=_settled(mode.reach_bonuses, 0, 0),  # `with_effects` adds Extra Reach.
        accuracy_bonuses=_settled(mode.accuracy_bonuses, 0, effects.accuracy),
        half_range_bonuses=_settled(mode.half_range_bonuses, *farther, "percent"),
        max_range_bonuses=_settled(mode.max_range_bonuses, *farther, "percent"),
    )


def parry_of(mode: AttackMode) -> str:
    """The place on the article's scale of the Parry that is typed into it."""
    typed = mode.parry_column or "No"
    if typed == "No":
        return typed
    bonus = int(typed.rstrip("FU"))
    return "-1" if bonus < 0 else "0U" if "U" in typed else "+1" if bonus else "0"


def _settled(
    bonuses: tuple[Bonus, ...], quality: int, bought: int, unit: Literal["flat", "percent"] = "flat"
) -> tuple[Bonus, ...]:
    """The sheet's bonus for quality is topped up; those for enhancements are replaced."""
    kept = [bonus for bonus in bonuses if not enhancements_among([bonus.source])]
    counted = sum(bonus.amount for bonus in kept if bonus.unit == unit and quality_in(bonus.source))
    added = {"its quality": max(quality - counted, 0), "its enhancements": bought}
    return (*kept, *(Bonus(source, amount, unit) for source, amount in added.items() if amount))


def with_effects(assessed: AssessedItem, effects: Effects, fighter: Fighter) -> AssessedItem:
    """Applies the effects that change GLAIVE's results: reach, readying and loading."""
    modes = (_mode(mode, effects, assessed.profile, fighter) for mode in assessed.modes)
    return replace(assessed, modes=tuple(modes))


def _mode(mode: AssessedMode, effects: Effects, profile: Profile, fighter: Fighter) -> AssessedMode:
    if effects.never_unready and mode.stats.readying:
        mode = replace(mode, stats=_always_ready(mode, profile, fighter))
    if effects.reach:
        mode = replace(mode, stats=_reaching(mode.stats, effects.reach))
    turns = listed_turns(mode)
    if not effects.ready_turns or turns is None:
        return mode
    if mode.source.reload_seconds is None:  # The Basic Set's figure stands in.
        source = replace(mode.source, reload_seconds=turns + effects.ready_turns)
        mode = replace(mode, source=source)
    if (ready := ready_turns(mode)) is None:
        return mode
    step = Step("Turns to ready", ready, "with Faster Loading {}", (-effects.ready_turns,))
    return with_result(mode, "smithing", [f"loads in {ready} s"], {"ready_turns": ready}, [step])


def _always_ready(mode: AssessedMode, profile: Profile, fighter: Fighter) -> AttackStats:
    stats = mode.stats
    if "slow-recovery" in stats.special:
        # That option may have forbidden the attack for a readying which it no longer needs.
        stats = attack_stats(mode.source, Use(mode.method), profile, without_slow_recovery(fighter))

    def ready(readying: Readying | None) -> Readying | None:
        return readying and readying._replace(seconds=0, hasty_penalty=0)

    return replace(
        stats,
        readying=ready(stats.readying),
        after_parry=ready(stats.after_parry),
        end_to_end=None,
        special=(*stats.special, "perfect-balance"),
        working=(*stats.working, Step("Seconds to ready", 0, "Perfect Balance")),
    )


def _reaching(stats: AttackStats, hexes: int) -> AttackStats:
    if (reach := stats.reach) is None:
        return stats
    farther = max(reach.hexes + hexes, 0)
    step = Step("Reach", format_reach(farther), "{} with Extra Reach {}", (reach.hexes, hexes))
    return replace(
        stats,
        reach=reach._replace(hexes=farther, extended=reach.extended and farther + 1),
        special=(*stats.special, "extra-reach"),
        working=(*stats.working, step),
    )
