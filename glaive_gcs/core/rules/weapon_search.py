"""The article's "Tinkering": trying every sensible weapon of a kind in one pair of hands."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import chain, product, starmap
from typing import NamedTuple

from glaive_gcs.core.rules.bows import ARROW_LB, Bow, bow_attack, bow_weight
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.melee import melee_attack
from glaive_gcs.core.rules.ruleset import Ruleset
from glaive_gcs.core.rules.stats import AttackStats
from glaive_gcs.core.rules.weapon import Attack, Balance, Feature, Grip, Handling, Weapon
from glaive_gcs.core.rules.wielder import Wielder

WEIGHT_STEP_LB = Fraction(1, 4)
LENGTH_STEP_FT = Fraction(1, 4)
BOW_LENGTH_STEP_FT = Fraction(1, 2)
SLOWEST_READY_SECONDS = 2
SLOWEST_COCK_SECONDS = 6

_MOST_WEIGHTS = 64
_NEVER = 10**9
"""The seconds of a weapon that cannot be used at full skill, so that it is never chosen."""
_ROUND_WEIGHTS_LB = [Fraction(n * 10**power, 10**4) for power in range(12) for n in range(10, 100)]

_Attack = Callable[[Weapon], AttackStats]
_Attacks = Callable[[Number], Sequence[AttackStats]]
"""A weapon's attacks, if it had this weight."""


class WeaponKind(NamedTuple):
    """Bounds for a human's weapon, estimated from the stock ones of each skill."""

    skills: tuple[str, ...]
    grip: Grip
    attack: Attack
    weights_lb: tuple[float, float]
    lengths_ft: tuple[float, float]
    balances: tuple[Balance, ...] = (Balance.BALANCED,)
    fences: bool = False


_HAFTED = (Balance.SEMI, Balance.UNBALANCED)
_FLAILS = (Balance.FLAIL,)
_BOW_BUILDS = (frozenset[Feature](), frozenset({Feature.COMPOSITE}))
_ONE, _TWO, _SWING, _THRUST = Grip.ONE_HAND, Grip.TWO_HAND, Attack.SWING, Attack.THRUST

WEAPON_KINDS = {
    "knife": WeaponKind(("Knife",), _ONE, _SWING, (0.25, 2), (0.5, 1.25)),
    "shortsword": WeaponKind(("Shortsword",), _ONE, _SWING, (1, 4), (1.5, 2.5)),
    "broadsword": WeaponKind(("Broadsword",), _ONE, _SWING, (2, 7), (2.75, 5)),
    "fencing": WeaponKind(
        ("Rapier", "Saber", "Smallsword"), _ONE, _THRUST, (1, 5), (2.5, 4.5), fences=True
    ),
    "axe": WeaponKind(("Axe/Mace",), _ONE, _SWING, (2, 8), (1.5, 3.5), _HAFTED),
    "flail": WeaponKind(("Flail",), _ONE, _SWING, (2, 8), (2, 4), _FLAILS),
    "two-handed-sword": WeaponKind(("Two-Handed Sword",), _TWO, _SWING, (4, 12), (4, 6)),
    "two-handed-axe": WeaponKind(
        ("Two-Handed Axe/Mace",), _TWO, _SWING, (4, 16), (3.5, 6), _HAFTED
    ),
    "two-handed-flail": WeaponKind(("Two-Handed Flail",), _TWO, _SWING, (4, 12), (4, 6), _FLAILS),
    "spear": WeaponKind(("Spear",), Grip.WIDE, _THRUST, (2, 8), (5, 9)),
    "staff": WeaponKind(("Staff",), Grip.WIDE, _SWING, (2, 8), (4, 6)),
    "polearm": WeaponKind(("Polearm",), Grip.WIDE, _SWING, (6, 16), (6, 9), _HAFTED),
}
BOW_LENGTHS_FT = {"bow": (3, 6), "crossbow": (2, 4.5)}


class Candidate(NamedTuple):
    weapon: Weapon
    stats: AttackStats
    seconds: int
    """How long it takes to ready, or a crossbow to cock."""
    rating: int | None = None


def best_weapons(
    kind: WeaponKind, wielder: Wielder, ruleset: Ruleset, skill_level: int | None = None
) -> Iterator[Candidate]:
    """The hardest hitter at each readying time that beats all quicker ones, at no skill penalty.

    Among equals it takes the longest reach, then the lowest Ready Penalty. The quickest comes
    first, and the slower are searched for only if they are asked for.
    """
    matters = ruleset.options.skill_recovery != "off"
    ladders = _ladders(kind, wielder, ruleset, skill_level if matters else None)
    hardest = None
    for seconds in range(SLOWEST_READY_SECONDS + 1):
        tops = {body: top for body, each in ladders.items() if (top := each.best_in(seconds))}
        best = max(tops.values(), default=None)
        if best and (hardest is None or best[0] > hardest):
            hardest = best[0]
            equals = (body for body, top in tops.items() if top == best)
            yield max((_lightest(body, ladders[body], seconds) for body in equals), key=_handiness)


