"""Standard output and error that cope with our characters, and say when they cannot be written."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

_STAND_INS = {"×": "x", "†": "+", "‡": "++", "’": "'", "‘": "'", "“": '"', "”": '"', "ß": "ss"}
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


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
