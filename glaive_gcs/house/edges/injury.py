"""The article's formulas: armor piercing, sharpness, and injury by either of its two methods."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import HALF, Number, format_number, round_half_up
from glaive_gcs.core.rules.injury import (
    IGNORES_DR,
    Blow,
    DamageType,
    Injury,
    Target,
    divided_dr,
    penetration,
    rolled_wounds,
    target_multiplier,
    wounding_multiplier,
    wounds,
)
from glaive_gcs.core.rules.odds import Distribution, roll
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.edges.declarations import Impaling, InjuryMethod

MEAN_OF_2D = 7
IGNORES_ARMOR = MEAN_OF_2D

STANDARD_EDGE = 4
STANDARD_POINT = 7
SHARPEST = 10
BLADED = frozenset({DamageType.CUTTING, DamageType.IMPALING})
NO_BLADE = "no cutting maces: only a weapon that cuts or impales has sharpness"

# The article's Nasty Bleeding Table is missing. This is our reconstruction from the points
# that its text states: 7 HP at +2, and 2 HP from +8 to +10.
_HP_PER_BLEEDING_PENALTY = {1: 8, 2: 7, 3: 6, 4: 5, 5: 4, 6: 3, 7: 3, 8: 2, 9: 2, 10: 2}

_WRITTEN_RATING = re.compile(r"\(\s*\+([0-9]{1,3})\s*/\s*2d\s*\)", re.IGNORECASE)
_SHARPNESS = re.compile(r"^sharpness \+([0-9]{1,3})$", re.IGNORECASE)
_PIERCING = re.compile(r"armou?r[ -]piercing \(?[-−]([1-7])(?:/2d)?\)?", re.IGNORECASE)
_WRITTEN_PERCENT = re.compile(r"\(\s*\+([0-9]{1,3})\s*%\s*\)")


@dataclass(frozen=True, slots=True)
class Edge:
    sharpness: int | None = None
    """Extra injury per 2d; None for an ordinary weapon."""
    armor_piercing: int = 0
    """DR removed per 2d of armor: 3 is the article's rating of -3."""

    def __post_init__(self) -> None:
        if self.sharpness is not None and not 1 <= self.sharpness <= SHARPEST:
            raise GlaiveError(f"sharpness runs from +1 to +10 per 2d, not {self.sharpness:+}")
        if not 0 <= self.armor_piercing <= IGNORES_ARMOR:
            raise GlaiveError(
                f"armor piercing removes from 0 to 7 DR per 2d, not {self.armor_piercing}"
            )

    def rating(self, damage_type: DamageType, impaling: Impaling) -> int | None:
        """The bonus per 2d that replaces the wounding multiplier; None where that stays."""
        if damage_type is DamageType.CUTTING:
            return self.sharpness or STANDARD_EDGE
        if damage_type is DamageType.IMPALING and impaling == "size-matters":
            return self.sharpness or STANDARD_POINT
        return None

    def bleeding_hp(self, damage_type: DamageType, impaling: Impaling) -> int | None:
        """The injury that gives each -1 to bleeding rolls; None where the usual 5 HP stays."""
        if damage_type is DamageType.IMPALING and impaling == "bleeding":
            return _HP_PER_BLEEDING_PENALTY[self.sharpness or STANDARD_EDGE]
        return None


def per_2d(rating: int, dice: int) -> int:
    """An odd die earns half the rating, rounded down."""
    return rating * max(dice, 0) // 2


def piercing_divisor(rating: int) -> Fraction | None:
    """The armor divisor that removes `rating` DR per 2d; None when it ignores armor."""
    return None if rating == IGNORES_ARMOR else Fraction(MEAN_OF_2D, MEAN_OF_2D - rating)


def pierced_dr(dr: Number, divisor: Number, rating: int, working: Working) -> int:
    """The DR left against a weapon's own divisor and its armor-piercing rating."""
    piercing = piercing_divisor(rating)
    if piercing is None:
        return working.note("Effective DR", 0, "-7 per 2d ignores armor")
    if rating:
        working.note("Armor-piercing divisor", piercing, "7 / (7 - {})", rating)
    return divided_dr(dr, divisor * piercing, working, round_up=divisor != IGNORES_DR)


