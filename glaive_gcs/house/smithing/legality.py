"""The rules that a build can break."""

from collections.abc import Iterator
from typing import NamedTuple

from glaive_gcs.house.smithing.build import POWER_SKILL, Build
from glaive_gcs.house.smithing.effects import DAMAGE_PURCHASES
from glaive_gcs.house.smithing.enhancements import PURCHASES
from glaive_gcs.house.smithing.legendary import LEGENDARY_SKILL
from glaive_gcs.house.smithing.purchases import MOST_DB, PARRY_SCALE
from glaive_gcs.house.smithing.quality import GRADES
from glaive_gcs.house.smithing.smith import MOST_FLAW_POINTS, Smith


class Breach(NamedTuple):
    rule: str
    problem: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.rule}: {self.problem}" + (f"; {self.remedy}" if self.remedy else "")


def faults(build: Build, smith: Smith | None = None) -> list[Breach]:
    """Every rule broken. With no smith, only those that no skill would satisfy."""
    return [
        *_purchase_faults(build),
        *_pattern_faults(build),
        *_parry_faults(build),
        *_quality_faults(build),
        *_flaw_faults(build, smith),
        *(_skill_faults(build, smith) if smith else ()),
    ]


def point_budget(build: Build, smith: Smith) -> int:
    """The most net enhancement points. Power points that buy no power count too."""
    spare = max(smith.power_points - build.power_points, 0)
    return smith.enhancement_points + spare + build.material_points


def _purchase_faults(build: Build) -> Iterator[Breach]:
    for purchase_id, level in build.enhancements.items():
        name, offers = PURCHASES[purchase_id].name, PURCHASES[purchase_id].offers
        offer = offers.get(build.ware)
        if offer is None:
            wares = " and ".join(offers)
            yield Breach("Kind of item", f"{name} is for {wares} items, not {build.ware}")
        elif offer.most is not None and level > offer.most:
            yield Breach("Level limit", f"{name} goes up to level {offer.most}, not {level}")
        elif offer.least is not None and level < offer.least:
            yield Breach("Level limit", f"{name} goes down to level {offer.least}, not {level}")


def _pattern_faults(build: Build) -> Iterator[Breach]:
    pattern = build.pattern
    for damage_type, purchase_id in DAMAGE_PURCHASES.items():
        lacking = pattern.damage_types is not None and damage_type not in pattern.damage_types
        if lacking and build.level(purchase_id):
            name = PURCHASES[purchase_id].name
            yield Breach("Damage type", f"{name} needs a weapon with a {damage_type} attack")
    if pattern.db is not None and (change := build.level("db")):
        db = pattern.db + change
        if db < 0 or (change > 0 and db > MOST_DB):
            yield Breach("Shield DB", f"a shield's DB runs from 0 to {MOST_DB}, not {db}")


def _parry_faults(build: Build) -> Iterator[Breach]:
    steps, start = build.level("parry"), build.pattern.parry
    raised_to_best = steps > 0
    if start is not None:
        place = PARRY_SCALE.index(start) + steps
        raised_to_best = raised_to_best and place >= len(PARRY_SCALE) - 1
        if not 0 <= place < len(PARRY_SCALE):
            scale = ", ".join(PARRY_SCALE)
            yield Breach("Parry scale", f"{steps:+} steps from {start} is off the scale {scale}")
    if build.level("defending-weapon") and not raised_to_best:
        yield Breach("Defending Weapon", "first raise the weapon's Parry to +1 with Better Parry")


def _quality_faults(build: Build) -> Iterator[Breach]:
    if (build.ware, build.quality) not in GRADES:
        yield Breach("Quality", f"only armor can be {build.quality}", "use very-fine")
    if build.quality.is_very_fine:
        return
    if build.is_legendary:
        yield Breach("Very fine quality", "only a very fine weapon can hold a legendary power")
    elif (excess := build.net_points - max(build.material_points, 0)) > 0:
        yield Breach(
            "Very fine quality",
            f"only a very fine item can hold a smith's enhancement points, and this has {excess}",
            "make it very fine, or balance them with flaws",
        )


def _flaw_faults(build: Build, smith: Smith | None) -> Iterator[Breach]:
    most, who = (
        (smith.flaw_points, f"skill {smith.skill}") if smith else (MOST_FLAW_POINTS, "any skill")
    )
    if build.flaw_points > most:
        yield Breach(
            "Negative quality",
            f"{who} allows at most {most} points of flaws, and this has {build.flaw_points}",
        )


def _skill_faults(build: Build, smith: Smith) -> Iterator[Breach]:
    if build.is_legendary and smith.skill < LEGENDARY_SKILL:
        yield Breach("Legendary weapons", f"they need skill {LEGENDARY_SKILL}, not {smith.skill}")
    if build.power_points > smith.power_points:
        needed = POWER_SKILL - 1 + build.power_points
        yield Breach("Items of power", f"these powers need skill {needed}, not {smith.skill}")
    if (focus := build.level("focused-weapon")) > (smith.focus_points + 1) // 2:
        yield Breach(
            "Focused Weapon",
            f"level {focus} needs a smith with {2 * focus - 1} or more Focus Points, "
            f"not {smith.focus_points}",
        )
    # A poor metal can leave the budget below 0, which must not forbid a plain item.
    if build.is_improved and build.net_points > (budget := point_budget(build, smith)):
        yield Breach(
            "Enhancement points",
            f"the build nets {build.net_points}, but skill {smith.skill} with "
            f"{build.material.name} allows {budget}{_restriction(build)}",
        )


def _restriction(build: Build) -> str:
    material = build.material
    if material.points_only_for and build.material_points < material.enhancement_points:
        return f" (its own points buy only {', '.join(sorted(material.points_only_for))})"
    return ""
