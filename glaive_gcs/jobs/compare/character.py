"""One character before and after: every attack, the ones they rely on, and the verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Literal, NotRequired, TypedDict, cast

from glaive_gcs.core.assess.assessment import Assessment, figure
from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.campaign.stock import KINDS
from glaive_gcs.core.campaign.what_if import steps_between
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.odds import success_odds
from glaive_gcs.core.rules.ruleset import Ruleset
from glaive_gcs.jobs.compare.attacks import Aspect, Computed, Pair, Side, differences_of, sides_of
from glaive_gcs.jobs.compare.reasons import advice_for, reason_for
from glaive_gcs.views import phrases

Verdict = Literal["gains", "loses", "mixed", "same"]

STOCK = "stock GURPS"
_MOST_NAMES = 6
_USUAL_SKILL = 10
_GOOD_SKILL = 12
_success_odds = cache(success_odds)


class DifferenceRecord(TypedDict):
    aspect: Aspect
    text: str
    better: bool | None
    """Null for a mere note."""
    large: bool


class FiguresRecord(TypedDict):
    usable: bool
    damage: str | None
    skill_penalty: int
    ready_seconds: int | None
    reach: int | None
    max_range_yd: int | None
    acc: int | None


class AttackRecord(TypedDict):
    item: str
    usage: str
    label: str
    """Its name in the text."""
    kind: str
    """As `keep_stock` names them."""
    stock_damage: str | None
    damage: str | None
    """The dice after the change; null if it is unusable."""
    damage_type: str
    change: float | None
    """The mean of `damage` less that of `stock_damage`, or with a what-if of `before.damage`."""
    before: FiguresRecord
    after: FiguresRecord
    differences: list[DifferenceRecord]
    reason: str | None
    main: bool
    """Whether the character is judged by it."""
    advice: str | None


class KeptRecord(TypedDict):
    item: str
    usages: list[str]
    reason: str


class RowWords(TypedDict):
    cells: list[str]
    main: bool
    notes: list[str]


class ComparedWords(TypedDict):
    """What is printed for one character."""

    name: str
    verdict: str
    change: str
    headings: list[str]
    rows: list[RowWords]
    notes: list[str]


class ComparedRecord(TypedDict):
    """One character."""

    path: str
    name: str
    before: str
    """This and `after` are the two sides, in words."""
    after: str
    verdict: Verdict
    change: float
    """The largest change in average damage among the main attacks."""
    attacks: list[AttackRecord]
    """Those that GLAIVE computes on either side."""
    kept: list[KeptRecord]
    """What has stock figures after the change."""
    other_changes: list[str]
    """Lines about armor, whole items and the character."""
    warnings: list[str]
    words: NotRequired[ComparedWords]


class CompareRecord(TypedDict):
    """The result of `compare`."""

    schema: int
    summary: list[str]
    """The lines to read out."""
    sheets: list[ComparedRecord]
    errors: list[dict[str, str | None]]
    """The `path` and `message` of each file that could not be read."""
    legend: NotRequired[str]
    """What the columns mean."""


def compared(
    path: str,
    after: Assessment,
    rules: Assessor,
    tried: Assessor | None = None,
    *,
    advise: bool = True,
) -> ComparedRecord:
    """From stock figures to the `rules`, or else from those to the ones that are `tried`.

    `after` is the character under the last of these.
    """
    *earlier, (last, _) = _steps(rules, tried)
    steps = [*((name, each.assess(after.character)) for name, each in earlier), (last, after)]
    before = steps[0][1] if tried else None
    changes = [setting for setting, _ in steps[1:]] or ["the settings that are already in force"]
    pairs = list(_pairs(steps, from_stock=not tried))
    main = _main_attacks(pairs)
    advised = after if advise else None
    attacks = [
        _attack_record(pair, label, by, advised, main=any(pair is each for each in main))
        for pair, by, label in _labelled(pairs)
    ]
    old, new = _other_lines(before) if before else {}, _other_lines(after)
    gone = (f"was: {line.strip()}" for line in old if line not in new)
    return {
        "path": path,
        "name": after.character.name,
        "before": _rules_name(before) if before else STOCK,
        "after": listed(changes) if tried else _rules_name(after),
        "verdict": _verdict(attacks),
        "change": max((figure(_gain(pair)) for pair in main), key=abs, default=0),
        "attacks": attacks,
        "kept": [
            {"item": each.item.name, "usages": list(each.usages), "reason": each.reason}
            for each in after.skipped
            if each.item.modes
        ],
        "other_changes": [*(line for line in new if line not in old), *gone],
        "warnings": list(after.warnings),
    }


def listed(names: Sequence[str], most: int = _MOST_NAMES) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def _rules_name(assessment: Assessment) -> str:
    return f"GLAIVE ({assessment.fighter.ruleset.name_with(assessment.house)})"


@lru_cache(64)
def _steps(rules: Assessor, tried: Assessor | None) -> list[tuple[str, Assessor]]:
    """The first rules, then each change. Against stock, the first have no option or house rule."""
    last, edition = tried or rules, rules.ruleset.edition
    first = rules.campaign if tried else replace(rules.campaign, ruleset=Ruleset(edition), house=())
    *between, (final, _) = [("", first), *steps_between(first, last.campaign)]
    return [*((setting, last.under(campaign)) for setting, campaign in between), (final, last)]


def _pairs(steps: Sequence[tuple[str, Assessment]], *, from_stock: bool) -> Iterator[Pair]:
    settings, fighter = [setting for setting, _ in steps], steps[-1][1].fighter
    found = [({each.item.key: each for each in one.items}, one.fighter) for _, one in steps]
    for item in (each for each in fighter.character.items if each.equipped):
        stock = sides_of(item, None, fighter)
        ours = (sides_of(item, items.get(item.key), wielder) for items, wielder in found)
        for listed_mode, as_stock, *sides in zip(item.modes, stock, *ours, strict=True):
            before = as_stock if from_stock else sides[0]
            yield Pair(item, listed_mode, before, sides[-1], [*zip(settings, sides, strict=True)])


def _main_attacks(pairs: Sequence[Pair]) -> list[Pair]:
    """The best melee and the best ranged attack. The worse of the two counts only at good skill."""
    melee = [pair for pair in pairs if not pair.listed.ranged]
    ranged = [pair for pair in pairs if pair.listed.ranged]
    # A gun or a spell outranks a thrown knife, but an archer is not judged by one grenade.
    bows = [pair for pair in ranged if (by := pair.computed) and by.mode.stats.attack == "shoot"]
    best = sorted((max(each, key=_worth) for each in (melee, bows or ranged) if each), key=_worth)
    return [pair for pair in best if pair is best[-1] or _level(pair) >= _GOOD_SKILL]


def _level(pair: Pair) -> int:
    return _USUAL_SKILL if pair.listed.skill_level is None else pair.listed.skill_level


def _worth(pair: Pair) -> tuple[Number, Number]:
    """Mean damage times the chance to hit, before or after, whichever is more."""
    sides = (pair.before, pair.after)
    odds = ((it.mean, _success_odds(_level(pair) + it.skill_penalty)) for it in sides)
    before, after = (0 if mean is None else max(mean, 1) * each.success for mean, each in odds)
    return max(before, after), before


def _gain(pair: Pair) -> Number:
    """In mean damage, of which an attack that cannot be used does none."""
    if pair.before.unusable_because or pair.after.unusable_because:
        return (pair.after.mean or 0) - (pair.before.mean or 0)
    return pair.change or 0


def _attack_record(
    pair: Pair, label: str, by: Computed, advised: Assessment | None, *, main: bool
) -> AttackRecord:
    differences, listed = list(differences_of(pair)), pair.listed
    worse = any(each.large and not each.better for each in differences)
    return {
        "item": pair.item.name,
        "usage": listed.usage,
        "label": label,
        "kind": KINDS[by.mode.method],
        "stock_damage": listed.stock_damage or None,
        "damage": str(pair.after.dice) if pair.after.dice else None,
        "damage_type": by.mode.source.damage_type,
        "change": None if pair.change is None else figure(pair.change),
        "before": _figures_record(pair.before),
        "after": _figures_record(pair.after),
        "differences": [cast(DifferenceRecord, each._asdict()) for each in differences],
        "reason": reason_for(pair, differences),
        "main": main,
        "advice": advice_for(pair, advised) if advised and main and worse else None,
    }


def _labelled(pairs: Sequence[Pair]) -> Iterator[tuple[Pair, Computed, str]]:
    """Labels each attack. Two of one item that differ are told apart by skill, type or usage."""
    firsts: dict[tuple[object, ...], tuple[list[Side], tuple[str, ...]]] = {}
    for pair in pairs:
        if by := pair.computed:
            name, *details = _label(pair, by)
            figures = [side._replace(computed=None) for side in (pair.before, pair.after)]
            facets = "".join(pair.listed.skills[:1]), pair.listed.damage_type, pair.listed.usage
            usual, others = firsts.setdefault((pair.item.key, name, *details), (figures, facets))
            if figures != usual:
                details += [a for a, b in zip(facets, others, strict=True) if a and a != b][:1]
            yield pair, by, f"{name} ({', '.join(details)})" if details else name


def _label(pair: Pair, by: Computed) -> tuple[str, ...]:
    """A name and any details, such as `Bastard Sword` and `two-handed swing`."""
    item, stats, usage = pair.item, by.mode.stats, pair.listed.usage
    is_unnamed = item.natural and usage in ("", item.name)
    if stats.attack == "shoot" or len(item.modes) == 1 or is_unnamed:
        return (item.name,)
    if item.natural:
        return (usage,) if item.name == "Natural Attacks" else (item.name, usage)
    either_way = any(not mode.ranged and not mode.two_handed for mode in item.modes)
    hands = "two-handed " if stats.grip.two_handed and either_way else ""
    return item.name, f"{hands}{stats.attack}"


def _figures_record(side: Side) -> FiguresRecord:
    return {
        "usable": side.unusable_because is None,
        "damage": str(side.dice) if side.dice else None,
        "skill_penalty": side.skill_penalty,
        "ready_seconds": side.ready_seconds,
        "reach": side.reach,
        "max_range_yd": side.range_yd,
        "acc": side.accuracy,
    }


def _verdict(attacks: Sequence[AttackRecord]) -> Verdict:
    """Range decides only where nothing else does: a far weaker axe that flies far is a loss."""
    main = (each for attack in attacks if attack["main"] for each in attack["differences"])
    large = [each for each in main if each["large"]]
    ways = {each["better"] for each in [it for it in large if it["aspect"] != "range"] or large}
    if len(ways) == 1:
        return "gains" if True in ways else "loses"
    return "mixed" if ways else "same"


def _other_lines(assessment: Assessment) -> dict[str, None]:
    """What the rules say of armor, of whole items and of the character."""
    lines = [line for result in assessment.house_results for line in result.lines]
    for each in assessment.items:
        notes = [line for result in each.house_results for line in result.lines]
        if each.armor and (hindrance := phrases.hindrance_text(each.armor.worn)):
            notes.append(hindrance)
        lines += (f"{each.item.name}: {note}" for note in notes)
    return dict.fromkeys(lines)
