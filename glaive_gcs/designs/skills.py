"""The skills that a designed weapon is used with."""

from dataclasses import replace
from fractions import Fraction

from glaive_gcs.model.attack import AttackMode
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.grip import usual_grip
from glaive_gcs.rules.skills import skill_for
from glaive_gcs.rules.terms import Grip
from glaive_gcs.rules.weapon import Weapon


def nearest_skill(weapon: Weapon, grip: Grip, height_ft: Number, warnings: list[str]) -> str:
    """Where no skill covers its length, the one that a more ordinary length would take."""
    if skill := skill_for(weapon, grip, height_ft):
        return skill
    ordinary = replace(weapon, length_ft=Fraction(2 * height_ft, 3))
    skill = skill_for(ordinary, grip, height_ft) or ""
    warnings.append(f"no skill covers this length in a {grip} grip; {skill} is the nearest")
    return skill


def skill_after_change(
    mode: AttackMode, was: Weapon, now: Weapon, height_ft: Number, warnings: list[str]
) -> str:
    """A pattern's own skill stands until the change takes the weapon into another class."""
    own = mode.skills[0]
    grip = usual_grip(own, mode.two_handed)
    skill = skill_for(now, grip, height_ft)
    if skill == skill_for(was, grip, height_ft):
        return own
    if skill == "Staff" and not now.balanced:
        grip = Grip.TWO_HAND  # Staff would take it as balanced, and so waste its head.
    elif skill == "Staff" and own == "Spear":
        return own
    return nearest_skill(now, grip, height_ft, warnings)
