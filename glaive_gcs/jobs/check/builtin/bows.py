"""Bows and crossbows that do not suit their owners, or that no bowyer could make."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from glaive_gcs.core.assess.assessment import AssessedItem
from glaive_gcs.core.campaign.keys import Severity
from glaive_gcs.core.catalog.profile import Kind, Method, Profile
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.rules.bows import DRAWS, FULL_DRAW, draw_bow
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.stats import Draw, Ledger
from glaive_gcs.jobs.check.inspection import Checks, Fault, Subject
from glaive_gcs.jobs.check.remedies import Remedies, on_item, remedy

CHECKS = Checks()

_ESTIMATE_LEEWAY = Fraction(3, 2)


@CHECKS.add(
    "undrawable-bow",
    Severity.ERROR,
    summary="A bow that its owner cannot draw.",
    why="The bow's Load ST is over 2.5 times the archer's, so it cannot be shot at all. "
    "Crossbows are not reported, since a winch can cock any of them.",
    fix="Give the archer a weaker bow, or correct the rating on the sheet or with `bow_st`.",
)
def _undrawable_bow(subject: Subject) -> Iterator[Fault]:
    for bow, _, changes, (own, archers) in _failing(subject, _drawable):
        most = f"{format_number(DRAWS[-1][0])} × the archer's {archers}"
        problem = f"cannot be drawn: its Load ST {own} is over {most}"
        yield Fault(bow.item, problem, changes.for_draw("make it possible"))


def _drawable(assessed: AssessedItem) -> bool:
    return assessed.draw is None or assessed.draw.firing_st is not None


@CHECKS.add(
    "draw-penalty",
    Severity.WARNING,
    summary="A bow so stiff that it lowers the archer's skill.",
    why="A bow whose Load ST is over 1.5 times the archer's gives -2 to skill, and over twice "
    "gives -4. It also loses its Accuracy, and shoots more weakly than a bow that suits them.",
    fix="Give the archer a weaker bow, or raise Lifting ST.",
)
def _draw_penalty(subject: Subject) -> Iterator[Fault]:
    for bow, _, changes, (own, archers) in _failing(subject, lambda bow: _penalty(bow) == 0):
        if penalty := _penalty(bow):
            cause = f"the bow's Load ST {own} against the archer's {archers}"
            problem = f"a shot is at {penalty} to skill: {cause}"
            yield Fault(bow.item, problem, changes.for_draw(f"remove the {penalty}"))


def _penalty(assessed: AssessedItem) -> int | None:
    """None if the bow cannot be drawn at all."""
    draws = (mode.stats.draw for mode in assessed.modes if mode.method is Method.BOW)
    draw = next(draws, None)
    if draw is None:
        return 0
    drawn = draw_bow(draw.bow_load_st, draw.archer_load_st, Ledger())
    return drawn[1].skill_penalty if drawn else None


@CHECKS.add(
    "overdrawn-bow",
    Severity.WARNING,
    summary="A bow too weak for its archer.",
    why="An archer with 1.5 times the bow's Load ST bends it as far as it goes. More "
    "strength adds nothing, and doing this often may damage the bow. A bow whose rating "
    "was assumed is not reported.",
    fix="Give the archer a stronger bow, which may have to be a longer one, or correct the rating.",
)
def _overdrawn_bow(subject: Subject) -> Iterator[Fault]:
    for bow, draw, changes, (own, archers) in _failing(subject, _suits):
        if draw.rating_assumed:
            continue
        stronger = changes.stronger_bow()
        if stronger and draw.archer_load_st >= FULL_DRAW * draw.max_load_st:
            stronger += " (and so a longer one)"
        full = f"{format_number(FULL_DRAW)} × the bow's Load ST {own}"
        problem = f"overdrawn: the archer's Load ST {archers} is at least {full}"
        yield Fault(bow.item, problem, remedy([stronger], "not be overdrawn"))


def _suits(assessed: AssessedItem) -> bool:
    return assessed.draw is None or not assessed.draw.overdrawn


@CHECKS.add(
    "bow-beyond-maximum",
    Severity.WARNING,
    summary="A bow rated above the most that its length and build allow.",
    why="GLAIVE limits a bow's Load ST by the square of its length, with more for a composite "
    "one, so no bowyer could make this. The length of a crossbow or an unmapped bow is only an "
    "estimate, so it is allowed half as much again. A large archer's bow is allowed to be long "
    "in proportion.",
    fix="Lower the rating, or say that the bow is longer with `length`, or composite with "
    '`features = ["composite"]`.',
)
def _bow_beyond_maximum(subject: Subject) -> Iterator[Fault]:
    for bow, draw, changes, (own, _) in _failing(subject, _possible):
        if draw.bow_load_st > draw.max_load_st * _leeway(subject, bow.profile) ** 2:
            most, length = map(format_number, (draw.max_load_st, bow.profile.length_ft or 0))
            problem = f"its Load ST {own} is over {most}, the most for its build at {length} ft"
            advice = remedy([changes.weaker_bow(), changes.longer()], "be within the maximum")
            yield Fault(bow.item, problem, advice)


def _possible(assessed: AssessedItem) -> bool:
    return assessed.draw is None or assessed.draw.bow_load_st <= assessed.draw.max_load_st


def _leeway(subject: Subject, profile: Profile) -> Number:
    """How many times longer than we think the bow may well be."""
    if profile.override.length:
        return 1
    for_size = max(Fraction(1), subject.fighter.wielder.scale / profile.length_scale)
    is_stock_bow = profile.kind is Kind.BOW and profile.pattern is not None
    return for_size if is_stock_bow else for_size * _ESTIMATE_LEEWAY


@CHECKS.add(
    "winch-needed",
    Severity.NOTE,
    summary="A crossbow that its owner can cock only with a winch.",
    why="Its Load ST is over 3.5 times its owner's. That is sound if they have a winch and "
    "the time to use it, which we cannot tell from a sheet.",
    fix="Give them a weaker crossbow. If they have a winch, ignore this check for the item.",
)
def _winch_needed(subject: Subject) -> Iterator[Fault]:
    for bow, _, changes, (own, archers) in _failing(subject, _cockable):
        problem = f"only a winch can cock it: its Load ST {own} against the archer's {archers}"
        yield Fault(bow.item, problem, changes.for_draw("need no winch"))


def _cockable(assessed: AssessedItem) -> bool:
    return not any("winch" in mode.stats.special for mode in assessed.modes)


@CHECKS.add(
    "assumed-bow-rating",
    Severity.NOTE,
    summary="A bow or crossbow with no rated ST.",
    why="Damage and range follow from the bow's own ST. Without one it is taken to suit its "
    "owner, so it grows stronger whenever they do.",
    fix="Fill in Rated ST in GCS, put the rating in the name, as in `Longbow (ST 12)`, or "
    "set `bow_st`.",
)
def _assumed_bow_rating(subject: Subject) -> Iterator[Fault]:
    for bow in subject.weapons:
        if (draw := bow.draw) and draw.rating_assumed:
            problem = f"it has no rated ST, so Load ST {format_number(draw.bow_load_st)} is assumed"
            advice = spelled("put its ST in its name, or set `bow_st` ") + on_item(bow.item.name)
            yield Fault(bow.item, problem, advice)


def _failing(
    subject: Subject, passes: Callable[[AssessedItem], bool]
) -> Iterator[tuple[AssessedItem, Draw, Remedies, tuple[str, str]]]:
    """Each bow that fails, its draw, the changes to try, and its own and its archer's Load ST."""
    for bow in subject.weapons:
        if (draw := bow.draw) and not passes(bow):
            strengths = format_number(draw.bow_load_st), format_number(draw.archer_load_st)
            yield bow, draw, Remedies(subject, bow, passes), strengths
