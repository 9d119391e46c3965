"""Reading a GM's own mapping file. The built-in mappings are read without this, or pydantic."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, PlainValidator, StrictInt, create_model

from glaive_gcs.core.catalog import gear
from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.catalog.pattern import (
    TABLES,
    Pattern,
    Table,
    parse_attacks,
    pattern_from,
    pieces_of,
    split_list,
)
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.units import as_value_error, parse_number, parse_weight, read_amount
from glaive_gcs.core.rules.weapon import Balance
from glaive_gcs.core.text.advice import not_a_choice, shown
from glaive_gcs.core.text.toml import TomlFile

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


_Label = Annotated[str, AfterValidator(_label)]
_Words = Annotated[str, AfterValidator(_words)]
_OWN_SPELLINGS = {
    "aliases": list[_Label],
    "attacks": Annotated[str, AfterValidator(_attacks)],
    "balance": Balance,
    "covers": _Words,
    "material": Annotated[str, AfterValidator(_material)],
}


def _spelling(each: gear.Property, place: str) -> Any:
    """The annotation by which pydantic reads the property."""
    if each.key in _OWN_SPELLINGS:
        return _OWN_SPELLINGS[each.key]
    if each.quantity in (gear.WEIGHT, gear.LENGTH, gear.DR):  # Format 1 has these limits for all.
        return Annotated[Fraction, _amount(each.quantity.parse, zero=place != gear.WEAPON_ENTRY)]
    if each.quantity:
        return Annotated[Any, PlainValidator(each.quantity.reader(whole=each.type is int))]
    if each.many:
        return list[get_args(each.type)[0]]  # type: ignore[misc]
    return _Label if each.type is str else each.type


def required_keys(place: str) -> list[str]:
    """The keys of an entry that has no `like`. A weapon is of steel unless it says otherwise."""
    return [
        each.key
        for each in gear.properties(place, "weight length dr")
        if each.required or (each.key == "material" and place != gear.WEAPON_ENTRY)
    ]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid")


def _entry(place: str, order: str, **own: Any) -> Any:
    """The model of one entry. Only a suit's keys are required here: others may have a `like`."""
    needed = required_keys(place) if place == gear.SUIT else []
    keys: dict[str, Any] = {
        each.key: (_spelling(each, place), ... if each.key in needed else None)
        for each in gear.properties(place, order)
    }
    return create_model(place, __base__=_Table, **keys, **own)


class Piece(_Table):
    name: _Label
    """What follows the suit's name."""
    share: Annotated[Fraction, _amount(parse_number)]
    """Its share of the suit's weight. The result is rounded to 0.1 lb."""
    covers: _Words
    """Hit locations, in the singular, with spaces between them."""
    padding: Annotated[Fraction, _amount(parse_weight, zero=True)] | None = None
    """The weight of its padding, which also adds 1 DR."""


def _by_name(entry: Any) -> Any:
    return dict[str, entry], {}


_ORDER = "like aliases material source weight length balance attacks"
_MappingFile: Any = create_model(
    "MappingFile",
    __base__=_Table,
    format=(Annotated[StrictInt, AfterValidator(_format)], ...),
    **{table: _by_name(_entry(place, _ORDER)) for table, place in TABLES.items()},
    pieces=_by_name(Piece),
    suits=_by_name(_entry(gear.SUIT, "weight dr crushing_dr", pieces=(_Words, ...))),
)


Lookup = Callable[[str], Pattern]


def read_patterns(file: TomlFile, known: Lookup) -> list[Pattern]:
    """`like` names an earlier entry of the file, or else one that is `known`."""
    mappings = file.validate(_MappingFile)
    pieces = {key.lower(): _given(piece) for key, piece in mappings.pieces.items()}
    patterns: dict[tuple[str, ...], Pattern] = {}
    for name, suit in mappings.suits.items():
        for key in split_list(suit.pieces):
            if key not in pieces:
                problem = not_a_choice(key, pieces) if pieces else "add a [pieces] table for them"
                raise file.error(("suits", name, "pieces"), f"pieces: {problem}")
        patterns |= {words_of(each.name): each for each in pieces_of(name, _given(suit), pieces)}

    def lookup(name: str) -> Pattern:
        return patterns.get(words_of(name)) or known(name)

    for table in TABLES:
        for name, entry in getattr(mappings, table).items():
            if not words_of(name):
                raise file.error((table, name), f"{shown(name)} is no name; give it a word")
            patterns[words_of(name)] = _pattern(file, table, name, _given(entry), lookup)
    return [pattern._replace(file=file.path.name) for pattern in patterns.values()]


def _given(model: BaseModel) -> Table:
    return {key: value for key, value in model if value is not None}


def _pattern(file: TomlFile, table: str, name: str, entry: Table, lookup: Lookup) -> Pattern:
    if "like" not in entry:
        if missing := [key for key in required_keys(TABLES[table]) if key not in entry]:
            remedy = 'add what is missing, or start from another entry with like = "Its name"'
            raise file.error((table, name), f"{shown(name)} has no {', '.join(missing)}; {remedy}")
        return pattern_from(name.strip(), entry)
    try:
        like = lookup(entry["like"])
    except GlaiveError as error:
        raise file.error((table, name, "like"), f"like: {error.problem}") from None
    if bool(like.locations) != (table == "armor"):
        remedy = f"put {shown(name)} under [{'armor' if like.locations else 'weapons'}]"
        raise file.error((table, name, "like"), f"like: {like.name} is of another kind; {remedy}")
    return pattern_from(name.strip(), entry, like)
