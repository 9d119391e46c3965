"""Turning an item's own attack rows into GLAIVE's, and telling whether that is done already."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from glaive_gcs.core.model.annotation import AttackRow, WeaponRows
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.grant import Grant
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.model.live import LiveAttack
from glaive_gcs.core.rules.weapon import Bonus
from glaive_gcs.formats.blocks import seal_of
from glaive_gcs.formats.gcs import scripts, stock, undo
from glaive_gcs.formats.gcs.bonuses import Granted, SheetAttack, Wielder, as_bonuses, landing_on
from glaive_gcs.formats.gcs.features import WRITTEN, Feature, by_kind, features_of
from glaive_gcs.formats.gcs.fields import Row, json_number, table, tables, text
from glaive_gcs.formats.gcs.grants import features_for, with_grants
from glaive_gcs.formats.gcs.items import attack_of, attack_places, is_our_modifier
from glaive_gcs.formats.gcs.notation import defense
from glaive_gcs.formats.gcs.offsets import Offsets
from glaive_gcs.formats.gcs.our_attacks import CALC, base_of, entry_data
from glaive_gcs.formats.gcs.rollable import RowWeapon, place_columns
from glaive_gcs.formats.gcs.rows import descendants
from glaive_gcs.formats.gcs.seals import says_the_same
from glaive_gcs.formats.gcs.selectors import overridden, spoilers
from glaive_gcs.formats.gcs.sheet import Sheet
from glaive_gcs.formats.gcs.spans import Path
from glaive_gcs.formats.gcs.splice import value_at, with_values
from glaive_gcs.formats.gcs.undo import COLUMNS, NOTES, PATHS, Change, Undone
from glaive_gcs.formats.gcs.usages import own_usages
from glaive_gcs.formats.inert import inert, inert_keyword
from glaive_gcs.formats.older import entry_notes as older

_NO_ST = {"st": "", "base_leveled": ""}
_KIND = ("type", "armor_divisor")
_SHOWN = ("reach", "accuracy", "range", *_KIND)
_DICE = re.compile(r"[-+]?[0-9]+(?:d[0-9]*)?(?:[-+][0-9]+)?(?:x[0-9]+)?")
_SCRIPT = r"<script>(?:(?!</script>).)*GLAIVE.*?</script>"


def column_values(
    row: Row, mode: AttackMode, wanted: AttackRow, offsets: Offsets
) -> dict[str, Any]:
    """What GLAIVE puts into a stock row beside its dice, on a sheet and in a library alike."""
    values: dict[str, Any] = {key: "" for key in _NO_ST if key in table(row, "damage")}
    values["strength"] = offsets.strength(wanted.two_handed)
    values |= place_columns(mode, wanted, offsets)
    if wanted.damage_type != mode.damage_type:
        values["type"] = inert(wanted.damage_type)
    if wanted.armor_divisor != mode.armor_divisor or offsets.unsettles_divisor():
        values["armor_divisor"] = json_number(offsets.divisor(wanted.armor_divisor))
    return values


class Difference(NamedTuple):
    """How a row differs from what it is to become."""

    figure: str = "its figures"
    in_damage: bool = False
    """Its saved damage is wrong, which may have no cause that the player can see."""


class Converted(NamedTuple):
    """What one row is to become."""

    before: Row
    """As `strip` would leave it."""
    change: Change
    calc: Row
    notes_script: str = ""
    cancelled: tuple[Feature, ...] = ()
    """What GCS must not apply to it."""
    grants: tuple[Grant, ...] = ()
    dice: str = ""
    """What its script gives today."""

    @property
    def usage(self) -> str:
        return self.change.values.get("usage") or text(self.before, "usage")

    def as_entry(self, *, is_live: bool) -> tuple[Row, str]:
        """A new row for a library of ours, with its script or else plain dice; and its record."""
        change = self.change
        if not is_live:
            change = change._replace(script="", values={**change.values, "base": self.dice})

        def spelling(path: Path) -> str | None:
            value = value_at(self.before, path)
            return None if value is None else json.dumps(value, ensure_ascii=False)

        new, record = undo.written(self.before, change, spelling, is_entry=True)
        new = {PATHS[key]: value for key, value in change.values.items()} | new  # As we spell it.
        kept = {path: None if value in ("", 0) else value for path, value in new.items()}
        return with_values(self.before, kept | {CALC: None}) | {"calc": self.calc}, record

    def differs_from(self, present: Undone, answers: Row) -> Difference | None:
        """Which figure of the row is out of date, if any. `answers` are its item's placeholders."""
        if present.doubt:
            return Difference()
        if difference := self.shows_otherwise(present):
            return difference
        if present.is_older:
            return None
        names = undo.placeholders_in(present.row, {"replacements": answers})
        # The first line of the notes only tells rows apart, and the last word of the damage
        # matters only while the attack is unusable, when the saved damage shows it.
        notes = [text(answers, name).partition("\n")[2] for name in names]
        is_fresh = (
            present.script.rpartition(" : ")[0] == self.change.script.rpartition(" : ")[0]
            and notes == ([self.notes_script.partition("\n")[2]] if self.notes_script else [])
            and (present.record.get(NOTES) or [""])[-1] == self.change.added_notes
            and all(self._has(present.row, key) for key in (*_NO_ST, "strength", "usage"))
        )
        return None if is_fresh else Difference()

    def shows_otherwise(self, present: Undone) -> Difference | None:
        """What GCS last showed in the row that is not what it should, if anything."""
        if present.shift != self.change.shift or not present.holds_shift:
            return Difference("its skill")
        if key := next((key for key in _SHOWN if not self._has(present.row, key)), None):
            return Difference(f"its {key.replace('_', ' ')}")
        if "level" not in self.calc:  # Nobody holds it.
            return None
        saved, due = (
            _dice_in(text(calc, "damage")) for calc in (table(present.row, "calc"), self.calc)
        )
        figure = f"its saved damage, {saved or 'none'} for {due or 'none'}"
        return None if saved == due else Difference(figure, in_damage=True)

    def _has(self, row: Row, key: str) -> bool:
        due = self.change.values.get(key, value_at(self.before, PATHS[key]))
        return key in self.change.kept or says_the_same(key, value_at(row, PATHS[key]), due)


