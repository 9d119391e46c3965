"""The players' kit: what is in it, what is not, and refreshing it."""

import io
import json
import re
import shutil
import zipfile

import pytest

import glaive_gcs
from tests.cli.running import run, save
from tests.formats.gcs.builders import broadsword, item, melee, new_id, sheet, to_bytes
from tests.outside import FIXTURES, ROOT
from tests.workspace.faults import needs_posix

pytestmark = pytest.mark.filterwarnings("ignore::glaive_gcs.GlaiveWarning")

SECRETS = """
house = ["smithing"]
mappings = ["mine.toml"]
[items."Lichbane"]
length = 4
[characters."Ann"]
combat_st = 17.25
[characters."Ann".items."Broadsword"]
length = 3.625
[characters."Traitor"]
combat_st = 19
[check.paths."villains".limits]
max_dr = 9
"""
MAPPINGS = """
format = 1
[weapons."Doomspike"]
weight = 3
length = 3
attacks = "Broadsword: swing cut"
"""


@pytest.fixture
def party(tmp_path):
    (folder := tmp_path / "our-table").mkdir()
    for name in ("Ann", "Bob"):
        save(folder / f"{name.lower()}.gcs", sheet(broadsword(), name=name, st=12))
    return folder


@pytest.fixture
def gear(tmp_path):
    """A small library, as our whole one takes a second to write."""
    return save(tmp_path / "gear.eqp", {"version": 5, "rows": [broadsword(base_value="500")]})


def contents(source):
    if isinstance(source, bytes):
        archive = zipfile.ZipFile(io.BytesIO(source))
        return {name: archive.read(name) for name in archive.namelist()}
    files = (path for path in source.rglob("*") if path.is_file())
    return {path.relative_to(source).as_posix(): path.read_bytes() for path in files}


def kit(*arguments):
    result = run("kit", *arguments)
    assert result.exit_code == 0, result.output
    return result.stderr


def test_a_folder_a_zip_and_python_give_the_same_files(party, gear, tmp_path):
    before = contents(party)
    kit(party, "--gear", gear, "-o", tmp_path / "kit")
    kit(party, "--gear", gear, "-o", tmp_path / "kit.zip")
    pairs = [(name, before[name]) for name in ("ann.gcs", "bob.gcs")]
    made = glaive_gcs.kit(pairs, gear=("gear.eqp", gear.read_bytes()))
    assert made == (tmp_path / "kit.zip").read_bytes()
    files = contents(made)
    assert files == contents(tmp_path / "kit")
    assert contents(party) == before
    assert files["Players/Ann/ann.gcs"] == glaive_gcs.annotate(party / "ann.gcs", live=True)
    assert files["Everyone/GLAIVE gear.eqp"] == glaive_gcs.annotate(gear, live=True)
    shared = sorted(name for name in files if name.startswith("Everyone"))
    assert shared == ["Everyone/GLAIVE gear.eqp", "Everyone/Read me.txt", "Everyone/Rules.html"]


def test_the_house_rules_in_force_bring_their_libraries_and_chapters(party, gear):
    files = contents(glaive_gcs.kit(party, gear=gear, house="smithing"))
    assert b"Legendary Smithing" in files["Everyone/Rules.html"]
    assert b"Speed-Load" not in files["Everyone/GLAIVE.adq"]
    assert b"drag a modifier" in files["Everyone/Read me.txt"]
    assert json.loads(files["Everyone/GLAIVE.eqm"])["rows"]


@pytest.mark.parametrize("alone", [False, True])
def test_nobody_learns_what_the_rules_say_of_anyone_else(party, alone):
    (party / "glaive.toml").write_text(SECRETS)
    (party / "mine.toml").write_text(MAPPINGS)
    if alone:  # Then `check` would remark on the tables that name nobody.
        (party / "bob.gcs").unlink()
    files = contents(glaive_gcs.kit(party))
    secrets = ("Lichbane", "Traitor", "Doomspike", "villains", "of their own", "our-table")
    for name, data in files.items():
        assert [word for word in secrets if word.encode() in data] == [], name
        if name.startswith(("Everyone", "Players/Bob")):
            assert [w for w in (b"Ann<", b'"Ann', b"17.25", b"3.625") if w in data] == [], name
    assert b"17.25" in files["Players/Ann/ann.gcs"]
    assert b"17.25" in files["Players/Ann/Cards.html"]


