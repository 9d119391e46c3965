"""The places where a house rule can step in."""

from glaive_gcs.assess.assessment import AssessedItem, Assessment, Bearer
from glaive_gcs.campaign.campaign import Campaign
from glaive_gcs.catalog.profile import Profile
from glaive_gcs.model.item import Item
from glaive_gcs.rules.ruleset import Ruleset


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
