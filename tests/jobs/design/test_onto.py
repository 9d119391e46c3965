"""`--onto`. Sir Charge's sword, 5 lb and 5 ft at ST 14, is the article's own example."""

import json
import re
import warnings

import pytest

import glaive_gcs
from glaive_gcs import GlaiveError, GlaiveWarning
from tests.cli.running import named, run, save
from tests.formats.gcs import builders
from tests.formats.gcs.builders import (
    broadsword,
    criterion,
    dr_bonus,
    item,
    melee,
    modifier,
    sheet,
    skill,
    to_bytes,
    trait,
    weapon_bonus,
)
from tests.outside import FIXTURES, needs_gcs, resave_with_gcs

SWORD = {"weight": 5, "length": 5, "name": "Biter"}
STYLES = {"plain": {}, "rows": {"rows": True}, "live": {"live": True}}
every_style = pytest.mark.parametrize("style", [None, *STYLES])


def knight(*gear, style=None, skills=("Broadsword", "Two-Handed Sword"), st=14, **keys):
    """Each skill is at 11."""
    data = to_bytes(sheet(broadsword(), *gear, st=st, skills=[*map(skill, skills)], **keys))
    return glaive_gcs.annotate(data, **STYLES[style]) if style else data


def row_of(data, name="Biter"):
    def within(rows):
        for row in rows:
            yield row
            yield from within(row.get("children", []))

    (row,) = (it for it in within(json.loads(data)["equipment"]) if it["description"] == name)
    return row


def edited(data, change, name="Biter"):
    root = json.loads(data)
    change(next(row for row in root["equipment"] if row["description"] == name))
    return to_bytes(root)


def saved(data, name="Biter", key="damage"):
    return {each["usage"]: each["calc"].get(key) for each in row_of(data, name)["weapons"]}


def skills_of(data, name="Biter"):
    return [(it["usage"], it["defaults"][1]["name"]) for it in row_of(data, name)["weapons"]]


def stale(data):
    findings = glaive_gcs.check(data)["findings"]
    return [each for each in findings if each["check"].endswith("-annotation")]


def sword(onto, **keywords):
    return glaive_gcs.design("weapon", onto=onto, **SWORD | keywords)


def again(onto, **keywords):
    return glaive_gcs.design("weapon", onto=onto, **{"reopen": "Biter"} | keywords)


@every_style
def test_it_lands_equipped_with_the_articles_figures(style):
    before = knight(style=style)
    data = sword(before)
    row = row_of(data)
    assert (row["equipped"], row["base_weight"], row["base_value"]) == (True, "5 lb", "700")
    assert (row["calc"]["extended_weight"], row["calc"]["extended_value"]) == ("5 lb", 700)
    dice = {
        "Swing": "2d+1 cut",
        "Thrust": "1d+2 imp",
        "Swing 2H": "2d+2 cut",
        "Thrust 2H": "2d imp",
    }
    assert saved(data) == dice
    assert set(saved(data, key="level").values()) == {11}
    assert set(saved(data, key="parry").values()) == {"8"}
    assert not stale(data)
    assert sword(data) == data
    # It is annotated as the sheet was, and stripping takes only that away.
    assert (glaive_gcs.annotate(data) == data) == bool(style)
    assert (b"GLAIVE: Biter" in data) == (style == "rows")
    bare = json.loads(glaive_gcs.strip(data))
    assert [each["description"] for each in bare["equipment"]] == ["Broadsword", "Biter"]
    assert saved(to_bytes(bare)) == dice
    del bare["equipment"][1]
    assert to_bytes(bare) == glaive_gcs.strip(before)


def test_the_rules_that_the_sheet_carries_apply_and_flags_outrank_them():
    data = glaive_gcs.annotate(knight(), edition="3e", live=True)
    # Under 3e the swing takes a second to ready, and under 4e none.
    assert (
        named(glaive_gcs.show(sword(data))[0]["items"], "Biter")["modes"][0]["ready_seconds"] == 1
    )
    with pytest.warns(GlaiveWarning, match="its rules change from"):
        assert glaive_gcs.show(sword(data, edition="4e"))[0]["edition"] == "4e"


