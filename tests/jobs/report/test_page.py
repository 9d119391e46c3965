import pytest

from tests.cli.running import PARTY, SIR_CHARGE
from tests.formats.gcs.builders import (
    armor,
    broadsword,
    dr_bonus,
    item,
    melee,
    modifier,
    ranged,
    sheet,
    trait,
    weapon_bonus,
)
from tests.jobs.report.pages import page_for, parse, texts, write_page


def body_plan(*locations):
    return {"body_type": {"locations": [{"id": name} for name in locations]}}


def badges(page):
    groups = page.xpath("//svg[@class='body']/g")
    return {found[1]: (found[0], *found[2:]) for found in (texts(g, "text") for g in groups)}


def test_a_card_has_the_articles_figures_beside_stock_and_their_working(tmp_path):
    page = parse(write_page(tmp_path, SIR_CHARGE, "--edition", "3e"))
    swing, _, _, thrust = page.xpath("//section[@class='weapon'][1]//div[@class='attack']")
    assert texts(swing, "p/b | dl//dd") == ["2d+1 cut", "1 s", "2", "one-hand"]
    assert "Ready Penalty = 4.29 60 / Load ST 14" in texts(swing, "details//li")
    assert texts(thrust, "p") == ["2d imp stock 1d+3 +0.5 avg"]


def test_the_gauge_and_chart_say_in_words_what_they_show(tmp_path):
    figure = parse(write_page(tmp_path, SIR_CHARGE, "--edition", "3e")).xpath("//figure")[0]
    gauge, chart = figure.xpath("svg/@aria-label")
    assert gauge.startswith("Wield ST 15: slower. Thresholds: at ease to 14, slower to 21")
    assert "from 5 lb: 2d+1, ready 1 s" in chart
    assert texts(figure, "svg[@class='chart']/text[@class='own']") == ["5"]
    assert texts(figure, "p")[0].startswith("0.5 lb lighter: ready 0 s.")


def test_wield_st_exactly_on_a_threshold_is_within_it(tmp_path):
    page = page_for(tmp_path, sheet(broadsword(weight="5 lb"), st=15), "--edition", "3e")
    assert page.xpath("//svg[@class='gauge']/@aria-label")[0].startswith("Wield ST 15: at ease")


def test_an_unusable_weapon_shows_the_weight_that_would_do(tmp_path):
    page = page_for(tmp_path, sheet(broadsword(weight="11 lb")))
    assert texts(page, "//p[@class='roll']/b") == ["unusable", "unusable"]
    assert texts(page, "//figure/p")[0].startswith("1 lb lighter: ")


def test_the_diagram_adds_armor_to_natural_dr_and_leaves_out_what_is_not_worn(tmp_path):
    gear = armor("Coat", "9 lb", 4, "torso"), armor("Spare", "9 lb", 9, "arm", equipped=False)
    page = page_for(tmp_path, sheet(*gear, traits=[trait("Hide", dr_bonus(1, "torso", "leg"))]))
    found = badges(page)
    assert (found["torso"], found["leg"]) == (("5", "1 natural"), ("1", "natural"))
    assert found["arm"] == ("0",)
    assert "torso: Coat 4 + natural 1" in texts(page, "//section[@class='armor']/ul/li")


def test_a_beast_is_drawn_as_one_with_its_odd_parts_beneath(tmp_path):
    plan = body_plan("skull", "face", "neck", "leg", "torso", "tail", "horn")
    page = page_for(tmp_path, sheet(settings=plan, traits=[trait("Hide", dr_bonus(3, "all"))]))
    assert set(badges(page)) == {"skull", "face", "neck", "torso", "leg", "tail"}
    assert "#beast-tail" in page.xpath("//use/@href")
    assert texts(page, "//table[@class='parts']//tr[td]/*") == ["horn", "3", "3"]


@pytest.mark.parametrize(
    "plan",
    [
        "body",
        "eye brain neck face leg torso groin vitals",
        "eye skull neck face leg torso groin foot vitals",
        "eye skull face neck wing torso groin leg foot tail vitals",
        "eye skull neck face leg torso groin arm hand vitals",
        "eye skull face neck arm torso leg foot vitals",
    ],
    ids=["ooze", "spider", "ant", "bird", "centaur", "crab"],
)
def test_a_body_that_we_cannot_draw_gets_a_table(tmp_path, plan):
    beast = sheet(settings=body_plan(*plan.split()), traits=[trait("Hide", dr_bonus(3, "all"))])
    page = page_for(tmp_path, beast)
    assert not badges(page)
    assert set(texts(page, "//table[@class='parts']//th[@scope='row']")) == set(plan.split())
    assert set(texts(page, "//table[@class='parts']//b")) == {"3"}


