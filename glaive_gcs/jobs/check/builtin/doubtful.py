"""Rows and weights that are probably slips, and weapons that we had to guess at."""

from collections.abc import Iterator
from fractions import Fraction

from glaive_gcs.core.campaign.keys import Severity
from glaive_gcs.core.catalog.profile import Basis, Kind, Profile, size_hints
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.jobs.check.inspection import Checks, Fault, Subject
from glaive_gcs.jobs.check.remedies import on_item

CHECKS = Checks()

_CORRECT_THE_ROW = "correct the row, or delete it and add it afresh"
_WEIGHED = (Kind.WEAPON, Kind.BOW, Kind.CROSSBOW)
_FAR = 3
_LEAST_GAP_LB = 1


@CHECKS.add(
    "unreadable-row",
    Severity.WARNING,
    summary="An item, trait or skill holds a value that cannot be meant.",
    why="It is left out with all its bonuses, so other figures on the sheet may be off, and no "
    "limit is checked against it.",
    fix="Correct the value that the message names, or restore the sheet from a backup.",
)
def _unreadable_row(subject: Subject) -> Iterator[Fault]:
    for item in subject.character.items:
        if item.fault:
            yield Fault(item, item.fault, _CORRECT_THE_ROW)
    for fault in subject.character.faults:
        yield Fault(None, fault, _CORRECT_THE_ROW)


@CHECKS.add(
    "weightless-weapon",
    Severity.WARNING,
    summary="A weapon with no weight, or one that cannot be read.",
    why="GLAIVE works out damage and readying from weight. A weapon without one borrows its "
    "mapping's, or is skipped if it has no mapping. Not reported: natural attacks, what GLAIVE "
    "does not weigh (a garrote, a sling), and a weapon that a modifier makes weightless.",
    fix="Give it a weight on the sheet, or set `weight`.",
)
def _weightless_weapon(subject: Subject) -> Iterator[Fault]:
    for item in subject.character.items:
        if item.natural or not item.equipped or not item.modes or _has_weight(item):
            continue
        assessed = subject.assessor.assess_item(item, subject.fighter)
        profile = assessed.profile
        if profile.override.weight or profile.kind not in _WEIGHED:
            continue
        if assessed.modes and profile.weight_lb:
            outcome = f"{format_number(profile.weight_lb)} lb is assumed, as for {profile.pattern}"
        elif not assessed.modes and subject.overridden(assessed, weight=Fraction(1)).modes:
            outcome = "it gets no GLAIVE stats"
        else:
            continue
        problem, action = f"it has no weight, so {outcome}", "give it one"
        if item.weight_problem:
            problem, action = f"{outcome}, because {item.weight_problem}", "correct it"
        remedy = spelled(f"{action} on the sheet, or set `weight` ") + on_item(item.name)
        yield Fault(item, problem, remedy)


def _has_weight(item: Item) -> bool:
    if item.weight_lb == 0:
        return bool(item.listed_weight_lb and item.modifiers)
    return item.weight_lb is not None and item.weight_lb > 0


@CHECKS.add(
    "odd-weight",
    Severity.WARNING,
    summary="A weight far from its pattern's.",
    why="The item weighs at least 3 times what its mapping does, or at most a third, and the gap "
    "is a pound or more. That is usually a slip of the decimal point or the unit, or the wrong "
    "mapping. A weight that a modifier, the owner's size or a name such as Giant's explains is not "
    "reported, nor is armor whose name only resembles a mapping's.",
    fix="Correct the weight on the sheet. If it is right, confirm it with `weight`, or name "
    "a closer mapping with `like`.",
)
def _odd_weight(subject: Subject) -> Iterator[Fault]:
    for assessed in subject.assessment.items:
        item, profile = assessed.item, assessed.profile
        weight, usual = item.weight_lb, profile.pattern_weight_lb
        if not (weight and usual and _far(weight, usual)) or profile.override.weight:
            continue
        if not _explained(subject, subject.on_sheet(assessed), profile, usual):
            yield Fault(
                item,
                f"it weighs {format_number(weight)} lb, "
                f"where the usual {profile.pattern} weighs {format_number(usual)} lb",
                spelled("correct the sheet, or confirm it by setting `weight` ")
                + on_item(item.name),
            )


def _far(weight: Fraction, usual: Fraction) -> bool:
    lighter, heavier = sorted((weight, usual))
    return lighter > 0 and heavier >= lighter * _FAR and heavier - lighter >= _LEAST_GAP_LB


def _explained(subject: Subject, item: Item, profile: Profile, usual: Fraction) -> bool:
    weight, override = item.listed_weight_lb or item.weight_lb or usual, profile.override
    if not _far(weight, usual) or override.thickness:
        return True
    size = subject.character.size_modifier if override.made_for_sm is None else override.made_for_sm
    hints = size_hints(item, size)
    if hints.larger if weight > usual else hints.smaller:
        return True
    # A mail hood, a mail shirt and a suit of mail all resemble one another by name.
    return profile.kind is Kind.ARMOR and subject.assessor.catalog.find(item.name) is None


@CHECKS.add(
    "inferred-profile",
    Severity.NOTE,
    summary="A weapon that no mapping knows.",
    why="Its length and balance were inferred from its skill, reach and weight. Damage, "
    "readying and reach depend on them.",
    fix="Name a similar weapon with `like`, or set `length` and `balance`. For a weapon "
    "that many characters carry, add a mapping.",
)
def _inferred_profile(subject: Subject) -> Iterator[Fault]:
    for assessed in subject.weapons:
        profile = assessed.profile
        if profile.basis is not Basis.INFERRED:
            continue
        guess = f"{format_number(profile.length_ft or 0)} ft long"
        if profile.kind is Kind.WEAPON:
            guess += f", {profile.balance}"
        why = f"its numbers suggest {profile.pattern}" if profile.pattern else "no mapping knows it"
        remedy = spelled("set `like` or `length` ") + on_item(assessed.item.name)
        yield Fault(assessed.item, f"{why}, so it is taken to be {guess}", remedy)
