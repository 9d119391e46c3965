"""Reading TOML that people edit: exact numbers, and errors that name the line and the fix."""

import math
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, get_args, get_origin

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File
from glaive_gcs.core.text.advice import (
    MOST_SHOWN,
    dotted,
    named,
    not_a_choice,
    quoted,
    shown,
    suggestion,
)
from glaive_gcs.core.text.decoding import decode, error_at, refuse_git_debris

if TYPE_CHECKING:
    from pydantic import ValidationError
    from pydantic_core import ErrorDetails

KeyPath = tuple[str | int, ...]
_MARK = "\ud800"
"""A lone surrogate, which no file can hold. `key_lines` marks each key with it."""
_Model = TypeVar("_Model")

# tomllib's memory grows with the square of a key's parts.
_MOST_DOTS = 40
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{_MOST_DOTS}}}"""
)


@dataclass(frozen=True)
class TomlFile:
    path: PurePath
    data: dict[str, Any] = field(repr=False)
    """What `tomllib` gives, except that floats are `Decimal`."""
    text: str = field(repr=False)

    def line_of(self, key_path: Sequence[str | int]) -> int | None:
        """The line of this key or list entry, else of the nearest table around it."""
        prefixes = (tuple(key_path[:length]) for length in range(len(key_path), 0, -1))
        lines = key_lines(self.text)
        return next((lines[keys] for keys in prefixes if keys in lines), None)

    def error(self, key_path: Sequence[str | int], problem: str) -> GlaiveError:
        """An error that points at this key."""
        return GlaiveError(problem, str(self.path), self.line_of(key_path))

    def validate(self, model: type[_Model]) -> _Model:
        """The data as a pydantic model, or an error for the file's first mistake.

        A validator's `ValueError` is shown after the name of its key.
        """
        from pydantic import TypeAdapter, ValidationError  # 60 ms to import.

        try:
            return TypeAdapter(model).validate_python(self.data)
        except ValidationError as invalid:
            errors = [self.error(*each) for each in describe_mistakes(invalid, model)]
            raise min(errors, key=lambda error: error.line or 0) from None


def read_toml(file: File) -> TomlFile:
    try:
        return parse_toml(file.path, decode(file.read()).text)
    except GlaiveError as error:
        raise error.in_file(file) from None


def parse_toml(path: PurePath, text: str) -> TomlFile:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if deep := _DEEP_KEY.search(text):
        problem = f"a key has over {_MOST_DOTS} dotted parts, which no setting has; shorten it"
        raise error_at(problem, deep)
    try:
        return TomlFile(path, tomllib.loads(text, parse_float=_exact), text)
    except tomllib.TOMLDecodeError as error:
        refuse_git_debris(text)
        raise syntax_error(text, str(error)) from None
    except RecursionError:
        raise GlaiveError("lists or tables are nested too deeply; flatten them") from None
    except ValueError:
        raise GlaiveError("a number has thousands of digits; correct it") from None


def _exact(text: str) -> Decimal:
    """Beyond a float's range it gives infinity or zero: `1e999999999` in full would fill memory."""
    rough = float(text)
    return Decimal(text) if rough and math.isfinite(rough) else Decimal(rough)


@lru_cache(maxsize=1)
def key_lines(text: str) -> dict[KeyPath, int]:
    """The line on which each table, key and list entry of valid TOML first appears.

    tomlkit keeps no positions, but prints a document as it was written, with any marks that we add.
    It gathers scattered `[[tables]]`, which shifts later lines, but no file of ours takes those.
    """
    import tomlkit  # 8 ms to import, and only a mistake needs a line.
    from tomlkit.exceptions import TOMLKitError

    try:
        document = tomlkit.parse(text)
    except (TOMLKitError, RecursionError):  # It allows less nesting than `tomllib`.
        return {}
    marked: list[KeyPath] = []
    _mark(document, (), marked)
    pieces = document.as_string().split(_MARK)
    lines: dict[KeyPath, int] = {}
    line = 1
    for before, number in zip(pieces[::2], pieces[1::2], strict=False):
        line += before.count("\n")
        path = marked[int(number)]
        for length in range(len(path)):  # The `a` of `[a.b]` has no mark of its own.
            lines.setdefault(path[: length + 1], line)
    return lines


def _mark(node: Any, path: KeyPath, marked: list[KeyPath]) -> None:
    from tomlkit import TOMLDocument, item, string
    from tomlkit.items import AbstractTable, AoT, Array

    def mark(step: str | int) -> str:
        marked.append((*path, step))
        return f"{_MARK}{len(marked) - 1}{_MARK}"

    if isinstance(node, Array):
        for index, entry in enumerate(node):
            if entry and isinstance(entry, dict | list):
                _mark(entry, (*path, index), marked)
            else:  # An entry prints no indent, so a mark of as many lines takes its place.
                breaks = "\n" * item(entry).as_string().count("\n")
                node[index] = string(mark(index) + breaks, multiline=True)
    elif isinstance(node, AoT | AbstractTable | TOMLDocument):
        body: Any = node.value.body if isinstance(node, AbstractTable) else node.body
        for key, value in enumerate(body) if isinstance(node, AoT) else body:
            if key is not None:
                step = key if isinstance(key, int) else key.key
                value.trivia.indent += mark(step)
                _mark(value, (*path, step), marked)


