"""A table for sentences, which must be read whole."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent

from desktop.theme import GAP, em
from desktop.widgets.tables import Column, Table

R = TypeVar("R")

_PADDING = 22
_MOST_LINES = 14
_LEAST_SHARE = 13  # in em, of a column with no width of its own


class Sentences(Table[R]):
    """Rows grow to fit their text as they come into view, so that a long table still opens at once."""

    def __init__(self, name: str, columns: Sequence[Column[R]], opened: Callable[[R], object] | None = None) -> None:
        super().__init__(name, columns)
        self._columns, self._opened = columns, opened
        self._squeeze = 1.0
        self._fitted: set[int] = set()
        self.setWordWrap(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().sectionResized.connect(lambda: self._fitted.clear())
        self.doubleClicked.connect(self.open_current)

    def show_records(self, records: Sequence[R], keys: Sequence[Hashable] | None = None) -> None:
        self._fitted.clear()
        super().show_records(records, keys)
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def open_current(self) -> None:
        if self._opened and (record := self.current()) is not None:
            self._opened(record)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_current()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        position, least = max(0, self.rowAt(0)), self.verticalHeader().defaultSectionSize()
        while position < len(self.records) and self.rowViewportPosition(position) < self.viewport().height():
            if position not in self._fitted:
                self._fitted.add(position)
                self.setRowHeight(position, max(least, self._text_height(position) + GAP + 4))
            position += 1
        super().paintEvent(event)

    def _share_width(self) -> None:
        """In a narrow table the fixed columns give way, or the others would get nothing."""
        shown = {place: each for place, each in enumerate(self._columns) if not self.isColumnHidden(place)}
        wanted = em(sum(each.width or _LEAST_SHARE for each in shown.values()))
        squeeze = min(1.0, self.viewport().width() / max(wanted, 1))
        if min(squeeze, self._squeeze) < 1:  # otherwise the widths that a person has dragged stay
            self._squeeze = squeeze
            for place, each in shown.items():
                if each.width:
                    self.setColumnWidth(
                        place, max(em(each.width * squeeze), self.horizontalHeader().sectionSizeHint(place))
                    )

    def _text_height(self, position: int) -> int:
        """Qt's own hint overlooks the style sheet's padding, and so cuts off the last word."""
        metrics, model = self.fontMetrics(), self.model()

        def height(place: int) -> int:
            room = QRect(0, 0, max(1, self.columnWidth(place) - _PADDING), 0)
            return metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, model.index(position, place).data()).height()

        return min(max(map(height, range(model.columnCount()))), _MOST_LINES * metrics.lineSpacing())
