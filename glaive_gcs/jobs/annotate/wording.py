"""The notes on an item and its attacks, in the same words that their scripts write."""

from collections.abc import Iterator, Sequence

from glaive_gcs.core.rules.damage import can_exceed_limit, limit_text
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.core.rules.ruleset import Edition
from glaive_gcs.core.rules.stats import AttackStats
from glaive_gcs.core.rules.weapon import Attack

_REASONS = {
    "too heavy": "too heavy to use",
    "the stone is too heavy": "too heavy to use",
    "too strong to draw": "too strong to draw",
    "too slow": "too slow to use",
}
_FENCING = {"too-heavy": "too heavy to fence with", "no-parry": "no fencing parry"}


def label_of(stats: AttackStats) -> str:
    if stats.attack in (Attack.THROW, Attack.SHOOT):
        return "thrown" if stats.attack is Attack.THROW else "shot"
    return "2H " * stats.grip.two_handed + ("thr" if stats.attack is Attack.THRUST else "sw")


def figures_line(attacks: Sequence[AttackStats], edition: Edition, with_dice: bool = True) -> str:
    """`Wield ST 15; sw 2d (ready 1 s); thr 1d; reach 2`."""
    reaches = {stats.reach.hexes for stats in attacks if stats.reach}
    parts = [f"Wield ST {format_number(attacks[0].wield_st)}"]
    parts += (_phrase(stats, edition, len(reaches) > 1, with_dice) for stats in attacks)
    if len(reaches) == 1:
        parts.append(f"reach {format_reach(*reaches)}")
    return "; ".join(dict.fromkeys(filter(None, parts)))


def row_costs(stats: AttackStats, edition: Edition) -> str:
    """Only what matters, for a sheet's own row, whose level holds the skill penalty."""
    return _reason(stats) or ", ".join(_costs(stats, edition))


def readying(stats: AttackStats) -> Iterator[str]:
    """Nothing for a weapon that is ready at once, and at no penalty."""
    if (ready := stats.readying) and (ready.seconds or ready.hasty_penalty):
        hasty = f" at {ready.hasty_penalty}" if ready.hasty_penalty else ""
        yield f"ready {ready.seconds} s{hasty}"


def snap_shot(stats: AttackStats, edition: Edition) -> list[str]:
    """Fourth edition has no such rule."""
    return [f"SS {stats.flight.ss}"] if stats.flight and edition == "3e" else []


def _phrase(stats: AttackStats, edition: Edition, with_reach: bool, with_dice: bool) -> str:
    label = label_of(stats)
    if stats.unusable_because or stats.damage is None:
        return f"{label} {_reason(stats)}"
    label += f" {stats.damage.dice}" * with_dice
    details = ", ".join(_details(stats, edition, with_reach))
    return f"{label} ({details})" if details else label * with_dice


def _reason(stats: AttackStats) -> str:
    cause = (stats.unusable_because or "").partition(":")[0]
    return "" if stats.usable and stats.damage else _REASONS.get(cause, "cannot be used")


def _details(stats: AttackStats, edition: Edition, with_reach: bool) -> Iterator[str]:
    yield from readying(stats)
    if stats.skill_penalty:
        yield f"skill {stats.skill_penalty}"
    if stats.reach and with_reach:
        yield f"reach {format_reach(stats.reach.hexes)}"
    yield from _remarks(stats)
    if flight := stats.flight:
        yield f"{flight.half_damage_yd}/{flight.max_yd} yd"
        yield from snap_shot(stats, edition)
        yield f"Acc {flight.acc} before bonuses"


def _costs(stats: AttackStats, edition: Edition) -> Iterator[str]:
    yield from readying(stats)
    if stats.skill_penalty:
        yield f"skill {stats.skill_penalty} included"
    yield from _remarks(stats)
    yield from snap_shot(stats, edition)
    if can_exceed_limit(stats):
        yield f"impaling limit {limit_text(stats)}"


def _remarks(stats: AttackStats) -> Iterator[str]:
    if stats.fencing in _FENCING:
        yield _FENCING[stats.fencing]
    if "winch" in stats.special:
        yield "needs a winch"
    elif stats.draw and stats.draw.cock_seconds:
        yield f"cock {stats.draw.cock_seconds} s"
