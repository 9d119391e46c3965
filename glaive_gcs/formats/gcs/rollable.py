"""The items that `annotate --rows` adds, one for each weapon, and the attack rows that they hold.

Rows on the weapon itself would get its quality bonus again, and a library sync would erase them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import floor
from typing import NamedTuple

from glaive_gcs.core.model.annotation import PAGE_MARK, PREFIX, SCHEMA, AttackRow, WeaponRows
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.weapon import total_bonus
from glaive_gcs.formats.gcs import marks, notation, stock
from glaive_gcs.formats.gcs.bonuses import (
    Landed,
    SheetAttack,
    Wielder,
    as_bonuses,
    landing_on,
    skill_bonus,
)
from glaive_gcs.formats.gcs.dialect import Dialect, NewIds
from glaive_gcs.formats.gcs.features import LEFT_TO_GCS, Feature, Owner
from glaive_gcs.formats.gcs.fields import Row, json_number, number, table, tables, text
from glaive_gcs.formats.gcs.grants import with_grants
from glaive_gcs.formats.gcs.items import attack_of
from glaive_gcs.formats.gcs.offsets import Offsets
from glaive_gcs.formats.gcs.rows import filled, inert_filled
from glaive_gcs.formats.gcs.selectors import overridden, spoilers
from glaive_gcs.formats.gcs.sheet import Sheet
from glaive_gcs.formats.gcs.skills import skill_defaults
from glaive_gcs.formats.gcs.switches import switched
from glaive_gcs.formats.gcs.usages import clickable_name, own_usages
from glaive_gcs.formats.inert import inert

WORST_ENCUMBRANCE = -4


class RowSkill:
    def __init__(
        self, original: SheetAttack, as_read: AttackMode, wanted: AttackRow, wielder: Wielder
    ) -> None:
        self._wielder, self._landed = wielder, landing_on(original, wielder)
        self._original = replace(original, row=switched(original.row, self._landed))
        # Beside GLAIVE's penalty, a house rule may have moved the level.
        self.shift = wanted.skill_penalty + (wanted.skill_level or 0) - (as_read.skill_level or 0)
        self._level = None if as_read.skill_level is None else as_read.skill_level + self.shift
        self._encumbrance = self._encumbrance_in(as_read)

    @property
    def level(self) -> int:
        return max(self._level or 0, 0)

    @property
    def can_be_named(self) -> bool:
        """Not if the level comes from a skill whose name we may not write, such as `Axe [2d]`."""
        row, owner = self._original.row, self._original.owner.row
        ours = {"defaults": inert_filled(tables(row, "defaults"), owner)}
        level = self._wielder.skills.weapon_level
        return ours["defaults"] == tables(row, "defaults") or level(ours, {}) == level(row, owner)

    def live_defaults(self, landed: Landed) -> list[Row]:
        """The original's, so that the row follows the skill. `landed` is what reaches the row."""
        shift = self.shift + skill_bonus(self._landed) - skill_bonus(landed)
        defaults = inert_filled(tables(self._original.row, "defaults"), self._original.owner.row)
        return [_shifted(one, shift) for one in defaults]

    def fixed_defaults(self, landed: Landed) -> list[Row]:
        """A level that names no skill."""
        if self._level is None:
            return []
        modifier = self._level - self._encumbrance - skill_bonus(landed) - 10
        return [{"type": "10", "modifier": json_number(modifier)}]

    def defense(self, key: str, offsets: Offsets) -> tuple[str, str] | None:
        """For `parry` or `block`: the text to store, and the text that GCS will show."""
        listed = notation.defense(text(self._original.row, key))
        if listed is None:
            return None
        modifier, flags = listed
        skill = ((self._level or 0) - self._encumbrance) // 2 + self._encumbrance
        plain = floor(skill + 3 + self._wielder.attributes.bonus(key)) + modifier
        kind = f"weapon_{key}_bonus"
        due = total_bonus(as_bonuses(self._landed, kind, offsets.dice_count), plain)
        given = total_bonus(offsets.bonuses(kind), plain)
        shown = 0 if self._level is None else max(plain + due, 0)
        return f"{modifier + due - given}{flags}", f"{shown}{flags}"

    def _encumbrance_in(self, as_read: AttackMode) -> int:
        """What GCS took off a fencing weapon's saved level, and will take off the row's."""
        if "F" not in (notation.defense(text(self._original.row, "parry")) or (0, ""))[1]:
            return 0
        best = self._wielder.skills.weapon_level(self._original.row, self._original.owner.row)
        if best is None or as_read.skill_level is None:
            return 0
        lost = as_read.skill_level - floor(best + skill_bonus(self._landed))
        return lost if WORST_ENCUMBRANCE <= lost < 0 else 0


