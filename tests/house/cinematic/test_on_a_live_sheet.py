"""Weapon Master and Speed-Load on a converted sheet, whichever way a weapon came to it."""

import json

import pytest

import glaive_gcs
from tests.cli.running import run, run_json, save
from tests.formats.gcs import builders as b
from tests.formats.gcs.rollable import by_skill
from tests.formats.gcs.saved import resaved, saved_dice, saved_reminder, without_calc
from tests.jobs.library.shelves import build, entries_in
from tests.jobs.live.wielding import Wielder, reminder_on, scripted
from tests.outside import needs_gcs

pytestmark = pytest.mark.filterwarnings("ignore::glaive_gcs.GlaiveWarning")

# At ST 14 thrust is 1d and swing 2d. In one hand, GLAIVE gives a broadsword 2d and 1d+1.
SWORD, BASH, STOCK_SWORD = ["2d", "1d+1"], ["1d"], ["2d+1", "1d+1"]


def scope(*more, **keys):
    level = {"compare": "at_least", "qualifier": 1}
    bonuses = (by_skill(name, 2, per_die=True, level=level) for name in ("@Weapon@", "Shield"))
    return b.modifier("Blade and board", *bonuses, *more, kind="m", cost=5, **keys)


def master(*more_traits, modifiers=None, gear=(), **keys):
    keys_of_master = {"base_points": 20, "replacements": {"Weapon": "Broadsword"}}
    trait = b.trait("Weapon Master", modifiers=modifiers or [scope()], **keys_of_master)
    bash = b.melee("thr", "0", "cr", "Shield", usage="Bash", block="0", calc={"damage": "1d+2 cr"})
    gear = (b.broadsword(), b.item("Medium Shield", "15 lb", bash), *gear)
    skills = [b.skill(name, 12) for name in ("Broadsword", "Shield", "Bow")]
    return b.sheet(*gear, st=14, skills=skills, traits=[trait, *more_traits], **keys)


def converted(root, **rules):
    return json.loads(glaive_gcs.annotate(b.to_bytes(root), live=True, house="cinematic", **rules))


def dice_in(root):
    return [list(map(saved_dice, item["weapons"])) for item in root["equipment"]]


def longbow():
    return b.item("Longbow", "3 lb", b.ranged(strength="11†"), rated_strength=14)


def test_the_bonus_is_cancelled_on_the_trait_and_not_in_the_rows():
    root = converted(master())
    theirs, ours = root["traits"][0]["modifiers"]
    assert [each | {"amount": 2} for each in ours["features"]] == theirs["features"]
    assert {each["amount"] for each in ours["features"]} == {-2}
    assert scripted(root, Wielder(14))[0]["damage"] == SWORD
    assert dice_in(root) == [SWORD, BASH]


def test_it_is_read_as_stock_and_undone_to_the_byte(tmp_path):
    original = b.to_bytes(master(b.trait("Speed-Load", levels=1), gear=[longbow()]))
    once = glaive_gcs.annotate(original, live=True, house="cinematic")
    assert glaive_gcs.annotate(once) == once
    assert glaive_gcs.strip(once) == original
    assert b.read(once).traits == b.read(original).traits
    assert b.read(once).items[1].modes[0].stock_damage == "1d+2"
    assert b.read(once).items[2].modes[0].reload_seconds == 2
    assert "stale" not in run("check", save(tmp_path / "a.gcs", json.loads(once))).output


def test_a_sheet_that_is_not_live_keeps_its_traits():
    root = master()
    plain = json.loads(glaive_gcs.annotate(b.to_bytes(root), house="cinematic"))
    assert plain["traits"] == root["traits"]


@pytest.mark.parametrize("adds_become_dice", [False, True])
def test_show_and_hit_drop_it_from_an_attack_that_stays_stock(tmp_path, adds_become_dice):
    settings = {"use_modifying_dice_plus_adds": adds_become_dice}
    path = save(
        tmp_path / "a.gcs", master(modifiers=[scope(by_skill("Shield", 2))], settings=settings)
    )
    assert run_json("hit", path, "--weapon=shield")["damage"] == (
        "2d" if adds_become_dice else "1d+4"
    )
    assert run_json("hit", path, "--weapon=shield", "--house=cinematic")["damage"] == "1d"
    assert "Bash: 1d cr" in run("show", path, "--house=cinematic").stdout
    traded = run_json("hit", path, "--weapon=shield", "--attacks=2", "--extra-damage=1")
    assert (traded["attacks"], traded["damage"]) == (2, "1d+1")


def on_the_weapons(name="Weapon Master (Broadsword)"):
    """One sword has the bonus from a modifier, and one has it typed in."""
    bonus = b.modifier("Weapon Master Damage Bonus", b.weapon_bonus(2, per_die=True))
    typed = b.broadsword()
    for row in typed["weapons"]:
        row["damage"]["modifier_per_die"] = 2
    return b.sheet(b.broadsword(modifiers=[bonus]), typed, st=14, traits=[b.trait(name)])


