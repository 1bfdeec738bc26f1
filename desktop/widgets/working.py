"""A dialog whose action takes a while. It runs in a thread, and the dialog cannot be left until it ends."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.background import Background
from desktop.widgets.controls import ProgressBar
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import Part, column, panel
from desktop.widgets.text import Label
from ledger.errors import Refusal

T = TypeVar("T")


class WorkingDialog(Dialog):
    started = Signal()
    succeeded = Signal(str)
    failed = Signal()

    def __init__(self, parent: QWidget | None, title: str, width: float = 36) -> None:
        super().__init__(parent, title, width)
        self.is_working = False
        self._background = Background(self)
        self._background.ended.connect(self._stop_working)
        self._background.refused.connect(self._refused)
        self._doing = Label(tone="muted", wrap=True)
        bar = ProgressBar("Working")
        self._progress = panel(column(self._doing, bar))
        self._form = QWidget()

    def lay_out(self, *parts: Part, verb: str = "Close", action: Callable[[], object] | None = None) -> None:
        """`action` calls `work`; the dialog stays open until `finish`."""
        self._form.setLayout(column(*parts, gap=12))
        super().lay_out((self._form, 1), self._progress, verb=verb, action=action)
        self._progress.hide()

    def work(self, doing: str, task: Callable[[], T], then: Callable[[T], object]) -> None:
        self._doing.setText(doing)
        self.problem.show_text("")
        self._set_working(True)
        self.started.emit()
        self._background.run(task, then)

    def submit(self) -> None:
        if self._action is None:
            super().submit()
        elif self.main_button.isEnabled():
            try:
                self._action()
            except Refusal as refusal:
                self.problem.show_text(str(refusal), "bad")

    def finish(self, summary: str) -> None:
        self.accept()
        self.succeeded.emit(summary)

    def done(self, result: int) -> None:
        if not self.is_working:
            self._background.close()
            super().done(result)

    def _refused(self, message: str) -> None:
        self.problem.show_text(message, "bad")
        self.fit()
        self.failed.emit()

    def _stop_working(self) -> None:
        self._set_working(False)

    def _set_working(self, working: bool) -> None:
        self.is_working = working
        self._progress.setVisible(working)
        for widget in (self._form, self.main_button, self.cancel_button):
            widget.setEnabled(not working)
