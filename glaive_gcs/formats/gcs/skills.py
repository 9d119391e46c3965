"""Skill levels: GCS's saved figures where the sheet has them, else our own."""

import re
from dataclasses import dataclass
from math import floor

from glaive_gcs.core.rules.exact import Number
from glaive_gcs.formats.gcs.attributes import Attributes
from glaive_gcs.formats.gcs.criteria import ByName, matches, matches_tags
from glaive_gcs.formats.gcs.features import Features, Owner
from glaive_gcs.formats.gcs.fields import Row, number, table, tables, text
from glaive_gcs.formats.gcs.rows import descendants, filled, is_container

MAX_TECHNIQUE_CHAIN = 8

_FIRST_POINT = {"e": 0, "a": -1, "h": -2, "vh": -3, "w": -3}
_RELATIVE = re.compile(r"[+-][0-9]{1,6}$")

SkillDefault = tuple[str, Number, Row]
"""A skill's name, the modifier to it, and the default that they come from."""


@dataclass(slots=True)
class KnownSkill:
    owner: Owner
    specialty: str
    level: int | None = None
    relative: Number | None = None
    """To its attribute, before encumbrance; None until it is needed."""


def skill_owners(root: Row) -> list[Owner]:
    return [
        Owner(row, filled(row, "name", row), number(table(row, "calc"), "level"), [])
        for row in descendants(tables(root, "skills"))
        if not is_container(row)
    ]


def as_attacker(row: Row) -> Owner:
    """A skill or spell under its full name. Its level multiplies no dice, as a trait's would."""
    specialty = _specialty(row)
    name = filled(row, "name", row) + (specialty and f" ({specialty})")
    return Owner(row, name, 0, [], is_trait=True)


def skill_beneath(row: Row) -> str:
    """That which a technique defaults to; any other skill's own name."""
    return _default_name(table(row, "default"), row) or filled(row, "name", row)


def skill_defaults(weapon: Row, owner: Row) -> list[SkillDefault]:
    return [
        (_default_name(default, owner), number(default, "modifier"), default)
        for default in tables(weapon, "defaults")
        if "name" in default
    ]


