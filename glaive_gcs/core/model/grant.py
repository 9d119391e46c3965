"""A change to one of an item's stock figures, in no format's words."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Figure = Literal[
    "damage",
    "reach",
    "accuracy",
    "range",
    "rate_of_fire",
    "reload",
    "bulk",
    "min_st",
    "skill",
    "parry",
    "can_parry",
    "unbalanced",
    "dr",
    "db",
]

AS_FORGED = "As forged"
"""The name of the modifier that holds an entry's grants, in a library of ours."""


class Grant(NamedTuple):
    figure: Figure
    amount: int
    """For range, a percentage. For a mark such as `unbalanced`, 1 sets it and -1 clears it."""
    source: str = ""
    """The modifier that makes the change, if it was read from a sheet."""


def total_of(grants: Iterable[Grant], figure: Figure) -> int:
    return sum(each.amount for each in grants if each.figure == figure)
