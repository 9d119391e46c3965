from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import click

from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.wielders import WielderChoice
from glaive_gcs.assess.designs.armor import ArmorOrder, design_armor
from glaive_gcs.cli.commands.design.shared import design_options, print_design
from glaive_gcs.cli.console import write_data
from glaive_gcs.cli.measures import MULTIPLE, WEIGHT


@click.command("armor")
@click.option("--weight", "weight_lb", type=WEIGHT, help="Of the human-sized piece.")
@click.option("--dr", type=MULTIPLE, help="Of the human-sized piece.")
@click.option(
    "--location",
    "--locations",
    "locations",
    multiple=True,
    metavar="NAME",
    help="What it covers, such as torso,arm.  [default: torso; with --layers, all]",
)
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
    like: str | None,
    locations: tuple[str, ...],
    layers: tuple[str, ...],
    body_lb: Fraction | None,
    articulated: bool,
    name: str | None,
    who: WielderChoice,
    rules: RuleChoice,
    output_format: str,
    explain: bool,
    **measurements: Any,
) -> None:
    """Armor or a shield, made for a wearer of any size.

    \b
    Examples:
      glaive-gcs design armor --like "Mail Shirt" --sm 3 --thickness 1.5
      glaive-gcs design armor --weight 18lb --dr 5 --location torso,vitals
      glaive-gcs design armor --layers quilt,riveted-mail --body-weight 200lb
    """
    assessor, bearer = who.resolve(rules)
    if layers:
        from glaive_gcs.assess.layers import design_suit
        from glaive_gcs.render.layers import suit_text

        if like or any(measurements.values()):
            raise click.UsageError(
                "with --layers, drop --like, --weight, --dr, --thickness and --material"
            )
        suit = design_suit(
            listed(layers), listed(locations), bearer.character, body_lb, articulated=articulated
        )
        text = suit_text(suit, name or "Layered armor", output_format, explain=explain)
        if output_format == "table":
            click.echo(text, nl=False)
        else:
            write_data(text)
        return
    if body_lb or articulated:
        raise click.UsageError("--body-weight and --articulated go with --layers")
    order = ArmorOrder(
        name=name,
        like=assessor.catalog.pattern(like) if like else None,
        locations=tuple(dict.fromkeys(listed(locations))),
        **measurements,
    )
    item, override = design_armor(order, bearer.wielder.size_modifier)
    print_design(assessor.assess_item(item, bearer, override), bearer, output_format, explain)


def listed(texts: Iterable[str]) -> list[str]:
    """The words of an option that can be repeated, or given once with commas."""
    return [word for text in texts for part in text.split(",") if (word := part.strip().lower())]
