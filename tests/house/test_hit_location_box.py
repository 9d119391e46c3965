"""A live sheet's hit location table, under `layered-armor` and `cinematic`.

DR is given as GCS prints it, impaling/burning/crushing/cutting, summed from the article's table.
"""

import json
from copy import deepcopy

import pytest

import glaive_gcs
from glaive_gcs import GlaiveError, GlaiveWarning
from tests.cli.running import run
from tests.formats.gcs import builders as b
from tests.formats.gcs.saved import saved_reminder
from tests.outside import FIXTURES, needs_gcs, resave_with_gcs

HUMANOID = json.loads((FIXTURES / "party/sir-charge.gcs").read_bytes())["settings"]["body_type"]
MAIL, PLATE, QUILT = (5, 1, 2, 8), (4, 4, 4, 7), (2, 2, 3, 2)
BOTH = ["layered-armor", "cinematic"]


def mail(name="Mail Shirt", **keys):
    weak = b.dr_bonus(-2, "torso", specialization="crushing")
    return b.item(name, "16 lb", features=[b.dr_bonus(4, "torso"), weak], **keys)


def plate(**keys):
    return b.armor("Plate, Medium Torso Armor", "20 lb", 6, "torso", **keys)


def wearing(*gear, body=HUMANOID, **keys):
    return b.to_bytes(b.sheet(*gear, settings={"body_type": deepcopy(body)}, **keys))


def live(data, *house):
    return glaive_gcs.annotate(data, live=True, house=list(house) or None)


def rows_of(data):
    return json.loads(data)["settings"]["body_type"]["locations"]


def box(data, location="torso"):
    dr = next(row for row in rows_of(data) if row["id"] == location)["calc"]["dr"]
    return (dr["all"], *(dr["all"] + dr[kind] for kind in sorted(dr) if kind != "all"))


def by_hit(data, location="torso"):
    kinds = ("imp", "burn", "cr", "cut")
    return tuple(glaive_gcs.hit(f"3d {it}", target=data, location=location)["dr"] for it in kinds)


def from_features(item):
    """What GCS would add up for the torso."""
    holders = (item, *(each for each in item.get("modifiers", ()) if not each.get("disabled")))
    features = [it for each in holders for it in each.get("features", ())]
    on_torso = [it for it in features if "torso" in (it["locations"] or ["torso"])]
    return tuple(
        sum(it["amount"] for it in on_torso if it.get("specialization") in (None, kind))
        for kind in ("impaling", "burning", "crushing", "cutting")
    )


def plus(*layers):
    return tuple(map(sum, zip(*layers, strict=True)))


def edited(data, change):
    root = json.loads(data)
    change(root)
    return b.to_bytes(root)


def saved_by_gcs(tmp_path, data):
    (folder := tmp_path / "sheets").mkdir(exist_ok=True)
    (folder / "sheet.gcs").write_bytes(data)
    resave_with_gcs(folder)
    return (folder / "sheet.gcs").read_bytes()


FORTIFIED = [b.modifier("Fortify 3", b.dr_bonus(3))]
ELVEN = [b.modifier("Elven", b.dr_bonus(2, specialization="crushing"))]
OUTFITS = {
    "mail": ([mail()], MAIL),
    "layers": ([mail(), plate(), b.armor("Cloth Armor", "6 lb", 1, "torso")], (11, 7, 9, 17)),
    "stowed": ([mail(), plate(equipped=False)], MAIL),
    "fortified": ([mail(modifiers=FORTIFIED)], (8, 4, 5, 11)),
    "elven": ([mail(modifiers=ELVEN)], (5, 1, 4, 8)),
    "typed plus": ([b.armor("Mail Shirt +2", "16 lb", 6, "torso")], (7, 3, 4, 10)),
    "named only": ([mail(local_notes="Fortify +1")], (6, 2, 3, 9)),
    "a size is no plus": ([mail("Mail Shirt (SM +1)")], MAIL),
    "fortified soft leather": (
        [b.armor("Leather Jerkin", "10 lb", 2, "torso", modifiers=FORTIFIED)],
        (5, 5, 4, 6),
    ),
    "soft leather with a plus": ([b.armor("Leather Jerkin +3", "10 lb", 5, "torso")], (5, 5, 4, 6)),
    "made to order": (
        [b.item("Torso", "9 lb", modifiers=[b.modifier("Mail, Light", b.dr_bonus(3, "torso"))])],
        MAIL,
    ),
}


@pytest.mark.parametrize(("gear", "due"), OUTFITS.values(), ids=OUTFITS)
def test_the_box_holds_what_hit_uses(gear, due):
    stock = wearing(*gear)
    sheet = live(stock, "layered-armor")
    worn = [each for each in json.loads(sheet)["equipment"] if each["equipped"]]
    assert box(sheet) == by_hit(sheet) == plus(*map(from_features, worn)) == due
    assert live(sheet) == sheet
    assert glaive_gcs.strip(sheet) == stock


