"""The rules in force in one campaign, for its players."""

from collections.abc import Iterator
from dataclasses import fields, replace
from fractions import Fraction
from typing import Any, NamedTuple

from glaive_gcs.assess.assessor import Assessor
from glaive_gcs.campaign.checking import Limits
from glaive_gcs.rules.exact import format_number
from glaive_gcs.rules.ruleset import Options, Ruleset

_EDITIONS = {
    "4e": "Adapted to Fourth Edition. Combat ST is Striking ST, and Load ST is half of Basic Lift.",
    "3e": "As written, for Third Edition. Combat ST is Striking ST, and Load ST is Lifting ST "
    "scaled for size.",
}


class Setting(NamedTuple):
    name: str
    value: str
    summary: str
    chosen: bool
    """It differs from the edition's default."""


class Handout(NamedTuple):
    name: str
    edition: str
    house: list[tuple[str, str]]
    options: list[Setting]
    limits: list[Setting]
    varies_by_path: bool


def handout_of(assessor: Assessor) -> Handout:
    campaign = assessor.campaign
    ruleset, check = campaign.ruleset, campaign.check
    options = list(_settings(_resolved(ruleset), _resolved(Ruleset(ruleset.edition))))
    rules = sorted(assessor.house_rules, key=lambda rule: campaign.house.index(rule.name))
    for rule in rules:
        if table := rule.handout_settings():
            own, label = _settings(table, type(table)()), rule.name.capitalize()
            options += (each._replace(name=f"{label}, {each.name.lower()}") for each in own)
    return Handout(
        name=" + ".join((ruleset.edition, *campaign.house)),
        edition=_EDITIONS[ruleset.edition],
        house=[(rule.title, rule.summary) for rule in rules],
        options=options,
        limits=list(_settings(check.limits, Limits())),
        varies_by_path=any(scope.limits != Limits() for scope in check.paths.values()),
    )


def _resolved(ruleset: Ruleset) -> Options:
    """With the options that follow the edition filled in."""
    return replace(
        ruleset.options,
        tiny_weapon_range_cut=ruleset.cuts_tiny_weapon_range,
        velocity_cap=ruleset.caps_velocity,
    )


def _settings(table: Any, defaults: Any) -> Iterator[Setting]:
    """Those that are on, and those that were switched off."""
    for field in fields(table):
        value = getattr(table, field.name)
        chosen = value != getattr(defaults, field.name)
        if chosen or (value and value != "off"):
            name = field.name.replace("_", " ").capitalize().replace(" dr", " DR")
            yield Setting(
                name, _value_text(value), field.metadata["summary"].replace("`", ""), chosen
            )


def _value_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Fraction):
        return format_number(value)
    return ", ".join(value) if type(value) is tuple else str(value)
