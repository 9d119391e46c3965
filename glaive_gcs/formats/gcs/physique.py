"""A GCS character as a target: the body plan's table, the saved defenses, HP and tolerance."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import floor
from typing import Literal

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.model.physique import (
    BASE_DEFENSE,
    ActiveDefense,
    HitLocation,
    Physique,
    Shield,
    part_of,
)
from glaive_gcs.core.model.units import number_or_none, parse_weight
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.odds import roll
from glaive_gcs.core.rules.weapon import total_bonus
from glaive_gcs.formats.gcs import notation
from glaive_gcs.formats.gcs.body import Body, location_id, stock_plan
from glaive_gcs.formats.gcs.bonuses import as_bonuses, landing_on
from glaive_gcs.formats.gcs.features import Owner, features_of
from glaive_gcs.formats.gcs.fields import Row, number, table, tables, text
from glaive_gcs.formats.gcs.grants import SHIELD_FACES
from glaive_gcs.formats.gcs.items import attack_of, is_our_modifier, quantity_of
from glaive_gcs.formats.gcs.rows import children, enabled_modifiers, fill, filled, notes_of
from glaive_gcs.formats.gcs.sheet import Sheet
from glaive_gcs.formats.gcs.switches import switched
from glaive_gcs.formats.gcs.weights import read_weight, weight_unit
from glaive_gcs.formats.tolerance import PricedTrait
from glaive_gcs.formats.toughness import physique_of, toughness_of

_LOADS = (1, 2, 3, 6)
"""The multiples of Basic Lift beyond which encumbrance rises by a level."""
_DEFENSES = ("dodge", "parry", "block")
_DB_IN_NOTES = re.compile(r"\bDB:? ?\+?([0-9])\b|\b([0-9]) DB\b")
_AVERAGE_SPEED = 5
_WITH_AN_ITEM: tuple[Literal["Parry", "Block"], ...] = ("Parry", "Block")


def encumbrance_of(root: Row, sheet: Sheet) -> int:
    weight = _weight(tables(root, "equipment"), weight_unit(table(root, "settings")))
    return sum(weight > load * sheet.character.basic_lift_lb for load in _LOADS)


def read_physique(root: Row, sheet: Sheet) -> Physique:
    encumbrance = encumbrance_of(root, sheet)
    defenses = (_dodge(root, sheet, encumbrance), *_parries_and_blocks(sheet, encumbrance))
    assumptions: list[str] = []
    plan, named = stock_plan(root), text(table(root, "profile"), "body_type")
    if not plan and named.lower() not in ("", "humanoid"):
        assumptions.append(
            f"The sheet names its body plan ({named[:40]}) but does not hold it, so a humanoid's "
            "stands in. Saving it in a newer GCS adds the plan."
        )
    hp = sheet.wielder.attributes.score("hp")
    owners = sheet.wielder.traits
    traits = [_trait(each, sheet.body) for each in owners]
    gear = [(item, sheet.owners[item.key - 1]) for item in sheet.character.items if not item.fault]
    return physique_of(_locations(plan, Fraction(1), ""), hp, traits, assumptions)._replace(
        defenses=defenses,
        gear={item.key: toughness_of(_entry(owner)) for item, owner in gear},
        shields={item.key: _shield(item, owner.row) for item, owner in gear if item.modes},
        idle_traits=tuple(each.name for each in owners if not features_of(each)),
    )


def _locations(plan: Row, share: Fraction, outer: str) -> Iterator[tuple[str, HitLocation]]:
    """Each location takes as many of the roll's totals as it has slots, from the lowest up."""
    dice = notation.dice(text(plan, "roll"))
    totals = roll(dice if dice and dice.number else Dice(3))
    start = min(totals.ways)
    for row in tables(plan, "locations"):
        slots = range(start, start + max(floor(number(row, "slots")), 0))
        at, chance, start = location_id(row), share * totals.chance(slots.__contains__), slots.stop
        part = part_of(at) or outer
        inner = [*_locations(table(row, "sub_table"), chance, part)] if "sub_table" in row else []
        chance -= sum(location.chance for _, location in inner)
        names = tuple(text(row, key).lower() for key in ("choice_name", "table_name") if key in row)
        yield at, HitLocation(floor(number(row, "hit_penalty")), chance, part, names)
        yield from inner


def _dodge(root: Row, sheet: Sheet, level: int) -> ActiveDefense:
    """GCS saves a figure for each level of encumbrance, but not which level applies."""
    saved = table(root, "calc").get("dodge")
    if type(saved) is list and len(saved) > level and type(saved[level]) is int:
        return ActiveDefense("Dodge", saved[level])
    attributes = sheet.wielder.attributes
    speed = attributes.score("basic_speed")
    basis = "Basic Speed" if speed is not None else f"a Basic Speed of {_AVERAGE_SPEED}"
    dodge = (_AVERAGE_SPEED if speed is None else speed) + BASE_DEFENSE + attributes.bonus("dodge")
    estimate = f"{basis}, the sheet's bonuses and encumbrance"
    return ActiveDefense("Dodge", max(floor(dodge) - level, 1), estimate=estimate)


