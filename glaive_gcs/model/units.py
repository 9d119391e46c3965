"""Weights and lengths as people type them, converted once to pounds and feet.

Metric follows the game, as GCS does: a kilogram is 2 lb and an inch is 2.5 cm.
"""

import re
from collections.abc import Mapping
from fractions import Fraction

from glaive_gcs.errors import GlaiveError

MAX_TEXT = 40
MAX_NUMBER = 10**12


def _spellings(*units: tuple[Fraction, str]) -> dict[str, Fraction]:
    return {word: size for size, words in units for word in words.split()}


POUNDS = _spellings(
    (Fraction(1), "lb lbs # pound pounds"),
    (Fraction(1, 16), "oz ounce ounces"),
    (Fraction(2000), "tn t ton tons"),
    (Fraction(2), "kg kgs kilo kilos kilogram kilograms"),
    (Fraction(1, 500), "g gram grams"),
)
FEET = _spellings(
    (Fraction(1), "ft foot feet ' ′ ’"),
    (Fraction(1, 12), "in inch inches \" ″ ” ''"),
    (Fraction(3), "yd yds yard yards"),
    (Fraction(5280), "mi mile miles"),
    (Fraction(1, 300), "mm"),
    (Fraction(1, 30), "cm"),
    (Fraction(10, 3), "m meter meters metre metres"),
    (Fraction(10_000, 3), "km"),
)

_PLAIN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,2})?")
_RATIO = re.compile(r"(?:([0-9]+) )?([0-9]+)/([0-9]*[1-9][0-9]*)")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:([, ])[0-9]{3})(?:\1[0-9]{3})*(?:\.[0-9]+)?")
_DECIMAL_COMMA = re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[. ][0-9]{3})+),[0-9]+")
_VULGAR = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "−": "-"})
_MEASURE = re.compile(r"([+-]? ?[0-9.,][0-9.,/ ]*(?:e[+-]?[0-9]+)?) ?([^0-9., ]*)\.?")
_TWO_PARTS = re.compile(r"([0-9]+ ?(?:lbs?|ft|feet|foot|['′’]))[., ]*([0-9].*)")


def parse_number(text: str) -> Fraction:
    """`2.5`, `2,5`, `1,250`, `5.0E-4` or `1 1/2`. A comma before three digits marks thousands."""
    tidy = _tidy(text)
    digits = tidy[1:].lstrip() if tidy.startswith(("+", "-")) else tidy
    value = _unsigned(digits) if len(digits) <= MAX_TEXT else None
    if value is None:
        raise GlaiveError(f"{text[:MAX_TEXT]!r} is not a number; write it like 2.5")
    if value > MAX_NUMBER:
        raise GlaiveError(f"the number {text[:MAX_TEXT]!r} is too large to be meant; correct it")
    return -value if tidy.startswith("-") else value


def parse_weight(text: str, bare_unit: str = "lb") -> Fraction:
    """Pounds. A number with no unit is in `bare_unit`."""
    return _measure(text, POUNDS, bare_unit, "oz", "a weight; write it like 3 lb, 8 oz or 1.5 kg")


def parse_length(text: str, bare_unit: str = "ft") -> Fraction:
    """Feet. A number with no unit is in `bare_unit`."""
    return _measure(text, FEET, bare_unit, "in", "a length; write it like 3 ft, 5'10\" or 90 cm")


def _tidy(text: str) -> str:
    return " ".join(text.lower().translate(_VULGAR).split())


def _unsigned(digits: str) -> Fraction | None:
    if _PLAIN.fullmatch(digits):
        return Fraction(digits)
    if ratio := _RATIO.fullmatch(digits):
        return int(ratio[1] or 0) + Fraction(int(ratio[2]), int(ratio[3]))
    if grouped := _GROUPED.fullmatch(digits):
        return Fraction(digits.replace(grouped[1], ""))
    if _DECIMAL_COMMA.fullmatch(digits):
        return Fraction(re.sub(r"[. ]", "", digits).replace(",", "."))
    return None


def _measure(
    text: str, units: Mapping[str, Fraction], bare_unit: str, small_unit: str, expected: str
) -> Fraction:
    tidy = _tidy(text)
    if len(tidy) <= MAX_TEXT:
        both = _TWO_PARTS.fullmatch(tidy)
        parts = [(both[1], bare_unit), (both[2], small_unit)] if both else [(tidy, bare_unit)]
        amounts = [_amount(part, units, unit) for part, unit in parts]
        if None not in amounts:
            return sum(filter(None, amounts), Fraction(0))
    raise GlaiveError(f"{text[:MAX_TEXT]!r} is not {expected}")


def _amount(text: str, units: Mapping[str, Fraction], bare_unit: str) -> Fraction | None:
    match = _MEASURE.fullmatch(text)
    size = units.get(match[2] or bare_unit) if match else None
    return None if match is None or size is None else parse_number(match[1]) * size
