"""`library`: from any sources of gear to a library in the format that its extension names."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple, get_args

from glaive_gcs.core.assess.strength import plain_character
from glaive_gcs.core.catalog.damage_types import translated
from glaive_gcs.core.catalog.gear import MULTIPLE, Quantity
from glaive_gcs.core.catalog.pattern import Pattern
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.rules.damage import WHIPS
from glaive_gcs.core.rules.grip import FENCING_SKILLS
from glaive_gcs.core.rules.weapon import Balance
from glaive_gcs.core.text import checksum
from glaive_gcs.core.text.checksum import sealed_json, sealed_markdown
from glaive_gcs.core.text.json import JsonFile
from glaive_gcs.formats.detect import load, open_document
from glaive_gcs.formats.gcs.fields import MalformedError
from glaive_gcs.formats.gcs.rows import MOST_LEFT_OUT, is_library
from glaive_gcs.jobs.advantages import trait_library
from glaive_gcs.jobs.annotate.anyone import beyond_a_script
from glaive_gcs.jobs.house_rule import HouseRules, RuleLibrary
from glaive_gcs.jobs.library import gdf, listings
from glaive_gcs.jobs.library.build import stocked, without_culprit
from glaive_gcs.jobs.library.contents import Library, Ware, is_estimated
from glaive_gcs.jobs.library.designs import design_wares
from glaive_gcs.jobs.library.eqp import write as eqp
from glaive_gcs.jobs.library.eqp.read import character_wares, library_wares, sheet_wares
from glaive_gcs.jobs.library.modifiers import modifier_library
from glaive_gcs.jobs.library.sizing import Prices, ordinary_st
from glaive_gcs.jobs.request import Amount, Choice, OutputFile, Phrase, Switch, Whole, command_only
from glaive_gcs.jobs.roster.choice import require_among
from glaive_gcs.jobs.roster.request import WIELDER_ST, WielderRequest
from glaive_gcs.jobs.roster.sheet import first_character
from glaive_gcs.views.phrases import counted

_SIZES = Quantity(-9, 9, 2)
"""Beyond these Size Modifiers, weights pass what a sheet can record."""
DESIGN_SUFFIXES = (".toml", ".csv", ".tsv")
_MOST_NAMED = 5


Appender = Callable[[bytes | None, Library], tuple[bytes, bool]]
"""From a file's bytes, if it exists, and a library of one entry: the new bytes, and whether the
entry took the place of a different one of its name."""


class Format(NamedTuple):
    purpose: str
    write: Callable[[Library], bytes]
    sealed: Callable[[bytes], bytes]
    """Adds the checksum. A file that a design was added to gets none, so it is always backed up."""
    append: Appender | None = None
    lists_gear: bool = True
    """If false, it takes no sources, and is made from the campaign's rules alone."""
    offers_modifiers: bool = False
    is_shop: bool = False


FORMATS = {
    ".eqp": Format("GCS", eqp.library_bytes, sealed_json, eqp.with_entry, offers_modifiers=True),
    ".gdf": Format("GCA", gdf.library_bytes, checksum.sealed_gdf, gdf.with_entry),
    ".csv": Format("a spreadsheet", listings.library_csv, checksum.sealed_csv),
    ".md": Format("a wiki", listings.wiki_markdown, sealed_markdown, listings.with_entry),
    ".html": Format("a shop list", listings.shop_html, checksum.sealed_html, is_shop=True),
}
SHOP_FORMATS = {
    ".html": FORMATS[".html"],
    ".md": Format("a wiki", listings.shop_markdown, sealed_markdown, is_shop=True),
}


class LibraryRequest(WielderRequest):
    """Write an equipment library for GCS, GCA or a wiki.

    A SOURCE is a GCS equipment library or template, a character, or a .toml or .csv file of
    designs. With none, the library holds our own mappings. --sm remakes everything for that size,
    and --fitted makes each weapon the most that the wielder handles well.

    Without --st or --for, entries in an .eqp follow whoever holds them, in GCS 5.43 or later.

    Examples:
      glaive-gcs library -o GLAIVE.eqp
      glaive-gcs library "Basic Set Equipment.eqp" --sm 2 --fitted -o Giants.eqp
      glaive-gcs library --sm -2 --fitted --thickness 1 -o Halflings.eqp
      glaive-gcs library designs.toml --st 12 -o armory.md
      glaive-gcs library designs.toml --shop -o shop.html
    """

    output: OutputFile = command_only(
        OutputFile(f"The library to write: {', '.join(FORMATS)}, or a house rule's, such as .adq.")
    )
    format: Phrase = Phrase("The library's extension.", default="eqp", only="python")
    st: Whole = Whole(WIELDER_ST, "Fix the figures for a wielder of this ST.")
    sm: Whole = Whole(_SIZES, "Remake everything for this Size Modifier.")
    fitted: Switch = Switch("Remake each weapon at the most that the wielder handles well.")
    thickness: Amount = Amount(
        MULTIPLE, "Of armor and shields, as a multiple of a human's.  [default: in proportion]"
    )
    prices: Choice[Prices | None] = Choice(
        get_args(Prices),
        "Estimate the prices that the source lacks, or all.  [default: source; a shop: estimate]",
    )
    shop: Switch = Switch("Write a shop list for players, as .html or .md.")
    list_skipped: Switch = command_only(Switch("Name every item that is left out."))


