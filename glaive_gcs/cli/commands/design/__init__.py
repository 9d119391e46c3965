"""`design`: a command for each kind of gear."""

import click

from glaive_gcs.cli.commands.design import armor, bow, weapon


@click.group("design", commands=[weapon.command, bow.command, armor.command])
def command() -> None:
    """Work out gear from its measurements.

    \b
    Examples:
      glaive-gcs design weapon --weight 5lb --length 5ft --st 14
      glaive-gcs design bow --like Longbow --for wren.gcs
      glaive-gcs design armor --like "Mail Shirt" --sm 2
    """
