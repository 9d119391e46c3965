from collections.abc import Iterator

from glaive_gcs.assess.hooks import data_of
from glaive_gcs.checks.base import Check, Fault, Subject
from glaive_gcs.model.finding import CheckInfo, Severity

INFO = CheckInfo(
    "illegal-sharpness",
    Severity.ERROR,
    summary="Under `edges`, sharpness on a weapon with no blade, or beyond +10 per 2d.",
    why="Only a weapon that cuts or impales can be sharp, and ratings run from +1 to +10. "
    "Any other rating is ignored.",
    fix="Remove or correct the rating. For a mace set with blades, set `many_bladed = true`.",
)


def _inspect(subject: Subject) -> Iterator[Fault]:
    for assessed in subject.assessment.items:
        for problem in data_of(assessed, "edges").get("faults", ()):
            remedy = "remove or correct the rating; a mace with blades needs `many_bladed = true`"
            yield Fault(assessed.item, problem, remedy)


CHECK = Check(INFO, _inspect)
