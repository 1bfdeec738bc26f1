"""What stands in for a board while it is being scored."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop.widgets.controls import ProgressBar
from desktop.widgets.layout import STRETCH, column, row
from desktop.widgets.text import Label


class BoardsWaiting(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = Label(tone="muted", wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.bar = ProgressBar("Progress of the scoring", 24)
        self.setLayout(column(STRETCH, self.text, row(STRETCH, self.bar, STRETCH), STRETCH, STRETCH, gap=12))
        self.show_progress("Scoring", 0, 0)

    def show_progress(self, text: str, done: int, total: int) -> None:
        self.text.show_text(f"{text}: {done + 1} of {total}" if total else f"{text}…", "muted")
        self.bar.show_progress(done, total)

    def show_problem(self, message: str) -> None:
        self.text.show_text(f"✕  {message}", "bad")
        self.bar.hide()
