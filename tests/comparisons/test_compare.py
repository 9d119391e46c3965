"""Expected figures are worked by hand from the Basic Set's damage table and GLAIVE's formulas."""

import pytest

import glaive_gcs
from tests.adapters.gcs.builders import broadsword, item, melee, ranged, sheet, skill, to_bytes
from tests.cli.running import PARTY, SIR_CHARGE, WREN, run, run_json, save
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
    assert "1 lb is plenty for ST 8" in summary


def test_a_weapon_that_becomes_unusable():
    # Wield ST 90 is over three times the two-handed Load ST of 15.
    character, summary = compared(maul("30 lb"))
    (swing,) = character["attacks"]
    assert (swing["damage"], swing["change"], swing["after"]["usable"]) == (None, None, False)
    assert character["verdict"] == "loses"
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
    assert swing["reason"] == "Effective Load ST goes from 19.5 to 14"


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
    assert glaive_gcs.compare(SIR_CHARGE, what_if="4e")["summary"][1:] == ["No figure changes."]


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
    assert summary[-1] == "5 more main attacks change too."
    printed = run("compare", tmp_path).stdout
    assert "#12: loses" in printed
    assert "\x1b" not in printed