def _dice_in(damage: str) -> str:
    return found[0].lstrip("+") if (found := _DICE.match(damage)) else ""


class Conversion(NamedTuple):
    """Of one item or trait."""

    attacks: dict[int, Converted]
    """By their place among all its rows."""
    is_entry: bool
    warnings: list[str]
    notes_script: str = ""
    """For its own notes, where its rows are for any wielder."""

    @property
    def scripts(self) -> dict[str, str]:
        """For its `replacements`: what fills each placeholder in its rows' notes."""
        rows = (each for each in self.attacks.values() if each.notes_script)
        return {each.change.placeholder: each.notes_script for each in rows}

    @property
    def features(self) -> list[Row]:
        """For a modifier of ours on it. Rows that share a usage share these."""
        by_usage = {row.usage.lower(): row for row in self.attacks.values()}
        features = []
        for row in by_usage.values():
            features += [each.aimed_at(row.usage, opposite=True) for each in row.cancelled]
            features += features_for(row.grants, row.usage)
        return features

    @property
    def remarks(self) -> list[str]:
        """What that modifier says of itself."""
        cancelled = (each for row in self.attacks.values() for each in row.cancelled)
        said = (f"{WRITTEN[each.kind]} is final, whatever {each.source} says" for each in cancelled)
        return list(dict.fromkeys(said))


NOT_CONVERTED = Conversion({}, False, [])


