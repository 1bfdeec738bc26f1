"""The board on screen: how the editor wants to see it, and what the scoring process last said of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.engine.names import Names
from core.engine.results import Lapse, StoppedBoard
from core.engine.what_if import WhatIf
from desktop.boards.editing import Editing
from desktop.context import Context
from desktop.work import on_boards
from ledger.boards.overview.view import FollowUp, ShownBoard, View, follow_up, show

T = TypeVar("T")

_PAUSE_MS = 150


class BoardWatch(QObject):
    changed = Signal()  # `shown` or `stopped`
    followed = Signal()  # `follow_up` has arrived
    slow = Signal(str, int, int)  # the answer is taking a while: what is being done, and how far along that is
    failed = Signal(str)
    evidence_wanted = Signal(object)  # subjects
    cost_wanted = Signal(str)  # a product

    def __init__(self, context: Context, editing: Editing, parent: QObject) -> None:
        super().__init__(parent)
        self.context, self.editing = context, editing
        self.view = View("")
        self.shown: ShownBoard | None = None
        self.stopped: StoppedBoard | None = None
        self.follow_up: FollowUp | None = None
        self._names: Names | None = None
        # While a value is being dragged, only verdicts are worth computing.
        self._settled = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._settled.timeout.connect(self._follow)
        self._overdue = QTimer(self, singleShot=True, interval=3 * _PAUSE_MS)
        self._overdue.timeout.connect(lambda: self.slow.emit("Scoring", 0, 0))

    def open(self, board_id: str) -> None:
        """The day and the choice of sources carry over to another board; a what-if does not."""
        if board_id != self.view.board_id:
            self.view = replace(self.view, board_id=board_id, what_if=WhatIf())
            self._overdue.start()
        self.refresh()

    def adjust(self, **fields: Any) -> None:
        self.view = replace(self.view, **fields)
        self.refresh()

    def refresh(self) -> None:
        self._settled.stop()
        work = self.context.work
        work.forget("board follow-up")
        work.query(
            on_boards(show, self.view), self._arrived, topic="board", failed=self._failed, progress=self.slow.emit
        )

    def ask(self, topic: str, function: Callable[..., T], *arguments: object, then: Callable[[T], object]) -> None:
        """About the board as it is shown. If the files have moved on meanwhile, a new showing follows anyway."""
        if self.shown:
            self.context.work.query(
                on_boards(function, self.shown.view, *arguments), then, topic=topic, failed=lambda _: None
            )

    def name(self, product: str) -> str:
        return self._names.product(product) if self._names else product

    def metric_name(self, metric: str) -> str:
        return self._names.metric(metric) if self._names else metric

    def worded(self, text: str) -> str:
        """One of the engine's sentences, with the names that readers know for its ids."""
        return self._names.within(text) if self._names else text

    def open_product(self, product: str) -> None:
        if self.shown:
            self.evidence_wanted.emit(self.shown.subjects_of(product))

    def open_lapse(self, lapse: Lapse) -> None:
        if lapse.evidence:
            self.evidence_wanted.emit(lapse.evidence)
        else:
            self.cost_wanted.emit(lapse.prices[0])

    def _arrived(self, answer: ShownBoard | StoppedBoard) -> None:
        self._overdue.stop()
        self.shown, self.stopped = (None, answer) if isinstance(answer, StoppedBoard) else (answer, None)
        self.follow_up = None
        if self.shown:
            self._names = Names(self.shown.written)
            self._settled.start(_PAUSE_MS if self.view.what_if else 0)
        self.changed.emit()

    def _failed(self, message: str) -> None:
        self._overdue.stop()
        self.shown = self.stopped = self.follow_up = None
        self.failed.emit(message)

    def _follow(self) -> None:
        self.context.work.query(
            on_boards(follow_up, self.view), self._followed, topic="board follow-up", failed=self._failed
        )

    def _followed(self, found: FollowUp) -> None:
        self.follow_up = found
        self.followed.emit()


class BoardTab(QWidget):
    """One view of the watched board. It is filled only while it can be seen."""

    first: QWidget  # takes the focus when the tab is opened

    def __init__(self, watch: BoardWatch) -> None:
        super().__init__()
        self.watch = watch
        watch.changed.connect(self.refresh)

    def display(self, shown: ShownBoard) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if self.isVisible() and self.watch.shown:
            self.display(self.watch.shown)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()