def _shifted(default: Row, by: Number) -> Row:
    modifier = number(default, "modifier") + by
    rest = {key: value for key, value in default.items() if key != "modifier"}
    return rest | {"modifier": json_number(modifier)} if modifier else rest


_AS_LISTED = ("rate_of_fire", "shots", "bulk", "recoil")


class Drafted(NamedTuple):
    row: Row
    features: list[Row]
    """For its item: the weapon's own that are left to GCS, and those that cancel others."""


class RowWeapon:
    """It has fixed damage and no minimum ST, so neither ST's cap nor its penalty applies."""

    def __init__(
        self, original: SheetAttack, as_read: AttackMode, wanted: AttackRow, wielder: Wielder
    ) -> None:
        self._original, self._wanted, self._wielder = original, wanted, wielder
        self._as_read = as_read
        self._skill = RowSkill(original, as_read, wanted, wielder)
        self.shift = self._skill.shift
        self._usage = inert(wanted.usage)

    def on(self, holder: Owner) -> Drafted:
        is_live = self._skill.can_be_named
        defaults = self._skill.live_defaults if is_live else self._skill.fixed_defaults
        landed = self._landing(holder, defaults({}))
        offsets = Offsets(landed, self._wielder)
        row: Row = {"damage": self._damage(offsets), "usage": self._usage}
        row["usage_notes"] = inert(self._wanted.notes)
        offsets.strength(self._wanted.two_handed)
        listed = ("accuracy", "range", *_AS_LISTED) if self._as_read.ranged else ("reach",)
        row |= {key: self._listed(key) for key in listed}
        row |= place_columns(self._as_read, self._wanted, offsets)
        defenses, calc = self.results(offsets, row["damage"]["type"])
        row |= defenses | {"defaults": defaults(landed), "calc": calc}
        due, given = (
            _left_to_gcs(each) for each in (landing_on(self._original, self._wielder), landed)
        )
        unwanted = [*offsets.cancelled, *(given[key] for key in given if key not in due)]
        features = [due[key].aimed_at(self._usage) for key in due if key not in given]
        features += (each.aimed_at(self._usage, opposite=True) for each in unwanted)
        return Drafted({key: value for key, value in row.items() if value}, features)

    def _landing(self, holder: Owner, defaults: list[Row]) -> Landed:
        row = {"defaults": defaults}
        attack = SheetAttack(row, self._usage, skill_defaults(row, holder.row), holder, [])
        return landing_on(attack, self._wielder)

    def results(self, offsets: Offsets, kind: str) -> tuple[Row, Row]:
        """Its Parry and Block columns, and its `calc` with damage of this `kind`."""
        wanted = self._wanted
        row: Row = {}
        dice = stock.shown(wanted.damage or notation.NO_DICE, self._wielder.adds_become_dice)
        roll = _roll_text(dice, wanted.armor_divisor, kind)
        calc: Row = {"level": self._skill.level, "damage": f"{roll} {self._fragments()[1]}".strip()}
        if flight := wanted.flight:
            calc["range"] = _range_text(flight.half_damage_yd, flight.max_yd)
        for key in () if self._as_read.ranged else ("parry", "block"):
            if defense := self._skill.defense(key, offsets):
                row[key], calc[key] = defense
        return row, calc

    def _damage(self, offsets: Offsets) -> Row:
        wanted = self._wanted
        base = offsets.dice(wanted.damage) if wanted.damage else 0
        damage: Row = {"type": inert(wanted.damage_type), "base": str(base)}
        if (divisor := offsets.divisor(wanted.armor_divisor)) != 1:
            damage["armor_divisor"] = json_number(divisor)
        return damage | self._fragments()[0]

    def _fragments(self) -> tuple[Row, str]:
        """Fragmentation damage, which GLAIVE leaves as it is. A script is not carried over."""
        listed = table(self._original.row, "damage")
        dice = notation.dice(text(listed, "fragmentation"))
        if not dice or dice.number <= 0:
            return {}, ""
        divisor = number(listed, "fragmentation_armor_divisor") or 1
        kind = inert(text(listed, "fragmentation_type"))
        keys = {
            "fragmentation": str(dice),
            "fragmentation_armor_divisor": json_number(divisor),
            "fragmentation_type": kind,
        }
        shown = stock.shown(dice, self._wielder.adds_become_dice)
        return keys, f"[{_roll_text(shown, divisor, kind)}]"

    def _listed(self, key: str) -> str:
        """Anything more would break the row's seal when GCS saves it."""
        return notation.as_kept(key, filled(self._original.row, key, self._original.owner.row))