def conversion_of(
    sheet: Sheet, item: Item, weapon: WeaponRows, wielder: Wielder, *, can_cancel: bool = True
) -> Conversion:
    """`wielder` is the sheet's, after what the house rules do to their traits.

    `can_cancel` says that the item may gain a modifier to hold `Conversion.features`.
    """
    owner = sheet.owners[item.key - 1]
    before, earlier = sheet.attacks.before(owner.row), sheet.attacks.undone(owner.row)
    entries = sheet.attacks.entries(owner.row, before) if item.is_entry else {}
    places = attack_places(owner.row, owner.is_trait)
    ours = [places[row.position] for row in weapon.rows]
    others = (text(row, "usage") for at, row in enumerate(before) if at not in ours)
    usages = own_usages([item.modes[row.position] for row in weapon.rows], others)
    made, noted = Conversion({}, item.is_entry, []), []
    for place, wanted, usage in zip(ours, weapon.rows, usages, strict=True):
        mode = item.modes[wanted.position]
        original = with_grants(attack_of(owner, wanted.position), wanted.grants)
        attack = _Attack(sheet, wielder, original, mode, wanted, usage, can_cancel)
        if obstacle := attack.obstacle():
            made.warnings.append(f"{item.name}: {obstacle}, so that attack stays stock")
            continue
        converted = attack.converted(before[place], entries.get(place))
        made.attacks[place] = attack.keeping(converted, earlier.get(place), entries.get(place))
        if wanted.live and wanted.label:
            noted.append((place, wanted.label, wanted.live, wanted.written))
        made.warnings.extend(f"{item.name}: {each}" for each in attack.warnings)
    for position, (mode, place) in enumerate(zip(item.modes, places, strict=True)):
        if place in ours:
            continue
        dropped = weapon.dropped.get(position, ())
        dice, cancelled = _stock_dice(sheet, wielder, attack_of(owner, position), mode, dropped)
        if place in entries:
            converted = _as_stock(entries[place], replace(mode, stock_damage=dice))
        elif dice != mode.stock_damage and not (owner.is_trait or owner.level):
            calc = table(tables(owner.row, "weapons")[place], "calc")
            converted = _with_saved_dice(before[place], calc, dice)
        else:
            continue
        if len(dropped) > len(cancelled):  # The other one is typed into the row.
            values = {**converted.change.values, "modifier_per_die": 0}
            converted = converted._replace(change=converted.change._replace(values=values))
        made.attacks[place] = converted._replace(cancelled=cancelled)
    script = scripts.entry_notes_script(noted, weapon.unheld) if noted else ""
    return made._replace(notes_script=script)


def entry_notes(item: Row) -> Iterator[tuple[str, str]]:
    """An entry's own notes without the library's figures, which its converted rows replace."""
    line = re.escape(text(entry_data(item), "line")) or older.LINE
    ours = re.compile(rf"(?:\n\n|; |^)(?:{_SCRIPT}|{line})", re.DOTALL)
    for key in ("local_notes", "notes"):
        notes = item.get(key)
        if type(notes) is str and (rest := ours.sub("", notes)) != notes:
            yield key, rest
            if key == "local_notes" and value_at(item, PATHS["resolved_notes"]):
                yield "resolved_notes", rest


def _own_keys(entry: Undone) -> dict[str, Any]:
    """The stock value of each key that a library changed."""
    keys = (key for key in entry.record if key in PATHS and key != "base")
    return {
        key: value_at(entry.before, PATHS[key]) or (1 if key == _KIND[1] else "") for key in keys
    }


def _stock_dice(
    sheet: Sheet,
    wielder: Wielder,
    attack: SheetAttack,
    mode: AttackMode,
    dropped: tuple[Bonus, ...],
) -> tuple[str, tuple[Feature, ...]]:
    """What GCS is to show for an attack that stays stock, and the features to cancel for that."""
    landed = landing_on(attack, wielder)
    if not mode.plain_damage or (landed == landing_on(attack, sheet.wielder) and not dropped):
        return mode.stock_damage, ()
    bonuses = stock.damage_bonuses(overridden(attack, wielder), landed)
    dice = stock.raised(mode.plain_damage, [it for it in bonuses if it not in dropped], wielder)
    cancelled = tuple(each for each in landed.get("weapon_bonus", ()) if each.bonus in dropped)
    return stock.shown(dice, wielder.adds_become_dice), cancelled


