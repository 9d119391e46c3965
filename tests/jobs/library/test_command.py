"""`library`, as a user meets it."""

import csv
import json
import re
import shutil

import pytest

from tests.cli.running import HROLDA, SIR_CHARGE, named, run, run_json, save
from tests.formats.gcs.builders import (
    armor,
    dr_bonus,
    item,
    melee,
    modifier,
    sheet,
    skill,
    trait,
    weapon_bonus,
)
from tests.jobs.library.shelves import (
    HOSTILE,
    build,
    entries_in,
    longbow,
    musket,
    pistol,
    rows_in,
    source,
    sword,
)
from tests.outside import FIXTURES


@pytest.fixture(scope="module")
def built_in(tmp_path_factory):
    return build(tmp_path_factory.mktemp("library") / "all.eqp")


def dice_of(entry):
    return [weapon["calc"]["damage"] for weapon in entry["weapons"]]


def test_the_built_in_library_is_grouped_and_invents_no_prices(built_in):
    (top,) = json.loads(built_in.read_bytes())["rows"]
    shelves = [row["description"] for row in top["children"]]
    assert shelves == ["Weapons", "Slings", "Bows", "Crossbows", "Shields", "Armor"]
    assert "GCS 5.43 or later" in top["local_notes"]
    assert not any("base_value" in row for row in rows_in(built_in))


def test_ids_are_unique_and_outlast_a_change_of_rules(built_in, tmp_path):
    ids = re.findall(r'"id": "(.*)"', built_in.read_text(encoding="utf-8"))
    assert len(set(ids)) == len(ids)
    other = entries_in(build(tmp_path / "3e.eqp", "--edition", "3e"))
    assert other["Spear"]["id"] == entries_in(built_in)["Spear"]["id"]


def test_the_built_in_library_stays_small(built_in):
    assert built_in.stat().st_size <= 3_200_000


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("Broadsword", ["eoJP02hYeXZ8LEaZT", "wLiL58EuqO6ptIevf", "w-BLSKbrtaDMTyvQQ"]),
        ("Whip\u201a 2 yd", ["eNs3SGXeAsdCQeTW7", "wo8ubVFJlRoUK0KJF"]),
        ("Ballista\u201a 0.12 lb (ST 10)", ["eeaKpHydgVxyxRELy", "WKL8CC7_HVU-t7OKQ"]),
        ("Boots, Leather", ["eW2wZVEEtyD1uAH8V"]),
    ],
)
def test_ids_are_those_of_the_first_release(built_in, name, ids):
    entry = entries_in(built_in)[name]
    assert [row["id"] for row in (entry, *entry.get("weapons", ()))] == ids


def test_an_entry_keeps_its_listing_and_loses_its_minimum_st(tmp_path):
    entry = entries_in(build(tmp_path / "a.eqp", source(tmp_path, sword())))["Broadsword"]
    assert (entry["base_value"], entry["reference"], entry["tech_level"]) == ("500", "B271", "2")
    assert entry["local_notes"].startswith("Heirloom\n\n<script>")
    assert [each["name"] for each in entry["modifiers"]] == ["Fine", "Light"]
    swing = entry["weapons"][0]
    assert swing["defaults"] == sword()["weapons"][0]["defaults"]
    assert "strength" not in swing
    assert "st" not in swing["damage"]


@pytest.mark.parametrize("wielder", [("--st", 14), ("--for", SIR_CHARGE)])
def test_a_named_wielder_fixes_the_articles_figures(tmp_path, wielder):
    path = build(tmp_path / "a.eqp", *wielder, "--edition", "3e")
    weapons = entries_in(path)["Thrusting Bastard Sword"]["weapons"]
    assert [each["damage"]["base"] for each in weapons] == ["2d+1", "1d+2", "2d+2", "2d"]
    assert b"<script>" not in path.read_bytes()


def test_what_glaive_does_not_compute_keeps_its_stock_figures(tmp_path):
    shot, butt = entries_in(build(tmp_path / "a.eqp", source(tmp_path, musket())))["Musket"][
        "weapons"
    ]
    assert (shot["damage"]["base"], shot["strength"], shot["range"]) == ("4d", "10†", "100/1500")
    assert butt["damage"]["base"].startswith("// GLAIVE damage")


def test_a_size_scales_weapons_and_armor_and_stays_live(tmp_path):
    gear = source(tmp_path, sword(), armor("Mail Shirt", "16 lb", 4, "torso"))
    entries = entries_in(build(tmp_path / "a.eqp", gear, "--sm", 2))
    blade, mail = entries["Broadsword (SM +2)"], entries["Mail Shirt (SM +2)"]
    assert (blade["base_weight"], blade["weapons"][0]["reach"]) == ("24 lb", "1-3")
    assert "<script>" in blade["local_notes"]
    assert (mail["base_weight"], mail["features"][0]["amount"]) == ("128 lb", 8)


