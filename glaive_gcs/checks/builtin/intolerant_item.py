from collections.abc import Iterator

from glaive_gcs.checks.base import Check, Fault, Subject
from glaive_gcs.model.finding import CheckInfo, Severity

INFO = CheckInfo(
    "intolerant-item",
    Severity.WARNING,
    summary="Under `smithing`, an item of power that does not tolerate the others in use.",
    why="When someone uses several items of power, only those whose Tolerance is at least their "
    "number work. Weapons, shields and armor are counted; jewelry is not read.",
    fix="Unequip the others, or give it more levels of Tolerance.",
)


def _inspect(subject: Subject) -> Iterator[Fault]:
    if "smithing" not in subject.assessment.house:
        return
    from glaive_gcs.house.smithing.rule import intolerant, items_of_power, tolerance_of

    powerful = items_of_power(subject.assessment)
    for assessed in intolerant(powerful):
        others = " and ".join(each.item.name for each in powerful if each is not assessed)
        yield Fault(
            assessed.item,
            f"its powers fail: it has Tolerance {tolerance_of(assessed)}, and with {others} "
            f"there are {len(powerful)} items of power in use",
            f"unequip the others, or give it Tolerance {len(powerful)}",
        )


CHECK = Check(INFO, _inspect)
