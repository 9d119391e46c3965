"""Workflow commands, which GitHub Actions shows beside the lines of a pull request."""

from glaive_gcs.checks.formats.wording import message_of, repository_path
from glaive_gcs.model.finding import Report, Severity
from glaive_gcs.render.plain import printable

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_MESSAGE = str.maketrans(_IN_MESSAGE)
_PROPERTY = str.maketrans(_IN_MESSAGE | {":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    lines = [
        _command("error", error.path, error.line, "bad input", error.problem)
        for error in report.errors
    ]
    lines += (
        _command(_COMMANDS[each.severity], each.path, each.line, each.check, message_of(each))
        for each in report.findings
    )
    return "".join(lines)


def _command(name: str, path: str | None, line: int | None, title: str, message: str) -> str:
    file = repository_path(path).as_posix() if path else None
    properties = ",".join(
        f"{key}={printable(str(value).translate(_PROPERTY))}"
        for key, value in (("file", file), ("line", line), ("title", title))
        if value
    )
    return f"::{name} {properties}::{printable(message.translate(_MESSAGE))}\n"
