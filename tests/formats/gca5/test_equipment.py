from fractions import Fraction

import pytest

from glaive_gcs.core.errors import GlaiveError
from tests.formats.gca5.saves import (
    WEIGHT,
    block,
    extended,
    modes,
    read_character,
    read_item,
    sword,
    trait,
)


def dr_of(item):
    return tuple((each.location, each.amount, each.against) for each in item.protection)


def loadouts(current, settings="", **each):
    def entries(name, keys):
        return f"<{name}>{''.join(f'<item idkey={str(key)!r} />' for key in keys)}</{name}>"

    found = "".join(
        f"<loadout><name>{name}</name>{entries('items', has)}{entries('armoritems', on)}</loadout>"
        for name, (has, on) in each.items()
    )
    return f"<currentloadout>{current}</currentloadout><loadouts>{found}</loadouts>{settings}"


def armor(dr, location="torso", *parts, key=100, **values):
    data = block("armordata", dr=dr, location=location, **values)
    return trait("Armor", WEIGHT, data, *parts, key=key)


def equipped(*equipment, **options):
    return [item.equipped for item in read_character(*equipment, **options).items]


def test_only_the_current_loadout_is_equipped():
    gear = sword(key=1), sword(key=2), armor(4, key=3), armor(4, key=4)
    two = {"War": ([1, 3, 4], [3]), "Town": ([2], [])}
    assert equipped(*gear, extra=loadouts("War", **two)) == [True, False, True, False]
    assert equipped(*gear, extra=loadouts("", **two)) == [True] * 4


def test_unassigned_gear_counts_where_the_settings_say_so():
    setting = block("settings", includeunassigneditemsincurrentloadout=-1)
    extra = loadouts("War", setting, War=([], []), Town=([1], []))
    assert equipped(sword(key=1), sword(key=2), extra=extra) == [False, True]


def test_a_missing_loadout_is_a_warning():
    ann = read_character(sword(), extra=loadouts("Gone"))
    assert ann.items[0].equipped
    assert "no loadout called 'Gone'" in ann.warnings[0]


def test_contents_follow_their_container_not_their_own_stale_entry():
    gear = sword(key=1, parentkey="k8"), sword(key=2), trait("Bag", key=8)
    gear += (trait("Belt", key=9, childkeylist="k2, k77"),)
    assert equipped(*gear, extra=loadouts("War", War=([1, 9], []))) == [False, True]


def test_none_of_something_and_hidden_gear_are_not_equipped():
    gear = sword(key=1, count=0), sword(key=2, parentkey="k1"), sword(key=3, hide="yes")
    assert equipped(*gear) == [False] * 3


def test_a_container_inside_itself_is_a_warning():
    ann = read_character(sword(key=1, parentkey="k2"), trait("Bag", key=2, parentkey="k1"))
    assert ann.items[0].equipped
    assert "inside itself" in ann.warnings[0]


def test_a_chain_of_containers_may_be_longer_than_the_stack():
    gear = (sword(key=key, parentkey=f"k{key + 1}") for key in range(1100))
    assert equipped(*gear, extra=loadouts("War", War=([1099], []))) == [True] * 1100


@pytest.mark.parametrize(
    ("calcs", "ref", "pounds", "listed"),
    [
        ({"precountweight": 3.6, "baseweight": 3}, {}, "3.6", 3),
        ({"precountweight": ".5", "baseweight": "ST:ST/4"}, {"charunits": "lbs"}, ".5", None),
        ({"precountweight": "2,5"}, {"units": "kg"}, "5", None),
        ({"precountweight": 8}, {"units": "oz"}, ".5", None),
        ({"baseweight": 2}, {}, "2", 2),
        (
            {"precountweight": 1.36, "baseweightconverted": 1.36, "baseweightunconverted": 3},
            {"units": "lb", "charunits": "kg"},
            "3",
            3,
        ),
        (
            {
                "precountweight": 3,
                "preformulaweight": 12,
                "postformulaweight": 6,
                "prechildrenweight": 6,
            },
            {},
            "1.5",
            None,
        ),
    ],
)
def test_weight_is_one_unit_without_contents(calcs, ref, pounds, listed):
    parts = block("calcs", **calcs), block("ref", **ref), "<weight>99</weight>"
    item = read_item(sword(*parts, weight="", count=4))
    assert (item.weight_lb, item.listed_weight_lb) == (Fraction(pounds), listed)
    assert (item.quantity, item.warnings) == (4, ())


