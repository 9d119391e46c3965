"""An entry's stock keys, spelt as today's GCS spells them.

They are carried over from the source's row, or modelled for an item that had none: a mapping, a
design, a GCA sheet's. Only known keys are taken, so that any generation loads and no text can run.
"""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from glaive_gcs.core.assess.measures import STOCK_TURNS
from glaive_gcs.core.catalog.pattern import Pattern
from glaive_gcs.core.catalog.profile import Skip, Use
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.grant import Grant
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.model.units import parse_weight
from glaive_gcs.core.rules.armor import Cut
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import Number, format_number, to_decimal
from glaive_gcs.core.rules.weapon import total_bonus
from glaive_gcs.formats.detect import attacks_in
from glaive_gcs.formats.gcs.body import HUMANOID
from glaive_gcs.formats.gcs.dialect import short_id
from glaive_gcs.formats.gcs.features import Feature, Owner
from glaive_gcs.formats.gcs.fields import Row, flag, number, table, tables, text
from glaive_gcs.formats.gcs.grants import features_for
from glaive_gcs.formats.gcs.items import attack_places, is_our_modifier
from glaive_gcs.formats.gcs.modes import is_ranged
from glaive_gcs.formats.gcs.rows import children, fill, filled, inert_filled, notes_of
from glaive_gcs.formats.inert import inert, inert_notation
from glaive_gcs.jobs.library.contents import Entry, Library

safe = lru_cache(maxsize=4096)(inert)
"""A library repeats the same few texts in every entry."""


def rounded(value: Number) -> int | float:
    """To the four decimals that GCS keeps. `fields.json_number` cuts instead, as GCS does."""
    return to_decimal(value, 4)


def pounds(weight_lb: Number) -> str:
    return f"{format_number(weight_lb, 4)} lb"


def texts_of(row: Row, keys: tuple[str, ...]) -> Row:
    """For keywords such as `to_base_cost`, which `safe` would spoil."""
    found = {key: text(row, key) for key in keys if key in row}
    return {key: inert_filled(value, {}) for key, value in found.items() if value}


_MELEE_KEYS = ("strength", "reach", "parry", "block")
_RANGED_KEYS = ("strength", "accuracy", "range", "rate_of_fire", "shots", "bulk", "recoil")
_DICE_KEYS = ("base", "base_leveled", "fragmentation")
_DICE = re.compile(r"[-+−0-9dDxX×*/. ]*")
"""GCS runs anything else in those keys as a script."""
_SAVED_DICE = re.compile(r"[0-9]+d(?:[-+][0-9]+)?(?:x[0-9]+)?")
_DAMAGE_NUMBERS = ("armor_divisor", "modifier_per_die", "st_mul", "fragmentation_armor_divisor")
_MODIFIER_TEXTS = ("reference", "tech_level", "cost_type", "cost", "weight_type", "weight")
_FLAT_COST = re.compile(r"[-+]?[0-9]{1,12}(?:\.[0-9]{1,12})?")
_PER_POUND = "cost_is_per_pound"
_MODIFIER_FLAGS = (
    *("disabled", "cost_is_per_level", _PER_POUND),
    *("weight_is_per_level", "show_notes_on_weapon"),
)


def carried_features(holder: Row, owner: Row, cut: Cut) -> list[Row]:
    return [_feature(old, owner, cut) for old in tables(holder, "features")]


