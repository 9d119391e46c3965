"""Calls the public API for the worker. `protocol.ts` describes what goes in and comes out."""

import json
import warnings
from contextlib import chdir, suppress
from pathlib import (
    Path,  # noqa: TID251 - this disk is in memory
    PurePath,
)
from typing import Any

import glaive_gcs
from glaive_gcs.core.campaign.campaign import name_key
from glaive_gcs.core.doors import for_a_browser
from glaive_gcs.core.text.toml import parse_toml
from glaive_gcs.formats.detect import open_document

NamedFile = tuple[str, bytes]
Reply = tuple[str, bytes | None]
"""JSON, and the result apart from it if that is bytes."""


def call(job: str, positional: Any, keywords: Any) -> Reply:
    given, options = _argument(positional.to_py()), _argument(keywords.to_py())
    if job in ("show", "annotate") and options.get("config"):
        # The job itself then reports the fault, or the change of rules.
        with suppress(glaive_gcs.GlaiveError), warnings.catch_warnings(action="ignore"):
            if corrected := _corrected_on_its_items(given[0], options["config"][0]):
                given[0], options["config"] = corrected, None
    return _reply(job, given, options)


def call_on(job: str, files: Any, keywords: Any) -> Reply:
    """Lays the files out on Pyodide's disk, so that a folder is searched as any other is.

    The keyword `beside` has settings to lay out too, of which each sheet then takes the nearest.
    """
    from tempfile import TemporaryDirectory

    options = _argument(keywords.to_py())
    with TemporaryDirectory() as home, chdir(home):
        for name, data in options.pop("beside", None) or ():
            _lay(name, data)
        for file in files:
            _lay(file.name, file.data.to_bytes())
        given = dict.fromkeys(file.name.partition("/")[0] for file in files)
        return _reply(job, [[*given]], options)


def _lay(name: str, data: bytes) -> None:
    path = Path(name)
    if not path.is_absolute() and ".." not in path.parts:  # A glaive.toml may name any path.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def rewrite(toml: str, wanted: str) -> str:
    """`wanted` is all that the file should hold, as JSON."""
    from glaive_gcs.core.text.toml_edit import rewritten  # tomlkit is slow to import.

    return rewritten(toml, json.loads(wanted))


def _corrected_on_its_items(sheet: NamedFile, config: NamedFile) -> NamedFile | None:
    """None unless the sheet carries rules, and `config` holds only a player's corrections.

    Passed as a glaive.toml, those would replace all the rules that the GM gave the sheet.
    """
    name, data = sheet[0], bytes(sheet[1])
    carrying = [
        each for each in open_document(data).characters if each.carried and each.carried.settings
    ]
    if not carrying:
        return None
    settings = parse_toml(PurePath(config[0]), str(config[1], "utf-8-sig")).data
    tables = {name_key(owner): table for owner, table in settings.get("characters", {}).items()}
    if settings.keys() - {"format", "characters"} or any(
        it.keys() - {"items"} for it in tables.values()
    ):
        return None
    for character in carrying:
        held = [name_key(item.name) for item in character.items]
        for item, keys in tables.get(name_key(character.name), {}).get("items", {}).items():
            for number in range(1, held.count(name_key(item)) + 1):
                data = glaive_gcs.correct(data, item, number=number, **keys)
    return name, data


def _reply(job: str, positional: list[Any], keywords: dict[str, Any]) -> Reply:
    if job not in glaive_gcs.__all__:
        raise ValueError(f"{job} is not public")
    with for_a_browser(), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", glaive_gcs.GlaiveWarning)
        try:
            value = getattr(glaive_gcs, job)(*positional, **keywords)
        except glaive_gcs.GlaiveError as error:
            foreign = isinstance(error, glaive_gcs.NotASheetError)
            refusal = {"text": str(error), "problem": error.problem, "foreign": foreign}
            return json.dumps({"refusal": refusal}), None
    told = [str(each.message) for each in caught if each.category is glaive_gcs.GlaiveWarning]
    if isinstance(value, bytes):
        return json.dumps({"warnings": told}), value
    return json.dumps({"warnings": told, "value": value}), None


def _argument(value: object) -> Any:
    match value:
        case {"name": name, "data": memoryview() as data}:
            return name, data
        case dict():
            return {key: _argument(each) for key, each in value.items()}
        case list():
            return [_argument(each) for each in value]
    return value
