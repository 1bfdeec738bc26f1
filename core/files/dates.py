"""Dates as people and spreadsheets write them, turned into the year-month-day form that the files hold."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import Any, Literal

from core.engine.instants import iso
from core.files.numbers import plain_digits
from core.records.fields import to_instant

DateOrder = Literal["dmy", "mdy", "serial"]

LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt", "pl", "sv", "da", "nb")

_TIME = re.compile(
    r"(?:t|,? (?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?(?:z|utc|gmt)?([+-]\d\d(?::?\d\d)?)?$"
)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})[.日]?|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_IN_DIGITS = re.compile(r"(\d+)([-/.])(\d+)\2(\d+)")
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,](\d+))?")
_SERIAL_ZERO = date(1899, 12, 30)
_LONGEST = 60
_NOT_A_DATE = "is not a whole, real date such as 2026-07-20"


class UnclearDate(ValueError):
    def __init__(self, readings: dict[DateOrder, str]) -> None:
        super().__init__(f"could be {' or '.join(readings.values())}; write it year-month-day")
        self.readings = readings


def read_date(cell: str, order: DateOrder | None = None, languages: tuple[str, ...] = LANGUAGES) -> str:
    """A day, or an instant in UTC if the cell has a time. Raises UnclearDate where `order` is needed, or ValueError."""
    readings = _readings(cell, languages)
    if None in readings:
        return readings[None]
    if order in readings:
        return readings[order]
    if "serial" not in readings:
        if order in ("dmy", "mdy"):
            raise ValueError(f"is not a date with the {'day' if order == 'dmy' else 'month'} first, as the others are")
        # Wherever dates are written with points, the day comes first.
        if len(set(readings.values())) == 1 or re.match(r"\s*\d+\.", cell):
            return next(iter(readings.values()))
    raise UnclearDate({each: reading for each, reading in readings.items() if each})


def order_proven_by(cell: str) -> DateOrder | None:
    """31/01/2026 shows how the 01/06/2026 beside it is meant."""
    try:
        orders = list(_readings(cell, LANGUAGES))
    except ValueError:
        return None
    return orders[0] if orders in (["dmy"], ["mdy"]) else None


def _readings(cell: str, languages: tuple[str, ...]) -> dict[DateOrder | None, str]:
    """Never empty. A spelling that needs no order is keyed by None."""
    text = plain_digits(cell).lower()
    if len(text) > _LONGEST:
        raise ValueError(_NOT_A_DATE)
    if serial := _SERIAL.fullmatch(text):
        day, seconds = _SERIAL_ZERO + timedelta(int(serial[1])), round(float(f"0.{serial[2] or 0}") * 86400)
        return {"serial": iso(to_instant(day) + timedelta(seconds=seconds)) if seconds else str(day)}
    clock = _TIME.search(text)
    readings: dict[DateOrder | None, str] = {}
    for order, parts in _days(_WEEKDAY.sub("", text[: clock.start()] if clock else text)).items():
        try:
            day = to_instant(date(*parts)).date()
            readings[order] = _at(day, clock) if clock else str(day)
        except ValueError:
            continue
    if not readings and re.search(r"[^\W\d]", text) and len(re.findall(r"\d+", text)) > 1:
        readings = _in_words(plain_digits(cell), languages)
    if not readings:
        raise ValueError(_NOT_A_DATE)
    return readings


def _days(text: str) -> dict[DateOrder | None, tuple[int, int, int]]:
    if found := _YEAR_FIRST.fullmatch(text):
        return {None: (int(found[1]), int(found[2] or found[4]), int(found[3] or found[5]))}
    if (found := _YEAR_LAST.fullmatch(text)) and (len(found[4]) == 4 or found[2] != "-"):  # 26-07-01 could be any way
        first, second, year = int(found[1]), int(found[3]), _year(found[4])
        return {"dmy": (year, second, first), "mdy": (year, first, second)}
    return {}


@lru_cache(maxsize=4096)
def _in_words(text: str, languages: tuple[str, ...]) -> dict[DateOrder | None, str]:
    """The library reads names of months, weekdays and zones. It is never left to choose between day and month."""
    digits = _IN_DIGITS.search(text)
    orders: dict[DateOrder | None, str] = {None: "DMY"}
    if digits and len(digits[1]) == 4:
        orders = {None: "YMD"}
    elif digits:
        orders = {"dmy": "DMY", "mdy": "MDY"} if len(digits[4]) == 4 else {}
    readings = {}
    for order, layout in orders.items():
        moment: datetime | None = _parser(languages, layout).get_date_data(text).date_obj
        # It swaps day and month where the order given is impossible.
        if moment and (not digits or moment.month == int(digits[1 if order == "mdy" else 3])):
            readings[order] = iso(to_instant(moment.replace(tzinfo=moment.tzinfo or UTC))).removesuffix("T00:00:00Z")
    return readings


@cache
def _parser(languages: tuple[str, ...], layout: str) -> Any:
    from dateparser.date import DateDataParser

    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": layout}
    return DateDataParser(list(languages), try_previous_locales=False, use_given_order=True, settings=settings)


def _year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else int(digits) + (2000 if int(digits) < 69 else 1900)


def _at(day: date, clock: re.Match[str]) -> str:
    hour = int(clock[1]) % 12 + 12 * (clock[4] == "pm") if clock[4] else int(clock[1])
    moment = time(hour, int(clock[2]), int(clock[3] or 0))
    return iso(to_instant(f"{day}T{moment}{clock[5] or ''}")).removesuffix("T00:00:00Z")
