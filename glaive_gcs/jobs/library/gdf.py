"""A library as a GCA data file. GCA runs no script of ours, so the figures are for one wielder."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from glaive_gcs.core.assess.assessment import ArmorStats
from glaive_gcs.core.assess.protection import SHIELD_LOCATION, as_played
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.formats.gcs.body import PLURALS
from glaive_gcs.formats.gcs.conversion import column_values
from glaive_gcs.formats.gcs.fields import Row, text
from glaive_gcs.formats.gcs.offsets import Offsets
from glaive_gcs.formats.inert import inert
from glaive_gcs.formats.older.encodings import reopen
from glaive_gcs.jobs.annotate.anyone import line_for
from glaive_gcs.jobs.annotate.live import Figures, attack_row, figures_of
from glaive_gcs.jobs.library.contents import Entry, Library, defense_bonus
from glaive_gcs.jobs.library.eqp.stock import stock_weapons
from glaive_gcs.views.phrases import listed_roll

_LINE_END = "\r\n"
_SWORD_SKILLS = (
    *("Broadsword", "Shortsword", "Two-Handed Sword", "Knife"),
    *("Main-Gauche", "Rapier", "Saber", "Smallsword"),
)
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

_TYPES = ("crushing", "cutting", "impaling", "piercing", "burning")
_FLEXIBLE = re.compile(r"\bflexible\b", re.IGNORECASE)

# A GDF has no escape character, so look-alikes stand in for its syntax.
_LOOK_ALIKES = str.maketrans({"{": "(", "}": ")", '"': "″", "%": "％", "#": "＃", "$": "＄"})
_PARENTHESES = str.maketrans("()", "（）")
_ASIDE = re.compile(r"((?<= )\([^()]*\))")
_NOTATION = re.compile(r"[-+,0-9A-Z]*(?:\*|\([0-9]+i?\))?")
_BRACKETED = re.compile(r"\(([^()]*)\)")
_BRACKET = re.compile(r"[()]")


def library_bytes(library: Library) -> bytes:
    whom = _value_text(library.wielder_label)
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
    added = line_end.join(["", "", "[Equipment]", "", _category(entry), item, ""])
    return file.encode(file.text + added), False


def _category(entry: Entry) -> str:
    return f"<GLAIVE - {_word_text(entry.shelf[0])}>"


def _name(entry: Entry, library: Library, number: int = 1) -> str:
    extension = "GLAIVE Mini" if entry.ware.ordinary else f"GLAIVE for {library.wielder_label}"
    return _item_name(entry.item.name, extension + (f"; {number}" if number > 1 else ""))


def _item(entry: Entry, library: Library, number: int = 1) -> str:
    item, fighter = entry.item, library.fighter
    # A kick in boots has bonuses that only the wearer's sheet knows, and GCA would not add them.
    figures = [each for each in figures_of(item, entry.assessed, fighter) if not each.is_unarmed]
    summary = line_for(fighter, figures) or entry.ware.ordinary
    remarks = [item.notes, *entry.remarks, summary]
    notes = "<CRLF>".join(_value_text(each) for each in remarks if each)
    tags = {
        "basecost": _number(item.cost),
        "baseweight": _number(item.weight_lb),
        "techlvl": _word_text(item.tech_level),
        "lc": _word_text(text(entry.ware.row or {}, "legality_class")),
        "page": _value_text(item.page),
        "weaponst": _number(entry.assessed.profile.rated_st),
        **_protection_tags(entry),
        "mods": _modifier_groups(entry),
        # GCA shows the first in its lists of what to buy, and the second on the character.
        "description": notes,
        "usernotes": notes,
    }
    modes = _modes(entry, library, {each.position: each for each in figures})
    return ", ".join([_name(entry, library, number), *_written(tags), *modes])


def _written(tags: dict[str, str]) -> list[str]:
    return [f"{tag}({value})" for tag, value in tags.items() if value]


def _number(value: Number | None) -> str:
    return format_number(value, 4) if value else ""


def _modifier_groups(entry: Entry) -> str:
    """The modifier groups of the Basic Set's data file, from which GCA offers Fine and the like."""
    kind, modes = entry.assessed.profile.kind, entry.item.modes
    if kind is not Kind.WEAPON or all(mode.ranged for mode in modes):
        group = {Kind.BOW: "Bow Quality", Kind.CROSSBOW: "Bow Quality", Kind.SHIELD: "Shield"}
        return f"Equipment, {group[kind]}" if kind in group else "Equipment"
    is_blade = modes[0].damage_kind in ("cut", "imp")
    if is_blade and any(skill in _SWORD_SKILLS for skill in modes[0].skills[:1]):
        return "Equipment, Melee Quality, Sword Class Quality"
    cuts = any(mode.damage_kind == "cut" for mode in modes)
    return f"Equipment, Melee Quality, {'Cutting' if cuts else 'Crushing/Imp'} Class Quality"


