"""The sections of glaive.toml that belong to house rules.

They are plain values, so that a rule's code is loaded only when it is switched on.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from glaive_gcs.campaign.named import by_name
from glaive_gcs.rules.ruleset import option

EdgeMethod = Literal["percentage", "armor-as-dice"]
Impaling = Literal["nothing", "bleeding", "size-matters"]


@dataclass(frozen=True)
class EdgeSettings:
    method: EdgeMethod = option("percentage", "How `hit` takes a sharp blow through armor.")
    impaling: Impaling = option("nothing", "What sharpness does for a point.")


@dataclass(frozen=True)
class MaterialTable:
    """Each number is a change from iron."""

    weight_percent: int = option(0, "How much heavier it is, or below 0 lighter.")
    skill_modifier: int = option(0, "Added to the smith's roll.")
    time_percent: int = option(0, "How much longer it takes to work, or below 0 quicker.")
    enhancement_points: int = option(0, "Added to the enhancement points of any item.")
    untrained_penalty: int = option(-5, "The penalty to a smith who has not learned it.")
    points_only_for: tuple[str, ...] | None = option(
        None, "The only enhancements that its own points can buy."
    )
    alloy_of: str | None = option(None, "Its base material, if it is an alloy.")


@dataclass(frozen=True)
class SmithingSettings:
    materials: Mapping[str, MaterialTable] = by_name(
        "A material of your own, for the smithing house rule.", "mithril"
    )
