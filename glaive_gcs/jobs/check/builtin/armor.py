"""Armor that does not fit its wearer."""

import re
from collections.abc import Iterator
from fractions import Fraction

from glaive_gcs.core.assess.assessment import AssessedItem
from glaive_gcs.core.campaign.keys import Severity
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.rules.armor import Cut, Hindrance, recut
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.working import Working
from glaive_gcs.jobs.check.inspection import Checks, Fault, Subject
from glaive_gcs.jobs.check.remedies import on_item

CHECKS = Checks()

_STATED_SM = re.compile(r"\bSM ?:? ?([-+]? ?[0-9]{1,2})\b(?! ?(?:to|or|/|-) ?[-+]?[0-9])", re.I)
_NEAR_HUMAN_SM = 1


@CHECKS.add(
    "armor-size",
    Severity.WARNING,
    summary="Armor made for another size.",
    why="Armor's weight and DR scale with its wearer. A piece is reported if `made_for_sm`, "
    "its name or a modifier states a Size Modifier that is not its wearer's, or if it "
    "has a human's weight on a wearer of SM ±2 or beyond. Folk of SM ±1 usually wear "
    "stock armor, so its weight alone is not held against them.",
    fix="Resize it: `show` gives the weight and DR of the same pattern made to fit. If it "
    "fits as it is, set `made_for_sm` to the wearer's.",
)
def _armor_size(subject: Subject) -> Iterator[Fault]:
    size = subject.character.size_modifier
    for assessed in subject.assessment.items:
        armor, profile, item = assessed.armor, assessed.profile, assessed.item
        if profile.kind is not Kind.ARMOR or armor is None or armor.proportional is None:
            continue
        confirm = spelled(f"set `made_for_sm` to {size} ") + on_item(item.name)
        stated, piece = _stated_size(assessed), armor.worn.piece
        # With no pattern to compare it with, the human cut is only an assumption.
        human = profile.weight_lb and profile.pattern_weight_lb and piece.cut.scale == 1
        if stated is not None and stated != size:
            problem = f"made for SM {stated}, but worn at SM {size}"
            yield Fault(item, problem, f"replace it; or if it has been refitted, {confirm}")
        elif stated is None and abs(size) > _NEAR_HUMAN_SM and human:
            own, due = map(format_number, (piece.weight_lb, armor.proportional.piece.weight_lb))
            problem = f"at {own} lb it is human-sized, but it is worn at SM {size}"
            remedy = f"in proportion it would weigh {due} lb; or if it fits, {confirm}"
            yield Fault(item, problem, remedy)


def _stated_size(assessed: AssessedItem) -> int | None:
    if (made_for := assessed.profile.override.made_for_sm) is not None:
        return made_for
    text = " ".join((assessed.item.name, *assessed.item.modifiers)).replace("−", "-")
    stated = _STATED_SM.search(text)
    return int(stated[1].replace(" ", "")) if stated else None


@CHECKS.add(
    "thick-armor",
    Severity.WARNING,
    summary="Armor so thick for its size that it hinders its wearer.",
    why="Armor that is twice as thick as is proportional costs -1 DX, and thicker costs more; "
    "beyond `max_armor_thickness` it cannot be worn. It is typical of small folk whose armor was "
    "made lighter but kept a human's DR. The sheet's DX does not show the penalty.",
    fix="Thin it, lowering weight and DR together. If it is thinner than its weight "
    "suggests, set `thickness`.",
)
def _thick_armor(subject: Subject) -> Iterator[Fault]:
    for assessed in subject.assessment.items:
        armor = assessed.armor
        if armor is None or armor.worn.hindrance == Hindrance(0):
            continue
        (piece, hindrance), cut = armor.worn, armor.worn.piece.cut
        thinned = recut(piece, Cut(cut.scale, cut.scale), "Thinned", Working())
        cost = f"costs {hindrance.dx_penalty} DX" if hindrance.wearable else "cannot be worn"
        dr = format_number(max(thinned.dr.values(), default=0))
        stated = assessed.profile.override.thickness
        setting = spelled(f", with `thickness` {format_number(cut.scale, 4)},") if stated else ""
        yield Fault(
            assessed.item,
            f"it {cost}, being {format_number(Fraction(cut.thickness, cut.scale))} times "
            "as thick as is proportional",
            f"at {format_number(thinned.weight_lb)} lb and DR {dr}{setting} it would not hinder",
        )
