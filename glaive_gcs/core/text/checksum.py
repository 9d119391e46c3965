"""A checksum inside a file that we generate, which proves that nobody has changed it since.

Each `sealed_*` puts it where that format's readers take no notice of it.
"""

from hashlib import sha256

_LABEL = b"glaive-gcs-sha256:"
_LENGTH = len(_LABEL) + 32
ZIP_COMMENT = bytes(_LENGTH)
"""Keeps the place for `sealed_zip`."""


def is_untouched(data: bytes) -> bool:
    """Whether `data` is just what one of the functions below returned, but for its line ends."""
    start = data.rfind(_LABEL)
    return start >= 0 and data == _sealed(data[:start], data[start + _LENGTH :])


def sealed_json(data: bytes) -> bytes:
    """In a last key of the outermost object. GCS passes over it, and drops it when it saves."""
    body = data.rstrip().removesuffix(b"}").rstrip()
    return _sealed(body + b',\n\t"checksum": "', b'"\n}\n')


def sealed_gdf(data: bytes) -> bytes:
    """In a comment below the header, which GCA needs first."""
    header, gap, items = data.partition(b"\r\n\r\n")
    return _sealed(header + b"\r\n// ", gap + items)


def sealed_markdown(data: bytes) -> bytes:
    """As a link definition, since some wikis print HTML comments."""
    return _sealed(data + b"\n[//]: # (", b")\n")


def sealed_html(data: bytes) -> bytes:
    return _sealed(data.rstrip() + b"\n<!-- ", b" -->\n")


def sealed_csv(data: bytes) -> bytes:
    """CSV has no comments, so it goes in one more column, on the last row."""
    heading, _, rows = data.partition(b"\n")
    parts = rows.split(b'"')  # The odd ones are within quotes, where a line break ends no row.
    parts[::2] = [part.replace(b"\n", b",\n") for part in parts[::2]]
    table = heading + b",checksum\n" + b'"'.join(parts)
    return _sealed(table.removesuffix(b"\n"), b"\n") if rows else table


def sealed_zip(data: bytes) -> bytes:
    return _sealed(data.removesuffix(ZIP_COMMENT), b"")


def _sealed(before: bytes, after: bytes) -> bytes:
    # Git on Windows changes line ends unasked.
    content = (before + _LABEL + after).replace(b"\r\n", b"\n")
    return before + (_LABEL + sha256(content).hexdigest().encode())[:_LENGTH] + after
