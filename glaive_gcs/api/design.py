"""Working out a design for the chosen wielder, and keeping it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from glaive_gcs.assess.assessment import AssessedItem, Fighter
from glaive_gcs.designs.design import Design
from glaive_gcs.designs.settings import design_of
from glaive_gcs.designs.weapon import with_fencing_limits
from glaive_gcs.files import File
from glaive_gcs.roster.choice import RuleChoice
from glaive_gcs.roster.wielders import WielderChoice


class Designed(NamedTuple):
    kind: str
    settings: Mapping[str, Any]
    design: Design
    assessed: AssessedItem
    fighter: Fighter


def design_item(
    kind: str, settings: Mapping[str, Any], who: WielderChoice, rules: RuleChoice
) -> Designed:
    assessor, fighter = who.resolve(rules, hands=settings.get("hands"))
    design = design_of(kind, settings, assessor.catalog, fighter)
    assessed = with_fencing_limits(design.assessed(assessor, fighter))
    return Designed(kind, settings, design, assessed, fighter)


def add_design(library: File, designed: Designed, who: WielderChoice, rules: RuleChoice) -> str:
    """Says what was done."""
    from glaive_gcs.api.append import Order, append_to_library

    design, size_modifier = designed.design, designed.fighter.wielder.size_modifier
    # A file of designs names no wielder, so it must hold what this one decided.
    settings = {**designed.settings, "rating": design.item.rated_st, "sm": size_modifier}
    order = Order(designed.kind, settings)
    return append_to_library(library, design, who, rules, named=bool(settings["name"]), order=order)
