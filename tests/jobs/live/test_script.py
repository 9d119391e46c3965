"""The scripts in a generated library give what `show` gives, with no GCS at hand."""

import re
from random import Random

import pytest

from tests.formats.gcs.builders import item, melee
from tests.jobs.library.shelves import musket, source
from tests.jobs.live.wielding import Wielder, assert_agree, by_script, live_entries, reweighed

MELEE = (
    *("Thrusting Bastard Sword", "Quarterstaff", "Halberd", "Rapier", "Tonfa", "Brass Knuckles"),
    *("Light Whip, 3 yd", "Whip, 2 yd", "Shortsword", "Maul"),
)
THROWN = ("Dagger", "Throwing Axe", "Spear", "Javelin", "Shuriken", "Atlatl")
SLINGS = ("Sling", "Staff Sling")
BOWS = (
    *("Short Bow (ST 10)", "Longbow (ST 14)", "Composite Bow (ST 10)", "Crossbow (ST 14)"),
    *("Pistol Crossbow (ST 8)", "Prodd (ST 10)"),
)
KINDS = (*MELEE, *THROWN, *SLINGS, *BOWS)

OPTIONS = {
    "sheet_height = true": KINDS[::2],
    "basic_set_damage = true": (*MELEE[:2], *THROWN[:2], *SLINGS),
    "detailed_damage = true": (*MELEE[:3], *THROWN[:2], *SLINGS),
    "specialized_thrust = true": ("Rapier", "Smallsword", "Saber", "Spear", "Javelin", "Atlatl"),
    'readying = "detailed"': MELEE,
    'readying = "round-up"': MELEE,
    'skill_recovery = "percent"\nreadying = "detailed"': MELEE,
    'skill_recovery = "ready-step"\nreadying = "round-up"': MELEE,
    "slow_recovery = true": MELEE,
    "round_up_reach = true": (*MELEE, "Dagger"),
    "lower_thrown_swing = true": THROWN,
    "indirect_fire = true": THROWN,
    "tiny_weapon_range_cut = false": THROWN,
    "simple_sling = true": SLINGS,
    "velocity_cap = false": BOWS,
    "missile_weight = true": BOWS,
    "drag = true": (*THROWN[:2], *SLINGS, *BOWS),
}
CAMPAIGNS = {
    "3e": 'edition = "3e"',
    "edges": 'house = ["edges"]',
    "smithing": """house = ["smithing"]
        options.readying = "detailed"
        [items."Thrusting Bastard Sword"]
        quality = "very-fine"
        enhancements = ["reach", "perfect-balance", "lower-st 2", "cutting-damage"]
        [items."Longbow (ST 14)"]
        enhancements = ["range", "accuracy"]""",
    "overrides": """options.missile_weight = true
        [items]
        "Thrusting Bastard Sword" = { length = "3 ft", features = ["wobbly"] }
        Halberd = { made_for_sm = 1, length = "9 ft" }
        Maul = { made_for_sm = 0, length = "2 ft" }
        "Throwing Axe" = { wield_modifier = 2 }
        Shortsword = { wield_modifier = -2 }
        Atlatl = { missile_weight = "2 lb" }
        Sling = { missile_weight = "3 oz" }
        "Longbow (ST 14)" = { legwork = true, missile_weight = "3 oz" }
        "Short Bow (ST 10)" = { legwork = true, missile_weight = "1 oz" }
        "Crossbow (ST 14)" = { mount = 3, legwork = true }""",
}
USUAL_ST = (6, 8, 9, 10, 11, 12, 14, 17, 21, 30)
SKILLS = ("Bow", "Sling", "Broadsword", "Two-Handed Sword", "Polearm", "Staff")
PROGRESSIONS = ("basic_set", "basic_set", "knowing_your_own_strength", "phoenix_flame_d3")


def someone(random, st):
    dx = random.randint(8, 14)
    return Wielder(
        st=st,
        sm=random.choice((0, 0, 0, 0, -6, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6)),
        dx=dx,
        striking=random.choice((0, 0, 1, 4)),
        lifting=random.choice((0, 0, 3)),
        throwing=random.choice((0, 2)),
        inches=random.choice((0, 48, 63, 72, 96)),
        progression=random.choice(PROGRESSIONS),
        strongbow=random.random() < 0.4,
        skills={name: dx + random.choice((-1, 0, 1, 2, 3, 12)) for name in SKILLS},
    )


def assert_agree_for_many(folder, entries, strengths):
    random = Random(1)
    for st in strengths:
        gear = [reweighed(row, random.choice((1, 1, 1, 0.125, 0.5, 1.25, 2, 8))) for row in entries]
        assert_agree(folder, gear, someone(random, st))


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    return live_entries(tmp_path_factory.mktemp("shelf"))


def test_the_articles_knight_gets_his_worked_figures(tmp_path, shelf):
    gear = source(tmp_path, shelf["Thrusting Bastard Sword"])
    (sword,) = live_entries(tmp_path, gear, "--edition", "3e").values()
    assert by_script([sword], Wielder(st=14)) == [
        {
            "damage": ["2d+1", "1d+2", "2d+2", "2d"],
            "notes": "GLAIVE: Wield ST 15; sw (ready 1 s); reach 2",
        }
    ]


def test_every_entry_agrees_with_the_core(tmp_path, shelf):
    assert_agree(tmp_path, list(shelf.values()), Wielder(st=13))


