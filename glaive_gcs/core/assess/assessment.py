"""The result that every output, check and annotation is made from."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from glaive_gcs.core.campaign.stock import AttackKind
from glaive_gcs.core.catalog.gear import CharacterOverride
from glaive_gcs.core.catalog.profile import Kind, Method, Profile
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item, Protection
from glaive_gcs.core.rules.armor import Hindrance, Piece
from glaive_gcs.core.rules.exact import Number, to_decimal
from glaive_gcs.core.rules.ruleset import Ruleset
from glaive_gcs.core.rules.stats import AttackStats, Draw
from glaive_gcs.core.rules.wielder import Wielder
from glaive_gcs.core.rules.working import Step


def figure(value: Number) -> float:
    """A measurement for JSON. GCS keeps four decimals, so its figures survive whole."""
    return to_decimal(value, 4)


class HouseResult(NamedTuple):
    """What a house rule adds to a result. Outputs show it without knowing the rule."""

    rule: str
    lines: tuple[str, ...]
    """What people are shown. Each is short enough for a stat line."""
    record: Mapping[str, object]
    """What JSON output holds."""
    working: tuple[Step, ...] = ()
    damage_tag: str = ""
    """For an attack: what is written in brackets after its damage."""
    value: object = None
    """What other code reads. `result_of` finds it by its class."""
    in_full: tuple[str, ...] = ()
    """What `show` prints in place of `lines`, if it has more to say."""
    when_live: tuple[str, ...] | None = None
    """What a live sheet says instead, if `lines` would go out of date or are of no use in play."""

    @property
    def live_lines(self) -> tuple[str, ...]:
        return self.lines if self.when_live is None else self.when_live


class Workmanship(NamedTuple):
    """What a house rule has made of an item, for the jobs that work from its finished figures."""

    reach: int = 0
    never_unready: bool = False
    dr_ignored: int = 0
    precision: int = 0
    """Taken off the penalty for a hit location."""
    treachery: int = 0
    """Taken off a parry or block."""
    to_hit: int = 0
    """The part of an attack's skill that is no help to its Parry."""
    shield_hp: tuple[Number, Number] = (1, 0)
    """What multiplies the HP that a shield lists, and what is then added."""


@dataclass(frozen=True, slots=True)
class AssessedMode:
    source: AttackMode
    method: Method
    stats: AttackStats
    house_results: tuple[HouseResult, ...] = ()

    @property
    def damage_tags(self) -> list[str]:
        return [each.damage_tag for each in self.house_results if each.damage_tag]


class KeptMode(NamedTuple):
    """An attack that GLAIVE leaves as the sheet has it."""

    source: AttackMode
    reason: str


class Fitted(NamedTuple):
    piece: Piece
    hindrance: Hindrance


@dataclass(frozen=True, slots=True)
class ArmorStats:
    worn: Fitted
    """The piece as the sheet has it."""
    dr_by_type: Mapping[str, Mapping[str, Number]]
    """Location, then what it is against, to the adjustment of that location's general DR."""
    proportional: Fitted | None = None
    """The piece made for this wearer. None for a weapon's hand guard, which has no weight."""
    human_thickness: Fitted | None = None
    working: tuple[Step, ...] = ()
    in_play: tuple[Protection, ...] | None = None
    """What a house rule gives the piece in place of the sheet's DR."""
    unworn: frozenset[str] = frozenset()
    """The piece's locations that its wearer does not have."""


@dataclass(frozen=True, slots=True)
class AssessedItem:
    item: Item
    profile: Profile
    modes: tuple[AssessedMode, ...] = ()
    kept: tuple[KeptMode, ...] = ()
    armor: ArmorStats | None = None
    workmanship: Workmanship = Workmanship()
    house_results: tuple[HouseResult, ...] = ()

    @property
    def computed(self) -> bool:
        return bool(self.modes or self.armor)

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self.item.warnings, *self.profile.warnings)

    @property
    def draw(self) -> Draw | None:
        """None unless it is a bow or a crossbow."""
        return next((mode.stats.draw for mode in self.modes if mode.stats.draw), None)

    @property
    def rating_assumed(self) -> bool:
        return any(mode.stats.draw and mode.stats.draw.rating_assumed for mode in self.modes)

    @property
    def skipped(self) -> Iterator["Skipped"]:
        """One entry for each reason. A shield is not skipped: its own attack is shown with it."""
        if self.profile.kind is Kind.SHIELD:
            return
        if not (self.computed or self.kept):
            yield Skipped(self.item, "; ".join(self.warnings) or "it has no attack and no DR")
        reasons = dict.fromkeys(kept.reason for kept in self.kept)
        is_whole = not self.computed and len(reasons) == 1
        for reason in reasons:
            usages = (kept.source.usage for kept in self.kept if kept.reason == reason)
            partial = () if is_whole else tuple(dict.fromkeys(filter(None, usages)))
            yield Skipped(self.item, reason, partial)


class Skipped(NamedTuple):
    item: Item
    reason: str
    usages: tuple[str, ...] = ()
    """The attacks concerned, unless they are all of the item's."""


@dataclass(frozen=True, slots=True)
class Fighter:
    """A character as the rules see them."""

    character: Character
    wielder: Wielder
    ruleset: Ruleset
    working: tuple[Step, ...] = ()
    gauntlets: tuple[str, ...] = ()
    """The names of the gear that hardens their punches."""
    override: CharacterOverride = CharacterOverride()
    arm_st: tuple[Number, Number] = (0, 0)
    """What Arm ST adds to an attack with one hand, and with two."""


@dataclass(frozen=True, slots=True)
class Assessment:
    fighter: Fighter
    items: tuple[AssessedItem, ...]
    skipped: tuple[Skipped, ...]
    house: tuple[str, ...] = ()
    keep_stock: tuple[AttackKind, ...] = ()
    house_results: tuple[HouseResult, ...] = ()
    kept: tuple[tuple[Item, KeptMode], ...] = ()
    """Every attack that keeps its stock figures, whether or not its item is among `items`."""

    @property
    def character(self) -> Character:
        return self.fighter.character

    @property
    def warnings(self) -> Iterator[str]:
        """The character's, then each item's under its name."""
        yield from self.character.warnings
        for assessed in self.items:
            yield from (f"{assessed.item.name}: {warning}" for warning in assessed.warnings)

    def warning_of(self, text: str) -> "Assessment":
        character = replace(self.character, warnings=(*self.character.warnings, text))
        return replace(self, fighter=replace(self.fighter, character=character))


_Part = TypeVar("_Part", Assessment, AssessedItem, AssessedMode)
_Value = TypeVar("_Value")


def with_result(
    part: _Part,
    rule: str,
    lines: Iterable[str],
    record: Mapping[str, object],
    working: Iterable[Step] = (),
    damage_tag: str = "",
    value: object = None,
    **more: Any,
) -> _Part:
    """`more` are the other fields of `HouseResult`."""
    result = HouseResult(rule, tuple(lines), record, tuple(working), damage_tag, value, **more)
    return replace(part, house_results=(*part.house_results, result))


def house_lines(part: Assessment | AssessedItem | AssessedMode) -> list[str]:
    return [line for result in part.house_results for line in result.lines]


def result_of(part: Assessment | AssessedItem | AssessedMode, kind: type[_Value]) -> _Value | None:
    """None if the rule that gives such a value is off, or had nothing to say about this."""
    return next((each.value for each in part.house_results if isinstance(each.value, kind)), None)
