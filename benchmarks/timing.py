"""Timing commands in turn, so that whatever else the machine is doing slows them alike."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

_MAXRSS_PER_MB = 1024 * 1024 if sys.platform == "darwin" else 1024


class Job(NamedTuple):
    command: Sequence[object]
    prepare: Callable[[], object] = lambda: None
    """Runs before each timing, and is not part of it."""
    exit_codes: tuple[int, ...] = (0,)


class Measure(NamedTuple):
    seconds: float
    cpu_seconds: float
    """Which other work on the machine disturbs less. On Windows, the same as `seconds`."""
    megabytes: float | None
    """The peak of the largest process, workers included. None on Windows."""


def side_by_side(jobs: Sequence[Job], runs: int) -> list[Measure]:
    """Each job's median time and greatest memory, after one round to warm the caches."""
    rounds = [[_run(job) for job in jobs] for _ in range(runs + 1)][1:]
    return [
        Measure(
            median(each.seconds for each in measures),
            median(each.cpu_seconds for each in measures),
            max((each.megabytes for each in measures if each.megabytes), default=None),
        )
        for measures in zip(*rounds, strict=True)
    ]


def _run(job: Job) -> Measure:
    job.prepare()
    command = [str(part) for part in job.command]
    # An installed program has its bytecode, so let the warm-up write it.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log, env=environment)
        cpu_seconds, megabytes = _wait(process)
        seconds = time.perf_counter() - start
        if process.returncode not in job.exit_codes:
            log.seek(0)
            said = log.read()[-2000:].decode("utf-8", "replace")
            raise SystemExit(f"{' '.join(command)} exited with {process.returncode}:\n{said}")
    return Measure(seconds, cpu_seconds or seconds, megabytes)


def _wait(process: "subprocess.Popen[bytes]") -> tuple[float | None, float | None]:
    """The processor time and the megabytes that it took."""
    if not hasattr(os, "wait4"):
        process.wait()
        return None, None
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _MAXRSS_PER_MB
