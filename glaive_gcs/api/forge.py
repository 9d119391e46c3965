"""Forging and research under the campaign's rules, with a smith from a sheet."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.wielders import WielderChoice
from glaive_gcs.house.smithing.commission import Commission, Forging, forge
from glaive_gcs.house.smithing.item_builds import custom_materials
from glaive_gcs.house.smithing.materials import Material, material_named


def forge_item(
    commission: Commission, who: WielderChoice, rules: RuleChoice, smith_sheet: Path | None = None
) -> Forging:
    assessor, bearer = who.resolve(_with_smithing(rules, who.sheet or smith_sheet))
    return forge(commission, assessor, bearer)


def add_forging(
    library: Path,
    forging: Forging,
    who: WielderChoice,
    rules: RuleChoice,
    smith_sheet: Path | None,
    *,
    named: bool,
) -> str:
    """Says what was done."""
    from glaive_gcs.api.library.append import append_to_library

    rules = _with_smithing(rules, who.sheet or smith_sheet)
    return append_to_library(library, forging.design, who, rules, named=named)


def known_material(name: str, rules: RuleChoice, smith_sheet: Path | None = None) -> Material:
    campaign = _with_smithing(rules, smith_sheet).assessor_in().campaign
    return material_named(name, custom_materials(campaign))


def changed_material(start: Material, name: str, properties: Mapping[str, int | None]) -> Material:
    given: dict[str, Any] = {key: value for key, value in properties.items() if value is not None}
    return replace(start, name=name, **given)


def _with_smithing(rules: RuleChoice, sheet: Path | None) -> RuleChoice:
    """Under the campaign of `sheet`, or with none the working folder's."""
    config = rules.assessor_for(sheet).campaign.path if sheet else None
    return RuleChoice(rules.edition, (*rules.house, "smithing"), config or rules.config)
