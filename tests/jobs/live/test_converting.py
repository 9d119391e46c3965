"""`annotate --live`: a sheet's own rows follow ST, and can always be put back."""

import json
import re
from copy import deepcopy

import pytest

import glaive_gcs
from tests.cli.running import SIR_CHARGE, WREN, run, save
from tests.formats.gcs import builders as b
from tests.formats.gcs import rollable
from tests.formats.gcs.saved import resaved, saved_dice
from tests.jobs.live.wielding import Wielder, scripted
from tests.outside import FIXTURES, needs_gcs

pytestmark = pytest.mark.filterwarnings("ignore::glaive_gcs.GlaiveWarning")

KNIGHT = SIR_CHARGE.read_bytes()


def live(source, **rules):
    data = source if isinstance(source, bytes) else b.to_bytes(source)
    return json.loads(glaive_gcs.annotate(data, live=True, **rules))


def stripped(root):
    return json.loads(glaive_gcs.strip(b.to_bytes(root)))


def gear():
    return [
        b.broadsword(),
        b.item("Maul", "12 lb", b.melee("sw", "4", "cr", "Two-Handed Axe/Mace", strength="13‡")),
        b.item("Longbow", "3 lb", b.ranged(strength="11†")),
        b.item("Crossbow", "6 lb", b.ranged("thr", "4", skill="Crossbow", strength="7†")),
        b.item("Sling", "0.5 lb", b.ranged("sw", "0", "pi", "Sling")),
        b.item("Hatchet", "2 lb", b.ranged("sw", "0", "cut", "Thrown Weapon", usage="Thrown")),
    ]


def fighter(st):
    root = Wielder(st).sheet(gear())
    punch = b.melee("thr", "-1", "cr", "Brawling", usage="Punch", reach="C")
    kick = b.melee("thr", "0", "cr", "Brawling", usage="Kick", reach="C,1")
    root["traits"].append(b.trait("Natural Attacks", weapons=[punch, kick]))
    return root


def with_st(root, st):
    root = deepcopy(root)
    root["attributes"][0]["adj"] = st - 10
    return root


def findings(root):
    found = glaive_gcs.check(b.to_bytes(root))["findings"]
    return [each["check"] for each in found if each["check"].endswith("-annotation")]


def test_the_articles_knight_rolls_his_worked_figures_from_his_own_rows():
    root = live(KNIGHT, edition="3e")
    assert scripted(root, Wielder(14))[0] == {
        "damage": ["2d+1", "1d+2", "2d+2", "2d"],
        "own": ["ready 1 s", "", "", ""],
    }
    sword = root["equipment"][0]
    assert [saved_dice(row) for row in sword["weapons"]] == ["2d+1", "1d+2", "2d+2", "2d"]
    assert len(root["equipment"]) == len(json.loads(KNIGHT)["equipment"])
    # Foundry shows a row's notes as they are stored.
    stored = [re.sub("[0-9a-f]{7}", "#", row["usage_notes"]) for row in sword["weapons"]]
    assert stored == ["@GLAIVE #: ready 1 s@", *["@GLAIVE #@"] * 3]


@pytest.mark.parametrize(
    "settings",
    [
        "",
        'edition = "3e"',
        "options.detailed_damage = true\noptions.missile_weight = true",
        "[characters.Tester]\ncombat_st = 15\nload_st = 30\narms = 3\n[items.Maul]\nhands = 3",
        '[characters.Tester]\narms = 1\nheight = "4 ft"\n[items.Broadsword]\nweight = "5 lb"',
    ],
)
def test_damage_follows_st_with_no_rerun(settings):
    config = settings.encode()
    root = live(fighter(12), config=config)
    for st in (4, 7, 9, 12, 15, 22, 40):
        (shown,) = glaive_gcs.show(b.to_bytes(with_st(fighter(12), st)), config=config)
        due = [[mode["damage"] or "0" for mode in item["modes"]] for item in shown["items"]]
        assert [each["damage"] for each in scripted(root, Wielder(st))] == due, st


def test_notes_say_only_what_matters_and_make_up_for_a_stale_penalty():
    """A 12 lb maul has Wield ST 36, and two hands give ST 12, 13 and 30 21.75, 25.5 and 135."""
    root = live(fighter(12))
    sword, maul, *_ = scripted(root, Wielder(12))
    assert sword["own"] == ["", ""]
    assert maul["own"][0].endswith(", skill -2 included")
    assert "modifiers" not in root["equipment"][1]
    assert scripted(root, Wielder(30))[1]["own"] == ["skill +2"]
    assert scripted(root, Wielder(8))[1]["own"] == ["too heavy to use"]