def test_a_bonus_on_the_weapon_itself_is_dropped_if_it_is_the_masters():
    assert dice_in(converted(on_the_weapons())) == [SWORD, SWORD]
    assert dice_in(converted(on_the_weapons("Weapon Master (Bow)"))) == [SWORD, ["2d+4", "1d+3"]]


@needs_gcs
def test_gcs_drops_a_bonus_on_the_weapon_itself(tmp_path):
    (tmp_path / "glaive.toml").write_text('keep_stock = ["melee"]', encoding="utf-8")
    stock = on_the_weapons()
    sheets = [converted(stock), converted(stock, config=tmp_path / "glaive.toml")]
    saved = resaved(tmp_path / "saved", list(map(b.to_bytes, sheets)))
    assert [dice_in(json.loads(each)) for each in saved] == [[SWORD] * 2, [STOCK_SWORD] * 2]
    assert dice_in(sheets[1]) == [STOCK_SWORD] * 2
    assert glaive_gcs.annotate(saved[1]) == saved[1]
    assert json.loads(glaive_gcs.strip(b.to_bytes(sheets[1]))) == stock


def test_a_change_to_the_advantages_is_noticed(tmp_path):
    root = converted(master(modifiers=[scope(), scope(disabled=True)]))
    assert reminder_on(root, Wielder(14)) == []
    root["traits"][0]["modifiers"][0]["disabled"] = True
    assert reminder_on(root, Wielder(14)) == ["its advantages"]
    assert "stale" in run("check", save(tmp_path / "a.gcs", root)).output
    assert len(converted(root)["traits"][0]["modifiers"]) == 2

    root = converted(master())
    root["traits"].append(b.trait("Speed-Load", levels=1))
    assert reminder_on(root, Wielder(14)) == ["its advantages"]


@pytest.mark.parametrize(
    ("levels", "words"),
    [(1, "1 s to load"), (2, "shoots every turn"), (4, "up to 3 shots a turn, all at -6")],
)
def test_speed_load_is_on_the_bows_row(levels, words):
    root = converted(master(b.trait("Speed-Load", levels=levels), gear=[longbow()]))
    assert scripted(root, Wielder(14))[2]["own"] == [f"Speed-Load: {words}"]


def test_a_crossbows_loading_time_rests_on_st():
    crossbow = b.item(
        "Crossbow", "6 lb", b.ranged(skill="Crossbow", shots="1(4)"), rated_strength=14
    )
    root = converted(master(b.trait("Speed-Load", levels=1), gear=[crossbow]))
    assert reminder_on(root, Wielder(14)) == []
    assert "its ST" in reminder_on(root, Wielder(15))


@needs_gcs
def test_gcs_gives_every_weapon_the_articles_weapon_master(tmp_path):
    old_keys = by_skill("Broadsword", 1, per_level=True, category=b.criterion("Axe", "is_not"))
    percent = b.weapon_bonus(50, "weapons_with_name", name={"compare": "any"}, percent=True)
    stock = master(b.trait("Speed-Load", levels=1), modifiers=[scope(old_keys, percent)])
    dragged = converted(stock)
    for name, flags in {"live.eqp": (), "fixed.eqp": ("--st", 14)}.items():
        dragged["equipment"].append(entries_in(build(tmp_path / name, *flags))["Broadsword"])
    dragged["equipment"].append(longbow())
    (tmp_path / "glaive.toml").write_text('keep_stock = ["melee"]', encoding="utf-8")
    kept = converted(stock, config=tmp_path / "glaive.toml")
    sheets = [
        b.to_bytes(each) for each in (stock, converted(stock), dragged, converted(dragged), kept)
    ]
    saved = resaved(tmp_path / "saved", sheets)
    before, plain, bought, refreshed, unconverted = map(json.loads, saved)

    assert dice_in(before)[0] != STOCK_SWORD
    assert dice_in(plain) == [SWORD, BASH]
    assert dice_in(bought)[:4] == dice_in(refreshed)[:4] == [SWORD, BASH, SWORD, SWORD]
    assert dice_in(unconverted) == dice_in(kept) == [STOCK_SWORD, BASH]
    assert bought["equipment"][4]["weapons"][0]["calc"]["shots"] == "1(1)"
    assert [each["calc"] for each in plain["traits"]] == [each["calc"] for each in before["traits"]]
    for data in (saved[1], saved[3], saved[4]):
        assert saved_reminder(data) == []
        assert glaive_gcs.annotate(data) == data
    undone, original = without_calc(glaive_gcs.strip(saved[1])), without_calc(saved[0])
    assert (undone["traits"], undone["equipment"]) == (original["traits"], original["equipment"])
