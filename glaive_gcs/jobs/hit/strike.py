"""The attack: damage as a person writes it, or one of a character's weapons."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import AssessedItem, AssessedMode, Workmanship
from glaive_gcs.core.assess.measures import stock_dice
from glaive_gcs.core.campaign.campaign import name_key
from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.extra_damage import ExtraDamage, fragments_in, without_extras
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.model.units import parse_number
from glaive_gcs.core.rules.damage import highest_roll
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.injury import (
    IGNORES_DR,
    Blow,
    DamageType,
    ImpalingLimit,
    Injury,
    Target,
    divided_dr,
    qualifiers_in,
    standard_injury,
)
from glaive_gcs.core.rules.working import Working
from glaive_gcs.jobs.hit.sources import element_in, with_type

_DAMAGE = re.compile(
    r"~?(?P<dice>[-+]?(?:[0-9]*d[0-9]*(?: ?[-+] ?[0-9]+(?![0-9d]))?|[0-9]+))"
    r"(?: ?[x×*] ?(?P<times>[0-9]{1,6}(?:\.[0-9]{1,4})?))?"
    r"(?: ?\((?P<divisor>∞|inf|-?[0-9./]+)\))?(?P<rest>(?:[ (a-z+].*)?)"
)
_MORE_DICE = re.compile(r"^([0-9]+)d ?\+ ?([0-9]+)d\b")
# After the type, and before any follow-up: `2d imp (10)`, `2d tox ignores DR`.
_LATE_DIVISOR = re.compile(r",? ?(?:\((?P<divisor>∞|[0-9.]+)\)|\(?ignores (?:dr|armor)\)?)$")
_SHARPNESS = re.compile(r"\(\+[^)]*(?:/ ?2d|%) ?\)")
_FRAGMENTS = re.compile(r" ?\[[^]]*]")
_ASIDE = re.compile(
    r"\((?:[^)]*[ .][^)]*)\)|(?:[;,/]|(?<!pi)(?<!pi\+)\+|\b(?:and|plus|linked|follow)\b).*"
)
_JOINING = re.compile(r"\band\b")
_LONGEST = 100
_ST_BASED = re.compile(r"(?:sw|thr)\b")
_DASHES = str.maketrans("−–‑", "---")
_BY_MODIFIER = {
    "no blunt trauma": "nbt",
    "no wounding": "nw",
    "explosion": "ex",
    "area effect": "area",
    "cone": "cone",
}


class Wounding:
    """How a blow that lands turns into injury. A house rule may give a strike another way."""

    def method_for(self, blow: Blow) -> str | None:
        """The method's name, if a house rule offers a choice of them."""
        return None

    def injury(self, blow: Blow, target: Target) -> Injury:
        return standard_injury(blow, target)

    def divisor(self, blow: Blow) -> Number:
        """All that divides DR, and that Hardened resists."""
        return blow.armor_divisor

    def effective_dr(self, blow: Blow, dr: Number) -> int:
        return divided_dr(dr, blow.armor_divisor, Working())

    def notation(self, blow: Blow) -> str:
        return str(blow)

    def bleeding_hp(self, blow: Blow) -> int | None:
        return None

    def notes(self, blow: Blow) -> list[str]:
        return []


class Origin(NamedTuple):
    assessed: AssessedItem
    attack: AttackMode


class FollowUp(NamedTuple):
    blow: Blow
    linked: bool
    """It meets DR whatever its carrier does."""

    def __str__(self) -> str:
        return f"{'linked' if self.linked else '+'} {self.blow}"


