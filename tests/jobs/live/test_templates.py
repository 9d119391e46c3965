"""Templates and libraries are converted for whoever comes to hold what is in them."""

import json
import re

import pytest

import glaive_gcs
from glaive_gcs import GlaiveError
from glaive_gcs.formats.gcs.rows import descendants
from tests.cli.running import run, save
from tests.formats.gcs import builders as b
from tests.formats.gcs.saved import resaved, saved_dice
from tests.jobs.live.wielding import Wielder, scripted
from tests.outside import needs_gcs, resave_with_gcs

pytestmark = pytest.mark.filterwarnings("ignore::glaive_gcs.GlaiveWarning")

OURS = "stale-annotation,edited-annotation"


def sword(**keys):
    """Sir Charge's, from the article."""
    swing = b.melee(strength="11", reach="1,2")
    thrust = b.melee("thr", "1", "imp", strength="11", reach="2")
    return b.item("Bastard Sword", "5 lb", swing, thrust, **keys)


def claws(**keys):
    punch = b.melee("thr", "-1", "cut", "Brawling", usage="Punch", reach="C")
    return b.trait("Sharp Claws", weapons=[punch], **keys)


def template(*equipment, **lists):
    return {"version": 5, "id": b.new_id("B"), "equipment": list(equipment), **lists}


def library(*rows):
    return {"version": 5, "rows": list(rows)}


def older(version):
    weapon = {"type": "melee_weapon", "damage": {"type": "cut", "st": "sw", "base": "1"}}
    weapon |= {
        "usage": "Swung",
        "reach": "1",
        "defaults": [{"type": "skill", "name": "Broadsword"}],
    }
    row = {"type": "equipment", "id": "49a0508a-5139-4a7b-a8ad-973dcb360c17", "quantity": 1}
    row |= {"description": "Broadsword", "weight": "3 lb", "notes": "Old", "weapons": [weapon]}
    return {"type": "equipment_list", "version": version, "rows": [row]}


FILES = {
    "knight.gct": template(b.item("Pack", children=[sword(), b.item("Rope")]), traits=[claws()]),
    "gear.eqp": library(b.item("Rope"), sword(local_notes="Heirloom"), sword(local_notes="")),
    "traits.adq": library(b.trait("Fit"), claws(disabled=True)),
    "second.eqp": older(2),
    "fourth.eqp": older(4),
    "second.gct": {"type": "template", "version": 2, "equipment": older(2)["rows"]},
}


def converted(root, **rules):
    return json.loads(glaive_gcs.annotate(b.to_bytes(root), live=True, **rules))


def dropped(root, **wielder):
    """A sheet that this template was applied to."""
    return b.sheet(*root["equipment"], traits=root.get("traits", []), **wielder)


def findings(root, **rules):
    record = glaive_gcs.check(b.to_bytes(root), select=OURS, **rules)
    assert record["errors"] == []
    return [each["message"] for each in record["findings"]]


def rows_of(root):
    lists = (rows for rows in root.values() if type(rows) is list)
    return [row for rows in lists for row in descendants(rows)]


@pytest.mark.parametrize("name", FILES)
def test_every_row_stays_and_strip_gives_the_bytes(name):
    stock = b.to_bytes(FILES[name])
    live = glaive_gcs.annotate(stock, live=True)
    rows = rows_of(json.loads(live))
    assert [row["id"] for row in rows] == [row["id"] for row in rows_of(FILES[name])]
    assert json.loads(live).keys() == FILES[name].keys()
    attacks = [each for row in rows for each in row.get("weapons", ())]
    assert all("thrustFor" in each["damage"]["base"] for each in attacks)
    assert glaive_gcs.annotate(live) == live
    assert findings(json.loads(live)) == []
    assert glaive_gcs.strip(live) == glaive_gcs.annotate(live, live=False) == stock


def test_gcs_has_only_the_users_own_placeholders_to_ask_about():
    """It asks about each, answered or not, and about the modifiers of any row that has some."""
    own = sword(local_notes="Made by @Smith@")
    own["weapons"][0]["usage"] = "Swung, @Style@"
    live = converted(template(own, traits=[claws()]))
    assert set(re.findall("@([^@]+)@", json.dumps(live))) == {"Smith", "Style"}
    assert live["equipment"][0]["weapons"][0]["usage"] == "Swung, @Style@"
    assert not any(row.get("replacements") or row.get("modifiers") for row in rows_of(live))


def test_a_dropped_loadout_has_the_articles_dice_whatever_else_the_template_offers():
    options = [b.trait("Huge", b.attribute_bonus("st", 20), b.attribute_bonus("sm", 3))]
    live = converted(template(sword(), traits=options), edition="3e")
    (shown,) = scripted(b.sheet(*live["equipment"], st=14), Wielder(st=14))
    assert shown["damage"] == ["2d+1", "1d+2"]


