"""The options and the output that every kind of design has."""

from functools import wraps
from pathlib import Path
from typing import Any

import click

from glaive_gcs.assess.assessment import AssessedItem, Bearer
from glaive_gcs.assess.designs.design import Design
from glaive_gcs.cli.console import tell, write_data
from glaive_gcs.cli.measures import MULTIPLE, wielder_options
from glaive_gcs.cli.options import ANY_PATH, Command, explain_option, format_option, rule_options
from glaive_gcs.render.design import design_text

scale_option = click.option(
    "--scale", type=MULTIPLE, help="Multiply every dimension, such as by 2 or 1/12."
)


_REQUEST = "glaive_gcs.design.library"


def design_options(command: Command) -> Command:
    options = (
        click.option(
            "--like", metavar="NAME", help="Start from this mapping, in the wielder's size."
        ),
        click.option("--name", help="What to call it."),
        click.option(
            "--library",
            type=ANY_PATH,
            metavar="FILE",
            help="Add it to this library (.eqp, .gdf, .md) or file of designs (.toml, .csv).",
        ),
        wielder_options(),
        format_option("table", "json", "csv", "markdown"),
        explain_option,
        rule_options,
        _remembering_library,
    )
    for option in reversed(options):
        command = option(command)
    return command


def _remembering_library(command: Command) -> Command:
    """Keeps `--library` from the command, for `print_design` to act on."""

    @wraps(command)
    def remembering(library: Path | None, **others: Any) -> None:
        if library and others.get("layers"):
            raise click.UsageError("a suit of --layers cannot go in a library; add each piece")
        click.get_current_context().meta[_REQUEST] = library, others
        command(**others)

    return remembering


def print_design(
    assessed: AssessedItem,
    bearer: Bearer,
    output_format: str,
    explain: bool,
    design: Design | None = None,
) -> None:
    """`design` is the item before any house rule, for `--library`."""
    text = design_text(assessed, bearer, output_format, explain=explain)
    if output_format == "table":
        click.echo(text, nl=False)
    else:
        write_data(text)
    library, options = click.get_current_context().meta.get(_REQUEST, (None, {}))
    if library:
        _add_to(library, design or Design(assessed.item, assessed.profile.override), options)


def _add_to(library: Path, design: Design, options: dict[str, Any]) -> None:
    from glaive_gcs.api.library.append import Order, append_to_library
    from glaive_gcs.api.library.build import empty_armory

    armory = empty_armory(options["who"], options["rules"])
    settings = options | {"rating": design.item.rated_st, "sm": armory.bearer.wielder.size_modifier}
    order = Order(click.get_current_context().command.name or "", settings)
    named = bool(options["name"])
    tell(append_to_library(library, design, armory, named=named, order=order))
