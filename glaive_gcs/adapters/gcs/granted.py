"""The features that a sheet aims at weapons other than their holder's, indexed for look-up.

Without the index, a sheet's cost would grow with the square of its gear.
"""

from glaive_gcs.adapters.gcs.criteria import matches, matches_level
from glaive_gcs.adapters.gcs.features import Feature
from glaive_gcs.adapters.gcs.fields import table, text
from glaive_gcs.adapters.gcs.rows import filled
from glaive_gcs.adapters.gcs.skills import KnownSkill, Skills


class Granted:
    def __init__(self, features: list[Feature], skills: Skills) -> None:
        """`features` are the weapon and skill bonuses of all that is enabled or equipped."""
        self._skills = skills
        self._by_exact_name: dict[str, list[Feature]] = {}
        self._by_loose_name: list[Feature] = []
        self._by_skill: list[Feature] = []
        self._for_skill: dict[int, list[Feature]] = {}
        for feature in features:
            selection = text(feature.row, "selection_type")
            if selection == "weapons_with_name":
                self._file_by_name(feature)
            elif selection != "this_weapon" and feature.kind != "skill_bonus":
                self._by_skill.append(feature)

    @property
    def any_by_skill(self) -> bool:
        return bool(self._by_skill)

    def by_name(self, name: str) -> list[Feature]:
        """Those that may pick a weapon of this name."""
        return self._by_exact_name.get(name.lower(), []) + self._by_loose_name

    def by_skill(self, skill: KnownSkill | None) -> list[Feature]:
        """Those whose demands on skill are met by this one, or by one that it is a technique of."""
        if id(skill) not in self._for_skill:
            chain = self._skills.with_bases(skill) if skill else [None]
            self._for_skill[id(skill)] = [
                feature
                for feature in self._by_skill
                if any(self._is_met_by(feature, one) for one in chain)
            ]
        return self._for_skill[id(skill)]

    def _file_by_name(self, feature: Feature) -> None:
        criterion = table(feature.row, "name")
        if criterion.get("compare") == "is":
            name = filled(criterion, "qualifier", feature.owner.row).lower()
            self._by_exact_name.setdefault(name, []).append(feature)
        else:
            self._by_loose_name.append(feature)

    def _is_met_by(self, feature: Feature, skill: KnownSkill | None) -> bool:
        row, holder = feature.row, feature.owner.row
        return (
            matches(row, "name", holder, skill.owner.name if skill else "")
            and matches(row, "specialization", holder, skill.specialty if skill else "")
            and matches_level(row, self._skills.relative_level(skill) if skill else None)
        )
