"""Grants as GCS's features, and the grants that a sheet's features amount to."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from glaive_gcs.core.model.grant import Figure, Grant
from glaive_gcs.formats.gcs.bonuses import SheetAttack
from glaive_gcs.formats.gcs.features import Feature, Owner, features_of
from glaive_gcs.formats.gcs.fields import Row, flag, number, tables, text
from glaive_gcs.formats.gcs.rows import filled

SHIELD_FACES = "to Dodge, Parry & Block against attacks from the front or shield side"
"""The condition on a DB in GCS's own library. GCS adds up those that are worded alike."""

_BONUSES: dict[Figure, str] = {
    "damage": "weapon_bonus",
    "reach": "weapon_max_reach_bonus",
    "accuracy": "weapon_acc_bonus",
    "rate_of_fire": "weapon_rof_mode_1_shots_bonus",
    "reload": "weapon_reload_time_bonus",
    "bulk": "weapon_bulk_bonus",
    "min_st": "weapon_min_st_bonus",
    "skill": "skill_bonus",
    "parry": "weapon_parry_bonus",
}
_SWITCHES: tuple[Figure, ...] = ("can_parry", "unbalanced")
_RANGES = ("weapon_half_damage_range_bonus", "weapon_max_range_bonus")
_FIGURES = {kind: figure for figure, kind in _BONUSES.items()} | {it: it for it in _SWITCHES}


def features_for(
    grants: Iterable[Grant], usage: str | None = None, compare: str = "is"
) -> list[Row]:
    """With a `usage`, those for attacks reach only the item's attacks that compare with it."""
    aim: Row = {"selection_type": "this_weapon"}
    if usage is not None:
        aim["specialization"] = {"compare": compare} | ({"qualifier": usage} if usage else {})
    return [feature for grant in grants for feature in _features(grant, aim)]


def _features(grant: Grant, aim: Row) -> list[Row]:
    figure, amount, _ = grant
    if figure == "dr":  # With no location, it goes wherever the item gives DR.
        return [{"type": "dr_bonus", "amount": amount}]
    if figure == "db":
        return [{"type": "conditional_modifier", "situation": SHIELD_FACES, "amount": amount}]
    if figure == "range":
        return [{"type": kind, **aim, "amount": amount, "percent": True} for kind in _RANGES]
    if figure in _SWITCHES:  # GCS counts the votes for and against a mark.
        vote = {"switch_type": figure, "switch_type_value": amount > 0}
        return [{"type": "weapon_switch", **aim, **vote} for _ in range(abs(amount))]
    return [{"type": _BONUSES[figure], **aim, "amount": amount}]


def granted_by(features: Iterable[Feature]) -> Iterator[Grant]:
    """What those of them that belong to modifiers do to an attack."""
    for each in features:
        if each.modifier and (figure := _FIGURES.get(each.kind)):
            vote = 1 if flag(each.row, "switch_type_value") else -1
            yield Grant(figure, vote if figure in _SWITCHES else int(each.amount()), each.source)


def granted_to(item: Owner) -> Iterator[Grant]:
    """What its modifiers do to its DR and its DB."""
    has_dr = any(each.get("type") == "dr_bonus" for each in tables(item.row, "features"))
    for modifier in item.modifiers:
        for row in tables(modifier, "features"):
            is_dr = row.get("type") == "dr_bonus" and text(row, "specialization") in ("", "all")
            # GCS has nowhere to put it if the item's DR all comes from other modifiers.
            is_dr = is_dr and bool(has_dr or row.get("locations"))
            # Our earlier modifiers gave DB as a bonus to each defense.
            if is_dr or row.get("situation") == SHIELD_FACES or row.get("attribute") == "block":
                amount, source = int(number(row, "amount")), filled(modifier, "name", item.row)
                yield Grant("dr" if is_dr else "db", amount, source)


def with_grants(attack: SheetAttack, grants: Iterable[Grant]) -> SheetAttack:
    """The attack as GCS will see it, once a modifier of ours gives it these."""
    rows = features_for(grants)
    added = features_of(replace(attack.owner, row={"features": rows}, modifiers=[]))
    return replace(attack, own_features=[*attack.own_features, *added]) if rows else attack
