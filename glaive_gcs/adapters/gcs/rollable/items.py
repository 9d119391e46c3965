"""The items that hold rollable attacks, one for each weapon.

Rows on the weapon itself would get its quality bonus again, and a library sync would erase them.
"""

from collections.abc import Iterable
from typing import NamedTuple

from glaive_gcs.adapters.gcs import marks, notation
from glaive_gcs.adapters.gcs.additions import equipment_paths
from glaive_gcs.adapters.gcs.dialect import Dialect, dialect_of
from glaive_gcs.adapters.gcs.features import Owner
from glaive_gcs.adapters.gcs.fields import Row, number, table, tables, text
from glaive_gcs.adapters.gcs.inert import inert
from glaive_gcs.adapters.gcs.items import attack_of
from glaive_gcs.adapters.gcs.rollable.weapon import RowWeapon
from glaive_gcs.adapters.gcs.sheet import Sheet
from glaive_gcs.adapters.gcs.skills import skill_defaults
from glaive_gcs.model.annotation import PREFIX, SCHEMA, AttackRow, WeaponRows
from glaive_gcs.model.item import Item


class RowItems(NamedTuple):
    items: list[Row]
    warnings: list[str]


def row_items(root: Row, sheet: Sheet, weapons: Iterable[WeaponRows]) -> RowItems:
    dialect, made = dialect_of(root), RowItems([], [])
    as_read = {item.key: item for item in sheet.character.items}
    # Ids may be missing or repeated, and an earlier item of ours may have become the user's.
    taken = {text(row, "id") for _, row in equipment_paths(root) if not marks.is_row_item(row)}
    for key, rows in weapons:
        seed = f"attacks {text(sheet.rows[key], 'id') or key}"
        while (identity := dialect.new_row("equipment", seed))["id"] in taken:
            seed += f" {key}"
        taken.add(identity["id"])
        name = PREFIX + inert(as_read[key].name)
        item = identity | {"description": name, "reference": marks.SIGNATURE}
        item["weapons"] = [
            dialect.new_weapon(as_read[key].modes[row.position].ranged, f"{seed} {row.position}")
            | _weapon(sheet, as_read[key], row, Owner(item, name, 0, []), made.warnings)
            for row in rows
        ]
        made.items.append(_finished(item, dialect))
    return made


def say_the_same(found: Iterable[Row], wanted: Iterable[Row]) -> bool:
    """Whatever ids, order and spelling GCS has since given them."""
    return sorted(map(_gist, found)) == sorted(map(_gist, wanted))


def _weapon(sheet: Sheet, item: Item, wanted: AttackRow, holder: Owner, warnings: list[str]) -> Row:
    original = attack_of(sheet.owners[item.key - 1], wanted.position)
    row, missed = RowWeapon(original, item.modes[wanted.position], wanted, sheet.wielder).on(holder)
    if missed:
        warnings.append(
            f"{item.name}: a bonus on the sheet also reaches the rollable {wanted.usage!r}, so GCS "
            f"will misstate its {' and '.join(dict.fromkeys(missed))}; go by the stat line, or "
            "aim the bonus at the weapon's exact name"
        )
    return row


def _finished(item: Row, dialect: Dialect) -> Row:
    mark = {marks.NAMESPACE: {"schema": SCHEMA, "role": marks.ROWS_ROLE}}
    item = item | {"quantity": 1, "equipped": True, "third_party": mark}
    if dialect.version == 1:  # That generation saves no results.
        for weapon in item["weapons"]:
            del weapon["calc"]
        return item
    calc = {"extended_value": "0" if dialect.version == 2 else 0, "extended_weight": "0 lb"}
    return item | {"calc": {"value": 0, "weight": "0 lb", **calc} if dialect.late else calc}


def _gist(item: Row) -> tuple[str, list[str]]:
    weapons = tables(item, "weapons")
    return text(item, "description"), sorted(repr(_weapon_gist(one, item)) for one in weapons)


def _weapon_gist(weapon: Row, item: Row) -> tuple[object, ...]:
    damage, calc = table(weapon, "damage"), table(weapon, "calc")
    return (
        [text(weapon, key) for key in ("usage", "usage_notes", "strength")],
        [text(damage, key) for key in ("type", "st", "base")],
        number(damage, "armor_divisor") or 1,
        notation.reach(text(weapon, "reach")),
        [notation.defense(text(weapon, key)) for key in ("parry", "block")],
        [notation.leading_number(text(weapon, key)) or 0 for key in ("accuracy", "rate_of_fire")],
        notation.reload_seconds(text(weapon, "shots")),
        text(weapon, "range").lstrip("0"),
        [name for name, _, _ in skill_defaults(weapon, item)],
        [number(default, "modifier") for default in tables(weapon, "defaults")],
        (number(calc, "level"), text(calc, "damage")),
        [notation.defense(text(calc, key) or text(weapon, key)) for key in ("parry", "block")],
    )