def test_each_kind_agrees_at_any_strength_size_and_weight(tmp_path, shelf):
    strengths = (1, *range(3, 21), 23, 27, 35, 50, 51, 64, 80, 100, 200)
    assert_agree_for_many(tmp_path, [shelf[name] for name in KINDS], strengths)


@pytest.mark.parametrize(
    ("st", "basic_lift"), [(1, 2.5), (2, 3.2), (3, 4), (4, 5), (5, 6.3), (6, 8), (7, 10), (8, 13)]
)
def test_knowing_your_own_strength_lifts_what_its_table_says(shelf, st, basic_lift):
    """Three times Load ST, which is half Basic Lift, is the most that one can wield."""
    wielder = Wielder(st, progression="knowing_your_own_strength")
    sword = shelf["Shortsword"]

    def notes(pounds):
        return by_script([sword | {"base_weight": f"{pounds} lb"}], wielder)[0]["notes"]

    most_lb = 1.5 * basic_lift / float(re.search(r"Wield ST ([0-9.]+)", notes(1))[1])
    assert ["too heavy" in notes(most_lb * share) for share in (0.999, 1.001)] == [False, True]


@pytest.mark.parametrize("option", OPTIONS)
def test_each_option_reaches_the_script(tmp_path, shelf, option):
    gear = source(tmp_path, *(shelf[name] for name in OPTIONS[option]))
    entries = live_entries(tmp_path, gear, campaign=f"[options]\n{option}")
    assert_agree_for_many(tmp_path, entries.values(), USUAL_ST)


@pytest.mark.parametrize("level", [3, 9, 10, 11, 20, 21, 30])
def test_skill_speeds_recovery_only_so_far(tmp_path, shelf, level):
    options = '[options]\nskill_recovery = "percent"\nreadying = "detailed"'
    (halberd,) = live_entries(
        tmp_path, source(tmp_path, shelf["Halberd"]), campaign=options
    ).values()
    gear = [reweighed(halberd, tenths / 10) for tenths in range(5, 15)]
    assert_agree(tmp_path, gear, Wielder(st=13, dx=6, skills={"Polearm": level}))


@pytest.mark.parametrize("campaign", CAMPAIGNS)
def test_editions_house_rules_and_overrides_reach_the_script(tmp_path, shelf, campaign):
    gear = source(tmp_path, *(shelf[name] for name in KINDS))
    entries = live_entries(tmp_path, gear, campaign=CAMPAIGNS[campaign])
    assert_agree_for_many(tmp_path, entries.values(), USUAL_ST)


@pytest.mark.parametrize("skill", ["Two-Handed Sword", "Katana"])
@pytest.mark.parametrize("length", ["35 in", "36 in", "37 in"])
def test_two_hands_on_a_short_hilt(tmp_path, skill, length):
    gear = source(tmp_path, item("Blade", "3 lb", melee(skill=skill, strength="9†")))
    entries = live_entries(tmp_path, gear, campaign=f'items.Blade.length = "{length}"')
    assert_agree(tmp_path, list(entries.values()), Wielder(st=12))


@pytest.mark.parametrize("edition", ["3e", "4e"])
def test_an_attacks_own_st_follows_the_wielder(tmp_path, edition):
    def changed(attack, **damage):
        return attack | {"damage": attack["damage"] | damage}

    more = {"type": "weapon_effective_st_bonus", "selection_type": "this_weapon", "amount": 3}
    half_again = more | {"amount": 50, "percent": True}
    blade = item("Blade", "3 lb", changed(melee(), st_mul=2), changed(melee(), st="lift_thr"))
    gear = source(tmp_path, blade | {"features": [more, half_again]})
    entries = live_entries(tmp_path, gear, "--edition", edition, campaign=f'edition = "{edition}"')
    assert_agree_for_many(tmp_path, entries.values(), USUAL_ST)
    # (11 + 3) × 1.5 × 2 × 4/5 is ST 33, or 3d+2, and sqrt(3 × 3 × 2) adds 4.
    assert by_script(list(entries.values()), Wielder(st=11))[0]["damage"][0] == "5d"


@pytest.mark.parametrize("size", [-2, 2])
def test_resized_entries_agree_in_hands_of_any_size(tmp_path, shelf, size):
    odd = item("Zorbak", "4 lb", melee(skill="Axe/Mace"))
    gear = source(tmp_path, odd, musket(), *(shelf[name] for name in KINDS))
    entries = list(live_entries(tmp_path, gear, "--sm", size).values())
    for wielder in (Wielder(5, size), Wielder(12), Wielder(20, size), Wielder(33)):
        assert_agree(tmp_path, entries, wielder)


@pytest.mark.parametrize(("size", "whom"), [(0, "ST 10"), (2, "ST 20, SM +2"), (-1, "ST 7, SM -1")])
def test_with_no_wielder_the_notes_are_those_saved_as_text(tmp_path, shelf, size, whom):
    gear = source(tmp_path, *(shelf[name] for name in KINDS))
    entries = list(live_entries(tmp_path, gear, "--sm", size).values())
    notes = [each["notes"] for each in by_script(entries)]
    assert notes == [entry["notes"] for entry in entries]
    for entry in entries:
        rated = f"ST {entry.get('rated_strength')}" + "".join(whom.partition(",")[1:])
        label = rated if "Bow" in str(entry["weapons"][0]["defaults"]) else whom
        assert entry["notes"].startswith(f"GLAIVE for {label}: ")
