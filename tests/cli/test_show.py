import csv
import io
import json
import re
import shutil

import pytest

from glaive_gcs.jobs.roster import sheet as sheet_module
from tests.cli.running import (
    HROLDA,
    PARTY,
    SIR_CHARGE,
    WREN,
    mode_of,
    named,
    run,
    run_json,
    save,
    start,
)
from tests.formats.gcs.builders import broadsword, item, melee, sheet

HOSTILE = '=cmd|"x", <script>alert(1)</script> [a](b) \x1b[31m\nnext'


def test_json_has_the_promised_keys_and_the_articles_figures():
    shown = run_json("show", SIR_CHARGE, "--edition", "3e")
    (knight,) = shown["sheets"]
    assert (shown["schema"], shown["errors"]) == (1, [])
    assert (
        knight.items()
        >= {
            "path": str(SIR_CHARGE),
            "name": "Sir Charge",
            "edition": "3e",
            "striking_st": 14,
            "lifting_st": 14,
            "basic_lift_lb": 39,
            "size_modifier": 0,
            "combat_st": 14,
            "load_st": 14,
            "arm_ft": 3,
            "hex_ft": 3,
        }.items()
    )
    sword = named(knight["items"], "Thrusting Bastard Sword")
    assert (
        sword.items()
        >= {"kind": "weapon", "basis": "mapping", "weight_lb": 5, "length_ft": 5}.items()
    )
    assert (
        mode_of(sword, "swing", "one-hand").items()
        >= {
            "unbalance": 1,
            "usable": True,
            "wield_st": 15,
            "skill_penalty": 0,
            "base_damage": "1d-1",
            "damage_add": 5,
            "bonus": 0,
            "damage": "2d+1",
            "damage_type": "cut",
            "stock_damage": "2d+1",
            "recovery": 60,
            "ready_penalty": 4.29,
            "ready_seconds": 1,
            "reach": 2,
            "special": [],
        }.items()
    )


def test_json_for_a_bow_armor_and_a_firearm():
    archer, giant = run_json("show", WREN, HROLDA)["sheets"]
    # Rated ST 13 lifts 34 lb. Strongbow lets ST 11 draw it: firing ST 34, and 34 × 100 / 10 yd.
    assert (
        named(archer["items"], "Longbow")["modes"][0].items()
        >= {
            "attack": "shoot",
            "bow_load_st": 17,
            "firing_st": 34,
            "damage": "1d+2",
            "ss": 15,
            "acc": 3,
            "half_damage_range_yd": 170,
            "max_range_yd": 340,
        }.items()
    )
    assert named(archer["skipped"], "Flintlock Pistol")["reason"] == "not muscle-powered"
    leather = named(giant["items"], "Leather Armor")
    assert leather["dr"]["torso"] == 2
    assert leather["fitted"]["human_thickness"]["weight_lb"] == 40
    assert leather["fitted"]["proportional"]["weight_lb"] == 80
    assert leather["fitted"]["proportional"]["dr"]["torso"] == 4


def test_the_table_puts_glaive_beside_stock():
    table = run("show", SIR_CHARGE, "--edition", "3e").stdout
    assert "Combat ST 14, Load ST 14" in table
    assert re.search(r"Thrust, two hands +two-hand +2d imp +1d\+3 +0 s +2\n", table)
    assert re.search(r"Mail Hauberk +25 lb +mapping +DR 4 \(crushing -2\) torso", table)


@pytest.mark.parametrize("flags", [(), ("--explain",)])
def test_the_table_fits_80_columns_whatever_the_names(tmp_path, flags):
    long_named = item(
        "Sword of " + "Very " * 30, "3 lb", melee(usage="A" * 70, damage_type="cut " * 20)
    )
    save(tmp_path / "long.gcs", sheet(long_named, name="N" * 200))
    table = run("show", PARTY, tmp_path, *flags).stdout
    assert max(len(line) for line in table.splitlines() if not line.startswith("[items.")) <= 80


def test_explain_gives_figures_origins_and_caps(tmp_path):
    explained = run("show", SIR_CHARGE, "--edition", "3e", "--explain").stdout
    assert "Ready Penalty = 4.29: 60 / Load ST 14" in explained
    assert re.search(r"Length = 5 ft: .*from the\s+article", explained)
    weak = save(tmp_path / "weak.gcs", sheet(broadsword(), st=7))
    assert "Damage Add = 3: capped" in run("show", weak, "--explain").stdout
    mode = run_json("show", weak, "--explain")["sheets"][0]["items"][0]["modes"][0]
    assert {"quantity": "Wield ST", "result": "9", "formula": "3 lb × 3"} in mode["working"]


def test_the_lines_offered_for_an_inferred_item_correct_it(tmp_path):
    copy = shutil.copy(WREN, tmp_path)
    table = run("show", copy).stdout
    lines = table[table.index("[items.") :].replace('"2 ft"', '"4.5 ft"')
    (tmp_path / "glaive.toml").write_text(lines, encoding="utf-8")
    sword = named(run_json("show", copy)["sheets"][0]["items"], "Katzbalger")
    assert (sword["basis"], sword["modes"][0]["reach"]) == ("override", 2)
    assert "[items." not in run("show", copy).stdout


