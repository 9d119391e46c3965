"""From wares to a library's entries."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from glaive_gcs.assess.armory.armory import Armory, Entry, Ware
from glaive_gcs.assess.armory.sizing import Sized, in_ratings, pinned, resized, weighing
from glaive_gcs.assess.assessment import Skipped
from glaive_gcs.catalog.profile import Basis, Kind, Profile, Skip, Use
from glaive_gcs.model.item import Item

NOT_ARMS = "neither attacks nor protects"
MADE_TO_ORDER = "its DR is chosen among modifiers, which only an .eqp can offer"

_SHELVES = {
    Kind.WEAPON: "Weapons",
    Kind.SLING: "Slings",
    Kind.BOW: "Bows",
    Kind.CROSSBOW: "Crossbows",
    Kind.SHIELD: "Shields",
    Kind.ARMOR: "Armor",
}


def stocked(
    armory: Armory, wares: Iterable[Ware], size_modifier: int = 0, *, with_modifiers: bool = False
) -> Armory:
    """`armory` with the entries for `wares`, remade for `size_modifier` unless that is 0.

    `with_modifiers` says that the library will offer each item's modifiers to its reader.
    """
    assessor = armory.assessor
    entries: list[Entry] = []
    left_out: list[Skipped] = []
    for ware in wares:
        item = ware.item
        if not (item.modes or item.protection):
            left_out.append(Skipped(item, NOT_ARMS))
            continue
        if ware.made_to_order and not with_modifiers:
            left_out.append(Skipped(item, MADE_TO_ORDER))
            continue
        override = ware.override or assessor.campaign.item_override(ware.owner, item)
        profile = assessor.catalog.profile(item, ware.owner_sm, override)
        if reason := _why_left_out(item, profile):
            left_out.append(Skipped(item, reason))
        else:
            entries += _entries(armory, ware, profile, size_modifier)
    order = list(_SHELVES)
    entries.sort(key=lambda entry: order.index(entry.assessed.profile.kind))
    return armory._replace(entries=entries, left_out=left_out)


def _why_left_out(item: Item, profile: Profile) -> str | None:
    computed = any(isinstance(use, Use) for use in profile.uses)
    if computed or item.protection or profile.kind is Kind.SHIELD:
        return None
    return next(use.reason for use in profile.uses if isinstance(use, Skip))


def _entries(armory: Armory, ware: Ware, profile: Profile, size_modifier: int) -> Iterator[Entry]:
    sized = resized(ware, profile, size_modifier or None)
    if sized.override.length is None and _could_shift(armory, sized, profile):
        sized = _with_settled_build(armory, sized, profile)
    shelf = _shelf(ware, profile)
    if profile.kind in (Kind.BOW, Kind.CROSSBOW) and not (ware.one_rating and profile.rated_st):
        for rated in in_ratings(sized, profile, armory.bearer):
            yield _entry(armory, ware, rated, (*shelf, sized.item.name))
    else:
        yield _entry(armory, ware, sized, shelf)


def _could_shift(armory: Armory, sized: Sized, profile: Profile) -> bool:
    """An inferred build follows weight, and a name may fit another pattern in a giant's hands."""
    if profile.basis is Basis.INFERRED:
        return True
    if not sized.item.modes:
        return False
    catalog = armory.assessor.catalog
    in_other_hands = (catalog.profile(sized.item, size, sized.override) for size in (-1, 1))
    return any(other.pattern != profile.pattern for other in in_other_hands)


def _with_settled_build(armory: Armory, sized: Sized, profile: Profile) -> Sized:
    """With its build pinned in the override, as a script cannot follow one that shifts.

    It stays unpinned if our estimated length would then cost a two-handed attack some skill.
    """
    settled = sized._replace(override=pinned(sized.override, profile))
    trial = armory.assessor.assess_item(sized.item, armory.bearer, settled.override)
    return sized if any("short-weapon" in mode.stats.special for mode in trial.modes) else settled


def _entry(armory: Armory, ware: Ware, sized: Sized, shelf: tuple[str, ...]) -> Entry:
    item, override = _with_skill(sized.item, armory), sized.override
    if item.name != ware.item.name and armory.assessor.campaign.item_entries:
        # On a sheet, the campaign's table for the new name will lie under the entry's own data.
        under = armory.assessor.campaign.item_override("", Item(item.name))
        override = override.laid_over(under)
    assessed = armory.assessor.assess_item(item, armory.bearer, override)
    if (weight_lb := assessed.profile.weight_lb) and weight_lb != item.weight_lb:
        # A forged item lists its new weight, and says so, or a sheet would forge it again.
        item = weighing(item, weight_lb)
        override = replace(override, weight=item.weight_lb if assessed.workmanship else None)
        assessed = armory.assessor.assess_item(item, armory.bearer, override)
    return Entry(ware, item, override, assessed, shelf, Fraction(sized.scale))


def _with_skill(item: Item, armory: Armory) -> Item:
    character = armory.bearer.character
    if not (character.skills or any(mode.skill_level for mode in item.modes)):
        return item
    levels = (
        max(filter(None, map(character.skill_level, mode.skills)), default=None)
        for mode in item.modes
    )
    modes = zip(item.modes, levels, strict=True)
    return replace(item, modes=tuple(replace(mode, skill_level=level) for mode, level in modes))


def _shelf(ware: Ware, profile: Profile) -> tuple[str, ...]:
    if ware.shelved:
        return ware.shelf
    within = ware.shelf
    if not within and profile.kind is Kind.WEAPON:
        modes = zip(ware.item.modes, profile.uses, strict=False)
        skills = (mode.skills[:1] for mode, use in modes if isinstance(use, Use) and mode.skills)
        within = next(skills, ())
    top = _SHELVES[profile.kind]
    return (top, *within[1:]) if within[:1] == (top,) else (top, *within)
