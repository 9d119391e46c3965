"""The settings of each kind of design, and how a person may write their values."""

import re
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from glaive_gcs.campaign.quantities import Quantity, quantity_of
from glaive_gcs.designs.weapon import NO_ATTACK
from glaive_gcs.model.units import FEET, POUNDS
from glaive_gcs.rules.terms import Balance, Feature, Grip
from glaive_gcs.text.advice import not_a_choice, shown

FORMAT = 1
TABLES = {"weapon": "weapons", "bow": "bows", "armor": "armor"}
"""Each kind's table in a TOML file."""

MEASURES = {"weight": POUNDS, "missile_weight": POUNDS, "length": FEET}
"""The settings that take a unit, and its spellings."""
FLAGS = ("crossbow", "pistol", "composite", "legwork")

# A spreadsheet saves a checkbox in its own language.
_YES = (
    *("true", "yes", "y", "x", "1", "✓", "✔", "☑", "ja", "oui", "sí", "si", "sim", "да"),
    *("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "prawda", "истина"),
)
NO = (
    *("false", "no", "n", "0", "-", "☐", "nein", "non", "nee", "não", "нет"),
    *("falsch", "faux", "falso", "onwaar", "falskt", "fałsz", "ложь"),
)
_PRICE = Quantity(0, 10**12, 500)


class Setting(NamedTuple):
    field: str
    """The field that it fills: of the design's order, or for `LISTING` of the item."""
    read: Callable[[Any], object]
    """Its `ValueError` says what to write instead."""


def _text(value: object) -> str:
    if isinstance(value, bool | list | dict):
        raise ValueError(f"should be text, not {shown(value)}")
    return " ".join(str(value).split())


def _flag(value: object) -> bool:
    return _choice(_YES + NO, ("yes", "no"))(str(value)) in _YES


def _choice(words: Collection[str], offered: Collection[str] = ()) -> Callable[[object], str]:
    def read(value: object) -> str:
        word = _text(value).lower().replace(" ", "-")
        if word not in words:
            raise ValueError(not_a_choice(value, offered or list(map(str, words))))
        return word

    return read


def _words(value: object) -> tuple[str, ...]:
    parts = re.split("[,;]", ",".join(map(_text, value if isinstance(value, list) else [value])))
    return tuple(dict.fromkeys(part.strip().lower() for part in parts if part.strip()))


def _balance(value: object) -> Balance | Fraction:
    if isinstance(value, str) and not value.strip()[:1].isdigit():
        return Balance(_choice(tuple(Balance))(re.sub("(?i)semi-?balanced", "semi", value)))
    return quantity_of("balance").read(value)


def _price(value: object) -> Fraction:
    if not isinstance(value, str):
        return _PRICE.read(value)
    digits = value.strip("$€£ \xa0")
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", digits):
        whole = digits.replace(".", "")
        raise ValueError(f"the mark in {digits} could be for thousands; write {whole} or {digits}0")
    return _PRICE.read(digits)


def _grips(value: object) -> tuple[Grip, ...]:
    return tuple(Grip(_choice(tuple(Grip))(word)) for word in _words(value))


def _features(value: object) -> frozenset[Feature]:
    return frozenset(Feature(_choice(tuple(Feature))(word)) for word in _words(value))


LISTING = {
    "price": Setting("cost", _price),
    "page": Setting("page", _text),
    "tech_level": Setting("tech_level", _text),
    "notes": Setting("notes", _text),
}
_ANY = {"like": Setting("like", _text), "weight": Setting("weight_lb", quantity_of("weight").read)}
_WIELDED = {
    **_ANY,
    "length": Setting("length_ft", quantity_of("length").read),
    "scale": Setting("scale", quantity_of("scale").read),
    "missile_weight": Setting("missile_lb", quantity_of("weight").read),
}
_DAMAGE_TYPE = _choice(("cut", "cr", "imp", "pi", NO_ATTACK))
SETTINGS: Mapping[str, Mapping[str, Setting]] = {
    "weapon": {
        **_WIELDED,
        "balance": Setting("balance", _balance),
        "grips": Setting("grips", _grips),
        "swing": Setting("swing", _DAMAGE_TYPE),
        "thrust": Setting("thrust", _DAMAGE_TYPE),
        "thrown": Setting("thrown", _choice(("swing", "thrust"))),
        "features": Setting("features", _features),
        "hands": Setting("hands", quantity_of("hands", whole=True).read_whole),
    },
    "bow": {
        **_WIELDED,
        "rating": Setting("rating", quantity_of("st").read),
        **{key: Setting(key, _flag) for key in FLAGS},
        "mount": Setting("mount", quantity_of("mount").read),
    },
    "armor": {
        **_ANY,
        "dr": Setting("dr", quantity_of("dr").read),
        "locations": Setting("locations", _words),
        "thickness": Setting("thickness", quantity_of("thickness").read),
        "material": Setting("material", _text),
    },
}
SIZE = "sm"
"""The one setting of every kind that is neither a measurement nor part of the listing."""
KEYS = tuple(dict.fromkeys([*(key for kind in SETTINGS.values() for key in kind), SIZE, *LISTING]))
