"""The words for each part of an assessment, which every output for people shares."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from glaive_gcs.core.assess.assessment import (
    ArmorStats,
    AssessedItem,
    AssessedMode,
    Assessment,
    Fitted,
    Skipped,
    house_lines,
)
from glaive_gcs.core.assess.protection import SHIELD_LOCATION, body_plan, natural_dr
from glaive_gcs.core.catalog.profile import Basis, Kind
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.rules.damage import can_exceed_limit, limit_text
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.core.rules.odds import SKULL_DR
from glaive_gcs.core.rules.stats import AttackStats, Readying
from glaive_gcs.core.rules.weapon import Attack
from glaive_gcs.core.rules.working import Measure, Step
from glaive_gcs.views.page import Text

NOTHING = "-"


def character_name(assessment: Assessment) -> str:
    return assessment.character.name or "Unnamed character"


def strength_line(assessment: Assessment) -> str:
    wielder = assessment.fighter.wielder
    rules = assessment.fighter.ruleset.name_with(assessment.house)
    return (
        f"Combat ST {format_number(wielder.combat_st)}, Load ST {format_number(wielder.load_st)}, "
        f"Basic Lift {pounds(assessment.character.basic_lift_lb)}, "
        f"SM {wielder.size_modifier} ({rules})"
    )


def pounds(weight_lb: Number | None) -> str:
    return "? lb" if weight_lb is None else f"{format_number(weight_lb)} lb"


def signed(amount: Number) -> str:
    return f"+{format_number(amount)}" if amount > 0 else format_number(amount)


def percent(chance: Number) -> str:
    """A chance that is only nearly certain, either way, is never rounded to 0% or 100%."""
    text = f"{float(100 * chance):.1f}".removesuffix(".0")
    if 0 < chance < 1 and text in ("0", "100"):
        return "<0.1%" if text == "0" else ">99.9%"
    return f"{text}%"


def dollars(amount: Number) -> str:
    return f"${float(amount):,.2f}".removesuffix(".00")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def item_facts(assessed: AssessedItem) -> str:
    """What we took the item to be, and on what basis."""
    profile, measures = assessed.profile, item_measures(assessed)
    basis, renamed = str(profile.basis), profile.pattern != assessed.item.name
    if profile.basis is Basis.MAPPING and (profile.by_numbers or renamed):
        basis = f"mapped as {profile.pattern}{' by its numbers' if profile.by_numbers else ''}"
    return measures and f"{measures} ({basis}{'' if assessed.item.equipped else ', not equipped'})"


def item_measures(assessed: AssessedItem) -> str:
    profile = assessed.profile
    if profile.kind is Kind.NATURAL:
        return ""
    facts = [pounds(profile.weight_lb)]
    if assessed.modes and profile.length_ft and profile.kind is not Kind.ARMOR:
        facts.append(f"{format_number(profile.length_ft)} ft")
    if profile.kind is Kind.WEAPON:
        balance = profile.balance
        facts.append(balance if isinstance(balance, str) else f"unbalance {format_number(balance)}")
        if assessed.modes:
            facts.append(f"Wield ST {format_number(assessed.modes[0].stats.wield_st)}")
    if draw := assessed.draw:
        assumed = " assumed" if draw.rating_assumed else ""
        facts.append(f"Load ST {format_number(draw.bow_load_st)}{assumed}")
    return ", ".join(facts)


def damage_text(mode: AssessedMode) -> str:
    """Such as `1d+4 cut (+60%)`, with any house rule's tags after the type."""
    if not (damage := mode.stats.damage):
        return "unusable"
    tags = "".join(f" ({tag})" for tag in mode.damage_tags)
    return roll_text(str(damage.dice), mode.source) + tags


def ready_text(readying: Readying | None) -> str:
    """`1 s`, and under the detailed rules the penalty that is left: `1 s, -2`."""
    if readying is None:
        return NOTHING
    hasty = f", {readying.hasty_penalty}" if readying.hasty_penalty else ""
    return f"{readying.seconds} s{hasty}"


def reach_text(stats: AttackStats) -> str:
    return format_reach(stats.reach.hexes) if stats.reach else NOTHING


def range_text(stats: AttackStats) -> str:
    return f"{stats.flight.half_damage_yd}/{stats.flight.max_yd}" if stats.flight else NOTHING


