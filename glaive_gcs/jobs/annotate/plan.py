"""One sheet's edit plan: what `annotate` would write, and what is out of date until it does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import Assessment
from glaive_gcs.core.campaign.carried import RECORDED, corrections_lost, words_for
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.model.annotation import Annotation, Entries, Style
from glaive_gcs.core.model.character import Character
from glaive_gcs.formats.document import EditPlan, Outdated
from glaive_gcs.jobs.annotate.annotation import annotation_of
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.sheet import Sheet

_LOST = (
    "it no longer carries {}, as no item has that name; if one was renamed, correct it under its "
    "new name"
)
_DOUBT = (
    "an earlier release annotated this sheet and recorded only part of its rules, so a figure may "
    "have moved; it now carries {}. If your campaign has other settings, `annotate` it under "
    "those"
)


class SheetPlan(NamedTuple):
    edits: EditPlan
    new_rules: dict[int, tuple[str, str]]
    """For each character whose rules change, by place in the file: the old and the new in words."""
    doubt: str
    """Why the rules may not be those that the sheet was annotated under."""


def plan_for(
    sheet: Sheet,
    rules: RuleChoice,
    assessments: Sequence[Assessment],
    style: Style,
    entries: Entries,
) -> SheetPlan:
    """`assessments` are of each character's equipped gear."""
    assessors = [rules.assessor_for(sheet.file, each.character) for each in assessments]
    pairs = zip(assessments, assessors, strict=True)
    annotations = [annotation_of(*each, style, entries) for each in pairs]
    edits = sheet.document.plan(annotations)
    outdated, new_rules, doubt = list(edits.outdated), {}, ""
    warnings = [text for each in annotations for text in each.warnings]
    for number, (assessment, annotation) in enumerate(zip(assessments, annotations, strict=True)):
        character, carried = assessment.character, assessment.character.carried
        outdated += (Outdated(key, "", number) for key in _changed(character, annotation))
        if change := rules.change_for(character, annotation.rules):
            new_rules[number] = change
        elif carried and (lost := corrections_lost(carried.settings, annotation.rules)):
            warnings.append(_LOST.format(", ".join(lost)))
        if carried and not carried.complete and not assessors[number].campaign.file:
            has_more = annotation.rules.keys() - {*RECORDED, *assessment.house}
            if outdated or has_more:
                doubt = spelled(_DOUBT).format(words_for(annotation.rules))
    edits = EditPlan(outdated, edits.result, [*warnings, *edits.warnings])
    return SheetPlan(edits, new_rules, doubt)


def _changed(character: Character, fresh: Annotation) -> Iterator[int | None]:
    """The keys of the items whose stored digests are out of date, and None for the sheet's own."""
    is_older = character.carried and not character.carried.complete
    if not character.is_annotated or (is_older and character.style is Style.LIVE):
        return
    digests = {item.key: item.digest for item in fresh.items if item.digest}
    annotated = [item for item in character.items if item.stored_digest is not None]
    # Some releases of GCS drop every item's digest, and keep only the sheet's.
    keeps_digests = character.style is Style.LIVE or (annotated and character.stored_digest)
    expected = character.items if keeps_digests else annotated
    yield from (item.key for item in expected if item.stored_digest != digests.get(item.key))
    if character.stored_digest not in (None, fresh.digest):
        yield None