_PLACE = re.compile(r"(.*) \(at (?:line ([0-9]+), column ([0-9]+)|end of document)\)", re.DOTALL)
_PAIR = re.compile(r"\s*([\w-]+)\s*([=:])\s*(.*?)\s*(?:\s#.*)?")
_HEADER = re.compile(r"\s*\[([\w-]+)\.([^]\"]+)\]\s*(?:#.*)?")
_CURLY_QUOTES = ("“", "”", "„", "‘", "’", "«", "»")


def syntax_error(text: str, complaint: str) -> GlaiveError:
    """`tomllib`'s complaint about `text`, with a remedy for the mistakes that people make."""
    place = _PLACE.fullmatch(complaint)
    reason = place[1] if place else complaint
    lines = text.split("\n")
    number = int(place[2]) if place and place[2] else text.rstrip().count("\n") + 1
    line = lines[number - 1]
    culprit = line[int(place[3]) - 1 :][:1] if place and place[3] else ""
    problem = (
        _by_cause(culprit, reason)
        or _by_shape(line[: 4 * MOST_SHOWN])
        or f"not valid TOML ({reason[:1].lower()}{reason[1:MOST_SHOWN]}); "
        'check the quotes, commas and brackets, and write each setting like key = "value"'
    )
    return GlaiveError(problem, line=number)


def _by_cause(character: str, reason: str) -> str | None:
    if character in _CURLY_QUOTES:
        return f'{character} is a word processor\'s curly quote; use straight ones, like "this"'
    if character and not character.isprintable() and character != "\t":
        return f"there is an invisible character here (U+{ord(character):04X}); retype the line"
    if reason.startswith(("Cannot declare", "Cannot redefine", "Cannot mutate")):
        return "this table appears twice; move its settings under the first one"
    if reason.startswith(("Cannot overwrite", "Duplicate inline")):
        return "this key is set twice; keep one of them"
    if reason.startswith(("Unescaped", "Invalid hex", "Escaped character")):
        return "a backslash between double quotes starts an escape; write paths with / instead"
    return None


def _by_shape(line: str) -> str | None:
    if header := _HEADER.fullmatch(line):
        owner, items, name = header[2].rpartition(".items.")
        names = f"{_text(owner)}{items}{_text(name)}" if items else _text(name)
        return f"a name with spaces or accents needs quotes; write [{header[1]}.{names}]"
    pair = _PAIR.fullmatch(line)
    if pair and pair[2] == ":":
        return f"a setting takes an equals sign; write {pair[1]} = ..."
    return _value_problem(pair[1], pair[3]) if pair else None


def _value_problem(key: str, value: str) -> str | None:
    if not value:
        return f"{key} has no value; give it one, or delete the line"
    if value.lower() in ("true", "false", "yes", "no"):
        return f"write {key} = {'true' if value.lower() in ('true', 'yes') else 'false'}"
    if re.fullmatch(r"-?[0-9]*,[0-9]{1,2}|-?\.[0-9]+", value):
        return f"a decimal is written like {key} = {float(value.replace(',', '.'))}"
    if re.fullmatch(r"\"[0-9]+' ?[0-9.]+\"\"", value):
        return f"the inch mark ends the text early; write {key} = {_text(value[1:-1])}"
    if re.fullmatch(r"\[[\w\s,./-]+\]", value):
        entries = ", ".join(_text(entry) for entry in value[1:-1].split(",") if entry.strip())
        return f"text needs quotes; write {key} = [{entries}]"
    if value[0] not in "\"'[{":
        return f"text needs quotes; write {key} = {_text(value)}"
    if value[0] == '"' and value.count('"') == 1:
        return 'the text has no closing quote; end it with a straight "'
    return None


def _text(text: str) -> str:
    return quoted(text.strip()[:MOST_SHOWN])


_EXPECTED = {
    "bool": "true or false, without quotes",
    "int": "a whole number",
    "float": "a number",
    "decimal": "a number",
    "string": "text in quotes",
    **dict.fromkeys(("list", "tuple", "set", "frozen_set"), "a list in [brackets]"),
    **dict.fromkeys(("dict", "model", "model_attributes"), "a table of settings"),
}


def describe_mistakes(invalid: "ValidationError", model: type) -> list[tuple[KeyPath, str]]:
    """Where each mistake is, and what to say of it. A union would add its labels to the place."""
    errors = invalid.errors(include_url=False)
    # A misspelt key is also a missing one; the misspelling is the mistake.
    errors = [error for error in errors if error["type"] != "missing"] or errors
    return [(error["loc"], _describe(error, error["loc"], model)) for error in errors]


def _describe(error: "ErrorDetails", place: KeyPath, model: type) -> str:
    keys = [step[:MOST_SHOWN] for step in place if isinstance(step, str)]
    if error["type"] == "missing":
        where = f" from [{dotted(keys[:-1])}]" if keys[1:] else ""
        return f"{keys[-1]} is missing{where}; add it"
    if error["type"] == "extra_forbidden":
        where = f" in [{dotted(keys[:-1])}]" if keys[1:] else ""
        return f"unknown key {dotted(keys[-1:])}{where}; {_key_remedy(model, place)}"
    if not keys:
        return _problem(error)
    return f"{named(dotted(keys[-1:]), dotted(keys[:-1]))}: {_problem(error)}"


def _problem(error: "ErrorDetails") -> str:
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
    for step in place:
        inner = get_args(annotation)[-1:]
        annotation = _fields(annotation).get(str(step), inner[0] if inner else None)
    return list(_fields(annotation))


def _fields(model: Any) -> dict[str, Any]:
    if get_origin(model) is Annotated:
        return _fields(get_args(model)[0])
    return {key: each.annotation for key, each in getattr(model, "model_fields", {}).items()}
