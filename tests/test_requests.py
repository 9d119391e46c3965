"""Flags, keywords and forms all follow from each job's one request."""

import inspect
import subprocess
import sys
import typing

import pytest

import glaive_gcs
from tests.cli.running import SIR_CHARGE, run, run_json
from tests.outside import ROOT

FUNCTIONS = list(filter(str.islower, glaive_gcs.__all__))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_parameter_has_a_type_that_can_be_looked_up(name):
    function = getattr(glaive_gcs, name)
    parameters = inspect.signature(function).parameters
    assert typing.get_type_hints(function).keys() == {*parameters, "return"}


def test_a_signature_and_its_help_show_the_keywords_but_not_the_commands_own_flags():
    parameters = inspect.signature(glaive_gcs.check).parameters
    assert list(parameters)[:3] == ["sheets", "select", "ignore"]
    assert {"default_rules", "progress"} <= parameters.keys()
    assert not {"fix", "strict", "format"} & parameters.keys()
    assert "select: Run only these checks" in glaive_gcs.check.__doc__
    assert {"edge", "gap", "attacks"} <= inspect.signature(glaive_gcs.hit).parameters.keys()
    with pytest.raises(TypeError, match="'fix'"):
        glaive_gcs.check(SIR_CHARGE, fix=True)


_CALLS = """\
import glaive_gcs as g

name: str = g.show("a.gcs", edition="3e", house=["edges"], config=b"")[0]["name"]
data: bytes = g.annotate(b"", live=True) + g.library(format="md", st=12)
written: bool = g.annotate("a.gcs", "b.gcs", default_rules=True)
mean: float = g.hit("2d", dr=3, edge=5)["mean"]
g.show("a.gcs", edition="5e")  # wrong
g.show("a.gcs", unequiped=True)  # wrong
g.check("party", fix=True)  # wrong
g.annotate(b"", live="yes")  # wrong
g.library(st="strong")  # wrong
"""


def test_a_type_checker_knows_the_keywords(tmp_path):
    pytest.importorskip("mypy", reason="mypy is in the `lint` extra")
    (script := tmp_path / "calls.py").write_text(_CALLS, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", str(script)]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    refused = {
        line.split("calls.py:")[1].split(":")[0]
        for line in printed.splitlines()
        if ": error:" in line
    }
    wrong = {str(n) for n, line in enumerate(_CALLS.splitlines(), 1) if line.endswith("# wrong")}
    assert refused == wrong, printed


@pytest.mark.parametrize(
    ("words", "keywords", "as_flags", "as_keywords"),
    [
        ("design armor", {"body_weight": 150}, "--body-weight and --art", "^body_weight and art"),
        ("design mini", {"with": "wings"}, "--with: ", "^with: "),
        ("design bow", {"st": 9, "for": SIR_CHARGE}, "--for takes ST", "^wielder takes ST"),
        ("forge melee", {"skill": 12}, "give --weight, or --like", "give weight, or like"),
        ("forge element", {"skill": 12}, "such as --time-percent", "such as time_percent"),
        ("hit 2d", {"extra_damage": -1}, "--extra-damage: should", "^extra_damage: should"),
    ],
)
def test_each_door_spells_a_setting_in_its_own_way(words, keywords, as_flags, as_keywords):
    job, first = words.split()
    result = run(job, first, *(f"--{key.replace('_', '-')}={it}" for key, it in keywords.items()))
    assert (result.exit_code, as_flags in result.stderr) == (2, True), result.stderr
    with pytest.raises(glaive_gcs.GlaiveError, match=as_keywords):
        getattr(glaive_gcs, job)(first, **keywords)


def test_python_researches_as_the_command_does():
    printed = run_json("forge", "element", "--like", "adamantium", "--skill", 45, "--magic")
    assert glaive_gcs.forge("element", like="adamantium", skill=45, magic=True) == printed


def test_a_layer_can_be_worn_twice_from_either_door():
    suit = glaive_gcs.design("armor", layers=["quilt", "quilt"])
    assert len(suit["layers"]) == 2
    assert suit == run_json("design", "armor", "--layers", "quilt,quilt")


def test_the_form_for_a_blow_has_the_house_rules_options():
    fields = {field["key"]: field for field in glaive_gcs.fields("hit")}
    assert (fields["edge"]["most"], fields["gap"]["flag"]) == (10, True)
    assert glaive_gcs.hit("2d", **dict.fromkeys(fields, "")) == glaive_gcs.hit("2d")
