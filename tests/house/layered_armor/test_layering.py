from fractions import Fraction

import pytest

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.layered_armor.coverage import WHOLE_BODY, coverage_of, outlay, size_multiplier
from glaive_gcs.house.layered_armor.layers import (
    MATERIALS,
    Layer,
    Rating,
    Threat,
    layer_of,
    material_named,
    stack,
)

KNIGHT = ["quilt", "riveted-mail", "medium-plate"]


def worn(names, articulated=False):
    layers = [layer_of(material_named(name), articulated=articulated) for name in names]
    return stack(layers, Working())


def ratings(protection):
    return [str(protection[threat]) for threat in Threat]


def test_the_wealthy_knight():
    assert ratings(worn(KNIGHT).protection) == ["3:4/5", "4:7/10", "4:5/6", "3:7/0"]
    assert worn(KNIGHT).protection[Threat.CUTTING].dr == 17
    assert outlay([*map(material_named, KNIGHT)], WHOLE_BODY, 1, Working()).weight_lb == 155


def test_size_scales_weight_price_materials_and_labor():
    working = Working()
    suit = outlay(
        [*map(material_named, KNIGHT)], WHOLE_BODY, size_multiplier(200, working), working
    )
    assert suit == (186, 9960, 816, 6600)
    assert working[2].formula_text == "(0.3 + 0.5 + 0.75) per 1% × 100 × Size Multiplier 1.2"


def test_a_jerkin_costs_its_share():
    jerkin = outlay([material_named("soft-leather")], coverage_of(["torso"]), 1, Working())
    assert jerkin == (Fraction("4.8"), 192, Fraction("57.6"), 96)


def test_a_gap_leaves_out_the_plate():
    assert worn(KNIGHT).has_gaps
    assert ratings(worn(KNIGHT).at_joints) == ["2:2/3", "3:3/7", "1:3/4", "0:3/0"]


def test_articulation_closes_the_gaps_but_plate_loses_one_dr_at_joints():
    suit = worn(KNIGHT, articulated=True)
    assert not suit.has_gaps
    assert ratings(suit.at_joints) == ["3:3/5", "4:6/10", "4:4/6", "3:6/0"]


def test_scale_and_flexible_armor_have_no_weak_joints():
    suit = worn(["quilt", "scale"])
    assert (suit.has_gaps, suit.at_joints) == (False, suit.protection)


def test_a_second_rigid_layer_is_reported():
    assert not worn(KNIGHT).too_rigid
    suit = worn(["rigid-leather", "mail", "light-plate"])
    assert (suit.too_rigid, suit.rigid_layers) == (True, ("Rigid Leather", "Thin Plate"))


def test_a_piece_outside_the_table_stacks_with_one_in_it():
    vest = Layer(
        "Vest {0}", dict.fromkeys(Threat, Rating(0, 2, 0)) | {Threat.CUTTING: Rating(0, 8, 0)}
    )
    working = Working()
    suit = stack([layer_of(MATERIALS["quilt"]), vest], working)
    assert ratings(suit.protection) == ["1:3/2", "2:8/2", "1:3/1", "0:4/0"]
    assert working[0].formula_text.endswith("Quilt 1:1/2, Vest {0} 0:2/0")


def test_no_layers_stop_nothing():
    assert ratings(worn([]).protection) == ["0:0/0"] * 4


def test_all_dr_is_hard_against_fire():
    assert [material.protection[Threat.FIRE].soft for material in MATERIALS.values()] == [0] * 12


def test_materials_go_by_name_id_or_alias():
    assert material_named("Heavy Plate") is material_named("thick_plate")
    with pytest.raises(GlaiveError, match="use one of light-cloth, heavy-cloth"):
        material_named("mithril")


def test_each_damage_type_meets_one_column():
    threats = [Threat.of(DamageType(kind)) for kind in ("cr", "cut", "imp", "pi", "burn", "tox")]
    assert threats == ["blunt", "cutting", "impaling", "impaling", "fire", "impaling"]
