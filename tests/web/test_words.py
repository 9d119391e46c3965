"""No message names a flag, a TOML key or a command where the web page has a control for it."""

import json
import re
from html import unescape
from io import BytesIO
from runpy import run_path
from zipfile import ZipFile

import pytest

import glaive_gcs
from glaive_gcs import GlaiveError
from glaive_gcs.cli.main import program
from glaive_gcs.core.doors import PHRASES, for_a_browser, spelled
from glaive_gcs.core.text.advice import assigned
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.house.smithing.request import REQUESTS as FORGINGS
from glaive_gcs.jobs.design.request import REQUESTS as DESIGNS
from glaive_gcs.jobs.fit import FitRequest
from glaive_gcs.jobs.hit.request import hit_request_under
from tests.outside import ROOT
from tests.web.literals import Literal, literals_in, shipped_literals

SCHEMA = json.loads((ROOT / "docs/glaive.schema.json").read_text("utf-8"))
KEYS = {key for table in (SCHEMA, *SCHEMA["$defs"].values()) for key in table.get("properties", ())}
REQUESTS = (*DESIGNS.values(), *FORGINGS.values(), FitRequest, hit_request_under(HOUSE_RULES))
NAMES = KEYS | {name for request in REQUESTS for name in request.settings}
FORMS = [*(("design", it) for it in DESIGNS), *(("forge", it) for it in FORGINGS), ("hit", "")]
WREN = ROOT / "fixtures/party/wren-fletcher.gcs"

_COMMANDS = "|".join(program.list_commands(None))
_TYPED = {
    "flag": r"(?<![\w-])--[a-z][\w-]+|(?<= )-o\b",
    "command": rf"glaive-gcs (?:{_COMMANDS})\b|\b(?:[Aa]nnotate|[Ss]trip) (?:it|the|them)\b",
    "file": r"(?<= )glaive\.toml|glaive\.toml(?= )",
    "table": rf"(?<= )\[(?:{'|'.join(SCHEMA['properties'])})[].]",
    "key": r"(?<= )(?:{0})\b|^(?:{0}):? ".format("|".join(it for it in NAMES if "_" in it)),
    "assignment": rf'\b(?:{"|".join(NAMES)}) = (?:["[{{]|true)',
    "key in a remedy": rf"\bset(?:ting)? (?:{'|'.join(NAMES)})\b",
    "mark": r"`[\w{-][^`]*`",
}

EXCUSED = {
    "It is about a file that is written by hand, or made by a command that the page lacks.": (
        "start from another entry with like =",
        "write each setting like key =",
        "cannot be read; write it like",
        "--write-baseline",
        "add one with glaive-gcs design",
        "GCS 4.37 first, or pass it to",
        "run `git lfs pull`",
    ),
    "The page never asks for what gives it.": (
        "config: give the glaive.toml first",
        "choose one of `live` and `rows`",
        "as GitHub shows",
        "there is nowhere to write the baseline",
        "Add --list-skipped",
        "Add --libraries",
        "paste this into glaive.toml",
    ),
    "It is no message.": ("Under `{}`, {}", "format = {}\n", "scale missile_weight", "--output"),
}
"""Words of the strings that may name what is typed, by the reason."""
_EXCUSES = [words for each in EXCUSED.values() for words in each]


def typed_in(text: str) -> list[str]:
    return re.findall("|".join(_TYPED.values()), text)


def faults_of(literal: Literal) -> list[str]:
    if not literal.is_spelled:
        return typed_in(literal.text)
    marks = re.findall("`([^`{}]+)`", literal.text)
    unknown = {it for it in marks if it.removeprefix("--").replace("-", "_") not in NAMES}
    with for_a_browser():
        return [*sorted(unknown - {*PHRASES}), *typed_in(spelled(literal.text))]


@pytest.fixture(scope="module")
def literals() -> list[Literal]:
    return list(shipped_literals())


def test_every_string_that_the_page_ships(literals):
    faults = [
        f"{each.place}: {found} in {each.text!r}"
        for each in literals
        if (found := faults_of(each)) and not any(words in each.text for words in _EXCUSES)
    ]
    assert not faults, "\n".join(["Put these in backticks, and have them `spelled`:", *faults])


def test_every_excuse_and_phrase_is_still_needed(literals):
    faulty = "\n".join(each.text for each in literals if faults_of(each))
    assert [words for words in _EXCUSES if words not in faulty] == []
    marked = "\n".join(each.text for each in literals if each.is_spelled)
    assert [phrase for phrase in PHRASES if f"`{phrase}`" not in marked] == []


