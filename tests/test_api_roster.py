"""What a front end needs of the jobs that take many sheets."""

import pytest

import glaive_gcs
from tests.outside import FIXTURES

KNIGHT = (FIXTURES / "party" / "sir-charge.gcs").read_bytes()


@pytest.fixture
def party(tmp_path):
    for name in ("b.gcs", "npcs/a.gcs", ".old/a.gcs", "b.gcs.bak"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(KNIGHT)
    (tmp_path / "Map.xml").write_text("<map />")
    return tmp_path


def test_find_lists_what_may_be_a_sheet(party):
    assert glaive_gcs.find(party) == [str(party / n) for n in ("b.gcs", "Map.xml", "npcs/a.gcs")]
    with pytest.raises(glaive_gcs.NotASheetError):
        glaive_gcs.show(party / "Map.xml")


@pytest.mark.parametrize("job", ["check", "compare", "report"])
def test_progress_names_each_file_before_it_is_opened(job):
    told = []
    sheets = [("a.gcs", KNIGHT), ("b.gcs", KNIGHT)]
    getattr(glaive_gcs, job)(sheets, progress=lambda *step: told.append(step))
    assert told == [("a.gcs", 0, 2), ("b.gcs", 1, 2)]


def test_progress_can_end_the_job(party):
    def stop(*_):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        glaive_gcs.check(party, progress=stop)


def test_an_explained_comparison_has_the_table(party):
    assert "words" not in glaive_gcs.compare(party)["sheets"][0]
    words = glaive_gcs.compare(party, explain=True)["sheets"][1]["words"]
    assert (words["name"], words["verdict"]) == ("Sir Charge #2", "much the same")
    assert {
        "cells": ["Punch", "1d", "1d-1", "-1", ""],
        "main": False,
        "notes": ["Why: a punch uses only 2/3 of ST."],
    } in words["rows"]
