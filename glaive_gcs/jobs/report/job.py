"""`report`: a roster's characters, findings and rules gathered into one page."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

from markupsafe import Markup

from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.campaign.keys import Severity
from glaive_gcs.core.doors import for_a_browser
from glaive_gcs.core.files import Found
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.text.checksum import sealed_html
from glaive_gcs.jobs.check.checker import Checked, Checker
from glaive_gcs.jobs.check.inspection import Finding, Report
from glaive_gcs.jobs.check.job import CheckRequest, report_on
from glaive_gcs.jobs.compare.character import ComparedRecord, compared
from glaive_gcs.jobs.compare.job import cells_of
from glaive_gcs.jobs.compare.summary import names_of, summary_of
from glaive_gcs.jobs.report.handout import Handout, handout_of
from glaive_gcs.jobs.report.html import (
    Article,
    article_of,
    asset,
    character_type,
    fill,
    handout_type,
)
from glaive_gcs.jobs.report.request import ReportRequest
from glaive_gcs.jobs.report.weights import ZONES, studies_of
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.sheet import Batch, InternalError, Sheet

_STYLESHEETS = ("page.css", "cards.css", "pictures.css", "comparison.css", "print.css")
_WEIGHTS = {Severity.ERROR: 1_000_000, Severity.WARNING: 1_000, Severity.NOTE: 1}
_BUG = "glaive-gcs met a bug of its own"
_MOST_ADVISED = 50
"""Searching for each loser's best weapon would double the time that a bestiary takes."""


class Drawn(NamedTuple):
    """One sheet's findings, articles and comparisons."""

    checked: Checked
    articles: list[Article]
    compared: list[ComparedRecord]
    owners: list[Character]
    """Each character, with little but the rules that they carry."""


class Member(NamedTuple):
    name: str
    """As the summary has it, so a namesake's is numbered."""
    change: float
    article: Article
    file: str
    campaign: int
    """An index into the page's `handouts`."""
    findings: Sequence[Finding]

    @property
    def tally(self) -> list[tuple[Severity, int]]:
        counts = Counter(finding.severity for finding in self.findings)
        return [(severity, counts[severity]) for severity in Severity if counts[severity]]

    @property
    def density(self) -> str:
        return character_type(self.article.printed_lines, len(self.findings))

    @property
    def gravity(self) -> int:
        """A key for sorting by findings: one error outranks any warnings."""
        return sum(_WEIGHTS[finding.severity] for finding in self.findings)


def run(request: ReportRequest, batch: Batch) -> tuple[bytes, int]:
    """The page, and how many characters are on it."""
    checker = Checker(request.rules)
    advise = len(batch.files) <= _MOST_ADVISED
    drawn = list(batch.results(partial(_draw_sheet, checker, advise=advise)))
    report = report_on(CheckRequest(), batch, checker, (each.checked for each in drawn))
    roster = _roster(drawn, report, batch.files, request.rules)
    sheets = [each for sheet in drawn for each in sheet.compared]
    changes = (
        (name, *cells_of(attack), attack["reason"], attack["advice"] or "")
        for name, sheet in zip(names_of(sheets), sheets, strict=True)
        for attack in sheet["attacks"]
        if attack["reason"]
    )
    with for_a_browser():
        summary = summary_of(sheets)
    style, script = Markup().join(map(asset, _STYLESHEETS)), asset("roster.js")
    html = fill(
        "page.html",
        **roster,
        title=request.title,
        summary=summary,
        changes=list(dict.fromkeys(changes)),
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'",
        zones=ZONES,
        handout_type=handout_type,
    )
    return sealed_html(f"{html!s}\n".encode()), len(roster["members"])


def _draw_sheet(checker: Checker, sheet: Sheet, *, advise: bool) -> Drawn:
    assessments, articles, changes = sheet.assessments(checker.rules), [], []
    owners = [replace(each.character, items=()) for each in assessments]
    with for_a_browser():  # Whoever made the page, it is the players who read it.
        for each in assessments:
            assessor = checker.rules.assessor_for(sheet.file, each.character)
            studies = partial(studies_of, fighter=each.fighter, assessor=assessor)
            articles.append(article_of(each, studies))
            changes.append(compared(str(sheet.file), each, assessor, advise=advise))
        return Drawn(checker.check(sheet, assessments), articles, changes, owners)


def _roster(
    drawn: Sequence[Drawn], report: Report, files: Sequence[Found], rules: RuleChoice
) -> dict[str, Sequence[object]]:
    """The page is for sharing, so it names no folder above those that were searched."""
    names = {str(found.file): found.relative.as_posix() for found in files if found.relative.name}
    findings: dict[str, list[Finding]] = {}
    for finding in report.findings:
        findings.setdefault(finding.path, []).append(finding)

    members: list[Member] = []
    handouts: list[Handout] = []
    places: dict[Assessor, int] = {}
    config_names: dict[str, str] = {}
    called = iter(names_of([each for sheet in drawn for each in sheet.compared]))
    for checked, articles, changes, owners in drawn:
        path = str(checked.file)
        of_file = findings.pop(path, [])
        for article, changed, owner in zip(articles, changes, owners, strict=True):
            if (assessor := rules.assessor_for(checked.file, owner)) not in places:
                if (handout := handout_of(assessor.campaign, rules.known)) not in handouts:
                    handouts.append(handout)
                places[assessor] = handouts.index(handout)
                config_names[str(assessor.campaign.file)] = handout.config
            own = [each for each in of_file if (each.character or "") == article.name_on_sheet]
            name, change = next(called), changed["change"]
            members.append(Member(name, change, article, names[path], places[assessor], own))

    left = chain.from_iterable(findings.values())
    of_configs = [finding._replace(path=config_names[finding.path]) for finding in left]
    unread = []
    for error in report.errors:
        problem = _BUG if isinstance(error, InternalError) else error.message
        unread.append((names.get(error.path or "") or PurePath(error.path or "").name, problem))
    return {"members": members, "handouts": handouts, "of_configs": of_configs, "unread": unread}


def _digest(source: str) -> str:
    """The hash by which a Content-Security-Policy lets the browser run this text and no other."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
