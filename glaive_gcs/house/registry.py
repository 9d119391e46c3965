"""The house rules that a campaign has switched on. No other rule's code is loaded."""

from importlib import import_module

from glaive_gcs.assess.hooks import HouseRule
from glaive_gcs.campaign.campaign import Campaign

# In the order that they apply: a many-bladed mace must cut before a smith can improve its
# cutting, and layers and Speed-Load start from what the smith made.
_CLASSES = {
    "edges": "Edges",
    "smithing": "Smithing",
    "layered-armor": "LayeredArmor",
    "cinematic": "Cinematic",
}


def house_rules_of(campaign: Campaign) -> list[HouseRule]:
    return [
        getattr(import_module(f"{__package__}.{name.replace('-', '_')}.rule"), rule)(campaign)
        for name, rule in _CLASSES.items()
        if name in campaign.house
    ]
