"""Things that are not in the repository: other people's sheets, and the real GCS."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "fixtures"
CORPUS = Path(os.environ.get("GLAIVE_CORPUS", ROOT.parent / "shared" / "corpus"))
GCS_BIN = os.environ.get("GCS_BIN")

needs_corpus = pytest.mark.skipif(
    not CORPUS.is_dir(), reason="no corpus of real sheets; set GLAIVE_CORPUS to one"
)
needs_gcs = pytest.mark.skipif(not GCS_BIN, reason="set GCS_BIN to a GCS 5.44.0 program")


def resave_with_gcs(folder):
    """Have the real GCS load and rewrite every file under `folder`, with fresh `calc`."""
    settings = folder.parent / f"{folder.name}-gcs-settings.json"
    # On a busy machine a script would run out of its 0.05 seconds.
    settings.write_text('{"version": 5, "general": {"permitted_per_script_exec_time": 0.5}}')
    command = [GCS_BIN, "--settings", str(settings), "--convert", str(folder)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout[-1000:] + done.stderr[-1000:]
