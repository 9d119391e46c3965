"""Attaching a house rule's results to an assessment, and reading them back."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from glaive_gcs.assess.assessment import Addendum, AssessedItem, AssessedMode, Assessment
from glaive_gcs.rules.working import Step

Result = TypeVar("Result", Assessment, AssessedItem, AssessedMode)


def with_addendum(
    result: Result,
    rule: str,
    lines: Iterable[str],
    data: Mapping[str, object],
    working: Iterable[Step] = (),
    damage_tag: str = "",
) -> Result:
    addendum = Addendum(rule, tuple(lines), data, tuple(working), damage_tag)
    return replace(result, addenda=(*result.addenda, addendum))


def data_of(result: Assessment | AssessedItem | AssessedMode, rule: str) -> Mapping[str, Any]:
    """Empty if the rule is off, or had nothing to say about this."""
    return next((each.data for each in result.addenda if each.rule == rule), {})