def test_a_sheet_comes_to_carry_the_rules_that_flags_gave_its_item():
    with pytest.warns(GlaiveWarning, match="is now annotated"):
        data = sword(knight(), edition="3e")
    assert glaive_gcs.show(data)[0]["edition"] == "3e"
    assert not stale(data)


def test_the_toml_above_a_path_applies_and_python_writes_no_file(tmp_path):
    (tmp_path / "glaive.toml").write_text('edition = "3e"\n')
    (path := tmp_path / "knight.gcs").write_bytes(before := knight(style="plain"))
    with pytest.warns(GlaiveWarning, match="its rules change"):
        assert glaive_gcs.show(sword(path))[0]["edition"] == "3e"
    assert path.read_bytes() == before


def test_a_skill_penalty_reaches_a_sheet_that_is_not_annotated():
    data = sword(knight(st=10), weight=6, grip="one-hand")  # Wield ST 18 on Load ST 10 is -2.
    assert saved(data, key="level") == {"Swing": 9, "Thrust": 9}
    assert "GLAIVE for ST 10" in row_of(data)["local_notes"]
    assert glaive_gcs.strip(data) == data
    assert not stale(data)


@pytest.mark.parametrize("style", STYLES)
def test_a_skill_penalty_counts_once_on_an_annotated_sheet(style):
    data = sword(knight(st=10, style=style), weight=6, grip="one-hand")
    assert saved(data, key="level") == {"Swing": 9, "Thrust": 9}


def test_what_is_printed_has_the_characters_bonuses(tmp_path):
    bonus = weapon_bonus(1, "weapons_with_required_skill", name=criterion("Broadsword"))
    path = tmp_path / "knight.gcs"
    path.write_bytes(knight(traits=[trait("Blessed", bonus)], skills=["Broadsword"]))
    result = run("design", "weapon", "--weight", 5, "--length", 5, "--onto", path)
    assert "one-hand  2d+2 cut" in result.stdout
    assert saved(path.read_bytes(), "Custom weapon")["Swing"] == "2d+2 cut"
    assert result.stderr == f"Put Custom weapon on {path}.\n"
    assert [each.name for each in tmp_path.iterdir()] == ["knight.gcs"]
    printed = run("design", "mini", "--weight", 3, "--onto", path).stdout
    assert printed.startswith("Custom weapon 2\n")
    assert "2d+2, one hand" in printed  # sw+1 at ST 14, and the blessing


def test_a_players_own_correction_outranks_a_flag_and_is_named():
    data = glaive_gcs.correct(sword(knight()), "Biter", length=2)
    with pytest.warns(GlaiveWarning) as said:
        data = again(data, length=4)
    assert "its own correction of length" in str(said[0].message)
    assert named(glaive_gcs.show(data)[0]["items"], "Biter")["length_ft"] == 2


def test_a_short_rapier_still_fences():
    data = glaive_gcs.design("weapon", onto=knight(), like="Rapier", length=2.5, name="Biter")
    assert skills_of(data) == [("Thrust", "Rapier")]
    assert row_of(data)["weapons"][0]["parry"] == "+0F"


@pytest.mark.parametrize(
    ("shape", "skills", "attacks"),
    [
        ({}, ["Two-Handed Sword", "Staff"], [("Swing", "Two-Handed Sword")]),
        ({"length": 3}, ["Spear"], [("Swing", "Broadsword")]),
        ({"length": 3, "weight": 2}, ["Rapier"], [("Swing", "Rapier")]),
        ({"length": 6, "swing": "cr", "thrust": "cr"}, [], [("Swing", "Staff")]),
        ({"length": 6, "swing": "none"}, [], [("Thrust 2H", "Spear"), ("Thrust", "Spear")]),
        ({"length": 2.5, "balance": "unbalanced"}, [], [("Swing", "Axe/Mace")]),
        ({"length": 8, "balance": "unbalanced"}, [], [("Swing", "Polearm")]),
        ({"grip": "wide"}, ["Broadsword"], [("Swing", "Staff")]),
    ],
)
def test_shape_and_skills_choose_the_attacks(shape, skills, attacks):
    found = skills_of(sword(knight(skills=skills), **shape))
    if attacks[0][0] == "Swing" and "balance" not in shape:
        attacks = [*attacks, ("Thrust", attacks[0][1])]
    assert found == attacks


