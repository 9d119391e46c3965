"""The options and the output that every kind of design has."""

import click

from glaive_gcs.assess.assessment import AssessedItem, Bearer
from glaive_gcs.cli.console import write_data
from glaive_gcs.cli.measures import MULTIPLE, wielder_options
from glaive_gcs.cli.options import Command, explain_option, format_option, rule_options
from glaive_gcs.render.design import design_text

scale_option = click.option(
    "--scale", type=MULTIPLE, help="Multiply every dimension, such as by 2 or 1/12."
)


def design_options(command: Command) -> Command:
    options = (
        click.option(
            "--like", metavar="NAME", help="Start from this mapping, in the wielder's size."
        ),
        click.option("--name", help="What to call it."),
        wielder_options(),
        format_option("table", "json", "csv", "markdown"),
        explain_option,
        rule_options,
    )
    for option in reversed(options):
        command = option(command)
    return command


def print_design(assessed: AssessedItem, bearer: Bearer, output_format: str, explain: bool) -> None:
    text = design_text(assessed, bearer, output_format, explain=explain)
    if output_format == "table":
        click.echo(text, nl=False)
    else:
        write_data(text)
