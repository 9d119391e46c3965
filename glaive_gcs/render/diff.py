"""What an edit would do to a file, as a unified diff."""

import re
from difflib import unified_diff

from glaive_gcs.files.text import peek

_NO_LINE_END = "\n\\ No newline at end of file\n"


def diff_text(path: str, before: bytes, after: bytes) -> str:
    lines = unified_diff(_lines(before), _lines(after), path, path)
    return "".join(line if line.endswith("\n") else line + _NO_LINE_END for line in lines)


def _lines(data: bytes) -> list[str]:
    # Not `splitlines`, which also breaks at characters that a JSON string may hold.
    return re.findall(r"[^\n]*\n|[^\n]+", peek(data, len(data)))
