"""A dialog whose work is done in the scoring process, so that the window never waits."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import TypeVar

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from desktop.context import Context
from desktop.editing.parts import order_tabs
from desktop.theme import MARGIN, em
from desktop.widgets.controls import ProgressBar, button, shortcut
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import Part, column, row
from desktop.widgets.text import Chip, Line
from desktop.work import Work, on_boards

T = TypeVar("T")


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class BoardFilesDialog(Dialog):
    """Subclasses say in `proceed` what the main button does."""

    def __init__(self, context: Context, parent: QWidget, title: str, width: float, height: float = 0) -> None:
        super().__init__(parent, title, min(width, 46))
        self.context = context
        self.heading = Line(title, "heading")
        self.status = Line(tone="muted")
        self._bar = ProgressBar("Progress", 8)
        self._bar.hide()
        self._has_set_height = height > 0
        self._latest = 0
        self._is_writing = False
        self.is_busy = False
        room = self.screen().availableSize() - QSize(2 * MARGIN, 3 * MARGIN)
        self.resize(QSize(em(width), em(height)).boundedTo(room))

    def arrange(self, *parts: Part, verb: str, beside: Part = None, tools: tuple[Part, ...] = ()) -> None:
        """`beside` goes next to the heading, and `tools` before the main button."""
        self.main_button = button(verb, self.submit, "primary")
        self.main_button.setDefault(True)
        self.cancel_button = button("Cancel", self.reject)
        sample = [Chip("SAMPLE", "warn")] if self.context.workspace.manifest.sample else []
        top = row((self.heading, 1), *sample, *([beside] if beside else []))
        bottom = row(self._bar, (self.status, 1), self.cancel_button, *tools, self.main_button)
        self.setLayout(column(top, *parts, self.problem, bottom, gap=12, margin=MARGIN + 4))
        shortcut(self, "Ctrl+Return", self.submit)
        order_tabs(self)
        self._make_room()

    def submit(self) -> None:
        if not self.is_busy and self.main_button.isEnabled():
            self.proceed()

    def proceed(self) -> None:
        raise NotImplementedError

    def ask(self, doing: str, function: Callable[..., T], *arguments: object, then: Callable[[T], object]) -> None:
        """Only the latest call is answered, and none once the dialog has closed."""
        if not self._is_writing:
            self._start(self.context.work.query, doing, on_boards(function, *arguments), then)

    def _start(self, run: Callable[..., None], doing: str, work: Work[T], then: Callable[[T], object]) -> None:
        self._latest += 1
        number = self._latest

        def is_wanted() -> bool:
            return isValid(self) and number == self._latest

        def answered(result: T) -> None:
            if is_wanted():
                self._show_work("")
                then(result)

        def refused(cause: str) -> None:
            if is_wanted():
                self._is_writing = False
                self._show_work("")
                self.refused(cause)

        self.problem.show_text("")
        self._show_work(doing)
        run(
            work,
            answered,
            failed=refused,
            progress=lambda text, done, total: self._show_work(text, done, total) if is_wanted() else None,
        )

    def write(self, function: Callable[..., str], *arguments: object, then: Callable[[], object] | None = None) -> None:
        """Carry out an action, report it, and close unless `then` says otherwise."""

        def written(summary: str) -> None:
            self._is_writing = False
            self.context.done(summary)
            (then or self.accept)()

        if not self._is_writing:
            self._start(self.context.work.change, "Writing…", on_boards(function, *arguments), written)
            self._is_writing = self.is_busy

    def refused(self, cause: str) -> None:
        self.problem.show_text(cause)
        self._make_room()

    def reject(self) -> None:
        if self.abandon():
            super().reject()

    def abandon(self) -> bool:
        """Stop waiting for an answer. False during a write, which cannot be cancelled and must be seen to end."""
        if not self._is_writing:
            self._latest += 1
            self._show_work("")
        return not self._is_writing

    def _make_room(self) -> None:
        """Qt does not grow a window for text that wraps."""
        if not self._has_set_height and (layout := self.layout()):
            self.resize(self.width(), max(self.height(), layout.totalHeightForWidth(self.width())))

    def _show_work(self, text: str, done: int = 0, total: int = 0) -> None:
        self.is_busy = bool(text)
        self.status.setText(text)
        self._bar.show_progress(done, total)
        self._bar.setVisible(self.is_busy)