@dataclass(frozen=True, slots=True)
class Strike:
    blow: Blow
    name: str = ""
    """The weapon and its attack; empty for bare dice."""
    skill: int | None = None
    ranged: bool = False
    mode: AssessedMode | None = None
    """None if GLAIVE did not compute it."""
    origin: Origin | None = None
    """The item and attack on the sheet; None for bare dice."""
    attacker: Character | None = None
    workmanship: Workmanship = Workmanship()
    wounding: Wounding = Wounding()
    follow_ups: tuple[FollowUp, ...] = ()
    fragments: ExtraDamage | None = None
    remarks: tuple[str, ...] = ()
    """What else its damage says, which is not worked out."""

    @property
    def blows(self) -> list[Blow]:
        return [self.blow, *(each.blow for each in self.follow_ups)]

    @property
    def notation(self) -> str:
        """The damage as written, with its divisor, type and rating."""
        return " ".join((self.wounding.notation(self.blow), *map(str, self.follow_ups)))

    @property
    def keywords(self) -> str:
        glaive = f"{self.mode.stats.attack} {self.mode.stats.grip}" if self.mode else ""
        return name_key(f"{self.name.rpartition(': ')[2]} {glaive} {self.blow.damage_type}")

    @property
    def gear_words(self) -> tuple[str, ...]:
        """What a Vulnerability or Limited DR may know the weapon by."""
        if self.origin is None:
            return ()
        item, missile = self.origin.assessed.item, "ranged missile projectile"
        return words_of(" ".join((item.name, *item.modifiers, missile if self.ranged else "melee")))


def written_strike(text: str, usual_type: DamageType) -> Strike:
    """Reads `3d+1`, `2d(2) imp` or `1d cut + 2 burn`. Sharpness is left to the house rule."""
    tidy = " ".join(_SHARPNESS.sub("", text.lower().translate(_DASHES)).split())
    plain = _FRAGMENTS.sub("", tidy[:_LONGEST])
    plain = _MORE_DICE.sub(lambda both: f"{int(both[1]) + int(both[2])}d", plain)
    parts = _DAMAGE.fullmatch(plain) if len(tidy) < _LONGEST else None
    if _ST_BASED.match(tidy):
        raise GlaiveError(f"{text[:40]!r} depends on ST; give the dice, or the wielder's sheet")
    if not parts or not any(map(str.isdigit, parts["dice"])):
        raise GlaiveError(f"{text[:40]!r} is not damage or a sheet; write it like 2d+1 cut")
    dice = Dice.parse(parts["dice"])._replace(multiplier=parse_number(parts["times"] or "1"))
    if dice.number < 0 or not dice.multiplier:
        raise GlaiveError(f"damage cannot be {dice}; write it like 2d+1 cut")
    rest, written = parts["rest"].strip(), parts["divisor"] or "1"
    if not parts["divisor"] and (late := _LATE_DIVISOR.search(rest.partition(" + ")[0])):
        rest, written = rest.replace(late[0], "", 1), late["divisor"] or "inf"
    divisor = IGNORES_DR if written in ("∞", "inf") else parse_number(written)
    words = with_type(_ASIDE.sub("", rest).strip())
    kind = DamageType.parse(words) if words else usual_type
    source = AttackMode(damage_type=rest, listed_fragments=fragments_in(tidy.replace(" ]", "]")))
    return _with_extras(Strike(Blow(dice, kind, divisor, qualifiers_in(words))), source)


def _with_extras(strike: Strike, source: AttackMode) -> Strike:
    """Adds the follow-ups that count, and keeps the words for all that is left."""
    follow_ups, left = [], []
    for aside in _ASIDE.findall(without_extras(source.damage_type)):
        if remark := _JOINING.sub("", aside).strip("()+;, "):  # The Paralysis of `cr + Paralysis`.
            left.append(remark.replace("/", "per " if "point" in remark else "or "))
    tiring = strike.blow.damage_type is DamageType.FATIGUE
    for each in source.follow_ups:
        words = with_type(each.damage_type)
        kind = DamageType.named_by(words)
        # Lost FP and lost HP do not add up.
        if kind and (kind is DamageType.FATIGUE) == tiring:
            blow = Blow(each.dice, kind, each.armor_divisor, qualifiers_in(words))
            follow_ups.append(FollowUp(blow, each.linked))
        else:
            left.append(str(each))
    return replace(
        strike, follow_ups=tuple(follow_ups), fragments=source.fragmentation, remarks=tuple(left)
    )


