"""Expected figures are worked by hand from the Basic Set's damage table and GLAIVE's formulas."""

import json

import pytest

import glaive_gcs
from tests.cli.running import PARTY, SIR_CHARGE, WREN, run, run_json, save
from tests.formats.gcs.builders import (
    broadsword,
    criterion,
    item,
    melee,
    ranged,
    sheet,
    skill,
    to_bytes,
    trait,
    weapon_bonus,
)
from tests.outside import FIXTURES


def compared(*gear, what_if=(), config=None, **keys):
    result = glaive_gcs.compare(to_bytes(sheet(*gear, **keys)), what_if=what_if, config=config)
    (character,) = result["sheets"]
    return character, " ".join(result["summary"])


def texts(attack):
    return [each["text"] for each in attack["differences"]]


def maul(weight="12 lb"):
    return item("Maul", weight, melee("sw", "4", "cr", "Two-Handed Axe/Mace", strength="13‡"))


def test_a_strong_swordsman_loses_and_is_told_why_and_what_to_carry():
    # ST 20: sw+1 is 3d+3, a mean of 13.5. Thrust at ST 16 is 1d+1, and 3 lb adds 4: 2d+2, or 9.
    character, summary = compared(broadsword(), st=20)
    swing, thrust = character["attacks"]
    figures = [swing[key] for key in ("item", "usage", "stock_damage", "damage", "change")]
    assert figures == ["Broadsword", "Swung", "3d+3", "2d+2", -4.5]
    assert (character["verdict"], swing["main"], thrust["main"]) == ("loses", True, False)
    assert "Tester loses" in summary
    assert "3 lb is light for ST 20 in one hand" in summary

    (fits,) = glaive_gcs.fit(to_bytes(sheet(broadsword(), st=20)), kind="broadsword")
    best = fits["kinds"][0]["best"][0]
    design = f"({best['weight_lb']:g} lb, {best['length_ft']:g} ft) would do {best['damage']}."
    assert design in swing["advice"]
    assert swing["advice"] in summary


def test_a_weak_knife_fighter_gains():
    # ST 8: sw-2 is 1d-4. Thrust at ST 6 is 1d-4, and 1 lb adds 2.
    character, summary = compared(
        item("Large Knife", "1 lb", melee("sw", "-2", skill="Knife")), st=8
    )
    (swing,) = character["attacks"]
    assert (character["verdict"], swing["change"], swing["advice"]) == ("gains", 2, None)
    assert "a thrust plus weight, and 1 lb adds +2 where stock rules add -2" in summary


def test_a_weapon_that_becomes_unusable():
    # Wield ST 90 is over three times the two-handed Load ST of 15.
    character, summary = compared(maul("30 lb"))
    (swing,) = character["attacks"]
    assert (swing["damage"], swing["change"], swing["after"]["usable"]) == (None, None, False)
    assert (character["verdict"], character["change"]) == ("loses", -7.5)  # All of 1d+4.
    assert (
        "Maul becomes unusable: too heavy (Wield ST 90 is over 3 × Load ST 15). A better" in summary
    )


@pytest.mark.parametrize(("st", "penalty", "seconds"), [(11, -2, 1), (19, 0, 1), (20, 0, 0)])
def test_stock_rules_have_their_own_penalty_and_readying(st, penalty, seconds):
    before = compared(maul(), st=st)[0]["attacks"][0]["before"]
    assert (before["skill_penalty"], before["ready_seconds"]) == (penalty, seconds)


def test_range_is_compared():
    # Stock ×20 at ST 11 would be 220; Wren's Strongbow makes it the 260 that GCS saved.
    (wren,) = glaive_gcs.compare(WREN)["sheets"]
    assert "carries 340 yd, not 260" in texts(wren["attacks"][0])


def test_a_gunman_is_not_judged_by_a_knife_that_he_cannot_use_well():
    knife = item("Large Knife", "1 lb", melee("sw", "-2", skill="Knife"))
    rifle = item("Rifle", "9 lb", ranged(None, "5d", "pi", "Guns", range="500/3000"))
    character, _ = compared(knife, rifle, st=8, skills=[skill("Guns", 16)])
    assert (character["verdict"], character["attacks"][0]["change"]) == ("same", 2)
    assert [each["item"] for each in character["kept"]] == ["Rifle"]


