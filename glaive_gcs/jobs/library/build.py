"""From wares to a library's entries."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from glaive_gcs.core.assess.assessment import AssessedItem, Skipped
from glaive_gcs.core.campaign.stock import KEPT, keeping_stock
from glaive_gcs.core.catalog.names import rating_in
from glaive_gcs.core.catalog.profile import Basis, Kind, Profile, Skip, Use
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item, unreadable
from glaive_gcs.formats.gcs.fields import MalformedError
from glaive_gcs.formats.gcs.rows import holds
from glaive_gcs.jobs.library.contents import Entry, Library, Ware
from glaive_gcs.jobs.library.sizing import (
    Prices,
    Sized,
    fitted,
    in_ratings,
    pinned,
    priced,
    resized,
    weighing,
)

NOT_ARMS = "neither attacks nor protects"
MADE_TO_ORDER = "its DR is chosen among modifiers, which only an .eqp can offer"
MINI = "GLAIVE Mini"
STOCK_SHELF = "By the stock rules"
NO_SIZE = f"{MINI} has no rule for size; design it again at the new weight"
TOO_HEAVY = "too heavy for this wielder at any sensible weight"

_SHELVES = {
    Kind.WEAPON: "Weapons",
    Kind.SLING: "Slings",
    Kind.BOW: "Bows",
    Kind.CROSSBOW: "Crossbows",
    Kind.SHIELD: "Shields",
    Kind.ARMOR: "Armor",
    Kind.JEWELRY: "Jewelry",
}


def stocked(
    library: Library,
    wares: Iterable[Ware],
    size_modifier: int = 0,
    *,
    with_modifiers: bool = False,
    prices: Prices = "source",
    for_sale: bool = False,
    thickness: Fraction | None = None,
    to_fit: bool = False,
) -> Library:
    """`library` with the entries for `wares`, remade for `size_modifier` unless that is 0.

    `with_modifiers` says that the library will offer each item's modifiers to its reader.
    What is `for_sale` is listed even if GLAIVE has no figures for it: a shop still sells it.
    `to_fit` remakes everything for the size of the library's wielder, and weapons for their ST.
    """
    assessor = library.assessor
    size_modifier = library.fighter.character.size_modifier if to_fit else size_modifier
    entries: list[Entry] = []
    left_out: list[Skipped] = []
    for ware in wares:
        item = ware.item
        if not (item.modes or item.protection or item.is_jewelry):
            left_out.append(Skipped(item, "; ".join(item.warnings) or NOT_ARMS))
            continue
        if (ware.made_to_order and not with_modifiers) or (ware.ordinary and size_modifier):
            left_out.append(Skipped(item, NO_SIZE if ware.ordinary else MADE_TO_ORDER))
            continue
        if ware.ordinary:
            uses = (Skip(MINI),) * len(item.modes)
            profile = Profile(Kind.WEAPON, Basis.OVERRIDE, uses, weight_lb=item.weight_lb)
            entries.append(_as_it_is(ware, profile, prices, (_SHELVES[Kind.WEAPON], MINI)))
            continue
        override = ware.override or assessor.campaign.item_override(ware.owner, item)
        profile = assessor.catalog.profile(item, ware.owner_sm, override)
        if not ware.stock_known and (ware.override or ware.row):
            # A design has no stock figures to keep.
            item = replace(item, modes=tuple(replace(m, has_stock=False) for m in item.modes))
        profile = keeping_stock(item, profile, assessor.campaign.keep_stock)
        reason = _why_left_out(item, profile)
        if reason and for_sale and not size_modifier and profile.kind in _SHELVES:
            # The price formula knows bows and axes, but not grenades or nets.
            own = prices if reason == KEPT.reason else "source"
            entries.append(_as_it_is(ware, profile, own, (STOCK_SHELF,)))
        elif reason:
            left_out.append(Skipped(item, reason))
        else:
            ware, profile = _without_blank_attacks(ware._replace(item=item), profile)
            size = size_modifier if size_modifier or to_fit else None
            sized = _settled(
                library, resized(ware, profile, size, prices, thickness), profile, to_fit
            )
            made = fitted(ware, profile, sized, library) if to_fit else sized
            if made is None:
                left_out.append(Skipped(item, TOO_HEAVY))
            elif not (to_fit and _is_listed(made.item.name, ware, entries)):
                entries += _entries(library, ware, profile, made, one_rating=to_fit)
    order = list(_SHELVES)
    entries.sort(key=lambda it: (it.shelf == (STOCK_SHELF,), order.index(it.assessed.profile.kind)))
    return library._replace(entries=entries, left_out=left_out)


def without_culprit(library: Library, error: MalformedError) -> Library:
    """With the ware whose row holds the odd value moved from its entries to what is left out."""
    for ware in (entry.ware for entry in library.entries):
        if ware.row and (ware.row == error.row or holds({**ware.row, "children": []}, error)):
            skipped = Skipped(ware.item, unreadable(ware.item.name, 0, error.problem).fault)
            entries = [entry for entry in library.entries if entry.ware is not ware]
            return library._replace(entries=entries, left_out=[*library.left_out, skipped])
    raise error


def _as_it_is(ware: Ware, profile: Profile, prices: Prices, shelf: tuple[str, ...]) -> Entry:
    item = priced(ware, profile, prices)
    return Entry(ware, item, profile.override, AssessedItem(item, profile), shelf)


def _why_left_out(item: Item, profile: Profile) -> str | None:
    computed = any(isinstance(use, Use) for use in profile.uses)
    if computed or item.protection or profile.kind in (Kind.SHIELD, Kind.JEWELRY):
        return None
    return next(use.reason for use in profile.uses if isinstance(use, Skip))


def _without_blank_attacks(ware: Ware, profile: Profile) -> tuple[Ware, Profile]:
    """A mapping does not know the stock figures that the campaign keeps, so cannot list them."""
    if ware.stock_known or KEPT not in profile.uses:
        return ware, profile
    pairs = zip(ware.item.modes, profile.uses, strict=True)
    item = replace(ware.item, modes=tuple(mode for mode, use in pairs if use is not KEPT))
    uses = tuple(use for use in profile.uses if use is not KEPT)
    return ware._replace(item=item), replace(profile, uses=uses)


def _settled(library: Library, sized: Sized, profile: Profile, reweighed: bool) -> Sized:
    """A script cannot follow a build that shifts, so it is pinned."""
    if sized.override.length is None and (reweighed or _could_shift(library, sized, profile)):
        return sized._replace(override=pinned(sized.override, profile))
    return sized


def _is_listed(name: str, ware: Ware, entries: Iterable[Entry]) -> bool:
    """A bow that its source lists in many ratings is fitted only once."""
    same = (it for it in entries if (it.item.name, it.ware.shelf) == (name, ware.shelf))
    return bool(rating_in(ware.item.name)) and any(rating_in(it.ware.item.name) for it in same)


def _entries(
    library: Library, ware: Ware, profile: Profile, sized: Sized, *, one_rating: bool
) -> Iterator[Entry]:
    shelf = _shelf(ware, profile)
    one_rating = one_rating or bool(ware.one_rating and profile.rated_st)
    if profile.kind in (Kind.BOW, Kind.CROSSBOW) and not one_rating:
        for rated in in_ratings(sized, profile, library.fighter):
            yield _entry(library, ware, rated, (*shelf, sized.item.name))
    else:
        yield _entry(library, ware, sized, shelf)


def _could_shift(library: Library, sized: Sized, profile: Profile) -> bool:
    """An inferred build follows weight, and a name may fit another pattern in a giant's hands."""
    if profile.basis is Basis.INFERRED:
        return True
    if not sized.item.modes:
        return False
    catalog = library.assessor.catalog
    in_other_hands = (catalog.profile(sized.item, size, sized.override) for size in (-1, 1))
    return any(other.pattern != profile.pattern for other in in_other_hands)


