from itertools import product
from unittest import mock

import pytest

from glaive_gcs.jobs.hit import job
from tests.cli.running import SIR_CHARGE, WREN, run, run_json, save
from tests.formats.gcs.builders import (
    armor,
    broadsword,
    dr_bonus,
    item,
    melee,
    modifier,
    sheet,
    skill,
    trait,
)
from tests.outside import FIXTURES

THREE_DICE = [sum(dice) for dice in product(range(1, 7), repeat=3)]


def hit(*arguments):
    return run_json("hit", *arguments)


@pytest.mark.parametrize(
    ("arguments", "dice"),
    [
        (["3d+1", "--edge", 5], "5d+1"),
        (["3d+1 cut (+5/2d)"], "5d+1"),
        (["3d", "cut", "--dr", 4, "--house", "edges"], "2d+3"),
        (["3d+1 cut (+70%)"], "5d+1"),
    ],
)
def test_the_articles_injury_dice(arguments, dice):
    assert hit(*arguments, "--method", "armor-as-dice")["injury_dice"] == dice
    assert hit(*arguments)["injury_dice"] is None


def test_the_articles_bolt_does_one_to_six_by_either_method():
    for method in ("percentage", "armor-as-dice"):
        result = hit("1d+5", "cr", "--dr", 8, "--piercing", -3, "--method", method)
        assert [row["injury"] for row in result["distribution"]] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    "damage", [["3d(2) cut"], ["3D", "(2)", "Cutting"], ["3d", "--type", "cut", "--divisor", 2]]
)
def test_plain_injury_agrees_with_counting_every_roll(damage):
    injuries = [max(total - 4, 0) * 3 // 2 for total in THREE_DICE]
    result = hit(*damage, "--dr", 9)
    assert result["mean"] == pytest.approx(sum(injuries) / 216)
    assert result["chance_to_penetrate"] == pytest.approx(212 / 216)
    assert sum(row["chance"] for row in result["distribution"]) == pytest.approx(1)


def test_more_armor_never_means_more_injury():
    means = [hit("1d+6", "--edge", 4, "--dr", dr)["mean"] for dr in range(4)]
    assert means == sorted(means, reverse=True)


def test_a_sheets_split_dr_and_skull():
    assert hit("2d", "cut", "--target", SIR_CHARGE)["dr"] == 4
    assert hit("2d", "cr", "--target", SIR_CHARGE)["dr"] == 2
    assert hit("2d", "--target", SIR_CHARGE, "--location", "skull")["dr"] == 4 + 2
    assert hit("2d", "cut", "--target", SIR_CHARGE, "--house", "layered-armor")["dr"] == 3 + 5


def test_a_blow_finds_a_gap_one_time_in_six_or_by_aim(tmp_path):
    target = save(tmp_path / "t.gcs", sheet(armor("Plate Legs", "20 lb", 6, "leg")))
    aim = ("2d", "cut", "--target", target, "--location", "legs", "--skill", 14, "--defense", 0)
    plate, gap = hit(*aim, "--house", "layered-armor")["locations"]
    assert (plate["dr"], gap["dr"], gap["chance"]) == (7, 0, pytest.approx(1 / 6))
    aimed = hit(*aim, "--gap")
    assert (aimed["dr"], aimed["skill"]) == (0, 10)


@pytest.mark.parametrize(
    ("house", "torso", "hands"), [([], 52, 10), (["--house=cinematic"], 79, 0)]
)
def test_the_location_tables(house, torso, hands):
    spots = hit("2d", "--location", "random", *house)["locations"]
    chances = {spot["location"]: round(216 * spot["chance"]) for spot in spots}
    assert (chances["torso"], chances.get("hand", 0), sum(chances.values())) == (torso, hands, 216)


@pytest.mark.parametrize("location", [[], ["--location", "random"]])
def test_a_body_with_no_torso_is_hit_where_it_can_be(tmp_path, location):
    plan = {"body_type": {"locations": [{"id": "mass", "dr_bonus": 3}]}}
    ooze = save(tmp_path / "ooze.gcs", sheet(settings=plan))
    (spot,) = hit("2d", "--target", ooze, *location)["locations"]
    assert (spot["location"], spot["dr"]) == ("mass", 3)


def test_the_chance_to_land():
    rolls = ("2d", "--skill", 12, "--defense", 9)
    assert hit(*rolls)["chance_to_land"] == pytest.approx((4 + 156 * 135 / 216) / 216)
    wins = sum(a <= 12 and (d > 9 or 12 - a > 9 - d) for a in THREE_DICE for d in THREE_DICE)
    assert hit(*rolls, "--house", "cinematic")["chance_to_land"] == pytest.approx(wins / 216**2)


def test_between_two_sheets():
    result = hit(SIR_CHARGE, "--target", WREN, "--weapon", "sword", "--mode", "swing")
    assert (result["damage"], result["dr"], result["target"]) == ("2d+1", 2, "Wren Fletcher")
    assert 0 < result["chance_to_land"] < 1
    assert hit(SIR_CHARGE, "--mode", "swing two-hand")["damage"] == "2d+2"


def test_a_bullet_keeps_its_stock_damage_and_cannot_be_blocked():
    shot = hit(WREN, "--weapon", "pistol", "--target", SIR_CHARGE)
    assert shot["notation"] == "2d-1 pi+"
    assert shot["defense"] < hit(WREN, "--weapon", "longbow", "--target", SIR_CHARGE)["defense"]


def test_a_weapon_master_with_a_legendary_sword(tmp_path):
    powers = [modifier("Localized Damage +2"), modifier("Precise Weapon +1")]
    keys = {"traits": [trait("Weapon Master")], "skills": [skill("Broadsword", 40)]}
    master = save(tmp_path / "m.gcs", sheet(broadsword(modifiers=powers), **keys))
    aim = ("--mode", "swing", "--dr", 5, "--location", "arm", "--defense", 9)
    plain = hit(master, *aim)
    result = hit(master, *aim, "--attacks", 2, "--extra-damage", 1, "--house", "smithing")
    assert (plain["skill"], plain["dr"], plain["damage"]) == (18, 5, "1d+1")
    assert (result["skill"], result["dr"], result["damage"]) == (18 + 1 - 3 - 2, 3, "1d+2")
    refused = run("hit", master, *aim, "--extra-damage", 10)
    assert refused.stderr.startswith("error: a penalty of -20 takes skill below 3")


def test_the_table_has_a_histogram_and_fits_the_screen():
    text = run("hit", SIR_CHARGE, "--target", WREN, "--location", "random", "--explain").stdout
    assert "####" in text
    assert "DR on the skull = 2" in text
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["banana"], "is not damage"),
        (["2d", "squishy"], "not a damage type"),
        (["2d(0)"], "armor divisor"),
        (["99999d"], "too large"),
        (["2d", "cr", "--edge", 5], "no cutting maces"),
        (["2d (+11/2d)"], "+1 to +10"),
        (["2d cut (+50%)"], "use one of +10%, +30%"),
        (["2d", "--dr", -1], "--dr"),
        (["2d", "--location", "knee"], "no location 'knee'"),
        (["2d", "--gap"], "no gap"),
        (["2d", "--dr", 1, "--target", WREN], "drop --dr"),
        (["2d", "--weapon", "axe"], "pick from a sheet"),
        (["missing.gcs"], "missing.gcs"),
        ([WREN, "--weapon", "axe"], "the sheet has"),
        ([WREN, "--attacks", 2], "need Weapon Master"),
    ],
)
def test_nonsense_is_refused(arguments, message):
    result = run("hit", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("name", ["knight.gca5", "knight-2014.gcs"])
@pytest.mark.parametrize("house", [(), ("--house", "layered-armor")])
def test_torso_armor_covers_the_vitals_where_its_program_says_so(name, house):
    target = ("2d", "imp", "--target", FIXTURES / "formats" / name, *house)
    torso, vitals = (hit(*target, "--location", at) for at in ("torso", "vitals"))
    assert vitals["chance_to_penetrate"] == torso["chance_to_penetrate"] < 1


def test_the_percentage_method_rolls_the_blow_as_it_is():
    against = ("cut", "--dr", 12, "--method", "percentage")
    assert hit("3d+10", *against)["chance_to_penetrate"] == 1


def test_adds_become_dice_before_they_meet_armor_dice():
    against = ("cut", "--dr", 11, "--method", "armor-as-dice")
    as_adds, as_dice = hit("3d+10", *against), hit("5d+3", *against)
    assert as_adds["chance_to_penetrate"] == as_dice["chance_to_penetrate"]
    assert as_adds["injury_dice"] == as_dice["injury_dice"]


def test_the_head_is_the_face():
    assert hit("2d", "--location", "head") == hit("2d", "--location", "face")


def test_a_tactic_cannot_take_skill_below_3():
    assert run("hit", "2d", "--skill", 15, "--defense", 9, "--extra-damage", 6).exit_code == 0
    refused = run("hit", "2d", "--skill", 15, "--defense", 9, "--extra-damage", 7)
    assert (refused.exit_code, "below 3" in refused.stderr) == (2, True)


def test_each_attack_meets_the_dr_of_its_own_damage_type(tmp_path):
    club, sword = item("Club", "3 lb", melee(None, "3d", "cr")), broadsword()
    features = [dr_bonus(30, "torso", specialization="crushing")]
    attacker = save(tmp_path / "attacker.gcs", sheet(club, sword))
    target = save(tmp_path / "target.gcs", sheet(item("Padding", features=features)))
    blow = run("hit", attacker, "--target", target).stdout
    assert "Broadsword: Swung" in blow
    assert "Club" in run("hit", attacker).stdout


@pytest.mark.parametrize("search", ["best_defense", "spots_of"])
def test_more_weapons_mean_no_more_searches_of_the_targets_gear(tmp_path, search):
    def searches(swords):
        path = save(tmp_path / "a.gcs", sheet(*(broadsword() for _ in range(swords))))
        with mock.patch.object(job, search, wraps=getattr(job, search)) as spy:
            run_json("hit", path, "--target", path)
        return spy.call_count

    assert searches(10) == searches(1) > 0


def test_a_blow_that_is_rolled_before_armor_is_not_labelled_armor_as_dice():
    asked = ("cut", "--dr", "4", "--method", "armor-as-dice")
    assert "by the armor-as-dice method" in run("hit", "3d", *asked).output
    assert "by the percentage method" in run("hit", "3dx2", *asked).output
