"""The real GCS loads our libraries, and its scripts agree with the Python core."""

import json
import re
import shutil
from itertools import cycle, product

import pytest

from glaive_gcs.core.rules.damage import can_exceed_limit
from glaive_gcs.core.rules.progressions import Progression
from glaive_gcs.formats.gcs.rows import descendants
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.jobs.annotate.wording import figures_line
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.sheet import open_sheet
from glaive_gcs.workspace.search import OnDisk
from tests.cli.running import save
from tests.formats.gcs.builders import (
    attribute_bonus,
    item,
    melee,
    modifier,
    new_id,
    sheet,
    skill,
    trait,
    weapon_bonus,
)
from tests.jobs.library.shelves import HOSTILE, build, entries_in, musket, rows_in, source, sword
from tests.outside import CORPUS, FIXTURES, needs_corpus, needs_gcs, resave_with_gcs

pytestmark = needs_gcs

KINDS = (
    *("Thrusting Bastard Sword", "Dagger", "Throwing Axe", "Spear", "Quarterstaff", "Halberd"),
    *(
        "Rapier",
        "Tonfa",
        "Light Whip\u201a 3 yd",
        "Brass Knuckles",
        "Shuriken",
        "Sling",
        "Staff Sling",
    ),
    *("Atlatl", "Longbow (ST 14)", "Composite Bow (ST 10)", "Crossbow (ST 14)"),
    "Pistol Crossbow (ST 8)",
)
WEIGHTS = (None, "x0.5", "x2", "x1.25")
CAMPAIGNS = {
    "3e": 'edition = "3e"',
    "edges": 'house = ["edges"]\n[items."Throwing Axe"]\nwield_modifier = -2',
    "smithing": """house = ["smithing", "edges"]
        [items."Thrusting Bastard Sword"]
        quality = "very-fine"
        enhancements = ["reach", "perfect-balance", "lower-st 2", "cutting-damage"]
        [items."Longbow (ST 14)"]
        enhancements = ["range", "accuracy"]
        [items.Tonfa]
        many_bladed = true""",
    "detailed": """[options]
        detailed_damage = true
        specialized_thrust = true
        readying = "detailed"
        skill_recovery = "percent"
        slow_recovery = true
        lower_thrown_swing = true
        indirect_fire = true
        missile_weight = true
        drag = true
        [items."Longbow (ST 14)"]
        legwork = true
        missile_weight = "3 oz"
        [items."Crossbow (ST 14)"]
        mount = 3""",
    "others": """[options]
        sheet_height = true
        basic_set_damage = true
        readying = "round-up"
        skill_recovery = "ready-step"
        round_up_reach = true
        simple_sling = true
        velocity_cap = false
        [items."Thrusting Bastard Sword"]
        length = "3 ft"
        features = ["wobbly"]""",
}


def wielder(entries, st, sm, progression, *, tired=False, weight=None):
    """Every fifth ST also has unequal Striking and Lifting ST, Strongbow and Weapon Master."""
    gear = json.loads(json.dumps(entries))
    for row in gear if weight else ():
        row["modifiers"] = [
            modifier("Reforged", weapon_bonus(1), weight_type="to_base_weight", weight=weight)
        ]
    # On three-sided dice GCS halves a per-die bonus, which it adds after the script has run.
    per_die = progression is not Progression.PHOENIX_FLAME_D3
    special = trait(
        "Strongbow",
        attribute_bonus("st", 3, limitation="lifting_only"),
        attribute_bonus("st", 1, limitation="striking_only"),
        weapon_bonus(1, "weapons_with_required_skill", per_die=per_die),
    )
    root = sheet(*gear, st=st, sm=sm, settings={"damage_progression": progression.value})
    root["profile"]["height"] = "5'3\""
    root["attributes"].append({"attr_id": "fp", "adj": 0, "damage": 9 if tired else 0})
    root["skills"] = [skill("Bow", 8), skill("Sling", 4, "dx/h"), skill("Broadsword", 20)]
    root["traits"] = [special] if st % 5 == 0 else []
    return root


