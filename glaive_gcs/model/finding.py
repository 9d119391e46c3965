"""What `check` reports."""

from enum import StrEnum
from typing import NamedTuple


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Finding(NamedTuple):
    """All text here is plain and may come from a sheet: each output makes it inert."""

    path: str
    line: int
    check: str
    """The check's id."""
    severity: Severity
    character: str | None
    item: str | None
    problem: str
    """With the numbers behind it."""
    remedy: str


class CheckInfo(NamedTuple):
    """What the manual and machine-readable reports say about a check."""

    id: str
    severity: Severity
    """The default."""
    summary: str
    why: str
    fix: str
