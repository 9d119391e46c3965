"""What `forge` is asked: an item of one of five wares, or research of one of two kinds."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import ClassVar, get_args

from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.catalog.gear import MULTIPLE, WEIGHT, Quantity
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.units import as_value_error, parse_number
from glaive_gcs.house.smithing.build import custom_materials
from glaive_gcs.house.smithing.declarations import QualityName
from glaive_gcs.house.smithing.materials import IRON, MATERIALS, PROPERTIES, Ware
from glaive_gcs.house.smithing.purchases import MOST_DB, PARRY_SCALE, purchases_for
from glaive_gcs.house.smithing.reading import ware_of_pattern
from glaive_gcs.jobs.design.request import ItemRequest, gear_settings
from glaive_gcs.jobs.request import (
    Amount,
    AnySetting,
    Choice,
    Phrase,
    Setting,
    SettingError,
    Several,
    SheetFile,
    Switch,
    Whole,
    formats,
    read_text,
    read_texts,
)
from glaive_gcs.jobs.roster.request import EXPLAIN, Choices, RulesRequest
from glaive_gcs.jobs.roster.sheet import first_character

_SKILL = Quantity(0, 1000, 14)


def _price(value: object) -> Fraction:
    with as_value_error():
        price = parse_number(read_text(value).removeprefix("$"))
    if price < 0:
        raise ValueError("cannot be negative")
    return price


def _powers(value: object) -> tuple[str, ...]:
    """A name may hold a comma, so only one that follows the points parts two powers."""
    lines = (re.sub(r"(= ?[0-9]+)[ ,;]+", r"\1\n", text) for text in read_texts(value))
    return tuple(power for text in lines for power in text.splitlines())


def _of_gear(kind: str, keys: str) -> dict[str, AnySetting]:
    """The settings of `design KIND` that describe the ordinary item too."""
    return {key: each for key, each in gear_settings(kind, keys).items() if key in keys.split()}


class SmithRequest(RulesRequest):
    """What an item and research have in common."""

    skill: Whole = Whole(_SKILL, "The smith's skill; for research, in Metallurgy.")
    smith: SheetFile = SheetFile("Take skills from this sheet.")
    name: Phrase = Phrase("What to call it.")
    format: Choice[str] = formats("table", "json")
    explain: Switch = EXPLAIN

    def worker(self) -> int | Character:
        """A skill level, or someone who has one."""
        if self.skill is not None and not self.smith:
            return self.skill
        if self.smith and self.skill is None:
            return first_character(self.smith)
        raise SettingError("say who does the work: one of `skill` and `smith`")


class ForgeRequest(SmithRequest, ItemRequest):
    ware: ClassVar[Ware]

    weight: Amount = Amount(WEIGHT, "Of the ordinary iron item.")
    quality: Choice[QualityName] = Choice(
        get_args(QualityName), "Only armor can be very-fine-light.", default="good"
    )
    material: Phrase = Phrase(
        f"{', '.join(each.name for each in MATERIALS)}, or one from `glaive.toml`.",
        default=IRON.name,
    )
    material_skill: Whole = Whole(
        _SKILL, "The smith's skill in that material; 0 for none.  [default: enough, or the sheet's]"
    )
    enhance: Several = Several(
        "Such as reach, perfect-balance or the flaw less-weight=-1.",
        metavar="ID[=LEVEL]",
        read=read_texts,
    )
    power: Several = Several(
        "An advantage that it grants, and its character points.",
        metavar="NAME=POINTS",
        read=_powers,
    )
    focus: Whole = Whole(_SKILL, "The smith's Focus Points.")
    time_bonus: Whole = Whole(
        Quantity(-10, 10, 2),
        "Added to the roll: above 0 for taking longer, and below for hurrying.",
    )
    price: Setting[float | str, Fraction | None] = Setting(
        "Of the ordinary item.  [default: an estimate]",
        read=_price,
        hint=float | str,
        metavar="DOLLARS",
    )

    @property
    def command(self) -> tuple[str, str]:
        return "forge", self.ware.value

    def outdated(self) -> Collection[str]:
        if self.smith:
            return "skill", "material_skill", "focus"
        return ("material_skill",) if "material" in self.stated else ()

    @classmethod
    def choices_in(cls, assessor: Assessor) -> Choices:
        catalog, ware = assessor.catalog, cls.ware
        return {
            "like": [it.name for it in catalog.patterns if ware_of_pattern(it, catalog) is ware],
            "material": [each.name for each in (*MATERIALS, *custom_materials(assessor.campaign))],
            "enhance": {each.id: each.offers[ware].terms for each in purchases_for(ware)},
        }


class _ArmsRequest(ForgeRequest):
    like: Phrase = Phrase("Start from this mapping.")


class MeleeRequest(_ArmsRequest, more=_of_gear("weapon", "length balance swing thrust")):
    """A hand weapon.

    Examples:
      glaive-gcs forge melee --weight 2.5kg --skill 10 --quality fine
      glaive-gcs forge melee --like Axe --skill 20 --quality very-fine \\
        --enhance perfect-balance --price 50
    """

    ware, kind = Ware.MELEE, "weapon"

    parry: Choice[str | None] = Choice(
        PARRY_SCALE,
        "The ordinary item's, such as -1 for a knife.  [default: 0, or 0U if unbalanced]",
    )


class RangedRequest(_ArmsRequest, more=_of_gear("bow", "length rating crossbow composite")):
    """A bow, a crossbow, or a weapon that is only thrown.

    Example:
      glaive-gcs forge ranged --like Longbow --skill 18 --quality very-fine \\
        --enhance accuracy=2 --st 13
    """

    ware, kind = Ware.RANGED, "bow"


class _ProtectionRequest(_ArmsRequest):
    kind = "armor"

    dr: Amount = Amount(MULTIPLE, "Of the ordinary item.")
    leather: Switch = Switch("It is of leather or fur.")


class PieceRequest(_ProtectionRequest):
    """A piece of armor.

    Example:
      glaive-gcs forge armor --like "Mail Shirt" --skill 14 --quality fine
    """

    ware = Ware.ARMOR

    locations: AnySetting = gear_settings("armor", "")["locations"].but(
        help="What it covers, such as torso,arm."
    )


class ShieldRequest(_ProtectionRequest):
    """A shield.

    Example:
      glaive-gcs forge shield --weight 15lb --dr 7 --hp 40 --skill 14 --quality fine
    """

    ware = Ware.SHIELD

    hp: Whole = Whole(Quantity(1, 10_000, 40), "Of the ordinary item.")
    db: Whole = Whole(Quantity(0, MOST_DB, 2), "Of the ordinary item.")


class JewelryRequest(ForgeRequest):
    """A ring, or anything else of metal that neither attacks nor protects.

    Example:
      glaive-gcs forge jewelry --name Ring --skill 33 --power "Doesn't Breathe=20"
    """

    ware, kind = Ware.JEWELRY, "jewelry"

    weight: Amount = Amount(WEIGHT, "Of the ordinary iron item.  [default: 0.1 lb]")


_PROPERTIES = {key: Whole(each["quantity"], each["summary"]) for key, each in PROPERTIES.items()}


class ResearchRequest(SmithRequest, more=_PROPERTIES):
    like: Phrase = Phrase("Start from this material's properties.")


class AlloyRequest(ResearchRequest):
    """Research a variant of a known material.

    Its gains and losses must balance. A property that is left out stays the base's.

    Example:
      glaive-gcs forge alloy --base steel --skill 18 --base-skill 17 \\
        --time-percent 0 --untrained-penalty -6
    """

    base: Phrase = Phrase("The material that it varies.  [default: iron]")
    base_skill: Whole = Whole(_SKILL, "The smith's skill in working the base.")


class ElementRequest(ResearchRequest):
    """Research a wholly new material.

    Examples:
      glaive-gcs forge element --weight-percent -10 --skill 20 --ore
      glaive-gcs forge element --like adamantium --skill 45 --magic
    """

    ore: Switch = Switch("The work is done by a deposit of its ore: +5.")
    magic: Switch = Switch("A mage helps throughout: +10.")


REQUESTS: Mapping[str, type[SmithRequest]] = {
    "melee": MeleeRequest,
    "ranged": RangedRequest,
    "armor": PieceRequest,
    "shield": ShieldRequest,
    "jewelry": JewelryRequest,
    "alloy": AlloyRequest,
    "element": ElementRequest,
}
