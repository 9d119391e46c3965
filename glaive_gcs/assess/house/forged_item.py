"""Giving an item what its build earns, less whatever its sheet has already counted."""

from dataclasses import replace
from typing import Literal

from glaive_gcs.assess.house.builds import Builds
from glaive_gcs.catalog.names import quality_in
from glaive_gcs.catalog.profile import Profile
from glaive_gcs.model.attack import AttackMode
from glaive_gcs.model.item import Item, Protection
from glaive_gcs.rules.bonus import Bonus
from glaive_gcs.rules.exact import format_number
from glaive_gcs.rules.injury import DamageType
from glaive_gcs.rules.smithing.build import Build
from glaive_gcs.rules.smithing.effects import Effects, effects_of
from glaive_gcs.rules.smithing.enhancements import enhancements_among
from glaive_gcs.rules.smithing.labels import carries_dr
from glaive_gcs.rules.smithing.purchases import RANGE_STEP_PERCENT
from glaive_gcs.rules.smithing.quality import Ware, grade_of
from glaive_gcs.rules.working import Working


def forged_profile(item: Item, profile: Profile, builds: Builds) -> Profile:
    effects, override = _effects(builds.whole), profile.override
    if effects.wield_st:
        override = replace(
            override, wield_modifier=(override.wield_modifier or 0) + effects.wield_st
        )
    # Quality in the name is among the bonuses that `forged_item` adds.
    profile = replace(profile, override=override, named_quality=0)
    if override.as_forged or override.weight is not None or not profile.weight_lb:
        return profile
    untouched = item.weight_lb == item.listed_weight_lb == profile.pattern_weight_lb
    counted = builds.named if untouched else builds.listed
    factor = effects.weight_factor / _effects(counted).weight_factor
    if factor == 1:
        return profile
    origin = f"{format_number(profile.weight_lb)} lb × {format_number(factor, 4)} as forged"
    origins = {**profile.origins, "weight": origin}
    return replace(profile, weight_lb=profile.weight_lb * factor, origins=origins)


def forged_item(item: Item, profile: Profile, builds: Builds) -> Item:
    if builds.whole.ware.is_weapon:
        return replace(item, modes=tuple(_forged_mode(mode, builds) for mode in item.modes))
    if builds.whole.ware is Ware.SHIELD or profile.override.as_forged:
        return item
    quality = (builds.listed if any(map(carries_dr, item.modifiers)) else builds.named).quality
    missing = _effects(builds.whole).dr - _effects(replace(builds.listed, quality=quality)).dr
    return with_more_dr(item, missing)


def with_more_dr(item: Item, amount: int) -> Item:
    """Wherever it gives any."""
    covered = dict.fromkeys(each.location for each in item.protection if each.amount > 0)
    added = tuple(Protection(location, amount) for location in covered if amount)
    return replace(item, protection=item.protection + added)


def _effects(build: Build) -> Effects:
    return effects_of(build, Working())


def _forged_mode(mode: AttackMode, builds: Builds) -> AttackMode:
    build, effects = builds.whole, _effects(builds.whole)
    grade, kind = grade_of(build.ware, build.quality), DamageType.named_by(mode.damage_type)
    damage = effects.extra_damage[kind] if kind else 0
    # A bow's enhancements are its shots', not those of a blow with its stave.
    if build.ware is Ware.RANGED and not mode.ranged:
        return mode
    farther = RANGE_STEP_PERCENT * build.level("range")
    skill = effects.skill - _effects(builds.listed).skill
    return replace(
        mode,
        skill_level=None if mode.skill_level is None else mode.skill_level + skill,
        damage_bonuses=_settled(mode.damage_bonuses, grade.damage, damage),
        accuracy_bonuses=_settled(mode.accuracy_bonuses, 0, effects.accuracy),
        half_range_bonuses=_settled(
            mode.half_range_bonuses, grade.range_percent, farther, "percent"
        ),
        max_range_bonuses=_settled(mode.max_range_bonuses, grade.range_percent, farther, "percent"),
    )


def _settled(
    bonuses: tuple[Bonus, ...],
    quality: int,
    enhanced: int,
    unit: Literal["flat", "percent"] = "flat",
) -> tuple[Bonus, ...]:
    """The sheet's bonus for quality is topped up; those for enhancements are replaced."""
    kept = [bonus for bonus in bonuses if not enhancements_among([bonus.source])]
    counted = sum(bonus.amount for bonus in kept if bonus.unit == unit and quality_in(bonus.source))
    added = (
        Bonus("its quality", max(quality - counted, 0), unit),
        Bonus("its enhancements", enhanced, unit),
    )
    return (*kept, *(bonus for bonus in added if bonus.amount))
