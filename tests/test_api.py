import shutil

import pytest

import glaive_gcs
from tests.cli.running import SIR_CHARGE, run_json


def test_the_public_names():
    assert glaive_gcs.__all__ == [
        "GlaiveError",
        "ItemRecord",
        "ModeRecord",
        "SheetRecord",
        "annotate",
        "show",
        "strip",
    ]
    assert all(getattr(glaive_gcs, name).__name__ == name for name in glaive_gcs.__all__)


def test_show_returns_what_the_command_prints():
    assert (
        glaive_gcs.show(SIR_CHARGE, edition="3e")
        == run_json("show", SIR_CHARGE, "--edition", "3e")["sheets"]
    )


def test_annotate_and_strip_say_whether_they_wrote(tmp_path):
    path = shutil.copy(SIR_CHARGE, tmp_path)
    assert [glaive_gcs.annotate(path, path) for _ in range(2)] == [True, False]
    assert glaive_gcs.strip(path, tmp_path / "plain.gcs")
    assert (tmp_path / "plain.gcs").read_bytes() == SIR_CHARGE.read_bytes()


def test_bad_input_names_the_file(tmp_path):
    (tmp_path / "a.gcs").write_bytes(b'{\n"version": 5,,')
    with pytest.raises(glaive_gcs.GlaiveError) as caught:
        glaive_gcs.show(tmp_path / "a.gcs")
    assert (caught.value.path, caught.value.line) == (str(tmp_path / "a.gcs"), 2)


@pytest.mark.parametrize("rules", [{"edition": "5e"}, {"house": ["edge"]}])
def test_unknown_rules_are_refused(rules):
    with pytest.raises(glaive_gcs.GlaiveError, match="choose from"):
        glaive_gcs.show(SIR_CHARGE, **rules)
