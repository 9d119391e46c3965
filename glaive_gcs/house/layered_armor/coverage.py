"""How much armor it takes to cover a body, and what that weighs and costs."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.physique import part_of
from glaive_gcs.core.rules.exact import Number, cube_root
from glaive_gcs.core.rules.wielder import scale_of
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.layered_armor.layers import ArmorMaterial, slug
from glaive_gcs.jobs.request import SettingError

STANDARD_BODY_LB = 150

# The article's "% of total body area". A pair counts as one part.
BODY_PERCENT = {
    "skull": 4,
    "face": 3,
    "neck": 2,
    "shoulders": 3,
    "upper-arms": 6,
    "elbows": 2,
    "forearms": 5,
    "hands": 5,
    "chest": 12,
    "abdomen": 12,
    "hips": 9,
    "groin-only": 1,
    "thighs": 14,
    "knees": 3,
    "calves": 12,
    "feet": 7,
}
_JOINTS = ("shoulders", "elbows", "hips", "knees")

_LOCATIONS: dict[str, tuple[str, ...]] = {
    "all": tuple(BODY_PERCENT),
    "torso": ("chest", "abdomen"),
    "groin": ("hips", "groin-only"),
    "arm": ("shoulders", "upper-arms", "elbows", "forearms"),
    "leg": ("thighs", "knees", "calves"),
    "head": ("skull",),
    "foot": ("feet",),
    "calf": ("calves",),
    "vitals": (),
    "eye": (),
}

# The lightest body in each row of the Size Multiplier table, which climbs from 0.5 by 0.05.
_ROW_STARTS_LB = (
    *(50, 58, 66, 75, 84, 93, 103, 113, 123, 134, 145),
    *(157, 168, 179, 192, 204, 216, 229, 242, 256, 269),
)
_TABLE_END_LB = 282


class Coverage(NamedTuple):
    parts: tuple[str, ...]
    """Keys of `BODY_PERCENT`, from head to foot."""
    unmeasured: tuple[str, ...] = ()
    """Locations that the article gives no share, such as a tail."""

    @property
    def percent(self) -> int:
        return sum(BODY_PERCENT[part] for part in self.parts)

    @property
    def joints(self) -> tuple[str, ...]:
        """Where plates leave gaps."""
        return tuple(part for part in self.parts if part in _JOINTS)


WHOLE_BODY = Coverage(tuple(BODY_PERCENT))


def coverage_of(locations: Iterable[str], body_plan: Collection[str] = ()) -> Coverage:
    """What hit locations or body parts cover. `body_plan` holds the wearer's location ids."""
    table = {part: (part,) for part in BODY_PERCENT} | _LOCATIONS
    if "abdomen" in body_plan:  # Then it is no part of the torso, and may include the groin.
        lower = () if "groin" in body_plan else _LOCATIONS["groin"]
        table |= {"torso": ("chest",), "abdomen": ("abdomen", *lower)}
    covered: set[str] = set()
    unmeasured = []
    for location in dict.fromkeys(locations):
        key = slug(location)
        spellings = [name for name in (key, f"{key}s", key.removesuffix("s")) if name in table]
        if spellings:
            covered.update(table[spellings[0]])
        else:
            unmeasured.append(location)
    return Coverage(tuple(part for part in BODY_PERCENT if part in covered), tuple(unmeasured))


def chosen_coverage(locations: Collection[str]) -> Coverage:
    """Coverage for a new design: the whole body unless locations are given, all of them known."""
    coverage = coverage_of(locations) if locations else WHOLE_BODY
    if coverage.unmeasured:
        known = ", ".join(["torso", "arms", "legs", "groin", *BODY_PERCENT])
        raise GlaiveError(f"{coverage.unmeasured[0][:40]!r} is not a body part; use {known}")
    if not coverage.parts:
        raise GlaiveError("the vitals and eyes have no area of their own; cover the chest or face")
    return coverage


def locations_under(coverage: Coverage, body_plan: Collection[str]) -> list[str]:
    """The hit locations that it covers. GCS has no way to armor part of one."""
    parts = {at: coverage_of([at], body_plan).parts for at in body_plan}
    parts = {at: own or coverage_of([part_of(at)], body_plan).parts for at, own in parts.items()}
    covered = [at for at, own in parts.items() if own and set(own) <= set(coverage.parts)]
    left = set(coverage.parts).difference(*(parts[at] for at in covered))
    if coverage != WHOLE_BODY and left:
        problem = f"GCS would ignore the {', '.join(sorted(left))}, which is no whole hit location"
        raise SettingError(f"`locations`: {problem}; use {', '.join(filter(parts.get, parts))}")
    return covered + ["vitals"] * ("vitals" in body_plan and "chest" in coverage.parts)


def size_multiplier(
    body_weight_lb: Number | None, working: Working, size_modifier: int = 0
) -> Fraction:
    """What a wearer's build does to weight and cost. With no body weight, it goes by size."""
    if body_weight_lb is None:
        scale = scale_of(size_modifier)
        return working.note("Size Multiplier", scale**2, "no body weight, so 150 lb × {}³", scale)
    if body_weight_lb <= 0:
        raise GlaiveError("a body weight must be above 0, such as 150 lb")
    if _ROW_STARTS_LB[0] <= body_weight_lb <= _TABLE_END_LB:
        row = bisect_right(_ROW_STARTS_LB, body_weight_lb) - 1
        multiplier, formula = Fraction(10 + row, 20), "from the table at {} lb"
    else:
        multiplier = cube_root(Fraction(body_weight_lb) / STANDARD_BODY_LB) ** 2
        formula = "({} lb / 150)^(2/3)"
    return working.note("Size Multiplier", multiplier, formula, body_weight_lb)


class Outlay(NamedTuple):
    weight_lb: Number
    cost: Number
    materials_cost: Number
    labor_hours: Number


def outlay(
    materials: Sequence[ArmorMaterial], coverage: Coverage, size: Number, working: Working
) -> Outlay:
    """The weight, cost and labor of one layer of each material, at this Size Multiplier."""
    working.note("Coverage (%)", coverage.percent, "{}", ", ".join(coverage.parts) or "no area")

    def total(quantity: str, rates: list[Number]) -> Number:
        amount = sum(rates) * coverage.percent * size
        formula = "(" + " + ".join(["{}"] * len(rates)) + ") per 1% × {} × Size Multiplier {}"
        return working.note(quantity, amount, formula, *rates, coverage.percent, size)

    return Outlay(
        total("Weight (lb)", [material.weight_lb for material in materials]),
        total("Cost ($)", [material.cost for material in materials]),
        total("Materials ($)", [material.materials_cost for material in materials]),
        total("Labor (hours)", [material.labor_hours for material in materials]),
    )
