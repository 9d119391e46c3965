"""Gear that we made for a sheet, and making it again without undoing what its player has done.

Such an item lists a seal for each value that we wrote. A value that still fits its seal is ours to
replace, and anything else is the player's. Rows here are `in_todays_keys`.
"""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.formats.gcs import marks
from glaive_gcs.formats.gcs.body import location_id
from glaive_gcs.formats.gcs.conversion import entry_notes
from glaive_gcs.formats.gcs.fields import Row, number, table, tables, text, texts
from glaive_gcs.formats.gcs.our_attacks import ENTRY, entry_data
from glaive_gcs.formats.gcs.rows import filled, gear_in
from glaive_gcs.formats.gcs.seals import content_of, seal_of_row, seal_of_value
from glaive_gcs.formats.gcs.spans import Path
from glaive_gcs.formats.gcs.undo import without
from glaive_gcs.formats.gcs.usages import typed_name

MADE = "made"
"""Under our hidden data: what was asked for, and what we wrote. `strip` leaves it."""
MADE_FORMAT = 1

_WORDS = {
    "description": "name",
    "reference": "page",
    "tech_level": "TL",
    "tags": "tags",
    "base_value": "price",
    "base_weight": "weight",
    "rated_strength": "rated ST",
}
"""The item's own keys that a design sets, as a player knows them."""
_LISTS = ("weapons", "features", "modifiers")
_NOT_SEALED = ("id", "sv", "type", "calc", "damage")
_OUR_SCRIPT = re.compile(r"<script>// GLAIVE.*?</script>", re.DOTALL)
_SEAL_LENGTH = 6


class Made(NamedTuple):
    """An item on a sheet."""

    path: Path
    row: Row
    data: Row

    @property
    def name(self) -> str:
        return item_name(self.row)


class Remade(NamedTuple):
    row: Row
    kept: list[str]
    """What the player had changed, and so did not follow the design."""
    overwritten: list[str]
    """What the player had typed, and has now asked to change."""


def item_name(row: Row) -> str:
    return " ".join(typed_name(filled(row, "description", row)).split())


def made_in(root: Row) -> list[Made]:
    found = [Made(path, row, table(marks.stored(row), MADE)) for path, row in gear_in(root)]
    if any(number(each.data, "format") > MADE_FORMAT for each in found):
        raise GlaiveError("a newer glaive-gcs made an item on this sheet; upgrade glaive-gcs")
    return [each for each in found if each.data]


def sealed(row: Row, request: Row) -> Row:
    """A new row, holding the `request` that it answers and the seals of all that it says."""
    wrote = _seals(row, _WORDS) | {"notes": _words_in(row), "script": _script_seal(row)}
    wrote["weapons"] = {text(each, "usage"): _attack_seals(each) for each in tables(row, "weapons")}
    wrote["features"] = dict(part for each in tables(row, "features") for part in _parts(each))
    wrote["modifiers"] = {
        text(each, "name"): seal_of_row(each) for each in tables(row, "modifiers")
    }
    made = {"format": MADE_FORMAT, **request, "wrote": {key: it for key, it in wrote.items() if it}}
    return row | {"third_party": {marks.NAMESPACE: marks.stored(row) | {MADE: made}}}


def remade(present: Row, new: Row, asked: Collection[str], *, afresh: bool) -> Remade:
    """`present` brought up to the `sealed` row `new`.

    The keys that were `asked` for change whoever wrote them. An attack or a feature that the player
    deleted comes back only if the item is made `afresh`.
    """
    wrote = _wrote(present)
    row, clashes = _merged(present, wrote, new, _WORDS)
    row |= {key: new.get(key) for key in clashes if key in asked}
    wanted = (*clashes, *asked)
    kept = [_WORDS[key] for key in wanted if _seal(key, row.get(key)) != _seal(key, new.get(key))]
    typed = (key for key in clashes if key in asked and key != "description")
    overwritten = [f"{_WORDS[key]} of {text(present, key) or 0}" for key in typed]
    attacks = _attacks(present, new, kept, afresh)
    row["weapons"] = [{key: it for key, it in each.items() if key != "calc"} for each in attacks]
    row["features"] = _features(present, new, kept, afresh)
    row["modifiers"] = _modifiers(present, new, kept, afresh)
    row["local_notes"], resolved = _notes(present, new)
    row["calc"] = table(present, "calc") | {"resolved_notes": resolved}
    own = marks.stored(present) | {ENTRY: None} | marks.stored(new)
    row["third_party"] = present["third_party"] | {marks.NAMESPACE: _without_blanks(own, {})}
    row["calc"] = _without_blanks(row["calc"], present.get("calc") or {})
    return Remade(_without_blanks(row, present), list(dict.fromkeys(kept)), overwritten)