@needs_gcs
@pytest.mark.parametrize(("gear", "due"), OUTFITS.values(), ids=OUTFITS)
def test_gcs_works_out_the_same(tmp_path, gear, due):
    sheet = saved_by_gcs(tmp_path, live(wearing(*gear), *BOTH))
    assert box(sheet) == due
    assert live(sheet) == sheet


@needs_gcs
def test_it_follows_the_equipped_box_and_strips_to_the_stock_dr_of_what_is_then_worn(tmp_path):
    sheet = live(wearing(mail(), plate(equipped=False)), *BOTH)
    ticked = edited(sheet, lambda root: root["equipment"][1].update(equipped=True))
    played = saved_by_gcs(tmp_path, ticked)
    assert box(played) == plus(MAIL, PLATE)
    assert live(played) == played
    assert box(glaive_gcs.strip(played)) == (10, 8)


def test_natural_dr_is_in_every_figure():
    hide = b.trait("Tough Skin", b.dr_bonus(1, "all"))
    sheet = live(wearing(b.armor("Cloth Cap", "1 lb", 1, "skull"), traits=[hide]), "layered-armor")
    assert box(sheet, "skull") == by_hit(sheet, "skull") == plus(QUILT, (3, 3, 3, 3))
    assert box(sheet) == (1,)


def test_a_location_inside_another_counts_the_layer_once():
    vitals = {"id": "vitals", "choice_name": "Vitals", "table_name": "Vitals", "slots": 1}
    torso = vitals | {"id": "torso", "sub_table": {"roll": "1d", "locations": [vitals]}}
    shirt = b.armor("Mail Shirt", "16 lb", 4, "torso", "vitals")
    sheet = live(wearing(shirt, body={"roll": "3d", "locations": [torso]}), "layered-armor")
    inner = rows_of(sheet)[0]["sub_table"]["locations"][0]["calc"]["dr"]
    assert inner == {"all": 5, "burning": -4, "crushing": -3, "cutting": 3}
    assert by_hit(sheet, "vitals") == MAIL


def test_a_breastplate_still_leaves_the_back_bare():
    front = [b.dr_bonus(5, "torso", specialization="frontal")]
    sheet = live(wearing(b.item("Steel Breastplate", "18 lb", features=front)), "layered-armor")
    dr = next(row for row in rows_of(sheet) if row["id"] == "torso")["calc"]["dr"]
    assert dr["all"] == by_hit(sheet)[0] > 0
    assert (dr["frontal"], dr["not from front"]) == (0, -dr["all"])


def test_the_sheet_says_how_to_read_it_and_leaves_pd_out():
    root = json.loads(live(wearing(mail()), "layered-armor"))
    note, line = root["notes"][0]["markdown"], root["equipment"][0]["modifiers"][0]["name"]
    assert "reads impaling/burning/crushing/cutting" in note
    assert line == "GLAIVE: riveted mail: DR imp 5, burn 1, cr 2, cut 8"
    assert "PD" not in note


def test_only_the_bodys_own_locations_are_listed():
    shirt = b.armor("Mail Shirt", "16 lb", 4, "torso", "abdomen")
    (record,) = glaive_gcs.show(wearing(shirt), house="layered-armor")
    assert list(record["house"]["layered-armor"]["locations"]) == ["torso"]


def test_an_unticked_stat_line_is_stale():
    sheet = live(wearing(mail()), "layered-armor")
    unticked = edited(
        sheet, lambda root: root["equipment"][0]["modifiers"][0].update(disabled=True)
    )
    assert from_features(json.loads(live(unticked))["equipment"][0]) == MAIL


def test_a_library_entry_has_the_rules_dr_and_takes_that_of_its_sheet():
    source = b.to_bytes({"version": 5, "rows": [mail(modifiers=FORTIFIED)]})
    row = json.loads(glaive_gcs.library(source, house="layered-armor"))["rows"][0]
    while "children" in row:
        row = row["children"][0]
    assert from_features(row) == (8, 4, 5, 11)
    stock = wearing(row)
    for house, due in ((["layered-armor"], (8, 4, 5, 11)), ([], (7, 7, 5, 7))):
        sheet = live(stock, *house)
        assert from_features(json.loads(sheet)["equipment"][0]) == by_hit(sheet) == due
        assert glaive_gcs.strip(sheet) == stock


ARTICLE = {
    "skull": [3, 4],
    "face": [5],
    "arm": [6, 7, 8],
    "torso": [9, 10, 11],
    "leg": [12, 13, 14, 15, 16],
    "vitals": [17, 18],
}


