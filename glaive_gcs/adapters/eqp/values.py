"""Text and numbers as a library's rows hold them."""

from functools import lru_cache

from glaive_gcs.adapters.gcs.fields import Row, text
from glaive_gcs.adapters.gcs.inert import inert
from glaive_gcs.rules.exact import Number, format_number, to_decimal

safe = lru_cache(maxsize=4096)(inert)
"""A library repeats the same few texts in every entry."""


def rounded(value: Number) -> int | float:
    """To the four decimals that GCS keeps. `fields.json_number` cuts instead, as GCS does."""
    return to_decimal(value, 4)


def pounds(weight_lb: Number) -> str:
    return f"{format_number(weight_lb, 4)} lb"


def texts_of(row: Row, keys: tuple[str, ...]) -> Row:
    return {key: value for key in keys if key in row and (value := text(row, key))}
