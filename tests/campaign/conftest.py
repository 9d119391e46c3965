import pytest

from glaive_gcs.campaign.load import load_campaign


@pytest.fixture
def load(tmp_path):
    def write_and_load(text):
        (tmp_path / "glaive.toml").write_text(text, encoding="utf-8")
        return load_campaign(tmp_path / "glaive.toml")

    return write_and_load
