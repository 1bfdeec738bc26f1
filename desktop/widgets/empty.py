"""What a screen shows while it has nothing: why, and what to do next."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from desktop.theme import em
from desktop.widgets.layout import STRETCH, column, panel, row
from desktop.widgets.text import Label


class OrEmpty(QStackedWidget):
    """Shows `content`, or in its place a heading, advice and buttons."""

    def __init__(self, content: QWidget, *buttons: QWidget) -> None:
        super().__init__()
        self.heading = Label(size="heading")
        self.advice = Label(tone="muted", wrap=True)
        self.advice.setFixedWidth(em(30))
        for label in (self.heading, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        centred = (self.heading, row(STRETCH, self.advice, STRETCH), row(STRETCH, *buttons, STRETCH))
        self.addWidget(content)
        self.addWidget(panel(column(STRETCH, *centred, STRETCH, STRETCH, gap=12)))

    @property
    def is_empty(self) -> bool:
        return self.currentIndex() == 1

    def show_unless_empty(self, content: object, heading: str, advice: str) -> None:
        self.show_content() if content else self.show_empty(heading, advice)

    def show_content(self) -> None:
        self.setCurrentIndex(0)

    def show_empty(self, heading: str, advice: str) -> None:
        self.heading.setText(heading)
        self.advice.setText(advice)
        self.setCurrentIndex(1)
