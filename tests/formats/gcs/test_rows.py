"""Rollable rows: what they hold, and finding them again."""

import json
from dataclasses import replace

import pytest

from tests.formats.gcs import builders as b
from tests.formats.gcs import rollable as r


def swing_of(root):
    return r.our_rows(r.with_rows(root))[0]


def edited(data, change):
    root = json.loads(data)
    change(root)
    return b.to_bytes(root)


def test_a_row_has_fixed_dice_and_what_foundry_reads():
    (item,) = r.our_items(r.with_rows(r.swordsman()))
    assert item["description"] == "GLAIVE: Broadsword"
    assert (item["calc"]["extended_value"], item["calc"]["extended_weight"]) == (0, "0 lb")
    swing = item["weapons"][0]
    assert swing["damage"] == {"type": "cut", "base": "2d"}
    assert swing["calc"] == {"level": 13, "damage": "2d cut", "parry": "9"}
    assert (swing["reach"], swing.get("usage_notes")) == ("1", None)


def test_quality_and_balance_are_folded_in():
    balanced = {"type": "skill_bonus", "selection_type": "this_weapon", "amount": 1}
    sword = b.broadsword(modifiers=[b.modifier("Fine", b.weapon_bonus(1), balanced)])
    swing = swing_of(r.swordsman(sword=sword))
    assert (swing["damage"]["base"], swing["calc"]["level"]) == ("2d+1", 14)
    assert [default["modifier"] for default in swing["defaults"]] == [-4, 1]


def test_a_bonus_that_follows_the_skill_is_left_for_gcs_to_add():
    swing = swing_of(r.swordsman(r.by_skill("Broadsword", 2, per_die=True)))
    assert (swing["damage"]["base"], swing["calc"]["damage"]) == ("2d", "2d+4 cut")
    assert swing["defaults"][1] == {"type": "skill", "name": "Broadsword"}


def test_a_percent_bonus_is_counted_in_the_dice_and_cancelled():
    (item,) = r.our_items(r.with_rows(r.swordsman(r.by_skill("Broadsword", 50, percent=True))))
    swing = item["weapons"][0]
    assert (swing["damage"]["base"], swing["calc"]["damage"]) == ("3d", "3d cut")
    assert [(each["amount"], each["percent"]) for each in item["features"]] == [(-50, True)] * 2


def test_glaives_penalty_replaces_the_one_for_minimum_st():
    root = r.swordsman(st=7)
    penalty = r.assessed(root).items[0].modes[0].stats.skill_penalty
    swing = swing_of(root)
    assert -3 != penalty < 0
    assert "strength" not in swing
    assert (swing["calc"]["level"], swing["defaults"][1]["modifier"]) == (13 + penalty, penalty)
    assert f"skill {penalty} included" in swing["usage_notes"]


def test_a_level_saved_under_another_st_is_not_trusted():
    root = r.swordsman(st=9, sword=b.item("Knife", "1 lb", b.melee(strength="10")))
    root["attributes"][0]["calc"] = {"value": 14}
    root["equipment"][0]["weapons"][0]["calc"] = {"level": 13}
    assert swing_of(root)["calc"]["level"] == 13


def test_an_unusable_weapon_has_no_row_but_the_sheet_remembers_the_choice():
    data = r.with_rows(r.swordsman(sword=b.broadsword(weight="200 lb")))
    assert r.our_items(data) == []
    assert b.read(data).style == "rows"


def test_a_row_stands_beside_its_own_attack():
    weapons = b.melee(hide=True, parry="-2"), b.melee(None, "2d", parry="-1"), b.melee(parry="+1U")
    (swing,) = r.our_rows(r.with_rows(r.swordsman(sword=b.item("Broadsword", "3 lb", *weapons))))
    assert (swing["parry"], swing["calc"]["parry"]) == ("1U", "10U")


def test_placeholders_in_defaults_are_filled():
    sword = b.item("Broadsword", "3 lb", b.melee(skill="@s@"), replacements={"s": "Broadsword"})
    assert swing_of(r.swordsman(sword=sword))["defaults"][1]["name"] == "Broadsword"


@pytest.mark.parametrize("name", r.HOSTILE_NAMES)
def test_a_name_stays_text(name):
    (item,) = r.our_items(r.with_rows(r.swordsman(sword=b.broadsword(name))))
    assert item["description"].startswith("GLAIVE: ")
    assert not set("<>@[]|*") & set(item["description"])


@pytest.mark.parametrize("equipment", [{}, {"equipment": None}, {"equipment": []}])
def test_natural_attacks_get_rows_on_a_sheet_with_no_gear(equipment):
    punch = b.melee("thr", "-1", "cr", "Brawling", usage="Punch", reach="C")
    root = b.sheet(traits=[b.trait("Natural Attacks", weapons=[punch])])
    del root["equipment"]
    plain = b.to_bytes(root | equipment)
    data = r.with_rows(plain)
    assert [row["usage"] for row in r.our_rows(data)] == ["Punch"]
    assert b.document(data).stripped() == plain


