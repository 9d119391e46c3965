"""The wares in a GCS equipment library or sheet of any generation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import NAMELESS, Item, unreadable
from glaive_gcs.formats.detect import attacks_in
from glaive_gcs.formats.gcs import marks
from glaive_gcs.formats.gcs.body import read_body
from glaive_gcs.formats.gcs.dialect import NEWEST_VERSION
from glaive_gcs.formats.gcs.features import SELECTOR
from glaive_gcs.formats.gcs.fields import MalformedError, Row, number, table, tables, text
from glaive_gcs.formats.gcs.items import Context, attack_of, find_gear, read_equipment
from glaive_gcs.formats.gcs.our_attacks import entry_data
from glaive_gcs.formats.gcs.rows import children, descendants, filled, is_container, name_of
from glaive_gcs.formats.gcs.selectors import overridden, spoilers
from glaive_gcs.formats.gcs.spans import Lines
from glaive_gcs.formats.gcs.weights import weight_unit
from glaive_gcs.jobs.library.contents import Ware
from glaive_gcs.jobs.library.eqp.stock import has_scripted_damage

_TYPES = ("", "equipment", "equipment_container", "equipment_list")
_NO_HEADING = "Unnamed"
_NO_DR = {"type": "dr_bonus", "locations": ["torso"], "amount": 0}
"""Stands in for DR that is yet to be chosen, so that the item is read as armor."""


def require_equipment(root: Row) -> None:
    """Libraries of every kind look alike from version 5 on, but for their ids."""
    if number(root, "version") > NEWEST_VERSION:
        raise GlaiveError("this library is from a newer GCS than we know; upgrade glaive-gcs")
    for row in (root, *tables(root, "rows")[:1]):
        if text(row, "type") not in _TYPES or ("name" in row and "description" not in row):
            raise GlaiveError("this GCS library holds no equipment; give an .eqp file")


def library_wares(root: Row, json_text: str = "") -> list[Ware]:
    """`json_text` is what `root` was parsed from, for the line of a mistake."""
    try:
        require_equipment(root)
        return list(_wares(tables(root, "rows"), Context(attacks_in(root)), ()))
    except MalformedError as error:
        line = Lines(json_text, root).of(error.row or root) if json_text else None
        raise GlaiveError(error.problem, line=line) from None


def sheet_wares(root: Row, character: Character) -> list[Ware]:
    """Read with no wielder, so that nothing the owner's traits grant goes with an item."""
    settings = table(root, "settings")
    context = Context(attacks_in(root), None, read_body(root), weight_unit(settings))
    rows = tables(root, "equipment") + tables(root, "other_equipment")
    return [_owned(ware, character) for ware in _wares(rows, context, ())]


def character_wares(character: Character) -> list[Ware]:
    """For a sheet that is not GCS's, where only the model is at hand."""
    personal = {each.name for each in character.traits} | {each.name for each in character.skills}

    def in_other_hands(mode: AttackMode) -> AttackMode:
        bonuses = tuple(each for each in mode.damage_bonuses if each.source not in personal)
        return replace(mode, damage_bonuses=bonuses, stock_damage="")

    gear = (item for item in character.items if not item.natural)
    wares = (Ware(replace(item, modes=tuple(map(in_other_hands, item.modes)))) for item in gear)
    return [_owned(_with_warnings(ware), character) for ware in wares]


def _owned(ware: Ware, character: Character) -> Ware:
    name, size = character.name, character.size_modifier
    return ware._replace(shelf=(), shelved=False, one_rating=True, owner=name, owner_sm=size)


def _wares(rows: Sequence[Row], context: Context, shelf: tuple[str, ...]) -> Iterator[Ware]:
    for row in rows:
        name = name_of(row)
        try:
            name = filled(row, "description", row)
            if ware := _ware_in(row, name, context, shelf):
                yield _with_warnings(ware)
        except MalformedError as error:
            yield Ware(unreadable(name, 0, error.problem))
        yield from _wares(children(row, len(shelf)), context, (*shelf, name.strip() or _NO_HEADING))


def _ware_in(row: Row, name: str, context: Context, shelf: tuple[str, ...]) -> Ware | None:
    alone = {key: value for key, value in row.items() if key != "children"}
    if item := _item(alone, context):
        return _ware(item, row, shelf)
    if _offers_dr(row) and (item := _item(alone | {"features": [_NO_DR]}, context)):
        return _ware(item, row, shelf)._replace(made_to_order=True)
    return None if is_container(row) or marks.holds_our_rows(row) else Ware(Item(name))


def _with_warnings(ware: Ware) -> Ware:
    """What would otherwise go into the library in silence. One with no name gets a stand-in."""
    item, warnings = ware.item, [ware.item.weight_problem]
    if not item.name.strip():
        skill = next((name for mode in item.modes for name in mode.skills), "")
        item = replace(item, name=f"Unnamed {skill}" if skill else NAMELESS)
        warnings.append("it has no name in its source, so this one stands in; name it there")
    if ware.row and (sources := _spoilers(ware.row, item)):
        override = f"the override on {sources[0]!r} would replace GLAIVE's dice in GCS"
        warnings.append(f"{override}, so that attack stays stock; delete it there")
    if ware.row and has_scripted_damage(ware.row):
        left_out = "its damage has a script, which a library of ours leaves out"
        warnings.append(f"{left_out}; check its dice")
    return ware._replace(item=item, warnings=tuple(f"{item.name}: {w}" for w in warnings if w))


def _spoilers(row: Row, item: Item) -> list[str]:
    """An entry keeps its features, so an override of its own reaches its finished attacks."""
    (gear,) = find_gear([row | {"children": []}], carried=True)
    if all(feature.kind != SELECTOR for feature in gear.features):
        return []
    found = []
    read_equipment(gear, 0, Context(attacks_in({})))
    for position in range(len(item.modes)):
        attack = overridden(attack_of(gear.owner, position), None)
        finished = table(attack.row, "damage") | {"st": "none", "base": "1d"}
        found += spoilers(replace(attack, row={"damage": finished}), None)
    return found


def _item(row: Row, context: Context) -> Item | None:
    gear = find_gear([row], carried=True)
    item = read_equipment(gear[0], 0, context) if gear else None
    return item and replace(item, equipped=True)


def _offers_dr(row: Row) -> bool:
    modifiers = descendants(tables(row, "modifiers"))
    features = (feature for modifier in modifiers for feature in tables(modifier, "features"))
    return any(feature.get("type") == "dr_bonus" for feature in features)


def _ware(item: Item, row: Row, shelf: tuple[str, ...]) -> Ware:
    if not (data := entry_data(row)):
        return Ware(item, shelf=shelf, row=row)
    return Ware(
        replace(item, notes=text(data, "notes")),
        # The outermost container of our libraries only names the library.
        shelf=shelf[1:],
        row=row,
        one_rating=True,
        stock_known=not data.get("no_stock"),
        shelved=len(shelf) > 1,
    )
