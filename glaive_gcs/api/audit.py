"""Checking a roster: what can be judged only when all of its sheets are in."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from glaive_gcs.api.baseline import Baseline
from glaive_gcs.api.findings import Checked, Checker
from glaive_gcs.campaign.campaign import Campaign
from glaive_gcs.campaign.load import nearest_config
from glaive_gcs.checks.census import Census
from glaive_gcs.checks.registry import all_checks
from glaive_gcs.checks.run import campaign_findings
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.finding import Finding, Report
from glaive_gcs.workspace.backups import Saved
from glaive_gcs.workspace.search import Found, find_files, identity_of


@dataclass
class _Tally:
    """One campaign's share of the run."""

    campaign: Campaign
    findings: list[Finding] = field(default_factory=list)
    census: Census = field(default_factory=Census)
    judged: dict[str, Collection[str]] = field(default_factory=dict)
    """The checks that ran on each file."""


class Audit:
    """Give it each sheet's result, then ask for the report."""

    def __init__(self, checker: Checker, baseline: Path | None = None) -> None:
        self._checker, self._named_baseline = checker, baseline
        self._tallies: dict[str | None, _Tally] = {}
        self._sheets: list[str] = []
        self._fixed: list[str] = []
        self._accepted = 0

    def add(self, checked: Checked) -> None:
        campaign, path = self._checker.rules.assessor_for(checked.path).campaign, str(checked.path)
        identity = identity_of(campaign.path) if campaign.path else None
        tally = self._tallies.setdefault(identity, _Tally(campaign))
        tally.findings += checked.findings
        tally.census.merge(checked.census)
        tally.judged[path] = self._checker.policy_for(checked.path).grades
        self._sheets.append(path)
        if checked.fixed:
            self._fixed.append(path)

    def judge_campaigns(self, files: Sequence[Found], errors: Iterable[GlaiveError]) -> None:
        """`files` are all that the run looked at, and `errors` those that it could not read."""
        failed = {error.path for error in errors}
        read = [found for found in files if str(found.path) not in failed]
        for tally in self._tallies.values():
            campaign, config = tally.campaign, tally.campaign.path
            if config is None or not _names_things(campaign) or not self._all_read(config, read):
                continue
            policy = self._checker.policy_for(config)
            tally.findings += campaign_findings(campaign, tally.census, policy)
            tally.judged[str(config)] = policy.grades

    def write_baselines(self) -> Iterator[Saved]:
        """Accept every finding of this run. Yields each file as it is written."""
        groups = self._by_baseline()
        if None in groups:
            raise GlaiveError(
                "there is nowhere to write the baseline; pass --baseline FILE, "
                'or set baseline = "glaive-baseline.json" under [check] in glaive.toml'
            )
        for path, tallies in groups.items():
            if path:
                findings = (finding for tally in tallies for finding in tally.findings)
                judged = {file: ran for tally in tallies for file, ran in tally.judged.items()}
                yield Baseline(path, may_be_new=True).rewrite(findings, judged)

    def apply_baselines(self) -> list[GlaiveError]:
        """Drop the findings that they accept. Returns an error for each that cannot be read."""
        errors = []
        for path, tallies in self._by_baseline().items():
            if path is None:
                continue
            try:
                baseline = Baseline(path)
            except GlaiveError as error:
                errors.append(error)
                continue
            for tally in tallies:
                new = [finding for finding in tally.findings if not baseline.accepts(finding)]
                self._accepted += len(tally.findings) - len(new)
                tally.findings = new
        return errors

    def report(self, errors: Sequence[GlaiveError], *, strict: bool) -> Report:
        findings = [finding for tally in self._tallies.values() for finding in tally.findings]
        findings.sort(key=lambda finding: (_order(finding.path), finding.line))
        infos = [check.info for check in all_checks().values()]
        sheets, fixed = sorted(self._sheets, key=_order), sorted(self._fixed, key=_order)
        return Report(findings, sheets, errors, infos, strict, self._accepted, fixed)

    def _by_baseline(self) -> dict[Path | None, list[_Tally]]:
        groups: dict[Path | None, list[_Tally]] = {}
        for tally in self._tallies.values():
            baseline = self._named_baseline or _baseline_of(tally.campaign)
            groups.setdefault(baseline, []).append(tally)
        return groups

    def _all_read(self, config: Path, read: Sequence[Found]) -> bool:
        own = [found.path for found in find_files([config.parent])]
        if self._checker.rules.config is None:
            real = identity_of(config)
            own = [path for path in own if identity_of(nearest_config(path) or path) == real]
        elif not own:  # It lies apart from its sheets, so only a search can have found them all.
            return not any(found.named for found in read)
        return {*map(identity_of, own)} <= {identity_of(found.path) for found in read}


def _names_things(campaign: Campaign) -> bool:
    return bool(campaign.item_entries or campaign.character_entries or campaign.check.paths)


def _baseline_of(campaign: Campaign) -> Path | None:
    if campaign.path is None or campaign.check.baseline is None:
        return None
    return Path(os.path.normpath(campaign.path.parent / campaign.check.baseline.replace("\\", "/")))


def _order(path: str) -> tuple[tuple[str, ...], str]:
    """The same on every system."""
    return Path(path.casefold()).parts, path
