from collections.abc import Iterator

from glaive_gcs.assess.hooks import data_of
from glaive_gcs.checks.base import Check, Fault, Subject
from glaive_gcs.model.finding import CheckInfo, Severity

INFO = CheckInfo(
    "rigid-layers",
    Severity.WARNING,
    summary="Under `layered-armor`, more than one rigid layer on a hit location.",
    why="Several flexible layers can go with one rigid layer: rigid leather, scale or plate. "
    "The location's total still counts everything that is equipped.",
    fix="Unequip one of the pieces, or correct its `material` if it is flexible.",
)


def _inspect(subject: Subject) -> Iterator[Fault]:
    clashes: dict[tuple[str, ...], list[str]] = {}
    totals = data_of(subject.assessment, "layered-armor").get("locations", {})
    for location, total in totals.items():
        if len(total["rigid_layers"]) > 1:
            clashes.setdefault(tuple(total["rigid_layers"]), []).append(location)
    items = {each.item.name: each.item for each in subject.assessment.items}
    for (*under, outermost), locations in clashes.items():
        yield Fault(
            items[outermost],
            f"it is rigid, and shares the {', '.join(locations)} with rigid {' and '.join(under)}",
            "unequip one, or set `material` on the one that is flexible",
        )


CHECK = Check(INFO, _inspect)
