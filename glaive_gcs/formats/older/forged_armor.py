"""The DR of forged armor in an entry of format 1.

Where forging added as much DR as the piece had, the entry listed each location twice in one
feature. GCS counts such a location once.
"""

from collections.abc import Iterator

from glaive_gcs.core.model.item import Protection
from glaive_gcs.formats.gcs.fields import Row, number, tables, text, texts
from glaive_gcs.formats.gcs.our_attacks import entry_data


def uncounted_dr(item: Row) -> Iterator[Protection]:
    for feature in tables(item, "features") if entry_data(item).get("format") == 1 else ():
        if feature.get("type") == "dr_bonus" and not text(feature, "specialization"):
            listed = texts(feature, "locations")
            twice = dict.fromkeys(at for at in listed if listed.count(at) == 2)
            yield from (Protection(at, number(feature, "amount")) for at in twice)
