"""Options that take a measurement, with the same spellings and limits as glaive.toml."""

from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from pathlib import Path
from typing import Any

import click

from glaive_gcs.api.wielders import WielderChoice
from glaive_gcs.campaign.quantities import quantity_of
from glaive_gcs.cli.options import PATH_TO_READ, Command, listed
from glaive_gcs.rules.terms import Balance

MAX_ST = 10_000


class Measure(click.ParamType[Fraction]):
    def __init__(self, name: str) -> None:
        self.name = name

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> Fraction:
        try:
            return quantity_of(self.name).read(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)


class BalanceType(click.ParamType[Balance | Fraction]):
    name = "balance"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> Balance | Fraction:
        word = str(value).lower().replace("semibalanced", "semi").replace("semi-balanced", "semi")
        if word in tuple(Balance):
            return Balance(word)
        try:
            return quantity_of(self.name).read(value)
        except ValueError:
            self.fail(
                f"choose from {', '.join(Balance)}, or give a multiplier from 1 to 10", param, ctx
            )


WEIGHT, LENGTH, RATING, MULTIPLE = map(Measure, ("weight", "length", "st", "number"))
SIZE_MODIFIER = click.IntRange(-30, 30)


def locations_option(help_text: str) -> Callable[[Command], Command]:
    """`--location`, passed as `locations`, each of them once."""
    return click.option(
        "--location",
        "--locations",
        "locations",
        multiple=True,
        callback=lambda _ctx, _param, texts: tuple(dict.fromkeys(listed(texts))),
        metavar="NAME",
        help=help_text,
    )


def wielder_options(
    st_help: str = "The wielder's ST.  [default: 10]",
) -> Callable[[Command], Command]:
    """`--st`, `--sm` and `--for`, passed together as `who`."""

    def decorate(command: Command) -> Command:
        @click.option("--st", type=click.IntRange(1, MAX_ST), metavar="N", help=st_help)
        @click.option("--sm", type=SIZE_MODIFIER, metavar="N", help="The wielder's Size Modifier.")
        @click.option(
            "--for", "sheet", type=PATH_TO_READ, metavar="SHEET", help="The wielder's sheet."
        )
        @wraps(command)
        def with_wielder(st: int | None, sm: int | None, sheet: Path | None, **others: Any) -> None:
            if sheet and (st is not None or sm is not None):
                raise click.UsageError("--for takes ST and size from the sheet; drop --st and --sm")
            command(who=WielderChoice(st, sm or 0, sheet), **others)

        return with_wielder

    return decorate
