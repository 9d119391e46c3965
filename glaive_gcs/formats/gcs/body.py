"""The body plan, and the DR that features put on it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from glaive_gcs.core.model.item import Protection
from glaive_gcs.core.rules.exact import Number, to_decimal
from glaive_gcs.formats.blocks import seal_of
from glaive_gcs.formats.gcs import marks
from glaive_gcs.formats.gcs.features import Feature
from glaive_gcs.formats.gcs.fields import Row, malformed, number, table, tables, text, texts
from glaive_gcs.formats.gcs.rows import MAX_DEPTH, filled, inert_filled
from glaive_gcs.formats.inert import inert

PLAN_KEYS = ("body_type", "hit_locations")
RECORD = "body"
"""Under a sheet's hidden data: the table that ours replaced."""
HUMAN_SLOTS = (
    *(("eye", 0), ("skull", 2), ("face", 1), ("leg", 2), ("arm", 1), ("torso", 2), ("groin", 1)),
    *(("arm", 1), ("leg", 2), ("hand", 1), ("foot", 1), ("neck", 2), ("vitals", 0)),
)
"""Each row of the usual table, and how many totals of 3d it takes."""
_WORDS = ("id", "choice_name", "table_name", "description", "notes")
_NUMBERS = ("slots", "hit_penalty", "dr_bonus")
PLURALS = {"foot": "feet"} | {part: f"{part}s" for part in ("eye", "arm", "leg", "hand")}
"""As GCA and the first JSON sheets name a human's locations."""
_SINGULAR = {many: one for one, many in PLURALS.items()} | {"wings": "wing", "fins": "fin"}
# Each way of saying "everywhere", and the location that it leaves out.
_EVERYWHERE = {"all": "", "full_body": "", "full_body_except_eyes": "eye"}


class Body(NamedTuple):
    own_dr: Mapping[str, Number]
    """Every location of the plan, with the DR that the plan itself gives it."""
    inner: Mapping[str, str]
    """Each location of a sub-table, and the one that it lies in."""
    is_human: bool = False
    ids: Mapping[str, str] = {}
    """Each location as the plan spells it."""

    def protection(self, features: Iterable[Feature]) -> tuple[Protection, ...]:
        """What one item's features add up to, by location and kind of attack."""
        placed = [(one, self._covered(one.row)) for one in features if one.kind == "dr_bonus"]
        coverage = {part: None for one, parts in placed if not one.modifier for part in parts}
        totals: defaultdict[tuple[str, str, bool], Number] = defaultdict(int)
        for feature, locations in placed:
            against, amount = _against(feature), feature.amount()
            # With no location, a bonus goes wherever the item itself gives DR.
            for location in locations or coverage:
                totals[location, against, bool(feature.modifier) and location in coverage] += amount
        return tuple(Protection(at, dr, kind, added) for (at, kind, added), dr in totals.items())

    def features(self, protection: Iterable[Protection]) -> list[Row]:
        """The fewest that give it. GCS counts a location once in each, so DR is added up first."""
        totals: defaultdict[tuple[str, str], Number] = defaultdict(int)
        for each in protection:
            totals[each.location, each.against] += each.amount
        places: defaultdict[tuple[Number, str], list[str]] = defaultdict(list)
        for (location, against), amount in totals.items():
            places[amount, against].append(inert_filled(self.ids.get(location, location), {}))
        return [
            {"type": "dr_bonus", "locations": where, "amount": to_decimal(amount, 4)}
            | ({"specialization": inert(against)} if against else {})
            for (amount, against), where in places.items()
        ]

    def on_body(self, features: Iterable[Feature]) -> list[Protection]:
        """What traits give the locations that they name."""
        return [
            Protection(at, feature.amount(), _against(feature))
            for feature in features
            if feature.owner.is_trait
            for at in self._covered(feature.row)
            if at in self.own_dr
        ]

    def from_traits(self, features: Iterable[Feature]) -> list[Protection]:
        """The same, on the locations inside those too."""
        found: list[Protection] = []
        for feature in features:
            named = {each.location: each for each in self.on_body([feature]) if each.amount}
            for location, outer in self.inner.items():
                if outer in named:
                    named[location] = named[outer]._replace(location=location)
            found += (named[at] for at in self.own_dr if at in named)
        return found

    def _covered(self, feature: Row) -> Sequence[str]:
        names = texts(feature, "locations")
        if "location" in feature:
            names += (text(feature, "location"),)
        covered = _location_ids(names)
        if covered and covered[0] in _EVERYWHERE:
            outermost = (part for part in self.own_dr if part not in self.inner)
            return [part for part in outermost if part != _EVERYWHERE[covered[0]]]
        return covered


