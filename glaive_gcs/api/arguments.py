"""From a caller's paths, bytes and keywords to what the jobs take."""

import warnings
from collections.abc import Callable, Generator, Iterable, Mapping
from functools import reduce
from inspect import Parameter, cleandoc, signature
from io import IOBase
from itertools import count
from operator import or_
from os import PathLike, fspath  # noqa: TID251 - these work on names alone
from pathlib import PurePath
from typing import Any, Concatenate, ParamSpec, TypeGuard, TypeVar

from glaive_gcs.core.campaign.keys import FILE_NAME
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.errors import GlaiveError, GlaiveWarning
from glaive_gcs.core.files import File, Found, InMemory, tidied
from glaive_gcs.core.text.advice import suggestion
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.jobs.request import (
    AnyPath,
    AnySetting,
    Config,
    Data,
    FileSetting,
    Request,
    RulesFile,
    SettingError,
    Several,
    SheetFile,
    Source,
)
from glaive_gcs.jobs.roster.request import Progress, RulesRequest
from glaive_gcs.jobs.roster.sheet import Batch, Result, Sheet, open_sheet
from glaive_gcs.workspace.search import OnDisk, find_files

Sources = Source | Iterable[Source]

Keywords = ParamSpec("Keywords")
_Files = TypeVar("_Files")
_Returned = TypeVar("_Returned")
_Request = TypeVar("_Request", bound=Request)


def takes(
    request: Callable[Keywords, Request],
) -> Callable[[Callable[[_Files], _Returned]], Callable[Concatenate[_Files, Keywords], _Returned]]:
    """As `described`, and a type checker learns the keywords too."""
    return described(request)


def described(*requests: Any) -> Callable[[Any], Any]:
    """Shows the requests' settings in place of a function's `**keywords`, for `help` to list."""
    offered = [each for request in requests for each in request.offered("python")]

    def describe(function: Any) -> Any:
        written = signature(function)
        *parameters, _ = written.parameters.values()
        function.__doc__ = f"{cleandoc(function.__doc__)}\n"
        for name in dict.fromkeys(word for each in offered for word in each.keywords):
            alike = [each for each in offered if name in each.keywords]
            hint = reduce(or_, (each.hint for each in alike)) | None
            default = alike[0].default if len(requests) == 1 else None
            parameters.append(
                Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=hint)
            )
            function.__doc__ += f"\n{name}: {spelled(alike[0].help)}"
        function.__signature__ = written.replace(parameters=parameters)
        hints = {each.name: each.annotation for each in parameters}
        function.__annotations__ = {**hints, "return": written.return_annotation}
        return function

    return describe


def request_of(job: str, kind: type[_Request], keywords: Mapping[str, object]) -> _Request:
    """Each of a setting's flags is a keyword too, with `_` for `-`."""
    offered = {each.name: each for each in kind.offered("python")}
    flags = {flag[2:].replace("-", "_"): each for each in offered.values() for flag in each.flags}
    given: dict[str, object] = {}
    if "format" in kind.settings and "format" not in offered:
        given["format"] = "json"
    for keyword, value in keywords.items():
        if not (setting := offered.get(keyword) or flags.get(keyword)):
            advice = suggestion(keyword, offered)
            raise TypeError(f"{job}() got an unexpected keyword argument {keyword!r}; {advice}")
        # An empty field or an unticked box of a form says nothing.
        is_blank = value == "" and not isinstance(setting, FileSetting)
        if is_blank or value in (None, (), []) or (value is False and setting.hint is not bool):
            continue
        given[setting.name] = _opened(setting, value) if isinstance(setting, FileSetting) else value
    try:
        request = kind(**given)
    except SettingError as error:
        used = {flags[keyword].name: keyword for keyword in keywords.keys() & flags}
        raise GlaiveError(error.spelled(used)) from None
    if isinstance(request, RulesRequest):
        request.choose_rules(HOUSE_RULES)
    return request


