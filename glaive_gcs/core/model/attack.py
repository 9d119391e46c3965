"""One way of attacking with an item or a trait, as the sheet records it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from glaive_gcs.core.model.extra_damage import (
    ExtraDamage,
    follow_ups_in_type,
    fragments_in,
    own_kind,
)
from glaive_gcs.core.model.grant import Grant
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.melee import format_reaches
from glaive_gcs.core.rules.weapon import Bonus
from glaive_gcs.core.rules.wielder import OwnSt

_PARRY_COLUMNS = {"normal": "0", "unbalanced": "0U", "fencing": "0F"}


@dataclass(frozen=True, slots=True)
class AttackMode:
    usage: str = ""
    ranged: bool = False
    st_damage: Literal["thrust", "swing"] | None = None
    """Which ST-based damage it starts from; None for fixed or special damage."""
    listed_damage: Dice | None = None
    """The +1 of `sw+1`, or the whole of fixed damage; None if it is not dice."""
    damage_type: str = ""
    """In the sheet's words, for showing. Rules ask `damage_kind`."""
    armor_divisor: Number = 1
    listed_fragments: ExtraDamage | None = None
    """Fragmentation that the sheet keeps apart from `damage_type`. Rules ask `fragmentation`."""
    listed_follow_ups: tuple[ExtraDamage, ...] = ()
    """The same for follow-up damage, as in the attack's notes. Rules ask `follow_ups`."""
    usage_notes: str = field(default="", compare=False)
    pellets: int = 1
    """How many projectiles one shot has."""
    own_st: OwnSt = OwnSt()
    based_on: str = ""
    """What stands in for ST, if anything: `telekinesis`, `IQ`."""
    skills: tuple[str, ...] = ()
    """The skills it is made for, its own first: no specialty, wildcard or penalised default."""
    skill_level: int | None = None
    """The owner's level with it, before any penalty for minimum ST."""
    min_st: int | None = None
    two_handed: bool = False
    """Marked † or ‡."""
    unready: bool = False
    """Marked ‡: by stock rules a blow leaves it unready, short of 1.5 times its minimum ST."""
    reach: tuple[int, int] | None = None
    """Nearest and farthest, in yards; 0 is close combat."""
    stock_reach: tuple[int, int] | None = None
    """`reach` with the sheet's bonuses, if it has any."""
    reach_takes_ready: bool = False
    """Marked *: changing between its reaches takes a Ready maneuver."""
    parry: Literal["normal", "unbalanced", "fencing"] | None = None
    typed_parry: str = field(default="", compare=False)
    """Before any modifier, as in `-1U` or `No`. Empty if only `parry` is known."""
    reload_seconds: int | None = None
    damage_bonuses: tuple[Bonus, ...] = ()
    reach_bonuses: tuple[Bonus, ...] = ()
    """To its longest reach."""
    accuracy_bonuses: tuple[Bonus, ...] = ()
    half_range_bonuses: tuple[Bonus, ...] = ()
    max_range_bonuses: tuple[Bonus, ...] = ()
    granted: tuple[Grant, ...] = ()
    """What its item's modifiers do to it."""
    lacking: tuple[Grant, ...] = ()
    """What a house rule gives it that the sheet's program has yet to be told."""
    has_stock: bool = True
    """False for what was made from a design or a mapping, and so has only GLAIVE's figures."""
    stock_damage: str = ""
    """The dice that the sheet shows its owner, bonuses included, without divisor or type."""
    plain_damage: Dice | None = field(default=None, compare=False)
    """The same before `damage_bonuses`, in the formats that tell."""
    unread_damage: str = ""
    """The sheet's own words, where they are not dice."""
    stock_accuracy: int | None = None
    stock_range: str = ""
    """As the sheet shows it, in yards: `150/200`."""
    fixed_range: tuple[Number, Number] | None = None
    """Half-damage and maximum as listed, where they are not multiples of ST."""
    blocks: bool = False
    meant_type: DamageType | None = None
    """What the catalog takes a `damage_type` in another language to mean."""
    position: int = field(default=0, compare=False)
    """Its index among its item's modes as read, in the formats that take rollable rows."""

    def reach_column(self, longest: int) -> str:
        listed = self.stock_reach or self.reach
        return format_reaches(listed, longest, takes_ready=self.reach_takes_ready)

    @property
    def parry_column(self) -> str:
        return self.typed_parry or _PARRY_COLUMNS.get(self.parry or "", "")

    @property
    def longest_reach(self) -> int | None:
        """As the sheet shows it."""
        return listed[1] if (listed := self.stock_reach or self.reach) else None

    @property
    def listed_mean(self) -> Number:
        """The mean of `listed_damage`; 0 if that is not dice."""
        return self.listed_damage.mean if self.listed_damage else 0

    @property
    def damage_kind(self) -> DamageType | None:
        return self.meant_type or own_kind(self.damage_type)

    @property
    def follow_ups(self) -> tuple[ExtraDamage, ...]:
        return follow_ups_in_type(self.damage_type) + self._other_follow_ups

    @property
    def fragmentation(self) -> ExtraDamage | None:
        return self.listed_fragments or fragments_in(self.damage_type)

    @property
    def full_type(self) -> str:
        """`damage_type` with whatever else the blow does: `cr ex [2d cut] + 1d burn`."""
        fragments = f" [{self.listed_fragments}]" if self.listed_fragments else ""
        more = (f" {'linked' if each.linked else '+'} {each}" for each in self._other_follow_ups)
        return f"{self.damage_type}{fragments}{''.join(more)}".strip()

    @property
    def follow_up_notes(self) -> list[str]:
        """For a row that we make, in the words that `follow_ups_in_notes` reads."""
        return [f"{'Linked' if e.linked else 'Follow-up'}: {e}" for e in self._other_follow_ups]

    @property
    def is_follow_up(self) -> bool:
        """It is no attack, but a row for the second damage of another."""
        return self.usage.casefold().startswith(("follow-up", "follow up", "followup", "linked"))

    @property
    def _other_follow_ups(self) -> tuple[ExtraDamage, ...]:
        """A note may only repeat what the type says."""
        typed = follow_ups_in_type(self.damage_type)
        return tuple(each for each in self.listed_follow_ups if each not in typed)

    @property
    def effective_divisor(self) -> Number:
        """GCS takes a divisor of 0 or less for none."""
        return self.armor_divisor if self.armor_divisor > 0 else 1


def with_follow_up_rows(modes: Sequence[AttackMode]) -> tuple[AttackMode, ...]:
    """An item's one follow-up row goes with each of its blows. Of several, nothing says which."""
    rows = [mode for mode in modes if mode.is_follow_up]
    if len(rows) != 1 or (row := rows[0]).st_damage or row.listed_mean <= 0:
        return tuple(modes)
    assert row.listed_damage
    is_linked = row.usage.casefold().startswith("linked")
    extra = ExtraDamage(row.listed_damage, row.damage_type, row.effective_divisor, is_linked)
    return tuple(
        replace(mode, listed_follow_ups=(extra,))
        if mode.st_damage and mode.ranged == row.ranged and not mode.follow_ups
        else mode
        for mode in modes
    )