def carried_modifiers(
    modifiers: list[Row], owner: Row, seed: str, cut: Cut, depth: int = 0
) -> list[Row]:
    carried = []
    for index, old in enumerate(each for each in modifiers if not is_our_modifier(each)):
        own_seed, inner = f"{seed} modifier {index}", children(old, depth)
        new: Row = {
            "id": short_id("F" if inner else "f", own_seed),
            "name": safe(filled(old, "name", owner)),
            **texts_of(old, _MODIFIER_TEXTS),
            **{key: True for key in _MODIFIER_FLAGS if flag(old, key)},
        }
        resolved = text(table(old, "calc"), "resolved_notes")
        if notes := resolved or notes_of(old):
            new["local_notes"] = safe(fill(notes, owner))
        if cut.bulk != 1 and "weight" in new:
            new["weight"] = _scaled_addition(new["weight"], cut.bulk)
        if cut.bulk != 1 and _FLAT_COST.fullmatch(new.get("cost", "")) and not new.get(_PER_POUND):
            new["cost"] = f"{rounded(Fraction(new['cost']) * cut.bulk):+}"
        if features := carried_features(old, owner, cut):
            new["features"] = features
        if inner:
            new["children"] = carried_modifiers(inner, owner, own_seed, cut, depth + 1)
        carried.append(new)
    return carried


def carried_prereqs(old: Row, owner: Row) -> Row:
    """Without those that are scripts."""
    kept = {key: value for key, value in old.items() if key not in ("prereqs", "script")}
    new: Row = inert_filled(kept, owner)
    inner = [each for each in tables(old, "prereqs") if each.get("type") != "script_prereq"]
    return new | {"prereqs": [carried_prereqs(each, owner) for each in inner]} if inner else new


def _scaled_addition(written: str, factor: Number) -> str:
    try:
        added = parse_weight(written) * factor
    except GlaiveError:  # a multiplier or a percentage, which holds at any size
        return written
    return f"{'+' if added >= 0 else ''}{pounds(added)}"


def _weapon(weapon: Row, owner: Row) -> Row:
    columns = _RANGED_KEYS if is_ranged(weapon) else _MELEE_KEYS
    new = {
        "damage": _damage(weapon, owner),
        "usage": safe(filled(weapon, "usage", owner)),
        "usage_notes": safe(filled(weapon, "usage_notes", owner)),
        **{key: inert_notation(filled(weapon, key, owner)) for key in columns if key in weapon},
        "defaults": [_default(each, owner) for each in tables(weapon, "defaults")],
    }
    return {key: value for key, value in new.items() if value}


def has_scripted_damage(row: Row) -> bool:
    damages = (table(weapon, "damage") for weapon in attacks_in({"equipment": [row]}).stock(row))
    return not all(_DICE.fullmatch(text(each, key)) for each in damages for key in _DICE_KEYS)


def _damage(weapon: Row, owner: Row) -> Row:
    """Without scripts. Where one was all the damage, the dice that GCS last saved stand in."""
    old = table(weapon, "damage")
    dice = [key for key in _DICE_KEYS if _DICE.fullmatch(text(old, key))]
    damage = texts_of(old, ("type", "st", *dice, "fragmentation_type"))
    if "base" not in dice and text(old, "st") in ("", "none"):
        saved = _SAVED_DICE.match(text(table(weapon, "calc"), "damage"))
        damage |= {"base": saved[0]} if saved else {}
    damage |= {key: rounded(number(old, key)) for key in _DAMAGE_NUMBERS if old.get(key)}
    return damage | {"type": safe(filled(old, "type", owner))}


def _default(old: Row, owner: Row) -> Row:
    """With names as plain text where that says the same, since Foundry garbles the other form."""
    new: Row = {"type": inert_filled(text(old, "type").lower(), {})}
    for key in ("name", "specialization"):
        value = old.get(key)
        if type(value) is dict and value.get("compare") == "is":
            value = text(value, "qualifier")
        if value:
            new[key] = inert_filled(value, owner)
    if modifier := number(old, "modifier"):
        new["modifier"] = rounded(modifier)
    return new


