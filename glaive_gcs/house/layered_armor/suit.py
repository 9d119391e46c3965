"""A suit made up of layers, in each of `design`'s formats."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from glaive_gcs.core.assess.assessment import figure
from glaive_gcs.core.assess.protection import HEAD_TO_FOOT
from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.exact import format_number, round_half_up
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.layered_armor.coverage import (
    WHOLE_BODY,
    Outlay,
    chosen_coverage,
    locations_under,
    outlay,
)
from glaive_gcs.house.layered_armor.declarations import LayerKeys
from glaive_gcs.house.layered_armor.layers import (
    GAP_CHANCE,
    GAP_PENALTY,
    Construction,
    Threat,
    layer_of,
    material_named,
    stack,
)
from glaive_gcs.house.layered_armor.piece import as_split_dr
from glaive_gcs.house.layered_armor.rule import multiplier_for, outlay_data, protection_data
from glaive_gcs.jobs.design.blueprint import Design
from glaive_gcs.jobs.design.request import ArmorRequest
from glaive_gcs.views.drawing import as_words
from glaive_gcs.views.page import Answer, Page, Table, Text, Title
from glaive_gcs.views.phrases import dollars, pounds, working_text
from glaive_gcs.views.records import SCHEMA, step_records

MOST_LAYERS = 20


class Suit:
    def __init__(self, request: ArmorRequest, wearer: Character) -> None:
        wearer = replace(wearer, body_weight_lb=request.body_weight or wearer.body_weight_lb)
        if len(request.layers) > MOST_LAYERS:
            raise GlaiveError(f"give from 1 to {MOST_LAYERS} layers, such as quilt,riveted-mail")
        materials = list(map(material_named, request.layers))
        self.working = working = Working()
        self.coverage = coverage = chosen_coverage(request.given.get("locations", ()))
        self.size_multiplier = size = multiplier_for(wearer, working)
        self.layers = [(each, outlay([each], coverage, size, Working())) for each in materials]
        self.total = outlay(materials, coverage, size, working)
        layers = [layer_of(each, articulated=request.articulated) for each in materials]
        self.stack = together = stack(layers, working)
        self.has_weak_joints = bool(coverage.joints) and together.at_joints != together.protection


def suit_answer(request: ArmorRequest, wearer: Character) -> tuple[Answer, list[Design]]:
    suit, is_kept = Suit(request, wearer), request.onto or request.library
    return _answer(suit, request), list(_pieces(suit, request, wearer)) if is_kept else []


def _pieces(suit: Suit, request: ArmorRequest, wearer: Character) -> Iterator[Design]:
    """One for each layer. It has the table's DR itself, so it is right with the rule off too."""
    places = locations_under(suit.coverage, wearer.hit_locations or HEAD_TO_FOOT)
    named = " + ".join(at for at in places if at != "vitals" and at not in wearer.inner_locations)
    where = "Suit" if suit.coverage == WHOLE_BODY else f"({named})"
    used: Counter[str] = Counter()
    for material, made in suit.layers:
        used[material.id] += 1
        name = f"{material.name} {where} {used[material.id]}".removesuffix(" 1")
        name = name if suit.layers[1:] else request.name or name
        outermost = (at for at in places if wearer.inner_locations.get(at) not in places)
        dr = tuple(each for at in outermost for each in as_split_dr(at, material.protection))
        weight_lb, cost = (Fraction(round_half_up(it, 2)) for it in (made.weight_lb, made.cost))
        item = Item(name, 0, weight_lb, weight_lb, protection=dr, cost=cost)
        is_jointed = request.articulated and material.construction is Construction.PLATES
        override = ItemOverride(
            material=material.id,
            made_for_sm=wearer.size_modifier,
            thickness=Fraction(1),
            house_keys=(LayerKeys(articulated=True),) if is_jointed else (),
        )
        yield Design(item, override, {})


def _answer(suit: Suit, request: ArmorRequest) -> Answer:
    name = request.name or "Layered armor"
    if request.format == "csv":
        return [_flat_table(suit)]
    parts = "the whole body" if suit.coverage == WHOLE_BODY else ", ".join(suit.coverage.parts)
    size = f"Size Multiplier {format_number(suit.size_multiplier)}"
    title = Title(f"{name}: {parts} ({suit.coverage.percent}%), {size}", style=None)
    protection, costs = _protection_table(suit), _outlay_table(suit)
    notes = Text(list(_notes(suit)))
    if request.format != "json":
        working = working_text(suit.working if request.explain else ())
        return [title, protection, costs, notes, working]
    record = _record(suit, name)
    if request.explain:
        record["working"] = step_records(suit.working)
        pages: list[Page] = [[title, protection, notes], [Title("Weight and cost"), costs]]
        record["words"] = list(map(as_words, pages))
    return record


def _record(suit: Suit, name: str) -> dict[str, object]:
    return {
        "schema": SCHEMA,
        "name": name,
        "layers": [{"material": each.id, **outlay_data(made)} for each, made in suit.layers],
        "body_parts": list(suit.coverage.parts),
        "coverage_percent": suit.coverage.percent,
        "size_multiplier": figure(suit.size_multiplier),
        **outlay_data(suit.total),
        "protection": protection_data(suit.stack.protection),
        "gaps": suit.has_weak_joints and suit.stack.has_gaps,
        "at_joints": protection_data(suit.stack.at_joints) if suit.has_weak_joints else None,
        "notes": list(_notes(suit)),
    }


def _flat_table(suit: Suit) -> Table:
    parts = [(each.id, made, each.protection) for each, made in suit.layers]
    rows = [
        {"layer": label, **outlay_data(made)}
        | {
            f"{threat}_{key}": amount
            for threat, rating in protection_data(protection).items()
            for key, amount in rating.items()
        }
        for label, made, protection in (*parts, ("total", suit.total, suit.stack.protection))
    ]
    return Table.of_records(list(rows[0]), rows)


def _protection_table(suit: Suit) -> Table:
    parts = [(material.name, material.protection) for material, _ in suit.layers]
    parts.append(("Together", suit.stack.protection))
    if suit.has_weak_joints:
        parts.append(("In a gap" if suit.stack.has_gaps else "At a joint", suit.stack.at_joints))
    rows = [(label, *map(str, protection.values())) for label, protection in parts]
    return Table(("PD:hard/soft", *(threat.title() for threat in Threat)), rows)


def _outlay_table(suit: Suit) -> Table:
    def row(label: str, made: Outlay) -> tuple[str, ...]:
        prices = dollars(made.cost), dollars(made.materials_cost)
        return (label, pounds(made.weight_lb), *prices, f"{format_number(made.labor_hours)} h")

    rows = [row(material.name, made) for material, made in suit.layers]
    rows.append(row("Total", suit.total))
    return Table(("Layer", "Weight", "Cost", "Materials", "Labor"), rows)


def _notes(suit: Suit) -> Iterator[str]:
    joints = ", ".join(suit.coverage.joints)
    if suit.has_weak_joints and suit.stack.has_gaps:
        yield (
            f"The plates leave gaps at the {joints}. A blow there finds one by luck 1 time in "
            f"{GAP_CHANCE.denominator}, or by aim at {GAP_PENALTY}."
        )
    elif suit.has_weak_joints:
        yield f"It is articulated at the {joints}. That costs more; the article names no figure."
    if suit.stack.too_rigid:
        yield f"Only one layer may be rigid, but {' and '.join(suit.stack.rigid_layers)} are."
