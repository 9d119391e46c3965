"""Telling when two paths lead to one file."""

import os
from pathlib import Path


def identity_of(path: Path) -> str:
    """The same text however the path is spelt or linked. The file need not exist."""
    try:
        return os.path.normcase(os.path.realpath(path))
    except (OSError, ValueError):
        return str(path)
