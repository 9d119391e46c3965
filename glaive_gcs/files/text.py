"""Decoding a file so that encoding it again gives the same bytes."""

import codecs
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


@dataclass(frozen=True, slots=True)
class TextFile:
    text: str
    """Without the byte-order mark; line ends are untouched."""
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""

    def encode(self, text: str) -> bytes:
        """`text` as this file would store it."""
        return self.byte_order_mark + text.encode(self.encoding)


def decode(data: bytes) -> TextFile:
    """UTF-8, UTF-16 or UTF-32 by mark or by pattern, else Windows-1252."""
    mark, encoding = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", ""))
    for candidate in [encoding] if encoding else _likely_encodings(data):
        try:
            return TextFile(data[len(mark) :].decode(candidate), candidate, mark)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
    raise GlaiveError("this is not readable text; save the file again as UTF-8", line=line)


def _likely_encodings(data: bytes) -> list[str]:
    if b"\0" in data[:2]:
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]
