"""Which of a sheet's bonuses land on a weapon row, and who wields it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.progressions import Progression
from glaive_gcs.core.rules.weapon import Bonus
from glaive_gcs.formats.gcs.attributes import Attributes, Strength
from glaive_gcs.formats.gcs.criteria import ByName, matches, matches_level, matches_tags
from glaive_gcs.formats.gcs.features import SELECTOR, Feature, Features, Owner
from glaive_gcs.formats.gcs.fields import Row, text
from glaive_gcs.formats.gcs.rows import tags
from glaive_gcs.formats.gcs.skills import KnownSkill, SkillDefault, Skills

Landed = dict[str, list[Feature]]
"""By kind: `weapon_bonus`, `weapon_acc_bonus`, `skill_bonus` and so on."""


@dataclass(slots=True)
class SheetAttack:
    """A weapon row, which need not be on the sheet yet."""

    row: Row
    usage: str
    skill_defaults: list[SkillDefault]
    owner: Owner
    own_features: list[Feature]
    """Those of its owner, which count even when the owner is not equipped."""


class Granted:
    """The features that a sheet aims at weapons other than their holder's.

    They are indexed, and attacks that look alike to them share one search. Otherwise each
    feature would be tried on each attack.
    """

    def __init__(self, features: Features, skills: Skills) -> None:
        """`features` are those of all that is enabled or equipped."""
        self._features, self._skills = features, skills
        by_name = []
        self._by_skill: list[Feature] = []
        self._found: dict[tuple[object, ...], list[Feature]] = {}
        for feature in features["weapon"] + features["skill_bonus"]:
            selection = text(feature.row, "selection_type")
            if selection == "weapons_with_name":
                by_name.append(feature)
            elif selection != "this_weapon" and feature.kind != "skill_bonus":
                self._by_skill.append(feature)
        self._by_name = ByName(by_name)
        self._selectors = ByName(features[SELECTOR])

    def without(self, dropped: list[Feature]) -> "Granted":
        features, rows = self._features.copy(), {id(each.row) for each in dropped}
        features["weapon"] = [each for each in features["weapon"] if id(each.row) not in rows]
        return Granted(features, self._skills)

    def selectors(self, attack: SheetAttack) -> list[Feature]:
        """The overrides that may pick it by name, but for its owner's."""
        found = self._selectors.may_pick(full_name(attack.owner))
        return [each for each in found if each.owner.row is not attack.owner.row]

    def by_name(self, attack: SheetAttack) -> list[Feature]:
        """Those that pick it by name, but for its owner's."""
        name = full_name(attack.owner)
        if not (candidates := self._by_name.may_pick(name)):
            return []
        key = (name, attack.usage, tags(attack.owner.row))
        if key not in self._found:
            self._found[key] = [each for each in candidates if _names(each, attack)]
        return [each for each in self._found[key] if each.owner.row is not attack.owner.row]

    def by_skill(self, attack: SheetAttack) -> list[Feature]:
        if not self._by_skill:
            return []
        skill = _best_skill(attack, self._skills)
        key = (id(skill), attack.usage, tags(attack.owner.row))
        if key not in self._found:
            self._found[key] = [
                each
                for each in self._for_skill(skill)
                if matches(each.row, "usage", each.owner.row, attack.usage)
                and matches_tags(each.row, each.owner.row, attack.owner.row)
            ]
        return self._found[key]

    def _for_skill(self, skill: KnownSkill | None) -> list[Feature]:
        """Those whose demands on skill are met by this one, or by one that it is a technique of."""
        chain = self._skills.with_bases(skill) if skill else [None]
        met = {
            self._places[id(feature)]: feature
            for one in chain
            for feature in self._by_skill_name.may_pick(one.owner.name if one else "")
            if self._is_met_by(feature, one)
        }
        return [met[place] for place in sorted(met)]

    @cached_property
    def _by_skill_name(self) -> ByName:
        return ByName(self._by_skill)

    @cached_property
    def _places(self) -> dict[int, int]:
        """Keeps bonuses in the sheet's order."""
        return {id(feature): place for place, feature in enumerate(self._by_skill)}

    def _is_met_by(self, feature: Feature, skill: KnownSkill | None) -> bool:
        row, holder = feature.row, feature.owner.row
        return (
            matches(row, "name", holder, skill.owner.name if skill else "")
            and matches(row, "specialization", holder, skill.specialty if skill else "")
            and matches_level(row, self._skills.relative_level(skill) if skill else None)
        )


class Wielder(NamedTuple):
    """What an attack needs to know about the character who makes it."""

    strength: Strength
    attributes: Attributes
    skills: Skills
    traits: list[Owner]
    granted: Granted
    progression: Progression
    adds_become_dice: bool
    """The sheet's "Modifying Dice + Adds" setting."""


def landing_on(attack: SheetAttack, wielder: Wielder | None) -> Landed:
    found = [feature for feature in attack.own_features if _aims_at_its_own(feature, attack)]
    if wielder:
        found += wielder.granted.by_name(attack) + wielder.granted.by_skill(attack)
    landed: Landed = {}
    for feature in found:
        landed.setdefault(feature.kind, []).append(feature)
    return landed


def as_bonuses(landed: Landed, kind: str, dice: int | None = 1) -> tuple[Bonus, ...]:
    """Those by the die are made flat for this many `dice`. None leaves them as they are."""
    if kind not in landed:
        return ()
    bonuses = [feature.bonus for feature in landed[kind] if feature.bonus.amount]
    if dice is None:
        return tuple(bonuses)
    return tuple(
        Bonus(each.source, each.amount * dice) if each.unit == "per-die" else each
        for each in bonuses
    )


def skill_bonus(landed: Landed) -> Number:
    return sum(feature.amount() for feature in landed.get("skill_bonus", ()))


def full_name(owner: Owner) -> str:
    """What a criterion on a weapon's name is tried against."""
    return f"{owner.name} {format_number(owner.level)}" if owner.level else owner.name


def _aims_at_its_own(feature: Feature, attack: SheetAttack) -> bool:
    """Whether a feature of the attack's owner picks it directly, not by its skill."""
    selection = feature.row.get("selection_type")
    if selection == "this_weapon":
        return matches(feature.row, "specialization", feature.owner.row, attack.usage)
    return selection == "weapons_with_name" and _names(feature, attack)


def _names(feature: Feature, attack: SheetAttack) -> bool:
    row, holder = feature.row, feature.owner.row
    return (
        matches(row, "name", holder, full_name(attack.owner))
        and matches_tags(row, holder, attack.owner.row)
        and matches(row, "specialization", holder, attack.usage)
    )


def _best_skill(attack: SheetAttack, skills: Skills) -> KnownSkill | None:
    """Of the skills on the sheet that the row can use; attributes do not compete."""
    best: KnownSkill | None = None
    best_level: Number = 0
    for name, modifier, default in attack.skill_defaults:
        if skill := skills.best(name, default, attack.owner.row):
            level = (skill.level or 0) + modifier
            if best is None or level > best_level:
                best, best_level = skill, level
    return best
