"""Runs on the packed Python: proves that it is whole, and writes its records and labels for tsc."""

import json
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import glaive_gcs
from glaive_gcs.core.doors import LABELS

_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def _type(hint: Any, interfaces: dict[str, str]) -> str:
    """Adds any record that `hint` names to `interfaces`."""
    if is_typeddict(hint):
        keys = (
            f"  {key}{'?' * (key in hint.__optional_keys__)}: {_type(value, interfaces)};\n"
            for key, value in get_type_hints(hint).items()
        )
        text = f"export interface {hint.__name__} {{\n{''.join(keys)}}}\n"
        if interfaces.setdefault(hint.__name__, text) != text:
            raise TypeError(f"two records are called {hint.__name__}; rename one")
        return str(hint.__name__)
    origin = get_origin(hint)
    if origin is Literal:
        return " | ".join(map(json.dumps, get_args(hint)))
    parts = [_type(each, interfaces) for each in get_args(hint)]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    if origin:
        return f"Array<{parts[0]}>" if len(parts) == 1 else f"Record<{', '.join(parts)}>"
    return _PLAIN.get(hint, "unknown")


if __name__ == "__main__":
    for module in walk_packages(glaive_gcs.__path__, "glaive_gcs."):
        import_module(module.name)
    found: dict[str, str] = {}
    for name in glaive_gcs.__all__:
        _type(getattr(glaive_gcs, name), found)
    build = Path("/project/web/build")
    (build / "records.ts").write_text("\n".join(found.values()), encoding="utf-8")
    labels = f"export const LABELS: Record<string, string> = {json.dumps(LABELS)};\n"
    (build / "labels.ts").write_text(labels, encoding="utf-8")
