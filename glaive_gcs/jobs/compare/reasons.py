"""Why an attack changes, and what would mend a loss, in words that can be read out."""

from collections.abc import Iterator, Sequence
from math import inf

from glaive_gcs.core.assess.assessment import Assessment
from glaive_gcs.core.campaign.stock import KEPT, KINDS, AttackKind
from glaive_gcs.core.catalog.profile import Method
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.stats import Damage, Draw
from glaive_gcs.core.rules.weapon import Balance, total_bonus
from glaive_gcs.core.rules.weapon_search import WEAPON_KINDS, Candidate
from glaive_gcs.core.text.advice import assigned
from glaive_gcs.jobs.compare.attacks import (
    Aspect,
    Computed,
    Difference,
    Pair,
    Side,
    cannot_fence,
    differences_of,
)
from glaive_gcs.jobs.fit import best_within, kind_of
from glaive_gcs.views.phrases import pounds, signed

# The steps of an attack's working that lead to each aspect, causes before their effects.
_STEPS: dict[Aspect, tuple[str, ...]] = {
    "damage": ("Effective Combat ST", "Swing effect", "Damage Add", "Firing ST", "Base damage"),
    "skill": ("Effective Load ST", "Wield ST", "Bow Load ST"),
    "ready": ("Effective Load ST", "Bow Load ST", "Recovery", "Penalty per Ready", "Ready Penalty"),
    "range": ("Firing ST", "Velocity"),
}
_STOCK_ST_CAP = 3
_BAD_GRIPS = frozenset({"wrong-size", "short-weapon", "short-hilt"})
_NOUNS = {"fencing": "fencing sword", "axe": "axe or mace", "two-handed-axe": "great axe or maul"}


def reason_for(pair: Pair, differences: Sequence[Difference]) -> str | None:
    """Why the large differences arise. None if there are none, or no figure shows a cause."""
    large = [each for each in differences if each.large]
    ways = {(each.aspect, each.better) for each in large}
    causes: list[str] = []
    before = pair.before
    # One thing changes at a time: first stock to plain GLAIVE, then each setting.
    for setting, after in pair.steps:
        step, before = pair._replace(before=before, after=after), after
        moved = [each for each in differences_of(step) if (each.aspect, each.better) in ways]
        if not setting:  # Against stock, range has the same causes as the rest.
            moved = [each for each in moved if each.aspect != "range"] or moved
        details = [*dict.fromkeys(reason for each in moved for reason in _reasons(step, each))]
        how = f"with {setting}, {' and '.join(details)}" if details else f"it is due to {setting}"
        causes += [how] if setting and moved else details
    return "; ".join(causes) or None


def _reasons(pair: Pair, difference: Difference) -> Iterator[str]:
    before, after = pair.before.computed, pair.after.computed
    if after is None:
        yield KEPT.reason
    elif pair.after.unusable_because:
        cause, _, figures = pair.after.unusable_because.partition(": ")
        yield f"{cause} ({figures})" if figures else cause
    elif before is not None:
        yield from _between_settings(before, after, difference.aspect)
    elif difference.aspect != "damage":
        yield from _handling_reasons(after, difference)
    elif (damage := after.mode.stats.damage) and pair.before.dice:
        gains, modes = bool(difference.better), (pair.listed, after.mode.source)
        dice = damage.dice.plus(-damage.bonus)
        had, has = (total_bonus(it.damage_bonuses, dice.mean, dice.number) for it in modes)
        bonus = has - had  # The rules may grant a bonus, or take one away.
        if bonus > 0 if gains else bonus < 0:
            yield from _bonuses(*modes)
        rest = damage.dice.mean - pair.before.dice.mean - bonus
        if gains and any("Arm ST" in step.formula for step in after.mode.stats.working):
            yield "Arm ST now counts, which the sheet's own figure leaves out"
        elif rest > 0 if gains else rest < 0:
            yield _damage(after, damage, gains=gains)
            yield from _extras(after, pair.before.dice, damage, gains=gains)


def _between_settings(before: Computed, after: Computed, aspect: Aspect) -> Iterator[str]:
    was, now = ("detailed-damage" in each.mode.stats.special for each in (before, after))
    if aspect == "damage" and was != now:
        yield "its weight now adds to " + ("ST, not to the roll" if now else "the roll, not to ST")
        return
    was, now = ("tiny-weapon" in each.mode.stats.special for each in (before, after))
    if aspect == "range" and was != now:
        yield f"the range cut for tiny weapons is {'on' if now else 'off'}"
        return
    old, new = (
        {step.quantity: step.result_text for step in each.mode.stats.working}
        for each in (before, after)
    )
    shared = (name for name in _STEPS.get(aspect, ()) if name in old and name in new)
    moved = [name for name in shared if old[name] != new[name]]
    # A change of edition moves both Load ST and Recovery, and neither is the cause of the other.
    causes = moved[:1] + [name for name in moved[1:] if name == "Recovery"]
    yield from (f"{name} goes from {old[name]} to {new[name]}" for name in causes)
    if aspect == "damage":
        yield from _bonuses(before.mode.source, after.mode.source)


