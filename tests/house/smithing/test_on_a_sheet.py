"""Forged gear in play: what `show`, `hit` and `check` make of it, before and after converting."""

import json

import pytest

import glaive_gcs
from glaive_gcs import GlaiveError
from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.house.smithing.handout import chapter
from tests.cli.running import run, save
from tests.formats.gcs.builders import (
    armor,
    broadsword,
    dr_bonus,
    item,
    modifier,
    sheet,
    skill,
    to_bytes,
)
from tests.house.modifiers import picked
from tests.house.smithing.test_table import (
    AXE,
    BLADE,
    BOW,
    MAIL,
    ON,
    ROUTES,
    SHIELD,
    Order,
    converted,
    figures,
    stock,
    through_a_library,
    wielding,
    words_on,
)
from tests.jobs.check.campaign import found, one
from tests.outside import needs_gcs, resave_with_gcs

pytestmark = [
    pytest.mark.usefixtures("in_empty_folder"),
    pytest.mark.filterwarnings("ignore:.*its rules change"),
]


def shown(root, config=ON):
    return glaive_gcs.show(to_bytes(root), config=config.encode())[0]["items"][0]


def resaved(tmp_path, root):
    path = save(tmp_path / "pcs" / "pc.gcs", root)
    resave_with_gcs(path.parent)
    return json.loads(path.read_bytes())


def ring(name, *powers, **keywords):
    made = glaive_gcs.forge("jewelry", name=name, power=powers, skill=40, library="eqp", **keywords)
    return json.loads(made)["rows"][0]


def test_the_articles_ring():
    """Skill 33 in jewelry makes a ring that lets its wearer not breathe, in at least 8 hours."""
    plan = glaive_gcs.forge("jewelry", skill=33, power=["Doesn't Breathe=20"], price=50)
    assert (plan["power_points"], plan["cost"], plan["hours"]) == (4, 50, 0.05 * 16 * 4**2)
    with pytest.raises(GlaiveError, match="need skill 33, not 32"):
        glaive_gcs.forge("jewelry", skill=32, power=["Doesn't Breathe=20"])
    assert "Gives Doesn't Breathe while it is worn" in words_on(ring("Ring", "Doesn't Breathe=20"))


def test_a_jeweler_makes_jewelry():
    jeweler = to_bytes(sheet(skills=[skill("Jeweler", 20, "iq/h"), skill("Smith", 40, "iq/a")]))
    assert glaive_gcs.forge("jewelry", smith=jeweler)["skill"] == 14


def test_powers_cost_the_sum_of_their_character_points():
    plan = glaive_gcs.forge("jewelry", skill=30, power=["Night Vision=2", "Catfall=3"])
    assert plan["power_points"] == 1


def test_jewelry_counts_among_items_of_power():
    tolerant = ring("Signet", "Catfall=10", quality="very-fine", enhance=["tolerance=3"])
    amulet = item("Amulet", modifiers=picked("Jewelry", "Item of Power 1 (@Advantage@)"))
    assert one(sheet(tolerant, amulet), ON, "intolerant-item")["item"] == "Amulet"
    assert found(sheet(tolerant, amulet | {"equipped": False}), ON, "intolerant-item") == []
    config = ON + 'items.Torc.powers = ["Luck=15"]'
    assert one(sheet(tolerant, item("Torc")), config, "intolerant-item")["item"] == "Torc"


def test_a_powers_name_stays_text():
    assert "<" not in ring("Ring", "<script>1</script>=5")["local_notes"]


def from_a_campaigns_library():
    return through_a_library(broadsword(), ON + 'items.Broadsword.enhancements = ["less-weight=2"]')


@pytest.mark.parametrize(
    "made",
    [Order(BLADE, "very-fine", enhancements=("less-weight=2",)).entry, from_a_campaigns_library],
)
def test_a_forged_entry_follows_a_later_weight_modifier(made):
    entry, heavy = made(), modifier("Heavy", weight="x2", weight_type="to_base_weight")
    assert shown(sheet(entry))["weight_lb"] == 2.1
    assert shown(sheet(entry | {"modifiers": [heavy]}))["weight_lb"] == 4.2


def test_a_modifier_adds_to_what_an_entry_was_forged_with():
    order = Order(BLADE, "very-fine", enhancements=("reach",), modifiers=("Extra Reach +1",))
    assert shown(sheet(order.with_modifiers(order.entry())))["modes"][0]["reach"] == 3


def test_forge_says_that_a_mapping_gave_the_figures():
    assert glaive_gcs.forge("melee", like="Axe", skill=12)["item"]["basis"] == "mapping"
    assert glaive_gcs.forge("melee", like="Axe", length=3, skill=12)["item"]["basis"] == "override"


