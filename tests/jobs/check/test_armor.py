"""A Mail Shirt weighs 16 lb. SM -2 is half a human's size: a quarter of the area."""

import pytest

from tests.formats.gcs.builders import armor, modifier, sheet
from tests.jobs.check.campaign import found, one


def mail(pounds, dr=4, name="Mail Shirt", **keys):
    return armor(name, f"{pounds} lb", dr, "torso", **keys)


def test_a_humans_armor_on_a_giant_is_reported_until_it_is_refitted():
    finding = one(sheet(mail(16), sm=2))
    assert finding["check"] == "armor-size"
    assert finding["remedy"].startswith("in proportion it would weigh 128 lb")
    assert found(sheet(mail(128, 8), sm=2)) == []
    assert found(sheet(mail(16), sm=2), 'items."Mail Shirt".made_for_sm = 2') == []


@pytest.mark.parametrize("sm", [-1, 1])
def test_folk_of_nearly_human_size_may_wear_stock_armor(sm):
    assert found(sheet(mail(16), sm=sm)) == []


def test_armor_with_no_pattern_has_no_known_size():
    assert found(sheet(mail(16, name="Zorp"), sm=3)) == []


def test_a_stated_size_is_believed():
    marked = mail(16, modifiers=[modifier("SM +2")])
    assert one(sheet(marked))["message"] == "made for SM 2, but worn at SM 0"
    assert found(sheet(marked, sm=2)) == []
    assert one(sheet(mail(16)), 'items."Mail Shirt".made_for_sm = -1')["check"] == "armor-size"


def test_human_thickness_on_half_the_size_costs_dx_until_it_is_thinned():
    finding = one(sheet(mail(4), sm=-2))
    assert finding["message"] == "it costs -1 DX, being 2 times as thick as is proportional"
    assert finding["remedy"] == "at 2 lb and DR 2 it would not hinder"
    assert found(sheet(mail(2, 2), sm=-2)) == []


def test_armor_beyond_the_hard_cap_cannot_be_worn():
    config = 'options.max_armor_thickness = 2\nitems."Mail Shirt".thickness = 3'
    finding = one(sheet(mail(48, 12)), config)
    assert finding["message"].startswith("it cannot be worn")
    assert finding["remedy"].startswith("at 16 lb and DR 4, with thickness 1,")
