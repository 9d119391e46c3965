"""Library entries, designs and forged items on a sheet are renewed as its own weapons are."""

import json

import pytest

import glaive_gcs
from glaive_gcs.formats.gcs.rows import descendants
from tests.cli.running import run, run_json, save
from tests.formats.gcs import builders as b
from tests.formats.gcs.saved import resaved, saved_dice
from tests.jobs.library.shelves import entries_in
from tests.jobs.live.wielding import Wielder, by_script, scripted
from tests.outside import FIXTURES, needs_gcs

pytestmark = pytest.mark.filterwarnings("ignore::glaive_gcs.GlaiveWarning")

THIRD = b'edition = "3e"\noptions.readying = "detailed"'
COLUMNS = ("strength", "reach", "range", "accuracy", "defaults", "calc")


def axe():
    swing = b.melee("sw", "3", "cut", "Two-Handed Axe/Mace", strength="12‡", reach="1,2*")
    return b.item("Great Axe", "8 lb", swing)


def only_entry(library):
    (entry,) = (row for row in descendants(json.loads(library)["rows"]) if "weapons" in row)
    return entry


def from_library(item, **wielder):
    return only_entry(glaive_gcs.library(b.to_bytes(b.sheet(item)), **wielder))


def designed():
    return only_entry(glaive_gcs.design("weapon", weight=6, length=4.5, st=9, library="eqp"))


def forged():
    order = {"like": "Broadsword", "skill": 30, "quality": "very-fine"}
    return only_entry(glaive_gcs.forge("melee", **order, enhance="cutting-damage=2", library="eqp"))


def released(library, name):
    return entries_in(FIXTURES / "format-2" / "libraries" / library)[name]


ENTRIES = {
    "live": lambda: from_library(axe()),
    "for ST 8": lambda: from_library(axe(), st=8),
    "thrown": lambda: from_library(
        b.item("Hatchet", "2 lb", b.ranged("sw", skill="Thrown Weapon"))
    ),
    "designed": designed,
    "forged": forged,
    "live, of the last release": lambda: released("live.eqp", "Great Axe"),
    "for ST 9, of the last release": lambda: released("st-9.eqp", "Great Axe"),
    "designed by the last release": lambda: released("made.eqp", "Fen Cleaver"),
    "forged by the last release": lambda: released("made.eqp", "Dawnblade"),
}
every_entry = pytest.mark.parametrize("kind", ENTRIES)


def holding(*gear, st=16):
    return b.sheet(*gear, st=st, skills=[b.skill("Two-Handed Axe/Mace", 12)])


def shown_dice(data):
    return [mode["damage"] or "0" for mode in glaive_gcs.show(data)[0]["items"][0]["modes"]]


def stale(path):
    return run("check", path, "--select", "stale-annotation").exit_code == 1


@every_entry
@pytest.mark.parametrize("command", [("check", "--fix"), ("annotate", "--live", "--in-place")])
def test_it_takes_the_sheets_rules_and_strips_back_to_what_was_dragged_in(tmp_path, kind, command):
    path = save(tmp_path / "a.gcs", holding(ENTRIES[kind]()))
    original = path.read_bytes()
    (tmp_path / "glaive.toml").write_bytes(THIRD)
    assert stale(path)
    run(*command, path)
    assert not stale(path)
    renewed = path.read_bytes()
    rows = json.loads(renewed)["equipment"][0]["weapons"]
    assert [saved_dice(row) for row in rows] == shown_dice(renewed)
    assert glaive_gcs.show(renewed) == glaive_gcs.show(original, config=THIRD)
    assert glaive_gcs.annotate(renewed) == renewed
    assert glaive_gcs.strip(renewed) == original


@pytest.mark.parametrize("wielder", [{}, {"st": 8}, {"st": 30, "sm": 0}])
def test_an_entry_has_the_columns_of_a_converted_weapon(wielder):
    """At ST 10, two hands give Load ST 15 against Wield ST 24: -2 to skill."""
    data = b.to_bytes(holding(axe(), from_library(axe(), **wielder), st=10))
    own, entry = json.loads(glaive_gcs.annotate(data, live=True, config=b""))["equipment"]
    (ours,), (its,) = own["weapons"], entry["weapons"]
    assert [default["modifier"] for default in its["defaults"]] == [-7, -2]
    assert [its.get(key) or None for key in ("strength", "reach")] == ["†", ours["reach"]]
    assert its["calc"]["damage"] == ours["calc"]["damage"]


def test_a_design_is_live_whoever_it_was_made_for():
    entry = designed()
    root = json.loads(glaive_gcs.annotate(b.to_bytes(holding(entry, st=9)), live=True))
    assert "Wield ST" not in root["equipment"][0].get("local_notes", "")
    due = {st: shown_dice(b.to_bytes(holding(entry, st=st))) for st in (9, 14, 20)}
    assert {st: scripted(root, Wielder(st))[0]["damage"] for st in due} == due
    assert due[9] != due[20]


@pytest.mark.parametrize("kind", ["forged", "forged by the last release"])
def test_a_forged_item_keeps_its_forging_with_the_rule_off(kind):
    data = b.to_bytes(holding(ENTRIES[kind]()))
    off, on = (glaive_gcs.annotate(data, live=True, house=each) for each in ((), "smithing"))
    plain = shown_dice(b.to_bytes(holding(b.broadsword())))
    assert shown_dice(off)[0] == shown_dice(on)[0] != plain[0]


@pytest.mark.parametrize("wielder", [{}, {"st": 12}])
def test_what_a_player_typed_after_an_entrys_figures_stays(wielder):
    entry = from_library(axe(), **wielder)
    entry["local_notes"] += ". Gift of the king; cursed"
    root = json.loads(glaive_gcs.annotate(b.to_bytes(holding(entry)), live=True))
    assert root["equipment"][0]["local_notes"] == ". Gift of the king; cursed"


