"""What the rule declares even while it is off: its keys in glaive.toml, and its checks.

Every campaign and every `check` loads this, so a function imports the formulas that it needs.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from glaive_gcs.core.assess.assessment import result_of
from glaive_gcs.core.campaign.keys import Severity, key
from glaive_gcs.core.catalog.gear import Quantity
from glaive_gcs.core.text.advice import assigned
from glaive_gcs.jobs.check.inspection import Checks, Fault, Subject

InjuryMethod = Literal["percentage", "armor-as-dice"]
Impaling = Literal["nothing", "bleeding", "size-matters"]
CHECKS = Checks()


@dataclass(frozen=True)
class EdgeSettings:
    method: InjuryMethod = key(
        "percentage", "How a sharp blow goes through armor.", example="armor-as-dice"
    )
    impaling: Impaling = key("nothing", "What sharpness does for a point.", example="bleeding")


@dataclass(frozen=True)
class EdgeKeys:
    sharpness: int | None = key(
        None, "edges: extra injury per 2d. An ordinary edge is 4.", quantity=Quantity(1, 10, 5)
    )
    armor_piercing: int | None = key(
        None, "edges: the DR that it removes per 2d of armor.", quantity=Quantity(-7, 7, -2)
    )
    many_bladed: bool | None = key(None, "edges: a mace whose head is set with blades.")


@CHECKS.add(
    "illegal-sharpness",
    Severity.ERROR,
    summary="Under `edges`, sharpness on a weapon with no blade, or beyond +10 per 2d.",
    why="Only a weapon that cuts or impales can be sharp, and ratings run from +1 to +10. "
    "Any other rating is ignored.",
    fix="Remove or correct the rating. For a mace set with blades, set `many_bladed = true`.",
)
def _illegal_sharpness(subject: Subject) -> Iterator[Fault]:
    from glaive_gcs.house.edges.rule import IgnoredSharpness

    remedy = (
        f"remove or correct the rating; a mace with blades needs {assigned(['many_bladed'], True)}"
    )
    for assessed in subject.assessment.items:
        if ignored := result_of(assessed, IgnoredSharpness):
            yield from (Fault(assessed.item, problem, remedy) for problem in ignored.problems)
