"""Each claim of the handout: its words are there, and `hit` does what a player who reads them does.

The expected injuries are rolled out here die by die, by those words alone.
"""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil

import pytest

from tests.cli.running import run, run_json, save
from tests.formats.gcs.builders import armor, dr_bonus, item, melee, ranged, sheet, trait
from tests.jobs.report.pages import page_for, texts

EDGES = 'house = ["edges"]\n'
CINEMATIC = 'house = ["cinematic"]'
LAYERED = 'house = ["layered-armor"]'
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


def test_attack_and_defense_are_a_quick_contest(under):
    campaign = under(CINEMATIC)
    campaign.says(
        "Landing a blow", "make your roll and beat the defender's margin", "a tie goes to"
    )
    wins = [12 - ours >= 0 and 12 - ours > 10 - theirs for ours in rolls(3) for theirs in rolls(3)]
    blow = campaign.hit("1d", "--skill", 12, "--defense", 10)
    assert blow["chance_to_land"] == pytest.approx(sum(wins) / len(wins))


def test_random_hits_follow_the_table(under):
    campaign = under(CINEMATIC)
    campaign.says("Random hits", "Nobody can hit a hand or a foot")
    chances = {}
    for span, location in campaign.table("Random hits").items():
        low, high = (int(span.split("–")[end]) for end in (0, -1))
        chances[location] = sum(low <= roll <= high for roll in rolls(3)) / 216
    spots = campaign.hit("1d", "--location", "random")["locations"]
    assert {each["location"]: each["chance"] for each in spots} == pytest.approx(chances)
    for location in ("hand", "foot"):
        assert run("hit", "1d", "--location", location, "--house=cinematic").exit_code == 2


def test_what_a_weapon_master_trades_skill_for(under):
    gear = (
        item("Broadsword", "3 lb", melee()),
        item("Maul", "12 lb", melee("sw", "4", "cr", "Two-Handed Axe/Mace", strength="13‡")),
        item("Longbow", "3 lb", ranged()),
    )
    claws = trait("Claws", weapons=[melee("thr", "-1", skill="Brawling", usage="Punch")])
    traits = [trait("Weapon Master"), trait("Speed-Load", levels=3), claws]
    campaign = under(CINEMATIC, sheet(*gear, st=14, traits=traits))
    campaign.says("Weapon Master (20 points)", "-3 to all attacks for each extra", "-2 for each +1")
    campaign.says("Weapon Master (20 points)", "below 3", "readying strikes only once", "Natural")
    campaign.says("Speed-Load (5 points a level)", "a turn sooner per level", "spare levels")

    def is_allowed(weapon, *flags):
        return (
            run(
                "hit", campaign.sheet, "--weapon", weapon, "--skill", 14, "--defense", 9, *flags
            ).exit_code
            == 0
        )

    flags = ("--weapon=sword", "--skill=14", "--defense=9", "--attacks=3", "--extra-damage=2")
    blow = campaign.hit(campaign.sheet, *flags)
    assert (blow["skill"], blow["attacks"], blow["damage"]) == (4, 3, "2d+2")
    assert not is_allowed("sword", "--attacks=5")
    assert (is_allowed("maul", "--extra-damage=1"), is_allowed("maul", "--attacks=2")) == (
        True,
        False,
    )
    assert (is_allowed("claws"), is_allowed("claws", "--extra-damage=1")) == (True, False)
    # Two levels load the bow, and the third is spare.
    assert (is_allowed("bow", "--attacks=2"), is_allowed("bow", "--attacks=3")) == (True, False)


def wearing(under, *materials, location="torso", more="", **keys):
    """Each material is a piece of that name, with stock DR 4."""
    pieces = (armor(material, "10 lb", 4, location, "abdomen") for material in materials)
    settings = "".join(f'\nitems."{each}".material = "{each}"' for each in materials)
    return under(f"{LAYERED}{settings}\n{more}", sheet(*pieces, **keys))


def dr_met(campaign, kind, *flags):
    return campaign.hit(f"1d {kind}", "--target", campaign.sheet, *flags)["dr"]


@pytest.mark.parametrize(
    ("materials", "hide", "drs"),
    [
        (["riveted mail"], 0, [5, 1, 2, 8]),
        (["light cloth"], 0, [0, 0, 1, 1]),
        # The article's knight, with a hide of DR 1.
        (["quilt", "riveted mail", "medium plate"], 1, [12, 8, 10, 18]),
    ],
)
def test_the_drawing_has_the_four_drs_that_hit_uses(under, materials, hide, drs):
    campaign = wearing(under, *materials, traits=[trait("Hide", dr_bonus(hide, "torso"))])
    campaign.says("When you are hit", "impaling, burning, crushing and cutting", "Mail is 5/1/2/8")
    campaign.says("Layers", "Their DR adds up")
    campaign.says("Other damage", "Piercing, corrosion, fatigue and toxic damage meet the first")
    assert [dr_met(campaign, kind) for kind in ("imp", "burn", "cr", "cut")] == drs
    assert {dr_met(campaign, kind) for kind in ("pi", "pi++", "cor", "fat", "tox")} == {drs[0]}
    assert texts(campaign.page, "//*[@class='small kinds']") == ["/".join(map(str, drs))]
    totals = "torso: DR imp {}, burn {}, cr {}, cut {}".format(*drs)
    assert totals in texts(campaign.page, "//p[@class='totals']")[0]


def test_a_card_has_the_pieces_own_drs_on_locations_that_the_body_has(under):
    campaign = wearing(under, "riveted mail")
    (card,) = texts(campaign.page, "//div[@class='piece']/p")
    assert card == "torso: DR imp 5, burn 1, cr 2, cut 8"
    stock = under("", sheet(armor("Cuirass", "10 lb", 4, "torso", "abdomen")))
    assert "abdomen" not in texts(stock.page, "//article")[0]


def test_pd_is_not_added_to_a_defense(under):
    """Basic Speed 5 gives Dodge 8, and plate has PD 4."""
    campaign = wearing(under, "thin plate")
    campaign.says("Passive defense", "not added")
    assert campaign.hit("1d cut", "--target", campaign.sheet, "--skill", 12)["defense"] == 8


@pytest.mark.parametrize("location", ["arm", "leg", "groin"])
@pytest.mark.parametrize(("material", "own"), [("thin plate", 6), ("rigid leather", 4)])
def test_a_gap_takes_off_the_rigid_piece(under, location, material, own):
    campaign = wearing(under, "quilt", material, location=location)
    campaign.says("Gaps", "Plate and rigid leather leave gaps on the arms, legs and groin")
    campaign.says("Gaps", "at -4, in place of", "on a 1 on 1d", "take off that piece's DR")
    blow = ("1d cut", "--target", campaign.sheet, "--location", location, "--skill", 12)
    spots = [(each["dr"], each["chance"]) for each in campaign.hit(*blow)["locations"]]
    assert spots == [(2 + own, pytest.approx(5 / 6)), (2, pytest.approx(1 / 6))]
    aimed = campaign.hit(*blow, "--gap")
    assert (aimed["dr"], aimed["skill"]) == (2, 8)


def test_scale_has_no_gaps_and_articulated_plate_only_weaker_joints(under):
    campaign = wearing(under, "scale", location="arm")
    campaign.says("Gaps", "scale does not", "Articulated plate has no gaps", "1 less DR")
    assert dr_met(campaign, "cut", "--location=arm") == 6
    jointed = 'items."thin plate".articulated = true'
    campaign = wearing(under, "thin plate", location="arm", more=jointed)
    assert dr_met(campaign, "cut", "--location=arm", "--gap") == 5
