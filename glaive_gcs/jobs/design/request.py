"""What `design` is asked. A file of designs takes the same settings, under the same names."""

import re
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import ClassVar

from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.catalog.gear import BALANCE, WEIGHT, Property, Quantity, properties
from glaive_gcs.core.files import File
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.weapon import Balance
from glaive_gcs.jobs.design.blueprint import Design, design_kind
from glaive_gcs.jobs.design.mini_rules import MiniSettings
from glaive_gcs.jobs.house_rule import HouseRules
from glaive_gcs.jobs.request import (
    Amount,
    AnySetting,
    Choice,
    Contents,
    FileSetting,
    Phrase,
    Reader,
    Request,
    SettingError,
    Several,
    SheetFile,
    Switch,
    Whole,
    formats,
    read_choice,
    read_switch,
    read_text,
    read_words,
)
from glaive_gcs.jobs.roster.request import EXPLAIN, Choices, WielderRequest
from glaive_gcs.views.page import Answer


def gear_settings(kind: str, order: str) -> dict[str, AnySetting]:
    """A setting for each property of this kind of gear: first those that `order` names."""
    return {each.key: _setting(each) for each in properties(kind, order)}


def _setting(each: Property) -> AnySetting:
    quantity, choices = each.flag.quantity or each.quantity, each.flag.choices or each.choices
    summary = each.help.removesuffix(" Repeatable.")
    if each.type is bool:
        setting: AnySetting = Switch(summary)
    elif each.many:
        setting = Several(summary)
    elif quantity:
        setting = Whole(quantity, summary) if each.type is int else Amount(quantity, summary)
    else:
        setting = Choice(choices, summary) if choices else Phrase(summary)
    return setting.but(
        read=reader_of(each, quantity, choices),
        metavar=each.flag.metavar or ("BALANCE" if quantity is BALANCE else setting.metavar),
        flags=each.flag.names,
        choices=choices,
    )


def reader_of(each: Property, quantity: Quantity | None, choices: Sequence[str]) -> Reader:
    if quantity:
        return _balance if quantity is BALANCE else quantity.reader(whole=each.type is int)
    word = read_choice(choices) if choices else read_text
    if each.many:
        return lambda value: each.collected(tuple(map(word, read_words(value))))
    return read_switch if each.type is bool else lambda value: each.from_word(word(value))


def _balance(value: object) -> Balance | Fraction:
    if isinstance(value, str) and not value.strip()[:1].isdigit():
        read = read_choice(tuple(Balance), (*Balance, "a multiplier from 1 to 10"))
        return Balance(read(re.sub("(?i)semi-?balanced", "semi", value)))
    return BALANCE.read(value)


def spelt_exactly(value: Number) -> str:
    """As a decimal if four places hold it, and else as a fraction."""
    return str(value) if 10_000 % value.denominator else format_number(value, 4)


class KeepRequest(Request):
    """Where what is made is to be kept."""

    name: Phrase = Phrase("What to call it.")
    library: FileSetting[str | Contents, File | None] = FileSetting(
        "Add it to this library (.eqp, .gdf, .md), or a design to a file of designs (.toml, .csv).",
        hint=str | Contents,
        use="write",
    )
    onto: SheetFile = SheetFile("Put it on this GCS sheet, which is then the wielder.", use="write")
    reopen: Phrase = Phrase(
        "With `--onto`: the item on that sheet to change.  [default: the one that `--name` names]"
    )


class ItemRequest(KeepRequest, WielderRequest):
    """What `design` and `forge` share: each makes one item."""

    kind: ClassVar[str]
    """Which of `design`'s kinds it is made as."""

    replace: Switch = Switch("With `--onto`: start afresh, with none of that item's settings.")
    format: Choice[str] = formats("table", "json")
    explain: Switch = EXPLAIN

    def choose_rules(self, known: HouseRules, here: File | None = None) -> None:
        """An `onto` sheet also gives the wielder, and the settings of what is reopened."""
        super().choose_rules(known, here)
        if self.onto:
            from glaive_gcs.jobs.design.reopening import reopen  # Seldom needed.

            reopen(self)
        elif self.reopen or self.replace:
            raise SettingError("`reopen` and `replace` go with `onto`")

    @property
    def command(self) -> tuple[str, str]:
        """The job and the kind that make this request."""
        return "design", self.kind

    def outdated(self) -> Collection[str]:
        """The settings of a reopened item that this request does away with."""
        return ()


class DesignRequest(ItemRequest):
    format: Choice[str] = formats("table", "json", "csv", "markdown")
    chart: Switch = Switch("Add the armory page's charts to the record.", only="python")

    @classmethod
    def choices_in(cls, assessor: Assessor) -> Choices:
        patterns = assessor.catalog.patterns
        return {"like": [each.name for each in patterns if design_kind(each) == cls.kind]}


class WeaponRequest(
    DesignRequest, more=gear_settings("weapon", "weight length balance scale grips swing thrust")
):
    """A hand weapon, thrown weapon or sling.

    Examples:
      glaive-gcs design weapon --weight 5lb --length 5ft --balance semi --st 14
      glaive-gcs design weapon --like Spear --st 25 --sm 2
    """

    kind = "weapon"


class BowRequest(
    DesignRequest, more=gear_settings("bow", "rating length weight scale crossbow pistol composite")
):
    """A bow or a crossbow.

    Examples:
      glaive-gcs design bow --length 6ft --rating 12 --st 12
      glaive-gcs design bow --crossbow --length 4.5ft --rating 18 --mount 5
    """

    kind = "bow"


class SuitSettings(Request):
    layers: Several = Several(
        "Build it from the layered-armor rule's materials, such as quilt,riveted-mail.",
        metavar="NAMES",
    )
    body_weight: Amount = Amount(WEIGHT, "For a suit of layers: the wearer's.")
    articulated: Switch = Switch("For a suit of layers: the plates leave no gaps.")


class ArmorRequest(
    SuitSettings, DesignRequest, more=gear_settings("armor", "weight dr locations thickness")
):
    """Armor or a shield, made for a wearer of any size.

    Examples:
      glaive-gcs design armor --like "Mail Shirt" --sm 3 --thickness 1.5
      glaive-gcs design armor --weight 18lb --dr 5 --location torso,vitals
      glaive-gcs design armor --layers quilt,riveted-mail --body-weight 200lb
    """

    kind = "armor"

    def is_suit(self) -> bool:
        """Raises if the settings mix a suit of layers with one piece."""
        if not self.layers and self.given_among(SuitSettings.settings):
            raise SettingError("`body_weight` and `articulated` go with `layers`")
        of_a_piece = self.given_among({each.key for each in properties("armor")} - {"locations"})
        if self.layers and of_a_piece:
            raise SettingError("with `layers`, drop " + " and ".join(f"`{k}`" for k in of_a_piece))
        return bool(self.layers)


SuitPlanner = Callable[[ArmorRequest, Character], tuple[Answer, Sequence[Design]]]
"""A house rule's answer to a request for a suit of layers, and the pieces to keep, if any."""


class MiniRequest(MiniSettings, DesignRequest):
    """A melee weapon by GLAIVE Mini, in the Basic Set's terms.

    Examples:
      glaive-gcs design mini --weight 11lb --with long,two-handed,unbalanced
      glaive-gcs design mini --weight 2.5lb --with poor-stabber,semibalanced
    """

    kind = "mini"

    format: Choice[str] = formats("table", "json", "markdown")


REQUESTS = {each.kind: each for each in (WeaponRequest, BowRequest, ArmorRequest, MiniRequest)}
