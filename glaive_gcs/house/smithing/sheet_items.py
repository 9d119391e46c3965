"""Forged gear on a sheet: reading each item's build, and giving the item what that earns.

A build comes from the item's name, its modifiers and the user's override. Whatever the sheet has
already counted of it is not counted again.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem, AssessedMode, Fighter, with_result
from glaive_gcs.core.assess.attacks import attack_stats
from glaive_gcs.core.assess.measures import listed_turns, ready_turns
from glaive_gcs.core.assess.protection import SHIELD_LOCATION, armor_stats
from glaive_gcs.core.catalog.catalog import Catalog
from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.catalog.names import quality_in, words_of
from glaive_gcs.core.catalog.pattern import Pattern
from glaive_gcs.core.catalog.profile import Kind, Profile, Use
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.item import Item, Protection
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.core.rules.stats import AttackStats, Readying
from glaive_gcs.core.rules.weapon import Bonus
from glaive_gcs.core.rules.working import Step
from glaive_gcs.house.smithing.build import (
    CHARACTER_POINTS_PER_POWER_POINT,
    Build,
    Effects,
    OrdinaryItem,
    Power,
)
from glaive_gcs.house.smithing.declarations import SmithingKeys
from glaive_gcs.house.smithing.materials import (
    IRON,
    Material,
    Quality,
    Ware,
    find_material,
    grade_of,
    material_named,
)
from glaive_gcs.house.smithing.purchases import (
    RANGE_STEP_PERCENT,
    enhancements_among,
    parse_enhancements,
)

_BY_DAMAGE = (Quality.GOOD, Quality.FINE, Quality.VERY_FINE)
_ARMOR_LABELS = {
    Quality.FINE: "Fine Armor",
    Quality.VERY_FINE: "Very Fine Armor",
    Quality.VERY_FINE_LIGHT: "Very Fine Armor (light)",
}
# The whole name, since "Mail, Fine" is a weave and "Fine Balance" another thing.
_QUALITY = re.compile(r"(?:quality\W+)?(very[ -])?fine(?: quality| armor)?\s*([(,].*)?", re.I)
_POWER = re.compile(r"item of power\W*([0-9]{1,3})?\)?", re.I)


def quality_label(ware: Ware, quality: Quality, qualifier: str = "") -> str:
    if ware is Ware.ARMOR:
        return _ARMOR_LABELS[quality]
    return f"{'Very ' if quality.is_very_fine else ''}Fine Quality ({qualifier or ware})"


def labelled_quality(name: str) -> Quality | None:
    """What a modifier of ours, or a stock one such as `Fine Quality`, stands for."""
    match = _QUALITY.fullmatch(name.strip())
    if not match:
        return None
    if not match[1]:
        return Quality.FINE
    return Quality.VERY_FINE_LIGHT if (match[2] or "").lower() == "(light)" else Quality.VERY_FINE


def power_label(points: int) -> str:
    return f"Item of Power {points}"


class Builds(NamedTuple):
    """Three readings of one item. What a later one adds, the sheet cannot have counted."""

    named: Build
    """From its name alone."""
    listed: Build
    """With the item's modifiers."""
    whole: Build
    """With the override."""


def ware_of(item: Item, profile: Profile) -> Ware | None:
    """None for what the article's smiths do not make, such as a claw or a laser."""
    if profile.kind in (Kind.ARMOR, Kind.SHIELD):
        return Ware(profile.kind.value)
    used = [it for it, use in zip(item.modes, profile.uses, strict=True) if isinstance(use, Use)]
    if item.natural or not used:
        return None
    thrown_only = all(mode.ranged for mode in used)
    return Ware.RANGED if thrown_only or profile.kind is not Kind.WEAPON else Ware.MELEE


def ware_of_pattern(like: Pattern, catalog: Catalog) -> Ware | None:
    item = like.item()
    return ware_of(item, catalog.profile(item))


def damage_types_of(item: Item) -> frozenset[DamageType]:
    return frozenset(filter(None, (mode.damage_kind for mode in item.modes)))


