"""Tables of glaive.toml whose keys are the user's own words."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any


def by_name(summary: str, example: str) -> Mapping[str, Any]:
    """A field that holds an entry for each name that the user gives."""
    return field(default_factory=dict, metadata={"summary": summary, "example": example})
