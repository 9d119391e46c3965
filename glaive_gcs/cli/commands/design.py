"""`design`: a command for each kind of gear, with a flag for each of its properties."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

import click

from glaive_gcs.api.design import Designed, add_design, design_item
from glaive_gcs.assess.assessment import Assessment
from glaive_gcs.catalog.gear import properties
from glaive_gcs.cli.console import tell, write_result
from glaive_gcs.cli.measures import WEIGHT, property_option, wielder_options
from glaive_gcs.cli.options import (
    ANY_PATH,
    Command,
    explain_option,
    format_option,
    listed,
    options,
    rule_options,
)
from glaive_gcs.designs.armor import SuitOrder
from glaive_gcs.files import File
from glaive_gcs.house.registry import suit_planner
from glaive_gcs.render.csv import COLUMNS, csv_text, sheet_csv
from glaive_gcs.render.json import item_record, json_text
from glaive_gcs.render.markdown import sheet_markdown
from glaive_gcs.render.terminal import sheet_table
from glaive_gcs.roster.choice import RuleChoice
from glaive_gcs.roster.wielders import WielderChoice

_Option = Callable[[Command], Command]


def _design_options(kind: str, order: str, *own: _Option) -> _Option:
    """--help lists the flags in this `order`, then any that it does not name."""
    flags = {each.key: property_option(each) for each in properties(kind, order)}
    like = flags.pop("like")
    return options(
        *flags.values(),
        *own,
        like,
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


@click.group("design")
def command() -> None:
    """Work out gear from its measurements.

    \b
    Examples:
      glaive-gcs design weapon --weight 5lb --length 5ft --st 14
      glaive-gcs design bow --like Longbow --for wren.gcs
      glaive-gcs design armor --like "Mail Shirt" --sm 2
    """


@command.command()
@_design_options("weapon", "weight length balance scale grips swing thrust thrown")
def weapon(**choices: Any) -> None:
    """A hand weapon, thrown weapon or sling.

    \b
    Examples:
      glaive-gcs design weapon --weight 5lb --length 5ft --balance semi --st 14
      glaive-gcs design weapon --like Spear --st 25 --sm 2
    """
    _print_design("weapon", **choices)


@command.command()
@_design_options("bow", "rating length weight scale crossbow pistol composite")
def bow(**choices: Any) -> None:
    """A bow or a crossbow.

    \b
    Examples:
      glaive-gcs design bow --length 6ft --rating 12 --st 12
      glaive-gcs design bow --crossbow --length 4.5ft --rating 18 --mount 5
    """
    _print_design("bow", **choices)


@command.command()
@_design_options(
    "armor",
    "weight dr locations thickness",
    click.option(
        "--layers",
        multiple=True,
        metavar="NAMES",
        help="Build it from the layered-armor rule's materials, such as quilt,riveted-mail.",
    ),
    click.option("--body-weight", "body_lb", type=WEIGHT, help="With --layers: the wearer's."),
    click.option("--articulated", is_flag=True, help="With --layers: the plates leave no gaps."),
)
def armor(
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
        _print_design("armor", **choices)


def _print_design(
    kind: str,
    library: File | None,
    who: WielderChoice,
    rules: RuleChoice,
    output_format: str,
    explain: bool,
    **settings: Any,
) -> None:
    designed = design_item(kind, settings, who, rules)
    write_result(_text(designed, output_format, explain), output_format)
    if library:
        tell(add_design(library, designed, who, rules))


def _text(designed: Designed, output_format: str, explain: bool) -> str:
    assessed, fighter = designed.assessed, designed.fighter
    if output_format == "json":
        return json_text(item_record(assessed, fighter, explain=explain)) + "\n"
    alone = Assessment(fighter, (assessed,) if assessed.computed else (), tuple(assessed.skipped))
    if output_format == "csv":
        return csv_text(COLUMNS, []) + sheet_csv(alone, "", explain=explain)
    render = sheet_markdown if output_format == "markdown" else sheet_table
    return render(alone, "", explain=explain) + "\n"


def _print_suit(
    layers: tuple[str, ...],
    body_lb: Fraction | None,
    articulated: bool,
    locations: tuple[str, ...],
    name: str | None,
    library: File | None,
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
