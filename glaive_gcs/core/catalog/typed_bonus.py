"""A bonus that someone has typed into a known weapon's damage, as in the `sw+4` of a +3 sword."""

import re
from collections.abc import Sequence

from glaive_gcs.core.catalog import skills
from glaive_gcs.core.catalog.figures import AttackNumbers, Printing, pages_in, printings_of
from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.catalog.profile import size_hints
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.injury import DamageType

_SAME_WEIGHT = 1.27
"""A weapon that outweighs every book's by more than this is a bigger one, and so hits harder."""
_GIANT_WEIGHT = 2
_AS_MODIFIER = "if it is a bonus, make it a modifier"
PLUS = re.compile(r"(?<!SM )(?<!SM)\+([0-9]{1,3})\b", re.IGNORECASE)
_SIGNED = re.compile(r"(?<!SM )(?<!SM)(?:\+|(?<=[ (])-)[0-9]{1,3}\b", re.IGNORECASE)

_SHARP = (DamageType.CUTTING, DamageType.IMPALING)
_Adds = Sequence[tuple[AttackMode, int]]


def typed_bonus(item: Item, modes: list[AttackMode], name: str, quality: int) -> tuple[int, str]:
    """The bonus, or else any warning, for the `modes` of the weapon that the books call `name`.

    `quality` is the bonus that its own name gives, which may have been typed in as well.
    """
    printings = printings_of(name)
    printed = [attack for printing in printings for attack in printing.attacks]
    alike = (mode for mode in modes if _alike(mode, printed))
    adds = [(it, int(it.listed_mean) - quality * (it.damage_kind in _SHARP)) for it in alike]
    # A bare `sw` with no minimum ST is a design, and a knife's would exceed the books'.
    has_figures = any(mode.has_stock and (mode.listed_mean or mode.min_st) for mode, _ in adds)
    if not has_figures or any(mode.listed_damage and mode.listed_damage.number for mode in modes):
        return 0, ""
    if named := _named_bonus(item, adds, printed):
        return named, ""
    over = [_excess(mode, add, printed) for mode, add in adds]
    is_short = all(add < min(each.mean for each in _alike(mode, printed)) for mode, add in adds)
    is_short = is_short and over[0] != -quality  # That is the books' add, with no quality typed in.
    if is_short and len(over) > 1 and len(set(over)) == 1 and _weight_ratio(item, printings) == 1:
        return 0, f"the {over[0]} in its damage is not counted; {_AS_MODIFIER}"
    if max(over) <= 0 or size_hints(item, 0).larger or _is_another_books(item, name, printings):
        return 0, ""
    amount = _even_excess(adds, printed, printings)
    if (heavier := _weight_ratio(item, printings)) > _SAME_WEIGHT:
        doubt = f"the +{amount} in its damage is put down to its weight; {_AS_MODIFIER}"
        return 0, doubt if amount and heavier < _GIANT_WEIGHT else ""
    # A sheet that leaves out a † has a two-handed add that is no bonus.
    if amount and any(add > max(e.mean for e in _alike(mode, printed)) for mode, add in adds):
        return amount, ""
    extras = (
        f"+{excess} on {(mode.usage or str(mode.st_damage))[:40]!r}"
        for (mode, _), excess in zip(adds, over, strict=True)
        if excess > 0
    )
    return 0, (
        f"its damage exceeds the books' {name} by {', '.join(dict.fromkeys(extras))}, "
        f"which is left out as no even bonus on all its attacks; {_AS_MODIFIER}"
    )


def unclaimed_bonus(item: Item) -> str:
    """A warning for a bonus in the name of a weapon that no book has, if nothing grants it."""
    named = _SIGNED.search(item.name)
    if not named or any(mode.damage_bonuses for mode in item.modes):
        return ""
    return f"the {named[0]} in its name is not counted; {_AS_MODIFIER}"


def _named_bonus(item: Item, adds: _Adds, printed: Sequence[AttackNumbers]) -> int:
    """The 3 of `Great Axe +3`, if every attack has that on top of some book's add."""

    def is_stock_less(amount: int) -> bool:
        return all(add - amount in {e.mean for e in _alike(mode, printed)} for mode, add in adds)

    plus = _SIGNED.search(item.name)
    # If the adds are a book's as they stand, a modifier may already give what the name says.
    return int(plus[0]) if plus and is_stock_less(int(plus[0])) and not is_stock_less(0) else 0


def _even_excess(
    adds: _Adds, printed: Sequence[AttackNumbers], printings: Sequence[Printing]
) -> int:
    """Over all the books, or else over the one that it was copied from. 0 if there is none."""
    for attacks in (printed, *(printing.attacks for printing in printings)):
        if all(_alike(mode, attacks) for mode, _ in adds):
            over = {_excess(mode, add, attacks) for mode, add in adds}
            if len(over) == 1:
                return max(*over, 0)
    return 0


def _alike(mode: AttackMode, attacks: Sequence[AttackNumbers]) -> list[AttackNumbers]:
    """Those with its stroke. A blade that no book throws is thrown as it thrusts or swings."""
    stroke = [each for each in attacks if each.st_damage == mode.st_damage]
    return [each for each in stroke if each.ranged == mode.ranged] or stroke * mode.ranged


def _excess(mode: AttackMode, add: int, attacks: Sequence[AttackNumbers]) -> int:
    """Over the attack that is most like it, in grip, damage type and skill."""
    skill = skills.skill_of(mode)
    two_handed = mode.two_handed or bool(skill and skill.two_handed)

    def likeness(each: AttackNumbers) -> tuple[bool, bool, bool, float]:
        same = each.two_handed == two_handed, each.damage == mode.damage_kind
        return *same, each.weapon_skill is skill, each.mean

    return add - int(max(_alike(mode, attacks), key=likeness).mean)


def _weight_ratio(item: Item, printings: Sequence[Printing]) -> float:
    most_lb = max(printing.weight_lb for printing in printings)
    return max(item.listed_weight_lb or 0, item.weight_lb or 0) / (most_lb or 1e-9)


def _is_another_books(item: Item, name: str, printings: Sequence[Printing]) -> bool:
    """An alias with a page of its own is a kindred weapon, whose add is its own too."""
    pages = pages_in(item.page)
    is_elsewhere = pages and all(pages.isdisjoint(printing.pages) for printing in printings)
    return bool(is_elsewhere) and not bears_name(item, name)


def bears_name(item: Item, name: str) -> bool:
    return set(words_of(item.name)).issuperset(words_of(name))
