"""What the rule declares even while it is off: its keys in glaive.toml, and its checks.

Every campaign and every `check` loads this, so a function imports the formulas that it needs.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from glaive_gcs.core.assess.assessment import result_of
from glaive_gcs.core.campaign.keys import Severity, key
from glaive_gcs.core.doors import spelled
from glaive_gcs.jobs.check.inspection import Checks, Fault, Subject

CHECKS = Checks()


@dataclass(frozen=True)
class LayerKeys:
    articulated: bool | None = key(None, "layered-armor: its plates leave no gaps.")


@CHECKS.add(
    "rigid-layers",
    Severity.WARNING,
    summary="Under `layered-armor`, more than one rigid layer on a hit location.",
    why="Several flexible layers can go with one rigid layer: rigid leather, scale or plate. "
    "The location's total still counts everything that is equipped.",
    fix="Unequip one of the pieces, or correct its `material` if it is flexible.",
)
def _rigid_layers(subject: Subject) -> Iterator[Fault]:
    from glaive_gcs.house.layered_armor.rule import Layering

    clashes: dict[tuple[str, ...], list[str]] = {}
    layering = result_of(subject.assessment, Layering)
    for location, total in layering.stacks.items() if layering else ():
        if total.too_rigid:
            clashes.setdefault(total.rigid_layers, []).append(location)
    items = {each.item.name: each.item for each in subject.assessment.items}
    for (*under, outermost), locations in clashes.items():
        yield Fault(
            items[outermost],
            f"it is rigid, and shares the {', '.join(locations)} with rigid {' and '.join(under)}",
            spelled("unequip one, or set `material` on the one that is flexible"),
        )
