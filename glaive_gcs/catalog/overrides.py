"""What a user tells us that no sheet records. `None` leaves a value alone."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from glaive_gcs.rules.ruleset import option
from glaive_gcs.rules.terms import Balance, Feature, Grip

QualityName = Literal["good", "fine", "very-fine", "very-fine-light"]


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
    wield_modifier: int | None = option(None, "Added to its Wield ST.")
    articulated: bool | None = option(None, "layered-armor: its plates leave no gaps.")
    sharpness: int | None = option(None, "edges: extra injury per 2d. An ordinary edge is 4.")
    armor_piercing: int | None = option(None, "edges: the DR that it removes per 2d of armor.")
    many_bladed: bool | None = option(None, "edges: a mace whose head is set with blades.")
    quality: QualityName | None = option(None, "smithing: its quality.")
    metal: str | None = option(None, "smithing: the material that it was forged from.")
    enhancements: tuple[str, ...] | None = option(None, "smithing: its enhancements and flaws.")
    power_points: int | None = option(None, "smithing: the power points in an item of power.")
    as_forged: bool | None = option(
        None, "smithing: the sheet's weight and DR already include its whole build."
    )
    smith_skill: int | None = option(None, "smithing: its maker's skill, for `check` to verify.")


@dataclass(frozen=True, slots=True)
class CharacterOverride:
    combat_st: Fraction | None = option(None, "Combat ST, in place of Striking ST.")
    load_st: Fraction | None = option(None, "Load ST, in place of the derived figure.")
    arms: int | None = option(None, "How many arms can hold a weapon.")
    height: Fraction | None = option(None, "Height or body length, such as '9 ft'.")
