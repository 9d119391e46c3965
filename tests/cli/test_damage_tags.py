"""What a house rule writes after an attack's damage reaches every output, once."""

import json
import re

import pytest

from tests.cli.running import run, save
from tests.formats.gcs.builders import item, melee, sheet

EDGES = ("--house", "edges")


def swordsman(tmp_path, damage_type="cut"):
    sword = item("Bastard Sword", "5 lb", melee("sw", "1", damage_type))
    return save(tmp_path / "a.gcs", sheet(sword, st=14))


@pytest.mark.parametrize("damage_type", ["cut", "cut (+60%)"])
@pytest.mark.parametrize("output_format", ["table", "markdown"])
def test_a_table_has_it_after_the_damage(tmp_path, output_format, damage_type):
    shown = run("show", swordsman(tmp_path, damage_type), *EDGES, "--format", output_format).stdout
    table = shown.partition("Melee")[2]
    assert "2d+1 cut (+60%)" in table
    assert table.count("+60%") == 1


def test_csv_has_it_in_the_notes(tmp_path):
    assert run("show", swordsman(tmp_path), *EDGES, "--format", "csv").stdout.count("+60%") == 1


def test_the_stat_line_and_the_rollable_row_each_have_it(tmp_path):
    path = swordsman(tmp_path)
    run("annotate", path, *EDGES, "--rows", "--in-place")
    sword, rows = json.loads(path.read_bytes())["equipment"]
    assert sword["modifiers"][0]["name"] == "GLAIVE: sw 2d+1 cut (+60%); reach 2"
    assert json.dumps(rows["weapons"]).count("+60%") == 1


@pytest.mark.parametrize(
    ("method", "own", "other"),
    [
        ("percentage", ("+70%", "DR × 4/7"), r"/2d|wounds for \dd|[Ii]njury dice|armor.as.dice"),
        ("armor-as-dice", ("+5/2d", "DR -3/2d"), r"\+70%|4/7|1\.75\)|percentage"),
    ],
)
def test_no_output_mixes_in_the_other_method(tmp_path, method, own, other):
    path = swordsman(tmp_path)
    settings = f'house = ["edges"]\nedges.method = "{method}"\n'
    settings += 'items."Bastard Sword" = { sharpness = 5, armor_piercing = -3 }'
    (tmp_path / "glaive.toml").write_text(settings, encoding="utf-8")
    said = [run("show", path, "--explain").stdout]
    for name, command in {
        "page.html": ("report", path),
        "gear.eqp": ("library", path),
        "plain.gcs": ("annotate", path),
        "rows.gcs": ("annotate", path, "--rows"),
        "live.gcs": ("annotate", path, "--live"),
    }.items():
        run(*command, "-o", tmp_path / name)
        said.append((tmp_path / name).read_text("utf-8"))
    for text in said:
        assert all(figure in text for figure in own)
        assert not re.search(other, text)
    blow = run("hit", path, "--dr", 4, "--explain").stdout
    assert own[0] in blow
    assert not re.search(other, blow)
