"""A function to make each command. It imports its own job, so that no command waits for another."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import click

from glaive_gcs.cli.batch import CommandBatch
from glaive_gcs.cli.console import ExitCode, report_error, tell, warn, write_answer, write_result
from glaive_gcs.cli.options import JobCommand, only_match, paths_argument
from glaive_gcs.core.campaign.keys import FILE_NAME
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.jobs.request import Request
from glaive_gcs.jobs.roster.sheet import open_sheet, refuse_to_replace_sheet
from glaive_gcs.views.page import Answer, Table
from glaive_gcs.workspace.search import OnDisk, not_empty, with_home

if TYPE_CHECKING:
    from glaive_gcs.jobs.design.keeping import Kept


def show() -> click.Command:
    from glaive_gcs.jobs.show import ShowRequest, run
    from glaive_gcs.views.sheet import CSV_COLUMNS

    def job(request: ShowRequest, paths: list[OnDisk]) -> None:
        if request.format == "csv":
            write_answer([Table(CSV_COLUMNS, [])], request.format)
        CommandBatch(paths).write_characters(partial(run, request), request.format)

    return JobCommand(ShowRequest, job, paths_argument())


def fit() -> click.Command:
    from glaive_gcs.jobs.fit import FitRequest, keep_best, run

    def job(request: FitRequest, paths: list[OnDisk]) -> None:
        paths = paths or [OnDisk.named(each.path) for each in (request.onto,) if each]
        if not paths:
            raise click.UsageError("name a sheet, or a folder of sheets")
        if not request.keeps_one():
            CommandBatch(paths).write_characters(partial(run, request), request.format)
        if paths[1:]:
            raise click.UsageError("a weapon is made for one character, so name one sheet")
        with open_sheet(paths[0]) as sheet:
            made, kept = keep_best(request, sheet)
        write_answer(made, request.format)
        _tell_of(kept)

    return JobCommand(FitRequest, job, paths_argument(required=False))


def annotate() -> click.Command:
    from glaive_gcs.cli.editing import edit_sheets
    from glaive_gcs.jobs.annotate.editor import AnnotateRequest

    return JobCommand(AnnotateRequest, edit_sheets, paths_argument())


def strip() -> click.Command:
    from glaive_gcs.cli.editing import edit_sheets
    from glaive_gcs.jobs.annotate.editor import StripRequest

    return JobCommand(StripRequest, edit_sheets, paths_argument())


def check() -> click.Command:
    from glaive_gcs.jobs.check.formats import FORMATS, outcome_of, summary_page
    from glaive_gcs.jobs.check.job import CheckRequest, run

    def job(request: CheckRequest, paths: list[OnDisk]) -> None:
        paths = [path for path in paths if not (request.skip_kits and path.is_in_a_kit())]
        summary_file, batch = request.summary_file, CommandBatch(paths, libraries=request.libraries)
        if summary_file and summary_file.exists():
            refuse_to_replace_sheet(summary_file, summary_file.read(), or_damaged=True)
        report = run(request, batch)
        write_result(FORMATS[request.format](report), request.format)
        tell(outcome_of(report))
        if summary_file:
            warn(summary_file.save(summary_page(report)).warnings)
        batch.exit(ExitCode.FINDINGS if any(map(report.fails, report.findings)) else ExitCode.FINE)

    return JobCommand(CheckRequest, job, paths_argument())


def compare() -> click.Command:
    from glaive_gcs.jobs.compare.job import CompareRequest, comparison_page, run

    def job(request: CompareRequest, paths: list[OnDisk]) -> None:
        batch = CommandBatch(paths)
        record = run(request, batch)
        if request.format == "json":
            write_answer(record, request.format)
        elif record["sheets"]:
            write_answer(list(comparison_page(record)), request.format)
        batch.exit()

    return JobCommand(CompareRequest, job, paths_argument())


def report() -> click.Command:
    from glaive_gcs.jobs.report.request import ReportRequest
    from glaive_gcs.views.phrases import counted
    from glaive_gcs.workspace.destinations import require_fit_for_page

    def job(request: ReportRequest, paths: list[OnDisk]) -> None:
        from glaive_gcs.jobs.report.job import run  # 30 ms, which `--help` need not take

        output, batch = OnDisk.named(request.output.path), CommandBatch(paths)
        require_fit_for_page(output)
        page, characters = run(request, batch)
        if characters:
            warn(output.save(page).warnings)
            tell(f"Wrote {output}, with {counted(characters, 'character')}.")
        else:
            tell(f"Did not write {output}, as no character could be read.")
        batch.exit()

    return JobCommand(ReportRequest, job, paths_argument())


def kit() -> click.Command:
    from glaive_gcs.jobs.kit.request import KitRequest
    from glaive_gcs.views.phrases import counted

    def job(request: KitRequest, paths: list[OnDisk]) -> None:
        from glaive_gcs.jobs.kit.job import run
        from glaive_gcs.workspace.kit import KitOnDisk

        batch = CommandBatch(paths)
        output = KitOnDisk(request.output, batch)
        made = run(request, batch)
        if made.sheets:
            warn(made.warnings)
            warn(output.save(made.files))
            tell(f"Wrote {output.root}, with {counted(made.sheets, 'sheet')}.")
            tell(f"Send each player {' or '.join(made.groups)}, and their own folder from Players.")
        else:
            tell(f"Did not write {output.root}, as no character could be read.")
        batch.exit()

    return JobCommand(KitRequest, job, paths_argument())


def library() -> click.Command:
    from glaive_gcs.jobs.library.job import LibraryRequest, run
    from glaive_gcs.workspace.destinations import require_fit_for_library

    def job(request: LibraryRequest, paths: list[OnDisk]) -> None:
        output = OnDisk.named(request.output.path)
        require_fit_for_library(output, [*paths, *filter(None, [request.wielder])])
        made = run(request, paths)
        if made.data is not None:
            warn(output.save(made.data).warnings)
        for error in made.errors:
            report_error(error)
        for line in () if made.data is None else made.account(request):
            tell(line)
        if made.errors:
            raise click.exceptions.Exit(ExitCode.BAD_INPUT)

    return JobCommand(LibraryRequest, job, paths_argument("[SOURCE]...", required=False))


def hit() -> click.Command:
    from glaive_gcs.jobs.hit.output import run
    from glaive_gcs.jobs.hit.request import hit_request_under, names_a_sheet

    def read(_: click.Context, __: click.Parameter, words: Sequence[str]) -> str | OnDisk:
        text = " ".join(words)
        is_sheet = names_a_sheet(text)
        if is_sheet or not text[:1].isdigit():  # The star in 6d*2 is no wildcard.
            text = only_match(with_home(text))
        file = OnDisk.named(text)
        return file if is_sheet or file.is_regular() else text

    return JobCommand(
        hit_request_under(HOUSE_RULES),
        lambda request: write_answer(run(request), request.format),
        click.Argument(["attack"], True, nargs=-1, callback=read, metavar="DAMAGE|SHEET"),
    )


def design() -> click.Command:
    from glaive_gcs.jobs.design.job import run
    from glaive_gcs.jobs.design.request import REQUESTS

    summary = """Work out gear from its measurements.

    \b
    Examples:
      glaive-gcs design weapon --weight 5lb --length 5ft --st 14
      glaive-gcs design bow --like Longbow --onto wren.gcs
      glaive-gcs design armor --like "Mail Shirt" --sm 2
      glaive-gcs design mini --weight 4lb --with unbalanced
    """
    return _by_kind(REQUESTS, run, summary)


def forge() -> click.Command:
    from glaive_gcs.house.smithing.forge import run
    from glaive_gcs.house.smithing.request import REQUESTS

    summary = """Plan an item, or research a metal, under the smithing rule.

    \b
    Examples:
      glaive-gcs forge melee --like Broadsword --skill 14 --quality fine
      glaive-gcs forge armor --like "Mail Shirt" --smith dwarf.gcs
      glaive-gcs forge element --like adamantium --skill 45 --magic
    """
    return _by_kind(REQUESTS, run, summary)


def _by_kind(
    kinds: Mapping[str, type[Request]],
    run: Callable[[Any], tuple[Answer, "Kept"]],
    summary: str,
) -> click.Group:
    """A command for each kind of `design` or `forge`, whose `run` may also keep what it makes."""

    def job(request: Any) -> None:
        made, kept = run(request)
        write_answer(made, request.format)
        _tell_of(kept)

    return click.Group(
        None, {kind: JobCommand(it, job) for kind, it in kinds.items()}, help=summary
    )


def _tell_of(kept: "Kept") -> None:
    warn(kept.warnings)
    for sentence in kept.said:
        tell(sentence)


def init() -> click.Command:
    from glaive_gcs.core.campaign.writing import config_template

    @click.command()
    @click.argument("folder", type=click.Path(readable=False), default=".")
    def command(folder: str) -> None:
        """Write a commented glaive.toml.

        It applies to every sheet in FOLDER, which is the current one unless named, and below it.

        \b
        Example:
          glaive-gcs init party
        """
        file = OnDisk.named(PurePath(with_home(not_empty(folder)), FILE_NAME))
        if file.exists():
            raise GlaiveError("already exists; edit it, or move it away to start afresh", str(file))
        file.save(config_template(HOUSE_RULES.keys()).encode("utf-8"))
        tell(f"Wrote {file}. Open it in a text editor to choose your rules.")

    return command
