"""What a house rule makes of a trait, as the features of a modifier of ours on it.

From there they reach every weapon as the trait's own do, even one that is bought later.
"""

from collections.abc import Iterable

from glaive_gcs.core.model.annotation import TraitChange
from glaive_gcs.formats.gcs.bonuses import Wielder
from glaive_gcs.formats.gcs.features import Feature, Owner, amount_keys, features_of
from glaive_gcs.formats.gcs.fields import Row, table, text
from glaive_gcs.formats.gcs.sheet import Sheet

_CRITERIA = ("name", "specialization", "optional_specialization", "level", "usage", "tags")
_BY_NAME, _BY_SKILL = "weapons_with_name", "weapons_with_required_skill"


def trait_features(sheet: Sheet, change: TraitChange) -> list[Row]:
    features = [_opposite(each) for each in _dropped(sheet.owners[change.key - 1], change)]
    if change.reload:
        kind = {"type": "weapon_reload_time_bonus", "selection_type": _BY_NAME}
        features.append(kind | {"amount": change.reload})
    return features


def changed_wielder(sheet: Sheet, changes: Iterable[TraitChange]) -> Wielder:
    """The wielder as GCS has them once those features are on the sheet."""
    dropped = [it for each in changes for it in _dropped(sheet.owners[each.key - 1], each)]
    wielder = sheet.wielder
    return wielder._replace(granted=wielder.granted.without(dropped)) if dropped else wielder


def _dropped(trait: Owner, change: TraitChange) -> list[Feature]:
    bonuses = (each for each in features_of(trait) if each.kind == "weapon_bonus")
    return [each for each in bonuses if each.bonus.trait and change.drops_damage]


def _opposite(feature: Feature) -> Row:
    """In today's keys, since GCS would rewrite older ones and so break our seal."""
    old = {"tags": table(feature.row, "category")} | feature.row
    selection = _BY_NAME if old.get("selection_type") == _BY_NAME else _BY_SKILL
    row: Row = {"type": feature.kind, "selection_type": selection}
    row |= {
        key: old[key] for key in _CRITERIA if text(table(old, key), "compare") not in ("", "any")
    }
    return row | amount_keys(feature.bonus, opposite=True)
