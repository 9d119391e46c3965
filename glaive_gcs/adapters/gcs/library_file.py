"""A new GCS library of any kind, as bytes."""

import json

from glaive_gcs.adapters.gcs.dialect import NEWEST_VERSION
from glaive_gcs.adapters.gcs.fields import Row


def library_file(rows: list[Row]) -> bytes:
    """Laid out as GCS lays out its own files."""
    root = {"version": NEWEST_VERSION, "rows": rows}
    return (json.dumps(root, indent="\t", ensure_ascii=False) + "\n").encode("utf-8", "replace")
