"""From a character's sheet to Combat ST, Load ST and size."""

import re
from dataclasses import replace

from glaive_gcs.core.assess.assessment import Fighter
from glaive_gcs.core.catalog.gear import CharacterOverride
from glaive_gcs.core.model.character import Character, Trait
from glaive_gcs.core.rules.exact import HALF, Number, simplest
from glaive_gcs.core.rules.progressions import basic_lift
from glaive_gcs.core.rules.ruleset import Ruleset
from glaive_gcs.core.rules.wielder import (
    HUMAN_HEIGHT_FT,
    Wielder,
    load_st_at,
    scale_of,
    strongbow_bonus,
)
from glaive_gcs.core.rules.working import Measure, Working

_OVERRIDDEN = "from the campaign's settings"
_ONE_ARM = re.compile(r"\b(one|1|left|right) (arm|hand)\b", re.IGNORECASE)
_TYPED_LEVEL = re.compile(r"\b[0-9]{1,3}\b(?! (?:arm|hand))", re.IGNORECASE)
_ONE_ARM_COST = 3


def plain_character(st: int, size_modifier: int = 0) -> Character:
    """Someone with nothing special about them but ST and size."""
    name = f"ST {st}, SM {size_modifier:+}" if size_modifier else f"ST {st}"
    return Character(name, st, st, st, st, basic_lift(st), size_modifier)


def fighter_of(character: Character, override: CharacterOverride, ruleset: Ruleset) -> Fighter:
    working = Working()
    wielder = Wielder(
        combat_st=_combat_st(character, override, working),
        load_st=simplest(_load_st(character, override, ruleset, working)),
        throwing_st=override.combat_st or character.throwing_st,
        size_modifier=character.size_modifier,
        height_ft=simplest(_height_ft(character, override, ruleset, working)),
        progression=character.progression,
        arms=character.arms if override.arms is None else override.arms,
        strongbow_load_st=_strongbow_load_st(character, character.lifting_st, ruleset),
    )
    return Fighter(character, wielder, ruleset, tuple(working), (), override, _arm_st(character))


def with_arm_st(fighter: Fighter, bonus: Number, working: Working) -> Wielder:
    """The wielder of one attack. A Combat ST or Load ST that the user gave is final."""
    wielder, character, ruleset = fighter.wielder, fighter.character, fighter.ruleset
    if not bonus:
        return wielder
    lifting_st = character.lifting_st + bonus
    if fighter.override.combat_st is None:
        inputs = (wielder.combat_st, bonus)
        combat_st = working.note("Combat ST", sum(inputs), "{} + {} for Arm ST", *inputs)
        wielder = replace(wielder, combat_st=combat_st, throwing_st=wielder.throwing_st + bonus)
    if fighter.override.load_st is None:
        gain = _load_gain(character.lifting_st, bonus, character, ruleset)
        formula, inputs = "{} + {} for Arm ST", (wielder.load_st, gain)
        wielder = replace(wielder, load_st=working.note("Load ST", sum(inputs), formula, *inputs))
    return replace(wielder, strongbow_load_st=_strongbow_load_st(character, lifting_st, ruleset))


def without_slow_recovery(fighter: Fighter) -> Fighter:
    options = replace(fighter.ruleset.options, slow_recovery=False)
    return replace(fighter, ruleset=replace(fighter.ruleset, options=options))


def rated_load_st(rated_st: Number, character: Character, ruleset: Ruleset) -> Number:
    """The Load ST that a ST score comes to at this character's size and on their lift formula."""
    return load_st_at(rated_st, ruleset.edition, character.size_modifier, character.progression)


def _combat_st(character: Character, override: CharacterOverride, working: Working) -> Number:
    if override.combat_st is not None:
        return working.note("Combat ST", override.combat_st, _OVERRIDDEN)
    return working.note("Combat ST", character.striking_st, "Striking ST")


def _load_st(
    character: Character, override: CharacterOverride, ruleset: Ruleset, working: Working
) -> Number:
    if override.load_st is not None:
        return working.note("Load ST", override.load_st, _OVERRIDDEN)
    if ruleset.edition == "4e":
        # The sheet's own Basic Lift, since a GCA data file can replace the formula.
        lift_lb = character.basic_lift_lb
        return working.note("Load ST", lift_lb / 2, "Basic Lift {} lb / 2", lift_lb)
    load_st = rated_load_st(character.lifting_st, character, ruleset)
    inputs = (character.lifting_st, scale_of(character.size_modifier), character.size_modifier)
    return working.note("Load ST", load_st, "Lifting ST {} × {} for SM {}", *inputs)


def _height_ft(
    character: Character, override: CharacterOverride, ruleset: Ruleset, working: Working
) -> Number:
    if override.height is not None:
        height_ft, source = override.height, _OVERRIDDEN
    elif ruleset.options.sheet_height and character.height_ft:
        height_ft, source = character.height_ft, "from the sheet"
    else:
        height_ft = HUMAN_HEIGHT_FT * scale_of(character.size_modifier)
        source = f"for SM {character.size_modifier}"
    working.note(
        "Height", Measure(height_ft, "ft"), "{}; arm and hex length are half of it", source
    )
    return height_ft


def _arm_st(character: Character) -> tuple[Number, Number]:
    """Two hands use the average of the arms."""
    named = (*character.traits_called("Arm ST"), *character.traits_called("Arm Strength"))
    traits = [_with_levels(each) for each in named if not each.raises_st]
    both = sum(each.levels for each in traits if not _is_for_one_arm(each))
    single = [each.levels for each in traits if _is_for_one_arm(each)]
    return both + max(single, default=0), both + simplest(sum(single) * HALF)


def _with_levels(trait: Trait) -> Trait:
    """One with a flat price has its level in its name."""
    typed = None if trait.levels else _TYPED_LEVEL.search(trait.name)
    return trait._replace(levels=int(typed[0])) if typed else trait


def _is_for_one_arm(trait: Trait) -> bool:
    """Most sheets say so only by its price."""
    cost = trait.level_cost * trait.levels or trait.points
    return bool(_ONE_ARM.search(trait.name)) or cost == _ONE_ARM_COST * trait.levels


def _strongbow_load_st(character: Character, lifting_st: Number, ruleset: Ruleset) -> Number:
    if character.dx is None or not character.trait("Strongbow"):
        return 0
    bonus = strongbow_bonus(character.skill_level("Bow") or 0, character.dx)
    return _load_gain(lifting_st, bonus, character, ruleset)


def _load_gain(st: Number, bonus: Number, character: Character, ruleset: Ruleset) -> Number:
    return rated_load_st(st + bonus, character, ruleset) - rated_load_st(st, character, ruleset)
