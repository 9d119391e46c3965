"""A message puts each flag, key or command in backticks, and each front end spells it its own way.

Someone who types commands reads it as written. Someone in a browser, on the web page or the
armory page, reads the label of its control.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

LABELS = {
    "like": "Start from",
    "with_": "Modifiers",
    "rating": "Rated ST",
    "bow_st": "Bow's ST",
    "enhance": "Enhancements",
    "power": "Powers",
    "focus": "Focus Points",
    "house": "House rules",
    "keep_stock": "Keep stock figures",
    "options": "Optional rules",
    "check": "Checks",
    "limits": "Campaign limits",
    "sm": "Size Modifier",
    "mode": "Attack",
    "wielder": "In the hands of",
    "smith": "My character is the smith",
    "onto": "Put on my sheet",
    "library": "Download for GCA",
}
"""Of the controls whose keys would not be plain to a newcomer. The page's build takes them."""

PHRASES = {
    "glaive.toml": "the settings",
    "under [items.{}] in glaive.toml": "on the item",
    "annotate": "convert",
    "strip": "take GLAIVE out of",
    "--live": "a live conversion",
    "run glaive-gcs check --fix": "download the sheet afresh from GLAIVE's web page",
    "pass it to glaive-gcs library": "convert it in the part for a GM",
    "glaive-gcs design {}": "the {} bench",
    "glaive-gcs forge {}": "the forge's {} bench",
    "glaive-gcs show": "This page",
}
"""What a browser says for whatever is not one control."""

_QUOTED_OR_MARKED = re.compile(r'"(?:\\.|[^"\\])*"|`([^`]+)`')
IN_BROWSER = ContextVar("in_browser", default=False)


@contextmanager
def for_a_browser() -> Iterator[None]:
    """Meanwhile, messages are worded for someone who types no commands."""
    token = IN_BROWSER.set(True)
    try:
        yield
    finally:
        IN_BROWSER.reset(token)


def spelled(text: str, typed: Mapping[str, str] = {}) -> str:
    """`typed` respells names for someone who types. A user's words, in quotes, stay as they are."""

    def spell(found: re.Match[str]) -> str:
        if not (name := found[1]):
            return found[0]
        if IN_BROWSER.get():
            return PHRASES.get(name) or control_of(name)
        return typed.get(name, name)

    return _QUOTED_OR_MARKED.sub(spell, text)


def control_of(name: str) -> str:
    key = name.removeprefix("--").replace("-", "_")
    words = [word.upper() if word in ("db", "dr", "sm", "st") else word for word in key.split("_")]
    label = LABELS.get(key) or " ".join(words).strip()
    return f"“{label[:1].upper()}{label[1:]}”"
