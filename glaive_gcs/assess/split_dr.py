"""A piece's DR against one kind of damage, from the free text that sheets split DR with."""

import re

from glaive_gcs.assess.assessment import ArmorStats
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.injury import DamageType

_WORD = re.compile(r"[a-z]+[+-]*")
_NEGATIONS = frozenset({"not", "except", "non-", "but"})


def dr_against(armor: ArmorStats, location: str, damage_type: DamageType) -> Number:
    """For a blow from the front."""
    split = armor.dr_by_type.get(location, {})
    adjustments = (amount for against, amount in split.items() if _applies(against, damage_type))
    return max(armor.worn.piece.dr.get(location, 0) + sum(adjustments), 0)


def _applies(against: str, damage_type: DamageType) -> bool:
    words = _WORD.findall(against.lower())
    kinds = {DamageType.named_by(word) for word in words} - {None}
    frontal = any(word.startswith("front") for word in words)
    piercing = damage_type.startswith("pi") and DamageType.PIERCING in kinds
    named = frontal or piercing or damage_type in kinds
    return named if _NEGATIONS.isdisjoint(words) else bool(kinds) and not named
