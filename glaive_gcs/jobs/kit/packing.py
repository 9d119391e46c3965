"""A kit's files as a zip, their names on any system, and the list that a refresh goes by."""

import re
import unicodedata
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from itertools import count
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from glaive_gcs.core.files import KIT_MANIFEST
from glaive_gcs.core.text.checksum import ZIP_COMMENT, sealed_zip

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(?=\.|$)")
_MOST_LETTERS = 60
_UNIX = 3
_READABLE_FILE = 0o100644 << 16


def portable(name: str) -> str:
    """A name that Windows, macOS and Linux all take for an ordinary file or folder."""
    name = " ".join(_FORBIDDEN.sub(" ", unicodedata.normalize("NFC", name)).split())
    name = name[:_MOST_LETTERS].strip(". ") or "Unnamed"
    return f"_{name}" if _DEVICE.match(name) else name


def unused(name: str, taken: set[str], suffix: str = "") -> str:
    """Numbered if need be, and then `taken` too. Windows and macOS take no notice of case."""
    numbered = (f"{name} ({n}){suffix}" if n > 1 else name + suffix for n in count(1))
    free = next(each for each in numbered if each.casefold() not in taken)
    taken.add(free.casefold())
    return free


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def manifest(files: Mapping[str, bytes]) -> bytes:
    """As `sha256sum` lists them."""
    return "".join(f"{digest(data)}  {name}\n" for name, data in files.items()).encode()


def digests_in(listed: bytes) -> dict[str, str]:
    """By name, from a `manifest`."""
    lines = re.findall(r"(?m)^([0-9a-f]{64})  ([^\r\n]+)", listed.decode(errors="replace"))
    return {name: each for each, name in lines}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        archive.comment = ZIP_COMMENT
        for name, data in {KIT_MANIFEST: manifest(files), **files}.items():
            member = ZipInfo(name)
            # `unzip` garbles the accents in a name that says it comes from Windows.
            member.create_system, member.external_attr = _UNIX, _READABLE_FILE
            archive.writestr(member, data, ZIP_DEFLATED)
    return sealed_zip(buffer.getvalue())
