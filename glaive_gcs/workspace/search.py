"""From the paths that a user gives to the files that may be character sheets."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

SHEET_EXTENSIONS = (".gcs", ".gca5", ".gca4")


@dataclass(frozen=True, slots=True)
class Found:
    path: Path
    relative: Path
    """Its place under the folder that was searched; the bare name for a named file."""
    named: bool
    """Given by the user, rather than found in a folder."""


def find_files(paths: Sequence[Path]) -> list[Found]:
    """Each file once, in the order given and by name within a folder.

    A missing path and a folder that cannot be listed are returned too, so that reading them
    reports the trouble.
    """
    found: dict[str, Found] = {}
    visited: set[str] = set()
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where access is denied
            for identity, file in _walk(path, visited):
                found.setdefault(identity, file)
        else:
            identity = identity_of(path)
            earlier = found.get(identity, Found(path, Path(path.name), named=True))
            found[identity] = Found(earlier.path, earlier.relative, named=True)
    return list(found.values())


def identity_of(path: Path) -> str:
    """The same text however the path is spelt or linked. The file need not exist."""
    try:
        return os.path.normcase(os.path.realpath(path))
    except (OSError, ValueError):
        return str(path)


def _walk(root: Path, visited: set[str]) -> Iterator[tuple[str, Found]]:
    """Linked folders come last, so that a file with two paths is found under its real one."""
    pending = [root]
    while pending:
        folder = pending.pop()
        real = identity_of(folder)
        if real in visited:
            continue
        visited.add(real)
        relative = folder.relative_to(root)
        try:
            files, folders, links = _list(folder)
        except OSError:
            yield real, Found(folder, relative, named=folder == root)
            continue
        for entry in files:
            path = folder / entry.name
            inside = os.path.normcase(f"{real.rstrip(os.sep)}{os.sep}{entry.name}")
            identity = identity_of(path) if entry.is_symlink() else inside
            yield identity, Found(path, relative / entry.name, named=False)
        pending = [*reversed(links), *pending, *reversed(folders)]


def _list(folder: Path) -> tuple[list[os.DirEntry[str]], list[Path], list[Path]]:
    """A folder's candidate files, its subfolders and its links to folders."""
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: (entry.name.casefold(), entry.name))
    files: list[os.DirEntry[str]] = []
    folders: list[Path] = []
    links: list[Path] = []
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if _is_folder(entry):
            (links if entry.is_symlink() else folders).append(folder / entry.name)
        elif _is_candidate(entry):
            files.append(entry)
    return files, folders, links


def _is_candidate(entry: os.DirEntry[str]) -> bool:
    """An empty .gcs is a lost character, worth reporting; an empty .xml could be anything."""
    name = entry.name.lower()
    if not name.endswith(".xml"):
        return name.endswith(SHEET_EXTENSIONS)
    try:
        return entry.stat().st_size > 0
    except OSError:
        return True


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that loops, or leads somewhere forbidden
        return False
