"""Telling by its content what a file is: a sheet to open, or else what to do about it."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from glaive_gcs.core.doors import spelled
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.text.decoding import peek, refuse_git_debris
from glaive_gcs.core.text.json import JsonFile, parse_json
from glaive_gcs.formats.document import Document
from glaive_gcs.formats.gcs.fields import Row
from glaive_gcs.formats.gcs.our_attacks import OurAttacks
from glaive_gcs.formats.gcs.rows import is_library
from glaive_gcs.formats.older.encodings import reopen
from glaive_gcs.formats.older.gcs import OlderGcsDocument

if TYPE_CHECKING:
    from glaive_gcs.formats.xml.parse import XmlFile


UNOWNED_EXTENSIONS = (".gct", ".eqp", ".adq", ".skl", ".spl")
"""Of GCS's templates, and of its libraries that may hold attacks."""

_OPENING = 4096
_GCA_OPENING = 1_000_000
# GCS's output templates have words such as @ENCODING_OFF before their root.
_XML_PROLOG = r"(?s)(?>\s+|@[A-Z_]+|<!--.*?-->|<\?.*?\?>|<![^<>]*>?|\]\s*>)*+"
_XML_ROOT = rf"{_XML_PROLOG}<(?:[\w.-]+:)?([\w.-]+)[\s/>]"
_LATE_JSON = re.compile(r'\s*+[^{\[][^{]*(\{)\s*"(?:version|type)"')
_GCS_XML_PARTS = ("profile", "ST", "total_points", "advantage_list", "equipment_list")
GCA4_ADVICE = "this is a GCA4 save; open it in GCA5 and save it as .gca5"
_WANTED = "give a character saved by GCS (.gcs) or GCA5 (.gca5)"
_TEMPLATE = "this is a GCS template, not a character; apply it to a sheet in GCS and give that"
_LIBRARY = (
    "this is a GCS library, not a character; give a sheet, or `pass it to glaive-gcs library`"
)
_LOOT = "this is a GCS loot sheet, not a character; move the gear to a sheet in GCS and give that"
_EXPORT = "this is a {} export, not a save; give the .gcs or .gca5 file that it was made from"
_GCS_KINDS = {"B": _TEMPLATE, "template": _TEMPLATE, "L": _LOOT, "loot": _LOOT}

