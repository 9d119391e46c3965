"""The commands with their flags, the exit codes and the checks."""

import re
from collections.abc import Iterator, Sequence
from inspect import cleandoc
from pathlib import Path
from textwrap import dedent

import click

from docs.generator.markdown import code, docstrings_in, prose, table
from glaive_gcs.cli.console import ExitCode
from glaive_gcs.cli.main import program
from glaive_gcs.cli.options import JobCommand, help_of
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.jobs.check.builtin import all_checks
from glaive_gcs.jobs.library.job import formats_of
from glaive_gcs.jobs.request import AnySetting
from glaive_gcs.jobs.roster.request import RulesRequest

_RULES = RulesRequest.offered("command")
_ACTION = Path(__file__).parents[2] / "action.yml"
_INPUT = re.compile(r"^  (\w+):\n    description: (.*)\n    default: \"?(.*?)\"?$", re.M)


def overview() -> str:
    rows = ((f"[`{name}`](#{name})", _paragraphs(each)[0]) for name, each in _within(program))
    return table(("Command", "What it does"), rows)


def rules_flags() -> str:
    return _flags(_RULES)


def sections() -> str:
    parts = (_section(name, command, _RULES) for name, command in _within(program))
    return "\n\n".join(line for part in parts for line in part)


def _within(group: click.Group) -> Iterator[tuple[str, click.Command]]:
    context = click.Context(group)
    for name in group.list_commands(context):
        if command := group.get_command(context, name):
            yield name, command


def _settings(command: click.Command) -> list[AnySetting]:
    """A group's are those that all its commands have."""
    if isinstance(command, click.Group):
        first, *others = (_settings(each) for _, each in _within(command))
        return [setting for setting in first if all(setting in each for each in others)]
    return command.request.offered("command") if isinstance(command, JobCommand) else []


def flags_of(name: str) -> set[str]:
    """Those of a command, or of any command in that group."""
    command = dict(_within(program))[name]
    within = dict(_within(command)).values() if isinstance(command, click.Group) else [command]
    return {flag for each in within for option in each.params for flag in option.opts}


def _section(name: str, command: click.Command, told: Sequence[AnySetting]) -> Iterator[str]:
    """`told` are the settings that are listed further up the page."""
    group, _, kind = name.partition(" ")
    usage = " ".join(command.collect_usage_pieces(click.Context(command)))
    settings = _settings(command)
    yield f"{'###' if kind else '##'} {name}"
    yield f"`glaive-gcs {name} {usage}`"
    yield from _paragraphs(command)
    if kind:
        yield f"It also takes [the options of every `{group}`](#{group})."
    elif _RULES[0] in settings:
        yield "It takes [the options that choose the rules](#choosing-the-rules)."
    if own := [each for each in settings if each not in told]:
        yield _flags(own)
    if isinstance(command, click.Group):
        for word, each in _within(command):
            yield from _section(f"{name} {word}", each, settings)


def _paragraphs(command: click.Command) -> list[str]:
    paragraphs = []
    for text in cleandoc(command.help or "").replace("\b\n", "").split("\n\n"):
        label, _, examples = text.partition("\n")
        is_example = label.startswith("Example")
        paragraphs.append(f"```sh\n{dedent(examples)}\n```" if is_example else prose(text))
    return paragraphs


def _flags(settings: Sequence[AnySetting]) -> str:
    def row(setting: AnySetting) -> tuple[str, str]:
        *others, last = (flag for both in setting.flags for flag in both.split("/"))
        meaning = re.sub(r"  \[default: (.*?)\]", r" Default: \1.", help_of(setting))
        meaning = prose(re.sub(r"  \[(\S+ to \S+)\]", r" From \1.", meaning))
        if setting.choices and not setting.metavar:
            # `typing` keeps no fixed order in a `Literal`.
            meaning += f" One of {code(sorted(setting.choices))}."
        return code([*others, f"{last} {setting.metavar}".strip()]), meaning

    return table(("Option", "Meaning"), map(row, settings))


def exit_codes() -> str:
    meanings = docstrings_in(ExitCode)
    return table(("Code", "Meaning"), ((each.value, meanings[each.name]) for each in ExitCode))


def library_formats() -> str:
    rows = ((f"`{suffix}`", each.purpose) for suffix, each in formats_of(HOUSE_RULES).items())
    return table(("Extension", "For"), rows)


def action_inputs() -> str:
    inputs = _INPUT.findall(_ACTION.read_text(encoding="utf-8"))
    rows = ((f"`{name}`", default and f"`{default}`", meaning) for name, meaning, default in inputs)
    return table(("Input", "Default", "Meaning"), rows)


def checks() -> str:
    every = all_checks(HOUSE_RULES).values()
    rows = ((f"[`{each.id}`](#{each.id})", each.severity, prose(each.summary)) for each in every)
    sections = (
        f"## {each.id}\n\n{prose(each.summary)} Default: {each.severity}.\n\n"
        f"**Why it matters.** {prose(each.why)}\n\n**How to fix it.** {prose(each.fix)}"
        for each in every
    )
    return "\n\n".join([table(("Check", "Default", "Finds"), rows), *sections])
