"""The fields of a form for making or trying out gear."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NotRequired, TypedDict

from glaive_gcs.api.arguments import file_of, request_of
from glaive_gcs.core.assess.protection import HEAD_TO_FOOT
from glaive_gcs.core.doors import spelled
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.house.layered_armor.coverage import coverage_of
from glaive_gcs.house.layered_armor.layers import MATERIALS
from glaive_gcs.house.smithing.build import USUAL_POWERS
from glaive_gcs.house.smithing.request import REQUESTS as FORGINGS
from glaive_gcs.jobs.design.mini_rules import MODIFIERS
from glaive_gcs.jobs.design.own_measures import settings_like
from glaive_gcs.jobs.design.request import REQUESTS as DESIGNS
from glaive_gcs.jobs.design.request import ArmorRequest, SuitSettings
from glaive_gcs.jobs.hit.choices import hit_choices
from glaive_gcs.jobs.hit.request import hit_request_under
from glaive_gcs.jobs.request import AnySetting, Config, FileSetting, Several, Source
from glaive_gcs.jobs.roster.choice import require_among
from glaive_gcs.jobs.roster.request import Choices, RulesRequest, WielderRequest

_KINDS: Mapping[str, Mapping[str, type[RulesRequest]]] = {
    "design": {**DESIGNS, "suit": ArmorRequest},
    "forge": FORGINGS,
    "hit": {"": hit_request_under(HOUSE_RULES)},
}
_NOT_IN_A_FORM = {*WielderRequest.settings, *SuitSettings.settings, "explain", "reopen", "replace"}
_DEFAULT = re.compile(r" +\[default: (.*)\]")
_OF_A_SUIT = ("layers", "locations", "body_weight", "articulated", "name")


class FieldRecord(TypedDict):
    """One setting of a job, for building a form."""

    key: str
    help: str
    flag: bool
    """Whether it is true or false."""
    many: bool
    """Whether it takes a list."""
    choices: list[str]
    """Those of `like` and `material` include the campaign's own."""
    choice_help: NotRequired[dict[str, str]]
    choice_settings: NotRequired[dict[str, dict[str, Any]]]
    """For `like`: the settings that would make the same item, for a human, with no pattern."""
    number: NotRequired[str]
    """What the number is, if each entry is written `name=number`: `level` or `points`."""
    least: NotRequired[float]
    """This and `most` are the limits of what is read. A rule may refuse more."""
    most: NotRequired[float]
    unit: NotRequired[str]


def fields(
    job: Literal["design", "forge", "hit"],
    kind: str = "",
    *,
    config: Config | None = None,
    wielder: Source | None = None,
    target: Source | None = None,
    weapon: str | None = None,
) -> list[FieldRecord]:
    """The settings of `design(kind)`, `forge(kind)` or `hit`, for building a form.

    The choices suit the `wielder`'s sheet, and for `hit` their `weapon` and the `target`'s sheet.
    The kind "suit" has the settings of `design("armor", layers=...)`.
    """
    require_among("job", [job], list(_KINDS))
    kind = "" if job == "hit" else kind
    require_among("kind", [kind], list(_KINDS[job]))
    request = _KINDS[job][kind]
    holder = request_of("fields", WielderRequest, {"config": config, "wielder": wielder})
    assessor, fighter = holder.in_hands()
    body = fighter.character.hit_locations or HEAD_TO_FOOT
    choices: Choices
    if job == "hit":
        attacker = assessor.assess(fighter.character) if wielder else None
        choices = hit_choices(attacker, file_of(target) if target else None, weapon or "")
    elif kind == "suit":
        measured = [at for at in body if coverage_of([at], body).parts]
        choices = {"layers": list(MATERIALS), "locations": measured}
    else:
        choices = {
            "locations": list(body),
            "with_": {name: each.purpose for name, each in MODIFIERS.items()},
            "power": USUAL_POWERS,
            **request.choices_in(assessor),
        }
    names = _OF_A_SUIT if kind == "suit" else filter(_is_in_a_form, request.settings)
    form = {
        each.name: _field(each, choices.get(each.name, each.choices))
        for each in map(request.settings.__getitem__, names)
        if not (each.only or isinstance(each, FileSetting))
    }
    if like := form.get("like"):
        patterns = map(assessor.catalog.pattern, like["choices"])
        # A designed bow's weight follows its rating.
        offered = form.keys() - {"weight"} if kind == "bow" else form
        like["choice_settings"] = {
            each.name: settings_like(each, offered, body) for each in patterns
        }
    return list(form.values())


def _is_in_a_form(name: str) -> bool:
    return name not in _NOT_IN_A_FORM


def _field(setting: AnySetting, choices: Iterable[str]) -> FieldRecord:
    field: FieldRecord = {
        "key": setting.name,
        "help": _DEFAULT.sub(r" If left empty: \1.", spelled(setting.help)),
        "flag": setting.hint is bool,
        "many": isinstance(setting, Several),
        "choices": list(dict.fromkeys(choices)),
    }
    if isinstance(choices, dict):
        field["choice_help"] = choices
    if number := setting.metavar.partition("=")[2]:
        field["number"] = number.rstrip("]").lower()
    if limits := setting.quantity:
        field["least"], field["most"] = float(limits.least), float(limits.most)
        field["unit"] = limits.unit
    return field
