"""The roll, the hours and the price of making one item."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.odds import LEAST_SKILL, success_odds
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.smithing.build import LEAST_POWER_HOURS, Build
from glaive_gcs.house.smithing.effects import Effects
from glaive_gcs.house.smithing.materials import (
    FINE_EDGELESS_PRICE,
    FINE_SWORD_PRICE,
    MOST_PRICE_CUT_PERCENT,
    PRICE_PERCENT_PER_POINT,
    Quality,
    Ware,
    grade_of,
)
from glaive_gcs.house.smithing.purchases import LEGENDARY_ENCHANTMENT_POWER
from glaive_gcs.house.smithing.smith import Smith, faults, point_budget

LB_PER_KG = 2
HOURS_PER_DAY = 8

_HOURS_PER_KG = {Ware.MELEE: 16, Ware.RANGED: 24, Ware.ARMOR: 2, Ware.SHIELD: 2, Ware.JEWELRY: 16}
_LEATHER_HOURS_PER_KG = 4
_SAVED_PER_PENALTY = Fraction(8, 100)


class WorkOrder(NamedTuple):
    build: Build
    smith: Smith
    weight_lb: Number
    """The weight of the ordinary iron item."""
    base_price: Number | None = None
    time_bonus: int = 0
    """The modifier to the roll: above 0 for taking longer, below for hurrying."""


class ForgePlan:
    def __init__(self, order: WorkOrder) -> None:
        """Raises `GlaiveError`, naming the rule, for an order that cannot be made."""
        if broken := faults(order.build, order.smith):
            raise GlaiveError(". ".join(map(str, broken)))
        self.order, self.working = order, Working()
        self.roll = _roll(order, self.working)
        self.chance = success_odds(self.roll).success
        self.hours = _hours(order, self.working)
        self.days = Fraction(self.hours) / HOURS_PER_DAY
        self.effects = Effects(order.build, self.working)
        self.price_factor = _price_factor(order.build, self.working)
        self.cost = None if order.base_price is None else order.base_price * self.price_factor
        self.weight_lb = order.weight_lb * self.effects.weight_factor
        self.points_allowed = _points_allowed(order.build, order.smith)
        legendary = LEGENDARY_ENCHANTMENT_POWER if order.build.is_legendary else None
        self.enchantment_power = order.smith.skill if order.build.powers else legendary
        self.cautions = tuple(_cautions(order, self.roll))


def _roll(order: WorkOrder, working: Working) -> int:
    build, smith, material = order.build, order.smith, order.build.material
    for_metal = material.skill_modifier, smith.untrained_penalty(material)
    parts = (smith.skill, build.quality.roll_modifier, order.time_bonus, *for_metal)
    formula = "skill {}, quality {}, time {}, material {}, untrained {}"
    return working.note("Roll", sum(parts), formula, *parts)


def _hours(order: WorkOrder, working: Working) -> Number:
    build, kg = order.build, Fraction(order.weight_lb) / LB_PER_KG
    leather = build.pattern.leather and not build.ware.is_weapon
    rate = _LEATHER_HOURS_PER_KG if leather else _HOURS_PER_KG[build.ware]
    handling = Fraction(100 + build.material.time_percent, 100)
    hours: Number = kg * rate * handling
    formula = "{} kg × {} × {} for {}"
    working.note("Base hours", hours, formula, kg, rate, handling, build.material.name)
    least = LEAST_POWER_HOURS if build.powers else 0
    if build.powers:
        squares = sum(power.power_points**2 for power in build.powers)
        hours = max(hours * squares, least)
        working.note("With powers", hours, "× {}, each one's points squared; at least 8", squares)
    bonus = order.time_bonus
    trade = 1 + (bonus if bonus >= 0 else bonus * _SAVED_PER_PENALTY)
    hours = max(hours * trade, least)
    return working.note("Hours", hours, "× {} for a time modifier of {}", trade, bonus)


def _price_factor(build: Build, working: Working) -> Fraction:
    quality = _quality_price(build)
    percent = max(PRICE_PERCENT_PER_POINT * build.net_points, -MOST_PRICE_CUT_PERCENT)
    factor = quality * Fraction(100 + percent, 100)
    formula = "× {} for quality, and 25% of that for each of {} points, at most 75% off"
    return working.note("Price factor", factor, formula, quality, build.net_points)


def _quality_price(build: Build) -> int:
    pattern = build.pattern
    if (build.ware, build.quality) == (Ware.MELEE, Quality.FINE):
        if pattern.sword:
            return FINE_SWORD_PRICE
        if pattern.damage_types and DamageType.CUTTING not in pattern.damage_types:
            return FINE_EDGELESS_PRICE
    return grade_of(build.ware, build.quality).price_factor


def _points_allowed(build: Build, smith: Smith) -> int:
    """The enhancement points on offer, counting all of the material's, used or not."""
    own = build.material.enhancement_points
    budget = point_budget(build, smith) - build.material_points + own
    return budget if build.quality.is_very_fine else min(budget, max(own, 0))


def _cautions(order: WorkOrder, roll: int) -> Iterator[str]:
    build, material = order.build, order.build.material
    if roll < LEAST_SKILL:
        yield f"No roll is possible below {LEAST_SKILL}; take more time or aim lower."
    if penalty := order.smith.untrained_penalty(material):
        yield f"The roll is at {penalty} without skill {material.trained_at} in {material.name}."
    if build.is_improved and build.quality.is_very_fine:
        yield "A failed roll breaks the item near the end of the work and wastes its points."
    if (owed := build.net_points - point_budget(build, order.smith)) > 0:
        yield f"In {material.name} it falls {owed} EP short of iron; the GM picks the flaws."
