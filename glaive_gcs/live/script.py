"""A live entry's scripts: sections of live.js, after constants that hold nothing but numbers."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from importlib.resources import files

Numbers = Mapping[str, "int | Fraction | Sequence[Sequence[Fraction]] | None"]
AttackNumbers = tuple[str, Numbers]
"""The name of the function in live.js that computes it, and that function's argument."""

_SECTIONS = {
    "melee": ("blow", "melee"),
    "thrown": ("blow", "thrown"),
    "sling": ("blow", "sling"),
    "bow": ("bow",),
}


def damage_script(rules: Numbers, attack: AttackNumbers) -> str:
    return _script(rules, [attack], ["damage"])


def notes_script(rules: Numbers, attacks: Sequence[AttackNumbers]) -> str:
    ranged = any(method != "melee" for method, _ in attacks)
    return _script(rules, attacks, ["flight", "notes"] if ranged else ["notes"])


def _script(rules: Numbers, attacks: Sequence[AttackNumbers], ending: list[str]) -> str:
    methods = [method for method, _ in attacks]
    names = ["wielder", *(name for method in methods for name in _SECTIONS[method]), *ending]
    constants = (
        f"const rules = {_object(rules)}, methods = [{', '.join(methods)}], "
        f"attacks = [{', '.join(_object(numbers) for _, numbers in attacks)}];"
    )
    return " ".join([constants, *(_template()[name] for name in dict.fromkeys(names))])


def _object(numbers: Numbers) -> str:
    return "{" + ", ".join(f"{key}: {_literal(n)}" for key, n in numbers.items() if n) + "}"


def _literal(value: object) -> str:
    if isinstance(value, int | Fraction):
        return str(int(value)) if value.denominator == 1 else repr(float(value))
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_literal, value))}]"
    raise TypeError(f"only numbers go into a script, not {type(value).__name__}")


@cache
def _template() -> dict[str, str]:
    source = files(__package__).joinpath("live.js").read_text(encoding="utf-8")
    _, *parts = re.split(r"(?m)^// == (\w+)$", source)
    return {
        name: " ".join(re.sub(r"(?m)^\s*//.*", "", body).split())
        for name, body in zip(parts[::2], parts[1::2], strict=True)
    }
