"""The equipment modifiers that the house rules offer, and their GCS library."""

from collections.abc import Iterable
from typing import NamedTuple

from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.model.grant import Grant
from glaive_gcs.formats.gcs.dialect import library_file, short_id
from glaive_gcs.formats.gcs.fields import Row
from glaive_gcs.formats.gcs.grants import features_for
from glaive_gcs.formats.gcs.marks import MARK, TAG
from glaive_gcs.jobs.house_rule import HouseRules


class Modifier(NamedTuple):
    """Its texts are written as they are, so any that a user gave must be made inert."""

    name: str
    notes: str = ""
    grants: tuple[Grant, ...] = ()
    price_factor: int = 1
    price_percent: int = 0
    """Of the price after `price_factor`. Those of several modifiers add up."""
    weight_percent: int = 0
    """Of the ordinary item's weight. These add up too."""
    on_swings: bool | None = None
    """True keeps its grants to swings and False to other attacks, as their usages tell."""


class Group(NamedTuple):
    name: str
    members: Iterable["Modifier | Group"]
    notes: str = ""
    scope: str = ""
    """Tells it and its members from others of the same name."""


def modifier_library(known: HouseRules, campaign: Campaign) -> bytes:
    """An `.eqm` file. Ids come from names, so they outlast a change of figures or of heading."""
    return library_file([_row(group) for rule in known for group in rule.modifiers(campaign)])


def _row(member: Modifier | Group, scope: str = "") -> Row:
    scope = member.scope if isinstance(member, Group) else scope
    # GCS finds a sheet's modifier in the library by its id, so this seed must never change.
    seed = f"smithing {scope} {member.name.partition(' (@')[0]}"
    row: Row = {"name": member.name, "local_notes": member.notes}
    if isinstance(member, Group):
        children = [_row(each, scope) for each in member.members]
        row = {"id": short_id("F", seed), **row, "children": children}
    else:
        row = {"id": short_id("f", seed), **row, "tags": [TAG], **_effects(member), **MARK}
    return {key: value for key, value in row.items() if value}


def _effects(modifier: Modifier) -> Row:
    row: Row = {}
    if modifier.price_factor != 1:
        row |= {"cost_type": "to_base_cost", "cost": f"x{modifier.price_factor}"}
    if modifier.price_percent:
        row |= {"cost_type": "to_final_base_cost", "cost": f"{modifier.price_percent:+}%"}
    if modifier.weight_percent:
        row |= {"weight_type": "to_original_weight", "weight": f"{modifier.weight_percent:+}%"}
    usage = None if modifier.on_swings is None else "sw"
    compare = "contains" if modifier.on_swings else "does_not_contain"
    return row | {"features": features_for(modifier.grants, usage, compare)}
