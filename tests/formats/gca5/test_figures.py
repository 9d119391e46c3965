"""Each spelling of a figure in a save, worked by hand. ST 14 has thrust 1d and swing 2d."""

from fractions import Fraction

import pytest

from tests.formats.gca5.saves import (
    SWING,
    WEIGHT,
    block,
    extended,
    modes,
    modifier,
    read_character,
    read_item,
    sword,
    trait,
)

SHOT = {"rangehalfdam": 10, "rangemax": 20, "acc": 2, "shots": "1(3)", "parry": "0"}
BY_DICE = "=+@if(x THEN owner::baseswdice ELSE 0) to owner::damage"
CONVERTING = block("settings", usediceaddsconversion=1)


def blade(tags, *parts, **options):
    return read_item(trait("Blade", WEIGHT, modes(SWING | tags), *parts), **options)


def giving(gives, **values):
    return modifier("Gift", gives=gives, **values)


def assert_has(found, expected):
    assert {key: getattr(found, key) for key in expected} == expected


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ({}, {"ranged": False, "armor_divisor": 1, "min_st": None, "two_handed": False}),
        ({"reach": ""}, {"ranged": False, "reach": None}),
        (
            {"acc": 2, "shots": "1(3)"},
            {"ranged": False, "stock_accuracy": None, "reload_seconds": None},
        ),
        ({"acc": "-", "reach": "", "rangemax": "-"}, {"ranged": False, "stock_range": ""}),
        ({"acc": 2, "reach": ""}, {"ranged": True}),
        (SHOT, {"reach": None, "parry": None, "stock_accuracy": 2, "stock_range": "10/20"}),
        (SHOT | {"rangehalfdam": "-", "charrangemax": 35}, {"stock_range": "35"}),
        ({"minst": "9†", "charminst": "11†"}, {"min_st": 11, "two_handed": True}),
        ({"damage": "sw+1(2)", "armordivisor": 5}, {"armor_divisor": 2, "stock_damage": "2d+1"}),
        ({"damage": "3d(2)"}, {"armor_divisor": 2, "stock_damage": "3d", "unread_damage": ""}),
        ({"damage": "sw*2", "chardamage": "4d"}, {"st_damage": None, "stock_damage": "4d"}),
        ({"name": "[Description]"}, {"usage": ""}),
        ({"minst": 4}, {"stock_damage": "1d+3"}),
        ({"chareffectivest": 17}, {"stock_damage": "3d"}),
        ({"damage": "thr(me::weaponst)"}, {"stock_damage": ""}),
        ({"skillused": "SK:A-2, SK:B-1, SK:C-1, DX"}, {"skills": ("B", "C")}),
        ({"skillused": "SK:A+1, Guns (Pistol), SK:C-1"}, {"skills": ("A", "Guns")}),
        ({"skillused": "ST:DX"}, {"skills": ()}),
    ],
)
def test_a_modes_tags(tags, expected):
    assert_has(blade(tags).modes[0], expected)


@pytest.mark.parametrize(
    ("tags", "parts", "level"),
    [
        ({"charskillscore": ""}, [], None),
        ({"charskillscore": 9}, [], 9),
        ({"charskillscore": 9, "minst": 16}, [], 11),
        ({"charskillscore": 15, "minst": 16}, [], 15),
        ({"charskillscore": 9, "minst": 16, "chareffectivest": 15}, [], 10),
        ({"charskillscore": 9, "minst": 20, "charskillused": "SK:Axe-3"}, [], 10),
        ({"charskillscore": 9, "minst": 20, "charskillused": "ST:DX - 1"}, [], 11),
        ({"charskillscore": 9, "minst": 20, "charskillused": "SK:Unknown"}, [], 9),
        ({"charskillscore": 9, "minst": 20}, [giving("=+1 to owner::skillscore")], 14),
    ],
)
def test_a_level_gets_back_only_what_too_little_st_took(tags, parts, level):
    item = blade({"charskillused": "SK:Axe"} | tags, *parts, skills=trait("Axe", level=13))
    assert item.modes[0].skill_level == level


