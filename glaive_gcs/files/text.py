"""Decoding a file so that encoding it again gives the same bytes."""

import codecs
import re
from dataclasses import dataclass

from glaive_gcs.errors import GlaiveError

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# With no mark, the zero bytes around a first ASCII character give the encoding away.
_PATTERNS = (
    (rb"[^\0]\0\0\0", "utf-32-le"),
    (rb"\0\0\0[^\0]", "utf-32-be"),
    (rb"[^\0]\0", "utf-16-le"),
    (rb"\0[^\0]", "utf-16-be"),
)
# What UTF-8 holds and Windows-1252 hardly ever spells by accident. Between these ranges lie the
# accidents: the bytes of „Spieß“ or “CAFÉ” end in a valid UTF-8 character.
_SURELY_UTF8 = "[\u00a0-\u017f\u0380-\u06ff\u0800-\ud7ff\ue000-\U0010ffff]"
_NOT_UTF8 = "[\udc80-\udcff]+"
_SAMPLE = 100_000


@dataclass(frozen=True, slots=True)
class TextFile:
    text: str
    """Without the byte-order mark; line ends are untouched."""
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""

    def encode(self, text: str) -> bytes:
        """`text` as this file would store it.

        Added text must be escaped first where the encoding lacks it: Windows-1252 has no `≥`.
        """
        return self.byte_order_mark + text.encode(self.encoding)


def decode(data: bytes) -> TextFile:
    """UTF-8, UTF-16 or UTF-32 by mark or by pattern, else Windows-1252."""
    mark, encoding = _unicode_encoding(data)
    body = data[len(mark) :]
    try:
        return TextFile(body.decode(encoding), encoding, mark)
    except UnicodeDecodeError as error:
        if mark or encoding != "utf-8" or _is_mostly_utf8(body):
            raise _damaged(body, encoding, error) from None
    try:
        return TextFile(body.decode("cp1252"), "cp1252")
    except UnicodeDecodeError as error:
        line = body.count(b"\n", 0, error.start) + 1
        raise GlaiveError(
            "this is not text in an encoding that we read; save the file again as UTF-8", line=line
        ) from None


def peek(data: bytes, size: int) -> str:
    """The first `size` bytes as text, good enough to recognise a format by. It never fails."""
    mark, encoding = _unicode_encoding(data)
    return data[len(mark) : size].decode(encoding, "replace")


def _unicode_encoding(data: bytes) -> tuple[bytes, str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return mark, encoding
    patterns = _PATTERNS if b"\0" in data[:2] else ()
    return b"", next((name for pattern, name in patterns if re.match(pattern, data)), "utf-8")


def _is_mostly_utf8(data: bytes) -> bool:
    """Reading such a file as Windows-1252 would garble every sound accent for one bad byte."""
    sample = re.sub(rb"[\0-\x7f]+", b" ", data, count=_SAMPLE)[:_SAMPLE]
    text = sample.decode("utf-8", "surrogateescape")
    return len(re.findall(_SURELY_UTF8, text)) >= len(re.findall(_NOT_UTF8, text))


def _damaged(data: bytes, encoding: str, error: UnicodeDecodeError) -> GlaiveError:
    line = data[: error.start].decode(encoding).count("\n") + 1
    if error.end == len(data):
        return GlaiveError("the file is cut off in mid-character; restore a whole copy", line=line)
    problem = (
        "a character here is damaged, or is not in the encoding of the rest of the file; "
        "retype it and save the file as UTF-8"
    )
    return GlaiveError(problem, line=line)
