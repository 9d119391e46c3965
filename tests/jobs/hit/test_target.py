"""The body plan, defenses and HP that `hit` takes from its target, in each format."""

import pytest

from glaive_gcs.core.rules.dice import Dice
from tests.cli.running import SIR_CHARGE, WREN, run, run_json, save
from tests.formats.gcs.builders import (
    armor,
    attribute_bonus,
    broadsword,
    item,
    melee,
    sheet,
    skill,
    trait,
)
from tests.outside import FIXTURES


def place(name, slots, penalty=0, **keys):
    return {"id": name, "slots": slots, "hit_penalty": penalty, **keys}


def with_plan(*locations, equipment=(), roll="3d"):
    return sheet(*equipment, settings={"body_type": {"roll": roll, "locations": list(locations)}})


KRAKEN = with_plan(
    place("brain", 2, -6, choice_name="Gehirn"),
    place("tentacle", 4, -2),
    place("torso", 8),
    place("tentacle", 1, -2),
    place("sail", 1, -1),
)


def chances(record, out_of=216):
    return {at["location"]: round(out_of * at["chance"], 6) for at in record["locations"]}


@pytest.mark.parametrize("name", ["brain", "skull", "gehirn"])
def test_the_penalty_is_the_plans_own(hit, name):
    record = hit(KRAKEN, "2d imp", "--location", name, "--skill", 14, "--defense", 8)
    assert (record["location"], record["skill"], record["mean"]) == ("brain", 8, 28)


@pytest.mark.parametrize("house", [(), ("--house", "cinematic")])
def test_the_random_table_is_the_plans_own(hit, house):
    record = hit(KRAKEN, "2d", "--location", "random", *house)
    assert chances(record) == {"brain": 4, "tentacle": 52 + 3, "torso": 156, "sail": 1}
    assert record["notes"] == ["Wounded like the torso, having no rule of its own: sail."]


def test_a_sub_table_shares_its_locations_chance_armor_and_wounds(hit):
    inner = {"roll": "1d", "locations": [place("elbow", 2, -5)]}
    body = with_plan(
        place("leftarm", 1, -2, sub_table=inner),
        place("chest", 1),
        equipment=[armor("Sleeve", "1 lb", 3, "leftarm")],
        roll="1d2",
    )
    random = hit(body, "2d", "--location", "random")
    assert chances(random, 6) == {"leftarm": 2, "elbow": 1, "chest": 3}
    elbow = hit(body, "7 imp", "--location", "elbow")
    assert (elbow["dr"], elbow["mean"]) == (3, 4)


@pytest.mark.parametrize(("weight", "dodge"), [(20, 12), (21, 11), (61, 9), (121, 8)])
def test_dodge_is_the_saved_one_at_the_sheets_encumbrance(hit, weight, dodge):
    pack = item("Pack", "500 lb", calc={"extended_weight": f"{weight} lb"})
    record = hit(sheet(pack, calc={"dodge": [12, 11, 10, 9, 8]}), "2d", "--skill", 12)
    assert (record["defense"], record["defense_estimated"], record["notes"]) == (dodge, False, [])


def test_a_saved_parry_or_block_counts_if_it_is_equipped(hit):
    def defense(**keys):
        sword = item("Sword", "3 lb", melee(calc={"parry": "13U"}))
        shield = item("Shield", "8 lb", melee(block="0", calc={"block": "15"}), **keys)
        return hit(sheet(sword, shield), "2d", "--skill", 12)["defense"]

    assert (defense(), defense(equipped=False)) == (15, 13)


def test_a_defense_that_is_not_saved_is_estimated_and_says_so(hit):
    reflexes = trait("Reflexe", attribute_bonus("dodge", 1), attribute_bonus("parry", 1))
    laden = hit(sheet(item("Pack", "30 lb"), dx=14, traits=[reflexes]), "2d", "--skill", 12)
    assert (laden["defense"], laden["defense_estimated"]) == (6 + 3 + 1 - 1, True)
    assert "estimated from Basic Speed" in laden["notes"][0]
    fencer = sheet(broadsword(), traits=[reflexes], skills=[skill("Broadsword", 24)])
    assert hit(fencer, "2d", "--skill", 12)["defense"] == 16 // 2 + 3 + 1


@pytest.mark.parametrize(("skills", "defense"), [([], 11), ([skill("Karate")], 14)])
def test_only_trained_bare_hands_parry_a_swing_in_full(hit, skills, defense):
    fists = trait("Fists", weapons=[melee("thr", "-1", "cr", "Karate", calc={"parry": "14"})])
    boxer = sheet(traits=[fists], skills=skills)
    assert hit(boxer, SIR_CHARGE, "--weapon", "sword", "--mode", "swing")["defense"] == defense


@pytest.mark.parametrize(
    ("location", "most", "cripples"), [("arm", 6, 26), ("foot", 4, 33), ("eye", 48, 36)]
)
def test_a_limb_takes_no_more_than_cripples_it(location, most, cripples):
    record = run_json("hit", "2d(100) imp", "--target", WREN, "--location", location)
    assert (record["hp"], record["distribution"][-1]["injury"]) == (11, most)
    assert record["chance_to_cripple"] == pytest.approx(cripples / 36)


