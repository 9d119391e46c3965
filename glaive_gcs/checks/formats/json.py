"""For scripts. These keys are public: add more as needed, and rename none."""

from glaive_gcs.model.finding import Report, Severity
from glaive_gcs.render.json import error_records, json_text

SCHEMA = 1


def render(report: Report) -> str:
    findings = [
        {
            "path": finding.path,
            "line": finding.line,
            "check": finding.check,
            "severity": finding.severity,
            "character": finding.character,
            "item": finding.item,
            "message": finding.problem,
            "remedy": finding.remedy,
        }
        for finding in report.findings
    ]
    summary = {
        "sheets": len(report.sheets),
        **{f"{severity}s": report.count_of(severity) for severity in Severity},
        "baselined": report.accepted,
    }
    document = {
        "schema": SCHEMA,
        "findings": findings,
        "errors": error_records(report.errors),
        "fixed": report.fixed,
        "summary": summary,
    }
    return json_text(document) + "\n"
