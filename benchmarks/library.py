"""`python -m benchmarks.library FILE.eqp`: `library` against parsing and printing the file."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import Job, side_by_side

MOST = 5
_PARSE_AND_PRINT = """
import json, pathlib, sys
print(json.dumps(json.loads(pathlib.Path(sys.argv[1]).read_bytes()), indent="\\t"))
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="a large GCS library, such as High-Tech's")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / "converted.eqp"
        convert = (sys.executable, "-m", "glaive_gcs", "library", arguments.library, "-o", output)
        jobs = (
            Job(convert, prepare=lambda: output.unlink(missing_ok=True)),
            Job((sys.executable, "-c", _PARSE_AND_PRINT, arguments.library)),
        )
        ours, theirs = (measure.seconds for measure in side_by_side(jobs, arguments.runs))
    ratio = ours / theirs
    print(f"library {ours:.2f} s, parse and print {theirs:.2f} s: {ratio:.1f} x (at most {MOST})")
    return int(ratio > MOST)


if __name__ == "__main__":
    sys.exit(main())
