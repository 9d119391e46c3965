"""Running a job over the user's paths, reporting each bad file as it turns up."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click

from glaive_gcs.api.roster import InternalError, Result, each_sheet
from glaive_gcs.api.sheet import Sheet
from glaive_gcs.cli.console import ExitCode, report_bug, report_error
from glaive_gcs.cli.progress import progress_bar
from glaive_gcs.errors import GlaiveError
from glaive_gcs.workspace.search import find_files


class Batch:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self.files = find_files(paths)
        self.errors: list[GlaiveError] = []
        self._exit_code = ExitCode.FINE

    def results(self, job: Callable[[Sheet], Result]) -> Iterator[Result]:
        told = set()  # Every sheet under a bad glaive.toml fails with the same error.
        with (
            progress_bar(len(self.files)) as bar,
            closing(each_sheet(self.paths, self.files, job, bar.advance)) as outcomes,
        ):
            for outcome in outcomes:
                bar.make_way()
                if not isinstance(outcome, GlaiveError):
                    yield outcome
                elif str(outcome) not in told:
                    told.add(str(outcome))
                    self.fail(outcome)

    def exit(self, least: ExitCode = ExitCode.FINE) -> None:
        click.get_current_context().exit(max(least, self._exit_code))

    def fail(self, error: GlaiveError) -> None:
        self.errors.append(error)
        if isinstance(error, InternalError):
            report_bug(error.problem, error.path)
            self._exit_code = ExitCode.BUG
        else:
            report_error(error)
            self._exit_code = max(self._exit_code, ExitCode.BAD_INPUT)
