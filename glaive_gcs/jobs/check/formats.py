"""The report of `check` in each of its formats, for people, scripts and CI services."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate
from os import fsencode  # noqa: TID251 - only the encoding of names
from os.path import abspath  # noqa: TID251
from pathlib import Path  # noqa: TID251 - for the current folder's name
from typing import TypedDict
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from glaive_gcs.core.campaign.keys import Severity
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.text.checksum import sealed_markdown
from glaive_gcs.jobs.check.inspection import Check, Finding, Report
from glaive_gcs.views.drawing import as_markdown, draw, printable, styled, without_commands
from glaive_gcs.views.page import Page, Style, Table, Title, paragraph
from glaive_gcs.views.phrases import counted
from glaive_gcs.views.records import SCHEMA, error_records, installed_version

_TOOL = "glaive-gcs"
_COLOURS: dict[Severity, Style] = {
    Severity.ERROR: "red",
    Severity.WARNING: "yellow",
    Severity.NOTE: "cyan",
}
_SUMMARY_HEADINGS = ("Level", "Where", "Problem", "Remedy", "Check")
_MOST_SUMMARY_BYTES = 1_000_000
"""GitHub shows nothing of a summary that is over 1 MiB."""
_MOST_SHOWN = 10
"""GitHub shows this many annotations of each level. The rest go only to the log, with no file."""
_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_MESSAGE = str.maketrans(_IN_MESSAGE)
_PROPERTY = str.maketrans(_IN_MESSAGE | {":": "%3A", ",": "%2C"})
_SARIF_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_NOT_XML = re.compile("[\ufffe\uffff]")
_Node = dict[str, object]


class FindingRecord(TypedDict):
    path: str
    line: int
    """1 for a finding about the whole sheet."""
    check: str
    severity: str
    character: str | None
    item: str | None
    message: str
    remedy: str


class SummaryRecord(TypedDict):
    sheets: int
    errors: int
    """The findings of that severity, and not the files that could not be read."""
    warnings: int
    notes: int
    baselined: int


class CheckRecord(TypedDict):
    """The result of `check`."""

    schema: int
    findings: list[FindingRecord]
    errors: list[dict[str, str | None]]
    """The `path` and `message` of each file that could not be read."""
    fixed: list[str]
    """The files that `--fix` changed."""
    summary: SummaryRecord


def check_record(report: Report) -> CheckRecord:
    return {
        "schema": SCHEMA,
        "findings": [
            {
                "path": finding.path,
                "line": finding.line,
                "check": finding.check,
                "severity": finding.severity.value,
                "character": finding.character,
                "item": finding.item,
                "message": finding.problem,
                "remedy": finding.remedy,
            }
            for finding in report.findings
        ],
        "errors": error_records(report.errors),
        "fixed": list(report.fixed),
        "summary": {
            "sheets": len(report.sheets),
            "errors": report.count_of(Severity.ERROR),
            "warnings": report.count_of(Severity.WARNING),
            "notes": report.count_of(Severity.NOTE),
            "baselined": report.accepted,
        },
    }


def outcome_of(report: Report) -> str:
    counts = (counted(number, grade) for grade in Severity if (number := report.count_of(grade)))
    parts = [", ".join(counts) or "no findings"]
    if report.accepted:
        parts.append(f"{report.accepted} in the baseline")
    if report.errors:
        parts.append(f"{counted(len(report.errors), 'problem')} with the input")
    return f"Checked {counted(len(report.sheets), 'sheet')}: {'; '.join(parts)}."


def _problem_of(finding: Finding) -> str:
    subject = ", ".join(filter(None, (finding.character, finding.item)))
    return printable(f"{subject}: {finding.problem}" if subject else finding.problem)


def _message_of(finding: Finding) -> str:
    return f"{_problem_of(finding)}. Remedy: {printable(finding.remedy)}."


def _repository_path(path: str) -> Path:
    """The path from the current folder, which is how CI services find a file."""
    absolute, here = Path(abspath(path)), Path.cwd()  # noqa: PTH100 - links stay links
    return absolute.relative_to(here) if absolute.is_relative_to(here) else absolute


def _text(report: Report) -> str:
    """For people, with `file:line:` first so that editors and terminals link to the item."""
    return "".join(
        f"{printable(finding.path)}:{finding.line}: "
        f"{styled(finding.severity, _COLOURS[finding.severity], 'bold')}: "
        f"{_problem_of(finding)} [{finding.check}]\n    {printable(finding.remedy)}\n"
        for finding in report.findings
    )


def summary_page(report: Report) -> bytes:
    """Markdown for GitHub's job summary. The worst come first, since the end may be cut."""
    rows = [
        ("bad input", _place(error.path, error.line), error.problem, "", "")
        for error in report.errors
    ]
    rows += (
        (each.severity, _place(each.path, each.line), _problem_of(each), each.remedy, each.check)
        for severity in Severity
        for each in report.findings
        if each.severity is severity
    )
    lines = as_markdown([Table(_SUMMARY_HEADINGS, rows)]).encode().splitlines(keepends=True)
    left_out = sum(size > _MOST_SUMMARY_BYTES for size in accumulate(map(len, lines)))
    no_room = f"There is no room for {left_out} more; the command's output has all."
    page: Page = [
        Title("GLAIVE roster check"),
        paragraph(outcome_of(report)),
        Table(_SUMMARY_HEADINGS, rows[: max(len(rows) - left_out, 0)]),
        paragraph(no_room if left_out else ""),
    ]
    return sealed_markdown(as_markdown(page).encode())