def rolls_in(rows):
    found = {}
    for row in rows:
        if (rolls := row["calc"]["roll_range"]) != "-":
            ends = [int(each) for each in rolls.split("-")]
            found.setdefault(row["id"], []).extend(range(ends[0], ends[-1] + 1))
    return found


@pytest.mark.parametrize("body", [HUMANOID, {}], ids=["humanoid", "no plan"])
def test_a_humanoid_gets_the_articles_table(body):
    stock = wearing(body=body)
    sheet = live(stock, "cinematic")
    assert rolls_in(rows_of(sheet)) == ARTICLE
    assert not {"hand", "foot"} & {row["id"] for row in rows_of(sheet)}
    assert box(sheet, "skull") == (2,)
    assert live(sheet) == sheet
    assert glaive_gcs.strip(sheet) == stock


@needs_gcs
def test_gcs_gives_the_articles_rolls_to_the_sheet_and_to_the_body_file(tmp_path):
    (tmp_path / "sheets").mkdir()
    (path := tmp_path / "sheets/table.body").write_bytes(glaive_gcs.library(format="body"))
    sheet = saved_by_gcs(tmp_path, live(wearing(), "cinematic"))
    assert (
        rolls_in(rows_of(sheet)) == rolls_in(json.loads(path.read_bytes())["locations"]) == ARTICLE
    )
    assert rolls_in(rows_of(glaive_gcs.strip(sheet)))["hand"] == [15]


def test_a_sheet_with_the_body_file_is_left_as_it_is():
    body = json.loads(glaive_gcs.library(format="body"))
    assert rows_of(live(wearing(body=body), "cinematic")) == body["locations"]


def test_a_body_plan_of_the_users_own_is_left_alone_and_used():
    body = deepcopy(HUMANOID)
    for row in body["locations"]:
        row["slots"] = 16 * (row["id"] == "torso")
    with pytest.warns(GlaiveWarning, match="keeps its own hit locations"):
        sheet = live(wearing(b.armor("Jerkin", "1 lb", 2, "torso"), body=body), "cinematic")
    assert rows_of(sheet) == body["locations"]
    assert glaive_gcs.hit("1d+2 cr", target=sheet, location="random")["mean"] == 3.5


def test_an_edit_to_our_table_outlasts_strip_and_annotate():
    sheet = live(wearing(mail()), *BOTH)
    scarred = edited(
        sheet, lambda it: it["settings"]["body_type"]["locations"][2].update(notes="Scar")
    )
    stripped = glaive_gcs.strip(scarred)
    assert rows_of(stripped)[2]["notes"] == rows_of(live(scarred))[2]["notes"] == "Scar"
    assert box(stripped) == (4, 2)
    assert b"glaive" not in stripped


def test_the_table_that_ours_replaced_is_backed_up_once_ours_is_edited(tmp_path):
    sheet = live(wearing(mail()), *BOTH)
    scarred = edited(sheet, lambda it: it["settings"]["body_type"].update(name="Mine"))
    (path := tmp_path / "pc.gcs").write_bytes(scarred)
    assert "with no hand or foot" in run("strip", "--in-place", path).output
    assert (tmp_path / "pc.gcs.bak").read_bytes() == scarred


def test_turning_the_rule_off_brings_the_hands_back():
    with pytest.warns(GlaiveWarning):
        sheet = glaive_gcs.annotate(live(wearing(), "cinematic"), config=b"house = []")
    assert rows_of(sheet) == HUMANOID["locations"]


def test_there_is_no_hand_to_aim_at():
    with pytest.raises(GlaiveError, match="no hands or feet"):
        glaive_gcs.hit("2d cut", house="cinematic", location="hand")


@needs_gcs
def test_the_reminder_names_armor_that_still_has_its_stock_dr(tmp_path):
    def buy(root):
        root["equipment"] += [mail("Mail Coif", tags=["Headgear"]), b.item("Rope")]

    sheet = live(wearing(mail(tags=["Body Armor"]), b.item("Hat", tags=["Headgear"])), *BOTH)
    assert saved_reminder(saved_by_gcs(tmp_path, sheet)) == []
    played = saved_by_gcs(tmp_path, edited(sheet, buy))
    assert saved_reminder(played) == ["Mail Coif"]
    assert saved_reminder(saved_by_gcs(tmp_path, live(played))) == []


def _tick(place, *, on):
    return lambda item: item["modifiers"][place].update(disabled=not on)


ALTERATIONS = {
    "a material is ticked": _tick(1, on=True),
    "an enchantment is unticked": _tick(0, on=False),
    "an enchantment is noted": lambda item: item.update(local_notes="Fortify +2"),
    "an enchantment is named": lambda item: item.update(description="Mail Shirt +2"),
}


