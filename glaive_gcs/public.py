"""The public Python API: one call for each of `show`, `annotate` and `strip`."""

import os  # noqa: TID251
import warnings
from collections.abc import Iterable
from pathlib import Path  # noqa: TID251

from glaive_gcs.annotating.editor import Editor
from glaive_gcs.render.json import sheet_record
from glaive_gcs.render.records import SheetRecord
from glaive_gcs.roster.choice import RuleChoice
from glaive_gcs.roster.sheet import open_sheet
from glaive_gcs.rules.ruleset import Edition
from glaive_gcs.workspace.search import OnDisk

PathLike = str | os.PathLike[str]


def show(
    path: PathLike,
    *,
    edition: Edition | None = None,
    house: Iterable[str] = (),
    config: PathLike | None = None,
    unequipped: bool = False,
    explain: bool = False,
) -> list[SheetRecord]:
    """The stats of each character in a file, as `show --format json` gives them.

    Without `config`, the nearest glaive.toml above the file applies. `edition` replaces its
    edition and `house` adds to its house rules. Bad input raises `GlaiveError`.
    """
    rules = _rules(edition, house, config)
    with open_sheet(OnDisk(Path(path))) as sheet:
        assessments = sheet.assessments(rules, unequipped=unequipped)
    return [sheet_record(each, os.fspath(path), explain=explain) for each in assessments]


def annotate(
    path: PathLike,
    output: PathLike,
    *,
    edition: Edition | None = None,
    house: Iterable[str] = (),
    config: PathLike | None = None,
    rows: bool | None = None,
) -> bool:
    """Write the sheet with its GLAIVE stats to the file `output`, which may be `path` itself.

    Returns False if `output` already held exactly that. The rules are chosen as for `show`.
    `rows` adds or removes rollable attacks, and None keeps what the sheet has. Only GCS's JSON
    sheets can hold them; any other is annotated without.

    If `output` holds anything but this sheet, a backup is kept, and a `UserWarning` says where.
    Another names each row of ours that stays because a player has edited it.
    """
    return _edit(Path(path), Path(output), _rules(edition, house, config), rows)


def strip(path: PathLike, output: PathLike) -> bool:
    """Write the sheet without what `annotate` added to `output`, which may be `path` itself.

    Returns False if `output` already held exactly that. A backup is kept as by `annotate`.
    """
    return _edit(Path(path), Path(output), None)


def _rules(edition: Edition | None, house: Iterable[str], config: PathLike | None) -> RuleChoice:
    names = [house] if isinstance(house, str) else house
    return RuleChoice(edition, names, None if config is None else OnDisk(Path(config)))


def _edit(path: Path, output: Path, rules: RuleChoice | None, rows: bool | None = None) -> bool:
    with open_sheet(OnDisk(path)) as sheet:
        edit = Editor(rules, {sheet.file: OnDisk(output)}, rows)(sheet)
    for warning in edit.warnings:
        warnings.warn(warning, stacklevel=3)
    return edit.written
