"""Scaling armor to its wearer."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.ruleset import Options
from glaive_gcs.core.rules.wielder import scale_of
from glaive_gcs.core.rules.working import Measure, Working


class Cut(NamedTuple):
    """A piece's dimensions, as multiples of the human pattern's."""

    scale: Number
    thickness: Number

    @property
    def bulk(self) -> Number:
        return self.scale * self.scale * self.thickness


HUMAN_CUT = Cut(1, 1)


class Piece(NamedTuple):
    weight_lb: Number
    dr: Mapping[str, Number]
    cut: Cut = HUMAN_CUT


class Hindrance(NamedTuple):
    dx_penalty: int
    wearable: bool = True


def likely_cut(weight_lb: Number, pattern_lb: Number | None, wearer_scale: Number) -> Cut:
    """The human cut, unless the weight is nearer, by ratio, to one made for this wearer."""
    if not weight_lb or not pattern_lb or wearer_scale == 1:
        return HUMAN_CUT

    def misfit(cut: Cut) -> Fraction:
        ratio = Fraction(weight_lb, pattern_lb * cut.bulk)
        return max(ratio, 1 / ratio)

    return min(HUMAN_CUT, Cut(wearer_scale, 1), Cut(wearer_scale, wearer_scale), key=misfit)


def recut(piece: Piece, cut: Cut, label: str, working: Working) -> Piece:
    """The same pattern made to another size and thickness."""
    if cut == piece.cut:
        working.note(label, Measure(piece.weight_lb, "lb"), "the piece as it is")
        return piece
    wider = Fraction(cut.scale, piece.cut.scale)
    thicker = Fraction(cut.thickness, piece.cut.thickness)
    weight_lb = piece.weight_lb * wider * wider * thicker
    formula = "{0} lb × {1} × {1} size × {2} thickness; DR × {2}"
    working.note(label, Measure(weight_lb, "lb"), formula, piece.weight_lb, wider, thicker)
    return Piece(weight_lb, {place: dr * thicker for place, dr in piece.dr.items()}, cut)


def hindrance_of(cut: Cut, options: Options) -> Hindrance:
    """What it costs to wear armor that is thick for its size."""
    if cut.thickness <= cut.scale:
        return Hindrance(0)
    relative = Fraction(cut.thickness, cut.scale)
    steps = next(n for n in count() if scale_of(n + 1) > relative)
    limit = options.max_armor_thickness
    penalty = steps if options.strict_armor_thickness else steps // 2
    return Hindrance(-penalty, wearable=limit is None or relative <= limit)
