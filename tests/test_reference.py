"""The reference names all that the program really takes and gives."""

import json
import re

import pytest

import glaive_gcs
from glaive_gcs.house import HOUSE_RULES
from tests.cli.running import run
from tests.outside import FIXTURES, ROOT
from tests.test_docs import every_command

# Keys whose own keys are data, such as hit locations, or are another page's settings.
MAPS = {"dr", "natural_dr", "enhancements", "guesses", "properties", "effects", "locations"}
FORGED = b"""
[items."Thrusting Bastard Sword"]
quality = "very-fine"
enhancements = ["reach"]
powers = ["See Invisible=15"]
armor_piercing = 2
"""


def named_in(page):
    text = (ROOT / "docs" / "reference" / page).read_text(encoding="utf-8")
    return {
        word for code in re.findall("`([^`\n]+)`", text) for word in re.findall(r"[\w-]+", code)
    }


def keys_in(value, *, is_map=False):
    if isinstance(value, list):
        for each in value:
            yield from keys_in(each)
    elif isinstance(value, dict):
        for key, each in value.items():
            if key == "dr_by_type":
                continue
            if not is_map:
                yield key
            yield from keys_in(each, is_map=key in MAPS)


@pytest.mark.parametrize("words", list(every_command()), ids=" ".join)
def test_every_flag_is_listed(words):
    flags = set(re.findall(r"--[a-z][a-z-]+", run(*words, "--help").stdout))
    assert flags - named_in("commands.md") <= {"--help"}


def test_every_input_of_the_action_is_listed():
    used = set(re.findall(r"inputs\.(\w+)", (ROOT / "action.yml").read_text(encoding="utf-8")))
    assert "paths" in used
    assert used <= named_in("commands.md")


def test_every_setting_is_listed():
    schema = json.loads((ROOT / "docs" / "glaive.schema.json").read_text(encoding="utf-8"))
    tables = [schema, *schema["$defs"].values()]
    keys = {key for table in tables for key in table.get("properties", ())}
    assert "velocity_cap" in keys
    assert keys - named_in("settings.md") == set()


def test_the_keys_that_no_type_declares_are_listed():
    """House rules, suits and research give plain dictionaries, which are described by hand."""
    rules = {"house": HOUSE_RULES.names, "config": FORGED, "explain": True}
    results = [
        *(glaive_gcs.show(sheet, **rules) for sheet in (FIXTURES / "party").glob("*.gcs")),
        glaive_gcs.design("armor", layers="quilt,medium-plate"),
        glaive_gcs.forge("element", like="adamantium", skill=45, magic=True),
    ]
    keys = set(keys_in(results))
    assert {"injury_method", "rigid_layers", "labor_hours", "meps", "power_points"} <= keys
    assert keys - named_in("json.md") == set()
