"""Numbers that a user writes in our own files. A `ValueError` says what to write instead."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.units import parse_number, refuse_ambiguous
from glaive_gcs.rules.exact import Number, format_number


class Quantity(NamedTuple):
    least: Number
    most: Number
    example: Number
    unit: str = ""
    parse: Callable[[str], Fraction] = parse_number

    def read(self, value: object) -> Fraction:
        """A number, or text that spells one."""
        amount = read_amount(value, self.parse)
        if amount is None or not self.least <= amount <= self.most:
            limits = f"from {self._text(self.least)} to {self._text(self.most)}"
            raise ValueError(f"should be {limits}; write it like {self.written(self.example)}")
        return Fraction(amount)

    def read_whole(self, value: object) -> int:
        amount = self.read(value)
        if amount.denominator != 1:
            raise ValueError(f"should be a whole number, not {self._text(amount)}")
        return amount.numerator

    def written(self, amount: Number) -> str:
        """As TOML."""
        return f'"{self._text(amount)}"' if self.unit else self._text(amount)

    def _text(self, amount: Number) -> str:
        return f"{format_number(amount, places=4)} {self.unit}".rstrip()


def read_amount(value: object, parse: Callable[[str], Fraction]) -> Number | None:
    """None for what is neither text nor a finite number."""
    if isinstance(value, str):
        with as_value_error():
            refuse_ambiguous(value)
            return parse(value)
    if isinstance(value, float | Decimal):
        # By way of its text, so that 0.1 is a tenth.
        return Fraction(f"{Decimal(str(value)):.30g}") if math.isfinite(value) else None
    return value if isinstance(value, Number) and not isinstance(value, bool) else None


@contextmanager
def as_value_error() -> Iterator[None]:
    """For a validator, whose caller knows the key and the line."""
    try:
        yield
    except GlaiveError as error:
        raise ValueError(error.problem) from None
