"""A comparison as text: the summary, then every attack of every character."""

from collections.abc import Iterator

from glaive_gcs.comparisons.character import STOCK
from glaive_gcs.comparisons.records import (
    AttackRecord,
    ComparedRecord,
    CompareRecord,
    FiguresRecord,
)
from glaive_gcs.comparisons.summary import kept_name, names_of
from glaive_gcs.render.columns import WIDTH, Columns, wrapped
from glaive_gcs.render.phrases import NOTHING
from glaive_gcs.render.styles import bold, dim
from glaive_gcs.render.terminal import title_lines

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


def comparison_text(record: CompareRecord) -> str:
    first, *others = record["summary"]
    lines = [*title_lines(first), *([""] if others else [])]
    lines += (line for text in others for line in wrapped(f"- {text}", hang=2))
    for name, sheet in zip(names_of(record["sheets"]), record["sheets"], strict=True):
        lines += ("", "", *_sheet_lines(name, sheet))
    return "\n".join([*lines, "", *wrapped(_LEGEND)])


def cells_of(attack: AttackRecord) -> tuple[str, ...]:
    """Its name, its damage before and after, the change, and what else differs."""
    change, rest = attack["change"], attack["differences"]
    return (
        attack["label"],
        _damage(attack["before"]),
        _damage(attack["after"]),
        NOTHING if change is None else f"{change:+g}" if change else "0",
        "; ".join(each["text"] for each in rest if each["aspect"] not in ("damage", "usable")),
    )


def headings_of(sheet: ComparedRecord) -> tuple[str, ...]:
    sides = ("Stock", "GLAIVE") if sheet["before"] == STOCK else ("Before", "After")
    return ("Attack", *sides, "Change", "What else")


def _damage(figures: FiguresRecord) -> str:
    return figures["damage"] or (NOTHING if figures["usable"] else "unusable")


def _sheet_lines(name: str, sheet: ComparedRecord) -> Iterator[str]:
    yield from title_lines(f"{name}: {_VERDICTS[sheet['verdict']]}")
    yield from map(dim, wrapped(sheet["path"]))
    if sheet["attacks"]:
        yield from ("", *_attack_lines(sheet))
    else:
        yield "No equipped attack that GLAIVE covers."
    kept = dict.fromkeys(map(kept_name, sheet["kept"]))
    notes = [*sheet["other_changes"], *(f"warning: {each}" for each in sheet["warnings"])]
    for note in [*([f"Stock figures stay: {', '.join(kept)}"] if kept else []), *notes]:
        yield from wrapped(note, hang=2)


def _attack_lines(sheet: ComparedRecord) -> Iterator[str]:
    rows: dict[tuple[str, ...], AttackRecord] = {}
    for attack in sheet["attacks"]:  # Nine like knives make one row.
        if attack["main"] or cells_of(attack) not in rows:
            rows[cells_of(attack)] = attack
    headings = ("", *headings_of(sheet))
    columns = Columns([headings, *(("*", *cells) for cells in rows)])
    yield from map(bold, columns.lines(headings))
    yield "-" * WIDTH
    for cells, attack in rows.items():
        yield from columns.lines(("*" if attack["main"] else "", *cells))
        why = attack["reason"] and f"Why: {attack['reason']}."
        for note in filter(None, (why, attack["advice"])):
            yield from map(dim, wrapped(f"     {note}", hang=2))
