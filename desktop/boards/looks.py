"""How the screen words and marks what it shows. A symbol always stands with a colour."""

from datetime import date, datetime, time

from core.engine.results import Outlook

_SOON_DAYS = 7


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def last_moment(instant: datetime) -> str:
    """Worded to follow "through" or "after"."""
    return day(instant) if instant.time() == time(23, 59, 59) else f"{day(instant)}, {instant:%H:%M} UTC"


def days_from(start: date, instant: datetime) -> str:
    days = (instant.date() - start).days
    return "today" if days <= 0 else "tomorrow" if days == 1 else f"in {days} days"


def lapses_soon(outlook: Outlook, start: date) -> bool:
    return outlook.valid_until is not None and (outlook.valid_until.date() - start).days <= _SOON_DAYS


def effect(changes_verdict: bool) -> str:
    return "⚠ Changes" if changes_verdict else "Holds"