def armor_dice(dr: Number, divisor: Number, rating: int, working: Working) -> Dice:
    """The armor as dice to take from the damage, less the armor-piercing rating."""
    if rating == IGNORES_ARMOR:
        return Dice(0, pierced_dr(dr, divisor, rating, working))
    divided = pierced_dr(dr, divisor, 0, working)
    number, rest = divmod(divided, Fraction(MEAN_OF_2D, 2))
    armor = Dice(number, int(round_half_up(rest)))
    working.note("Armor dice", armor, "DR {} at 3.5 a die", divided)
    if not rating:
        return armor
    pierced = armor.plus(-per_2d(rating, number))
    return working.note("Pierced armor", pierced, "-{} per 2d of {}", rating, armor)


def lacks_a_blade(edge: Edge, damage_types: Iterable[DamageType]) -> bool:
    """Whether it gives sharpness to a weapon none of whose attacks cuts or impales."""
    return bool(edge.sharpness) and BLADED.isdisjoint(damage_types)


def require_a_blade(edge: Edge, damage_types: Iterable[DamageType]) -> None:
    if lacks_a_blade(edge, damage_types):
        raise GlaiveError(f"{NO_BLADE}; remove it, or make the weapon many-bladed")


def many_bladed(blow: Blow) -> Blow:
    """A crushing blow from a head set with blades. Other blows are unchanged."""
    if blow.damage_type is not DamageType.CRUSHING:
        return blow
    return Blow(blow.dice.plus(1), DamageType.CUTTING, blow.armor_divisor * HALF, blow.qualifiers)


def notation(blow: Blow, edge: Edge, impaling: Impaling, method: InjuryMethod) -> str:
    """The blow in the method's own terms: `5d+3 cut (+4/2d)`, or `1d (2) imp (+40%)`."""
    words, by_dice = [str(blow.dice)], method == "armor-as-dice"
    piercing = piercing_divisor(edge.armor_piercing)
    if piercing is None or blow.armor_divisor == IGNORES_DR:
        words.append("(ignores armor)")
    elif (divisor := blow.armor_divisor * (1 if by_dice else piercing)) != 1:
        words.append(f"({format_number(divisor)})")
    words.append(blow.damage_type)
    if rating := edge.rating(blow.damage_type, impaling):
        words.append(f"({sharpness_text(rating, method)})")
    if by_dice and piercing and edge.armor_piercing:
        words.append(f"({piercing_text(edge.armor_piercing, method)})")
    return " ".join(words)


def sharpness_text(rating: int, method: InjuryMethod) -> str:
    return f"+{rating}/2d" if method == "armor-as-dice" else f"+{extra_percent(rating)}%"


def piercing_text(rating: int, method: InjuryMethod) -> str:
    if rating == IGNORES_ARMOR:
        return "ignores armor"
    # A divisor in decimals would round wrongly: DR 7 / 2.33 is more than 3.
    share = f"× {MEAN_OF_2D - rating}/{MEAN_OF_2D}"
    return f"DR -{rating}/2d" if method == "armor-as-dice" else f"DR {share}"


def written_sharpness(text: str) -> int | None:
    """The rating in text such as `cut (+5/2d)` or `Sharpness +5`, if there is one."""
    match = _WRITTEN_RATING.search(text) or _SHARPNESS.search(text.strip())
    return int(match[1]) if match else None


def written_piercing(name: str) -> int:
    """The 2 of a modifier named `Armor Piercing -2`; else 0."""
    match = _PIERCING.fullmatch(name.strip())
    return int(match[1]) if match else 0


def sharpness_in_percent(text: str) -> int | None:
    """The rating in damage such as `cut (+70%)`. In a name, a percentage would be a price."""
    if not (match := _WRITTEN_PERCENT.search(text)):
        return None
    ratings = {extra_percent(rating): rating for rating in range(1, SHARPEST + 1)}
    if int(match[1]) not in ratings:
        known = ", ".join(f"+{percent}%" for percent in ratings)
        raise GlaiveError(f"no edge adds {match[1]}%; use one of {known}")
    return ratings[int(match[1])]


def sharpness_bonus(dice: Dice, rating: int) -> int:
    """What the rating adds to these dice, counting each +7 as 2d."""
    return per_2d(rating, dice.reduced(sevens_only=True).number)