def _left_to_gcs(landed: Landed) -> dict[int, Feature]:
    return {id(each.row): each for kind in landed if kind in LEFT_TO_GCS for each in landed[kind]}


def place_columns(mode: AttackMode, wanted: AttackRow, offsets: Offsets) -> Row:
    """Reach, or else Acc and range."""
    if not mode.ranged:
        return {} if wanted.reach is None else {"reach": offsets.reach(mode, wanted.reach)}
    if not (flight := wanted.flight):
        return {"accuracy": "0", "range": "0"}
    for switch in ("jet", "muscle_powered", "range_in_miles"):
        offsets.hold(switch, False)
    half = offsets.whole(flight.half_damage_yd, "weapon_half_damage_range_bonus")
    most = offsets.whole(flight.max_yd, "weapon_max_range_bonus")
    accuracy = offsets.whole(flight.acc, "weapon_acc_bonus")
    return {"accuracy": str(accuracy), "range": _range_text(half, most)}


def _range_text(half_yd: int, max_yd: int) -> str:
    return f"{half_yd:,}/{max_yd:,}" if 0 < half_yd < max_yd else f"{max_yd:,}"


def _roll_text(dice: str, divisor: Number, kind: str) -> str:
    return f"{dice}{'' if divisor == 1 else f'({json_number(divisor)})'} {kind}".strip()


def row_items(
    sheet: Sheet, weapons: Iterable[WeaponRows], ids: NewIds, warnings: list[str]
) -> Iterator[Row]:
    for key, rows, *_ in weapons:
        identity, seed = ids.row("equipment", f"attacks {text(sheet.rows[key], 'id') or key}", key)
        as_read, attacks, features = sheet.items[key], [], []
        name = PREFIX + clickable_name(inert(as_read.name))
        item = identity | {"description": name, "reference": PAGE_MARK}
        for row in _named_apart(as_read, rows):
            if drafted := _weapon(sheet, as_read, row, Owner(item, name, 0, []), warnings):
                ranged, own_seed = as_read.modes[row.position].ranged, f"{seed} {row.position}"
                attacks.append(ids.dialect.new_weapon(ranged, own_seed) | drafted.row)
                features += drafted.features
        if attacks:
            item |= {"weapons": attacks} | ({"features": features} if features else {})
            yield _finished(item, ids.dialect)


def _named_apart(item: Item, rows: tuple[AttackRow, ...]) -> list[AttackRow]:
    modes = [replace(item.modes[row.position], usage=inert(row.usage)) for row in rows]
    return [row._replace(usage=usage) for row, usage in zip(rows, own_usages(modes), strict=True)]


def _weapon(
    sheet: Sheet, item: Item, wanted: AttackRow, holder: Owner, warnings: list[str]
) -> Drafted | None:
    original = overridden(attack_of(sheet.owners[item.key - 1], wanted.position), sheet.wielder)
    original = with_grants(original, wanted.grants)
    if wanted.armor_divisor <= 0:  # It means none, and cannot be stored.
        wanted = wanted._replace(armor_divisor=1)
    drafted = RowWeapon(original, item.modes[wanted.position], wanted, sheet.wielder).on(holder)
    ours = SheetAttack(drafted.row, text(drafted.row, "usage"), [], holder, [])
    if sources := spoilers(ours, sheet.wielder):
        warnings.append(
            f"{item.name}: {wanted.usage!r} gets no rollable row, as an override on "
            f"{' and '.join(map(repr, sources))} would change its damage; go by the stat line, or "
            "aim the override at the weapon's exact name"
        )
    return None if sources else drafted


def _finished(item: Row, dialect: Dialect) -> Row:
    mark = {marks.NAMESPACE: {"schema": SCHEMA, "role": marks.ROWS_ROLE}}
    item = item | {"quantity": 1, "equipped": True, "third_party": mark}
    if dialect.version == 1:  # That generation saves no results.
        for weapon in item["weapons"]:
            del weapon["calc"]
        return item
    calc = {"extended_value": "0" if dialect.version == 2 else 0, "extended_weight": "0 lb"}
    return item | {"calc": {"value": 0, "weight": "0 lb", **calc} if dialect.late else calc}