@pytest.mark.parametrize(("st", "sm"), [(7, -2), (12, 0), (25, 2)])
def test_a_dropped_loadout_follows_any_wielder(st, sm):
    stock = template(b.broadsword(), traits=[claws()])
    (record,) = glaive_gcs.show(b.to_bytes(dropped(stock, st=st, sm=sm)))
    shown = scripted(dropped(converted(stock), st=st, sm=sm), Wielder(st=st, sm=sm))
    due = [[mode["damage"] for mode in item["modes"]] for item in record["items"]]
    assert [each["damage"] for each in shown] == due


@pytest.mark.parametrize("way", [{}, {"live": True}, {"rows": True}])
def test_a_sheet_keeps_a_dropped_loadout_converted_until_it_is_stripped(way):
    stock = template(sword(local_notes="Heirloom"), traits=[claws()])
    sheet = dropped(converted(stock), st=14)
    annotated = glaive_gcs.annotate(b.to_bytes(sheet), **way)
    assert annotated.count(b"// GLAIVE damage") == 3
    assert json.loads(annotated)["equipment"][0]["local_notes"] == "Heirloom"
    assert glaive_gcs.annotate(annotated) == annotated
    assert findings(json.loads(annotated)) == []
    plain = sheet | {"equipment": stock["equipment"], "traits": stock["traits"]}
    assert json.loads(glaive_gcs.strip(annotated)) == plain
    assert json.loads(glaive_gcs.strip(b.to_bytes(sheet))) == plain


def test_check_reports_a_dropped_row_only_where_it_misleads():
    live = converted(template(b.broadsword()))
    assert findings(dropped(live)) == []
    (found,) = findings(dropped(live, sm=2))
    assert "reach" in found


def test_a_dropped_attack_that_the_campaign_keeps_stock_is_made_so():
    hurled = b.ranged("sw", "1", "cut", "Thrown Weapon", usage="Thrown")
    live = converted(template(b.item("Hatchet", "2 lb", b.melee(skill="Axe/Mace"), hurled)))
    del live["equipment"][0]["third_party"]  # As on a row that Sync with Source has converted.
    config = b'keep_stock = ["thrown"]'
    (found,) = findings(dropped(live), config=config)
    assert "keep stock" in found
    annotated = json.loads(glaive_gcs.annotate(b.to_bytes(dropped(live)), config=config))
    assert annotated["equipment"][0]["weapons"][1] == hurled


def test_rows_carry_the_rules_and_only_their_own_corrections():
    config = b'edition = "3e"\n[items.Broadsword]\nlength = "4 ft"\n[items.Zorp]\nkeep_stock = true'
    live = converted(template(sword(), b.broadsword(), b.homemade_sword()), config=config)
    assert findings(live) == []
    assert converted(live) == live
    assert "3e" in findings(live, default_rules=True)[0]
    sheet = b.to_bytes(b.sheet(live["equipment"][0]))
    assert glaive_gcs.show(sheet)[0]["edition"] == "3e"
    assert b"Broadsword" not in json.dumps(live["equipment"][0]["third_party"]).encode()


def test_armor_has_the_dr_that_it_would_have_on_a_live_sheet():
    def features(root):
        return [line["features"] for line in root["equipment"][0]["modifiers"]]

    stock = template(b.armor("Mail Shirt", "16 lb", 4, "torso"))
    live = converted(stock, house="layered-armor")
    assert features(live) == features(converted(dropped(stock), house="layered-armor"))
    assert converted(stock) == stock == json.loads(glaive_gcs.strip(b.to_bytes(live)))
    assert findings(live) == findings(dropped(live)) == []
    assert features(json.loads(glaive_gcs.annotate(b.to_bytes(dropped(live))))) == features(live)


def test_what_is_typed_around_our_notes_or_in_them_stays():
    live = converted(library(sword(local_notes="Heirloom"), sword()))
    around, within = live["rows"]
    around["local_notes"] = f"My {around['local_notes']} (chipped)"
    within["local_notes"] = within["local_notes"].replace("Wield ST", "Heft")
    stripped = json.loads(glaive_gcs.strip(b.to_bytes(live)))["rows"]
    assert [row["local_notes"] for row in stripped] == [
        "My Heirloom (chipped)",
        within["local_notes"],
    ]


