"""One entry as a GCS equipment row, with GLAIVE's figures in place of the stock ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from glaive_gcs.core.assess.protection import dr_in_play
from glaive_gcs.core.campaign.carried import as_json
from glaive_gcs.core.model.grant import AS_FORGED
from glaive_gcs.core.model.item import Item, dr_to_add
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.melee import is_for_size
from glaive_gcs.core.rules.weapon import Bonus
from glaive_gcs.formats.gcs import marks, notation
from glaive_gcs.formats.gcs.body import HUMANOID
from glaive_gcs.formats.gcs.conversion import NOT_CONVERTED, Conversion, conversion_of
from glaive_gcs.formats.gcs.criteria import matches
from glaive_gcs.formats.gcs.dialect import short_id
from glaive_gcs.formats.gcs.features import SELECTOR
from glaive_gcs.formats.gcs.fields import Row, flag, number, table, tables, text
from glaive_gcs.formats.gcs.grants import features_for
from glaive_gcs.formats.gcs.our_attacks import ENTRY, ENTRY_FORMAT, OurAttacks, base_of
from glaive_gcs.formats.gcs.rows import descendants, enabled_modifiers, inert_filled
from glaive_gcs.formats.gcs.seals import self_sealed
from glaive_gcs.formats.gcs.unowned import Unowned
from glaive_gcs.formats.gcs.usages import clickable_name, own_usages
from glaive_gcs.jobs.annotate.anyone import for_anyone, in_hands
from glaive_gcs.jobs.annotate.live import figures_of
from glaive_gcs.jobs.library.contents import Entry, Library, full_price
from glaive_gcs.jobs.library.eqp.stock import (
    carried_features,
    carried_modifiers,
    carried_prereqs,
    modelled_features,
    pounds,
    rounded,
    safe,
    stock_weapons,
    texts_of,
)

_BY_WEAPON = ("this_weapon", "weapons_with_name")
_REPLACED = (
    "weapon_min_st_bonus",
    "weapon_min_reach_bonus",
    "muscle_powered",
    "range_in_miles",
    "jet",
)


def _aim_again(row: Row, renamed: Sequence[tuple[str, str]]) -> None:
    """Keeps the entry's features on their attacks, given the old and new usage of each."""
    for holder in (row, *descendants(tables(row, "modifiers"))):
        if features := tables(holder, "features"):
            holder["features"] = [new for old in features for new in _aimed(old, renamed)]


def _drop_replaced(row: Row) -> None:
    """Takes out the features that would spoil GLAIVE's columns, which a sheet cancels instead."""
    for holder in (row, *descendants(tables(row, "modifiers"))):
        is_size = is_for_size(Bonus(text(holder, "name") or text(holder, "description"), 0), 0)
        replaced = (*_REPLACED, *["weapon_max_reach_bonus"] * is_size)
        for feature in tables(holder, "features"):
            if (feature.get("switch_type") or feature.get("type")) in replaced:
                holder["features"] = [each for each in holder["features"] if each is not feature]
            elif feature.get("switch_type") == "two-handed_and_unready_after_attack":
                feature["switch_type"] = "two-handed"


def _aimed(feature: Row, renamed: Sequence[tuple[str, str]]) -> list[Row]:
    by_weapon = feature.get("selection_type") in _BY_WEAPON and feature.get("type") != SELECTOR
    key = "specialization" if by_weapon else "usage"
    due = [new for old, new in renamed if matches(feature, key, {}, old)]
    if due == [new for _, new in renamed if matches(feature, key, {}, new)]:
        return [feature]
    return [feature | {key: {"compare": "is", "qualifier": usage}} for usage in due]


