"""Finding the advantages of the `cinematic` house rule on a sheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from glaive_gcs.model.character import Character, Trait
from glaive_gcs.rules.cinematic.advantages import (
    ADVANTAGES,
    EXTRA_BLOCK,
    EXTRA_PARRY,
    SPEED_LOAD,
    WEAPON_MASTER,
    Advantage,
    Talents,
)

_NAMES = {
    advantage: re.compile(
        re.sub("[ -]", r"\\W?", advantage.name) + r"(?![^\W\d])\s*(?P<level>[0-9]{1,3})?", re.I
    )
    for advantage in ADVANTAGES
}


class Held(NamedTuple):
    advantage: Advantage
    trait: Trait
    levels: int


def advantages_of(character: Character) -> Iterator[Held]:
    """A level may also be part of the name. A trait that gives none has the first."""
    for trait in character.traits:
        for advantage, name in _NAMES.items():
            if match := name.match(trait.name.strip()):
                yield Held(advantage, trait, max(int(trait.levels or match["level"] or 1), 1))


def talents_of(character: Character) -> Talents:
    levels = dict.fromkeys(ADVANTAGES, 0)
    for held in advantages_of(character):
        levels[held.advantage] += held.levels
    return Talents(
        levels[EXTRA_BLOCK], levels[EXTRA_PARRY], levels[SPEED_LOAD], levels[WEAPON_MASTER] > 0
    )
