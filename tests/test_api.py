import io
import json
import shutil
import warnings
from pathlib import Path

import pytest

import glaive_gcs
from tests.cli.running import HROLDA, PARTY, SIR_CHARGE, WREN, run, run_json
from tests.outside import FIXTURES
from tests.workspace.faults import run_python


def test_the_public_names():
    assert glaive_gcs.__all__ == [
        *(
            "CheckRecord",
            "CompareRecord",
            "DesignRecord",
            "DesignedRecord",
            "FieldRecord",
            "FitRecord",
            "ForgeRecord",
            "GlaiveError",
            "GlaiveWarning",
            "HitRecord",
        ),
        *("ItemRecord", "MiniRecord", "ModeRecord", "NotASheetError", "SheetRecord"),
        *(
            "annotate",
            "check",
            "compare",
            "correct",
            "design",
            "designs",
            "fields",
            "find",
            "fit",
            "forge",
            "hit",
            "kit",
            "library",
            "report",
            "show",
            "strip",
        ),
    ]
    assert all(getattr(glaive_gcs, name).__name__ == name for name in glaive_gcs.__all__)


def test_show_returns_what_the_command_prints():
    assert (
        glaive_gcs.show(SIR_CHARGE, edition="3e")
        == run_json("show", SIR_CHARGE, "--edition", "3e")["sheets"]
    )


def test_annotate_and_strip_say_whether_they_wrote(tmp_path):
    path = shutil.copy(SIR_CHARGE, tmp_path)
    assert [glaive_gcs.annotate(path, path) for _ in range(2)] == [True, False]
    assert glaive_gcs.strip(path, tmp_path / "plain.gcs")
    assert (tmp_path / "plain.gcs").read_bytes() == SIR_CHARGE.read_bytes()


def test_bad_input_names_the_file(tmp_path):
    (tmp_path / "a.gcs").write_bytes(b'{\n"version": 5,,')
    with pytest.raises(glaive_gcs.GlaiveError) as caught:
        glaive_gcs.show(tmp_path / "a.gcs")
    assert (caught.value.path, caught.value.line) == (str(tmp_path / "a.gcs"), 2)


@pytest.mark.parametrize(
    ("rules", "known"), [({"edition": "fifth"}, '"3e", "4e"'), ({"house": ["edge"]}, "edges")]
)
def test_unknown_rules_are_refused(rules, known):
    with pytest.raises(glaive_gcs.GlaiveError, match=known):
        glaive_gcs.show(SIR_CHARGE, **rules)


KNIGHT = SIR_CHARGE.read_bytes()
EVERY_FORMAT = [SIR_CHARGE, *sorted((FIXTURES / "formats").glob("knight*"))]
EVERY_RULE = ["layered-armor", "edges", "smithing", "cinematic"]
CAMPAIGN = {
    "glaive.toml": b"""house = ["edges"]
        mappings = ['maps\\ours.toml']
        items.Zorp.length = 3
        check.baseline = "accepted.json"
        check.paths."npcs/**".severity.inferred-profile = "error"
    """,
    "maps/ours.toml": b"""format = 1
        weapons."Thrusting Bastard Sword" = { like = "Thrusting Bastard Sword", length = 9 }
    """,
}


def pair(path):
    return path.name, path.read_bytes()


