import json
import shlex

import pytest

from tests.cli.running import WREN, run, run_json, save
from tests.formats.gcs.builders import sheet, skill, trait


def forge(line, *more):
    return run_json("forge", *shlex.split(line), *more)


@pytest.mark.parametrize(
    ("line", "hours", "roll"),
    [
        ("melee --weight 2.5kg --skill 10 --quality fine --time-bonus 4", 200, 10),
        ("ranged --weight 4kg --skill 12", 96, 12),
        ("armor --weight 18kg --skill 12", 36, 12),
        ("armor --weight 10kg --leather --skill 12", 40, 12),
        ("armor --like 'Leather Armor' --skill 12", 20, 12),
        ("shield --weight 15lb --skill 20 --quality very-fine", 15, 12),
        ("melee --weight 0.5kg --skill 10 --material copper --time-bonus 5", 38.4, 15),
        ("melee --weight 2.5kg --skill 32 --power 'See Invisible=15'", 360, 32),
        ("melee --weight 2.5kg --skill 12 --material steel", 44, 11),
        ("melee --weight 2.5kg --skill 12 --material steel --material-skill 0", 44, 6),
    ],
)
def test_the_articles_times_and_rolls(line, hours, roll):
    plan = forge(line)
    assert (plan["hours"], plan["roll"]) == (hours, roll)


@pytest.mark.parametrize(("like", "cost"), [("Broadsword", 400), ("Mace", 300), ("Axe", 1000)])
def test_fine_prices_depend_on_the_weapon(like, cost):
    plan = forge(f"melee --like {like} --skill 14 --quality fine --price $100")
    assert (plan["cost"], plan["chance"]) == (cost, 0.5)


@pytest.mark.parametrize("name", ["Sword", "Fine Adamantium Sword"])
def test_the_finished_item_has_its_new_weight_whatever_it_is_called(name):
    plan = forge(
        "melee --like 'Bastard Sword' --skill 17 --quality very-fine --material adamantium "
        "--enhance less-weight=2 --enhance cutting-damage --st 14",
        *("--name", name),
    )
    swing = plan["item"]["modes"][0]
    assert plan["weight_lb"] == plan["item"]["weight_lb"] == 2.5
    assert (swing["wield_st"], swing["bonus"], plan["item"]["name"]) == (7.5, 3, name)


@pytest.mark.parametrize("name", ["Shirt", "Fine Shirt", "Very Fine Shirt"])
def test_armor_has_its_qualitys_dr_once_whatever_it_is_called(name):
    plan = forge("armor --like 'Mail Shirt' --skill 20 --quality very-fine", "--name", name)
    assert (plan["item"]["weight_lb"], plan["item"]["dr"]["torso"]) == (12, 6)


@pytest.mark.parametrize(
    "line",
    [
        "melee --like Axe --enhance less-weight=2 --enhance cutting-damage --enhance lower-st",
        "armor --like 'Mail Shirt' --enhance dr --material adamantium",
        "shield --weight 15lb --dr 7 --enhance dr=2 --enhance less-weight",
    ],
)
def test_an_item_from_the_library_has_the_same_figures_on_a_sheet(tmp_path, line):
    library = tmp_path / "forged.eqp"
    forged = forge(f"{line} --skill 20 --quality very-fine --st 14", "--library", library)["item"]
    rows = json.loads(library.read_text(encoding="utf-8"))["rows"]
    owner = save(tmp_path / "pc.gcs", sheet(*rows, st=14))
    (owned,) = run_json("show", owner, "--house", "smithing")["sheets"][0]["items"]

    def figures(item):
        attacks = [(mode["damage"], mode["wield_st"]) for mode in item["modes"]]
        return item["weight_lb"], item.get("dr"), attacks, item["house"]

    assert figures(owned) == figures(forged)
    (listed,) = run_json("show", owner)["sheets"][0]["items"]
    assert figures({**listed, "house": None})[:2] == figures(forged)[:2]