def test_each_row_says_what_it_costs_at_todays_st():
    knight = json.loads(KNIGHT)
    knight["equipment"][0]["weapons"][0]["usage_notes"] = "Heirloom; "
    root = live(knight, edition="3e")
    assert scripted(root, Wielder(14))[0]["own"][0] == "Heirloom;   \nready 1 s"
    strong, weak = (scripted(root, Wielder(st))[0] for st in (30, 1))
    assert strong["own"] == ["Heirloom;", "", "", ""]
    assert weak["own"] == ["Heirloom;   \ntoo heavy to use", *["too heavy to use"] * 3]
    assert stripped(root) == knight


def test_rows_that_say_the_same_today_each_follow_st():
    """A 12 lb maul has Wield ST 36. ST 5 bears neither grip, and ST 10 only two hands."""
    rows = b.melee(usage="One", strength="13"), b.melee(usage="Two", strength="12†")
    mine = {"too heavy to use": "MINE"}
    root = live(b.sheet(b.item("Maul", "12 lb", *rows, replacements=mine), st=5))
    assert scripted(root, Wielder(5))[0]["own"] == ["too heavy to use"] * 2
    one, two = scripted(root, Wielder(10))[0]["own"]
    assert (one, two.endswith("skill -4")) == ("too heavy to use", True)
    assert stripped(root)["equipment"][0]["replacements"] == mine


def test_a_bonus_is_left_to_gcs_unless_a_house_rule_drops_it():
    master = b.trait("Weapon Master", rollable.by_skill("Broadsword", 2, per_die=True))
    root = b.sheet(b.broadsword(), st=14, skills=[b.skill("Broadsword", 12)], traits=[master])
    usual, cinematic = live(root), live(root, house="cinematic")
    assert scripted(usual, Wielder(14))[0]["damage"][0] == "2d"
    assert saved_dice(usual["equipment"][0]["weapons"][0]) == "2d+4"
    assert scripted(cinematic, Wielder(14))[0]["damage"][0] == "2d"
    assert saved_dice(cinematic["equipment"][0]["weapons"][0]) == "2d"


def test_an_attack_whose_st_an_override_sets_stays_stock():
    override = {"type": "selector_override", "field": "weapon_damage_strength_basis", "value": "sw"}
    root = rollable.swordsman(override | {"usage": b.criterion("Thrust")})
    with pytest.warns(UserWarning, match="sets the damage of 'Thrust'"):
        swing, thrust = live(root)["equipment"][0]["weapons"]
    assert (";" in swing["damage"]["base"], thrust) == (True, root["equipment"][0]["weapons"][1])


def test_what_glaive_leaves_alone_is_untouched():
    pistol = b.item("Pistol", "2 lb", b.ranged(None, "2d", "pi", "Guns"))
    root = b.sheet(pistol, b.armor("Mail Shirt", "16 lb", 4, "torso"))
    assert live(root)["equipment"] == root["equipment"]


def test_gear_that_is_not_equipped_is_ready_for_when_it_is():
    root = live(b.sheet(b.broadsword(equipped=False), st=14))
    root["equipment"][0]["equipped"] = True
    assert scripted(root, Wielder(14))[0]["damage"] == ["2d", "1d+1"]
    assert findings(root) == []


def test_each_row_gets_a_usage_of_its_own():
    rows = [
        b.melee(usage="Swung", strength="10"),
        b.melee(usage="Swung", strength="9†"),
        b.melee("thr", usage="Thrust, high"),
        b.melee(None, "1d", usage="Thrust / high"),
    ]
    usages = [
        row["usage"]
        for row in live(b.sheet(b.item("Sword", "3 lb", *rows)))["equipment"][0]["weapons"]
    ]
    assert usages == ["Swung", "Swung 2H", "Thrust / high 2", "Thrust / high"]


