"""One knight, written in every format that we read."""

import html
import json
import re
from fractions import Fraction

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from glaive_gcs.cli.main import program
from glaive_gcs.core.errors import GlaiveError
from tests.formats.xml.support import SPELLINGS, assert_round_trip, read
from tests.outside import FIXTURES

XML_FILES = ["knight-2014.gcs", "knight-2020.gcs", "knight.gca5"]


def knight(name):
    return (FIXTURES / "formats" / name).read_bytes()


def as_text(name):
    text = knight(name).decode("utf-8-sig").replace("\r\n", "\n").replace("US-ASCII", "utf-8")
    return re.sub(r"&#[0-9]+;", lambda reference: html.unescape(reference[0]), text)


def attack(mode):
    # A sheet with no field for a bow's ST holds its damage as fixed dice.
    dice = None if mode.ranged else (mode.st_damage, str(mode.listed_damage))
    bonuses = [(bonus.amount, bonus.unit) for bonus in mode.damage_bonuses]
    held = (mode.min_st, mode.two_handed, mode.reach, mode.parry, mode.reload_seconds)
    stock = (mode.stock_damage, mode.damage_type, mode.stock_accuracy, mode.stock_range)
    return (mode.usage, dice, bonuses, mode.skills, mode.skill_level, held, stock)


@pytest.mark.parametrize("name", ["knight.gcs", *XML_FILES])
def test_every_format_gives_the_same_character(name):
    her = read(knight(name))
    assert (her.name, her.dx, her.size_modifier, her.arms) == ("Dame Éowa", 12, 0, 2)
    assert (her.st, her.striking_st, her.lifting_st, her.throwing_st) == (14, 14, 14, 14)
    assert (her.basic_lift_lb, her.height_ft, her.body_weight_lb) == (39, Fraction(35, 6), 170)
    assert her.skills == (("Broadsword", "", 14), ("Bow", "", 12), ("Knife", "", 12))
    assert (her.natural_dr, her.hit_locations, her.warnings) == ({"skull": 2}, (), ())
    assert [(i.name, i.weight_lb, i.cost, i.equipped, i.warnings) for i in her.items] == [
        ("Thrusting Broadsword", 3, 600, True, ()),
        ("Longbow (ST 12)", 3, 200, True, ()),
        ("Large Knife", 1, 40, True, ()),
        ("Mail Hauberk", 25, 230, True, ()),
    ]
    mail = her.items[3]
    assert [dr[:2] for dr in mail.protection if not dr.against] == [("torso", 4), ("groin", 4)]
    assert mail.notes == "Her father’s."


@pytest.mark.parametrize("name", XML_FILES)
def test_every_format_gives_the_same_attacks(name):
    ours, reference = (
        [attack(mode) for item in read(knight(each)).items for mode in item.modes]
        for each in (name, "knight.gcs")
    )
    assert ours == reference
    assert [stock[0] for *_, stock in ours] == ["2d+1", "1d+2", "1d+1", "2d-1", "1d+1"]


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("name", XML_FILES)
def test_however_a_file_is_spelled_it_reads_alike_and_round_trips(name, spelling):
    data = SPELLINGS[spelling](as_text(name))
    assert read(data) == read(knight(name))
    assert_round_trip(data)


ODD_VALUES = ["", "x", "-1", "0", "1/0", "9" * 400, "1e99", "999999", "-999999", "2,5", "sw+1d"]
ODD_VALUES += ["NaN", "²", "(", "|", ",", "0.0000001", "{\\rtf1 \\", "thr+999999d", "1d0"]


@pytest.mark.parametrize("name", XML_FILES)
@given(data=st.data())
def test_odd_values_are_read_or_refused_but_never_crash(name, data):
    pieces = re.split(r'(?<=[^\s]>)([^<\s][^<]*)(?=</)|(?<==")([^"]*)(?=")', as_text(name))
    values = [index for index, piece in enumerate(pieces) if piece and index % 3 and index > 6]
    for index in data.draw(st.lists(st.sampled_from(values), min_size=1, max_size=6)):
        pieces[index] = data.draw(st.sampled_from(ODD_VALUES))
    try:
        assert_round_trip("".join(filter(None, pieces)).encode())
    except GlaiveError as error:
        problem = error.problem
    else:
        problem = ""
    assert "\n" not in problem


@pytest.mark.parametrize("name", XML_FILES)
def test_every_format_gives_the_same_glaive_stats(name):
    def stats(each):
        shown = CliRunner().invoke(
            program, ["show", "--format=json", str(FIXTURES / "formats" / each)]
        )
        (sheet,) = json.loads(shown.stdout)["sheets"]
        keys = ("damage", "bonus", "ready_seconds", "reach", "max_range_yd", "acc")
        return [
            [mode.get(key) for key in keys] for item in sheet["items"] for mode in item["modes"]
        ]

    assert len(stats(name)) == 5
    assert stats(name) == stats("knight.gcs")
