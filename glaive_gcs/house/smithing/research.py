"""`forge alloy` and `forge element`: the time and money that a new material takes to discover."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import figure
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.odds import LEAST_SKILL, success_odds
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.smithing.build import custom_materials
from glaive_gcs.house.smithing.materials import IRON, PROPERTIES, Material, material_named
from glaive_gcs.house.smithing.request import AlloyRequest, ResearchRequest
from glaive_gcs.house.smithing.smith import metallurgy_of, smith_skill
from glaive_gcs.jobs.request import SettingError
from glaive_gcs.jobs.roster.sheet import held_to
from glaive_gcs.views.page import Answer, Page, Table, Text, Title
from glaive_gcs.views.phrases import dollars, percent, working_text
from glaive_gcs.views.records import SCHEMA, step_records

ORE_BONUS = 5
MAGIC_BONUS = 10


class Research(NamedTuple):
    material: Material
    penalty: int
    """Taken from Metallurgy, so below 0 it helps."""
    roll: int
    discoveries: int
    monthly_cost: int
    months_per_roll: int
    working: Working
    notes: list[str]

    @property
    def expected_months(self) -> Fraction | None:
        """None when the roll is too low to attempt."""
        rolls = expected_rolls(self.roll, self.discoveries)
        return rolls and rolls * self.months_per_roll

    @property
    def expected_cost(self) -> Fraction | None:
        return self.expected_months and self.expected_months * self.monthly_cost


def research_answer(request: ResearchRequest) -> Answer:
    researcher, like, changes = request.worker(), request.like, request.given_among(PROPERTIES)
    custom = custom_materials(held_to(request.rules, request.smith).assessor_for().campaign)
    model, name = material_named(like, custom) if like else None, request.name or like
    if isinstance(request, AlloyRequest):
        base = material_named(request.base or (model and model.alloy_of) or IRON.name, custom)
        alloy = replace(model or base, name=name or f"an alloy of {base.name}", **changes)
        base_skill = request.base_skill
        if base_skill is None and isinstance(researcher, Character):
            base_skill = smith_skill(researcher, base.name)
        research = research_alloy(base, alloy, metallurgy_of(researcher), base_skill)
    elif model or changes:
        start = model or material_named(IRON.name, custom)
        element = replace(start, name=name or "a new element", **changes)
        helps = request.given_among(("ore", "magic"))
        research = research_element(element, metallurgy_of(researcher), **helps)
    else:
        raise SettingError("say what to research: `like`, or properties such as `time_percent`")
    if months := research.expected_months:
        formula = "{} rolls on average for {} discovery points, × {}"
        inputs = (months / research.months_per_roll, research.discoveries, research.months_per_roll)
        research.working.note("Expected months", months, formula, *inputs)
    return (_record if request.format == "json" else _page)(research, explain=request.explain)


def research_alloy(
    base: Material, alloy: Material, metallurgy: int, base_skill: int | None = None
) -> Research:
    """`base_skill` is the smith's skill in working the base material, if learned."""
    changes = zip(base.property_meps, alloy.property_meps, strict=True)
    number = sum(abs(after - before) for before, after in changes)
    _refuse_if_no_alloy(base, alloy, number)
    working = Working()
    working.note("Modification Number", number, "MEPs moved from {} to {}", base.name, alloy.name)
    # Equal totals make the number even, so the penalty is whole.
    penalty = working.note("Penalty", number * 5 // 2, "2.5 × {}", number)
    if base_skill is None:
        bonus = 0
        note = spelled("The roll has no modifier for skill in {}; give it with `--base-skill`.")
        notes = [note.format(base.name)]
    else:
        bonus, notes = base_skill - base.trained_at, []
        working.note("Bonus", bonus, "skill {} in {} - {}", base_skill, base.name, base.trained_at)
    roll = _roll(metallurgy, penalty, bonus, working)
    return Research(alloy, penalty, roll, number, 200 * number, 1, working, notes)


def research_element(
    element: Material, metallurgy: int, *, ore: bool = False, magic: bool = False
) -> Research:
    """`ore` is a deposit of the mineral at hand; `magic` a mage who can learn to make it."""
    working = Working()
    largest, total = max(map(abs, element.property_meps)), element.meps
    penalty = 3 * largest + total
    working.note("Penalty", penalty, "3 × the largest property {} + the total {}", largest, total)
    discoveries = total if total > 0 else max((1 - total) // 2, 1)
    roll = _roll(metallurgy, penalty, ORE_BONUS * ore + MAGIC_BONUS * magic, working)
    notes = ["A material found by magic can be made only by magic."] if magic else []
    return Research(element, penalty, roll, discoveries, 1000 * largest, 3, working, notes)


def _roll(skill: int, penalty: int, bonus: int, working: Working) -> int:
    formula = "Metallurgy {} - {} + {}"
    return working.note("Roll", skill - penalty + bonus, formula, skill, penalty, bonus)


def expected_rolls(skill: int, discoveries: int) -> Fraction | None:
    """Rolls until `discoveries` successes; a critical success ends it, a critical failure restarts.

    One run lasts until it ends or restarts, so the answer is a run's mean length over its
    chance of not restarting.
    """
    odds = success_odds(skill)
    if not odds.success:
        return None
    eventful = odds.success + odds.critical_failure
    advance = (odds.success - odds.critical_success) / eventful
    run = (1 - advance**discoveries) / (1 - advance) / eventful
    return run / (1 - odds.critical_failure * run)


def _refuse_if_no_alloy(base: Material, alloy: Material, number: int) -> None:
    if base.alloy_of:
        raise GlaiveError(
            f"New alloys: {base.name} is itself an alloy; start from {base.alloy_of} instead"
        )
    if alloy.meps != base.meps:
        raise GlaiveError(
            f"New alloys: {alloy.name} totals {alloy.meps} MEPs, but must keep the {base.meps} "
            f"of {base.name}; balance it, or research it as an element"
        )
    if not number:
        raise GlaiveError(f"New alloys: {alloy.name} must differ from {base.name} in some property")


def _record(research: Research, *, explain: bool) -> dict[str, object]:
    material, months, cost = research.material, research.expected_months, research.expected_cost
    record: dict[str, object] = {
        "schema": SCHEMA,
        "name": material.name,
        "properties": {key: getattr(material, key) for key in PROPERTIES},
        "meps": material.meps,
        "penalty": research.penalty,
        "roll": research.roll,
        "chance": float(success_odds(research.roll).success),
        "discoveries": research.discoveries,
        "months_per_roll": research.months_per_roll,
        "monthly_cost": research.monthly_cost,
        "expected_months": None if months is None else figure(months),
        "expected_cost": None if cost is None else figure(cost),
        "notes": list(research.notes),
    }
    return record | {"working": step_records(research.working)} if explain else record


def _page(research: Research, *, explain: bool) -> Page:
    material, months, cost = research.material, research.expected_months, research.expected_cost
    values = (getattr(material, key) for key in PROPERTIES)
    rows = zip(PROPERTIES, values, material.property_meps, strict=True)
    period = "month" if research.months_per_roll == 1 else f"{research.months_per_roll} months"
    expected = f"never: no roll is possible below {LEAST_SKILL}"
    if months is not None and cost is not None:
        expected = f"{format_number(months, 1)} months and {dollars(round(cost))}"
    figures = {
        "Penalty": f"{-research.penalty} to Metallurgy",
        "Roll": f"{research.roll} ({percent(success_odds(research.roll).success)}), every {period}",
        "Discovery points": str(research.discoveries),
        "Cost": f"{dollars(research.monthly_cost)} a month",
        "Expected": expected,
    }
    return [
        Title(f"Research into {material.name}"),
        Table(("Property", "Value", "MEPs"), [*rows, ("total", "", material.meps)]),
        Table((), list(figures.items())),
        Text(research.notes),
        working_text(research.working if explain else ()),
    ]