def test_a_related_skill_is_tried():
    data = sword(knight(skills=["Shortsword"]), length=3)
    assert saved(data, key="level") == {"Swing": 9, "Thrust": 9}


def test_a_related_skill_takes_a_penalty_once():
    data = sword(knight(skills=["Shortsword"], st=10), length=3, weight=6)
    assert saved(data, key="level") == {"Swing": 7, "Thrust": 7}  # 11, less 2 twice


def test_a_sword_in_a_library_is_no_staff():
    (row,) = json.loads(glaive_gcs.design("weapon", library="eqp", **SWORD))["rows"]
    assert {it["defaults"][1]["name"] for it in row["weapons"]} == {
        "Broadsword",
        "Two-Handed Sword",
    }


@every_style
def test_one_flag_changes_one_thing(style):
    first = sword(knight(style=style), weight=3, swing="cr", length=3.5)
    data = glaive_gcs.design("weapon", onto=first, name="biter", weight=5)
    (listed,) = glaive_gcs.designs(data)
    settings = {"weight": "5 lb", "length": "3.5 ft", "swing": "cr"}
    assert listed == {"name": "Biter", "job": "design", "kind": "weapon"} | {
        "settings": settings,
        "items": ["Biter"],
    }
    assert (saved(data)["Swing"], row_of(data)["id"]) == ("2d+1 cr", row_of(first)["id"])
    assert not stale(data)
    assert again(data, replace=True, **listed["settings"]) == data


def test_a_setting_can_go_back_to_its_default():
    axe = {"onto": knight(), "name": "Biter", "like": "Axe", "skill": 20, "price": 50}
    fine = glaive_gcs.forge("melee", quality="fine", **axe)
    good = glaive_gcs.forge("melee", onto=fine, name="Biter", quality="good")
    assert [row_of(each)["base_value"] for each in (fine, good)] == ["500", "50"]
    assert [saved(each)["Swing"] for each in (fine, good)] == ["2d+2 cut", "2d+1 cut"]
    assert glaive_gcs.designs(good)[0]["job"] == "forge"


def test_a_forged_item_does_not_switch_smithing_on_for_the_sheet():
    data = glaive_gcs.forge(
        "melee", onto=knight(style="live"), like="Axe", skill=20, quality="fine"
    )
    assert glaive_gcs.show(data)[0]["house_rules"] == []
    assert saved(data, "Axe") == {"Swing": "2d+2 cut"}
    assert not stale(data)


def test_a_forged_item_is_reopened_without_its_smiths_sheet():
    smith = to_bytes(sheet(skills=[skill("Armoury", 44, "iq/a", specialization="Melee Weapons")]))
    axe = {"like": "Axe", "quality": "very-fine", "enhance": "reach", "price": 50, "name": "Biter"}
    data = glaive_gcs.forge("melee", onto=knight(), smith=smith, **axe)
    assert glaive_gcs.designs(data)[0]["settings"]["skill"] == 21
    assert glaive_gcs.forge("melee", onto=data, name="Biter") == data
    assert glaive_gcs.forge("melee", onto=data, name="Biter", smith=smith) == data


@every_style
def test_a_forgings_modifier_is_replaced_and_the_players_is_not(style):
    ring = {"name": "Ring", "skill": 35, "price": 100}
    data = glaive_gcs.forge("jewelry", onto=knight(style=style), power="Dark Vision=25", **ring)
    assert row_of(data, "Ring")["calc"]["extended_weight"] == "0.1 lb"
    data = edited(
        data,
        lambda row: row.update(modifiers=[*row.get("modifiers", []), modifier("Engraved")]),
        "Ring",
    )
    data = glaive_gcs.forge("jewelry", onto=data, name="Ring", power="See Invisible=15")
    said = json.dumps(row_of(data, "Ring"))
    assert ("Engraved" in said, "See Invisible" in said, "Dark Vision" in said) == (
        True,
        True,
        False,
    )
    assert not stale(data)