def _opened(setting: AnySetting, value: Any) -> File | tuple[File, ...]:
    if isinstance(setting, Several):
        return tuple(files_of(value))
    if setting.name == "library" and not isinstance(value, str):
        return _in_memory(value, "library.eqp", {})
    if setting.name == "library":  # The extension of a file that is to be returned as bytes.
        return InMemory(PurePath(f"{setting.name}.{value.lower().removeprefix('.')}"), {})
    if isinstance(setting, RulesFile):
        return _config_of(value)
    return file_of(value, "sheet" if isinstance(setting, SheetFile) else setting.name)


def records_of(source: Source, job: Callable[[Sheet], Iterable[Any]]) -> list[Any]:
    """The job's record for each character, with the path as the caller spelt it."""
    with open_sheet(file_of(source)) as sheet:
        name = fspath(source) if isinstance(source, str | PathLike) else str(sheet.file)
        return [{**record, "path": name} for record in job(sheet)]


def warn_caller(messages: Iterable[str], stacklevel: int = 3) -> None:
    for message in messages:
        warnings.warn(message, GlaiveWarning, stacklevel)


class _WatchedBatch(Batch):
    progress: Progress | None = None

    def map(self, function: Callable[[File], Result]) -> Generator[Result, None, None]:
        for done, found in enumerate(self.files):
            if self.progress:
                self.progress(str(found.file), done, len(self.files))
            yield function(found.file)


def file_of(source: Source, usual_name: str = "sheet") -> File:
    if isinstance(source, str | PathLike):
        return OnDisk.named(source)
    return _in_memory(source, usual_name, {})


def files_of(sources: Sources) -> list[File]:
    """Results are told apart by name, so bytes whose name is taken are given a number."""
    files = [*map(file_of, _listed(sources))]
    taken: set[PurePath] = {file.path for file in files if isinstance(file, OnDisk)}
    for index, file in enumerate(files):
        if isinstance(file, InMemory):
            path, numbers = file.path, count(2)
            while path in taken:
                path = file.path.with_stem(f"{file.path.stem} ({next(numbers)})")
            taken.add(path)
            files[index] = file.renamed(path)
    return files


def batch_of(sheets: Sources, progress: Progress | None = None, libraries: bool = False) -> Batch:
    given = files_of(sheets)
    if not given:
        raise GlaiveError("there are no sheets; give one")
    on_disk = [file.path for file in given if isinstance(file, OnDisk)]
    found = find_files(on_disk, libraries=libraries)
    found += (Found(file, file.path, named=True) for file in given if isinstance(file, InMemory))
    batch = _WatchedBatch(given, found)
    batch.progress = progress
    return batch


def _config_of(config: Config) -> File:
    if isinstance(config, str | PathLike):
        return OnDisk.named(config)
    contents: dict[PurePath, bytes] = {}
    files = [_in_memory(each, FILE_NAME, contents) for each in _listed(config)]
    if not files or len(contents) < len(files):
        raise GlaiveError("config: give the glaive.toml first, then each file under its own name")
    return files[0]


def _listed(sources: Sources) -> list[Source]:
    if isinstance(sources, str | PathLike | Data) or _is_pair(sources):
        return [sources]
    # Both can be iterated, but a key would be read from disk, and a line taken for a file.
    if isinstance(sources, Mapping):
        raise TypeError("expected files, not a mapping; give its .items() for (name, bytes) pairs")
    if isinstance(sources, IOBase):
        raise TypeError("expected a path or bytes, not an open file; give its .read()")
    return list(sources)


def _is_pair(source: object) -> TypeGuard[tuple[AnyPath, Data]]:
    if not isinstance(source, tuple) or len(source) != 2:
        return False
    return isinstance(source[0], str | PathLike) and isinstance(source[1], Data)


def _in_memory(source: object, usual_name: str, contents: dict[PurePath, bytes]) -> InMemory:
    name, data = source if _is_pair(source) else (usual_name, source)
    if not isinstance(data, Data):
        raise TypeError(f"expected bytes or a (name, bytes) pair, not {type(data).__name__}")
    path = PurePath(fspath(name).replace("\\", "/"))
    path = path if path.name else PurePath(usual_name)
    contents[tidied(path)] = bytes(data)
    return InMemory(path, contents)
