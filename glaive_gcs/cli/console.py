"""What the program prints: results, messages, and the standard streams that carry them."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Any, TextIO

import click

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.views.drawing import draw, printable, without_commands
from glaive_gcs.views.page import Answer

_STAND_INS = {"×": "x", "†": "+", "‡": "++", "’": "'", "‘": "'", "“": '"', "”": '"', "ß": "ss"}
# By how JSON and XML begin. The escape leaves their meaning, and a CI service sees no command.
_ESCAPED_HASHES = {"{": "#\\u0023", "[": "#\\u0023", "<": "#&#35;"}
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


class ExitCode(IntEnum):
    FINE = 0
    """All went well."""
    FINDINGS = 1
    """`check` has findings that fail the run."""
    BAD_INPUT = 2
    """Bad input, though every other file was handled; or the output could not be written."""
    BUG = 3
    """A bug in glaive-gcs. Please report it, with the text that was printed."""
    # What a shell reports for a program that a signal ended.
    INTERRUPTED = 130
    """It was interrupted, as by Ctrl+C."""
    CLOSED_PIPE = 141
    """The program that was reading its output closed the pipe."""


def write_data(text: str) -> None:
    """Output meant for a file or a program: UTF-8 with its own line ends, unless on a screen."""
    if sys.stdout.isatty():
        click.echo("\n".join(printable(line.expandtabs(4)) for line in text.split("\n")), nl=False)
    else:
        click.echo(text.encode("utf-8", "replace"), nl=False)


def write_result(text: str, output_format: str) -> None:
    """A table or plain text is for people, and may be styled; any other format is data."""
    if output_format in ("table", "text"):
        click.echo(without_commands(text), nl=False)
    elif output_format in ("csv", "markdown"):
        write_data(without_commands(text))
    else:
        write_data(text.replace("##", _ESCAPED_HASHES.get(text[:1], "##")))


def write_answer(answer: Answer, output_format: str) -> None:
    write_result(draw(answer, output_format), output_format)


def tell(message: str) -> None:
    click.echo(without_commands(printable(message)), err=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(f"warning: {warning}")


def report_error(error: GlaiveError) -> None:
    tell(f"error: {error}")


def report_bug(trace: str, path: str | None = None) -> None:
    tell(f"error: {path or 'glaive-gcs'}: this is a bug of ours; please report it with this text")
    for line in trace.splitlines():
        tell(line)


class OutputError(Exception):
    """Not an `OSError`, so that nothing takes it for trouble with one of the user's files."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(
            f"cannot write to standard output ({cause.strerror}), so it is incomplete; "
            "free some space or send it elsewhere"
        )
        self.reader_left = cause.errno in _CLOSED_PIPE


def prepare_streams() -> None:
    codecs.register_error("stand-in", _stand_in)
    # Python has None for a closed stream. Messages can go unheard, but results must not.
    sys.stdout = _prepared(sys.stdout or _nowhere(os.O_RDONLY))
    sys.stderr = _prepared(sys.stderr or _nowhere(os.O_WRONLY))


def _nowhere(access: int) -> TextIO:
    return open(os.open(os.devnull, access), "w", encoding="utf-8", closefd=False)


def _prepared(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty():  # A Windows console is no ordinary file, so it keeps its own stream.
        stream.reconfigure(errors="stand-in")
        return stream
    buffer = _Watched(io.FileIO(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(buffer, stream.encoding, "stand-in", line_buffering=True)


class _Watched(io.BufferedWriter):
    """Fails once, with `OutputError`, and discards whatever follows."""

    def write(self, data: Any) -> int:
        with self._watching():
            return super().write(data)

    def flush(self) -> None:
        with self._watching():
            super().flush()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python would otherwise complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            raise OutputError(error) from error


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """The nearest ASCII for what the console cannot show."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    nearest = (
        _STAND_INS.get(char)
        or unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
        or "?"
        for char in error.object[error.start : error.end]
    )
    return "".join(nearest), error.end
