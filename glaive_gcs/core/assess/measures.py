"""Measures of an assessed attack: its stock dice, and how long it takes to load."""

from glaive_gcs.core.assess.assessment import AssessedMode
from glaive_gcs.core.catalog.profile import Method
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.rules.dice import Dice

STOCK_TURNS = {
    Method.THROWN: 1,
    Method.SPEAR_THROWER: 1,
    Method.SLING: 2,
    Method.BOW: 2,
    Method.CROSSBOW: 4,
}
_STOCK_COCKING = 2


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
