"""A library as a GCA data file. GCA runs no script of ours, so the figures are for one wielder."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from glaive_gcs.adapters.gcs.fields import Row
from glaive_gcs.assess.protection import SHIELD_LOCATION
from glaive_gcs.errors import GlaiveError
from glaive_gcs.libraries.contents import Entry, Library
from glaive_gcs.libraries.eqp.attacks import converted, stock_weapons
from glaive_gcs.libraries.eqp.entry import plain_line, wielded
from glaive_gcs.libraries.gdf.text import item_name, notation_text, value_text, word_text
from glaive_gcs.live.figures import Figures
from glaive_gcs.model.attack import AttackMode
from glaive_gcs.rules.dice import Dice
from glaive_gcs.rules.exact import Number, format_number
from glaive_gcs.text.format_1 import reopen

_LINE_END = "\r\n"
_PLURALS = {"arm": "arms", "leg": "legs", "hand": "hands", "foot": "feet", "eye": "eyes"}
_TAGS = {
    "reach": "reach",
    "parry": "parry",
    "strength": "minst",
    "accuracy": "acc",
    "rate_of_fire": "rof",
    "shots": "shots",
    "bulk": "bulk",
    "recoil": "rcl",
}


def library_bytes(library: Library) -> bytes:
    whom = value_text(library.wielder_label)
    lines = ["Encoding=UTF-8", "Version=3", f"Description=GLAIVE equipment for {whom}"]
    categories: defaultdict[str, list[str]] = defaultdict(list)
    seen: Counter[str] = Counter()
    for entry in library.entries:
        # In GCA a later item replaces an earlier one of its name.
        seen[key := _name(entry, library).casefold()] += 1
        categories[_category(entry)].append(_item(entry, library, seen[key]))
    lines += ["", "[Equipment]"]
    for category, items in categories.items():
        lines += ["", category, *items]
    return (_LINE_END.join(lines) + _LINE_END).encode("utf-8", "replace")


def with_entry(existing: bytes | None, library: Library) -> tuple[bytes, bool]:
    """The file with the library's one entry, and whether that took the place of another."""
    if existing is None:
        return library_bytes(library), False
    (entry,), file = library.entries, reopen(existing)
    if "version=3" not in file.text[:200].lower().replace(" ", ""):
        raise GlaiveError("this is not a GCA data file, so it is unchanged; name another file")
    if not file.encoding.startswith("utf"):
        raise GlaiveError("this data file is not in UTF-8; save it so, or name another file")
    item, name = _item(entry, library), re.escape(_name(entry, library))
    if lines := list(re.finditer(rf"(?<![^\r\n]){name},[^\r\n]*\)(?![^\r\n])", file.text)):
        old = lines[-1]  # The one that GCA goes by.
        return file.encode(file.text[: old.start()] + item + file.text[old.end() :]), old[0] != item
    line_end = _LINE_END if _LINE_END in file.text else "\n"
    added = line_end.join(["", "", "[Equipment]", _category(entry), item, ""])
    return file.encode(file.text + added), False


def _category(entry: Entry) -> str:
    return f"<GLAIVE - {word_text(entry.shelf[0])}>"


def _name(entry: Entry, library: Library, number: int = 1) -> str:
    extension = f"GLAIVE for {library.wielder_label}" + (f"; {number}" if number > 1 else "")
    return item_name(entry.item.name, extension)


def _item(entry: Entry, library: Library, number: int = 1) -> str:
    item, figures = entry.item, wielded(entry, library)
    remarks = [item.notes, *entry.remarks, plain_line(library, figures) if figures else ""]
    tags = {
        "basecost": _number(item.cost),
        "baseweight": _number(item.weight_lb),
        "techlvl": word_text(item.tech_level),
        "page": value_text(item.page),
        "weaponst": _number(entry.assessed.profile.rated_st),
        **_armor(entry),
        "usernotes": "<CRLF>".join(value_text(each) for each in remarks if each),
    }
    modes = _modes(entry, library, {each.position: each for each in figures})
    return ", ".join([_name(entry, library, number), *_written(tags), *modes])


