"""`compare`: a roster against stock GURPS, or against itself under other settings."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from glaive_gcs.jobs.compare.character import (
    STOCK,
    AttackRecord,
    ComparedRecord,
    ComparedWords,
    CompareRecord,
    RowWords,
    compared,
)
from glaive_gcs.jobs.compare.summary import kept_name, names_of, summary_of
from glaive_gcs.jobs.request import Choice, RulesFile, Several, Switch, formats, read_texts
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.request import WORDS, RosterRequest
from glaive_gcs.jobs.roster.sheet import Batch, Sheet
from glaive_gcs.views.page import Block, Cells, Table, Text, Title, paragraph
from glaive_gcs.views.phrases import NOTHING
from glaive_gcs.views.records import SCHEMA, error_records

_VERDICTS = {
    "gains": "gains",
    "loses": "loses",
    "mixed": "gains and loses",
    "same": "much the same",
}
_LEGEND = (
    "Change is in average damage. * marks the attacks that a character relies on, going by "
    "damage and skill; those decide who gains and who loses."
)


class CompareRequest(RosterRequest):
    """Show who gains and who loses under GLAIVE, and why.

    Each PATH is a character file, or a folder to search for them. Nothing is written.

    Examples:
      glaive-gcs compare party
      glaive-gcs compare party --what-if detailed_damage --what-if edges
    """

    what_if: Several = Several(
        "Compare your rules with this change to them: an edition, a house rule or an option, "
        "such as 3e, edges, drag=off or readying=detailed.",
        metavar="SETTING",
        read=read_texts,
    )
    what_if_config: RulesFile = RulesFile("Compare your rules with those of another glaive.toml.")
    format: Choice[str] = formats("table", "json")
    explain: Switch = WORDS


def run(request: CompareRequest, batch: Batch) -> CompareRecord:
    """From stock figures to the rules, or else from the rules to those that are tried."""
    tried = request.rules.trying(request.what_if, request.what_if_config)
    sheets = [*chain.from_iterable(batch.results(partial(_compared, request.rules, tried)))]
    record: CompareRecord = {
        "schema": SCHEMA,
        "summary": summary_of(sheets),
        "sheets": sheets,
        "errors": error_records(batch.errors),
    }
    if request.explain:
        record["legend"] = _LEGEND
        for name, sheet in zip(names_of(sheets), sheets, strict=True):
            sheet["words"] = _words(name, sheet)
    return record


def _compared(rules: RuleChoice, tried: RuleChoice | None, sheet: Sheet) -> list[ComparedRecord]:
    records = []
    for each in sheet.assessments(tried or rules):
        usual = rules.assessor_for(sheet.file, each.character)
        other = tried.assessor_for(sheet.file, each.character) if tried else None
        records.append(compared(str(sheet.file), each, usual, other))
    return records


def comparison_page(record: CompareRecord) -> Iterator[Block]:
    """The summary, then every attack of every character."""
    headline, *others = record["summary"]
    yield from (Title(headline), Text([f"- {text}" for text in others]))
    for name, sheet in zip(names_of(record["sheets"]), record["sheets"], strict=True):
        words = _words(name, sheet)
        rows: list[Cells | Text] = []
        for row in words["rows"]:
            rows.append(("*" if row["main"] else "", *row["cells"]))
            rows.append(Text(row["notes"], style="dim", indent=5))
        yield Title(f"{name}: {words['verdict']}")
        yield paragraph(sheet["path"], "dim", joined=True)
        yield Table((" ", *words["headings"]), rows, "ruled")
        yield Text(words["notes"], joined=True)
    yield paragraph(_LEGEND)


def cells_of(attack: AttackRecord) -> tuple[str, ...]:
    """An attack's name, its damage before and after, the change, and what else differs."""
    change, rest = attack["change"], attack["differences"]
    sides = (attack["before"], attack["after"])
    return (
        attack["label"],
        *(side["damage"] or (NOTHING if side["usable"] else "unusable") for side in sides),
        NOTHING if change is None else f"{change:+g}" if change else "0",
        "; ".join(each["text"] for each in rest if each["aspect"] not in ("damage", "usable")),
    )


def _words(name: str, sheet: ComparedRecord) -> ComparedWords:
    rows: dict[tuple[str, ...], RowWords] = {}
    for attack in sheet["attacks"]:  # Nine like knives make one row.
        cells, why = cells_of(attack), attack["reason"] and f"Why: {attack['reason']}."
        notes = [*filter(None, (why, attack["advice"]))]
        if attack["main"] or cells not in rows:
            rows[cells] = {"cells": [*cells], "main": attack["main"], "notes": notes}
    kept = dict.fromkeys(map(kept_name, sheet["kept"]))
    sides = ("Stock", "GLAIVE") if sheet["before"] == STOCK else ("Before", "After")
    return {
        "name": name,
        "verdict": _VERDICTS[sheet["verdict"]],
        "change": f"{sheet['change']:+g} damage" if sheet["change"] else "",
        "headings": ["Attack", *sides, "Change", "What else"],
        "rows": [*rows.values()],
        "notes": [
            *([] if rows else ["No equipped attack that GLAIVE covers."]),
            *([f"Stock figures stay: {', '.join(kept)}"] if kept else []),
            *sheet["other_changes"],
            *(f"warning: {each}" for each in sheet["warnings"]),
        ],
    }