def entry_row(entry: Entry, library: Library, seed: str) -> Row:
    item, source = entry.item, entry.ware.row or {}
    modes = [replace(mode, usage=safe(mode.usage)) for mode in item.modes]
    usages = [safe(usage) for usage in own_usages(modes)]
    weapons = list(_weapons(entry, library, usages, seed))
    # The source's own name stays, since a trait's bonus may be aimed at it.
    renames = weapons and item.name != text(source, "description").strip()
    row: Row = {
        "id": short_id("e", seed),
        "description": clickable_name(safe(item.name)) if renames else safe(item.name),
        "reference": safe(item.page),
        "local_notes": "",
        "tech_level": safe(item.tech_level),
        **texts_of(source, ("legality_class", "reference_highlight")),
        "tags": sorted({*map(safe, item.tags), marks.TAG}),
        "weapons": weapons,
        **_extras(entry, source, usages, seed),
        "rated_strength": rounded(entry.assessed.profile.rated_st or 0),
        "quantity": 1,
        "equipped": True,
    }
    if source:
        _aim_again(row, [(mode.usage, usage) for mode, usage in zip(modes, usages, strict=True)])
    if source and entry.assessed.modes:
        _drop_replaced(row)
    row |= _converted(row, entry, library, usages)
    ours = _forged_modifier(entry, library, usages, seed), _dr_modifier(entry, seed)
    row["modifiers"] = [*row.get("modifiers", ()), *filter(None, ours)]
    row |= _price_and_weight(entry, row)
    return {key: value for key, value in row.items() if value}


def _forged_modifier(entry: Entry, library: Library, usages: list[str], seed: str) -> Row:
    """What GCS must be told, for the figures that it works out itself. Empty if nothing."""
    features = features_for(entry.assessed.item.lacking)
    for each in figures_of(entry.item, entry.assessed, library.fighter):
        features += features_for(each.mode.source.lacking, usages[each.position])
    modifier = {"id": short_id("f", f"{seed} forged"), "name": AS_FORGED, "features": features}
    return modifier if features else {}


def _dr_modifier(entry: Entry, seed: str) -> Row | None:
    """What a house rule changes. Readers pass over it, so a sheet can apply its own rules."""
    wanted = dr_in_play(entry.assessed)
    if wanted is None or not (change := dr_to_add(entry.item.protection, wanted)):
        return None
    modifier: Row = {"id": short_id("f", f"{seed} DR"), "name": "GLAIVE house rules"}
    return self_sealed(modifier | {"features": HUMANOID.features(change)})


def _weapons(entry: Entry, library: Library, usages: list[str], seed: str) -> Iterator[Row]:
    for position, (ranged, stock) in enumerate(stock_weapons(entry, library)):
        identity = {"id": short_id("W" if ranged else "w", f"{seed} attack {position}"), "sv": 1}
        # Foundry works a Parry out from `+0U`, and takes `0U` for a Parry of 0.
        defenses = {key: notation.defense(text(stock, key)) for key in ("parry", "block")}
        signed = {key: f"{found[0]:+}{found[1]}" for key, found in defenses.items() if found}
        named = {"usage": usages[position]} if usages[position] else {}
        shown = _stock_text(stock["damage"])
        if fragments := entry.item.modes[position].listed_fragments:
            shown += f" [{fragments._replace(damage_type=safe(fragments.damage_type))}]"
        yield identity | stock | signed | named | {"calc": {"damage": shown}}


def _stock_text(damage: Row) -> str:
    st, base = damage.get("st", ""), damage.get("base", "")
    dice = f"{st}{'+' if st and base[:1].isdigit() else ''}{base}"
    divisor = damage.get("armor_divisor", 1)
    return f"{dice}{f'({divisor})' if dice and divisor != 1 else ''} {damage['type']}".strip()


def _converted(row: Row, entry: Entry, library: Library, usages: list[str]) -> Row:
    """The keys in which GLAIVE's entry differs from the stock `row`."""
    weapons, records = list(tables(row, "weapons")), []
    conversion, line = _conversion(row, entry, library, usages)
    for place, converted in conversion.attacks.items():
        weapons[place], record = converted.as_entry(is_live=library.live)
        if not library.live:  # Plain dice have no place for it.
            records.append(
                {"usage": usages[place], "dice": base_of(weapons[place]), "undo": record}
            )
    if any(each.change.shift for each in conversion.attacks.values()):
        line += "; the skill level includes its penalty"
    script = f"<script>{conversion.notes_script}</script>"
    figures = script if library.live and conversion.notes_script else line
    remarks = "; ".join((*entry.remarks, *conversion.warnings))
    static = [safe(each) for each in (entry.item.notes, remarks) if each]
    plain = "; ".join(filter(None, (*static, line)))
    return {
        "local_notes": "\n\n".join((*static, figures)) if line else plain,
        "weapons": weapons,
        "third_party": None if entry.ware.ordinary else _stored(entry, library, records, line),
        # Foundry's library import reads only this older key. GCS prefers the newer.
        "notes": plain,
    }