def best_weight(own_lb: Number, slender_lb: Number, attacks: _Attacks) -> Number | None:
    """The weight at which one weapon hits hardest, with all its attacks quick and at full skill.

    `slender_lb` is its weight at a human's thickness. It is as quick as it would be at half the
    lesser of the two, and at most twice the greater. Among equals it stays nearest to `own_lb`.
    None if even an eighth of the lesser is a burden.
    """
    thin, thick = sorted((Fraction(own_lb), Fraction(slender_lb)))
    least = bisect_left(_ROUND_WEIGHTS_LB, thin / 8)
    most = bisect_right(_ROUND_WEIGHTS_LB, thick * 2)
    weights = sorted({own_lb, *_ROUND_WEIGHTS_LB[least:most]})
    # An attack that is hard for another reason, such as a missing arm, has no say.
    fair = [n for n, each in enumerate(attacks(thin / 10**9)) if _seconds_to_ready(each) < _NEVER]
    if not fair:
        return own_lb
    ladder = _Ladder(weights, lambda lb: [each for n, each in enumerate(attacks(lb)) if n in fair])
    if not (handled := ladder.ready_in(_NEVER - 1)):
        return None
    seconds = ladder.seconds(min(bisect_left(weights, thin / 2), handled[-1]))
    best = ladder.hardest_in(seconds)
    return min(max(own_lb, weights[best[0]]), weights[best[-1]])


def _seconds_to_ready(stats: AttackStats) -> int:
    """A missile weapon that is heavy enough to spoil its aim counts as a slow one."""
    if not stats.damage or stats.skill_penalty or stats.fencing == "too-heavy":
        return _NEVER
    return stats.readying.seconds if stats.readying else int(stats.wield_st > stats.load_st)


@lru_cache(maxsize=64)  # Many characters in a roster have the same ST and size.
def _ladders(
    kind: WeaponKind, wielder: Wielder, ruleset: Ruleset, skill_level: int | None
) -> dict[Weapon, "_Ladder"]:
    handling = Handling(
        kind.attack, kind.grip, "", kind.skills[0], skill_level, parries=False, fences=kind.fences
    )
    attack = partial(melee_attack, handling=handling, wielder=wielder, ruleset=ruleset)
    weights = _weights(kind, wielder.scale)
    builds = product(_telling_lengths(kind, weights[0], wielder, attack), kind.balances)

    def attacks(length_ft: Number, balance: Balance, weight_lb: Number) -> list[AttackStats]:
        return [attack(Weapon(weight_lb, length_ft, balance))]

    return {Weapon(0, *build): _Ladder(weights, partial(attacks, *build)) for build in builds}


class _Ladder:
    """One length and balance at every weight, from the lightest up.

    More weight never hits less hard, and is never quicker or easier to use, so it can be bisected.
    """

    def __init__(self, weights: Sequence[Number], attacks: _Attacks) -> None:
        self.weights, self.tried = weights, cache(lambda rung: attacks(weights[rung]))

    def best_in(self, seconds: int) -> tuple[Number, int] | None:
        """The best mean damage of the weights that are ready in `seconds`, and their reach."""
        if not (rungs := self.ready_in(seconds)):
            return None
        reach = self.tried(rungs[-1])[0].reach
        return self._mean(rungs[-1]), reach.hexes if reach else 0

    def hardest_in(self, seconds: int) -> range:
        """The rungs that do that best damage."""
        rungs = self.ready_in(seconds)
        return rungs[bisect_left(rungs, self._mean(rungs[-1]), key=self._mean) :]

    def ready_in(self, seconds: int) -> range:
        return range(bisect_right(range(len(self.weights)), seconds, key=self.seconds))

    def seconds(self, rung: int) -> int:
        return max(map(_seconds_to_ready, self.tried(rung)))

    def _mean(self, rung: int) -> Number:
        return sum(stats.damage.dice.mean for stats in self.tried(rung) if stats.damage)


def _lightest(body: Weapon, ladder: _Ladder, seconds: int) -> Candidate:
    rung = ladder.hardest_in(seconds)[0]
    weapon = replace(body, weight_lb=ladder.weights[rung])
    return Candidate(weapon, ladder.tried(rung)[0], ladder.seconds(rung))


def _handiness(candidate: Candidate) -> tuple[Number, ...]:
    weapon, readying = candidate.weapon, candidate.stats.readying
    return -readying.penalty if readying else 0, -weapon.length_ft, -weapon.weight_lb


