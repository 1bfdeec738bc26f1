"""One product's rate over the measurements of a series. The line breaks wherever the model changed."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from desktop import theme
from desktop.theme import em
from desktop.widgets.text import set_tooltip
from ledger.ai_answers.trends import TrendPoint, trend_of
from ledger.workspace.store.answer_tables import Measurement

_ALIGN = Qt.AlignmentFlag


class Trend(QWidget):
    chosen = Signal(object)  # a measurement, whose runs are wanted

    def __init__(self) -> None:
        super().__init__()
        self.points: list[TrendPoint[Measurement]] = []
        self._current = 0
        self.setAccessibleName("Trend")
        self.setMinimumHeight(em(7.5))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_series(self, series: Sequence[Measurement], product: str) -> None:
        self.points = trend_of(series, product)
        self._current = len(self.points) - 1
        self.setAccessibleDescription(" ".join(point.in_words for point in self.points))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, plot = theme.colours(), self._plot()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font("small"))
            painter.setPen(colours.ink("muted"))
            if not self.points:
                painter.drawText(self.rect(), _ALIGN.AlignCenter, "No rate to draw yet.")
                return
            for share in (0, 0.5, 1):
                y = self._at(0, share).y()
                painter.setPen(colours.ink("muted"))
                label = QRectF(0, y - em(1), plot.left() - 6, em(2))
                painter.drawText(label, _ALIGN.AlignRight | _ALIGN.AlignVCenter, f"{share:.0%}")
                painter.setPen(colours.line)
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            self._paint_dates(painter, plot)
            self._paint_changes(painter, plot)
            self._paint_points(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.points:
            self._current = min(range(len(self.points)), key=lambda n: abs(self._at(n, 0).x() - event.position().x()))
            set_tooltip(self, f"{self.points[self._current].in_words} Click for its runs.")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and self.points:
            self._current = (self._current + (1 if event.key() == Qt.Key.Key_Right else -1)) % len(self.points)
            self.update()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open()
        else:
            super().keyPressEvent(event)

    def _open(self) -> None:
        if self.points:
            self.chosen.emit(self.points[self._current].measurement)

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(em(3.2), em(1.6), -4, -em(1.7))

    def _at(self, position: float, share: float) -> QPointF:
        """Measurements stand evenly apart: two of one day would otherwise hide each other."""
        plot = self._plot()
        return QPointF(
            plot.left() + plot.width() * (position + 0.5) / len(self.points), plot.bottom() - plot.height() * share
        )

    def _paint_dates(self, painter: QPainter, plot: QRectF) -> None:
        first, last = (f"{self.points[end].measurement.started_at.astimezone():%Y-%m-%d}" for end in (0, -1))
        below = QRectF(plot.left(), plot.bottom() + 4, plot.width(), em(1.4))
        painter.setPen(theme.colours().ink("muted"))
        for text, side in (
            [(first, _ALIGN.AlignHCenter)] if first == last else [(first, _ALIGN.AlignLeft), (last, _ALIGN.AlignRight)]
        ):
            painter.drawText(below, side, text)

    def _paint_changes(self, painter: QPainter, plot: QRectF) -> None:
        places = [self._at(n - 0.5, 0).x() for n, point in enumerate(self.points) if point.model_changed]
        painter.setPen(QPen(theme.colours().ink("warn"), 1, Qt.PenStyle.DashLine))
        for x in places:
            painter.drawLine(QPointF(x, plot.top() - 2), QPointF(x, plot.bottom()))
        if places:
            left = min(max(plot.left(), places[-1] - em(4)), plot.right() - em(8))
            painter.drawText(QRectF(left, 0, em(8), em(1.4)), _ALIGN.AlignHCenter, "model changed")

    def _paint_points(self, painter: QPainter) -> None:
        ink, before = theme.colours().ink("accent"), None
        painter.setBrush(ink)
        for position, point in enumerate(self.points):
            centre = self._at(position, point.estimate.value)
            painter.setPen(QPen(ink, 1))
            painter.drawLine(self._at(position, point.estimate.low), self._at(position, point.estimate.high))
            painter.setPen(QPen(ink, 2))
            if before is not None and not point.model_changed:
                painter.drawLine(before, centre)
            radius = 5 if self.hasFocus() and position == self._current else 2.5
            painter.drawEllipse(centre, radius, radius)
            before = centre
