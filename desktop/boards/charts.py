"""The Ranking and Map tabs. A click on a product, or Enter, opens its evidence."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from core.charts.map import map_chart
from core.charts.ranking import ranking_chart
from core.charts.shapes import Box, Chart, Font, Target
from core.engine import words
from core.engine.results import BoardResult
from desktop import theme
from desktop.boards.drawing import chart_font, measured, paint, save_chart
from desktop.boards.watch import Tab, Watch
from desktop.theme import em
from desktop.widgets.controls import button, shortcut
from desktop.widgets.dialog import choose_target
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import Card, column, row
from desktop.widgets.text import Line, tooltip
from ledger.overview.view import Shown

Layout = Callable[[BoardResult, float, float, Font], Chart]

_PAD = 12
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1}


def ranking_layout(result: BoardResult, width: float, _height: float, font: Font) -> Chart:
    return ranking_chart(result, width, font)


def map_layout(result: BoardResult, width: float, height: float, font: Font) -> Chart:
    """A crowded map grows past its pane, and scrolls."""
    drawn = sum(product.cost is not None and product.q is not None for product in result.products)
    return map_chart(result, width, max(height, min(drawn, 70) * 0.62 * font.line_height), font)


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


class ChartTab(Tab):
    def __init__(self, watch: Watch, name: str, layout: Layout) -> None:
        super().__init__(watch)
        self._name, self._layout = name, layout
        self.view = ChartView(name, layout)
        self.view.opened.connect(watch.open_product)
        self.hint = Line(size="small", tone="muted")
        self.view.laid_out.connect(self._rest, Qt.ConnectionType.QueuedConnection)
        self.view.described.connect(lambda text: self.hint.setText(text or self._resting_hint()))
        self._save = button("Save chart…", self._ask_where, "quiet")
        self._save.setToolTip("As SVG or PNG (Ctrl+S)")
        self.body = OrEmpty(Card(self.view, margin=2))
        self.setLayout(column((self.body, 1), row((self.hint, 1), self._save), gap=4))
        self.setFocusProxy(self.view)
        shortcut(self, "Ctrl+S", self._save.click)

    def display(self, shown: Shown) -> None:
        self.view.show_result(shown.result)
        if not shown.result.products:
            self.body.show_empty("No candidates yet", "Edit the board to name some, or import a file that has them.")
        elif not self.view.chart.targets:
            self.body.show_empty("Nothing to map", "A product needs both a cost and a score to appear here.")
        else:
            self.body.show_content()
        self._save.setEnabled(not self.body.is_empty)
        self._rest()

    def save(self, path: Path) -> str:
        shown = self.watch.shown
        if shown is None:
            return ""
        result = shown.result
        chart = self._layout(result, em(72), em(42), measured(chart_font()))
        captions = [
            f"{result.title}{' (draft)' if result.board.draft else ''}, as of {words.moment(result.as_of)}",
            result.verdict.headline,
            *result.verdict.notes,
            self.watch.follow_up.robustness.note if self.watch.follow_up else None,
            words.SAMPLE if self.watch.context.workspace.manifest.sample else None,
            words.UNPUBLISHABLE if result.include_private else None,
            shown.trial_in_words,
            *_left_off(chart),
            words.UNVALIDATED,
        ]
        save_chart(chart, [caption for caption in captions if caption], path)
        return f"Saved {path.name}"

    def _rest(self) -> None:
        self.hint.setText("" if self.body.is_empty else self._resting_hint())

    def _resting_hint(self) -> str:
        return " ".join(_left_off(self.view.chart)) or "Click a product, or press Enter on it, for the rows behind it."

    def _ask_where(self) -> None:
        def chosen(name: str) -> None:
            self.watch.context.attempt(lambda: self.save(Path(name)))

        name = f"{self.watch.view.board_id}-{self._name.lower()}"
        choose_target(self, "Save chart", name, {"svg": "SVG drawing", "png": "PNG image"}, chosen)


def _left_off(chart: Chart) -> list[str]:
    notes = (("Not drawn, for want of a cost or a score", chart.omitted), ("No room for a name", chart.unlabelled))
    return [f"{why}: {words.listed(products)}." for why, products in notes if products]
