"""The qualities, metals, enhancements and powers as modifiers for a player to put on an item.

A modifier cannot know its item. Where that matters, it comes in versions that say what they fit.
"""

from collections.abc import Iterator

from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.model.grant import Grant
from glaive_gcs.formats.inert import inert
from glaive_gcs.house.smithing.build import (
    CHARACTER_POINTS_PER_POWER_POINT,
    DAMAGE_PURCHASES,
    Build,
    metals_of,
)
from glaive_gcs.house.smithing.effects import (
    ODD_SPIRIT,
    grants_of,
    parry_after,
    quality_words,
    weight_percent,
)
from glaive_gcs.house.smithing.materials import (
    FINE_EDGELESS_PRICE,
    FINE_SWORD_PRICE,
    GRADES,
    MOST_PRICE_CUT_PERCENT,
    PRICE_PERCENT_PER_POINT,
    Quality,
    Ware,
)
from glaive_gcs.house.smithing.purchases import (
    MOST_WEIGHT_CUT_PERCENT,
    PARRY_SCALE,
    Purchase,
    purchases_for,
)
from glaive_gcs.house.smithing.reading import power_label, quality_label
from glaive_gcs.jobs.library.modifiers import Group, Modifier

_LISTED_LEVELS = 5
"""How many levels are offered where the rule sets no limit. Two modifiers of a kind add up."""
_WORST_FLAW = MOST_PRICE_CUT_PERCENT // PRICE_PERCENT_PER_POINT
"""GCS cannot stop a price at its limit, so no one modifier passes that."""
_GROUPS = {
    Ware.MELEE: "Melee weapons",
    Ware.RANGED: "Ranged weapons",
    Ware.ARMOR: "Armor",
    Ware.SHIELD: "Shields",
    Ware.JEWELRY: "Jewelry",
}
# GCS aims a bonus by an attack's usage, and never by its damage type.
_AIMS = {True: "swings", False: "all but swings", None: "every attack"}
_USUAL_AIM = {"cutting-damage": True, "impaling-damage": False, "crushing-damage": None}
_ABOUT_AIMS = (
    "GCS adds Extra Cutting Damage to attacks named Swing or Swung, Impaling to the others, and "
    "Crushing to all. If that misfits your weapon, take a version from Damage by attack."
)


def offered(campaign: Campaign) -> list[Group]:
    metals = (
        Modifier(
            inert(each.name.title()),
            f"{each.enhancement_points:+} EP for its smith to spend.",
            weight_percent=each.weight_percent,
        )
        for each in metals_of(campaign)
    )
    # GCS asks the player to fill in what stands between the @ signs.
    powers = (
        Modifier(
            f"{power_label(points)} (@Advantage@)",
            f"Gives {points * CHARACTER_POINTS_PER_POWER_POINT} character points of advantages "
            "while it is held or worn.",
        )
        for points in range(1, 11)
    )
    wares = (
        Group(_GROUPS[ware], [*_qualities(ware), *_bought(ware)], _limits(ware)) for ware in Ware
    )
    return [*wares, Group("Materials", metals), Group("Items of power", powers)]


def _limits(ware: Ware) -> str:
    return (
        f"Together, modifiers take off at most {MOST_WEIGHT_CUT_PERCENT[ware]}% of the weight and "
        f"{MOST_PRICE_CUT_PERCENT}% of the price. GCS does not stop there."
    )


def _qualities(ware: Ware) -> Iterator[Modifier]:
    for (kind, quality), grade in GRADES.items():
        if kind is not ware or quality is Quality.GOOD:
            continue
        prices = {"": grade.price_factor}
        if (ware, quality) == (Ware.MELEE, Quality.FINE):
            prices = {
                "sword": FINE_SWORD_PRICE,
                "crushing or impaling": FINE_EDGELESS_PRICE,
                "other melee": grade.price_factor,
            }
        notes = f"{quality_words(grade)}." if ware is Ware.SHIELD else ""
        for which, price in prices.items():
            label, grants = quality_label(ware, quality, which), grants_of(Build(ware, quality))
            yield Modifier(label, notes, grants, price, weight_percent=grade.weight_percent)


def _bought(ware: Ware) -> Iterator[Group]:
    groups: dict[str, list[Modifier]] = {}
    for purchase in purchases_for(ware):
        for level in _levels(ware, purchase):
            usual = "Legendary" if purchase.legendary else "Flaws" if level < 0 else "Enhancements"
            for group, modifier in _versions(ware, purchase, level):
                groups.setdefault(group or usual, []).append(modifier)
    for name, members in groups.items():
        is_aimed = any(each.on_swings for each in members)
        yield Group(name, members, _ABOUT_AIMS if is_aimed else "", scope=ware)


def _levels(ware: Ware, purchase: Purchase) -> Iterator[int]:
    offer = purchase.offers[ware]
    worst = -(_WORST_FLAW // offer.points)
    least = worst if offer.least is None else max(worst, offer.least)
    for level in filter(None, range(least, (offer.most or _LISTED_LEVELS) + 1)):
        very_fine = Build(ware, Quality.VERY_FINE, enhancements={purchase.id: level})
        if -weight_percent(very_fine) <= MOST_WEIGHT_CUT_PERCENT[ware]:
            yield level


def _versions(ware: Ware, purchase: Purchase, level: int) -> Iterator[tuple[str, Modifier]]:
    """Each with its group, if that is not the usual one."""
    build = Build(ware, enhancements={purchase.id: level})
    plain = Modifier(
        purchase.label(level),
        purchase.offers[ware].effect(level),
        grants_of(build),
        price_percent=PRICE_PERCENT_PER_POINT * build.net_points,
        weight_percent=weight_percent(build),
    )
    if purchase.id == "parry":
        for place, start in enumerate(PARRY_SCALE):
            if 0 <= place + level < len(PARRY_SCALE):
                name = f"{plain.name} (from {start} to {parry_after(start, level)})"
                yield "", plain._replace(name=name, notes="", grants=grants_of(build, parry=start))
    elif purchase.id in DAMAGE_PURCHASES.values():
        for aim, words in _AIMS.items():
            version = plain._replace(grants=(Grant("damage", level),), on_swings=aim)
            if aim == _USUAL_AIM[purchase.id]:
                yield "", version
            else:
                yield "Damage by attack", version._replace(name=f"{plain.name} ({words})")
    elif (ware, purchase.id, level % 2) == (Ware.MELEE, "spirit-of-the-masters", 1):
        yield "", plain._replace(notes=f"{plain.notes} {ODD_SPIRIT}.")
    else:
        yield "", plain
