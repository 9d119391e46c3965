"""What a house rule is, and the set of them that the command line or Python hands to a job."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from glaive_gcs.core.assess.assessor import SheetRule
from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.campaign.keys import HouseKeys

if TYPE_CHECKING:
    from glaive_gcs.jobs.advantages import Advantages
    from glaive_gcs.jobs.check.inspection import Check
    from glaive_gcs.jobs.design.request import SuitPlanner
    from glaive_gcs.jobs.hit.request import HitRule
    from glaive_gcs.jobs.library.contents import Library
    from glaive_gcs.jobs.library.modifiers import Group
    from glaive_gcs.views.page import Chapter


class Declarations(NamedTuple):
    """One rule's checks, and its keys in glaive.toml as dataclasses of fields made with `key`."""

    checks: Sequence["Check"] = ()
    """They run only while the rule is on."""
    section: type | None = None
    """Its own table, which has the rule's name."""
    item: type | None = None
    """More keys for an item's table."""
    switch: str | None = None
    """The one of those that turns the rule on for just the item which holds that key itself."""


class RuleLibrary(NamedTuple):
    """A GCS library that is made from the rules alone."""

    purpose: str
    write: Callable[["Library"], bytes]


@dataclass(frozen=True)
class HouseRule:
    """A subclass gives `on_sheet`, `chapter` and whichever other parts the rule has.

    Every command loads every rule's value, so each method imports its own part: importing them
    all takes 36 ms. `declared` and `advantages` are called even while the rule is off.
    """

    name: str
    summary: str
    turn: int
    """Rules apply from the lowest turn up, each to what the ones before it have made."""

    def on_sheet(self) -> type[SheetRule]:
        raise NotImplementedError

    def chapter(self, campaign: Campaign) -> "Chapter":
        """What the armory page tells players of the rule, under this campaign's settings."""
        raise NotImplementedError

    def declared(self) -> Declarations:
        return Declarations()

    def advantages(self) -> "Advantages | None":
        return None

    def in_hit(self) -> "type[HitRule] | None":
        return None

    def suit_planner(self) -> "SuitPlanner | None":
        """For `design armor --layers`. Only one rule can have it."""
        return None

    def modifiers(self, campaign: Campaign) -> "Sequence[Group]":
        """Its share of the `.eqm` library."""
        return ()

    def libraries(self) -> Mapping[str, RuleLibrary]:
        """By the extension that asks `library` for each."""
        return {}


class HouseRules(tuple[HouseRule, ...]):
    """The rules that can be switched on, in the order that outputs list them."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(rule.name for rule in self)

    def on_sheet(self, campaign: Campaign, names: Collection[str]) -> list[SheetRule]:
        return [
            rule.on_sheet()(rule.name, campaign) for rule in self._in_turn() if rule.name in names
        ]

    def in_hit(self) -> dict[str, "type[HitRule]"]:
        return {rule.name: part for rule in self._in_turn() if (part := rule.in_hit())}

    @cache  # noqa: B019 - there is one set, which lives as long as the program
    def keys(self) -> HouseKeys:
        own = {rule.name: rule.declared() for rule in self}
        return HouseKeys(
            self.names,
            sections=tuple((name, keys.section) for name, keys in own.items() if keys.section),
            item_keys=tuple(keys.item for keys in own.values() if keys.item),
            summaries=tuple((rule.name, rule.summary) for rule in self),
            switches=tuple((name, keys.switch) for name, keys in own.items() if keys.switch),
        )

    def _in_turn(self) -> list[HouseRule]:
        return sorted(self, key=lambda rule: rule.turn)
