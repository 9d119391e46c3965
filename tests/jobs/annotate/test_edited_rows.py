"""A row of ours that a player has changed is the player's, in every format."""

import json
import re
import shutil
from pathlib import Path

import pytest

import glaive_gcs
from tests.cli.running import run, save
from tests.jobs.annotate import players
from tests.outside import FIXTURES, needs_gcs, resave_with_gcs

FORMATS = FIXTURES / "formats"
FORMAT_1 = FIXTURES / "format-1" / "sheets"
WORD = "Heirloom"
COMMANDS = [
    ("annotate", "--in-place"),
    ("annotate", "--in-place", "--no-rows", "--edition", "3e"),
    ("strip", "--in-place"),
    ("check", "--fix"),
]
every_format = pytest.mark.parametrize("original", sorted(FORMATS.iterdir()), ids=lambda p: p.name)
every_old_sheet = pytest.mark.parametrize(
    "original", sorted(FORMAT_1.glob("annotated*")), ids=lambda path: path.name
)


def annotated(original, folder):
    folder.mkdir(exist_ok=True)
    sheet = Path(shutil.copy(original, folder))
    if original.parent != FORMAT_1:
        assert run("annotate", sheet, "--in-place", "--rows").exit_code == 0
    return sheet


def type_into(sheet, edit=players.type_within, row=0, choice=3):
    sheet.write_bytes(players.edited(sheet.read_bytes(), WORD, edit, row, choice))


def findings(sheet):
    found = json.loads(run("check", sheet, "--format", "json").stdout)["findings"]
    return [each["check"] for each in found if each["check"].endswith("-annotation")]


def backups(sheet):
    return sorted(sheet.parent.glob("*.bak"))


@pytest.mark.parametrize("original", [FORMATS / "knight.gcs", FORMAT_1 / "annotated.gcs"])
@pytest.mark.parametrize("edit", players.JSON_EDITS)
def test_each_edit_of_each_row_stays_in_the_sheet(original, edit, tmp_path):
    sheet = annotated(original, tmp_path)
    untouched = sheet.read_bytes()
    rows = len(list(players.our_rows(json.loads(untouched))))
    assert rows > 6
    for row in range(rows):
        sheet.write_bytes(players.edited(untouched, WORD, edit, row, row))
        for command, *flags in COMMANDS:
            run(command, sheet, *flags)
            assert sheet.read_bytes().count(WORD.encode()) == 1, (row, command)


@pytest.mark.parametrize(
    "original", [*sorted(FORMATS.iterdir()), *sorted(FORMAT_1.glob("annotated*"))]
)
@pytest.mark.parametrize("row", [0, -1])
def test_an_edit_gets_one_warning_and_reruns_change_nothing(original, row, tmp_path):
    sheet = annotated(original, tmp_path)
    type_into(sheet, row=row)
    first = run("annotate", sheet, "--in-place")
    assert (first.exit_code, first.stderr.count("has been edited or copied")) == (0, 1)
    assert "move your text elsewhere" in first.stderr
    once = sheet.read_bytes()
    assert once.count(WORD.encode()) == 1
    run("annotate", sheet, "--in-place")
    assert sheet.read_bytes() == once
    run("strip", sheet, "--in-place")
    assert sheet.read_bytes().count(b"GLAIVE: ") == 1


@every_format
def test_check_notices_an_edited_line_and_fix_adds_a_fresh_one(original, tmp_path):
    sheet = annotated(original, tmp_path)
    assert findings(sheet) == []
    line = sheet.read_bytes().replace(b"GLAIVE: sw 2d", b"GLAIVE: sw 9d", 1)
    assert line != sheet.read_bytes()
    sheet.write_bytes(line)
    assert sorted(findings(sheet)) == ["edited-annotation", "stale-annotation"]
    run("check", sheet, "--fix")
    assert findings(sheet) == ["edited-annotation"]
    assert b"GLAIVE: sw 9d" in sheet.read_bytes()
    assert b"GLAIVE: sw 2d" in sheet.read_bytes()


