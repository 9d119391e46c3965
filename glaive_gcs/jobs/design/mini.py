"""`design mini`: the weapon in someone's hands as a record and a page."""

from math import ceil
from typing import NotRequired, TypedDict

from glaive_gcs.core.assess.assessment import figure
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules import progressions
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.jobs.design.mini_rules import THRESHOLDS, MiniAttack, MiniWeapon
from glaive_gcs.jobs.design.price import price_figure, price_line, price_working
from glaive_gcs.views.drawing import as_words
from glaive_gcs.views.page import Page, Table, Text, Title, paragraph
from glaive_gcs.views.phrases import listed_roll, pounds, working_text
from glaive_gcs.views.records import SCHEMA, StepRecord, TableWords, step_records

S_PARRY = "Parry 0S: -2 to parry after attacking, or -4 to attack after parrying, in the same turn"


class BlowRecord(TypedDict):
    attack: str
    damage: str | None
    """Such as `sw+5`."""
    damage_type: str
    st: str
    parry: str
    dice: str | None
    """This and the keys after it are for the wielder."""
    hands: int
    ready: bool
    skill_penalty: int


class MiniRecord(TypedDict):
    """A weapon from `design mini`."""

    schema: int
    name: str
    weight_lb: float
    modifiers: list[str]
    """With those that are implied."""
    reach: int
    """0 is close combat."""
    thrust_add: int | None
    """Both adds are given even for an attack that is dropped; null for `touch`."""
    swing_add: int | None
    st: str
    """This and `parry` are the swing's, if it has one: such as `12‡` and `0U`."""
    min_st: int
    parry: str
    skills: dict[str, int]
    """Each with its penalty, and the weapon's own first."""
    wielder: str
    attacks: list[BlowRecord]
    estimated_price: float | None
    notes: list[str]
    warnings: list[str]
    working: NotRequired[list[StepRecord]]
    words: NotRequired[TableWords]


def mini_record(weapon: MiniWeapon, wielder: Character, *, explain: bool = False) -> MiniRecord:
    chief = weapon.blows[0]
    record: MiniRecord = {
        "schema": SCHEMA,
        "name": weapon.name,
        "weight_lb": figure(weapon.weight_lb),
        "modifiers": sorted(weapon.modifiers),
        "reach": weapon.reach,
        "thrust_add": weapon.thrust.add,
        "swing_add": weapon.swing.add,
        "st": f"{weapon.min_st}{chief.mark}",
        "min_st": weapon.min_st,
        "parry": chief.parry,
        "skills": weapon.skills,
        "wielder": wielder.name,
        "attacks": [_blow_record(weapon, blow, wielder) for blow in weapon.blows],
        "estimated_price": price_figure(weapon.estimate),
        "notes": _notes(weapon),
        "warnings": list(weapon.warnings),
    }
    if explain:
        record["working"] = step_records((*weapon.working, *price_working(weapon.estimate)))
        record["words"] = as_words(mini_page(weapon, wielder))
    return record


def mini_page(weapon: MiniWeapon, wielder: Character, *, explain: bool = False) -> Page:
    """The working from Mini's table is always shown. `explain` adds that of the price."""
    skills = " or ".join(f"{name} {by}" if by else name for name, by in weapon.skills.items())
    facts = f"{pounds(weapon.weight_lb)}, reach {format_reach(weapon.reach)}, {skills}"
    headings = ("Attack", "Damage", "ST", "Parry", f"For {wielder.name or 'the wielder'}")
    steps = (*weapon.working, *(price_working(weapon.estimate) if explain else ()))
    return [
        Title(weapon.name),
        paragraph(f"GLAIVE Mini: {facts}", joined=True),
        Table(headings, [_row(_blow_record(weapon, blow, wielder)) for blow in weapon.blows]),
        working_text(steps)._replace(bulleted=True),
        Text([*weapon.warnings, *_notes(weapon), price_line(weapon.estimate)]),
    ]


def as_on_sheet(weapon: MiniWeapon, item: Item) -> MiniWeapon:
    dice = {str(mode.st_damage): mode.stock_damage for mode in reversed(item.modes)}
    swing, thrust = (
        blow._replace(dice_on_sheet=dice.get(blow.stroke, ""))
        for blow in (weapon.swing, weapon.thrust)
    )
    return weapon._replace(name=item.name, swing=swing, thrust=thrust)


def listed_damage(blow: MiniAttack) -> str | None:
    return None if blow.add is None else listed_roll(blow.stroke, Dice(0, blow.add))


def readiness_note(weapon: MiniWeapon, blow: MiniAttack) -> str:
    """The ST that a two-handed attack needs to stay ready, and to be made in one hand."""
    ready, one_hand, one_hand_ready = (ceil(by * weapon.min_st) for by in THRESHOLDS[blow.mark])
    unready = "" if blow.mark == "†" else f"unready after a swing below ST {ready}; "
    return (
        f"ST {weapon.min_st}{blow.mark}: {unready}one hand from ST {one_hand}, "
        f"but unready after attacking below ST {one_hand_ready}"
    )


def _blow_record(weapon: MiniWeapon, blow: MiniAttack, wielder: Character) -> BlowRecord:
    """The attack in the fewest hands that keep it ready. Damage counts at most 3 × its ST."""
    st, least = wielder.striking_st, weapon.min_st
    basic = progressions.swing if blow.stroke == "swing" else progressions.thrust
    dice = basic(min(st, 3 * least), wielder.progression)
    needs = THRESHOLDS.get(blow.mark)
    return {
        "attack": blow.stroke,
        "damage": listed_damage(blow),
        "damage_type": blow.damage_type,
        "st": f"{least}{blow.mark}",
        "parry": blow.parry,
        "dice": None if blow.add is None else blow.dice_on_sheet or str(dice.plus(blow.add)),
        "hands": 2 if needs and st < needs.one_hand_ready * least else 1,
        "ready": not needs or max(st, least) >= needs.two_hands_ready * least,
        "skill_penalty": min(st - least, 0),
    }


def _row(blow: BlowRecord) -> list[str]:
    used = (
        blow["dice"],
        "two hands" if blow["hands"] == 2 else "one hand",
        "" if blow["ready"] else "then unready",
        f"skill {blow['skill_penalty']}" if blow["skill_penalty"] else "",
    )
    damage = f"{blow['damage'] or ''} {blow['damage_type']}".strip()
    in_their_hands = ", ".join(filter(None, used))
    return [blow["attack"].title(), damage, blow["st"], blow["parry"], in_their_hands]


def _notes(weapon: MiniWeapon) -> list[str]:
    notes = [readiness_note(weapon, blow) for blow in weapon.blows if blow.mark]
    notes += (S_PARRY for blow in weapon.blows if blow.parry == "0S")
    if "touch" in weapon.modifiers:
        notes.append("A touch weapon's damage is what GURPS gives it")
    return [f"{note}." for note in dict.fromkeys(notes)]
