"""`keep_stock`, through every job. Stock figures are those that GCS saved in the fixtures."""

import json

import pytest

import glaive_gcs
from tests.cli.running import HROLDA, SIR_CHARGE, WREN, named, run, run_json

pytestmark = pytest.mark.filterwarnings("ignore::glaive_gcs.GlaiveWarning")
REASON = "the settings keep its stock figures"


def computed(path, config):
    (sheet,) = glaive_gcs.show(path, config=config)
    return {(item["name"], mode["usage"]) for item in sheet["items"] for mode in item["modes"]}


def entries(library):
    def leaves(rows):
        for row in rows:
            yield from leaves(row["children"]) if "children" in row else [row]

    return {row["description"]: row for row in leaves(json.loads(library)["rows"])}


@pytest.mark.parametrize(
    ("config", "kept"),
    [
        (b'keep_stock = ["unarmed"]', {("Natural Attacks", "Punch"), ("Natural Attacks", "Kick")}),
        (b'keep_stock = ["thrown", "bows"]', {("Large Knife", "Thrown"), ("Longbow", "Shoot")}),
        (b"items.Katzbalger.keep_stock = true", {("Katzbalger", "Hieb"), ("Katzbalger", "Stich")}),
        (b'keep_stock = ["bows"]\nitems.Longbow.keep_stock = false', set()),
        (b'characters."Sir Charge".items."Large Knife".keep_stock = true', set()),
    ],
)
def test_only_what_is_named_is_kept(config, kept):
    assert computed(WREN, b"") - computed(WREN, config) == kept


def test_hit_rolls_the_stock_damage():
    def punch(config):
        return glaive_gcs.hit(HROLDA, mode="punch", config=config)

    assert punch(b'keep_stock = ["unarmed"]')["damage"].startswith("3d+1")
    assert not punch(b"")["damage"].startswith("3d+1")


def test_an_item_kept_for_two_reasons_names_the_attacks_of_each():
    (sheet,) = glaive_gcs.show(WREN, config=b'keep_stock = ["unarmed"]')
    natural = [each for each in sheet["skipped"] if each["name"] == "Natural Attacks"]
    assert [each["usages"] for each in natural] == [["Bite"], ["Punch", "Kick"]]


def test_annotate_drops_the_rows_of_a_kept_attack_and_check_asks_for_that():
    config = b'keep_stock = ["bows"]'
    before = glaive_gcs.annotate(WREN, rows=True)
    assert glaive_gcs.check(before, config=config, select="stale-annotation")["findings"]
    after = glaive_gcs.annotate(before, config=config)
    assert b"170/340" in before
    assert b"170/340" not in after
    assert glaive_gcs.strip(after) == WREN.read_bytes()


def test_check_does_not_hold_a_kept_weapon_to_glaive():
    assert glaive_gcs.check(HROLDA, select="skill-penalty")["findings"]
    config = b'items."Giant\'s Maul".keep_stock = true'
    assert not glaive_gcs.check(HROLDA, select="skill-penalty", config=config)["findings"]


def test_fit_searches_no_kind_that_is_kept():
    (fits,) = glaive_gcs.fit(WREN, kind=["bow", "knife"], config=b'keep_stock = ["bows"]')
    found = [(each["keeps_stock"], bool(each["best"])) for each in fits["kinds"]]
    assert found == [(True, False), (False, True)]


def test_the_report_gives_the_reason():
    assert REASON in glaive_gcs.report(WREN, config=b'keep_stock = ["bows"]').decode()


def test_a_library_keeps_its_sources_attack_and_leaves_out_a_whole_item():
    found = entries(glaive_gcs.library(WREN, config=b'keep_stock = ["thrown", "bows"]'))
    assert not any("Longbow" in name for name in found)
    swung, _, thrown = found["Large Knife"]["weapons"]
    assert "st" not in swung["damage"]
    assert thrown["damage"] == {"type": "imp", "st": "thr"}


def test_a_library_of_mappings_lists_no_attack_without_figures():
    def usages(config):
        knife = entries(glaive_gcs.library(config=config))["Large Knife"]
        return [weapon["usage"] for weapon in knife["weapons"]]

    assert usages(b"") == [*usages(b'keep_stock = ["thrown"]'), "Throw"]


def test_a_design_has_no_stock_figures_to_keep(tmp_path):
    config = tmp_path / "glaive.toml"
    config.write_text('keep_stock = ["melee"]')
    design = ("design", "weapon", "--like", "Broadsword")
    assert run_json(*design, "--config", config) == run_json(*design)

    designs = ("designs.csv", b"name,weight,length\nCleaver,5 lb,5 ft\n")
    sheet = json.loads(SIR_CHARGE.read_bytes())
    sheet["equipment"] = [entries(glaive_gcs.library(designs, config=config))["Cleaver"]]
    (shown,) = glaive_gcs.show(json.dumps(sheet).encode(), config=config)
    assert named(shown["items"], "Cleaver")["modes"][0]["damage"] == "2d+1"


def test_a_misspelt_kind_is_an_error(tmp_path):
    (tmp_path / "glaive.toml").write_text('keep_stock = ["bow"]')
    result = run("show", WREN, "--config", tmp_path / "glaive.toml")
    assert result.exit_code == 2
    assert 'did you mean "bows"?' in result.output
