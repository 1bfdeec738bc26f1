"""Under the page: what selected text can become."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop import theme
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, row
from desktop.widgets.text import Line

# By field: its key, and what one of it is called.
TAKING = {"product": ("=", "Name"), "award": ("*", "Award"), "reasons": ("+", "Reason"), "drawbacks": ("-", "Drawback")}


class SelectionBar(QWidget):
    def __init__(self, take: Callable[[str], object], add_row: Callable[[], object]) -> None:
        super().__init__()
        self._taking = [button(f"{word} {key}", partial(take, name), "quiet") for name, (key, word) in TAKING.items()]
        self._add_row = button("New row M", add_row, "quiet")
        for each in (*self._taking, self._add_row):
            each.setFont(theme.font("small"))
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        caption = Line("Selected text as", "small", "muted")  # gives way in a narrow window
        caption.setMaximumWidth(caption.fontMetrics().horizontalAdvance(caption.text()) + theme.GAP)
        self.setLayout(row((caption, 9), *self._taking, self._add_row, STRETCH, gap=0))

    def offer(self, *, taking: bool, adding: bool) -> None:
        for each in self._taking:
            each.setEnabled(taking)
        self._add_row.setEnabled(adding)
