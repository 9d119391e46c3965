"""Reading an item's build from its name, its modifiers and its keys, and the names that we use."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any, NamedTuple

from glaive_gcs.core.catalog.catalog import Catalog
from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.catalog.names import quality_in, words_of
from glaive_gcs.core.catalog.pattern import Pattern
from glaive_gcs.core.catalog.profile import Kind, Profile, Use
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.house.smithing.build import (
    CHARACTER_POINTS_PER_POWER_POINT,
    Build,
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
    material_named,
)
from glaive_gcs.house.smithing.purchases import enhancements_among, parse_enhancements

_BY_DAMAGE = (Quality.GOOD, Quality.FINE, Quality.VERY_FINE)
_ARMOR_LABELS = {
    Quality.FINE: "Fine Armor",
    Quality.VERY_FINE: "Very Fine Armor",
    Quality.VERY_FINE_LIGHT: "Very Fine Armor (light)",
}
# The whole name, since "Mail, Fine" is a weave and "Fine Balance" another thing.
_QUALITY = re.compile(r"(?:quality\W+)?(very[ -])?fine(?: quality| armor)?\s*([(,].*)?", re.I)
_POWER = re.compile(r"item of power\W*([0-9]{1,3})?\)?(?: \((?:@.*@|(.*))\))?", re.I)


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
    """Readings of one item, which tell what its sheet has counted already."""

    named: Build
    """From its name alone."""
    listed: Build
    """With its modifiers."""
    whole: Build
    """With its keys."""
    finished: Build | None
    """What its weight and a shield's notes are known to include."""


def ware_of(item: Item, profile: Profile) -> Ware | None:
    """None for what the article's smiths do not make, such as a claw or a laser."""
    if profile.kind in (Kind.ARMOR, Kind.SHIELD, Kind.JEWELRY):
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


def builds_of(
    item: Item, pattern: str, override: ItemOverride, ware: Ware, custom: tuple[Material, ...]
) -> Builds:
    # "Fine Mail" and "Brass Knuckles" are patterns, not a quality and a metal.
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
        powers=tuple(it for each in powers for it in _powers(int(each[1] or 1), each[2] or "")),
    )
    keys = override.keys_of(SmithingKeys)
    if keys.metal and not keys.as_forged:  # A forged item's metal may be another campaign's.
        try:
            material_named(keys.metal, custom)
        except GlaiveError as error:
            raise GlaiveError(f"the metal given for {item.name[:60]!r}: {error.problem}") from None
    metal = find_material(override.material or "", custom) or listed.material
    whole = _with_keys(replace(listed, material=metal), keys, custom)
    # A library lists an entry's finished weight, and stores the keys that it was made under.
    stored: dict[str, Any] = {**item.library_corrections, **item.build}
    made = SmithingKeys(**{each.name: stored.get(each.name) for each in fields(SmithingKeys)})
    if made.as_forged:  # It left the forge with no modifiers, so those that it has are extra.
        levels = Counter(_with_keys(named, keys, custom).enhancements)
        levels.update(listed.enhancements)
        powers_in_all = _with_keys(named, keys, custom).powers + listed.powers
        whole = replace(whole, enhancements=dict(levels), powers=powers_in_all)
        return Builds(named, listed, whole, _with_keys(named, made, custom))
    finished = _with_keys(named, made, custom) if made != SmithingKeys() else None
    return Builds(named, listed, whole, whole if keys.as_forged else finished)


def _with_keys(build: Build, keys: SmithingKeys, custom: tuple[Material, ...]) -> Build:
    metal = keys.metal and (find_material(keys.metal, custom) or replace(IRON, name=keys.metal))
    powers = tuple(map(Power.parse, keys.powers or ())) or _powers(keys.power_points or 0)
    return replace(
        build,
        quality=Quality(keys.quality or build.quality),
        material=metal or build.material,
        enhancements={**build.enhancements, **parse_enhancements(keys.enhancements or ())},
        powers=powers or build.powers,
    )


def _material_among(names: Iterable[str], custom: tuple[Material, ...]) -> Material | None:
    return next(filter(None, (find_material(name, custom) for name in names)), None)


def _powers(points: int, name: str = "") -> tuple[Power, ...]:
    return (Power(name, points * CHARACTER_POINTS_PER_POWER_POINT),) if points else ()
