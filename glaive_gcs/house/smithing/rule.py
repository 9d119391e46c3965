"""`smithing` on a sheet: each item's quality, metal and enhancements, and items of power."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import (
    AssessedItem,
    Assessment,
    Fighter,
    Workmanship,
    figure,
    result_of,
    with_result,
)
from glaive_gcs.core.assess.assessor import SheetRule
from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.catalog.profile import Profile
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.smithing.build import Build, custom_materials, still_works
from glaive_gcs.house.smithing.declarations import SmithingKeys
from glaive_gcs.house.smithing.effects import Effects, statements
from glaive_gcs.house.smithing.materials import IRON, Material, Quality, Ware
from glaive_gcs.house.smithing.purchases import PURCHASES
from glaive_gcs.house.smithing.reading import Builds, builds_of, power_label, ware_of
from glaive_gcs.house.smithing.sheet_items import (
    forged_item,
    forged_profile,
    shield_hp,
    with_effects,
)
from glaive_gcs.house.smithing.smith import Breach, Smith, faults


class Forged(NamedTuple):
    build: Build
    breaches: list[Breach]


class ItemOfPower(NamedTuple):
    item: Item
    tolerance: int
    works: bool


class Powers(NamedTuple):
    in_use: list[ItemOfPower]


class SmithingOnSheet(SheetRule):
    def before_item(self, item: Item, profile: Profile, fighter: Fighter) -> tuple[Item, Profile]:
        if builds := self._builds(item, profile):
            return forged_item(item, profile, builds), forged_profile(item, profile, builds)
        return item, profile

    def after_item(self, assessed: AssessedItem, fighter: Fighter) -> AssessedItem:
        if not (builds := self._builds(assessed.item, assessed.profile)):
            return assessed
        build, working = builds.whole, Working()
        effects = Effects(build, working)
        for key in build.points:
            purchase, level = PURCHASES[key], build.level(key)
            working.note(purchase.name, level, "{}", purchase.offers[build.ware].effect(level))
        broken = faults(build, _maker(assessed.profile, build))
        data = {
            "quality": build.quality.value,
            "material": build.material.name,
            "enhancements": dict(build.enhancements),
            "enhancement_points": build.net_points,
            "power_points": build.power_points,
            "powers": [each.name for each in build.powers if each.name],
            "effects": _effects_data(build, effects),
            "faults": list(map(str, broken)),
        }
        lines = [", ".join(_labels(build, legal=not broken)), *statements(build)]
        lines += _finished_figures(assessed, builds)
        made = _workmanship(builds, effects)
        assessed = replace(with_effects(assessed, effects, fighter), workmanship=made)
        forged = Forged(build, broken)
        shown = words_of(" ".join((assessed.item.name, *assessed.item.modifiers, "quality")))
        rest = tuple(lines[1:]) if set(words_of(lines[0])) <= set(shown) else None
        return with_result(assessed, self.name, lines, data, working, value=forged, when_live=rest)

    def after_sheet(self, assessment: Assessment) -> Assessment:
        powerful = self._items_of_power(assessment)
        if not powerful:
            return assessment
        inert = [each.item.name for each in powerful if not each.works]
        lines = [
            f"{name}: its powers fail, as {len(powerful)} items of power need Tolerance "
            f"{len(powerful)} each."
            for name in inert
        ]
        data = {"items_of_power": [each.item.name for each in powerful], "not_working": inert}
        return with_result(assessment, self.name, lines, data, value=Powers(powerful))

    def _items_of_power(self, assessment: Assessment) -> list[ItemOfPower]:
        """The equipped items that have powers, and whether each works beside the others."""
        forged = ((each.item, result_of(each, Forged)) for each in assessment.items)
        builds = [(item, it.build) for item, it in forged if it and item.equipped]
        character = assessment.character
        known = {item.name for item in (*character.items, *character.trinkets)}
        plain = (Item(name) for name in character.gear_names if name not in known)
        for item in (*character.trinkets, *plain):
            override = self.campaign.item_override(character.name, item)
            builds.append(
                (item, builds_of(item, "", override, Ware.JEWELRY, self._materials).whole)
            )
        worn = [(item, build.level("tolerance")) for item, build in builds if build.powers]
        return [ItemOfPower(item, level, still_works(level, len(worn))) for item, level in worn]

    @cached_property
    def _materials(self) -> tuple[Material, ...]:
        return custom_materials(self.campaign)

    def _builds(self, item: Item, profile: Profile) -> Builds | None:
        """None for an ordinary item, even one whose name mentions a metal."""
        if (ware := ware_of(item, profile)) is None:
            return None
        builds = builds_of(item, profile.pattern or "", profile.override, ware, self._materials)
        ordinary = replace(builds.named, quality=Quality.GOOD)
        return builds if any(build and build != ordinary for build in builds) else None


def _workmanship(builds: Builds, effects: Effects) -> Workmanship:
    build = builds.whole
    return Workmanship(
        effects.reach,
        effects.never_unready,
        dr_ignored=max(effects.dr_ignored, 0),
        precision=max(build.level("precise-weapon"), 0),
        treachery=max(build.level("treacherous-weapon"), 0),
        to_hit=effects.skill,
        shield_hp=shield_hp(builds),
    )


def _maker(profile: Profile, build: Build) -> Smith | None:
    """The smith whose skill the item states. No key gives Focus Points, so enough are assumed."""
    skill = profile.override.keys_of(SmithingKeys).smith_skill
    return Smith(skill, focus_points=2 * max(build.level("focused-weapon"), 0)) if skill else None


def _labels(build: Build, *, legal: bool) -> Iterator[str]:
    quality = "" if build.quality is Quality.GOOD else build.quality.replace("-", " ")
    metal = "" if build.material == IRON else build.material.name
    yield f"{quality} {metal or 'quality'}".strip() if quality or metal else "good quality"
    yield from (PURCHASES[key].label(level) for key, level in build.enhancements.items() if level)
    if build.powers:
        yield power_label(build.power_points)
    if not legal:
        yield "an illegal build"


def _finished_figures(assessed: AssessedItem, builds: Builds) -> Iterator[str]:
    """Those that the sheet lists otherwise, and that no feature may or can change."""
    item, weight_lb = assessed.item, assessed.profile.weight_lb
    if weight_lb and "as forged" in assessed.profile.origins.get("weight", ""):
        yield f"Weighs {format_number(weight_lb)} lb as forged"
    if (bulk := builds.whole.level("bulk")) and not any(mode.has_stock for mode in item.modes):
        yield f"Bulk is the ordinary weapon's {bulk:+}"  # A mapping gives no Bulk to add it to.
    if builds.whole.ware is not Ware.SHIELD:
        return
    effects, (times, more), parts = Effects(builds.whole), shield_hp(builds), []
    if item.own_dr is None:
        parts += [f"{effects.dr:+} DR"] * bool(effects.dr)
    elif item.own_dr != item.noted_dr:
        parts.append(f"DR {format_number(item.own_dr)}")
    if item.noted_hp is None:
        parts += [f"{effects.hp:+} HP"] * bool(effects.hp)
        parts += [f"HP × {effects.hp_factor} after that"] * (effects.hp_factor != 1)
    elif times != 1 or more:
        parts.append(f"HP {int(item.noted_hp * times + more)}")
    if parts:
        yield f"As forged: {', '.join(parts)}"


def _effects_data(build: Build, effects: Effects) -> dict[str, object]:
    """Only what differs from the ordinary item."""
    usual = vars(Effects(Build(build.ware)))
    data = {key: value for key, value in vars(effects).items() if value != usual[key]}
    if "extra_damage" in data:
        data["extra_damage"] = {kind.value: n for kind, n in effects.extra_damage.items() if n}
    return {key: figure(it) if isinstance(it, Fraction) else it for key, it in data.items()}
