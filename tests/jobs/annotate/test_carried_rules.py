"""A sheet keeps its campaign's rules wherever it goes, and a player's corrections beside them."""

import json
import shutil

import pytest

import glaive_gcs
from glaive_gcs.formats.detect import open_document
from tests.cli.running import SIR_CHARGE, named, run, run_json, save
from tests.formats.gcs import builders as b
from tests.outside import FIXTURES, needs_gcs, resave_with_gcs

pytestmark = pytest.mark.filterwarnings("ignore::glaive_gcs.GlaiveWarning")

CAMPAIGN = """
edition = "3e"
house = ["edges", "smithing"]
keep_stock = ["bows"]
mappings = ["ours.toml"]
options.readying = "detailed"
edges.method = "armor-as-dice"

[items."Thrusting Broadsword"]
weight = "7 lb"
[items."Secret Blade of the Traitor"]
length = "9 ft"
[characters."Dame Éowa"]
combat_st = 17
[characters."The Traitor"]
combat_st = 40
[check]
ignore = ["inferred-profile"]
"""
MAPPINGS = """format = 1
[weapons]
"Large Knife" = { like = "Large Knife", length = 2 }
"Traitor's Hook" = { like = "Axe", length = 4 }
"""
EACH_WAY = [
    *(("knight.gcs", style) for style in ((), ("--rows",), ("--live",))),
    *((name, ()) for name in ("knight-2014.gcs", "knight-2020.gcs", "knight.gca5")),
]


def figures(*arguments):
    (sheet,) = run_json("show", *arguments)["sheets"]
    return sheet | {"path": None}


def taken_home(tmp_path, name="knight.gcs", style=("--live",)):
    """Annotated in the GM's folder, and copied to one with no settings. Returns both paths."""
    gm, home = tmp_path / "gm", tmp_path / "home"
    for folder in (gm, home):
        folder.mkdir()
    (gm / "glaive.toml").write_text(CAMPAIGN, encoding="utf-8")
    (gm / "ours.toml").write_text(MAPPINGS, encoding="utf-8")
    shutil.copy(FIXTURES / "formats" / name, gm)
    assert run("annotate", gm / name, *style, "--in-place").exit_code == 0
    shutil.copy(gm / name, home)
    return gm / name, home / name


@pytest.mark.parametrize(("name", "style"), EACH_WAY)
def test_far_from_its_campaign_a_sheet_gives_the_same_figures(tmp_path, name, style):
    at_the_gms, at_home = taken_home(tmp_path, name, style)
    sheet = figures(at_home)
    assert sheet == figures(at_the_gms)
    assert (sheet["edition"], sheet["combat_st"]) == ("3e", 17)
    assert named(sheet["items"], "Large Knife")["length_ft"] == 2
    assert named(sheet["items"], "Thrusting Broadsword")["weight_lb"] == 7
    assert glaive_gcs.annotate(at_home.read_bytes()) == at_home.read_bytes()
    assert run_json("check", at_home, "--select", "stale-annotation")["findings"] == []


@pytest.mark.parametrize(("name", "style"), EACH_WAY)
def test_it_learns_nothing_of_other_people_or_their_gear(tmp_path, name, style):
    _, path = taken_home(tmp_path, name, style)
    (character,) = open_document(path.read_bytes()).characters
    said = json.dumps(character.carried.settings, default=str)
    assert "Large Knife" in said
    assert not any(word in said for word in ("Traitor", "ours.toml", "inferred-profile"))


@pytest.mark.parametrize(
    "command",
    [
        ("fit", "{}"),
        ("compare", "{}"),
        ("hit", "{}", "--weapon", "broadsword", "--target", "{}"),
        ("design", "weapon", "--weight", "4", "--length", "3", "--for", "{}"),
        ("forge", "melee", "--like", "Broadsword", "--skill", "20", "--for", "{}"),
    ],
    ids=lambda command: command[0],
)
def test_every_command_uses_them(tmp_path, command):
    def answer(path, *more):
        record = run_json(*(path if word == "{}" else word for word in command), *more)
        return json.dumps(record).replace(json.dumps(str(path)), "")

    at_the_gms, at_home = taken_home(tmp_path)
    assert answer(at_home) == answer(at_the_gms) != answer(at_home, "--default-rules")


def test_the_report_and_a_library_use_them(tmp_path):
    _, path = taken_home(tmp_path)
    for job in (glaive_gcs.report, glaive_gcs.library):
        assert b"3e + edges" in job(path)
        assert b"being checked under" not in job(path)