def _entry(library: Library, ware: Ware, sized: Sized, shelf: tuple[str, ...]) -> Entry:
    item, override = _with_skill(sized.item, library.fighter.character), sized.override
    if item.name != ware.item.name and library.assessor.campaign.item_entries:
        # On a sheet, the campaign's table for the new name will lie under the entry's own data.
        under = library.assessor.campaign.item_override("", Item(item.name))
        override = override.laid_over(under)
    assessed = library.assessor.assess_item(item, library.fighter, override)
    if (weight_lb := assessed.profile.weight_lb) and weight_lb != item.weight_lb:
        item, override = weighing(item, weight_lb), replace(override, weight=None)
        # With its keys, as on a sheet, or a forged item would be lightened again.
        stored = replace(item, build=override.as_keys())
        assessed = library.assessor.assess_item(stored, library.fighter, override)
    return Entry(ware, item, override, assessed, shelf, sized.cut)


def _with_skill(item: Item, character: Character) -> Item:
    def at_their_level(mode: AttackMode) -> AttackMode:
        levels = filter(None, map(character.skill_level, mode.skills))
        return replace(mode, skill_level=max(levels, default=None))

    if not (character.skills or any(mode.skill_level for mode in item.modes)):
        return item
    return replace(item, modes=tuple(map(at_their_level, item.modes)))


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
