"""The wares in a GM's file of designs, TOML or CSV, and those of a single design."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse
from pathlib import PurePath
from typing import Any, NamedTuple

from glaive_gcs.core.assess.strength import plain_character
from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.core.text.advice import not_a_choice, shown, suggestion
from glaive_gcs.core.text.decoding import TextFile, decode
from glaive_gcs.core.text.toml import TomlFile, parse_toml
from glaive_gcs.formats.gcs.fields import Row
from glaive_gcs.formats.older.encodings import as_format_1_read
from glaive_gcs.jobs.design.armor import ignored_location
from glaive_gcs.jobs.design.attacks import suited
from glaive_gcs.jobs.design.blueprint import Design, design_kind
from glaive_gcs.jobs.design.job import design_of
from glaive_gcs.jobs.design.mini import S_PARRY, listed_damage, readiness_note
from glaive_gcs.jobs.design.mini_rules import MiniAttack, MiniSettings, MiniWeapon, design_mini
from glaive_gcs.jobs.library.contents import Library, Ware
from glaive_gcs.jobs.library.eqp.stock import modelled_weapons
from glaive_gcs.jobs.library.sizing import ordinary_st
from glaive_gcs.jobs.library.spreadsheet import (
    COLUMNS,
    FLAGS,
    LISTING,
    MEASURES,
    READERS,
    SIZE,
    Spreadsheet,
    read_spreadsheet,
)
from glaive_gcs.jobs.request import NO, Reader

FORMAT = 1
TABLES = {"weapon": "weapons", "bow": "bows", "armor": "armor", "mini": "mini"}
"""Each kind's table in a TOML file."""

MINI_KEYS = {name.removesuffix("_"): each for name, each in MiniSettings.settings.items()}
_ENOUGH = {"like", "rating", "dr"}
"""The settings that `design` accepts in place of any measurement."""

_GUESSED = (
    "read as {}, since an earlier glaive-gcs seems to have added to it so; check the names, and "
    "save the file as UTF-8"
)


class ListedDesign(NamedTuple):
    kind: str
    name: str
    values: Mapping[str, object]
    line: int | None = None
    """The line of a spreadsheet's row."""
    file: TomlFile | None = None

    def line_of(self, key: str) -> int | None:
        """The line of a key, or of the design itself if it lacks that key."""
        return self.file.line_of([TABLES[self.kind], self.name, key]) if self.file else self.line


def design_ware(design: Design) -> Ware:
    item, override, estimate = design.item, design.override, design.estimate
    return Ware(item, override, one_rating=True, stock_known=False, estimate=estimate)


def design_wares(path: PurePath, data: bytes, library: Library) -> list[Ware]:
    designs, doubts = _designs(path, data)
    if not designs:
        raise GlaiveError(
            "this file lists no designs; add one with glaive-gcs design ... --library"
        )
    warnings = tuple(str(doubt.in_file(path)) for doubt in doubts)
    try:
        wares = (_ware(each, library) for each in designs)
        return [ware._replace(warnings=warnings + ware.warnings) for ware in wares]
    except GlaiveError as error:
        # A doubt may well be the cause, as when the weights are under a heading we do not know.
        problem = ". Also, ".join([error.problem, *(doubt.message for doubt in doubts[:1])])
        raise GlaiveError(problem, line=error.line) from None


def decode_designs(path: PurePath, data: bytes) -> TextFile:
    try:
        return decode(data)
    except GlaiveError as error:
        excel = '. In Excel, choose Save As and the type "CSV UTF-8 (Comma delimited)"'
        advice = "" if path.suffix.lower() == ".toml" else excel
        raise GlaiveError(error.problem + advice, line=error.line) from None


def _designs(path: PurePath, data: bytes) -> tuple[list[ListedDesign], list[GlaiveError]]:
    try:
        text = decode_designs(path, data).text
    except GlaiveError:
        # Format 1 left files in mixed encodings. The only sign is a design that is spelt as ours.
        if file := as_format_1_read(data):
            with suppress(GlaiveError):
                designs, doubts = _listed(path, file.text)
                if any(map(_is_spelt_as_ours, designs)):
                    return designs, [GlaiveError(_GUESSED.format(file.encoding.upper())), *doubts]
        raise
    return _listed(path, text)


