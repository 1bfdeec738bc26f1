"""What is wrong with a file, where, and in words its author can act on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError
    from pydantic_core import ErrorDetails

FieldPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Fault:
    file: str  # relative to the workspace, with forward slashes
    line: int | None
    field: str | None
    message: str

    @property
    def place(self) -> str:
        return ", ".join(filter(None, (self.file, f"line {self.line}" if self.line else None, self.field)))

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


_EXPECTED = {
    "string": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "decimal": "a number",
    "bool": "true or false",
    "date": "a date such as 2026-07-20",
    "datetime": "a date such as 2026-07-20 or an instant such as 2026-07-20T09:30:00Z",
    "list": "a list in [ ]",
    "tuple": "a list in [ ]",
    "dict": "a set of named fields in { }",
    "model": "a set of named fields in { }",
    "dataclass": "a set of named fields in { }",
}
_LIMITS = {
    "greater_than": "must be above {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be below {lt}",
    "less_than_equal": "must be at most {le}",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "finite_number": "must be a finite number",
}


def validation_faults(
    error: "ValidationError", file: str, line_of: Callable[[FieldPath], int | None]
) -> Iterator[Fault]:
    for detail in error.errors(include_url=False):
        # A rule about several fields names the one to blame; pydantic alone would name only the record.
        blamed = getattr(detail.get("ctx", {}).get("error"), "path", ())
        path = (*detail["loc"], *blamed)
        yield Fault(file, line_of(path), field_name(path), _in_plain_words(detail))


def field_name(path: FieldPath) -> str | None:
    """List positions are dropped: the line number says which entry is meant."""
    return ".".join(part for part in path if isinstance(part, str)) or None


def quoted(value: object) -> str:
    """A value as its author would recognise it, cut to fit a message."""
    if isinstance(value, bool):
        return str(value).lower()
    text = str(value)
    text = text if len(text) <= 60 else text[:57] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def _in_plain_words(detail: "ErrorDetails") -> str:
    kind, context = detail["type"], detail.get("ctx", {})
    if kind == "value_error":
        return str(context["error"])
    if kind in ("missing", "missing_argument") or detail["input"] is None:
        return "is required, but missing"
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        return "is not a field of this file"
    if kind in ("string_too_short", "too_short") and context["min_length"] == 1:
        return "must not be empty"
    if kind in _LIMITS:
        context = {name: f"{limit:g}" if isinstance(limit, float) else limit for name, limit in context.items()}
        return f"{_LIMITS[kind].format(**context)}, not {quoted(detail['input'])}"
    if kind.endswith(("_type", "_parsing", "_from_float", "_inexact")) and kind.split("_")[0] in _EXPECTED:
        return f"must be {_EXPECTED[kind.split('_')[0]]}, not {quoted(detail['input'])}"
    return detail["msg"]
