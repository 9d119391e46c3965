"""One piece of armor as layers, and those as the DR that a sheet holds."""

import re
from collections.abc import Iterator, Mapping
from math import floor

from glaive_gcs.core.assess.assessment import ArmorStats, AssessedItem
from glaive_gcs.core.assess.protection import (
    adjustment,
    dr_against,
    is_frontal,
    meets_a_damage_type,
)
from glaive_gcs.core.catalog.names import armor_material, words_of
from glaive_gcs.core.catalog.profile import Kind, best_dr
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item, Protection, dr_by_location
from glaive_gcs.core.rules.exact import HALF, Number
from glaive_gcs.house.layered_armor.declarations import LayerKeys
from glaive_gcs.house.layered_armor.layers import (
    TYPES,
    ArmorMaterial,
    Layer,
    Rating,
    Threat,
    find_material,
    layer_of,
)

# GCS prints the general DR and then these, in this order. Foundry knows them by these words.
SPLIT = {"burning": Threat.FIRE, "crushing": Threat.BLUNT, "cutting": Threat.CUTTING}
_FROM_BEHIND = "not from front"
_FORTIFY = re.compile(r"\bfortify\W*([0-9])\b", re.IGNORECASE)
_PLUS = re.compile(r"(\w*) ?\(?\+([0-9])\b")
_NOT_DR = ("sm", "db", "deflect", "ornate")


class Layers(dict[str, Layer]):
    """One piece's layer on each location."""


def material_of(assessed: AssessedItem) -> ArmorMaterial | None:
    """Armor that is made to order has its material among its modifiers."""
    item, profile = assessed.item, assessed.profile
    if profile.kind is not Kind.ARMOR:
        return None
    # Leather and plate are graded by their DR, which must not hold what goes on top.
    dr, typed = best_dr(item), _typed_enchantment(item)
    dr -= typed if dr > typed else 0
    is_named = profile.origins.get("material") == "its name"
    name = armor_material(words_of(item.name), dr) if is_named else profile.material
    return find_material(name or armor_material(words_of(" ".join(item.modifiers)), dr) or "")


def layers_of(assessed: AssessedItem, armor: ArmorStats, wearer: Character) -> Layers:
    """Where the sheet gives no DR, as for a sandal, there is no layer."""
    material, layers, item = material_of(assessed), Layers(), assessed.item
    articulated = bool(assessed.profile.override.keys_of(LayerKeys).articulated)
    added, added_by_type = dr_by_location(each for each in item.protection if each.added)
    typed, thickness = _typed_enchantment(item), armor.worn.piece.cut.thickness
    for at in armor.worn.piece.dr:
        own = {threat: dr_against(armor, at, kind) for threat, kind in TYPES.items()}
        if not any(own.values()):
            continue
        if material is None:  # Its own DR is hard, and it has no PD.
            layers[at] = Layer(item.name, {threat: Rating(0, dr, 0) for threat, dr in own.items()})
            continue
        ratings = {}
        for threat, kind in TYPES.items():
            extra = added.get(at, 0) + adjustment(added_by_type.get(at, {}), kind)
            ratings[threat] = _rating(material.protection[threat], thickness, extra + typed)
        layer = layer_of(material, item.name, articulated=articulated)
        layers[at] = layer._replace(protection=ratings)
    # GCS adds a location's DR to those inside it, so they must have none of their own.
    inner = wearer.inner_locations if material else {}
    return Layers({at: each for at, each in layers.items() if inner.get(at) not in layers})


def _typed_enchantment(item: Item) -> int:
    """The DR of a `Mail Shirt +2`, or of a Fortify that is only named."""
    if fortify := _FORTIFY.search(" ".join((item.name, *item.modifiers, item.notes))):
        level = int(fortify[1])
    else:
        found = _PLUS.findall(item.name)
        level = next((int(plus) for word, plus in found if word.lower() not in _NOT_DR), 0)
    is_counted = any(each.added and each.amount >= level for each in item.protection)
    return 0 if is_counted else level


def _rating(tabled: Rating, thickness: Number, extra: Number) -> Rating:
    """It rounds down as GCS does, except on armor so thin that nothing would be left."""
    hard, whole = tabled.hard * thickness, tabled.dr * thickness
    if thickness >= HALF:
        hard, whole = floor(hard), floor(whole)
    hard, whole = max(hard + extra, 0), max(whole + extra, 0)
    return Rating(tabled.pd, hard, whole - hard)


def as_split_dr(location: str, ratings: Mapping[Threat, Rating]) -> Iterator[Protection]:
    """As a sheet holds DR: a general figure, and what each kind of attack adds to it."""
    general = ratings[Threat.IMPALING].dr
    yield Protection(location, general)
    for against, threat in SPLIT.items():
        yield Protection(location, ratings[threat].dr - general, against)


def as_protection(layers: Layers, armor: ArmorStats) -> Iterator[Protection]:
    """With the piece's own DR against what no damage type covers, such as cold or the back."""
    for at, layer in layers.items():
        general, stock = layer.protection[Threat.IMPALING].dr, armor.worn.piece.dr[at]
        yield from as_split_dr(at, layer.protection)
        for against, amount in armor.dr_by_type.get(at, {}).items():
            if not meets_a_damage_type(against):
                yield Protection(at, amount if stock + amount > 0 else -general, against)
            elif is_frontal(against) and stock <= 0:
                yield Protection(at, -general, _FROM_BEHIND)
    for at in (at for at in armor.worn.piece.dr if at not in layers):
        split = armor.dr_by_type.get(at, {})
        unseen = (it for it in split if not meets_a_damage_type(it))
        yield from (Protection(at, split[against], against) for against in unseen)