def disagreements(folder):
    """Each figure that GCS saved and that is not what `show` gives for the same sheet."""
    rules, found, compared = RuleChoice(HOUSE_RULES), [], 0
    for path in sorted(folder.glob("*.gcs")):
        rows = json.loads(path.read_bytes())["equipment"]
        with open_sheet(OnDisk(path)) as opened:
            assessor, (character,) = rules.assessor_for(opened.file), opened.document.characters
        fighter = assessor.fighter(character)
        for row, plain in zip(rows, character.items, strict=True):
            assessed = assessor.assess_item(plain, fighter)
            attacks = [mode.stats for mode in assessed.modes]
            line = figures_line(attacks, fighter.ruleset.edition, with_dice=False)
            said, *limits = (
                row["calc"]["resolved_notes"].splitlines()[-1].split("; impaling limit ")
            )
            pairs = [(said, f"GLAIVE: {line}")]
            # A limit that the dice can pass is in the item's notes or the row's. No other is added.
            on_rows = " ".join(weapon.get("usage_notes", "") for weapon in row["weapons"])
            passed = any(map(can_exceed_limit, attacks))
            pairs.append((bool(limits) or (passed and "impaling limit" in on_rows), passed))
            weapons = zip(row["weapons"], assessed.profile.uses, strict=True)
            live = [weapon for weapon, use in weapons if hasattr(use, "method")]
            for weapon, mode in zip(live, assessed.modes, strict=True):
                by_gcs, damage = re.split("[ (]", weapon["calc"]["damage"])[0], mode.stats.damage
                pairs.append((by_gcs, str(damage.dice)) if damage else ("d" in by_gcs, False))
            compared += len(pairs)
            found += [(path.name, plain.name, *pair) for pair in pairs if pair[0] != pair[1]]
    assert compared
    return found[:6]


def test_live_entries_agree_with_the_core_at_every_st_and_size(tmp_path):
    shelf = entries_in(build(tmp_path / "all.eqp"))
    entries, folder = [shelf[name] for name in KINDS], tmp_path / "sheets"
    variety = zip(cycle([*Progression, Progression.BASIC_SET]), cycle((*WEIGHTS, None)))
    for (st, sm), (progression, weight) in zip(
        product(range(5, 41), range(-2, 4)), variety, strict=False
    ):
        some = entries[(st + sm) % 3 :: 3]
        root = wielder(some, st, sm, progression, tired=st % 2, weight=weight)
        save(folder / f"{st} {sm} {progression} {weight}.gcs", root)
    resave_with_gcs(folder)
    assert disagreements(folder) == []


@pytest.mark.parametrize("campaign", CAMPAIGNS)
def test_live_entries_follow_the_campaigns_rules(tmp_path, campaign):
    config, folder = tmp_path / "glaive.toml", tmp_path / "sheets"
    config.write_text(CAMPAIGNS[campaign], encoding="utf-8")
    shelf = entries_in(build(tmp_path / "all.eqp", "--config", config))
    entries = [shelf[name] for name in KINDS]
    variety = zip(cycle((0, 0, 1, -1, 2, -2, 3)), cycle(Progression), cycle(WEIGHTS[:3]))
    for st, (sm, progression, weight) in zip(range(5, 31), variety, strict=False):
        save(folder / f"{st} {sm}.gcs", wielder(entries, st, sm, progression, weight=weight))
    resave_with_gcs(folder)
    assert disagreements(folder) == []


@pytest.mark.parametrize("size", [-2, 2])
def test_resized_entries_agree_in_hands_of_any_size(tmp_path, size):
    odd = item("Fine Zorbak", "4 lb", melee(skill="Axe/Mace"))
    own = entries_in(build(tmp_path / "own.eqp", source(tmp_path, odd, musket()), "--sm", size))
    shelf = entries_in(build(tmp_path / "all.eqp", "--sm", size))
    entries = [*own.values(), *[row for row in shelf.values() if "<script>" in str(row)][::20]]
    for st, sm in product((5, 12, 20, 33), (0, size)):
        root = wielder(entries, st, sm, Progression.BASIC_SET)
        save(tmp_path / "sheets" / f"{st} {sm}.gcs", root)
    resave_with_gcs(tmp_path / "sheets")
    assert disagreements(tmp_path / "sheets") == []


def test_a_name_that_fits_two_patterns_keeps_one_in_a_giants_hands(tmp_path):
    swing = melee(skill="Two-Handed Axe/Mace", strength="12‡", reach="1-2", parry="0U")
    gear = source(tmp_path, item("Double-Bitted Axe", "5 lb", swing))
    entries = entries_in(build(tmp_path / "a.eqp", gear)).values()
    save(tmp_path / "sheets" / "giant.gcs", sheet(*entries, st=22, sm=2))
    resave_with_gcs(tmp_path / "sheets")
    assert disagreements(tmp_path / "sheets") == []


