"""The outcome of `hit`, as a record and as a page."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NotRequired, TypedDict

from glaive_gcs.core.assess.assessment import figure
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.injury import Injury
from glaive_gcs.core.rules.odds import Distribution
from glaive_gcs.jobs.hit.job import Outcome, work_out_hit
from glaive_gcs.jobs.hit.notes import notes_on
from glaive_gcs.jobs.hit.request import HitRequest
from glaive_gcs.jobs.hit.target import RANDOM
from glaive_gcs.views.drawing import as_words
from glaive_gcs.views.page import Answer, Page, Table, Text, Title, paragraph
from glaive_gcs.views.phrases import character_name, percent, working_text
from glaive_gcs.views.records import SCHEMA, StepRecord, TableWords, step_records

_SPOT_HEADINGS = ("Location", "Chance", "DR", "Penetrates", "Mean injury")
_BAR_WIDTH = 40
_MOST_SINGLE_BARS = 16


class InjuryRecord(TypedDict):
    """The outcome of a blow that lands."""

    mean: float
    chance_to_penetrate: float
    chance_to_cripple: float | None


class SpotRecord(InjuryRecord):
    """One place that the blow may strike."""

    location: str
    gap: bool
    chance: float
    dr: float


class ChanceRecord(TypedDict):
    injury: int
    chance: float


class BarRecord(TypedDict):
    injury: str
    percent: str
    chance: float


class ShieldRecord(TypedDict):
    name: str
    cover_dr: float
    chance: float
    """That the blow strikes the shield."""
    mean: float
    """The injury from such a blow."""


class HitWords(TableWords):
    bars: list[BarRecord]


class HitRecord(InjuryRecord):
    """The odds of one blow. A key that does not apply is null."""

    schema: int
    house_rules: list[str]
    attack: str | None
    target: str | None
    damage: str
    damage_type: str
    armor_divisor: float
    notation: str
    """The blow as it is written."""
    follow_ups: list[str]
    """Each follow-up or linked damage that was counted."""
    location: str
    dr: float | None
    """Null if the blow can meet several."""
    hp: float | None
    injury_tolerance: list[str]
    """The target's forms that were counted."""
    method: str | None
    """This and the next two are for the edges rule. Only armor as dice gives `injury_dice`."""
    injury_dice: str | None
    bleeding_hp: int | None
    distribution: list[ChanceRecord]
    locations: list[SpotRecord]
    attacks: int
    skill: int | None
    defense: int | None
    defense_estimated: bool | None
    chance_to_land: float | None
    chance_of_blunt_trauma: float
    shield: ShieldRecord | None
    mean_per_turn: float | None
    """It counts misses, every attack, and what goes through a shield."""
    notes: list[str]
    working: NotRequired[list[StepRecord]]
    words: NotRequired[HitWords]


def run(request: HitRequest) -> Answer:
    answer = _record if request.format == "json" else _page
    return answer(work_out_hit(request), explain=request.explain)


def _record(outcome: Outcome, *, explain: bool) -> HitRecord:
    fight, strike, landing = outcome.fight, outcome.strike, outcome.landing
    defender, physique = fight.aim.defender, fight.aim.physique
    per_turn = outcome.mean_per_turn
    distribution = outcome.injury.distribution
    cases = distribution.cases
    record: HitRecord = {
        "schema": SCHEMA,
        "house_rules": list(fight.house),
        "attack": strike.name or None,
        "target": defender.assessment.character.name if defender else None,
        "damage": str(strike.blow.dice),
        "damage_type": strike.blow.damage_type.value,
        "armor_divisor": figure(strike.blow.armor_divisor),
        "notation": strike.notation,
        "follow_ups": [str(each.blow) for each in strike.follow_ups],
        "location": fight.aim.location,
        "dr": figure(outcome.wounds[0].spot.dr) if len(outcome.wounds) == 1 else None,
        "hp": None if physique.hp is None else figure(physique.hp),
        "injury_tolerance": physique.tolerance.names,
        "method": strike.wounding.method_for(strike.blow),
        "injury_dice": None if outcome.injury_dice is None else str(outcome.injury_dice),
        "bleeding_hp": strike.wounding.bleeding_hp(strike.blow),
        "mean": float(outcome.injury.mean),
        "chance_to_penetrate": float(outcome.injury.chance_to_penetrate),
        "chance_to_cripple": _chance_to_cripple(outcome.injury),
        "distribution": [
            {"injury": injury, "chance": ways / cases}
            for injury, ways in sorted(distribution.ways.items())
        ],
        "locations": [
            {
                "location": spot.location,
                "gap": spot.gap,
                "chance": float(spot.chance),
                "dr": figure(spot.dr),
                "mean": float(injury.mean),
                "chance_to_penetrate": float(injury.chance_to_penetrate),
                "chance_to_cripple": _chance_to_cripple(injury),
            }
            for spot, injury, *_ in outcome.wounds
        ],
        "attacks": fight.attacks,
        "skill": landing.skill if landing else None,
        "defense": landing.defense.level if landing else None,
        "defense_estimated": bool(landing.defense.estimate) if landing else None,
        "chance_to_land": float(landing.chance) if landing else None,
        "chance_of_blunt_trauma": float(outcome.chance_of_trauma),
        "shield": None,
        "mean_per_turn": None if per_turn is None else float(per_turn),
        "notes": list(notes_on(outcome)),
    }
    if outcome.on_shield:
        cover, chance, mean = outcome.on_shield
        record["shield"] = ShieldRecord(
            name=cover.name, cover_dr=figure(cover.dr), chance=float(chance), mean=float(mean)
        )
    if explain:
        bars: list[BarRecord] = [
            {"injury": span, "percent": percent(chance), "chance": float(chance)}
            for span, chance in _bars(distribution)
        ]
        record["words"] = {**as_words(_page(outcome)), "bars": bars}
        record["working"] = step_records(outcome.working)
    return record


