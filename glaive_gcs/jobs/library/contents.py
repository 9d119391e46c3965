"""What goes into a library, and what comes out."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem, Fighter, Skipped, house_lines
from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.model.grant import total_of
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.armor import HUMAN_CUT, Cut
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.formats.gcs import physique
from glaive_gcs.formats.gcs.fields import MalformedError, Row, number, table
from glaive_gcs.jobs.design.price import ESTIMATED, Estimate
from glaive_gcs.views.phrases import hindrance_text


class Ware(NamedTuple):
    """One item, as its source has it."""

    item: Item
    override: ItemOverride | None = None
    """If None, the campaign's corrections to the item apply."""
    shelf: tuple[str, ...] = ()
    """The headings that it stands under."""
    row: Row | None = None
    """The GCS row that it came from, for a writer to carry over what `Item` does not hold."""
    owner: str = ""
    owner_sm: int = 0
    one_rating: bool = False
    """It is one particular bow, so the library does not offer it in other strengths."""
    stock_known: bool = True
    """False for a mapping or a design, which has no stock damage."""
    shelved: bool = False
    """It comes from a library of ours, so `shelf` is already complete."""
    made_to_order: bool = False
    """Armor whose DR and weight all lie in modifiers that the player has yet to choose."""
    warnings: tuple[str, ...] = ()
    """What is doubtful in the file that it came from."""
    estimate: Estimate | None = None
    """Only a design brings its own. Other wares are priced from their profiles."""
    ordinary: str = ""
    """For a weapon that is listed as it is, with no GLAIVE figures: its attacks in a line."""

    @property
    def saved_price(self) -> Fraction:
        """The price that GCS last worked out, scripts and modifiers included."""
        try:
            return Fraction(number(table(self.row or {}, "calc"), "value"))
        except MalformedError:  # GCS recomputes this figure, so a malformed one is no fault.
            return Fraction(0)


class Entry(NamedTuple):
    """A ware as the library offers it. One bow may give an entry for each strength."""

    ware: Ware
    item: Item
    """As the library lists it, before any house rule."""
    override: ItemOverride
    """What must travel with the item for a sheet to give the same figures."""
    assessed: AssessedItem
    shelf: tuple[str, ...]
    cut: Cut = HUMAN_CUT
    """What the source's size and thickness were multiplied by."""

    @property
    def remarks(self) -> list[str]:
        """What is true whoever holds the item."""
        lines, armor = house_lines(self.assessed), self.assessed.armor
        hindrance = hindrance_text(armor.worn) if armor else ""
        return [hindrance, *lines] if hindrance else lines


class Library(NamedTuple):
    assessor: Assessor
    fighter: Fighter
    live: bool
    """No wielder was named, so `fighter` only stands in for whoever will hold each entry."""
    entries: Sequence[Entry] = ()
    left_out: Sequence[Skipped] = ()

    @property
    def wielder_label(self) -> str:
        return self.fighter.character.name or f"ST {self.fighter.character.striking_st}"

    @property
    def rules_name(self) -> str:
        return self.fighter.ruleset.name_with(self.assessor.campaign.house)


def defense_bonus(entry: Entry) -> Number:
    listed = physique.defense_bonus(dict(entry.ware.row or {}), entry.item.notes)
    return (listed or entry.item.shield_db or 0) + total_of(entry.assessed.item.lacking, "db")


def with_estimate(item: Item, dollars: Fraction) -> Item:
    notes = item.notes if is_estimated(item) else "; ".join(filter(None, (item.notes, ESTIMATED)))
    return replace(item, cost=dollars, notes=notes)


def is_estimated(item: Item) -> bool:
    return ESTIMATED in item.notes


def full_price(entry: Entry) -> Fraction:
    """The price with the modifiers that its source has on, such as Fine. 0 if it has none."""
    listed, saved, cost = entry.ware.item.cost, entry.ware.saved_price, entry.item.cost
    if listed and saved and cost:
        return saved * cost / listed
    return cost or saved * entry.cut.bulk
