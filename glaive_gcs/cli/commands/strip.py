"""`strip`: undoing `annotate`."""

import click

from glaive_gcs.cli.editing import destination_options, edit_sheets
from glaive_gcs.cli.options import paths_argument
from glaive_gcs.workspace.search import OnDisk


@click.command("strip")
@paths_argument
@destination_options
def command(paths: list[OnDisk], output: str | None, overwrite: bool, diff: bool) -> None:
    """Remove what `annotate` added.

    \b
    Example:
      glaive-gcs strip party --in-place
    """
    edit_sheets(paths, None, output, overwrite, diff)