def test_the_chance_to_cripple_at_random_and_where_there_is_none(hit):
    limbs = 46 + 61 + 10 + 6
    assert hit(sheet(), "9", "--location", "random")["chance_to_cripple"] == limbs / 216
    assert hit(sheet(), "9")["chance_to_cripple"] is None
    assert hit(sheet(), "9 fat", "--location", "arm")["mean"] == 9
    assert run_json("hit", "9", "--location", "arm")["mean"] == 9
    assert "Chance to cripple: 72.2%" in run("hit", "2d", "--target", WREN, "--location=arm").stdout


def test_under_edges_it_gives_the_injury_that_show_does(tmp_path):
    config = tmp_path / "glaive.toml"
    config.write_text('house = ["edges"]\nedges.method = "armor-as-dice"', encoding="utf-8")
    (shown,) = run_json("show", SIR_CHARGE, "--config", config)["sheets"]
    sword = next(each for each in shown["items"] if "Sword" in each["name"])
    swing = next(mode for mode in sword["modes"] if mode["attack"] == "swing")
    record = run_json(
        "hit", SIR_CHARGE, "--weapon", "sword", "--mode", "swing", "--method", "armor-as-dice"
    )
    dice = swing["house"]["edges"]["injury_dice"]
    assert (record["damage"], record["injury_dice"]) == (swing["damage"], dice)
    assert record["mean"] == Dice.parse(dice).mean


def test_an_unreadable_row_does_not_stop_the_blow(hit):
    odd = item("Odd", "5 stone", quantity="lots", weapons="none")
    assert hit(sheet(odd), "2d", "--skill", 12)["defense"] == 8


def edited(tmp_path, name, **replacements):
    """A fixture with text put in before each closing tag."""
    written = (FIXTURES / "formats" / name).read_text("utf-8")
    for tag, added in replacements.items():
        assert f"</{tag}>" in written
        written = written.replace(f"</{tag}>", f"{added}</{tag}>", 1)
    (tmp_path / name).write_text(written, "utf-8")
    return tmp_path / name


def test_a_gca_target(tmp_path):
    lines = "".join(
        f"<hitlocationline><roll>{roll}</roll><location>{name}</location>"
        f"<penalty>{penalty}</penalty></hitlocationline>"
        for roll, name, penalty in [("3-10", "Torso", 0), ("11-18", "Left Wing", -3)]
    )
    scores = "".join(
        f"<trait><name>{name}</name><score>{score}</score></trait>"
        for name, score in [("Dodge", 16), ("Encumbrance Penalty", 1), ("Hit Points", 30)]
    )
    tolerance = (
        "<advantages><trait><name>Tolérance</name><points>40</points><ref><page>B60</page></ref>"
        "<modifiers><modifier><name>Homogène</name><cost>+40</cost></modifier></modifiers>"
        "</trait></advantages>"
    )
    table = f"<hitlocationtable>{lines}</hitlocationtable>"
    path = edited(tmp_path, "knight.gca5", attributes=scores, traits=tolerance, character=table)
    record = run_json("hit", "20 imp", "--target", path, "--location", "wing", "--skill", 14)
    assert (record["skill"], record["defense"], record["hp"], record["mean"]) == (11, 15, 30, 10)
    random = run_json("hit", "2d", "--target", path, "--location", "random")
    assert chances(random) == {"torso": 108, "wing": 108}


def test_an_xml_target(tmp_path):
    path = tmp_path / "wight.gcs"
    path.write_text(
        '<character version="3"><ST>12</ST><DX>12</DX><HT>14</HT><HP>5</HP><speed>0.5</speed>'
        "<profile><body_type>quadruped</body_type></profile><advantage_list><advantage>"
        "<name>Injury Tolerance (Unliving)</name></advantage></advantage_list></character>"
    )
    record = run_json("hit", "2d imp", "--target", path, "--skill", 12)
    assert (record["hp"], record["defense"], record["mean"]) == (17, 7 + 3, 7)
    assert any("quadruped" in note for note in record["notes"])


@pytest.mark.parametrize(
    ("rule", "location", "most"),
    [
        ("off", "torso", None),
        ("simple", "torso", 2 * 12),
        ("advanced", "torso", 6),
        ("advanced", "vitals", 12),
    ],
)
def test_a_knife_goes_only_so_deep(tmp_path, rule, location, most):
    knife = item("Large Knife", "1 lb", melee("thr", "0", "imp", "Knife"))
    giant, config = save(tmp_path / "giant.gcs", sheet(knife, st=60)), tmp_path / "glaive.toml"

    def highest(limit):
        config.write_text(f'[options]\nimpaling_limit = "{limit}"\n')
        record = run_json("hit", giant, "--location", location)
        return record["damage"], record["distribution"][-1]["injury"]

    (dice, free), (limited_dice, limited) = highest("off"), highest(rule)
    basic = free // (3 if location == "vitals" else 2)
    assert (limited_dice, basic > 24) == (dice, True)
    assert limited == {"off": free, "simple": most, "advanced": basic + (most or 0)}[rule]
