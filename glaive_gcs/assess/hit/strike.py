"""The attack: damage as a person writes it, or one of a character's weapons."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from glaive_gcs.assess.assessment import AssessedItem, AssessedMode
from glaive_gcs.assess.hooks import data_of
from glaive_gcs.campaign.campaign import name_key
from glaive_gcs.catalog.profile import Kind
from glaive_gcs.errors import GlaiveError
from glaive_gcs.house.edges.rule import divisor_of, edge_of
from glaive_gcs.house.edges.sharpness import Edge, written_sharpness
from glaive_gcs.model.attack import AttackMode
from glaive_gcs.model.units import parse_number
from glaive_gcs.rules.dice import Dice
from glaive_gcs.rules.injury import Blow, DamageType

_DAMAGE = re.compile(
    r"(?P<dice>[^(]+?) ?(?:\((?P<divisor>[^+)][^)]*)\))? ?"
    r"(?P<type>(?![dx](?![a-z]))[a-z][a-z +-]*?)? ?(?:\(\+[^)]*/ ?2d ?\))?"
)


@dataclass(frozen=True, slots=True)
class Strike:
    blow: Blow
    edge: Edge
    name: str = ""
    """The weapon and its attack; empty for bare dice."""
    skill: int | None = None
    ranged: bool = False
    mode: AssessedMode | None = None
    """None if GLAIVE did not compute it."""
    dr_ignored: int = 0
    precision: int = 0
    """Taken off the penalty for a hit location."""
    treachery: int = 0
    """Taken off a parry or block."""


def written_strike(text: str, usual_type: DamageType) -> Strike:
    """`3d+1`, `2d(2) imp`, `5d+3 cut (+4/2d)`. A rating with no type is for a cut."""
    tidy = " ".join(text.lower().split())
    parts = _DAMAGE.fullmatch(tidy) if len(tidy) < 100 else None
    if not parts or not any(map(str.isdigit, parts["dice"])):
        raise GlaiveError(f"{text[:40]!r} is not damage or a sheet; write it like 2d+1 cut")
    sharpness = written_sharpness(tidy)
    unstated = usual_type if sharpness is None else DamageType.CUTTING
    kind = DamageType.parse(parts["type"]) if parts["type"] else unstated
    dice = Dice.parse(parts["dice"])
    if dice.number < 0:
        raise GlaiveError(f"damage cannot be {dice}; write it like 2d+1 cut")
    return Strike(Blow(dice, kind, parse_number(parts["divisor"] or "1")), Edge(sharpness))


def strikes_of(items: Sequence[AssessedItem], weapon: str | None, mode: str | None) -> list[Strike]:
    """Those whose weapon and attack have these words in their names.

    A shield leaves one hand for a melee weapon, unless no such attack matches.
    """
    armed = [each for each in items if each.item.modes]
    chosen = _named(armed, weapon) if weapon else [each for each in armed if each.item.equipped]
    strikes = [strike for each in chosen for strike in _strikes(each)]
    if not strikes:
        reasons = (m.stats.unusable_because for each in chosen for m in each.modes)
        reason = next(filter(None, reasons), "none rolls dice of a known damage type")
        raise GlaiveError(f"there is no attack to work out: {reason}; give the dice instead")
    words = name_key(mode or "").split()
    matching = [each for each in strikes if all(word in _keywords(each) for word in words)]
    if not matching:
        known = "; ".join(dict.fromkeys(each.name for each in strikes))
        raise GlaiveError(f"no usable attack matches {(mode or '')[:40]!r}; choose from {known}")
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


def _keywords(strike: Strike) -> str:
    stats = strike.mode and strike.mode.stats
    glaive = f"{stats.attack} {stats.grip}" if stats else ""
    return name_key(f"{strike.name.rpartition(': ')[2]} {glaive} {strike.blow.damage_type}")


def _strikes(assessed: AssessedItem) -> Iterator[Strike]:
    for mode in assessed.modes:
        if mode.stats.damage:
            yield from _strike(assessed, mode.source, mode.stats.damage.dice, mode)
    for source, _ in assessed.kept:
        try:
            stock = Dice.parse(source.stock_damage)
        except GlaiveError:
            continue
        yield from _strike(assessed, source, stock, None)


def _strike(
    assessed: AssessedItem, source: AttackMode, dice: Dice, mode: AssessedMode | None
) -> Iterator[Strike]:
    if (kind := DamageType.named_by(source.damage_type)) is None:
        return
    item, level = assessed.item, source.skill_level
    usage = source.usage or (mode.stats.attack.capitalize() if mode else "Attack")
    if _takes_both_hands(mode) and "two" not in usage.lower():
        usage += ", two hands"
    enhancements = data_of(assessed, "smithing").get("enhancements", {})
    yield Strike(
        Blow(dice, kind, divisor_of(source)),
        edge_of(item, assessed.profile.override, source),
        name=f"{item.name}: {usage}",
        skill=None if level is None else level + (mode.stats.skill_penalty if mode else 0),
        ranged=source.ranged,
        mode=mode,
        dr_ignored=max(enhancements.get("localized-damage", 0), 0),
        precision=max(enhancements.get("precise-weapon", 0), 0),
        treachery=max(enhancements.get("treacherous-weapon", 0), 0),
    )
