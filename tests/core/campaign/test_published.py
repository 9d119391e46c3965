"""What describes glaive.toml to users: the template, the JSON Schema and the manual."""

import json
import re
import tomllib

import pytest
from jsonschema import Draft202012Validator

from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.campaign.keys import CheckSettings, ConfigFile, Limits, settings_of
from glaive_gcs.core.campaign.writing import config_template
from glaive_gcs.core.catalog.gear import CharacterOverride, ItemOverride
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.ruleset import Options
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.workspace.search import OnDisk
from tests.outside import ROOT

SCHEMA = json.loads((ROOT / "docs" / "glaive.schema.json").read_text(encoding="utf-8"))
MANUAL = (ROOT / "docs" / "gms.md").read_text(encoding="utf-8")
UNCOMMENTED = re.sub(r"(?m)^#", "", config_template(HOUSE_RULES.keys()))


def keys(table):
    return {setting.name for setting in settings_of(table, HOUSE_RULES.keys())}


def test_the_template_changes_nothing_until_it_is_edited(load, tmp_path):
    assert load(config_template(HOUSE_RULES.keys())) == Campaign(
        file=OnDisk(tmp_path / "glaive.toml")
    )


def test_the_template_shows_every_key():
    data = tomllib.loads(UNCOMMENTED)
    assert set(data) == keys(ConfigFile)
    assert set(data["options"]) == keys(Options)
    assert set(data["items"]["Item name"]) == keys(ItemOverride)
    assert set(data["characters"]["Character name"]) == keys(CharacterOverride) | {"items"}
    assert set(data["check"]) == keys(CheckSettings)
    assert set(data["check"]["limits"]) == keys(Limits)


def test_each_line_of_the_template_takes_effect_alone_under_its_heading(load):
    heading = ""
    for line in UNCOMMENTED.splitlines():
        if line.strip().startswith("["):
            heading = line
        elif heading and re.match(r" \w+ = ", line):
            states_the_default = re.search(r'(= "(simple|off)"|most_hands = 4)$', line)
            assert (load(f"{heading}\n{line}") == load(heading)) == bool(states_the_default), line


def test_the_published_schema_is_valid():
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize(
    "text",
    [UNCOMMENTED, *re.findall(r'```toml title="glaive.toml"\n(.*?)```', MANUAL, re.DOTALL)],
    ids=lambda text: text[:12],
)
def test_examples_satisfy_both_the_schema_and_the_loader(load, tmp_path, text):
    Draft202012Validator(SCHEMA).validate(tomllib.loads(text))
    (tmp_path / "our-weapons.toml").touch()
    assert load(text).item_entries


@pytest.mark.parametrize(
    "text",
    [
        "format = 2",
        'edition = "5e"',
        'house = ["fudge"]',
        "options.dragg = true",
        "items.Axe.length = 0",
        'items.Axe.length = "long"',
        'items.Axe.balance = "even"',
        "characters.Ann.arms = 1.5",
        "characters.Ann.items.Axe.lenght = 3",
        "check.limits.max_damage = 12",
        'check.limits.max_damage = "lots"',
        "check.paths.npcs.limits.max_dr = -1",
        'check.severity.skill-penalty = "fatal"',
        'check.paths.npcs.baseline = "old.json"',
    ],
)
def test_the_schema_and_the_loader_refuse_the_same_mistakes(load, text):
    assert not Draft202012Validator(SCHEMA).is_valid(tomllib.loads(text))
    with pytest.raises(GlaiveError):
        load(text)
