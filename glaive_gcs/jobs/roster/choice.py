"""Which rules apply to which sheet."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from math import isclose
from typing import Any, get_args

from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.campaign.campaign import Campaign, load_campaign
from glaive_gcs.core.campaign.carried import (
    Settings,
    as_always_recorded,
    campaign_of,
    change_between,
)
from glaive_gcs.core.campaign.what_if import WhatIf, read_what_if
from glaive_gcs.core.catalog.profile import Use
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.rules.ruleset import Edition
from glaive_gcs.core.rules.weapon import UNBALANCE
from glaive_gcs.jobs.house_rule import HouseRules

EDITIONS: tuple[str, ...] = get_args(Edition)


@dataclass(frozen=True)
class RuleChoice:
    """What the user asked for, laid over a glaive.toml, or else over what a sheet carries."""

    known: HouseRules
    """Those that `house`, a glaive.toml or a sheet can switch on."""
    edition: Edition | None = None
    house: tuple[str, ...] = ()
    config: File | None = None
    """The file to use in place of the nearest glaive.toml."""
    here: File | None = None
    """A job that has no sheet takes the rules of this file."""
    default_rules: bool = False
    """Neither a glaive.toml nor a sheet's own rules count."""
    what_if: WhatIf | None = None
    owner: Character | None = None
    """A job that has no character takes the rules that this one carries."""
    _configs: dict[str | None, File | None] = field(init=False, compare=False, default_factory=dict)
    _assessors: dict[object, Assessor | GlaiveError] = field(
        init=False, compare=False, default_factory=dict
    )

    def __post_init__(self) -> None:
        if self.edition is not None:
            require_among("edition", [self.edition], EDITIONS)
        require_among("house rule", self.house, self.known.names)
        if self.default_rules and self.config:
            raise GlaiveError("choose either the default rules or a file of settings")

    def __reduce__(self) -> tuple[object, ...]:
        """Another process loads its own mappings, which is quicker than being sent them."""
        return type(self), tuple(getattr(self, each.name) for each in fields(self) if each.init)

    def adding(self, house: Iterable[str]) -> "RuleChoice":
        return replace(self, house=(*self.house, *house))

    def trying(self, settings: Sequence[str], config: File | None) -> "RuleChoice | None":
        """These rules with another `config`, and `settings` over all. None if neither is given."""
        if not (settings or config):
            return None
        what_if = read_what_if(settings, self.known.keys())
        rules = replace(self, config=config, default_rules=False) if config else self
        return replace(rules, what_if=what_if)

    def assessor_for(
        self, sheet: File | None = None, character: Character | None = None
    ) -> Assessor:
        """With no `character`, it takes no notice of the rules that the sheet carries."""
        config = self.config or self._nearest(sheet or self.here)
        character = character or self.owner
        if config or self.default_rules or not (character and character.carried):
            return self._assessor(config, partial(self._configured, config))
        try:
            assessor = self._carried(character.carried.settings, character.name)
            if items := _corrections_from(character.carried.clues, character, assessor):
                return self._carried({**character.carried.settings, "items": items}, character.name)
        except GlaiveError as error:
            raise GlaiveError(
                f"the rules that this sheet carries cannot be used: {error.problem}; "
                + spelled("`annotate` it under other settings or the default rules, or `strip` it"),
                str(sheet) if sheet else None,
            ) from None
        return assessor

    def change_for(self, character: Character, new: Settings) -> tuple[str, str] | None:
        """The words for the rules that a sheet carries and for the `new` ones, if they differ."""
        if not (carried := character.carried) or (old := carried.settings) == new:
            return None
        if not carried.complete:
            return change_between(as_always_recorded(old), as_always_recorded(new))
        # What they say of gear that has since left the sheet does not count.
        with suppress(GlaiveError):
            old = self._unflagged.assessor_for(None, character).settings_for(character)
        return change_between(old, new)

    @cached_property
    def _unflagged(self) -> "RuleChoice":
        return RuleChoice(self.known)

    def _configured(self, config: File | None) -> Campaign:
        keys = self.known.keys
        return load_campaign(config, keys) if config else Campaign(house_keys=keys)

    def _carried(self, settings: Settings, name: str) -> Assessor:
        key = repr((settings, "character" in settings and name)) if settings else None
        return self._assessor(key, partial(campaign_of, settings, name, self.known.keys))

    def _assessor(self, key: File | str | None, load: Callable[[], Campaign]) -> Assessor:
        if key not in self._assessors:
            try:
                self._assessors[key] = Assessor(self._as_asked(load()), self.known.on_sheet)
            except GlaiveError as error:
                self._assessors[key] = error
        assessor = self._assessors[key]
        if isinstance(assessor, GlaiveError):
            raise assessor.with_traceback(None)
        return assessor

    def _nearest(self, file: File | None) -> File | None:
        if file is None or self.default_rules:
            return None
        if (folder := file.folder) not in self._configs:
            self._configs[folder] = file.nearest_config()
        return self._configs[folder]

    def _as_asked(self, campaign: Campaign) -> Campaign:
        ruleset = replace(campaign.ruleset, edition=self.edition or campaign.ruleset.edition)
        campaign = replace(campaign, ruleset=ruleset, house=(*campaign.house, *self.house))
        if self.what_if:
            campaign = self.what_if.applied_to(campaign)
        # In one order however they were asked for, so that results and digests agree.
        return replace(campaign, house=tuple(n for n in self.known.names if n in campaign.house))


def _corrections_from(
    clues: Mapping[int, Mapping[str, Any]], character: Character, assessor: Assessor
) -> dict[str, dict[str, object]]:
    """The measurements that a sheet's figures were worked out from, where ours would differ."""
    found = {}
    for item in (each for each in character.items if each.key in clues):
        assessed = assessor.assess_item(item, assessor.fighter(character))
        profile, given = assessed.profile, clues[item.key]
        # A blank weight was taken from the pattern, and a bow's own rating may have been changed.
        ours: dict[str, list[Any]] = {
            "length": [profile.length_ft],
            "weight": [profile.weight_lb, profile.pattern_weight_lb],
            "balance": [mode.stats.unbalance for mode in assessed.modes],
            "bow_st": [profile.rated_st and given.get("bow_st")],
        }
        # Earlier releases guessed that a whip under another skill was an unbalanced stick.
        if any(isinstance(use, Use) and use.likely_skill == "Whip" for use in profile.uses):
            ours["balance"].append(given.get("balance"))
        keys = {
            key: value
            for key, value in given.items()
            if not any(each and isclose(each, value) for each in ours.get(key, ()))
        }
        if keys and assessed.modes:
            balances = {each: name for name, each in UNBALANCE[assessor.ruleset.edition].items()}
            if "balance" in keys and keys["balance"] in balances:
                keys["balance"] = balances[keys["balance"]].value
            found[item.name] = keys
    return found


def require_among(what: str, names: Iterable[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise GlaiveError(f"there is no {what} {name!r}; choose from {', '.join(known)}")
