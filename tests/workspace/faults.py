"""Faults that need a process of their own, or a system that has them."""

import os
import subprocess
import sys

import pytest

from tests.outside import ROOT

needs_posix = pytest.mark.skipif(
    os.name != "posix", reason="needs POSIX links, permissions, signals or resource limits"
)
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a memory cap")

MEMORY_CAP = "import resource; resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))"


def run_python(*lines, folder=None):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.run(
        [sys.executable, "-c", "\n".join(lines)],
        cwd=folder,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        check=False,
    )
