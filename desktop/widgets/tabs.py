"""Tabs that the keyboard can step through without the focus getting lost."""

from PySide6.QtWidgets import QTabWidget, QWidget


class Tabs(QTabWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.tabBar().setAccessibleName(name)
        self._first: dict[QWidget, QWidget] = {}

    def add(self, page: QWidget, name: str, first: QWidget) -> None:
        """`first` takes the focus. As the page's focus proxy it would make Tab skip whatever stands before it."""
        self._first[page] = first
        self.addTab(page, name)

    def open(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        content = self._first[page]
        # Behind an empty state the content is hidden, and would take no keys.
        (content if content.isVisibleTo(page) else self.tabBar()).setFocus()

    def step(self, by: int) -> None:
        shown = [position for position in range(self.count()) if self.isTabVisible(position)]
        if page := self.widget(shown[(shown.index(self.currentIndex()) + by) % len(shown)]):
            self.open(page)
