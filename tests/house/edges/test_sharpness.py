from fractions import Fraction

import pytest

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.injury import Blow, DamageType
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.edges.injury import (
    Edge,
    extra_injury,
    injury_dice,
    many_bladed,
    notation,
    require_a_blade,
    written_sharpness,
)

CUT, IMP, CR = DamageType.CUTTING, DamageType.IMPALING, DamageType.CRUSHING


@pytest.mark.parametrize(
    ("dice", "rating", "injury"),
    [("3d+1", 5, "5d+1"), ("2d-1", 4, "2d+3"), ("3d+10", 4, "7d+6"), ("1d", 1, "1d")],
)
def test_injury_dice(dice, rating, injury):
    assert str(injury_dice(Dice.parse(dice), rating, Working())) == injury


@pytest.mark.parametrize(
    ("blow", "edge", "impaling", "written"),
    [
        (Blow(Dice(3, 10), CUT), Edge(), "nothing", "3d+10 cut (+4/2d)"),
        (Blow(Dice(3, 1), CUT), Edge(5), "nothing", "3d+1 cut (+5/2d)"),
        (Blow(Dice(1), IMP), Edge(), "size-matters", "1d imp (+7/2d)"),
        (Blow(Dice(1), IMP, 2), Edge(3), "size-matters", "1d (2) imp (+3/2d)"),
        (Blow(Dice(1), IMP), Edge(9), "bleeding", "1d imp"),
        (Blow(Dice(1, 5), IMP), Edge(armor_piercing=3), "nothing", "1d+5 imp (DR -3/2d)"),
        (Blow(Dice(2), CR), Edge(9, 7), "size-matters", "2d (ignores armor) cr"),
    ],
)
def test_notation(blow, edge, impaling, written):
    assert notation(blow, edge, impaling, "armor-as-dice") == written


def test_the_percentage_method_has_its_own_notation():
    written = notation(Blow(Dice(1, 5), CUT), Edge(armor_piercing=3), "nothing", "percentage")
    assert written == "1d+5 (1.75) cut (+60%)"


def test_the_notation_can_be_read_back():
    assert written_sharpness("3d+1 cut (+10/2d)") == 10
    assert written_sharpness("1d (2) imp") is None


def test_percentages_are_sevenths_to_the_nearest_tenth():
    percentages = [extra_injury(rating) * 100 for rating in range(1, 11)]
    assert percentages == [10, 30, 40, 60, 70, 90, 100, 110, 130, 140]


def test_bleeding_fits_the_points_that_the_article_states():
    hp = {rating: Edge(rating).bleeding_hp(IMP, "bleeding") for rating in (2, 8, 9, 10)}
    assert hp == {2: 7, 8: 2, 9: 2, 10: 2}
    assert Edge().bleeding_hp(IMP, "bleeding") == 5


def test_only_a_point_under_the_bleeding_treatment_changes_bleeding():
    assert Edge(9).bleeding_hp(CUT, "bleeding") is None
    assert Edge(9).bleeding_hp(IMP, "size-matters") is None


def test_no_cutting_maces():
    require_a_blade(Edge(6), [CR, CUT])
    require_a_blade(Edge(armor_piercing=2), [CR])
    with pytest.raises(GlaiveError, match="no cutting maces"):
        require_a_blade(Edge(6), [CR])


def test_a_many_bladed_mace_cuts_at_plus_one_and_half_penetration():
    assert many_bladed(Blow(Dice(2), CR)) == Blow(Dice(2, 1), CUT, Fraction(1, 2))
    assert many_bladed(Blow(Dice(2), IMP)) == Blow(Dice(2), IMP)


@pytest.mark.parametrize("ratings", [(0, 0), (11, 0), (4, 8), (4, -1)])
def test_ratings_off_the_scale_are_refused(ratings):
    with pytest.raises(GlaiveError, match="per 2d"):
        Edge(*ratings)
