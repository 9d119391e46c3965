"""GLAIVE Mini v2.3, by T Bone: a melee weapon in the Basic Set's terms, from its weight."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, partial
from math import ceil
from typing import NamedTuple, get_args

from glaive_gcs.core.catalog.gear import WEIGHT, DamageWord, Quantity
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.core.rules.ruleset import Edition
from glaive_gcs.core.rules.working import Step, Working
from glaive_gcs.jobs.design import price
from glaive_gcs.jobs.design.weapon import NO_ATTACK
from glaive_gcs.jobs.request import (
    Amount,
    Choice,
    Phrase,
    Request,
    Setting,
    Several,
    Switch,
    Whole,
    read_choice,
    read_words,
)


class WeightRow(NamedTuple):
    weight_lb: Fraction
    add: int
    st: int


_WEIGHTS = (
    "0.25 0.35 0.5 0.75 1 1.5 2 2.5 3 4 5 6 7 8 10 12 15 17 20 25 30 40 50 60 70 85 100 125 150 "
    "175 200 250 300 400 500 600 700 850 1000 1250"
)
_STS = (
    "5 5 5 5 6 7 8 9 10 10 11 11 12 12 13 14 15 16 17 18 20 22 25 27 30 35 40 45 50 "
    "55 60 65 70 75 85 90 100 110 125 135"
)
# The add starts at -3 and rises every second row.
ROWS = tuple(
    WeightRow(Fraction(weight), index // 2 - 3, int(st))
    for index, (weight, st) in enumerate(zip(_WEIGHTS.split(), _STS.split(), strict=True))
)


class Shift(NamedTuple):
    """How many rows a modifier moves each figure towards the heavy end of the table."""

    purpose: str
    thrust: int = 0
    swing: int = 0
    st: int = 0


MODIFIERS = {
    "braced": Shift("A lance. It cannot parry.", thrust=1, st=1),
    "center-grip": Shift("Held by the middle, for Polearm, Spear or Staff skill.", st=-2),
    "chuk": Shift("A light flail.", st=-2),
    "either-skill": Shift("Semibalanced, with no -2 to its second skill.", st=1),
    "kusari": Shift("A weighted chain: unbalanced and very long, in one hand."),
    "long": Shift("Reach 2.", -1, -1),
    "long-thruster": Shift("A rapier, a spear or a lance.", 3, -3),
    "pick": Shift("Its swing impales.", swing=-1),
    "poor-stabber": Shift("A broad or curved point.", thrust=-2),
    "semibalanced": Shift("A harder swing, and Parry 0S.", swing=1),
    "stabber": Shift("A superior point, which is costly.", thrust=2),
    "stick": Shift("Balanced, and of wood.", 2, 2),
    "thruster": Shift("A knife, a saber or a smallsword.", 2, -2),
    "touch": Shift("It does no damage of its own, and needs little ST."),
    "two-handed": Shift("More damage, for less ST.", 1, 1, -2),
    "unbalanced": Shift("A much harder swing, and Parry 0U.", swing=2, st=1),
    "very-long": Shift("Reach 3 or more.", -2, -2),
    "whip": Shift("As a kusari, with the damage of a quarter of its weight.", st=-3),
}
EXCLUSIVE = (
    ("long", "very-long"),
    ("thruster", "long-thruster"),
    ("unbalanced", "semibalanced"),
    ("stabber", "poor-stabber"),
    ("kusari", "semibalanced"),
    ("kusari", "whip"),
    ("whip", "semibalanced"),
    ("whip", "touch"),
)


class Thresholds(NamedTuple):
    """The multiples of a two-handed weapon's ST that each way of using it takes."""

    two_hands_ready: Fraction
    one_hand_unready: Fraction
    one_hand_ready: Fraction


THRESHOLDS = {
    "†": Thresholds(Fraction(1), Fraction(3, 2), Fraction(2)),
    "§": Thresholds(Fraction(5, 4), Fraction(7, 4), Fraction(5, 2)),
    "‡": Thresholds(Fraction(3, 2), Fraction(2), Fraction(3)),
}

FLEXIBLE = frozenset({"whip", "kusari"})
_BY_REACH = {2: "long", 3: "very-long"}
_REACH = Quantity(0, 1000, 2)
_ROWS = Quantity(-len(ROWS), len(ROWS), 1)
_SPELLINGS = {"semi": "semibalanced", "semi-balanced": "semibalanced", "centre-grip": "center-grip"}