def _feature(old: Row, owner: Row, cut: Cut) -> Row:
    new: Row = inert_filled(old, owner)
    if "situation" in old:
        new["situation"] = safe(filled(old, "situation", owner))
    is_dr = old.get("type") == "dr_bonus"
    if "amount" in old:
        new["amount"] = rounded(number(old, "amount") * (cut.thickness if is_dr else 1))
    if is_dr and (location := new.pop("location", None)):
        # Old releases had their own words for locations, such as `full_body`.
        probe = Feature("dr_bonus", {"location": location}, Owner(owner, "", 0, []), None)
        new["locations"] = [each.location for each in HUMANOID.protection([probe])]
    return new


# What each skill defaults to from DX, by the Basic Set. Most are at -5.
_FROM_DX = {
    **dict.fromkeys(("Brawling", "Boxing", "Karate"), 0),
    "Throwing": -3,
    **dict.fromkeys(("Knife", "Crossbow", "Thrown Weapon", "Shield", "Garrote", "Guns"), -4),
    **dict.fromkeys(("Flail", "Two-Handed Flail", "Kusari", "Sling", "Blowpipe"), -6),
}
# And from other skills. GCS tries only those that an attack lists.
_FROM_SKILLS = {
    "Axe/Mace": {"Flail": -4, "Two-Handed Axe/Mace": -3},
    "Broadsword": {"Force Sword": -4, "Rapier": -4, "Saber": -4, "Shortsword": -2}
    | {"Two-Handed Sword": -4},
    "Flail": {"Axe/Mace": -4, "Two-Handed Flail": -3},
    "Knife": {"Force Sword": -3, "Main-Gauche": -3, "Shortsword": -3},
    "Polearm": {"Spear": -4, "Staff": -4, "Two-Handed Axe/Mace": -4},
    "Rapier": {"Broadsword": -4, "Main-Gauche": -3, "Saber": -3, "Smallsword": -3},
    "Saber": {"Broadsword": -4, "Main-Gauche": -3, "Rapier": -3, "Shortsword": -4}
    | {"Smallsword": -3},
    "Shortsword": {"Broadsword": -2, "Force Sword": -4, "Jitte/Sai": -3, "Knife": -4}
    | {"Saber": -4, "Smallsword": -4, "Tonfa": -3},
    "Smallsword": {"Main-Gauche": -3, "Rapier": -3, "Saber": -3, "Shortsword": -4},
    "Spear": {"Polearm": -4, "Staff": -2},
    "Staff": {"Polearm": -4, "Spear": -2},
    "Two-Handed Axe/Mace": {"Axe/Mace": -3, "Polearm": -4, "Two-Handed Flail": -4},
    "Two-Handed Flail": {"Flail": -3, "Kusari": -4, "Two-Handed Axe/Mace": -4},
    "Two-Handed Sword": {"Broadsword": -4, "Force Sword": -4},
}
_NO_DEFAULT = ("Bolas", "Lasso", "Net")
_BONUSES = {
    "weapon_bonus": "damage_bonuses",
    "weapon_acc_bonus": "accuracy_bonuses",
    "weapon_half_damage_range_bonus": "half_range_bonuses",
    "weapon_max_range_bonus": "max_range_bonuses",
}


def modelled_weapons(item: Item, pattern: Pattern | None) -> list[tuple[bool, Row]]:
    specialties = {each.skill: each.specialty for each in pattern.attacks} if pattern else {}
    return [(mode.ranged, _modelled_weapon(mode, specialties)) for mode in item.modes]


def modelled_features(item: Item, usages: list[str]) -> list[Row]:
    """DR, DB, and the bonuses of the item's attacks, each aimed at the usage that has it."""
    features = HUMANOID.features(item.protection)
    if item.shield_db and not item.protection:  # On armor, it is an enchantment.
        features += features_for([Grant("db", item.shield_db)])
    for usage, mode in zip(usages, item.modes, strict=True):
        aim = {"compare": "is", "qualifier": usage}
        features += (
            {"type": kind, "selection_type": "this_weapon", "specialization": aim}
            | {"amount": rounded(bonus.amount)}
            | ({} if bonus.unit == "flat" else {bonus.unit.replace("-", "_"): True})
            for kind, field in _BONUSES.items()
            for bonus in getattr(mode, field)
        )
    return features


