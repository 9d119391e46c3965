"""The settings that several jobs share: which rules apply, and whom gear is worked out for."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import Self

from glaive_gcs.core.assess.assessment import Fighter
from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.assess.strength import plain_character
from glaive_gcs.core.catalog.gear import SM, Quantity
from glaive_gcs.core.files import File
from glaive_gcs.core.rules.ruleset import Edition
from glaive_gcs.core.text.advice import not_a_choice
from glaive_gcs.jobs.house_rule import HouseRules
from glaive_gcs.jobs.request import (
    Choice,
    Request,
    RulesFile,
    Setting,
    SettingError,
    Several,
    SheetFile,
    Switch,
    Whole,
)
from glaive_gcs.jobs.roster.choice import EDITIONS, RuleChoice
from glaive_gcs.jobs.roster.sheet import first_character

Progress = Callable[[str, int, int], object]
Choices = Mapping[str, Iterable[str]]
"""By a setting's name. A `dict` has a line of help for each choice."""

EXPLAIN = Switch("Show the working behind each number.")
LIBRARIES = "Search folders for GCS's templates and libraries too."
WORDS = Switch("Add to the record the words that the command prints.", only="python")
WIELDER_ST = Quantity(1, 10_000, 12)
_AVERAGE_ST = 10


class RulesRequest(Request):
    edition: Choice[Edition | None] = Choice(
        EDITIONS, "GLAIVE adapted to 4e (the default), or as written for 3e."
    )
    house: Several = Several("Switch on house rules, such as edges,cinematic.")
    config: RulesFile = RulesFile("Use this file, not the nearest glaive.toml.")
    default_rules: Switch = Switch(
        "Start from the defaults, not from a glaive.toml or the rules that a sheet carries."
    )

    def choose_rules(self, known: HouseRules, here: File | None = None) -> None:
        """The front end calls this, to set `rules`. With no sheet, those of `here` apply."""
        if unknown := [name for name in self.house if name not in known.names]:
            raise SettingError(f"`house`: {not_a_choice(unknown[0], known.names)}")
        asked = (self.edition, self.house, self.config, here, self.default_rules)
        self.rules = RuleChoice(known, *asked)

    @classmethod
    def choices_in(cls, assessor: Assessor) -> Choices:
        """For a form: the choices that depend on the campaign."""
        return {}

    def under(self, rules: RuleChoice) -> Self:
        other = copy(self)
        other.rules = rules
        return other


class RosterRequest(RulesRequest):
    progress: Setting[Progress, Progress | None] = Setting(
        "It is called before each file with its name, how many are done and how many there are.",
        read=lambda function: function,
        hint=Progress,
        only="python",
    )


class WielderRequest(RulesRequest):
    st: Whole = Whole(WIELDER_ST, f"The wielder's ST.  [default: {_AVERAGE_ST}]")
    sm: Whole = Whole(SM, "The wielder's Size Modifier.")
    wielder: SheetFile = SheetFile("The wielder's sheet.", flags=("--for",))

    def in_hands(self, hands: int | None = None) -> tuple[Assessor, Fighter]:
        """The sheet's first character, or else someone of this ST and size who has `hands`."""
        if self.wielder is None:
            character = plain_character(self.st or _AVERAGE_ST, self.sm or 0)
            character = replace(character, arms=hands or character.arms)
        elif self.given_among(("st", "sm")):
            raise SettingError("`wielder` takes ST and size from the sheet; drop `st` and `sm`")
        else:
            character = first_character(self.wielder)
        assessor = self.rules.assessor_for(self.wielder, character if self.wielder else None)
        return assessor, assessor.fighter(character)
