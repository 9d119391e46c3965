"""An entry's attacks, as a program that applies the item's own bonuses must be given them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from glaive_gcs.assess.assessment import AssessedMode
from glaive_gcs.assess.attacks import attack_stats, handling_of
from glaive_gcs.assess.strength import plain_character
from glaive_gcs.catalog.profile import Profile, Use
from glaive_gcs.libraries.contents import Entry, Library
from glaive_gcs.model.attack import AttackMode
from glaive_gcs.rules.bonus import Bonus
from glaive_gcs.rules.stats import AttackStats, Flight
from glaive_gcs.rules.weapon import Handling

_STRONGER = (2, 3, 5)


class Figures(NamedTuple):
    position: int
    """Among all the item's attacks, those that keep their stock figures included."""
    mode: AssessedMode
    use: Use
    handling: Handling
    stats: AttackStats
    """Without the bonuses that the item and its modifiers grant."""
    flight: Flight | None
    """For a live entry that the stand-in cannot use, that of someone strong enough."""


def figures_of(entry: Entry, library: Library) -> Iterator[Figures]:
    profile, modes = entry.assessed.profile, iter(entry.assessed.modes)
    for position, (listed, use) in enumerate(zip(entry.item.modes, profile.uses, strict=True)):
        if not isinstance(use, Use):
            continue
        mode = next(modes)
        source, stats = _unaided(mode.source, listed), mode.stats
        if source is not mode.source:
            plain = attack_stats(source, use, profile, library.fighter)
            stats = replace(stats, damage=stats.damage and plain.damage, flight=plain.flight)
        flight = stats.flight
        if library.live and listed.ranged and flight is None:
            flight = _flight_if_stronger(source, use, profile, library)
        yield Figures(position, mode, use, handling_of(source, use, profile), stats, flight)


def _unaided(final: AttackMode, listed: AttackMode) -> AttackMode:
    """`final` without the bonuses that the item lists.

    They are cancelled and not removed, since a house rule may have topped them up or replaced them.
    """

    def less(bonuses: tuple[Bonus, ...], own: tuple[Bonus, ...]) -> tuple[Bonus, ...]:
        return (*bonuses, *(bonus._replace(amount=-bonus.amount) for bonus in own))

    ranges = listed.half_range_bonuses or listed.max_range_bonuses
    if not (listed.damage_bonuses or listed.accuracy_bonuses or ranges):
        return final
    return replace(
        final,
        damage_bonuses=less(final.damage_bonuses, listed.damage_bonuses),
        accuracy_bonuses=less(final.accuracy_bonuses, listed.accuracy_bonuses),
        half_range_bonuses=less(final.half_range_bonuses, listed.half_range_bonuses),
        max_range_bonuses=less(final.max_range_bonuses, listed.max_range_bonuses),
    )


def _flight_if_stronger(
    mode: AttackMode, use: Use, profile: Profile, library: Library
) -> Flight | None:
    stand_in = library.fighter.character
    st, size_modifier = stand_in.striking_st, stand_in.size_modifier
    for stronger in (int(profile.rated_st or 0), *(st * factor for factor in _STRONGER)):
        if stronger > st:
            someone = library.assessor.fighter(plain_character(stronger, size_modifier))
            if flight := attack_stats(mode, use, profile, someone).flight:
                return flight
    return None
