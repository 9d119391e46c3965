"""Checking one sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import Assessment
from glaive_gcs.core.campaign.keys import Limits
from glaive_gcs.core.files import File
from glaive_gcs.core.model.annotation import Entries
from glaive_gcs.jobs.annotate.editor import Editor
from glaive_gcs.jobs.annotate.plan import SheetPlan, plan_for
from glaive_gcs.jobs.check.builtin import all_checks
from glaive_gcs.jobs.check.census import Census
from glaive_gcs.jobs.check.inspection import Finding, Subject
from glaive_gcs.jobs.check.policy import Ids, Policy, policy_of, tables_for
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.sheet import Sheet, open_sheet

_WITH_NO_WIELDER = ("stale-annotation", "edited-annotation", "unreadable-row")
"""All that is checked in a template or a library."""


class Checked(NamedTuple):
    """What became of one sheet."""

    file: File
    findings: list[Finding]
    census: Census
    fixed: bool = False
    warnings: tuple[str, ...] = ()


class Checker:
    """A job for a `Batch`. With assessments in hand, call `check`."""

    def __init__(self, rules: RuleChoice, select: Ids = (), ignore: Ids = (), fix: bool = False):
        self.rules, self._selection, self._fix = rules, (select, ignore), fix
        self._policies: dict[tuple[File | None, tuple[str, ...]], Policy] = {}

    def __call__(self, sheet: Sheet) -> Checked:
        assessments = self._assessments(sheet)
        plan = self._plan(sheet, assessments)
        checked = self._checked(sheet, assessments, plan)
        checks = all_checks(self.rules.known)
        if not (self._fix and any(checks[it.check].fixed_by_annotating for it in checked.findings)):
            return checked
        style = sheet.document.characters[0].style
        plan = plan or plan_for(
            sheet, self.rules, sheet.assessments(self.rules), style, Entries.RENEW
        )
        edit = Editor(self.rules, {sheet.file: sheet.file}).applied(sheet, plan, style)
        with open_sheet(sheet.file, or_unowned=True) as rewritten:  # Its lines have moved.
            checked = self.check(rewritten, self._assessments(rewritten))
        warnings = tuple(f"{sheet.file}: {each}" for each in edit.warnings)
        return checked._replace(fixed=edit.written, warnings=warnings)

    def check(self, sheet: Sheet, assessments: Sequence[Assessment]) -> Checked:
        """`assessments` must be of equipped gear only, under these rules."""
        return self._checked(sheet, assessments, self._plan(sheet, assessments))

    def _checked(
        self, sheet: Sheet, assessments: Sequence[Assessment], plan: SheetPlan | None
    ) -> Checked:
        policy = self.policy_for(sheet.file)
        if sheet.document.is_unowned:
            checks = {name: it for name, it in policy.checks.items() if name in _WITH_NO_WIELDER}
            policy = policy._replace(checks=checks)
        found: list[Finding] = []
        edited = dict.fromkeys(sheet.document.survey.edited if plan else ())
        outdated = plan.edits.outdated if plan else ()
        for number, assessment in enumerate(assessments):
            subject = Subject(
                assessment,
                self.rules.assessor_for(sheet.file, assessment.character),
                policy.limits,
                [row for row in edited if row.character == number],
                [(each.key, each.problem) for each in outdated if each.character == number],
                plan.new_rules.get(number) if plan else None,
            )
            found += policy.findings(subject, str(sheet.file), sheet.document.line_of)
        found.sort(key=lambda finding: finding.line)
        campaign = self.rules.assessor_for(sheet.file).campaign
        census = Census(path_tables=set(policy.path_tables))
        if campaign.item_entries or campaign.character_entries:
            for character in sheet.document.characters:
                census.count(character)
        return Checked(sheet.file, found, census)

    def _plan(self, sheet: Sheet, assessments: Sequence[Assessment]) -> SheetPlan | None:
        """None for a sheet with nothing of ours."""
        if not any(each.character.holds_ours for each in assessments):
            return None
        style = assessments[0].character.style
        return plan_for(sheet, self.rules, assessments, style, Entries.RENEW)

    def policy_for(self, file: File) -> Policy:
        campaign = self.rules.assessor_for(file).campaign
        tables = tables_for(campaign, file.path)
        if (key := (campaign.file, tables)) not in self._policies:
            checks = all_checks(self.rules.known)
            self._policies[key] = policy_of(campaign, tables, checks, *self._selection)
        return self._policies[key]

    def _assessments(self, sheet: Sheet) -> list[Assessment]:
        """Most checks judge only equipment, and most of a roster is monsters who have none."""
        assessor, outfitted = self.rules.assessor_for(sheet.file), sheet.document.outfitted
        judges_bodies = assessor.house_rules or self.policy_for(sheet.file).limits != Limits()
        if judges_bodies or any(each.holds_ours for each in outfitted):
            return sheet.assessments(self.rules)
        return [assessor.assess(each) for each in outfitted if each.items or each.faults]
