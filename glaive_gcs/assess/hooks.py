"""The places where a house rule can step in."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from glaive_gcs.assess.assessment import Addendum, AssessedItem, AssessedMode, Assessment, Bearer
from glaive_gcs.campaign.campaign import Campaign
from glaive_gcs.catalog.profile import Profile
from glaive_gcs.model.item import Item
from glaive_gcs.rules.ruleset import Ruleset
from glaive_gcs.rules.working import Step


class HouseRule:
    """Each step, in the order they run, leaves its input as it is unless overridden."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def ruleset(self, ruleset: Ruleset) -> Ruleset:
        return ruleset

    def before_item(self, item: Item, profile: Profile, bearer: Bearer) -> tuple[Item, Profile]:
        return item, profile

    def after_item(self, assessed: AssessedItem, bearer: Bearer) -> AssessedItem:
        return assessed

    def after_sheet(self, assessment: Assessment) -> Assessment:
        return assessment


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