def test_assumptions_are_stated():
    result = run("forge", "melee", "--weight", "2.5kg", "--skill", 12, "--material", "steel")
    assert "With no --length it is 5 ft" in result.stdout
    assert "taken to know steel" in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_a_smiths_sheet_gives_the_craft_and_the_material(tmp_path):
    def craft(name, specialty, level):
        return skill(name, specialization=specialty, calc={"level": level})

    skills = [craft("Armoury", "Melee Weapons", 14), craft("Smith", "Iron", 21)]
    keys = {"traits": [trait("Transcendent Smithing")]}
    smith = save(tmp_path / "s.gcs", sheet(skills=[*skills, craft("Smith", "Steel", 15)], **keys))

    def roll(line):
        return forge(f"{line} --weight 3lb", "--smith", smith)["roll"]

    assert roll("melee") == 14
    assert roll("melee --material steel") == 13
    assert roll("melee --material bronze") == 10
    assert roll("armor") == 21
    assert roll("ranged") == 21 - 8


def test_the_smiths_campaign_supplies_materials(tmp_path):
    table = "[smithing.materials.mithril]\ntime_percent = 50\nuntrained_penalty = -2"
    (tmp_path / "glaive.toml").write_text(table, encoding="utf-8")
    smith = save(tmp_path / "s.gcs", sheet(skills=[skill("Armoury", calc={"level": 14})]))
    plan = forge("melee --weight 1kg --material Mithril", "--smith", smith)
    assert (plan["hours"], plan["roll"]) == (24, 12)


def test_research_into_the_articles_adamantium():
    plan = forge("element --like adamantium --skill 40 --ore --magic")
    assert (plan["penalty"], plan["roll"], plan["monthly_cost"]) == (44, 11, 12_000)
    assert forge("element --like adamantium --skill 20")["expected_months"] is None


def test_research_into_an_alloy():
    plan = forge(
        "alloy --base steel --skill 14 --base-skill 17 --time-percent 0 --untrained-penalty -6"
    )
    assert (plan["penalty"], plan["roll"], plan["monthly_cost"]) == (5, 11, 400)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("melee --weight 3lb", "one of --skill and --smith"),
        ("melee --skill 12", "say what to forge"),
        ("melee --weight 0 --skill 12", "--weight"),
        ("melee --like Longbow --skill 12", "forge ranged"),
        ("melee --weight 3lb --skill 20 --enhance reach", "Very fine quality"),
        ("melee --weight 3lb --skill 16 --quality very-fine --enhance reach", "Enhancement points"),
        ("melee --weight 3lb --skill 19 --quality very-fine --enhance danger-warn", "skill 20"),
        ("armor --weight 3lb --skill 20 --quality very-fine --enhance reach", "Kind of item"),
        ("melee --weight 3lb --skill 12 --time-bonus 11", "--time-bonus: should be from -10 to"),
        ("melee --weight 3lb --skill 12 --material cheese", "not a smithing material"),
        ("melee --weight 3lb --skill 12 --power flight", "is not a power"),
        ("melee --weight 3lb --skill 12 --price -5", "negative"),
        (f"melee --weight 3lb --smith '{WREN}'", "has no Armoury"),
        ("alloy --skill 12 --skill-modifier 1", "must keep the 0"),
        ("element --skill 12", "say what to research"),
        ("element --skill 12 --untrained-penalty -11", "from -10 to 0"),
        ("melee --weight 3lb --skill 12 --time-bonus -11", "--time-bonus: should be"),
        ("element --skill 12 --weight-percent -99", "from -90"),
    ],
)
def test_an_illegal_build_is_refused_with_its_rule(line, message):
    result = run("forge", *shlex.split(line))
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_shield_says_what_it_gains_in_all():
    order = "shield --weight 15 --skill 25 --quality very-fine --enhance hp=2 --enhance dr=3"
    printed = " ".join(run("forge", *order.split()).stdout.split())
    assert "As forged: +5 DR, +20 HP, HP × 3 after that" in printed


def test_a_mapping_supplies_the_db_that_limits_extra_db():
    order = ("--skill", 25, "--quality", "very-fine", "--enhance", "db")
    assert run("forge", "shield", "--like", "Medium Shield", *order).exit_code == 0
    assert "not 4" in run("forge", "shield", "--like", "Large Shield", *order).stderr
