"""An item's attacks as rows for whoever comes to hold it, in a template or a library.

Their scripts follow any wielder. The columns that no script can fill are for a stand-in.
"""

from collections.abc import Iterator, Sequence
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
    attack_row,
    figures_of,
    house_remarks,
    live_attack,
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
    character, rating = fighter.character, ceil(assessed.profile.rated_st or 0)
    st = rating if rating and assessed.profile.kind is Kind.BOW else character.striking_st

    def stand_ins() -> Iterator[tuple[Fighter, AssessedItem]]:
        """A bow's is of its rated ST. Ever stronger ones follow."""
        for tried in (st, *(it for it in (rating, *(st * n for n in _STRONGER)) if it > st)):
            if tried == character.striking_st:
                yield fighter, assessed
            else:
                someone = assessor.fighter(plain_character(tried, character.size_modifier))
                yield someone, assessor.assess_item(item, someone, override)

    def can_shoot(pair: tuple[Fighter, AssessedItem]) -> bool:
        return any(mode.stats.flight for mode in pair[1].modes)

    holder, held = next(filter(can_shoot, stand_ins() if rating else ()), (fighter, assessed))
    attacks, rows = list(figures_of(item, held, holder)), []
    for place, figures in enumerate(attacks):
        row = _row(figures, holder)
        if figures.mode.source.ranged and row.flight is None:
            flights = (each.modes[place].stats.flight for _, each in stand_ins())
            row = row._replace(flight=next(filter(None, flights), None))
        rows.append(row)
    return WeaponRows(item.key, tuple(rows), unheld=line_for(holder, attacks))


def line_for(fighter: Fighter, attacks: Sequence[Figures]) -> str:
    """`GLAIVE for ST 10: Wield ST 9; sw 1d+2 (ready 0 s); reach 1`. Empty for punches and kicks."""
    wielded = [each.stats for each in attacks if not each.is_unarmed]
    whom = fighter.character.name or f"ST {fighter.character.striking_st}"
    return f"GLAIVE for {whom}: {figures_line(wielded, fighter.ruleset.edition)}" if wielded else ""


def _row(figures: Figures, fighter: Fighter) -> AttackRow:
    stats, remarks = figures.stats, house_remarks(figures.mode)
    # Foundry sees only the row. The script is for a wielder whose dice pass the limit later.
    if is_limited := can_exceed_limit(figures.mode.stats):
        remarks.append(f"impaling limit {limit_text(stats)}")
    live = live_attack(figures, fighter, for_anyone=True)
    return attack_row(figures.mode, figures.mode.source.usage, "; ".join(remarks))._replace(
        skill_penalty=0,
        live=None if figures.drops_a_percentage else live,
        script_dice=stats.damage.dice if stats.usable and stats.damage else None,
        written=Written() if is_limited else written_in(figures),
        label="" if figures.is_unarmed else label_of(stats),
    )
