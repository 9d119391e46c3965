"""Features: the bonuses that traits, skills, equipment and their modifiers grant."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from glaive_gcs.adapters.gcs.fields import Row, flag, number, tables, text
from glaive_gcs.adapters.gcs.rows import filled
from glaive_gcs.rules.bonus import Bonus
from glaive_gcs.rules.exact import Number

_READ = frozenset(
    {"attribute_bonus", "dr_bonus", "skill_bonus", "skill_point_bonus", "trait_bonus"}
)


@dataclass(slots=True)
class Owner:
    """A trait, skill or item. The level of the first two settles once all features are known."""

    row: Row
    name: str
    level: Number
    modifiers: list[Row]
    """Enabled ones only."""
    is_trait: bool = False


@dataclass
class Feature:
    kind: str
    row: Row
    owner: Owner
    modifier: Row | None
    """The owner's modifier that holds the feature, if the owner does not hold it itself."""

    @property
    def source(self) -> str:
        name = self.modifier and filled(self.modifier, "name", self.owner.row)
        return name or self.owner.name

    @cached_property
    def bonus(self) -> Bonus:
        """What it gives a weapon. Ask only once the owner's level has settled."""
        amount = self.amount(level_key="leveled")
        if flag(self.row, "percent"):
            return Bonus(self.source, amount, "percent")
        # On a weapon bonus, the old `per_level` means per die.
        per_die = flag(self.row, "per_die") or flag(self.row, "per_level")
        return Bonus(self.source, amount, "per-die" if per_die else "flat")

    def amount(self, level_key: str = "per_level") -> Number:
        amount = number(self.row, "amount")
        return amount * max(self._level(), 0) if flag(self.row, level_key) else amount

    def _level(self) -> Number:
        if self.modifier is None or not self.owner.is_trait:
            return self.owner.level
        if flag(self.modifier, "use_level_from_trait"):
            return self.owner.level
        return number(self.modifier, "levels")


Features = defaultdict[str, list[Feature]]
"""By kind; all the `weapon_*` kinds share the key `weapon`."""


def features_of(owner: Owner) -> list[Feature]:
    """Those of the owner and its modifiers that are switched on and bear on what we read."""
    found = _held_by(owner, None) if "features" in owner.row else []
    for modifier in owner.modifiers:
        if "features" in modifier:
            found += _held_by(owner, modifier)
    return found


def _held_by(owner: Owner, modifier: Row | None) -> list[Feature]:
    found = []
    for row in tables(modifier or owner.row, "features"):
        kind = text(row, "type")
        if kind not in _READ and not kind.startswith("weapon_"):
            continue
        if "switchable" in row and flag(row, "switchable") and not flag(owner.row, "switched_on"):
            continue
        found.append(Feature(kind, row, owner, modifier))
    return found


def by_kind(features: list[Feature]) -> Features:
    grouped: Features = defaultdict(list)
    for feature in features:
        grouped[feature.kind if feature.kind in _READ else "weapon"].append(feature)
    return grouped
