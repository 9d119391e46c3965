"""What armor weighs, what it costs, and what it takes to make."""

from collections.abc import Sequence
from typing import NamedTuple

from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.layered_armor.coverage import Coverage
from glaive_gcs.rules.layered_armor.materials import Material
from glaive_gcs.rules.working import Working


class Outlay(NamedTuple):
    weight_lb: Number
    cost: Number
    materials_cost: Number
    labor_hours: Number


def outlay(
    materials: Sequence[Material], coverage: Coverage, size_multiplier: Number, working: Working
) -> Outlay:
    """For one layer of each material over the same coverage."""
    working.note("Coverage (%)", coverage.percent, "{}", ", ".join(coverage.parts) or "no area")

    def total(quantity: str, rates: list[Number]) -> Number:
        amount = sum(rates) * coverage.percent * size_multiplier
        formula = "(" + " + ".join(["{}"] * len(rates)) + ") per 1% × {} × Size Multiplier {}"
        working.note(quantity, amount, formula, *rates, coverage.percent, size_multiplier)
        return amount

    return Outlay(
        total("Weight (lb)", [material.weight_lb for material in materials]),
        total("Cost ($)", [material.cost for material in materials]),
        total("Materials ($)", [material.materials_cost for material in materials]),
        total("Labor (hours)", [material.labor_hours for material in materials]),
    )
