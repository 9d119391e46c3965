import csv
import json

import pytest

import glaive_gcs
from tests.cli.running import run, run_json
from tests.formats.gcs import builders as b

KNIGHT = ("design", "armor", "--layers", "quilt,riveted-mail,medium-plate")


def test_the_articles_knight_at_200_lb():
    suit = run_json(*KNIGHT, "--body-weight", "200lb")
    assert (suit["weight_lb"], suit["cost"]) == (186, 9960)  # 1.55 lb and $83, × 100 × 1.2
    assert suit["protection"] == {
        "blunt": {"pd": 3, "hard": 4, "soft": 5},
        "cutting": {"pd": 4, "hard": 7, "soft": 10},
        "impaling": {"pd": 4, "hard": 5, "soft": 6},
        "fire": {"pd": 3, "hard": 7, "soft": 0},
    }


def test_locations_and_their_joints():
    torso = run_json(*KNIGHT, "--location", "torso")
    assert (torso["weight_lb"], torso["gaps"], torso["at_joints"]) == (37.2, False, None)
    arms = run_json(*KNIGHT, "--locations", "torso,arms", "--articulated")
    assert (arms["coverage_percent"], arms["at_joints"]["cutting"]["hard"]) == (40, 6)


def test_size_modifier_stands_in_for_a_body_weight():
    assert run_json(*KNIGHT, "--sm", 2)["weight_lb"] == 155 * 4


def test_the_other_formats():
    assert "4:7/10" in run(*KNIGHT).stdout
    assert "| Total | 155 lb |" in run(*KNIGHT, "--format", "markdown", "--explain").stdout
    *_, total = csv.DictReader(run(*KNIGHT, "--format", "csv").stdout.splitlines())
    assert (total["weight_lb"], total["cutting_soft"]) == ("155", "10")


def test_a_second_rigid_layer_is_pointed_out():
    assert "Only one layer may be rigid" in run(*KNIGHT, "--layers", "scale").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--layers", "cardboard"], "not an armor material"),
        (["--layers", ","], '--layers: "," names nothing'),
        (["--layers", "quilt," * 21], "from 1 to 20 layers"),
        (["--layers", "quilt", "--location", "tail"], "not a body part"),
        (["--layers", "quilt", "--dr", 3], "drop --dr"),
        (["--layers", "quilt", "--body-weight", "0"], "--body-weight"),
        (["--like", "Boots", "--body-weight", "90lb"], "go with --layers"),
    ],
)
def test_nonsense_is_refused(arguments, message):
    result = run("design", "armor", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def pieces_in(path):
    def walk(rows):
        for row in rows:
            yield from walk(row["children"]) if "children" in row else [row]

    return {row["description"]: row for row in walk(json.loads(path.read_bytes())["rows"])}


def test_a_suit_goes_into_a_library_as_a_piece_for_each_layer(tmp_path):
    path = tmp_path / "armory.eqp"
    assert run(*KNIGHT, "--location", "torso,arms", "--library", path).exit_code == 0
    pieces = pieces_in(path)
    mail = pieces["Riveted Mail (torso + arm)"]
    assert (len(pieces), mail["base_weight"], mail["base_value"]) == (3, "20 lb", "1200")  # 40%
    sheet = b.to_bytes(b.sheet(*pieces.values()))
    for house in ([], ["layered-armor"]):
        for at, due in (("vitals", 17), ("leg", 0)):
            assert glaive_gcs.hit("9d cut", target=sheet, location=at, house=house)["dr"] == due


def test_a_suit_on_a_sheet_keeps_its_joints_and_its_thickness(tmp_path):
    (path := tmp_path / "giant.gcs").write_bytes(b.to_bytes(b.sheet(sm=2)))
    assert run(*KNIGHT, "--articulated", "--onto", path).exit_code == 0
    (shown,) = glaive_gcs.show(path, house="layered-armor")
    arm = shown["house"]["layered-armor"]["locations"]["arm"]
    assert arm["protection"]["cutting"] == {"pd": 4, "hard": 7, "soft": 10}
    assert (arm["gaps"], arm["at_joints"]["cutting"]["hard"]) == (False, 6)
    assert sum(item["weight_lb"] for item in shown["items"]) == 155 * 4


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ((*KNIGHT, "--location", "torso,forearms"), "GCS would ignore the forearms"),
        (("design", "armor", "--weight", "9lb", "--dr", 4, "--location", "belly"), "belly"),
    ],
)
def test_a_location_that_gcs_would_ignore_is_refused(tmp_path, arguments, problem):
    result = run(*arguments, "--library", tmp_path / "armory.eqp")
    assert (result.exit_code, problem in result.stderr) == (2, True)
    assert not list(tmp_path.iterdir())


def test_a_plural_location_is_written_as_gcs_spells_it(tmp_path):
    piece = ("design", "armor", "--weight", "9lb", "--dr", 4, "--location", "Torso,arms,feet,head")
    run(*piece, "--library", tmp_path / "armory.eqp")
    (row,) = pieces_in(tmp_path / "armory.eqp").values()
    assert row["features"][0]["locations"] == ["torso", "arm", "foot", "skull"]
