"""What goes into a library, and what comes out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem, Fighter, Skipped
from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.assess.attacks import attack_stats
from glaive_gcs.core.assess.strength import plain_character
from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.model.grant import total_of
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.armor import HUMAN_CUT, Cut
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.stats import Flight
from glaive_gcs.formats.gcs import physique
from glaive_gcs.formats.gcs.fields import MalformedError, Row, number, table
from glaive_gcs.jobs.annotate.live import Figures, figures_of, unaided
from glaive_gcs.jobs.design.price import ESTIMATED, Estimate
from glaive_gcs.views.phrases import hindrance_text

_STRONGER = (2, 3, 5)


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
        lines = [line for result in self.assessed.house_results for line in result.lines]
        armor = self.assessed.armor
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

    def with_archer_for(self, entry: Entry) -> tuple["Library", Entry]:
        """A live bow is shown at its rating, and a crossbow for someone who can shoot it."""
        profile, st = entry.assessed.profile, self.fighter.character.striking_st
        if not (self.live and profile.rated_st):
            return self, entry
        rating = ceil(profile.rated_st)
        first = rating if profile.kind is Kind.BOW else st
        for tried in (first, *self._stronger_than(first, rating)):
            someone = self._someone(tried)
            assessed = self.assessor.assess_item(entry.item, someone, entry.override)
            if any(mode.stats.flight for mode in assessed.modes):
                return self._replace(fighter=someone), entry._replace(assessed=assessed)
        return self, entry

    def figures_of(self, entry: Entry) -> Iterator[Figures]:
        """A live entry that the stand-in cannot use has the range of someone strong enough."""
        for each in figures_of(entry.item, entry.assessed, self.fighter):
            lacks_range = self.live and each.mode.source.ranged and each.flight is None
            yield each._replace(flight=self._flight_if_stronger(each)) if lacks_range else each

    def _flight_if_stronger(self, figures: Figures) -> Flight | None:
        st, profile = self.fighter.character.striking_st, figures.assessed.profile
        mode = unaided(figures.mode.source, figures.item.modes[figures.position])
        for stronger in self._stronger_than(st, int(profile.rated_st or 0)):
            if flight := attack_stats(mode, figures.use, profile, self._someone(stronger)).flight:
                return flight
        return None

    @staticmethod
    def _stronger_than(st: int, rating: int) -> list[int]:
        return [each for each in (rating, *(st * factor for factor in _STRONGER)) if each > st]

    def _someone(self, st: int) -> Fighter:
        return self.assessor.fighter(plain_character(st, self.fighter.character.size_modifier))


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
