"""What an attack needs to know about the character who makes it."""

from dataclasses import dataclass

from glaive_gcs.adapters.gcs.attributes import Attributes, Strength
from glaive_gcs.adapters.gcs.features import Owner
from glaive_gcs.adapters.gcs.granted import Granted
from glaive_gcs.adapters.gcs.skills import Skills
from glaive_gcs.rules.progressions import Progression


@dataclass(frozen=True, slots=True)
class Wielder:
    strength: Strength
    attributes: Attributes
    skills: Skills
    traits: list[Owner]
    granted: Granted
    progression: Progression
    adds_become_dice: bool
    """The sheet's "Modifying Dice + Adds" setting."""