def test_an_attack_is_not_named_twice(tmp_path):
    kick = trait("Kick", weapons=[melee("thr", "0", "cr", skill="Karate", usage="Kick")])
    page = page_for(tmp_path, sheet(traits=[kick]))
    assert texts(page, "//section[@class='weapon']//*[self::h3 or self::h4]") == [
        "Natural Attacks",
        "Kick",
    ]
    assert texts(page, "//tbody//td[3]/small") == ["Kick"]


def test_stock_attacks_have_their_figures_and_can_be_best(tmp_path):
    beam = ranged(None, "3d", "burn", "Beam Weapons", usage="", range="700/2100", accuracy="12")
    beam["damage"]["armor_divisor"] = 3
    rifle = item("Laser Rifle", "7 lb", beam, melee("thr", "1", "cr", "Staff", usage="Butt"))
    knife = item("Large Knife", "1 lb", ranged("thr", "0", skill="Thrown Weapon", usage="Thrown"))
    saber = item("Force Sword", "2 lb", melee(None, "8d", "burn", "Force Sword"))
    hold = trait("Arms", weapons=[melee(None, "9d", "ctrl", "Wrestling", usage="Grapple")])
    page = page_for(tmp_path, sheet(knife, rifle, saber, traits=[hold]))
    assert texts(page, "//tbody//td[3] | //tbody//td[4]") == [
        "8d burn Force Sword (stock)",
        "3d(3) burn Laser Rifle (stock)",
    ]
    name, damage, figures = texts(page, "//section[@class='stock']//li[1]/*")
    assert (name, damage) == ("Laser Rifle", "3d(3) burn")
    assert figures.startswith("Range 700/2100, Acc 12")


def test_identical_weapons_share_a_card_and_a_better_one_does_not(tmp_path):
    keen = broadsword(features=[weapon_bonus(1)])
    page = page_for(tmp_path, sheet(broadsword(), keen, broadsword(quantity=2)))
    assert texts(page, "//section[@class='weapon']//h3") == ["Broadsword × 3", "Broadsword"]


def test_a_chart_says_what_bonus_it_includes(tmp_path):
    runed = broadsword(modifiers=[modifier("Runes", weapon_bonus(2))])
    with_bonus, plain = texts(page_for(tmp_path, sheet(runed, broadsword())), "//figure/p")
    assert with_bonus.endswith("Includes +2 from Runes.")
    assert "Includes" not in plain


def test_natural_attacks_share_one_card(tmp_path):
    traits = [trait(name, weapons=[melee("thr", skill="Brawling")]) for name in ("Horns", "Tail")]
    page = page_for(tmp_path, sheet(traits=traits))
    assert texts(page, "//section[@class='weapon']//h4") == ["Horns: Thrust", "Tail: Thrust"]


def test_every_reference_is_to_the_page_itself(tmp_path):
    page = parse(write_page(tmp_path, PARTY))
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert set(page.xpath("//@href | //@src")) <= {f"#{name}" for name in ids}
    assert "url(" not in page.xpath("//style")[0].text


def test_house_rules_reach_the_cards_and_the_handout(tmp_path):
    page = parse(write_page(tmp_path, SIR_CHARGE, "--house", "edges", "--house", "layered-armor"))
    assert "2d+1 cut (+60%)" in texts(page, "//p[@class='roll']/b")
    assert "cut 8" in texts(page, "//p[@class='totals']")[0]
    assert texts(page, "//*[@id='rules']//h3//cite") == [
        "Alternate Armor Rules",
        "The Cutting Edge",
    ]


def test_long_weights_are_labelled_every_other_column(tmp_path):
    page = page_for(tmp_path, sheet(broadsword(weight="1234.5 lb"), st=300))
    labels = texts(page, "//svg[@class='chart']/text[@y='66']")
    assert labels == ["434.5", "", "834.5", "", "1234.5", "", "1634.5", "", "2034.5"]
