"""Running a job over the user's paths, with a progress bar, reporting each bad file in turn."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain

import click

from glaive_gcs.cli.console import (
    ExitCode,
    report_bug,
    report_error,
    tell,
    write_answer,
    write_result,
)
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File
from glaive_gcs.jobs.roster.sheet import Batch, InternalError, Result, Sheet
from glaive_gcs.views.drawing import BETWEEN_PAGES, draw
from glaive_gcs.views.page import Answer
from glaive_gcs.views.records import SCHEMA, error_records
from glaive_gcs.workspace.parallel import in_order, workers_for
from glaive_gcs.workspace.search import OnDisk, find_files

_WORTH_A_BAR = 50
_BAR_WIDTH = 24


class CommandBatch(Batch):
    def __init__(self, given: Sequence[OnDisk], *, libraries: bool = False) -> None:
        super().__init__(given, find_files([each.path for each in given], libraries=libraries))
        self._exit_code = ExitCode.FINE

    def map(self, function: Callable[[File], Result]) -> Generator[Result, None, None]:
        files = [found.file for found in self.files]
        with closing(in_order(function, files, workers_for(len(files)))) as outcomes:
            with_bar = len(files) >= _WORTH_A_BAR and sys.stderr.isatty()
            yield from _with_bar(outcomes, len(files)) if with_bar else outcomes

    def write_characters(self, job: Callable[[Sheet], list[Answer]], output_format: str) -> None:
        """Prints pages as they come, or records as one document, and then exits."""
        if output_format == "json":
            sheets = [*chain.from_iterable(self.results(job))]
            record = {"schema": SCHEMA, "sheets": sheets, "errors": error_records(self.errors)}
            write_answer(record, output_format)
        else:
            pages = chain.from_iterable(self.results(partial(_drawn, job, output_format)))
            for number, text in enumerate(pages):
                gap = BETWEEN_PAGES[output_format] if number else ""
                write_result(gap + text, output_format)
        self.exit()

    def tell(self, message: str) -> None:
        tell(message)

    def exit(self, least: ExitCode = ExitCode.FINE) -> None:
        click.get_current_context().exit(max(least, self._exit_code))

    def fail(self, error: GlaiveError) -> None:
        super().fail(error)
        if isinstance(error, InternalError):
            report_bug(error.problem, error.path)
            self._exit_code = ExitCode.BUG
        else:
            report_error(error)
            self._exit_code = max(self._exit_code, ExitCode.BAD_INPUT)


def _drawn(job: Callable[[Sheet], list[Answer]], output_format: str, sheet: Sheet) -> list[str]:
    """Pages are drawn here, so that the worker processes share that work too."""
    return [draw(each, output_format) for each in job(sheet)]


def _with_bar(outcomes: Iterable[Result], length: int) -> Iterator[Result]:
    """The bar is erased while each outcome is handled, to make way for what that prints."""

    def erase() -> None:
        click.echo(f"\r{' ' * (bar.max_width or 0)}\r", err=True, nl=False)

    # Not entered, since leaving it would put the finished bar on a line of its own.
    bar = click.progressbar(length=length, show_pos=True, width=_BAR_WIDTH, file=sys.stderr)
    try:
        for outcome in outcomes:
            erase()
            yield outcome
            bar.update(1)
    finally:
        erase()
        click.echo("\033[?25h", err=True, nl=False)  # The bar hides the cursor.
