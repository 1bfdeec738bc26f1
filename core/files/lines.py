"""Which line a field is on. Neither tomllib nor json keeps positions, so valid text is walked once more."""

import re
from collections import deque
from functools import cached_property

from core.files.faults import FieldPath

_TOKEN = re.compile(
    "|".join(
        (
            r'"""(?:\\.|[^\\])*?"{3,5}',
            r"'''.*?'{3,5}",
            r'"(?:\\.|[^"\\])*"',
            r"'[^']*'",
            r"#[^\n]*",
            r"[\[\]{},=:.\n]",
            r"""[^\s\[\]{},=:.#"']+""",
        )
    ),
    re.DOTALL,
)


class LineFinder:
    """For TOML or JSON that has already parsed. The walk happens on first use, so only faulty files pay for it."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __call__(self, path: FieldPath) -> int | None:
        """The field's line or, if it is absent, the line of the nearest entry that should hold it."""
        prefixes = (path[:length] for length in range(len(path), 0, -1))
        return next((self._lines[prefix] for prefix in prefixes if prefix in self._lines), None)

    @cached_property
    def _lines(self) -> dict[FieldPath, int]:
        return _Walk(self._text).document()


class _Walk:
    def __init__(self, text: str) -> None:
        self._tokens: deque[tuple[str, int]] = deque()
        self._lines: dict[FieldPath, int] = {}
        self._last_entry: dict[FieldPath, int] = {}
        line = 1
        for token in _TOKEN.findall(text):
            if not token.startswith("#"):
                self._tokens.append((token, line))
            line += token.count("\n")

    def document(self) -> dict[FieldPath, int]:
        table: FieldPath = ()
        while token := self._skip("\n"):
            if token == "{":
                self._value(())
            elif token == "[":
                table = self._header()
            else:
                self._pair(table)
        return self._lines

    def _header(self) -> FieldPath:
        line = self._tokens.popleft()[1]
        repeats = self._peek() == "["
        self._skip("[")
        *parents, name = self._key()
        self._skip("]")
        path: FieldPath = ()
        for parent in parents:
            path = (*path, parent)
            if path in self._last_entry:
                path = (*path, self._last_entry[path])
        path = (*path, name)
        self._lines.setdefault(path, line)
        if repeats:
            self._last_entry[path] = self._last_entry.get(path, -1) + 1
            path = (*path, self._last_entry[path])
            self._lines[path] = line
        return path

    def _pair(self, path: FieldPath) -> None:
        line = self._tokens[0][1]
        for name in self._key():
            path = (*path, name)
            self._lines.setdefault(path, line)
        self._skip("=", ":", "\n")
        self._value(path)

    def _key(self) -> list[str]:
        names = []
        while self._peek() not in ("=", ":", "]", ""):
            token = self._tokens.popleft()[0]
            if token not in (".", "\n"):
                names.append(token.strip("\"'"))
        return names

    def _value(self, path: FieldPath) -> None:
        opening = self._peek()
        if opening not in ("{", "["):
            while self._peek() not in (",", "]", "}", "\n", ""):
                self._tokens.popleft()
            return
        self._tokens.popleft()
        position = 0
        while self._skip(",", "\n") not in ("]", "}"):
            if opening == "{":
                self._pair(path)
            else:
                self._lines[(*path, position)] = self._tokens[0][1]
                self._value((*path, position))
                position += 1
        self._tokens.popleft()

    def _peek(self) -> str:
        return self._tokens[0][0] if self._tokens else ""

    def _skip(self, *unwanted: str) -> str:
        while self._peek() in unwanted:
            self._tokens.popleft()
        return self._peek()
