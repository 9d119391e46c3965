"""`kit`: a folder for each player, and one for everyone who plays under the same rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import NamedTuple, TypeVar

from glaive_gcs.core.files import File, Found, InMemory
from glaive_gcs.core.model.character import Character
from glaive_gcs.jobs.annotate.editor import Editor
from glaive_gcs.jobs.kit import guide
from glaive_gcs.jobs.kit.packing import portable, unused
from glaive_gcs.jobs.kit.request import KitRequest
from glaive_gcs.jobs.kit.shared import public, shared_files
from glaive_gcs.jobs.report import job as report
from glaive_gcs.jobs.report.request import ReportRequest
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.sheet import Batch, Sheet

_Value = TypeVar("_Value")


class Player(NamedTuple):
    file: File
    """The GM's original."""
    owner: Character
    """The first character, with little but a name and the rules that they carry."""
    kind: guide.SheetKind
    sheet_name: str
    sheet: bytes
    cards: bytes
    warnings: list[str]


class Kit(NamedTuple):
    files: dict[str, bytes]
    """By path, with `/` on every system. Empty if no sheet could be read."""
    sheets: int
    groups: list[str]
    """The names of the shared folders."""
    warnings: list[str]


def run(request: KitRequest, batch: Batch) -> Kit:
    rules = request.rules
    warnings: list[str] = []
    players = list(batch.results(partial(_player, rules)))
    for_gca = any(each.kind is guide.GCA for each in players)
    campaigns = [public(rules.assessor_for(each.file, each.owner).campaign) for each in players]
    distinct = _distinct(campaigns)
    shared = [shared_files(each, request, warnings, for_gca=for_gca) for each in distinct]
    theirs = [shared[distinct.index(each)] for each in campaigns]
    groups = _distinct(shared)
    names = [f"Group {n}" for n in range(1, len(groups) + 1)] if groups[1:] else ["Everyone"]

    files = {guide.NAME: guide.for_gm(names)} if players else {}
    for name, group in zip(names, groups, strict=False):
        files |= {f"{name}/{each}": data for each, data in group.items()}
    for player, group, folder in zip(players, theirs, _folders(players, warnings), strict=True):
        words = guide.for_player(player.sheet_name, player.kind, names[groups.index(group)])
        own = {guide.NAME: words, guide.CARDS: player.cards, player.sheet_name: player.sheet}
        files |= {f"{guide.PLAYERS}/{folder}/{each}": data for each, data in own.items()}
        warnings += filter(None, player.warnings)
    return Kit(dict(sorted(files.items())), len(players), names, list(dict.fromkeys(warnings)))


def _distinct(values: Sequence[_Value]) -> list[_Value]:
    return [each for place, each in enumerate(values) if values.index(each) == place]


def _player(rules: RuleChoice, sheet: Sheet) -> Player:
    owner, kind = sheet.document.characters[0], guide.KINDS[sheet.document.generation]
    path = sheet.file.path  # Bytes may come with no name, or with a name that GCS would not open.
    is_named = path.suffix.lower() in (".gcs", ".gca5", ".xml")
    name = portable(path.stem if is_named else owner.name) + kind.suffix
    copy = InMemory(PurePath(name), {})
    edit = Editor(rules, {sheet.file: copy}, live=True)(sheet)

    # The copy carries its own rules and no one else's, so a page made from it alone tells nothing.
    request = ReportRequest(title=owner.name or copy.path.stem)
    request.choose_rules(rules.known)
    cards, _ = report.run(request, Batch([copy], [Found(copy, copy.path, named=True)]))
    warnings = [*(f"{sheet.file}: {each}" for each in edit.warnings), edit.notice]
    owner = replace(owner, items=())
    return Player(sheet.file, owner, kind, name, copy.read(), cards, warnings)


def _folders(players: list[Player], warnings: list[str]) -> Iterator[str]:
    taken: set[str] = set()
    for player in players:
        name = portable(player.owner.name or PurePath(player.sheet_name).stem)
        folder = unused(name, taken)
        if folder != name:
            warnings.append(f"{player.file}: it has a namesake, so its folder is {folder}")
        yield folder
