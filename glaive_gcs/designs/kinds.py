"""Designing any kind of gear from its settings."""

from collections.abc import Mapping
from typing import Any

from glaive_gcs.assess.assessment import Fighter
from glaive_gcs.catalog.catalog import Catalog
from glaive_gcs.designs.armor import ArmorOrder, design_armor
from glaive_gcs.designs.bow import BowOrder, design_bow
from glaive_gcs.designs.design import Design
from glaive_gcs.designs.weapon import WeaponOrder, design_weapon


def design_of(kind: str, settings: Mapping[str, Any], catalog: Catalog, fighter: Fighter) -> Design:
    """`settings` are the fields of a weapon's, a bow's or armor's order, with `like` as a name."""
    like = settings.get("like")
    order = {**settings, "like": catalog.pattern(like) if like else None}
    if kind == "weapon":
        return design_weapon(WeaponOrder(**order), fighter.wielder)
    if kind == "bow":
        return design_bow(BowOrder(**order), fighter)
    return design_armor(ArmorOrder(**order), fighter.wielder.size_modifier)
