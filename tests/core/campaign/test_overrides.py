import tomllib
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.campaign.writing import item_heading, setting_line
from glaive_gcs.core.catalog.gear import CharacterOverride, ItemOverride
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.weapon import Balance, Feature

LAYERS = """\
[items."Épée longue"]
length = 3
weight = 3
legwork = true
[characters."D'Artois"]
combat_st = 12.5
[characters."D'Artois".items."Épée longue"]
length = 4
weight = 4
legwork = false
"""


def test_the_more_particular_override_wins_field_by_field(load):
    campaign, sword = load(LAYERS), Item("Épée longue", stored_override={"weight": 5})
    assert campaign.item_override("Ann", sword) == ItemOverride(length=3, weight=5, legwork=True)
    his = campaign.item_override("D'Artois", sword)
    assert his == ItemOverride(length=4, weight=5, legwork=False)
    assert campaign.item_override("D'Artois", Item("Épée")) == ItemOverride()


def test_names_match_whatever_their_case_spacing_or_composition(load):
    campaign = load(LAYERS)
    assert campaign.item_override(" d’artois", Item("E\u0301PE\u0301E \xa0Longue ")).length == 4
    assert campaign.character_override("D'ARTOIS") == CharacterOverride(combat_st=Fraction(25, 2))
    assert campaign.character_override("Ann") == CharacterOverride()


def test_each_override_is_listed_with_its_owner(load):
    campaign = load(LAYERS)
    items = [(entry.character, entry.item) for entry in campaign.item_entries]
    assert items == [(None, "Épée longue"), ("D'Artois", "Épée longue")]
    assert [each.character for each in campaign.character_entries] == ["D'Artois"]


def test_a_stored_override_is_read_exactly_from_jsons_floats():
    item = Item("Axe", stored_override={"weight": 0.1, "hands": 2.0, "length": None})
    assert Campaign().item_override("Ann", item) == ItemOverride(weight=Fraction(1, 10), hands=2)


@pytest.mark.parametrize(
    ("stored", "remedy"),
    [({"lenght": 3}, "did you mean length?"), ({"weight": 10**400}, "weight: should be from")],
)
def test_a_bad_stored_override_names_the_item(stored, remedy):
    with pytest.raises(GlaiveError, match='the correction to "Great Axe"') as refusal:
        Campaign().item_override("Ann", Item("Great Axe", stored_override=stored))
    assert remedy in refusal.value.problem


def override_lines(name, override):
    settings = (setting_line(*each) for each in override.as_keys().items())
    return "\n".join([item_heading(name), *settings])


def test_the_lines_to_paste_are_plain():
    override = ItemOverride(length=Fraction(5, 2), balance=Balance.SEMI)
    lines = override_lines("Axe", override).splitlines()
    assert lines == ['[items."Axe"]', 'length = "2.5 ft"', 'balance = "semi"']


def test_pasted_lines_give_the_override_back(load):
    name = 'Bob\'s 6" \\ "Zweihänder"]\n[options]\x1b'
    override = ItemOverride(
        like='6" Knife',
        weight=Fraction(5, 4),
        missile_weight=Fraction(1, 16),
        balance=Fraction(7, 4),
        features=frozenset({Feature.TONFA, Feature.CLUMSY}),
        made_for_sm=-2,
        legwork=False,
    )
    assert load(override_lines(name, override)).item_override("Ann", Item(name)) == override


@given(st.text())
def test_the_lines_are_right_for_any_name(name):
    lines = override_lines(name, ItemOverride(hands=2))
    assert tomllib.loads(lines) == {"items": {name: {"hands": 2}}}
    assert all(line.isprintable() for line in lines.split("\n"))