def _listed(path: PurePath, text: str) -> tuple[list[ListedDesign], list[GlaiveError]]:
    if path.suffix.lower() == ".toml":
        require_designs(file := parse_toml(path, text))
        return [
            ListedDesign(kind, name, values, file=file)
            for kind, table in TABLES.items()
            for name, values in file.data.get(table, {}).items()
        ], []
    table = read_spreadsheet(text)
    return list(_in_table(table)), list(table.doubts())


def _is_spelt_as_ours(listed: ListedDesign) -> bool:
    measures = [str(listed.values[key]) for key in MEASURES if key in listed.values]
    in_our_units = all(re.fullmatch("[0-9./]+ (lb|ft)", each) for each in measures)
    return bool(listed.kind and in_our_units and (measures or listed.values.keys() & _ENOUGH))


def require_designs(file: TomlFile) -> None:
    for key, table in file.data.items():
        if key == "format":
            _require_format(table, file.line_of([key]))
        elif key not in TABLES.values():
            advice = suggestion(key, ["format", *TABLES.values()])
            raise file.error([key], f"a file of designs has no {shown(key)}; {advice}")
        elif not isinstance(table, dict) or not all(type(v) is dict for v in table.values()):
            raise file.error([key], f'give each design a table, like [{key}."Its name"]')


def _in_table(table: Spreadsheet) -> Iterator[ListedDesign]:
    for row in filterfalse(table.is_total, table.rows):
        values = table.values(row)
        own = [f"{key}: {values.pop(key)}" for key in list(values) if key not in COLUMNS]
        if own:
            values["notes"] = "; ".join(filter(None, (values.get("notes"), *own)))
        _require_format(values.pop("format", FORMAT), row.first)
        name, kind = " ".join(values.pop("name", "").split()), values.pop("kind", "").lower()
        kind = {"armour": "armor", "shield": "armor"}.get(kind, kind)
        # An unticked box is an empty cell, which says nothing of the design's kind.
        unticked = {key for key in (*FLAGS, "thrown") if values.get(key, "").lower() in NO}
        values = {key: value for key, value in values.items() if key not in unticked}
        if kind == "crossbow":
            if "crossbow" in unticked:
                problem = "kind says crossbow, but the crossbow column says no; change one"
                raise GlaiveError(problem, line=row.first)
            kind, values["crossbow"] = "bow", "yes"
        if kind and kind not in READERS:
            raise GlaiveError(f"kind: {not_a_choice(kind, READERS)}", line=row.first)
        yield ListedDesign(kind, name, values, row.first)


def _require_format(version: object, line: int | None) -> None:
    if str(version) != str(FORMAT):
        problem = f"format {shown(version)} is not one that we know; write {FORMAT}, or upgrade"
        raise GlaiveError(problem, line=line)


def _ware(listed: ListedDesign, library: Library) -> Ware:
    try:
        if not listed.name.strip():
            raise GlaiveError("a design needs a name")
        kind = listed.kind or _likely_kind(listed, library)
        readers = READERS.get(kind) or {key: each.read for key, each in MINI_KEYS.items()}
        values = _read(listed, {**readers, **LISTING})
        ware = _designed(kind, {**values, "name": listed.name}, library)
    except GlaiveError as error:
        problem = f"{shown(listed.name)}: {error.problem}" if listed.name else error.problem
        raise GlaiveError(problem, line=error.line or listed.line_of("")) from None
    listing = {"cost" if key == "price" else key: values[key] for key in LISTING if key in values}
    if problem := ignored_location(values.get("locations", ()), None):
        ware = ware._replace(warnings=(*ware.warnings, f"{shown(listed.name)}: {problem}"))
    return ware._replace(item=replace(ware.item, **listing))


