"""Standard output that cannot be written."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import SIR_CHARGE
from tests.outside import ROOT

pytestmark = pytest.mark.skipif(
    not (os.name == "posix" and shutil.which("sh") and Path("/dev/full").exists()),
    reason="needs a POSIX shell, and a device that is always full",
)


def shell(redirection, *arguments, stdout=None, **environment):
    command = [sys.executable, "-m", "glaive_gcs", *arguments]
    return subprocess.run(
        ["sh", "-c", f'exec "$@" {redirection}', "sh", *command],
        env={**os.environ, "PYTHONPATH": str(ROOT), **environment},
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )


def assert_one_error(result, cause):
    [line] = result.stderr.splitlines()
    assert line.startswith(f"error: cannot write to standard output ({cause})")
    assert result.returncode == 2


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["--version"],
        ["design", "bow", "--help"],
        ["show", SIR_CHARGE],
        ["show", SIR_CHARGE, "--format", "csv"],
        ["check", SIR_CHARGE, "--format", "sarif"],
        ["annotate", SIR_CHARGE, "--diff", "--rows"],
        ["hit", "2d"],
    ],
)
def test_a_full_disk_is_one_error(arguments):
    assert_one_error(shell("> /dev/full", *arguments), "No space left on device")


def test_so_it_is_for_the_completion_script():
    result = shell("> /dev/full", _GLAIVE_GCS_COMPLETE="zsh_source")
    assert_one_error(result, "No space left on device")


def test_the_exit_code_tells_when_the_error_cannot_be_written_either():
    assert shell("> /dev/full 2>&1", "hit", "2d").returncode == 2


def test_a_closed_output_is_one_error():
    assert_one_error(shell(">&-", "hit", "2d"), "Bad file descriptor")


@pytest.mark.parametrize("redirection", ["> /dev/full", ">&-", ">&- 2>&-"])
def test_a_command_that_prints_no_result_needs_no_output(tmp_path, redirection):
    path = Path(shutil.copy(SIR_CHARGE, tmp_path))
    assert shell(redirection, "annotate", path, "--in-place").returncode == 0
    assert b"GLAIVE: sw" in path.read_bytes()


@pytest.mark.parametrize("arguments", [["--help"], ["hit", "2d"]])
def test_a_reader_that_has_left_is_no_error(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = shell("", *arguments, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, "")
