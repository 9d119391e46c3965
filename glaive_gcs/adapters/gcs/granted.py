"""The features that a sheet aims at weapons other than their holder's, indexed for look-up.

Without the index, a sheet's cost would grow with the square of its gear.
"""

from functools import cached_property

from glaive_gcs.adapters.gcs.criteria import ByName, matches, matches_level
from glaive_gcs.adapters.gcs.features import Feature
from glaive_gcs.adapters.gcs.fields import text
from glaive_gcs.adapters.gcs.skills import KnownSkill, Skills


class Granted:
    def __init__(self, features: list[Feature], skills: Skills) -> None:
        """`features` are the weapon and skill bonuses of all that is enabled or equipped."""
        self._skills = skills
        by_name = []
        self._by_skill: list[Feature] = []
        self._for_skill: dict[int, list[Feature]] = {}
        for feature in features:
            selection = text(feature.row, "selection_type")
            if selection == "weapons_with_name":
                by_name.append(feature)
            elif selection != "this_weapon" and feature.kind != "skill_bonus":
                self._by_skill.append(feature)
        self._by_name = ByName(by_name)

    @property
    def any_by_skill(self) -> bool:
        return bool(self._by_skill)

    def by_name(self, name: str) -> list[Feature]:
        """Those that may pick a weapon of this name."""
        return self._by_name.may_pick(name)

    def by_skill(self, skill: KnownSkill | None) -> list[Feature]:
        """Those whose demands on skill are met by this one, or by one that it is a technique of."""
        if id(skill) not in self._for_skill:
            chain = self._skills.with_bases(skill) if skill else [None]
            met = {
                self._places[id(feature)]: feature
                for one in chain
                for feature in self._by_skill_name.may_pick(one.owner.name if one else "")
                if self._is_met_by(feature, one)
            }
            self._for_skill[id(skill)] = [met[place] for place in sorted(met)]
        return self._for_skill[id(skill)]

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
