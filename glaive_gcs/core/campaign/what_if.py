"""Settings that are tried out over a campaign's own, without being written to glaive.toml."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from decimal import Decimal
from itertools import chain
from pathlib import PurePath
from typing import Any, NamedTuple, get_args

from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.campaign.carried import as_json
from glaive_gcs.core.campaign.keys import HouseKeys, settings_of
from glaive_gcs.core.campaign.stock import AttackKind
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.ruleset import Edition, Options
from glaive_gcs.core.text.advice import assigned, named, not_a_choice, shown, suggestion
from glaive_gcs.core.text.toml import TomlFile

_SWITCHES = {"": True, "on": True, "true": True, "off": False, "false": False}


class WhatIf(NamedTuple):
    edition: Edition | None
    options: dict[str, Any]
    house: dict[str, bool]
    keep_stock: tuple[AttackKind, ...] | None

    def applied_to(self, campaign: Campaign) -> Campaign:
        ruleset = campaign.ruleset
        options = replace(ruleset.options, **self.options)
        house = dict.fromkeys(campaign.house, True) | self.house
        return replace(
            campaign,
            ruleset=replace(ruleset, edition=self.edition or ruleset.edition, options=options),
            house=tuple(name for name, on in house.items() if on),
            keep_stock=campaign.keep_stock if self.keep_stock is None else self.keep_stock,
        )


def read_what_if(settings: Iterable[str], house: HouseKeys) -> WhatIf:
    """Reads settings such as `3e`, `edges`, `drag=off` and `keep_stock=bows,thrown`."""
    # It imports pydantic, which takes 60 ms, and `compare` loads this module on every run.
    from glaive_gcs.core.campaign.schema import validated

    types = {each.name: each.type for each in settings_of(Options, house)}
    top: dict[str, object] = {}
    options: dict[str, object] = {}
    rules: dict[str, bool] = {}
    for setting in chain.from_iterable(map(_parts, settings)):
        name, _, value = (part.strip(" \"'") for part in setting.lower().partition("="))
        key = name.removeprefix("options.").replace("-", "_")
        if name in get_args(Edition) or key == "edition":
            top["edition"] = value or name
        elif key == "keep_stock":
            top[key] = re.findall(r"\w+", value)
        elif (rule := name.replace("_", "-")) in house.names:
            rules[rule] = _switch(name, value)
        elif key in types:
            options[key] = _switch(name, value) if types[key] is bool else _value(value)
        else:
            known = [*get_args(Edition), *house.names, *types, "keep_stock"]
            raise GlaiveError(f"there is no setting {shown(name)}; {suggestion(name, known)}")
    config = validated(TomlFile(PurePath("what-if"), top | {"options": options}, ""), house)
    return WhatIf(
        config.edition if "edition" in top else None,
        {key: getattr(config.options, key) for key in options},
        rules,
        config.keep_stock if "keep_stock" in top else None,
    )


def steps_between(old: Campaign, new: Campaign) -> Iterator[tuple[str, Campaign]]:
    """From `old` to `new` by one change at a time, each with a phrase that can follow "with"."""

    def having(*names: str) -> Campaign:
        return replace(old, **{name: getattr(new, name) for name in names})

    if (edition := new.ruleset.edition) != (was := old.ruleset.edition):
        old = replace(old, ruleset=replace(old.ruleset, edition=edition))
        yield f"{edition} in place of {was}", old
    for name in [
        *(n for n in new.house if n not in old.house),
        *(n for n in old.house if n not in new.house),
    ]:
        on = name in new.house
        old = replace(
            old, house=(*old.house, name) if on else tuple(n for n in old.house if n != name)
        )
        yield f"{name} {'on' if on else 'off'}", old
    for name in (each.name for each in fields(Options)):
        if (value := getattr(new.ruleset.options, name)) != getattr(old.ruleset.options, name):
            options = replace(old.ruleset.options, **{name: value})
            old = replace(old, ruleset=replace(old.ruleset, options=options))
            yield f"{named(name)} unset" if value is None else assigned([name], as_json(value)), old
    if set(new.keep_stock) != set(old.keep_stock):
        yield assigned(["keep_stock"], new.keep_stock), (old := having("keep_stock"))
    if new.house_settings != old.house_settings:
        yield "other settings for the house rules", (old := having("house_settings"))
    if (new.item_entries, new.character_entries) != (old.item_entries, old.character_entries):
        old = having("item_entries", "character_entries")
        yield "other corrections to items or characters", old
    if _mappings_of(old) != _mappings_of(new):
        yield "other mappings", having("mapping_files", "carried_patterns")


def _mappings_of(campaign: Campaign) -> object:
    return [each.read() for each in campaign.mapping_files], campaign.carried_patterns


def _parts(setting: str) -> list[str]:
    """`edges,drag` is two settings, and so is `house=edges,cinematic`, as `--house` takes them."""
    setting = re.sub(r"^\s*house\s*=", "", setting)
    return [setting] if re.match(r"\s*keep.stock", setting) else setting.split(",")


def _switch(name: str, value: str) -> bool:
    if value not in _SWITCHES:
        raise GlaiveError(f"{name}: {not_a_choice(value, ['on', 'off'])}")
    return _SWITCHES[value]


def _value(text: str) -> object:
    """The value as TOML would read it, except that words need no quotes."""
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", text):
        return text
    return Decimal(text) if "." in text else int(text)
