"""The options and the output that every kind of design has."""

from pathlib import Path
from typing import Any

import click

from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.design import add_design, design_item
from glaive_gcs.api.wielders import WielderChoice
from glaive_gcs.cli.console import tell, write_result
from glaive_gcs.cli.measures import MULTIPLE, wielder_options
from glaive_gcs.cli.options import ANY_PATH, explain_option, format_option, options, rule_options
from glaive_gcs.designs.output import design_text

scale_option = click.option(
    "--scale", type=MULTIPLE, help="Multiply every dimension, such as by 2 or 1/12."
)
design_options = options(
    click.option("--like", metavar="NAME", help="Start from this mapping, in the wielder's size."),
    click.option("--name", help="What to call it."),
    click.option(
        "--library",
        type=ANY_PATH,
        metavar="FILE",
        help="Add it to this library (.eqp, .gdf, .md) or file of designs (.toml, .csv).",
    ),
    wielder_options(),
    format_option("table", "json", "csv", "markdown"),
    explain_option,
    rule_options,
)


def print_design(
    kind: str,
    library: Path | None,
    who: WielderChoice,
    rules: RuleChoice,
    output_format: str,
    explain: bool,
    **settings: Any,
) -> None:
    designed = design_item(kind, settings, who, rules)
    text = design_text(designed.assessed, designed.fighter, output_format, explain=explain)
    write_result(text, output_format)
    if library:
        tell(add_design(library, designed, who, rules))