def _written(tags: dict[str, str]) -> list[str]:
    return [f"{tag}({value})" for tag, value in tags.items() if value]


def _number(value: Number | None) -> str:
    return format_number(value, 4) if value else ""


def _armor(entry: Entry) -> dict[str, str]:
    """GCA gives an item one DR, so it takes the commonest and notes the rest."""
    if not (armor := entry.assessed.armor) or not (by_place := armor.worn.piece.dr):
        return {}
    ((usual, _),) = Counter(by_place.values()).most_common(1)
    places = [place for place, dr in by_place.items() if dr == usual and place != SHIELD_LOCATION]
    notes = [f"DR {format_number(dr)} on {place}" for place, dr in by_place.items() if dr != usual]
    notes += dict.fromkeys(
        f"DR {format_number(by_place[place] + change)} against {against}"
        for place, changes in armor.dr_by_type.items()
        for against, change in changes.items()
    )
    return {
        "dr": format_number(usual),
        "location": ", ".join(word_text(_PLURALS.get(place, place)) for place in places),
        "drnotes": f"{{{value_text('; '.join(notes))}}}" if notes else "",
    }


def _modes(entry: Entry, library: Library, computed: dict[int, Figures]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for position, (_, weapon) in enumerate(stock_weapons(entry, library)):
        listed = entry.item.modes[position]
        name = word_text(listed.usage) or "Attack"
        if figures := computed.get(position):
            weapon, _ = converted(weapon, listed, figures, live=False)
            name += " 2H" if figures.stats.grip.two_handed and not listed.ranged else ""
        seen[name] += 1
        name += f" {seen[name]}" if seen[name] > 1 else ""
        tags = _damage(listed, figures) | _columns(weapon, figures)
        yield f"newmode({', '.join([name, *_written(tags)])})"


def _damage(listed: AttackMode, figures: Figures | None) -> dict[str, str]:
    """With the item's own bonuses, since its modifiers do not come along."""
    mode = figures.mode.source if figures else listed
    if figures:
        damage = figures.mode.stats.damage
        dice = str(damage.dice) if damage else ""
    else:
        add = "" if mode.listed_damage in (None, Dice(0)) else str(mode.listed_damage)
        st = {"swing": "sw", "thrust": "thr"}.get(mode.st_damage or "", "")
        dice = f"{st}{'+' if st and add[:1].isdigit() else ''}{add}"
    return {
        "damage": dice or ("unusable" if figures else "special"),
        "damageistext": "" if dice else "yes",
        "damtype": word_text(mode.damage_type),
        "armordivisor": _number(mode.armor_divisor) if mode.armor_divisor != 1 else "",
    }


def _columns(weapon: Row, figures: Figures | None) -> dict[str, str]:
    tags = {tag: notation_text(weapon.get(key, "")) for key, tag in _TAGS.items()}
    half, _, most = value_text(weapon.get("range", "")).replace(",", "").rpartition("/")
    if figures and (flight := figures.mode.stats.flight):
        half, most, tags["acc"] = str(flight.half_damage_yd), str(flight.max_yd), str(flight.acc)
    skills = ", ".join(filter(None, map(_skill, weapon.get("defaults", ()))))
    return {**tags, "rangehalfdam": half, "rangemax": most, "skillused": skills}


def _skill(default: Row) -> str:
    name, specialty = default.get("name"), default.get("specialization")
    modifier = f"{default['modifier']:+}" if default.get("modifier") else ""
    if default["type"] in ("dx", "iq", "st", "ht"):
        return f"ST:{default['type'].upper()}{modifier}"
    if default["type"] != "skill" or type(name) is not str:
        return ""
    skill = f"SK:{word_text(name)}"
    skill += f" ({word_text(specialty)})" if type(specialty) is str else ""
    return (f'"{skill}"' if "-" in skill or "+" in skill else skill) + modifier