def printed(*arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


def warnings_of(function, *arguments, **keywords):
    with pytest.warns(glaive_gcs.GlaiveWarning) as caught:
        result = function(*arguments, **keywords)
    assert {each.filename for each in caught} == {__file__}
    return result, [str(each.message) for each in caught]


@pytest.fixture
def party(tmp_path, monkeypatch):
    """The current folder, as a campaign with a baseline and a bad file: its sheets and config."""
    monkeypatch.chdir(tmp_path)
    sheets = {"hrolda.gcs": HROLDA.read_bytes(), "knight.gcs": KNIGHT}
    sheets["npcs/wren.gcs"] = WREN.read_bytes()
    for name, data in (CAMPAIGN | sheets).items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(data)
    run("check", "hrolda.gcs", "--write-baseline")
    return list(sheets.items()), [*CAMPAIGN.items(), pair(Path("accepted.json"))]


@pytest.mark.parametrize("path", EVERY_FORMAT, ids=lambda path: path.name)
def test_bytes_give_what_the_path_gives(path, tmp_path):
    data = path.read_bytes()
    assert glaive_gcs.show(data) == [each | {"path": "sheet"} for each in glaive_gcs.show(path)]
    run("annotate", path, "-o", tmp_path / "out.gcs")
    annotated = glaive_gcs.annotate(bytearray(data))
    assert data != annotated == (tmp_path / "out.gcs").read_bytes() == glaive_gcs.annotate(path)
    assert glaive_gcs.strip(annotated) == data


def test_bytes_can_be_written_over_a_file_which_is_kept(tmp_path):
    target = shutil.copy(WREN, tmp_path / "a.gcs")
    written, (warning,) = warnings_of(glaive_gcs.strip, KNIGHT, target)
    assert (written, target.read_bytes(), "a.gcs.bak" in warning) == (True, KNIGHT, True)
    assert (tmp_path / "a.gcs.bak").read_bytes() == WREN.read_bytes()


def test_annotate_passes_on_the_commands_warnings():
    gca = FIXTURES / "formats" / "knight.gca5"
    _, (warning,) = warnings_of(glaive_gcs.annotate, gca, rows=True)
    assert f"warning: {warning}\n" in run("annotate", gca, "--rows", "--diff").stderr


def test_a_campaign_in_memory_is_checked_as_on_disk(party):
    sheets, config = party
    expected = printed("check", ".")
    assert expected["summary"]["baselined"]
    graded = {(each["check"], each["severity"]) for each in expected["findings"]}
    assert graded == {("unused-override", "note"), ("inferred-profile", "error")}
    assert repr(glaive_gcs.check(sheets, config=config)) == repr(expected)
    assert glaive_gcs.check(".") == expected


def test_bytes_ignore_the_current_folders_campaign(party):
    assert glaive_gcs.show("knight.gcs")[0]["house_rules"] == ["edges"]
    assert glaive_gcs.show(("knight.gcs", KNIGHT))[0]["house_rules"] == []
    assert glaive_gcs.hit("2d")["house_rules"] == []
    assert glaive_gcs.show(KNIGHT, config="glaive.toml")[0]["items"][0]["length_ft"] == 9
    with pytest.raises(glaive_gcs.GlaiveError, match=r"^glaive\.toml: line 2: there is no mapping"):
        glaive_gcs.show("knight.gcs", config=CAMPAIGN["glaive.toml"])


def test_a_bad_sheet_costs_only_itself():
    result = glaive_gcs.check([b"{", KNIGHT, b"<notes/>", "missing.gcs"], config=b"items.Zorp = {}")
    assert [error["path"] for error in result["errors"]] == ["missing.gcs", "sheet", "sheet (3)"]
    assert result["summary"]["sheets"] == 1
    assert "unused-override" not in str(result), "a lost sheet may have held it"


def test_check_selects_and_takes_a_baseline(tmp_path):
    first, *_ = (each["check"] for each in glaive_gcs.check(PARTY)["findings"])
    assert glaive_gcs.check(PARTY, select=first) == printed("check", PARTY, "--select", first)
    assert glaive_gcs.check(PARTY, ignore=[first]) == printed("check", PARTY, "--ignore", first)
    sheets = [*map(pair, shutil.copytree(PARTY, tmp_path / "party").glob("*.gcs"))]
    baseline = tmp_path / "party" / "accepted.json"
    run("check", baseline.parent, "--baseline", baseline, "--write-baseline")
    assert glaive_gcs.check(sheets, baseline=baseline.read_bytes())["findings"] == []


@pytest.mark.filterwarnings("ignore::glaive_gcs.GlaiveWarning")
@pytest.mark.parametrize("suffix", ["eqp", "gdf", "csv", "md", "eqm", "adq"])
def test_a_library_is_the_commands(tmp_path, suffix):
    sources = [] if suffix in ("eqm", "adq") else [FIXTURES / "designs.toml", WREN]
    run("library", *sources, "--for", HROLDA, "-o", tmp_path / f"a.{suffix}")
    made = glaive_gcs.library(map(pair, sources), format=suffix, wielder=HROLDA.read_bytes())
    assert made == (tmp_path / f"a.{suffix}").read_bytes()


def test_a_library_warns_of_what_it_lacks():
    made, told = warnings_of(glaive_gcs.library, [("lost.eqp", b""), KNIGHT], house="cinematic")
    assert b"Bastard Sword" in made
    assert told[0].startswith("lost.eqp: the file is empty")
    assert told[-1].startswith("Skipped")


def test_a_page_is_the_commands(tmp_path):
    run("report", PARTY, "--title", "Us", "-o", tmp_path / "a.html")
    with warnings.catch_warnings(action="error"):
        page = glaive_gcs.report(map(pair, sorted(PARTY.glob("*.gcs"))), title="Us")
    assert page == (tmp_path / "a.html").read_bytes()
    page, (warning,) = warnings_of(glaive_gcs.report, [KNIGHT, ("lost.gcs", b"")])
    assert (b"lost.gcs" in page, warning.startswith("lost.gcs: ")) == (True, True)


def test_records_hold_only_what_json_does():
    """`repr` tells a tuple from a list and an enum from its text."""
    fits = glaive_gcs.fit(WREN, kind="all")
    assert repr(fits) == repr(printed("fit", WREN, "--kind", "all")["sheets"])
    flags = [word for rule in EVERY_RULE for word in ("--house", rule)]
    shown = glaive_gcs.show(SIR_CHARGE, house=EVERY_RULE, explain=True)
    assert repr(shown) == repr(printed("show", SIR_CHARGE, "--explain", *flags)["sheets"])


@pytest.mark.parametrize(
    ("attack", "keywords"),
    [
        ("6dx2", {"type": "burn", "divisor": 0.5, "dr": 20, "explain": True}),
        ("3d+1", {"edge": 5, "piercing": 0, "dr": 6, "method": "armor-as-dice"}),
        ("2d cr", {"many_bladed": True}),
        ("2d cut", {"skill": 18, "defense": 10, "attacks": 2, "extra_damage": 1}),
        (str(SIR_CHARGE), {"weapon": "sword", "mode": "thrust", "location": "random"}),
        (WREN, {"target": SIR_CHARGE}),
    ],
)
def test_hit_takes_the_commands_flags(attack, keywords):
    flags = [
        f"--{name.replace('_', '-')}{'' if value is True else f'={value}'}"
        for name, value in keywords.items()
    ]
    assert repr(glaive_gcs.hit(attack, **keywords)) == repr(run_json("hit", attack, *flags))


@pytest.mark.parametrize(
    ("function", "first", "keywords", "problem"),
    [
        ("show", b"", {}, "^sheet: the file is empty"),
        ("show", KNIGHT, {"config": b"edition = 5"}, "^glaive.toml: line 1"),
        ("show", KNIGHT, {"config": [b"", b""]}, "under its own name"),
        ("check", KNIGHT, {"select": "skill"}, "no check"),
        ("check", [], {}, "no sheets"),
        ("library", (), {"format": "txt"}, "choose from eqp"),
        ("library", (), {"st": 0}, "st: should be"),
        ("library", (), {"sm": 0, "wielder": KNIGHT}, "drop st and sm"),
        ("library", ("a.eqp", b""), {}, "^a.eqp: the file is empty"),
        ("report", ("a.gcs", b""), {}, "^a.gcs: the file is empty"),
        ("report", [], {}, "no sheets"),
        ("fit", KNIGHT, {"kind": "spork"}, "^kind: .* is not a choice"),
        ("hit", "2d", {"dr": -1}, "dr: should be"),
        ("hit", "2d", {"edge": 11}, "edge: should be"),
        ("hit", "2d", {"method": "guess"}, '^method: .* one of "percentage"'),
        ("hit", "2d", {"skill": 12}, "^skill needs something"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arguments_are_refused(function, first, keywords, problem):
    with pytest.raises(glaive_gcs.GlaiveError, match=problem):
        getattr(glaive_gcs, function)(first, **keywords)


def test_a_mapping_or_an_open_file_is_not_taken_for_many_files():
    with pytest.raises(TypeError, match=r"\.items\(\)"):
        glaive_gcs.check({str(WREN): KNIGHT})
    with pytest.raises(TypeError, match=r"\.read\(\)"):
        glaive_gcs.check(io.BytesIO(KNIGHT))


def test_a_path_can_name_bytes():
    assert glaive_gcs.check((WREN, KNIGHT)) == glaive_gcs.check((str(WREN), KNIGHT))
    assert glaive_gcs.show((WREN, KNIGHT))[0]["name"] == "Sir Charge"


def test_a_bad_baseline_is_not_blamed_on_the_sheet():
    (error,) = glaive_gcs.check(KNIGHT, baseline=b"{")["errors"]
    assert error["path"] == "baseline"


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="sharpness"):
        glaive_gcs.hit("2d", sharpness=4)


def test_bytes_are_held_to_the_limit_of_files():
    with pytest.raises(glaive_gcs.GlaiveError, match="limit of 64 MB"):
        glaive_gcs.show(bytes(64 * 1024 * 1024 + 1))


_WATCHED = """
import os, sys
from pathlib import Path
import glaive_gcs as g

sheets = [(name, Path(name).read_bytes()) for name in ("knight.gcs", "npcs/wren.gcs")]
names = "glaive.toml", "maps/ours.toml", "accepted.json"
rules = {"config": [(name, Path(name).read_bytes()) for name in names]}
here, touched = os.getcwd(), []
sys.path = [each for each in sys.path if each]

def note(path):
    if not isinstance(path, int) and os.path.abspath(path).startswith(here):
        touched.append(path)

def watched(function):
    return lambda path, *rest, **more: note(path) or function(path, *rest, **more)

os.stat, os.lstat = watched(os.stat), watched(os.lstat)
sys.addaudithook(lambda event, args: event in ("open", "os.scandir") and note(args[0]))

for each in {}, rules:
    g.show(sheets[0], **each), g.fit(sheets[0], kind="axe", **each)
    g.strip(g.annotate(sheets[0], rows=True, **each))
    assert not g.check(sheets, **each)["errors"]
    g.report(sheets, **each), g.library(sheets, **each), g.library(format="md", **each)
    g.hit(sheets[0], target=sheets[1], **each), g.hit("2d", **each)
print(touched, {"click", "multiprocessing"} & set(sys.modules))
g.show("knight.gcs")
print(bool(touched))
"""


def test_bytes_need_no_disk_and_no_click(party, tmp_path):
    done = run_python(_WATCHED, folder=tmp_path)
    assert done.stdout.splitlines() == ["[] set()", "True"], done.stderr


def test_explained_records_carry_the_words_of_the_table():
    (knight,) = glaive_gcs.show(SIR_CHARGE, explain=True)
    items = {item["name"]: item for item in knight["items"]}
    knife = items["Large Knife"]
    assert knight["words"]["skipped"] == ["Natural Attacks (Bite): a bite keeps its own damage"]
    assert knife["balance"] == "balanced"
    assert knife["words"]["facts"].startswith("1 lb, 1 ft, balanced")
    assert knife["words"]["facts"].startswith(f"{knife['words']['measures']} (")
    swung, _, thrown = (mode["words"] for mode in knife["modes"])
    assert (swung["label"], swung["damage"], swung["reach"]) == ("Swung", "1d+1 cut", "C")
    assert (thrown["range"], "reach" in thrown) == ("16/24", False)
    assert items["Boots"]["words"]["protection"] == "DR 2 foot"
    assert "words" not in glaive_gcs.show(SIR_CHARGE)[0]
