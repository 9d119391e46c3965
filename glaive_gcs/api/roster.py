"""The jobs that take many files."""

from collections.abc import Callable
from typing import Any, Protocol

from glaive_gcs.api.arguments import (
    Keywords,
    Sources,
    batch_of,
    described,
    files_of,
    request_of,
    takes,
    warn_caller,
)
from glaive_gcs.jobs.check import job as check_job
from glaive_gcs.jobs.check.formats import CheckRecord, check_record
from glaive_gcs.jobs.compare import job as compare_job
from glaive_gcs.jobs.compare.character import CompareRecord
from glaive_gcs.jobs.kit.request import KitRequest
from glaive_gcs.jobs.library import job as library_job
from glaive_gcs.jobs.report.request import ReportRequest
from glaive_gcs.jobs.request import Request


@takes(check_job.CheckRequest)
def check(sheets: Sources, **keywords: Any) -> CheckRecord:
    """The findings on one sheet or many, as `check --format json` gives them.

    A path may be a folder. A file that cannot be read is listed under `errors`.
    """
    request = request_of("check", check_job.CheckRequest, keywords)
    batch = batch_of(sheets, request.progress, request.libraries)
    return check_record(check_job.run(request, batch))


@takes(compare_job.CompareRequest)
def compare(sheets: Sources, **keywords: Any) -> CompareRecord:
    """Who gains and who loses against stock GURPS, as `compare --format json` gives it.

    A path may be a folder. A file that cannot be read is listed under `errors`.
    """
    request = request_of("compare", compare_job.CompareRequest, keywords)
    return compare_job.run(request, batch_of(sheets, request.progress))


@takes(ReportRequest)
def report(sheets: Sources, **keywords: Any) -> bytes:
    """The armory page of one sheet or many, as HTML in UTF-8.

    A path may be a folder. A file that cannot be read is a warning, unless none can be.
    """
    from glaive_gcs.jobs.report.job import run  # 30 ms, which `check` need not take

    request = request_of("report", ReportRequest, keywords)
    batch = batch_of(sheets, request.progress)
    page, characters = run(request, batch)
    if not characters:
        raise batch.errors[0]
    warn_caller(map(str, batch.errors))
    return page


@takes(KitRequest)
def kit(sheets: Sources, **keywords: Any) -> bytes:
    """The players' kit as a zip. With `output`, that zip or folder is written too.

    A path may be a folder. A file that cannot be read is a warning, unless none can be.
    """
    from glaive_gcs.jobs.kit.job import run
    from glaive_gcs.jobs.kit.packing import zipped
    from glaive_gcs.workspace.kit import KitOnDisk

    request = request_of("kit", KitRequest, keywords)
    batch = batch_of(sheets, request.progress)
    output = KitOnDisk(request.output, batch) if "output" in request.given else None
    made = run(request, batch)
    if not made.sheets:
        raise batch.errors[0]
    saved = output.save(made.files) if output else ()
    warn_caller([*map(str, batch.errors), *made.warnings, *saved])
    return zipped(made.files)


class _Library(Protocol[Keywords]):
    def __call__(
        self, sources: Sources = (), *_: Keywords.args, **keywords: Keywords.kwargs
    ) -> bytes: ...


def _library_takes(request: Callable[Keywords, Request]) -> Callable[[Any], _Library[Keywords]]:
    return described(request)


@_library_takes(library_job.LibraryRequest)
def library(sources: Sources = (), **keywords: Any) -> bytes:
    """An equipment library of these sources, or of our own mappings.

    A source that cannot be read is a warning, unless nothing is left.
    """
    request = request_of("library", library_job.LibraryRequest, keywords)
    made = library_job.run(request, files_of(sources))
    if made.data is None:
        raise made.errors[0]
    skipped = (f"Skipped, {why}: {'; '.join(names)}" for why, names in made.left_out.items())
    warn_caller([*map(str, made.errors), *made.warnings, *filter(None, [made.not_live]), *skipped])
    return made.data
