import json
import pickle
import re
import shutil
import subprocess
import sys

import pytest

import glaive_gcs
from glaive_gcs.core.assess.assessment import with_result
from glaive_gcs.core.assess.assessor import SheetRule
from glaive_gcs.core.assess.strength import plain_character
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.jobs.house_rule import HouseRule, HouseRules
from glaive_gcs.jobs.roster.choice import RuleChoice
from tests.cli.running import SIR_CHARGE, WREN, run, run_json
from tests.formats.gcs import builders as b
from tests.formats.gcs.builders import item, melee, ranged, sheet, trait
from tests.outside import CORPUS, ROOT, needs_corpus

ALL = [word for name in HOUSE_RULES.names for word in ("--house", name)]


def test_a_smith_can_improve_the_cut_of_a_many_bladed_mace(show):
    mace = item("Mace", "5 lb", melee("sw", "3", "cr", "Axe/Mace"))
    config = """[items.Mace]
        many_bladed = true
        quality = "very-fine"
        enhancements = ["cutting-damage"]"""
    (record,) = show(sheet(mace, st=14), *HOUSE_RULES.names, config=config)["items"]
    assert record["modes"][0]["bonus"] == 1 + 2 + 1
    assert record["house"]["smithing"]["faults"] == []


def test_faster_loading_and_speed_load_add_up(show):
    root = sheet(item("Longbow", "3 lb", ranged()), traits=[trait("Speed-Load", levels=1)])
    record = show(root, *HOUSE_RULES.names, config='items.Longbow.enhancements = ["shots"]')
    assert record["items"][0]["modes"][0]["house"]["cinematic"]["ready_turns"] == 0


@pytest.mark.parametrize(
    ("rule", "text"),
    [("edges", "cut (+60%)"), ("layered-armor", "cr 3, cut 4"), ("smithing", "fine quality")],
)
def test_annotations_carry_the_rule_and_strip_cleanly(tmp_path, rule, text):
    copy = shutil.copy(WREN, tmp_path / "wren.gcs")
    assert run("annotate", copy, "--in-place", "--house", rule).exit_code == 0
    assert text in copy.read_text(encoding="utf-8")
    assert run("strip", copy, "--in-place").exit_code == 0
    assert copy.read_bytes() == WREN.read_bytes()


def house_modules_after(*arguments):
    """The modules of the rules' packages that a command loads, as `rule.module`."""
    code = (
        "import sys; from glaive_gcs.cli.main import program\n"
        "program(standalone_mode=False); print(*sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", code, *arguments]
    loaded = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    return set(re.findall(r"glaive_gcs\.house\.(\w+\.\w+)", loaded))


def test_a_rule_that_is_off_is_not_loaded():
    assert house_modules_after("show", SIR_CHARGE) == set()
    loaded = house_modules_after("show", SIR_CHARGE, "--house", "edges")
    assert {module.partition(".")[0] for module in loaded} == {"edges"}


def test_check_loads_no_formulas_of_a_rule_that_is_off(tmp_path):
    (tmp_path / "glaive.toml").write_text("items.Axe.quality = 'fine'", encoding="utf-8")
    loaded = house_modules_after("check", shutil.copy(SIR_CHARGE, tmp_path))
    assert "edges.declarations" in loaded
    assert not [module for module in loaded if module.endswith(".rule")]


def test_keys_of_one_rule_merge_from_the_campaign_and_the_character(show):
    config = """items.Mace = { many_bladed = true, sharpness = 5, quality = "fine" }
        characters.Ann.items.Mace.sharpness = 6"""
    root = sheet(item("Mace", "5 lb", melee("sw", "3", "cr", "Axe/Mace")))
    root["profile"]["name"] = "Ann"
    (record,) = show(root, "edges", "smithing", config=config)["items"]
    assert record["modes"][0]["house"]["edges"]["sharpness"] == 6
    assert record["house"]["smithing"]["quality"] == "fine"


@needs_corpus
def test_real_sheets_take_every_rule_at_once():
    report = run_json("show", CORPUS / "campaigns", CORPUS / "gca5", "--explain", "--all", *ALL)
    assert report["errors"] == []
    items = [item for each in report["sheets"] for item in each["items"]]
    parts = items + [mode for item in items for mode in item["modes"]]
    assert {rule for part in parts for rule in part.get("house", ())} == set(HOUSE_RULES.names)


class CountingOnSheet(SheetRule):
    def after_sheet(self, assessment):
        return with_result(assessment, self.name, [f"{len(assessment.items)} items"], {})


class Counting(HouseRule):
    def on_sheet(self):
        return CountingOnSheet


def test_a_job_applies_whichever_rules_it_is_handed():
    known = HouseRules([Counting("counting", "Counts the items.", turn=1)])
    assessor = RuleChoice(known, house=("counting",)).assessor_for()
    (result,) = assessor.assess(plain_character(10)).house_results
    assert (result.rule, result.lines) == ("counting", ("0 items",))
    with pytest.raises(GlaiveError, match="no house rule 'edges'; choose from counting"):
        RuleChoice(known, house=("edges",))


def test_a_choice_of_rules_survives_the_trip_to_a_worker():
    sent = RuleChoice(HOUSE_RULES, house=("cinematic", "smithing", "edges"))
    received = pickle.loads(pickle.dumps(sent))
    assert received == sent
    in_turn = [rule.name for rule in received.assessor_for().house_rules]
    assert in_turn == ["edges", "smithing", "cinematic"]


def test_a_live_sheet_does_not_repeat_a_quality_that_the_item_shows():
    root = b.sheet(b.broadsword(modifiers=[b.modifier("Fine", b.weapon_bonus(1))]))
    live = json.loads(glaive_gcs.annotate(b.to_bytes(root), live=True, house="smithing"))
    assert live["equipment"][0]["modifiers"] == root["equipment"][0]["modifiers"]
