"""Reading one sheet, and writing in it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any, Protocol, overload

from glaive_gcs.api.arguments import (
    Keywords,
    Sources,
    batch_of,
    described,
    file_of,
    records_of,
    request_of,
    takes,
    warn_caller,
)
from glaive_gcs.core.files import InMemory
from glaive_gcs.jobs import show as show_job
from glaive_gcs.jobs.annotate.editor import AnnotateRequest, Correction, StripRequest, editor_for
from glaive_gcs.jobs.request import AnyPath, Config, Request, Source
from glaive_gcs.jobs.roster.sheet import open_sheet
from glaive_gcs.jobs.show import ShowRequest
from glaive_gcs.views.records import SheetRecord
from glaive_gcs.workspace.search import OnDisk


@takes(ShowRequest)
def show(path: Source, **keywords: Any) -> list[SheetRecord]:
    """The stats of each character in a file, as `show --format json` gives them.

    A file is a path, bytes or a `(name, bytes)` pair. Without `config`, the nearest glaive.toml
    above a path applies, or else the rules that the sheet carries. Bad input raises `GlaiveError`.
    """
    return records_of(path, partial(show_job.run, request_of("show", ShowRequest, keywords)))


class _Annotate(Protocol[Keywords]):
    @overload
    def __call__(
        self, path: Source, output: None = None, *_: Keywords.args, **keywords: Keywords.kwargs
    ) -> bytes: ...
    @overload
    def __call__(
        self, path: Source, output: AnyPath, *_: Keywords.args, **keywords: Keywords.kwargs
    ) -> bool: ...


def _annotate_takes(request: Callable[Keywords, Request]) -> Callable[[Any], _Annotate[Keywords]]:
    return described(request)


@_annotate_takes(AnnotateRequest)
def annotate(path: Source, output: AnyPath | None = None, **keywords: Any) -> bool | bytes:
    """The sheet with its GLAIVE stats, as bytes or written to `output`, which may be `path`.

    For `live` and `rows`, False undoes that way of annotating, and None keeps what the sheet has.
    Only GCS's JSON sheets can hold them. `live` converts GCS's templates and libraries too.

    With `output`, returns False if it already held exactly that. If it holds anything but this
    sheet, a backup is kept, and a `GlaiveWarning` says where.
    """
    return _edit(path, output, request_of("annotate", AnnotateRequest, keywords))


@overload
def strip(path: Source, output: AnyPath) -> bool: ...
@overload
def strip(path: Source, output: None = None) -> bytes: ...
def strip(path: Source, output: AnyPath | None = None) -> bool | bytes:
    """The sheet without what `annotate` added. `output` is as for `annotate`."""
    return _edit(path, output, StripRequest())


@overload
def correct(path: Source, item: str, output: AnyPath, **keys: Any) -> bool: ...
@overload
def correct(path: Source, item: str, output: None = None, **keys: Any) -> bytes: ...
def correct(
    path: Source,
    item: str,
    output: AnyPath | None = None,
    *,
    number: int | None = None,
    config: Config | None = None,
    **keys: Any,
) -> bool | bytes:
    """The sheet with a player's own corrections on one item. An annotated sheet is refreshed.

    `keys` are those of an item in glaive.toml, such as `length`, and None clears one. `number`
    counts from 1 among the items of that name. `output` is as for `annotate`.
    """
    request = request_of("correct", AnnotateRequest, {"config": config})
    return _edit(path, output, request, Correction(item, number, keys))


def find(sheets: Sources) -> list[str]:
    """The files that `check` would open, in its order. None is read."""
    return [str(found.file) for found in batch_of(sheets).files]


def _edit(
    path: Source, output: AnyPath | None, request: StripRequest, change: Correction | None = None
) -> bool | bytes:
    file = file_of(path)
    target = InMemory(PurePath("result"), {}) if output is None else OnDisk.named(output)
    editor = replace(editor_for(request, {file: target}), correction=change)
    with open_sheet(file, or_unowned=change is None) as sheet:
        edit = editor(sheet)
    told = filter(None, (*edit.warnings, edit.notice))
    warn_caller((f"{file}: {warning}" for warning in told), stacklevel=4)
    return target.read() if output is None else edit.written
