from fractions import Fraction

import pytest

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.house.smithing.effects import Effects
from glaive_gcs.house.smithing.purchases import PURCHASES, enhancements_among
from tests.house.smithing.orders import build


def changes(item):
    plain = vars(Effects(build(quality="good")))
    effects = vars(Effects(item))
    return {name: value for name, value in effects.items() if value != plain[name]}


@pytest.mark.parametrize(
    ("ware", "quality", "expected"),
    [
        ("melee", "fine", {"quality_damage": 1}),
        ("melee", "very-fine", {"quality_damage": 2}),
        ("ranged", "fine", {"range_factor": Fraction("1.2")}),
        ("ranged", "very-fine", {"range_factor": Fraction("1.2"), "quality_damage": 2}),
        ("armor", "fine", {"dr": 1, "weight_factor": 0.75}),
        ("armor", "very-fine", {"dr": 2, "weight_factor": 0.75}),
        ("armor", "very-fine-light", {"dr": 1, "weight_factor": 0.5}),
        ("shield", "fine", {"dr": 1, "hp": 10}),
        ("shield", "very-fine", {"dr": 2, "hp": 20}),
    ],
)
def test_what_quality_does(ware, quality, expected):
    assert changes(build(ware=ware, quality=quality)) == expected


@pytest.mark.parametrize(
    ("ware", "buy", "points", "expected"),
    [
        ("melee", "reach parry=2", 6, {"reach": 1, "parry_steps": 2}),
        ("melee", "lower-st=2 perfect-balance", 6, {"wield_st": -2, "never_unready": True}),
        ("melee", "less-weight=2", 2, {"weight_factor": Fraction("0.7")}),
        ("melee", "less-weight=-2", -2, {"weight_factor": Fraction("1.3")}),
        ("melee", "deadly-weapon fatal-weapon", 14, {"critical_up_to": 7}),
        ("melee", "spirit-of-the-masters=2 defending-weapon", 12, {"skill": 2, "parry": 1}),
        ("melee", "localized-damage=3 tolerance=2", 18, {"dr_ignored": 3, "tolerance": 2}),
        ("ranged", "accuracy range=2", 3, {"accuracy": 1, "range_factor": Fraction("1.4")}),
        ("ranged", "rate-of-fire shots bulk", 4, {"rate_of_fire": 1, "ready_turns": -1, "bulk": 1}),
        ("armor", "dr=2 less-weight", 5, {"dr": 2, "weight_factor": Fraction("0.92")}),
        ("shield", "db dr=2 hp=3", 8, {"db": 1, "dr": 2, "hp_factor": 4}),
        ("armor", "reach", 0, {}),
    ],
)
def test_what_points_buy(ware, buy, points, expected):
    item = build(buy, ware, "good")
    assert (item.net_points, changes(item)) == (points, expected)


def test_extra_damage_is_by_type_in_melee_and_for_any_missile():
    halberd = build("cutting-damage=2 impaling-damage=-1 crushing-damage")
    extra = changes(halberd)["extra_damage"]
    assert (halberd.net_points, extra["cut"], extra["imp"], extra["cr"]) == (3, 2, -1, 1)
    assert set(changes(build("damage=2", "ranged"))["extra_damage"].values()) == {2}


def test_weight_reductions_add_up_to_a_limit():
    plate = build("less-weight=2", "armor", metal="adamantium")
    assert changes(plate)["weight_factor"] == Fraction("0.39")
    assert changes(build("less-weight=10", "armor"))["weight_factor"] == Fraction("0.2")
    assert changes(build("less-weight=6", metal="brass"))["weight_factor"] == Fraction("0.1")


@pytest.mark.parametrize("level", [1, 3, -2])
def test_every_label_is_recognised_on_a_sheet(level):
    labels = [purchase.label(level) for purchase in PURCHASES.values()]
    assert enhancements_among(labels) == dict.fromkeys(PURCHASES, level)


def test_a_sheets_modifiers_add_up_and_strangers_are_passed_over():
    names = ["Fine", "Reach +1", "killer weapon (2)", "Less Weight", "Less Weight 2", "9" * 5000]
    assert enhancements_among(names) == {"killer-weapon": 2, "less-weight": 3}


def test_an_unknown_enhancement_is_refused_with_those_on_offer():
    with pytest.raises(GlaiveError, match=r"use one of dr, less-weight, tolerance$"):
        build("shiny", "armor")