@every_style
def test_a_suit_is_reopened_whole_and_a_piece_with_the_players_words_is_kept(style):
    def worn(data):
        rows = json.loads(glaive_gcs.strip(data))["equipment"][1:]
        return {row["description"]: (row["equipped"], row.get("vtt_notes")) for row in rows}

    def armor(onto, **keywords):
        return glaive_gcs.design("armor", onto=onto, **keywords)

    layers = "quilt,riveted-mail,medium-plate"
    data = armor(knight(style=style), name="Kit", layers=layers, locations="torso")
    data = edited(data, lambda row: row.update(vtt_notes="Father's"), "Kit: Riveted Mail (torso)")
    data = armor(data, reopen="Kit: Quilt (torso)", locations="torso,arms")
    (listed,) = glaive_gcs.designs(data)
    assert (listed["name"], len(listed["items"])) == ("Kit", 3)
    assert worn(data)["Kit: Riveted Mail (torso + arm)"] == (True, "Father's")
    with pytest.warns(GlaiveWarning, match="Riveted Mail .* stays, unequipped"):
        data = armor(data, name="Kit", layers="quilt")
    assert worn(data) == {
        "Kit": (True, None),
        "Kit: Riveted Mail (torso + arm)": (False, "Father's"),
    }
    assert not stale(data)


def test_a_staff_and_a_knife_parry_as_in_the_basic_set():
    for like, parry in (("Quarterstaff", "10"), ("Large Knife", "7")):  # Skill 11 parries at 8.
        data = glaive_gcs.design("weapon", onto=knight(skills=["Staff", "Knife"]), like=like)
        assert row_of(data, like)["weapons"][0]["calc"]["parry"] == parry


def played_with(row):
    row["id"] = "E" + row["id"][1:]
    row["children"] = [item("Whetstone", "1 lb", calc={"extended_weight": "1 lb"})]
    row["local_notes"] += " Won at Ulm."
    row["modifiers"] = [*row.get("modifiers", []), modifier("Fine", weapon_bonus(1))]
    row["third_party"]["other"] = {"key": 1}
    row |= {"quantity": 2, "vtt_notes": "Hums", "base_value": "999"}
    row["weapons"][0]["usage"] = "Slash"
    row["weapons"][1]["parry"] = "+1"
    del row["weapons"][3]
    row["weapons"].append(melee(None, "1d", "burn", usage="Flare"))


@every_style
@pytest.mark.parametrize("replace", [{}, {"replace": True, "length": 5}])
def test_what_the_player_did_to_it_stays(style, replace):
    before = edited(sword(knight(style=style), weight=3), played_with)
    with pytest.warns(GlaiveWarning, match="keeps what was edited in GCS: its price$"):
        data = again(before, weight=5, **replace)
    row, old = row_of(data), row_of(before)
    assert all(row[key] == old[key] for key in ("id", "children", "quantity", "vtt_notes"))
    assert (row["base_value"], row["third_party"]["other"]) == ("999", {"key": 1})
    assert "Won at Ulm." in row["local_notes"]
    assert row["local_notes"].count("estimated price") == 1
    assert (row["modifiers"][0]["name"], row["weapons"][1]["parry"]) == ("Fine", "+1")
    assert (row["base_weight"], row["calc"]["extended_weight"]) == ("5 lb", "12 lb")
    back = {"Thrust 2H": "2d+1 imp"} if replace else {}
    dice = {"Slash": "2d+2 cut", "Thrust": "1d+3 imp", "Swing 2H": "2d+3 cut", "Flare": "1d+1 burn"}
    assert saved(data) == dice | back
    assert not stale(data)


