"""`design weapon`: a weapon from its weight, length and balance."""

from typing import Any

import click

from glaive_gcs.cli.commands.design.shared import design_options, print_design, scale_option
from glaive_gcs.cli.measures import LENGTH, WEIGHT, BalanceType
from glaive_gcs.designs.weapon import (
    NO_ATTACK,
)
from glaive_gcs.rules.terms import Feature, Grip

_DAMAGE_TYPES = click.Choice(["cut", "cr", "imp", "pi", NO_ATTACK])
_FEATURES = [each.value for each in Feature if each not in (Feature.COMPOSITE, Feature.PELLETS)]


@click.command("weapon")
@click.option("--weight", "weight_lb", type=WEIGHT, help="Such as 5lb, 12oz or 2.5kg.")
@click.option("--length", "length_ft", type=LENGTH, help="Such as 5ft, 30in or 90cm.")
@click.option(
    "--balance", type=BalanceType(), help="balanced, semi, unbalanced, flail or a multiplier."
)
@scale_option
@click.option(
    "--grip",
    "grips",
    type=click.Choice([each.value for each in Grip]),
    multiple=True,
    help="Show only this grip. Repeatable.",
)
@click.option("--swing", type=_DAMAGE_TYPES, help="The damage type of a swing.")
@click.option("--thrust", type=_DAMAGE_TYPES, help="The damage type of a thrust.")
@click.option(
    "--thrown", type=click.Choice(["swing", "thrust"]), help="It is thrown, and lands so."
)
@click.option(
    "--feature",
    "features",
    type=click.Choice(_FEATURES),
    multiple=True,
    metavar="NAME",
    help=f"Its special build: {', '.join(_FEATURES)}. Repeatable.",
)
@click.option(
    "--hands", type=click.IntRange(2, 100), metavar="N", help="Hands in a two-handed grip."
)
@click.option(
    "--missile-weight", "missile_lb", type=WEIGHT, help="A sling's stone or a thrower's dart."
)
@design_options
def command(grips: tuple[str, ...], features: tuple[str, ...], **choices: Any) -> None:
    """A hand weapon, thrown weapon or sling.

    \b
    Examples:
      glaive-gcs design weapon --weight 5lb --length 5ft --balance semi --st 14
      glaive-gcs design weapon --like Spear --st 25 --sm 2
    """
    choices |= {
        "grips": tuple(map(Grip, dict.fromkeys(grips))),
        "features": frozenset(map(Feature, features)),
    }
    print_design("weapon", **choices)
