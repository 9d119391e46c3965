"""Making a command from a job's request, with a flag for each setting."""

from collections.abc import Callable, Sequence
from inspect import cleandoc
from typing import Any

import click

from glaive_gcs.core.campaign.keys import FILE_NAME
from glaive_gcs.core.doors import spelled
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.jobs.request import (
    AnySetting,
    FileSetting,
    OutputFile,
    Request,
    SettingError,
    Several,
)
from glaive_gcs.jobs.roster.request import RulesRequest
from glaive_gcs.workspace.search import OnDisk, matches, not_empty, with_home


class JobCommand(click.Command):
    def __init__(
        self, request: type[Request], job: Callable[..., None], *arguments: click.Argument
    ) -> None:
        """`job` is called with the request, and with those `arguments` that are no settings."""
        # click rewraps every paragraph that does not begin with a backspace.
        text = cleandoc(request.__doc__ or "").replace("\n\nExample", "\n\n\b\nExample")
        options = map(_option, request.offered("command"))
        super().__init__(None, callback=self._run, params=[*arguments, *options], help=text)
        self.request, self._job = request, job

    def _run(self, **values: Any) -> None:
        settings = self.request.settings
        given = {name: values.pop(name) for name in settings if name in values}
        try:
            request = self.request(**{name: it for name, it in given.items() if it != ()})
            if isinstance(request, RulesRequest):
                request.choose_rules(HOUSE_RULES, here=OnDisk.named(FILE_NAME))
            self._job(request, **values)
        except SettingError as error:
            flags = {name: each.flags[0].partition("/")[0] for name, each in settings.items()}
            raise click.UsageError(error.spelled(flags)) from None


def help_of(setting: AnySetting) -> str:
    limits = setting.quantity if setting.hint is int else None
    return (
        spelled(setting.help)
        + (" Repeatable." if isinstance(setting, Several) else "")
        + (f"  [default: {setting.default}]" if setting.default else "")
        + (f"  [{limits.least} to {limits.most}]" if limits else "")
    )


def _option(setting: AnySetting) -> click.Option:
    names, summary = [*setting.flags, setting.name], help_of(setting)
    if setting.hint is bool:
        return click.Option(names, is_flag=True, default=None, help=summary)
    choices = HOUSE_RULES.names if setting.name == "house" else setting.choices
    text = _Text(choices, case_sensitive=False)
    return click.Option(
        names,
        type=_Path(setting.use) if isinstance(setting, FileSetting) else text,
        metavar=setting.metavar or f"[{'|'.join(choices)}]",
        multiple=isinstance(setting, Several),
        required=isinstance(setting, OutputFile),
        help=summary,
    )


class _Text(click.Choice[str]):
    """The request reads the text. The choices are only for the shell to complete."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if self.choices and not value.strip():  # Such as a variable that a script left unset.
            self.fail(f"choose from {', '.join(self.choices)}", param, ctx)
        return value


class _Path(click.Path):
    """It is not checked here, so that a bad one is that file's error and not the command's."""

    def __init__(self, use: str) -> None:
        super().__init__(readable=False)
        self._use = use

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = with_home(not_empty(str(value)))
        # A path that we write to takes no wildcards: it must never come to mean another file.
        path = only_match(path) if self._use == "read" else path
        return path if self._use == "folder" else OnDisk.named(path)


def only_match(name: str) -> str:
    first, *others = matches(name)
    if others:
        raise click.BadParameter(f"{name} matches both {first} and {others[0]}; name one file")
    return first


def paths_argument(metavar: str = "PATH...", *, required: bool = True) -> click.Argument:
    """Any number of files or folders to read, passed as `paths`."""

    def expand(_: click.Context, __: click.Parameter, names: Sequence[str]) -> list[OnDisk]:
        return [OnDisk.named(match) for name in names for match in matches(name)]

    return click.Argument(
        ["paths"], required, nargs=-1, type=_Path("folder"), callback=expand, metavar=metavar
    )