def test_rows_of_format_1_that_share_a_usage_keep_their_own_grips():
    """That format listed each row's stock figures on the item, under its usage."""
    stock = [{"damage": {"st": "sw", "base": add}, "strength": st} for add, st in ("19", "2†")]
    rows = [b.melee(None, "2d", usage="Swing", strength=st) for st in ("", "†")]
    data = {
        "entry": {"format": 1, "attacks": [{"usage": "Swing", "stock": each} for each in stock]}
    }
    for weapons, due in ((rows, ["one-hand", "two-hand"]), (rows[::-1], ["two-hand", "one-hand"])):
        entry = b.item("Bastard Sword", "5 lb", *weapons, third_party={"glaive": data})
        (item,) = glaive_gcs.show(b.to_bytes(holding(entry)))[0]["items"]
        assert [mode["grip"] for mode in item["modes"]] == due


def test_a_stock_row_is_not_suspected_for_looking_like_a_renewed_entry(tmp_path):
    punch = b.melee("thr", "0", "cr", "Brawling", usage="Punch", reach="C")
    knuckles = from_library(b.item("Brass Knuckles", "0.25 lb", punch), edition="3e")
    bite = b.trait("Teeth", weapons=[punch | {"id": b.new_id("w"), "usage": "Bite"}])
    path = save(tmp_path / "a.gcs", holding(knuckles) | {"traits": [bite]})
    assert run_json("check", path, "--fix")["fixed"]
    assert run("strip", path, "--in-place").stderr.count("warning") == 0


def test_plain_annotation_leaves_an_entry_as_it_is():
    entry = from_library(axe(), st=8)
    annotated = json.loads(glaive_gcs.annotate(b.to_bytes(holding(entry))))
    assert annotated["equipment"][0]["weapons"] == entry["weapons"]


@needs_gcs
def test_the_real_gcs_gives_every_renewed_entry_the_dice_of_show(tmp_path):
    dragged = resaved(tmp_path / "a", [b.to_bytes(holding(make())) for make in ENTRIES.values()])
    renewed = [glaive_gcs.annotate(data, live=True, config=THIRD) for data in dragged]
    saved = resaved(tmp_path / "b", renewed)
    back = resaved(tmp_path / "c", [*map(glaive_gcs.strip, saved)])
    for data, undone, original in zip(saved, back, dragged, strict=True):
        rows = json.loads(data)["equipment"][0]["weapons"]
        assert [saved_dice(row) for row in rows] == shown_dice(data)
        assert json.loads(undone)["equipment"] == json.loads(original)["equipment"]
    assert run_json("check", tmp_path / "b", "--select", "stale-annotation")["findings"] == []


@needs_gcs
def test_an_entry_that_agrees_with_the_rules_is_not_reported(tmp_path):
    resaved(tmp_path / "a", [b.to_bytes(holding(from_library(b.broadsword()), st=14))])
    assert not stale(tmp_path / "a")


def test_forged_armor_gives_the_dr_that_was_printed():
    """Mail has DR 4. Very fine quality adds 2, and so does the enhancement."""
    order = {"like": "Mail Shirt", "skill": 22, "quality": "very-fine", "enhance": "dr=2"}
    (mail,) = json.loads(glaive_gcs.forge("armor", **order, library="eqp"))["rows"]
    general = [each for each in mail["features"] if "specialization" not in each]
    assert general == [{"type": "dr_bonus", "locations": ["torso", "vitals"], "amount": 8}]


def test_an_entry_whose_dice_gcs_would_scale_against_the_rules_stays_stock():
    sized = b.modifier("SM +1", b.weapon_bonus(50, percent=True))
    entry = from_library(b.broadsword(modifiers=[sized]))
    assert entry["weapons"][0]["damage"] == {"type": "cut", "st": "sw", "base": "1"}
    assert "so that attack stays stock" in entry["local_notes"]


def test_snap_shot_is_left_out_under_4e_but_older_notes_with_it_are_still_ours(tmp_path):
    hatchet = b.item("Hatchet", "2 lb", b.ranged("sw", skill="Thrown Weapon"))
    assert "SS" in from_library(hatchet, st=16, edition="3e")["local_notes"]
    entry = from_library(hatchet, st=16)
    assert "SS" not in entry["local_notes"]
    # 12, less 1 for a weapon that is partly made for throwing.
    entry["local_notes"] = entry["local_notes"].replace("Acc", "SS 11, Acc")
    del entry["third_party"]["glaive"]["entry"]["line"]
    assert not stale(save(tmp_path / "old.gcs", holding(entry)))
    converted = json.loads(glaive_gcs.annotate(b.to_bytes(holding(entry)), live=True))
    assert "SS" not in converted["equipment"][0].get("local_notes", "")


def test_only_the_line_that_an_entry_records_leaves_its_notes():
    entry = from_library(axe(), st=20)
    assert "ready 0 s" not in json.dumps(entry)
    entry["local_notes"] += "; reach 9 when thrown"
    converted = json.loads(glaive_gcs.annotate(b.to_bytes(holding(entry)), live=True))
    assert converted["equipment"][0]["local_notes"] == "; reach 9 when thrown"


def test_a_live_entry_names_its_impaling_limit_only_when_the_dice_can_pass_it():
    knife = from_library(b.item("Large Knife", "1 lb", b.melee("thr", "0", "imp", "Knife")))
    assert "limit" not in knife["weapons"][0].get("usage_notes", "")
    weak, strong = (by_script([knife], Wielder(st))[0]["notes"] for st in (10, 40))
    assert (weak, strong) == ("GLAIVE: Wield ST 3; reach C", f"{weak}; impaling limit 2d")