def test_every_format_gives_the_same_changes():
    sheets = glaive_gcs.compare(FIXTURES / "formats")["sheets"]
    changes = [sorted(attack["change"] for attack in each["attacks"]) for each in sheets]
    assert len(changes) == 4
    assert changes[0]
    assert changes == [changes[0]] * 4


def test_an_annotated_sheet_compares_as_the_plain_one():
    annotated = glaive_gcs.annotate(SIR_CHARGE, rows=True)
    assert glaive_gcs.compare(annotated) == glaive_gcs.compare(SIR_CHARGE.read_bytes())


def test_what_if_an_edition():
    # The article's own example: one hand needs a second to ready this sword under 3e.
    swing = glaive_gcs.compare(SIR_CHARGE, what_if="3e")["sheets"][0]["attacks"][0]
    assert (swing["change"], texts(swing)[0]) == (0, "takes 1 s to ready")
    assert swing["reason"].startswith(
        "with 3e in place of 4e, Effective Load ST goes from 19.5 to 14"
    )


def test_what_if_measures_from_the_rules_in_force_and_not_from_stock():
    # Thrust at ST 16 + 2 × 4.24 is 2d+1, against 2d+2 without the option.
    character, summary = compared(broadsword(), st=20, what_if="detailed-damage")
    swing = character["attacks"][0]
    assert (swing["stock_damage"], swing["damage"], swing["change"]) == ("3d+3", "2d+1", -1)
    assert summary.startswith("With detailed_damage = true: Tester loses.")


def test_what_if_can_switch_off_and_keep_stock():
    config = b'house = ["edges"]\noptions.drag = true'
    settings = ["edges=off", "drag = false", "keep_stock=melee", "most_hands=3"]
    character, _ = compared(broadsword(), st=20, config=config, what_if=settings)
    named = 'edges off, most_hands = 3, drag = false and keep_stock = ["melee"]'
    assert (character["after"], character["attacks"][0]["damage"]) == (named, "3d+3")


def test_a_rule_that_changes_no_dice_is_not_called_no_change():
    assert "Armor, wounds or abilities change" in "".join(
        glaive_gcs.compare(SIR_CHARGE, what_if="layered-armor")["summary"]
    )
    _, unchanged = glaive_gcs.compare(SIR_CHARGE, what_if="4e")["summary"]
    assert unchanged == "No figure on these sheets changes."


def test_what_if_another_file(tmp_path):
    other = tmp_path / "other.toml"
    other.write_text('edition = "3e"')
    by_file = run_json("compare", PARTY, "--what-if-config", other)
    assert by_file == run_json("compare", PARTY, "--what-if", "3e")
    assert by_file == glaive_gcs.compare(PARTY, what_if_config=other.read_bytes())


@pytest.mark.parametrize(
    ("setting", "remedy"),
    [
        ("dragg", "did you mean drag?"),
        ("readying=detaild", 'did you mean "detailed"?'),
        ("edges=maybe", '"on", "off"'),
        ("keep_stock=bow", 'did you mean "bows"?'),
        ("edition=5e", '"3e", "4e"'),
    ],
)
def test_a_mistaken_setting(setting, remedy):
    result = run("compare", PARTY, "--what-if", setting)
    assert (result.exit_code, result.stdout) == (2, "")
    assert remedy in result.stderr


def test_kept_attacks_are_named_and_cost_nobody():
    character, summary = compared(broadsword(), st=20, config=b"items.Broadsword.keep_stock = true")
    assert (character["verdict"], character["attacks"]) == ("same", [])
    assert "stock figures stay for Broadsword" in summary


def test_one_bad_sheet_costs_only_itself(tmp_path):
    result = glaive_gcs.compare([("lost.gcs", b"{"), SIR_CHARGE])
    assert [each["path"] for each in result["errors"]] == ["lost.gcs"]
    assert [each["name"] for each in result["sheets"]] == ["Sir Charge"]

    (tmp_path / "lost.gcs").write_text("{")
    printed = run("compare", tmp_path / "lost.gcs", SIR_CHARGE)
    assert (printed.exit_code, "Sir Charge" in printed.stdout) == (2, True)