def _chance_to_cripple(injury: Injury) -> float | None:
    return None if injury.chance_to_cripple is None else float(injury.chance_to_cripple)


def _page(outcome: Outcome, *, explain: bool = False) -> Page:
    strike, bars = outcome.strike, _bars(outcome.injury.distribution)
    spots = []
    for spot, injury, *_ in outcome.wounds:
        place = f"{spot.location}, gap" if spot.gap else spot.location
        harm = percent(injury.chance_to_penetrate), format_number(injury.mean)
        spots.append((place, percent(spot.chance), format_number(spot.dr), *harm))
    unit = Fraction(_BAR_WIDTH) / max(chance for _, chance in bars)
    histogram = [(span, percent(chance), "#" * round(chance * unit)) for span, chance in bars]
    return [
        Title(f"{strike.name}, {strike.notation}" if strike.name else strike.notation),
        paragraph(_against(outcome), joined=True),
        Text(list(_figures(outcome))),
        Table(_SPOT_HEADINGS, spots if len(spots) > 1 else []),
        Table(("Injury", "Chance", ""), histogram),
        Text(list(notes_on(outcome))),
        working_text(outcome.working if explain else ()),
    ]


def _against(outcome: Outcome) -> str:
    aim, house = outcome.fight.aim, outcome.fight.house
    where = "at a random location" if aim.location == RANDOM else f"on the {aim.location}"
    if aim.at_gap:
        where = f"at a gap {where}"
    dr = outcome.wounds[0].spot.dr if len(outcome.wounds) == 1 else None if aim.defender else aim.dr
    armor = "" if dr is None else f"DR {format_number(dr)} "
    comma = "," if armor else ""
    who = f"{character_name(aim.defender.assessment)}{comma} " if aim.defender else ""
    return f"against {who}{armor}{where}" + (f" ({' + '.join(house)})" if house else "")


def _figures(outcome: Outcome) -> Iterator[str]:
    injury, landing, fight = outcome.injury, outcome.landing, outcome.fight
    if landing:
        how = fight.rolls.wording
        what = f" ({landing.defense.name})" if landing.defense.name else ""
        size = f" (at {landing.size:+} for SM)" if landing.size else ""
        rolls = f"{how}skill {landing.skill}{size} against defense {landing.defense.level}{what}"
        yield f"Chance to land: {percent(landing.chance)}, by {rolls}"
    yield f"Chance to penetrate: {percent(injury.chance_to_penetrate)}"
    if trauma := outcome.chance_of_trauma:
        yield f"Chance of blunt trauma instead: {percent(trauma)}"
    if injury.chance_to_cripple is not None:
        least = fight.aim.target_at(outcome.wounds[0].spot).crippled_by
        takes = "" if fight.aim.location == RANDOM else f", by {least} injury"
        yield f"Chance to cripple: {percent(injury.chance_to_cripple)}{takes}"
    if names := fight.aim.physique.tolerance.names:
        yield f"Injury Tolerance: {', '.join(names)}"
    wounding = outcome.strike.wounding
    method = wounding.method_for(outcome.strike.blow)
    how = f", by the {method} method" if method else ""
    yield f"Mean injury: {format_number(injury.mean)}{how}"
    if outcome.injury_dice is not None:
        yield f"Injury dice: {outcome.injury_dice}"
    if bleeding_hp := wounding.bleeding_hp(outcome.strike.blow):
        yield f"Bleeding: -1 to the roll for every {bleeding_hp} HP"
    if struck := outcome.on_shield:
        cover = f"cover DR {format_number(struck.cover.dr)}"
        yield (
            f"Chance to strike {struck.cover.name} instead: {percent(struck.chance)}, for a mean "
            f"injury of {format_number(struck.mean)} through {cover}"
        )
    if (per_turn := outcome.mean_per_turn) is not None:
        attacks = f"{fight.attacks} attacks" if fight.attacks > 1 else "an attack"
        yield f"Mean injury from {attacks}, misses included: {format_number(per_turn)}"
        yield "Not rolled: the critical hit table, maneuvers and a retreat."


def _bars(distribution: Distribution) -> list[tuple[str, Fraction]]:
    """Each bar's injuries and chance. An injury of 0 has one to itself, since it means no harm."""
    held = distribution.chance(lambda injury: injury == 0)
    wounds = Distribution({injury: n for injury, n in distribution.ways.items() if injury})
    bars = [("0", held)] if held else []
    if wounds.ways:
        # Multiplied injury skips values, which would make bars of several values uneven.
        most = max(wounds.ways) if len(wounds.ways) <= _MOST_SINGLE_BARS else 12
        for low, high, chance in wounds.histogram(most):
            bars.append((f"{low}-{high}" if high > low else str(low), chance * (1 - held)))
    return bars