def injury_dice(dice: Dice, rating: int, working: Working) -> Dice:
    """The injury from `dice` that have got past any armor."""
    dice = dice.reduced(sevens_only=True)
    bonus = sharpness_bonus(dice, rating)
    working.note("Sharpness bonus", bonus, "+{} per 2d of {}, rounded down", rating, dice)
    injury = dice.plus(bonus).reduced(sevens_only=True)
    return working.note("Injury dice", injury, "{} + {}, each +7 as 2d", dice, bonus)


def extra_injury(rating: int) -> Fraction:
    """The rating as a share of penetrating damage, to the nearest 10%."""
    return round_half_up(Fraction(rating, MEAN_OF_2D), places=1)


def extra_percent(rating: int) -> int:
    return int(100 * extra_injury(rating))


def edge_injury(
    blow: Blow, target: Target, edge: Edge, impaling: Impaling, method: InjuryMethod
) -> Injury:
    working = Working()
    rating = _rating_at(target, blow, edge.rating(blow.damage_type, impaling))
    if method == "armor-as-dice" and (reason := why_rolled_first(blow)):
        working.note("Method", "percentage", "{}", reason)
    elif method == "armor-as-dice":
        rolled = _by_dice(blow, target, edge, rating, working)
        if target.vulnerability == 1:
            return rolled
        return Injury(wounds(rolled.distribution, target.vulnerability), rolled.working)
    return _by_percentage(blow, target, edge, rating, working)


def why_rolled_first(blow: Blow) -> str:
    """Why armor cannot be taken from it as dice. Empty if it can."""
    if blow.binding_limit:
        return "the impaling limit caps the roll"
    is_plain = blow.dice.sides == 6 and blow.dice.multiplier == 1
    return "" if is_plain else f"armor dice cannot be taken from {blow.dice}"


def _rating_at(target: Target, blow: Blow, rating: int | None) -> int | None:
    """None if the target's own multiplier, such as the skull's, replaces sharpness.

    Of a multiplier above 1 and sharpness, the better one applies.
    """
    own = target_multiplier(blow, target)
    if rating is None or own is None:
        return rating
    return rating if 1 < own < 1 + extra_injury(rating) else None


def _by_percentage(
    blow: Blow, target: Target, edge: Edge, rating: int | None, working: Working
) -> Injury:
    dr = pierced_dr(target.dr, blow.armor_divisor, edge.armor_piercing, working)
    if rating is None:
        multiplier = wounding_multiplier(blow, target, working)
    else:
        multiplier = 1 + extra_injury(rating)
        working.note("Wounding multiplier", multiplier, "1 + {} / 7, to the nearest 10%", rating)
    return Injury(rolled_wounds(blow, target, dr, multiplier, working), tuple(working))


def _by_dice(
    blow: Blow, target: Target, edge: Edge, rating: int | None, working: Working
) -> Injury:
    armor = armor_dice(target.dr, blow.armor_divisor, edge.armor_piercing, working)
    bare, left = armor == Dice(0), blow.dice
    if not bare:
        # Each +7 counts as 2d. Flat damage is a finished roll, and stays.
        whole = left.reduced(sevens_only=True) if left.number else left
        left = Dice(whole.number - armor.number, whole.add - armor.add).reduced(sevens_only=True)
        working.note("Through armor", left, "({}) - ({})", whole, armor)
    if bare:
        through = penetration(Blow(left, blow.damage_type), dr=0)
    elif max(left.number, 6 * left.number) + left.add > 0:
        through = roll(left)
    else:
        return Injury(Distribution({0: 1}), tuple(working), Dice(0))
    if rating is None:
        multiplier = wounding_multiplier(blow, target, working)
        dice = left._replace(multiplier=int(multiplier)) if multiplier.denominator == 1 else None
        return Injury(wounds(through, multiplier), tuple(working), dice)
    dice = injury_dice(left, rating, working)
    if bare:
        return Injury(penetration(Blow(dice, blow.damage_type), dr=0), tuple(working), dice)
    return Injury(_sharpened(left, through, dice, rating), tuple(working), dice)


def _sharpened(left: Dice, through: Distribution, injury: Dice, rating: int) -> Distribution:
    """The injury from the dice `left` after armor. A roll that armor stops earns no bonus."""
    if min(left.number, 6 * left.number) + left.add > 0:
        return roll(injury)
    bonus = sharpness_bonus(left, rating)
    return through.map(lambda damage: damage + bonus if damage > 0 else 0)
