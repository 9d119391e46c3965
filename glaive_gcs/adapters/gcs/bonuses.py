"""Which of a sheet's bonuses land on a weapon row."""

from dataclasses import dataclass

from glaive_gcs.adapters.gcs.criteria import matches, matches_tags
from glaive_gcs.adapters.gcs.features import Feature, Owner
from glaive_gcs.adapters.gcs.fields import Row, flag
from glaive_gcs.adapters.gcs.skills import KnownSkill, SkillDefault, Skills
from glaive_gcs.adapters.gcs.wielder import Wielder
from glaive_gcs.rules.bonus import Bonus
from glaive_gcs.rules.exact import Number, format_number

Landed = dict[str, list[Feature]]
"""By feature type: `weapon_bonus`, `weapon_acc_bonus`, `skill_bonus` and so on."""


@dataclass(slots=True)
class SheetAttack:
    """A weapon row, which need not be on the sheet yet."""

    row: Row
    usage: str
    skill_defaults: list[SkillDefault]
    owner: Owner
    own_features: list[Feature]
    """Those of its owner, which count even when the owner is not equipped."""


def landing_on(attack: SheetAttack, wielder: Wielder | None) -> Landed:
    owner = attack.owner
    found = [feature for feature in attack.own_features if _aims_at(feature, attack)]
    if wielder:
        for feature in wielder.granted.by_name(_full_name(owner)):
            if feature.owner is not owner and _aims_at(feature, attack):
                found.append(feature)
    if wielder and wielder.granted.any_by_skill:
        for feature in wielder.granted.by_skill(_best_skill(attack, wielder.skills)):
            row, holder = feature.row, feature.owner.row
            if matches(row, "usage", holder, attack.usage) and matches_tags(row, holder, owner.row):
                found.append(feature)
    landed: Landed = {}
    for feature in found:
        landed.setdefault(feature.kind, []).append(feature)
    return landed


def as_bonuses(landed: Landed, kind: str) -> tuple[Bonus, ...]:
    if kind not in landed:
        return ()
    return tuple([bonus for bonus in map(as_bonus, landed[kind]) if bonus.amount])


def skill_bonus(landed: Landed) -> Number:
    return sum(feature.amount() for feature in landed.get("skill_bonus", ()))


def as_bonus(feature: Feature) -> Bonus:
    row, amount = feature.row, feature.amount(level_key="leveled")
    if flag(row, "percent"):
        return Bonus(feature.source, amount, "percent")
    # On a weapon bonus, the old `per_level` means per die.
    per_die = flag(row, "per_die") or flag(row, "per_level")
    return Bonus(feature.source, amount, "per-die" if per_die else "flat")


def _full_name(owner: Owner) -> str:
    return f"{owner.name} {format_number(owner.level)}" if owner.level else owner.name


def _aims_at(feature: Feature, attack: SheetAttack) -> bool:
    """Whether a feature that picks weapons directly, not by their skill, picks this one."""
    row, holder, owner = feature.row, feature.owner.row, attack.owner
    match row.get("selection_type"):
        case "this_weapon":
            picked = feature.owner is owner
        case "weapons_with_name":
            named = matches(row, "name", holder, _full_name(owner))
            picked = named and matches_tags(row, holder, owner.row)
        case _:
            picked = False
    return picked and matches(row, "specialization", holder, attack.usage)


def _best_skill(attack: SheetAttack, skills: Skills) -> KnownSkill | None:
    """Of the skills on the sheet that the row can use; attributes do not compete."""
    best: KnownSkill | None = None
    best_level: Number = 0
    for name, modifier, default in attack.skill_defaults:
        if skill := skills.best(name, default, attack.owner.row):
            level = (skill.level or 0) + modifier
            if best is None or level > best_level:
                best, best_level = skill, level
    return best
