"""What a smith's skill allows, finding that skill on a sheet, and the rules that a build breaks."""

from collections.abc import Iterator
from typing import NamedTuple

from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.model.character import Character, Skill
from glaive_gcs.house.smithing.build import DAMAGE_PURCHASES, POWER_SKILL, Build
from glaive_gcs.house.smithing.declarations import TRANSCENDENT, TRANSCENDENT_SKILL
from glaive_gcs.house.smithing.materials import GRADES, IRON, Material, Ware
from glaive_gcs.house.smithing.purchases import LEGENDARY_SKILL, MOST_DB, PARRY_SCALE, PURCHASES
from glaive_gcs.jobs.request import SettingError

MOST_FLAW_POINTS = 5

_SMITH = frozenset({"smith", "blacksmith", "smithing", "blacksmithing"})
_ARMOURY = frozenset({"armoury", "armory", "armourer", "armorer"})
# A word of each specialty, of Armoury or of Smith, that makes this kind of item.
_SPECIALTIES = {
    Ware.MELEE: frozenset({"melee", "hand", "weaponsmith"}),
    Ware.RANGED: frozenset({"missile", "bow", "bowyer"}),
    Ware.ARMOR: frozenset({"armor"}),
    Ware.SHIELD: frozenset({"armor", "shield"}),
}
_JEWELER = frozenset({"jeweler", "jeweller", "jewelry", "jewellery", "goldsmith"})
_CRAFTS = {
    Ware.MELEE: "Armoury (Melee Weapons)",
    Ware.RANGED: "Armoury (Missile Weapons)",
    Ware.JEWELRY: "Jeweler",
}


class Smith(NamedTuple):
    skill: int
    """The level in the craft, before any modifier."""
    material_skill: int | None = None
    """The level in working the item's material; None if never learned."""
    focus_points: int = 0

    @property
    def enhancement_points(self) -> int:
        return max(self.skill - 15, 0)

    @property
    def flaw_points(self) -> int:
        """The most negative enhancement points that one item may hold."""
        return min(max(self.skill - 10, 0), MOST_FLAW_POINTS)

    @property
    def power_points(self) -> int:
        return max(self.skill - POWER_SKILL + 1, 0)

    def untrained_penalty(self, material: Material) -> int:
        trained = material == IRON or (self.material_skill or 0) >= material.trained_at
        return 0 if trained else material.untrained_penalty


def craft_of(character: Character, build: Build) -> tuple[Smith, str]:
    """The smith at their best skill for this item, and its name. A blacksmith makes armor too."""
    levels = {_label(s): s.level for s in character.skills if s.level and _makes(s, build)}
    blacksmith = smith_skill(character) or 0
    if character.trait(TRANSCENDENT.name) and blacksmith >= TRANSCENDENT_SKILL:
        levels[f"a default from {TRANSCENDENT.name}"] = blacksmith - 8
    if not levels:
        wanted = _CRAFTS.get(build.ware, "Armoury (Body Armor)")
        who = character.name or "the smith"
        raise SettingError(f"{who} has no {wanted}; add it, or use `skill`")
    source = max(levels, key=levels.__getitem__)
    focus = character.trait("Focus Points")
    material = smith_skill(character, build.material.name)
    return Smith(levels[source], material, int(focus.levels) if focus else 0), source


def smith_skill(character: Character, material: str = "") -> int | None:
    """Their best level in Smith, or in Smith with that specialty, as in Smith (Steel)."""
    wanted = set(words_of(material))
    found = (each for each in character.skills if _words(each) & _SMITH and wanted <= _words(each))
    return max((each.level for each in found if each.level), default=None)


def metallurgy_of(researcher: int | Character) -> int:
    if isinstance(researcher, int):
        return researcher
    levels = (each.level for each in researcher.skills if "metallurgy" in _words(each))
    if level := max(filter(None, levels), default=None):
        return level
    raise SettingError(
        f"{researcher.name or 'the smith'} has no Metallurgy; add it, or use `skill`"
    )


def _makes(skill: Skill, build: Build) -> bool:
    words, worn = _words(skill) - {"tl"}, not build.ware.is_weapon
    if build.ware is Ware.JEWELRY:
        return bool(words & _JEWELER)
    if "leatherworking" in words:
        return worn and build.pattern.leather
    if words and words <= _SMITH | {"iron"}:
        return worn and not build.pattern.leather
    specialty = words - _ARMOURY - _SMITH
    is_craft = specialty != words or words <= {"weaponsmith", "bowyer"}
    suits = not specialty or specialty & _SPECIALTIES[build.ware]
    return bool(words and is_craft and suits and "vehicular" not in words)


def _words(skill: Skill) -> set[str]:
    return {word for word in words_of(_label(skill)) if not word.isdigit()}


def _label(skill: Skill) -> str:
    return f"{skill.name} ({skill.specialty})" if skill.specialty else skill.name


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
    """The most enhancement points that a build may net. Unspent power points count too."""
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
            problem = f"{steps:+} steps from {start} is off the scale {scale}"
            yield Breach("Parry scale", problem, "take fewer, or give the ordinary weapon's parry")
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
    most = smith.flaw_points if smith else MOST_FLAW_POINTS
    if build.flaw_points > most:
        who = f"skill {smith.skill}" if smith else "any skill"
        problem = f"{who} allows at most {most} points of flaws, and this has {build.flaw_points}"
        yield Breach("Negative quality", problem)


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
        material = build.material
        allowed = f"skill {smith.skill} with {material.name} allows {budget}"
        if material.points_only_for and build.material_points < material.enhancement_points:
            allowed += f" (its own points buy only {', '.join(sorted(material.points_only_for))})"
        yield Breach("Enhancement points", f"the build nets {build.net_points}, but {allowed}")