def test_a_crowd_of_namesakes_still_reads_in_a_few_plain_lines(tmp_path):
    for number in range(12):
        save(tmp_path / f"{number}.gcs", sheet(broadsword(), st=20, name="Orc\x1b[2J"))
    summary = run_json("compare", tmp_path)["summary"]
    assert summary[0].endswith("all 12 lose.")
    assert len(summary) == 2
    assert "#5 and 7 others, the Broadsword (swing) falls" in summary[1]
    printed = run("compare", tmp_path).stdout
    assert "#12: loses" in printed
    assert "\x1b" not in printed


def test_a_summary_stops_at_six_changes():
    orcs = [(f"{st}.gcs", to_bytes(sheet(broadsword(), st=st))) for st in range(20, 28)]
    summary = glaive_gcs.compare(orcs)["summary"]
    assert (len(summary), summary[-1]) == (8, "2 more main attacks change too.")


def test_an_attack_that_becomes_the_best_makes_a_gainer():
    # ST 9: the thrust stays 1d-2, and the swing passes it, from 1d-3 to 1d-1.
    modes = melee("sw", "-2", skill="Knife"), melee("thr", "0", "imp", "Knife")
    character, _ = compared(item("Large Knife", "1 lb", *modes), st=9)
    assert [each["main"] for each in character["attacks"]] == [True, False]
    assert character["verdict"] == "gains"


def throwing_axe():
    thrown = ranged("sw", "2", "cut", "Thrown Weapon", range="x1/x1.5", usage="Thrown")
    return item("Throwing Axe", "4 lb", thrown)


def test_a_tiny_weapon_flies_further_in_3e_because_its_range_is_not_cut():
    thrown = ranged("thr", "-1", "imp", "Thrown Weapon", range="x0.5/x1", usage="Thrown")
    character, _ = compared(item("Small Knife", "0.5 lb", thrown), st=14, what_if="3e")
    (throw,) = character["attacks"]
    assert throw["reason"] == "with 3e in place of 4e, the range cut for tiny weapons is off"


def test_range_does_not_make_up_for_damage():
    character, summary = compared(throwing_axe(), st=20)
    assert "falls from 3d+4 to 3d (-4) and carries 70 yd, not 30: a throw now" in summary
    assert character["verdict"] == "loses"


def test_a_gain_and_a_loss_of_a_spare_weapon_are_no_news():
    # At ST 9 its swing falls by 1, and it sheds the -1 for its minimum ST.
    sword = item("Zorp", "2 lb", melee("sw", "2", skill="Shortsword", strength="10"))
    staff = item("Quarterstaff", "4 lb", melee("sw", "2", "cr", "Staff", strength="7†"))
    character, summary = compared(sword, staff, st=9, skills=[skill("Staff", 16)])
    assert texts(character["attacks"][0])[:2] == [
        "falls from 1d+1 to 1d (-1)",
        "loses its -1 to skill",
    ]
    assert "Zorp" not in summary


@pytest.mark.parametrize(
    ("name", "add", "st", "reason"),
    [
        ("Short Bow (ST 11)", "0", 11, "comes from the archer's Load ST 12"),
        ("Short Bow (ST 10)", "0", 14, "the archer's Load ST 19.5 bends it to its limit"),
        (
            "Longbow (ST 13)",
            "2",
            11,
            "its draw (Load ST 17) is too heavy for the archer's Load ST 12",
        ),
        ("Longbow (ST 6)", "6", 14, "is too light for the archer's Load ST 19.5"),
    ],
)
def test_a_bows_damage_depends_on_its_archer(name, add, st, reason):
    character, _ = compared(item(name, "3 lb", ranged(base=add)), st=st)
    assert reason in character["attacks"][0]["reason"]


@pytest.mark.parametrize(
    ("gear", "st", "config", "reason"),
    [
        (
            item("Whip", "8 lb", melee("sw", "0", "cr", "Whip", reach="1-4")),
            18,
            b"",
            "part of a whip",
        ),
        (item("Maul", "8 lb", melee("sw", "9", "cr", "Axe/Mace")), 10, b"", "at most 2/3 of ST"),
    ],
)
def test_a_loss_is_not_always_for_lightness(gear, st, config, reason):
    attack = compared(gear, st=st, config=config)[0]["attacks"][0]
    assert attack["change"] < 0
    assert reason in attack["reason"]
    assert "light" not in attack["reason"]


