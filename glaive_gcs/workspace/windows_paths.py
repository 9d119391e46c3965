"""Windows shells expand neither `~` nor wildcards in a path, so there we do."""

import glob
import os
import re

SHELL_EXPANDS = os.name != "nt"

_HOME = re.compile(r"~($|[/\\])")
_WILDCARD = re.compile(r"[*?]")


def with_home(name: str) -> str:
    """Only a bare `~` counts: `~Bob.gcs` is a file here, not another user's folder."""
    if SHELL_EXPANDS or os.path.lexists(name) or not _HOME.match(name):
        return name
    return os.path.expanduser(name)  # noqa: PTH111 - Path would drop a closing slash


def matches(name: str) -> list[str]:
    """The name itself if it exists or matches nothing. Brackets are never wildcards on Windows."""
    if SHELL_EXPANDS or os.path.lexists(name) or not _WILDCARD.search(name):
        return [name]
    pattern = name.replace("[", "[[]")
    return sorted(glob.glob(pattern, recursive=True)) or [name]  # noqa: PTH207 - may be absolute