def costs(stats: AttackStats) -> Iterator[str]:
    """What an attack costs in skill and in cocking time."""
    if stats.skill_penalty:
        yield f"skill {stats.skill_penalty}"
    if stats.draw and stats.draw.cock_seconds:
        yield f"cock {stats.draw.cock_seconds} s"


def remarks(stats: AttackStats) -> Iterator[str]:
    """The few words that belong beside an attack's figures."""
    if not stats.usable:
        return
    yield from costs(stats)
    if can_exceed_limit(stats):
        yield f"limit {limit_text(stats)}"
    if stats.after_parry and ready_text(stats.after_parry) != ready_text(stats.readying):
        yield f"after parry {ready_text(stats.after_parry)}"


def mode_notes(mode: AssessedMode, *, naming_rules: bool = False) -> Iterator[str]:
    """The notes below an attack. `naming_rules` puts a house rule's name before its lines."""
    stats = mode.stats
    if stats.unusable_because:
        yield f"{stats.unusable_because[0].upper()}{stats.unusable_because[1:]}."
        return
    yield from stats.notes
    if stats.end_to_end and ready_text(stats.end_to_end.readying) != ready_text(stats.readying):
        readying, reach = stats.end_to_end
        waits = readying.seconds or readying.hasty_penalty
        ready = f"ready {ready_text(readying)}" if waits else "no readying"
        yield f"End to end: {ready}, at reach {reach or 'C'}."
    for result in mode.house_results:
        prefix = f"{result.rule}: " if naming_rules else ""
        yield from (prefix + line for line in result.lines)


def dr_text(dr: Mapping[str, Number], by_type: Mapping[str, Mapping[str, Number]]) -> str:
    """Such as `DR 4 (crushing -2) torso, vitals; DR 2 arm`."""
    places: dict[str, list[str]] = {}
    for location, amount in dr.items():
        split = by_type.get(location, {})
        adjustments = ", ".join(f"{against} {signed(by)}" for against, by in split.items())
        figure = f"DR {format_number(amount)}" + (f" ({adjustments})" if split else "")
        places.setdefault(figure, []).append("" if location == SHIELD_LOCATION else location)
    return "; ".join(f"{figure} {', '.join(where)}".strip() for figure, where in places.items())


def worn_dr_text(armor: ArmorStats) -> str:
    """The sheet's DR, on the locations that the wearer has."""
    dr = {at: amount for at, amount in armor.worn.piece.dr.items() if at not in armor.unworn}
    return ("" if armor.in_play is None else "stock ") + dr_text(dr, armor.dr_by_type)


def protection_text(assessed: AssessedItem, armor: ArmorStats) -> str:
    """An item's DR, and for a shield its own attacks too."""
    parts = [worn_dr_text(armor)]
    if assessed.profile.kind is Kind.SHIELD:
        for mode, _ in assessed.kept:
            roll = roll_text(mode.stock_damage, mode)
            listed = f"{mode.usage or 'Its attack'}: {roll}, as on the sheet"
            parts.append(listed if mode.stock_damage else "attacks by the stock rules")
    return "; ".join(dict.fromkeys(filter(None, parts))) or NOTHING


def natural_dr_lines(assessment: Assessment) -> list[str]:
    """No line for someone whose only natural DR is their skull's."""
    general, by_type = natural_dr(assessment.character)
    if not by_type and general in ({}, {"skull": SKULL_DR}):
        return []
    places = (*body_plan(assessment), *general, *by_type)
    dr = {at: general.get(at, 0) for at in places if at in general or at in by_type}
    return [f"Natural: {dr_text(dr, by_type)}"]


def fitting_notes(assessed: AssessedItem) -> Iterator[str]:
    """What armor costs its wearer, and the same pattern in their size where that differs."""
    armor = assessed.armor
    if armor is None or armor.proportional is None or armor.human_thickness is None:
        return
    if hindrance := hindrance_text(armor.worn):
        yield f"as worn: {hindrance}"
    variants = {"proportional": armor.proportional, "human thickness": armor.human_thickness}
    if armor.proportional == armor.human_thickness:
        variants = {"human size": armor.proportional}
    for label, fitted in variants.items():
        if fitted.piece.cut != armor.worn.piece.cut:
            amounts = "/".join(map(format_number, dict.fromkeys(fitted.piece.dr.values())))
            weight = pounds(fitted.piece.weight_lb) if fitted.piece.weight_lb else ""
            facts = (weight, amounts and f"DR {amounts}", hindrance_text(fitted))
            if any(facts):
                yield f"fitted, {label}: {', '.join(filter(None, facts))}"