@pytest.mark.parametrize(
    ("part", "bonuses", "stock"),
    [
        (giving("+2 to owner::damage"), [(2, "flat")], "2d+3"),
        (giving("-1 to owner::damage", level=3), [(-3, "flat")], "2d-2"),
        (giving("=+1 to owner::damage", level=3), [(1, "flat")], "2d+2"),
        (giving("*3 to owner::damage"), [(200, "percent")], "2d+3"),
        (giving("+0 to owner::damage"), [], "2d+1"),
        (giving("+1 to owner::damage when x"), [], "2d+1"),
        (
            giving('=+@textindexedvalue($modetag(mode), ("Swing", 3)) to owner::damage'),
            [(3, "flat")],
            "2d+4",
        ),
        (giving('=+@textindexedvalue($modetag(mode), ("cut", 3)) to owner::damage'), [], "2d+1"),
        (modifier("Very Fine"), [(2, "flat")], "2d+3"),
        (modifier("Ornate"), [], "2d+1"),
        (block("ref", gives="+1 to me::damage"), [(1, "flat")], "2d+2"),
    ],
)
def test_what_a_modifier_gives(part, bonuses, stock):
    (mode,) = blade({}, part).modes
    assert ([each[1:3] for each in mode.damage_bonuses], mode.stock_damage) == (bonuses, stock)


@pytest.mark.parametrize(
    ("tags", "parts", "extra", "bonuses"),
    [
        ({"chardamage": "2d+4"}, [giving(BY_DICE)], "", [("Gift", 3, "flat")]),
        ({"chardamage": "2d+3"}, [giving("+1 to me::damage when x")], "", [("Gift", 2, "flat")]),
        ({"chardamage": "4d+2"}, [giving(BY_DICE)], CONVERTING, [("Gift", 4, "per-die")]),
        ({"chardamage": "5d+2"}, [giving(BY_DICE)], CONVERTING, [("Gift", 6, "per-die")]),
        ({"chardamage": "1d+3"}, [giving(BY_DICE)], CONVERTING, []),
        ({"chardamage": "3d+1"}, [giving(BY_DICE)], "", []),
        ({"chardamage": "1d+5", "minst": 4}, [giving(BY_DICE)], "", [("Gift", 2, "per-die")]),
        ({"chardamage": "2d+2", "damage": "sw+@if(x)"}, [], "", [("Blade", 2, "flat")]),
        (
            {"chardamage": "2d+2", "damage": "sw+@if(x)"},
            [giving(BY_DICE)],
            "",
            [("Gift", 1, "per-die")],
        ),
        (
            {"chardamage": "2d+5"},
            [modifier("Fine"), giving(BY_DICE)],
            "",
            [("Fine", 1, "flat"), ("Gift", 3, "flat")],
        ),
    ],
)
def test_the_rest_of_the_saved_damage_is_put_down_to_its_likeliest_cause(
    tags, parts, extra, bonuses
):
    assert [
        each[:3] for each in blade(tags, *parts, extra=extra).modes[0].damage_bonuses
    ] == bonuses


def test_bonuses_to_aim_and_range_reach_only_a_ranged_mode():
    gift = giving("+1 to owner::acc, +5 to owner::rangehalfdam, +10% to owner::rangemax")
    found = read_item(trait("Blade", WEIGHT, modes(SWING, SWING | SHOT), gift)).modes
    amounts = [
        [each[1:3] for each in (*m.accuracy_bonuses, *m.half_range_bonuses, *m.max_range_bonuses)]
        for m in found
    ]
    assert amounts == [[], [(1, "flat"), (5, "flat"), (10, "percent")]]


def test_the_saves_own_damage_table_outranks_ours():
    row = block("basicdamage", st=14, thbase=3, thadd=1, swbase=5, swadd=-2)
    both = trait("Blade", WEIGHT, modes(SWING, SWING | {"damage": "thr"}))
    found = read_item(both, extra=f"<basicdamages>{row}</basicdamages>").modes
    assert [mode.stock_damage for mode in found] == ["5d-1", "3d+1"]


@pytest.mark.parametrize(
    ("parts", "values", "expected"),
    [
        ([], {}, {"quantity": 1, "rated_st": None, "natural": False, "warnings": ()}),
        ([], {"count": 0}, {"quantity": 0, "warnings": ()}),
        ([], {"count": 7}, {"quantity": 7, "weight_lb": 3}),
        ([], {"count": -2}, {"quantity": 1}),
        ([], {"cat": "Melee, Swords, , Melee"}, {"tags": ("Melee", "Swords")}),
        ([extended(weaponst=1)], {}, {"rated_st": 1}),
        ([extended(weaponst=-3)], {}, {"rated_st": None}),
        ([block("ref", charunits="kg")], {}, {"weight_lb": 6}),
        ([block("ref", units="oz.|g")], {}, {"weight_lb": Fraction(3, 16)}),
    ],
)
def test_the_plain_facts_of_an_item(parts, values, expected):
    assert_has(read_item(sword(*parts, **values)), expected)


