"""`layered-armor` on a sheet: what is said of each piece, and each location's total."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from glaive_gcs.core.assess.assessment import (
    AssessedItem,
    Assessment,
    Fighter,
    figure,
    result_of,
    with_result,
)
from glaive_gcs.core.assess.assessor import SheetRule
from glaive_gcs.core.assess.protection import Gaps, body_plan, cover_by_location, spread, worn_armor
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.layered_armor.coverage import Outlay, coverage_of, outlay, size_multiplier
from glaive_gcs.house.layered_armor.layers import (
    GAP_CHANCE,
    TYPES,
    Construction,
    Layer,
    Rating,
    Stack,
    Threat,
    stack,
)
from glaive_gcs.house.layered_armor.piece import (
    SPLIT,
    Layers,
    as_protection,
    layers_of,
    material_of,
)

_IN_ORDER = (Threat.IMPALING, *SPLIT.values())
_READING = "DR by location reads impaling/burning/crushing/cutting; other damage meets the first."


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
        layers = layers_of(assessed, armor, character) if armor else Layers()
        if assessed.profile.kind is not Kind.ARMOR or not (armor and layers):
            return assessed
        material, working = material_of(assessed), Working()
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
        assessed = replace(assessed, armor=replace(armor, in_play=(*as_protection(layers, armor),)))
        return with_result(assessed, self.name, lines, data, working, value=layers)

    def after_sheet(self, assessment: Assessment) -> Assessment:
        working, character = Working(), assessment.character
        multiplier = multiplier_for(character, working)
        pieces = [
            spread(result_of(each, Layers) or layers_of(each, armor, character), character)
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
            when_live=(_reading(assessment),),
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


def _reading(assessment: Assessment) -> str:
    """GCS prints a figure for each kind of attack that a trait or a piece names, and no other."""
    splits = (cover.by_type for cover in cover_by_location(assessment).values())
    if any(split and split.keys() != SPLIT.keys() for split in splits):
        return f"{_READING} Where there are not four figures, GCS's tooltip names each."
    return _READING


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
