"""`design bow`: a bow from its length, build and rating."""

from typing import Any

import click

from glaive_gcs.cli.commands.design.shared import design_options, print_design, scale_option
from glaive_gcs.cli.measures import LENGTH, RATING, WEIGHT, Measure


@click.command("bow")
@click.option(
    "--rating",
    "--bow-st",
    "rating",
    type=RATING,
    help="Its rated ST.  [default: the archer's best]",
)
@click.option("--length", "length_ft", type=LENGTH, help="Such as 6ft or 120cm.")
@click.option("--weight", "weight_lb", type=WEIGHT, help="In place of the article's formula.")
@scale_option
@click.option("--crossbow", is_flag=True, help="A crossbow.")
@click.option("--pistol", is_flag=True, help="A crossbow for one hand.")
@click.option("--composite", is_flag=True, help="Of composite build.")
@click.option("--missile-weight", "missile_lb", type=WEIGHT, help="Its arrow.  [default: 2oz]")
@click.option("--legwork", is_flag=True, help="Drawn or cocked with the legs.")
@click.option(
    "--mount", type=Measure("mount"), metavar="N", help="On a mount that divides its weight by N."
)
@design_options
def command(**choices: Any) -> None:
    """A bow or a crossbow.

    \b
    Examples:
      glaive-gcs design bow --length 6ft --rating 12 --st 12
      glaive-gcs design bow --crossbow --length 4.5ft --rating 18 --mount 5
    """
    print_design("bow", **choices)