HUMANOID = Body({at: 0 for at, _ in HUMAN_SLOTS} | {"skull": 2}, {}, is_human=True)


def read_body(root: Row) -> Body:
    own_dr: dict[str, Number] = {}
    ids: dict[str, str] = {}
    inner: dict[str, str] = {}

    def add(plan: Row, outer: str, inherited: Number, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise malformed(plan, "sub_table", f"nested at most {MAX_DEPTH} levels deep")
        for location in tables(plan, "locations"):
            name = location_id(location)
            dr = inherited + number(location, "dr_bonus") if "dr_bonus" in location else inherited
            if outer and name not in own_dr:
                inner[name] = outer
            own_dr.setdefault(name, dr)
            ids.setdefault(name, text(location, "id"))
            if "sub_table" in location:
                add(table(location, "sub_table"), name, dr, depth + 1)

    add(plan := stock_plan(root), "", 0, 0)
    is_human = not inner and slots_of(plan) == HUMAN_SLOTS
    return Body(own_dr, inner, is_human, ids) if own_dr else HUMANOID


def plan_of(settings: Row) -> Row:
    return next(filter(None, (table(settings, key) for key in PLAN_KEYS)), {})


def stock_plan(root: Row) -> Row:
    """The sheet's body plan as it would be with nothing of ours."""
    replaced = _replaced_plan(_fitting_record(root))
    return plan_of(table(root, "settings")) if replaced is None else replaced


def text_of_stock_plan(root: Row) -> str | None:
    """None unless the present plan is as we wrote it. Empty if the sheet had none."""
    record = _fitting_record(root)
    return None if _replaced_plan(record) is None else text(record, "was")


def _fitting_record(root: Row) -> Row:
    """Empty unless the present plan is as we wrote it."""
    record = table(marks.stored(root), RECORD)
    is_ours = record and record.get("seal") == seal_of_plan(plan_of(table(root, "settings")))
    return record if is_ours else {}


def _replaced_plan(record: Row) -> Row | None:
    """None if the record is missing or damaged."""
    if not record:
        return None
    with suppress(ValueError):
        plan = json.loads(text(record, "was") or "{}", strict=False)
        return plan if type(plan) is dict else None
    return None


def lost_locations(root: Row) -> list[str]:
    """Those that only our record holds, now that the player has made our table their own."""
    if not (replaced := _replaced_plan(table(marks.stored(root), RECORD))):
        return []
    kept = dict(slots_of(stock_plan(root)))
    return [at for at in dict(slots_of(replaced)) if at not in kept]


def seal_of_plan(plan: Row) -> str:
    """Of all that a player can edit, in a form that a save by GCS leaves alone."""
    rows = [
        [text(row, key).split() for key in _WORDS]
        + [number(row, key) for key in _NUMBERS]
        + [seal_of_plan(table(row, "sub_table")) if row.get("sub_table") else ""]
        for row in tables(plan, "locations")
    ]
    return seal_of(repr([text(plan, "name"), text(plan, "roll").removesuffix("6"), rows]))


def slots_of(plan: Row) -> tuple[tuple[str, Number], ...]:
    return tuple((location_id(row), number(row, "slots")) for row in tables(plan, "locations"))


def location_id(location: Row) -> str:
    name = text(location, "id").lower()
    return _SINGULAR.get(name, name)


@lru_cache(maxsize=256)
def _location_ids(names: tuple[str, ...]) -> tuple[str, ...]:
    """Each once; a word for "everywhere" stands alone."""
    tidy = [name.strip().lower() for name in names if name.strip()]
    everywhere = [name for name in tidy if name in _EVERYWHERE]
    return tuple(dict.fromkeys(_SINGULAR.get(name, name) for name in everywhere[:1] or tidy))


def _against(feature: Feature) -> str:
    if "specialization" not in feature.row:
        return ""
    against = filled(feature.row, "specialization", feature.owner.row).strip().lower()
    return "" if against == "all" else against
