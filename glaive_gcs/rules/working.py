"""The working behind a result. Every explanation is a rendering of these steps."""

from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.rules.exact import format_number


class Step(NamedTuple):
    """One line of working. Text is formatted only when someone asks to read it."""

    quantity: str
    result: object
    formula: str = ""
    """Has a `{}` for each of `inputs`. Text from a sheet goes in `inputs`, never here."""
    inputs: tuple[object, ...] = ()

    @property
    def result_text(self) -> str:
        return _text(self.result)

    @property
    def formula_text(self) -> str:
        return self.formula.format(*map(_text, self.inputs))


class Working(list[Step]):
    """Collects steps while a formula runs."""

    def note(self, quantity: str, result: object, formula: str = "", *inputs: object) -> None:
        self.append(Step(quantity, result, formula, inputs))


def _text(value: object) -> str:
    return format_number(value) if isinstance(value, Fraction) else str(value)
