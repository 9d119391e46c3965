"""Writing Markdown that GitHub and the site both read alike, from the code's own text."""

import ast
import re
from collections.abc import Iterable, Sequence
from inspect import getsource
from itertools import pairwise

_CODE_OR_MARKUP = re.compile(r"(`[^`]*`|(?<![\w-])--[a-z][a-z-]*|\[[^]`]*\])|([*<|])")


def prose(text: str) -> str:
    """One paragraph of help, with flags and brackets set as code, and no `*` or `<` as markup."""

    def spell(found: re.Match[str]) -> str:
        if found[1]:
            return f"`{found[1].strip('`')}`"
        return "&lt;" if found[2] == "<" else f"\\{found[2]}"

    return _CODE_OR_MARKUP.sub(spell, " ".join(text.split()))


def code(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (headings, ["---"] * len(headings), *rows)
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def definition_of(owner: type) -> ast.ClassDef:
    (definition,) = ast.parse(getsource(owner)).body
    assert isinstance(definition, ast.ClassDef)
    return definition


def docstrings_in(owner: type) -> dict[str, str]:
    """The text under each of a class's own attributes, which Python itself does not keep."""
    found = {}
    for statement, following in pairwise([*definition_of(owner).body, None]):
        match statement:
            case ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]):
                found[name] = _text_of(following)
    return found


def _text_of(statement: ast.stmt | None) -> str:
    match statement:
        case ast.Expr(ast.Constant(str(text))):
            return prose(text)
    return ""