@pytest.mark.parametrize(
    ("version", "item_keys", "weapon_keys"),
    [
        (1, {"type", "version"}, {"type"}),
        (2, {"type", "calc"}, {"type", "calc"}),
        (4, {"type", "calc"}, {"id", "type", "calc"}),
        (5, {"calc"}, {"id", "sv", "calc"}),
    ],
)
def test_rows_are_in_the_files_dialect(version, item_keys, weapon_keys):
    (item,) = r.our_items(r.with_rows(r.swordsman(version=version)))
    assert {"type", "version", "calc"} & set(item) == item_keys
    assert {"id", "type", "sv", "calc"} & set(item["weapons"][0]) == weapon_keys


def test_rows_are_not_read_repeated_or_left_behind():
    plain = b.to_bytes(r.swordsman())
    data = r.with_rows(plain)
    character = b.read(data)
    items = tuple(replace(item, stored_digest=None) for item in character.items)
    assert replace(
        character, items=items, stored_digest=None, style="plain", carried=None
    ) == b.read(plain)
    assert r.with_rows(data, rows=None) == data
    assert r.with_rows(data, rows=False) == r.with_rows(plain, rows=None)
    assert b.document(data).stripped() == plain


def test_twin_weapons_get_items_with_ids_of_their_own():
    root = r.swordsman()
    root["equipment"] *= 2
    data = r.with_rows(root)
    assert len({row["id"] for row in r.our_items(data) + r.our_rows(data)}) == 2 + 4


def to_the_top(root):
    root["equipment"].reverse()


def into_a_bag(root):
    root["equipment"].insert(0, b.item("Bag", children=[root["equipment"].pop()]))


def left_at_home(root):
    root["other_equipment"] = [root["equipment"].pop()]


def through_the_editor(root):
    for weapon in root["equipment"][-1]["weapons"]:
        weapon["id"] = b.new_id("w")
    root["equipment"][-1] |= {"base_weight": "0 lb", "base_value": "0"}


def through_an_old_release(root):
    del root["equipment"][-1]["third_party"]


@pytest.mark.parametrize(
    "change", [to_the_top, into_a_bag, left_at_home, through_the_editor, through_an_old_release]
)
def test_rows_are_found_again(change):
    data = edited(r.with_rows(r.swordsman()), change)
    assert [item.name for item in b.read(data).items] == ["Broadsword"]
    assert r.with_rows(data, rows=None) == data
    stronger = edited(data, lambda root: root["attributes"][0].update(adj=9))
    refreshed = r.with_rows(stronger, rows=None)
    assert [row["calc"] for row in r.our_rows(refreshed)] == [
        row["calc"] for row in r.our_rows(r.with_rows(r.swordsman(st=19)))
    ]
    assert b.read(refreshed).items[0].stored_digest
    assert b"glaive" not in b.document(refreshed).stripped().lower()
    assert b"glaive" not in b.document(data).stripped().lower()


@pytest.mark.parametrize(
    "change",
    [
        lambda item: item["weapons"][0]["damage"].update(base="9d"),
        lambda item: item["weapons"].pop(),
        lambda item: item.update(description="Mine"),
    ],
)
def test_an_edited_row_is_kept_and_gets_a_fresh_one_beside_it(change):
    data = r.with_rows(r.swordsman())
    changed = edited(data, lambda root: change(root["equipment"][-1]))
    *_, kept, fresh = json.loads(r.with_rows(changed, rows=None))["equipment"]
    assert kept == json.loads(changed)["equipment"][-1]
    assert fresh["id"] != kept["id"]
    assert [weapon["damage"] for weapon in fresh["weapons"]] == [
        weapon["damage"] for weapon in r.our_rows(data)
    ]


@pytest.mark.parametrize("own", [{"local_notes": "Heirloom"}, {"base_weight": "2 lb"}])
def test_an_item_that_the_user_added_to_is_kept_and_still_not_computed(own):
    data = edited(r.with_rows(r.swordsman()), lambda root: root["equipment"][-1].update(own))
    assert [item.name for item in b.read(data).items] == ["Broadsword"]
    refreshed = r.with_rows(data, rows=None)
    assert len({item["id"] for item in r.our_items(refreshed)}) == 2
    (kept,) = r.our_items(b.document(refreshed).stripped())
    assert own.items() <= kept.items()


def test_a_users_item_with_our_prefix_is_theirs():
    plain = b.to_bytes(r.swordsman(sword=b.broadsword("GLAIVE: Broadsword", weight="0 lb")))
    assert len(b.read(plain).items) == 1
    assert b.document(plain).stripped() == plain
