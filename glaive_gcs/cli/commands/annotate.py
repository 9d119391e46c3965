"""`annotate`: writing stats into sheets."""

import click

from glaive_gcs.cli.editing import destination_options, edit_sheets
from glaive_gcs.cli.options import paths_argument, rule_options
from glaive_gcs.roster.choice import RuleChoice
from glaive_gcs.workspace.search import OnDisk


@click.command("annotate")
@paths_argument
@destination_options
@click.option(
    "--rows/--no-rows",
    default=None,
    help="Add or remove rollable attacks (GCS only). With neither, a sheet keeps what it has.",
)
@rule_options
def command(
    paths: list[OnDisk],
    rules: RuleChoice,
    output: str | None,
    overwrite: bool,
    diff: bool,
    rows: bool | None,
) -> None:
    """Write GLAIVE stats into sheets.

    Adds a stat line to each equipped weapon and piece of armor, and one summary note. Nothing
    else changes, and `strip` takes it all out again.

    \b
    Examples:
      glaive-gcs annotate sir-charge.gcs -o sir-charge-glaive.gcs
      glaive-gcs annotate party --in-place --rows
    """
    edit_sheets(paths, rules, output, overwrite, diff, rows)
