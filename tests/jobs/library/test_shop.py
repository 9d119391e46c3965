"""A shop list shows what tells two wares apart."""

import json
from collections import defaultdict

import pytest

import glaive_gcs
from glaive_gcs.formats.gcs.rows import descendants
from tests.cli.running import save
from tests.formats.gcs.builders import broadsword, item, melee, modifier, ranged, sheet
from tests.jobs.library.shelves import source
from tests.outside import CORPUS, needs_corpus


def lines_of(gear):
    """Each ware's name, price, weight, TL and what it does."""
    text = glaive_gcs.library(gear, format="md", shop=True).decode().replace("\\", "")
    rows = (line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| "))
    return [row for row in rows if row[0] != "Item"]


def test_a_dear_bow_shows_its_aim_and_its_strongest_rating(tmp_path):
    bows = (
        item("Short Bow", "2 lb", ranged("thr", "", strength="7†", range="x10/x15")),
        item("Composite Bow", "3 lb", ranged("thr", "3", strength="10†", range="x20/x25")),
    )
    short, composite = (row[4] for row in lines_of(source(tmp_path, *bows)))
    # Acc 2 for an arrow, -1 for a short bow, +1 for composite. ST 16 fires at ST 51: thrust of 23.
    assert short == "At ST 10: shoot 1d imp, range 80/160, Acc 1"
    assert "Acc 3. For an archer of ST 16: shoot 2d+1 imp" in composite


@pytest.mark.parametrize(
    ("keys", "telling"),
    [
        ({"modifiers": [modifier("Gilded")], "local_notes": "Shiny"}, "; Gilded"),
        ({"local_notes": "Steel; Shiny"}, "; Shiny"),
        ({"reference": "LT54"}, "; see LT54"),
    ],
)
def test_twins_show_only_where_they_differ(tmp_path, keys, telling):
    plain = broadsword(base_value="500", local_notes="Steel")
    dear = broadsword(**{"base_value": "900", "local_notes": "Steel", **keys})
    first, second = (row[4] for row in lines_of(source(tmp_path, plain, dear)))
    assert (second, "Steel" in first) == (first + telling, False)


def test_equals_under_glaive_show_their_stock_damage(tmp_path):
    axes = (item("Axe", "4 lb", melee("sw", n, "cut", "Axe/Mace"), base_value=n) for n in "12")
    assert ["sw+2 cut (stock)" in row[4] for row in lines_of(source(tmp_path, *axes))] == [
        False,
        True,
    ]


def test_notes_on_a_sheet_stay_secret(tmp_path):
    swords = broadsword(base_value="500"), broadsword(base_value="90", local_notes="Cursed")
    lines = lines_of(save(tmp_path / "fence.gcs", sheet(*swords)))
    assert (len(lines), "Cursed" in str(lines)) == (2, False)


def essence(value):
    """A source's row, but for what names, files or prices it."""
    if isinstance(value, dict):
        labels = ("id", "calc", "description", "base_value", "tags")
        return {key: essence(each) for key, each in value.items() if key not in labels}
    return list(map(essence, value)) if isinstance(value, list) else value


@needs_corpus
@pytest.mark.filterwarnings("ignore::glaive_gcs.GlaiveWarning")
@pytest.mark.parametrize("path", sorted(CORPUS.glob("libraries/*.eqp")), ids=lambda path: path.stem)
def test_no_real_wares_of_different_price_read_alike_unless_their_source_does(path):
    rows = {row["description"]: row for row in descendants(json.loads(path.read_bytes())["rows"])}
    alike = defaultdict(dict)
    for name, price, *rest in lines_of(path):
        name = name.replace("&amp;", "&")
        alike[tuple(rest)][price] = rows.get(name) or rows.get(name.partition(" (ST ")[0])
    for first, *others in map(dict.values, alike.values()):
        assert all(first and essence(first) == essence(other) for other in others), first
