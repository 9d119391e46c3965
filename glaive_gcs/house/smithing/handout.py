"""`smithing` explained to a player: what a smith can make for them, and of what."""

from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.house.smithing.build import CHARACTER_POINTS_PER_POWER_POINT, POWER_SKILL, metals_of
from glaive_gcs.house.smithing.declarations import TRANSCENDENT
from glaive_gcs.house.smithing.effects import quality_words
from glaive_gcs.house.smithing.materials import (
    FINE_EDGELESS_PRICE,
    FINE_SWORD_PRICE,
    Grade,
    Quality,
    Ware,
    grade_of,
)
from glaive_gcs.house.smithing.purchases import LEGENDARY_SKILL
from glaive_gcs.views.page import Chapter, Table, Topic
from glaive_gcs.views.phrases import signed

_QUALITIES = (Quality.FINE, Quality.VERY_FINE)


def chapter(campaign: Campaign) -> Chapter:
    grades = [(ware, *(_gains(grade_of(ware, each)) for each in _QUALITIES)) for ware in Ware]
    fine, very_fine = (each.roll_modifier for each in _QUALITIES)
    topics = [
        Topic(
            "Quality",
            f"A smith rolls at {fine} for fine work and {very_fine} for very fine. A fine sword "
            f"costs only × {FINE_SWORD_PRICE}, and a fine weapon with no edge "
            f"× {FINE_EDGELESS_PRICE}. Very fine armor can instead have +1 DR at half the "
            "weight. Your cards include what your own gear gains.",
            Table(("Item", "Fine", "Very fine"), grades),
        ),
        Topic(
            "Enhancements",
            "For each level of skill above 15, a smith can put one enhancement point (EP) into "
            "a very fine item: for damage, reach, DR or less weight. Each adds 25% to the price, "
            f"and flaws give points back. From skill {LEGENDARY_SKILL}, EP buy legendary features. "
            "Your sheet says under the item what each of those does.",
        ),
        Topic(
            "Items of power",
            f"From skill {POWER_SKILL}, a smith can forge in advantages, "
            f"{CHARACTER_POINTS_PER_POWER_POINT} character points for each level. If you use "
            "several such items, only those whose Tolerance is at least their number work.",
        ),
        _metals(campaign),
        Topic(f"{TRANSCENDENT.name} ({TRANSCENDENT.points} points)", TRANSCENDENT.summary),
    ]
    return Chapter("Forged gear", topics, "Legendary Smithing")


def _gains(grade: Grade) -> str:
    return "; ".join(filter(None, (quality_words(grade), f"price\xa0×\xa0{grade.price_factor}")))


def _metals(campaign: Campaign) -> Topic:
    rows = [
        (
            each.name,
            f"{signed(each.weight_percent)}%",
            signed(each.skill_modifier),
            f"{signed(each.time_percent)}%",
            signed(each.enhancement_points),
        )
        for each in metals_of(campaign)
    ]
    table = Table(("Metal", "Weight", "Roll", "Time", "EP"), rows)
    return Topic("Metals", "Compared with iron:", table)
