"""The part of a kit that is for everyone who plays under one campaign's rules."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.assess.strength import plain_character
from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.catalog.catalog import Catalog
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File, InMemory
from glaive_gcs.core.model.annotation import Style
from glaive_gcs.core.model.character import Character
from glaive_gcs.jobs.annotate.editor import Editor
from glaive_gcs.jobs.house_rule import HouseRules
from glaive_gcs.jobs.kit import guide
from glaive_gcs.jobs.kit.packing import portable, unused
from glaive_gcs.jobs.kit.request import KitRequest
from glaive_gcs.jobs.library.build import stocked
from glaive_gcs.jobs.library.contents import Library, Ware
from glaive_gcs.jobs.library.job import formats_of, pattern_wares, read_wares, written
from glaive_gcs.jobs.library.sizing import Prices
from glaive_gcs.jobs.report.handout import handout_of
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.sheet import open_sheet


@dataclass(frozen=True)
class _Settled(RuleChoice):
    """The same rules for a file wherever it lies, and whatever it carries."""

    assessor: Assessor = field(kw_only=True)

    def assessor_for(
        self, sheet: File | None = None, character: Character | None = None
    ) -> Assessor:
        return self.assessor


def public(campaign: Campaign) -> Campaign:
    """Without what the rules say of any one character. A sheet's corrections are all its own."""
    common = [each for each in campaign.item_entries if campaign.file and each.character is None]
    return replace(
        campaign,
        item_entries=tuple(common),
        character_entries=(),
        carried_patterns=None,
        check=replace(campaign.check, paths={}),
    )


def shared_files(
    campaign: Campaign, request: KitRequest, warnings: list[str], *, for_gca: bool
) -> dict[str, bytes]:
    """By name. `campaign` must be `public`."""
    known, gear = request.rules.known, list(dict.fromkeys(request.gear))
    assessor = Assessor(campaign, known.on_sheet)
    files, uses = {guide.RULES: guide.rules_page(handout_of(campaign, known))}, {}
    rest, taken = [], set[str]()
    for file in gear:
        if data := _converted(file, _Settled(known, assessor=assessor), warnings):
            suffix = file.path.suffix.lower()
            name = unused(f"GLAIVE {portable(file.path.stem)}", taken, suffix)
            files[name], uses[name] = data, guide.CONVERTED[suffix]
        else:
            rest.append(file)

    library = Library(assessor, assessor.fighter(plain_character(10, 0)), live=True)
    sources = {".eqp": rest} if rest or not gear else {}
    if for_gca:  # It has no use for the converted files.
        sources[".gdf"] = [each for each in gear if each.path.suffix.lower() not in guide.NO_GEAR]
    in_force = HouseRules(rule for rule in known if rule.name in campaign.house)
    for suffix, kind in formats_of(in_force).items():
        if suffix in sources:
            wares = list(_wares(sources[suffix], library))
            warnings += (each for ware in wares for each in ware.warnings)
            prices: Prices = "source" if sources[suffix] else "estimate"
            made = stocked(library, wares, with_modifiers=kind.offers_modifiers, prices=prices)
        elif kind.lists_gear or json.loads(kind.write(library)).get("rows") == []:
            continue
        else:
            made = library
        name = f"GLAIVE{suffix}"
        files[name], uses[name] = written(made, kind)[1], guide.use_of(suffix, kind.purpose)
    return {guide.NAME: guide.for_everyone(uses), **files}


def _converted(file: File, rules: RuleChoice, warnings: list[str]) -> bytes | None:
    """A template or a library with every row kept, if it is one that can be live."""
    if file.path.suffix.lower() not in guide.CONVERTED:
        return None
    # One that is too old is still a source of wares, and reading those reports any other fault.
    with suppress(GlaiveError), open_sheet(file, or_unowned=True) as sheet:
        if sheet.document.is_unowned and sheet.document.nearest_style(Style.LIVE)[0] is Style.LIVE:
            copy = InMemory(PurePath("copy"), {})
            edit = Editor(rules, {file: copy}, live=True)(sheet)
            warnings += (f"{file}: {each}" for each in edit.warnings)
            return copy.read()
    return None


def _wares(sources: Sequence[File], library: Library) -> Iterator[Ware]:
    for file in sources:
        yield from read_wares(file, library)
    if not sources:  # What only the campaign's mappings name may be a secret.
        stock = {each.name for each in Catalog.load().patterns}
        patterns = library.assessor.catalog.patterns
        yield from pattern_wares(each for each in patterns if each.name in stock)