class Made(NamedTuple):
    library: Library
    data: bytes | None
    """None if errors left nothing to write."""
    errors: list[GlaiveError]
    """An error for each source that could not be read."""
    kind: Format

    @property
    def live(self) -> bool:
        """Whether its entries follow whoever holds them."""
        return self.library.live and self.kind is FORMATS[".eqp"]

    @property
    def warnings(self) -> Iterator[str]:
        return chain.from_iterable(dict.fromkeys(e.ware.warnings for e in self.library.entries))

    @property
    def not_live(self) -> str:
        """A sentence on what these rules do that a script in GCS cannot; empty if nothing."""
        overrides = (entry.override for entry in self.library.entries)
        limits = "; ".join(beyond_a_script(self.library.assessor, overrides)) if self.live else ""
        return limits and spelled(f"Live entries do not follow {limits}. `glaive-gcs show` does.")

    @property
    def left_out(self) -> dict[str, list[str]]:
        """Items' names, by the reason."""
        by_reason: dict[str, list[str]] = {}
        for skipped in self.library.left_out:
            by_reason.setdefault(skipped.reason, []).append(skipped.item.name)
        return by_reason

    def account(self, request: LibraryRequest) -> Iterator[str]:
        """The lines that tell the user what was written and what was left out."""
        output, list_skipped = request.output, request.list_skipped
        if not self.kind.lists_gear:
            yield f"Wrote {output}."
            return
        entries, by_reason = self.library.entries, self.left_out
        whom = self.library.wielder_label
        figures = "live in GCS 5.43 or later" if self.live else f"figures for {whom}"
        yield f"Wrote {counted(len(entries), 'item')} to {output}: {figures}."
        if estimates := sum(is_estimated(entry.item) for entry in entries):
            yield f"Estimated {counted(estimates, 'price')}, and labelled each so."
        yield from (f"warning: {warning}" for warning in self.warnings)
        if self.not_live:
            yield self.not_live
        if by_reason:
            yield f"Skipped {counted(len(self.library.left_out), 'item')}:"
        for reason, names in by_reason.items():
            heading = f"  {reason} ({len(names)}):"
            if list_skipped:
                yield from (heading, *(f"    {name}" for name in names))
            else:
                more = "; ..." if len(names) > _MOST_NAMED else ""
                yield f"{heading} {'; '.join(names[:_MOST_NAMED])}{more}"
        if not list_skipped and any(len(names) > _MOST_NAMED for names in by_reason.values()):
            yield "Add --list-skipped to see them all."


def formats_of(known: HouseRules) -> dict[str, Format]:
    """By extension: the formats that list gear, then the house rules' libraries."""
    own = {suffix: each for rule in known for suffix, each in rule.libraries().items()}
    own[".eqm"] = RuleLibrary(
        "the house rules' modifiers", lambda it: modifier_library(known, it.assessor.campaign)
    )
    own[".adq"] = RuleLibrary("the house rules' advantages", lambda _: trait_library(known))
    return FORMATS | {
        suffix: Format(purpose, write, sealed_json, lists_gear=False)
        for suffix, (purpose, write) in own.items()
    }


def _format_of(request: LibraryRequest) -> Format:
    known, shop = formats_of(request.rules.known), request.shop
    if "output" in request.given:
        path = request.output.path
    else:
        path = PurePath(f"library.{request.format.lower().removeprefix('.')}")
        require_among("library format", [path.suffix[1:]], [suffix[1:] for suffix in known])
    formats = SHOP_FORMATS if shop else known
    if found := formats.get(path.suffix.lower()):
        return found
    if shop:
        raise GlaiveError(f"a shop list is written as {' or '.join(SHOP_FORMATS)}", str(path))
    choices = ", ".join(f"{suffix} for {each.purpose}" for suffix, each in formats.items())
    raise GlaiveError(f"the extension picks the format; end the name with {choices}", str(path))