@pytest.mark.parametrize(("typed", "expected"), [(4, 6), (6, 6)])
def test_armor_that_is_very_fine_by_name_has_its_dr_once(typed, expected):
    mail = armor("Very Fine Mail Shirt", "16 lb", typed, "torso")
    assert shown(sheet(mail))["dr"] == {"torso": expected}


def test_quality_in_a_name_is_not_taken_for_a_penalty_in_its_damage():
    assert shown(sheet(stock(BLADE) | {"description": f"Very Fine {BLADE}"}))["warnings"] == []


def test_faster_loading_counts_once():
    order = Order(BOW, modifiers=("Faster Loading +1",))
    assert shown(ROUTES["modifier"](order))["modes"][0]["house"]["smithing"] == {"ready_turns": 1}


GUARDED = [
    (Order(BLADE, enhancements=("parry",), modifiers=("Better Parry +1 (from 0 to +1)",)), 1),
    (Order(SHIELD, enhancements=("db",), modifiers=("Extra DB +1",)), 1),
]


# Until GCS saves it, a sheet that has gained a modifier still states its old Parry.
@pytest.mark.parametrize(
    "route", [each for each in ROUTES if each != "modifier on a converted item"]
)
@pytest.mark.parametrize(("order", "gain"), GUARDED)
def test_hit_defends_with_it_once(route, order, gain):
    def defense(order):
        order = order._replace(quality="very-fine")
        target = to_bytes(ROUTES[route](order))
        return glaive_gcs.hit("2d cut", target=target, skill=12)["defense"]

    assert defense(order) - defense(Order(order.like)) == gain


@needs_gcs
def test_converting_corrects_a_version_that_does_not_fit(tmp_path):
    names = ("Better Parry +1 (from 0 to +1)", "Extra Cutting Damage +1 (all but swings)")
    axe = Order(AXE, modifiers=names).with_modifiers(stock(AXE))
    plain, forged = (
        figures(resaved(tmp_path, converted(wielding(it), ON))) for it in (stock(AXE), axe)
    )
    assert forged == plain | {"unbalanced": False, "swing": plain["swing"] + 1}


@needs_gcs
@pytest.mark.parametrize("route", ["entry, converted", "modifier, converted", "keys"])
def test_forged_dr_stays_on_top_of_layered_armor(tmp_path, route):
    order = Order(
        MAIL, "very-fine", enhancements=("dr=2",), modifiers=("Very Fine Armor", "Extra DR +2")
    )
    rules = 'house = ["smithing", "layered-armor"]\n'
    keys = order.with_keys() * (route == "keys")
    plain = figures(resaved(tmp_path, converted(wielding(stock(MAIL)), rules)))
    forged = figures(resaved(tmp_path, converted(ROUTES[route](order), rules + keys)))
    assert forged["dr"] == plain["dr"] + 4


@needs_gcs
def test_a_live_sheet_asks_for_a_rerun_once_it_gains_a_modifier(tmp_path):
    def reminder(root):
        return resaved(tmp_path, root)["other_equipment"][-1]["calc"]["resolved_notes"]

    root = ROUTES["modifier on a converted item"](Order(BLADE, modifiers=("Sharpness +7",)))
    assert f"Annotate this sheet again, for: {BLADE}" in reminder(root)
    assert "Annotate" not in reminder(converted(root, ON))


@pytest.mark.parametrize(
    "route", [each for each in ROUTES if "converted" in each or each == "keys"]
)
def test_converting_again_changes_nothing(route):
    names = ("Better Parry +2 (from 0U to +1)", "Spirit of the Masters +2", "Deadly Weapon")
    bought = ("parry=2", "spirit-of-the-masters=2", "deadly-weapon")
    once = glaive_gcs.annotate(
        to_bytes(ROUTES[route](Order(AXE, "very-fine", "iron", bought, (), names)))
    )
    assert glaive_gcs.annotate(once) == once


@pytest.mark.parametrize("style", [{"live": True}, {"rows": True}])
def test_strip_takes_back_what_keys_gave(style):
    stock_sheet = to_bytes(sheet(stock(AXE), stock(SHIELD), st=20, skills=[skill("Axe/Mace")]))
    config = ON + Order(AXE, enhancements=("parry",)).with_keys()
    config += Order(SHIELD, enhancements=("db",)).with_keys()
    annotated = glaive_gcs.annotate(stock_sheet, config=config.encode(), **style)
    assert b'"switch_type": "unbalanced"' in annotated
    assert glaive_gcs.strip(annotated) == stock_sheet