def test_a_copy_of_our_item_is_the_players_even_if_unchanged(tmp_path):
    sheet = annotated(FORMATS / "knight.gcs", tmp_path)
    root = json.loads(sheet.read_bytes())
    root["other_equipment"] = [root["equipment"][-1] | {"id": "eAAAAAAAAAAAAAAAA"}]
    sheet.write_text(json.dumps(root))
    run("strip", sheet, "--in-place")
    left = [row["id"] for _, row in players.our_rows(json.loads(sheet.read_bytes()))]
    assert left == ["eAAAAAAAAAAAAAAAA"]


def _append(key, typed):
    return lambda row: row.update({key: row.get(key, "") + typed})


@pytest.mark.parametrize("original", [FORMATS / "knight.gcs", FORMAT_1 / "annotated.gcs"])
@pytest.mark.parametrize(
    "change",
    [
        _append("usage_notes", " +2 to hit"),
        lambda attack: attack.update(usage="Kick"),
        lambda attack: attack["defaults"].append({"type": "skill", "name": WORD}),
    ],
)
def test_an_attack_changed_in_our_own_words_stays(original, change, tmp_path):
    sheet = annotated(original, tmp_path)
    root = json.loads(sheet.read_bytes())
    sword = next(row for row in root["equipment"] if row["description"].startswith("GLAIVE: Thr"))
    change(sword["weapons"][0])
    run("strip", save(sheet, root), "--in-place")
    assert sword in json.loads(sheet.read_bytes())["equipment"]


@pytest.mark.parametrize("typed", [{"block": "0"}, {"parry": "No"}])
def test_gaining_or_losing_a_defense_is_an_edit(typed, tmp_path):
    sheet = annotated(FORMATS / "knight.gcs", tmp_path)
    root = json.loads(sheet.read_bytes())
    sword = next(row for row in root["equipment"] if row["description"].startswith("GLAIVE: Thr"))
    sword["weapons"][0] |= typed
    assert "edited-annotation" in findings(save(sheet, root))


@pytest.mark.parametrize("typed", [" 4711", " +2", " ⚔ ???", " too thick to wear"])
def test_what_is_typed_after_a_line_of_format_1_stays(typed, tmp_path):
    root = json.loads((FORMAT_1 / "annotated.gcs").read_bytes())
    root["third_party"]["glaive"]["stats"].pop("house_rules", None)
    lines = [row for _, row in players.our_rows(root) if "name" in row]
    for line in lines:
        line["name"] += typed
    sheet = save(tmp_path / "a.gcs", root)
    run("strip", sheet, "--in-place")
    assert [row for _, row in players.our_rows(json.loads(sheet.read_bytes()))] == lines


def test_a_copied_item_of_format_1_is_backed_up(tmp_path):
    root = json.loads((FORMAT_1 / "annotated.gcs").read_bytes())
    root["equipment"].append(root["equipment"][-1] | {"id": "eAAAAAAAAAAAAAAAA"})
    sheet = save(tmp_path / "a.gcs", root)
    assert "had no seals" in run("annotate", sheet, "--in-place").stderr
    assert b"eAAAAAAAAAAAAAAAA" in backups(sheet)[0].read_bytes()


def test_selling_a_weapon_is_no_edit_of_format_1(tmp_path):
    root = json.loads((FORMAT_1 / "annotated.gcs").read_bytes())
    sold = next(row for row in root["equipment"] if row["description"] == "Large Knife")
    root["equipment"].remove(sold)
    root["other_equipment"] = [{"id": "eAAAAAAAAAAAAAAAA", "description": "Large Knife Sheath"}]
    sheet = save(tmp_path / "a.gcs", root)
    assert "edited" not in run("strip", sheet, "--in-place").stderr
    assert b"GLAIVE" not in sheet.read_bytes()


def test_text_typed_after_an_xml_summary_is_all_that_strip_leaves(tmp_path):
    sheet = annotated(FORMATS / "knight-2020.gcs", tmp_path)
    sheet.write_bytes(re.sub(rb"(\(end GLAIVE [^)]*\))", rb"\1 Heirloom", sheet.read_bytes()))
    run("strip", sheet, "--in-place")
    assert b"<text> Heirloom</text>" in sheet.read_bytes()


