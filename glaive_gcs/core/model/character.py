"""A character, reduced to what the rules need."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.core.model.annotation import CarriedRules, Style
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.progressions import Progression


class Trait(NamedTuple):
    name: str
    levels: Number = 0
    points: Number | None = None
    key: int = 0
    """Unique within a document, like an item's."""
    level_cost: Number = 0
    """Before modifiers; 0 if the sheet does not say."""
    raises_st: bool = False
    """The character's ST scores already hold a bonus from it."""


class Skill(NamedTuple):
    name: str
    specialty: str = ""
    level: int | None = None


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    st: Number
    striking_st: int
    lifting_st: int
    throwing_st: int
    basic_lift_lb: Fraction
    """Basic Lift when rested: fatigue does not lower it."""
    size_modifier: int = 0
    progression: Progression = Progression.BASIC_SET
    dx: Number | None = None
    height_ft: Fraction | None = None
    body_weight_lb: Fraction | None = None
    arms: int = 2
    hit_locations: tuple[str, ...] = ()
    """The ids in the sheet's body plan; empty for the stock humanoid."""
    items: tuple[Item, ...] = ()
    """Whatever attacks or protects, equipped or not, in sheet order; natural attacks last."""
    gear_names: tuple[str, ...] = ()
    """The names of all that is equipped, whether or not it attacks or protects."""
    trinkets: tuple[Item, ...] = ()
    """Equipped gear that may have powers, but neither attacks nor protects. It has no key."""
    traits: tuple[Trait, ...] = ()
    """Enabled ones only."""
    skills: tuple[Skill, ...] = ()
    inner_locations: Mapping[str, str] = field(default_factory=dict)
    """Each location of a sub-table, and the one that it lies in, whose armor it shares."""
    torso_covers_vitals: bool = False
    """In GCA and in GCS before 4.30, DR on the torso protects the vitals without saying so."""
    natural_dr: Mapping[str, Number] = field(default_factory=dict)
    """General DR by location from the body plan and traits, without equipment."""
    natural_dr_by_type: Mapping[str, Mapping[str, Number]] = field(default_factory=dict)
    """Location, then what it is against, to the adjustment of that location's natural DR."""
    stored_digest: str | None = None
    """The digest in the sheet's annotation, if it has one."""
    carried: CarriedRules | None = None
    faults: tuple[str, ...] = ()
    """One for each trait, skill or spell that could not be read. They are among `warnings` too."""
    style: Style = Style.PLAIN
    """How it was annotated, which later annotations keep."""
    warnings: tuple[str, ...] = ()
    """Whatever the reader had to assume or could not evaluate."""
    is_stand_in: bool = False
    """The items are those of a template or a library, and are for whoever comes to hold them."""

    @property
    def is_annotated(self) -> bool:
        digests = (self.stored_digest, *(item.stored_digest for item in self.items))
        return any(digest is not None for digest in digests)

    @property
    def holds_ours(self) -> bool:
        """An annotation, or gear with our figures from a library or from another sheet."""
        return self.is_annotated or any(item.is_entry or item.is_converted for item in self.items)

    def trait(self, name: str) -> Trait | None:
        return next(self.traits_called(name), None)

    def traits_called(self, name: str) -> Iterator[Trait]:
        """With or without a qualifier after `name`."""
        wanted = name.casefold()
        for trait in self.traits:
            found = trait.name.casefold()
            if found.startswith(wanted) and not found[len(wanted) : len(wanted) + 1].isalpha():
                yield trait

    def skill_level(self, name: str) -> int | None:
        """The best level in `name`, whatever the specialty."""
        wanted = name.casefold()
        levels = (skill.level for skill in self.skills if skill.name.casefold() == wanted)
        return max((level for level in levels if level is not None), default=None)