def builds_of(item: Item, profile: Profile, ware: Ware, custom: tuple[Material, ...]) -> Builds:
    # "Fine Mail" and "Brass Knuckles" are patterns, not a quality and a metal.
    pattern = profile.pattern or ""
    words = [word for word in words_of(item.name) if word not in words_of(pattern)]
    named = Build(
        ware,
        Quality.GOOD if quality_in(pattern) else _BY_DAMAGE[quality_in(item.name)],
        _material_among(words, custom) or IRON,
        pattern=OrdinaryItem(damage_types=damage_types_of(item)),
    )
    powers = filter(None, (_POWER.fullmatch(name.strip()) for name in item.modifiers))
    listed = replace(
        named,
        quality=next(filter(None, map(labelled_quality, item.modifiers)), named.quality),
        material=_material_among(item.modifiers, custom) or named.material,
        enhancements=enhancements_among(item.modifiers),
        powers=_powers(sum(int(match[1] or 1) for match in powers)),
    )
    try:
        return Builds(named, listed, _overridden(listed, profile.override, custom))
    except GlaiveError as error:
        raise GlaiveError(f"the `metal` given for {item.name[:60]!r}: {error.problem}") from None


def _overridden(build: Build, override: ItemOverride, custom: tuple[Material, ...]) -> Build:
    keys = override.keys_of(SmithingKeys)
    metal = find_material(keys.metal, custom) if keys.metal else None
    if keys.metal and not metal:
        # A forged item may come from a campaign with other metals, and its weight holds its own.
        metal = (
            replace(IRON, name=keys.metal) if keys.as_forged else material_named(keys.metal, custom)
        )
    return replace(
        build,
        quality=Quality(keys.quality or build.quality),
        material=metal or find_material(override.material or "", custom) or build.material,
        enhancements={**build.enhancements, **parse_enhancements(keys.enhancements or ())},
        powers=_powers(keys.power_points or 0) or build.powers,
    )


def _material_among(names: Iterable[str], custom: tuple[Material, ...]) -> Material | None:
    return next(filter(None, (find_material(name, custom) for name in names)), None)


def _powers(points: int) -> tuple[Power, ...]:
    return (Power("its powers", points * CHARACTER_POINTS_PER_POWER_POINT),) if points else ()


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
    factor = effects.weight_factor / Effects(counted).weight_factor
    if factor == 1:
        return profile
    origin = f"{format_number(profile.weight_lb)} lb × {format_number(factor, 4)} as forged"
    origins = {**profile.origins, "weight": origin}
    return replace(profile, weight_lb=profile.weight_lb * factor, origins=origins)


def forged_item(item: Item, profile: Profile, builds: Builds) -> Item:
    if builds.whole.ware.is_weapon:
        return replace(item, modes=tuple(_forged_mode(mode, builds) for mode in item.modes))
    if builds.whole.ware is Ware.SHIELD:
        return item
    if _is_as_forged(profile):
        return _set_apart(item, Effects(builds.whole).dr)
    # Our quality modifiers for armor give the sheet their DR. The stock ones give none.
    carries_dr = any(name.strip() in _ARMOR_LABELS.values() for name in item.modifiers)
    quality = (builds.listed if carries_dr else builds.named).quality
    missing = Effects(builds.whole).dr - Effects(replace(builds.listed, quality=quality)).dr
    in_name = 0 if carries_dr else Effects(builds.named).dr
    return with_more_dr(_set_apart(item, in_name), missing)


def _set_apart(item: Item, amount: int) -> Item:
    """For DR that the item's own figure holds already, and that must outlast a layered rating."""
    return with_more_dr(with_more_dr(item, amount), -amount, added=False)


def with_more_dr(item: Item, amount: int, *, added: bool = True) -> Item:
    """The DR is added at each location that the item already protects."""
    covered = dict.fromkeys(each.location for each in item.protection if each.amount > 0)
    more = tuple(Protection(location, amount, added=added) for location in covered if amount)
    return replace(item, protection=item.protection + more)


