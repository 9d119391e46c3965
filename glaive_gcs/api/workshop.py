"""Making and trying out gear."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, Protocol, TypeVar, cast, overload

from glaive_gcs.api.arguments import (
    Keywords,
    described,
    file_of,
    records_of,
    request_of,
    warn_caller,
)
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.house.smithing import forge as forge_job
from glaive_gcs.house.smithing.forge import ForgeRecord
from glaive_gcs.house.smithing.request import REQUESTS as FORGINGS
from glaive_gcs.jobs import fit as fit_job
from glaive_gcs.jobs.design import job as design_job
from glaive_gcs.jobs.design.job import DesignRecord
from glaive_gcs.jobs.design.keeping import Kept
from glaive_gcs.jobs.design.mini import MiniRecord
from glaive_gcs.jobs.design.reopening import DesignedRecord, records_of_designs
from glaive_gcs.jobs.design.request import REQUESTS as DESIGNS
from glaive_gcs.jobs.fit import FitRecord
from glaive_gcs.jobs.hit import output as hit_job
from glaive_gcs.jobs.hit.output import HitRecord
from glaive_gcs.jobs.hit.request import HitRequest, hit_request_under, names_a_sheet
from glaive_gcs.jobs.request import Contents, Names, Request, Source
from glaive_gcs.jobs.roster.choice import require_among
from glaive_gcs.jobs.roster.request import RulesRequest
from glaive_gcs.jobs.roster.sheet import open_sheet

_Request = TypeVar("_Request")
_Rules = TypeVar("_Rules", bound=RulesRequest)
_HIT = hit_request_under(HOUSE_RULES)


@overload
def design(kind: str, *, library: str | Contents, **keywords: Any) -> bytes: ...
@overload
def design(kind: str, *, onto: Source, **keywords: Any) -> bytes: ...
@overload
def design(kind: Literal["mini"], **keywords: Any) -> MiniRecord: ...
@overload
def design(kind: Literal["armor"], *, layers: Names, **keywords: Any) -> dict[str, Any]: ...
@overload
def design(kind: Literal["weapon", "bow", "armor"], **keywords: Any) -> DesignRecord: ...
@described(*DESIGNS.values())
def design(kind: str, **keywords: Any) -> DesignRecord | MiniRecord | dict[str, Any] | bytes:
    """One piece of gear, as `design KIND --format json` gives it.

    `kind` is weapon, bow, armor or mini, and each takes the flags of its command as keywords. With
    `library`, an extension such as "eqp", returns a library that holds the design; a (name, bytes)
    pair is a library to add it to. With `onto`, a sheet, returns that sheet with the design on it,
    and writes no file.
    """
    request = _request_of("design", _of_kind(kind, DESIGNS), keywords)
    return cast(DesignRecord | bytes, _answer(request, *design_job.run(request)))


@overload
def forge(kind: str, *, library: str | Contents, **keywords: Any) -> bytes: ...
@overload
def forge(kind: str, *, onto: Source, **keywords: Any) -> bytes: ...
@overload
def forge(kind: Literal["alloy", "element"], **keywords: Any) -> dict[str, Any]: ...
@overload
def forge(kind: str, **keywords: Any) -> ForgeRecord: ...
@described(*FORGINGS.values())
def forge(kind: str, **keywords: Any) -> ForgeRecord | dict[str, Any] | bytes:
    """An item or research under the smithing rule, as `forge KIND --format json` gives it.

    `kind` is melee, ranged, armor, shield, jewelry, alloy or element. Keywords are as for `design`.
    """
    request = _request_of("forge", _of_kind(kind, FORGINGS), keywords)
    return cast(ForgeRecord | bytes, _answer(request, *forge_job.run(request)))


def designs(path: Source) -> list[DesignedRecord]:
    """The gear on a sheet that `onto` put there, which can be reopened by its `name`.

    Each has the `job` and `kind` that made it, its `settings` as keywords for that function, and
    the names of its `items`, of which a suit has several.
    """
    with open_sheet(file_of(path)) as sheet:
        return records_of_designs(sheet)


def _request_of(job: str, kind: type[_Rules], keywords: dict[str, Any]) -> _Rules:
    """An `onto` sheet is copied into memory, and the glaive.toml above it still applies."""
    if keywords.get("onto") is not None:
        if keywords.get("library"):
            raise GlaiveError("one file is returned, so choose one of onto and library")
        sheet = file_of(keywords["onto"])
        keywords = keywords | {"onto": (sheet.path, sheet.read())}
        if not (keywords.get("config") or keywords.get("default_rules")):
            keywords["config"] = (config := sheet.nearest_config()) and config.path
    return request_of(job, kind, keywords)


def _answer(request: Request, record: object, kept: Kept) -> object:
    warn_caller(kept.warnings, stacklevel=4)
    file: File | None = request.given.get("onto") or request.given.get("library")
    return file.read() if file else record


def _of_kind(kind: str, requests: Mapping[str, _Request]) -> _Request:
    require_among("kind", [kind], list(requests))
    return requests[kind]


@overload
def fit(path: Source, *, library: str | Contents, **keywords: Any) -> bytes: ...
@overload
def fit(*, onto: Source, **keywords: Any) -> bytes: ...
@overload
def fit(path: Source, **keywords: Any) -> list[FitRecord]: ...
@described(fit_job.FitRequest)
def fit(path: Source | None = None, **keywords: Any) -> list[FitRecord] | bytes:
    """The weapons that suit each character in a file, as `fit --format json` gives them.

    With `library`, or with `onto` in place of `path`, returns a file as `design` does.
    """
    request = _request_of("fit", fit_job.FitRequest, keywords)
    if path is not None and not request.keeps_one():
        return records_of(path, partial(fit_job.run, request))
    file = request.onto if path is None or path == keywords.get("onto") else file_of(path)
    if file is None or (request.onto and file is not request.onto):
        raise GlaiveError("give one sheet: as the first argument, or else as onto")
    with open_sheet(file) as sheet:
        return cast(bytes, _answer(request, *fit_job.keep_best(request, sheet)))


class _Hit(Protocol[Keywords]):
    """The second form is for the house rules' options, which a type checker cannot know."""

    @overload
    def __call__(self, attack: Source, *_: Keywords.args, **own: Keywords.kwargs) -> HitRecord: ...
    @overload
    def __call__(self, attack: Source, **options: Any) -> HitRecord: ...


def _hit_takes(_: Callable[Keywords, Request]) -> Callable[[Any], _Hit[Keywords]]:
    return described(_HIT)


@_hit_takes(HitRequest)
def hit(attack: Source, **keywords: Any) -> HitRecord:
    """The odds of one blow, as `hit --format json` gives them.

    `attack` is a sheet, or damage such as "2d+1 cut"; text with an extension is a path. Using a
    house rule's option switches that rule on.
    """
    request = request_of("hit", _HIT, keywords)
    is_damage = isinstance(attack, str) and not names_a_sheet(attack)
    request.attack = str(attack) if is_damage else file_of(attack)
    return cast(HitRecord, hit_job.run(request))
