import pytest

from tests.formats.gcs.builders import broadsword, item, melee, sheet

# ST 14, one hand: thrust at ST 11 is 1d-1, and 5 lb over 5 ft adds 5 to a swing, 3 to a thrust.
SWORD = item("Thrusting Bastard Sword", "5 lb", melee(), melee("thr", "2", "imp"))
MACE = item("Mace", "5 lb", melee("sw", "3", "cr", "Axe/Mace"))


def modes(record):
    return record["items"][0]["modes"]


def test_the_blow_stays_and_an_ordinary_edge_is_four(show):
    assert modes(show(sheet(SWORD, st=14)))[0]["damage"] == "2d+1"
    swing, thrust = modes(show(sheet(SWORD, st=14), "edges"))
    assert swing["damage"] == "2d+1"
    assert swing["house"]["edges"] == {
        "notation": "2d+1 cut (+60%)",
        "sharpness": 4,
        "injury_dice": None,
        "injury_method": "percentage",
        "extra_injury_percent": 60,
    }
    assert "house" not in thrust


@pytest.mark.parametrize(
    ("impaling", "expected"),
    [
        ("bleeding", {"notation": "1d+2 imp", "bleeding_hp": 2}),
        ("size-matters", {"notation": "1d+2 imp (+8/2d)", "injury_dice": "1d+6"}),
    ],
)
def test_the_campaign_chooses_what_a_sharp_point_does(show, impaling, expected):
    config = f'edges = {{ impaling = "{impaling}", method = "armor-as-dice" }}\n'
    config += 'items."Thrusting Bastard Sword".sharpness = 8'
    _, thrust = modes(show(sheet(SWORD, st=14), "edges", config=config))
    assert expected.items() <= thrust["house"]["edges"].items()


@pytest.mark.parametrize("rating", [3, -3])
def test_armor_piercing_gives_the_articles_divisor(show, rating):
    config = f"items.Mace.armor_piercing = {rating}"
    (swing,) = modes(show(sheet(MACE, st=14), "edges", config=config))
    assert swing["house"]["edges"]["armor_divisor"] == 1.75


def test_a_rating_can_be_written_in_the_name(show):
    swing = modes(show(sheet(broadsword("Broadsword (+6/2d)")), "edges"))[0]
    assert swing["house"]["edges"]["sharpness"] == 6


def test_a_mace_cuts_only_if_it_is_many_bladed(show):
    sharpened = show(sheet(MACE, st=14), "edges", config="items.Mace.sharpness = 6")
    assert "no cutting maces" in sharpened["items"][0]["house"]["edges"]["faults"][0]
    assert "house" not in modes(sharpened)[0]

    (swing,) = modes(show(sheet(MACE, st=14), "edges", config="items.Mace.many_bladed = true"))
    assert (swing["damage_type"], swing["bonus"], swing["armor_divisor"]) == ("cut", 1, 0.5)


def test_its_keys_do_nothing_while_the_rule_is_off(show):
    config = "items.Mace = { many_bladed = true, armor_piercing = 2, quality = 'fine' }"
    assert show(sheet(MACE), config=config) == show(sheet(MACE))
