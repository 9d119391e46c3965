import shutil

import pytest

from tests.cli.running import PARTY, SIR_CHARGE, run, run_json, save
from tests.formats.gcs.builders import broadsword, sheet
from tests.jobs.report.pages import page_for, parse, texts, write_page
from tests.outside import CORPUS, FIXTURES, needs_corpus
from tests.workspace.faults import needs_posix


@pytest.fixture
def party(tmp_path):
    return shutil.copytree(PARTY, tmp_path / "party")


def test_the_page_is_the_same_wherever_the_sheets_are_kept(tmp_path, party):
    first = write_page(tmp_path, PARTY).read_bytes()
    assert write_page(tmp_path, party).read_bytes() == first


def test_its_findings_are_those_of_check(tmp_path):
    found = [each["check"] for each in run_json("check", PARTY)["findings"]]
    assert found
    assert texts(parse(write_page(tmp_path, PARTY)), "//article//code") == found


def test_findings_in_the_baseline_are_left_out(tmp_path, party):
    (party / "glaive.toml").write_text('[check]\nbaseline = "known.json"\n', encoding="utf-8")
    run("check", party, "--write-baseline")
    assert not texts(parse(write_page(tmp_path, party)), "//article//code")


def test_a_bad_file_is_listed_and_the_rest_are_shown(tmp_path, party):
    (party / "broken.gcs").write_text('{"version": 5,', encoding="utf-8")
    page = parse(write_page(tmp_path, party, exit_code=2))
    assert texts(page, "//*[@id='unread']//b") == ["broken.gcs:"]
    assert texts(page, "//article//h2") == ["Hrolda the Tall", "Sir Charge", "Wren Fletcher"]


def test_with_no_character_an_earlier_page_stays(tmp_path):
    earlier = write_page(tmp_path, PARTY).read_bytes()
    assert write_page(tmp_path, tmp_path / "missing.gcs", exit_code=2).read_bytes() == earlier


@pytest.mark.parametrize("name", ["hero.gcs", "hero.html"])
@pytest.mark.parametrize(
    "data",
    [
        SIR_CHARGE.read_bytes(),
        SIR_CHARGE.read_bytes()[:900],
        (FIXTURES / "formats/knight.gca5").read_bytes(),
        b'{"version": 5, "id": "A1", "profile": {"name": "<html>"}, "attributes": []}',
    ],
    ids=["gcs", "damaged", "gca", "mentions html"],
)
def test_a_sheet_is_never_replaced_whatever_its_name(tmp_path, name, data):
    target = tmp_path / name
    target.write_bytes(data)
    assert run("report", PARTY, "-o", target).exit_code == 2
    assert target.read_bytes() == data


@needs_posix
def test_nor_is_one_behind_a_link(tmp_path, party):
    (tmp_path / "armory.html").symlink_to(party / SIR_CHARGE.name)
    assert write_page(tmp_path, party, exit_code=2).read_bytes() == SIR_CHARGE.read_bytes()


def test_every_format_is_shown_under_the_title_given(tmp_path):
    page = parse(write_page(tmp_path, FIXTURES / "formats", "--title", "Knights & <Co>"))
    assert texts(page, "//title | //h1") == ["Knights & <Co>"] * 2
    assert len(page.xpath("//article[.//figure]")) == len(list((FIXTURES / "formats").iterdir()))


def test_control_characters_do_not_reach_the_page(tmp_path):
    page = page_for(tmp_path, sheet(name="Ann\u202eBob\x07Cy"))
    assert texts(page, "//article//h2") == ["Ann Bob Cy"]


def test_a_roster_big_enough_for_several_processes_keeps_its_order(tmp_path):
    names = [f"Guard {number:02}" for number in range(45)]
    for name in names:
        save(tmp_path / "guards" / f"{name}.gcs", sheet(broadsword(), name=name))
    assert texts(parse(write_page(tmp_path, tmp_path / "guards")), "//article//h2") == names


@needs_corpus
def test_the_whole_corpus_makes_a_page_small_enough_to_send(tmp_path):
    page = write_page(tmp_path, CORPUS / "master")
    assert len(parse(page).xpath("//article")) == len(list((CORPUS / "master").rglob("*.gcs")))
    assert page.stat().st_size < 6_000_000
