"""What weapon features do in `show` and in converted rows. The real GCS has a test of its own."""

import json

import pytest

import glaive_gcs
from tests.formats.gcs import builders as b
from tests.formats.gcs import rollable
from tests.jobs.live.wielding import Wielder, scripted

pytestmark = pytest.mark.filterwarnings("ignore::glaive_gcs.GlaiveWarning")

HALF_AGAIN = b.weapon_bonus(50, percent=True)
D3 = {"damage_progression": "phoenix_flame_d3"}


def sword(*features, name="Odd", st=14, **keys):
    """At ST 14 it swings for 2d, at reach 1."""
    item = b.broadsword(modifiers=[b.modifier(name, *features)])
    return rollable.swordsman(sword=item, st=st, **keys)


def farther(yards):
    return b.weapon_bonus(yards, kind="weapon_max_reach_bonus")


def swing(root, **rules):
    return glaive_gcs.show(b.to_bytes(root), **rules)[0]["items"][0]["modes"][0]


def live(root, **rules):
    return json.loads(glaive_gcs.annotate(b.to_bytes(root), live=True, **rules))


def cancelled(root):
    ours = root["equipment"][0]["modifiers"][1:]
    return {(each["type"], each.get("amount")) for line in ours for each in line["features"]}


@pytest.mark.parametrize(
    ("name", "sm", "yards", "reach"),
    [
        ("Telescoping", 0, 1, 2),
        ("SM+3 wielder reach bonus", 0, 2, 1),
        ("Ogre", 3, 2, 2),  # 3 ft, and half of a 9 ft arm.
        ("Big wielder", 3, 1, 2),
        ("Long", 3, 2, 4),
    ],
)
def test_a_reach_bonus_counts_unless_it_is_for_size(name, sm, yards, reach):
    assert swing(sword(farther(yards), name=name, sm=sm))["reach"] == reach


def test_gcs_is_left_to_add_a_reach_bonus_that_counts():
    root = live(sword(farther(1)))
    assert (root["equipment"][0]["weapons"][0]["reach"], cancelled(root)) == ("1", set())


def test_extra_reach_counts_once_under_smithing():
    root = sword(farther(1), name="Extra Reach +1")
    assert swing(root, house=["smithing"])["reach"] == swing(root)["reach"] == 2


def test_a_reach_bonus_for_size_is_cancelled():
    root = live(sword(farther(2), name="SM +3", sm=3))
    assert root["equipment"][0]["weapons"][0]["reach"] == "1,2"
    assert cancelled(root) == {("weapon_max_reach_bonus", -2)}


@pytest.mark.parametrize(("edition", "reach", "stored"), [("4e", 3, "C"), ("3e", 5, "C,1,2")])
def test_a_giants_punch_keeps_its_bonus_or_else_takes_the_arms_reach(edition, reach, stored):
    punch = b.melee("thr", "-1", "cr", "Brawling", usage="Punch", reach="C")
    bonus = b.modifier("SM+4 Reach Bonus", farther(3), kind="m")
    root = b.sheet(st=30, sm=4, traits=[b.trait("Fists", weapons=[punch], modifiers=[bonus])])
    assert swing(root, edition=edition)["reach"] == reach
    row = live(root, edition=edition)["traits"][0]["weapons"][0]
    assert row["reach"].replace("-", ",") == stored


def test_a_trait_cannot_cancel_a_bonus_so_there_is_a_warning():
    punch = b.melee("thr", "-1", "cr", "Brawling", usage="Punch", reach="C")
    fists = b.trait("Fists", b.weapon_bonus(2, kind="weapon_min_st_bonus"), weapons=[punch])
    with pytest.warns(UserWarning, match="will misstate its ST"):
        assert "modifiers" not in live(b.sheet(traits=[fists]))["traits"][0]


