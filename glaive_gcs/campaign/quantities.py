"""What the numbers of glaive.toml measure, and how far each can sensibly go."""

from fractions import Fraction

from glaive_gcs.model.quantity import Quantity
from glaive_gcs.model.units import parse_length, parse_weight

_THOUSANDTH = Fraction(1, 1000)
_LENGTH = Quantity(_THOUSANDTH, 10_000, 3, "ft", parse_length)
_BY_LAST_WORD = {
    "length": _LENGTH,
    "height": _LENGTH._replace(example=9),
    "weight": Quantity(_THOUSANDTH**2, 100_000, Fraction(1, 2), "lb", parse_weight),
    "st": Quantity(_THOUSANDTH, 100_000, 14),
    "sm": Quantity(-30, 30, 1),
    "balance": Quantity(1, 10, Fraction(3, 2)),
    "mount": Quantity(1, 1000, 2),
    "dr": Quantity(0, 100_000, 8),
    "seconds": Quantity(0, 100, 2),
}
_BY_KEY = {
    "wield_modifier": Quantity(-1000, 1000, -1),
    "sharpness": Quantity(1, 10, 5),
    "armor_piercing": Quantity(-7, 7, -2),
    "smith_skill": Quantity(1, 1000, 20),
    "weight_percent": Quantity(-90, 1000, -20),
    "skill_modifier": Quantity(-100, 100, -1),
    "time_percent": Quantity(-95, 1000, 50),
    "enhancement_points": Quantity(-100, 100, 2),
    "untrained_penalty": Quantity(-10, 0, -7),
}
_COUNT = Quantity(1, 100, 2)
_MULTIPLE = Quantity(_THOUSANDTH, 1000, 2)


def quantity_of(key: str, *, whole: bool = False) -> Quantity:
    """Most keys' last word says what it measures: `missile_weight` is a weight."""
    usual = _BY_LAST_WORD.get(key.rpartition("_")[2], _COUNT if whole else _MULTIPLE)
    return _BY_KEY.get(key, usual)
