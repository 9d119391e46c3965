"""Doing one job to many files, so that one bad file never stops the others."""

import traceback
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from glaive_gcs.adapters.detect import NotASheetError
from glaive_gcs.api.sheet import Sheet, open_sheet
from glaive_gcs.errors import GlaiveError
from glaive_gcs.workspace.parallel import in_order, workers_for
from glaive_gcs.workspace.search import Found

Result = TypeVar("Result")


class InternalError(GlaiveError):
    """A fault of ours, met while handling one file. `problem` holds the traceback."""


def each_sheet(
    paths: Sequence[Path],
    files: Sequence[Found],
    job: Callable[[Sheet], Result],
    after_each: Callable[[], None] = lambda: None,
) -> Generator[Result | GlaiveError, None, None]:
    """The result or the error for each of `files`, which were found under `paths`, in order.

    What a folder holds besides sheets is passed over, but finding no sheet at all is an error.
    A big roster is shared among processes, so `job` and its results must pickle.
    """
    any_sheet = False
    with closing(in_order(partial(_attempt, job), files, workers_for(len(files)))) as outcomes:
        for found, outcome in zip(files, outcomes, strict=True):
            if found.named or not isinstance(outcome, NotASheetError):
                any_sheet = True
                yield outcome
            after_each()
    if not any_sheet:
        problem = "no character files here; name a .gcs or .gca5 file, or a folder with some"
        yield from (GlaiveError(problem, str(path)) for path in paths)


def _attempt(job: Callable[[Sheet], Result], found: Found) -> Result | GlaiveError:
    try:
        with open_sheet(found.path) as sheet:
            return job(sheet)
    except GlaiveError as error:
        return error
    except Exception:
        return InternalError(traceback.format_exc(), str(found.path))
