"""Writing a whole library."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.library.formats import format_of
from glaive_gcs.api.library.sources import read_wares
from glaive_gcs.api.sheet import refuse_to_replace_sheet
from glaive_gcs.api.wielders import WielderChoice
from glaive_gcs.assess.strength import plain_character
from glaive_gcs.errors import GlaiveError
from glaive_gcs.libraries.build import stocked
from glaive_gcs.libraries.contents import Library, Ware
from glaive_gcs.libraries.patterns import pattern_wares
from glaive_gcs.libraries.sizing import ordinary_st
from glaive_gcs.workspace.backups import save
from glaive_gcs.workspace.disk import read_file

MOST_SM = 9
"""Beyond this either way, weights pass what a sheet can record."""


class Written(NamedTuple):
    library: Library
    errors: list[GlaiveError]
    """For the sources that could not be read."""
    warnings: tuple[str, ...] = ()


def write_library(
    sources: Sequence[Path], output: Path, who: WielderChoice, rules: RuleChoice
) -> Written:
    """If errors leave nothing to write, `output` stays as it was."""
    kind = format_of(output)
    if sources and not kind.lists_gear:
        raise GlaiveError("this kind of library is made from the rules alone; give no SOURCE")
    if abs(who.size_modifier) > MOST_SM:
        raise GlaiveError(f"a library can be made for SM -{MOST_SM} to +{MOST_SM}")
    _require_replaceable(output, [*sources, *filter(None, [who.sheet])])
    library = empty_library(who, rules, sources[0].parent if sources else Path())
    errors: list[GlaiveError] = []
    if kind.lists_gear:
        wares = _wares(sources, library, errors)
        library = stocked(library, wares, who.size_modifier, with_modifiers=kind.offers_modifiers)
    if errors and not library.entries:
        return Written(library, errors)
    return Written(library, errors, save(output, kind.library_bytes(library)).warnings)


def empty_library(who: WielderChoice, rules: RuleChoice, folder: Path = Path()) -> Library:
    """With no wielder named, someone of ordinary ST for their size stands in."""
    if who.sheet:
        return Library(*who.resolve(rules), live=False)
    assessor = rules.assessor_in(str(folder))
    st = who.st or ordinary_st(who.size_modifier)
    fighter = assessor.fighter(plain_character(st, who.size_modifier))
    return Library(assessor, fighter, live=who.st is None)


def not_live(library: Library) -> Iterator[str]:
    """What these rules do that a script in GCS cannot."""
    campaign = library.assessor.campaign
    yield from (rule.not_live for rule in library.assessor.house_rules if rule.not_live)
    if campaign.character_entries:
        yield "the [characters] tables of glaive.toml"
    if any((entry.override.hands or 2) > 2 for entry in library.entries):
        yield "more than two hands on a weapon"


def _wares(sources: Sequence[Path], library: Library, errors: list[GlaiveError]) -> Iterator[Ware]:
    if not sources:
        yield from pattern_wares(library.assessor.catalog)
    for path in dict.fromkeys(sources):
        try:
            yield from read_wares(path, library)
        except GlaiveError as error:
            errors.append(error)


def _require_replaceable(output: Path, inputs: Sequence[Path]) -> None:
    """Raises if `output` is a source or a character."""
    with suppress(OSError, ValueError):
        if not output.is_file():
            return
        if any(path.exists() and path.samefile(output) for path in inputs):
            raise GlaiveError("the library would replace its source; name another", str(output))
    refuse_to_replace_sheet(output, read_file(output).data)