@pytest.mark.parametrize("path", [SIR_CHARGE, WREN, FIXTURES / "formats" / "knight.gcs"])
def test_it_reads_and_strips_as_the_original_by_any_road(path):
    data = path.read_bytes()
    converted = glaive_gcs.annotate(data, live=True)
    assert glaive_gcs.strip(converted) == data
    assert glaive_gcs.annotate(converted) == converted
    for job in (glaive_gcs.show, glaive_gcs.fit, glaive_gcs.library):
        assert job(converted) == job(data)
    rows = glaive_gcs.annotate(converted, rows=True)
    assert rows == glaive_gcs.annotate(data, rows=True)
    assert glaive_gcs.annotate(rows, live=True) == converted
    assert glaive_gcs.annotate(converted, live=False) == glaive_gcs.annotate(data)


def test_only_what_gcs_cannot_recompute_goes_stale(tmp_path):
    swordsman = with_st(live(b.sheet(b.broadsword(), st=12)), 14)
    (finding,) = glaive_gcs.check(b.to_bytes(swordsman))["findings"]
    assert "its saved damage, 1d+2 for 2d" in finding["message"]
    for row, dice in zip(swordsman["equipment"][0]["weapons"], ("2d", "1d+1"), strict=True):
        row["calc"]["damage"] = f"{dice} cut"
    assert findings(swordsman) == []
    archer = with_st(live(b.sheet(gear()[2], st=12)), 15)
    assert findings(archer) == ["stale-annotation"]
    path = save(tmp_path / "archer.gcs", archer)
    run("check", path, "--fix")
    fixed = json.loads(path.read_bytes())
    assert findings(fixed) == []
    assert (
        fixed["equipment"][0]["weapons"][0]["range"]
        != archer["equipment"][0]["weapons"][0]["range"]
    )
    assert scripted(fixed, Wielder(15))[0]["damage"] == scripted(archer, Wielder(15))[0]["damage"]


def test_a_rerun_takes_in_new_gear_and_changes_nothing_else():
    root = live(KNIGHT)
    root["equipment"].append(b.broadsword())
    assert findings(root) == ["stale-annotation"]
    again = live(root)
    assert again["equipment"][:-1] == root["equipment"][:-1]
    assert scripted(again, Wielder(14))[-2 if "weapons" in again["traits"][0] else -1]["damage"]


def test_edits_beside_our_figures_stay_and_the_stock_ones_come_back():
    original = b.sheet(b.broadsword(), st=14)
    root = live(original)
    for sheet in (root, original):
        swing = sheet["equipment"][0]["weapons"][0]
        swing |= {"id": "wEdited0000000000", "usage": "Cleave", "usage_notes": "Heirloom"}
        swing["damage"]["type"] = "burn"
        sheet["equipment"][0]["weapons"].append(deepcopy(swing) | {"usage": "Copied"})
        sheet["equipment"].append(deepcopy(sheet["equipment"][0]) | {"id": "eCopy000000000000"})
    assert stripped(root) == original
    assert stripped(live(root)) == original


@pytest.mark.parametrize("typed", [{"reach": "1-3"}, {"damage": {"type": "cut", "base": "9d"}}])
def test_an_edited_figure_stays_with_one_warning_and_a_backup(typed, tmp_path):
    root = live(b.sheet(b.broadsword(), st=14))
    root["equipment"][0]["weapons"][0] |= typed
    assert "edited-annotation" in findings(root)
    path = save(tmp_path / "a.gcs", root)
    assert run("annotate", path, "--in-place").stderr.count("stays as yours") == 1
    assert run("annotate", path, "--in-place", "--edition", "3e").exit_code == 0
    for _ in ("converted", "stripped"):
        swing = json.loads(path.read_bytes())["equipment"][0]["weapons"][0]
        assert swing | typed == swing
        run("strip", path, "--in-place")
    assert [each.name for each in tmp_path.glob("*.bak")] == ["a.gcs.bak"]


@pytest.mark.parametrize(("base", "backups"), [("1", 0), ("3", 1)])
def test_a_synced_item_is_converted_again(base, backups, tmp_path):
    """Sync puts the library's rows back. A player's own add would then be only in our record."""
    root = live(b.sheet(b.item("Broadsword", "3 lb", b.melee(base=base)), st=14))
    root["equipment"][0]["weapons"] = synced = [b.melee()]
    assert findings(root) == ["stale-annotation"]
    path = save(tmp_path / "a.gcs", root)
    run("check", path, "--fix")
    again = json.loads(path.read_bytes())
    assert scripted(again, Wielder(14))[0]["damage"] == ["2d"]
    assert stripped(again)["equipment"][0]["weapons"] == synced
    assert len(list(tmp_path.glob("*.bak"))) == backups


