"""The line of figures in an entry from a library that did not yet record it. These are frozen."""

import re

_DETAIL = (
    r"ready \d+ s(?: at -\d+)?|skill -\d+|reach (?:C|\d+)|\d+/\d+ yd|SS \d+|Acc \d+ before bonuses"
    r"|cock \d+ s|needs a winch|too heavy to fence with|no fencing parry"
)
_PHRASE = (
    rf"(?:2H )?(?:sw|thr|thrown|shot) (?:[-+0-9dx]+ \((?:(?:{_DETAIL})(?:, )?)*\)|cannot be used"
    r"|too (?:heavy to use|slow to use|strong to draw))"
    r"|reach (?:C|\d+)\b|the skill level includes its penalty"
)
LINE = rf"GLAIVE(?: for [^\n]*?)?: Wield ST [0-9]+(?:\.[0-9]+)?(?:; (?:{_PHRASE}))*"
"""Word for word, since a player may have gone on typing after it."""

_READY_AT_ONCE = re.compile(r"; (?:2H )?(?:sw|thr) \(ready 0 s\)| \(ready 0 s\)|(?<=\()ready 0 s, ")


def as_worded_today(notes: str) -> str:
    return _READY_AT_ONCE.sub("", notes)
