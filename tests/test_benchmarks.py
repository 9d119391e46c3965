"""That the benchmarks measure what they claim to. No timing is asserted."""

import sys

import pytest

from benchmarks.roster import generate
from benchmarks.timing import Job, side_by_side
from tests.checks.campaign import report


def test_a_generated_roster_is_sound_and_of_a_realistic_size(tmp_path):
    generate(tmp_path / "roster", 4)
    assert report(tmp_path / "roster")["summary"]["sheets"] == 4
    assert all(40_000 < path.stat().st_size < 56_000 for path in tmp_path.rglob("*.gcs"))


def test_a_job_that_fails_is_not_timed():
    with pytest.raises(SystemExit, match="exited with 3"):
        side_by_side([Job([sys.executable, "-c", "raise SystemExit(3)"])], runs=1)
