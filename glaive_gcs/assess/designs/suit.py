"""A suit of armor made up of the layers of the `layered-armor` house rule."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.assess.house.layered_armor import multiplier_for
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.character import Character
from glaive_gcs.rules.layered_armor.coverage import Coverage, chosen_coverage
from glaive_gcs.rules.layered_armor.layering import Stack, layer_of, stack
from glaive_gcs.rules.layered_armor.materials import Material, material_named
from glaive_gcs.rules.layered_armor.outlay import Outlay, outlay
from glaive_gcs.rules.working import Step, Working

MOST_LAYERS = 20


class Suit(NamedTuple):
    layers: tuple[tuple[Material, Outlay], ...]
    coverage: Coverage
    size_multiplier: Fraction
    total: Outlay
    stack: Stack
    articulated: bool
    working: tuple[Step, ...]

    @property
    def has_weak_joints(self) -> bool:
        return bool(self.coverage.joints) and self.stack.at_joints != self.stack.protection


def design_suit(
    layers: Sequence[str],
    locations: Sequence[str],
    wearer: Character,
    body_weight_lb: Fraction | None = None,
    *,
    articulated: bool = False,
) -> Suit:
    if not 1 <= len(layers) <= MOST_LAYERS:
        raise GlaiveError(f"give from 1 to {MOST_LAYERS} layers, such as quilt,riveted-mail")
    materials, working = list(map(material_named, layers)), Working()
    coverage = chosen_coverage(locations)
    multiplier = multiplier_for(
        replace(wearer, body_weight_lb=body_weight_lb or wearer.body_weight_lb), working
    )
    total = outlay(materials, coverage, multiplier, working)
    stacked = stack([layer_of(each, articulated=articulated) for each in materials], working)
    apart = tuple((each, outlay([each], coverage, multiplier, Working())) for each in materials)
    return Suit(apart, coverage, multiplier, total, stacked, articulated, tuple(working))
