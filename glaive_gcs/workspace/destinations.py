"""Where `-o` puts the results of `annotate` and `strip`."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from glaive_gcs.errors import GlaiveError
from glaive_gcs.workspace.search import Found, identity_of


def under(
    output: str, paths: Sequence[Path], files: Sequence[Found]
) -> dict[Path, Path | GlaiveError]:
    """Targets in the file or folder `output`. No result may land on another, or on a sheet.

    What an earlier run left in an output folder inside a searched one gets no target.
    """
    root = Path(output)
    if not _means_folder(output, paths):
        return {found.path: root for found in files}
    if root.exists() and not root.is_dir():
        raise GlaiveError("this is a file, but the results need a folder; name one", output)

    real_root, identity = identity_of(root), _Identities()
    searched_too = real_root in map(identity_of, paths)
    sources = {found.path: identity(found.path) for found in files}
    earlier = {
        found.path
        for found in files
        if not (found.named or searched_too) and _lies_inside(found, sources[found.path], real_root)
    }
    owners = {real: path for path, real in sources.items() if path not in earlier}
    targets: dict[Path, Path | GlaiveError] = {}
    for found in files:
        if found.path in earlier:
            continue
        target = root / found.relative
        owner = owners.setdefault(identity(target), found.path)
        problem = f"not written, as {target} is for {owner}; give each its own output"
        targets[found.path] = target if owner == found.path else GlaiveError(problem)
    return targets


class _Identities:
    """As `identity_of`, but following the links in each folder's path only once."""

    def __init__(self) -> None:
        self._of_folder = cache(lambda folder: identity_of(Path(folder)).rstrip(os.sep))

    def __call__(self, path: Path) -> str:
        folder, name = os.path.split(path)
        if os.path.islink(path):  # noqa: PTH114 - Path.is_symlink raises where access is denied
            return identity_of(path)
        return os.path.normcase(f"{self._of_folder(folder)}{os.sep}{name}")


def _means_folder(output: str, paths: Sequence[Path]) -> bool:
    root = Path(output)
    if len(paths) > 1 or paths[0].is_dir() or root.is_dir() or output.endswith(("/", os.sep)):
        return True
    return not root.suffix and not root.exists()


def _lies_inside(found: Found, real_path: str, real_root: str) -> bool:
    """Whether the search went down into the output folder to find this file."""
    below = real_path.removeprefix(real_root + os.sep)
    return below != real_path and below.count(os.sep) + 1 < len(found.relative.parts)
