"""Putting an annotation into a sheet's text: stat lines, hidden data and one summary note."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from glaive_gcs.adapters.gcs import marks
from glaive_gcs.adapters.gcs.additions import Additions, Host, equipment_paths
from glaive_gcs.adapters.gcs.dialect import NewIds
from glaive_gcs.adapters.gcs.fields import Row, number, table, tables, text
from glaive_gcs.adapters.gcs.notation import defense
from glaive_gcs.adapters.gcs.rows import inert_filled
from glaive_gcs.adapters.gcs.seals import seal_of_row
from glaive_gcs.adapters.gcs.spans import Path, Span
from glaive_gcs.adapters.gcs.splice import Splicer
from glaive_gcs.adapters.inert import inert
from glaive_gcs.model.annotation import FOOTER, PREFIX, SCHEMA, SIGNATURE, Annotation, Summary

_BLOCK_MARK = re.compile(r"[#+=-]|[0-9]+[.)]( |$)")
_WORD_JOINER = "\u2060"


class Addition(NamedTuple):
    """What one item, or the sheet itself, gains."""

    path: Path
    list_key: str
    row: Row
    data: Mapping[str, object]
    row_items: Sequence[Row] = ()


def plan(
    root: Row,
    rows: Mapping[int, Row],
    annotation: Annotation,
    row_items: Sequence[Row],
    ids: NewIds,
) -> list[Addition]:
    body = f"{summary_markdown(annotation.summary)}\n\n{FOOTER}"
    note = ids.row("note", f"summary {text(root, 'id')}")[0] | {ids.dialect.note_key: body}
    note["third_party"] = {marks.NAMESPACE: {"schema": SCHEMA}}
    seals = {row["id"]: seal_of_row(row) for row in (note, *row_items)}
    data = {"digest": annotation.digest, "stats": dict(annotation.data), "seals": seals}
    additions = [Addition((), "notes", note, data, row_items)]
    paths = {id(row): path for path, row in equipment_paths(root)}
    for item in annotation.items:
        row = rows[item.key]
        line, _ = ids.row("eqp_modifier", f"stat line {text(row, 'id')}", item.key)
        line |= {"name": PREFIX + inert(item.line), "reference": SIGNATURE}
        seals[line["id"]] = seal = seal_of_row(line)
        # It carries its seal too, since players drag gear from one sheet to another.
        line["third_party"] = {marks.NAMESPACE: {"schema": SCHEMA, "seal": seal}}
        data = {"digest": item.digest, "stats": inert_filled(dict(item.data), {})}
        additions.append(Addition(paths[id(row)], "modifiers", line, data))
    return additions


def already_made(additions: list[Addition], found: Additions) -> bool:
    """Whether the sheet says all this and no more, however GCS has since arranged it."""
    by_path = {host.path: host for host in found.hosts}
    return (
        not found.survey.presumed
        and len(additions) == len(by_path)
        and all(one.path in by_path and _holds(by_path[one.path], one) for one in additions)
    )


def relocated(additions: list[Addition], root: Row, found: Additions, plain: Row) -> list[Addition]:
    """For `plain`, which is `root` stripped: gear moves up where our items stood before it."""
    before = [path for path, row in equipment_paths(root) if row not in found]
    after = dict(zip(before, (path for path, _ in equipment_paths(plain)), strict=True))
    return [one._replace(path=after[one.path]) if one.path else one for one in additions]


def with_additions(root: Span, additions: list[Addition], ascii_only: bool) -> str:
    """`root` must hold no earlier additions."""
    splicer = Splicer(root, ascii_only)
    for addition in additions:
        _add(splicer, root.at(addition.path), addition)
    return splicer.result()


def _holds(host: Host, addition: Addition) -> bool:
    data = marks.stored(host.row)
    found = [row for _, row in host.added_rows]
    return (
        data.get("digest") == addition.data["digest"]
        and data.get("stats") == json.loads(json.dumps(addition.data["stats"]))
        and sorted(map(_says, found)) == sorted(map(_says, (addition.row, *addition.row_items)))
    )


def _says(row: Row) -> tuple[str, list[str]]:
    """Foundry reads an attack's results from `calc`, so those must be current as well."""
    results = []
    for weapon in tables(row, "weapons"):
        calc = table(weapon, "calc")
        defenses = (text(calc, key) or text(weapon, key) for key in ("parry", "block"))
        results.append((number(calc, "level"), text(calc, "damage"), *map(defense, defenses)))
    return seal_of_row(row), sorted(map(repr, results))


def _add(splicer: Splicer, host: Span, addition: Addition) -> None:
    table(host.value, "third_party")  # Refuses one that we could not add to.
    data: Row = {"schema": SCHEMA, **addition.data}
    new: Row = {"equipment": list(addition.row_items)} if addition.row_items else {}
    new |= {addition.list_key: [addition.row], "third_party": {marks.NAMESPACE: data}}
    if displaced := _displaced(host, new):
        data["restore"] = displaced
    _merge(splicer, host, new)


def _displaced(span: Span, new: Row) -> dict[str, str]:
    """The exact text of each value that we will write over: an empty list, a null."""
    found = {}
    for key, value in new.items():
        if key not in span.members:
            continue
        member = span.members[key]
        if key == "schema" or not member.value:
            found[key] = member.literal
        elif type(value) is dict:
            found |= _displaced(member, value)
    return found


def _merge(splicer: Splicer, span: Span, new: Row) -> None:
    for key, value in new.items():
        member = span.members.get(key)
        if member is None:
            continue
        if key == "schema" or not member.value:
            splicer.replace(member, value)
        elif type(value) is dict:
            _merge(splicer, member, value)
        else:
            splicer.append(member, value)
    splicer.append(span, {key: value for key, value in new.items() if key not in span.members})


def summary_markdown(summary: Summary) -> str:
    blocks = [PREFIX + inert(summary.title), *map(_paragraph, summary.paragraphs)]
    if summary.table:
        heading, *rows = ([inert(cell) for cell in row] for row in summary.table)
        lines = (heading, ["---"] * len(heading), *rows)
        # The spaces matter: old releases evaluate whatever lies between two `||`.
        blocks.append("\n".join(f"| {' | '.join(cells)} |" for cells in lines))
    return "\n\n".join(blocks)


def _paragraph(text: str) -> str:
    line = inert(text).strip()
    return _WORD_JOINER + line if _BLOCK_MARK.match(line) else line