def test_gcs_gives_the_articles_sword_its_worked_figures(tmp_path):
    entry = entries_in(build(tmp_path / "a.eqp", "--edition", "3e"))["Thrusting Bastard Sword"]
    path = save(tmp_path / "sheets" / "knight.gcs", sheet(entry, st=14))
    resave_with_gcs(path.parent)
    (row,) = json.loads(path.read_bytes())["equipment"]
    dice = [weapon["calc"]["damage"] for weapon in row["weapons"]]
    assert dice == ["2d+1 cut", "1d+2 imp", "2d+2 cut", "2d imp"]
    assert row["calc"]["resolved_notes"] == ("GLAIVE: Wield ST 15; sw (ready 1 s); reach 2")


def test_a_fixed_entry_takes_its_skill_penalty_and_its_quality_once(tmp_path):
    heavy = sword() | {"base_weight": "6 lb"}
    del heavy["modifiers"][0]["disabled"]
    entry = entries_in(build(tmp_path / "a.eqp", source(tmp_path, heavy), "--st", 10))["Broadsword"]
    path = save(tmp_path / "sheets" / "a.gcs", sheet(entry, skills=[skill("Broadsword", 8)]))
    resave_with_gcs(path.parent)
    swing = json.loads(path.read_bytes())["equipment"][0]["weapons"][0]["calc"]
    # Thrust at ST 8 is 1d-3; the Add of 6 is capped at 5; Fine adds 1. Wield ST 18 is -2 on 12.
    assert (swing["damage"], swing["level"]) == ("1d+3 cut", 10)


@pytest.mark.parametrize("size", [0, 2])
def test_the_library_view_shows_the_stand_ins_figures(tmp_path, size):
    path = build(tmp_path / "libraries" / "all.eqp", "--sm", size)
    ours = {name: row["notes"] for name, row in entries_in(path).items() if "notes" in row}
    resave_with_gcs(path.parent)
    assert {
        name: row["calc"]["resolved_notes"]
        for name, row in entries_in(path).items()
        if name in ours
    } == ours
    held_by = (note.partition(":")[0] for name, note in ours.items() if "(ST " not in name)
    assert set(held_by) == {"GLAIVE for ST 20, SM +2" if size else "GLAIVE for ST 10"}


def test_a_hostile_name_runs_nothing(tmp_path):
    weapon = melee(usage=HOSTILE, usage_notes=HOSTILE)
    row = item(HOSTILE, "3 lb", weapon, local_notes=HOSTILE, modifiers=[modifier(HOSTILE)])
    (entry,) = entries_in(build(tmp_path / "a.eqp", source(tmp_path, row))).values()
    path = save(tmp_path / "sheets" / "a.gcs", sheet(entry | {"id": new_id("e")}))
    resave_with_gcs(path.parent)
    assert "1+1" in json.loads(path.read_bytes())["equipment"][0]["calc"]["resolved_notes"]


def outline(path):
    def parts(row):
        kids = (*row.get("weapons", ()), *descendants(row.get("modifiers", [])))
        weight = float(row["calc"]["weight"].removesuffix(" lb").replace(",", ""))
        features = len(row.get("features", ()))
        return row["id"], [each["id"] for each in kids], features, round(weight, 2)

    return [parts(row) for row in rows_in(path)]


def assert_survives(folder, sources):
    for index, (each, options) in enumerate(zip(sources, cycle(([], ["--sm", 2], ["--st", 12])))):
        build(folder / "ours" / f"{index}.eqp", each, *options)
    shutil.copytree(folder / "ours", folder / "resaved")
    resave_with_gcs(folder / "resaved")
    for path in (folder / "ours").iterdir():
        assert outline(folder / "resaved" / path.name) == outline(path), sources[int(path.stem)]


def test_gcs_keeps_every_row_made_from_the_fixtures(tmp_path):
    assert_survives(tmp_path, [*sorted(FIXTURES.rglob("*.gc*")), FIXTURES / "designs.toml"])


@needs_corpus
def test_gcs_keeps_every_row_made_from_real_libraries(tmp_path):
    assert_survives(tmp_path, sorted(CORPUS.rglob("*.eqp")))
