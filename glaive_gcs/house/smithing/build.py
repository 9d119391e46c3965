"""An item as its smith specifies it, and how it then differs from the ordinary iron one."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.house.smithing.declarations import SmithingSettings
from glaive_gcs.house.smithing.materials import IRON, MATERIALS, Material, Quality, Ware
from glaive_gcs.house.smithing.purchases import PURCHASES, parse_enhancements

POWER_SKILL = 30
CHARACTER_POINTS_PER_POWER_POINT = 5
LEAST_POWER_HOURS = 8
USUAL_POWERS = (
    *("360° Vision=25", "Combat Reflexes=15", "Danger Sense=15", "Dark Vision=25"),
    *("Doesn't Breathe=20", "Flight=40", "High Pain Threshold=10", "Invisibility=40", "Luck=15"),
    *("See Invisible=15", "Unkillable=50", "Walk on Air=20"),
)
"""For a form to offer, at the Basic Set's costs. Any other advantage can be a power too."""


@dataclass(frozen=True, slots=True)
class Power:
    """An advantage that an item gives whoever holds or wears it."""

    name: str
    """Empty if a sheet gives only the points."""
    character_points: int

    def __post_init__(self) -> None:
        if self.character_points <= 0:
            raise GlaiveError(f"the power {self.name[:40]!r} must cost at least 1 character point")

    @property
    def power_points(self) -> int:
        return _power_points(self.character_points)

    @classmethod
    def parse(cls, text: str) -> "Power":
        name, _, points = text.rpartition("=")
        if not (name.strip() and points.strip().isdecimal() and len(points) < 6):
            raise GlaiveError(f'{text[:40]!r} is not a power; write it like "See Invisible=15"')
        return cls(name.strip(), int(points))


def _power_points(character_points: int) -> int:
    return -(-character_points // CHARACTER_POINTS_PER_POWER_POINT)


def still_works(tolerance: int, items_in_use: int) -> bool:
    """Whether an item of power works for someone using `items_in_use` of them, itself included."""
    return items_in_use <= 1 or tolerance >= items_in_use


class OrdinaryItem(NamedTuple):
    """What is known of the ordinary item. A rule that needs an unknown fact is not checked."""

    sword: bool = False
    leather: bool = False
    """Armor or a shield of leather or fur."""
    damage_types: frozenset[DamageType] | None = None
    parry: str | None = None
    """One of `PARRY_SCALE`."""
    db: int | None = None


@dataclass(frozen=True, slots=True)
class Build:
    ware: Ware
    quality: Quality = Quality.GOOD
    material: Material = IRON
    enhancements: Mapping[str, int] = field(default_factory=dict)
    """Levels by the purchase's id; below 0 for a flaw."""
    powers: tuple[Power, ...] = ()
    pattern: OrdinaryItem = OrdinaryItem()

    def level(self, purchase_id: str) -> int:
        """The level of a purchase; 0 if this kind of item cannot have it."""
        offered = self.ware in PURCHASES[purchase_id].offers
        return self.enhancements.get(purchase_id, 0) if offered else 0

    def amount(self, purchase_id: str) -> int:
        """What its levels of a purchase come to: -30 for two of Less Weight."""
        level = self.level(purchase_id)
        return level and level * PURCHASES[purchase_id].offers[self.ware].step

    @property
    def points(self) -> dict[str, int]:
        """The enhancement points in each purchase."""
        bought = (key for key in self.enhancements if self.level(key))
        return {key: self.level(key) * PURCHASES[key].offers[self.ware].points for key in bought}

    @property
    def net_points(self) -> int:
        return sum(self.points.values())

    @property
    def flaw_points(self) -> int:
        return -sum(points for points in self.points.values() if points < 0)

    @property
    def is_improved(self) -> bool:
        return any(points > 0 for points in self.points.values())

    @property
    def material_points(self) -> int:
        """The material's enhancement points, less any that nothing in this build may use."""
        paid = (n for key, n in self.points.items() if self.material.pays_for(key, self.ware))
        return min(self.material.enhancement_points, sum(n for n in paid if n > 0))

    @property
    def power_points(self) -> int:
        return _power_points(sum(power.character_points for power in self.powers))

    @property
    def is_legendary(self) -> bool:
        return any(PURCHASES[purchase_id].legendary for purchase_id in self.points)


def custom_materials(campaign: Campaign) -> tuple[Material, ...]:
    materials = []
    for name, table in campaign.settings_of(SmithingSettings).materials.items():
        only = table.points_only_for
        ids = None if only is None else frozenset(parse_enhancements(only))
        materials.append(Material(name, **{**asdict(table), "points_only_for": ids}))
    return tuple(materials)


def metals_of(campaign: Campaign) -> list[Material]:
    """All but iron. The campaign's own replace the article's of the same name."""
    metals = {each.name.casefold(): each for each in (*MATERIALS, *custom_materials(campaign))}
    return [each for each in metals.values() if each != IRON]


DAMAGE_PURCHASES = {
    DamageType.CUTTING: "cutting-damage",
    DamageType.IMPALING: "impaling-damage",
    DamageType.CRUSHING: "crushing-damage",
}
