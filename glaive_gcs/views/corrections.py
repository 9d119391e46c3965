"""The lines of glaive.toml that hold our guesses about an item, and change nothing when pasted."""

from bisect import bisect_right
from dataclasses import replace
from fractions import Fraction

from glaive_gcs.core.assess.assessment import AssessedItem, Fighter, figure
from glaive_gcs.core.assess.strength import rated_load_st
from glaive_gcs.core.campaign.campaign import name_key
from glaive_gcs.core.campaign.writing import item_heading, setting_line
from glaive_gcs.core.catalog.gear import LENGTH, ST
from glaive_gcs.core.catalog.profile import Basis, Kind
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.exact import Number, round_half_up
from glaive_gcs.views.records import GuessRecord

_Guess = tuple[str, str | Number, str]
"""A key, its value, and the reason for leaving it as a comment, if any."""


def correction_for(assessed: AssessedItem, fighter: Fighter) -> str | None:
    """TOML for the user to edit; None if we guessed nothing.

    A guess that cannot be stated without changing a figure is a comment, with the reason.
    """
    guesses = [*_build(assessed, fighter), *_rating(assessed, fighter)]
    if not guesses:
        return None
    # A different item of the same name would share its table in glaive.toml.
    name = name_key(assessed.item.name)
    things = [_as_a_thing(each) for each in fighter.character.items if name_key(each.name) == name]
    shared = "another item has this name" if any(each != things[0] for each in things) else ""
    # Length and balance hold for any owner, but an assumed rating suits only this archer.
    owner = fighter.character.name if assessed.rating_assumed else ""
    lines = [item_heading(assessed.item.name, owner)]
    for key, value, why in guesses:
        line = setting_line(key, value)
        lines.append(f"# {line}  # {why or shared}" if why or shared else line)
    return "\n".join(lines)


def guess_records(assessed: AssessedItem, fighter: Fighter) -> dict[str, GuessRecord]:
    """The measures that we guessed, by their keys."""
    return {
        key: {"value": str(value) if isinstance(value, str) else figure(value), "caveat": why}
        for key, value, why in (*_build(assessed, fighter), *_rating(assessed, fighter))
        if key != "like"
    }


def _build(assessed: AssessedItem, fighter: Fighter) -> list[_Guess]:
    profile = assessed.profile
    if profile.kind is Kind.NATURAL or not assessed.modes:
        return []
    if profile.basis is not Basis.INFERRED or not (length_ft := profile.length_ft):
        return []
    in_two_hands = any(mode.stats.grip.two_handed and mode.stats.reach for mode in assessed.modes)
    writable = round_half_up(length_ft, 4) == length_ft and LENGTH.least <= length_ft <= LENGTH.most
    why = ""
    if in_two_hands and 2 * length_ft <= fighter.wielder.height_ft:
        why = "if stated, so short a weapon costs skill in two hands"
    elif profile.length_scale != 1 or not writable:
        why = "rounded; the estimate follows its weight"
    balance = [("balance", profile.balance, "")] if profile.kind is Kind.WEAPON else []
    like = [("like", profile.pattern, "or name the weapon instead")] if profile.pattern else []
    return [("length", length_ft, why), *balance, *like]


def _rating(assessed: AssessedItem, fighter: Fighter) -> list[_Guess]:
    draws = (mode.stats.draw for mode in assessed.modes)
    assumed = {draw.bow_load_st for draw in draws if draw and draw.rating_assumed}
    if not assumed:
        return []

    def load_st(rating: int) -> Fraction:
        return Fraction(rated_load_st(rating, fighter.character, fighter.ruleset))

    ratings = range(1, min(4 * max(fighter.character.lifting_st, 25), int(ST.most)))
    rating = max(bisect_right(ratings, min(assumed), key=load_st), 1)
    exact = assumed == {load_st(rating)}
    return [("bow_st", rating, "" if exact else "the assumed strength lies between two ratings")]


def _as_a_thing(item: Item) -> Item:
    return replace(item, key=0, quantity=1, equipped=True, notes="", stored_digest=None)