def test_a_glaive_toml_outranks_them_and_the_change_is_said(tmp_path):
    _, path = taken_home(tmp_path)
    (path.parent / "glaive.toml").write_text('house = ["cinematic"]', encoding="utf-8")
    sheet = figures(path)
    assert (sheet["edition"], sheet["house_rules"]) == ("4e", ["cinematic"])
    assert "carries 3e + edges + smithing" in sheet["warnings"][0]
    assert run("check", path).exit_code == 1
    said = run("annotate", path, "--in-place").stderr
    assert "from 3e + edges + smithing (" in said
    assert "to 4e + cinematic" in said
    assert run("annotate", path, "--in-place").stderr.count("to 4e") == 0


def test_a_flag_changes_only_what_it_names(tmp_path):
    sheet = figures(taken_home(tmp_path)[1], "--edition", "4e")
    assert (sheet["edition"], sheet["combat_st"]) == ("4e", 17)


@pytest.mark.parametrize(("name", "style"), EACH_WAY)
def test_there_is_a_way_back_to_the_defaults(tmp_path, name, style):
    _, path = taken_home(tmp_path, name, style)
    assert "to 4e" in run("annotate", path, "--in-place", "--default-rules").stderr
    run("annotate", FIXTURES / "formats" / name, *style, "-o", tmp_path / name)
    assert path.read_bytes() == (tmp_path / name).read_bytes()


def test_a_correction_that_no_item_matches_any_longer_is_named_as_it_goes(tmp_path):
    _, path = taken_home(tmp_path)
    root = json.loads(path.read_bytes())
    root["equipment"][0]["description"] = "Old Faithful"
    said = run("annotate", save(path, root), "--in-place").stderr
    assert "no longer carries items.Thrusting Broadsword.weight = 7" in said
    assert "rules change" not in said


def test_selling_gear_is_no_change_of_rules_but_dropping_its_mapping_is(tmp_path):
    at_the_gms, at_home = taken_home(tmp_path)
    root = json.loads(at_home.read_bytes())
    root["equipment"] = [row for row in root["equipment"] if row["description"] != "Large Knife"]
    assert "warning" not in run("annotate", save(at_home, root), "--in-place").stderr
    (at_the_gms.parent / "ours.toml").write_text("format = 1", encoding="utf-8")
    assert "patterns.weapons.Large Knife" in run("annotate", at_the_gms, "--in-place").stderr


def test_it_carries_only_the_metals_that_its_gear_names():
    metals = "".join(
        f"[smithing.materials.{name}]\nweight_percent = -5\n" for name in ("Tin", "Star")
    )
    config = f'house = ["smithing"]\n{metals}[items."Large Knife"]\nmetal = "star"'.encode()
    rules = json.loads(glaive_gcs.annotate(SIR_CHARGE, config=config))["third_party"]["glaive"][
        "rules"
    ]
    assert [*map(str.lower, rules["smithing"]["materials"])] == ["star"]


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"edition": "5e"}, "edition"),
        ({"mappings": ["../secret.toml"]}, "cannot set mappings"),
        ({"check": {"baseline": "secret.json"}}, "cannot set check"),
        ({"characters": {"Other": {"combat_st": 3}}}, "cannot set characters"),
        ({"character": {"combat_st": -1}}, "combat_st"),
        ({"items": {"Broadsword": {"lenght": 3}}}, "lenght"),
        ({"items": 3}, "items"),
        ({"house": "edges"}, "house"),
        ({"patterns": {"weapons": {"Broadsword": {"length": "far"}}}}, "length"),
        ({"patterns": [1]}, "cannot be used"),
    ],
)
def test_what_a_sheet_carries_is_checked_as_glaive_toml_is(tmp_path, rules, said):
    root = json.loads(glaive_gcs.annotate(b.to_bytes(b.sheet(b.broadsword()))))
    root["third_party"]["glaive"]["rules"] = rules
    path = save(tmp_path / "a.gcs", root)
    result = run("show", path)
    assert (result.exit_code, "a.gcs" in result.stderr, said in result.stderr) == (2, True, True)
    assert run("annotate", path, "--in-place", "--default-rules").exit_code == 0
    assert run("show", path).exit_code == 0


@needs_gcs
@pytest.mark.parametrize("style", [(), ("--rows",), ("--live",)])
def test_the_real_gcs_keeps_them(tmp_path, style):
    at_the_gms, at_home = taken_home(tmp_path, style=style)
    resave_with_gcs(at_home.parent)
    assert figures(at_home)["items"] == figures(at_the_gms)["items"]
    assert glaive_gcs.annotate(at_home) == at_home.read_bytes()


def length_of(data, name="Thrusting Broadsword", **rules):
    return named(glaive_gcs.show(data, **rules)[0]["items"], name)["length_ft"]


