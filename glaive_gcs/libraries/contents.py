"""What goes into a library, and what comes out."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from glaive_gcs.assess.assessment import AssessedItem, Fighter, Skipped
from glaive_gcs.assess.assessor import Assessor
from glaive_gcs.catalog.overrides import ItemOverride
from glaive_gcs.model.item import Item


class Ware(NamedTuple):
    """One item, as its source has it."""

    item: Item
    override: ItemOverride | None = None
    """None takes whatever the campaign says about the item."""
    shelf: tuple[str, ...] = ()
    """The headings that it stands under."""
    row: Mapping[str, Any] | None = None
    """The GCS row that it came from, for a writer to carry over what `Item` does not hold."""
    owner: str = ""
    owner_sm: int = 0
    one_rating: bool = False
    """A particular bow, and not a model that is made in many strengths."""
    stock_known: bool = True
    """Mappings and designs have no stock damage."""
    shelved: bool = False
    """From a library of ours, so that `shelf` is already complete."""
    made_to_order: bool = False
    """Armor whose DR and weight all lie in modifiers that the player has yet to choose."""
    warnings: tuple[str, ...] = ()
    """What is doubtful in the file that it came from."""


class Entry(NamedTuple):
    ware: Ware
    item: Item
    """As the library lists it, before any house rule."""
    override: ItemOverride
    """What must travel with the item for a sheet to give the same figures."""
    assessed: AssessedItem
    shelf: tuple[str, ...]
    scale: Fraction = Fraction(1)
    """What the source's dimensions, and its DR, were multiplied by."""


class Library(NamedTuple):
    assessor: Assessor
    fighter: Fighter
    live: bool
    """No wielder was named, so `fighter` only stands in for whoever will hold each entry."""
    entries: Sequence[Entry] = ()
    left_out: Sequence[Skipped] = ()