def skipped_text(skipped: Skipped) -> str:
    usages = f" ({', '.join(skipped.usages)})" if skipped.usages else ""
    return f"{skipped.item.name}{usages}: {skipped.reason}"


def skipped_lines(skipped: Iterable[Skipped]) -> list[str]:
    return list(dict.fromkeys(map(skipped_text, skipped)))


def step_text(step: Step) -> str:
    formula = step.formula_text
    return f"{step.quantity} = {step.result_text}" + (f": {formula}" if formula else "")


def working_text(steps: Iterable[Step], indent: int = 2, *, joined: bool = False) -> Text:
    return Text(list(map(step_text, steps)), style="dim", indent=indent, joined=joined)


def listed_roll(stroke: str | None, added: Dice | None) -> str:
    """Damage as the books' tables write it, such as `sw+2`, `thr+1d` or `2d`."""
    base = {"swing": "sw", "thrust": "thr"}.get(stroke or "", "")
    more = "" if added in (None, Dice(0)) else str(added)
    return f"{base}{'+' if base and more[:1].isdigit() else ''}{more}"


def roll_text(dice: str, mode: AttackMode) -> str:
    divisor = f"({format_number(mode.armor_divisor)})" if dice and mode.armor_divisor != 1 else ""
    return f"{dice}{divisor} {mode.full_type}".strip()


def hindrance_text(fitted: Fitted) -> str:
    if not fitted.hindrance.wearable:
        return "too thick to wear"
    return f"DX {fitted.hindrance.dx_penalty}" if fitted.hindrance.dx_penalty else ""


def notes_on(part: Assessment | AssessedItem) -> Iterator[str]:
    """What holds for the whole character, or for the whole item."""
    yield from house_lines(part)
    for warning in part.character.warnings if isinstance(part, Assessment) else part.warnings:
        yield f"Warning: {warning}"


def sheet_working(assessment: Assessment) -> tuple[Step, ...]:
    house = (step for result in assessment.house_results for step in result.working)
    return (*assessment.fighter.working, *house)


def item_working(assessed: AssessedItem) -> Iterator[Step]:
    """Where the item's measurements came from, and its house rules' working."""
    profile = assessed.profile
    values = {
        "weight": pounds(profile.weight_lb),
        "length": Measure(profile.length_ft, "ft") if profile.length_ft else None,
        "balance": profile.balance if profile.kind is Kind.WEAPON else None,
        "material": profile.material if assessed.armor else None,
        "rating": profile.rated_st,
    }
    for quantity, origin in profile.origins.items():
        if values.get(quantity) is not None:
            yield Step(quantity.capitalize(), values[quantity], "{}", (origin,))
    for result in assessed.house_results:
        yield from result.working


def mode_working(mode: AssessedMode) -> tuple[Step, ...]:
    return (*mode.stats.working, *(step for each in mode.house_results for step in each.working))


def labelled(modes: Sequence[AssessedMode]) -> Iterator[tuple[str, AssessedMode]]:
    """Each mode under the sheet's name for it, with its skill where that name is not enough."""
    names = list(map(usage_text, modes))
    skills = {
        (name, mode.stats.grip, mode.source.skills[:1])
        for name, mode in zip(names, modes, strict=True)
    }
    variety = Counter((name, grip) for name, grip, _ in skills)
    for name, mode in zip(names, modes, strict=True):
        ambiguous = variety[name, mode.stats.grip] > 1 and mode.source.skills
        yield (f"{name} ({mode.source.skills[0]})" if ambiguous else name), mode


def usage_text(mode: AssessedMode) -> str:
    return mode.source.usage or mode.stats.attack.capitalize()


def is_ranged(mode: AssessedMode) -> bool:
    return mode.stats.attack in (Attack.THROW, Attack.SHOOT)
