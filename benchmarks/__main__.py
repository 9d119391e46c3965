import os
import platform
import tempfile
from pathlib import Path

import click

from benchmarks.roster import copy_sheets, generate
from benchmarks.targets import TARGETS, Bench, Row

_HEADING = "| Job | Against | Ours | Theirs | Ratio | At most | |\n|---|---|---|---|---|---|---|"


@click.command()
@click.argument(
    "corpus", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--only", multiple=True, type=click.Choice(list(TARGETS)), help="Repeat for more.")
@click.option("--runs", default=5, type=click.IntRange(1), show_default=True, help="Of each job.")
@click.option(
    "--sheets", default=648, type=click.IntRange(1), show_default=True, help="To generate."
)
def main(corpus: Path | None, only: tuple[str, ...], runs: int, sheets: int) -> None:
    """Time glaive-gcs on a copy of the sheets in CORPUS, or on a generated roster.

    Prints a Markdown table, and exits with 1 if a target is missed.
    """
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch, "roster"), Path(scratch), runs)
        if corpus:
            copy_sheets(corpus, bench.roster)
        else:
            generate(bench.roster, sheets)
        click.echo(f"{_conditions(bench)}\n\n{_HEADING}")
        missed = False
        for name in only or TARGETS:
            for row in TARGETS[name](bench):
                click.echo(_line(row))
                missed |= row.ratio > row.most
    raise SystemExit(int(missed))


def _conditions(bench: Bench) -> str:
    sizes = [path.stat().st_size for path in bench.roster.rglob("*.gcs")]
    if not sizes:
        raise click.UsageError("the corpus holds no GCS sheets in JSON")
    return (
        f"{len(sizes)} sheets, {sum(sizes) / 1e6:.0f} MB; median of {bench.runs}; "
        f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores"
    )


def _line(row: Row) -> str:
    figures = (f"{figure:.3g} {row.unit}" for figure in (row.ours, row.theirs))
    verdict = "met" if row.ratio <= row.most else "MISSED"
    cells = (row.job, row.against, *figures, f"{row.ratio:.2f}", row.most, verdict)
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    main()
