"""The price of one unit of an item after its modifiers, as GCS works it out."""

import re
from fractions import Fraction
from math import ceil

from glaive_gcs.core.rules.exact import Number
from glaive_gcs.formats.gcs.features import Owner
from glaive_gcs.formats.gcs.fields import flag, text

_FACTORS = "to_base_cost"
_STAGES = ("to_original_cost", _FACTORS, "to_final_base_cost", "to_final_cost")
_AMOUNT = re.compile(r"[-+]?[0-9]{1,12}(?:\.[0-9]{1,4})?|[-+]?\.[0-9]{1,4}")
_LEAST_FACTOR = Fraction(-4, 5)


def modified_price(price: Number, item: Owner, weight_lb: Number) -> Number:
    for stage in _STAGES:
        before, factor, added = price, Fraction(0), Fraction(0)
        for modifier in item.modifiers:
            if (text(modifier, "cost_type") or _STAGES[0]) != stage:
                continue
            written = text(modifier, "cost").strip().lower().replace(",", "")
            multiplies = written.startswith("x") or written.endswith("x")
            amount = Fraction(found[0] if (found := _AMOUNT.search(written)) else 0)
            amount = Fraction(1) if multiplies and amount <= 0 else amount
            amount *= item.level if flag(modifier, "cost_is_per_level") and item.level else 1
            amount *= max(ceil(weight_lb), 1) if flag(modifier, "cost_is_per_pound") else 1
            if stage == _FACTORS:
                factor += amount - 1 if multiplies else amount
            elif multiplies:
                price *= amount
            else:
                added += before * amount / 100 if written.endswith("%") else amount
        price = price * (1 + max(factor, _LEAST_FACTOR)) + added
    return max(price, 0)