@needs_gcs
@pytest.mark.parametrize("alter", ALTERATIONS.values(), ids=ALTERATIONS)
def test_the_reminder_names_armor_that_was_altered(tmp_path, alter):
    plated = b.modifier("Plate", b.dr_bonus(6, "arm"), disabled=True)
    sheet = live(wearing(mail(modifiers=[b.modifier("Fortify 1"), plated])), *BOTH)
    assert saved_reminder(saved_by_gcs(tmp_path, sheet)) == []
    played = saved_by_gcs(tmp_path, edited(sheet, lambda root: alter(root["equipment"][0])))
    assert saved_reminder(played) == [json.loads(played)["equipment"][0]["description"]]
    assert saved_reminder(saved_by_gcs(tmp_path, live(played))) == []


def test_check_agrees_with_a_reminder_that_misses_a_modifier():
    sheet = live(wearing(mail(modifiers=[b.modifier("Ornate")])), *BOTH)
    plain = edited(sheet, lambda root: _tick(0, on=False)(root["equipment"][0]))
    assert "stale-annotation" in str(glaive_gcs.check(plain))
    assert "stale-annotation" not in str(glaive_gcs.check(live(plain)))


def test_dr_against_fire_is_added_to_what_mail_gives_against_burning():
    ring = b.item("Ring", features=[b.dr_bonus(5, "torso", specialization="fire")])
    sheet = live(wearing(mail(), ring), "layered-armor")
    assert box(sheet) == (*MAIL, 1 + 5)
    assert by_hit(sheet)[1] == 1 + 5


def test_the_note_does_not_pass_two_figures_off_as_the_first_of_four():
    split = [b.dr_bonus(4, "torso"), b.dr_bonus(-2, "torso", specialization="crushing")]
    assert b"not four figures" in live(wearing(b.item("Zorp", features=split)), "layered-armor")
    assert b"not four figures" not in live(wearing(mail()), "layered-armor")


def test_quality_in_a_name_does_not_make_soft_leather_rigid():
    sheet = wearing(b.armor("Very Fine Leather Jerkin", "10 lb", 4, "torso"))
    assert box(live(sheet, "layered-armor", "smithing")) == (4, 4, 3, 5)


def test_show_names_only_the_locations_of_the_body(tmp_path):
    (path := tmp_path / "pc.gcs").write_bytes(
        wearing(b.armor("Zorp", "9 lb", 9, "abdomen", "torso"))
    )
    shown = run("show", path).output
    assert "DR 9 torso" in shown
    assert "abdomen" not in shown


def test_armor_of_no_known_material_gains_none_by_being_resized(tmp_path):
    boots = b.armor("Assault Boots", "3 lb", 12, "foot")
    (source := tmp_path / "source.eqp").write_text(json.dumps({"version": 5, "rows": [boots]}))
    made = tmp_path / "giants.gdf"
    assert (
        run("library", source, "--sm", "2", "--house", "layered-armor", "-o", made).exit_code == 0
    )
    assert "dr(24)" in made.read_text(encoding="utf-8-sig")


def test_armor_in_a_library_for_gca_has_its_layered_dr(tmp_path):
    made = tmp_path / "armor.gdf"
    assert run("library", "--house", "layered-armor", "-o", made).exit_code == 0
    shirt = next(it for it in made.read_bytes().splitlines() if it.startswith(b"Mail Shirt"))
    assert b"basedr(5), crushingdr(2), cuttingdr(8), burningdr(1)" in shirt


def test_the_saved_dr_is_mended_when_something_else_changes_the_gear(tmp_path):
    (path := tmp_path / "knight.gcs").write_bytes(live(wearing(mail()), *BOTH))
    assert run("design", "armor", "--layers", "quilt", "--onto", path).exit_code == 0
    assert box(path.read_bytes()) == plus(MAIL, QUILT)
    bare = edited(path.read_bytes(), lambda root: root["equipment"][0].update(equipped=False))
    assert box(live(bare)) == QUILT


def test_armor_forged_by_an_earlier_release_gets_the_dr_that_gcs_did_not_count():
    keys = {"quality": "very-fine", "enhancements": ["dr=2"], "as_forged": True}
    ours = {"glaive": {"entry": {"format": 1, "no_stock": True}, "override": keys}}
    stock = wearing(b.armor("Mail Shirt", "12 lb", 4, "torso", "torso", third_party=ours))
    sheet = live(stock)
    assert box(sheet) == (4 + 2 + 2,)
    assert by_hit(sheet) == from_features(json.loads(sheet)["equipment"][0]) == (8, 8, 8, 8)
    assert box(live(stock, "layered-armor")) == plus(MAIL, (4, 4, 4, 4))
    assert glaive_gcs.strip(sheet) == stock
