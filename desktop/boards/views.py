"""The views within one of a board's tabs, with a row of buttons to choose among them."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from desktop.boards.watch import BoardTab
from desktop.theme import em
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, column, panel, row


class Views(QWidget):
    def __init__(self, views: Mapping[str, BoardTab]) -> None:
        super().__init__()
        self.views, self._stack = views, QStackedWidget()
        self.buttons = {name: button(name, partial(self.open, name), "quiet") for name in views}
        for name, view in views.items():
            self._stack.addWidget(view)
            self.buttons[name].setCheckable(True)
            # One size, chosen or not.
            self.buttons[name].setFixedSize(self.fontMetrics().horizontalAdvance(name) + em(2.4), em(2.2))
        choices = panel(row(*self.buttons.values(), STRETCH, gap=2))
        self.setLayout(column(choices, (self._stack, 1), gap=6))
        choices.setVisible(len(views) > 1)
        self.choose(next(iter(views)))

    @property
    def current(self) -> str:
        return list(self.views)[self._stack.currentIndex()]

    def choose(self, name: str) -> None:
        self._stack.setCurrentWidget(self.views[name])
        for each, control in self.buttons.items():
            control.setChecked(each == name)
            control.setProperty("kind", "plain" if each == name else "quiet")
            control.style().unpolish(control)
            control.style().polish(control)

    def open(self, name: str) -> None:
        self.choose(name)
        view = self.views[name]
        (view.first if view.first.isVisibleTo(view) else self.buttons[name]).setFocus()

    def offer(self, name: str, is_offered: bool) -> None:
        self.buttons[name].setVisible(is_offered)
        if not is_offered and self.current == name:
            self.choose(next(iter(self.views)))
