"""`forge`: the smithing rule's items and research."""

import click

from glaive_gcs.cli.commands.forge import research, wares

_COMMANDS = [wares.melee, wares.ranged, wares.armor, wares.shield, research.alloy, research.element]


@click.group("forge", commands=_COMMANDS)
def command() -> None:
    """Plan an item, or research a metal, under the smithing rule.

    \b
    Examples:
      glaive-gcs forge melee --like Broadsword --skill 14 --quality fine
      glaive-gcs forge armor --like "Mail Shirt" --smith dwarf.gcs
      glaive-gcs forge element --like adamantium --skill 45 --magic
    """