def test_foundry_reads_the_players_words_and_only_the_new_figures():
    def write(row):
        row["local_notes"] = f"Won at Ulm. {row['local_notes']}"

    row = row_of(again(edited(sword(knight(), weight=3), write), weight=5))
    said = row["calc"]["resolved_notes"]
    assert said.startswith("Won at Ulm. estimated price; GLAIVE for ST 14: Wield ST 15; sw 2d+1")
    assert said.count("Wield ST") == row["local_notes"].count("<script>") == 1


def test_words_typed_into_our_script_stay():
    def write(row):
        row["local_notes"] = row["local_notes"].replace("</script>", " // mine</script>")

    assert "// mine" in row_of(again(edited(sword(knight()), write), weight=3))["local_notes"]


def test_a_typed_weight_gives_way_only_to_the_flag_and_is_backed_up(tmp_path):
    path = tmp_path / "knight.gcs"
    path.write_bytes(edited(sword(knight()), lambda row: row.update(base_weight="4 lb")))
    command = ("design", "weapon", "--name", "Biter", "--onto", path)
    assert "Biter: 4 lb, 4 ft" in run(*command, "--length", 4).stdout
    typed = path.read_bytes()
    assert "had been given a weight of 4 lb" in run(*command, "--weight", 6).stderr
    assert row_of(path.read_bytes())["base_weight"] == "6 lb"
    assert typed in [each.read_bytes() for each in tmp_path.iterdir()]


def test_it_is_changed_where_the_player_keeps_it_and_under_their_name_for_it():
    root = json.loads(sword(knight()))
    biter = root["equipment"].pop() | {"description": "Old Tooth, the Red", "equipped": False}
    totals = {"extended_weight": "6 lb", "extended_value": 700}
    root["equipment"].append(item("Chest", "1 lb", children=[biter], calc=totals))
    data = again(to_bytes(root), reopen="old tooth, the red", weight=3)
    chest = row_of(data, "Chest")
    assert chest["calc"] == {"extended_weight": "4 lb", "extended_value": 520}
    assert chest["children"][0].items() >= {"equipped": False, "base_weight": "3 lb"}.items()
    assert chest["children"][0]["description"] == "Old Tooth, the Red"


def test_another_kind_of_gear_needs_replace():
    data = sword(knight(style="live"))
    with pytest.raises(GlaiveError, match=r'made by "design weapon"; .* add replace'):
        glaive_gcs.design("bow", onto=data, name="Biter", like="Longbow")
    data = glaive_gcs.design("bow", onto=data, reopen="Biter", replace=True, name="Yew", length=6)
    assert [*saved(data, "Yew")] == ["Shoot"]
    assert [each["name"] for each in glaive_gcs.designs(data)] == ["Yew"]


def test_unnamed_designs_have_names_and_ids_of_their_own():
    data = knight()
    for settings in ({"like": "Broadsword"}, *[{"like": "Broadsword", "weight": 4}] * 2):
        data = glaive_gcs.design("weapon", onto=data, **settings)
    rows = json.loads(data)["equipment"]
    assert [row["description"] for row in rows] == ["Broadsword", "Broadsword 2", "Broadsword 3"]
    assert len({row["id"] for row in rows}) == 3
    data = again(data, reopen="Broadsword 2", like="Axe")
    assert [each["name"] for each in glaive_gcs.designs(data)] == ["Axe", "Broadsword 3"]
    libraries = [glaive_gcs.design("weapon", weight=lb, length=3, library="eqp") for lb in (3, 4)]
    assert len({json.loads(each)["rows"][0]["id"] for each in libraries}) == 2