def test_armor_that_is_chosen_by_modifiers_is_scaled_in_them(tmp_path):
    helm = modifier("Skull", dr_bonus(3, "skull"), weight="+2.5 lb", disabled=True)
    gear = source(tmp_path, item("Horn", "", modifiers=[helm]))
    entry = entries_in(build(tmp_path / "a.eqp", gear, "--sm", 2))["Horn (SM +2)"]
    (scaled,) = entry["modifiers"]
    assert (scaled["weight"], scaled["features"][0]["amount"]) == ("+20 lb", 6)
    assert not {"features", "base_weight"} & entry.keys()
    assert (
        "only an .eqp can offer (1): Horn" in run("library", gear, "-o", tmp_path / "a.md").stderr
    )


def test_a_giants_own_gear_is_not_made_larger_again(tmp_path):
    owner = run_json("show", HROLDA)["sheets"][0]
    maul = next(each for each in owner["items"] if each["kind"] == "weapon")
    entries = entries_in(build(tmp_path / "a.eqp", HROLDA))
    stored = entries[maul["name"]]["third_party"]["glaive"]["entry"]["build"]
    assert stored["made_for_sm"] == owner["size_modifier"]
    assert entries[maul["name"]]["calc"]["weight"] == f"{maul['weight_lb']} lb"


def test_bows_come_in_the_ratings_that_their_build_allows(tmp_path):
    gear = source(tmp_path, longbow(rated_strength=9), longbow("Short Bow"), longbow("Bow (ST12)"))
    ratings = {
        name: row["rated_strength"]
        for name, row in entries_in(build(tmp_path / "a.eqp", gear)).items()
    }
    longbows = [rating for name, rating in ratings.items() if name.startswith("Longbow")]
    assert longbows == [6, 8, 9, 10, 11, 12, 13, 14, 16, 18, 20]
    assert max(rating for name, rating in ratings.items() if name.startswith("Short")) == 10
    assert ratings["Bow (ST12)"] == 12


def test_a_weapon_too_heavy_to_use_says_so(tmp_path):
    gear = source(tmp_path, item("Broadsword", "11 lb", melee()))
    entry = entries_in(build(tmp_path / "a.eqp", gear, "--st", 10))["Broadsword"]
    assert "sw too heavy to use" in entry["local_notes"]


def test_what_is_left_out_is_counted_and_listed(tmp_path):
    gear = source(tmp_path, sword(), pistol(), *(item(f"Rope {n}") for n in range(9)))
    brief = run("library", gear, "-o", tmp_path / "a.eqp").stderr
    assert "Skipped 10 items" in brief
    assert "not muscle-powered (1): Pistol" in brief
    assert "Rope 8" not in brief
    assert "Rope 8" in run("library", gear, "-o", tmp_path / "a.eqp", "--list-skipped").stderr


@pytest.mark.parametrize("path", sorted((FIXTURES / "formats").iterdir()), ids=lambda p: p.name)
def test_gear_from_any_format_of_sheet_does_the_same_in_equal_hands(tmp_path, path):
    def blows(record):
        held = (each for each in record["items"] if each["kind"] == "weapon")
        return {each["name"]: [mode["damage"] for mode in each["modes"]] for each in held}

    (owner,) = run_json("show", path, "--all")["sheets"]
    entries = entries_in(build(tmp_path / "a.eqp", path)).values()
    twin = sheet(*entries, st=owner["striking_st"], skills=[skill("Knife"), skill("Broadsword")])
    (record,) = run_json("show", save(tmp_path / "twin.gcs", twin))["sheets"]
    assert blows(record) == blows(owner) != {}


def test_an_owners_traits_stay_behind(tmp_path):
    master = trait("Weapon Master", weapon_bonus(2, "weapons_with_required_skill"))
    owner = save(tmp_path / "a.gcs", sheet(sword(), st=14, traits=[master]))
    plain = entries_in(build(tmp_path / "b.eqp", source(tmp_path, sword())))["Broadsword"]
    assert dice_of(entries_in(build(tmp_path / "a.eqp", owner))["Broadsword"]) == dice_of(plain)


def test_no_source_and_no_sheet_is_overwritten(tmp_path):
    gear, disguised = source(tmp_path, sword()), shutil.copy(SIR_CHARGE, tmp_path / "knight.eqp")
    for target in (gear, disguised):
        before = target.read_bytes()
        assert run("library", gear, "-o", target).exit_code == 2
        assert target.read_bytes() == before


def test_a_bad_source_stops_no_other_and_alone_writes_nothing(tmp_path):
    traits = save(tmp_path / "traits.adq", {"version": 5, "rows": [trait("Luck")]})
    result = run("library", traits, "-o", tmp_path / "a.eqp")
    assert (result.exit_code, (tmp_path / "a.eqp").exists()) == (2, False)
    assert "traits.adq: this GCS library holds no equipment" in result.stderr
    assert (
        run("library", traits, source(tmp_path, sword()), "-o", tmp_path / "a.eqp").exit_code == 2
    )
    assert list(entries_in(tmp_path / "a.eqp")) == ["Broadsword"]