def _place(path: str | None, line: int | None) -> str:
    file = _repository_path(path).as_posix() if path else ""
    return f"{file}:{line}" if line else file


_Annotation = tuple[str | None, int | None, str, str]
"""A path, a line, a title and a message."""


def _github(report: Report) -> str:
    """Workflow commands, which GitHub Actions shows beside the lines of a pull request."""
    levels: dict[Severity, list[_Annotation]] = {severity: [] for severity in Severity}
    for bad in report.errors:
        levels[Severity.ERROR].append((bad.path, bad.line, "bad input", bad.problem))
    for it in _checks_in_turn(report.findings):
        levels[it.severity].append((it.path, it.line, it.check, _message_of(it)))
    if any(len(level) > _MOST_SHOWN for level in levels.values()):
        levels[Severity.NOTE].insert(0, _hidden_count(levels))
    return "".join(
        _command(_COMMANDS[severity], each, shown=place < _MOST_SHOWN)
        for severity, level in levels.items()
        for place, each in enumerate(level)
    )


def _checks_in_turn(findings: Iterable[Finding]) -> list[Finding]:
    """The checks take turns, a finding each, so that a noisy one hides no other."""
    seen: Counter[tuple[str, Severity]] = Counter()

    def turn(finding: Finding) -> int:
        seen[finding.check, finding.severity] += 1
        return seen[finding.check, finding.severity]

    return sorted(findings, key=turn)


def _hidden_count(levels: dict[Severity, list[_Annotation]]) -> _Annotation:
    """A note that counts the findings which GitHub will not show. It takes one note's place."""
    room = dict.fromkeys(Severity, _MOST_SHOWN) | {Severity.NOTE: _MOST_SHOWN - 1}
    hidden = {grade: len(level) - room[grade] for grade, level in levels.items()}
    hidden = {grade: count for grade, count in hidden.items() if count > 0}
    counts = ", ".join(counted(count, grade) for grade, count in hidden.items())
    message = (
        f"{sum(hidden.values())} more not shown ({counts}), as GitHub shows {_MOST_SHOWN} of each "
        "level. Read them all in this step's log, or run glaive-gcs check yourself."
    )
    return None, None, "more findings", message


def _command(name: str, annotation: _Annotation, *, shown: bool) -> str:
    path, line, title, message = annotation
    file = _repository_path(path).as_posix() if path else None
    if file and not shown:
        message = f"{file}:{line or 1}: {message} [{title}]"
    properties = ",".join(
        f"{key}={printable(str(value).translate(_PROPERTY))}"
        for key, value in (("file", file), ("line", line), ("title", title))
        if value
    )
    return f"::{name} {properties}::{without_commands(printable(message.translate(_MESSAGE)))}\n"