def test_armor_reaches_the_hit_location_table_and_an_edited_dr_is_not_doubled():
    places = [{"id": each, "dr_bonus": 1} for each in ("torso", "arm", "leg")]
    data = knight(settings={"body_type": {"locations": places}})

    def table(data):
        return [
            it["calc"]["dr"]["all"] for it in json.loads(data)["settings"]["body_type"]["locations"]
        ]

    coat = {"name": "Coat", "weight": 10, "dr": 3, "locations": "torso,arm"}
    data = glaive_gcs.design("armor", onto=data, **coat)
    assert table(data) == [4, 4, 1]
    data = glaive_gcs.design("armor", onto=data, name="Coat", dr=5)
    assert table(data) == [6, 6, 1]
    data = edited(data, lambda row: row["features"][0].update(amount=7), "Coat")
    with pytest.warns(GlaiveWarning, match="its DR"):
        data = glaive_gcs.design("armor", onto=data, name="Coat", dr=2, locations="torso,arm,leg")
    assert row_of(data, "Coat")["features"] == [dr_bonus(2, "leg"), dr_bonus(7, "torso", "arm")]


@every_style
def test_a_mini_weapon_keeps_the_basic_sets_terms(style):
    data = glaive_gcs.design("mini", onto=knight(style=style), weight=4, with_="unbalanced")
    swing = row_of(data, "Custom weapon")["weapons"][0]
    assert swing["damage"] == {"type": "cut", "st": "sw", "base": "2"}
    assert swing["calc"]["damage"] == "2d+2 cut"  # ST 14 swings 2d.
    assert not stale(data)


@pytest.mark.parametrize(("version", "value", "tags"), [(1, "700", "categories"), (4, 700, "tags")])
def test_an_older_sheet_gets_its_own_keys_and_no_script(version, value, tags):
    root = sheet(st=14) | {"version": version, "type": "character", "ST": 14, "DX": 10}
    data = sword(to_bytes(root), grip="one-hand", weight=3)
    data = again(data, weight=5)
    row = row_of(data)
    assert (row["type"], row["weight"], row["value"]) == ("equipment", "5 lb", value)
    assert (row[tags], len(row["id"])) == (["GLAIVE"], 36)
    assert row["notes"].startswith("estimated price; GLAIVE for ST 14")
    assert row["weapons"][0]["type"] == "melee_weapon"
    assert row["weapons"][0]["damage"] == {"type": "cut", "base": "2d+1"}
    assert not stale(data)


@every_style
@pytest.mark.parametrize(
    ("make", "kind", "settings"),
    [
        (glaive_gcs.design, "armor", {"like": "Mail Shirt"}),
        (glaive_gcs.design, "mini", {"weight": 3}),
        (glaive_gcs.forge, "ranged", {"like": "Longbow", "skill": 30, "quality": "very-fine"}),
    ],
)
def test_the_same_request_twice_changes_nothing(style, make, kind, settings):
    data = make(kind, onto=knight(style=style), name="Biter", **settings)
    assert make(kind, onto=data, name="Biter", **settings) == data


def test_armor_is_still_ours_when_gcs_has_saved_its_keys_in_another_order():
    data = glaive_gcs.design("armor", onto=knight(), like="Mail Shirt", name="Mail")
    data = json.dumps(json.loads(data), sort_keys=True).encode()
    data = glaive_gcs.design("armor", onto=data, name="Mail", thickness=2)
    assert [each["amount"] for each in row_of(data, "Mail")["features"]] == [8, -4]


def test_a_sheet_carries_the_house_rule_that_its_new_armor_follows():
    with pytest.warns(GlaiveWarning, match="now annotated"):
        data = glaive_gcs.design("armor", onto=knight(), like="Mail Shirt", house="layered-armor")
    assert glaive_gcs.show(data)[0]["house_rules"] == ["layered-armor"]


def test_a_fencing_weapon_loses_skill_to_encumbrance():
    data = knight(item("Anvil", "50 lb"), skills=["Rapier"])  # Basic Lift is 39 lb.
    data = glaive_gcs.design("weapon", onto=data, like="Rapier", name="Biter")
    assert saved(data, key="level") == {"Thrust": 10}
    assert saved(again(data, weight=2), key="level") == {"Thrust": 10}


def priced(*costs):
    """Biter at $520 with modifiers of these stages and costs, and then reopened at $700."""
    added = [modifier("Dear", cost_type=f"to_{stage}_cost", cost=cost) for stage, cost in costs]
    return again(edited(sword(knight(), weight=3), lambda it: it.update(modifiers=added)), weight=5)


