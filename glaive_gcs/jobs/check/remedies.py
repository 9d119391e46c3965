"""Changes that would clear a finding. Each is tried under the rules before it is offered."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.progressions import basic_lift
from glaive_gcs.core.rules.weapon import Grip
from glaive_gcs.core.text.advice import quoted
from glaive_gcs.jobs.check.inspection import Subject

_MOST_ST_TO_SUGGEST = 3


class Remedies(NamedTuple):
    """Changes to try on one item. Each method words one, or gives None if it would not help."""

    subject: Subject
    assessed: AssessedItem
    cured: Callable[[AssessedItem], bool]

    def for_weight(self, effect: str) -> str:
        """The remedy for a weapon that is too heavy."""
        return remedy([self.two_hands(), self.lighter(), self.stronger()], effect)

    def for_draw(self, effect: str) -> str:
        """The remedy for a bow that is too strong."""
        return remedy([self.weaker_bow(), self.stronger()], effect)

    def two_hands(self) -> str | None:
        assessed = self.assessed
        if assessed.profile.kind is not Kind.WEAPON or assessed.profile.override.grip:
            return None
        # The rules charge for two hands on a short weapon, which would be no remedy.
        held = self.subject.overridden(assessed, grip=Grip.TWO_HAND)
        awkward = any({"short-weapon", "short-hilt"} & {*mode.stats.special} for mode in held.modes)
        return "two hands" if not awkward and self.cured(held) else None

    def lighter(self) -> str | None:
        weight = self.assessed.profile.weight_lb or 0
        most = self._first("weight", _round_weights_below(weight)) if weight > 0 else None
        return None if most is None else f"{format_number(most, 4)} lb or less"

    def stronger(self) -> str | None:
        character, assessor = self.subject.character, self.subject.assessor
        item = self.subject.on_sheet(self.assessed)
        for st in range(character.lifting_st + 1, character.lifting_st + _MOST_ST_TO_SUGGEST + 1):
            lift = basic_lift(st, character.progression)
            fighter = assessor.fighter(replace(character, lifting_st=st, basic_lift_lb=lift))
            if self.cured(assessor.assess_item(item, fighter)):
                return f"Lifting ST {st}"
        return None

    def weaker_bow(self) -> str | None:
        most = self._first("bow_st", range(ceil(self.assessed.profile.rated_st or 0), 0, -1))
        return None if most is None else f"a bow rated ST {most} or less"

    def stronger_bow(self) -> str | None:
        ratings = range(1, 2 * self.subject.character.lifting_st + 1)
        least = self._first("bow_st", ratings)
        return None if least is None else f"a bow rated ST {least} or more"

    def longer(self) -> str | None:
        half_feet = range(1, ceil(8 * (self.assessed.profile.length_ft or 0)) + 1)
        least = self._first("length", half_feet, unit=Fraction(1, 2))
        return None if least is None else f"a length of {format_number(least)} ft"

    def _first(self, key: str, values: Sequence[Number], unit: Number = 1) -> Number | None:
        """`values` run from those that do not cure to those that do."""

        def cures(value: Number) -> bool:
            changes = {key: Fraction(value * unit)}
            return self.cured(self.subject.overridden(self.assessed, **changes))

        index = bisect_left(values, True, key=cures)
        return values[index] * unit if index < len(values) else None


def remedy(changes: Iterable[str | None], effect: str) -> str:
    """`two hands, or 4.5 lb or less, would remove the -2`."""
    found = [change for change in changes if change]
    if not found:
        return "unequip it, or replace it"
    return f"{', or '.join(found)}{',' if found[1:] else ''} would {effect}"


def on_item(name: str) -> str:
    """Where an item is corrected."""
    return spelled("`under [items.{}] in glaive.toml`").format(quoted(name))


def _round_weights_below(weight_lb: Number) -> list[Fraction]:
    """Downward, by quarter pounds for a sword and in proportion for other weights."""
    decade = Fraction(10) ** max(-3, floor(log10(weight_lb)))
    step = decade / 4 if decade == 1 else decade / 10 if decade < 1 else decade / 20
    return [step * count for count in range(ceil(weight_lb / step) - 1, 0, -1)]
