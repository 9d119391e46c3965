"""Validation and the JSON Schema, both built from the dataclasses of `keys.py`."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache, partial
from types import GenericAlias, UnionType
from typing import Annotated, Any, cast, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    StringConstraints,
    ValidationError,
    WithJsonSchema,
    create_model,
)
from pydantic.json_schema import GenerateJsonSchema

from glaive_gcs.core.campaign.keys import (
    FILE_NAME,
    FORMAT,
    ConfigFile,
    HouseKeys,
    Setting,
    filled,
    settings_of,
)
from glaive_gcs.core.campaign.stock import SUMMARIES
from glaive_gcs.core.catalog.gear import ItemOverride, Quantity, quantity_of
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.units import as_value_error
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import to_decimal
from glaive_gcs.core.text.advice import not_a_choice, shown
from glaive_gcs.core.text.toml import TomlFile, describe_mistakes

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
_DICE_SCHEMA = {"type": "string", "pattern": "[0-9]"}


def validated(file: TomlFile, house: HouseKeys) -> ConfigFile:
    return cast(ConfigFile, _build(ConfigFile, house, file.validate(_model(ConfigFile, house))))


def stored_override(name: str, keys: Mapping[str, object], house: HouseKeys) -> ItemOverride:
    """The corrections kept on an item, which have the keys of an `[items."Name"]` table."""
    model = _model(ItemOverride, house)
    data = {key: value for key, value in keys.items() if value is not None}
    try:
        return cast(ItemOverride, _build(ItemOverride, house, model.model_validate(data)))
    except ValidationError as invalid:
        _, problem = describe_mistakes(invalid, model)[0]
        raise GlaiveError(f"the correction to {shown(name)}: {problem}") from None


def json_schema(house: HouseKeys) -> dict[str, Any]:
    schema = _model(ConfigFile, house).model_json_schema(schema_generator=_Untitled)
    schema["properties"]["format"]["maximum"] = FORMAT
    for name, summaries in (("house", dict(house.summaries)), ("keep_stock", SUMMARIES)):
        choices = schema["properties"][name]["items"]
        choices["enumDescriptions"] = [summaries.get(each, "") for each in choices["enum"]]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": FILE_NAME}


class _Untitled(GenerateJsonSchema):
    """Editors would show pydantic's "Combat St" above each summary."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


@cache
def _model(table: type, house: HouseKeys) -> type[BaseModel]:
    fields: dict[str, Any] = {
        setting.name: (
            _validating(setting, setting.type, house),
            Field(None, description=setting.summary, json_schema_extra=partial(_tidy, setting)),
        )
        for setting in settings_of(table, house)
    }
    return create_model(table.__name__, __config__=ConfigDict(extra="forbid"), **fields)


def _build(table: Any, house: HouseKeys, model: BaseModel) -> object:
    return filled(table, {name: getattr(model, name) for name in model.model_fields_set}, house)


def _tidy(setting: Setting, schema: dict[str, Any]) -> None:
    del schema["default"]
    if isinstance(setting.default, bool | int | str):
        schema["default"] = setting.default


def _validating(setting: Setting, annotation: Any, house: HouseKeys) -> Any:
    """The type that makes pydantic read a dataclass's field as a person would write it."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, type) and is_dataclass(annotation):
        built = AfterValidator(partial(_build, annotation, house))
        return Annotated[_model(annotation, house), built]
    if origin is Mapping:
        return GenericAlias(dict, (str, _validating(setting, arguments[1], house)))
    if origin in (tuple, frozenset):
        return GenericAlias(origin, (_validating(setting, arguments[0], house), *arguments[1:]))
    if annotation in (int, Fraction):
        whole = annotation is int
        return _number(setting.quantity or quantity_of(setting.name, whole=whole), whole=whole)
    if annotation is Dice:
        return Annotated[Any, PlainValidator(_dice), WithJsonSchema(_DICE_SCHEMA)]
    if origin is UnionType and arguments[1:] == (Fraction,):
        return _choice_or_number(arguments[0], setting.quantity or quantity_of(setting.name))
    if setting.verify:
        return Annotated[_Text, AfterValidator(partial(_verified, setting.verify))]
    return _Text if annotation is str else annotation


def _verified(verify: Callable[[str], object], text: str) -> str:
    with as_value_error():
        verify(text)
    return text


def _dice(value: object) -> Dice:
    if not isinstance(value, str):
        raise ValueError('should be a roll in quotes; write it like "3d+2"')
    with as_value_error():
        return Dice.parse(value)


def _number(quantity: Quantity, *, whole: bool) -> Any:
    schema = _number_schema(quantity, "integer" if whole else "number")
    if quantity.unit:
        schema = {"anyOf": [schema, {"type": "string", "pattern": "[0-9¼-¾⅓-⅞０-９]"}]}
    return Annotated[Any, PlainValidator(quantity.reader(whole=whole)), WithJsonSchema(schema)]


def _choice_or_number(choices: type[Enum], quantity: Quantity) -> Any:
    words = [choice.value for choice in choices]

    def read(value: object) -> Enum | Fraction:
        if value in words:
            return choices(value)
        if isinstance(value, str) and not value.strip()[:1].isdigit():
            raise ValueError(not_a_choice(value, words))
        return quantity.read(value)

    schema = {"anyOf": [{"enum": words}, _number_schema(quantity, "number")]}
    return Annotated[Any, PlainValidator(read), WithJsonSchema(schema)]


def _number_schema(quantity: Quantity, kind: str) -> dict[str, object]:
    return {"type": kind, "minimum": to_decimal(quantity.least), "maximum": quantity.most}
