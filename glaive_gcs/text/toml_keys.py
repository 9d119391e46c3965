"""Writing TOML keys, and finding the line of each, which `tomllib` does not tell."""

import re
import tomllib
from collections import deque
from collections.abc import Iterable

KeyPath = tuple[str | int, ...]

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_TOKEN = re.compile(
    r"""
      \#[^\n]*
    | "{3} (?:[^"\\]|\\.|"(?!""))*+ "{3,5} | '{3} .*? '{3,5}
    | " (?:[^"\\]|\\.)*+ " | '[^']*'
    | [][{}=,.\n] | [^][{}=,.\#"' \t\n]+
    """,
    re.VERBOSE | re.DOTALL,
)


def quoted(text: str) -> str:
    """`text` as a TOML string on one line, with nothing in it that a terminal would obey."""
    return '"' + "".join(map(_escaped, text)) + '"'


def dotted(keys: Iterable[str]) -> str:
    """Keys as a table's header spells them: `items."Great Axe"`."""
    return ".".join(key if _BARE_KEY.fullmatch(key) else quoted(key) for key in keys)


def _escaped(character: str) -> str:
    code = ord(character)
    if character in '"\\':
        return "\\" + character
    if character.isprintable():
        return character
    if 0xD800 <= code <= 0xDFFF:  # half a character, which TOML cannot spell
        return "\\uFFFD"
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"


def key_lines(text: str) -> dict[KeyPath, int]:
    """The line on which each table, key and list entry of valid TOML first appears."""
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens: deque[tuple[str, int]] = deque()
        self._lines: dict[KeyPath, int] = {}
        self._last_entry: dict[KeyPath, int] = {}
        line = 1
        for token in _TOKEN.findall(text + "\n"):
            if not token.startswith("#"):
                self._tokens.append((token, line))
            line += token.count("\n")

    def scan(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        while self._tokens:
            if self._take("["):
                table = self._header()
            elif not self._take("\n", "]"):
                self._pair(table)
        return self._lines

    def _take(self, *wanted: str) -> bool:
        found = self._tokens[0][0] in wanted
        if found:
            self._tokens.popleft()
        return found

    def _note(self, path: KeyPath) -> KeyPath:
        self._lines.setdefault(path, self._tokens[0][1])
        return path

    def _header(self) -> KeyPath:
        repeats = self._take("[")
        path = self._key(())
        if repeats:
            self._last_entry[path] = self._last_entry.get(path, -1) + 1
            return self._note((*path, self._last_entry[path]))
        return path

    def _key(self, path: KeyPath) -> KeyPath:
        while True:
            token, _ = self._tokens.popleft()
            name = tomllib.loads(f"key = {token}")["key"] if token[0] in "\"'" else token
            path = self._note((*path, name))
            if not self._take("."):
                return path
            if path in self._last_entry:
                path = (*path, self._last_entry[path])

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        self._take("=")
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        if self._take("["):
            index = 0
            while not self._take("]"):
                if not self._take(",", "\n"):
                    self._value(self._note((*path, index)))
                    index += 1
        elif self._take("{"):
            while not self._take("}"):
                if not self._take(",", "\n"):
                    self._pair(path)
        else:
            while self._tokens[0][0] not in (",", "]", "}", "\n"):
                self._tokens.popleft()
