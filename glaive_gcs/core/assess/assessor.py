"""Applying one campaign's rules, overrides and mappings to characters."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from glaive_gcs.core.assess.assessment import (
    AssessedItem,
    AssessedMode,
    Assessment,
    Fighter,
    KeptMode,
)
from glaive_gcs.core.assess.attacks import attack_stats
from glaive_gcs.core.assess.protection import armor_stats, is_metal_gauntlet
from glaive_gcs.core.assess.strength import fighter_of
from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.campaign.carried import Settings, settings_for
from glaive_gcs.core.campaign.stock import keeping_stock
from glaive_gcs.core.catalog.catalog import Catalog
from glaive_gcs.core.catalog.damage_types import translated, with_glossary
from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.catalog.profile import Profile, Skip
from glaive_gcs.core.model.annotation import TraitChange
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.text.toml import read_toml


class SheetRule:
    """What a house rule does to a sheet. The steps run in this order, and may be overridden."""

    not_live: ClassVar[str] = ""
    """A warning, if a library's live script cannot follow the rule."""
    reads_traits: ClassVar[str] = ""
    """A pattern, valid in JavaScript too, for the names of the traits that the rule reads."""

    def __init__(self, name: str, campaign: Campaign) -> None:
        self.name, self.campaign = name, campaign

    def before_item(self, item: Item, profile: Profile, fighter: Fighter) -> tuple[Item, Profile]:
        return item, profile

    def after_item(self, assessed: AssessedItem, fighter: Fighter) -> AssessedItem:
        return assessed

    def after_sheet(self, assessment: Assessment) -> Assessment:
        return assessment

    def trait_changes(self, character: Character) -> Iterator[TraitChange]:
        return iter(())


RulesNamed = Callable[[Campaign, Collection[str]], Sequence[SheetRule]]
"""Gives the house rules of these names, in the order that they apply."""


class Assessor:
    def __init__(self, campaign: Campaign, rules_named: RulesNamed = lambda *_: ()) -> None:
        self.campaign, self.ruleset, self._rules_named = campaign, campaign.ruleset, rules_named
        carried = [campaign.carried_patterns] if campaign.carried_patterns else []
        self.catalog = Catalog.load([*map(read_toml, campaign.mapping_files), *carried])
        self.house_rules = rules_named(campaign, campaign.house)

    def under(self, campaign: Campaign) -> "Assessor":
        return Assessor(campaign, self._rules_named)

    def fighter(self, character: Character) -> Fighter:
        """In the result's `character`, damage types in another language are translated."""
        items = translated(character.items, character.size_modifier)
        character = character if items is character.items else replace(character, items=(*items,))
        override = self.campaign.character_override(character.name)
        worn = (item.name for item in self.gauntlets(character) if item.equipped)
        return replace(fighter_of(character, override, self.ruleset), gauntlets=tuple(worn))

    def settings_for(self, character: Character) -> Settings:
        """The rules that this character's sheet is to carry."""
        campaign, size, name = self.campaign, character.size_modifier, character.name
        gear = ((item, size, campaign.item_override(name, item)) for item in character.items)
        return settings_for(campaign, character, self.catalog.needed_for(gear))

    def gauntlets(self, owner: Character) -> Iterator[Item]:
        """The gear that hardens its owner's punches when it is worn."""
        gear = list(owner.items)
        if self.campaign.item_entries:
            known = {item.name for item in gear}
            gear += (Item(name) for name in owner.gear_names if name not in known)
        for item in gear:
            override = self.campaign.item_override(owner.name, item)
            hardens = override.hard_fist
            on_hand = not item.natural and any(each.location == "hand" for each in item.protection)
            if hardens is None and on_hand:
                profile = self.catalog.profile(item, owner.size_modifier, override)
                hardens = is_metal_gauntlet(item, profile)
            if hardens:
                yield item

    def assess(self, character: Character, *, unequipped: bool = False) -> Assessment:
        fighter = self.fighter(character)
        gear = (item for item in fighter.character.items if item.equipped or unequipped)
        items = [self.assess_item(item, fighter) for item in gear]
        assessment = Assessment(
            fighter,
            items=tuple(each for each in items if each.computed),
            skipped=tuple(skip for each in items for skip in each.skipped),
            house=self.campaign.house,
            keep_stock=self.campaign.keep_stock,
            kept=tuple((each.item, kept) for each in items for kept in each.kept),
        )
        for rule in self.house_rules:
            assessment = rule.after_sheet(assessment)
        return assessment

    def assess_item(
        self, item: Item, fighter: Fighter, override: ItemOverride | None = None
    ) -> AssessedItem:
        """`override` takes the place of whatever the campaign says about the item."""
        if override is None:
            override = self.campaign.item_override(fighter.character.name, item)
        profile = self.catalog.profile(item, fighter.character.size_modifier, override)
        profile = keeping_stock(item, profile, self.campaign.keep_stock)
        item = with_glossary(item, profile.glossary)
        for rule in self._rules_for(item):
            item, profile = rule.before_item(item, profile, fighter)
        return self.assess_profiled(item, profile, fighter)

    def assess_profiled(self, item: Item, profile: Profile, fighter: Fighter) -> AssessedItem:
        """For an item and a profile that the house rules have already prepared."""
        modes, kept = [], []
        for mode, use in zip(item.modes, profile.uses, strict=True):
            if isinstance(use, Skip):
                kept.append(KeptMode(mode, use.reason))
            else:
                stats = attack_stats(mode, use, profile, fighter)
                modes.append(AssessedMode(mode, use.method, stats))
        armor = armor_stats(item, profile, fighter)
        assessed = AssessedItem(item, profile, tuple(modes), tuple(kept), armor)

        for rule in self._rules_for(item):
            assessed = rule.after_item(assessed, fighter)
        return assessed

    def _rules_for(self, item: Item) -> Sequence[SheetRule]:
        """The campaign's house rules, and any that a key on the item switches on for it alone."""
        own = {**item.build, **item.stored_override}
        switches = self.campaign.house_keys().switches if own else ()
        more = {name for name, key in switches if own.get(key)} - {*self.campaign.house}
        names = (*self.campaign.house, *more)
        return self._rules_named(self.campaign, names) if more else self.house_rules
