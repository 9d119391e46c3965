"""`--fitted` and `--thickness`. Expected figures are worked by hand from the article."""

import csv
import io

import pytest

import glaive_gcs
from tests.cli.running import run, save
from tests.formats.gcs.builders import armor, broadsword, item, melee, modifier, ranged, sheet
from tests.jobs.library.shelves import build, entries_in, longbow, musket, source

pytestmark = pytest.mark.filterwarnings("ignore:Skipped")


def maul():
    return item("Maul", "12 lb", melee("sw", "4", "cr", "Two-Handed Axe/Mace", strength="13‡"))


def mail():
    def dr(amount):
        return {"type": "dr_bonus", "locations": ["torso"], "amount": amount}

    lining = modifier("Lining", dr(1), weight="+8 lb", cost="+40", disabled=True)
    return item("Mail Shirt", "16 lb", features=[dr(4)], modifiers=[lining], base_value="160")


def table(*sources, **keywords):
    text = glaive_gcs.library(sources, format="csv", **keywords).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(("sm", "st"), [(2, 20), (2, 14), (-2, 5), (0, 7), (-9, 1), (5, 70)])
def test_no_weapon_is_a_burden(sm, st):
    attacks = [row for row in table(sm=sm, st=st, fitted=True) if row["attack"]]
    arms = [row for row in attacks if row["kind"] != "armor"]
    assert len(arms) > 150
    assert [r["item"] for r in arms if (r["usable"], r["skill_penalty"]) != ("true", "0")] == []


def test_a_giants_maul_is_built_lighter(tmp_path):
    gear = source(tmp_path, maul() | {"base_value": "120"})
    assert table(gear, sm=2, st=20)[0]["usable"] == "false"
    (row,) = table(gear, sm=2, st=20, fitted=True)
    # Load ST 40 × 1.5 for two hands bears 1.5 times that in Wield ST, or 30 lb. Its length stays.
    assert 24 <= float(row["weight_lb"]) <= 30
    assert (float(row["price"]), row["length_ft"]) == (10 * float(row["weight_lb"]), "9")


def test_a_strong_wielder_gets_more(tmp_path):
    gear = source(tmp_path, broadsword())
    swing, _ = table(gear, st=20, fitted=True)
    assert 3 < float(swing["weight_lb"]) <= 6
    assert (swing["item"], swing["length_ft"], swing["ready_seconds"]) == ("Broadsword", "3", "0")


def test_bows_come_in_the_one_rating_that_suits(tmp_path):
    def prodd(rating):
        return item(
            f"Prodd (ST{rating})", "6 lb", ranged("thr", "4", "pi", "Crossbow", strength="7†")
        )

    rows = table(source(tmp_path, longbow(), prodd(7), prodd(8)), sm=2, st=20, fitted=True)
    # ST 24 has Load ST 57.5, the most within 1.5 × 40. Wield ST stays within 40, or 60 for 2H.
    assert [(row["item"], row["weight_lb"], row["cock_seconds"]) for row in rows] == [
        ("Longbow (SM +2) (ST 20)", "13", ""),
        ("Prodd (SM +2) (ST 24)", "30", "2"),
    ]


def test_a_gun_keeps_its_weight(tmp_path):
    assert table(source(tmp_path, musket()), st=7, fitted=True)[0]["weight_lb"] == "10"


def test_what_no_sensible_weight_would_mend_is_named(tmp_path):
    gear = source(tmp_path, maul())
    result = run("library", gear, "--st", 2, "--fitted", "-o", tmp_path / "weak.md")
    assert "too heavy for this wielder at any sensible weight (1): Maul" in result.stderr


def test_a_fitted_entry_gives_the_same_figures_on_a_sheet(tmp_path):
    gear = source(tmp_path, maul())
    giant = save(tmp_path / "giant.gcs", sheet(st=20, sm=2))
    (entry,) = entries_in(build(tmp_path / "g.eqp", gear, "--for", giant, "--fitted")).values()
    (listed,) = table(gear, sm=2, st=20, fitted=True)
    (shown,) = glaive_gcs.show(save(giant, sheet(entry, st=20, sm=2)))[0]["items"]
    assert (shown["name"], shown["length_ft"]) == ("Maul (SM +2)", 9)
    assert (shown["modes"][0]["damage"], shown["modes"][0]["skill_penalty"]) == (
        listed["damage"],
        0,
    )


@pytest.mark.parametrize(
    ("sm", "thickness", "name", "bulk"),
    [
        (-2, 1, "Mail Shirt (SM -2) (thickness 1)", 1 / 4),
        (3, 1.5, "Mail Shirt (SM +3) (thickness 1.5)", 13.5),
        (0, 2, "Mail Shirt (thickness 2)", 2),
        (2, 2, "Mail Shirt (SM +2)", 8),
    ],
)
def test_thickness_sets_dr_weight_and_price(tmp_path, sm, thickness, name, bulk):
    flags = ("--sm", sm, "--thickness", thickness)
    made = build(tmp_path / "armor.eqp", source(tmp_path, mail()), *flags)
    again = build(tmp_path / "again.eqp", made, *flags)
    for entry in (entries_in(made)[name], entries_in(again)[name]):
        (lining,) = entry["modifiers"]
        assert entry["features"][0]["amount"] == 4 * thickness
        assert (entry["base_weight"], entry["base_value"]) == (
            f"{16 * bulk:g} lb",
            f"{160 * bulk:g}",
        )
        assert (lining["features"][0]["amount"], lining["weight"]) == (
            thickness,
            f"+{8 * bulk:g} lb",
        )
        assert entry["local_notes"].count("DX -1") == (sm <= 0)


def test_a_shield_is_thickened_and_a_sword_is_not(tmp_path):
    bash = melee("thr", "", "cr", "Shield")
    shield = item("Medium Shield", "16 lb", bash, local_notes="DR 7, HP 40")
    gear = source(tmp_path, shield, broadsword())
    entries = entries_in(build(tmp_path / "h.eqp", gear, "--sm", -2, "--thickness", 1))
    thick = entries["Medium Shield (SM -2) (thickness 1)"]
    assert (thick["base_weight"], thick["local_notes"][:5]) == ("4 lb", "DR 7,")
    assert entries["Broadsword (SM -2)"]["base_weight"] == "0.375 lb"


@pytest.mark.parametrize("keywords", [{"thickness": 2}, {"sm": 2}])
def test_remade_armor_keeps_its_material(tmp_path, keywords):
    gear = source(tmp_path, armor("Steel Corselet", "35 lb", 6, "torso", "groin"))
    (row,) = table(gear, house="layered-armor", **keywords)
    # Twice medium plate's 4 and 7, though the weight and DR now suggest thick plate.
    assert "medium plate: DR imp 8, burn 8, cr 8, cut 14" in row["notes"]
