"""A pattern spelt out as settings, so that a form can go on without it."""

from collections.abc import Collection
from typing import Any

from glaive_gcs.core.catalog.pattern import Pattern
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.rules.exact import to_decimal
from glaive_gcs.core.rules.weapon import Attack, Feature
from glaive_gcs.jobs.design.weapon import NO_ATTACK


def settings_like(
    pattern: Pattern, offered: Collection[str], body: Collection[str]
) -> dict[str, Any]:
    """Those of the `offered` settings that describe it, at human size, on these hit locations."""
    settings: dict[str, Any] = {
        "weight": to_decimal(pattern.weight_lb),
        "length": to_decimal(pattern.length_ft or 0),
    }
    if pattern.kind in (Kind.BOW, Kind.CROSSBOW):
        is_crossbow = pattern.kind is Kind.CROSSBOW
        settings |= {
            "crossbow": is_crossbow,
            "pistol": is_crossbow and pattern.attacks[0].hands == 1,
            "composite": Feature.COMPOSITE in pattern.features,
        }
    else:
        types = {each.st_damage: each.damage_type for each in reversed(pattern.attacks)}
        thrown = (each.st_damage for each in pattern.attacks if each.attack is Attack.THROW)
        settings |= {
            "balance": str(pattern.balance),
            "features": sorted(map(str, pattern.features)),
            "swing": types.get("swing", NO_ATTACK),
            "thrust": types.get("thrust", NO_ATTACK),
            "thrown": next(thrown, None),
            "dr": to_decimal(pattern.dr),
            "locations": [at for at in pattern.locations if at in body],
        }
    return {key: value for key, value in settings.items() if value and key in offered}