def _bonuses(before: AttackMode, after: AttackMode) -> Iterator[str]:
    had, has = before.damage_bonuses, after.damage_bonuses
    yield from (f"it loses the bonus from {b.source}" for b in had if b.amount and b not in has)
    yield from (f"it gains a bonus from {b.source}" for b in has if b.amount and b not in had)


def _damage(after: Computed, damage: Damage, *, gains: bool) -> str:
    stats, method = after.mode.stats, after.mode.method
    if stats.draw:
        return _bow_damage(stats.draw, crossbow=method is Method.CROSSBOW, gains=gains)
    if method is Method.SLING:
        return "a sling's damage now comes from its stone more than from ST"
    if "unarmed-swing" in stats.special:
        return "a limb's swing is now worked out from thrust"
    if "gauntlet" in stats.special:
        return "a punch in gauntlets uses 4/5 of ST, in place of any +1 for them"
    if method is Method.PUNCH:
        return "a punch uses only 2/3 of ST"
    if method in (Method.KICK, Method.STRIKER):
        return f"it is worked out afresh from thrust, which is {damage.base}"
    return _weapon_damage(after, damage, gains=gains)


def _bow_damage(draw: Draw, *, crossbow: bool, gains: bool) -> str:
    assumed = "assumed to be " if draw.rating_assumed else ""
    bow = f"its draw ({assumed}Load ST {format_number(draw.bow_load_st)})"
    archer = f"the archer's Load ST {format_number(draw.archer_load_st)}"
    if crossbow:
        return f"a crossbow's damage now comes from {bow} alone"
    if draw.overdrawn and gains:
        return f"a stronger archer now shoots harder, and {archer} bends it to its limit"
    if draw.overdrawn:
        return f"{bow} is too light for {archer}"
    if draw.bow_load_st > draw.archer_load_st and not gains:
        return f"{bow} is too heavy for {archer}"
    return f"damage now comes from {archer}, whatever the kind of bow"


def _weapon_damage(after: Computed, damage: Damage, *, gains: bool) -> str:
    source, stats = after.mode.source, after.mode.stats
    hurled = after.mode.method is Method.SPEAR_THROWER
    weight = "the dart" if hurled else pounds(after.assessed.profile.weight_lb)
    listed, swung = source.listed_damage or Dice(0), source.st_damage == "swing"
    one_hand = not (gains or hurled or stats.grip.two_handed)
    adds = f"{weight} adds {damage.add:+} where stock rules add {signed(listed.add)}"
    if not gains and listed.number:
        return f"the {damage.add:+} for its weight replaces the extra {listed} that the sheet lists"
    if not gains and "whip" in stats.special:
        return f"only part of a whip's weight counts, and adds {damage.add:+} to a thrust"
    if not gains and any(step.formula.startswith("capped") for step in stats.working):
        return f"weight adds at most 2/3 of ST, which is {damage.add:+} to a thrust"
    if swung and gains:
        return f"a {stats.attack} is now a thrust plus weight, and {adds}"
    if swung:
        st = f"ST {format_number(after.combat_st)}{' in one hand' * one_hand}"
        return f"a {stats.attack} now depends on weight, and {weight} is light for {st}"
    reasons = ["one hand uses only 4/5 of ST"] if one_hand else []
    if damage.add > listed.add if gains else damage.add < listed.add:
        reasons.append(adds)
    return ", and ".join(reasons) or f"{weight} adds {damage.add:+} to a thrust of {damage.base}"


def _extras(after: Computed, stock: Dice, damage: Damage, *, gains: bool) -> Iterator[str]:
    """Lesser causes that move damage the same way: stock's cap on ST, and bonuses per die."""
    source = after.mode.source
    st_cap = _STOCK_ST_CAP * (source.min_st or 0)
    if gains and 0 < st_cap < after.combat_st:
        yield f"stock rules count only {st_cap} of ST with it"
    per_die = sum(bonus.amount for bonus in source.damage_bonuses if bonus.unit == "per-die")
    gained = per_die * (damage.dice.number - stock.number)
    if gained >= 1 if gains else gained <= -1:
        yield f"its {signed(per_die)} per die counts {damage.dice.number}d, not {stock.number}d"