def test_a_bonus_that_a_rule_takes_away_is_the_reason():
    # At ST 10 a broadsword swings for 1d+1 either way.
    bonus = weapon_bonus(
        2, "weapons_with_required_skill", name=criterion("Broadsword"), per_die=True
    )
    master = {"traits": [trait("Weapon Master", bonus)], "skills": [skill("Broadsword", 16)]}
    swing = compared(broadsword(), config=b'house = ["cinematic"]', **master)[0]["attacks"][0]
    assert (swing["change"], swing["reason"]) == (
        -2,
        "with cinematic on, it loses the bonus from Weapon Master",
    )


def test_advice_to_keep_stock_is_true():
    def advice(**keys):
        return compared(throwing_axe(), st=20, **keys)[0]["attacks"][0]["advice"]

    assert 'keep_stock = ["bows", "thrown"]' in advice(config=b'keep_stock = ["bows"]')
    assert advice(what_if="lower_thrown_swing") is None


def test_attacks_that_differ_have_different_names_and_the_main_one_keeps_its_mark(tmp_path):
    uses = [("sw", "2", "Staff"), ("sw", "2", "Two-Handed Sword")]
    uses += [("thr", "2", "Staff"), ("thr", "1", "Two-Handed Sword")]
    modes = (melee(st, add, "cr", name, strength="7†", reach="2") for st, add, name in uses)
    blows = [melee("thr", "-1", "cr", "Brawling", usage=usage) for usage in ("Punch", "Kick")]
    keys = {"skills": [skill("Two-Handed Sword", 16)], "traits": [trait("Claws", weapons=blows)]}
    path = save(tmp_path / "a.gcs", sheet(item("Quarterstaff", "4 lb", *modes), **keys))
    printed = run("compare", path).stdout
    assert "*  Quarterstaff (swing) " in printed
    labels = {each["label"] for each in run_json("compare", path)["sheets"][0]["attacks"]}
    assert labels > {"Quarterstaff (thrust, Two-Handed Sword)", "Claws (Punch)", "Claws (Kick)"}


def test_a_design_has_nothing_to_be_compared_with():
    library = json.loads(glaive_gcs.design("weapon", weight=6, length=4, library="eqp"))
    character, _ = compared(*library["rows"])
    assert character["attacks"][0]["after"]["ready_seconds"]
    assert (character["verdict"], character["attacks"][0]["differences"]) == ("same", [])


def test_a_stock_range_of_nothing_is_not_compared():
    character, _ = compared(item("Longbow", "3 lb", ranged(range="0/0")))
    assert character["attacks"][0]["before"]["max_range_yd"] is None


@pytest.mark.parametrize("typed", ["edges,cinematic", "house=edges, cinematic"])
def test_what_if_takes_house_rules_as_the_house_flag_does(typed):
    assert compared(broadsword(), what_if=typed)[0]["after"] == "edges on and cinematic on"


def test_the_setting_that_moves_a_figure_is_the_one_that_is_blamed():
    """Of these three, only one bears on a maul's readying."""
    slowing = "skill_recovery=percent"
    tried = compared(maul(), st=14, what_if=[slowing, "drag", "edges"])[0]["attacks"][0]
    assert tried["reason"].startswith('with skill_recovery = "percent", Recovery goes from ')
    assert not any(word in tried["reason"] for word in ("Load ST", "drag", "edges"))


def test_against_stock_an_option_is_named_and_load_st_is_not():
    """ST 14 readies a 5 lb bastard sword at once, but not at the skill of 5 that DX gives."""
    sword = item("Bastard Sword", "5 lb", melee(strength="11"))
    assert compared(sword, st=14)[0]["attacks"][0]["reason"] is None
    attack = compared(sword, st=14, config=b'options.skill_recovery = "ready-step"')[0]["attacks"][
        0
    ]
    assert attack["after"]["ready_seconds"] == 1
    assert attack["reason"] == 'it is due to skill_recovery = "ready-step"'


def test_a_loss_with_two_causes_names_both():
    attack = compared(broadsword(), st=20, config=b"options.detailed_damage = true")[0]["attacks"][
        0
    ]
    plain, option = attack["reason"].split("; ")
    assert "3 lb is light for ST 20" in plain
    assert option.startswith("with detailed_damage = true, its weight now adds to ST")