def test_all_adds_unequipped_gear(tmp_path):
    path = save(tmp_path / "a.gcs", sheet(broadsword(equipped=False)))
    assert run_json("show", path)["sheets"][0]["items"] == []
    assert run_json("show", path, "--all")["sheets"][0]["items"][0]["equipped"] is False


def test_csv_has_a_row_for_each_attack_piece_and_skip():
    rows = list(csv.DictReader(io.StringIO(run("show", SIR_CHARGE, "--format", "csv").stdout)))
    assert (rows[0]["character"], rows[0]["damage"], rows[0]["usable"]) == (
        "Sir Charge",
        "2d+1",
        "true",
    )
    assert {row["kind"] for row in rows} == {"weapon", "shield", "armor", "natural", "skipped"}


def test_markdown_has_tables():
    text = run("show", SIR_CHARGE, "--format", "markdown").stdout
    assert text.startswith("## Sir Charge\n")
    assert "| Thrusting Bastard Sword | Swung | one-hand | 2d+1 cut | 2d+1 | 0 s | 2 |" in text


def test_text_from_a_sheet_stays_text(tmp_path):
    path = save(tmp_path / "a.gcs", sheet(broadsword(HOSTILE), name=HOSTILE))
    assert "\x1b" not in run("show", path, "--explain").stdout
    row = next(csv.DictReader(io.StringIO(run("show", path, "--format", "csv").stdout)))
    assert row["item"].startswith("'=cmd")
    assert row["character"].startswith("'=cmd")
    markdown = run("show", path, "--format", "markdown").stdout
    assert "<script>" not in markdown
    assert r"=cmd\|" in markdown
    assert r"\[a\](b)" in markdown


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (SIR_CHARGE.read_bytes()[:900], "cut off"),
        (SIR_CHARGE.read_bytes().replace(b'"version": 5', b'"version": 99'), "99"),
        (b'{"version": 5, "rows": []}', "library"),
    ],
    ids=["missing", "truncated", "too new", "foreign"],
)
def test_a_bad_file_gets_one_line_and_stops_no_other(tmp_path, content, cause):
    bad = tmp_path / "bad.gcs"
    if content:
        bad.write_bytes(content)
    result = run("show", bad, SIR_CHARGE, "--format", "json")
    shown = json.loads(result.stdout)
    assert result.exit_code == 2
    assert [each["name"] for each in shown["sheets"]] == ["Sir Charge"]
    assert [error["path"] for error in shown["errors"]] == [str(bad)]
    (line,) = result.stderr.splitlines()
    assert str(bad) in line
    assert cause in line


def test_a_folder_is_searched_and_its_other_files_passed_over(tmp_path):
    save(tmp_path / "deep" / "A.GCS", sheet(name="Deep"))
    (tmp_path / "pom.xml").write_text("<project/>", encoding="utf-8")
    (tmp_path / "notes.txt").write_text("hello", encoding="utf-8")
    assert [each["name"] for each in run_json("show", tmp_path)["sheets"]] == ["Deep"]


def test_a_folder_with_no_sheet_is_an_error(tmp_path):
    result = run("show", tmp_path)
    assert result.exit_code == 2
    assert "no character files" in result.stderr


def test_the_nearest_config_applies_and_flags_win(tmp_path):
    (tmp_path / "glaive.toml").write_text('edition = "3e"', encoding="utf-8")
    (tmp_path / "other.toml").write_text("[characters.Tester]\nload_st = 33", encoding="utf-8")
    path = save(tmp_path / "npcs" / "a.gcs", sheet(st=14))

    def load_st(*flags):
        return run_json("show", path, *flags)["sheets"][0]["load_st"]

    assert (
        load_st(),
        load_st("--edition", "4e"),
        load_st("--config", tmp_path / "other.toml"),
    ) == (14, 19.5, 33)


def test_a_bad_config_is_reported_once(tmp_path):
    (tmp_path / "glaive.toml").write_text('\nedtion = "3e"', encoding="utf-8")
    for name in "ab":
        save(tmp_path / f"{name}.gcs", sheet())
    result = run("show", tmp_path)
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 2
    assert "glaive.toml: line 2" in line
    assert "edition" in line


def test_a_bug_of_ours_exits_3_and_stops_no_other_file(monkeypatch):
    opened = sheet_module.open_document
    monkeypatch.setattr(
        sheet_module,
        "open_document",
        lambda data, **keys: 1 / 0 if b"Wren" in data else opened(data, **keys),
    )
    result = run("show", WREN, SIR_CHARGE)
    assert result.exit_code == 3
    assert "bug of ours" in result.stderr
    assert "Sir Charge" in result.stdout


def test_a_console_that_lacks_our_characters(tmp_path):
    path = save(tmp_path / "Gómez 剣.gcs", sheet(broadsword(), name="Gómez† 剣"))
    process = start("show", path, "--explain", PYTHONIOENCODING="latin-1")
    printed, complaints = process.communicate()
    assert (process.returncode, complaints) == (0, b"")
    assert printed.decode("latin-1").startswith("Gómez+ ?")
    process = start("show", path, "--format", "csv", PYTHONIOENCODING="latin-1")
    assert "Gómez† 剣" in process.communicate()[0].decode("utf-8")


def test_a_closed_pipe_ends_quietly():
    with start("show", PARTY, "--explain") as process:
        process.stdout.close()
        assert process.stderr.read() == b""
