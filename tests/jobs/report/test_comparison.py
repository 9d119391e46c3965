"""The page's section on what changes."""

import glaive_gcs
from tests.cli.running import PARTY, save
from tests.formats.gcs.builders import broadsword, sheet
from tests.jobs.report.pages import HOSTILE, page_for, parse, texts, write_page

SECTION = "//*[@id='comparison']"


def test_it_has_the_summary_of_compare(tmp_path):
    page = parse(write_page(tmp_path, PARTY))
    assert texts(page, f"{SECTION}/p | {SECTION}//li") == glaive_gcs.compare(PARTY)["summary"]


def test_a_large_change_has_a_row_and_names_stay_text(tmp_path):
    page = page_for(tmp_path, sheet(broadsword(HOSTILE), st=20, name=HOSTILE))
    who, damage, why = texts(page, f"{SECTION}//tbody/tr[1]/*")
    assert who == f"{HOSTILE} (swing) {HOSTILE}"
    assert damage == "3d+3 to 2d+2 (-4.5)"
    assert why.startswith("A swing now depends on weight")
    assert not page.xpath(f"{SECTION}//img")


def test_a_namesake_has_one_number_everywhere_and_a_change_to_be_ranked_by(tmp_path):
    bobs = [save(tmp_path / f"{st}.gcs", sheet(broadsword(), st=st, name="Bob")) for st in (10, 20)]
    page = parse(write_page(tmp_path, *bobs))
    assert "Bob #2's Broadsword (swing) falls from 3d+3 to 2d+2" in "".join(texts(page, SECTION))
    assert texts(page, "//article//h2") == texts(page, "//th/a") == ["Bob", "Bob #2"]
    assert texts(page, "//*[@id='roster']//tbody/tr[2]/td[6]") == ["-4.5"]
