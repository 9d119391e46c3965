import shutil
import subprocess
import sys

import pytest

from glaive_gcs.campaign.campaign import HOUSE_RULES
from tests.adapters.gcs.builders import item, melee, ranged, sheet, trait
from tests.cli.running import SIR_CHARGE, WREN, run, run_json
from tests.outside import CORPUS, ROOT, needs_corpus

ALL = [word for name in HOUSE_RULES for word in ("--house", name)]


def test_a_smith_can_improve_the_cut_of_a_many_bladed_mace(show):
    mace = item("Mace", "5 lb", melee("sw", "3", "cr", "Axe/Mace"))
    config = """[items.Mace]
        many_bladed = true
        quality = "very-fine"
        enhancements = ["cutting-damage"]"""
    (record,) = show(sheet(mace, st=14), *HOUSE_RULES, config=config)["items"]
    assert record["modes"][0]["bonus"] == 1 + 2 + 1
    assert record["house"]["smithing"]["faults"] == []


def test_faster_loading_and_speed_load_add_up(show):
    root = sheet(item("Longbow", "3 lb", ranged()), traits=[trait("Speed-Load", levels=1)])
    record = show(root, *HOUSE_RULES, config='items.Longbow.enhancements = ["shots"]')
    assert record["items"][0]["modes"][0]["house"]["cinematic"]["ready_turns"] == 0


@pytest.mark.parametrize(
    ("rule", "text"),
    [("edges", "cut (+4/2d)"), ("layered-armor", "cut 3:2/2"), ("smithing", "fine quality")],
)
def test_annotations_carry_the_rule_and_strip_cleanly(tmp_path, rule, text):
    copy = shutil.copy(WREN, tmp_path / "wren.gcs")
    assert run("annotate", copy, "--in-place", "--house", rule).exit_code == 0
    assert text in copy.read_text(encoding="utf-8")
    assert run("strip", copy, "--in-place").exit_code == 0
    assert copy.read_bytes() == WREN.read_bytes()


def test_a_rule_that_is_off_is_not_loaded():
    code = (
        "import sys, glaive_gcs; glaive_gcs.show(sys.argv[1], house='edges'); print(*sys.modules)"
    )
    command = [sys.executable, "-c", code, SIR_CHARGE]
    loaded = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert "house.edges" in loaded
    assert "smithing" not in loaded
    assert "layered_armor" not in loaded


@needs_corpus
def test_real_sheets_take_every_rule_at_once():
    report = run_json("show", CORPUS / "campaigns", CORPUS / "gca5", "--explain", "--all", *ALL)
    assert report["errors"] == []
    items = [item for each in report["sheets"] for item in each["items"]]
    parts = items + [mode for item in items for mode in item["modes"]]
    assert {rule for part in parts for rule in part.get("house", ())} == set(HOUSE_RULES)