def _modifiers(value: object) -> tuple[str, ...]:
    words = (word.replace("_", "-").replace(" ", "-") for word in read_words(value))
    return tuple(dict.fromkeys(read_choice(MODIFIERS)(_SPELLINGS.get(it, it)) for it in words))


def _reach(value: object) -> int:
    text = str(value).strip().upper()
    if several := re.fullmatch(r"(?:(?:C|[0-9]+) ?[,-] ?)+([0-9]+)\*?", text):
        raise ValueError(f"give only its farthest reach, {several[1]}")
    return 0 if text == "C" else _REACH.read_whole(value)


class MiniSettings(Request):
    """They are flags of `design mini`, and keys in a file of designs."""

    weight: Amount = Amount(WEIGHT, "Such as 5lb, 12oz or 2.5kg.")
    with_: Several = Several(
        f"Its modifiers: {', '.join(MODIFIERS)}.",
        metavar="NAMES",
        read=_modifiers,
        choices=tuple(MODIFIERS),
    )
    reach: Setting[int | str, int | None] = Setting(
        "Its farthest reach, or C. It brings long or very-long.",
        read=_reach,
        hint=int | str,
        metavar="N",
    )
    swing: Choice[str | None] = Choice(get_args(DamageWord), "The damage type of a swing.")
    thrust: Choice[str | None] = Choice(get_args(DamageWord), "The damage type of a thrust.")
    skill: Phrase = Phrase("Its skill.  [default: the likeliest]")
    thrust_parry: Switch = Switch("After a thrust, U is S, and S is normal.")
    thrust_rows: Whole = Whole(_ROWS, "A modifier of your own, in rows of the table.")
    swing_rows: Whole = Whole(_ROWS, "The same for a swing.")
    st_rows: Whole = Whole(_ROWS, "The same for its ST.")

    @property
    def weight_lb(self) -> Fraction:
        if self.weight is None:
            raise GlaiveError("a GLAIVE Mini weapon needs a weight")
        return self.weight

    @cached_property
    def modifiers(self) -> frozenset[str]:
        """Those that are named, and those that follow from its reach, whip or kusari."""
        named = frozenset(self.with_)
        for first, second in EXCLUSIVE:
            if first in named and second in named:
                raise GlaiveError(f"a weapon cannot be both {first} and {second}; drop one")
        if "either-skill" in named and "semibalanced" not in named:
            raise GlaiveError("either-skill is for a semibalanced weapon; add that, or drop it")
        length = next(iter(named & {*_BY_REACH.values()}), None)
        if self.reach is not None:
            implied, said = _BY_REACH.get(min(self.reach, 3)), format_reach(self.reach)
            if length not in (None, implied):
                raise GlaiveError(f"reach {said} is not {length}; drop one of the two")
            length = implied
        if named & FLEXIBLE:
            named |= {"unbalanced"}
            length = length or ("very-long" if self.reach is None else None)
        return named | {length} if length else named

    @property
    def hexes(self) -> int:
        """Its farthest reach, as given or as its modifiers have it."""
        implied = (reach for reach, name in _BY_REACH.items() if name in self.modifiers)
        return next(implied, 1) if self.reach is None else self.reach

    @property
    def is_knife_sized(self) -> bool:
        return self.hexes == 0 or (self.hexes == 1 and self.weight_lb < _KNIFE_UNDER_LB)


def _doubts(asked: MiniSettings, modifiers: frozenset[str]) -> Iterator[str]:
    """Warnings where the design departs from what the rules suggest, but do not demand."""
    long = asked.hexes >= 2
    balance = next(iter(modifiers & {"unbalanced", "semibalanced"}), None)
    thrusters = modifiers & {"thruster", "long-thruster"}
    if long and "thruster" in modifiers:
        yield "At reach 2 or more, long-thruster replaces thruster."
    if not long and "long-thruster" in modifiers:
        yield "long-thruster is meant for reach 2 or more; add long, or use thruster."
    if balance:
        for name in sorted(thrusters | (modifiers & {"stick"})):
            yield f"{name} is meant for a balanced weapon."
    if balance and long and not modifiers & {"two-handed", *FLEXIBLE}:
        yield f"At reach 2 or more, a weapon that is {balance} needs two hands; add two-handed."
    if thrusters and "stabber" in modifiers and asked.weight_lb >= 2:
        yield f"From 2 lb, stabber is not meant to go with {min(thrusters)}."