def test_sync_with_source_in_either_direction_leaves_a_sheet_that_strips():
    """It replaces a row's attacks and notes, and keeps its hidden data."""
    stock = sword(local_notes="Heirloom")
    (live,) = converted(library(stock))["rows"]
    for row, source in ((stock, live), (live, stock)):
        sheet = b.sheet(row | {key: source[key] for key in ("weapons", "local_notes")})
        for data in (b.to_bytes(sheet), glaive_gcs.annotate(b.to_bytes(sheet), live=True)):
            assert json.loads(glaive_gcs.strip(data)) == sheet | {"equipment": [stock]}


def test_a_row_added_since_is_stale_until_it_is_fixed(tmp_path):
    live = converted(library(sword()))
    path = save(tmp_path / "gear.eqp", live | {"rows": [*live["rows"], b.broadsword()]})
    assert run("check", path).exit_code == 1
    assert run("check", path, "--fix").exit_code == 0
    assert path.read_bytes().count(b"// GLAIVE damage") == 4


def test_an_entry_for_one_wielder_is_converted_for_anyone():
    fixed = glaive_gcs.library(b.to_bytes(template(sword())), st=8)
    live = glaive_gcs.annotate(fixed, live=True, edition="3e")
    (entry,) = (row for row in rows_of(json.loads(live)) if "weapons" in row)
    assert scripted(b.sheet(entry, st=14), Wielder(st=14))[0]["damage"] == ["2d+1", "1d+2"]
    assert glaive_gcs.annotate(live) == live
    assert glaive_gcs.strip(live) == fixed


def test_a_library_is_the_same_from_a_template_whether_or_not_that_is_converted():
    stock = template(sword(local_notes="Heirloom"))
    assert glaive_gcs.library(b.to_bytes(converted(stock))) == glaive_gcs.library(b.to_bytes(stock))


def test_a_folder_search_takes_them_only_with_the_flag(tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    for name, root in {**FILES, "hero.gcs": b.sheet(sword()), "misnamed.gcs": library()}.items():
        save(folder / name, root)
    (folder / "export.xml").write_text('<?xml version="1.0"?>\n@ENCODING_OFF\n<root>@NAME</root>')
    for name in ("quality.eqm", "map.png", "weapons.toml", "hero.gcs.bak", ".hidden"):
        (folder / name).write_text(name)
    whole = {*FILES, "export.xml", "quality.eqm", "map.png"}
    for flags, names in (((), set()), (("--libraries",), whole)):
        result = run("annotate", folder, "--live", *flags, "-o", tmp_path / "out")
        assert result.exit_code == 0
        assert {path.name for path in (tmp_path / "out").iterdir()} == {"hero.gcs", *names}
    assert run("strip", tmp_path / "out", "--libraries", "--in-place").exit_code == 0
    assert all(
        it.read_bytes() == (folder / it.name).read_bytes() for it in (tmp_path / "out").iterdir()
    )


def test_what_cannot_be_converted_says_what_to_do(tmp_path):
    path = save(tmp_path / "knight.gct", FILES["knight.gct"])
    assert "only --live" in run("annotate", path, "--in-place").stderr
    assert json.loads(path.read_bytes()) == FILES["knight.gct"]
    assert "apply it to a sheet" in run("show", path).stderr
    with pytest.raises(GlaiveError, match="pass it to glaive-gcs library"):
        converted(older(1))


@needs_gcs
def test_the_real_gcs_saves_them_and_they_strip_to_its_own_bytes(tmp_path):
    def saved(files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        resave_with_gcs(tmp_path)
        return {name: (tmp_path / name).read_bytes() for name in files}

    stock = saved({name: b.to_bytes(root) for name, root in FILES.items()})
    live = saved({name: glaive_gcs.annotate(data, live=True) for name, data in stock.items()})
    assert {name: glaive_gcs.annotate(data) for name, data in live.items()} == live
    assert {name: glaive_gcs.strip(data) for name, data in live.items()} == stock

    (old,) = saved({"old.eqp": b.to_bytes(converted(older(2)))}).values()
    assert json.loads(old)["rows"][0]["calc"]["resolved_notes"].startswith(
        "Old\n\nGLAIVE for ST 10"
    )
    assert json.loads(glaive_gcs.strip(old))["rows"][0]["local_notes"] == "Old"


@needs_gcs
def test_the_real_gcs_gives_a_dropped_sword_the_articles_dice(tmp_path):
    live = converted(template(sword()), edition="3e")
    (sheet,) = map(json.loads, resaved(tmp_path / "sheets", [b.to_bytes(dropped(live, st=14))]))
    (item,) = sheet["equipment"]
    assert [*map(saved_dice, item["weapons"])] == ["2d+1", "1d+2"]
    assert "sw (ready 1 s)" in item["calc"]["resolved_notes"]
    assert findings(sheet) == []