def _conversion(
    row: Row, entry: Entry, library: Library, usages: list[str]
) -> tuple[Conversion, str]:
    """As `annotate` would convert the row in any library; and its line of figures."""
    item, fighter = entry.item, library.fighter
    if not entry.assessed.modes:
        return NOT_CONVERTED, ""
    if library.live:
        weapon = for_anyone(library.assessor, fighter, item, entry.assessed, entry.override)
    else:
        weapon = in_hands(item, fighter, entry.assessed)
    weapon = weapon._replace(unheld=safe(weapon.unheld))
    alone = Unowned(OurAttacks({"equipment": [row]}))
    modes = (replace(mode, usage=usage) for mode, usage in zip(item.modes, usages, strict=True))
    item = replace(item, key=1, modes=tuple(modes), is_entry=False)
    wielder = alone.wielder._replace(progression=fighter.character.progression)
    conversion = conversion_of(alone, item, weapon, wielder, can_cancel=False)
    return conversion, weapon.unheld if conversion.notes_script else ""


def _extras(entry: Entry, source: Row, usages: list[str], seed: str) -> Row:
    if entry.ware.row is None:
        return {"features": modelled_features(entry.item, usages)}
    return {
        "features": carried_features(source, source, entry.cut),
        "modifiers": carried_modifiers(tables(source, "modifiers"), source, seed, entry.cut),
        "level": rounded(number(source, "level")),
        "max_uses": int(number(source, "max_uses")),
        "uses": int(number(source, "max_uses")),
        "ignore_weight_for_skills": flag(source, "ignore_weight_for_skills"),
        # Older releases spelt prerequisites otherwise, and GCS refuses what it does not know.
        "prereqs": None if "type" in source else carried_prereqs(table(source, "prereqs"), source),
    }


def _price_and_weight(entry: Entry, row: Row) -> Row:
    item = entry.item
    weight_lb = listed_lb = item.weight_lb or Fraction(0)
    if weighty := [each for each in enabled_modifiers(row) if "weight" in each]:
        if item.listed_weight_lb is None:
            # Only the finished weight is known, so the modifiers must not count again.
            for modifier in weighty:
                del modifier["weight"]
        else:
            listed_lb = item.listed_weight_lb
    price = full_price(entry)
    cost = price if item.cost is None else item.cost
    return {
        "base_value": format_number(cost, 4) if cost else "",
        "base_weight": pounds(listed_lb) if listed_lb else "",
        "calc": calc_of(price, weight_lb),
    }


def calc_of(price: Number, weight_lb: Number) -> Row:
    value, weight = rounded(price), pounds(weight_lb)
    return {"value": value, "extended_value": value, "weight": weight, "extended_weight": weight}


def _stored(entry: Entry, library: Library, records: list[Row], line: str) -> Row:
    keys = as_json(entry.override.as_keys())
    # Its other texts are names that must stay as the campaign spells them.
    if "material" in keys:
        keys["material"] = inert_filled(keys["material"], {})
    # What only the campaign said gives way to the campaign of whichever sheet holds the item.
    said = library.assessor.campaign.item_override("", Item(entry.item.name)).as_keys()
    said = {} if entry.ware.override else as_json(said)
    corrections = {key: keys.pop(key) for key in said if keys.get(key) == said[key]}
    data: Row = {"format": ENTRY_FORMAT, "notes": safe(entry.item.notes), "attacks": records}
    data |= {"no_stock": not entry.ware.stock_known, "build": keys, "corrections": corrections}
    data["line"] = line  # By which a sheet tells it from what a player has typed beside it.
    data = {key: value for key, value in data.items() if value}
    assumed = " ".join(sorted(entry.override.assumed & keys.keys()))
    data |= {"assumed": assumed} if assumed or "features" in keys else {}
    return {marks.NAMESPACE: {ENTRY: data}}