@pytest.mark.parametrize(
    ("source", "faults"),
    [
        ('note(f"give {what} with --skill")', ["--skill"]),
        ('note("run glaive-gcs check again")', ["glaive-gcs check"]),
        ('note("strip the sheet")', ["strip the"]),
        ('note("put it under [items.Axe] in glaive.toml")', ["[items.", "glaive.toml"]),
        ('note("raise max_dr, or set length")', ["max_dr", "set length"]),
        ('note("give `--skill`")', ["`--skill`"]),
        ('note(spelled("give `--skil`"))', ["--skil"]),
        ('note(spelled("give `--skill` or --defense"))', ["--defense"]),
        ('A = "give `dr`"; note(spelled(A)); note(A)', ["`dr`"]),
        ('A = "give `dr`"; note(spelled(A))', []),
    ],
)
def test_the_search_finds_each_kind_of_fault(source, faults):
    assert [fault for each in literals_in(source) for fault in faults_of(each)] == faults


def test_the_help_of_every_control():
    with for_a_browser():
        fields = [field for form in FORMS for field in glaive_gcs.fields(*form)]
    texts = [it for each in fields for it in (each["help"], *each.get("choice_help", {}).values())]
    for table in (SCHEMA, *SCHEMA["$defs"].values()):
        for key, each in table.get("properties", {}).items():
            if key not in ("mappings", "baseline"):  # They name files, and have no control.
                texts += [each["description"], *each.get("items", {}).get("enumDescriptions", ())]
    assert [text for text in texts if typed_in(text) or re.search(r'\[("|default)', text)] == []


def test_the_text_of_every_template():
    templates = [*ROOT.glob("glaive_gcs/**/*.html")]
    assert templates
    assert [it for path in templates for it in typed_in(_prose(path.read_text("utf-8")))] == []


def _prose(html: str) -> str:
    return unescape(re.sub(r"(?s)<(style|script).*?</\1>|\{[{%#].*?[#%}]\}|<.*?>", " ", html))


@pytest.mark.parametrize(
    ("call", "typed", "in_browser"),
    [
        (
            lambda: glaive_gcs.design("weapon", missile_weight="heavy"),
            "missile_weight: ",
            "“Missile weight”: ",
        ),
        (
            lambda: glaive_gcs.show(WREN, config=b"[check.limits]\nmax_dr = 'x'"),
            "max_dr in [check.limits]: ",
            "“Max DR”: ",
        ),
        (
            lambda: glaive_gcs.design("weapon", like="Longbow"),
            "use glaive-gcs design bow for it",
            "use the bow bench for it",
        ),
    ],
)
def test_an_error_at_each_door(call, typed, in_browser):
    with pytest.raises(GlaiveError, match=re.escape(typed)):
        call()
    with for_a_browser(), pytest.raises(GlaiveError, match=re.escape(in_browser)):
        call()


def test_the_pages_bridge_asks_for_a_browsers_words():
    bridge = run_path(str(ROOT / "web/src/engine/bridge.py"))
    reply, _ = bridge["_reply"]("hit", ["2d cut"], {"location": "arm"})
    assert "With no “Target” there are no HP" in json.loads(reply)["value"]["notes"][0]
    assert "With no --target there" in glaive_gcs.hit("2d cut", location="arm")["notes"][0]


def test_a_setting_with_its_value_at_each_door():
    settings = [(["options", "drag"], True), (["items", "Axe", "length"], "3 ft")]
    typed = ["options.drag = true", 'items.Axe.length = "3 ft"']
    assert [assigned(*each) for each in settings] == typed
    with for_a_browser():
        words = [assigned(*each) for each in settings]
    assert words == ["“Drag” switched on", "“Length” set to 3 ft for Axe"]


def test_a_users_own_words_are_not_spelled():
    with for_a_browser():
        assert spelled('`name`: "My \\" `dr`" is taken') == '“Name”: "My \\" `dr`" is taken'


def test_the_armory_and_the_kit_read_alike_from_every_door():
    config = b"[check.limits]\nmax_dr = 1\nrequire_annotations = true"

    def files() -> tuple[bytes, bytes]:
        return glaive_gcs.report(WREN, config=config), glaive_gcs.kit(WREN, config=config)

    armory, kit = files()
    with for_a_browser():
        assert files() == (armory, kit)
    assert "“Max DR”" in armory.decode()
    with ZipFile(BytesIO(kit)) as archive:
        read = [archive.read(it) for it in archive.namelist() if it.endswith((".txt", ".html"))]
    # The armory page names the file that its rules came from.
    assert typed_in(_prose(b" ".join([armory, *read]).decode())) == ["glaive.toml"]
