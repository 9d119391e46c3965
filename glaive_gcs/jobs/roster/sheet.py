"""Opening character files: one, or a batch in which one bad file never stops the others."""

import traceback
from collections.abc import Callable, Generator, Iterator, Sequence, Set
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from glaive_gcs.core.assess.assessment import Assessment
from glaive_gcs.core.campaign.campaign import name_key
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File, Found
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item
from glaive_gcs.formats.detect import GCA4_ADVICE, UNOWNED_EXTENSIONS, NotASheetError, open_document
from glaive_gcs.formats.document import Document
from glaive_gcs.jobs.roster.choice import RuleChoice

Result = TypeVar("Result")


@dataclass(frozen=True)
class Sheet:
    file: File
    data: bytes = field(repr=False)
    document: Document

    def holding(self, data: bytes) -> "Sheet":
        """As it would be read after an edit."""
        return Sheet(self.file, data, open_document(data))

    def assessments(self, rules: RuleChoice, *, unequipped: bool = False) -> list[Assessment]:
        return [
            rules.assessor_for(self.file, each).assess(each, unequipped=unequipped)
            for each in self.document.characters
        ]

    def shown(self, rules: RuleChoice, *, unequipped: bool = False) -> Iterator[Assessment]:
        """The assessments, each with a warning if its sheet was annotated under other rules."""
        for each in self.assessments(rules, unequipped=unequipped):
            who = each.character
            assessor = rules.assessor_for(self.file, who)
            change = who.carried and rules.change_for(who, assessor.settings_for(who))
            said = change and "the sheet carries {}, but these figures are for {}".format(*change)
            yield each.warning_of(said) if said else each

    def namesakes(self, name: str) -> list[tuple[Character, Item]]:
        """The items of this name with their owners, in the order in which `correct` counts them."""
        owned = ((one, item) for one in self.document.characters for item in one.items)
        return [(one, item) for one, item in owned if name_key(item.name) == name_key(name)]


@contextmanager
def open_sheet(file: File, *, or_unowned: bool = False) -> Iterator[Sheet]:
    """Any error raised meanwhile that names no file is given this one's name."""
    try:
        data = file.read()
        yield Sheet(file, data, _document_in(file, data, or_unowned))
    except GlaiveError as error:
        raise error.in_file(file) from None


def _document_in(file: File, data: bytes, or_unowned: bool) -> Document:
    try:
        return open_document(data, or_unowned=or_unowned)
    except GlaiveError:
        if file.path.suffix.lower() == ".gca4":  # No specification says how to know one by content.
            raise GlaiveError(GCA4_ADVICE) from None
        raise


def first_character(file: File) -> Character:
    with open_sheet(file) as sheet:
        return sheet.document.characters[0]


def held_to(rules: RuleChoice, file: File | None) -> RuleChoice:
    """With the rules of this sheet's campaign for all that a job touches, if there is a sheet."""
    if file is None:
        return rules
    owner = first_character(file)
    config = rules.assessor_for(file, owner).campaign.file
    return replace(rules, config=config, here=None, owner=owner)


def refuse_to_replace_sheet(file: File, data: bytes, *, or_damaged: bool = False) -> None:
    """Raises if `data`, which `file` holds now, is a character sheet, whatever its name.

    `or_damaged` also protects what is too broken to identify, as it may be a sheet that can be
    mended. Libraries go without that, since a broken one of their own looks just the same.
    """
    try:
        open_document(data)
    except GlaiveError as error:
        if isinstance(error, NotASheetError) or not (or_damaged and data.strip()):
            return
    raise GlaiveError("this is a character sheet, so it is unchanged; name another", str(file))


class InternalError(GlaiveError):
    """A fault of ours, met while handling one file. `problem` holds the traceback."""


class Batch:
    def __init__(self, given: Sequence[File], files: Sequence[Found]) -> None:
        """`files` are what was found in the files and folders that the user has `given`."""
        self.given, self.files = given, files
        self.errors: list[GlaiveError] = []

    def results(
        self, job: Callable[[Sheet], Result], *, or_unowned: bool = False
    ) -> Iterator[Result]:
        """In order. What a folder holds besides sheets is passed over, but no sheet is an error.

        `or_unowned` takes the templates and libraries that were named, or were searched for.
        """
        named = frozenset(found.file for found in self.files if found.named and or_unowned)
        any_sheet = False
        told = set()  # Every sheet under a bad glaive.toml fails with the same error.
        with closing(self.map(partial(_attempt, job, named, or_unowned))) as outcomes:
            for outcome, found in zip(outcomes, self.files, strict=True):
                if isinstance(outcome, NotASheetError) and not found.named:
                    continue
                any_sheet = True
                if not isinstance(outcome, GlaiveError):
                    yield outcome
                elif str(outcome) not in told:
                    told.add(str(outcome))
                    self.fail(outcome)
        problem = "no character files here; name a .gcs or .gca5 file, or a folder with some"
        problem += ". Add --libraries to search for templates and libraries" * or_unowned
        for name in () if any_sheet else dict.fromkeys(map(str, self.given)):
            self.fail(GlaiveError(problem, name))

    def map(self, function: Callable[[File], Result]) -> Generator[Result, None, None]:
        """The command line shares this among processes, so a job and its results must pickle."""
        return (function(found.file) for found in self.files)

    def tell(self, message: str) -> None:
        """News of a file that was written, which the command line prints at once."""

    def fail(self, error: GlaiveError) -> None:
        self.errors.append(error)


def _attempt(
    job: Callable[[Sheet], Result], named: Set[File], or_unowned: bool, file: File
) -> Result | GlaiveError:
    or_unowned = or_unowned and (file in named or file.path.suffix.lower() in UNOWNED_EXTENSIONS)
    try:
        with open_sheet(file, or_unowned=or_unowned) as sheet:
            return job(sheet)
    except GlaiveError as error:
        return error
    except Exception:
        return InternalError(traceback.format_exc(), str(file))
