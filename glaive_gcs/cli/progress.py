"""A progress bar on stderr that gets out of the way of results on the same screen."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import click

_WORTH_A_BAR = 50
_BAR_WIDTH = 24


class Progress(NamedTuple):
    advance: Callable[[], None]
    make_way: Callable[[], None]
    """Erases the bar until it next advances."""


@contextmanager
def progress_bar(files: int) -> Iterator[Progress]:
    if files < _WORTH_A_BAR or not sys.stderr.isatty():
        yield Progress(lambda: None, lambda: None)
        return

    def erase() -> None:
        click.echo(f"\r{' ' * (bar.max_width or 0)}\r", err=True, nl=False)

    # Not entered, since leaving it would put the finished bar on a line of its own.
    bar = click.progressbar(length=files, show_pos=True, width=_BAR_WIDTH, file=sys.stderr)
    try:
        yield Progress(lambda: bar.update(1), erase)
    finally:
        erase()
        click.echo("\033[?25h", err=True, nl=False)  # The bar hides the cursor.
