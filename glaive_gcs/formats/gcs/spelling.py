"""An equipment row in the keys of today's GCS, and in those of the release that wrote a sheet."""

from glaive_gcs.core.model.units import number_or_none
from glaive_gcs.formats.gcs import marks
from glaive_gcs.formats.gcs.body import PLURALS
from glaive_gcs.formats.gcs.dialect import Dialect
from glaive_gcs.formats.gcs.fields import Row, json_number, tables, text, texts
from glaive_gcs.formats.gcs.modes import is_ranged
from glaive_gcs.formats.gcs.seals import seal_of_row

_OLDER = {"base_value": "value", "base_weight": "weight", "local_notes": "notes"}
_JAVA = _OLDER | {"tags": "categories"}
_OF_ITS_LIBRARY = ("id", "sv", "type", "calc")


def in_todays_keys(row: Row) -> Row:
    """Only the keys that were renamed change. Like GCS, this prefers the newer of two."""
    renamed = {new: row[old] for new, old in _JAVA.items() if row.get(old) and not row.get(new)}
    if "base_value" in renamed:
        renamed["base_value"] = text(row, "value")
    return {key: value for key, value in row.items() if key not in _JAVA.values()} | renamed


def in_keys_of(dialect: Dialect, row: Row) -> Row:
    """The reverse of `in_todays_keys`."""
    if dialect.late:
        return row
    names = _OLDER if dialect.version > 2 else _JAVA
    row = {names.get(key, key): value for key, value in row.items()}
    if dialect.version > 2 and (price := number_or_none(text(row, "value"))) is not None:
        row["value"] = json_number(price)
    return row


def identified(dialect: Dialect, row: Row, identity: Row) -> Row:
    """A library's row under another id, with its attacks and features as this dialect has them."""
    attacks = [_attack(dialect, each, text(identity, "id")) for each in tables(row, "weapons")]
    modifiers = [
        _modifier(dialect, each, text(identity, "id")) for each in tables(row, "modifiers")
    ]
    lists = {key: rows for key, rows in (("weapons", attacks), ("modifiers", modifiers)) if rows}
    return identity | _with_features(dialect, row) | identity | lists


def _modifier(dialect: Dialect, modifier: Row, seed: str) -> Row:
    identity = dialect.new_row("eqp_modifier", f"{seed} {text(modifier, 'name')}")
    row = in_keys_of(dialect, _with_features(dialect, modifier)) | identity
    if "seal" in (own := marks.stored(row)):
        row["third_party"] = {marks.NAMESPACE: own | {"seal": seal_of_row(row)}}
    return row


def _with_features(dialect: Dialect, row: Row) -> Row:
    features = [new for old in tables(row, "features") for new in _features(dialect, old)]
    return row | {"features": features} if "features" in row else row


def _attack(dialect: Dialect, attack: Row, seed: str) -> Row:
    identity = dialect.new_weapon(is_ranged(attack), f"{seed} {text(attack, 'usage')}")
    return identity | {key: it for key, it in attack.items() if key not in _OF_ITS_LIBRARY}


def _features(dialect: Dialect, feature: Row) -> list[Row]:
    """Older releases take one location to a feature."""
    if dialect.late or "locations" not in feature:
        return [feature]
    locations = texts(feature, "locations")
    if dialect.version == 1:  # Its torso covers the vitals, and it has no DR by type of damage.
        covered = ("vitals",) if "torso" in locations else ()
        general = () if "specialization" in feature else locations
        locations = tuple(PLURALS.get(each, each) for each in general if each not in covered)
    rest = {key: value for key, value in feature.items() if key != "locations"}
    return [rest | {"location": each} for each in locations]
