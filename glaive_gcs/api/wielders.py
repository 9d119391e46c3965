"""Whom a design or a library is worked out for."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.sheet import first_character
from glaive_gcs.assess.assessment import Fighter
from glaive_gcs.assess.assessor import Assessor
from glaive_gcs.assess.strength import plain_character

AVERAGE_ST = 10


class WielderChoice(NamedTuple):
    """A sheet's first character, or else someone with this ST and size."""

    st: int | None = None
    size_modifier: int = 0
    sheet: Path | None = None

    def resolve(self, rules: RuleChoice, hands: int | None = None) -> tuple[Assessor, Fighter]:
        """Someone made up has as many arms as the weapon takes `hands`."""
        if self.sheet is None:
            assessor = rules.assessor_in()
            character = plain_character(self.st or AVERAGE_ST, self.size_modifier)
            character = replace(character, arms=hands or character.arms)
        else:
            assessor = rules.assessor_for(self.sheet)
            character = first_character(self.sheet)
        return assessor, assessor.fighter(character)