def test_gear_is_converted_whole_under_the_rules_for_everyone(party):
    (party / "glaive.toml").write_text(SECRETS)
    (party / "mine.toml").write_text(MAPPINGS)
    rows = [broadsword(), item("Rope")]
    stock = save(party / "stock.eqp", {"version": 5, "rows": rows})
    guard = save(party / "guard.gct", {"version": 5, "id": new_id("B"), "equipment": rows})
    files = contents(glaive_gcs.kit(party, gear=[stock, guard, FIXTURES / "designs.toml"]))
    for name in ("GLAIVE stock.eqp", "GLAIVE guard.gct"):
        data = files[f"Everyone/{name}"]
        assert (b"Rope" in data, b"entity." in data) == (True, True)
        assert [w for w in (b"Lichbane", b"Traitor", b"Doomspike", b"3.625") if w in data] == []
        assert name.encode() in files["Everyone/Read me.txt"]
    assert files["Everyone/GLAIVE.eqp"] == glaive_gcs.library(
        FIXTURES / "designs.toml", house="smithing"
    )


def test_the_corrections_that_a_sheet_carries_stay_out_of_the_library(party, gear):
    carrying = glaive_gcs.annotate(
        party / "ann.gcs", config=b'[items."Broadsword"]\nlength = 3.625'
    )
    files = contents(glaive_gcs.kit([carrying, party / "bob.gcs"], gear=gear))
    assert b"3.625" in files["Players/Ann/Ann.gcs"]
    assert b"3.625" not in files["Everyone/GLAIVE gear.eqp"]


def test_nested_rules_make_groups(party, gear):
    (old := party / "old").mkdir()
    (old / "glaive.toml").write_text('edition = "3e"')
    save(old / "cy.gcs", sheet(broadsword(), name="Cy"))
    files = contents(glaive_gcs.kit(party, gear=gear))
    assert files["Players/Cy/cy.gcs"] == glaive_gcs.annotate(old / "cy.gcs", live=True)
    assert b"Group 2" in files["Players/Cy/Read me.txt"]
    assert b"Group 1" in files["Players/Bob/Read me.txt"]
    assert b"GLAIVE 3e" in files["Group 2/Rules.html"]
    assert files["Group 2/GLAIVE gear.eqp"] == glaive_gcs.annotate(gear, live=True, edition="3e")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("knight.gcs", "follows your ST"),
        ("knight-2014.gcs", "from each item's notes"),
        ("knight.gca5", "Open it in GCA 5"),
    ],
)
def test_the_words_are_true_of_that_sheet(gear, name, words):
    files = contents(glaive_gcs.kit(FIXTURES / "formats" / name, gear=gear))
    (text,) = (data.decode() for at, data in files.items() if at.count("/") == 2 and ".txt" in at)
    assert words in text
    assert ("fixed" in text) == (name != "knight.gcs")
    assert ("Everyone/GLAIVE.gdf" in files) == name.endswith("gca5")


def test_a_sheet_that_runs_no_scripts_is_told_of_its_rows(gear):
    club = {"type": "equipment", "version": 1, "description": "Club", "equipped": True}
    club |= {"quantity": 1, "weight": "3 lb", "weapons": [melee(type="melee_weapon")]}
    old = {"type": "character", "version": 1, "ST": 13, "DX": 11, "equipment": [club]}
    files = contents(glaive_gcs.kit(("old.gcs", to_bytes(old)), gear=gear))
    assert b"names begin with GLAIVE" in files["Players/old/Read me.txt"]
    assert b'"description": "GLAIVE: Club' in files["Players/old/old.gcs"]


def test_names_survive_on_every_system(gear, tmp_path):
    names = ("Zoe\u0308", "ZOË", "Con", 'A/B: "C"?.', "..")
    pairs = [("/home/gm/é.gcs", to_bytes(sheet(name=name))) for name in names]
    made = glaive_gcs.kit(pairs, gear=gear, output=tmp_path / "kit.zip")
    sheets = [name for name in contents(made) if name.endswith(".gcs")]
    folders = ["Zoë", "ZOË (2)", "_Con", "A B C", "Unnamed"]
    ends = ["", " (2)", " (3)", " (4)", " (5)"]
    assert sheets == sorted(
        f"Players/{folder}/é{n}.gcs" for folder, n in zip(folders, ends, strict=True)
    )
    # Bit 11 says UTF-8, which `unzip` heeds only in a name that does not come from Windows.
    member = zipfile.ZipFile(tmp_path / "kit.zip").getinfo(sheets[0])
    assert (member.flag_bits & 0x800, member.create_system) == (0x800, 3)


