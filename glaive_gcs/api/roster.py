"""Doing one job to many files, so that one bad file never stops the others."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from glaive_gcs.adapters.detect import NotASheetError
from glaive_gcs.api.sheet import Sheet, open_sheet
from glaive_gcs.errors import GlaiveError
from glaive_gcs.files.search import Found

Result = TypeVar("Result")


class InternalError(GlaiveError):
    """A fault of ours, met while handling one file. `problem` holds the traceback."""


def each_sheet(
    paths: Sequence[Path], files: Sequence[Found], job: Callable[[Sheet], Result]
) -> Iterator[Result | GlaiveError]:
    """The result or the error for each of `files`, which were found under `paths`, in order.

    What a folder holds besides sheets is passed over, but finding no sheet at all is an error.
    """
    any_sheet = False
    for found in files:
        outcome = _attempt(job, found)
        if isinstance(outcome, NotASheetError) and not found.named:
            continue
        any_sheet = True
        yield outcome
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
