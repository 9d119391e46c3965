"""Which checks apply to a sheet, at what grade and with what limits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import PurePath
from typing import NamedTuple

from glaive_gcs.core.campaign.campaign import Campaign, name_key
from glaive_gcs.core.campaign.keys import CheckScope, Limits
from glaive_gcs.core.catalog.gear import overlaid
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import relative_path
from glaive_gcs.core.text.advice import shown, suggestion
from glaive_gcs.core.text.toml import KeyPath, read_toml
from glaive_gcs.jobs.check.inspection import Check, Finding, Subject

Ids = tuple[str, ...]

_LITERAL = str.maketrans({"[": "[[]", "?": "[?]"})


class Policy(NamedTuple):
    checks: Mapping[str, Check]
    """Those that run, by id, each at the severity that it has here."""
    limits: Limits
    exempt: frozenset[tuple[str, str]]
    """A check's id, and the `name_key` of an item that it passes over."""
    path_tables: Sequence[str]
    """The `[check.paths]` tables that went into this."""

    def exempts(self, check: str, item: str | None) -> bool:
        return item is not None and (check, name_key(item)) in self.exempt

    def findings(
        self, subject: Subject, path: str, line_of: Callable[[int], int]
    ) -> Iterator[Finding]:
        character, house = subject.character.name or None, subject.assessment.house
        for name, check in self.checks.items():
            if check.inspect is None or (check.rule and check.rule not in house):
                continue
            for about, problem, remedy in check.inspect(subject):
                item, severity = about.name if about else None, check.severity
                if not self.exempts(name, item):
                    line = line_of(about.key) if about and about.key else 1
                    yield Finding(path, line, name, severity, character, item, problem, remedy)


def tables_for(campaign: Campaign, path: PurePath) -> tuple[str, ...]:
    """The `[check.paths]` tables that cover this file."""
    if not (campaign.file and campaign.check.paths):
        return ()
    place = relative_path(path, campaign.file.path.parent)
    return tuple(pattern for pattern in campaign.check.paths if covers(pattern, place))


def policy_of(
    campaign: Campaign, tables: Sequence[str], known: Mapping[str, Check], select: Ids, ignore: Ids
) -> Policy:
    """`select` and `ignore` are this run's. `select` replaces the campaign's own two lists."""
    _require_known_checks(campaign, known)
    settings = campaign.check
    scopes: list[CheckScope] = [replace(settings, ignore=()) if select else settings]
    scopes += (settings.paths[table] for table in tables)
    grades = {name: check.severity for name, check in known.items()}
    ignored, limits = set(ignore), Limits()
    exempt: set[tuple[str, str]] = set()
    for scope in scopes:
        grades |= scope.severity
        ignored.update(scope.ignore)
        limits = overlaid(limits, scope.limits)
        for item, exceptions in scope.items.items():
            exempt.update((check, name_key(item)) for check in exceptions.ignore)
    running = set(select or settings.select or grades) - ignored
    graded = (check._replace(severity=grades[name]) for name, check in known.items())
    checks = {check.id: check for check in graded if check.id in running}
    return Policy(checks, limits, frozenset(exempt), tables)


def unknown_check(name: str, checks: Mapping[str, Check]) -> str:
    return f"there is no check {shown(name)}; {suggestion(name, checks)}"


def _require_known_checks(campaign: Campaign, checks: Mapping[str, Check]) -> None:
    settings, config = campaign.check, campaign.file
    if config is None:
        return
    named: list[tuple[KeyPath, str]] = [
        (("check", "select", index), name) for index, name in enumerate(settings.select or ())
    ]
    named += _named_in(settings, ("check",))
    for pattern, scope in settings.paths.items():
        named += _named_in(scope, ("check", "paths", pattern))
    for keys, name in named:
        if name not in checks:
            line = read_toml(config).line_of(keys) or 1
            raise GlaiveError(unknown_check(name, checks), str(config), line)


def _named_in(scope: CheckScope, table: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    yield from (((*table, "ignore", index), name) for index, name in enumerate(scope.ignore))
    yield from (((*table, "severity", name), name) for name in scope.severity)
    for item, exceptions in scope.items.items():
        yield from (((*table, "items", item, "ignore"), name) for name in exceptions.ignore)


def name_matches(pattern: str, name: str) -> bool:
    """Only `*` is a wildcard, since names hold brackets."""
    return fnmatchcase(name_key(name), name_key(pattern).translate(_LITERAL))


def covers(pattern: str, path: str) -> bool:
    """Whether `pattern` names this file or a folder above it. `**` is any number of folders."""
    names, reached = path.split("/"), {0}
    for part in pattern.replace("\\", "/").split("/"):
        if part == "**":
            reached = set(range(min(reached, default=len(names) + 1), len(names) + 1))
        elif part not in ("", "."):
            reached = {n + 1 for n in reached if n < len(names) and name_matches(part, names[n])}
    return bool(reached)
