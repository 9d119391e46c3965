"""The hit location table of a live sheet: its rolls, and the DR that is saved with it.

GCS works DR out from features, but Foundry reads what was last saved, so that is written too. The
table is replaced whole, and the sheet keeps the text of the one that it had.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from glaive_gcs.core.doors import spelled
from glaive_gcs.core.model.annotation import HitTable
from glaive_gcs.core.model.item import Protection
from glaive_gcs.core.rules.odds import LOCATION_PENALTIES, SKULL_DR
from glaive_gcs.formats.blocks import seal_of
from glaive_gcs.formats.gcs import marks
from glaive_gcs.formats.gcs.body import (
    HUMAN_SLOTS,
    PLAN_KEYS,
    RECORD,
    location_id,
    plan_of,
    seal_of_plan,
    slots_of,
    stock_plan,
    text_of_stock_plan,
)
from glaive_gcs.formats.gcs.fields import Row, number, table, tables, text
from glaive_gcs.formats.gcs.sheet import Sheet
from glaive_gcs.formats.gcs.spans import Span
from glaive_gcs.formats.gcs.splice import Spelt, Splicer

_LOWEST_ROLL = 3
_OWN_PLAN = "its body plan is not the usual humanoid's, so it keeps its own hit locations"
_NO_SETTINGS = (
    "it holds no body plan for the rules to change; save it in GCS and `annotate` it again"
)

Adjustments = Mapping[int, Iterable[Protection]]
"""By `Item.key`: the DR that our modifier on that item adds."""


def body_file(wanted: HitTable) -> bytes:
    """For GCS's Body Type settings."""
    plan = {"version": 5, **_rearranged(_humanoid(), wanted)}
    return (json.dumps(plan, indent="\t") + "\n").encode()


class NewTable:
    """What a sheet's table is to become."""

    def __init__(self, sheet: Sheet, wanted: HitTable | None, adjustments: Adjustments) -> None:
        self._sheet, self._adjustments, self._root = sheet, adjustments, sheet.attacks.root
        self._plan = stock = stock_plan(self._root)
        self.warnings: list[str] = []
        if wanted and not table(self._root, "settings"):
            self.warnings.append(spelled(_NO_SETTINGS))
        elif wanted and not sheet.character.hit_locations:
            self._plan = _rearranged(stock or _humanoid(), wanted)
        elif wanted and slots_of(stock) != wanted.slots:
            self.warnings.append(_OWN_PLAN)
        self._is_needed = bool(self._plan) and (self._plan is not stock or bool(adjustments))

    @property
    def has_other_rolls(self) -> bool:
        return slots_of(plan_of(table(self._root, "settings"))) != slots_of(self._plan)

    @property
    def is_written(self) -> bool:
        if not self._is_needed:
            return RECORD not in marks.stored(self._root)
        if text_of_stock_plan(self._root) is None or self.has_other_rolls:
            return False
        return _saved_dr(plan_of(table(self._root, "settings"))) == _saved_dr(self._as_saved)

    @cached_property
    def _as_saved(self) -> Row:
        return _with_dr(self._plan, self._sheet, self._adjustments)

    def write(self, splicer: Splicer, plain: Span) -> Row:
        """Returns the hidden data that undoes it."""
        if not self._is_needed:
            return {}
        place = _place_in(plain.value)
        splicer.put(plain, {place: self._as_saved})
        was, seal = plain.spelling(place) or "", seal_of_plan(self._plan)
        return {RECORD: {"was": was, "seal": seal, "dr": _seal_of_dr(self._sheet)}}


def restore(splicer: Splicer, root: Span, sheet: Sheet) -> None:
    """A table that the player has edited stays, with only its saved DR made stock again."""
    was, record = text_of_stock_plan(root.value), table(marks.stored(root.value), RECORD)
    value: Any = Spelt(was) if was else None
    if (plan := stock_plan(root.value)) and (was is None or record.get("dr") != _seal_of_dr(sheet)):
        value = _with_dr(plan, sheet, {})
    if table(root.value, "settings") and (value or was is not None):
        splicer.put(root, {_place_in(root.value): value})


def put_dr(splicer: Splicer, root: Span, sheet: Sheet) -> None:
    """Brings the saved DR up to the gear that the sheet has now."""
    if plan := plan_of(table(root.value, "settings")):
        splicer.put(root, {_place_in(root.value): _with_dr(plan, sheet, {})})


def _place_in(root: Row) -> tuple[str, str]:
    settings = table(root, "settings")
    return "settings", next((key for key in PLAN_KEYS if table(settings, key)), PLAN_KEYS[0])


def _humanoid() -> Row:
    sides = {"arm": iter(("Right ", "Left ")), "leg": iter(("Right ", "Left "))}
    rows = [
        {"id": at, "choice_name": at.title()}
        | {"table_name": (next(sides[at]) if at in sides else "") + at.title()}
        | {"hit_penalty": LOCATION_PENALTIES[at], "dr_bonus": SKULL_DR * (at == "skull")}
        for at, _ in HUMAN_SLOTS
    ]
    return {"roll": "3d", "locations": rows}


def _rearranged(humanoid: Row, wanted: HitTable) -> Row:
    """Its rows keep their own names, penalties and DR."""
    left, rows, start = list(tables(humanoid, "locations")), [], _LOWEST_ROLL
    for at, slots in wanted.slots:
        row = left.pop([location_id(each) for each in left].index(at))
        rolls = "-".join(dict.fromkeys((str(start), str(start + slots - 1)))) if slots else "-"
        # Foundry would roll a "Neck" that has no roll in place of the vitals.
        if not slots and text(row, "table_name") == "Neck":
            row = row | {"table_name": "Neck (aimed)"}
        rows.append(row | {"slots": slots, "calc": {"roll_range": rolls}})
        start += slots
    return humanoid | {"name": wanted.name, "locations": rows}


def _with_dr(plan: Row, sheet: Sheet, adjustments: Adjustments) -> Row:
    worn = (item for item in sheet.character.items if item.equipped and not item.natural)
    protection = [
        *sheet.traits_dr,
        *(each for it in worn for each in (*sheet.dr_of(it.key), *adjustments.get(it.key, ()))),
    ]

    def saved(plan: Row, outer: Counter[str]) -> Row:
        rows = []
        for row in tables(plan, "locations"):
            at, dr = location_id(row), outer.copy()
            dr["all"] += int(number(row, "dr_bonus"))
            for each in protection:
                if each.location == at:
                    dr[each.against or "all"] += int(each.amount)
            new = {"calc": table(row, "calc") | {"dr": dict(sorted(dr.items()))}}
            if inner := table(row, "sub_table"):
                new["sub_table"] = saved(inner, dr)
            rows.append(row | new)
        return plan | {"locations": rows}

    return saved(plan, Counter())


def _saved_dr(plan: Row) -> list[object]:
    rows = tables(plan, "locations")
    return [(table(it, "calc").get("dr"), _saved_dr(table(it, "sub_table"))) for it in rows]


def _seal_of_dr(sheet: Sheet) -> str:
    """Tells whether the DR that was saved before annotation still holds."""
    return seal_of(repr(_saved_dr(_with_dr(stock_plan(sheet.attacks.root), sheet, {}))))
