"""`edges` on a sheet: each attack's sharpness, bleeding and armor piercing."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import (
    AssessedItem,
    AssessedMode,
    Assessment,
    Fighter,
    figure,
    result_of,
    with_result,
)
from glaive_gcs.core.assess.assessor import SheetRule
from glaive_gcs.core.catalog.profile import Profile
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.injury import Blow, DamageType
from glaive_gcs.core.rules.weapon import Bonus
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.edges.declarations import EdgeKeys, EdgeSettings
from glaive_gcs.house.edges.injury import (
    NO_BLADE,
    SHARPEST,
    Edge,
    extra_percent,
    injury_dice,
    lacks_a_blade,
    many_bladed,
    notation,
    piercing_divisor,
    piercing_text,
    sharpness_text,
    written_piercing,
    written_sharpness,
)


class Wound(NamedTuple):
    """What a rated attack does against no armor, where armor is taken as dice."""

    notation: str
    dice: Dice


class IgnoredSharpness(NamedTuple):
    problems: tuple[str, ...]


class EdgesOnSheet(SheetRule):
    def before_item(self, item: Item, profile: Profile, fighter: Fighter) -> tuple[Item, Profile]:
        if profile.override.keys_of(EdgeKeys).many_bladed:
            item = replace(item, modes=tuple(map(_with_blades, item.modes)))
        return item, profile

    def after_item(self, assessed: AssessedItem, fighter: Fighter) -> AssessedItem:
        modes = tuple(self._rated(mode, assessed) for mode in assessed.modes)
        assessed = replace(assessed, modes=modes)
        if faults := list(dict.fromkeys(_faults(assessed))):
            lines = (f"sharpness ignored: {fault}" for fault in faults)
            ignored = IgnoredSharpness(tuple(faults))
            return with_result(assessed, self.name, lines, {"faults": faults}, value=ignored)
        return assessed

    def after_sheet(self, assessment: Assessment) -> Assessment:
        lines = dict.fromkeys(filter(None, map(_injury_line, assessment.items)))
        heading = ["Edges, against no armor:"] if lines else []
        data = {"impaling": self.campaign.settings_of(EdgeSettings).impaling}
        return with_result(assessment, self.name, (*heading, *lines), data, when_live=())

    def _rated(self, mode: AssessedMode, assessed: AssessedItem) -> AssessedMode:
        kind, damage = mode.source.damage_kind, mode.stats.damage
        if kind is None or damage is None:
            return mode
        settings = self.campaign.settings_of(EdgeSettings)
        impaling, method = settings.impaling, settings.method
        edge = edge_of(assessed, mode.source)
        rating, bleeding = edge.rating(kind, impaling), edge.bleeding_hp(kind, impaling)
        if not (rating or bleeding or edge.armor_piercing):
            return mode

        blow, working = Blow(damage.dice, kind, mode.source.effective_divisor), Working()
        lines: list[str] = []
        written, wound = notation(blow, edge, impaling, method), None
        data: dict[str, object] = {"notation": written}
        if rating:
            source = "as given" if edge.sharpness else "the usual rating"
            working.note("Sharpness", sharpness_text(rating, method), source)
            data |= {"sharpness": rating, "injury_method": method}
            data |= {"injury_dice": None, "extra_injury_percent": extra_percent(rating)}
            if method == "armor-as-dice":
                wound = Wound(written, injury_dice(blow.dice, rating, working))
                data |= {"injury_dice": str(wound.dice), "extra_injury_percent": None}
        if bleeding:
            working.note("HP per -1 to bleeding", bleeding, "from our reconstructed table")
            lines.append(f"bleeding -1 per {bleeding} HP")
            data["bleeding_hp"] = bleeding
        if edge.armor_piercing:
            divisor = piercing_divisor(edge.armor_piercing)
            if method == "percentage":
                inputs = ("7 / (7 - {})", edge.armor_piercing)
                working.note("Armor-piercing divisor", divisor or "no DR", *inputs)
            lines.append(piercing_text(edge.armor_piercing, method))
            data["armor_piercing"] = edge.armor_piercing
            data["armor_divisor"] = divisor and figure(divisor * blow.armor_divisor)
        tag = sharpness_text(rating, method) if rating else ""
        tag = "" if tag in mode.source.damage_type else tag
        return with_result(mode, self.name, lines, data, working, tag, wound)


def edge_of(assessed: AssessedItem, mode: AttackMode) -> Edge:
    """A written rating that is out of range counts for nothing; `check` reports it."""
    sharpness = _given_sharpness(assessed, mode)
    in_range = sharpness is not None and 1 <= sharpness <= SHARPEST
    piercing = assessed.profile.override.keys_of(EdgeKeys).armor_piercing
    if piercing is None:
        piercing = max(map(written_piercing, assessed.item.modifiers), default=0)
    return Edge(sharpness if in_range else None, abs(piercing))


def _given_sharpness(assessed: AssessedItem, mode: AttackMode) -> int | None:
    item, keys = assessed.item, assessed.profile.override.keys_of(EdgeKeys)
    written = map(written_sharpness, (*item.modifiers, mode.damage_type, item.name))
    return keys.sharpness or next((each for each in written if each is not None), None)


def _with_blades(mode: AttackMode) -> AttackMode:
    if mode.damage_kind is not DamageType.CRUSHING:
        return mode
    blow = many_bladed(Blow(Dice(0), DamageType.CRUSHING, mode.effective_divisor))
    return replace(
        mode,
        damage_type=blow.damage_type.value,
        meant_type=None,
        armor_divisor=blow.armor_divisor,
        damage_bonuses=(*mode.damage_bonuses, Bonus("its many blades", blow.dice.add)),
    )


def _faults(assessed: AssessedItem) -> Iterator[str]:
    item = assessed.item
    kinds = [kind for mode in item.modes if (kind := mode.damage_kind)]
    for mode in item.modes:
        try:
            if lacks_a_blade(Edge(_given_sharpness(assessed, mode)), kinds):
                yield NO_BLADE
        except GlaiveError as out_of_range:
            yield out_of_range.problem


def _injury_line(assessed: AssessedItem) -> str:
    wounds = filter(None, (result_of(mode, Wound) for mode in assessed.modes))
    blows = dict.fromkeys(f"{wound.notation} wounds for {wound.dice}" for wound in wounds)
    return f"  {assessed.item.name}: {'; '.join(blows)}" if blows else ""