def _handling_reasons(after: Computed, difference: Difference) -> Iterator[str]:
    stats, weight = after.mode.stats, pounds(after.assessed.profile.weight_lb)
    load = f"Load ST {format_number(stats.load_st)}"
    load += " in that grip" * (stats.load_st != after.fighter.wielder.load_st)
    if difference.aspect == "range":
        yield f"range now comes from {'the draw' if stats.draw else 'ST and weight'}"
    elif difference.aspect == "skill" and difference.better:
        yield "minimum ST no longer applies"
    elif stats.draw and (difference.aspect == "ready" or stats.wield_st <= stats.load_st):
        archer, bow = map(format_number, (stats.draw.archer_load_st, stats.draw.bow_load_st))
        yield f"Load ST {archer} is drawing a bow of Load ST {bow}"
    elif difference.better:
        yield f"{load} is enough for {weight}"
    elif difference.aspect == "skill" and not _BAD_GRIPS.isdisjoint(stats.special):
        yield "its grip does not suit their hands"
    elif difference.aspect == "ready" and stats.wield_st <= stats.load_st:
        yield f"its weight, length and balance are slow to recover at {load}"
    else:
        yield f"{weight} is heavy for {load}"


def advice_for(pair: Pair, assessment: Assessment) -> str | None:
    """Offers a better weapon of the kind that is no slower, or the setting that keeps the old."""
    if pair.after.computed is None:
        return None
    mode = pair.after.computed.mode
    if (kind := kind_of(mode)) is None:
        return _keeping(pair, KINDS[mode.method], assessment.keep_stock) or None
    usual = pair.before.ready_seconds or 0
    # A candidate crossbow's seconds are for cocking alone, and reloading takes two more.
    usual = max(usual - 2, 2) if kind == "crossbow" else usual
    best = best_within(assessment, kind, usual)
    if not best or not (damage := best.stats.damage):
        return f"No {_noun(kind)} suits them. {_keeping(pair)}".strip()
    bonus = total_bonus(mode.source.damage_bonuses, damage.dice.mean, damage.dice.number)
    dice = damage.dice.plus(bonus)
    if not _improves(pair, best, dice):
        return f"No other {_noun(kind)} that suits them hits harder. {_keeping(pair)}".strip()
    handling = _advised_handling(kind, best, pair.after)
    same = " with the same bonuses" if bonus else ""
    return f"A better-fitting {_described(kind, best)} would do {dice}{same}{handling}."


def _keeping(pair: Pair, group: AttackKind | None = None, kept: Sequence[AttackKind] = ()) -> str:
    """The setting that restores the stock figures; empty if the comparison is not with stock."""
    if pair.before.computed:
        return ""
    if group in (None, "melee", *kept):
        setting = f"{assigned(['keep_stock'], True)} for the item"
    else:
        setting = assigned(["keep_stock"], (*kept, group))
    return spelled(f"In `glaive.toml`, {setting} would restore it.")


def _improves(pair: Pair, candidate: Candidate, dice: Dice) -> bool:
    now, stats = pair.after, candidate.stats
    if now.mean is None or dice.mean > now.mean or now.skill_penalty:
        return True
    if stats.fencing == "full" and cannot_fence(now):
        return True
    if stats.flight and now.computed and (draw := now.computed.mode.stats.draw):
        slow = candidate.seconds and (draw.cock_seconds or inf) > candidate.seconds
        return bool(slow) or (dice.mean == now.mean and stats.flight.max_yd > (now.range_yd or 0))
    return candidate.seconds < (now.ready_seconds or 0)


def _noun(kind: str) -> str:
    return _NOUNS.get(kind, kind.replace("handed-", "handed "))


def _described(kind: str, candidate: Candidate) -> str:
    weapon = candidate.weapon
    facts = [pounds(weapon.weight_lb), f"{format_number(weapon.length_ft)} ft"]
    if candidate.rating:
        facts += (f"ST {candidate.rating}", *weapon.features)
    elif len(WEAPON_KINDS[kind].balances) > 1:
        facts.append("semi-balanced" if weapon.balance is Balance.SEMI else str(weapon.balance))
    return f"{_noun(kind)} ({', '.join(facts)})"


def _advised_handling(kind: str, candidate: Candidate, now: Side) -> str:
    """The advised weapon's handling, since that may be its only gain over theirs."""
    stats, seconds = candidate.stats, candidate.seconds
    facts = [" in two hands" * (kind == "spear") + " at full skill" * bool(now.skill_penalty)]
    if stats.flight:
        facts.append(f"out to {stats.flight.max_yd:,} yd")
        facts += [f"{seconds} s to cock"] * (kind == "crossbow")
    elif seconds or now.ready_seconds:
        facts.append(f"{seconds} s to ready" if seconds else "with no readying")
    return ", ".join(facts)
