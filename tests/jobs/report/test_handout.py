from dataclasses import fields, replace
from fractions import Fraction
from typing import get_args

import pytest

from glaive_gcs.core.rules.ruleset import Options, Ruleset
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.jobs.report.handout import glaive_chapters
from tests.cli.running import save
from tests.formats.gcs.builders import item, sheet
from tests.jobs.report.pages import page_for, parse, texts, write_page


@pytest.fixture
def handout(tmp_path):
    def under(settings):
        (tmp_path / "glaive.toml").write_text(settings, encoding="utf-8")
        topics = page_for(tmp_path, sheet()).xpath("//div[@class='topic']")
        return {texts(it, "p/b")[0][:-1]: " ".join(texts(it, "p | .//td")) for it in topics}

    return under


def other_values(option):
    if isinstance(option.default, str):
        return [each for each in get_args(option.type) if each != option.default]
    return {"most_hands": [3], "max_armor_thickness": [Fraction(2)]}.get(option.name, [True])


@pytest.mark.parametrize("option", fields(Options), ids=lambda option: option.name)
def test_every_value_of_every_option_changes_what_players_are_told(option):
    settings = [replace(Options(), **{option.name: value}) for value in other_values(option)]
    told = {repr(glaive_chapters(Ruleset("3e", each))) for each in (Options(), *settings)}
    assert len(told) == 1 + len(settings)


@pytest.mark.parametrize(
    ("rule", "words"),
    [("simple", "counts as 12"), ("advanced", "only the extra injury"), ("off", "is none")],
)
def test_the_impaling_limit_is_the_one_in_force(handout, rule, words):
    assert words in handout(f'[options]\nimpaling_limit = "{rule}"')["Impaling limit"]


def test_detailed_readying_is_explained_only_where_it_is_used(handout):
    assert "-2" not in handout("")["Ready"]
    detailed = '[options]\nreadying = "detailed"\n'
    assert "attack or parry at -2" in handout(detailed)["Ready"]
    assert "removes 4" in handout(detailed)["Ready"]
    assert "removes a third" in handout(detailed + 'skill_recovery = "ready-step"')["Ready"]


@pytest.mark.parametrize("rule", HOUSE_RULES.names)
def test_each_house_rule_adds_a_chapter_and_replaces_nothing(handout, rule):
    plain, told = handout(""), handout(f'house = ["{rule}"]')
    assert told.items() > plain.items()
    assert len(told) - len(plain) >= 4


def test_edges_gives_the_method_in_force(handout):
    usual = handout('house = ["edges"]')
    assert "+60%" in usual["Wounding"]
    chosen = handout('house = ["edges"]\n[edges]\nmethod = "armor-as-dice"\nimpaling = "bleeding"')
    assert "+4/2d" in chosen["Wounding"]
    assert "bleeding" in chosen["Points"]
    assert "bleeding" not in usual["Points"]


def test_smithing_lists_the_campaigns_own_metals(handout):
    settings = 'house = ["smithing"]\n[smithing.materials.mithril]\nweight_percent = -30'
    assert handout(settings)["Metals"].endswith("mithril -30% 0 0% 0")


def test_players_are_told_which_attacks_keep_stock_figures(handout):
    assert "Unchanged" not in handout("")
    assert handout('keep_stock = ["unarmed", "bows"]')["Unchanged"].endswith("unarmed, bows.")


def test_a_limit_of_zero_is_a_limit(handout):
    assert "more than 0 s" in handout("[check.limits]\nmax_ready_seconds = 0")["Readying"]


def test_each_campaign_has_its_own_handout(tmp_path):
    for folder in ("all/east", "all/west"):
        save(tmp_path / folder / "hero.gcs", sheet(item("Rope")))
    settings = 'edition = "3e"\n[check.limits]\nmax_damage = "3d+2"\n'
    (tmp_path / "all/west/glaive.toml").write_text(settings, encoding="utf-8")
    page = parse(write_page(tmp_path, tmp_path / "all"))
    east, west = texts(page, "//*[@id='rules']/section")
    assert texts(page, "//*[@id='rules2']/header//p") == ["GLAIVE 3e · west/glaive.toml"]
    assert ("3d+2" in west, "Lifting ST" in west) == (True, True)
    assert ("3d+2" in east, "Lifting ST" in east) == (False, False)
    assert page.xpath("//article[2]//a/@href")[0] == "#rules2"


def test_it_tells_of_no_rule_for_a_kind_that_is_kept(handout):
    assert "bow" in handout("")["Already in your figures"]
    assert "bow" not in handout('keep_stock = ["bows"]')["Already in your figures"]


def test_thick_armor_is_told_in_multiples(handout):
    assert "× 2 as thick as suits your size costs -1 DX, and × 5 costs -2" in handout("")["Armor"]