def test_a_kit_among_the_sheets_is_not_taken_for_them(party, gear):
    kit(party, "--gear", gear, "-o", party / "kit")
    first = contents(party)
    assert "with 2 sheets" in kit(*party.iterdir(), "--gear", gear, "-o", party / "kit")
    assert contents(party) == first
    zipfile.ZipFile(io.BytesIO(glaive_gcs.kit(party, gear=gear))).extractall(party / "unzipped")
    assert glaive_gcs.find(party) == [str(party / "ann.gcs"), str(party / "bob.gcs")]
    assert len(glaive_gcs.find(party / "kit")) == 2


@pytest.mark.parametrize("own", [[], ["ann.gcs"]])
def test_the_commit_hook_leaves_a_kits_copies_alone(party, gear, monkeypatch, own):
    hooks = (ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")
    command = re.search("entry: glaive-gcs (.*)", hooks)[1].split()
    monkeypatch.chdir(party)
    run("annotate", ".", "--live", "--in-place")
    kit(".", "--gear", gear, "-o", "kit")
    sent = contents(party / "kit")
    (party / "glaive.toml").write_text('edition = "3e"', encoding="utf-8")
    copy = "kit/Players/Ann/ann.gcs"
    result = run(*command, "--fix", "--format", "json", copy, *own)
    assert (result.exit_code, json.loads(result.stdout)["fixed"]) == (0, own)
    assert contents(party / "kit") == sent
    assert run("check", copy).exit_code == 1


def test_a_refresh_loses_nothing_that_a_person_wrote(party, gear, tmp_path):
    command = (party, "--gear", gear, "-o", out := tmp_path / "kit")
    kit(*command, "--house", "smithing")
    written = {"Players/Ann/ann.gcs": b"played", "Everyone/GLAIVE.eqm": b"mine", "notes.txt": b"hi"}
    for name, data in written.items():
        (out / name).write_bytes(data)
    assert "ann.gcs stays" in kit(*command, "--house", "smithing")
    assert written.items() <= contents(out).items()

    (party / "bob.gcs").unlink()
    said = kit(*command, "--edition", "3e")
    assert ("ann.gcs.bak" in said, "GLAIVE.eqm is no longer" in said) == (True, True)
    written["Players/Ann/ann.gcs.bak"] = written.pop("Players/Ann/ann.gcs")
    assert contents(out) == contents(glaive_gcs.kit(party, gear=gear, edition="3e")) | written
    assert not (out / "Players" / "Bob").exists()


def test_only_a_zip_that_someone_changed_is_backed_up(party, gear, tmp_path):
    command = (party, "--gear", gear, "-o", out := tmp_path / "kit.zip")
    kit(*command)
    assert "kept as" not in kit(*command, "--edition", "3e")
    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr("map.txt", "here")
    kit(*command)
    assert contents((tmp_path / "kit.zip.bak").read_bytes())["map.txt"] == b"here"


def test_the_originals_are_never_written_over(party, gear, tmp_path):
    before = contents(party)
    for output in (party, party.parent, party / "ann.gcs"):
        result = run("kit", party, "-o", output)
        assert (result.exit_code, "a folder of its own" in result.stderr) == (2, True)
    assert contents(party) == before


@needs_posix
def test_nor_through_a_link_in_the_kit(party, gear, tmp_path):
    before = contents(party)
    kit(party, "--gear", gear, "-o", out := tmp_path / "kit")
    shutil.rmtree(out / "Players" / "Ann")
    (out / "Players" / "Ann").symlink_to(party)
    assert "leads out of the kit" in run("kit", party, "--gear", gear, "-o", out).stderr
    assert contents(party) == before


def test_a_bad_sheet_costs_only_itself(party, gear, tmp_path):
    (party / "bob.gcs").write_text("{")
    result = run("kit", party, "--gear", gear, "-o", tmp_path / "kit")
    assert (result.exit_code, "with 1 sheet." in result.stderr) == (2, True)
    with pytest.raises(glaive_gcs.GlaiveError, match=r"bob\.gcs"):
        glaive_gcs.kit(party / "bob.gcs", output=tmp_path / "none")
    assert not (tmp_path / "none").exists()
