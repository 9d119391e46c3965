"""Each claim of the handout: its words are there, and `hit` does what a player who reads them does.

The expected injuries are rolled out here die by die, by those words alone.
"""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil

import pytest

from tests.cli.running import run_json, save
from tests.formats.gcs.builders import item, melee, ranged, sheet
from tests.jobs.report.pages import page_for, texts

EDGES = 'house = ["edges"]\n'
BY_DICE = EDGES + 'edges.method = "armor-as-dice"\n'


class Campaign:
    def __init__(self, folder, settings, root=None):
        self.config = folder / "glaive.toml"
        self.config.write_text(settings, encoding="utf-8")
        self.page = page_for(folder, root or sheet())
        self.sheet = save(folder / "pc.gcs", root or sheet())
        self.topics = {
            texts(topic, "p/b")[0][:-1]: topic for topic in self.page.xpath("//div[@class='topic']")
        }

    def says(self, topic, *claims):
        text = " ".join(texts(self.topics[topic], "p"))
        assert [claim for claim in claims if claim not in text] == []

    def table(self, topic):
        """Each column's first cell, under its heading."""
        return dict(
            zip(*(texts(row, "*") for row in self.topics[topic].xpath(".//tr")), strict=True)
        )

    def hit(self, *arguments):
        return run_json("hit", *arguments, "--config", self.config)

    def injuries(self, *arguments):
        return {each["injury"]: each["chance"] for each in self.hit(*arguments)["distribution"]}


@pytest.fixture
def under(tmp_path):
    return lambda settings, root=None: Campaign(tmp_path, settings, root)


def rolls(dice, add=0):
    return [sum(faces) + add for faces in product(range(1, 7), repeat=dice)]


def odds(injuries):
    injuries = [max(each, 0) for each in injuries]
    return pytest.approx({each: n / len(injuries) for each, n in Counter(injuries).items()})


def stabber(under, settings, length):
    """Thrust at 4/5 of ST 30 is 2d+1, and half a pound adds 1."""
    settings += f'\nitems.Spike.length = "{length}"'
    spike = item("Spike", "0.5 lb", melee("thr", "0", "imp", "Knife"))
    campaign = under(settings, sheet(spike, st=30))
    assert campaign.hit(campaign.sheet)["damage"] == "2d+2"
    return campaign, " ".join(texts(campaign.page, "//article"))


@pytest.mark.parametrize(
    ("length", "limit", "most"), [("1 ft", "limit 2d", 12), ("3 in", "limit 1d-3", 3)]
)
def test_the_simple_impaling_limit_caps_the_roll(under, length, limit, most):
    campaign, cards = stabber(under, "", length)
    campaign.says("Impaling limit", f"“{limit}”", f"above {most} counts as {most}")
    assert limit in cards
    expected = odds(2 * (min(roll, most) - 1) for roll in rolls(2, 2))
    assert campaign.injuries(campaign.sheet, "--dr", 1) == expected


def test_a_limit_that_no_roll_passes_is_not_shown(under):
    campaign, cards = stabber(under, "", "2 ft")
    campaign.says("Impaling limit", "cannot pass is not shown")
    assert "limit 4d" not in cards
    assert campaign.injuries(campaign.sheet) == odds(2 * roll for roll in rolls(2, 2))


@pytest.mark.parametrize(
    ("length", "limit", "most"), [("1 ft", "limit +1d", 6), ("6 in", "limit +1d-3", 3)]
)
def test_the_advanced_impaling_limit_caps_the_extra_injury(under, length, limit, most):
    campaign, cards = stabber(under, 'options.impaling_limit = "advanced"', length)
    campaign.says("Impaling limit", f"“{limit}” is +{most}", "Double the limit in the vitals")
    campaign.says("Impaling limit", "wound for 8", "for 11", "the skull and eyes have none")
    assert limit in cards
    through = [roll - 2 for roll in rolls(2, 2)]
    for location, dr, injury in (
        ("torso", 2, lambda damage: damage + min(damage, most)),
        ("vitals", 2, lambda damage: damage + min(2 * damage, 2 * most)),
        ("skull", 0, lambda damage: 4 * damage),  # It has DR 2 of its own.
        ("eye", 2, lambda damage: 4 * damage),
    ):
        found = campaign.injuries(campaign.sheet, "--dr", dr, "--location", location)
        assert found == odds(map(injury, through))


def test_with_no_impaling_limit_a_stab_does_all_its_damage(under):
    campaign, _ = stabber(under, 'options.impaling_limit = "off"', "3 in")
    campaign.says("Impaling limit", "its full damage")
    assert campaign.injuries(campaign.sheet) == odds(2 * roll for roll in rolls(2, 2))


def test_the_card_has_the_dice_and_the_skill_penalty_that_hit_uses(under):
    """Wield ST 24 is between 1.5 and 2 times Load ST 14.5, for -2."""
    club = item("Club", "8 lb", melee("sw", "1", "cr", calc={"level": 12}))
    campaign = under("", sheet(club, st=12))
    campaign.says("Damage", "Roll the large figure")
    campaign.says("Skill", "“skill -2” is a penalty")
    blow = campaign.hit(campaign.sheet, "--defense", 9)
    assert texts(campaign.page, "//p[@class='roll']/b") == [f"{blow['damage']} cr"]
    assert "skill -2" in texts(campaign.page, "//article")[0]
    assert blow["skill"] == 10