def test_an_unknown_extension_lists_the_known(tmp_path):
    assert ".gdf for GCA" in run("library", "-o", tmp_path / "a.txt").stderr


def test_a_rule_that_cannot_be_live_is_named(tmp_path):
    gear = source(tmp_path, sword())
    result = run("library", gear, "-o", tmp_path / "a.eqp", "--house", "cinematic")
    assert "do not follow the cinematic rule" in result.stderr


def test_a_gdf_has_its_header_and_one_line_for_each_item(tmp_path):
    gear = source(tmp_path, sword(), sword(), armor("Mail Shirt", "16 lb", 4, "torso", "arm"))
    data = build(tmp_path / "a.gdf", gear, "--st", 14, "--edition", "3e").read_bytes()
    lines = data.decode("utf-8").split("\r\n")
    assert lines[:2] == ["Encoding=UTF-8", "Version=3"]
    first, second = (line for line in lines if line.startswith("Broadsword"))
    assert first.startswith("Broadsword (GLAIVE for ST 14), basecost(500), baseweight(3)")
    assert second.startswith("Broadsword (GLAIVE for ST 14; 2),")
    # Thrust at ST 11 is 1d-1, and the Add is the root of 3 lb × 3 × 2.
    assert (
        "newmode(Swung, damage(2d), damtype(cut), reach(1), parry(0), "
        "skillused(ST:DX-5, SK:Broadsword))" in first
    )
    assert "dr(4), location(torso, arms)" in lines[-2]


def test_tables_carry_prices_and_figures(tmp_path):
    arguments = (source(tmp_path, sword()), "--st", 14, "--edition", "3e")
    text = build(tmp_path / "a.csv", *arguments).read_text(encoding="utf-8-sig")
    swing = next(csv.DictReader(text.splitlines()))
    assert [swing[key] for key in ("item", "price", "page", "damage")] == [
        "Broadsword",
        "500",
        "B271",
        "2d",
    ]
    page = build(tmp_path / "a.md", *arguments).read_text(encoding="utf-8")
    assert "| Broadsword | 500 | 2 | B271 |" in page
    assert "| 2d cut |" in page


class TestAHostileNameStaysText:
    @pytest.fixture
    def written(self, tmp_path):
        weapon = melee(usage=HOSTILE, usage_notes=HOSTILE)
        row = item(HOSTILE, "3 lb", weapon, local_notes=HOSTILE, reference=HOSTILE)
        gear = source(tmp_path, item(HOSTILE, children=[row]))
        return lambda suffix: build(tmp_path / f"a{suffix}", gear).read_text(encoding="utf-8-sig")

    def test_in_gcs(self, written):
        text = written(".eqp")
        assert text.count("<script>") == 1
        assert "@" not in text
        assert all("Axe" not in script for script in re.findall(r"const rules[^\n]*", text))

    def test_in_gca(self, written):
        line = written(".gdf").splitlines()[-1]
        assert re.match(r'"[^"()]*\([^"()]*\)", ', line)
        assert line.count("(") == line.count(")")
        assert not re.search(r"//|[@|%#{}]|<(?!CRLF>)", line)

    def test_in_a_spreadsheet(self, written):
        (row,) = csv.DictReader(written(".csv").splitlines())
        assert row["item"] == '\'=Axe, "Old" (a) {b // ‹script›1+1‹/script› @x@ ¦%p% #y'

    def test_in_markdown(self, written):
        text = written(".md")
        assert "<script>" not in text
        assert "&lt;script&gt;" in text


def test_house_rules_reach_the_entries(tmp_path):
    arguments = (source(tmp_path, sword()), "--st", 14, "--edition", "3e", "--house", "edges")
    entry = entries_in(build(tmp_path / "a.eqp", *arguments))["Broadsword"]
    assert dice_of(entry)[0] == "2d cut"
    assert "injury +60%" in entry["weapons"][0]["usage_notes"]
    on_sheet = save(tmp_path / "a.gcs", sheet(entry, st=14))
    shown = run_json("show", on_sheet, "--edition", "3e", "--house", "edges")["sheets"][0]
    assert named(shown["items"], "Broadsword")["modes"][0]["damage"] == "2d"


def test_a_script_in_a_sources_damage_is_not_dropped_in_silence(tmp_path):
    scripted = musket()
    scripted["weapons"][0]["damage"]["base"] = "entity.exists ? '4d' : '3d'"
    said = run("library", source(tmp_path, scripted, sword()), "-o", tmp_path / "a.eqp").stderr
    assert (said.count("has a script"), "Musket: its damage has a script" in said) == (1, True)
    assert "has a script" not in run("library", tmp_path / "a.eqp", "-o", tmp_path / "b.eqp").stderr
