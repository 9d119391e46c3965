"""Paths on the command line. Windows shells expand neither `~` nor wildcards, so there we do."""

import glob
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

SHELL_EXPANDS = os.name != "nt"

_HOME = re.compile(r"~($|[/\\])")
_WILDCARD = re.compile(r"[*?]")


def with_home(name: str) -> str:
    """Only a bare `~` counts: `~Bob.gcs` is a file here, not another user's folder."""
    if SHELL_EXPANDS or os.path.lexists(name) or not _HOME.match(name):
        return name
    return os.path.expanduser(name)  # noqa: PTH111 - Path would drop a closing slash


def matches(name: str) -> list[str]:
    """The name itself if it exists or matches nothing. Brackets are never wildcards on Windows."""
    if SHELL_EXPANDS or os.path.lexists(name) or not _WILDCARD.search(name):
        return [name]
    pattern = name.replace("[", "[[]")
    return sorted(glob.glob(pattern, recursive=True)) or [name]  # noqa: PTH207 - may be absolute


def only_match(name: str) -> str:
    first, *others = matches(name)
    if others:
        raise click.BadParameter(f"{name} matches both {first} and {others[0]}; name one file")
    return first


def all_matches(_: click.Context, __: click.Parameter, paths: Sequence[Path]) -> tuple[Path, ...]:
    """The callback of an argument that takes any number of paths to read."""
    return tuple(Path(match) for path in paths for match in matches(str(path)))


class AnyPath(click.Path):
    """Unchecked, so that a bad path is one file's error and not the whole command's.

    It takes no wildcards, since a path that we write to must never come to mean another file.
    """

    def __init__(self, path_type: type = Path) -> None:
        super().__init__(path_type=path_type, readable=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(self.expanded(os.fspath(value)), param, ctx)

    def expanded(self, name: str) -> str:
        return with_home(name)


class PathToRead(AnyPath):
    def expanded(self, name: str) -> str:
        return only_match(with_home(name))
