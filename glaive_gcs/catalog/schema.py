"""What a mapping file may hold."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, PlainValidator, StrictInt

from glaive_gcs.catalog.attacks import parse_attacks
from glaive_gcs.catalog.entries import split_list
from glaive_gcs.catalog.names import words_of
from glaive_gcs.catalog.pattern import Source
from glaive_gcs.model.units import (
    as_value_error,
    parse_length,
    parse_number,
    parse_weight,
    read_amount,
)
from glaive_gcs.rules.terms import Balance, Feature

FORMAT = 1
_MOST = 100_000


def _amount(parse: Callable[[str], Fraction], *, zero: bool = False) -> PlainValidator:
    """A bare number, or text with a unit."""

    def read(value: object) -> Fraction:
        amount = read_amount(str(value) if isinstance(value, Decimal) else value, parse)
        if amount is None:
            raise ValueError("should be a number, such as 2.5")
        if not 0 <= amount <= _MOST or not (amount or zero):
            raise ValueError(f"should be {'0 or more' if zero else 'above 0'}, up to {_MOST:,}")
        return Fraction(amount)

    return PlainValidator(read)


def _attacks(text: str) -> str:
    with as_value_error():
        parse_attacks(text)
    return text


def _label(text: str) -> str:
    if not words_of(text):
        raise ValueError("should have a word in it")
    return text.strip()


def _words(text: str) -> str:
    if not split_list(text):
        raise ValueError('should list at least one, like "torso groin"')
    return text


def _material(text: str) -> str:
    """`Riveted Mail` is `riveted-mail`."""
    return "-".join(_label(text).lower().split())


def _format(version: int) -> int:
    if version != FORMAT:
        raise ValueError(f"this glaive-gcs reads format {FORMAT}; correct it, or upgrade")
    return version


_Weight = Annotated[Fraction, _amount(parse_weight)]
_ArmorWeight = Annotated[Fraction, _amount(parse_weight, zero=True)]
_Length = Annotated[Fraction, _amount(parse_length)]
_Dr = Annotated[Fraction, _amount(parse_number, zero=True)]
_Label = Annotated[str, AfterValidator(_label)]
_Words = Annotated[str, AfterValidator(_words)]
_Material = Annotated[str, AfterValidator(_material)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Entry(_Table):
    """Without `like`, the keys that `REQUIRED` lists must be there."""

    like: _Label | None = None
    aliases: list[_Label] = []
    material: _Material | None = None
    source: Source | None = None


class Weapon(_Entry):
    weight: _Weight | None = None
    length: _Length | None = None
    balance: Balance | None = None
    attacks: Annotated[str, AfterValidator(_attacks)] | None = None
    features: list[Feature] | None = None
    missile_weight: _Weight | None = None
    missile_length: _Length | None = None


class Armor(_Entry):
    weight: _ArmorWeight | None = None
    dr: _Dr | None = None
    crushing_dr: _Dr | None = None
    covers: _Words | None = None


class Piece(_Table):
    name: _Label
    share: Annotated[Fraction, _amount(parse_number)]
    covers: _Words
    padding: _ArmorWeight | None = None


class Suit(_Table):
    weight: _ArmorWeight
    dr: _Dr
    crushing_dr: _Dr | None = None
    material: _Material
    pieces: _Words


class MappingFile(_Table):
    format: Annotated[StrictInt, AfterValidator(_format)]
    weapons: dict[str, Weapon] = {}
    shields: dict[str, Weapon] = {}
    armor: dict[str, Armor] = {}
    pieces: dict[str, Piece] = {}
    suits: dict[str, Suit] = {}


REQUIRED = {
    "weapons": ("weight", "length", "attacks"),
    "shields": ("weight", "length", "attacks"),
    "armor": ("weight", "dr", "material", "covers"),
}
