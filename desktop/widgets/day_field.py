"""The field in which a day is chosen."""

from datetime import UTC, date, datetime

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit

from desktop.theme import em


def today() -> date:
    return datetime.now(UTC).date()


class DayField(QDateEdit):
    """It starts at today, goes no further, and tells of a typed day only once that is whole."""

    def __init__(self, accessible_name: str) -> None:
        super().__init__()
        self.setCalendarPopup(True)
        self.setKeyboardTracking(False)
        self.setDisplayFormat("yyyy-MM-dd")
        self.setMinimumWidth(em(9))
        self.setAccessibleName(accessible_name)
        self.show_day(None)

    def chosen(self) -> date:
        return date(self.date().year(), self.date().month(), self.date().day())

    def past_day(self) -> date | None:
        return self.chosen() if self.chosen() < today() else None

    def show_day(self, day: date | None) -> None:
        """None is today, which moves on while the window stays open."""
        latest, wanted = (QDate(each.year, each.month, each.day) for each in (today(), day or today()))
        was_blocked = self.blockSignals(True)
        self.setMaximumDate(latest)
        if self.date() != wanted:  # what is being typed is left as it is
            self.setDate(wanted)
        self.blockSignals(was_blocked)
