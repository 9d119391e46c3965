"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from glaive_gcs.api.choice import EDITIONS, RuleChoice
from glaive_gcs.campaign.campaign import HOUSE_RULES

Command = Callable[..., None]

ANY_PATH = click.Path(path_type=Path, readable=False)
"""Unchecked, so that a bad path is one file's error and not the whole command's."""

paths_argument = click.argument("paths", nargs=-1, required=True, type=ANY_PATH, metavar="PATH...")

explain_option = click.option(
    "--explain", is_flag=True, help="Show the working behind each number."
)


def format_option(*formats: str) -> Callable[[Command], Command]:
    """`--format`, passed as `output_format`. The first is the default."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(formats, case_sensitive=False),
        default=formats[0],
        show_default=True,
        help="How to print the result.",
    )


def rule_options(command: Command) -> Command:
    """`--edition`, `--house` and `--config`, passed together as `rules`."""

    @click.option(
        "--edition",
        type=click.Choice(EDITIONS, case_sensitive=False),
        help="GLAIVE adapted to 4e (the default), or as written for 3e.",
    )
    @click.option(
        "--house",
        type=click.Choice(HOUSE_RULES, case_sensitive=False),
        multiple=True,
        help="Switch on a house rule. Repeat for more.",
    )
    @click.option(
        "--config",
        type=ANY_PATH,
        metavar="FILE",
        help="Use this file, not the nearest glaive.toml.",
    )
    @wraps(command)
    def with_rules(
        edition: Any, house: tuple[str, ...], config: Path | None, **others: Any
    ) -> None:
        command(rules=RuleChoice(edition, house, config), **others)

    return with_rules
