"""What a sheet holds of ours: annotations that are missing, edited or stale, and corrections."""

from collections.abc import Iterator
from dataclasses import replace

from glaive_gcs.core.assess.assessment import AssessedItem
from glaive_gcs.core.campaign.carried import RECORDED
from glaive_gcs.core.campaign.keys import Severity
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.core.text.advice import assigned
from glaive_gcs.jobs.check.inspection import Checks, Fault, Subject
from glaive_gcs.views import phrases
from glaive_gcs.views.phrases import labelled

CHECKS = Checks()
_FIX = "`run glaive-gcs check --fix`"
_MOST_NAMED = 3


@CHECKS.add(
    "missing-annotation",
    Severity.ERROR,
    summary="A sheet that is not annotated, where the campaign requires it.",
    why="The campaign sets `require_annotations`, so that players see GLAIVE's numbers in "
    "their own program.",
    fix="Run `glaive-gcs check --fix`, or `glaive-gcs annotate --in-place`.",
    fixed_by_annotating=True,
)
def _missing_annotation(subject: Subject) -> Iterator[Fault]:
    if subject.limits.require_annotations and subject.character.stored_digest is None:
        yield Fault(None, "the sheet is not annotated", spelled(_FIX))


@CHECKS.add(
    "edited-annotation",
    Severity.WARNING,
    summary="A stat line, summary or item of ours that a player has edited or copied.",
    why="It is kept as the player's, so its figures are never refreshed, though they look like "
    "ours.",
    fix="Move the player's text elsewhere and delete the row. To keep the row, take `GLAIVE:` and "
    "`glaive-gcs` out of it.",
)
def _edited_annotation(subject: Subject) -> Iterator[Fault]:
    items = {item.name: item for item in subject.character.items} if subject.edited_rows else {}
    for row in subject.edited_rows:
        yield Fault(items.get(row.item), row.problem, row.remedy)


@CHECKS.add(
    "stale-annotation",
    Severity.ERROR,
    summary="An annotation or a library's entry that no longer matches the sheet or the rules.",
    why="Players are rolling numbers that are out of date. Only figures and rules count: moving "
    "an item, or saving the sheet in GCS, leaves its annotation fresh. An edited line is stale "
    "until a fresh one stands beside it, and so is saved damage that its script does not give.",
    fix="Run `glaive-gcs check --fix`. To keep the rules that the sheet carries, first put them "
    "in `glaive.toml`.",
    fixed_by_annotating=True,
)
def _stale_annotation(subject: Subject) -> Iterator[Fault]:
    if subject.new_rules:
        problem = "it was annotated under {}, but is being checked under {}"
        remedy = spelled(f"to keep its rules, put them in `glaive.toml`; to change them, {_FIX}")
        yield Fault(None, problem.format(*subject.new_rules), remedy)
        return
    items = {item.key: item for item in subject.character.items} if subject.outdated else {}
    unexplained = dict.fromkeys(key for key, problem in subject.outdated if not problem)
    explained = {
        key: text for key, text in reversed(subject.outdated) if text and key not in unexplained
    }
    changed = [items[key] for key in unexplained if key in items]
    if len(changed) == 1:
        yield Fault(changed[0], "its annotation is out of date", spelled(_FIX))
    elif changed or (unexplained and not explained):
        yield Fault(None, f"the annotation is out of date{_naming(changed)}", spelled(_FIX))
    for key, problem in reversed(explained.items()):
        yield Fault(None if key is None else items.get(key), problem, spelled(_FIX))


def _naming(items: list[Item]) -> str:
    names = list(dict.fromkeys(item.name for item in items))
    more = f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
    return f" for {', '.join(names[:_MOST_NAMED])}{more}" if names else ""


@CHECKS.add(
    "old-annotation",
    Severity.NOTE,
    summary="A sheet from an earlier release that lacks some of the settings in force.",
    why="Earlier releases recorded only the edition and the house rules, so "
    "annotating it elsewhere may move a figure.",
    fix="Run `glaive-gcs check --fix` under the campaign's `glaive.toml`.",
    fixed_by_annotating=True,
)
def _old_annotation(subject: Subject) -> Iterator[Fault]:
    carried = subject.character.carried
    if carried and not carried.complete:
        unrecorded = subject.assessor.settings_for(subject.character).keys() - {*RECORDED}
        if unrecorded:
            problem = "an earlier release annotated it, so it does not carry all of its rules"
            yield Fault(None, problem, spelled(_FIX))


@CHECKS.add(
    "own-correction",
    Severity.NOTE,
    summary="Figures that rest on a correction which is kept on the item.",
    why="A player can set one, and it outranks what `glaive.toml` says of the item.",
    fix="Accept it, or have it cleared. To forbid them all, raise this check's severity.",
)
def _own_correction(subject: Subject) -> Iterator[Fault]:
    for assessed in subject.assessment.items:
        if not (keys := assessed.item.stored_override):
            continue
        uncorrected = replace(subject.on_sheet(assessed), stored_override={})
        without = subject.assessor.assess_item(uncorrected, subject.fighter)
        ours, usual = dict(_figures(assessed)), dict(_figures(without))
        moved = [
            f"{name} is {ours[name]} for {usual.get(name, 'stock')}"
            for name in ours
            if ours[name] != usual.get(name)
        ]
        said = ", ".join(assigned([key], value) for key, value in keys.items())
        effect = "; ".join(moved) or "no damage, readying, reach, range or DR rests on it"
        problem = f"it has its own correction, {said}: {effect}"
        yield Fault(assessed.item, problem, "accept it, or have it cleared")


def _figures(assessed: AssessedItem) -> Iterator[tuple[str, str]]:
    for label, mode in labelled(assessed.modes):
        stats = mode.stats
        name = f"2H {label}" if stats.grip.two_handed and not stats.flight else label
        yield name, phrases.damage_text(mode)
        yield f"{name} skill", f"{stats.skill_penalty:+}"
        yield f"{name} readying", phrases.ready_text(stats.readying)
        yield f"{name} reach", format_reach(stats.reach.hexes) if stats.reach else ""
        yield f"{name} range", phrases.range_text(stats)
    if armor := assessed.armor:
        yield "its DR", phrases.dr_text(armor.worn.piece.dr, armor.dr_by_type)
