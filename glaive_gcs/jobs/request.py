"""How a job declares its settings, once, for every front end.

A job's request is a subclass of `Request` with a `Setting` for each option:

    class ShowRequest(RulesRequest):
        unequipped: Switch = Switch("Include gear that is not equipped.", flags=("--all",))

The flags, the Python keywords, the web page's fields and the reference are all made from it.
The class's docstring is the command's help.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from keyword import iskeyword
from os import PathLike  # noqa: TID251 - only a type
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, dataclass_transform

from glaive_gcs.core.catalog.gear import Quantity
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File
from glaive_gcs.core.text.advice import not_a_choice, shown

AnyPath = str | PathLike[str]
Data = bytes | bytearray | memoryview
Contents = Data | tuple[AnyPath, Data]
Source = AnyPath | Contents
Config = Source | Sequence[Contents]
"""A sequence is the glaive.toml, then the files that it names."""
Names = str | Iterable[str]

Door = Literal["command", "python", "argument"]
Reader = Callable[[Any], object]
"""Turns what a person wrote into a value, or raises a `ValueError` that says what to write."""

_Given = TypeVar("_Given")
_Value = TypeVar("_Value")

# A spreadsheet saves a checkbox in its own language.
_YES = (
    *("true", "yes", "y", "x", "1", "✓", "✔", "☑", "ja", "oui", "sí", "si", "sim", "да"),
    *("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "prawda", "истина"),
)
NO = (
    *("false", "no", "n", "0", "-", "☐", "nein", "non", "nee", "não", "нет"),
    *("falsch", "faux", "falso", "onwaar", "falskt", "fałsz", "ложь"),
)


def read_text(value: object) -> str:
    if isinstance(value, bool | list | dict):
        raise ValueError(f"should be text, not {shown(value)}")
    return " ".join(str(value).split())


def read_switch(value: object) -> bool:
    return read_choice(_YES + NO, ("yes", "no"))(str(value)) in _YES


def read_choice(words: Collection[str], offered: Collection[str] = ()) -> Callable[[object], str]:
    """A mistake is answered with the `offered` words, if those are fewer than are understood."""
    spellings = {word.lower(): word for word in words}

    def read(value: object) -> str:
        word = read_text(value).lower().replace(" ", "-")
        if word not in spellings:
            raise ValueError(not_a_choice(value, offered or list(map(str, words))))
        return spellings[word]

    return read


def read_texts(value: object) -> tuple[str, ...]:
    """One text, or a list of them."""
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return tuple(map(read_text, value))
    return (read_text(value),)


def read_words(value: object) -> tuple[str, ...]:
    """The same, but commas part them too, and case does not count."""
    text = ",".join(texts := read_texts(value))
    words = tuple(filter(None, (part.strip().lower() for part in re.split("[,;]", text))))
    if any(texts) and not words:
        raise ValueError(f"{shown(text)} names nothing")
    return words


class SettingError(GlaiveError):
    """Its problem is not yet `spelled`, so that the command line can show each name as a flag."""

    def __init__(self, problem: str, path: str | None = None, line: int | None = None) -> None:
        self._marked = problem
        super().__init__(self.spelled({}), path, line)

    def in_file(self, path: object) -> GlaiveError:
        return self if self.path else SettingError(self._marked, str(path), self.line)

    def spelled(self, spellings: Mapping[str, str]) -> str:
        return spelled(self._marked, spellings)


class Setting(Generic[_Given, _Value]):
    """A caller gives a `_Given`, and the job finds it on its request, read, as a `_Value`.

    A keyword of the constructor replaces the attribute of its name.
    """

    read: Reader = staticmethod(read_text)
    hint: Any = str
    """The type that the Python function's signature shows."""
    default: object = None
    metavar = ""
    flags: tuple[str, ...] = ()
    """Its spellings on the command line, if its name does not give them."""
    choices: Sequence[str] = ()
    """For help, completion and forms. It is `read` that refuses any other."""
    quantity: Quantity | None = None
    only: Door | None = None
    """Set if just one front end offers it, or if both take it as their first `argument`."""

    def __init__(self, help: str, **attributes: Any) -> None:
        self.help = help
        vars(self).update(attributes)

    def but(self, **attributes: Any) -> Self:
        changed = copy(self)
        vars(changed).update(attributes)
        return changed

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.flags = self.flags or (f"--{name.strip('_').replace('_', '-')}",)

    @property
    def keywords(self) -> list[str]:
        """Its name, and each of its flags that Python can spell, with `_` for `-`."""
        words = (self.name, *(flag[2:].replace("-", "_") for flag in self.flags))
        return [
            each for each in dict.fromkeys(words) if each.isidentifier() and not iskeyword(each)
        ]

    def __get__(self, request: "Request", owner: type) -> _Value:
        value: _Value = request.given.get(self.name, self.default)
        return value

    def __set__(self, request: "Request", given: _Given | None) -> None:
        try:
            value = self.default if given is None else self.read(given)
        except ValueError as error:
            raise SettingError(f"`{self.name}`: {error}") from None
        if value != self.default:
            request.given[self.name] = value


