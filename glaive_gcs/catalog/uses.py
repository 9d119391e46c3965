"""Which of GLAIVE's procedures computes an attack mode, or why none does."""

from glaive_gcs.catalog import skills
from glaive_gcs.catalog.likely_skill import likely_skill
from glaive_gcs.catalog.matching import attack_like
from glaive_gcs.catalog.names import words_of
from glaive_gcs.catalog.natural import BITE, KICK, PUNCH, STRIKER, limb_named, natural_use
from glaive_gcs.catalog.pattern import Pattern
from glaive_gcs.catalog.profile import Method, Skip, Use
from glaive_gcs.catalog.skills import WeaponSkill
from glaive_gcs.model.attack import AttackMode
from glaive_gcs.model.item import Item

_NO_DAMAGE = Skip("does no damage of its own")
_GRAPPLE = Skip("a grapple, not a blow")
_FIXED_DAMAGE = Skip("fixed damage, not based on ST")
_TRAP = Skip("a trap strikes with its own ST")

_GRAPPLING = frozenset(words_of("grapple grappling takedown control ctrl choke entangle"))
_POWERED = ("chainsaw", "chainsword", "chainaxe", "jackhammer", "monowire", "vibro")


def skill_for(mode: AttackMode, item: Item, pattern: Pattern | None) -> WeaponSkill:
    """The mode's own skill, else that of the pattern's like attack, else the likeliest."""
    if skill := skills.skill_of(mode):
        return skill
    if not mode.ranged and mode.st_damage == "thrust" and _is_unarmed(mode, item):
        return skills.FIST
    if pattern and (attack := attack_like(mode, pattern)):
        return attack.weapon_skill
    return likely_skill(mode, item)


def use_of(mode: AttackMode, item: Item, skill: WeaponSkill) -> Use | Skip:
    if not _GRAPPLING.isdisjoint(words_of(f"{mode.usage} {mode.damage_type}")):
        return _GRAPPLE
    if item.natural:
        return natural_use(item.name, mode)
    if isinstance(skill.use, Skip):
        return skill.use
    if mode.st_damage is None:
        return _fixed_damage_use(mode, skill)
    if mode.ranged:
        is_trap = not mode.skills and words_of(item.name)[-1:] == ("trap",)
        return _TRAP if is_trap else skill.use
    if _is_powered(item):
        return skills.POWERED_WEAPON
    return _unarmed_use(mode, item) if skill is skills.FIST else skill.use


def _fixed_damage_use(mode: AttackMode, skill: WeaponSkill) -> Use | Skip:
    """A bow's fixed dice are only its owner's thrust, written out."""
    if mode.listed_damage is None or not mode.listed_damage.number:
        return _NO_DAMAGE
    is_plain_hit = mode.damage_type in ("imp", "pi-", "pi", "pi+", "cr", "cut")
    return skill.use if is_plain_hit and skill in (skills.BOW, skills.CROSSBOW) else _FIXED_DAMAGE


def _is_powered(item: Item) -> bool:
    words = words_of(" ".join((item.name, *item.modifiers)))
    return any(word.startswith(_POWERED) for word in words) or "chain saw" in " ".join(words)


def _is_unarmed(mode: AttackMode, item: Item) -> bool:
    named = limb_named(mode.usage)
    is_punch = named is PUNCH and mode.damage_type.startswith("cr")
    is_worn = any(each.location != "hand" for each in item.protection)
    return is_punch or is_worn or named in (KICK, BITE)


def _unarmed_use(mode: AttackMode, item: Item) -> Use | Skip:
    """A blow with something worn or held in the fist."""
    covered = {each.location for each in item.protection}
    limb = limb_named(mode.usage)
    if limb is BITE:
        return BITE
    if limb is KICK or covered == {"foot"}:
        return KICK
    if covered and limb is not PUNCH and covered.isdisjoint(("hand", "arm")):
        return STRIKER
    return Use(Method.MELEE if mode.st_damage == "swing" else Method.FIST_LOAD)
