"""`edges` on a sheet: each attack's sharpness, bleeding and armor piercing."""

from collections.abc import Iterator
from dataclasses import replace

from glaive_gcs.assess.assessment import AssessedItem, AssessedMode, Assessment, Bearer, figure
from glaive_gcs.assess.hooks import HouseRule, data_of, with_addendum
from glaive_gcs.catalog.overrides import ItemOverride
from glaive_gcs.catalog.profile import Profile
from glaive_gcs.errors import GlaiveError
from glaive_gcs.house.edges.armor import piercing_divisor
from glaive_gcs.house.edges.sharpness import (
    SHARPEST,
    Edge,
    Impaling,
    extra_injury,
    injury_dice,
    many_bladed,
    notation,
    require_a_blade,
    written_sharpness,
)
from glaive_gcs.model.attack import AttackMode
from glaive_gcs.model.item import Item
from glaive_gcs.rules.bonus import Bonus
from glaive_gcs.rules.dice import Dice
from glaive_gcs.rules.exact import Number
from glaive_gcs.rules.injury import Blow, DamageType
from glaive_gcs.rules.ruleset import Ruleset
from glaive_gcs.rules.working import Working

RULE = "edges"


class Edges(HouseRule):
    def ruleset(self, ruleset: Ruleset) -> Ruleset:
        return replace(ruleset, reduces_threes=False)

    def before_item(self, item: Item, profile: Profile, bearer: Bearer) -> tuple[Item, Profile]:
        if profile.override.many_bladed:
            item = replace(item, modes=tuple(map(_with_blades, item.modes)))
        return item, profile

    def after_item(self, assessed: AssessedItem, bearer: Bearer) -> AssessedItem:
        assessed = replace(
            assessed, modes=tuple(self._rated(mode, assessed) for mode in assessed.modes)
        )
        if faults := list(dict.fromkeys(_faults(assessed))):
            lines = (f"sharpness ignored: {fault}" for fault in faults)
            return with_addendum(assessed, RULE, lines, {"faults": faults})
        return assessed

    def after_sheet(self, assessment: Assessment) -> Assessment:
        lines = dict.fromkeys(filter(None, map(_injury_line, assessment.items)))
        heading = ["Edges, against no armor:"] if lines else []
        data = {"impaling": self.campaign.edges.impaling}
        return with_addendum(assessment, RULE, (*heading, *lines), data)

    def _rated(self, mode: AssessedMode, assessed: AssessedItem) -> AssessedMode:
        kind, damage = DamageType.named_by(mode.source.damage_type), mode.stats.damage
        if kind is None or damage is None:
            return mode
        impaling = Impaling(self.campaign.edges.impaling)
        edge = edge_of(assessed.item, assessed.profile.override, mode.source)
        rating, bleeding = edge.rating(kind, impaling), edge.bleeding_hp(kind, impaling)
        if not (rating or bleeding or edge.armor_piercing):
            return mode

        blow, working = Blow(damage.dice, kind, divisor_of(mode.source)), Working()
        lines: list[str] = []
        data: dict[str, object] = {"notation": notation(blow, edge, impaling)}
        if rating:
            source = "as given" if edge.sharpness else "the usual rating"
            working.note("Sharpness", f"+{rating}/2d", source)
            data["sharpness"] = rating
            data["injury_dice"] = str(injury_dice(blow.dice, rating, working))
            data["extra_injury_percent"] = int(100 * extra_injury(rating))
        if bleeding:
            working.note("HP per -1 to bleeding", bleeding, "from our reconstructed table")
            lines.append(f"bleeding -1 per {bleeding} HP")
            data["bleeding_hp"] = bleeding
        if edge.armor_piercing:
            divisor = piercing_divisor(edge.armor_piercing)
            working.note(
                "Armor-piercing divisor", divisor or "no DR", "7 / (7 - {})", edge.armor_piercing
            )
            lines.append(f"DR -{edge.armor_piercing}/2d" if divisor else "ignores armor")
            data["armor_piercing"] = edge.armor_piercing
            data["armor_divisor"] = divisor and figure(divisor * blow.armor_divisor)
        unwritten = rating and written_sharpness(mode.source.damage_type) != rating
        return with_addendum(mode, RULE, lines, data, working, f"+{rating}/2d" if unwritten else "")


def edge_of(item: Item, override: ItemOverride, mode: AttackMode) -> Edge:
    """A written rating that is out of range counts for nothing; `check` reports it."""
    sharpness = _given_sharpness(item, override, mode)
    in_range = sharpness is not None and 1 <= sharpness <= SHARPEST
    return Edge(sharpness if in_range else None, abs(override.armor_piercing or 0))


def divisor_of(mode: AttackMode) -> Number:
    """GCS takes a divisor of 0 or less for none."""
    return mode.armor_divisor if mode.armor_divisor > 0 else 1


def _given_sharpness(item: Item, override: ItemOverride, mode: AttackMode) -> int | None:
    written = map(written_sharpness, (mode.damage_type, item.name, *item.modifiers))
    return override.sharpness or next((each for each in written if each is not None), None)


def _with_blades(mode: AttackMode) -> AttackMode:
    if DamageType.named_by(mode.damage_type) is not DamageType.CRUSHING:
        return mode
    blow = many_bladed(Blow(Dice(0), DamageType.CRUSHING, divisor_of(mode)))
    return replace(
        mode,
        damage_type=blow.damage_type.value,
        armor_divisor=blow.armor_divisor,
        damage_bonuses=(*mode.damage_bonuses, Bonus("its many blades", blow.dice.add)),
    )


def _faults(assessed: AssessedItem) -> Iterator[str]:
    item = assessed.item
    kinds = [kind for mode in item.modes if (kind := DamageType.named_by(mode.damage_type))]
    for mode in item.modes:
        try:
            require_a_blade(Edge(_given_sharpness(item, assessed.profile.override, mode)), kinds)
        except GlaiveError as error:
            yield error.problem.partition(";")[0]


def _injury_line(assessed: AssessedItem) -> str:
    rated = (data_of(mode, RULE) for mode in assessed.modes)
    blows = dict.fromkeys(
        f"{data['notation']} wounds for {data['injury_dice']}"
        for data in rated
        if "injury_dice" in data
    )
    return f"  {assessed.item.name}: {'; '.join(blows)}" if blows else ""