COSTS = {
    (("base", "+3 CF"), ("base", "x2"), ("original", "+100")): (700 + 100) * 5,
    (("original", "+50%"), ("original", "x2"), ("final", "+1,000")): 700 * 2 + 350 + 1000,
    (("base", "-0.9 CF"), ("final_base", "+10%")): 154,  # Cost factors stop at -0.8.
}


@pytest.mark.parametrize("costs", COSTS)
def test_the_players_cost_modifiers_count_in_the_saved_price(costs):
    assert row_of(priced(*costs))["calc"]["value"] == COSTS[costs]


@needs_gcs
def test_gcs_agrees_on_those_prices_and_on_a_sling_that_is_useless(tmp_path):
    for costs, price in COSTS.items():
        (tmp_path / f"{price}.gcs").write_bytes(priced(*costs))
    sling = tmp_path / "sling.gcs"
    sling.write_bytes(glaive_gcs.design("weapon", onto=knight(style="plain", st=0), like="Sling"))
    resave_with_gcs(tmp_path)
    for price in COSTS.values():
        assert row_of((tmp_path / f"{price}.gcs").read_bytes())["calc"]["value"] == price
    assert not stale(sling.read_bytes())


@every_style
def test_a_typed_reach_stays_on_the_face_of_the_sheet(style):
    data = edited(sword(knight(style=style)), lambda row: row["weapons"][0].update(reach="1-4"))
    for each in (again(data, weight=3), glaive_gcs.annotate(data, live=True)):
        assert row_of(each)["weapons"][0]["reach"] == "1-4"


def test_a_typed_weight_that_outlasts_the_designs_own_is_named():
    data = edited(sword(knight(style="live")), lambda row: row.update(base_weight="7 lb"))
    with pytest.warns(GlaiveWarning, match="keeps what was edited in GCS: its weight"):
        assert row_of(sword(data, length=4))["base_weight"] == "7 lb"


def test_a_name_stays_text_and_can_be_reopened():
    name = "<script>1</script> [3d] a, b"
    data = glaive_gcs.design("weapon", onto=sword(knight(), name=name), name=name, weight=3)
    (row,) = json.loads(data)["equipment"][1:]
    assert row["base_weight"] == "3 lb"
    assert not set("<>[],") & set(row["description"])


def test_a_damaged_item_is_an_error_that_names_the_key():
    data = edited(sword(knight()), lambda row: row.update(equipped="yes"))
    with pytest.raises(GlaiveError, match=r'Biter cannot be changed: .*"equipped"'):
        again(data, weight=3)


def test_a_sheet_cannot_have_us_write_a_file(tmp_path):
    def meddle(row):
        row["third_party"]["glaive"]["made"]["settings"]["library"] = str(tmp_path / "x.eqp")

    assert glaive_gcs.designs(again(edited(sword(knight()), meddle), weight=3))
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--st", 12], "sheet is the wielder; drop --st"),
        (["--name", "Broadsword"], '--name: it has other gear called "Broadsword"'),
        (["--reopen", "Bitter"], 'no design called "Bitter" to reopen; did you mean'),
    ],
)
def test_mistakes_leave_the_sheet_alone(tmp_path, flags, said):
    (path := tmp_path / "knight.gcs").write_bytes(before := sword(knight()))
    result = run("design", "weapon", "--like", "Axe", "--onto", path, *flags)
    assert (result.exit_code, path.read_bytes()) == (2, before)
    assert said in result.stderr


