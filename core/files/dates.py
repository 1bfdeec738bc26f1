"""Dates as people and spreadsheets write them, turned into the year-month-day form that the files hold."""

import re
from datetime import date, time, timedelta
from typing import Literal

from core.engine.instants import iso
from core.files.numbers import plain_digits
from core.records.fields import to_instant

DateOrder = Literal["dmy", "mdy", "serial"]

_MONTHS = (
    "january januar janvier enero",
    "february februar février febrero",
    "march märz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
)
_TIME = re.compile(
    r"(?:t|,? (?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?(?:z|utc|gmt)?([+-]\d\d(?::?\d\d)?)?$"
)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})[.日]?|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_DAY, _MONTH = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?", r"(?P<month>[^\W\d]{3,})"
_NAMED = [
    re.compile(rf"{_DAY}[-. /]*{_MONTH}[-., /]*(?P<year>\d{{4}}|\d\d)"),
    re.compile(rf"{_MONTH}[-. /]*{_DAY}[-, /]+(?P<year>\d{{4}})"),
]
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,](\d+))?")
_SERIAL_ZERO = date(1899, 12, 30)
_LONGEST = 60
_NOT_A_DATE = "is not a whole, real date such as 2026-07-20"


class UnclearDate(ValueError):
    def __init__(self, readings: dict[DateOrder, str]) -> None:
        super().__init__(f"could be {' or '.join(readings.values())}; write it year-month-day")
        self.readings = readings


def read_date(cell: str, order: DateOrder | None = None) -> str:
    """A day, or an instant in UTC if the cell has a time. Raises UnclearDate where `order` is needed, or ValueError."""
    readings = _readings(cell)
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
        orders = list(_readings(cell))
    except ValueError:
        return None
    return orders[0] if orders in (["dmy"], ["mdy"]) else None


def _readings(cell: str) -> dict[DateOrder | None, str]:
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
    if not readings:
        raise ValueError(_NOT_A_DATE)
    return readings


def _days(text: str) -> dict[DateOrder | None, tuple[int, int, int]]:
    if found := _YEAR_FIRST.fullmatch(text):
        return {None: (int(found[1]), int(found[2] or found[4]), int(found[3] or found[5]))}
    if (found := _YEAR_LAST.fullmatch(text)) and (len(found[4]) == 4 or found[2] != "-"):  # 26-07-01 could be any way
        first, second, year = int(found[1]), int(found[3]), _year(found[4])
        return {"dmy": (year, second, first), "mdy": (year, first, second)}
    for found in filter(None, (pattern.fullmatch(text) for pattern in _NAMED)):
        months = [number for number, names in enumerate(_MONTHS, start=1) if f" {found['month']}" in f" {names}"]
        if len(months) == 1:
            return {None: (_year(found["year"]), months[0], int(found["day"]))}
    return {}


def _year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else int(digits) + (2000 if int(digits) < 69 else 1900)


def _at(day: date, clock: re.Match[str]) -> str:
    hour = int(clock[1]) % 12 + 12 * (clock[4] == "pm") if clock[4] else int(clock[1])
    moment = time(hour, int(clock[2]), int(clock[3] or 0))
    return iso(to_instant(f"{day}T{moment}{clock[5] or ''}")).removesuffix("T00:00:00Z")
