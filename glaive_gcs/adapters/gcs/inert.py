"""Text that stays text in GCS, which runs scripts and draws Markdown, and in Foundry.

Look-alikes stand in for the active characters. There is no escape for a script, and Foundry
and older releases of GCS would show Markdown's backslashes.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from glaive_gcs.adapters.gcs.fields import Row
from glaive_gcs.adapters.gcs.rows import fill
from glaive_gcs.model.annotation import PREFIX, Summary

_LOOK_ALIKES = str.maketrans("<>@|[]*_`~\\", "‹›＠¦()∗ˍ'∼∖")
_ACTIVE_ANYWHERE = str.maketrans("<>|[]", "‹›¦()")
_ENTITY = re.compile(r"&(?=#|\w+;)")
_BLOCK_MARK = re.compile(r"[#+=-]|[0-9]+[.)]( |$)")
_UNSEEN = ("Cc", "Cf", "Cs")
_WORD_JOINER = "\u2060"


@lru_cache(maxsize=1024)
def inert(text: str) -> str:
    """On one line, with no script, placeholder, roll, link markup or control character."""
    return _ENTITY.sub("＆", _seen(" ".join(text.split())).translate(_LOOK_ALIKES))


def inert_notation(text: str) -> str:
    """For a column such as reach or bulk, where a star is notation and nothing is Markdown."""
    return "*".join(map(inert, text.split("*")))


def inert_filled(value: Any, owner: Row) -> Any:
    """Any JSON value, with `owner`'s placeholders filled and no script, roll or control character.

    GCS compares these texts with names and keywords, so all else stays, open placeholders too.
    """
    if isinstance(value, str):
        return _seen(fill(value, owner)).translate(_ACTIVE_ANYWHERE)
    if isinstance(value, dict):
        return {inert_filled(key, {}): inert_filled(each, owner) for key, each in value.items()}
    return [inert_filled(each, owner) for each in value] if isinstance(value, list) else value


def _seen(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(char for char in text if unicodedata.category(char) not in _UNSEEN)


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
