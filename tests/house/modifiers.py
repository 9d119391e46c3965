import json
from functools import cache

import glaive_gcs


@cache
def _library():
    return glaive_gcs.library(format="eqm")


def flattened(rows):
    return [each for row in rows for each in (row, *flattened(row.get("children", ())))]


def offered():
    return json.loads(_library())["rows"]


def picked(group, *names):
    """Modifiers from our .eqm: from this kind of item's group, or from those for any item."""
    shared = (group, "Materials", "Items of power", "Sharpness", "Armor piercing")
    rows = flattened(row for row in offered() if row["name"] in shared)
    by_name = {row["name"]: row for row in rows}
    return [by_name[name] for name in names]