def test_formats_without_scripts_say_so_once(tmp_path):
    result = run("annotate", FIXTURES / "formats", "--live", "-o", tmp_path)
    assert (result.exit_code, result.stderr.count("run no scripts")) == (0, 1)
    assert b"GLAIVE: sw" in (tmp_path / "knight.gca5").read_bytes()
    assert b"entity.exists" in (tmp_path / "knight.gcs").read_bytes()


def test_a_sheet_from_a_gcs_that_drops_hidden_data_is_backed_up(tmp_path):
    path = save(tmp_path / "a.gcs", b.sheet(b.broadsword()) | {"version": 4})
    assert "5.43" in run("annotate", path, "--live", "--in-place").stderr
    assert len(list(tmp_path.glob("*.bak"))) == 1


@needs_gcs
def test_the_real_gcs_counts_each_bonus_once_and_strip_still_undoes_it(tmp_path):
    fine = b.modifier(
        "Fine",
        b.weapon_bonus(1),
        {"type": "skill_bonus", "selection_type": "this_weapon", "amount": 1},
    )
    root = fighter(12)
    root["equipment"][0]["modifiers"] = [fine]
    root["skills"] = [b.skill("Broadsword", 12), b.skill("Two-Handed Axe/Mace", 12)]
    stock, saved = map(
        json.loads, resaved(tmp_path / "a", [b.to_bytes(root), b.to_bytes(live(root))])
    )
    sword, maul = (saved["equipment"][n]["weapons"][0]["calc"] for n in (0, 1))
    # Skills are 13. Thrust at ST 9 is 1d-2, the sword adds 4, and Fine 1.
    assert sword == {"level": 14, "damage": "1d+3 cut", "parry": "10"}
    assert (maul["level"], maul["parry"]) == (11, "8")
    assert json.loads(resaved(tmp_path / "b", [b.to_bytes(stripped(saved))])[0]) == stock | {
        "created_date": stock["created_date"]
    }


def test_a_kind_that_keeps_stock_figures_is_not_converted_or_is_put_back():
    root, settings = fighter(12), b'keep_stock = ["bows", "unarmed"]'
    for converted in (live(root, config=settings), live(live(root), config=settings)):
        assert converted["traits"] == root["traits"]
        assert converted["equipment"][2:4] == root["equipment"][2:4]
        assert converted["equipment"][0] != root["equipment"][0]


def mauler(usage="Swung"):
    """Skill 13, and 11 with GLAIVE's penalty."""
    swing = b.melee("sw", "4", "cr", "Two-Handed Axe/Mace", strength="13‡", usage=usage)
    skills = [b.skill("Two-Handed Axe/Mace", 12)]
    return b.sheet(b.item("Maul", "12 lb", swing), st=12, skills=skills)


def first_row(root):
    return root["equipment"][0]["weapons"][0]


def modifiers(root):
    return [each.get("modifier", 0) for each in first_row(root)["defaults"]]


@needs_gcs
@pytest.mark.parametrize(("usage", "renamed"), [("", ""), ("Swung", "Smash")])
def test_a_penalty_lands_once_whatever_the_row_is_called(usage, renamed, tmp_path):
    root = live(mauler(usage))
    first_row(root)["usage"] = renamed
    for turn in "ab":
        (saved,) = map(json.loads, resaved(tmp_path / turn, [b.to_bytes(root)]))
        assert (first_row(saved)["calc"]["level"], findings(saved)) == (11, [])
        root = live(saved)


def test_edited_skills_lose_our_penalty_and_a_new_one_gains_it():
    root = live(mauler())
    assert (modifiers(mauler()), modifiers(root)) == ([-5, 0], [-7, -2])
    dx, skill = first_row(root)["defaults"]
    dx["modifier"], skill["name"] = -6, "Axe/Mace"
    assert modifiers(stripped(root)) == [-4, 0]
    dx["modifier"] = -7
    first_row(root)["defaults"].insert(0, {"type": "skill", "name": "Flail", "modifier": -3})
    assert modifiers(stripped(root)) == [-3, -5, 0]
    assert findings(root) == ["stale-annotation"]
    assert modifiers(live(root)) == [-5, -7, -2]


