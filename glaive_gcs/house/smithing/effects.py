"""How a build differs from the ordinary iron item: as figures, as grants, and in words."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from glaive_gcs.core.model.grant import Figure, Grant
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.smithing.build import DAMAGE_PURCHASES, Build
from glaive_gcs.house.smithing.materials import Grade, Ware, grade_of
from glaive_gcs.house.smithing.purchases import (
    CRITICAL_UP_TO,
    MOST_WEIGHT_CUT_PERCENT,
    PARRY_SCALE,
    PURCHASES,
)

_PARRY_FIGURES: dict[str, dict[Figure, int]] = {
    "No": {"can_parry": -1},
    "-1": {"parry": -1},
    "0U": {"unbalanced": 1},
    "0": {},
    "+1": {"parry": 1},
}
_SPEAK_FOR_THEMSELVES = ("parry", "less-weight", "dr", "hp")
"""The purchases with no figure in the table that need no words beside their names."""
ODD_SPIRIT = "While an attack's level is even, its Parry is 1 less than GCS shows"
"""GCS makes Parry from half of that level, and no feature can take back half a point."""


class Effects:
    """A `_factor` multiplies, and other numbers add. The names are keys of the item's record.

    An illegal build has them too, so that a sheet can be shown as well as checked.
    """

    def __init__(self, build: Build, working: Working | None = None) -> None:
        grade, level = grade_of(build.ware, build.quality), build.level
        working = Working() if working is None else working
        for key, points in build.points.items():
            working.note("Enhancement points", points, "{} at level {}", key, level(key))
        typed = {kind: level(key) for kind, key in DAMAGE_PURCHASES.items()}
        criticals = [total for power, total in CRITICAL_UP_TO.items() if level(power) > 0]
        self.weight_factor = _weight_factor(build, working)
        self.quality_damage = grade.damage  # Kept apart, as a sheet usually counts quality itself.
        self.extra_damage = {kind: typed.get(kind, 0) + level("damage") for kind in DamageType}
        self.reach = level("reach")
        self.wield_st = build.amount("lower-st")
        self.never_unready = level("perfect-balance") > 0
        self.parry_steps = level("parry")  # Along `PARRY_SCALE`.
        self.parry = level("defending-weapon")
        self.skill = level("spirit-of-the-masters")
        self.critical_up_to = max(criticals, default=None)
        self.dr_ignored = level("localized-damage")
        self.accuracy = level("accuracy")
        self.range_factor = Fraction(max(100 + grade.range_percent + build.amount("range"), 0), 100)
        self.rate_of_fire = level("rate-of-fire")
        self.ready_turns = build.amount("shots")
        self.bulk = level("bulk")
        self.dr = grade.dr + level("dr")
        self.db = level("db")
        self.hp = grade.hp
        self.hp_factor = 1 + max(level("hp"), 0)  # Applies after `hp` is added.
        self.tolerance = level("tolerance")


def weight_percent(build: Build) -> int:
    """The change in weight, before its limit."""
    return sum(_weight_percents(build))


def _weight_percents(build: Build) -> tuple[int, int, int]:
    quality = grade_of(build.ware, build.quality).weight_percent
    return quality, build.material.weight_percent, build.amount("less-weight")


def _weight_factor(build: Build, working: Working) -> Fraction:
    most_cut = MOST_WEIGHT_CUT_PERCENT[build.ware]
    factor = Fraction(100 + max(weight_percent(build), -most_cut), 100)
    if factor != 1:
        formula = "{}% for quality, {}% for {} and {}% bought, together at most {}% off"
        quality, metal, bought = _weight_percents(build)
        inputs = (quality, metal, build.material.name, bought, most_cut)
        working.note("Weight factor", factor, formula, *inputs)
    return factor


def grants_of(build: Build, parry: str | None = None) -> tuple[Grant, ...]:
    """What a sheet can be told, but for damage of one type. `parry` is the ordinary attack's."""
    grade = grade_of(build.ware, build.quality)
    due: Counter[Figure] = Counter({"damage": grade.damage, "range": grade.range_percent})
    due["dr"] = grade.dr if build.ware is Ware.ARMOR else 0
    for key in build.points:
        figure = PURCHASES[key].offers[build.ware].figure
        if figure and key not in DAMAGE_PURCHASES.values():
            due[figure] += build.amount(key)
    # GCS makes Parry from half of the attack's level, and Spirit of the Masters is for attacks.
    due["parry"] -= due["skill"] // 2 if build.ware is Ware.MELEE else 0
    if parry:
        after = parry_after(parry, build.level("parry"))
        due.update(_PARRY_FIGURES[after])
        due.subtract(_PARRY_FIGURES[parry])
    return tuple(Grant(figure, amount) for figure, amount in due.items() if amount)


def parry_after(start: str, steps: int) -> str:
    return PARRY_SCALE[min(max(PARRY_SCALE.index(start) + steps, 0), len(PARRY_SCALE) - 1)]


def quality_words(grade: Grade) -> str:
    gains = {
        " damage": grade.damage,
        "% range": grade.range_percent,
        " DR": grade.dr,
        " HP": grade.hp,
        "% weight": grade.weight_percent,
    }
    return ", ".join(f"{amount:+}{what}" for what, amount in gains.items() if amount)


def statements(build: Build) -> Iterator[str]:
    """In a player's words, what no figure on a sheet can show."""
    for key in build.points:
        purchase = PURCHASES[key]
        offer = purchase.offers[build.ware]
        if not offer.figure and key not in _SPEAK_FOR_THEMSELVES:
            yield f"{purchase.name}: {offer.effect(build.level(key)).removesuffix('.')}"
    if build.ware is Ware.MELEE and build.level("spirit-of-the-masters") % 2:
        yield ODD_SPIRIT
    if names := " and ".join(power.name for power in build.powers if power.name):
        yield f"Gives {names} while it is {'held' if build.ware.is_weapon else 'worn'}"
