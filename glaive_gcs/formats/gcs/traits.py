"""A character's enabled traits, and what their names say about the body."""

from collections.abc import Iterable, Iterator
from math import floor

from glaive_gcs.core.model.character import Trait
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.formats.gcs.criteria import matches, matches_tags
from glaive_gcs.formats.gcs.features import Feature, Owner, features_of
from glaive_gcs.formats.gcs.fields import Row, flag, number, table, text
from glaive_gcs.formats.gcs.items import is_our_modifier
from glaive_gcs.formats.gcs.rows import contents, enabled_modifiers, filled, is_container

_ST_IDS = ("st", "striking_st", "lifting_st")
_ARMLESS = ("no manipulators", "no fine manipulators")
_ONE_ARMED = ("one arm", "one hand")
_ABOUT_ARMS = (*_ARMLESS, *_ONE_ARMED, "extra arm")


def enabled_traits(rows: list[Row], containers: list[Owner], depth: int = 0) -> list[Owner]:
    """Adds the containers around them to `containers`, since their modifiers count too."""
    traits = []
    for row in rows:
        if "disabled" in row and flag(row, "disabled"):
            continue
        level = max(number(row, "levels"), 0) if "levels" in row else 0
        modifiers = [each for each in enabled_modifiers(row) if not is_our_modifier(each)]
        owner = Owner(row, filled(row, "name", row), level, modifiers, True)
        if is_container(row):
            containers.append(owner)
            traits += enabled_traits(contents(row, depth), containers, depth + 1)
        else:
            traits.append(owner)
    return traits


def raise_levels(traits: list[Owner], bonuses: list[Feature]) -> None:
    """Apply the features that add levels to other traits."""
    for bonus, amount in [(bonus, bonus.amount()) for bonus in bonuses]:
        for trait in traits:
            if (
                (trait.level or flag(trait.row, "can_level"))
                and matches(bonus.row, "name", bonus.owner.row, trait.name)
                and matches_tags(bonus.row, bonus.owner.row, trait.row)
            ):
                trait.level = max(trait.level + amount, 0)


def read_trait(trait: Owner, key: int) -> Trait:
    raises_st = any(
        each.kind == "attribute_bonus" and text(each.row, "attribute").lower() in _ST_IDS
        for each in features_of(trait)
    )
    level_cost = number(trait.row, "points_per_level")
    return Trait(trait.name, trait.level, points(trait), key, level_cost, raises_st)


def arm_st_warnings(traits: list[Owner]) -> Iterator[str]:
    for trait in (each for each in traits if each.name.lower().startswith("arm st")):
        raised = {
            text(each.row, "limitation")
            for each in features_of(trait)
            if each.kind == "attribute_bonus"
        }
        if raised == {"lifting_only"}:
            yield f"{trait.name} raises only Lifting ST on this sheet, so it adds nothing to damage"


def points(trait: Owner) -> Number | None:
    """The saved cost; without one, the listed cost if nothing modifies it."""
    row = trait.row
    calc = table(row, "calc")
    if "points" in calc:
        return number(calc, "points")
    if trait.modifiers or row.get("cr"):
        return None
    return number(row, "base_points") + number(row, "points_per_level") * number(row, "levels")


def count_arms(traits: Iterable[Trait]) -> int:
    """Those that can hold a weapon. No sheet stores this."""
    arms = 2
    for trait in traits:
        name = trait.name.lower()
        if not name.startswith(_ABOUT_ARMS):
            continue
        if name.startswith(_ARMLESS):
            return 0
        arms += -1 if name.startswith(_ONE_ARMED) else max(floor(trait.levels), 1)
    return max(arms, 0)