def run(request: LibraryRequest, sources: Sequence[File]) -> Made:
    kind = _format_of(request)
    if sources and not kind.lists_gear:
        raise GlaiveError("this kind of library is made from the rules alone; give no SOURCE")
    library = empty_library(request, sources[0] if sources else None)
    errors: list[GlaiveError] = []
    if kind.lists_gear:
        wares = [] if sources else list(pattern_wares(library.assessor.catalog.patterns))
        for file in dict.fromkeys(sources):
            try:
                wares += read_wares(file, library)
            except GlaiveError as error:
                errors.append(error)
        library = stocked(
            library,
            wares,
            request.sm or 0,
            with_modifiers=kind.offers_modifiers,
            prices=request.prices or ("estimate" if kind.is_shop else "source"),
            for_sale=kind.is_shop,
            thickness=request.thickness,
            to_fit=request.fitted,
        )
    library, data = (library, None) if errors and not library.entries else written(library, kind)
    return Made(library, data, errors, kind)


def written(library: Library, kind: Format) -> tuple[Library, bytes]:
    """The library and its bytes. An item whose odd value stops the writer is left out."""
    for _ in range(MOST_LEFT_OUT):
        try:
            return library, kind.sealed(kind.write(library))
        except MalformedError as error:
            library = without_culprit(library, error)
    return library, kind.sealed(kind.write(library))


def empty_library(request: WielderRequest, source: File | None = None) -> Library:
    """With no wielder named, someone of ordinary ST for their size stands in."""
    if request.wielder:
        return Library(*request.in_hands(), live=False)
    rules, size_modifier = request.rules, request.sm or 0
    assessor = rules.assessor_for(source)
    if assessor.campaign.file is None:  # Stock libraries lie outside any campaign's folder.
        owner = None
        with suppress(GlaiveError):  # It is no sheet, or its fault is reported when it is read.
            owner = first_character(source) if source else None
        assessor = rules.assessor_for(None, owner)
    st = request.st or ordinary_st(size_modifier)
    fighter = assessor.fighter(plain_character(st, size_modifier))
    return Library(assessor, fighter, live=request.st is None)


def read_wares(file: File, library: Library) -> list[Ware]:
    try:
        if file.path.suffix.lower() in DESIGN_SUFFIXES:
            return design_wares(file.path, file.read(), library)
        wares = _gear_in(file.read())
        items = translated([ware.item for ware in wares], wares[0].owner_sm if wares else 0)
        return [ware._replace(item=item) for ware, item in zip(wares, items, strict=True)]
    except GlaiveError as error:
        raise error.in_file(file) from None


def _gear_in(data: bytes) -> list[Ware]:
    file = load(data)
    if isinstance(file, JsonFile):
        if is_library(file.root):
            return library_wares(file.root, file.source.text)
        return sheet_wares(file.root, *open_document(data, or_unowned=True).characters)

    # This loads lxml, which only XML files should wait for.
    from glaive_gcs.formats.gcs_xml.convert import Converter, equipment_library

    if file.root.tag == "equipment_list":
        return library_wares(equipment_library(file))
    if str(file.root.tag).endswith("_list"):
        raise GlaiveError("this GCS library holds no equipment; give an .eqp file")
    characters = open_document(data).characters
    if file.root.tag == "character":
        return sheet_wares(Converter(file).sheet(), *characters)
    return [ware for character in characters for ware in character_wares(character)]


def pattern_wares(patterns: Iterable[Pattern]) -> Iterator[Ware]:
    for pattern in patterns:
        item = pattern.item()
        modes = tuple(_as_listed(mode, pattern) for mode in item.modes)
        shelf = (pattern.material.replace("-", " ").title(),) if pattern.locations else ()
        yield Ware(replace(item, modes=modes), shelf=shelf, stock_known=False)


def _as_listed(mode: AttackMode, pattern: Pattern) -> AttackMode:
    if pattern.kind is Kind.CROSSBOW and not mode.two_handed:
        # Only a minimum ST without its † says that a crossbow takes one hand.
        return replace(mode, min_st=1)
    if mode.ranged or pattern.kind is not Kind.WEAPON:
        return mode
    if mode.skills[0].casefold() in FENCING_SKILLS:
        return replace(mode, parry="fencing")
    balanced = pattern.balance is Balance.BALANCED and not pattern.features & WHIPS
    return replace(mode, parry="normal" if balanced else "unbalanced")
