"""Expected prices are worked by hand from the table in docs/rules/prices.md."""

import csv
import io

import pytest

import glaive_gcs
from tests.cli.running import run, run_json
from tests.formats.gcs.builders import broadsword, modifier
from tests.jobs.library.shelves import (
    HOSTILE,
    build,
    entries_in,
    longbow,
    musket,
    pistol,
    source,
    sword,
)


@pytest.mark.parametrize(
    ("kind", "settings", "price"),
    [
        ("weapon", {"weight": 3, "length": 3}, 520),
        ("weapon", {"weight": 3, "length": 3, "sm": -2}, 520),
        ("weapon", {"weight": 5, "length": 3, "balance": "unbalanced", "thrust": "imp"}, 700),
        ("weapon", {"like": "Broadsword", "balance": "semi"}, 520),
        ("weapon", {"weight": 3, "length": 2, "balance": "semi"}, 50),
        ("weapon", {"weight": 9, "length": 6}, 1100),
        ("weapon", {"weight": 4, "length": 6}, 60),
        ("weapon", {"weight": 2, "length": 4, "thrown": "thrust"}, 40),
        ("weapon", {"weight": 1, "length": 1}, 50),
        ("weapon", {"weight": 4, "length": 2.5, "balance": "unbalanced"}, 60),
        ("weapon", {"like": "Mace"}, 50),
        ("weapon", {"like": "Quarterstaff"}, 23),
        ("weapon", {"like": "Sling"}, 16),
        ("weapon", {"length": 6, "feature": "light-whip"}, 42),
        ("weapon", {"like": "Large Knife", "sm": 2}, 400),
        ("weapon", {"weight": 3, "length": 3, "scale": "1/10"}, 0.52),
        ("bow", {"length": 6}, 150),
        ("bow", {"length": 4, "composite": True}, 900),
        ("bow", {"like": "Longbow", "sm": 2, "st": 20}, 1200),
        ("bow", {"crossbow": True, "weight": 6}, 160),
        ("armor", {"like": "Medium Shield"}, 65),
        ("armor", {"like": "Mail Shirt"}, 200),
        ("armor", {"weight": 10, "dr": 2}, 130),
        ("armor", {"weight": 20, "dr": 6}, 730),
        ("armor", {"weight": 20, "dr": 6, "sm": 2, "thickness": 1}, 2900),
    ],
)
def test_the_formula(kind, settings, price):
    assert glaive_gcs.design(kind, **settings)["estimated_price"] == price


@pytest.mark.parametrize("output_format", ["table", "markdown", "csv"])
def test_design_labels_it(output_format):
    text = run("design", "weapon", "--like", "Broadsword", "--format", output_format).stdout
    assert "estimated price" in text.lower().replace("_", " ")
    assert "520" in text


def test_forge_starts_from_it(tmp_path):
    fine = ("forge", "melee", "--like", "Broadsword", "--skill", 14, "--quality", "fine")
    assert [run_json(*fine)[key] for key in ("estimated_price", "cost")] == [520, 2080]
    given = run_json(*fine, "--price", 500)
    assert (given["estimated_price"], given["cost"]) == (None, 2000)
    assert "estimated $520" in run(*fine, "--library", tmp_path / "a.eqp").stdout
    assert listed(tmp_path / "a.eqp") == {"Broadsword": ("2080", True)}


def listed(path):
    """Each entry's price, and whether it is labelled an estimate."""
    return {
        name: (row.get("base_value"), "estimated price" in row.get("local_notes", ""))
        for name, row in entries_in(path).items()
    }


@pytest.mark.parametrize(
    ("prices", "priced", "unpriced"),
    [
        ("source", ("500", False), (None, False)),
        ("estimate", ("500", False), ("520", True)),
        ("estimate-all", ("520", True), ("520", True)),
    ],
)
def test_library_prices(tmp_path, prices, priced, unpriced):
    gear = source(tmp_path, sword(), broadsword() | {"description": "Old Broadsword"}, musket())
    path = build(tmp_path / "a.eqp", gear, "--prices", prices)
    assert [*listed(path).values()] == [priced, unpriced, (None, False)]
    assert path.read_bytes() == glaive_gcs.library(gear, prices=prices)


def test_a_scripted_price_is_a_price(tmp_path):
    gear = source(tmp_path, broadsword(base_value="<script>450</script>", calc={"value": 450}))
    kept = listed(build(tmp_path / "a.eqp", gear, "--prices", "estimate"))
    assert [*kept.values()] == [("450", False)]
    assert [*listed(build(tmp_path / "b.eqp", gear, "--sm", 2)).values()] == [("3600", True)]


