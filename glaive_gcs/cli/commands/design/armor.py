from typing import Any

import click

from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.wielders import WielderChoice
from glaive_gcs.assess.designs.armor import ArmorOrder, design_armor
from glaive_gcs.cli.commands.design.shared import design_options, print_design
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
    help="What it covers, such as torso,arm.  [default: torso]",
)
@click.option(
    "--thickness", type=MULTIPLE, help="A multiple of a human's.  [default: in proportion]"
)
@click.option("--material", help="What it is made of.")
@design_options
def command(
    like: str | None,
    locations: tuple[str, ...],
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
    """
    assessor, bearer = who.resolve(rules)
    places = (place.strip().lower() for text in locations for place in text.split(","))
    order = ArmorOrder(
        like=assessor.catalog.pattern(like) if like else None,
        locations=tuple(dict.fromkeys(filter(None, places))),
        **measurements,
    )
    item, override = design_armor(order, bearer.wielder.size_modifier)
    print_design(assessor.assess_item(item, bearer, override), bearer, output_format, explain)
