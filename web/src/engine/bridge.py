"""Calls the public API for the worker. `protocol.ts` describes what goes in and comes out."""

import json
import warnings
from typing import Any

import glaive_gcs


def call(job: str, positional: Any, keywords: Any) -> tuple[str, bytes | None]:
    """A reply as JSON, and the result apart from it if that is bytes."""
    if job not in glaive_gcs.__all__:
        raise ValueError(f"{job} is not public")
    positional, keywords = _argument(positional.to_py()), _argument(keywords.to_py())
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", glaive_gcs.GlaiveWarning)
        try:
            value = getattr(glaive_gcs, job)(*positional, **keywords)
        except glaive_gcs.GlaiveError as error:
            return json.dumps({"refusal": {"text": str(error), "problem": error.problem}}), None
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
