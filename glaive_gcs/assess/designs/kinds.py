"""Designing any kind of gear from its settings."""

from collections.abc import Mapping
from typing import Any

from glaive_gcs.assess.assessment import Bearer
from glaive_gcs.assess.designs.armor import ArmorOrder, design_armor
from glaive_gcs.assess.designs.bow import BowOrder, design_bow
from glaive_gcs.assess.designs.design import Design
from glaive_gcs.assess.designs.weapon import WeaponOrder, design_weapon
from glaive_gcs.catalog.catalog import Catalog


def design_of(kind: str, settings: Mapping[str, Any], catalog: Catalog, bearer: Bearer) -> Design:
    """`settings` are the fields of a weapon's, a bow's or armor's order, with `like` as a name."""
    like = settings.get("like")
    order = {**settings, "like": catalog.pattern(like) if like else None}
    if kind == "weapon":
        return design_weapon(WeaponOrder(**order), bearer.wielder)
    if kind == "bow":
        return design_bow(BowOrder(**order), bearer)
    return design_armor(ArmorOrder(**order), bearer.wielder.size_modifier)