def is_untouched(row: Row) -> bool:
    """Whether it says all that we wrote and nothing else, so that it may be removed."""
    rest = content_of(row).keys() - {*_WORDS, *_LISTS, "local_notes", "third_party"}
    hidden = (
        row["third_party"].keys() - {marks.NAMESPACE},
        marks.stored(row).keys() - {ENTRY, MADE},
    )
    is_bare = rest == {"quantity"} and number(row, "quantity") == 1 and not any(hidden)
    return is_bare and _without_ids(_wrote(sealed(row, {}))) == _without_ids(_wrote(row))


def released(row: Row) -> Row:
    """As gear that is not equipped, and belongs to no design."""
    own = {key: value for key, value in marks.stored(row).items() if key != MADE}
    return row | {"equipped": False, "third_party": row["third_party"] | {marks.NAMESPACE: own}}


def _wrote(row: Row) -> Row:
    return table(table(marks.stored(row), MADE), "wrote")


def _without_ids(seals: Row) -> Row:
    """GCS gives attacks new ids in its editor, and when it migrates a sheet."""
    kept = ((key, it) for key, it in seals.items() if key != "id")
    return {key: _without_ids(it) if type(it) is dict else it for key, it in kept}


def _seal(key: str, value: object) -> str:
    """Empty for a value that says nothing. GCS saves keys in an order of its own."""
    seal = seal_of_value(key, json.loads(json.dumps(value, sort_keys=True)))
    return "" if seal == seal_of_value(key, None) else seal[:_SEAL_LENGTH]


def _seals(row: Row, keys: Iterable[str]) -> Row:
    return {key: seal for key in keys if (seal := _seal(key, row.get(key)))}


def _without_blanks(row: Row, before: Row) -> Row:
    return {key: it for key, it in row.items() if it or (key in before and before[key] == it)}


def _merged(present: Row, wrote: Row, new: Row, keys: Iterable[str]) -> tuple[Row, list[str]]:
    """The row, and the keys that both the player and the design have changed."""
    row, clashes = dict(present), []
    for key in keys:
        now, was, due = _seal(key, present.get(key)), text(wrote, key), _seal(key, new.get(key))
        if now == was != due:
            row[key] = new.get(key)
        elif due not in (now, was):
            clashes.append(key)
    return _without_blanks(row, present), clashes


def _attack_seals(attack: Row) -> Row:
    damage = table(attack, "damage")
    columns = _seals(attack, (key for key in attack if key not in _NOT_SEALED))
    return columns | {"damage": _seals(damage, damage), "id": text(attack, "id")}


def _attacks(present: Row, new: Row, kept: list[str], afresh: bool) -> Iterator[Row]:
    wrote = table(_wrote(present), "weapons")
    due = {text(each, "usage"): each for each in tables(new, "weapons")}
    missing = dict.fromkeys(wrote)
    attacks = tables(present, "weapons")
    for attack in attacks:
        usage = _usage_written(attack, attacks, {each: table(wrote, each) for each in missing})
        if usage is None:
            yield attack
            continue
        del missing[usage]
        was = table(wrote, usage)
        if usage in due:
            row, clashes = _attack(attack, was, due.pop(usage))
            kept += (f"{key} in {text(attack, 'usage')}" for key in clashes)
            yield row
        elif _without_ids(_attack_seals(attack)) != _without_ids(was):
            kept.append(f"attack {text(attack, 'usage')}")
            yield attack
    yield from (each for usage, each in due.items() if afresh or usage not in missing)


def _usage_written(attack: Row, attacks: list[Row], unpaired: dict[str, Row]) -> str | None:
    """The usage that we gave this attack, if it is one of ours.

    GCS's editor gives attacks new ids, so one that was renamed there is known by all else it says.
    """
    if (usage := text(attack, "usage")) in unpaired:
        return usage
    seals, renamed = _attack_seals(attack), {"id": "", "usage": ""}
    for usage, was in unpaired.items():
        is_same = seals["id"] == was.get("id") != "" or seals | renamed == was | renamed
        if is_same and all(text(each, "usage") != usage for each in attacks):
            return usage
    return None


