"""`layered-armor` on a sheet: each piece's material and coverage, and each location's total."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from math import floor

from glaive_gcs.core.assess.assessment import (
    ArmorStats,
    AssessedItem,
    Assessment,
    Fighter,
    figure,
    result_of,
    with_result,
)
from glaive_gcs.core.assess.assessor import SheetRule
from glaive_gcs.core.assess.protection import (
    Gaps,
    adjustment,
    applies,
    body_plan,
    dr_against,
    is_frontal,
    spread,
    worn_armor,
)
from glaive_gcs.core.catalog.names import armor_material, words_of
from glaive_gcs.core.catalog.profile import Kind, best_dr
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item, Protection, dr_by_location
from glaive_gcs.core.rules.exact import HALF, Number, format_number
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.layered_armor.coverage import Outlay, coverage_of, outlay, size_multiplier
from glaive_gcs.house.layered_armor.declarations import LayerKeys
from glaive_gcs.house.layered_armor.layers import (
    GAP_CHANCE,
    TYPES,
    ArmorMaterial,
    Construction,
    Layer,
    Rating,
    Stack,
    Threat,
    find_material,
    layer_of,
    stack,
)

# GCS prints the general DR and then these, in this order. Foundry knows them by these words.
_SPLIT = {"burning": Threat.FIRE, "crushing": Threat.BLUNT, "cutting": Threat.CUTTING}
_IN_ORDER = (Threat.IMPALING, *_SPLIT.values())
_READING = "DR by location reads impaling/burning/crushing/cutting; other damage meets the first."
_FROM_BEHIND = "not from front"
_FORTIFY = re.compile(r"\bfortify\W*([0-9])\b", re.IGNORECASE)
_PLUS = re.compile(r"(\w*) ?\(?\+([0-9])\b")
_NOT_DR = ("sm", "db", "deflect", "ornate")


class Layers(dict[str, Layer]):
    """One piece's layer on each location."""


class Layering(Gaps):
    """The total of the layers on each location."""

    chance = GAP_CHANCE

    def __init__(self, stacks: Mapping[str, Stack], jointed: set[str]) -> None:
        self.stacks, self._jointed = stacks, jointed

    def dr_at(self, location: str, kind: DamageType) -> Number | None:
        total = self.stacks.get(location)
        if total and location in self._jointed and total.at_joints != total.protection:
            return total.at_joints[Threat.of(kind)].dr
        return None


class LayeredArmorOnSheet(SheetRule):
    def after_item(self, assessed: AssessedItem, fighter: Fighter) -> AssessedItem:
        armor, character = assessed.armor, fighter.character
        layers = _layers_of(assessed, armor, character) if armor else Layers()
        if assessed.profile.kind is not Kind.ARMOR or not (armor and layers):
            return assessed
        material, working = _material_of(assessed), Working()
        coverage = coverage_of(layers, character.hit_locations)
        data: dict[str, object] = {
            "material": material.id if material else assessed.profile.material,
            "in_table": material is not None,
            "coverage_percent": coverage.percent,
        }
        if material is None:
            line = f"{assessed.profile.material or 'its material'} is not in the layer table"
            lines = [f"{line}: own DR"]
            return with_result(assessed, self.name, lines, data, value=layers, when_live=())

        layer = next(iter(layers.values()))
        made = outlay([material], coverage, multiplier_for(character, working), working)
        data["protection"] = protection_data(layer.protection)
        data |= outlay_data(made)
        lines = [f"{material.name.lower()}: DR {_dr_text(layer.protection)}"]
        if layer.construction is Construction.PLATES and coverage.joints:
            lines.append("1 less at the joints" if layer.articulated else "gaps at the joints")
        assessed = replace(assessed, armor=replace(armor, in_play=(*_in_play(layers, armor),)))
        return with_result(assessed, self.name, lines, data, working, value=layers)

    def after_sheet(self, assessment: Assessment) -> Assessment:
        working, character = Working(), assessment.character
        multiplier = multiplier_for(character, working)
        pieces = [
            spread(result_of(each, Layers) or _layers_of(each, armor, character), character)
            for each, armor in worn_armor(assessment)
        ]
        jointed, stacks, locations = set(), {}, {}
        for at in body_plan(assessment):
            if not (layers := [piece[at] for piece in pieces if at in piece]):
                continue
            total = stacks[at] = stack(layers, steps := Working())
            if len(layers) > 1:
                working += (s._replace(quantity=f"{at}: {s.quantity.lower()}") for s in steps)
            if coverage_of([at], character.hit_locations).joints:
                jointed.add(at)
            locations[at] = _location_data(layers, total, at in jointed)

        def totals(form: str, text: Callable[[Mapping[Threat, Rating]], str]) -> tuple[str, ...]:
            places: dict[str, list[str]] = {}
            for at, total in stacks.items():
                places.setdefault("; ".join(_remarks(total, at in jointed, text)), []).append(at)
            lines = [f"  {', '.join(where)}: {said}" for said, where in places.items()]
            return (f"Layered armor, {form}without natural DR:", *lines) if lines else ()

        return with_result(
            assessment,
            self.name,
            totals("", _dr_text),
            {"size_multiplier": figure(multiplier), "locations": locations},
            working,
            value=Layering(stacks, jointed),
            in_full=totals("as DR (PD:hard/soft), ", _full_text),
            when_live=(_reading(character),),
        )


