"""Text that stays text in GCS, which runs scripts and draws Markdown, and in Foundry.

Look-alikes stand in for the active characters. There is no escape for a script, and Foundry
and older releases of GCS would show Markdown's backslashes.
"""

import re
import unicodedata
from functools import lru_cache

from glaive_gcs.model.annotation import PREFIX, Summary

_LOOK_ALIKES = str.maketrans("<>@|[]*_`~\\", "‹›＠¦()∗ˍ'∼∖")
_ENTITY = re.compile(r"&(?=#|\w+;)")
_BLOCK_MARK = re.compile(r"[#+=-]|[0-9]+[.)]( |$)")
_UNSEEN = ("Cc", "Cf", "Cs")
_WORD_JOINER = "\u2060"


@lru_cache(maxsize=1024)
def inert(text: str) -> str:
    """On one line, with no script, placeholder, roll, link markup or control character."""
    line = " ".join(text.split())
    if not line.isprintable():
        line = "".join(char for char in line if unicodedata.category(char) not in _UNSEEN)
    return _ENTITY.sub("＆", line.translate(_LOOK_ALIKES))


def summary_markdown(summary: Summary) -> str:
    blocks = [PREFIX + inert(summary.title), *map(_paragraph, summary.paragraphs)]
    if summary.table:
        heading, *rows = ([inert(cell) for cell in row] for row in summary.table)
        lines = (heading, ["---"] * len(heading), *rows)
        # The spaces matter: old releases evaluate whatever lies between two `||`.
        blocks.append("\n".join(f"| {' | '.join(cells)} |" for cells in lines))
    return "\n\n".join(blocks)


def _paragraph(text: str) -> str:
    line = inert(text).strip()
    return _WORD_JOINER + line if _BLOCK_MARK.match(line) else line