def _as_stock(entry: Undone, mode: AttackMode) -> Converted:
    """For an entry's attack of a kind that the campaign keeps stock."""
    change = Change(_own_keys(entry), -entry.shift, _constant(entry.before))
    calc = {"level": mode.skill_level or 0, "damage": f"{mode.stock_damage} {mode.damage_type}"}
    return Converted(entry.row, change, calc | {"range": mode.stock_range} if mode.ranged else calc)


def _with_saved_dice(row: Row, calc: Row, dice: str) -> Converted:
    """For a stock attack that has lost a bonus. Foundry reads only what GCS last saved."""
    saved = text(calc, "damage")
    rest = saved.removeprefix(_dice_in(saved)) or f" {text(table(row, 'damage'), 'type')}"
    return Converted(row, Change({}, script=_constant(row)), calc | {"damage": dice + rest})


def _constant(stock_row: Row) -> str:
    """A script that gives the row's own add to damage. It is only there to hold the record."""
    return f"true ? {scripts.quoted(base_of(stock_row))} : 0"


class _Attack:
    def __init__(
        self,
        sheet: Sheet,
        wielder: Wielder,
        original: SheetAttack,
        mode: AttackMode,
        wanted: AttackRow,
        usage: str,
        can_cancel: bool,
    ) -> None:
        self._sheet, self._original, self._mode, self._wanted = sheet, original, mode, wanted
        self._wielder = wielder
        self._landed = landing_on(original, wielder)
        self._overridden = overridden(original, wielder)
        self._bonuses = stock.damage_bonuses(self._overridden, self._landed)
        # Only gear gets a stat line, which is what holds the opposite of a feature.
        can_cancel = can_cancel and not original.owner.is_trait
        self._offsets = Offsets(self._landed, wielder, can_cancel=can_cancel)
        # GCS adds its bonuses to no dice too, so an unusable attack gives their opposite.
        self._no_damage = -sum(int(each.amount) for each in self._bonuses if each.unit == "flat")
        self._dice = str(wanted.script_dice or self._no_damage)
        self._offsets.dice_count = wanted.script_dice.number if wanted.script_dice else 0
        self._columns = column_values(original.row, mode, wanted, self._offsets)
        self._name, self._usage = repr(mode.usage or "its attack"), usage
        self.warnings: list[str] = []

    def obstacle(self) -> str:
        """Why GCS would not show our damage in this row, if it would not."""
        row, dice = self._overridden.row, self._wanted.script_dice
        kind = {key: self._columns[key] for key in _KIND if key in self._columns}
        ours = row | {"damage": table(row, "damage") | _NO_ST | kind | {"base": "ours"}}
        if sources := spoilers(replace(self._original, row=ours), self._wielder):
            return (
                f"an override on {' and '.join(map(repr, sources))} sets the damage of {self._name}"
            )
        shown = dice and stock.raised(dice, self._bonuses, self._wielder)
        if self._wanted.live is None or shown != self._wanted.damage:
            return f"GCS would give {self._name} a bonus to damage that the rules leave out"
        return ""

    def converted(self, before: Row, entry: Undone | None) -> Converted:
        row, wanted, mode = self._original.row, self._wanted, self._mode
        values = (_own_keys(entry) if entry else {}) | self._columns
        values |= self._new_usage()
        # Without it, GCS takes the dice of a levelled owner, as any skill is, to be per level.
        owner = self._original.owner
        if (owner.level or "difficulty" in owner.row) and "sv" not in row:
            values["sv"] = 1
        writer = RowWeapon(self._overridden, mode, wanted, self._wielder)
        if self._sheet.is_unowned:  # GCS saves no other result there.
            calc = {"damage": writer.results(self._offsets, inert(wanted.damage_type))[1]["damage"]}
        else:
            calc = writer.results(self._offsets, wanted.damage_type)[1]
        for key in ("parry", "block"):  # GCS saves no result that reads like the modifier.
            if key in calc and defense(calc[key]) == defense(text(row, key)):
                del calc[key]
        if missed := " and ".join(dict.fromkeys(self._offsets.missed)):
            problem = f"GCS applies a feature to {self._name} its own way"
            self.warnings.append(f"{problem}, and will misstate its {missed}")
        shift = writer.shift if tables(row, "defaults") else 0
        notes = "" if self._sheet.is_unowned else self._notes_script(values, shift)
        placeholder = notes and undo.placeholder_for(wanted.costs, notes)
        shift -= entry.shift if entry else 0
        change = Change(values, shift, self._script(), inert(wanted.notes), placeholder)
        cancelled = tuple(self._offsets.cancelled)
        return Converted(before, change, calc, notes, cancelled, wanted.grants, self._dice)

    def keeping(
        self, converted: Converted, on_sheet: Undone | None, entry: Undone | None
    ) -> Converted:
        """With the columns that the player has typed over, since either record was written."""
        kept = {key: on_sheet.record[key] for key in on_sheet.typed} if on_sheet else {}
        typed = [key for key in entry.typed if key not in kept] if entry else []
        self.warnings += (f"the {key} of {self._name} was edited, so it stays" for key in typed)
        values = {key: it for key, it in converted.change.values.items() if key not in typed}
        return converted._replace(change=converted.change._replace(values=values, kept=kept))

    def _script(self) -> str:
        assert self._wanted.live
        script = scripts.damage_script(self._with_gauntlets(self._wanted.live))
        script += f" {self._no_damage}"
        return scripts.held_or(script, self._dice) if self._sheet.is_unowned else script

    def _with_gauntlets(self, live: LiveAttack) -> LiveAttack:
        """The stock rules allow for a gauntlet with +1, which GCS adds while it is worn."""
        gauntlets = []
        for name, _ in live.gauntlets:
            owner = next((each for each in self._sheet.owners if each.name == name), None)
            granted = Granted(by_kind(features_of(owner) if owner else []), self._wielder.skills)
            is_own = owner is self._original.owner
            attack = self._original if is_own else replace(self._original, own_features=[])
            landed = landing_on(attack, self._wielder._replace(granted=granted))
            gauntlets.append((name, as_bonuses(landed, "weapon_bonus", None).count(Bonus(name, 1))))
        return live._replace(gauntlets=tuple(gauntlets)) if gauntlets else live

    def _notes_script(self, values: Mapping[str, Any], shift: int) -> str:
        """Foundry would show a script in the row's notes, so a placeholder stands for it there."""
        wanted = self._wanted
        if wanted.live is None:
            return ""
        row = self._original.row
        live = wanted.live if tables(row, "defaults") else wanted.live._replace(skill_shift=None)
        columns = (row.get(key) for key in (*COLUMNS, NOTES, "damage"))
        stock_row = seal_of(repr([shift, *columns, values.get("usage")]))
        heading = f"// GLAIVE notes on the attack {stock_row[:6]}, from glaive-gcs"
        return f"<script>{heading}\n{scripts.notes_script(live, wanted.written)}</script>"

    def _new_usage(self) -> dict[str, str]:
        new = inert_keyword(self._usage)
        is_open = self._sheet.is_unowned and "@" in self._mode.usage  # GCS is yet to ask for it.
        if is_open or self._usage == self._mode.usage:
            return {}
        # A bonus may tell the two apart, if only once a modifier is ticked.
        owner = self._original.owner
        modifiers = descendants(tables(owner.row, "modifiers"))
        ticked = replace(owner, modifiers=[it for it in modifiers if not is_our_modifier(it)])
        attack = replace(self._original, own_features=features_of(ticked))
        renamed = replace(attack, usage=new)
        if landing_on(attack, self._wielder) == landing_on(renamed, self._wielder):
            return {"usage": new}
        problem = f"a bonus needs the usage {self._name}, so Foundry may roll another row for it"
        self.warnings.append(problem)
        return {}