AnySetting = Setting[Any, Any]
_Setting = TypeVar("_Setting", bound=AnySetting)


class Switch(Setting[bool, bool]):
    read, hint, default = staticmethod(read_switch), bool, False


class Phrase(Setting[str, str]):
    """A line of text."""

    default, metavar = "", "NAME"


class Whole(Setting[int, int | None]):
    def __init__(self, quantity: Quantity, help: str) -> None:
        super().__init__(help, read=quantity.read_whole, hint=int, quantity=quantity, metavar="N")


class Amount(Setting[float | Fraction | str, Fraction | None]):
    hint = float | Fraction | str

    def __init__(self, quantity: Quantity, help: str) -> None:
        super().__init__(help, read=quantity.read, quantity=quantity, metavar=quantity.name.upper())


class Choice(Setting[_Value, _Value]):
    def __init__(self, choices: Sequence[str], help: str, **attributes: Any) -> None:
        hint = Literal.__getitem__(tuple(choices))
        super().__init__(help, read=read_choice(choices), hint=hint, choices=choices, **attributes)


class Several(Setting[Names, tuple[str, ...]]):
    """A flag that can be repeated, and a keyword that takes a list."""

    read, hint, default = staticmethod(read_words), Names, ()


class FileSetting(Setting[_Given, _Value]):
    """The front end opens it, as jobs know nothing of the disk."""

    read, hint, metavar = staticmethod(lambda opened: opened), Source, "FILE"
    use: Literal["read", "write", "folder"] = "read"
    """A `folder`, which may also be a file, stays as it was typed."""


class SheetFile(FileSetting[Source, File | None]):
    metavar = "SHEET"


class RulesFile(FileSetting[Config, File | None]):
    hint = Config


class OutputFile(FileSetting[File, File]):
    """The command must be given it. Python returns the bytes instead."""

    flags, use = ("-o", "--output"), "write"


def command_only(setting: _Setting, *, init: Literal[False] = False) -> _Setting:
    """For a flag with no keyword. `init` tells a type checker so."""
    return setting.but(only="command")


def formats(*names: str, init: Literal[False] = False) -> Choice[str]:
    """`--format`, whose default is the first. Python always asks for `json`."""
    return Choice(names, "How to print the result.", default=names[0], only="command")


# A type checker takes the settings for the constructor's keywords, and so for the function's.
@dataclass_transform(
    eq_default=False, kw_only_default=True, field_specifiers=(command_only, formats)
)
class Request:
    settings: ClassVar[Mapping[str, AnySetting]] = {}
    """By name: the class's own, then those that it inherits."""

    def __init_subclass__(cls, more: Mapping[str, AnySetting] = {}) -> None:
        """`more` are settings that are declared elsewhere, such as the properties of gear."""
        for name, setting in more.items():
            setting.__set_name__(cls, name)
            setattr(cls, name, setting)
        settings = dict(more)
        for each in cls.__mro__:
            for name, value in vars(each).items():
                if isinstance(value, Setting):
                    settings.setdefault(name, value)
        cls.settings = settings

    def __init__(self, **given: Any) -> None:
        self.given: dict[str, Any] = {}
        """The values that differ from their defaults."""
        self.stated = {name for name, value in given.items() if value is not None}
        """The settings that the caller gave, even as their defaults."""
        for name, value in given.items():
            self.settings[name].__set__(self, value)

    @classmethod
    def offered(cls, door: Door) -> list[AnySetting]:
        return [each for each in cls.settings.values() if each.only in (None, door)]

    def given_among(self, names: Collection[str]) -> dict[str, Any]:
        return {name: value for name, value in self.given.items() if name in names}
