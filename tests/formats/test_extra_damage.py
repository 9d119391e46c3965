"""Follow-up damage and fragmentation, as each format holds them."""

from fractions import Fraction

import pytest

from glaive_gcs.core.model.extra_damage import ExtraDamage
from glaive_gcs.core.rules.dice import Dice
from tests.formats.gca5 import saves
from tests.formats.gcs.builders import item, melee, read, sheet
from tests.jobs.library.shelves import build, entries_in

FIRE = ExtraDamage(Dice(1), "burn")


def mode_of(row):
    return read(sheet(item("Broadsword", "3 lb", row))).items[0].modes[0]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("cut + 1d burn", [FIRE]),
        ("cut+1d burn", [FIRE]),
        ("pi+ + 2 tox + 1d burn", [ExtraDamage(Dice(0, 2), "tox"), FIRE]),
        ("imp follow-up 1d-1(2) cr ex", [ExtraDamage(Dice(1, -1), "cr ex", 2)]),
        ("burn and linked 1 pi-", [ExtraDamage(Dice(0, 1), "pi-", linked=True)]),
        ("cr +1d+1 burn/point", []),
        ("cut (+4/2d)", []),
        ("pi++", []),
    ],
)
def test_follow_ups_in_the_type(written, expected):
    mode = mode_of(melee(damage_type=written))
    assert (list(mode.follow_ups), mode.full_type) == (expected, written)


@pytest.mark.parametrize(
    ("written", "notes", "shown"),
    [
        ("cut", "Follow-Up: 1d burn. Lights fires.", "cut + 1d burn"),
        ("cut + 1d burn", "Follow-up 1d burn", "cut + 1d burn"),
    ],
)
def test_a_follow_up_in_the_notes_counts_once(written, notes, shown):
    mode = mode_of(melee(damage_type=written, usage_notes=notes))
    assert (mode.follow_ups, mode.full_type) == ((FIRE,), shown)


def test_notes_that_are_not_damage():
    assert not mode_of(melee(usage_notes="Follow-Up: 2 turns of nausea; +1 to hit")).follow_ups


def test_fragmentation_in_its_fields_and_in_the_type():
    row = melee(damage_type="cr ex")
    row["damage"] |= {"fragmentation": "1d", "fragmentation_type": "burn"}
    row["damage"]["fragmentation_armor_divisor"] = 0.2
    assert mode_of(row).fragmentation == ExtraDamage(Dice(1), "burn", Fraction(1, 5))
    assert mode_of(row).full_type == "cr ex [1d(0.2) burn]"
    assert mode_of(melee(damage_type="cr ex [2d]")).fragmentation == ExtraDamage(Dice(2))


@pytest.mark.parametrize("written", ["[2d] cr ex", "(2d) cr ex"])
def test_fragments_before_the_type(written):
    mode = mode_of(melee(damage_type=written))
    assert (mode.damage_kind, mode.fragmentation) == ("cr", ExtraDamage(Dice(2)))


def test_a_library_from_gca_keeps_both(tmp_path):
    tags = saves.SWING | {"damage": "sw+1 [2d]", "notes": "Follow-up: 1d burn"}
    source = tmp_path / "ann.gca5"
    sword = saves.trait("Sword", saves.WEIGHT, saves.modes(tags))
    source.write_bytes(saves.save(saves.character(sword)))
    (entry,) = entries_in(build(tmp_path / "out.eqp", source)).values()
    assert read(sheet(entry)).items[0].modes[0].full_type == "cut [2d cut] + 1d burn"
    assert entry["weapons"][0]["calc"]["damage"].endswith("cut [2d cut]")


def test_gca_has_fragments_in_the_damage_and_follow_ups_in_a_mini_mode():
    tags = saves.SWING | {"damage": "sw+1 [2d]", "minimode_damage": "1d"}
    tags["minimode_damtype"] = "burn"
    mode = saves.read_item(saves.trait("Sword", saves.WEIGHT, saves.modes(tags))).modes[0]
    assert (mode.st_damage, mode.listed_damage) == ("swing", Dice(0, 1))
    assert mode.full_type == "cut [2d] + 1d burn"