def _likely_kind(listed: ListedDesign, library: Library) -> str:
    if like := listed.values.get("like"):
        return design_kind(library.assessor.catalog.pattern(str(like)))
    fitting = (kind for kind in READERS if listed.values.keys() <= {*READERS[kind], *LISTING})
    return next(fitting, "weapon")


def _read(listed: ListedDesign, settings: Mapping[str, Reader]) -> dict[str, Any]:
    values = {}
    for key, value in listed.values.items():
        if key not in settings:
            problem = f"this kind of design has no {shown(key)}; {suggestion(key, settings)}"
            raise GlaiveError(problem, line=listed.line_of(key))
        try:
            values[key] = settings[key](value)
        except ValueError as error:
            raise GlaiveError(f"{key}: {error}", line=listed.line_of(key)) from None
    return values


def _designed(kind: str, values: dict[str, Any], library: Library) -> Ware:
    """The ware, made for someone of ordinary ST for its size, whoever the library is for."""
    if kind == "mini":
        asked = MiniSettings(**{it.name: values.get(key) for key, it in MINI_KEYS.items()})
        return mini_ware(design_mini(asked, values["name"], library.fighter.ruleset.edition))
    size_modifier, catalog = values.get(SIZE, 0), library.assessor.catalog
    maker = library.assessor.fighter(plain_character(ordinary_st(size_modifier), size_modifier))
    design = suited(design_of(kind, values, catalog, maker), values, None)
    item, override = design.item, design.override
    estimate = design.priced(catalog, size_modifier)
    if size_modifier:
        override = replace(override, made_for_sm=size_modifier)
    if kind == "bow" and "rating" not in values:
        item, override = replace(item, rated_st=None), replace(override, bow_st=None)
    return design_ware(design._replace(item=item, override=override, estimate=estimate))


def mini_ware(weapon: MiniWeapon) -> Ware:
    """A GLAIVE Mini weapon is in the Basic Set's terms already, so no library converts it."""
    weight_lb = weapon.weight_lb
    modes = tuple(_mode(weapon, blow) for blow in weapon.blows)
    item = Item(weapon.name, 0, weight_lb, weight_lb, modes=modes)
    stock = zip(modelled_weapons(item, None), weapon.blows, strict=True)
    rows = [_with_marks(row, weapon, blow) for (_, row), blow in stock]
    summary = "; ".join(
        f"{listed_damage(blow) or ''} {blow.damage_type}, reach {format_reach(weapon.reach)}, "
        f"Parry {blow.parry}, ST {weapon.min_st}{blow.mark}".strip()
        for blow in weapon.blows
    )
    return Ware(
        item,
        ItemOverride(),
        row={"weapons": rows},
        stock_known=False,
        warnings=tuple(f"{item.name}: {warning}" for warning in weapon.warnings),
        estimate=weapon.estimate,
        ordinary=summary,
    )


def _mode(weapon: MiniWeapon, blow: MiniAttack) -> AttackMode:
    touch = blow.add is None
    return AttackMode(
        usage="Touch" if touch else blow.stroke.title(),
        st_damage=None if touch else "swing" if blow.stroke == "swing" else "thrust",
        listed_damage=None if blow.add is None else Dice(0, blow.add),
        damage_type=blow.damage_type,
        skills=tuple(weapon.skills),
        min_st=weapon.min_st,
        two_handed=bool(blow.mark),
        reach=(min(weapon.reach, 1), weapon.reach),
    )


def _with_marks(row: Row, weapon: MiniWeapon, blow: MiniAttack) -> Row:
    """GCS drops a § or an S, so those two go in the attack's notes."""
    for default in row["defaults"]:
        if penalty := weapon.skills.get(default.get("name")):
            default["modifier"] = penalty
    notes = (
        readiness_note(weapon, blow) if blow.mark == "§" else "",
        S_PARRY if blow.parry == "0S" else "",
    )
    return row | {
        "type": "melee_weapon",
        "strength": f"{weapon.min_st}{blow.mark.replace('§', '†')}",
        "parry": blow.parry.removesuffix("S"),
        "usage_notes": "; ".join(filter(None, notes)),
    }
