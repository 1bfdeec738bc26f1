"""The kinds of value that records share, each as forgiving as it can be without guessing."""

import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError
from pydantic_core import InitErrorDetails

RECORD = ConfigDict(extra="allow", frozen=True, allow_inf_nan=False, defer_build=True)
# Rows are slotted, which leaves no room for unknown fields: the line that a row was read from keeps them.
ROW = ConfigDict(extra="ignore", allow_inf_nan=False, defer_build=True)

# Scores, bounds and weights this close are equal.
EPSILON = 1e-9

# Far beyond any real price or measurement, and small enough that no sum or product of them overflows.
LARGEST_AMOUNT = 10**18
LARGEST_NUMBER = 1e100
_YEARS = range(1900, 9000)
_UNUSUAL_SPACE = re.compile(r"[^\S\x00-\x7f]")
# With the halves of surrogate pairs, which JSON can spell but nothing can print.
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\ufeff\ud800-\udfff]")


class BrokenRule(ValueError):
    """A rule about several fields, with the path of the one to blame."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


def refuse_all(broken: Iterable[BrokenRule]) -> None:
    """Lets one validator report every rule that a record breaks, not only the first."""
    details = [InitErrorDetails(type="value_error", input=None, ctx={"error": rule}) for rule in broken]
    if details:
        raise ValidationError.from_exception_data("record", details)


def _not_a_flag(value: Any) -> Any:
    if value is True or value is False:
        raise ValueError(f"must be a number, not {str(value).lower()}")
    return value


def as_typed(text: str) -> str:
    """Names that look alike must match: pasting brings no-break spaces, and macOS splits off accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _UNUSUAL_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    return text.strip()


def _name(value: Any) -> Any:
    if type(value) is str:
        return as_typed(value)
    # `version = 3` can only mean "3". `version = 3.10` has already lost its zero, so it stays a fault.
    return str(value) if type(value) is int else value


def _day(value: Any) -> Any:
    if type(value) is str and len(value) == 10 and value[4] == "-" and "1900" <= value < "9000":
        return value
    return to_instant(value).date()


def to_instant(value: object) -> datetime:
    """In UTC, to the second. A bare date means its first second, and a time without a zone is in UTC."""
    moment = _parse_moment(value).replace(microsecond=0)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _parse_moment(value: object) -> datetime:
    moment = None
    if isinstance(value, date):
        value = value.isoformat()
    if isinstance(value, str) and re.match(r"\s*\d{4}-\d\d-\d\d", value):
        try:
            moment = datetime.fromisoformat(value.strip().upper())
        except ValueError:
            moment = None
    if moment is None or moment.year not in _YEARS:
        raise ValueError(f'must be a real date written year-month-day, such as 2026-07-20, not "{str(value)[:40]}"')
    return moment


def _plain_facts(facts: dict[str, Any]) -> dict[str, Any]:
    return {as_typed(name): _plain(value, name) for name, value in facts.items()}


def _plain(value: Any, name: str) -> Any:
    """TOML and JSON spell some values differently; conditions and features are compared across the two."""
    if isinstance(value, str):
        return as_typed(value)
    if isinstance(value, float | Decimal):
        if not math.isfinite(value):
            raise BrokenRule("must be a finite number", name)
        return float(value)
    if isinstance(value, list):
        return [_plain(item, name) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item, name) for key, item in value.items()}
    return value.isoformat() if isinstance(value, date) else value


def _absent_if_blank(value: Any) -> Any:
    return None if isinstance(value, str) and not value.strip() else value


BlankIsAbsent = BeforeValidator(_absent_if_blank)
NullIsEmpty = BeforeValidator(lambda value: {} if value is None else value)
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Name = Annotated[Text, BeforeValidator(_name)]
OptionalName = Annotated[Name | None, BlankIsAbsent]
Currency = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, to_upper=True)]
Number = Annotated[
    float, Field(allow_inf_nan=False, ge=-LARGEST_NUMBER, le=LARGEST_NUMBER), BeforeValidator(_not_a_flag)
]
Count = Annotated[int, Field(ge=0, le=LARGEST_AMOUNT), BeforeValidator(_not_a_flag)]
Amount = Annotated[Decimal, Field(allow_inf_nan=False, ge=0, le=LARGEST_AMOUNT)]
Day = Annotated[date, BeforeValidator(_day)]
Instant = Annotated[datetime, BeforeValidator(to_instant)]
Facts = Annotated[dict[str, Any], AfterValidator(_plain_facts), NullIsEmpty]