def strikes_of(items: Sequence[AssessedItem], weapon: str, mode: str) -> list[Strike]:
    """The attacks whose names hold the words of `weapon` and of `mode`.

    Someone with a shield makes no two-handed melee attack, unless nothing else matches.
    """
    armed = [each for each in items if each.item.modes]
    chosen = _named(armed, weapon) if weapon else [each for each in armed if each.item.equipped]
    strikes = [strike for each in chosen for strike in _strikes(each)]
    if not strikes:
        reasons = (m.stats.unusable_because for each in chosen for m in each.modes)
        reason = next(filter(None, reasons), "none rolls dice of a known damage type")
        raise GlaiveError(f"there is no attack to work out: {reason}; give the dice instead")
    words = name_key(mode).split()
    matching = [each for each in strikes if all(word in each.keywords for word in words)]
    if not matching:
        known = "; ".join(dict.fromkeys(each.name for each in strikes))
        raise GlaiveError(f"no usable attack matches {mode[:40]!r}; choose from {known}")
    shielded = any(each.profile.kind is Kind.SHIELD and each.item.equipped for each in items)
    one_handed = [each for each in matching if shielded and not _takes_both_hands(each.mode)]
    return one_handed or matching


def _takes_both_hands(mode: AssessedMode | None) -> bool:
    return bool(mode and mode.stats.grip.two_handed and not mode.source.ranged)


def _named(items: Sequence[AssessedItem], weapon: str) -> list[AssessedItem]:
    wanted = name_key(weapon)
    whole = [each for each in items if name_key(each.item.name) == wanted]
    if found := whole or [each for each in items if wanted in name_key(each.item.name)]:
        return found
    known = ", ".join(dict.fromkeys(each.item.name for each in items)) or "nothing"
    raise GlaiveError(f"no weapon is called {weapon[:40]!r}; the sheet has {known}")


def _strikes(assessed: AssessedItem) -> Iterator[Strike]:
    for mode in assessed.modes:
        if mode.stats.damage:
            yield from _strike(assessed, mode.source, mode.stats.damage.dice, mode)
    for source, _ in assessed.kept:
        if stock := stock_dice(source):
            yield from _strike(assessed, source, stock, None)


def _strike(
    assessed: AssessedItem, source: AttackMode, dice: Dice, mode: AssessedMode | None
) -> Iterator[Strike]:
    words = with_type(_ASIDE.sub("", without_extras(source.damage_type)))
    if (kind := source.damage_kind or DamageType.named_by(words)) is None:
        return
    item, level = assessed.item, source.skill_level
    usage = source.usage or (mode.stats.attack.capitalize() if mode else "Attack")
    if _takes_both_hands(mode) and "two" not in usage.lower():
        usage += ", two hands"
    # A translated type is a qualifier too, since armor in that language splits its DR by it.
    qualifiers = qualifiers_in(f"{kind} {words}" if source.meant_type else words)
    qualifiers += _qualifiers_of(item, kind) if item.natural else ()
    limit = None
    if mode and (most := mode.stats.impaling_limit_dice) is not None:
        limit = ImpalingLimit(highest_roll(most), "advanced-impaling" in mode.stats.special)
    strike = Strike(
        Blow(dice, kind, source.effective_divisor, qualifiers, limit),
        name=f"{item.name}: {usage}",
        skill=None if level is None else level + (mode.stats.skill_penalty if mode else 0),
        ranged=source.ranged,
        mode=mode,
        origin=Origin(assessed, source),
        workmanship=assessed.workmanship,
    )
    yield _with_extras(strike, source)


def _qualifiers_of(trait: Item, kind: DamageType) -> tuple[str, ...]:
    """An Innate Attack has them in its modifiers, and Frost Breath is no fire."""
    names = tuple(name.lower() for name in trait.modifiers)
    found = [word for key, word in _BY_MODIFIER.items() if any(n.startswith(key) for n in names)]
    element = element_in(trait.name) if kind is DamageType.BURNING else None
    return (*found, element) if element and element != "fire" else tuple(found)
