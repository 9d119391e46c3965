"""What enhancement points buy: the article's four tables, and tolerance."""

from collections.abc import Mapping
from typing import NamedTuple

from glaive_gcs.house.smithing.quality import Ware


class Offer(NamedTuple):
    """A purchase's terms for one kind of item."""

    points: int
    """For each level."""
    summary: str
    most: int | None = None
    least: int | None = None
    """Levels below 0 are flaws, which give their points back. None sets no limit of its own."""

    def effect(self, level: int) -> str:
        return self.summary if level > 0 else f"A flaw, the reverse of: {self.summary}"


class Purchase(NamedTuple):
    id: str
    name: str
    offers: Mapping[Ware, Offer]
    legendary: bool = False

    @property
    def has_levels(self) -> bool:
        return any(offer.most != 1 for offer in self.offers.values())

    def label(self, level: int = 1) -> str:
        """Its name on a sheet: `Extra Reach +1`, `Less Weight -2`, `Perfect Balance`."""
        return f"{self.name} {level:+}" if self.has_levels or level != 1 else self.name


WEIGHT_STEP_PERCENT = {Ware.MELEE: 15, Ware.RANGED: 15, Ware.ARMOR: 8, Ware.SHIELD: 15}
MOST_WEIGHT_CUT_PERCENT = {Ware.MELEE: 90, Ware.RANGED: 90, Ware.ARMOR: 80, Ware.SHIELD: 90}
RANGE_STEP_PERCENT = 20
MOST_DB = 3
PARRY_SCALE = ("No", "-1", "0U", "0", "+1")


def _less_weight(ware: Ware) -> Offer:
    step = WEIGHT_STEP_PERCENT[ware]
    return Offer(1, f"{step}% lighter a level.", most=MOST_WEIGHT_CUT_PERCENT[ware] // step)


_MELEE, _RANGED, _ARMOR, _SHIELD = Ware

ORDINARY_PURCHASES = (
    Purchase(
        "cutting-damage", "Extra Cutting Damage", {_MELEE: Offer(2, "+1 cutting damage a level.")}
    ),
    Purchase(
        "impaling-damage",
        "Extra Impaling Damage",
        {_MELEE: Offer(2, "+1 impaling damage a level.")},
    ),
    Purchase(
        "crushing-damage",
        "Extra Crushing Damage",
        {_MELEE: Offer(1, "+1 crushing damage a level.")},
    ),
    Purchase("reach", "Extra Reach", {_MELEE: Offer(2, "Reaches one hex farther a level.")}),
    Purchase(
        "parry",
        "Better Parry",
        {_MELEE: Offer(2, "Parry moves a step a level along No, -1, 0U, 0, +1.", most=4)},
    ),
    Purchase("damage", "Extra Missile Damage", {_RANGED: Offer(2, "+1 damage a level.")}),
    Purchase("accuracy", "Extra Accuracy", {_RANGED: Offer(1, "+1 Acc a level.")}),
    Purchase("range", "Extra Range", {_RANGED: Offer(1, "Ranges grow 20% a level.", least=-4)}),
    Purchase(
        "rate-of-fire",
        "Extra Rate of Fire",
        {_RANGED: Offer(2, "One more shot a turn per level.", least=0)},
    ),
    Purchase("shots", "Faster Loading", {_RANGED: Offer(1, "Readies a turn sooner a level.")}),
    Purchase("bulk", "Better Bulk", {_RANGED: Offer(1, "Bulk improves by 1 a level.")}),
    Purchase(
        "dr", "Extra DR", {_ARMOR: Offer(2, "+1 DR a level."), _SHIELD: Offer(1, "+1 DR a level.")}
    ),
    Purchase(
        "db", "Extra DB", {_SHIELD: Offer(3, "+1 DB a level, up to DB 3 in all.", most=MOST_DB)}
    ),
    Purchase("hp", "Extra HP", {_SHIELD: Offer(1, "HP × (1 + its level).", least=0)}),
    Purchase("less-weight", "Less Weight", {ware: _less_weight(ware) for ware in Ware}),
    Purchase(
        "lower-st",
        "Lower Minimum ST",
        dict.fromkeys((_MELEE, _RANGED), Offer(1, "Wield ST falls by 1 a level.")),
    ),
    Purchase(
        "tolerance",
        "Tolerance",
        dict.fromkeys(
            Ware, Offer(3, "Works among as many items of power as it has levels.", least=0)
        ),
    ),
)