def test_a_design_may_be_free():
    designs = ("a.csv", b"name,like,price,sm\nGift,Broadsword,0,\nBig,Large Knife,,2\n")
    table = glaive_gcs.library(designs, format="csv", prices="estimate").decode("utf-8-sig")
    rows = csv.DictReader(io.StringIO(table))
    prices = {row["item"]: (row["price"], row["price_is_estimate"]) for row in rows}
    assert prices == {"Gift": ("", ""), "Big": ("400", "true")}


def test_another_size_scales_prices_by_weight(tmp_path):
    costs = [
        modifier("Gilt", cost="+50"),
        modifier("Fine", cost="+3 CF", disabled=True),
        modifier("Plated", cost="+5", cost_is_per_pound=True, disabled=True),
    ]
    gear = source(tmp_path, broadsword(base_value="500", modifiers=costs, calc={"value": 550}))
    giants = build(tmp_path / "giants.eqp", gear, "--sm", 2)
    (entry,) = entries_in(giants).values()
    assert [*listed(giants).values()] == [("4000", True)]
    assert [each["cost"] for each in entry["modifiers"]] == ["+400", "+3 CF", "+5"]
    assert entry["calc"]["value"] == 4400
    (pixies,) = entries_in(build(tmp_path / "pixies.eqp", giants, "--sm", -6)).values()
    assert (pixies["base_value"], pixies["local_notes"].count("estimated price")) == ("0.5", 1)


def test_a_price_that_an_earlier_release_left_unscaled_stays(tmp_path):
    old = broadsword(base_value="500", local_notes="price not adjusted for size")
    resized = listed(build(tmp_path / "a.eqp", source(tmp_path, old), "--sm", 2))
    assert [*resized.values()] == [("500", False)]


@pytest.mark.parametrize(
    ("suffix", "label"),
    [("md", "520 (estimate)"), ("gdf", "estimated price"), ("html", "520 est.")],
)
def test_every_format_labels_it(tmp_path, suffix, label):
    gear = source(tmp_path, broadsword())
    assert label in glaive_gcs.library(gear, format=suffix, prices="estimate").decode()


def test_a_shop_list(tmp_path):
    fine = sword() | {"calc": {"value": 2000}}
    gear = source(tmp_path, fine, longbow())
    text = build(tmp_path / "shop.md", gear, "--shop", "--st", 12).read_text(encoding="utf-8")
    assert "Figures are for ST 12" in text
    assert "| \\$2,000 | 3 lb | 2 | swing 1d+2 cut, reach 1" in text
    assert "Heirloom" not in text
    (bow,) = (line for line in text.splitlines() if "Longbow" in line)
    assert bow.startswith("| Longbow (ST 6 to 20) | \\$150 est. | 3 lb |")
    assert b"| ask |" in glaive_gcs.library(gear, format="md", shop=True, prices="source")


def test_text_stays_text_in_a_shop(tmp_path):
    gear = source(tmp_path, broadsword() | {"description": HOSTILE + " [1d6] &amp;"})
    page = build(tmp_path / "shop.html", gear).read_text(encoding="utf-8")
    assert ("<script" in page, "[1d6]" in page, "&amp;amp;" in page) == (False, False, True)


def test_a_shop_is_a_page(tmp_path):
    result = run("library", "--shop", "-o", tmp_path / "shop.eqp")
    assert (result.exit_code, ".html or .md" in result.stderr) == (2, True)


def test_a_shop_sells_what_keeps_its_stock_figures(tmp_path):
    gear = source(tmp_path, longbow(base_value="200"), pistol(), musket())
    shop = glaive_gcs.library(gear, format="md", shop=True, config=b'keep_stock = ["bows"]')
    lines = shop.decode().splitlines()
    assert "| Longbow | \\$200 | 3 lb |  | shoot thr+2 imp (stock) |" in lines
    assert "| Pistol | ask | 2 lb |  | shoot 2d pi (stock) |" in lines
    assert b"; shoot 4d pi++ (stock)" in shop


def test_a_source_outside_any_campaign_takes_the_rules_of_the_current_folder(tmp_path, monkeypatch):
    (campaign := tmp_path / "campaign").mkdir()
    (campaign / "glaive.toml").write_text('keep_stock = ["bows"]')
    monkeypatch.chdir(campaign)
    shop = build(campaign / "shop.md", source(tmp_path, longbow()), "--shop")
    assert "thr+2 imp (stock)" in shop.read_text(encoding="utf-8")
