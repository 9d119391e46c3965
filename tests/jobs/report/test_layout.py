"""The page on a screen, in each browser engine."""

import pytest

from tests.cli.running import PARTY, save
from tests.formats.gcs.builders import item, ranged, sheet
from tests.jobs.report import engines
from tests.jobs.report.pages import EVERY_HOUSE_RULE, hostile_sheet, write_page


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def tab(request):
    with getattr(engines, request.param)() as opened:
        yield opened


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layout")
    pistol = item("Laser Pistol", "2 lb", ranged(None, "3d", "burn", "Beam Weapons"))
    save(folder / "hostile.gcs", hostile_sheet())
    save(folder / "straight.gcs", sheet(pistol, name="Zoë O'Hara"))
    save(folder / "curly.gcs", sheet(name="D’Arcy"))
    return write_page(folder, PARTY, folder, *EVERY_HOUSE_RULE)


def boxes(tab, *selectors):
    return [
        tab.run(f"() => document.querySelector('{each}').getBoundingClientRect().toJSON()")
        for each in selectors
    ]


@pytest.mark.parametrize("width", [360, 768, 1200])
def test_nothing_sticks_out_of_the_screen(tab, page, width):
    tab.open(page, width)
    assert tab.run("() => innerWidth") == width
    # An article clips what overflows it, so the page's own width would not tell.
    assert not tab.run("""() => {
        for (const it of document.querySelectorAll("details")) it.open = true;
        for (const it of document.querySelectorAll("article"))
            it.style.contentVisibility = "visible";
        return [...document.querySelectorAll("body *:not(.shapes *)")]
            .filter(it => it.getBoundingClientRect().right > innerWidth).map(it => it.outerHTML);
    }""")
    assert tab.run("() => document.documentElement.scrollWidth") <= width


def test_armor_is_beside_the_weapons_on_a_desk_and_below_them_on_a_phone(tab, page):
    tab.open(page, 1200)
    weapons, armor = boxes(tab, ".weapons", ".armor")
    assert armor["top"] == weapons["top"]
    assert armor["left"] > weapons["right"]
    tab.open(page, 360)
    weapons, armor = boxes(tab, ".weapons", ".armor")
    assert armor["top"] > weapons["bottom"] > weapons["top"]


def test_roster_headings_can_be_read_on_a_phone(tab, page):
    tab.open(page, 360)
    sizes = tab.run("""() => [...document.querySelectorAll("#roster th button")]
        .map(it => parseFloat(getComputedStyle(it).fontSize))""")
    assert len(sizes) == 8
    assert min(sizes) >= 12


@pytest.mark.parametrize(
    ("typed", "found"),
    [("laser pistol", "Zoë O'Hara"), ("zoe o’hara", "Zoë O'Hara"), ("d'arcy", "D’Arcy")],
)
def test_the_filter_finds_stock_gear_and_either_apostrophe(tab, page, typed, found):
    tab.open(page)
    shown = tab.run(f"""() => {{
        const search = document.getElementById("search");
        search.value = "{typed}";
        search.dispatchEvent(new Event("input"));
        return [...document.querySelectorAll("article:not([hidden]) h2")].map(it => it.textContent);
    }}""")
    assert shown == [found]


def test_the_comparison_breaks_no_roll_across_lines(tab, page):
    tab.open(page, 360)
    wraps = tab.run("""() => [...document.querySelectorAll("#comparison td b")]
        .map(it => getComputedStyle(it).whiteSpace)""")
    assert set(wraps) == {"nowrap"}
