"""One odd row costs that row, and what is said about it is its real cause."""

import json

import pytest

from tests.cli.running import run, run_json, save
from tests.formats.gcs import builders as b
from tests.jobs.library.shelves import entries_in, source
from tests.outside import FIXTURES

HUGE = 10**13
CUT = {"type": "cut", "st": "sw"}


def odd(*weapons, **keys):
    return b.item("Oddity", "3 lb", *(weapons or [b.melee()]), **keys)


ODD_ITEMS = [
    (odd(b.ranged(None, "6dx1000000", "cr ex", "Throwing")), "'6dx1000000', is too large"),
    (odd(b.melee(damage={"type": "cr", "base_leveled": "much"}), level=2), "'much', is not dice"),
    (odd(b.melee(None, "2")), "fixed damage"),
    (odd(b.melee(damage=CUT | {"armor_divisor": HUGE})), '"armor_divisor" should be a number'),
    (odd(quantity=[]), '"quantity"'),
    (odd(rated_strength=HUGE), '"rated_strength"'),
    (odd(features=[b.attribute_bonus("st", HUGE)]), '"amount"'),
    (odd(modifiers=[b.modifier("Fine", b.weapon_bonus(HUGE))]), '"amount"'),
    (odd(b.melee(usage="@a@" * 999), replacements={"a": "x" * 999}), "short texts"),
    (odd(base_weight="5 stone"), "'5 stone'"),
    (odd(base_weight="2 кг"), "'2 кг'"),
    (odd(base_weight="-2 lb"), "is negative"),
    (odd(modifiers=[b.modifier("Light", weight="some")]), "a modifier's weight is unreadable"),
    (odd(modifiers=[b.modifier("Airy", weight="-100%")]), "its modifiers leave it no weight"),
]


def shown(path):
    return run_json("show", path)["sheets"][0]


@pytest.mark.parametrize(("item", "cause"), ODD_ITEMS)
def test_on_a_sheet(tmp_path, item, cause):
    path = save(tmp_path / "a.gcs", b.sheet(item, b.broadsword()))
    sheet = shown(path)
    assert [each["name"] for each in sheet["items"]] == ["Broadsword"]
    assert cause in sheet["skipped"][0]["reason"]
    before = path.read_bytes()
    assert run("annotate", path, "--rows", "--in-place").exit_code == 0
    assert b"GLAIVE: Broadsword" in path.read_bytes()
    assert run("strip", path, "--in-place").exit_code == 0
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        *ODD_ITEMS,
        (odd(b.melee(usage_notes=[])), '"usage_notes"'),
        (odd(legality_class=[]), '"legality_class"'),
    ],
)
def test_in_a_library(tmp_path, item, cause):
    made = tmp_path / "made.eqp"
    result = run("library", source(tmp_path, item, b.broadsword()), "-o", made)
    assert result.exit_code == 0
    assert list(entries_in(made)) == ["Broadsword"]
    assert cause in result.stderr


def test_huge_dice_cost_only_their_own_attack(tmp_path):
    sword = b.item("Broadsword", "3 lb", b.melee(), b.melee(None, "9999999d", usage="Blast"))
    sheet = shown(save(tmp_path / "a.gcs", b.sheet(sword)))
    assert [mode["usage"] for mode in sheet["items"][0]["modes"]] == ["Swung"]


def test_the_contents_of_an_odd_container_are_read():
    character = b.read(b.sheet(b.item("Bag", level=HUGE, children=[b.broadsword()])))
    assert [(bool(each.fault), each.equipped) for each in character.items] == [
        (True, True),
        (False, True),
    ]


@pytest.mark.parametrize(
    "rows",
    [
        {"traits": [b.trait("Oddity", b.weapon_bonus(HUGE, "weapons_with_name"))]},
        {"traits": [b.trait("Oddity", b.weapon_bonus(1, "weapons_with_name", per_die=3))]},
        {"skills": [b.skill("Oddity", HUGE)]},
        {"spells": [b.trait("Oddity", b.attribute_bonus("st", HUGE))]},
    ],
)
def test_an_odd_trait_skill_or_spell_is_left_out(tmp_path, rows):
    path = save(tmp_path / "a.gcs", b.sheet(b.broadsword(), **rows))
    sheet, plain = shown(path), shown(save(tmp_path / "b.gcs", b.sheet(b.broadsword())))
    assert sheet["items"] == plain["items"]
    assert sheet["warnings"][0].startswith("'Oddity' is left out")
    assert "[unreadable-row]" in run("check", path).stdout


def test_an_odd_trait_spares_those_beside_it():
    inside = [b.trait("Oddity", levels=HUGE), b.trait("Strong", b.attribute_bonus("st", 3))]
    assert b.read(b.sheet(traits=[b.trait("Race", children=inside)])).st == 13


@pytest.mark.parametrize(
    ("item", "check", "cause"),
    [
        (odd(base_weight="5 stone"), "weightless-weapon", "'5 stone'"),
        (b.broadsword(weight="5 stone"), "weightless-weapon", "'5 stone'"),
        (odd(rated_strength=HUGE), "unreadable-row", '"rated_strength"'),
    ],
)
def test_check_names_the_cause(tmp_path, item, check, cause):
    text = run("check", save(tmp_path / "a.gcs", b.sheet(item)), "--select", check).stdout
    assert cause in text
    assert "has no weight" not in text


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("knight.gca5", "<damage>sw+1<", "<damage>6dx1000000<"),
        ("knight-2014.gcs", "<damage>sw+1 cut<", "<damage>6dx1000000 cut<"),
    ],
)
def test_huge_dice_in_xml(tmp_path, name, old, new):
    text = (FIXTURES / "formats" / name).read_text(encoding="utf-8")
    assert old in text
    (tmp_path / name).write_text(text.replace(old, new, 1), encoding="utf-8")
    sheet = shown(tmp_path / name)
    assert sheet["items"]
    assert "too large" in json.dumps(sheet["skipped"])


def test_a_nameless_ware_gets_a_stand_in_and_a_warning(tmp_path):
    made = tmp_path / "made.eqp"
    result = run("library", source(tmp_path, b.broadsword(" ")), "-o", made)
    assert list(entries_in(made)) == ["Unnamed Broadsword"]
    assert "Unnamed Broadsword: it has no name" in result.stderr


@pytest.mark.parametrize(
    ("field", "value", "warns"), [("base_damage_dice", "2", True), ("damage_type", "cr", False)]
)
def test_a_library_warns_of_an_override_that_would_replace_its_dice(tmp_path, field, value, warns):
    feature = {"type": "selector_override", "field": f"weapon_{field}", "value": value}
    gear = source(tmp_path, b.broadsword(features=[feature]))
    result = run("library", gear, "-o", tmp_path / "made.eqp")
    assert ("would replace GLAIVE's dice" in result.stderr) == warns
