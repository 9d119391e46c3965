"""Choosing the pattern that an item's name suggests and its figures bear out."""

from collections.abc import Iterable
from fractions import Fraction

from glaive_gcs.catalog import skills
from glaive_gcs.catalog.attacks import PatternAttack
from glaive_gcs.catalog.index import Match, NameIndex
from glaive_gcs.catalog.materials import armor_material, best_dr
from glaive_gcs.catalog.names import words_of
from glaive_gcs.catalog.pattern import Pattern
from glaive_gcs.catalog.profile import Kind
from glaive_gcs.catalog.sizing import SizeHints
from glaive_gcs.model.attack import AttackMode
from glaive_gcs.model.item import Item
from glaive_gcs.rules.impact import WHIPS

# Enchantment and quality add about this much to a stock piece.
_DR_LEEWAY = 2


def match_weapon(index: NameIndex, item: Item, size: SizeHints) -> Pattern | None:
    matches = index.matches(item.name)
    if not matches:
        return None
    families = _telling_families(map(skills.skill_of, item.modes))
    return _best((each for each in matches if _is_weapon(each.pattern, item, families, size)), item)


def match_armor(index: NameIndex, item: Item, size: SizeHints) -> Pattern | None:
    return _best((each for each in index.matches(item.name) if _is_armor(each, item, size)), item)


def attack_like(mode: AttackMode, pattern: Pattern) -> PatternAttack | None:
    """The pattern's attack that a mode with no telling skill may be."""
    for attack in pattern.attacks:
        skill = attack.weapon_skill
        if skill.ranged != mode.ranged:
            continue
        if attack.st_damage in (None, mode.st_damage):
            return attack
        # Sheets often give a bow fixed dice.
        if skill in (skills.BOW, skills.CROSSBOW) and mode.damage_type == attack.damage_type:
            return attack
    return None


def longest_reach(item: Item) -> int | None:
    return max((mode.reach[1] for mode in item.modes if mode.reach), default=None)


def _best(matches: Iterable[Match], item: Item) -> Pattern | None:
    candidates = list(matches)
    if not candidates:
        return None
    strength = max(match.strength for match in candidates)
    patterns = [match.pattern for match in candidates if match.strength == strength]
    weight = item.listed_weight_lb or item.weight_lb
    if len(patterns) == 1 or not weight or weight < 0:
        return patterns[0]
    return min(patterns, key=lambda pattern: _apart(weight, pattern.weight_lb or weight / 100))


def _apart(one: Fraction, other: Fraction) -> Fraction:
    return one / other if one > other else other / one


def _telling_families(used: Iterable[skills.WeaponSkill | None]) -> frozenset[str]:
    """Almost anything can be thrown or punched with, so those count only when they are all."""
    known = [skill for skill in used if skill]
    if skills.FIREARM in known:
        return skills.FIREARM.families
    telling = [skill for skill in known if skill is not skills.THROWN and skill is not skills.FIST]
    return frozenset().union(*(skill.families for skill in telling or known))


def _is_weapon(pattern: Pattern, item: Item, families: frozenset[str], size: SizeHints) -> bool:
    if not item.modes:
        return True
    if families:
        if all(families.isdisjoint(attack.weapon_skill.families) for attack in pattern.attacks):
            return False
    elif not any(attack_like(mode, pattern) for mode in item.modes):
        return False
    return size.larger or size.smaller or _has_its_reach(pattern, item, bool(families))


def _has_its_reach(pattern: Pattern, item: Item, skills_agree: bool) -> bool:
    """Stock reach and GLAIVE's differ by a yard here and there, so a yard alone proves nothing."""
    reach = longest_reach(item)
    if reach is None or pattern.kind is not Kind.WEAPON or not pattern.attacks[0].st_damage:
        return True
    gap = abs(reach - pattern.reach)
    if gap == 0 or pattern.features & WHIPS:
        return gap == 0
    if skills_agree or not item.weight_lb or not pattern.weight_lb:
        return gap == 1
    return gap == 1 and _apart(item.weight_lb, pattern.weight_lb) < 2


def _is_armor(match: Match, item: Item, size: SizeHints) -> bool:
    pattern = match.pattern
    if match.whole or not item.protection:
        return True
    if not any(each.location in pattern.locations for each in item.protection):
        return False
    if _names_another_material(match, item):
        return False
    resized = size.length_scale(item.weight_lb, pattern.weight_lb) != 1
    return resized or -_DR_LEEWAY <= best_dr(item) - pattern.dr <= _DR_LEEWAY


def _names_another_material(match: Match, item: Item) -> bool:
    """Chitin Boots are not the Boots of the mappings, which are leather."""
    named = armor_material(words_of(item.name), match.pattern.dr)
    if named is None or armor_material(match.words, match.pattern.dr):
        return False
    return named.rpartition("-")[2] != match.pattern.material.rpartition("-")[2]
