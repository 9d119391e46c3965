"""Every string in the web page's Python, and whether it is spelled before it is shown."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from glaive_gcs.jobs import request
from tests.outside import ROOT

_SPELLERS = ("spelled", "SettingError")
_KINDS_OF_SETTING = {
    name
    for name, each in vars(request).items()
    if isinstance(each, type) and issubclass(each, request.Setting)
}
_DECLARATIONS = {*_KINDS_OF_SETTING, "_property", "key", "option"}
"""Their strings reach the page only through `fields` and the schema, which are tested whole."""
_NEVER_SHOWN = ("flags", "summary", "why", "fix")
"""Keywords. The last three are a check's, for the manual and SARIF, and are in no record."""


class Literal(NamedTuple):
    place: str
    text: str
    """With `{}` for each value of an f-string."""
    is_spelled: bool


def shipped_literals() -> Iterator[Literal]:
    for path in sorted([*ROOT.glob("glaive_gcs/**/*.py"), *ROOT.glob("web/src/**/*.py")]):
        if path.parent.name != "cli" and path.name != "doors.py":
            yield from literals_in(path.read_text("utf-8"), path.relative_to(ROOT).as_posix())


def literals_in(source: str, name: str = "") -> Iterator[Literal]:
    tree = ast.parse(source)
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    names = [it for it in parents if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load)]

    def around(node: ast.AST) -> Iterator[ast.AST]:
        while node in parents:
            yield (node := parents[node])

    def is_spelled(node: ast.AST, followed: tuple[str, ...] = ()) -> bool:
        """It is inside a speller's call, or else is given a name whose every use is."""
        for outer in around(node):
            if _called(outer) in _SPELLERS:
                return True
            if (name := _assigned(outer)) and name not in followed:
                uses = [each for each in names if each.id == name]
                return bool(uses) and all(is_spelled(use, (*followed, name)) for use in uses)
        return False

    for node, parent in parents.items():
        is_own = not isinstance(parent, ast.Expr | ast.JoinedStr)  # No docstring, and no part.
        if (text := _text_of(node)) and is_own and not any(map(_is_declaration, around(node))):
            yield Literal(f"{name}:{node.lineno}", text, "`" in text and is_spelled(node))


def _text_of(node: ast.AST) -> str:
    if isinstance(node, ast.JoinedStr):
        return "".join(_text_of(part) or "{}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _called(node: ast.AST) -> str:
    return ast.unparse(node.func).partition("[")[0] if isinstance(node, ast.Call) else ""


def _assigned(node: ast.AST) -> str:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0])
    return ast.unparse(node.target) if isinstance(node, ast.AnnAssign) else ""


def _is_declaration(node: ast.AST) -> bool:
    if isinstance(node, ast.keyword):
        return node.arg in _NEVER_SHOWN
    return _called(node) in _DECLARATIONS