_KNIFE_UNDER_LB = Fraction(3, 2)
_SHORTSWORD_UNDER_LB = 3
_STABBER_FROM_LB, _STABBER_PRICE = 3, Fraction(600)
_OWN_SKILLS = {"whip": "Whip", "kusari": "Kusari", "braced": "Lance", "chuk": "Flail"}
_EASIER_PARRY = {"0U": "0S", "0S": "0"}
_OF_THE_OTHER_BALANCE = {
    **dict.fromkeys(("Knife", "Shortsword", "Broadsword"), "Axe/Mace"),
    **dict.fromkeys(("Spear", "Staff"), "Polearm"),
    "Axe/Mace": "Shortsword",
    "Polearm": "Spear",
    "Two-Handed Sword": "Two-Handed Axe/Mace",
    "Two-Handed Axe/Mace": "Two-Handed Sword",
}


class MiniAttack(NamedTuple):
    """A swing or a thrust. Both have figures, whether or not the weapon is used so."""

    stroke: str
    add: int | None
    """None for a touch weapon, which keeps its own damage."""
    damage_type: str
    mark: str
    """†, § or ‡ if it takes two hands."""
    parry: str
    dice_on_sheet: str = ""
    """With its owner's bonuses, once it has an owner."""


class MiniWeapon(NamedTuple):
    name: str
    weight_lb: Fraction
    modifiers: frozenset[str]
    reach: int
    min_st: int
    swing: MiniAttack
    thrust: MiniAttack
    skills: dict[str, int]
    """Each skill's penalty. The weapon's own skill comes first."""
    estimate: price.Estimate | None
    warnings: tuple[str, ...]
    working: tuple[Step, ...]

    @property
    def blows(self) -> list[MiniAttack]:
        return [each for each in (self.swing, self.thrust) if each.damage_type != NO_ATTACK]


def design_mini(asked: MiniSettings, name: str, edition: Edition) -> MiniWeapon:
    if edition != "4e":
        raise GlaiveError("GLAIVE Mini is for 4e only; choose that edition")
    modifiers = asked.modifiers
    reach, types = asked.hexes, _damage_types(asked, modifiers)
    working, warnings = Working(), list[str]()
    row = partial(_row, asked, working=working, warnings=warnings)
    if "touch" in modifiers:
        adds: tuple[int | None, ...] = (None, None)
        halved = row("st", asked.weight_lb / 2).st
        min_st = ceil(halved / Fraction(2))
        working.note("ST", min_st, "half of {}, for a touch weapon", halved)
    else:
        weight_lb = asked.weight_lb / 4 if "whip" in modifiers else asked.weight_lb
        adds = tuple(row(stroke, weight_lb).add for stroke in ("swing", "thrust"))
        min_st = row("st", asked.weight_lb).st

    parry = "0U" if "unbalanced" in modifiers else "0S" if "semibalanced" in modifiers else "0"
    mark = "†" if "two-handed" in modifiers else ""
    swung_mark = {"0U": "‡", "0S": "§"}.get(parry, mark) if mark and reach >= 2 else mark
    parry = "No" if "braced" in modifiers else parry
    thrust_parry = _EASIER_PARRY.get(parry, parry) if asked.thrust_parry else parry
    return MiniWeapon(
        name or "Custom weapon",
        asked.weight_lb,
        modifiers,
        reach,
        min_st,
        MiniAttack("swing", adds[0], types[0], swung_mark, parry),
        MiniAttack("thrust", adds[1], types[1], mark, thrust_parry),
        _skills(asked, modifiers),
        _estimate(asked, types),
        tuple(dict.fromkeys((*warnings, *_doubts(asked, modifiers)))),
        tuple(working),
    )


