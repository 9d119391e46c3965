"""Measures of an assessed attack: how hard it hits beside others, and how long it takes to load."""

from collections.abc import Callable
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import AssessedMode, Assessment
from glaive_gcs.core.catalog.profile import Method
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import Number

STOCK_TURNS = {
    Method.THROWN: 1,
    Method.SPEAR_THROWER: 1,
    Method.SLING: 2,
    Method.BOW: 2,
    Method.CROSSBOW: 4,
}
_STOCK_COCKING = 2


class Best(NamedTuple):
    item: Item
    mode: AssessedMode
    mean: Number


def hardest_hitting(assessment: Assessment, among: Callable[[AssessedMode], bool]) -> Best | None:
    attacks = (
        Best(each.item, mode, mode.stats.damage.dice.mean)
        for each in assessment.items
        for mode in each.modes
        if mode.stats.damage and among(mode)
    )
    return max(attacks, key=lambda attack: attack.mean, default=None)


def gain_over_stock(mode: AssessedMode) -> Number | None:
    """The gain in mean damage. None if either figure is missing or is not dice."""
    stock, damage = stock_dice(mode.source), mode.stats.damage
    return damage.dice.mean - stock.mean if damage and stock else None


def stock_dice(mode: AttackMode) -> Dice | None:
    try:
        return Dice.parse(mode.stock_damage)
    except GlaiveError:
        return None


def listed_turns(mode: AssessedMode) -> int | None:
    """Turns to load: the sheet's figure, else the Basic Set's. None for a melee attack."""
    if mode.method not in STOCK_TURNS:
        return None
    listed = mode.source.reload_seconds
    return STOCK_TURNS[mode.method] if listed is None else listed


def ready_turns(mode: AssessedMode) -> int | None:
    """`listed_turns`, but with GLAIVE's time to cock a crossbow. None if that takes a winch."""
    turns, draw = listed_turns(mode), mode.stats.draw
    if turns is None or not mode.stats.usable:
        return None
    if mode.method is Method.CROSSBOW and draw:
        if draw.cock_seconds is None:
            return None
        turns += draw.cock_seconds - _STOCK_COCKING
    return max(turns, 0)
