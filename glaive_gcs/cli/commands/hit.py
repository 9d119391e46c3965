"""`hit`: the odds of one blow."""

from pathlib import PurePath
from typing import Any, get_args, get_type_hints

import click

from glaive_gcs.api.hit import work_out_hit
from glaive_gcs.cli.measures import DR, MULTIPLE
from glaive_gcs.cli.options import PATH_TO_READ, explain_option, format_option, rule_options
from glaive_gcs.cli.paths import named, only_match
from glaive_gcs.files import File
from glaive_gcs.hits.order import HitOrder
from glaive_gcs.hits.output import hit_json, hit_text
from glaive_gcs.house.registry import house_keys
from glaive_gcs.roster.choice import RuleChoice
from glaive_gcs.rules.injury import DamageType
from glaive_gcs.workspace.wildcards import with_home

_LEVEL = click.IntRange(-100, 1000)


def _choice_of(key: str) -> click.Choice[str]:
    """For an option that stands in for a key of a house rule's section of glaive.toml."""
    types = (get_type_hints(section) for _, section in house_keys().sections)
    return click.Choice(next(get_args(each[key]) for each in types if key in each))


@click.command("hit")
@click.argument("attack", nargs=-1, required=True, metavar="DAMAGE|SHEET")
@click.option("--weapon", metavar="NAME", help="The sheet's weapon, or part of its name.")
@click.option("--mode", metavar="WORDS", help='Its attack, such as thrust or "swing two-hand".')
@click.option(
    "--type", "damage_type", metavar="TYPE", help=f"{', '.join(DamageType)}.  [default: cr]"
)
@click.option("--divisor", type=MULTIPLE, help="The armor divisor.")
@click.option("--dr", type=DR, help="The target's armor.  [default: 0]")
@click.option("--target", type=PATH_TO_READ, metavar="SHEET", help="The target's sheet.")
@click.option("--location", metavar="NAME", help="Such as arm, or random.  [default: torso]")
@click.option("--skill", type=_LEVEL, metavar="N", help="The attacker's skill.")
@click.option("--defense", type=_LEVEL, metavar="N", help="The target's Dodge, Parry or Block.")
@click.option(
    "--edge",
    "sharpness",
    type=click.IntRange(1, 10),
    metavar="N",
    help="edges: sharpness per 2d. The type defaults to cut.",
)
@click.option(
    "--piercing", type=click.IntRange(-7, 7), metavar="N", help="edges: DR removed per 2d."
)
@click.option("--many-bladed", is_flag=True, help="edges: a crushing weapon set with blades.")
@click.option("--method", type=_choice_of("method"), help="edges: how armor is subtracted.")
@click.option("--impaling", type=_choice_of("impaling"), help="edges: what a sharp point does.")
@click.option("--gap", is_flag=True, help="layered-armor: aim between the plates.")
@click.option(
    "--attacks",
    type=click.IntRange(1, 100),
    default=1,
    metavar="N",
    help="cinematic: a Weapon Master's attacks this turn.",
)
@click.option(
    "--extra-damage",
    type=click.IntRange(0, 100),
    default=0,
    metavar="N",
    help="cinematic: damage that he trades skill for.",
)
@format_option("table", "json")
@explain_option
@rule_options
def command(
    attack: tuple[str, ...],
    damage_type: str | None,
    output_format: str,
    explain: bool,
    rules: RuleChoice,
    **choices: Any,
) -> None:
    """Give the exact odds of injury from one blow.

    The attack is damage dice, or a character's sheet: then it is the most harmful one that
    --weapon and --mode allow. An option of a house rule switches that rule on.

    \b
    Examples:
      glaive-gcs hit 2d+1 cut --dr 4
      glaive-gcs hit 3d+1 --edge 5
      glaive-gcs hit knight.gcs --weapon sword --target orc.gcs --location arm
    """
    kind = DamageType.parse(damage_type) if damage_type else None
    order = HitOrder(_damage_or_sheet(attack), damage_type=kind, **choices)
    _require_consistent(order)
    render = hit_json if output_format == "json" else hit_text
    click.echo(render(work_out_hit(order, rules), explain=explain))


def _damage_or_sheet(words: tuple[str, ...]) -> str | File:
    text = " ".join(words)
    is_sheet = PurePath(text).suffix[1:].isalnum() and PurePath(text).suffix[1:2].isalpha()
    if is_sheet or not text[:1].isdigit():  # The star in 6d*2 is no wildcard.
        text = only_match(with_home(text))
    return named(text) if is_sheet or named(text).is_regular() else text


def _require_consistent(order: HitOrder) -> None:
    from_sheet = isinstance(order.attack, File)
    if order.target and order.dr is not None:
        raise click.UsageError("--target takes DR from the sheet; drop --dr")
    if (order.weapon or order.mode) and not from_sheet:
        raise click.UsageError("--weapon and --mode pick from a sheet; name one in place of dice")
    has_skill = order.skill is not None or from_sheet
    if order.skill is not None and order.defense is None and not order.target:
        raise click.UsageError("--skill needs something to roll against: --defense or --target")
    if order.defense is not None and not has_skill:
        raise click.UsageError("--defense needs an attacker: --skill, or a sheet in place of dice")