def test_sharpness_and_piercing_from_our_modifiers_equal_the_keys(tmp_path):
    edges = 'house = ["edges"]\n'
    keys = edges + "items.Broadsword = { sharpness = 7, armor_piercing = -2 }"
    sharp = sheet(broadsword(modifiers=picked("", "Sharpness +7", "Armor Piercing -2")), st=14)
    keyed = sheet(broadsword(), st=14)
    assert shown(sharp, edges)["modes"] == shown(keyed, keys)["modes"]
    notes = converted(sharp, edges)["equipment"][0]["weapons"][0]["usage_notes"]
    assert "+100%" in notes
    path = save(tmp_path / "pc.gcs", sharp)
    told = run(
        "hit", path, "--weapon=Broadsword", "--mode=sw", "--dr=7", "--house=edges", "--format=json"
    )
    assert json.loads(told.stdout)["notation"].count("(1.4)") == 1


def test_hit_does_what_the_words_on_a_legendary_weapon_say():
    def blow(*bought):
        attacker = to_bytes(wielding(Order(BLADE, "very-fine", enhancements=bought).entry()))
        target = to_bytes(
            sheet(stock(BLADE), armor("Plate", "20 lb", 6, "arm"), skills=[skill("Broadsword", 20)])
        )
        return glaive_gcs.hit(attacker, mode="thrust", target=target, location="arm")

    plain = blow()
    assert blow("treacherous-weapon=1")["defense"] == plain["defense"] - 1
    assert blow("precise-weapon=2")["skill"] == plain["skill"] + 2
    assert blow("localized-damage=2")["mean"] == blow("impaling-damage=2")["mean"] > plain["mean"]


def test_the_handout_gives_the_qualities_that_hit_uses():
    (quality,) = (it for it in chapter(Campaign()).topics if it[0] == "Quality")
    said = {row[0]: row[1:] for row in quality.table.rows}
    for at, grade in enumerate(("fine", "very-fine")):
        mail, blade = (to_bytes(wielding(Order(it, grade).entry())) for it in (MAIL, BLADE))
        dr = glaive_gcs.hit("2d cut", target=mail)["dr"] - 4
        assert said["armor"][at].startswith(f"+{dr} DR")
        plain = to_bytes(wielding(Order(BLADE).entry()))
        means = [glaive_gcs.hit(it, mode="thrust", dr=0)["mean"] for it in (blade, plain)]
        # Impaling doubles the damage.
        assert said["melee"][at].startswith(f"+{round((means[0] - means[1]) / 2)} damage")


def test_a_wiki_page_names_a_rings_power():
    page = glaive_gcs.forge("jewelry", skill=33, power=["Luck=15"], library="md")
    assert b"Gives Luck while it is worn" in page


def test_a_forged_bow_states_what_it_has_no_column_for():
    bow = Order(BOW, "very-fine", enhancements=("bulk=2", "shots")).entry()
    assert "Bulk is the ordinary weapon's +2" in words_on(bow)
    assert "loads in 1 s" in bow["weapons"][0]["usage_notes"]


@needs_gcs
def test_extra_dr_reaches_armor_whose_own_dr_is_in_a_modifier(tmp_path):
    modifiers = [modifier("Torso", dr_bonus(4, "torso")), *picked("Armor", "Extra DR +2")]
    root = converted(sheet(item("Mail", "16 lb", modifiers=modifiers)), ON)
    assert figures(resaved(tmp_path, root))["dr"] == 6


@needs_gcs
@pytest.mark.parametrize(
    ("like", "figure", "gain"), [(BLADE, "swing", 2), (BOW, "shot", 2), (MAIL, "dr", 2)]
)
def test_quality_in_a_name_reaches_a_live_sheet_once(tmp_path, like, figure, gain):
    named = stock(like) | {"description": f"Very Fine {like}"}
    plain, forged = (resaved(tmp_path, converted(wielding(it), ON)) for it in (stock(like), named))
    assert figures(forged)[figure] == figures(plain)[figure] + gain


@pytest.mark.parametrize(("level", "parry"), [(15, 10), (16, 11)])
def test_an_odd_level_of_spirit_of_the_masters_is_no_help_to_parry(level, parry):
    sword = broadsword(modifiers=picked("Melee weapons", "Spirit of the Masters +1"))
    for weapon in sword["weapons"]:
        weapon["parry"] = "0"
    pc = to_bytes(sheet(sword, st=14, dx=level - 1, skills=[skill("Broadsword")]))
    live = glaive_gcs.annotate(pc, live=True, config=ON.encode())
    assert glaive_gcs.hit("2d cut", skill=12, target=live)["defense"] == parry
    assert b"its Parry is 1 less than GCS shows" in live


def test_modifiers_keep_the_ids_that_sheets_know_them_by():
    ids = {
        ("Armor", "Very Fine Armor"): "f4tdV3q19jFWKd_oE",
        ("Armor", "Extra DR +1"): "fPHW1xE2QRBal_YR1",
        ("Shields", "Extra DR +1"): "fLtfLH8v1GM-Te0rx",
        ("Items of power", "Item of Power 3 (@Advantage@)"): "fdGBdX47dvyXBwZfO",
    }
    assert {place: picked(*place)[0]["id"] for place in ids} == ids
