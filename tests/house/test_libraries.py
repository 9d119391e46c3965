import json

import pytest

from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.house.smithing.purchases import PURCHASES, enhancements_among
from glaive_gcs.jobs.advantages import trait_library
from tests.cli.running import run, run_json, save
from tests.formats.gcs.builders import armor, broadsword, item, ranged, sheet, skill
from tests.house.modifiers import flattened, offered, picked
from tests.outside import needs_gcs, resave_with_gcs

MODIFIERS = offered()
TRAITS = json.loads(trait_library(HOUSE_RULES))["rows"]


@pytest.fixture
def smiths_sheet(tmp_path):
    names = ["Very Fine Quality (melee)", "Less Weight +2", "Extra Cutting Damage +1", "Adamantium"]
    sword = picked("Melee weapons", *names, "Extra Reach +1", "Spirit of the Masters +1")
    bow = picked(
        "Ranged weapons", "Very Fine Quality (ranged)", "Extra Missile Damage +1", "Extra Range +1"
    )
    mail = picked("Armor", "Very Fine Armor (light)", "Extra DR +2")
    root = sheet(
        broadsword(modifiers=sword, base_value="500"),
        item("Regular Bow", "2 lb", ranged(base="1"), modifiers=bow, rated_strength=10),
        armor("Mail Shirt", "16 lb", 4, "torso", modifiers=mail),
        traits=TRAITS,
        skills=[skill("Broadsword")],
    )
    return save(tmp_path / "sheets" / "pc.gcs", root)


def assert_counted_once(path):
    record = run_json("show", path, "--house", "smithing", "--house", "cinematic")["sheets"][0]
    sword, bow, mail = record["items"]
    assert (sword["weight_lb"], [mode["bonus"] for mode in sword["modes"]]) == (1.5, [3, 2])
    assert sword["modes"][0]["reach"] == 2
    assert (bow["modes"][0]["bonus"], bow["modes"][0]["max_range_yd"]) == (3, 224)  # 160 + 40%
    assert (mail["weight_lb"], mail["dr"]) == (8, {"torso": 4 + 1 + 2})
    assert run_json("hit", path, "--weapon=sword", "--defense=9", "--house=smithing")["skill"] == 12
    assert record["house"]["cinematic"]["parries"] == 2


def test_every_purchase_is_listed_under_a_name_that_we_recognise():
    rows = flattened(MODIFIERS)
    assert enhancements_among(row["name"] for row in rows).keys() == PURCHASES.keys()
    assert len({row["id"] for row in rows}) == len(rows)


def test_a_custom_materials_name_stays_text(tmp_path):
    config, output = tmp_path / "glaive.toml", tmp_path / "smithing.eqm"
    config.write_text('[smithing.materials."<script>x</script>"]', encoding="utf-8")
    assert run("library", "-o", output, "--config", config).exit_code == 0
    text = output.read_text(encoding="utf-8")
    assert "<" not in text
    assert "‹Script›X‹/Script›" in text


def test_the_modifiers_are_counted_once(smiths_sheet):
    assert_counted_once(smiths_sheet)


@needs_gcs
def test_the_real_gcs_opens_both_and_agrees(smiths_sheet):
    folder = smiths_sheet.parent
    for name in ("smithing.eqm", "house.adq"):
        assert run("library", "-o", folder / name).exit_code == 0
    resave_with_gcs(folder)

    def rows(name, key="rows"):
        return json.loads((folder / name).read_text(encoding="utf-8"))[key]

    def essentials(row):
        features = [(each["type"], each.get("amount", 0)) for each in row.get("features", ())]
        return [row.get(key) for key in ("id", "name", "cost", "weight")], features

    resaved = flattened(rows("smithing.eqm"))
    assert list(map(essentials, resaved)) == list(map(essentials, flattened(MODIFIERS)))
    assert [row["calc"]["points"] for row in rows("house.adq")] == [10, 10, 5, 20, 10]
    sword = rows("pc.gcs", "equipment")[0]
    # × 20 for quality, and 25% of that for each of 2 + 2 + 2 + 4 points.
    assert (sword["calc"]["weight"], sword["calc"]["value"]) == ("1.5 lb", 35_000)
    plan = rows("pc.gcs", "settings")["body_type"]["locations"]
    assert next(part for part in plan if part["id"] == "torso")["calc"]["dr"] == {"all": 7}
    assert_counted_once(smiths_sheet)
