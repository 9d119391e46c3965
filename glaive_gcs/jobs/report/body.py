"""The picture of DR by location. The shapes themselves are in templates/shapes.svg."""

import tomllib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from glaive_gcs.core.assess.protection import Cover, adjustment, applies
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.views import phrases

_SHADES_UP_TO = (0, 2, 4, 7)
_KINDS = (DamageType.IMPALING, DamageType.BURNING, DamageType.CRUSHING, DamageType.CUTTING)
"""In the order of a converted sheet's hit location table."""

_FIGURES = tomllib.loads((files(__package__) / "assets" / "figures.toml").read_text("utf-8"))


class Part(NamedTuple):
    location: str
    dr: str
    natural: str
    """How much of it is the body's own, if any."""
    shade: int
    worn: bool
    callout: list[int] | None
    by_kind: str
    """`5/1/2/8`, where a house rule gives armor a DR for each kind of damage and they differ."""


class Diagram(NamedTuple):
    figure: str | None
    """The drawing's name; None for a body that we have no drawing of."""
    height: int
    drawn: list[Part]
    others: list[Part]
    totals: str
    """The DR of every location, in words."""
    sums: list[str]
    """The layers of each location whose DR comes from more than one thing."""


def diagram_of(cover: Mapping[str, Cover], plan: Sequence[str], *, by_kind: bool) -> Diagram:
    """No picture where there is nothing to see but a bare skull."""
    covered = {at: each for at, each in cover.items() if each.dr or each.by_type}
    by_type = {at: each.by_type for at, each in covered.items()}
    totals = (dr_by_kind if by_kind else phrases.dr_text)(
        {at: each.dr for at, each in covered.items()}, by_type
    )
    if not any(it.worn or it.by_type or (it.natural and at != "skull") for at, it in cover.items()):
        return Diagram(None, 0, [], [], totals, [])
    name = _figure_for(plan)
    figure: dict[str, Any] = _FIGURES[name] if name else {"height": 0, "callouts": {}}
    callouts = {at: spot for at, spot in figure["callouts"].items() if at in plan}
    drawn = [_part(at, cover[at], callout, by_kind) for at, callout in callouts.items()]
    others = [_part(at, each, None, by_kind) for at, each in cover.items() if at not in callouts]
    sums = [f"{each}, against impaling" if by_kind else each for each in _sums(cover)]
    return Diagram(name, figure["height"], drawn, others, totals, sums)


def dr_by_kind(dr: Mapping[str, Number], by_type: Mapping[str, Mapping[str, Number]]) -> str:
    """Such as `torso, vitals: DR imp 5, burn 1, cr 2, cut 8`, which leaves no sum to do."""
    places: dict[str, list[str]] = {}
    for location, general in dr.items():
        split = by_type.get(location, {})
        figures = _against_each(general, split)
        words = [
            f"{kind} {format_number(each)}" for kind, each in zip(_KINDS, figures, strict=True)
        ]
        words = words if len(set(figures)) > 1 else [format_number(figures[0])]
        others = (it for it in split if not any(applies(it, kind) for kind in _KINDS))
        words += (f"{against} {phrases.signed(split[against])}" for against in others)
        places.setdefault(", ".join(words), []).append(location)
    return "; ".join(f"{', '.join(where)}: DR {words}" for words, where in places.items())


def _against_each(general: Number, split: Mapping[str, Number]) -> list[Number]:
    return [max(general + adjustment(split, kind), 0) for kind in _KINDS]


def _figure_for(plan: Sequence[str]) -> str | None:
    """Picks the drawing by the body's locations, as a plan's name may be in any language."""
    parts = set(plan)
    if not {"face", "neck", "torso", "leg"} <= parts:
        return None
    if "arm" in parts:  # A centaur's plan has only hands, and a crab's only feet.
        return "person" if ("hand" in parts) == ("foot" in parts) else None
    # An insect has no tail, a spider no skull, and a bird no legs ahead of its torso.
    forelegs = plan.index("leg") < plan.index("torso")
    return "beast" if forelegs and {"skull", "tail"} <= parts else None


def _part(location: str, cover: Cover, callout: list[int] | None, by_kind: bool) -> Part:
    natural = format_number(cover.natural) if cover.natural else ""
    figures = _against_each(cover.dr, cover.by_type) if by_kind else [cover.dr]
    shade = bisect_left(_SHADES_UP_TO, figures[0] or max(figures))
    worn = bool(cover.worn) or (by_kind and cover.by_type != cover.natural_by_type)
    listed = "/".join(map(format_number, figures)) if len(set(figures)) > 1 else ""
    return Part(location, format_number(figures[0]), natural, shade, worn, callout, listed)


def _sums(cover: Mapping[str, Cover]) -> list[str]:
    places: dict[str, list[str]] = {}
    for location, each in cover.items():
        layers = [(item.name, dr) for item, dr in each.worn]
        layers += [("natural", each.natural)] if each.natural else []
        if len(layers) > 1:
            named = (f"{name} {format_number(dr)}" for name, dr in layers)
            places.setdefault(" + ".join(named), []).append(location)
    return [f"{', '.join(where)}: {layers_text}" for layers_text, where in places.items()]
