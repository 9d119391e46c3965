"""`design armor`: one piece in any size, or a suit of layers."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.wielders import WielderChoice
from glaive_gcs.cli.commands.design.shared import design_options, print_design
from glaive_gcs.cli.console import write_result
from glaive_gcs.cli.measures import MULTIPLE, WEIGHT, locations_option
from glaive_gcs.cli.options import listed
from glaive_gcs.designs.armor import SuitOrder
from glaive_gcs.house.registry import suit_planner


@click.command("armor")
@click.option("--weight", "weight_lb", type=WEIGHT, help="Of the human-sized piece.")
@click.option("--dr", type=MULTIPLE, help="Of the human-sized piece.")
@locations_option("What it covers, such as torso,arm.  [default: torso; with --layers, all]")
@click.option(
    "--thickness", type=MULTIPLE, help="A multiple of a human's.  [default: in proportion]"
)
@click.option("--material", help="What it is made of.")
@click.option(
    "--layers",
    multiple=True,
    metavar="NAMES",
    help="Build it from the layered-armor rule's materials, such as quilt,riveted-mail.",
)
@click.option("--body-weight", "body_lb", type=WEIGHT, help="With --layers: the wearer's.")
@click.option("--articulated", is_flag=True, help="With --layers: the plates leave no gaps.")
@design_options
def command(
    layers: tuple[str, ...], body_lb: Fraction | None, articulated: bool, **choices: Any
) -> None:
    """Armor or a shield, made for a wearer of any size.

    \b
    Examples:
      glaive-gcs design armor --like "Mail Shirt" --sm 3 --thickness 1.5
      glaive-gcs design armor --weight 18lb --dr 5 --location torso,vitals
      glaive-gcs design armor --layers quilt,riveted-mail --body-weight 200lb
    """
    if layers:
        _print_suit(listed(layers), body_lb, articulated, **choices)
    elif body_lb or articulated:
        raise click.UsageError("--body-weight and --articulated go with --layers")
    else:
        print_design("armor", **choices)


def _print_suit(
    layers: tuple[str, ...],
    body_lb: Fraction | None,
    articulated: bool,
    locations: tuple[str, ...],
    name: str | None,
    library: Path | None,
    who: WielderChoice,
    rules: RuleChoice,
    output_format: str,
    explain: bool,
    **of_one_piece: Any,
) -> None:
    if library:
        raise click.UsageError("a suit of --layers cannot go in a library; add each piece")
    if any(of_one_piece.values()):
        raise click.UsageError(
            "with --layers, drop --like, --weight, --dr, --thickness and --material"
        )
    _, fighter = who.resolve(rules)
    wearer = replace(fighter.character, body_weight_lb=body_lb or fighter.character.body_weight_lb)
    order = SuitOrder(name, layers, locations, wearer, articulated)
    write_result(suit_planner()(order, output_format, explain), output_format)
