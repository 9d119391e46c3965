"""`check`: from a roster's sheets to the report on them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File, tidied
from glaive_gcs.core.text.toml import read_toml
from glaive_gcs.jobs.check.baseline import Baseline
from glaive_gcs.jobs.check.builtin import all_checks
from glaive_gcs.jobs.check.census import UNUSED_OVERRIDE, Census, unused_overrides
from glaive_gcs.jobs.check.checker import Checked, Checker
from glaive_gcs.jobs.check.formats import FORMATS
from glaive_gcs.jobs.check.inspection import Finding, Report
from glaive_gcs.jobs.check.policy import unknown_check
from glaive_gcs.jobs.request import (
    Choice,
    FileSetting,
    SettingError,
    Several,
    Source,
    Switch,
    command_only,
    formats,
    read_words,
)
from glaive_gcs.jobs.roster.request import LIBRARIES, RosterRequest
from glaive_gcs.jobs.roster.sheet import Batch


def _check_ids(value: object) -> tuple[str, ...]:
    return tuple(" ".join(read_words(value)).split())


class CheckRequest(RosterRequest):
    """Check a roster's gear, annotations and limits.

    Finds unusable gear, stale annotations and whatever breaks the campaign's limits. Each PATH is
    a character file, or a folder to search for them. Exits with 1 if it finds an error, and with 2
    if a file cannot be read or there are no sheets.

    Examples:
      glaive-gcs check party npcs --strict
      glaive-gcs check . --baseline glaive-baseline.json --write-baseline
    """

    format: Choice[str] = formats(*FORMATS)
    strict: Switch = command_only(Switch("Fail on warnings too."))
    select: Several = Several(
        "Run only these checks, whatever the settings select or ignore.",
        metavar="ID,...",
        read=_check_ids,
    )
    ignore: Several = Several("Skip these checks as well.", metavar="ID,...", read=_check_ids)
    libraries: Switch = Switch(LIBRARIES)
    baseline: FileSetting[Source, File | None] = FileSetting(
        "Report only what is not in this file.", use="write"
    )
    write_baseline: Switch = command_only(Switch("Accept today's findings into the baseline."))
    fix: Switch = command_only(Switch("Refresh stale annotations, in place."))
    skip_kits: Switch = command_only(Switch("Pass over a kit's copies even if they are named."))
    summary_file: FileSetting[File, File | None] = command_only(
        FileSetting("Also write the findings to this file, as Markdown.", use="write")
    )


@dataclass
class _Tally:
    """One campaign's share of the run."""

    campaign: Campaign
    findings: list[Finding] = field(default_factory=list)
    census: Census = field(default_factory=Census)
    judged: dict[str, Collection[str]] = field(default_factory=dict)
    """The checks that ran on each file."""


def run(request: CheckRequest, batch: Batch) -> Report:
    checks = all_checks(request.rules.known)
    for name, ids in request.given_among(("select", "ignore")).items():
        if unknown := [each for each in ids if each not in checks]:
            raise SettingError(f"`{name}`: {unknown_check(unknown[0], checks)}")
    checker = Checker(request.rules, request.select, request.ignore, request.fix)
    return report_on(request, batch, checker, batch.results(checker, or_unowned=True))


def report_on(
    request: CheckRequest, batch: Batch, checker: Checker, results: Iterable[Checked]
) -> Report:
    """`results` are the checker's, for the batch."""
    tallies: dict[PurePath | None, _Tally] = {}
    sheets, fixed = [], []
    for checked in results:
        campaign, path = checker.rules.assessor_for(checked.file).campaign, str(checked.file)
        sheets.append(path)
        if checked.fixed:
            fixed.append(path)
            batch.tell(f"Annotated {path} afresh.")
        for warning in checked.warnings:
            batch.tell(f"warning: {warning}")
        identity = campaign.file.real_path if campaign.file else None
        tally = tallies.setdefault(identity, _Tally(campaign))
        tally.findings += checked.findings
        tally.census.merge(checked.census)
        tally.judged[path] = checker.policy_for(checked.file).checks

    by_baseline: dict[File | None, list[_Tally]] = {}
    for tally in tallies.values():
        _judge_campaign(tally, checker, batch)
        by_baseline.setdefault(request.baseline or _baseline_of(tally.campaign), []).append(tally)
    found = sum(len(tally.findings) for tally in tallies.values())
    try:
        if request.write_baseline:
            _write_baselines(by_baseline, batch)
        _drop_accepted(by_baseline, batch)
    except GlaiveError as error:
        batch.fail(error)

    findings = [finding for tally in tallies.values() for finding in tally.findings]
    findings.sort(key=lambda finding: (_order(finding.path), finding.line))
    sheets, fixed = sorted(sheets, key=_order), sorted(fixed, key=_order)
    checks, accepted = list(all_checks(checker.rules.known).values()), found - len(findings)
    return Report(findings, sheets, batch.errors, checks, request.strict, accepted, fixed)


def _judge_campaign(tally: _Tally, checker: Checker, batch: Batch) -> None:
    """Adds the findings on its glaive.toml, if this run has read all of its sheets."""
    campaign, config = tally.campaign, tally.campaign.file
    names_things = campaign.item_entries or campaign.character_entries or campaign.check.paths
    if not (config and names_things):
        return
    failed = {error.path for error in batch.errors}
    if not config.campaign_is_in(batch.files, failed, chosen=checker.rules.config is not None):
        return
    policy = checker.policy_for(config)
    tally.judged[str(config)] = policy.checks
    if check := policy.checks.get(UNUSED_OVERRIDE.id):
        toml = read_toml(config)
        for keys, character, item, problem, remedy in unused_overrides(campaign, tally.census):
            if not policy.exempts(check.id, item):
                where = (str(config), toml.line_of(keys) or 1, check.id, check.severity)
                tally.findings.append(Finding(*where, character, item, problem, remedy))


def _baseline_of(campaign: Campaign) -> File | None:
    config, name = campaign.file, campaign.check.baseline
    if config is None or name is None:
        return None
    return config.at(tidied(config.path.parent / name.replace("\\", "/")))


def _write_baselines(groups: Mapping[File | None, list[_Tally]], batch: Batch) -> None:
    if None in groups:
        raise GlaiveError(
            "there is nowhere to write the baseline; pass --baseline FILE, "
            'or set baseline = "glaive-baseline.json" under [check] in glaive.toml'
        )
    for file in filter(None, groups):
        findings = (finding for tally in groups[file] for finding in tally.findings)
        judged = {path: ran for tally in groups[file] for path, ran in tally.judged.items()}
        saved = Baseline(file, may_be_new=True).rewrite(findings, judged)
        for warning in saved.warnings:
            batch.tell(f"warning: {warning}")
        batch.tell(f"Wrote {saved.path}.")


def _drop_accepted(groups: Mapping[File | None, list[_Tally]], batch: Batch) -> None:
    for file in filter(None, groups):
        try:
            baseline = Baseline(file)
        except GlaiveError as error:
            batch.fail(error)
            continue
        for tally in groups[file]:
            tally.findings = [each for each in tally.findings if not baseline.accepts(each)]


def _order(path: str) -> tuple[tuple[str, ...], str]:
    """A key that sorts paths alike on every system."""
    return PurePath(path.casefold()).parts, path
