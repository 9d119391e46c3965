"""GLAIVE stats for GURPS character sheets.

The names in `__all__` are the whole public API. Everything in the subpackages is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from glaive_gcs.core.errors import GlaiveError, GlaiveWarning

if TYPE_CHECKING:
    from glaive_gcs.api.forms import FieldRecord, fields
    from glaive_gcs.api.roster import check, compare, kit, library, report
    from glaive_gcs.api.sheets import annotate, correct, find, show, strip
    from glaive_gcs.api.workshop import design, designs, fit, forge, hit
    from glaive_gcs.formats.detect import NotASheetError
    from glaive_gcs.house.smithing.forge import ForgeRecord
    from glaive_gcs.jobs.check.formats import CheckRecord
    from glaive_gcs.jobs.compare.character import CompareRecord
    from glaive_gcs.jobs.design.job import DesignRecord
    from glaive_gcs.jobs.design.mini import MiniRecord
    from glaive_gcs.jobs.design.reopening import DesignedRecord
    from glaive_gcs.jobs.fit import FitRecord
    from glaive_gcs.jobs.hit.output import HitRecord
    from glaive_gcs.views.records import ItemRecord, ModeRecord, SheetRecord

__all__ = [
    "CheckRecord",
    "CompareRecord",
    "DesignRecord",
    "DesignedRecord",
    "FieldRecord",
    "FitRecord",
    "ForgeRecord",
    "GlaiveError",
    "GlaiveWarning",
    "HitRecord",
    "ItemRecord",
    "MiniRecord",
    "ModeRecord",
    "NotASheetError",
    "SheetRecord",
    "annotate",
    "check",
    "compare",
    "correct",
    "design",
    "designs",
    "fields",
    "find",
    "fit",
    "forge",
    "hit",
    "kit",
    "library",
    "report",
    "show",
    "strip",
]

_HOMES = {
    "api.forms": "fields FieldRecord",
    "api.roster": "check compare kit library report CheckRecord CompareRecord",
    "api.sheets": "annotate correct find show strip",
    "api.workshop": "design designs fit forge hit "
    "DesignRecord DesignedRecord FitRecord ForgeRecord HitRecord MiniRecord",
    "formats.detect": "NotASheetError",
    "views.records": "ItemRecord ModeRecord SheetRecord",
}


def __getattr__(name: str) -> object:
    """Imports on first use, so that a command loads only the parts that it needs."""
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
