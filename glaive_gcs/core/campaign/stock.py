"""The attacks that a GM has chosen to leave as stock GURPS has them."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from glaive_gcs.core.catalog.profile import Method, Profile, Skip, Use
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.item import Item

AttackKind = Literal["unarmed", "melee", "thrown", "bows", "slings"]
SUMMARIES: dict[AttackKind, str] = {
    "unarmed": "Punches, kicks and strikers, with brass knuckles, boots and the like.",
    "melee": "Every other swing or thrust.",
    "thrown": "Thrown weapons, with or without a spear thrower.",
    "bows": "Bows and crossbows.",
    "slings": "Slings and staff slings.",
}

KEPT = Skip("the settings keep its stock figures")
KINDS: dict[Method, AttackKind] = {
    Method.PUNCH: "unarmed",
    Method.KICK: "unarmed",
    Method.STRIKER: "unarmed",
    Method.FIST_LOAD: "unarmed",
    Method.MELEE: "melee",
    Method.THROWN: "thrown",
    Method.SPEAR_THROWER: "thrown",
    Method.BOW: "bows",
    Method.CROSSBOW: "bows",
    Method.SLING: "slings",
}


def keeping_stock(item: Item, profile: Profile, kinds: Collection[AttackKind]) -> Profile:
    """With attacks of these `kinds` skipped. The item's own `keep_stock` wins, either way."""
    chosen = profile.override.keep_stock
    if chosen is False or not (chosen or kinds):
        return profile

    def kept(mode: AttackMode, use: Use | Skip) -> Use | Skip:
        could = isinstance(use, Use) and mode.has_stock and (chosen or KINDS[use.method] in kinds)
        return KEPT if could else use

    return replace(profile, uses=tuple(map(kept, item.modes, profile.uses)))
