"""Putting rows into a sheet's equipment, with the results that GCS would save for them.

GCS works those out again. Foundry does not: it shows the `calc` that it finds.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from glaive_gcs.core.model.annotation import AttackRow
from glaive_gcs.core.model.units import number_or_none, parse_weight
from glaive_gcs.core.rules.exact import Number, format_number, to_decimal
from glaive_gcs.formats.gcs.bonuses import landing_on
from glaive_gcs.formats.gcs.costs import modified_price
from glaive_gcs.formats.gcs.dialect import Dialect, dialect_of
from glaive_gcs.formats.gcs.features import Owner
from glaive_gcs.formats.gcs.fields import Row, number, table, tables, text
from glaive_gcs.formats.gcs.items import attack_of, attack_places, quantity_of
from glaive_gcs.formats.gcs.modes import read_mode
from glaive_gcs.formats.gcs.offsets import Offsets
from glaive_gcs.formats.gcs.physique import encumbrance_of
from glaive_gcs.formats.gcs.rollable import RowWeapon
from glaive_gcs.formats.gcs.rows import contents, enabled_modifiers, gear_in
from glaive_gcs.formats.gcs.sheet import Sheet
from glaive_gcs.formats.gcs.spans import Path, Span
from glaive_gcs.formats.gcs.spelling import in_todays_keys
from glaive_gcs.formats.gcs.splice import Splicer
from glaive_gcs.formats.gcs.undo import scripted
from glaive_gcs.formats.gcs.weights import read_weight, weight_unit

_CARRIED: Path = ("equipment",)


class Worth(NamedTuple):
    dollars: Number = 0
    pounds: Number = 0

    def plus(self, other: "Worth", times: Number = 1) -> "Worth":
        return Worth(self.dollars + other.dollars * times, self.pounds + other.pounds * times)


def put_gear(
    splicer: Splicer, root: Span, changed: Mapping[Path, Row | None], added: Sequence[Row]
) -> None:
    """Each row takes the place of the one at its path, which None removes."""
    dialect, unit = dialect_of(root.value), weight_unit(table(root.value, "settings"))
    gains: dict[Path, Worth] = {}
    for path, row in changed.items():
        old = root.at(path).value
        new = _with_totals(row, old, dialect, unit) if row else {}
        gain = _extended(new).plus(_extended(old), -1)
        for end in range(len(path) - 2, 0, -2):
            gain = Worth().plus(gain, quantity_of(root.at(path[:end]).value))
            gains[path[:end]] = gains.get(path[:end], Worth()).plus(gain)
        keys = (key for key in (old | new if new else ()) if old.get(key) != new.get(key))
        splicer.put(root.at(path), {(key,): new.get(key) for key in keys if key != "children"})
    for path, gain in gains.items():
        container = root.at(path)
        if path not in changed and table(container.value, "calc"):
            totals = _totals(_extended(container.value).plus(gain), dialect)
            splicer.put(container, {("calc", key): value for key, value in totals.items()})
    rows = [_with_totals(row, {}, dialect, unit) for row in added]
    gone = [path for path, row in changed.items() if row is None]
    lists = {path[:-1] for path in gone}
    staying = len(tables(root.value, "equipment")) - sum(at[:-1] == _CARRIED for at in gone)
    if rows and staying:
        splicer.append(root.at(_CARRIED), rows)
    elif rows:
        splicer.put(root, {_CARRIED: rows})
        lists.discard(_CARRIED)
    for each in lists:
        splicer.remove(root.at(each), [path[-1] for path in gone if path[:-1] == each])


def _extended(row: Row) -> Worth:
    calc = table(row, "calc")
    return Worth(number(calc, "extended_value"), parse_weight(text(calc, "extended_weight") or "0"))


def _totals(worth: Worth, dialect: Dialect, prefix: str = "extended_") -> Row:
    dollars = format_number(worth.dollars, 4) if dialect.version == 2 else to_decimal(worth[0], 4)
    return {f"{prefix}value": dollars, f"{prefix}weight": f"{format_number(worth.pounds, 4)} lb"}


def _with_totals(row: Row, old: Row, dialect: Dialect, unit: str) -> Row:
    if dialect.version == 1:  # That generation saves no results.
        return {key: value for key, value in row.items() if key != "calc"}
    inside = Worth()
    for each in contents(old, 0):
        inside = inside.plus(_extended(each))
    owner = Owner(row, "", max(number(row, "level"), 0), enabled_modifiers(row))
    weight = read_weight(owner, unit)
    listed = number_or_none(text(in_todays_keys(row), "base_value") or "0")
    if listed is None:  # The player has made it a script.
        price = number(table(old, "calc"), "value")
    else:
        price = modified_price(listed, owner, max(weight.listed or 0, weight.modified or 0))
    one = Worth(price, weight.modified or 0)
    whole = Worth().plus(one.plus(inside), quantity_of(row))
    calc = table(row, "calc") | _totals(one, dialect, "") if dialect.late else {}
    return row | {"calc": calc | _totals(whole, dialect)}


def put_results(
    splicer: Splicer, root: Span, sheet: Sheet, key: int, ours: list[AttackRow]
) -> None:
    """For the attacks of one item. Those that are not `ours` have their stock figures."""
    owner, wielder = sheet.owners[key - 1], sheet.wielder
    row = root.at(next(path for path, each in gear_in(root.value) if each == sheet.rows[key]))
    wanted = {each.position: each for each in ours}
    for position, place in enumerate(attack_places(owner.row)):
        attack = attack_of(owner, position)
        mode = read_mode(attack, wielder, [], position)
        if mode.parry == "fencing" and mode.skill_level:
            mode = replace(mode, skill_level=mode.skill_level - encumbrance_of(root.value, sheet))
        too_weak = min(wielder.strength.striking - (mode.min_st or 0), 0)
        stock = AttackRow(position, "", "", None, "", 1, mode.skill_level, too_weak, None, None)
        final = wanted.get(position, stock)._replace(skill_level=mode.skill_level)
        if scripted(tables(owner.row, "weapons")[place]):  # Such a row leaves out any penalty.
            final = final._replace(skill_penalty=0)
        writer = RowWeapon(attack, mode, final, wielder)
        offsets = Offsets(landing_on(attack, wielder), wielder)
        calc = writer.results(offsets, mode.damage_type)[1]
        if position not in wanted:
            calc["damage"] = f"{mode.stock_damage} {mode.damage_type}".strip()
            calc |= {"range": mode.stock_range} if mode.stock_range else {}
        splicer.put(row.at(("weapons", place)), {("calc",): calc})
