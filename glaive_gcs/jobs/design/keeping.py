"""Keeping what `design`, `forge` or `fit` has made: on a sheet, or in a library."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem
from glaive_gcs.jobs.design.attacks import suited
from glaive_gcs.jobs.design.blueprint import Design
from glaive_gcs.jobs.design.mini_rules import MiniWeapon
from glaive_gcs.jobs.design.request import ItemRequest


class Kept(NamedTuple):
    said: tuple[str, ...] = ()
    """A sentence on what was done to each file."""
    warnings: tuple[str, ...] = ()
    on_sheet: Sequence[AssessedItem] = ()
    """What was put on a sheet, as `show` finds it there."""

    def as_shown(self, designed: AssessedItem) -> AssessedItem:
        """On a sheet, the wielder's bonuses and the player's modifiers count too."""
        if not self.on_sheet:
            return designed
        found, ours = self.on_sheet[0], designed.profile
        origins = {**found.profile.origins, **ours.origins}
        return replace(found, profile=replace(found.profile, origins=origins, basis=ours.basis))


def keep(
    request: ItemRequest, made: Sequence[Design | MiniWeapon], decided: Mapping[str, Any] = {}
) -> Kept:
    """`decided` are the settings that the job chose, and that making it again must not change."""
    if not (request.onto or request.library):
        return Kept()
    from glaive_gcs.jobs.design.onto import put_on  # 40 ms, seldom needed
    from glaive_gcs.jobs.library.append import append_to
    from glaive_gcs.jobs.library.designs import design_ware, mini_ware

    values = {**request.given, **decided}
    holder = request.in_hands() if request.wielder else None
    wares = [
        design_ware(suited(it, values, holder)) if isinstance(it, Design) else mini_ware(it)
        for it in made
    ]
    library = request.library
    suit = f"{request.name}: " if request.name and wares[1:] else ""
    listed = (it._replace(item=replace(it.item, name=suit + it.item.name)) for it in wares)
    added = [append_to(library, request, ware, values) for ware in listed] if library else []
    kept = put_on(request, wares, values) if request.onto else Kept()
    return kept._replace(said=(*added, *kept.said))