def _weight(rows: list[Row], unit: str, depth: int = 0) -> Number:
    """As saved, which allows for containers that lighten their contents; else added up."""
    total: Number = 0
    for row in rows:
        # A row that cannot be read weighs nothing here; `show` names it.
        with suppress(GlaiveError):
            if saved := text(table(row, "calc"), "extended_weight"):
                total += parse_weight(saved, unit)
            else:
                own = read_weight(Owner(row, "", 0, enabled_modifiers(row)), unit).modified or 0
                total += (own + _weight(children(row, depth), unit, depth + 1)) * quantity_of(row)
    return total


def _parries_and_blocks(sheet: Sheet, encumbrance: int) -> Iterator[ActiveDefense]:
    for item in sheet.character.items:
        for index, mode in enumerate(item.modes):
            attack = attack_of(sheet.owners[item.key - 1], mode.position)
            calc, lost = table(attack.row, "calc"), encumbrance if mode.parry == "fencing" else 0
            landed = landing_on(attack, sheet.wielder)
            row = switched(attack.row, landed)
            ours = _modifiers_of(attack.owner.row, ours=True)
            if any("parry" in text(it, "type") for each in ours for it in tables(each, "features")):
                calc = calc | {"parry": ""}  # It holds what a house rule will add again.
            for kind in _WITH_AN_ITEM:
                key = kind.lower()
                if saved := notation.defense(text(calc, key)):
                    skill = floor(number(calc, "level")) or None
                    yield ActiveDefense(kind, saved[0], item, "", index, skill, lost)
                elif (listed := notation.defense(text(row, key))) and mode.skill_level:
                    # A level that GCS never saved has lost nothing to encumbrance yet.
                    skill = mode.skill_level + (lost if number(calc, "level") else 0)
                    bonus = listed[0] + floor(sheet.wielder.attributes.bonus(key))
                    level = skill // 2 + BASE_DEFENSE + bonus - lost
                    own = as_bonuses(landed, f"weapon_{key}_bonus")
                    level += total_bonus(own, level, dice=1)
                    basis = "skill and the sheet's bonuses"
                    yield ActiveDefense(kind, level, item, basis, index, mode.skill_level, lost)


def defense_bonus(row: Row, notes: str) -> Number:
    features = (each for it in _modifiers_of(row) for each in tables(it, "features"))
    added = sum(number(it, "amount") for it in features if it.get("situation") == SHIELD_FACES)
    return _own_defense_bonus(row, notes) + added


def _modifiers_of(row: Row, *, ours: bool = False) -> list[Row]:
    return [each for each in enabled_modifiers(row) if is_our_modifier(each) == ours]


def _own_defense_bonus(row: Row, notes: str) -> Number:
    """GCS has no field for a shield's DB, so it is in a bonus, a condition or the notes."""
    features = tables(row, "features")
    conditions = [each for each in features if each.get("type") == "conditional_modifier"]
    granted = [each for each in features if each.get("attribute") in _DEFENSES]
    granted += (each for each in conditions if "block" in text(each, "situation").lower())
    if granted:
        return max(0, *(number(each, "amount") for each in granted))
    if noted := _DB_IN_NOTES.search(notes):
        return int(noted[1] or noted[2])
    # In another language the situation is unreadable, so take a lone conditional bonus.
    amounts = [amount for each in conditions if (amount := number(each, "amount")) > 0]
    return amounts[0] if len(amounts) == 1 else 0


def _shield(item: Item, row: Row) -> Shield:
    raised = [each.get("attribute") for each in tables(row, "features")]
    counted_in = [key.title() for key in _DEFENSES if key in raised]
    return Shield(floor(defense_bonus(row, item.notes)), counted_in, item.noted_hp)


def _trait(trait: Owner, body: Body) -> PricedTrait:
    protection = body.from_traits(each for each in features_of(trait) if each.kind == "dr_bonus")
    return _entry(trait)._replace(attacks=bool(trait.row.get("weapons")), protection=protection)


def _entry(trait: Owner) -> PricedTrait:
    def priced(row: Row, name: str, cost: Number | None, levels: Number) -> PricedTrait:
        notes = fill(notes_of(row), trait.row)
        return PricedTrait(name, text(row, "reference"), cost, notes, levels=levels)

    modifiers = tuple(
        priced(each, filled(each, "name", trait.row), _points(each), number(each, "levels"))
        for each in trait.modifiers
    )
    cost = number(trait.row, "base_points") + number(trait.row, "points_per_level") * trait.level
    return priced(trait.row, trait.name, cost, trait.level)._replace(modifiers=modifiers)


def _points(modifier: Row) -> Number | None:
    """None unless it adds a plain number of points."""
    if "cost_adj" not in modifier and text(modifier, "cost_type") != "points":
        return None
    each = number_or_none(text(modifier, "cost_adj") or text(modifier, "cost"))
    return None if each is None else each * max(number(modifier, "levels"), 1)
