"""Tabs that the keyboard can step through without the focus getting lost."""

from PySide6.QtWidgets import QTabWidget, QWidget


class Tabs(QTabWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.tabBar().setAccessibleName(name)

    def open(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        content = page.focusProxy()
        # Behind an empty state the content is hidden, and would take no keys.
        (content if content and content.isVisibleTo(page) else self.tabBar()).setFocus()

    def step(self, by: int) -> None:
        shown = [position for position in range(self.count()) if self.isTabVisible(position)]
        if page := self.widget(shown[(shown.index(self.currentIndex()) + by) % len(shown)]):
            self.open(page)
