"""GLAIVE stats for GURPS character sheets.

The names in `__all__` are the whole public API. Everything in the subpackages is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from glaive_gcs.errors import GlaiveError

if TYPE_CHECKING:
    from glaive_gcs.public import annotate, show, strip
    from glaive_gcs.render.records import ItemRecord, ModeRecord, SheetRecord

__all__ = ["GlaiveError", "ItemRecord", "ModeRecord", "SheetRecord", "annotate", "show", "strip"]


def __getattr__(name: str) -> object:
    """Imports on first use, so that a command loads only the parts that it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "render.records" if name.endswith("Record") else "public"
    return getattr(import_module(f"{__name__}.{module}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
