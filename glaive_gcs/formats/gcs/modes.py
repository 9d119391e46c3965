"""A weapon row as an attack mode."""

import re
from fractions import Fraction
from math import floor
from typing import Literal

from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.extra_damage import ExtraDamage, follow_ups_in_notes
from glaive_gcs.core.rules.dice import Dice, absurd_figure
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.wielder import OwnSt
from glaive_gcs.formats.gcs import notation, stock
from glaive_gcs.formats.gcs.bonuses import (
    Landed,
    SheetAttack,
    Wielder,
    as_bonuses,
    landing_on,
    skill_bonus,
)
from glaive_gcs.formats.gcs.features import REACH_BONUSES
from glaive_gcs.formats.gcs.fields import Row, flag, number, table, text
from glaive_gcs.formats.gcs.grants import granted_by
from glaive_gcs.formats.gcs.marks import NO_MINIMUM_ST
from glaive_gcs.formats.gcs.rows import filled
from glaive_gcs.formats.gcs.switches import switched

_BY_MUSCLE: dict[str, Literal["thrust", "swing"]] = {
    "thr": "thrust",
    "sw": "swing",
    "thr_leveled": "thrust",
    "sw_leveled": "swing",
    "lift_thr": "thrust",
    "lift_sw": "swing",
}
_BY_MIND = {"tk_thr": "telekinesis", "tk_sw": "telekinesis", "iq_thr": "IQ", "iq_sw": "IQ"}
_SAVED_DICE = re.compile(r"[-+]?[0-9][-+0-9dx]*")
_PELLETS = re.compile(r"[0-9] ?[x×] ?([0-9]{1,6})")


def read_mode(
    attack: SheetAttack, wielder: Wielder | None, warnings: list[str], position: int = 0
) -> AttackMode:
    """With no wielder, as in a library, it has no skill level and no stock figures."""
    landed = landing_on(attack, wielder)
    row, damage = switched(attack.row, landed), table(attack.row, "damage")
    basis, ranged = text(damage, "st"), is_ranged(row)
    min_st, two_handed = notation.strength(text(row, "strength"))
    min_st = stock.adjusted(min_st or 0, landed, "weapon_min_st_bonus") or None
    listed, bonuses = stock.listed_damage(attack, damage), stock.damage_bonuses(attack, landed)
    skills = _intended_skills(attack)
    level, roll, stock_damage, stock_range, dice = None, None, "", "", 1
    if wielder:
        level = _skill_level(attack, wielder, min_st, ranged, landed)
        if listed is None:
            stock_damage = _saved_damage(attack, warnings)
        else:
            roll = _stock_dice(attack, listed, wielder, min_st, landed)
            dice, raised = roll.number, stock.raised(roll, bonuses, wielder)
            stock_damage = stock.shown(raised, wielder.adds_become_dice)
        if ranged and (distances := notation.weapon_range(text(row, "range"))):
            own = stock.st_for(basis, wielder, wielder.strength.throwing)
            st = stock.effective_st(attack, own, min_st, landed)
            stock_range = stock.shown_range(distances, st, landed, dice)
    if basis in _BY_MUSCLE and _by_the_level(attack, damage):
        warnings.append(
            f"the sheet multiplies the dice{_of(attack)} by its levels; "
            "only the stock damage includes that"
        )
    accuracy = notation.leading_number(text(row, "accuracy") or "0") if ranged else None
    if accuracy is not None:
        accuracy = stock.adjusted(accuracy, landed, "weapon_acc_bonus", dice)
    reload = notation.reload_seconds(text(row, "shots")) if ranged else None
    if reload is not None:
        reload = stock.adjusted(reload, landed, "weapon_reload_time_bonus", dice)
    reach = None if ranged else notation.reach(text(row, "reach"))
    reaches_farther = not (ranged or landed.keys().isdisjoint(REACH_BONUSES))
    notes = filled(row, "usage_notes", attack.owner.row)
    pellets = _PELLETS.search(text(row, "rate_of_fire")) if ranged else None
    return AttackMode(
        usage=attack.usage,
        ranged=ranged,
        st_damage=_BY_MUSCLE.get(basis),
        own_st=_own_st(damage, landed) if basis in _BY_MUSCLE else OwnSt(),
        based_on=_BY_MIND.get(basis, ""),
        listed_damage=None if basis in _BY_MIND else listed,
        damage_type=filled(damage, "type", attack.owner.row).strip(),
        armor_divisor=_armor_divisor(damage, landed, dice),
        listed_fragments=_fragments(attack, damage) if "fragmentation" in damage else None,
        listed_follow_ups=follow_ups_in_notes(notes),
        usage_notes=notes,
        pellets=int(pellets[1]) if pellets else 1,
        skills=skills,
        skill_level=level,
        min_st=min_st,
        two_handed=two_handed,
        unready=any(mark in text(row, "strength") for mark in "‡*"),
        reach=reach,
        stock_reach=stock.reach(reach, landed, dice) if reaches_farther else None,
        reach_takes_ready=not ranged and "*" in text(row, "reach"),
        parry=None if ranged else notation.parry(text(row, "parry")),
        typed_parry="{}{}".format(*notation.defense(text(attack.row, "parry")) or ("No", "")),
        reload_seconds=reload,
        granted=tuple(granted_by(each for features in landed.values() for each in features)),
        damage_bonuses=bonuses,
        reach_bonuses=as_bonuses(landed, "weapon_max_reach_bonus", dice),
        accuracy_bonuses=as_bonuses(landed, "weapon_acc_bonus", dice),
        half_range_bonuses=as_bonuses(landed, "weapon_half_damage_range_bonus", dice),
        max_range_bonuses=as_bonuses(landed, "weapon_max_range_bonus", dice),
        stock_damage=stock_damage,
        plain_damage=roll,
        unread_damage=_unread(damage) if listed is None else "",
        stock_accuracy=accuracy,
        stock_range=stock_range,
        fixed_range=notation.fixed_range(text(row, "range")) if ranged else None,
        blocks=not ranged and notation.parry(text(row, "block")) is not None,
        position=position,
    )


