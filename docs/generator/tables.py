"""The game's tables, as the code holds them."""

from itertools import groupby

from docs.generator.markdown import code, prose, table
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.weapon_search import BOW_LENGTHS_FT, WEAPON_KINDS
from glaive_gcs.house.layered_armor import coverage, layers
from glaive_gcs.house.smithing import materials
from glaive_gcs.house.smithing.purchases import PURCHASES
from glaive_gcs.jobs.design.mini_rules import MODIFIERS


def _signed(amount: int, unit: str = "") -> str:
    return f"{amount:+}{unit}" if amount else ""


def _span(limits: tuple[float, float]) -> str:
    return f"{limits[0]} to {limits[1]}"


def kinds_to_fit() -> str:
    weapons = (
        (
            f"`{name}`",
            f"{kind.grip} {kind.attack}",
            _span(kind.weights_lb),
            _span(kind.lengths_ft),
            ", ".join(kind.balances),
        )
        for name, kind in WEAPON_KINDS.items()
    )
    bows = ((f"`{name}`", "shoot", "", _span(feet), "") for name, feet in BOW_LENGTHS_FT.items())
    return table(("`--kind`", "Attack", "Pounds", "Feet", "Balance"), (*weapons, *bows))


def mini_modifiers() -> str:
    rows = ((f"`{name}`", *map(_signed, it[1:]), it.purpose) for name, it in MODIFIERS.items())
    return table(("`--with`", "Thrust", "Swing", "ST", "For"), rows)


def armor_materials() -> str:
    rows = (
        (
            f"`{each.id}`",
            *each.protection.values(),
            *map(format_number, (each.weight_lb, each.cost, each.materials_cost, each.labor_hours)),
        )
        for each in layers.MATERIALS.values()
    )
    threats = (threat.value.title() for threat in layers.Threat)
    return table(("Material", *threats, "Pounds", "Price", "Materials", "Hours"), rows)


def body_parts() -> str:
    return ", ".join(f"`{part}` {percent}%" for part, percent in coverage.BODY_PERCENT.items())


def qualities() -> str:
    def effects(grade: materials.Grade) -> str:
        amounts = {
            " damage": grade.damage,
            "% range": grade.range_percent,
            " DR": grade.dr,
            " HP": grade.hp,
            "% weight": grade.weight_percent,
        }
        return ", ".join(_signed(amount, unit) for unit, amount in amounts.items() if amount)

    rows = (
        (ware, f"`{quality}`", effects(grade), f"× {grade.price_factor}")
        for (ware, quality), grade in materials.GRADES.items()
        if quality is not materials.Quality.GOOD
    )
    return table(("Item", "Quality", "Effect", "Price"), rows)


def purchases(*, legendary: bool) -> str:
    rows = (
        (
            f"{each.name}, `{each.id}`",
            ", ".join(wares),
            prose(offer.terms) + (f" At most {offer.most} levels." * ((offer.most or 0) > 1)),
        )
        for each in PURCHASES.values()
        if each.legendary == legendary
        for offer, wares in groupby(each.offers, key=each.offers.__getitem__)
    )
    return table(("Name and id", "For", "Effect and cost"), rows)


def metals() -> str:
    rows = (
        (
            f"`{each.name}`",
            _signed(each.weight_percent, "%"),
            _signed(each.skill_modifier),
            _signed(each.time_percent, "%"),
            _signed(each.enhancement_points),
            _signed(each.untrained_penalty),
            each.meps,
            code(sorted(each.points_only_for or ())),
        )
        for each in materials.MATERIALS
        if each is not materials.IRON
    )
    headings = ("Material", "Weight", "Roll", "Time", "EP", "Untrained", "MEPs", "Its EP buy only")
    return table(headings, rows)