_ARCHIVES = (
    (rb"PK\x03\x04|PK\x05\x06", "a zip archive"),
    (rb"\x1f\x8b", "a gzip archive"),
    (rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh[1-9]|\x28\xb5\x2f\xfd", "a compressed archive"),
)
_OTHER_BINARIES = (
    (rb"%PDF-", "a PDF"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", "an image"),
    (rb"\0\x05\x16\x07", "a macOS resource file"),
    (rb"\{\\rtf|\xd0\xcf\x11\xe0", "a word processor's document"),
)
_GCA4_SAVE = r"(?im)^[ \t]*idkey\("
_GCA_DATA_FILE = r"(?im)^[ \t]*version[ \t]*=[ \t]*3\s*$"
_GCA4_SCRIPT = r"(?im)^[ \t]*(?:(?:public |private )?(?:sub|function) +\w+|dim +\w+|end sub\b)"


class NotASheetError(GlaiveError):
    """The file is plainly something else, so the search of a folder passes over it."""


def open_document(data: bytes, *, or_unowned: bool = False) -> Document:
    """The sheet in `data`. Raises `NotASheetError` for a file that is plainly something else.

    `or_unowned` takes GCS's templates and libraries too.
    """
    opening = peek(data, _OPENING)
    # Unrelated XML is known by its first tag, so that its faults are never ours to report.
    root = re.match(_XML_ROOT, opening) if opening.lstrip().startswith("<") else None
    if root and root[1] not in ("gca5", "character"):
        raise _foreign_xml(root[1], opening)
    file = load(data)
    if not isinstance(file, JsonFile):
        return _from_xml(file, opening)
    is_unowned = not _is_gcs_sheet(file.root)
    if is_unowned:
        error = _foreign_json(file.root)
        if not (or_unowned and error.problem in (_TEMPLATE, spelled(_LIBRARY))):
            raise error
    return OlderGcsDocument(file.source, file.root, is_unowned=is_unowned)


def attacks_in(root: Row) -> OurAttacks:
    """For the rows of a library or a sheet that are read with no `Document`."""
    return OlderGcsDocument.ATTACKS(root)


def load(data: bytes) -> "JsonFile | XmlFile":
    """JSON or XML of any kind, parsed. For anything else, an error that says what it is."""
    start = (peek(data, _OPENING).lstrip() or peek(data, len(data)).lstrip())[:1]
    try:
        if start == "<":
            from glaive_gcs.formats.xml.parse import parse_xml

            return parse_xml(data)
        if start in ("{", "["):
            return parse_json(reopen(data))
        # It may be a sheet that has lost its beginning, so it is reported even in a folder.
        raise GlaiveError(f"this is not a character sheet, or is damaged past knowing; {_WANTED}")
    except GlaiveError:
        _refuse_for_a_plainer_cause(data, start)
        raise


def _refuse_for_a_plainer_cause(data: bytes, start: str) -> None:
    """An archive or a GCA4 save is reported even in a folder, as it may hold a character."""
    for signature, kind in _ARCHIVES:
        if re.match(signature, data, re.DOTALL):
            raise GlaiveError(f"this is {kind}; unpack it and give the sheets inside")
    for signature, kind in _OTHER_BINARIES:
        if re.match(signature, data, re.DOTALL):
            raise _not_a_sheet(kind)
    text = peek(data, len(data))
    if not text.strip(" \t\r\n\0"):
        raise GlaiveError("the file is empty; restore it from a backup, or save it again")
    refuse_git_debris(text)
    if start not in ("{", "<"):
        _refuse_other_text(text[:_GCA_OPENING])


def _refuse_other_text(text: str) -> None:
    if re.search(_GCA4_SAVE, text):
        raise GlaiveError(GCA4_ADVICE)
    if re.search(_GCA_DATA_FILE, text):
        raise _not_a_sheet("a GCA data file (GDF)")
    if re.search(_GCA4_SCRIPT, text):
        raise _not_a_sheet("a GCA4 script for printing or exporting sheets")
    if late := _LATE_JSON.match(text[:_OPENING]):
        problem = "there is text before the { that opens the JSON; delete all around the { }"
        raise GlaiveError(problem, line=late[0].count("\n", 0, late.start(1)) + 1)


def _is_gcs_sheet(root: object) -> bool:
    """Generous, so that a sheet with parts missing is reported rather than passed over."""
    if not isinstance(root, dict):
        return False
    marks = (
        _gcs_kind(root) in ("A", "character"),
        "version" in root and root.get("type", "character") == "character",
        "profile" in root,
        "total_points" in root,
        "ST" in root or ("attributes" in root and "page" not in root),
    )
    return sum(marks) >= 2


def _from_xml(file: "XmlFile", opening: str) -> Document:
    from glaive_gcs.formats.older.xml import OlderGca5Document, OlderGcsXmlDocument
    from glaive_gcs.formats.xml.parse import local_name

    name = local_name(file.root)
    if name == "gca5":
        return OlderGca5Document(file)
    if name == "character" and any(child.tag in _GCS_XML_PARTS for child in file.root):
        return OlderGcsXmlDocument(file)
    raise _foreign_xml(name, opening)


def _foreign_json(root: object) -> NotASheetError:
    keys = root if isinstance(root, dict) else {}
    if is_library(keys):
        return NotASheetError(spelled(_LIBRARY))
    if "version" in keys and (problem := _GCS_KINDS.get(_gcs_kind(keys))):
        return NotASheetError(problem)
    if "version" in keys and keys.keys() & {"traits", "equipment"} and not _gcs_kind(keys):
        return NotASheetError(_TEMPLATE)  # GCS gives it an id on opening it.
    if "name" in keys and keys.keys() & {"system", "prototypeToken", "token"}:
        return NotASheetError(_EXPORT.format("Foundry VTT"))
    return _not_a_sheet("JSON of some other kind")


def _gcs_kind(root: Mapping[str, object]) -> str:
    """The `type` of a GCS file, or from version 5 on the letter that begins its id."""
    kind, identifier = root.get("type"), root.get("id")
    if isinstance(kind, str):
        return kind
    return identifier[0] if isinstance(identifier, str) and len(identifier) == 17 else ""


def _foreign_xml(root_name: str, text: str) -> NotASheetError:
    """`text` is the start of the file."""
    if root_name == "root" and re.search(r"""release\s*=\s*["']Foundry""", text):
        return NotASheetError(_EXPORT.format("Foundry VTT"))
    if root_name == "root" and re.search(r"CoreRPG|<(?:character|npc)[\s>]", text):
        return NotASheetError(_EXPORT.format("Fantasy Grounds"))
    if root_name == "template":
        return NotASheetError(_TEMPLATE)
    if re.fullmatch(r"(?:equipment|advantage|skill|spell|note|(?:eqp_)?modifier)_list", root_name):
        return NotASheetError(spelled(_LIBRARY))
    if root_name.lower() == "html":
        problem = "this is a web page; if it shows a character, download the raw file instead"
        return NotASheetError(problem)
    return _not_a_sheet(f"XML of some other kind (<{root_name[:40]}>)")


def _not_a_sheet(kind: str) -> NotASheetError:
    return NotASheetError(f"this is {kind}, not a character; {_WANTED}")
