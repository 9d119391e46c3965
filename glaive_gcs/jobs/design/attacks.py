"""Which attacks a weapon keeps when it becomes someone's gear.

`design weapon` shows every grip that a length allows, but nobody holds a sword as a staff.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from glaive_gcs.core.assess.assessment import AssessedMode, Fighter
from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.rules.grip import fencing_ability, usual_grip
from glaive_gcs.core.rules.weapon import Balance, Grip, Weapon
from glaive_gcs.core.rules.wielder import scale_of
from glaive_gcs.jobs.design.blueprint import Design

_HUMAN_FT = 6
# As shares of the wielder's height: a bastard sword, and the longest mace or shortest spear.
_ONE_HANDED_BLADE = Fraction(5, 6)
_POLE = Fraction(2, 3)
_FENCING = ("Rapier", "Saber", "Smallsword")


def suited(
    design: Design, given: Mapping[str, Any], holder: tuple[Assessor, Fighter] | None
) -> Design:
    """With the attacks that its shape suggests, and of those the ones that a `holder` is best at.

    The grips that were `given`, and a pattern's own attacks, all stay.
    """
    item, build = design.item, design.override
    melee = [mode for mode in item.modes if not mode.ranged]
    has_own = given.get("like") and not any(map(given.get, ("swing", "thrust", "thrown")))
    if has_own or given.get("grips") or not (melee and build.length):
        return design
    height_ft = holder[1].wielder.height_ft if holder else _HUMAN_FT * scale_of(given.get("sm", 0))
    balanced = Weapon(0, 0, build.balance or Balance.BALANCED).balanced
    modes = list(_by_shape(melee, Fraction(build.length, height_ft), balanced, given)) or melee
    if holder:
        modes = _for_holder(design, modes, holder) or _for_holder(design, melee, holder) or modes
    dropped = {*map(_grip, melee)} - {*map(_grip, modes)}
    warnings = (w for w in item.warnings if not any(f"a {grip} grip" in w for grip in dropped))
    thrown = (mode for mode in item.modes if mode.ranged)
    return design._replace(item=replace(item, modes=(*modes, *thrown), warnings=(*warnings,)))


def _grip(mode: AttackMode) -> Grip:
    return usual_grip(mode.skills[0], mode.two_handed)


def _by_shape(
    modes: Sequence[AttackMode], share: Fraction, balanced: bool, given: Mapping[str, Any]
) -> Iterator[AttackMode]:
    """`share` is its length over the wielder's height."""
    blows = {(mode.st_damage, mode.damage_kind) for mode in modes}
    is_shaft = balanced and share >= _POLE and ("swing", "cut") not in blows
    is_spear = is_shaft and ("thrust", "imp") in blows
    if is_spear:
        grips = {Grip.CENTERED, Grip.WIDE}
    elif is_shaft or share > 1 or (share == 1 and not balanced):
        grips = {Grip.WIDE}
    else:
        grips = {Grip.ONE_HAND} if share <= (_ONE_HANDED_BLADE if balanced else _POLE) else set()
        grips |= {Grip.TWO_HAND} if 2 * share > 1 else set()
    pokes = balanced or given.get("thrust") or len(blows) == 1
    for mode in modes:
        if _grip(mode) in grips and (pokes or mode.st_damage == "swing"):
            is_no_staff = is_spear and mode.skills == ("Staff",)
            yield replace(mode, skills=("Spear",), typed_parry="") if is_no_staff else mode


def _for_holder(
    design: Design, modes: Sequence[AttackMode], holder: tuple[Assessor, Fighter]
) -> list[AttackMode]:
    """Those that they can use. If they have the skill for some of those, no others."""
    character = holder[1].character
    tried = design._replace(item=replace(design.item, modes=tuple(modes))).assessed(*holder)
    pairs = zip(modes, tried.modes, strict=False)
    usable = [_fenced(mode, each, character) for mode, each in pairs if each.stats.usable]
    return [mode for mode in usable if character.skill_level(mode.skills[0])] or usable


def _fenced(mode: AttackMode, assessed: AssessedMode, character: Character) -> AttackMode:
    """A sword that is light enough goes under a fencing skill, if they are better at that."""
    own, stats = mode.skills[0], assessed.stats
    best = best_known((own, *_FENCING), character)
    ability = fencing_ability(stats.wield_st, stats.load_st)
    if own not in ("Shortsword", "Broadsword") or best == own or ability == "too-heavy":
        return mode
    return replace(mode, skills=(best,), parry="fencing")


def best_known(skills: Sequence[str], character: Character) -> str:
    """The first, unless the character is better at another."""
    return max(skills, key=lambda skill: character.skill_level(skill) or 0)
