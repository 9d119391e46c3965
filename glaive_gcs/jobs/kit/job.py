"""`kit`: a folder for each player, and one for everyone who plays under the same rules."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import PurePath
from typing import NamedTuple, TypeVar

from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.assess.strength import plain_character
from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.catalog.catalog import Catalog
from glaive_gcs.core.files import File, Found, InMemory
from glaive_gcs.core.model.character import Character
from glaive_gcs.jobs.annotate.editor import Editor
from glaive_gcs.jobs.house_rule import HouseRules
from glaive_gcs.jobs.kit import guide
from glaive_gcs.jobs.kit.packing import portable
from glaive_gcs.jobs.kit.request import KitRequest
from glaive_gcs.jobs.library.build import stocked
from glaive_gcs.jobs.library.contents import Library
from glaive_gcs.jobs.library.job import formats_of, pattern_wares, read_wares, written
from glaive_gcs.jobs.library.sizing import Prices
from glaive_gcs.jobs.report import job as report
from glaive_gcs.jobs.report.handout import handout_of
from glaive_gcs.jobs.report.request import ReportRequest
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.sheet import Batch, Sheet

_Value = TypeVar("_Value")
_STAND_IN = plain_character(10, 0)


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
    campaigns = [_public(rules.assessor_for(each.file, each.owner).campaign) for each in players]
    distinct = _distinct(campaigns)
    shared = [_shared(each, request, warnings, for_gca=for_gca) for each in distinct]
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
    owner, kind = sheet.document.characters[0], guide.kind_of(sheet.document)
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
    """Named for the characters. Windows and macOS take two names for one if only case differs."""
    taken = set()
    for player in players:
        name = portable(player.owner.name or PurePath(player.sheet_name).stem)
        numbered = (f"{name} ({n})" if n > 1 else name for n in count(1))
        folder = next(each for each in numbered if each.casefold() not in taken)
        taken.add(folder.casefold())
        if folder != name:
            warnings.append(f"{player.file}: it has a namesake, so its folder is {folder}")
        yield folder


def _shared(
    campaign: Campaign, request: KitRequest, warnings: list[str], *, for_gca: bool
) -> Mapping[str, bytes]:
    """The files for everyone under these rules, by name."""
    known = request.rules.known
    assessor = Assessor(campaign, known.on_sheet)
    in_force = HouseRules(rule for rule in known if rule.name in campaign.house)
    library = Library(assessor, assessor.fighter(_STAND_IN), live=True)
    wares = [ware for file in dict.fromkeys(request.gear) for ware in read_wares(file, library)]
    warnings += (each for ware in wares for each in ware.warnings)
    if not request.gear:  # What only the campaign's mappings name may be a secret.
        stock = {each.name for each in Catalog.load().patterns}
        wares += pattern_wares(each for each in assessor.catalog.patterns if each.name in stock)

    prices: Prices = "source" if request.gear else "estimate"
    files, purposes = {guide.RULES: guide.rules_page(handout_of(campaign, known))}, {}
    for suffix, kind in formats_of(in_force).items():
        if suffix == ".eqp" or (suffix == ".gdf" and for_gca):
            made = stocked(library, wares, with_modifiers=kind.offers_modifiers, prices=prices)
        elif kind.lists_gear or json.loads(kind.write(library)).get("rows") == []:
            continue
        else:
            made = library
        name = f"GLAIVE{suffix}"
        files[name], purposes[name] = written(made, kind)[1], kind.purpose
    return {guide.NAME: guide.for_everyone(purposes), **files}


def _public(campaign: Campaign) -> Campaign:
    """Without what the rules say of any one character. A sheet's corrections are all its own."""
    common = [each for each in campaign.item_entries if campaign.file and each.character is None]
    return replace(
        campaign,
        item_entries=tuple(common),
        character_entries=(),
        carried_patterns=None,
        check=replace(campaign.check, paths={}),
    )