class Skills:
    def __init__(self, owners: list[Owner], attributes: Attributes, features: Features) -> None:
        self._attributes, self._features = attributes, features
        self._bonuses: dict[str, ByName] = {}
        self.all = [KnownSkill(owner, _specialty(owner.row)) for owner in owners]
        self._by_name: dict[str, list[KnownSkill]] = {}
        unsaved = []
        for skill in self.all:
            self._by_name.setdefault(skill.owner.name.lower(), []).append(skill)
            if skill.owner.level:
                skill.level = floor(skill.owner.level)
            else:
                unsaved.append(skill)
        # Techniques go last, as they build on the others.
        for skill in sorted(unsaved, key=lambda skill: "default" in skill.owner.row):
            level = (self._technique if "default" in skill.owner.row else self._ordinary)(skill)
            if level is not None and level > 0:
                skill.level = skill.owner.level = floor(level)

    def best(self, name: str, default: Row, owner: Row) -> KnownSkill | None:
        """The highest skill on the sheet that fits a default, whose skill is called `name`."""
        criterion = default.get("name")
        if type(criterion) is dict and criterion.get("compare") != "is":
            named = [one for one in self.all if matches(default, "name", owner, one.owner.name)]
        else:
            named = self._by_name.get(name.lower(), [])
        found = None
        for skill in named:
            better = skill.level is not None and (found is None or skill.level > (found.level or 0))
            if better and _has_specialty(skill, default, owner):
                found = skill
        return found

    def level_from(self, default: Row, owner: Row) -> int | None:
        """The level that one of a weapon's or technique's defaults gives."""
        kind = text(default, "type").lower()
        level: Number | None
        if kind in ("skill", "parry", "block"):
            skill = self._named_by(default, owner)
            level = skill.level if skill else None
            if level is not None and kind != "skill":
                level = level // 2 + 3 + self._attributes.bonus(kind)
        else:
            score = 10 if kind == "10" else self._attributes.score(kind)
            level = None if score is None else min(score, 20)
        return None if level is None else floor(level + number(default, "modifier"))

    def weapon_level(self, weapon: Row, owner: Row) -> int | None:
        """The best that a weapon row's defaults give."""
        levels = (self.level_from(default, owner) for default in tables(weapon, "defaults"))
        return max((level for level in levels if level is not None), default=None)

    def with_bases(self, skill: KnownSkill) -> list[KnownSkill]:
        """The skill and, if it is a technique, the skills beneath it."""
        chain = [skill]
        while len(chain) < MAX_TECHNIQUE_CHAIN and "default" in (row := chain[-1].owner.row):
            base = self._named_by(table(row, "default"), row)
            if base is None:
                break
            chain.append(base)
        return chain

    def relative_level(self, skill: KnownSkill) -> Number | None:
        """None for a skill with no points in it."""
        row = skill.owner.row
        if "default" not in row and self._points(skill) <= 0:
            return None
        if skill.relative is None:
            saved = _RELATIVE.search(text(table(row, "calc"), "rsl"))
            skill.relative = int(saved[0]) if saved else 0
            skill.relative -= number(table(row, "default"), "modifier")
        return skill.relative

    def _named_by(self, default: Row, owner: Row) -> KnownSkill | None:
        return self.best(_default_name(default, owner), default, owner)

    def _ordinary(self, skill: KnownSkill) -> Number | None:
        row = skill.owner.row
        attribute, _, difficulty = text(row, "difficulty").lower().partition("/")
        score = 10 if attribute == "10" else self._attributes.score(attribute)
        if score is None:
            return None
        default = {} if difficulty == "w" else table(row, "defaulted_from")
        points = self._points(skill) + max(number(default, "points"), 0)
        bought = points // 3 if difficulty == "w" else floor(points)
        by_default = number(default, "adjusted_level")
        if bought >= 1:
            steps = 0 if bought == 1 else 1 + bought // 4
            relative: Number = _FIRST_POINT.get(difficulty, 0) + steps
        elif default:
            relative = by_default - score
        else:
            return None
        bonus = self._bonus("skill_bonus", skill)
        skill.relative = relative + bonus
        return max(score + relative, by_default) + bonus

    def _technique(self, skill: KnownSkill) -> Number | None:
        row = skill.owner.row
        default = table(row, "default")
        start = self.level_from(default, row)
        if start is None:
            return None
        first_point = 1 if text(row, "difficulty").lower() == "h" else 0
        gain = max(self._points(skill) - first_point, 0) + self._bonus("skill_bonus", skill)
        if row.get("limit") is not None:
            gain = min(gain, number(row, "limit") - number(default, "modifier"))
        skill.relative = gain
        return start + gain

    def _points(self, skill: KnownSkill) -> Number:
        return number(skill.owner.row, "points") + self._bonus("skill_point_bonus", skill)

    def _bonus(self, kind: str, skill: KnownSkill) -> Number:
        if kind not in self._bonuses:
            self._bonuses[kind] = ByName(self._features[kind])
        total: Number = 0
        for bonus in self._bonuses[kind].may_pick(skill.owner.name):
            row, owner = bonus.row, bonus.owner.row
            if (
                text(row, "selection_type") in ("", "skills_with_name")
                and matches(row, "name", owner, skill.owner.name)
                and matches(row, "specialization", owner, skill.specialty)
                and matches_tags(row, owner, skill.owner.row)
            ):
                total += bonus.amount()
        return total


def _default_name(default: Row, owner: Row) -> str:
    """From GCS 5.43 it may be stored as a criterion."""
    if type(criterion := default.get("name")) is dict:
        return filled(criterion, "qualifier", owner)
    return filled(default, "name", owner)


def _specialty(row: Row) -> str:
    key = "specialization" if "specialization" in row else "optional_specialization"
    return filled(row, key, row) if key in row else ""


def _has_specialty(skill: KnownSkill, default: Row, owner: Row) -> bool:
    if "specialization" not in default:
        return True
    if type(default["specialization"]) is dict:
        return matches(default, "specialization", owner, skill.specialty)
    return filled(default, "specialization", owner).lower() in ("", skill.specialty.lower())
