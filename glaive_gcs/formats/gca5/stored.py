"""Extended tags: where GCA keeps what it has no element for, and where we keep our data."""

import json
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element

from glaive_gcs.core.model.annotation import SCHEMA
from glaive_gcs.formats.blocks import refuse_newer
from glaive_gcs.formats.corrections import corrections_line, inert_json, read_corrections
from glaive_gcs.formats.xml.splice import Node
from glaive_gcs.formats.xml.tree import children, text

DATA_TAG = "glaive"
OVERRIDE_TAG = "glaiveoverride"


def tags(owner: Element, block: str = "extended") -> dict[str, str]:
    found = children(owner, f"{block}/extendedtag")
    return {text(tag, "tagname").lower(): text(tag, "tagvalue") for tag in found}


def data_tag(digest: str, stats: Mapping[str, object], **more: object) -> Node:
    data = {"schema": SCHEMA, "digest": digest, "stats": stats, **more}
    return Node("extendedtag", [Node("tagname", DATA_TAG), Node("tagvalue", inert_json(data))])


def tags_named(block: Element, name: str) -> list[Element]:
    """Refuses the data of a newer release, whose undo we may not know."""
    named = (tag for tag in children(block, "*") if text(tag, "tagname").lower() == name)
    return [tag for tag in named if name != DATA_TAG or _data(text(tag, "tagvalue"))]


def stored_data(owner_tags: Mapping[str, str]) -> dict[str, Any]:
    return _data(owner_tags.get(DATA_TAG, ""))


def stored_digest(owner_tags: Mapping[str, str]) -> str | None:
    data = stored_data(owner_tags)
    return str(data["digest"]) if data else None


def override_tag(keys: Mapping[str, object]) -> Node:
    value = corrections_line(keys)
    return Node("extendedtag", [Node("tagname", OVERRIDE_TAG), Node("tagvalue", value)])


def _data(value: str) -> dict[str, Any]:
    """Empty unless `value` is our data and nothing more: GCA lets players write any tag."""
    try:
        stored = json.loads(value)
    except (ValueError, RecursionError):
        return {}
    if not isinstance(stored, dict):
        return {}
    if isinstance(stored.get("schema"), int):
        refuse_newer(stored["schema"])
    return stored if stored.keys() - {"rules"} == {"schema", "digest", "stats"} else {}


def stored_override(owner_tags: Mapping[str, str]) -> dict[str, object]:
    if OVERRIDE_TAG not in owner_tags:
        return {}
    return read_corrections(owner_tags[OVERRIDE_TAG], f"the {OVERRIDE_TAG} tag")
