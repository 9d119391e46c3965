"""Gathering a roster into the page that `report` writes."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from glaive_gcs.api.findings import Checked, Checker
from glaive_gcs.api.roster import InternalError
from glaive_gcs.api.sheet import Sheet, refuse_to_replace_sheet
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.finding import Finding, Report
from glaive_gcs.reports.character import Entry, entry_of
from glaive_gcs.reports.handout import Handout, handout_of
from glaive_gcs.reports.page import Member, Page, page_html
from glaive_gcs.reports.weight_trials import studies_of
from glaive_gcs.text.checksum import sealed_html
from glaive_gcs.workspace.backups import Saved, save
from glaive_gcs.workspace.disk import read_file
from glaive_gcs.workspace.search import Found

_EXTENSIONS = (".html", ".htm")


class Drawn(NamedTuple):
    """What became of one sheet."""

    checked: Checked
    entries: list[Entry]


def draw_sheet(checker: Checker, sheet: Sheet) -> Drawn:
    """With its `checker` given, a job for `each_sheet`."""
    assessor, assessments = checker.rules.assessor_for(sheet.path), sheet.assessments(checker.rules)
    entries = [
        entry_of(each, partial(studies_of, fighter=each.fighter, assessor=assessor))
        for each in assessments
    ]
    return Drawn(checker.check(sheet, assessments), entries)


def page_of(
    title: str, drawn: Sequence[Drawn], report: Report, files: Sequence[Found], checker: Checker
) -> Page:
    """The page is for sharing, so it names no folder above those that were searched."""
    names = {str(found.path): found.relative.as_posix() for found in files if found.relative.name}
    findings: dict[str, list[Finding]] = {}
    for finding in report.findings:
        findings.setdefault(finding.path, []).append(finding)

    members: list[Member] = []
    handouts: list[tuple[str, Handout]] = []
    for checked, entries in drawn:
        path, assessor = str(checked.path), checker.rules.assessor_for(checked.path)
        handout = (_config_name(assessor.campaign.path), handout_of(assessor))
        if handout not in handouts:
            handouts.append(handout)
        of_file = findings.pop(path, [])
        for entry in entries:
            own = [each for each in of_file if (each.character or "") == entry.name_on_sheet]
            members.append(Member(entry, names[path], handouts.index(handout), own))

    of_configs = [
        finding._replace(path=_config_name(Path(finding.path)))
        for group in findings.values()
        for finding in group
    ]
    unread = [
        (names.get(error.path or "") or Path(error.path or "").name, _problem(error))
        for error in report.errors
    ]
    return Page(title, members, handouts, of_configs, unread)


def write_page(path: Path, page: Page) -> Saved:
    return save(path, sealed_html(page_html(page).encode("utf-8")))


def require_fit_for_page(path: Path) -> None:
    """Whatever its name, and wherever a link leads, a character sheet is never replaced."""
    real = Path(os.path.realpath(path))
    if not all(each.suffix.lower() in _EXTENSIONS for each in (path, real)):
        raise GlaiveError("the page needs an .html file of its own, such as armory.html", str(path))
    if os.path.isfile(real):  # noqa: PTH113 - is_file raises if denied
        refuse_to_replace_sheet(path, read_file(path).data, or_damaged=True)


def _config_name(config: Path | None) -> str:
    return f"{Path(os.path.realpath(config)).parent.name}/{config.name}" if config else ""


def _problem(error: GlaiveError) -> str:
    return "glaive-gcs met a bug of its own" if isinstance(error, InternalError) else error.message
