"""The engine's time: instants in UTC, to the second."""

import re
from datetime import UTC, date, datetime, time, timedelta

from core.records.fields import to_instant

SECOND = timedelta(seconds=1)


def end_of(day: date) -> datetime:
    return datetime.combine(day, time(23, 59, 59), UTC)


def parse_as_of(text: str) -> datetime:
    """A bare date means the last second of that day. Raises ValueError for anything but a date or an instant."""
    instant = to_instant(text)
    return end_of(instant.date()) if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()) else instant


def iso(instant: datetime) -> str:
    return instant.strftime("%Y-%m-%dT%H:%M:%SZ")
