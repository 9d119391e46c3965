from collections.abc import Iterator

from glaive_gcs.assess.hooks import data_of
from glaive_gcs.checks.base import Check, Fault, Subject
from glaive_gcs.model.finding import CheckInfo, Severity

INFO = CheckInfo(
    "illegal-build",
    Severity.ERROR,
    summary="Under `smithing`, an item that no smith could have made.",
    why="Its quality, metal and enhancements break the rule that the finding names. Limits that "
    "depend on the maker's skill are checked only if the item has a `smith_skill`.",
    fix="Change its modifiers, or its `quality` and `enhancements`. `glaive-gcs forge` tries out "
    "a build.",
)


def _inspect(subject: Subject) -> Iterator[Fault]:
    for assessed in subject.assessment.items:
        for fault in data_of(assessed, "smithing").get("faults", ()):
            rule, _, rest = fault.partition(": ")
            problem, _, remedy = rest.partition("; ")
            yield Fault(
                assessed.item,
                f'it breaks the smithing rule "{rule}": {problem}',
                remedy or "change its modifiers, or its `quality` and `enhancements`",
            )


CHECK = Check(INFO, _inspect)