def _fragments(attack: SheetAttack, damage: Row) -> ExtraDamage | None:
    """None for a script, and for negative dice, which GCS ignores."""
    dice = notation.dice(text(damage, "fragmentation"))
    if not dice or dice.number < 0 or dice.mean <= 0:
        return None
    kind = filled(damage, "fragmentation_type", attack.owner.row).strip()
    return ExtraDamage(dice, kind, number(damage, "fragmentation_armor_divisor") or 1)


def is_ranged(row: Row) -> bool:
    if "type" in row:
        return text(row, "type") == "ranged_weapon"
    row_id = text(row, "id")
    return row_id[0] == "W" if row_id.startswith(("w", "W")) else "range" in row


def _intended_skills(attack: SheetAttack) -> tuple[str, ...]:
    """Those at no penalty; for an awkward weapon that has none, those at the least."""
    names: list[str] = []
    best: Number = 0
    for name, modifier, _ in attack.skill_defaults:
        if not name or name[-1] == "!":
            continue
        if not names or (best < 0 and modifier > best):
            names, best = [name], min(modifier, 0)
        elif modifier >= best and name not in names:
            names.append(name)
    return tuple(names)


def _skill_level(
    attack: SheetAttack, wielder: Wielder, min_st: int | None, ranged: bool, landed: Landed
) -> int | None:
    row = attack.row
    saved = number(table(row, "calc"), "level")
    if saved and (not min_st or NO_MINIMUM_ST in row["calc"]):
        return floor(saved)
    if saved and min_st and not wielder.attributes.st_was_edited():
        listed = notation.weapon_range(text(row, "range")) if ranged else None
        held = ranged and not (listed and listed.times_st and not _uses_crossbow(attack))
        usual = wielder.strength.lifting if held else wielder.strength.striking
        st = stock.st_for(text(table(row, "damage"), "st"), wielder, usual)
        return floor(saved) + max(min_st - st, 0)
    best = wielder.skills.weapon_level(row, attack.owner.row)
    return None if best is None else max(floor(best + skill_bonus(landed)), 0)


def _uses_crossbow(attack: SheetAttack) -> bool:
    return any(name == "Crossbow" for name, _, _ in attack.skill_defaults)


def _stock_dice(
    attack: SheetAttack, listed: Dice, wielder: Wielder, min_st: int | None, landed: Landed
) -> Dice:
    """Before bonuses."""
    damage, strength = table(attack.row, "damage"), wielder.strength
    basis = text(damage, "st")
    if basis not in _BY_MUSCLE and basis not in _BY_MIND:
        return listed
    own = stock.st_for(basis, wielder, strength.lifting if "lift" in basis else strength.striking)
    st = stock.effective_st(attack, own, min_st, landed)
    return stock.with_st_damage(listed, attack, damage, st, wielder.progression)


def _saved_damage(attack: SheetAttack, warnings: list[str]) -> str:
    saved = _SAVED_DICE.match(text(table(attack.row, "calc"), "damage"))
    outcome = "using the stock damage that GCS last saved" if saved else "it has no stock damage"
    too_large = absurd_figure(_unread(table(attack.row, "damage")))
    cause = "is too large to work with" if too_large else "is a script or prose, not dice"
    if text(table(attack.row, "damage"), "st") in _BY_MUSCLE and not too_large:
        cause = "adds a script or prose to swing or thrust"
        outcome = "GLAIVE replaces those extra dice, so if they are magic, add them to the roll"
    warnings.append(f"the damage{_of(attack)} {cause}; {outcome}")
    return saved[0] if saved else ""


def _unread(damage: Row) -> str:
    """The part of it that is not dice."""
    base = text(damage, "base")
    return base if notation.dice(base) is None else text(damage, "base_leveled")


def _of(attack: SheetAttack) -> str:
    return f" of {attack.usage!r}" if attack.usage else ""


def _own_st(damage: Row, landed: Landed) -> OwnSt:
    bonuses = as_bonuses(landed, "weapon_effective_st_bonus")
    factor: Number = max(number(damage, "st_mul"), 0) or 1
    if percent := sum(bonus.amount for bonus in bonuses if bonus.unit == "percent"):
        factor *= Fraction(max(100 + percent, 0), 100)
    add = sum(bonus.amount for bonus in bonuses if bonus.unit != "percent")
    return OwnSt(text(damage, "st").startswith("lift"), add, factor)


def _by_the_level(attack: SheetAttack, damage: Row) -> bool:
    return attack.owner.level > 1 and (flag(damage, "leveled") or "_leveled" in damage["st"])


def _armor_divisor(damage: Row, landed: Landed, dice: int) -> Number:
    divisor = number(damage, "armor_divisor") or 1
    if "weapon_dr_divisor_bonus" not in landed:
        return divisor
    bonuses = as_bonuses(landed, "weapon_dr_divisor_bonus", dice)
    divisor += sum(bonus.amount for bonus in bonuses if bonus.unit != "percent")
    percent = sum(bonus.amount for bonus in bonuses if bonus.unit == "percent")
    return divisor * Fraction(100 + percent, 100) if percent else divisor
