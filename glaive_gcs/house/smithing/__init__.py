"""The `smithing` house rule, from "Legendary Smithing".

`rule.py` applies it to a sheet, and `forge.py` plans an item for `forge`.
"""

from typing import TYPE_CHECKING

from glaive_gcs.core.assess.assessor import SheetRule
from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.jobs.house_rule import Declarations, HouseRule
from glaive_gcs.views.page import Chapter

if TYPE_CHECKING:
    from glaive_gcs.jobs.advantages import Advantages
    from glaive_gcs.jobs.library.modifiers import Group


class Smithing(HouseRule):
    def on_sheet(self) -> type[SheetRule]:
        from glaive_gcs.house.smithing.rule import SmithingOnSheet

        return SmithingOnSheet

    def chapter(self, campaign: Campaign) -> Chapter:
        from glaive_gcs.house.smithing.handout import chapter

        return chapter(campaign)

    def declared(self) -> Declarations:
        from glaive_gcs.house.smithing.declarations import CHECKS, SmithingKeys, SmithingSettings

        # An item from the forge is what it was forged as, whether or not the rule is on.
        return Declarations(CHECKS, SmithingSettings, SmithingKeys, switch="as_forged")

    def advantages(self) -> "Advantages":
        from glaive_gcs.house.smithing.declarations import TERMS

        return TERMS

    def modifiers(self, campaign: Campaign) -> "list[Group]":
        from glaive_gcs.house.smithing.modifier_library import offered

        return offered(campaign)


SMITHING = Smithing("smithing", "Forging times, enhancements and legendary powers.", turn=2)