@pytest.mark.parametrize("edition", ["3e", "4e"])
def test_snap_shot_is_only_for_third_edition(under, edition):
    campaign = under(f'edition = "{edition}"', sheet(item("Longbow", "3 lb", ranged())))
    told, card = texts(campaign.topics["Range"], "p")[0], texts(campaign.page, "//article//dt")
    assert ("SS" in told, "SS" in card) == (edition == "3e", edition == "3e")


def test_the_percentage_is_added_to_what_gets_past_dr(under):
    campaign = under(EDGES)
    campaign.says("Wounding", "At +60%, a roll of 11 against DR 4 leaves 7, and wounds for 11")
    assert campaign.injuries("11 cut", "--dr", 4) == {11: 1}
    expected = odds((roll - 4) * 170 // 100 for roll in rolls(3))
    assert campaign.injuries("3d cut (+70%)", "--dr", 4) == expected


@pytest.mark.parametrize(
    ("settings", "even", "keener", "on_the_neck"),
    [(EDGES, "+100%", "+140%", odds(roll * 24 // 10 for roll in rolls(2))),
     (BY_DICE, "+7/2d", "+10/2d", odds(rolls(4, 3)))],
)  # fmt: skip
def test_the_skull_eyes_and_neck_keep_their_multipliers(under, settings, even, keener, on_the_neck):
    campaign = under(settings)
    campaign.says("Sharpness", "keep their × 4", f"use × 2 unless your edge is above {even}")
    for location, own_dr in (("skull", 2), ("eye", 0)):
        expected = odds(4 * (roll - own_dr) for roll in rolls(2))
        assert campaign.injuries(f"2d cut ({keener})", "--location", location) == expected
    for edge in ("", f"({even})"):
        doubled = odds(2 * roll for roll in rolls(2))
        assert campaign.injuries(f"2d cut {edge}", "--location", "neck") == doubled
    assert campaign.injuries(f"2d cut ({keener})", "--location", "neck") == on_the_neck


def test_pierced_dr_rounds_up(under):
    campaign = under(EDGES)
    campaign.says("Armor piercing", "With “DR × 4/7”, DR 8 counts as 5", "an armor divisor too")
    for dr in range(1, 15):
        left = 20 - ceil(Fraction(4 * dr, 7))
        assert campaign.injuries("20 cr", "--dr", dr, "--piercing", 3) == {left: 1}
    assert campaign.injuries("20(2) cr", "--dr", 5) == {17: 1}


def test_the_armors_dice_come_off_the_blows(under):
    campaign = under(BY_DICE)
    campaign.says("Wounding", "any blow", "3d against DR 4 leaves 2d-1, and wounds for 2d+3")
    campaign.says("Wounding", "3d+1 at +5/2d wounds for 5d+1", "add 2d for each 7")
    assert campaign.injuries("3d cut", "--dr", 4) == odds(rolls(2, 3))
    assert campaign.injuries("3d+1 cut (+5/2d)") == odds(rolls(5, 1))
    table = campaign.table("Wounding")
    for dr in range(1, 11):
        dice, _, add = table[str(dr)].rpartition("d")
        for more in (0, 1):
            left = rolls(5 - int(dice or 0) - 2 * more, -int(add or 0))
            assert campaign.injuries("5d cr", "--dr", dr + 7 * more) == odds(left)


def test_a_roll_that_armor_stops_gains_nothing(under):
    campaign = under(BY_DICE)
    campaign.says("Wounding", "if that is above 0, add half of your rating for each die")
    expected = odds(roll + 2 if roll > 0 else 0 for roll in rolls(1, -3))
    assert campaign.injuries("2d cut", "--dr", 6) == expected


def test_piercing_comes_off_the_armors_dice(under):
    campaign = under(BY_DICE)
    campaign.says("Armor piercing", "“DR -3/2d”", "DR 8 is 2d-2", "divides DR first, rounding up")
    assert campaign.injuries("3d cr", "--dr", 8, "--piercing", 3) == odds(rolls(1, 2))
    assert campaign.injuries("3d(2) cr", "--dr", 15, "--piercing", 3) == odds(rolls(1, 2))


def test_some_blows_are_rolled_before_armor(under):
    campaign, _ = stabber(under, BY_DICE, "1 ft")
    campaign.says("Rolling first", "an impaling limit", "6d×2", "a seventh, to the nearest tenth")
    expected = odds(2 * (min(roll, 12) - 4) for roll in rolls(2, 2))
    assert campaign.injuries(campaign.sheet, "--dr", 4) == expected
    expected = odds((2 * roll - 4) * 16 // 10 for roll in rolls(2))
    assert campaign.injuries("2dx2 cut", "--dr", 4) == expected


def test_what_a_sharp_point_does(under):
    campaign = under(EDGES)
    campaign.says("Points", "as usual, however sharp")
    assert campaign.injuries("5 imp", "--edge", 10) == {10: 1}

    campaign = under(EDGES + 'edges.impaling = "bleeding"')
    campaign.says("Points", "as usual", "“bleeding -1 per 3 HP”")
    blow = campaign.hit("5 imp", "--edge", 6)
    assert (blow["mean"], blow["bleeding_hp"]) == (10, 3)

    campaign = under(EDGES + 'edges.impaling = "size-matters"')
    campaign.says("Points", "ordinary one is +100%", "skull, eyes, vitals and limbs keep")
    assert campaign.injuries("10 imp") == {20: 1}
    for location, injury in {"torso": 24, "skull": 32, "eye": 40, "vitals": 30, "arm": 10}.items():
        assert campaign.injuries("10 imp (+140%)", "--location", location) == {injury: 1}