@pytest.mark.parametrize(
    ("weight", "unit"), [("x", ""), ("", ""), (-3, ""), ("1e99", ""), (3, "st")]
)
def test_an_unreadable_weight_is_unknown_not_zero(weight, unit):
    item = read_item(sword(block("ref", units=unit), weight=block("calcs", precountweight=weight)))
    assert item.weight_lb is None
    assert "weight" in item.warnings[0]


def test_gear_that_neither_attacks_nor_protects_is_left_out():
    assert read_character(trait("Compass", "<armordata />", modes({"name": ""}))).items == ()


def test_an_override_is_kept_in_a_tag():
    item = read_item(sword(extended(GlaiveOverride='length = "3 ft", hands = 2')))
    assert item.stored_override == {"length": "3 ft", "hands": 2}
    with pytest.raises(GlaiveError, match="line 3: Sword: the glaiveoverride tag"):
        read_item(sword(extended(glaiveoverride="3 ft")))


@pytest.mark.parametrize(
    ("dr", "location", "notes", "expected"),
    [
        ("2*", "Feet", "", {("foot", 2, "")}),
        ("4/2cr*", "torso", "", {("torso", 4, ""), ("torso", -2, "crushing")}),
        ("2/5sole", "feet", "", {("foot", 2, ""), ("foot", 3, "sole")}),
        ("4F", "torso", "", {("torso", 4, ""), ("torso", -4, "not from front")}),
        ("3[1]", "head", "", {("skull", 3, ""), ("face", 3, ""), ("eye", 3, "")}),
        ("2, 5", "limbs, arms", "", {("arm", 5, ""), ("leg", 2, "")}),
        (
            "5/1",
            "neck",
            "The lower DR is for impaling.",
            {("neck", 5, ""), ("neck", -4, "impaling")},
        ),
        ("9/2", "neck", "The higher DR stops cutting.", {("neck", 2, ""), ("neck", 7, "cutting")}),
        ("6/2", "feet", "The higher DR is the toe cap.", {("foot", 2, ""), ("foot", 4, "toe")}),
        ("8/4", "torso, arms", "Higher DR on the torso.", {("torso", 8, ""), ("arm", 4, "")}),
    ],
)
def test_dr_and_what_its_split_means(dr, location, notes, expected):
    item = read_item(armor(dr, location, drnotes=notes))
    assert (set(dr_of(item)), item.warnings) == (expected, ())


def test_tags_may_name_the_lower_dr_of_a_split():
    item = read_item(armor("5/2*", "torso", extended(basedr=5, piercingdr=2)))
    assert dr_of(item) == (("torso", 5, ""), ("torso", -3, "piercing"))


def test_tags_explain_a_split_and_enchantments_count():
    item = read_item(armor("12/5*", "torso", extended(basedr=5, piercingdr=12), chardr="13/6*"))
    assert dr_of(item) == (("torso", 6, ""), ("torso", 7, "piercing"))


@pytest.mark.parametrize(
    ("dr", "location", "expected", "warning"),
    [
        ("4/2*", "torso", (("torso", 4, ""), ("torso", -2, "crushing")), "not explained"),
        ("3", "• Forearms, left hand", (("arm", 3, ""), ("hand", 3, "")), "covers only"),
        ("thick", "torso", (), "cannot be read"),
        ("9" * 20, "torso", (), "cannot be read"),
        ("3", "", (), "no location"),
    ],
)
def test_doubtful_armor_says_what_was_assumed(dr, location, expected, warning):
    item = read_item(armor(dr, location))
    assert dr_of(item) == expected
    assert warning in item.warnings[0]


def test_a_shields_own_dr_protects_nobody():
    bash = {"damage": "thr", "reach": 1, "skillused": "ST:DX-4, SK:Cloak-2, SK:Shield (Shield)"}
    shield = trait("Medium Shield", WEIGHT, block("armordata", dr="7/40", db=2), modes(bash))
    item = read_item(shield, extra=loadouts("War", War=([100], [])))
    assert (item.protection, item.equipped, item.warnings) == ((), True, ())
    assert (item.modes[0].skills, item.shield_dr) == (("Shield",), 7)


def test_a_parrying_dagger_is_equipped_without_being_worn():
    dagger = sword(block("armordata", dr=4, location="left hand"))
    assert equipped(dagger, extra=loadouts("War", War=([100], []))) == [True]