def best_bows(
    kind: str, load_sts: Iterable[tuple[int, Number]], wielder: Wielder, ruleset: Ruleset
) -> list[Candidate]:
    """The same for bows, or for crossbows by cocking time, over ratings and their Load STs.

    Each weighs what the article's formula says, and none is overdrawn or beyond its build.
    Among equals it takes the longest range, a plain build, the best aim, then the highest rating.
    """
    handling = Handling(Attack.SHOOT, Grip.TWO_HAND)
    lengths = _lengths(BOW_LENGTHS_FT[kind], BOW_LENGTH_STEP_FT, wielder.scale)
    bodies = (Weapon(0, ft, features=build) for ft, build in product(lengths, _BOW_BUILDS))
    arrow_lb = ARROW_LB * wielder.scale**2
    bows = (Bow(body, crossbow=kind == "crossbow", missile_lb=arrow_lb) for body in bodies)
    builds = [(bow, bow.max_load_st) for bow in bows]

    def tried(rating: int, load_st: Number) -> Iterator[Candidate]:
        """From the lightest up, until one cannot be used: a heavier one cannot be either."""
        for bow in (bow for bow, most in builds if 0 < load_st <= most):
            weight_lb = bow_weight(bow.body.length_ft, load_st, crossbow=bow.crossbow)
            body = replace(bow.body, weight_lb=weight_lb)
            stats = bow_attack(replace(bow, body=body, load_st=load_st), handling, wielder, ruleset)
            if not (stats.damage and stats.draw) or stats.skill_penalty or stats.draw.overdrawn:
                return
            seconds = stats.draw.cock_seconds if bow.crossbow else 0
            if seconds is None or seconds > SLOWEST_COCK_SECONDS:
                return
            yield Candidate(body, stats, seconds, rating)

    # The rating alone sets damage, range and cocking time, so one bow speaks for all its builds.
    by_rating = dict(load_sts)
    samples = [each for rated in by_rating.items() if (each := next(tried(*rated), None))]
    best: list[Candidate] = []
    for seconds in sorted({each.seconds for each in samples}):
        powers = {each.rating: _power(each) for each in samples if each.seconds == seconds}
        power = max(powers.values())
        if not best or power[0] > _power(best[-1])[0]:
            equals = (rated for rated in by_rating.items() if powers.get(rated[0]) == power)
            best.append(max(chain.from_iterable(starmap(tried, equals)), key=_bow_merit))
    return best


def _power(bow: Candidate) -> tuple[Number, int]:
    damage, flight = bow.stats.damage, bow.stats.flight
    return (damage.dice.mean, flight.max_yd) if damage and flight else (0, 0)


def _bow_merit(bow: Candidate) -> tuple[Number, ...]:
    aim = (flight.acc, -flight.ss) if (flight := bow.stats.flight) else ()
    return -len(bow.weapon.features), *aim, bow.rating or 0, -bow.weapon.weight_lb


def _telling_lengths(
    kind: WeaponKind, weight_lb: Number, wielder: Wielder, attack: _Attack
) -> list[Number]:
    """The lengths that can be best. Of those that hit and reach alike, the shortest is quickest.

    Length adds nothing to a thrust, nor to a swing once it passes the length of the arm.
    """
    shortest: dict[object, Number] = {}
    for length_ft in _lengths(kind.lengths_ft, LENGTH_STEP_FT, wielder.scale):
        stats = attack(Weapon(weight_lb, length_ft, kind.balances[0]))
        leverage = min(length_ft, wielder.arm_ft) if kind.attack is Attack.SWING else 0
        shortest.setdefault((leverage, stats.reach, stats.skill_penalty), length_ft)
    return list(shortest.values())


def _weights(kind: WeaponKind, scale: Fraction) -> list[Fraction]:
    """At another size, weight runs from a human's thickness to one in proportion."""
    lightest, heaviest = map(Fraction, kind.weights_lb)
    thin, thick = sorted((scale**2, scale**3))
    step_lb = WEIGHT_STEP_LB * thin
    while heaviest * thick - lightest * thin > _MOST_WEIGHTS * step_lb:
        step_lb *= 2
    return _steps(lightest * thin, heaviest * thick, step_lb)


def _lengths(bounds_ft: tuple[float, float], step_ft: Fraction, scale: Fraction) -> list[Fraction]:
    shortest, longest = map(Fraction, bounds_ft)
    return [length_ft * scale for length_ft in _steps(shortest, longest, step_ft)]


def _steps(first: Fraction, last: Fraction, step: Fraction) -> list[Fraction]:
    return [first + number * step for number in range((last - first) // step + 1)]
