"""`library`: equipment libraries, and what was left out of them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import click

from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.library.build import not_live, write_library
from glaive_gcs.api.library.formats import FORMATS, format_of
from glaive_gcs.api.wielders import WielderChoice
from glaive_gcs.assess.assessment import Skipped
from glaive_gcs.cli.console import ExitCode, counted, report_error, tell
from glaive_gcs.cli.measures import wielder_options
from glaive_gcs.cli.options import ANY_PATH, rule_options
from glaive_gcs.cli.paths import all_matches
from glaive_gcs.libraries.contents import Library

_NAMED = 5


@click.command("library")
@click.argument("sources", nargs=-1, type=ANY_PATH, callback=all_matches, metavar="[SOURCE]...")
@click.option(
    "-o",
    "--output",
    required=True,
    type=ANY_PATH,
    metavar="FILE",
    help=f"The library to write: {', '.join(FORMATS)}.",
)
@wielder_options("Fix the figures for a wielder of this ST.")
@click.option("--list-skipped", is_flag=True, help="Name every item that is left out.")
@rule_options
def command(
    sources: tuple[Path, ...],
    output: Path,
    who: WielderChoice,
    list_skipped: bool,
    rules: RuleChoice,
) -> None:
    """Write an equipment library for GCS, GCA or a wiki.

    A SOURCE is a GCS equipment library, a character, or a .toml or .csv file of designs. With
    none, the library holds our own mappings. --sm remakes everything for that size.

    Without --st or --for, entries in an .eqp follow whoever holds them, in GCS 5.43 or later.

    \b
    Examples:
      glaive-gcs library -o GLAIVE.eqp
      glaive-gcs library "Basic Set Equipment.eqp" --sm 2 -o Giants.eqp
      glaive-gcs library designs.toml --st 12 -o armory.md
    """
    library, errors, warnings = write_library(sources, output, who, rules)
    for warning in warnings:
        tell(f"warning: {warning}")
    for error in errors:
        report_error(error)
    if library.entries or not errors:
        _report(library, output)
        _report_left_out(library.left_out, list_skipped)
    if errors:
        raise click.exceptions.Exit(ExitCode.BAD_INPUT)


def _report(library: Library, output: Path) -> None:
    if not format_of(output).lists_gear:
        tell(f"Wrote {output}.")
        return
    live = library.live and output.suffix.lower() == ".eqp"
    figures = "live in GCS 5.43 or later" if live else f"figures for {library.wielder_label}"
    tell(f"Wrote {counted(len(library.entries), 'item')} to {output}: {figures}.")
    sources = dict.fromkeys(entry.ware.warnings for entry in library.entries)
    for warning in chain.from_iterable(sources):
        tell(f"warning: {warning}")
    if live and (limits := list(not_live(library))):
        tell(f"Live entries do not follow {'; '.join(limits)}. `show` does.")


def _report_left_out(left_out: Sequence[Skipped], in_full: bool) -> None:
    if not left_out:
        return
    by_reason: defaultdict[str, list[str]] = defaultdict(list)
    for skipped in left_out:
        by_reason[skipped.reason].append(skipped.item.name)
    tell(f"Skipped {counted(len(left_out), 'item')}:")
    for reason, names in by_reason.items():
        if in_full:
            tell(f"  {reason} ({len(names)}):")
            for name in names:
                tell(f"    {name}")
        else:
            more = "; ..." if len(names) > _NAMED else ""
            tell(f"  {reason} ({len(names)}): {'; '.join(names[:_NAMED])}{more}")
    if not in_full and any(len(names) > _NAMED for names in by_reason.values()):
        tell("Add --list-skipped to see them all.")
