"""What a user tells us that no sheet records. `None` leaves a value alone."""

from dataclasses import dataclass
from fractions import Fraction

from glaive_gcs.rules.ruleset import option
from glaive_gcs.rules.terms import Balance, Feature, Grip


@dataclass(frozen=True, slots=True)
class ItemOverride:
    """Each field is a key of glaive.toml. Lengths are in feet and weights in pounds."""

    like: str | None = option(None, "Treat the item as this entry of the mappings.")
    length: Fraction | None = option(None, "Overall length, such as '3 ft' or '90 cm'.")
    weight: Fraction | None = option(None, "The weight of one, in place of the sheet's.")
    balance: Balance | Fraction | None = option(None, "A balance, or the unbalance multiplier.")
    features: frozenset[Feature] | None = option(None, "Its build, in place of the mapping's.")
    grip: Grip | None = option(None, "The grip for every melee attack.")
    hands: int | None = option(None, "How many hands hold it in a two-handed grip.")
    made_for_sm: int | None = option(None, "The Size Modifier it was made for.")
    bow_st: Fraction | None = option(None, "The rated ST of a bow or crossbow.")
    missile_weight: Fraction | None = option(None, "The weight of its arrow, stone or dart.")
    legwork: bool | None = option(None, "The bow is drawn, or the crossbow cocked, with the legs.")
    mount: Fraction | None = option(None, "A crossbow's mount divides its weight by this.")
    material: str | None = option(None, "What it is made of.")
    thickness: Fraction | None = option(None, "Armor thickness, as a multiple of a human's.")


@dataclass(frozen=True, slots=True)
class CharacterOverride:
    combat_st: Fraction | None = option(None, "Combat ST, in place of Striking ST.")
    load_st: Fraction | None = option(None, "Load ST, in place of the derived figure.")
    arms: int | None = option(None, "How many arms can hold a weapon.")
    height: Fraction | None = option(None, "Height or body length, such as '9 ft'.")
