"""Sharpness and armor piercing as modifiers. GCS has no feature for either, so names carry them."""

from glaive_gcs.house.edges.injury import IGNORES_ARMOR, SHARPEST, STANDARD_EDGE
from glaive_gcs.jobs.library.modifiers import Group, Modifier

_HOW = "For the edges house rule. Convert the sheet again, and the weapon's attacks will show it."


def offered() -> list[Group]:
    """In words that hold under either method."""
    ordinary = f"An ordinary edge is +{STANDARD_EDGE}."
    sharp = (Modifier(f"Sharpness +{rating}", ordinary) for rating in range(1, SHARPEST + 1))
    piercing = (
        Modifier(f"Armor Piercing -{rating}", f"Takes {rating} from every 7 points of DR.")
        for rating in range(1, IGNORES_ARMOR + 1)
    )
    return [Group("Sharpness", sharp, _HOW), Group("Armor piercing", piercing, _HOW)]