@pytest.mark.parametrize(
    ("pattern", "said"), [("*.gca5", ".gdf file with --library"), ("*2014.gcs", "4.20")]
)
def test_other_formats_are_told_what_to_do(tmp_path, pattern, said):
    (path := tmp_path / "sheet").write_bytes(
        next((FIXTURES / "formats").glob(pattern)).read_bytes()
    )
    result = run("design", "weapon", "--like", "Axe", "--onto", path)
    assert result.exit_code == 2
    assert said in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    "kind", glaive_gcs.fit(knight(), kind="all")[0]["kinds"], ids=lambda it: it["kind"]
)
def test_what_fit_found_is_what_lands(kind):
    for best in kind["best"]:
        seconds = best.get("ready_seconds", best.get("cock_seconds")) or 0
        data = glaive_gcs.fit(onto=knight(), kind=kind["kind"], ready=seconds, name="Biter")
        found = named(glaive_gcs.show(data)[0]["items"], "Biter")
        blows = [(it["attack"], it["grip"], it["damage"]) for it in found["modes"]]
        assert (best["attack"], best["grip"], best["damage"]) in blows
        assert (found["weight_lb"], found["length_ft"]) == (best["weight_lb"], best["length_ft"])


def test_fit_keeps_the_kind(tmp_path):
    path, library = (
        save(tmp_path / "knight.gcs", json.loads(knight(skills=["Staff"]))),
        tmp_path / "a.eqp",
    )
    assert run("fit", "--onto", path, "--name", "Biter").exit_code == 0
    assert {it.split()[1] for it in saved(path.read_bytes()).values()} == {"cr"}
    for kind in ("spear", "axe"):
        assert run("fit", path, "--kind", kind, "--library", library).exit_code == 0
    for row in json.loads(library.read_bytes())["rows"]:  # Both are hafted: $20, and $10 a pound.
        pounds = float(row["base_weight"].split()[0])
        assert float(row["base_value"]) == pytest.approx(20 + 10 * pounds, abs=5)


def test_like_is_no_override():
    assert glaive_gcs.design("weapon", like="Broadsword")["basis"] == "mapping"
    assert glaive_gcs.design("bow", like="Longbow", sm=2, st=20)["basis"] == "mapping"
    assert glaive_gcs.design("weapon", like="Broadsword", length=4)["basis"] == "override"


@needs_gcs
def test_gcs_shows_what_landed_and_it_reopens_afterwards(tmp_path):
    (folder := tmp_path / "sheets").mkdir()
    before = {}
    for style in (None, *STYLES):
        data = sword(knight(style=style), weight=3)
        data = glaive_gcs.design("bow", onto=data, like="Longbow", name="Yew")
        data = glaive_gcs.design("mini", onto=data, weight=12, name="Maul")
        data = glaive_gcs.forge("melee", onto=data, like="Axe", skill=20, quality="fine")
        (folder / f"{style}.gcs").write_bytes(data)
        before[f"{style}.gcs"] = data
    resave_with_gcs(folder)
    for file, data in before.items():
        after = (folder / file).read_bytes()
        for name in ("Biter", "Yew", "Maul", "Axe"):
            assert all(
                saved(after, name, it) == saved(data, name, it) for it in ("damage", "level")
            )
        assert not stale(after)
        with warnings.catch_warnings(action="error"):
            assert saved(again(after, weight=5))["Swing"] == "2d+1 cut"


def test_an_older_sheets_armor_is_still_ours_once_gcs_has_migrated_it():
    root = sheet(st=14) | {"version": 4, "type": "character"}
    data = glaive_gcs.annotate(to_bytes(root), house="layered-armor")
    data = glaive_gcs.design("armor", onto=data, like="Mail Shirt")
    assert b'"locations"' not in json.dumps(row_of(data, "Mail Shirt")["features"]).encode()
    migrated = re.sub(rb'"location": ("\w+")', rb'"locations": [\1]', data)
    assert not stale(migrated)
    with warnings.catch_warnings(action="error"):
        data = glaive_gcs.design("armor", onto=migrated, name="Mail Shirt", locations="arm")
    assert b"torso" not in json.dumps(row_of(data, "Mail Shirt")).encode()


@pytest.mark.parametrize(("like", "shots"), [("Longbow", "1(2)"), ("Crossbow", "1(4)")])
def test_a_designed_bow_has_the_basic_sets_loading_time(like, shots):
    sheet = glaive_gcs.design("bow", like=like, onto=builders.to_bytes(builders.sheet()))
    assert json.loads(sheet)["equipment"][0]["weapons"][0]["shots"] == shots