@pytest.mark.parametrize("typed", [{"st": "thr"}, {"st": "sw", "base": "5"}])
def test_damage_that_is_based_on_st_again_is_the_new_stock(typed):
    expected = mauler()
    root = live(expected)
    for sheet in (root, expected):
        first_row(sheet)["damage"] |= typed
    assert findings(root) == ["stale-annotation"]
    assert stripped(root) == stripped(live(root)) == expected
    assert first_row(live(root))["damage"] == first_row(live(expected))["damage"]


@pytest.mark.parametrize("edit", [{"usage": "Poke"}, {"damage": {"type": "cr", "base": "9d"}}])
def test_rows_that_roll_alike_each_get_their_own_stock_back(edit):
    rows = [b.melee("thr", add, "cr", usage=f"Jab {add}", strength=f"{add}†") for add in "78"]
    original = b.sheet(b.item("Quarterstaff", "4 lb", *rows))
    root = live(original)
    for sheet in (root, original):
        sheet["equipment"][0]["weapons"][1] |= edit
    assert stripped(root) == original


def test_a_placeholder_that_a_player_filled_is_theirs():
    root = live(mauler())
    (key,) = root["equipment"][0]["replacements"]
    root["equipment"][0]["replacements"][key] = "MINE"
    for plain in (stripped(root), stripped(live(root))):
        assert first_row(plain)["usage_notes"] == f"@{key}@"
        assert plain["equipment"][0]["replacements"] == {key: "MINE"}


def test_a_script_that_an_old_gcs_dropped_is_missed_and_written_again():
    converted = live(mauler())
    root = deepcopy(converted)
    del root["equipment"][0]["replacements"]
    assert findings(root) == ["stale-annotation"]
    assert live(root) == converted


@needs_gcs
def test_a_row_with_no_skill_is_fresh_after_a_save(tmp_path):
    """GCS saves no Parry for it, since the result reads like the modifier: 0."""
    root = b.sheet(b.item("Baton", "1 lb", b.melee(defaults=[])))
    (saved,) = resaved(tmp_path / "a", [b.to_bytes(live(root))])
    assert glaive_gcs.annotate(saved) == saved


def test_reordering_copying_or_selling_gear_leaves_the_sheet_fresh():
    root = live(fighter(12))
    root["equipment"][0]["weapons"].reverse()
    root["equipment"].append(deepcopy(root["equipment"][1]) | {"id": "eCopy000000000000"})
    while root["equipment"]:
        assert findings(root) == []
        root["equipment"].pop()
    assert findings(root) == []
    shot = b.ranged(None, "2d", "pi", "Guns", recoil="2")
    root["equipment"].append(b.item("Pistol", "2 lb", shot))
    assert findings(root) == []
    root["equipment"].append(b.broadsword())
    assert findings(root) == ["stale-annotation"]


def test_a_usage_stays_for_a_modifier_that_is_not_ticked_yet():
    keen = b.modifier("Keen", b.weapon_bonus(2, specialization=b.criterion("Swung")), disabled=True)
    pick = b.item("Pick", "3 lb", b.melee(), b.melee(damage_type="imp"), modifiers=[keen])
    with pytest.warns(UserWarning, match="a bonus needs the usage 'Swung'"):
        rows = live(b.sheet(pick))["equipment"][0]["weapons"]
    assert [row["usage"] for row in rows] == ["Swung", "Swung"]


def test_a_synced_bow_with_fixed_dice_is_not_taken_for_an_edit():
    bow = b.item("Longbow (ST 12)", "3 lb", b.ranged(None, "1d+1", range="180/240", strength="11†"))
    converted = live(b.sheet(bow, st=12))
    root = deepcopy(converted)
    root["equipment"][0]["weapons"] = bow["weapons"]
    assert findings(root) == ["stale-annotation"]
    assert live(root) == converted


def test_an_edit_that_would_not_undo_is_refused_and_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr("glaive_gcs.formats.gcs.undo.as_recorded", lambda spelling: "wrong")
    path = save(tmp_path / "a.gcs", b.sheet(b.broadsword()))
    before = path.read_bytes()
    result = run("annotate", path, "--live", "--in-place")
    assert (result.exit_code, "sure to undo" in result.stderr) == (2, True)
    assert path.read_bytes() == before