def _row(
    asked: MiniSettings, column: str, weight_lb: Fraction, working: Working, warnings: list[str]
) -> WeightRow:
    """The row for this weight, moved by the modifiers' shifts in one column."""
    start = max(bisect_right(ROWS, weight_lb, key=lambda row: row.weight_lb) - 1, 0)
    if not ROWS[0].weight_lb <= weight_lb <= ROWS[-1].weight_lb:
        own, nearest = format_number(weight_lb, 4), format_number(ROWS[start].weight_lb)
        warnings.append(f"{own} lb is off the table, so it takes the row for {nearest} lb.")
    shifts = {name: getattr(MODIFIERS[name], column) for name in sorted(asked.modifiers)}
    shifts["your own"] = getattr(asked, f"{column}_rows") or 0
    wanted = start + sum(shifts.values())
    row = ROWS[min(max(wanted, 0), len(ROWS) - 1)]
    quantity = "ST" if column == "st" else f"{column.title()} add"
    if wanted not in range(len(ROWS)):
        warnings.append(f"{quantity} is shifted past the table's end, and stays there.")
    moves = ", ".join(f"{name} {by:+}" for name, by in shifts.items() if by)
    formula = "{} lb is the {} lb row" + ("; {} gives the {} lb row" if moves else "")
    result = row.st if column == "st" else f"{row.add:+}"
    working.note(quantity, result, formula, weight_lb, ROWS[start].weight_lb, moves, row.weight_lb)
    return row


def _damage_types(asked: MiniSettings, modifiers: frozenset[str]) -> tuple[str, str]:
    """The damage types of its swing and its thrust, which the rules leave to the designer."""
    if "touch" in modifiers:
        swing, thrust = NO_ATTACK, "special"
    elif modifiers & {"chuk", *FLEXIBLE}:
        swing, thrust = "cr", NO_ATTACK
    elif "braced" in modifiers:
        swing, thrust = NO_ATTACK, "imp"
    elif "stick" in modifiers:
        swing, thrust = "cr", "cr"
    else:
        swing = "imp" if "pick" in modifiers else "cr" if "long-thruster" in modifiers else "cut"
        pointed = modifiers & {"stabber", "poor-stabber", "center-grip"}
        thrust = "cr" if "unbalanced" in modifiers and not pointed else "imp"
    types = asked.swing or swing, asked.thrust or thrust
    if types == (NO_ATTACK, NO_ATTACK):
        raise GlaiveError("this design has no attack; give its swing or its thrust a damage type")
    return types


def _skills(asked: MiniSettings, modifiers: frozenset[str]) -> dict[str, int]:
    own = asked.skill or _likely_skill(asked, modifiers)
    other = _OF_THE_OTHER_BALANCE.get(own.title())
    if other and "semibalanced" in modifiers:
        return {own: 0, other: 0 if "either-skill" in modifiers else -2}
    return {own: 0}


def _likely_skill(asked: MiniSettings, modifiers: frozenset[str]) -> str:
    for name, skill in _OWN_SKILLS.items():
        if name in modifiers:
            return skill
    if "center-grip" in modifiers:
        headed = modifiers & {"unbalanced", "semibalanced"}
        return "Polearm" if headed else "Staff" if "stick" in modifiers else "Spear"
    if "unbalanced" in modifiers:
        return "Two-Handed Axe/Mace" if "two-handed" in modifiers else "Axe/Mace"
    if "two-handed" in modifiers:
        return "Two-Handed Sword"
    if "long-thruster" in modifiers:
        return "Rapier"
    if asked.is_knife_sized and "stick" not in modifiers:
        return "Knife"
    return "Shortsword" if asked.weight_lb < _SHORTSWORD_UNDER_LB else "Broadsword"


def _estimate(asked: MiniSettings, types: tuple[str, str]) -> price.Estimate | None:
    """None for a touch weapon, whose price does not follow its weight."""
    if "touch" in (modifiers := asked.modifiers):
        return None
    if "whip" in modifiers:
        rate = price.WHIP
    elif not {"cut", "imp"} & {*types}:
        rate = price.MACE if modifiers & {"unbalanced", "semibalanced"} else price.STICK
    elif modifiers & {"unbalanced", "center-grip", "very-long", "braced", "pick", "stick"}:
        rate = price.HAFTED
    else:
        rate = price.KNIFE if asked.is_knife_sized else price.SWORD
    estimate = price.price_at(rate, asked.weight_lb, 3 * max(asked.hexes, 1))
    superior = "stabber" in modifiers and asked.weight_lb >= _STABBER_FROM_LB
    if superior and estimate.dollars < _STABBER_PRICE:
        step = Step("Estimated price", _STABBER_PRICE, "the least for a stabber of 3 lb or more")
        return price.Estimate(_STABBER_PRICE, (*estimate.working[:-1], step))
    return estimate
