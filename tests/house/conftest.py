import pytest

from tests.cli.running import run_json, save


@pytest.fixture
def show(tmp_path):
    """One sheet's record under some house rules and the text of a glaive.toml."""

    def shown(root, *house, config=""):
        (tmp_path / "glaive.toml").write_text(f"house = {list(house)}\n{config}", encoding="utf-8")
        return run_json("show", save(tmp_path / "pc.gcs", root))["sheets"][0]

    return shown


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