@pytest.mark.parametrize("name", ["knight-2014.gcs", "knight-2020.gcs", "knight.gca5"])
def test_a_summary_that_lost_its_closing_mark_is_edited(name, tmp_path):
    sheet = annotated(FORMATS / name, tmp_path)
    summary = rb"(?s)(GLAIVE: weapon stats.*?)\(end GLAIVE [^)]*\)"
    sheet.write_bytes(re.sub(summary, rb"\1Heirloom", sheet.read_bytes()))
    assert "edited-annotation" in findings(sheet)


def test_following_the_remedy_ends_the_warning(tmp_path):
    sheet = annotated(FORMATS / "knight.gcs", tmp_path)
    root = json.loads(sheet.read_bytes())
    root["equipment"][-1] |= {"description": WORD, "reference": ""}
    sheet.write_text(json.dumps(root))
    assert "edited" not in run("annotate", sheet, "--in-place").stderr
    assert findings(sheet) == []
    assert WORD in sheet.read_text(encoding="utf-8")


def test_python_warns_of_an_edited_row(tmp_path):
    sheet = annotated(FORMATS / "knight.gcs", tmp_path)
    type_into(sheet)
    with pytest.warns(UserWarning, match="has been edited or copied"):
        glaive_gcs.strip(sheet, sheet)


@every_format
def test_untouched_rows_need_no_backup_and_edited_ones_in_a_target_get_one(original, tmp_path):
    sheet = annotated(original, tmp_path)
    run("annotate", original, "-o", sheet, "--edition", "3e")
    assert backups(sheet) == []
    type_into(sheet)
    run("annotate", original, "-o", sheet)
    assert [WORD.encode() in each.read_bytes() for each in backups(sheet)] == [True]


@every_old_sheet
def test_a_changed_figure_in_format_1_is_in_the_sheet_or_a_backup(original, tmp_path):
    """Nothing there proves a number ours."""
    sheet = annotated(original, tmp_path)
    sheet.write_bytes(sheet.read_bytes().replace(b"; reach 1", b"; reach 77", 1))
    run("annotate", sheet, "--in-place")
    assert any(b"; reach 77" in each.read_bytes() for each in tmp_path.iterdir())


@every_old_sheet
def test_an_untouched_sheet_of_format_1_is_sealed_with_no_warning(original, tmp_path):
    sheet = annotated(original, tmp_path)
    assert "edited" not in run("annotate", sheet, "--in-place").stderr
    for backup in backups(sheet):
        backup.unlink()
    assert "warning" not in run("strip", sheet, "--in-place").stderr
    assert backups(sheet) == []
    assert b"GLAIVE" not in sheet.read_bytes()


@needs_gcs
@pytest.mark.parametrize("original", [FORMATS / "knight.gcs", FORMAT_1 / "annotated.gcs"])
def test_a_save_by_gcs_changes_no_verdict(original, tmp_path):
    sheet = annotated(original, tmp_path / "party")
    type_into(sheet, players.add_an_attack, row=-2)
    resave_with_gcs(sheet.parent)
    assert run("strip", sheet, "--in-place").stderr.count("has been edited or copied") == 1
    ((_, left),) = players.our_rows(json.loads(sheet.read_bytes()))
    assert WORD in json.dumps(left)


@needs_gcs
@pytest.mark.parametrize(
    "typed",
    [
        {"shots": "T(1)", "bulk": "-", "recoil": "0", "rate_of_fire": "1 (see notes)"},
        {"shots": "Spec.", "bulk": "-3/-3", "recoil": "2 or so", "rate_of_fire": "3×9"},
        {"shots": "1 (2i)", "bulk": "-7*", "recoil": "1/4", "rate_of_fire": "n/a"},
    ],
)
def test_what_gcs_tidies_in_a_column_is_no_edit(typed, tmp_path):
    root = json.loads((FIXTURES / "party" / "wren-fletcher.gcs").read_bytes())
    bow = next(row for row in root["equipment"] if "Longbow" in row["description"])
    bow["weapons"][0] |= typed
    sheet = annotated(save(tmp_path / "wren.gcs", root), tmp_path / "party")
    resave_with_gcs(sheet.parent)
    assert "edited" not in run("strip", sheet, "--in-place").stderr
    assert b"GLAIVE" not in sheet.read_bytes()
