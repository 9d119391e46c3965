"""Files on disk: from the paths that a user gives to their sheets and their glaive.toml."""

import glob
import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath

from glaive_gcs.core.campaign.keys import FILE_NAME
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import KIT_MANIFEST, File, Found, Harmless, Reading, Saved
from glaive_gcs.core.text.checksum import is_untouched
from glaive_gcs.formats.detect import UNOWNED_EXTENSIONS
from glaive_gcs.workspace.disk import Snapshot, read_file, save

SHEET_EXTENSIONS = (".gcs", ".gca5", ".gca4")


@dataclass(frozen=True)
class OnDisk(File):
    path: Path

    @classmethod
    def named(cls, path: str | os.PathLike[str]) -> "OnDisk":
        return cls(Path(not_empty(os.fspath(path))))

    @property
    def real_path(self) -> Path:
        return Path(_real(self.path))

    @cached_property
    def folder(self) -> str:
        return os.path.dirname(self.path)  # noqa: PTH120 - `parent` is slow

    def at(self, path: PurePath) -> "OnDisk":
        return OnDisk(Path(path))

    def exists(self) -> bool:
        return os.path.lexists(self.path)

    def is_regular(self) -> bool:
        return os.path.isfile(self.path)  # noqa: PTH113 - Path.is_file raises if denied

    def is_in_a_kit(self) -> bool:
        """As for a search, the folder that the path starts from does not count."""
        return any(os.path.lexists(folder / KIT_MANIFEST) for folder in self.path.parents[:-1])

    def read(self) -> bytes:
        return read_file(self.path).data

    def save(
        self, data: bytes, loses_nothing: Harmless | None = None, was: Reading | None = None
    ) -> Saved:
        old = Snapshot(was[0].path, was[1]) if was and isinstance(was[0], OnDisk) else None
        return save(self.path, data, loses_nothing=loses_nothing or is_untouched, was=old)

    def nearest_config(self) -> "OnDisk | None":
        config = nearest_config(Path(self.folder))
        return OnDisk(config) if config else None

    def campaign_is_in(
        self, files: Sequence[Found], failed: Collection[str | None], *, chosen: bool
    ) -> bool:
        read = [found for found in files if str(found.file) not in failed]
        own = [found.file.path for found in find_files([self.path.parent])]
        if not chosen:
            real = identity_of(self.path)
            own = [path for path in own if identity_of(nearest_config(path) or path) == real]
        elif not own:  # It lies apart from its sheets, so only a search can have found them all.
            return not any(found.named for found in read)
        return {*map(identity_of, own)} <= {identity_of(found.file.path) for found in read}


def not_empty(name: str) -> str:
    """Python takes an empty path for the current folder, but it is a script's unset variable."""
    if not name:
        raise GlaiveError('a path is empty; name a file or a folder, or write "." for this one')
    return name


def nearest_config(sheet_path: PurePath) -> Path | None:
    """The glaive.toml beside a sheet or in a folder, else the nearest above it."""
    # Not `resolve`: a linked sheet belongs to the campaign that holds the link.
    folder, below = os.path.abspath(sheet_path), None  # noqa: PTH100
    while folder != below:
        candidate = f"{folder.rstrip(os.sep)}{os.sep}{FILE_NAME}"
        if os.path.lexists(candidate):
            return Path(os.path.relpath(candidate) if not sheet_path.anchor else candidate)
        folder, below = os.path.dirname(folder), folder  # noqa: PTH120
    return None


def find_files(paths: Sequence[Path], *, libraries: bool = False) -> list[Found]:
    """Each file once, in the order given and by name within a folder.

    A missing path and a folder that cannot be listed are returned too, so that reading them
    reports the trouble.
    """
    return _find(paths, SHEET_EXTENSIONS + UNOWNED_EXTENSIONS * libraries)


def find_the_rest(paths: Sequence[Path]) -> list[Found]:
    """What else a library's folders hold, less a GM's own settings and backups."""
    left_out = (*SHEET_EXTENSIONS, *UNOWNED_EXTENSIONS, ".toml", ".bak")
    found = (it for it in _find(paths, ("",)) if not it.named and Path(it.file.path).is_file())
    return [each for each in found if each.relative.suffix.lower() not in left_out]


def _find(paths: Sequence[Path], extensions: tuple[str, ...]) -> list[Found]:
    found: dict[str, Found] = {}
    visited: set[str] = set()
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where access is denied
            for identity, file in _walk(path, visited, extensions):
                found.setdefault(identity, file)
        else:
            identity = identity_of(path)
            earlier = found.get(identity, Found(OnDisk(path), Path(path.name), named=True))
            found[identity] = earlier._replace(named=True)
    return list(found.values())


def identity_of(path: PurePath) -> str:
    """The same text however the path is spelt or linked. The file need not exist."""
    return os.path.normcase(_real(path))


def _real(path: PurePath) -> str:
    try:
        return os.path.realpath(path)
    except (OSError, ValueError):
        return str(path)


def _walk(
    root: Path, visited: set[str], extensions: tuple[str, ...]
) -> Iterator[tuple[str, Found]]:
    """Linked folders come last, so that a file with two paths is found under its real one.

    A kit holds only copies, so it is searched only if it is the `root`.
    """
    pending = [root]
    while pending:
        folder = pending.pop()
        real = identity_of(folder)
        if real in visited or (folder != root and os.path.lexists(folder / KIT_MANIFEST)):
            continue
        visited.add(real)
        relative = folder.relative_to(root)
        try:
            files, folders, links = _list(folder, extensions)
        except OSError:
            yield real, Found(OnDisk(folder), relative, named=folder == root)
            continue
        for entry in files:
            path = folder / entry.name
            inside = os.path.normcase(f"{real.rstrip(os.sep)}{os.sep}{entry.name}")
            identity = identity_of(path) if entry.is_symlink() else inside
            yield identity, Found(OnDisk(path), relative / entry.name, named=False)
        pending = [*reversed(links), *pending, *reversed(folders)]


def _list(
    folder: Path, extensions: tuple[str, ...]
) -> tuple[list[os.DirEntry[str]], list[Path], list[Path]]:
    """A folder's candidate files, its subfolders and its links to folders."""
    with os.scandir(folder) as listing:
        shown = (entry for entry in listing if not entry.name.startswith("."))
        entries = sorted(shown, key=lambda entry: (entry.name.casefold(), entry.name))
    files: list[os.DirEntry[str]] = []
    folders: list[Path] = []
    links: list[Path] = []
    for entry in entries:
        with suppress(OSError):  # a link that loops, or leads somewhere forbidden
            if entry.is_dir():
                (links if entry.is_symlink() else folders).append(folder / entry.name)
                continue
        if _is_candidate(entry, extensions):
            files.append(entry)
    return files, folders, links


def _is_candidate(entry: os.DirEntry[str], extensions: tuple[str, ...]) -> bool:
    """An empty .gcs is a lost character, worth reporting; an empty .xml could be anything."""
    name = entry.name.lower()
    if not name.endswith(".xml"):
        return name.endswith(extensions)
    try:
        return entry.stat().st_size > 0
    except OSError:
        return True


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
