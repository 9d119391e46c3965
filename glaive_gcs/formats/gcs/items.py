"""Equipment rows, and the traits, skills and spells that attack, as items."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from glaive_gcs.core.model.attack import AttackMode, with_follow_up_rows
from glaive_gcs.core.model.item import Item, Learned, unreadable
from glaive_gcs.core.model.units import number_or_none
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.formats.corrections import MARKED_LINE
from glaive_gcs.formats.gcs import item_notes, marks
from glaive_gcs.formats.gcs.body import HUMANOID, Body
from glaive_gcs.formats.gcs.bonuses import SheetAttack, Wielder
from glaive_gcs.formats.gcs.features import Feature, Owner, features_of, unknown_warnings
from glaive_gcs.formats.gcs.fields import MalformedError, Row, flag, number, table, tables, text
from glaive_gcs.formats.gcs.grants import granted_to
from glaive_gcs.formats.gcs.modes import read_mode
from glaive_gcs.formats.gcs.our_attacks import OurAttacks, entry_data
from glaive_gcs.formats.gcs.overrides import override_of
from glaive_gcs.formats.gcs.rows import (
    contents,
    enabled_modifiers,
    fill,
    filled,
    is_container,
    name_of,
    notes_of,
    tags,
)
from glaive_gcs.formats.gcs.seals import seal_of_row
from glaive_gcs.formats.gcs.selectors import overridden
from glaive_gcs.formats.gcs.skills import skill_defaults
from glaive_gcs.formats.gcs.usages import typed_name
from glaive_gcs.formats.gcs.weights import read_weight
from glaive_gcs.formats.older.forged_armor import uncounted_dr

_BUILD = frozenset({"length", "balance", "features"})
_ASSUMABLE = _BUILD | {"thickness", "material"}


class Gear(NamedTuple):
    owner: Owner
    features: list[Feature]
    quantity: Number
    equipped: bool
    """It and every container around it are ticked, and have a quantity above 0."""
    problem: str = ""
    """Why it cannot be read."""


class Context(NamedTuple):
    """What reading an item needs from its sheet. The defaults suit a library."""

    attacks: OurAttacks
    wielder: Wielder | None = None
    body: Body = HUMANOID
    weight_unit: str = "lb"


def find_gear(rows: list[Row], carried: bool, depth: int = 0) -> list[Gear]:
    """The rows at any depth that have weapons, features or modifiers, in sheet order."""
    found = []
    for row in rows:
        if not ("weapons" in row or "features" in row or "modifiers" in row or "children" in row):
            continue
        try:
            if marks.is_row_item(row):
                continue
            quantity = quantity_of(row)
            equipped = carried and quantity > 0 and flag(row, "equipped")
            modifiers = [one for one in enabled_modifiers(row) if not is_our_modifier(one)]
            name, level = filled(row, "description", row), max(number(row, "level"), 0)
            owner = Owner(row, name, level, modifiers)
            gear = Gear(owner, features_of(owner), quantity, equipped)
        except MalformedError as error:
            equipped = carried and bool(row.get("equipped"))
            gear = Gear(Owner(row, name_of(row), 0, []), [], 1, equipped, error.problem)
        found.append(gear)
        if "children" in row:
            found += find_gear(contents(row, depth), gear.equipped, depth + 1)
    return found


def equipped_rows(rows: list[Row], depth: int = 0) -> Iterator[Row]:
    """With plain gear, which is not otherwise read, so an odd field is no error."""
    for row in rows:
        if row.get("equipped") is True and row.get("quantity") != 0 and not marks.is_row_item(row):
            if type(row.get("description")) is str:
                yield row
            yield from equipped_rows(contents(row, depth), depth + 1)


def read_trinket(row: Row) -> Item | None:
    """Only what may give it powers. None if it has nothing of the kind, or an odd field."""
    with suppress(MalformedError):
        if "modifiers" in row or "third_party" in row or override_of(row):
            return Item(
                row["description"],
                modifiers=_modifier_names(Owner(row, "", 0, enabled_modifiers(row))),
                stored_override=override_of(row),
                build=table(entry_data(row), "build"),
            )
    return None


def read_equipment(gear: Gear, key: int, context: Context) -> Item | None:
    """None for what neither attacks nor protects."""
    owner, row = gear.owner, gear.owner.row
    if gear.problem:
        return unreadable(owner.name, key, gear.problem, equipped=gear.equipped)
    warnings: list[str] = []
    modes = () if marks.holds_our_rows(row) else _modes(owner, gear.features, context, warnings)
    protection = context.body.protection(gear.features) if gear.features else ()
    if not modes and not protection:
        return None
    weight, entry = read_weight(owner, context.weight_unit), entry_data(row)
    override = override_of(row)
    if override.get("as_forged"):
        protection += tuple(uncounted_dr(row))
    if flag(entry, "no_stock"):  # It was made from a mapping or a design.
        modes = tuple(replace(m, has_stock=False, stock_damage="", stock_range="") for m in modes)
    return Item(
        name=typed_name(owner.name) if entry else owner.name,
        key=key,
        weight_lb=weight.modified,
        listed_weight_lb=weight.listed,
        weight_problem=weight.warnings[0] if weight.modified is None else "",
        quantity=gear.quantity,
        equipped=gear.equipped,
        modes=modes,
        protection=protection,
        rated_st=max(number(row, "rated_strength"), 0) or None,
        modifiers=_modifier_names(owner),
        granted=tuple(granted_to(owner)),
        tags=tags(row),
        notes=_notes(row),
        cost=number_or_none(fill(text(row, "base_value") or text(row, "value"), row) or "0"),
        page=text(row, "reference"),
        tech_level=text(row, "tech_level"),
        stored_override=override,
        build=table(entry, "build"),
        assumed=_assumed(entry),
        library_corrections=table(entry, "corrections"),
        stored_digest=marks.stored_digest(row),
        is_entry=context.attacks.is_entry(row),
        is_converted=bool(modes and context.attacks.undone(row)) or _has_our_features(row),
        warnings=(*weight.warnings, *warnings),
    )


def read_natural_weapon(
    trait: Owner, key: int, context: Context, learned: Learned | None = None
) -> Item | None:
    warnings: list[str] = []
    modes = _modes(trait, features_of(trait), context, warnings)
    if not modes:
        return None
    return Item(
        name=trait.name,
        key=key,
        natural=True,
        learned=learned,
        modes=modes,
        modifiers=_modifier_names(trait),
        tags=tags(trait.row),
        is_converted=bool(context.attacks.undone(trait.row)),
        notes=_notes(trait.row),
        page=text(trait.row, "reference"),
        stored_override=override_of(trait.row),
        warnings=tuple(warnings),
    )


def attack_of(owner: Owner, position: int) -> SheetAttack:
    """The weapon row behind the mode at this position, before any selector override."""
    return _attack(owner.attacks[position], owner, features_of(owner))


def attack_places(row: Row, is_trait: bool = False) -> Sequence[int]:
    """Of the rows that are not hidden; but equipment with no others keeps its hidden ones."""
    weapons = tables(row, "weapons")
    shown = [place for place, weapon in enumerate(weapons) if not flag(weapon, "hide")]
    return shown if shown or is_trait else range(len(weapons))


def is_our_modifier(modifier: Row) -> bool:
    """Whether readers pass over it: it has no effect, or is just as we wrote it."""
    if not marks.marked_as_stat_line(modifier):
        return is_library_modifier(modifier)
    return marks.is_bare(modifier) or _is_sealed(modifier)


def is_library_modifier(modifier: Row) -> bool:
    """It gives an entry the DR of a house rule. Unlike a stat line, `strip` leaves it."""
    return _is_sealed(modifier) and not marks.marked_as_stat_line(modifier)


def _has_our_features(item: Row) -> bool:
    lines = filter(marks.marked_as_stat_line, tables(item, "modifiers"))
    return any(line.get("features") and _is_sealed(line) for line in lines)


def _is_sealed(modifier: Row) -> bool:
    seal = marks.stored(modifier).get("seal")
    return bool(seal) and seal == seal_of_row(modifier)


def quantity_of(row: Row) -> Number:
    if row.get("quantity") is not None:
        return number(row, "quantity")
    if is_container(row):
        # Old containers have no quantity. New releases leave out a 0, and then weigh it as nothing.
        emptied = "type" not in row and table(row, "calc").get("extended_weight") == "0 lb"
        return 0 if emptied else 1
    return 1 if "version" in row else 0


def _attack(weapon: Row, owner: Owner, features: list[Feature]) -> SheetAttack:
    usage, defaults = filled(weapon, "usage", owner.row), skill_defaults(weapon, owner.row)
    return SheetAttack(weapon, usage, defaults, owner, features)


def _modes(
    owner: Owner, features: list[Feature], context: Context, warnings: list[str]
) -> tuple[AttackMode, ...]:
    warnings += unknown_warnings(features)
    if "weapons" not in owner.row:
        return ()
    rows, wielder = context.attacks.stock(owner.row), context.wielder
    owner.attacks = [rows[place] for place in attack_places(owner.row, owner.is_trait)]
    attacks = (overridden(_attack(row, owner, features), wielder) for row in owner.attacks)
    modes = [read_mode(each, wielder, warnings, at) for at, each in enumerate(attacks)]
    return with_follow_up_rows(modes)


def _assumed(entry: Row) -> frozenset[str]:
    if "assumed" in entry or not entry:
        return _ASSUMABLE.intersection(text(entry, "assumed").split())
    # Earlier libraries did not say, but spelt out a whole build for a stock weapon only to pin it.
    is_pinned = not flag(entry, "no_stock") and table(entry, "build").keys() >= _BUILD
    return _BUILD if is_pinned else frozenset()


def _modifier_names(owner: Owner) -> tuple[str, ...]:
    return tuple([filled(modifier, "name", owner.row) for modifier in owner.modifiers])


def _notes(row: Row) -> str:
    row = item_notes.as_stock(row)
    written = notes_of(row)
    shown = written and (text(table(row, "calc"), "resolved_notes") or fill(written, row))
    return MARKED_LINE.sub("", shown)
