"""An item's attacks as rows for whoever comes to hold it, in a template or a library.

Their scripts follow any wielder. The columns that no script can fill are for a stand-in.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import ceil

from glaive_gcs.core.assess.assessment import AssessedItem, Fighter
from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.assess.strength import plain_character
from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.model.annotation import AttackRow, WeaponRows
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.model.live import Written
from glaive_gcs.core.rules.damage import can_exceed_limit, limit_text
from glaive_gcs.jobs.annotate.live import (
    Figures,
    figures_of,
    house_remarks,
    live_attack,
    live_row,
    written_in,
)
from glaive_gcs.jobs.annotate.wording import figures_line, label_of

_STRONGER = (2, 3, 5)


def for_anyone(
    assessor: Assessor,
    fighter: Fighter,
    item: Item,
    assessed: AssessedItem,
    override: ItemOverride | None = None,
) -> WeaponRows:
    """`assessed` is the listed `item`, under `override`, in the hands of the stand-in `fighter`."""
    holders = partial(stand_ins, assessor, fighter, item, assessed, override)
    archers = (each for each in holders() if any(mode.stats.flight for mode in each[1].modes))
    holder = next(archers, None) if assessed.profile.rated_st else None
    weapon, rows = in_hands(item, *holder or (fighter, assessed)), []
    for place, row in enumerate(weapon.rows):
        flights = (each.modes[place].stats.flight for _, each in holders())
        lacks_range = item.modes[row.position].ranged and row.flight is None
        flight = next(filter(None, flights), None) if lacks_range else row.flight
        rows.append(row._replace(flight=flight, skill_penalty=0))
    return weapon._replace(rows=tuple(rows))


def stand_ins(
    assessor: Assessor,
    fighter: Fighter,
    item: Item,
    assessed: AssessedItem,
    override: ItemOverride | None,
) -> Iterator[tuple[Fighter, AssessedItem]]:
    """The item in ever stronger hands: from the fighter's, or for a bow from its rated ST."""
    character, rating = fighter.character, ceil(assessed.profile.rated_st or 0)
    least = rating if rating and assessed.profile.kind is Kind.BOW else character.striking_st
    for st in (least, *(it for it in (rating, *(least * n for n in _STRONGER)) if it > least)):
        if st == character.striking_st:
            yield fighter, assessed
        else:
            someone = assessor.fighter(plain_character(st, character.size_modifier))
            yield someone, assessor.assess_item(item, someone, override)


def beyond_a_script(assessor: Assessor, overrides: Iterable[ItemOverride]) -> Iterator[str]:
    """What these rules and items do that a script for any wielder cannot follow."""
    yield from (rule.not_live for rule in assessor.house_rules if rule.not_live)
    if assessor.campaign.character_entries:
        yield "the campaign's corrections to characters"
    if any((each.hands or 2) > 2 for each in overrides):
        yield "more than two hands on a weapon"


def in_hands(item: Item, fighter: Fighter, assessed: AssessedItem) -> WeaponRows:
    """With the figures and the skill penalty of this fighter."""
    attacks = list(figures_of(item, assessed, fighter))
    rows = tuple(_row(each, fighter) for each in attacks)
    return WeaponRows(item.key, rows, unheld=line_for(fighter, attacks))


def line_for(fighter: Fighter, attacks: Sequence[Figures]) -> str:
    """`GLAIVE for ST 10: Wield ST 9; sw 1d+2 (ready 0 s); reach 1`. Empty for punches and kicks."""
    wielded = [each.stats for each in attacks if not (each.is_unarmed or each.drops_a_percentage)]
    whom = fighter.character.name or f"ST {fighter.character.striking_st}"
    return f"GLAIVE for {whom}: {figures_line(wielded, fighter.ruleset.edition)}" if wielded else ""


def _row(figures: Figures, fighter: Fighter) -> AttackRow:
    stats, remarks = figures.stats, house_remarks(figures.mode)
    # Foundry sees only the row. The script is for a wielder whose dice pass the limit later.
    if is_limited := can_exceed_limit(figures.mode.stats):
        remarks.append(f"impaling limit {limit_text(stats)}")
    live = live_attack(figures, fighter, for_anyone=True)
    return live_row(figures, live, "; ".join(remarks))._replace(
        position=figures.position,
        written=Written() if is_limited else written_in(figures),
        label="" if figures.is_unarmed else label_of(stats),
    )