def test_a_bonus_to_minimum_st_is_cancelled_until_the_sheet_is_stripped():
    root = sword(b.weapon_bonus(2, kind="weapon_min_st_bonus"), name="Dense")
    converted = live(root)
    assert cancelled(converted) == {("weapon_min_st_bonus", -2)}
    assert (
        converted["equipment"][0]["modifiers"][1]["name"]
        == "GLAIVE: ST is final, whatever Dense says"
    )
    assert swing(converted) == swing(root)
    assert glaive_gcs.strip(b.to_bytes(converted)) == b.to_bytes(root)


@pytest.mark.parametrize("was_on", [True, False])
def test_check_notices_that_such_a_bonus_came_or_went(was_on):
    root = sword(b.weapon_bonus(2, kind="weapon_min_st_bonus"))
    root["equipment"][0]["modifiers"][0]["disabled"] = not was_on
    root = live(root)
    assert glaive_gcs.check(b.to_bytes(root))["findings"] == []
    root["equipment"][0]["modifiers"][0]["disabled"] = was_on
    found = glaive_gcs.check(b.to_bytes(root))["findings"]
    assert [each["check"] for each in found] == ["stale-annotation"]


@pytest.mark.parametrize(
    ("switches", "before", "after"),
    [
        ([("two-handed", True)], {}, {"strength": "6†"}),
        ([("two-handed", False)], {"strength": "6†"}, {}),
        ([("two-handed", True), ("two-handed", False)], {}, {}),
        ([("two-handed_and_unready_after_attack", True)], {}, {"strength": "6‡"}),
        ([("unbalanced", True)], {}, {"parry": "0U"}),
        ([("unbalanced", True)], {"parry": ""}, {"parry": ""}),
        ([("fencing", True), ("can_parry", True)], {"parry": "No"}, {"parry": "0F"}),
        ([("close_combat", True)], {}, {"reach": "C,1"}),
    ],
)
def test_a_switch_counts_as_the_typed_mark(switches, before, after):
    def modes(keys, *features):
        row = b.melee(**{"strength": "6"} | keys)
        return b.read(b.sheet(b.item("Zorp", "3 lb", row, features=[*features]))).items[0].modes

    assert modes(before, *(b.switch(*each) for each in switches)) == modes(after)


@pytest.mark.parametrize(
    ("features", "keys", "damage"),
    [
        ([HALF_AGAIN], {}, "3d"),
        ([HALF_AGAIN, b.weapon_bonus(1)], {}, "3d+1"),
        ([b.weapon_bonus(0.25, per_die=True)] * 2, {}, "2d"),
        # ST 14 in one hand thrusts for 1d3+1 and ST 18 for 3d3, and the sword adds 4.
        ([b.weapon_bonus(1, per_die=True)], {"settings": D3}, "1d3+5"),
        ([b.weapon_bonus(1, per_die=True)], {"settings": D3, "st": 18}, "3d3+5"),
    ],
)
def test_bonuses_to_damage_are_added_as_gcs_adds_them(features, keys, damage):
    assert swing(sword(*features, **keys))["damage"] == damage


def test_a_script_leaves_a_percentage_to_gcs_and_follows_st():
    def swings(root):
        return [scripted(root, Wielder(st))[0]["damage"][0] for st in (4, 14, 22)]

    assert swings(live(sword(HALF_AGAIN))) == swings(live(sword())) == ["0", "2d", "3d"]


def test_a_percentage_that_the_rules_drop_leaves_the_row_stock():
    root = sword(HALF_AGAIN, name="SM +1")
    with pytest.warns(UserWarning, match="rules leave out, so that attack stays stock"):
        assert live(root)["equipment"][0]["weapons"] == root["equipment"][0]["weapons"]


def test_a_scripted_extra_die_is_said_to_be_replaced():
    root = b.sheet(b.item("Broadsword", "3 lb", b.melee(base="dice.from(1, 6, 1)")))
    with pytest.warns(UserWarning, match="replaces those extra dice"):
        live(root)
