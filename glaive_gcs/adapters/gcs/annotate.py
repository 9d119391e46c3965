"""Putting an annotation into a sheet's text: stat lines, hidden data and one summary note."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from glaive_gcs.adapters.gcs import marks
from glaive_gcs.adapters.gcs.additions import Host, equipment_paths
from glaive_gcs.adapters.gcs.dialect import dialect_of
from glaive_gcs.adapters.gcs.fields import Row, table, text
from glaive_gcs.adapters.gcs.inert import inert, summary_markdown
from glaive_gcs.adapters.gcs.spans import Path, Span
from glaive_gcs.adapters.gcs.splice import Splicer
from glaive_gcs.model.annotation import PREFIX, SCHEMA, Annotation


class Addition(NamedTuple):
    """What one item, or the sheet itself, gains."""

    path: Path
    list_key: str
    row: Row
    digest: str
    stats: Mapping[str, object]
    row_items: Sequence[Row] = ()


def plan(
    root: Row, rows: Mapping[int, Row], annotation: Annotation, row_items: Sequence[Row]
) -> list[Addition]:
    dialect = dialect_of(root)
    body = f"{summary_markdown(annotation.summary)}\n\n{marks.FOOTER}"
    note = dialect.new_row("note", f"summary {text(root, 'id')}") | {dialect.note_key: body}
    additions = [
        Addition((), "notes", note | marks.MARK, annotation.digest, annotation.data, row_items)
    ]
    paths = {id(row): path for path, row in equipment_paths(root)}
    seeds: set[str] = set()
    for item in annotation.items:
        row = rows[item.key]
        seed = f"stat line {text(row, 'id')}"
        if seed in seeds:  # Ids may be missing or repeated.
            seed += f" {item.key}"
        seeds.add(seed)
        line = {"name": PREFIX + inert(item.line), "reference": marks.SIGNATURE}
        modifier = dialect.new_row("eqp_modifier", seed) | line | marks.MARK
        additions.append(Addition(paths[id(row)], "modifiers", modifier, item.digest, item.data))
    return additions


def already_made(additions: list[Addition], hosts: list[Host]) -> bool:
    """Whether the sheet says all this and no more, however GCS has since arranged it."""
    by_path = {host.path: host for host in hosts}
    return len(additions) == len(hosts) and all(
        one.path in by_path and _holds(by_path[one.path], one) for one in additions
    )


def relocated(additions: list[Addition], root: Row, plain: Row) -> list[Addition]:
    """For `plain`, which is `root` stripped: gear moves up where our items stood before it."""
    before = [path for path, row in equipment_paths(root) if not marks.is_row_item(row)]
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
    return (
        data.get("digest") == addition.digest
        and [_visible(row) for _, row in host.added_rows] == [_visible(addition.row)]
        and data.get("stats") == json.loads(json.dumps(dict(addition.stats)))
        and _same_rows([row for _, row in host.row_items], addition.row_items)
    )


def _same_rows(found: Sequence[Row], wanted: Sequence[Row]) -> bool:
    if not (found and wanted):
        return not (found or wanted)
    from glaive_gcs.adapters.gcs.rollable.items import say_the_same

    return say_the_same(found, wanted)


def _visible(row: Row) -> object:
    return row.get("name") or marks.note_body(row)


def _add(splicer: Splicer, host: Span, addition: Addition) -> None:
    table(host.value, "third_party")  # Refuses one that we could not add to.
    data: Row = {"schema": SCHEMA, "digest": addition.digest, "stats": dict(addition.stats)}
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
