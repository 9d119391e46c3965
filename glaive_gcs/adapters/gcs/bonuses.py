"""Which of a sheet's bonuses land on a weapon row."""

from typing import NamedTuple

from glaive_gcs.adapters.gcs.criteria import matches, matches_level, matches_tags
from glaive_gcs.adapters.gcs.features import Feature, Owner
from glaive_gcs.adapters.gcs.fields import Row, flag, number, tables, text
from glaive_gcs.adapters.gcs.rows import tags
from glaive_gcs.adapters.gcs.skills import KnownSkill, Skills
from glaive_gcs.adapters.gcs.wielder import Wielder
from glaive_gcs.rules.bonus import Bonus
from glaive_gcs.rules.exact import Number, format_number


class Attack(NamedTuple):
    """A weapon row, which need not be on the sheet yet."""

    row: Row
    usage: str
    owner: Owner
    own_features: list[Feature]
    """Those of its owner, which count even when the owner is not equipped."""


def landing_on(attack: Attack, wielder: Wielder | None) -> list[Feature]:
    """The `weapon_*` features that reach the row."""
    found = [
        feature
        for feature in attack.own_features
        if feature.kind.startswith("weapon_") and _aims_at(feature, attack)
    ]
    if wielder is None:
        return found
    by_skill = []
    for feature in wielder.weapon_features:
        if text(feature.row, "selection_type") in ("weapons_with_required_skill", ""):
            by_skill.append(feature)
        elif feature.owner is not attack.owner and _aims_at(feature, attack):
            found.append(feature)
    return found + _through_skill(by_skill, attack, wielder.skills) if by_skill else found


def skill_bonus(attack: Attack, wielder: Wielder) -> Number:
    """The bonuses to skill that are aimed at the weapon, such as Balanced."""
    own = [feature for feature in attack.own_features if feature.kind == "skill_bonus"]
    others = [feature for feature in wielder.skill_features if feature.owner is not attack.owner]
    return sum(feature.amount() for feature in own + others if _aims_at(feature, attack))


def as_bonuses(features: list[Feature], kind: str) -> tuple[Bonus, ...]:
    if not features:
        return ()
    bonuses = (as_bonus(feature) for feature in features if feature.kind == kind)
    return tuple(bonus for bonus in bonuses if bonus.amount)


def as_bonus(feature: Feature) -> Bonus:
    row, amount = feature.row, feature.amount(level_key="leveled")
    if flag(row, "percent"):
        return Bonus(feature.source, amount, "percent")
    # On a weapon bonus, the old `per_level` means per die.
    per_die = flag(row, "per_die") or flag(row, "per_level")
    return Bonus(feature.source, amount, "per-die" if per_die else "flat")


def _aims_at(feature: Feature, attack: Attack) -> bool:
    """Whether a feature that picks weapons directly, not by their skill, picks this one."""
    row, holder, owner = feature.row, feature.owner.row, attack.owner
    match text(row, "selection_type"):
        case "this_weapon":
            picked = feature.owner is owner
        case "weapons_with_name":
            name = f"{owner.name} {format_number(owner.level)}" if owner.level else owner.name
            picked = matches(row, "name", holder, name) and matches_tags(
                row, holder, tags(owner.row)
            )
        case _:
            picked = False
    return picked and matches(row, "specialization", holder, attack.usage)


def _through_skill(features: list[Feature], attack: Attack, skills: Skills) -> list[Feature]:
    best = _best_skill(attack, skills)
    used: list[KnownSkill | None] = [*skills.with_bases(best)] if best else [None]
    found = []
    for feature in features:
        for skill in used:
            if _requires(feature, skill, attack, skills):
                found.append(feature)
                break
    return found


def _best_skill(attack: Attack, skills: Skills) -> KnownSkill | None:
    """Of the skills on the sheet that the row can use; attributes do not compete."""
    best: KnownSkill | None = None
    best_level: Number = 0
    for default in tables(attack.row, "defaults"):
        if "name" in default and (skill := skills.best(default, attack.owner.row)):
            level = (skill.level or 0) + number(default, "modifier")
            if best is None or level > best_level:
                best, best_level = skill, level
    return best


def _requires(feature: Feature, skill: KnownSkill | None, attack: Attack, skills: Skills) -> bool:
    row, holder = feature.row, feature.owner.row
    return (
        matches(row, "name", holder, skill.owner.name if skill else "")
        and matches(row, "specialization", holder, skill.specialty if skill else "")
        and matches(row, "usage", holder, attack.usage)
        and matches_level(row, skills.relative_level(skill) if skill else None)
        and matches_tags(row, holder, tags(attack.owner.row))
    )
