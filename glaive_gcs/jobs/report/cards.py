"""A character's gear as the text of its cards."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from glaive_gcs.core.assess.assessment import AssessedItem, AssessedMode, Assessment
from glaive_gcs.core.assess.measures import stock_dice
from glaive_gcs.core.assess.protection import body_plan, worn_armor
from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.catalog.uses import GRAPPLE
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.core.rules.ruleset import Edition
from glaive_gcs.core.rules.working import Step
from glaive_gcs.jobs.report.body import dr_by_kind
from glaive_gcs.jobs.report.weights import Chart, Gauge, WeightStudy
from glaive_gcs.views import phrases
from glaive_gcs.views.sheet import armor_rows

WeightStudies = Callable[[AssessedItem], Sequence[WeightStudy]]

_NATURAL = "Natural Attacks"


class AttackCard(NamedTuple):
    label: str
    damage: str
    usable: bool
    stock: str
    gain: Number | None
    """In mean damage. None if either figure is missing or is not dice."""
    figures: tuple[tuple[str, str], ...]
    remarks: tuple[str, ...]
    notes: tuple[str, ...]
    working: tuple[Step, ...] = ()


class WeaponCard(NamedTuple):
    name: str
    facts: str
    notes: tuple[str, ...]
    attacks: list[AttackCard]
    pictures: list[tuple[Gauge, Chart | None]]
    quantity: Number = 1


class ArmorCard(NamedTuple):
    name: str
    weight: str
    protection: str
    notes: tuple[str, ...]
    working: tuple[Step, ...]
    quantity: Number = 1


_Card = TypeVar("_Card", WeaponCard, ArmorCard)


def weapon_cards(assessment: Assessment, studies: WeightStudies) -> list[WeaponCard]:
    """Claws, horns and tail share the last card."""
    carried, natural = list[WeaponCard](), list[WeaponCard]()
    for each in (each for each in assessment.items if each.modes):
        facts, notes, item = phrases.item_facts(each), tuple(phrases.notes_on(each)), each.item
        pictures = [(Gauge(it), it.curve and Chart(it.curve)) for it in studies(each)]
        attacks = _attack_cards(each, assessment.fighter.ruleset.edition)
        card = WeaponCard(item.name, facts, notes, attacks, pictures, item.quantity)
        (natural if each.profile.kind is Kind.NATURAL else carried).append(card)
    return _joined(carried) + ([_merged(natural)] if natural else [])


def armor_cards(assessment: Assessment) -> list[ArmorCard]:
    cards, plan = [], body_plan(assessment)
    worn = {each.item.key: armor for each, armor in worn_armor(assessment)}
    for each in assessment.items:
        for (name, weight, _basis, protection), notes, steps in armor_rows(each):
            # What is said of a weapon with a hand guard is on the weapon's card.
            notes += () if each.modes else tuple(phrases.notes_on(each))
            if armor := worn.get(each.item.key):
                dr = {at: armor.worn.piece.dr[at] for at in plan if at in armor.worn.piece.dr}
                words = phrases.dr_text if armor.in_play is None else dr_by_kind
                protection = words(dr, armor.dr_by_type) or "It covers no part of this body."
                # A house rule's line ends in those same figures.
                notes = tuple(note.partition(": DR imp")[0] for note in notes)
            working = (*phrases.item_working(each), *steps)
            weight = "" if weight == phrases.NOTHING else weight
            cards.append(ArmorCard(name, weight, protection, notes, working, each.item.quantity))
    return _joined(cards)


def attack_name(item: str, usage: str) -> str:
    """`Horns: Thrust`, but not `Kick: Kick` or `Natural Attacks: Kick`."""
    if set(words_of(usage)) <= set(words_of(item)):
        return item
    return usage if item == _NATURAL else f"{item}: {usage}"


def _joined(cards: Iterable[_Card]) -> list[_Card]:
    """Cards that would read alike become one, with a count."""
    kinds: list[_Card] = []
    counts: list[Number] = []
    for card in cards:
        if (one := card._replace(quantity=1)) not in kinds:
            kinds.append(one)
            counts.append(0)
        counts[kinds.index(one)] += card.quantity
    return [one._replace(quantity=count) for one, count in zip(kinds, counts, strict=True)]


def _merged(cards: Sequence[WeaponCard]) -> WeaponCard:
    """One card for all natural attacks. A lone trait that holds several keeps its own name."""
    if len(cards) == 1 and len(cards[0].attacks) > 1:
        return cards[0]
    attacks = [
        attack._replace(label=attack_name(card.name, attack.label))
        for card in cards
        for attack in card.attacks
    ]
    notes = tuple(f"{card.name}: {note}" for card in cards for note in card.notes)
    return WeaponCard(_NATURAL, "", notes, attacks, [])


def _attack_cards(assessed: AssessedItem, edition: Edition) -> list[AttackCard]:
    """Sheets repeat a mode for a second skill; the same figures get one card."""
    cards: dict[AttackCard, AttackCard] = {}
    about = tuple(phrases.item_working(assessed))
    for label, mode in phrases.labelled(assessed.modes):
        stock, damage = stock_dice(mode.source), mode.stats.damage
        card = AttackCard(
            label,
            damage=phrases.damage_text(mode),
            usable=mode.stats.usable,
            stock=mode.source.stock_damage,
            gain=damage.dice.mean - stock.mean if damage and stock else None,
            figures=tuple(_figures(mode, assessed.profile.kind, edition)),
            remarks=tuple(phrases.remarks(mode.stats)),
            notes=tuple(phrases.mode_notes(mode, naming_rules=True)),
        )
        cards.setdefault(card, card._replace(working=(*about, *phrases.mode_working(mode))))
    return list(cards.values())


def _figures(mode: AssessedMode, kind: Kind, edition: Edition) -> Iterator[tuple[str, str]]:
    stats = mode.stats
    if stats.readying:
        yield "Ready", phrases.ready_text(stats.readying)
    if stats.reach:
        yield "Reach", format_reach(stats.reach.hexes)
        if kind is not Kind.NATURAL:
            yield "Grip", stats.grip
    if stats.flight:
        yield "Range", phrases.range_text(stats)
        if mode.source.stock_range:
            yield "Stock range", mode.source.stock_range
        if edition == "3e":
            yield "SS", str(stats.flight.ss)
        yield "Acc", str(stats.flight.acc)


class StockAttack(NamedTuple):
    name: str
    short_name: str
    damage: str
    figures: str
    reason: str
    ranged: bool
    mean: Number | None
    """The mean damage; None unless it rolls dice to do harm."""


def stock_attacks(assessment: Assessment) -> list[StockAttack]:
    """The same figures are listed once."""
    attacks = (
        StockAttack(
            attack_name(item.name, mode.usage),
            attack_name(item.name, mode.usage if item.natural else ""),
            phrases.roll_text(mode.stock_damage or mode.unread_damage, mode) or phrases.NOTHING,
            ", ".join(_stock_figures(mode)),
            reason,
            mode.ranged,
            dice.mean if reason != GRAPPLE.reason and (dice := stock_dice(mode)) else None,
        )
        for item, (mode, reason) in assessment.kept
    )
    return list(dict.fromkeys(attacks))


def _stock_figures(mode: AttackMode) -> Iterator[str]:
    if mode.reach:
        yield f"Reach {mode.reach_column(mode.longest_reach or 0)}"
    if mode.stock_range:
        yield f"Range {mode.stock_range}"
    if mode.stock_accuracy is not None:
        yield f"Acc {mode.stock_accuracy}"
