"""A chart on screen, whose products can be pointed at, stepped through with the arrow keys, and opened."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from core.charts.map import map_chart
from core.charts.ranking import ranking_chart
from core.charts.shapes import Box, Chart, Font, Target
from core.engine.results import BoardResult
from desktop import theme
from desktop.boards.drawing import chart_font, measured, paint
from desktop.theme import em
from desktop.widgets.text import tooltip

Layout = Callable[[BoardResult, float, float, Font], Chart]

_PAD = 12
_SURELY_NAMED = 10
_STRETCHES = (1, 1.25, 1.6)
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1}


def ranking_layout(result: BoardResult, width: float, _height: float, font: Font) -> Chart:
    return ranking_chart(result, width, font)


def map_layout(result: BoardResult, width: float, height: float, font: Font) -> Chart:
    """A crowded map grows past its pane, and scrolls. It grows further until the contenders have their names."""
    drawn = sum(product.cost is not None and product.q is not None for product in result.products)
    height = max(height, min(drawn, 70) * 0.75 * font.line_height)
    contenders = set(result.verdict.shortlist[:_SURELY_NAMED]) | {result.verdict.leader}
    for stretch in _STRETCHES:
        chart = map_chart(result, width, height * stretch, font)
        if contenders.isdisjoint(chart.unlabelled):
            break
    return chart


class ChartView(QAbstractScrollArea):
    opened = Signal(str)  # a product
    described = Signal(str)
    laid_out = Signal()

    def __init__(self, name: str, layout: Layout) -> None:
        super().__init__()
        self._layout = layout
        self._result: BoardResult | None = None
        self._chart: Chart | None = None
        self._room = 0, 0
        self._chosen: str | None = None
        self._font = measured(chart_font())
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.verticalScrollBar().setSingleStep(em(2))
        self.viewport().setMouseTracking(True)

    @property
    def chart(self) -> Chart:
        """Laid out when first needed, so that a resize and a new result together cost one layout."""
        if self._chart is None or self._room != self._room_now():
            width, height = self._room = self._room_now()
            self._chart = self._layout(self._result, width, height, self._font) if self._result else Chart(0, 0)
            for bar, whole, seen in (
                (self.verticalScrollBar(), self._chart.height, height),
                (self.horizontalScrollBar(), self._chart.width, width),
            ):
                bar.setRange(0, max(0, round(whole - seen)))
                bar.setPageStep(seen)
            self.laid_out.emit()
        return self._chart

    def show_result(self, result: BoardResult) -> None:
        if self._result is None or self._result.board_id != result.board_id:
            self._chosen = None
            self.verticalScrollBar().setValue(0)
        self._result, self._chart = result, None
        self.setAccessibleDescription(result.verdict.headline)
        self.viewport().update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        chart, origin, port = self.chart, self._origin(), self.viewport()
        lit = [target.box for target in chart.targets if target.product == self._chosen]
        with QPainter(port) as painter:
            painter.fillRect(port.rect(), QColor(theme.colours().surface))
            painter.translate(origin)
            seen = Box(-origin.x(), -origin.y(), port.width(), port.height())
            paint(painter, chart, theme.colours(), seen, lit[-1] if lit else None)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            target = self._target_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(target.description if target else ""), self)
            return True
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        target = self._target_at(event.position())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if target else Qt.CursorShape.ArrowCursor)
        self._choose(target)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (target := self._target_at(event.position())):
            self.opened.emit(target.product)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, targets = Qt.Key(event.key()), self.chart.one_target_each()
        names = [target.product for target in targets]
        if key in _STEPS and targets:
            position = names.index(self._chosen) + _STEPS[key] if self._chosen in names else 0
            target = targets[min(max(position, 0), len(targets) - 1)]
            self._choose(target)
            bar = self.verticalScrollBar()
            bar.setValue(round(min(max(bar.value(), target.box.bottom - bar.pageStep()), target.box.y - em(3))))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and names:
            self.opened.emit(self._chosen if self._chosen in names else names[0])
        else:
            super().keyPressEvent(event)

    def _choose(self, target: Target | None) -> None:
        if (product := target.product if target else None) != self._chosen:
            self._chosen = product
            if target:
                self.setAccessibleDescription(target.description)
            self.described.emit(target.description if target else "")
            self.viewport().update()

    def _room_now(self) -> tuple[int, int]:
        """With room kept for the scroll bar, so that its coming and going changes no layout."""
        return self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _PAD, self.height() - 2 * _PAD

    def _origin(self) -> QPointF:
        return QPointF(_PAD - self.horizontalScrollBar().value(), _PAD - self.verticalScrollBar().value())

    def _target_at(self, position: QPointF) -> Target | None:
        point = position - self._origin()
        return self.chart.target_at(point.x(), point.y())
