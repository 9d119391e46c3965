"""Annotating and stripping files, and deciding where the results go."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.sheet import Sheet
from glaive_gcs.errors import GlaiveError
from glaive_gcs.files.disk import write_file
from glaive_gcs.files.search import Found


class Edit(NamedTuple):
    """What became of one sheet."""

    path: Path
    target: Path | None
    changed: bool
    """The result differs from the sheet that was read."""
    written: bool = False
    diff: str = ""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Editor:
    """Annotates, or strips if there are no `rules`."""

    rules: RuleChoice | None
    targets: Mapping[Path, Path | GlaiveError] | None
    """Where each sheet's result goes, or why it has nowhere to go. None only makes diffs."""
    rows: bool | None = None
    """Whether to add rollable attacks. None keeps what each sheet has."""

    def __call__(self, sheet: Sheet) -> Edit:
        before, (after, warnings) = sheet.snapshot.data, self._edited(sheet)
        if self.targets is None:
            from glaive_gcs.render.diff import diff_text

            diff = diff_text(str(sheet.path), before, after) if after != before else ""
            return Edit(sheet.path, None, after != before, diff=diff, warnings=warnings)
        target = self.targets[sheet.path]
        if isinstance(target, GlaiveError):
            raise target
        written = write_file(target, after, was=sheet.snapshot)
        return Edit(sheet.path, target, after != before, written, warnings=warnings)

    def _edited(self, sheet: Sheet) -> tuple[bytes, tuple[str, ...]]:
        if self.rules is None:
            return sheet.document.stripped(), ()
        assessments = sheet.assessments(self.rules)
        warnings = (warning for each in assessments for warning in each.warnings)
        data, about_rows = sheet.annotated_with_warnings(assessments, self.rows)
        return data, (*warnings, *about_rows)


def in_place(files: Sequence[Found]) -> dict[Path, Path | GlaiveError]:
    return {found.path: found.path for found in files}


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

    real_root = _identity(root)
    searched_too = real_root in map(_identity, paths)
    sources = {found.path: _identity(found.path) for found in files}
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
        owner = owners.setdefault(_identity(target), found.path)
        problem = f"not written, as {target} is for {owner}; give each its own output"
        targets[found.path] = target if owner == found.path else GlaiveError(problem)
    return targets


def _means_folder(output: str, paths: Sequence[Path]) -> bool:
    root = Path(output)
    if len(paths) > 1 or paths[0].is_dir() or root.is_dir() or output.endswith(("/", os.sep)):
        return True
    return not root.suffix and not root.exists()


def _lies_inside(found: Found, real_path: str, real_root: str) -> bool:
    """Whether the search went down into the output folder to find this file."""
    below = real_path.removeprefix(real_root + os.sep)
    return below != real_path and below.count(os.sep) + 1 < len(found.relative.parts)


def _identity(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))