@pytest.mark.parametrize(
    "name", ["knight.gcs", "knight.gca5", "knight-2020.gcs", "knight-2014.gcs"]
)
def test_a_players_correction_and_the_campaigns_each_change_alone(name):
    def campaign(feet):
        return f'[items."Thrusting Broadsword"]\nlength = {feet}'.encode()

    original = (FIXTURES / "formats" / name).read_bytes()
    annotated = glaive_gcs.annotate(original, config=campaign(4))
    corrected = glaive_gcs.correct(annotated, "thrusting broadsword", length="5 ft")
    changed = glaive_gcs.annotate(corrected, config=campaign(2))
    cleared = glaive_gcs.correct(changed, "Thrusting Broadsword", length=None)
    assert [*map(length_of, (annotated, corrected, changed, cleared))] == [4, 5, 5, 2]
    assert glaive_gcs.annotate(corrected) == corrected
    assert length_of(glaive_gcs.strip(corrected)) == 5
    assert glaive_gcs.strip(cleared) == original


@pytest.mark.parametrize("notes", ["", "<notes/>", "<notes>Her\nfather's</notes>"])
def test_an_xml_sheet_keeps_a_correction_as_text_in_the_items_notes(notes):
    name = "<description>Thrusting Broadsword</description>"
    text = (FIXTURES / "formats/knight-2014.gcs").read_text(encoding="utf-8")
    original = text.replace(name, name + notes).encode()
    keys = {"length": "5 ft", "material": "(é) ||1|| <script>"}

    def corrected(data, **keys):
        return glaive_gcs.correct(data, "Thrusting Broadsword", **keys)

    first = corrected(original, **keys)
    assert b"||" not in first
    assert corrected(glaive_gcs.annotate(original), **keys) == glaive_gcs.annotate(first)
    (sheet,) = glaive_gcs.show(glaive_gcs.annotate(first), explain=True)
    assert named(sheet["items"], "Thrusting Broadsword")["own_correction"] == keys
    assert corrected(first, **dict.fromkeys(keys)) == original
    (sheet,) = glaive_gcs.show(first.replace(b'length = "', b"length "))
    assert "write it like" in named(sheet["skipped"], "Thrusting Broadsword")["reason"]


@pytest.mark.parametrize("key", ["notes", "local_notes"])
def test_a_correction_still_applies_once_gcs_has_made_an_xml_sheet_json(key):
    notes = 'Her father\'s\n(GLAIVE correction: length = "5 ft", balance = "semi")'
    data = b.to_bytes(b.sheet(b.broadsword() | {key: notes}))
    assert length_of(data, "Broadsword") == 5
    assert glaive_gcs.strip(glaive_gcs.annotate(data, live=True)) == data

    cleared = glaive_gcs.correct(data, "Broadsword", length=None)
    (sword,) = glaive_gcs.show(cleared, explain=True)[0]["items"]
    assert (sword["length_ft"], sword["own_correction"]) == (3, {"balance": "semi"})
    assert json.loads(cleared)["equipment"][0][key] == "Her father's"


def test_a_form_is_told_which_item_is_meant_and_what_the_sheet_holds():
    data = b.to_bytes(b.sheet(b.broadsword(), b.broadsword()))
    data = glaive_gcs.correct(data, "Broadsword", number=1, keep_stock=True)
    (sheet,) = glaive_gcs.show(glaive_gcs.annotate(data, live=True), explain=True, edition="3e")
    assert [(each["number"], each["own_correction"]) for each in sheet["items"]] == [(2, {})]
    assert [each["own_correction"] for each in sheet["skipped"]] == [{"keep_stock": True}]
    assert sheet["carried"] == {"style": "live", "rules": "4e", "other_rules": "3e"}
    assert (sheet["generation"], sheet["words"]["notes"]) == ("gcs", [])


def test_a_correction_is_on_one_item_and_adds_no_annotation():
    data = b.to_bytes(b.sheet(b.broadsword(), b.broadsword()))
    with pytest.raises(glaive_gcs.GlaiveError, match="from 1 to 2"):
        glaive_gcs.correct(data, "Broadsword", length=4)
    corrected = glaive_gcs.correct(data, "Broadsword", number=2, length=4)
    assert [item["length_ft"] for item in glaive_gcs.show(corrected)[0]["items"]] == [3, 4]
    assert b"GLAIVE" not in corrected


@pytest.mark.parametrize(
    ("item", "keys", "said"),
    [("Large Knive", {}, "Large Knife"), ("Large Knife", {"length": "far"}, "length")],
)
def test_a_correction_that_cannot_be_meant_is_refused(item, keys, said):
    with pytest.raises(glaive_gcs.GlaiveError, match=said):
        glaive_gcs.correct(SIR_CHARGE, item, **keys)


def test_check_shows_what_rests_on_a_correction():
    """At ST 14 a 3 lb sword swings for 2d. Three feet of blade reach 1, and five reach 2."""
    data = glaive_gcs.correct(b.to_bytes(b.sheet(b.broadsword(), st=14)), "Broadsword", length=5)
    (finding,) = glaive_gcs.check(data, select="own-correction")["findings"]
    assert (finding["item"], finding["severity"]) == ("Broadsword", "note")
    assert "length = 5: Swung reach is 2 for 1" in finding["message"]