def multiplier_for(character: Character, working: Working) -> Fraction:
    weight_lb = character.body_weight_lb
    stated = weight_lb if weight_lb and weight_lb > 0 else None
    return size_multiplier(stated, working, character.size_modifier)


def protection_data(protection: Mapping[Threat, Rating]) -> dict[str, dict[str, float]]:
    return {
        threat.value: {key: figure(amount) for key, amount in rating._asdict().items()}
        for threat, rating in protection.items()
    }


def outlay_data(made: Outlay) -> dict[str, float]:
    return {key: figure(amount) for key, amount in made._asdict().items()}


def _dr_text(protection: Mapping[Threat, Rating]) -> str:
    return ", ".join(f"{TYPES[it]} {format_number(protection[it].dr)}" for it in _IN_ORDER)


def _full_text(protection: Mapping[Threat, Rating]) -> str:
    ratings = ((TYPES[threat], protection[threat]) for threat in _IN_ORDER)
    return ", ".join(f"{kind} {format_number(it.dr)} ({it})" for kind, it in ratings)


def _reading(character: Character) -> str:
    """A kind of attack that a trait or a piece names gets a figure of its own in GCS."""
    named = {each.against for item in character.items for each in item.protection}
    named.update(*character.natural_dr_by_type.values())
    if named - {"", *_SPLIT}:
        return f"{_READING} Where there are more figures, GCS's tooltip names each."
    return _READING


def _material_of(assessed: AssessedItem) -> ArmorMaterial | None:
    """Armor that is made to order has its material among its modifiers."""
    item, profile = assessed.item, assessed.profile
    if profile.kind is not Kind.ARMOR:
        return None
    name = profile.material or armor_material(words_of(" ".join(item.modifiers)), best_dr(item))
    return find_material(name or "")


def _layers_of(assessed: AssessedItem, armor: ArmorStats, wearer: Character) -> Layers:
    """Where the sheet gives no DR, as for a sandal, there is no layer."""
    material, layers, item = _material_of(assessed), Layers(), assessed.item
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
    for against, threat in _SPLIT.items():
        yield Protection(location, ratings[threat].dr - general, against)


def _in_play(layers: Layers, armor: ArmorStats) -> Iterator[Protection]:
    """With the piece's own DR against what no damage type covers, such as cold or the back."""
    for at, layer in layers.items():
        general, stock = layer.protection[Threat.IMPALING].dr, armor.worn.piece.dr[at]
        yield from as_split_dr(at, layer.protection)
        for against, amount in armor.dr_by_type.get(at, {}).items():
            if not any(applies(against, kind) for kind in DamageType):
                yield Protection(at, amount if stock + amount > 0 else -general, against)
            elif is_frontal(against) and stock <= 0:
                yield Protection(at, -general, _FROM_BEHIND)
    for at in (at for at in armor.worn.piece.dr if at not in layers):
        split = armor.dr_by_type.get(at, {})
        unseen = (it for it in split if not any(applies(it, kind) for kind in DamageType))
        yield from (Protection(at, split[against], against) for against in unseen)


def _location_data(layers: list[Layer], total: Stack, jointed: bool) -> dict[str, object]:
    data = {
        "layers": [layer.name for layer in layers],
        "rigid_layers": list(total.rigid_layers),
        "protection": protection_data(total.protection),
        "gaps": jointed and total.has_gaps,
    }
    weaker = jointed and total.at_joints != total.protection
    return data | {"at_joints": protection_data(total.at_joints)} if weaker else data


def _remarks(
    total: Stack, jointed: bool, text: Callable[[Mapping[Threat, Rating]], str]
) -> Iterator[str]:
    yield text(total.protection)
    if jointed and total.at_joints != total.protection:
        bare = not any(rating.dr for rating in total.at_joints.values())
        behind = "nothing" if bare else text(total.at_joints)
        yield f"{'behind its gaps' if total.has_gaps else 'at the joints'}, {behind}"
    if total.too_rigid:
        yield f"{len(total.rigid_layers)} rigid layers, where only one is allowed"