def _attack(present: Row, wrote: Row, new: Row) -> tuple[Row, list[str]]:
    columns = [key for key in present | new if key not in _NOT_SEALED]
    row, clashes = _merged(present, wrote, new, columns)
    old, due = table(present, "damage"), table(new, "damage")
    row["damage"], in_damage = _merged(old, table(wrote, "damage"), due, old | due)
    words = (key.replace("_", " ").replace("defaults", "skills") for key in clashes)
    return row, [*words, *["damage"] * bool(in_damage)]


def _locations(feature: Row) -> list[str]:
    return [*texts(feature, "locations"), *filter(None, [text(feature, "location")])]


def _parts(feature: Row) -> list[tuple[str, str]]:
    """For each location, as releases group them differently: a seal of its aim, and of it all."""
    said = {key: value for key, value in feature.items() if key not in ("location", "locations")}
    parts = (said | {"at": location_id({"id": each})} for each in _locations(feature) or [""])
    return [(_seal("", each | {"amount": 0}), _seal("", each)) for each in parts]


def _features(present: Row, new: Row, kept: list[str], afresh: bool) -> list[Row]:
    """Where the player has changed one of ours, the design adds none, as the two would add up."""
    changed, theirs = dict(table(_wrote(present), "features")), []
    for feature in tables(present, "features"):
        parts = dict(_parts(feature))
        if parts.items() <= changed.items():
            changed = {aim: seal for aim, seal in changed.items() if aim not in parts}
        else:
            theirs.append(feature)
    standing = {aim for feature in theirs for aim, _ in _parts(feature)}
    ours = []
    for feature in tables(new, "features"):
        parts = dict(_parts(feature))
        barred = [aim for aim in parts if aim in changed and (aim in standing or not afresh)]
        if any(parts[aim] != changed[aim] for aim in barred):
            kept.append("DR" if feature["type"] == "dr_bonus" else "features")
        if not barred:
            ours.append(feature)
        elif len(barred) < len(parts):
            places = zip(_locations(feature), parts, strict=True)
            ours.append(feature | {"locations": [at for at, aim in places if aim not in barred]})
    return ours + theirs


def _modifiers(present: Row, new: Row, kept: list[str], afresh: bool) -> list[Row]:
    """Ours are known by their names. One that the player has switched off stays so."""
    wrote, rows = dict(table(_wrote(present), "modifiers")), []
    due = {text(each, "name"): each for each in tables(new, "modifiers")}
    for modifier in tables(present, "modifiers"):
        name = text(modifier, "name")
        was = wrote.pop(name, None)
        ours = due.pop(name, None) if was else None
        if was != seal_of_row(modifier):
            rows.append(modifier)
            kept += [f"modifier {name}"] * bool(was and was != (ours and seal_of_row(ours)))
        elif ours:
            rows.append(ours | {key: modifier[key] for key in ("disabled",) if key in modifier})
    return [each for name, each in due.items() if afresh or name not in wrote] + rows


def _words_in(row: Row) -> str:
    """Its notes without the paragraph of GLAIVE's figures."""
    return dict(entry_notes(row)).get("local_notes", text(row, "local_notes"))


def _script_seal(row: Row) -> str:
    return _seal("", "".join(_OUR_SCRIPT.findall(text(row, "local_notes"))))


def _notes(present: Row, new: Row) -> tuple[str, str]:
    """The player's words and then ours: as written, and for a program that runs no script.

    Words of ours that the player took out stay out.
    """
    wrote, ours = _wrote(present), _words_in(new)
    is_intact = _script_seal(present) in ("", wrote.get("script"))
    words = _words_in(present) if is_intact else text(present, "local_notes")
    if ours != text(wrote, "notes"):
        theirs = without(words, text(wrote, "notes"), "; ").removeprefix("; ").strip()
        words = "; ".join(filter(None, (theirs, ours)))
    figures = text(new, "local_notes").removeprefix(ours).lstrip("\n; ")
    if "<script>" not in figures:
        return "; ".join(filter(None, (words, figures))), ""
    plain = (words.replace("\n\n", "; "), text(entry_data(new), "line"))
    return "\n\n".join(filter(None, (words, figures))), "; ".join(filter(None, plain))
