"""`glaive_gcs.design`."""

import json

import pytest

import glaive_gcs
from tests.cli.running import SIR_CHARGE, run, run_json


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("weapon", {"weight": "5lb", "length": "5ft", "grip": "two-hand", "feature": "thruster"}),
        ("bow", {"like": "Longbow", "bow_st": 12, "missile_weight": "3oz", "st": 12}),
        ("armor", {"weight": 18, "dr": 5, "location": "torso,vitals", "sm": -2}),
        ("armor", {"layers": "quilt,riveted-mail", "body_weight": "200lb"}),
    ],
)
def test_the_function_returns_what_the_command_prints(kind, settings):
    flags = [each for key, value in settings.items() for each in (f"--{key}", value)]
    flags = [str(each).replace("_", "-") for each in flags]
    expected = run_json("design", kind, *flags, "--explain", "--edition", "3e")
    assert glaive_gcs.design(kind, **settings, explain=True, edition="3e") == expected


def test_a_design_as_library_bytes(tmp_path):
    flags = ("--like", "Spear", "--name", "Ash", "--for", SIR_CHARGE)
    run("design", "weapon", *flags, "--library", tmp_path / "a.eqp")
    knight = SIR_CHARGE.read_bytes()
    data = glaive_gcs.design("weapon", like="Spear", name="Ash", wielder=knight, library="eqp")
    assert data == (tmp_path / "a.eqp").read_bytes()
    assert json.loads(data)["rows"][0]["base_value"] == "60"


@pytest.mark.parametrize(
    ("kind", "settings", "error", "message"),
    [
        ("sword", {}, glaive_gcs.GlaiveError, "choose from weapon"),
        ("weapon", {"weight": 0, "length": 3}, glaive_gcs.GlaiveError, "weight: should be"),
        ("weapon", {"wieght": 3}, TypeError, "weight"),
        ("weapon", {"like": "Axe", "st": 0}, glaive_gcs.GlaiveError, "st: should be"),
        ("weapon", {"like": "Axe", "library": "pdf"}, glaive_gcs.GlaiveError, "use .eqp"),
    ],
)
def test_the_function_refuses_nonsense(kind, settings, error, message):
    with pytest.raises(error, match=message):
        glaive_gcs.design(kind, **settings)