def _modelled_weapon(mode: AttackMode, specialties: dict[str, str]) -> Row:
    weapon: Row = {
        "damage": _modelled_damage(mode),
        "usage": safe(mode.usage),
        "usage_notes": safe("; ".join(mode.follow_up_notes)),
        "strength": f"{mode.min_st or ''}{'†' * mode.two_handed}",
        "defaults": _defaults(mode, specialties),
    }
    if mode.ranged:
        reload = f"({mode.reload_seconds})" if mode.reload_seconds else ""
        shots = "T" if mode.skills[:1] == ("Thrown Weapon",) else "1"
        accuracy = (mode.stock_accuracy or 0) - total_bonus(mode.accuracy_bonuses, 0)
        weapon |= {"accuracy": str(max(accuracy, 0)), "range": safe(mode.stock_range)}
        weapon |= {"rate_of_fire": "1", "shots": shots + reload}
    else:
        weapon["reach"] = mode.reach_column(mode.reach[1]) if mode.reach else ""
        weapon["parry"] = mode.parry_column
        weapon["block"] = "0" if mode.skills[:1] in (("Shield",), ("Cloak",)) else ""
    return {key: value for key, value in weapon.items() if value}


def _modelled_damage(mode: AttackMode) -> Row:
    damage: Row = {"type": safe(mode.damage_type)}
    if mode.st_damage:
        damage["st"] = "sw" if mode.st_damage == "swing" else "thr"
    if mode.listed_damage and mode.listed_damage != Dice(0):
        damage["base"] = str(mode.listed_damage)
    if mode.armor_divisor != 1:
        damage["armor_divisor"] = rounded(Fraction(mode.armor_divisor))
    if fragments := mode.listed_fragments:
        damage["fragmentation"] = str(fragments.dice)
        damage["fragmentation_type"] = safe(fragments.damage_type) or "cut"
        if fragments.armor_divisor != 1:
            damage["fragmentation_armor_divisor"] = rounded(Fraction(fragments.armor_divisor))
    return damage


def _defaults(mode: AttackMode, specialties: dict[str, str]) -> list[Row]:
    defaults: list[Row] = []
    own = mode.skills[0] if mode.skills else ""
    if own not in _NO_DEFAULT:
        defaults.append({"type": "dx", "modifier": _FROM_DX.get(own, -5)})
    for name in mode.skills:
        specialty = {"specialization": specialties[name]} if specialties.get(name) else {}
        defaults.append({"type": "skill", "name": name, **specialty})
    related = (
        (name, by) for name, by in _FROM_SKILLS.get(own, {}).items() if name not in mode.skills
    )
    defaults += ({"type": "skill", "name": name, "modifier": by} for name, by in related)
    return [inert_filled(each, {}) for each in defaults]


def stock_weapons(entry: Entry, library: Library) -> list[tuple[bool, Row]]:
    """Whether each of the item's attacks is ranged, and its keys as the source has them."""
    if (row := entry.ware.row) is not None:
        rows = attacks_in({"equipment": [row]}).stock(row)
        return [(is_ranged(rows[at]), _weapon(rows[at], row)) for at in attack_places(row)]
    profile = entry.assessed.profile
    pattern = library.assessor.catalog.find(profile.pattern) if profile.pattern else None
    modes = map(_with_loading_time, entry.item.modes, profile.uses)
    return modelled_weapons(replace(entry.item, modes=tuple(modes)), pattern)


def _with_loading_time(mode: AttackMode, use: Use | Skip) -> AttackMode:
    """A design has none of its own, and GCS can shorten only what the Shots column holds."""
    if mode.reload_seconds is None and isinstance(use, Use):
        return replace(mode, reload_seconds=STOCK_TURNS.get(use.method))
    return mode
