"""Where `-o` puts results, and what it may not replace."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File, Found, Saved
from glaive_gcs.jobs.roster.sheet import Batch, refuse_to_replace_sheet
from glaive_gcs.workspace.search import OnDisk, find_the_rest, identity_of


def under(
    output: str, paths: Sequence[Path], files: Sequence[Found]
) -> dict[File, File | GlaiveError]:
    """Targets in the file or folder `output`. No result may land on another, or on a sheet.

    What an earlier run left in an output folder inside a searched one gets no target.
    """
    root = Path(output)
    folder = len(paths) > 1 or paths[0].is_dir() or root.is_dir() or output.endswith(("/", os.sep))
    if not folder and (root.suffix or root.exists()):
        return {found.file: OnDisk(root) for found in files}
    if root.exists() and not root.is_dir():
        raise GlaiveError("this is a file, but the results need a folder; name one", output)

    of_folder = cache(lambda name: identity_of(Path(name)).rstrip(os.sep))

    def identity(path: PurePath) -> str:
        """As `identity_of`, but following the links in each folder's path only once."""
        if os.path.islink(path):  # noqa: PTH114 - Path.is_symlink raises where access is denied
            return identity_of(path)
        above, name = os.path.split(path)
        return os.path.normcase(f"{of_folder(above)}{os.sep}{name}")

    real_root = identity_of(root)
    searched_too = real_root in map(identity_of, paths)
    sources = {found.file: identity(found.file.path) for found in files}
    earlier = set()  # The search went down into the output folder to find these.
    for file, relative, named in () if searched_too else files:
        below = sources[file].removeprefix(real_root + os.sep)
        if not named and below != sources[file] and below.count(os.sep) + 1 < len(relative.parts):
            earlier.add(file)
    owners = {real: path for path, real in sources.items() if path not in earlier}
    targets: dict[File, File | GlaiveError] = {}
    for found in files:
        if found.file in earlier:
            continue
        target = root / found.relative
        owner = owners.setdefault(identity(target), found.file)
        problem = f"not written, as {target} is for {owner}; give each its own output"
        targets[found.file] = OnDisk(target) if owner == found.file else GlaiveError(problem)
    return targets


def copy_the_rest(output: str, batch: Batch, edited: Sequence[File]) -> Iterator[Saved]:
    """A library is whole only with its modifiers, notes and pictures."""
    paths = [Path(each.path) for each in batch.given]
    tried = {*map(str, edited), *(error.path for error in batch.errors)}
    rest = [each for each in find_the_rest(paths) if str(each.file) not in tried]
    for file, target in under(output, paths, rest).items():
        try:
            if isinstance(target, GlaiveError):
                raise target
            yield target.save(file.read())
        except GlaiveError as error:
            batch.fail(error.in_file(file))


def require_fit_for_page(page: OnDisk) -> None:
    """Whatever its name, and wherever a link leads, a character sheet is never replaced."""
    if not all(each.suffix.lower() in (".html", ".htm") for each in (page.path, page.real_path)):
        raise GlaiveError("the page needs an .html file of its own, such as armory.html", str(page))
    if page.is_regular():
        refuse_to_replace_sheet(page, page.read(), or_damaged=True)


def require_fit_for_library(library: OnDisk, inputs: Sequence[File]) -> None:
    """Raises if it is a source or a character."""
    if not library.is_regular():
        return
    for each in inputs:
        with suppress(OSError, ValueError):
            if library.path.samefile(each.path):
                problem = "the library would replace its source; name another"
                raise GlaiveError(problem, str(library))
    refuse_to_replace_sheet(library, library.read())
