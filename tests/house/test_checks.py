import pytest

from tests.adapters.gcs.builders import (
    armor,
    broadsword,
    item,
    melee,
    modifier,
    sheet,
    skill,
    trait,
)
from tests.checks.campaign import found, one

pytestmark = pytest.mark.usefixtures("in_empty_folder")

SMITHING = 'house = ["smithing"]\n'


def test_two_rigid_layers_are_one_finding():
    plate = armor("Steel Breastplate", "18 lb", 5, "torso", "vitals")
    root = sheet(armor("Scale Armor", "35 lb", 4, "torso", "vitals", "groin"), plate)
    assert found(root, only="rigid-layers") == []
    finding = one(root, 'house = ["layered-armor"]', "rigid-layers")
    assert finding["item"] == "Steel Breastplate"
    assert "torso, vitals with rigid Scale Armor" in finding["message"]


def test_no_cutting_maces():
    root = sheet(item("Mace", "5 lb", melee("sw", "3", "cr", "Axe/Mace")))
    config = 'house = ["edges"]\nitems.Mace.sharpness = 5\n'
    assert "no cutting maces" in one(root, config, "illegal-sharpness")["message"]
    assert found(root, config + "items.Mace.many_bladed = true", "illegal-sharpness") == []


def test_enhancements_need_a_very_fine_item():
    reach = modifier("Extra Reach +1")
    finding = one(sheet(broadsword(modifiers=[reach])), SMITHING, "illegal-build")
    assert "Very fine quality" in finding["message"]
    legal = sheet(broadsword(modifiers=[reach, modifier("Very Fine")]))
    assert found(legal, SMITHING, "illegal-build") == []
    finding = one(legal, SMITHING + "items.Broadsword.smith_skill = 16", "illegal-build")
    assert "nets 2, but skill 16 with iron allows 1" in finding["message"]


def test_items_of_power_need_tolerance():
    sword = broadsword(modifiers=[modifier("Item of Power 3"), modifier("Tolerance +2")])
    mail = armor("Mail Shirt", "16 lb", 4, "torso")
    config = SMITHING + 'items."Mail Shirt".power_points = 1'
    assert one(sheet(sword, mail), config, "intolerant-item")["item"] == "Mail Shirt"
    assert found(sheet(sword | {"equipped": False}, mail), config, "intolerant-item") == []


def test_cinematic_advantages_cost_what_the_article_says():
    traits = [
        trait("Extra Parry", levels=2, points_per_level=10),
        trait("Speed-Load", levels=3, points_per_level=5),
        trait("Weapon Master (all)", base_points=45),
    ]
    assert found(sheet(traits=traits), only="house-advantage") == []
    finding = one(sheet(traits=traits), 'house = ["cinematic"]', "house-advantage")
    assert "45 points on the sheet, but 20" in finding["message"]


def test_transcendent_smithing_needs_skill_20():
    def smith(points):
        skills = [skill("Smith", points, "iq/a", specialization="Iron")]
        return sheet(traits=[trait("Transcendent Smithing", base_points=10)], skills=skills)

    assert "the sheet has 19" in one(smith(36), SMITHING, "house-advantage")["message"]
    assert found(smith(40), SMITHING, "house-advantage") == []