def _modes(entry: Entry, library: Library, computed: dict[int, Figures]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for position, (_, weapon) in enumerate(stock_weapons(entry, library)):
        listed = entry.item.modes[position]
        name = _word_text(listed.usage) or "Attack"
        if figures := computed.get(position):
            weapon |= column_values(weapon, listed, attack_row(figures.mode), Offsets({}, None))
            name += " 2H" if figures.stats.grip.two_handed and not listed.ranged else ""
        seen[name] += 1
        name += f" {seen[name]}" if seen[name] > 1 else ""
        tags = _damage(listed, figures) | _columns(weapon, listed, figures)
        yield f"newmode({', '.join([name, *_written(tags)])})"


def _damage(listed: AttackMode, figures: Figures | None) -> dict[str, str]:
    """The damage includes the item's own bonuses, since its modifiers are not written."""
    mode = figures.mode.source if figures else listed
    if figures:
        damage = figures.mode.stats.damage
        dice = str(damage.dice) if damage else ""
    else:
        dice = listed_roll(mode.st_damage, mode.listed_damage)
    return {
        "damage": dice or ("unusable" if figures else "special"),
        "damageistext": "" if dice else "yes",
        "damtype": _word_text(mode.full_type),
        "armordivisor": _number(mode.armor_divisor) if mode.armor_divisor != 1 else "",
    }


def _columns(weapon: Row, listed: AttackMode, figures: Figures | None) -> dict[str, str]:
    # `1(2)` and `1-2*` are notation, and must stay.
    columns = {tag: weapon.get(key, "") for key, tag in _TAGS.items()}
    tags = {tag: it if _NOTATION.fullmatch(it) else _value_text(it) for tag, it in columns.items()}
    # In the publisher's files a † always follows a number, and T has its time to ready.
    tags["minst"] = "0†" if tags["minst"] == "†" else tags["minst"]
    tags["shots"] = "T(1)" if tags["shots"] == "T" else tags["shots"]
    if not listed.ranged:
        tags["parry"] = re.sub("^(?=[1-9])", "+", tags["parry"]) or "No"
    ranges = re.sub(r"[x×] ?(?=[.0-9])", "ST*", _value_text(weapon.get("range", "")))
    half, _, most = ranges.replace(",", "").rpartition("/")
    if figures and (flight := figures.mode.stats.flight):
        half, most, tags["acc"] = str(flight.half_damage_yd), str(flight.max_yd), str(flight.acc)
    tags["calcrange"] = "yes" if "ST*" in most else ""
    penalty = figures.stats.skill_penalty if figures else 0
    skills = ", ".join(filter(None, (_skill(it, penalty) for it in weapon.get("defaults", ()))))
    return {**tags, "rangehalfdam": half, "rangemax": most, "skillused": skills}


def _skill(default: Row, penalty: int) -> str:
    name, specialty = default.get("name"), default.get("specialization")
    modifier = f"{total:+}" if (total := default.get("modifier", 0) + penalty) else ""
    if default["type"] in ("dx", "iq", "st", "ht"):
        return f"ST:{default['type'].upper()}{modifier}"
    if default["type"] != "skill" or type(name) is not str:
        return ""
    skill = f"SK:{_word_text(name)}"
    if type(specialty) is str:
        skill += f" ({_word_text(specialty).replace('Force Shield', 'Force')})"  # As GCA names it.
    return (f'"{skill}"' if "-" in skill or "+" in skill else skill) + modifier


def _protection_tags(entry: Entry) -> dict[str, str]:
    if not (armor := entry.assessed.armor):
        return {}
    armor = as_played(armor)
    by_place = dict(armor.worn.piece.dr)
    own_dr = by_place.pop(SHIELD_LOCATION, None)
    tags = _worn(armor, by_place, entry.item.notes) if by_place else {}
    if entry.assessed.profile.kind is not Kind.SHIELD:
        return tags
    # The notes are those of the shield before it was remade for another size.
    hp = entry.item.noted_hp if entry.cut.bulk == 1 else None
    return {
        "db": format_number(db) if (db := defense_bonus(entry)) else "",
        "dr": "" if own_dr is None else format_number(own_dr),
        "hp": str(hp or ""),
        **tags,
    }


def _worn(armor: ArmorStats, by_place: dict[str, Number], notes: str) -> dict[str, str]:
    """`dr` shows the highest and lowest. `basedr` and its like list one for each location."""
    if by_place.get("vitals") == by_place.get("torso"):
        by_place.pop("vitals", None)  # GCA's torso includes them.
    general, marks = list(by_place.values()), "*" if _FLEXIBLE.search(notes) else ""
    if not any(general) and any(front := [_change(armor, each, "front") for each in by_place]):
        general, marks = front, marks + "F"
    places = list(zip(by_place, general, strict=True))
    by_type = {kind: [dr + _change(armor, at, kind) for at, dr in places] for kind in _TYPES}
    split = {kind: drs for kind, drs in by_type.items() if drs != general}
    every = {*general, *(dr for drs in split.values() for dr in drs)}
    remarks = [f"DR {format_number(dr)} on {place}" for place, dr in by_place.items()]
    remarks = remarks if len(set(general)) > 1 else []
    remarks += dict.fromkeys(
        f"DR {format_number(by_place[place] + change)} against {against}"
        for place in by_place
        for against, change in armor.dr_by_type.get(place, {}).items()
        if change
    )
    shown = "/".join(map(format_number, dict.fromkeys((max(every), min(every)))))
    return {
        "dr": shown + marks,
        "location": ", ".join(_word_text(PLURALS.get(place, place)) for place in by_place),
        "basedr": _listed(general) if len(every) > 1 else "",
        **{f"{kind}dr": _listed(drs) for kind, drs in split.items()},
        "drnotes": f"{{{_value_text('; '.join(remarks))}}}" if remarks else "",
    }


def _change(armor: ArmorStats, place: str, kind: str) -> Number:
    changes = armor.dr_by_type.get(place, {})
    return sum(change for against, change in changes.items() if kind in against.lower())


def _listed(drs: Iterable[Number]) -> str:
    figures = list(map(format_number, drs))
    return figures[0] if len(set(figures)) == 1 else ", ".join(figures)


def _value_text(text: str) -> str:
    """Text for a tag's value, in which no parenthesis is left open or passes for another tag's.

    Square brackets cannot stand in for them: they would be rolls once GCA exports to Foundry.
    """
    parts = _ASIDE.split(_line(text))
    parts[::2] = [part.translate(_PARENTHESES) for part in parts[::2]]
    return "".join(parts)


def _word_text(text: str) -> str:
    """Text for a place where a comma would end it: a category, a mode's name, a list's entry."""
    return " ".join(re.sub("[,:]", " ", _value_text(text)).split())


def _item_name(name: str, extension: str) -> str:
    """GCA allows a name one part in brackets, so the name's own share that with `extension`."""
    line = _line(name)
    parts = [part.strip() for part in _BRACKETED.findall(line) if part.strip()]
    base = " ".join(_BRACKET.sub(" ", _BRACKETED.sub(" ", line)).split()) or "Item"
    whole = f"{base} ({'; '.join([*parts, _BRACKET.sub('', _line(extension))])})"
    return f'"{whole}"' if "," in whole or not whole[0].isalnum() else whole


def _line(text: str) -> str:
    return inert(text).translate(_LOOK_ALIKES).replace("//", "∕∕").replace("::", "∶∶")
