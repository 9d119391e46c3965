"""A user's file as a job sees it: `InMemory`, or the workspace's `OnDisk`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from os.path import abspath, normpath, relpath  # noqa: TID251 - these work on names alone
from pathlib import PurePath
from typing import NamedTuple

from glaive_gcs.core.errors import GlaiveError

KIT_MANIFEST = ".glaive-kit"
"""It lists what we wrote into a kit, and marks that folder's sheets as copies."""
_MOST_MEGABYTES = 64

Harmless = Callable[[bytes], bool]
"""Proves, from what a file holds now, that writing over it loses no work of anyone's."""
Reading = tuple["File", bytes]
"""A file, and what it held when we read it."""


class Saved(NamedTuple):
    path: PurePath
    written: bool
    """False if the file already held exactly that."""
    backup: PurePath | None = None

    @property
    def warnings(self) -> tuple[str, ...]:
        """For the caller to pass on to the user."""
        return (f"what {self.path} held before is kept as {self.backup}",) if self.backup else ()


class Found(NamedTuple):
    """A file that may be a sheet."""

    file: "File"
    relative: PurePath
    """Its place under the folder that was searched; the bare name for a named file."""
    named: bool
    """Given by the user, rather than found in a folder."""


class File(ABC):
    """A file, which need not exist. Trouble with it raises a `GlaiveError` that names it."""

    path: PurePath

    def __str__(self) -> str:
        return str(self.path)

    @property
    @abstractmethod
    def real_path(self) -> PurePath:
        """One path for the file, however it was spelt or linked."""

    @property
    def folder(self) -> str | None:
        """Files in the same folder have the same `nearest_config`. Only a disk has either."""
        return None

    @abstractmethod
    def at(self, path: PurePath) -> "File":
        """Another file that is kept where this one is."""

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def read(self) -> bytes: ...

    @abstractmethod
    def save(
        self, data: bytes, loses_nothing: Harmless | None = None, was: Reading | None = None
    ) -> Saved:
        """Writes `data`, which was made from `was`, after backing up what the file holds.

        There is no backup if `loses_nothing` allows that, or by default if our checksum is intact.
        """

    def nearest_config(self) -> "File | None":
        return None

    def campaign_is_in(
        self, files: Sequence[Found], failed: Collection[str | None], *, chosen: bool
    ) -> bool:
        """Whether every sheet under this glaive.toml is among `files`, and none has `failed`.

        `chosen` is whether the user named it, rather than its being the nearest to the sheets.
        """
        return not failed


class InMemory(File):
    def __init__(self, path: PurePath, contents: dict[PurePath, bytes]) -> None:
        """`contents` holds this file and those beside it, each under its `tidied` path."""
        self.path, self._contents = path, contents

    @property
    def real_path(self) -> PurePath:
        return tidied(self.path)

    def at(self, path: PurePath) -> "InMemory":
        return InMemory(path, self._contents)

    def renamed(self, path: PurePath) -> "InMemory":
        return InMemory(path, {tidied(path): self._contents[self.real_path]})

    def exists(self) -> bool:
        return self.real_path in self._contents

    def read(self) -> bytes:
        if not self.exists():
            raise GlaiveError("no file of this name was given; add it", str(self))
        data = self._contents[self.real_path]
        require_readable_size(len(data), self.path)
        return data

    def save(
        self, data: bytes, loses_nothing: Harmless | None = None, was: Reading | None = None
    ) -> Saved:
        changed = self._contents.get(self.real_path) != data
        self._contents[self.real_path] = data
        return Saved(self.path, changed)


def require_readable_size(size: int, path: PurePath) -> None:
    if size > _MOST_MEGABYTES * 1024 * 1024:
        problem = f"the file is over the limit of {_MOST_MEGABYTES} MB; is it the right one?"
        raise GlaiveError(problem, str(path))


def tidied(path: PurePath) -> PurePath:
    """The path with each `..` resolved, where it can be."""
    return PurePath(normpath(path))


def relative_path(path: PurePath | str, folder: PurePath) -> str:
    """The path from `folder`, with `/` on every system so that players can share it."""
    try:
        return PurePath(relpath(path, folder)).as_posix()
    except ValueError:  # On another drive.
        return PurePath(abspath(path)).as_posix()  # noqa: PTH100
