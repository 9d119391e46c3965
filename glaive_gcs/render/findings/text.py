"""For people, with `file:line:` first so that editors and terminals link to the item."""

import click

from glaive_gcs.model.finding import Report, Severity
from glaive_gcs.render.findings.wording import problem_of
from glaive_gcs.render.plain import printable

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}


def render(report: Report) -> str:
    return "".join(
        f"{printable(finding.path)}:{finding.line}: "
        f"{click.style(finding.severity, fg=_COLOURS[finding.severity], bold=True)}: "
        f"{problem_of(finding)} [{finding.check}]\n    {printable(finding.remedy)}\n"
        for finding in report.findings
    )
