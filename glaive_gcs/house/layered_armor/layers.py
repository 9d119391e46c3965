"""The twelve armor materials, what several layers stop together, and what is left at the joints."""

from collections.abc import Mapping, Sequence
from enum import Enum, StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.working import Working


class Threat(StrEnum):
    """The article's four kinds of damage."""

    BLUNT = "blunt"
    CUTTING = "cutting"
    IMPALING = "impaling"
    FIRE = "fire"

    @classmethod
    def of(cls, damage_type: DamageType) -> "Threat":
        """A sheet has one general DR, so the impaling rating meets all that has none of its own."""
        return next((threat for threat, kind in TYPES.items() if kind is damage_type), cls.IMPALING)


TYPES = {
    Threat.BLUNT: DamageType.CRUSHING,
    Threat.CUTTING: DamageType.CUTTING,
    Threat.IMPALING: DamageType.IMPALING,
    Threat.FIRE: DamageType.BURNING,
}


class Rating(NamedTuple):
    pd: int
    hard: Number
    soft: Number

    @property
    def dr(self) -> Number:
        return self.hard + self.soft

    def __str__(self) -> str:
        return f"{self.pd}:{format_number(self.hard)}/{format_number(self.soft)}"


class Construction(Enum):
    FLEXIBLE = auto()
    SCALES = auto()
    """Rigid, but overlapping, so without gaps."""
    PLATES = auto()
    """Rigid, with gaps at the joints unless articulated."""


class ArmorMaterial(NamedTuple):
    """The last four fields are for 1% of a 150 lb body."""

    id: str
    construction: Construction
    protection: Mapping[Threat, Rating]
    weight_lb: Fraction
    cost: Fraction
    materials_cost: Fraction
    labor_hours: Fraction

    @property
    def name(self) -> str:
        return self.id.replace("-", " ").title()


# From the tables of "Alternate Armor Rules"; the construction is our reading. Ratings are
# PD:hard/soft against blunt, cutting, impaling and fire. Then lb, price, materials and hours.
_TABLE = """
light-cloth         FLEXIBLE  0:0/1  0:0/1  0:0/0  0:0/0  .05   2  0.8   1
heavy-cloth         FLEXIBLE  0:0/2  0:0/2  0:0/1  0:1/0  .10   4  1.6   2
soft-leather        FLEXIBLE  1:0/1  1:1/2  1:1/1  0:2/0  .20   8  2.4   4
rigid-leather       PLATES    3:2/1  3:2/2  2:2/1  1:2/0  .25  10  2.0   5
quilt               FLEXIBLE  1:1/2  2:0/2  1:1/1  0:2/0  .30   8  2.4   4
reinforced-leather  FLEXIBLE  2:1/2  2:3/3  2:2/2  0:1/0  .40  14  2.2   9
butted-mail         FLEXIBLE  2:1/1  3:2/6  1:1/4  0:1/0  .50  20  1.6  20
riveted-mail        FLEXIBLE  2:1/1  3:3/5  1:2/3  0:1/0  .50  30  1.6  23
scale               SCALES    3:2/1  3:3/3  3:2/1  2:3/0  .70  20  3.2  13
thin-plate          PLATES    3:2/1  4:3/3  4:2/1  3:3/0  .70  40  2.6  26
medium-plate        PLATES    3:2/2  4:4/3  4:2/2  3:4/0  .75  45  2.8  28
thick-plate         PLATES    3:3/2  4:4/4  4:3/2  3:5/0  .80  50  3.0  30
"""
_ALIASES = {"light-plate": "thin-plate", "heavy-plate": "thick-plate", "mail": "riveted-mail"}


def _read_row(row: str) -> ArmorMaterial:
    name, construction, *cells = row.split()
    ratings = (Rating(*map(int, cell.replace(":", "/").split("/"))) for cell in cells[:4])
    protection = dict(zip(Threat, ratings, strict=True))
    return ArmorMaterial(name, Construction[construction], protection, *map(Fraction, cells[4:]))


MATERIALS = {material.id: material for material in map(_read_row, _TABLE.strip().splitlines())}


def slug(name: str) -> str:
    """`Riveted Mail` and `riveted_mail` as `riveted-mail`."""
    return "-".join(name.lower().replace("_", " ").split())


def find_material(name: str) -> ArmorMaterial | None:
    key = slug(name)
    return MATERIALS.get(_ALIASES.get(key, key))


def material_named(name: str) -> ArmorMaterial:
    if material := find_material(name):
        return material
    raise GlaiveError(f"{name[:40]!r} is not an armor material; use one of {', '.join(MATERIALS)}")


GAP_PENALTY = -4
"""The penalty for aiming at a gap between plates."""
GAP_CHANCE = Fraction(1, 6)
"""The chance that a blow finds a gap by luck, on a location that has one."""


class Layer(NamedTuple):
    name: str
    protection: Mapping[Threat, Rating]
    construction: Construction = Construction.FLEXIBLE
    articulated: bool = False


class Stack(NamedTuple):
    protection: Mapping[Threat, Rating]
    at_joints: Mapping[Threat, Rating]
    """Behind a gap or an articulated joint. Applies where `Coverage.joints` has any."""
    has_gaps: bool
    rigid_layers: tuple[str, ...]

    @property
    def too_rigid(self) -> bool:
        """The article allows any sensible number of flexible layers, but one rigid one."""
        return len(self.rigid_layers) > 1


def layer_of(material: ArmorMaterial, name: str = "", *, articulated: bool = False) -> Layer:
    return Layer(name or material.name, material.protection, material.construction, articulated)


def stack(layers: Sequence[Layer], working: Working) -> Stack:
    protection = _combined([layer.protection for layer in layers])
    formula = "best PD and summed DR of " + ", ".join(["{} {}"] * len(layers))
    for threat, rating in protection.items() if layers else ():
        inputs = (value for layer in layers for value in (layer.name, layer.protection[threat]))
        working.note(f"Against {threat}", rating, formula, *inputs)
    closed = [it for it in layers if it.construction is not Construction.PLATES or it.articulated]
    at_joints = _combined([_at_joint(layer) for layer in closed])
    rigid = tuple(it.name for it in layers if it.construction is not Construction.FLEXIBLE)
    return Stack(protection, at_joints, has_gaps=len(closed) < len(layers), rigid_layers=rigid)


def _combined(layers: Sequence[Mapping[Threat, Rating]]) -> dict[Threat, Rating]:
    return {
        threat: Rating(
            pd=max((layer[threat].pd for layer in layers), default=0),
            hard=sum(layer[threat].hard for layer in layers),
            soft=sum(layer[threat].soft for layer in layers),
        )
        for threat in Threat
    }


def _at_joint(layer: Layer) -> Mapping[Threat, Rating]:
    """Articulated plates lose 1 DR, which we take from the hard part."""
    if layer.construction is not Construction.PLATES:
        return layer.protection
    return {
        threat: rating._replace(hard=max(rating.hard - 1, 0))
        for threat, rating in layer.protection.items()
    }
