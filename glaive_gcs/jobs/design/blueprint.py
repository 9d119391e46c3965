"""What a design is asked to be, what it comes to, and how it is scaled on the way."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem, Fighter
from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.catalog.catalog import Catalog
from glaive_gcs.core.catalog.gear import OVERRIDE, Gear, ItemOverride, properties
from glaive_gcs.core.catalog.pattern import Pattern
from glaive_gcs.core.catalog.profile import Basis, Kind
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.jobs.design.price import Estimate, estimate_price

AS_GIVEN = "as given"

_GOLD_LB_PER_CUBIC_FT = 1200


@dataclass(frozen=True, slots=True)
class Blueprint(Gear):
    """Whatever is left out comes from the pattern, or else is what such gear usually has."""

    name: str | None = None
    pattern: Pattern | None = None
    """The pattern that `like` names."""

    @classmethod
    def of(cls, kind: str, given: Mapping[str, Any], catalog: Catalog) -> "Blueprint":
        """From a `name`, and those of the values that `design KIND` takes as properties of gear."""
        said: dict[str, Any] = {each.name: given.get(each.key) for each in properties(kind)}
        like = given.get("like")
        return cls(**said, name=given.get("name"), pattern=catalog.pattern(like) if like else None)

    def as_override(self) -> ItemOverride:
        """The same as an item's table in glaive.toml, but for the weight, which the item holds."""
        said = {each.name: getattr(self, each.name) for each in properties(OVERRIDE)}
        said |= {"like": self.pattern and self.pattern.name, "weight": None}
        return ItemOverride(**{name: each for name, each in said.items() if each is not False})


class Design(NamedTuple):
    item: Item
    override: ItemOverride
    """Its length, balance and the like, for which an `Item` has no field."""
    origins: Mapping[str, str]
    """Where each measurement came from, in place of the `Profile.origins` of a sheet's item."""
    scale: Number = 1
    """Its size beside the human's gear that it is modelled on."""
    estimate: Estimate | None = None

    def assessed(self, assessor: Assessor, fighter: Fighter) -> AssessedItem:
        override = replace(self.override, keep_stock=False)  # A design has none to keep.
        assessed = assessor.assess_item(self.item, fighter, override)
        origins = {**assessed.profile.origins, **self.origins}
        profile = replace(assessed.profile, origins=origins)
        # The override spells out its whole build, but most of that may be its pattern's.
        is_told = any(said.startswith(AS_GIVEN) for key, said in origins.items() if key != "weight")
        if override.like and not (is_told or override.thickness not in (None, self.scale)):
            profile = replace(profile, basis=Basis.MAPPING)
        return replace(assessed, profile=profile)

    def priced(self, catalog: Catalog, size_modifier: int) -> Estimate | None:
        """Its estimated price as ordinary gear, under no house rule."""
        profile = catalog.profile(self.item, size_modifier, self.override)
        like = catalog.find(self.override.like) if self.override.like else None
        return estimate_price(self.item, profile, self.scale, like)


class Size(NamedTuple):
    """How a design's measurements are scaled."""

    asked: Number | None = None
    """The `scale` setting, which multiplies every measurement, given or taken from a pattern."""
    wielder: Number = 1
    """The wielder's scale. If none was asked, it multiplies only what is taken from a pattern."""

    @property
    def of_pattern(self) -> Fraction:
        return Fraction(self.asked or self.wielder)

    def of_design(self, like: Pattern | None) -> Fraction:
        return self.of_pattern if like else Fraction(self.asked or 1)

    def length(self, given_ft: Number | None, human_ft: Number) -> Fraction:
        return Fraction(given_ft * (self.asked or 1)) if given_ft else human_ft * self.of_pattern

    def weight(self, given_lb: Number) -> Fraction:
        return Fraction(given_lb * (self.asked or 1) ** 3)


def origin_of_measure(
    value: Number, given: Number | None, usual: Number | None, source: str
) -> str:
    """Words for where `value` came from: it was `given`, or else is the `usual` one in `source`."""
    origin = AS_GIVEN if given else source
    return origin if value == (given or usual) else f"{origin}, scaled"


def design_kind(pattern: Pattern) -> str:
    """Which of the `DESIGNS` can start from this pattern."""
    if pattern.kind in (Kind.BOW, Kind.CROSSBOW):
        return "bow"
    return "armor" if pattern.kind in (Kind.ARMOR, Kind.SHIELD) else "weapon"


def require_possible(weight_lb: Number, length_ft: Number) -> None:
    if weight_lb > _GOLD_LB_PER_CUBIC_FT * length_ft**3:
        raise GlaiveError(
            f"nothing {format_number(length_ft)} ft long can weigh {format_number(weight_lb)} lb, "
            "not even a cube of gold; check the weight, the length and their units"
        )
