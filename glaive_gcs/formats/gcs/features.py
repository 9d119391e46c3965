"""Features: the bonuses that traits, skills, equipment and their modifiers grant."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.weapon import Bonus
from glaive_gcs.formats.gcs.fields import Row, flag, json_number, number, tables, text
from glaive_gcs.formats.gcs.rows import filled

SELECTOR, _SWITCH = "selector_override", "weapon_switch"
UNKNOWN = "unknown"
"""The kind of every feature that is newer than GCS 5.46."""
DAMAGE_KEYS = {
    "weapon_damage_strength_basis": "st",
    "weapon_damage_strength_multiplier": "st_mul",
    "weapon_base_damage_dice": "base",
    "weapon_base_damage_dice_per_level": "base_leveled",
    "weapon_damage_per_die_modifier": "modifier_per_die",
    "weapon_armor_divisor": "armor_divisor",
    "weapon_damage_type": "type",
    "weapon_fragmentation_dice": "fragmentation",
    "weapon_fragmentation_armor_divisor": "fragmentation_armor_divisor",
    "weapon_fragmentation_type": "fragmentation_type",
}
"""For each `field` of a selector override, the key of a weapon's `damage` that it replaces."""

_READ = frozenset(
    {"attribute_bonus", "dr_bonus", "skill_bonus", "skill_point_bonus", "trait_bonus"}
)
WRITTEN = {
    "weapon_bonus": "damage",
    "weapon_effective_st_bonus": "damage",
    "weapon_dr_divisor_bonus": "armor divisor",
    "weapon_min_st_bonus": "ST",
    "two-handed": "ST",
    "two-handed_and_unready_after_attack": "ST",
    "weapon_min_reach_bonus": "reach",
    "weapon_max_reach_bonus": "reach",
    "weapon_acc_bonus": "Acc",
    "jet": "Acc",
    "weapon_half_damage_range_bonus": "range",
    "weapon_max_range_bonus": "range",
    "muscle_powered": "range",
    "range_in_miles": "range",
    "weapon_parry_bonus": "Parry",
    "weapon_block_bonus": "Block",
}
"""Each kind of bonus or switch that the rows we write must allow for, and the figure it changes."""
REACH_BONUSES = ("weapon_min_reach_bonus", "weapon_max_reach_bonus")
_OTHER_BONUSES = """scope_acc min_range recoil bulk rof_mode_1_shots rof_mode_1_secondary
rof_mode_2_shots rof_mode_2_secondary non_chamber_shots chamber_shots shot_duration reload_time"""
_OTHER_SWITCHES = """can_parry can_block fencing unbalanced close_combat reach_change_requires_ready
bipod mounted musket_rest thrown reload_time_is_per_shot retracting_stock full_auto_1 full_auto_2
controlled_bursts_1 controlled_bursts_2"""
LEFT_TO_GCS = frozenset(
    {*(f"weapon_{name}_bonus" for name in _OTHER_BONUSES.split()), *_OTHER_SWITCHES.split()}
)
"""All the other kinds, which do to our rows what they do to a stock one."""
_FOR_WEAPONS = LEFT_TO_GCS.union(WRITTEN)
_IRRELEVANT = frozenset(
    {
        "conditional_modifier",
        "contained_weight_reduction",
        "cost_reduction",
        "equipment_max_uses_bonus",
        "not_switched",
        "reaction_bonus",
        "spell_bonus",
        "spell_point_bonus",
        "trait_max_level_bonus",
    }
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
    """Also set for a skill or a spell as the owner of attacks."""
    attacks: Sequence[Row] = ()
    """The weapon rows that are read, as they were before GLAIVE."""


@dataclass
class Feature:
    kind: str
    """Its `type`; for a weapon switch, what it switches."""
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
        is_granted = self.owner.is_trait and self.row.get("selection_type") != "this_weapon"
        trait = self.owner.name if is_granted else ""
        if flag(self.row, "percent"):
            return Bonus(self.source, amount, "percent", trait=trait)
        # On a weapon bonus, the old `per_level` means per die.
        per_die = flag(self.row, "per_die") or flag(self.row, "per_level")
        levelled = flag(self.row, "leveled")
        return Bonus(self.source, amount, "per-die" if per_die else "flat", levelled, trait)

    def aimed_at(self, usage: str, *, opposite: bool = False) -> Row:
        """A weapon bonus or switch like this one, for an attack of the item that holds it."""
        aim = {"compare": "is", "qualifier": usage} if usage else {"compare": "is"}
        row = {"type": self.row["type"], "selection_type": "this_weapon", "specialization": aim}
        if row["type"] == _SWITCH:
            value = flag(self.row, "switch_type_value") != opposite
            return row | {"switch_type": self.kind, "switch_type_value": value}
        return row | amount_keys(self.bonus, opposite=opposite)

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
"""By kind; all those for weapons share the key `weapon`."""


def amount_keys(bonus: Bonus, *, opposite: bool = False) -> Row:
    """How a feature says that much, and in what unit."""
    row: Row = {"amount": json_number(-bonus.amount if opposite else bonus.amount)}
    return row if bonus.unit == "flat" else row | {bonus.unit.replace("-", "_"): True}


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
        if (kind := _kind(row)) is None:
            continue
        if "switchable" in row and flag(row, "switchable") and not flag(owner.row, "switched_on"):
            continue
        number(row, "amount")  # An absurd one must cost its owner, and not all that it reaches.
        found.append(Feature(kind, row, owner, modifier))
    return found


def _kind(row: Row) -> str | None:
    """None for what cannot bear on our figures."""
    kind = text(row, "type")
    if kind == _SWITCH:
        kind = text(row, "switch_type") or "not_switched"
    if kind in _READ or kind in _FOR_WEAPONS:
        return kind
    if kind != SELECTOR:
        return None if kind in _IRRELEVANT else UNKNOWN
    field = text(row, "field")
    return SELECTOR if field in DAMAGE_KEYS else None if field.startswith("trait_") else UNKNOWN


def aims_at_weapons(unknown: Feature) -> bool:
    """Going by the words that GCS has used so far."""
    return any("weapon" in text(unknown.row, key) for key in ("type", "field", "selection_type"))


def unknown_warnings(features: Iterable[Feature]) -> list[str]:
    named = (
        (
            text(each.row, "field") or text(each.row, "switch_type") or text(each.row, "type"),
            each.source,
        )
        for each in features
        if each.kind == UNKNOWN
    )
    return [
        f"we do not know the feature {name[:60]!r} of {source[:60]!r}, so our figures leave it "
        "out; compare them with GCS's, or upgrade glaive-gcs"
        for name, source in dict.fromkeys(named)
    ]


def by_kind(features: list[Feature]) -> Features:
    grouped: Features = defaultdict(list)
    for feature in features:
        grouped["weapon" if feature.kind in _FOR_WEAPONS else feature.kind].append(feature)
    return grouped
