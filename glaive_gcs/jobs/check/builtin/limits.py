"""Gear and bodies beyond the limits that a campaign sets under `[check.limits]`."""

from collections.abc import Iterator
from functools import partial

from glaive_gcs.core.assess.assessment import AssessedItem
from glaive_gcs.core.assess.measures import stock_dice
from glaive_gcs.core.assess.protection import Cover, cover_by_location
from glaive_gcs.core.campaign.keys import Severity
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.odds import SKULL_DR
from glaive_gcs.jobs.check.inspection import Checks, Fault, Subject
from glaive_gcs.jobs.check.policy import name_matches
from glaive_gcs.jobs.check.remedies import Remedies, remedy

CHECKS = Checks()

_BONE = {"skull": SKULL_DR}


@CHECKS.add(
    "banned-item",
    Severity.ERROR,
    summary="A weapon or piece of armor that the campaign bans.",
    why="Its name, or the name of its mapping, is in `banned_items`. Carried gear counts even if "
    "it is not equipped. Gear that neither attacks nor protects is not examined.",
    fix="Remove it from the sheet, or make an exception for the item or the path.",
)
def _banned_item(subject: Subject) -> Iterator[Fault]:
    banned, character = subject.limits.banned_items, subject.character
    for item in character.items if banned else ():
        if item.natural:
            continue
        override = subject.assessor.campaign.item_override(character.name, item)
        pattern = subject.assessor.catalog.profile(item, character.size_modifier, override).pattern
        names = (item.name, pattern) if pattern else (item.name,)
        bans = (ban for ban in banned or () if any(name_matches(ban, name) for name in names))
        if ban := next(bans, None):
            yield Fault(item, f'the campaign bans "{ban}"', "remove it from the sheet")


@CHECKS.add(
    "damage-limit",
    Severity.ERROR,
    summary="An attack that does more damage than the campaign allows.",
    why="The campaign sets `max_damage`, and this attack's average roll is higher, bonuses "
    "included. Natural attacks count, and so do attacks that GLAIVE leaves alone, such "
    "as a gun's. Damage type and armor divisor do not.",
    fix="Weaken or unequip the weapon, or raise the limit for this path.",
)
def _damage_limit(subject: Subject) -> Iterator[Fault]:
    limit = subject.limits.max_damage
    if limit is None:
        return
    computed = {each.item.key: each for each in subject.assessment.items}
    for item in subject.character.items:
        if not (item.equipped and item.modes):
            continue
        assessed = computed.get(item.key) or subject.assessor.assess_item(item, subject.fighter)
        most = _most_damage(assessed)
        if most.mean <= limit.mean:
            continue
        lighter = Remedies(subject, assessed, partial(_within, limit)).lighter()
        does, allowed = (f"{dice} (average {format_number(dice.mean)})" for dice in (most, limit))
        otherwise = spelled("weaken it, or raise `max_damage` for this path")
        advice = remedy([lighter], "be within it") if lighter else otherwise
        yield Fault(item, f"it does {does}; the limit is {allowed}", advice)


def _within(limit: Dice, assessed: AssessedItem) -> bool:
    """Every grip must be usable, or one that is too heavy would pass for a harmless one."""
    all_usable = all(mode.stats.usable for mode in assessed.modes)
    return all_usable and _most_damage(assessed).mean <= limit.mean


def _most_damage(assessed: AssessedItem) -> Dice:
    rolls = [mode.stats.damage.dice for mode in assessed.modes if mode.stats.damage]
    rolls += filter(None, (stock_dice(kept.source) for kept in assessed.kept))
    return max(rolls, key=lambda dice: dice.mean, default=Dice(0))


@CHECKS.add(
    "dr-limit",
    Severity.ERROR,
    summary="More DR on a location than the campaign allows.",
    why="The campaign sets `max_dr`, and the general DR of equipped armor and the character's own "
    "adds up to more. Natural DR counts against the kind of attack that it stops best. The skull's "
    "own DR 2, shields, and worn DR against only some attacks do not count.",
    fix="Take off a layer, or raise the limit for this path.",
)
def _dr_limit(subject: Subject) -> Iterator[Fault]:
    limit = subject.limits.max_dr
    if limit is None:
        return
    # A finding for each piece that is the thickest somewhere, not one for each location.
    excesses: dict[int | None, list[tuple[Number, str]]] = {}
    covers = cover_by_location(subject.assessment)
    layers = {location: _layers(location, cover) for location, cover in covers.items()}
    for location, found in layers.items():
        if (total := sum(dr for dr, _ in found)) > limit:
            _, thickest = max(found, key=lambda layer: layer[0])
            excesses.setdefault(thickest.key if thickest else None, []).append((total, location))
    items: dict[int | None, Item] = {item.key: item for item in subject.character.items}
    for key, places in excesses.items():
        total, location = max(places, key=lambda place: (place[0], place[1] == "torso"))
        parts = (
            f"{format_number(dr)} {f'from {item.name}' if item else 'natural'}"
            for dr, item in layers[location]
        )
        others = f", and {len(places) - 1} more locations are over it" if places[2:] else ""
        others = others or "".join(f", as is the {at}" for _, at in places if at != location)
        against, _ = _best_type(covers[location])
        where = f"against {against} on the {location}" if against else f"on the {location}"
        yield Fault(
            items.get(key),
            f"DR {format_number(total)} {where} ({', '.join(parts)}) "
            f"is over the limit of {limit}{others}",
            spelled(f"take off {format_number(total - limit)} DR, or raise `max_dr` for this path"),
        )


def _layers(location: str, cover: Cover) -> list[tuple[Number, Item | None]]:
    worn: list[tuple[Number, Item | None]] = [(dr, item) for item, dr in cover.worn]
    beyond_bone = cover.natural + _best_type(cover)[1] - _BONE.get(location, 0)
    return [*worn, (beyond_bone, None)] if beyond_bone > 0 else worn


def _best_type(cover: Cover) -> tuple[str, Number]:
    """What natural DR adds most against, and how much."""
    return max([("", 0), *cover.natural_by_type.items()], key=lambda each: each[1])
