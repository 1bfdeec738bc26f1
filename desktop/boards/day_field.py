"""The field in which the day of a board, or of a publication, is chosen."""

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit

from desktop.boards import looks
from desktop.theme import em


def day_field(accessible_name: str) -> QDateEdit:
    """It starts at today, and tells of a typed day only once that is whole."""
    field = QDateEdit(QDate(*looks.today().timetuple()[:3]))
    field.setCalendarPopup(True)
    field.setDisplayFormat("yyyy-MM-dd")
    field.setKeyboardTracking(False)
    field.setMinimumWidth(em(9))
    field.setAccessibleName(accessible_name)
    return field