def _sarif(report: Report) -> str:
    """SARIF 2.1.0, for code scanning services and editors."""
    indexes = {info.id: index for index, info in enumerate(report.checks)}
    problems = [*map(_notification, report.errors)]
    invocation = {"executionSuccessful": not problems, "toolExecutionNotifications": problems}
    version = {"version": number} if (number := installed_version()) else {}
    run = {
        "tool": {"driver": {"name": _TOOL, **version, "rules": [*map(_rule, report.checks)]}},
        "invocations": [invocation],
        "results": [_result(finding, indexes[finding.check]) for finding in report.findings],
    }
    return draw({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}, "json")


def _rule(info: Check) -> _Node:
    return {
        "id": info.id,
        "shortDescription": {"text": info.summary},
        "fullDescription": {"text": info.why},
        "help": {"text": info.fix},
        "defaultConfiguration": {"level": info.severity},
    }


def _result(finding: Finding, rule_index: int) -> _Node:
    return {
        "ruleId": finding.check,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": _sarif_message(_message_of(finding)),
        "locations": [_location(finding.path, finding.line)],
        "properties": {"character": finding.character, "item": finding.item},
    }


def _notification(error: GlaiveError) -> _Node:
    locations = [_location(error.path, error.line)] if error.path else []
    return {"level": "error", "message": _sarif_message(error.problem), "locations": locations}


def _sarif_message(text: str) -> _Node:
    """Even in plain text, SARIF reads `[words](target)` as a link and `{0}` as a placeholder."""
    unlinked = re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text
    return {"text": printable(re.sub(r"[{}]", r"\g<0>\g<0>", unlinked))}


def _location(path: str, line: int | None) -> _Node:
    place = _repository_path(path)
    uri = place.as_uri() if place.is_absolute() else quote(fsencode(place.as_posix()))
    region = {"region": {"startLine": line}} if line else {}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, **region}}


def _junit(report: Report) -> str:
    """JUnit XML: a test case for each file, which fails if the file would fail the run."""
    by_path: dict[str, list[Finding]] = {path: [] for path in report.sheets}
    for finding in report.findings:
        by_path.setdefault(finding.path, []).append(finding)
    suites = Element("testsuites")
    suite = SubElement(suites, "testsuite", name=f"{_TOOL} check")
    for path, findings in by_path.items():
        _add_findings(_case(suite, path), findings, report)
    for error in report.errors:
        SubElement(_case(suite, error.path), "error", message=_xml_text(error.message))
    for element in (suites, suite):
        element.set("tests", str(len(suite)))
        element.set("failures", str(len(suite.findall("testcase/failure"))))
        element.set("errors", str(len(report.errors)))
    indent(suites)
    body = tostring(suites, encoding="us-ascii").decode("ascii")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _case(suite: Element, path: str | None) -> Element:
    if path is None:
        return SubElement(suite, "testcase", classname=_TOOL, name="check")
    name = _xml_text(_repository_path(path).as_posix())
    return SubElement(suite, "testcase", classname=_TOOL, name=name, file=name)


def _add_findings(case: Element, findings: list[Finding], report: Report) -> None:
    if failing := [finding for finding in findings if report.fails(finding)]:
        message = _xml_text(_problem_of(failing[0]))
        SubElement(case, "failure", type=failing[0].check, message=message).text = _listed(failing)
    if others := [finding for finding in findings if not report.fails(finding)]:
        SubElement(case, "system-out").text = _listed(others)


def _listed(findings: list[Finding]) -> str:
    return "\n".join(
        _xml_text(f"line {each.line}: {each.severity}: {_message_of(each)} [{each.check}]")
        for each in findings
    )


def _xml_text(text: str) -> str:
    return _NOT_XML.sub(" ", printable(text))


FORMATS: dict[str, Callable[[Report], str]] = {
    "text": _text,
    "json": lambda report: draw(check_record(report), "json"),
    "github": _github,
    "sarif": _sarif,
    "junit": _junit,
}
