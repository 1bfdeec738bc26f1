"""The base of every screen."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desktop.context import Context
from desktop.theme import MARGIN, em
from desktop.widgets.layout import Part, column, row
from desktop.widgets.text import Label, Line


class Screen(QWidget):
    """It is refreshed when it comes into view, and on every change while it is in view."""

    def __init__(self, context: Context, title: str) -> None:
        super().__init__()
        self.context = context
        self.workspace = context.workspace
        self.setAccessibleName(title)
        self.summary = Line(tone="muted")
        context.changed.connect(self.catch_up_if_shown)

    def lay_out(self, *body: Part, tools: tuple[Part, ...] = ()) -> None:
        title = Label(self.accessibleName(), "title")
        title.setMinimumHeight(em(2.2))  # as tall as a button, so it stays put from screen to screen
        header = row(title, (self.summary, 1), row(*tools), gap=MARGIN)
        self.setLayout(column(header, *body, gap=12, margin=MARGIN))

    def refresh(self) -> None:
        raise NotImplementedError

    def catch_up(self) -> None:
        """After a change, for a screen that can do with less than a whole refresh."""
        self.refresh()

    def reveal(self, subject: object) -> None:
        """Show what another screen has asked for."""

    def undo(self) -> None:
        """Only a screen that shows decisions may undo one: elsewhere nobody would see what had gone."""
        self.context.told.emit("There is nothing to undo on this screen.")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def catch_up_if_shown(self) -> None:
        if self.isVisible():
            self.catch_up()