def _is_as_forged(profile: Profile) -> bool:
    return bool(profile.override.keys_of(SmithingKeys).as_forged)


def _forged_mode(mode: AttackMode, builds: Builds) -> AttackMode:
    build, effects = builds.whole, Effects(builds.whole)
    grade, kind = grade_of(build.ware, build.quality), mode.damage_kind
    damage = effects.extra_damage[kind] if kind else 0
    # A bow's enhancements are its shots', not those of a blow with its stave.
    if build.ware is Ware.RANGED and not mode.ranged:
        return mode
    farther = grade.range_percent, RANGE_STEP_PERCENT * build.level("range")
    skill = effects.skill - Effects(builds.listed).skill
    return replace(
        mode,
        skill_level=None if mode.skill_level is None else mode.skill_level + skill,
        damage_bonuses=_settled(mode.damage_bonuses, grade.damage, damage),
        reach_bonuses=_settled(mode.reach_bonuses, 0, 0),  # `with_effects` adds Extra Reach.
        accuracy_bonuses=_settled(mode.accuracy_bonuses, 0, effects.accuracy),
        half_range_bonuses=_settled(mode.half_range_bonuses, *farther, "percent"),
        max_range_bonuses=_settled(mode.max_range_bonuses, *farther, "percent"),
    )


def _settled(
    bonuses: tuple[Bonus, ...], quality: int, bought: int, unit: Literal["flat", "percent"] = "flat"
) -> tuple[Bonus, ...]:
    """The sheet's bonus for quality is topped up; those for enhancements are replaced."""
    kept = [bonus for bonus in bonuses if not enhancements_among([bonus.source])]
    counted = sum(bonus.amount for bonus in kept if bonus.unit == unit and quality_in(bonus.source))
    added = {"its quality": max(quality - counted, 0), "its enhancements": bought}
    return (*kept, *(Bonus(source, amount, unit) for source, amount in added.items() if amount))


def with_effects(assessed: AssessedItem, effects: Effects, fighter: Fighter) -> AssessedItem:
    """Applies the effects that change GLAIVE's results: reach, readying, loading, a shield's DR."""
    modes = (_mode(mode, effects, assessed.profile, fighter) for mode in assessed.modes)
    assessed = replace(assessed, modes=tuple(modes))
    dr = assessed.armor.worn.piece.dr.get(SHIELD_LOCATION) if assessed.armor else None
    if dr is None or not effects.dr or _is_as_forged(assessed.profile):
        return assessed
    own = Protection(SHIELD_LOCATION, max(dr + effects.dr, 0))
    shield = replace(assessed.item, protection=(own,))
    return replace(assessed, armor=armor_stats(shield, assessed.profile, fighter))


def _mode(mode: AssessedMode, effects: Effects, profile: Profile, fighter: Fighter) -> AssessedMode:
    if effects.never_unready and mode.stats.readying:
        mode = replace(mode, stats=_always_ready(mode, profile, fighter))
    if effects.reach:
        mode = replace(mode, stats=_reaching(mode.stats, effects.reach))
    turns = listed_turns(mode)
    if not effects.ready_turns or turns is None:
        return mode
    mode = replace(mode, source=replace(mode.source, reload_seconds=turns + effects.ready_turns))
    if (ready := ready_turns(mode)) is None:
        return mode
    step = Step("Turns to ready", ready, "with Faster Loading {}", (-effects.ready_turns,))
    return with_result(mode, "smithing", [f"loads in {ready} s"], {"ready_turns": ready}, [step])


def _always_ready(mode: AssessedMode, profile: Profile, fighter: Fighter) -> AttackStats:
    stats, ruleset = mode.stats, fighter.ruleset
    if "slow-recovery" in stats.special:
        # That option may have forbidden the attack for a readying which it no longer needs.
        lenient = replace(ruleset, options=replace(ruleset.options, slow_recovery=False))
        fighter = replace(fighter, ruleset=lenient)
        stats = attack_stats(mode.source, Use(mode.method), profile, fighter)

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
