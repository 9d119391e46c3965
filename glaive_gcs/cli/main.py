"""The `glaive-gcs` program."""

import atexit
import gc
import os  # noqa: TID251 - for the environment
import sys
import traceback
from contextlib import suppress

import click

from glaive_gcs.cli import console
from glaive_gcs.cli.console import ExitCode, OutputError
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.views.records import installed_version

_COMMANDS = "annotate check compare design fit forge hit init kit library report show strip"
"""Each is made by the function of that name in `commands.py`."""
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class _Commands(click.Group):
    """Makes only the command that runs, so that each starts as quickly as it can."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS.split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        from glaive_gcs.cli import commands  # `--version` need not wait for it.

        return getattr(commands, cmd_name)() if cmd_name in self.list_commands(ctx) else None

    def invoke(self, ctx: click.Context) -> None:
        if os.environ.get("NO_COLOR"):
            ctx.color = False
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except GlaiveError as error:
            console.report_error(error)
            ctx.exit(ExitCode.BAD_INPUT)
        except KeyboardInterrupt:
            ctx.exit(ExitCode.INTERRUPTED)
        except (click.ClickException, click.Abort, click.exceptions.Exit, OutputError):
            raise
        except Exception:
            console.report_bug(traceback.format_exc())
            ctx.exit(ExitCode.BUG)


def _show_version(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked and not ctx.resilient_parsing:
        number = installed_version() or "(run from source, so its version is unknown)"
        click.echo(f"glaive-gcs {number}")
        ctx.exit()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
def program() -> None:
    """GLAIVE weapon, bow and armor stats for GURPS character sheets from GCS and GCA.

    \b
    Start with:
      glaive-gcs show "My Character.gcs"
    """


def run() -> None:
    # A sheet is thousands of small objects that live briefly and hold next to no cycles.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    console.prepare_streams()
    atexit.register(gc.freeze)  # Spares Python a last search for garbage as it shuts down.
    try:
        # On Windows click would take every argument for a pattern; `matches` does it instead.
        program(prog_name="glaive-gcs", windows_expand_args=False)
    except OutputError as error:
        if error.reader_left:  # As `head` does, once it has enough.
            sys.exit(ExitCode.CLOSED_PIPE)
        with suppress(OutputError):  # Messages may be going to the same full disk.
            console.tell(f"error: {error}")
        sys.exit(ExitCode.BAD_INPUT)