@pytest.mark.parametrize(
    ("calcs", "count", "weights"),
    [
        ({"precountweight": 0}, 1, (0, None)),
        ({"precountweight": -1}, 1, (None, None)),
        ({"baseweight": 4}, 2, (4, 4)),
        ({"prechildrenweight": 4}, 1, (4, None)),
        ({"precountweight": 3, "prechildrenweight": 8}, 2, (3, None)),
        ({"precountweight": 3, "prechildrenweight": 8, "postformulaweight": 8}, 2, (4, None)),
        ({"precountweight": 3, "baseweightconverted": 2, "baseweightunconverted": 4}, 1, (6, 4)),
        ({"precountweight": 3, "baseweightunconverted": 4}, 1, (3, None)),
    ],
)
def test_the_weight_of_one_after_and_before_modifiers(calcs, count, weights):
    item = read_item(sword(weight=block("calcs", **calcs), count=count))
    assert (item.weight_lb, item.listed_weight_lb) == weights


@pytest.mark.parametrize(
    ("dr", "location", "notes", "protection"),
    [
        ("4, 2", "torso, arms, legs", "", [("torso", 4, ""), ("arm", 2, ""), ("leg", 2, "")]),
        ("4, 2", "limbs, left shin", "", [("arm", 4, ""), ("leg", 2, "")]),
        ("2/5", "neck", "", [("neck", 5, ""), ("neck", -3, "crushing")]),
        ("3/3", "neck", "", [("neck", 3, "")]),
        ("3/1imp", "hips", "", [("groin", 3, ""), ("groin", -2, "impaling")]),
        ("3F", "chest", "", [("torso", 3, ""), ("torso", -3, "not from front")]),
        (
            "5/2",
            "torso",
            "Use the higher DR against cutting.",
            [("torso", 2, ""), ("torso", 3, "cutting")],
        ),
        (
            "5/2",
            "torso, arms",
            "Use the higher DR on the torso.",
            [("torso", 5, ""), ("arm", 2, "")],
        ),
        (
            "5/2",
            "feet, legs",
            "The higher DR is on the underside.",
            [("foot", 2, ""), ("foot", 3, "sole"), ("leg", 2, "")],
        ),
    ],
)
def test_dr_by_location(dr, location, notes, protection):
    data = block("armordata", dr=dr, location=location, drnotes=notes)
    assert [each[:3] for each in read_item(trait("Armor", WEIGHT, data)).protection] == protection


@pytest.mark.parametrize(
    ("scores", "vitals", "expected"),
    [
        ({}, {}, {"size_modifier": 0, "dx": 12, "throwing_st": 14, "basic_lift_lb": 39}),
        ({"Size Modifier": -2, "Lifting ST": 20}, {}, {"size_modifier": -2, "basic_lift_lb": 80}),
        ({"Striking ST": 15, "Throwing ST": 16}, {}, {"striking_st": 15, "throwing_st": 16}),
        ({"Basic Lift": 0}, {}, {"basic_lift_lb": 0, "warnings": ()}),
        ({"Basic Lift": -1}, {}, {"basic_lift_lb": 39}),
        ({"Basic Lift": 18}, {}, {"basic_lift_lb": 18}),
        # 14 × 14 / 11 is 17.8, so only 17 and 18 kg are the stock formula's.
        ({"Metric": 1, "Basic Lift": 17}, {}, {"basic_lift_lb": 39}),
        ({"Metric": 1, "Basic Lift": 19}, {}, {"basic_lift_lb": 38}),
        ({}, {"height": 11, "weight": 10}, {"height_ft": 11, "body_weight_lb": 10}),
        ({}, {"height": 12, "weight": 0}, {"height_ft": 1, "body_weight_lb": None}),
        ({"Metric": 1}, {"weight": 70}, {"body_weight_lb": 140}),
    ],
)
def test_scores_and_vitals(scores, vitals, expected):
    assert_has(read_character(scores=scores, extra=block("vitals", **vitals)), expected)


def test_traits_and_skills_keep_their_levels():
    ann = read_character(
        advantages=trait("Luck", points=15) + trait("Extra Arms", level=2, points=20),
        skills=trait("Guns", nameext="Pistol", level=13),
    )
    assert [each[:3] for each in ann.traits] == [("Luck", 0, 15), ("Extra Arms", 2, 20)]
    assert (ann.arms, ann.skills, ann.torso_covers_vitals) == (4, (("Guns", "Pistol", 13),), True)


@pytest.mark.parametrize(
    ("gives", "amounts"),
    [("+2 to owner::acc", [2]), ("+0 to owner::acc", []), ("+2 to owner::acc when x", [])],
)
def test_only_a_sure_bonus_to_accuracy_counts(gives, amounts):
    (mode,) = blade({"reach": "", "acc": "1", "rangemax": "20"}, giving(gives)).modes
    assert [each.amount for each in mode.accuracy_bonuses] == amounts
