"""Calls the public API for the worker. `protocol.ts` describes what goes in and comes out."""

import json
import warnings
from contextlib import ExitStack, chdir
from pathlib import Path  # noqa: TID251 - this disk is in memory
from typing import Any

import glaive_gcs
from glaive_gcs.core.doors import for_a_browser

Reply = tuple[str, bytes | None]
"""JSON, and the result apart from it if that is bytes."""

_HOME = Path("/campaign")
"""Its name is always the same, as the armory page names the folder of a glaive.toml."""


def call(job: str, positional: Any, keywords: Any) -> Reply:
    return _reply(job, _argument(positional.to_py()), _argument(keywords.to_py()))


def call_on(job: str, files: Any, keywords: Any) -> Reply:
    """Lays the files out on Pyodide's disk, so that a folder is searched as any other is.

    The keyword `beside` has settings to lay out too, of which each sheet then takes the nearest.
    """
    from shutil import rmtree

    options = _argument(keywords.to_py())
    _HOME.mkdir()
    with ExitStack() as cleanup, chdir(_HOME):
        cleanup.callback(rmtree, _HOME)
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


def _reply(job: str, positional: list[Any], keywords: dict[str, Any]) -> Reply:
    if job not in glaive_gcs.__all__:
        raise ValueError(f"{job} is not public")
    with for_a_browser(), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", glaive_gcs.GlaiveWarning)
        try:
            value = getattr(glaive_gcs, job)(*positional, **keywords)
        except glaive_gcs.GlaiveError as error:
            refusal = {"text": str(error), "problem": error.problem}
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
