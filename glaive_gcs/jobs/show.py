"""`show`: stats beside the stock ones."""

from glaive_gcs.core.assess.assessment import Assessment
from glaive_gcs.core.campaign.carried import as_json, words_for
from glaive_gcs.jobs.request import Choice, Switch, formats
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.request import EXPLAIN, RulesRequest
from glaive_gcs.jobs.roster.sheet import Sheet
from glaive_gcs.views.json import sheet_record
from glaive_gcs.views.page import Answer
from glaive_gcs.views.records import Correctable, SheetRecord
from glaive_gcs.views.sheet import sheet_answer


class ShowRequest(RulesRequest):
    """Show GLAIVE stats beside the stock ones.

    Each PATH is a character file, or a folder to search for them.

    Examples:
      glaive-gcs show sir-charge.gcs --explain
      glaive-gcs show party --edition 3e --format csv
    """

    format: Choice[str] = formats("table", "json", "csv", "markdown")
    explain: Switch = EXPLAIN
    unequipped: Switch = Switch("Include gear that is not equipped.", flags=("--all",))


def run(request: ShowRequest, sheet: Sheet) -> list[Answer]:
    """An answer for each character."""
    assessments = sheet.shown(request.rules, unequipped=request.unequipped)
    if request.explain and request.format == "json":
        return [_for_a_form(each, sheet, request.rules) for each in assessments]
    return [
        sheet_answer(each, str(sheet.file), request.format, explain=request.explain)
        for each in assessments
    ]


def _for_a_form(assessment: Assessment, sheet: Sheet, rules: RuleChoice) -> SheetRecord:
    """With what another front end needs to correct the sheet, and to say what it holds."""
    record, who = sheet_record(assessment, str(sheet.file), explain=True), assessment.character
    record["generation"] = sheet.document.generation
    if who.carried:
        change = rules.change_for(who, rules.assessor_for(sheet.file, who).settings_for(who))
        carried, other = change or (words_for(who.carried.settings), None)
        style = who.style.value if who.is_annotated else None
        record["carried"] = {"style": style, "rules": carried, "other_rules": other}
        if change:
            record["words"]["notes"].pop()  # The warning of it, which `carried` now gives.
    listed: list[Correctable] = [*record["items"], *record["skipped"]]
    items = [each.item for each in assessment.items] + [each.item for each in assessment.skipped]
    for each, item in zip(listed, items, strict=True):
        each["number"] = [it.key for _, it in sheet.namesakes(item.name)].index(item.key) + 1
        each["own_correction"] = as_json(item.stored_override)
    return record
