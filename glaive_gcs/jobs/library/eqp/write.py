"""A library as a GCS equipment library, or as an addition to one."""

import json
from collections import Counter

from glaive_gcs.core.campaign.carried import as_json
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.text.json import JsonFile
from glaive_gcs.formats.detect import load
from glaive_gcs.formats.gcs.dialect import NEWEST_VERSION, library_file, short_id
from glaive_gcs.formats.gcs.fields import Row
from glaive_gcs.formats.gcs.rows import is_library, nested
from glaive_gcs.formats.gcs.spans import Span
from glaive_gcs.formats.gcs.splice import Splicer, spliced
from glaive_gcs.jobs.library.contents import Library
from glaive_gcs.jobs.library.eqp.entry import calc_of, entry_row
from glaive_gcs.jobs.library.eqp.read import require_equipment
from glaive_gcs.jobs.library.eqp.stock import safe

_NAME_IN_ID = 9
LIVE_NOTICE = (
    "Needs GCS 5.43 or later. Drag an item onto a sheet, and its damage and notes follow whoever "
    "holds it. The reach, range and Acc columns are for {}, or for a bow's rated ST, and the skill "
    "level leaves out any penalty: go by the notes."
)


def library_bytes(library: Library) -> bytes:
    """Ids come from names and headings alone, so they outlast a change of rules or of figures."""
    whom = library.wielder_label
    top = _container(("GLAIVE",))
    notice = LIVE_NOTICE.format(whom) if library.live else f"The figures are fixed, for {whom}."
    top["local_notes"] = safe(f"{notice} Rules: {library.rules_name}.")
    shelves: dict[tuple[str, ...], Row] = {(): top}
    seen: Counter[tuple[str, ...]] = Counter()
    for entry in library.entries:
        for depth in range(1, len(entry.shelf) + 1):
            if (path := entry.shelf[:depth]) not in shelves:
                shelves[path] = _container(path)
                shelves[path[:-1]]["children"].append(shelves[path])
        place = (*entry.shelf, entry.item.name)
        seen[place] += 1
        row = entry_row(entry, library, f"{_seed(place)} {seen[place]}")
        shelves[entry.shelf]["children"].append(row)
    return library_file([top])


def with_entry(existing: bytes | None, library: Library) -> tuple[bytes, bool]:
    """The file with the library's one entry, and whether that took the place of another."""
    (entry,) = library.entries
    # Its id begins with its name's, by which it is found again, and ends with its build's, so that
    # two designs with no name of their own differ.
    seed = _seed(("design", entry.item.name))
    build = json.dumps(as_json(entry.override.as_keys()), sort_keys=True)
    dr = [f"{each.location} {each.amount}" for each in entry.item.protection]
    own_seed = f"{seed} {build} {entry.item.weight_lb} {dr} {entry.ware.ordinary}"
    of_name = short_id("e", seed)[:_NAME_IN_ID]
    row = entry_row(entry, library, own_seed)
    row["id"] = of_name + row["id"][_NAME_IN_ID:]
    if existing is None:
        return library_file([row]), False
    file = _current_library(existing)
    namesakes = (it for it in nested(file.root, "rows") if str(it[1].get("id")).startswith(of_name))
    if found := next(namesakes, None):
        row["id"] = found[1]["id"]  # Sheets that took the item know it by this.
    if found and found[1] == json.loads(json.dumps(row)):
        return existing, False

    def put(splicer: Splicer, root: Span) -> None:
        if found:
            splicer.replace(root.at(found[0]), row)
        elif file.root["rows"]:
            splicer.append(root.at(["rows"]), [row])
        else:
            splicer.replace(root.at(["rows"]), [row])

    return spliced(file.source, put), found is not None


def _current_library(data: bytes) -> JsonFile:
    file = load(data)
    if isinstance(file, JsonFile) and not is_library(file.root):
        raise GlaiveError("this is not a GCS library, so it is unchanged; name another file")
    if not isinstance(file, JsonFile) or file.root["version"] in range(NEWEST_VERSION):
        raise GlaiveError("this file is from an older GCS; save it with a current one first")
    require_equipment(file.root)
    return file


def _seed(path: tuple[str, ...]) -> str:
    return "library " + "\n".join(map(safe, path))


def _container(path: tuple[str, ...]) -> Row:
    named = {"id": short_id("E", _seed(path)), "description": safe(path[-1])}
    return {**named, "quantity": 1, "equipped": True, "calc": calc_of(0, 0), "children": []}
