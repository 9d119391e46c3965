"""Pydantic's errors in a user's words: which key, what is wrong, and what they may have meant."""

import re
from collections.abc import Iterator, Mapping, Sequence
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from glaive_gcs.text.advice import MOST_SHOWN, not_a_choice, shown, suggestion
from glaive_gcs.text.toml_keys import KeyPath, dotted

_EXPECTED = {
    "bool": "true or false, without quotes",
    "int": "a whole number",
    "float": "a number",
    "decimal": "a number",
    "string": "text in quotes",
    **dict.fromkeys(("list", "tuple", "set", "frozen_set"), "a list in [brackets]"),
    **dict.fromkeys(("dict", "model", "model_attributes"), "a table of settings"),
}


def describe_mistakes(
    invalid: ValidationError, model: type, data: Mapping[str, object]
) -> list[tuple[KeyPath, str]]:
    """Where each mistake in `data` is, and what to say of it."""
    errors = invalid.errors(include_url=False)
    # A misspelt key is also a missing one; the misspelling is the mistake.
    errors = [error for error in errors if error["type"] != "missing"] or errors
    places = [_place(data, error["loc"]) for error in errors]
    return [
        (place, _describe(error, place, model)) for error, place in zip(errors, places, strict=True)
    ]


def _place(data: object, location: KeyPath) -> KeyPath:
    """`location` without the labels that pydantic adds for the branches of a union."""
    place: list[str | int] = []
    for step in location:
        in_table = isinstance(data, Mapping) and step in data
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_table or in_list:
            place.append(step)
            data = data[step]  # type: ignore[index]
    return tuple(place)


def _describe(error: ErrorDetails, place: KeyPath, model: type) -> str:
    keys = [step[:MOST_SHOWN] for step in place if isinstance(step, str)]
    if error["type"] == "missing":
        where = f" from [{dotted(keys)}]" if keys else ""
        return f"{error['loc'][-1]} is missing{where}; add it"
    where = f" in [{dotted(keys[:-1])}]" if keys[1:] else ""
    if error["type"] == "extra_forbidden":
        return f"unknown key {dotted(keys[-1:])}{where}; {_key_remedy(model, place)}"
    return f"{dotted(keys[-1:])}{where}: {_problem(error)}" if keys else _problem(error)


def _problem(error: ErrorDetails) -> str:
    kind, context, value = error["type"], error.get("ctx", {}), error["input"]
    if "error" in context:
        return str(context["error"])
    if choices := re.findall(r"'([^']*)'", str(context.get("expected", ""))):
        return not_a_choice(value, choices)
    if kind == "string_too_short" and context["min_length"] == 1:
        return "should not be empty"
    expected = _EXPECTED.get(re.sub(r"_(type|parsing|from_float)$", "", kind))
    rule = f"should be {expected}" if expected else error["msg"].removeprefix("Input ")
    return f"{rule[:1].lower()}{rule[1:]}, not {shown(value)}"


def _key_remedy(model: type, place: KeyPath) -> str:
    key = str(place[-1])
    if key in _fields(model):
        return "it belongs at the top of the file, above every [table]"
    for table, annotation in _fields(model).items():
        heading = [table, "Its name"] if get_origin(annotation) is dict else [table]
        if key in _keys_at(model, heading):
            return f"it belongs under [{dotted(heading)}]"
    known = _keys_at(model, place[:-1])
    return suggestion(key, known) if known else "delete it"


def _keys_at(annotation: Any, place: Sequence[str | int]) -> list[str]:
    """The keys that the table at `place` may have."""
    if not place:
        return [key for branch in _branches(annotation) for key in _fields(branch)]
    keys = []
    for branch in _branches(annotation):
        fields = _fields(branch)
        inner = [fields.get(str(place[0]))] if fields else get_args(branch)
        keys += [key for each in inner for key in _keys_at(each, place[1:])]
    return list(dict.fromkeys(keys))


def _branches(annotation: Any) -> Iterator[Any]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Annotated, Union, UnionType):
        for argument in arguments[:1] if origin is Annotated else arguments:
            yield from _branches(argument)
    else:
        yield annotation


def _fields(model: Any) -> dict[str, Any]:
    if isinstance(model, type) and issubclass(model, BaseModel):
        return {field.alias or key: field.annotation for key, field in model.model_fields.items()}
    return {}
