"""The real window, with its real helper processes, driven as a person drives it."""

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from desktop import theme
from desktop.application import Launcher
from ledger.workspace.preferences import remember

PATIENCE_MS = 60_000


class Person:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = None

    def opens(self, root, name="Ada"):
        """Start the application on a workspace, closing any earlier window as a restart would."""
        self.leaves()
        remember(checker=name)
        self.launcher = Launcher()
        self.launcher.open(root)
        self.window = self.launcher.window
        self._activate(self.window)
        return self.window

    def leaves(self):
        if self.window:
            self.window.close()
            self.window.deleteLater()
            self.window = None

    def goes_to(self, screen):
        shown = self.window.go_to(screen)
        self.settles()
        return shown

    def presses(self, *keys):
        """Each key goes to whatever has the focus: "a", "Return", "Ctrl+Z"."""
        for key in keys:
            self.settles()
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focused(), combination.key(), combination.keyboardModifiers())
        self.settles()

    def types(self, text):
        self.settles()
        QTest.keyClicks(self._focused(), text)

    def waits_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settles(self):
        QApplication.processEvents()
        self.waits_until(lambda: self.window.context.background.is_idle)

    @property
    def dialog(self):
        """The dialog in front, or None."""
        shown = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return shown[-1] if shown else None

    def _focused(self):
        self._activate(self.dialog or self.window)
        return QApplication.focusWidget() or QApplication.activeWindow()

    def _activate(self, window):
        if not window.isActiveWindow():  # there is no window manager to do it
            window.activateWindow()
            self.waits_until(window.isActiveWindow)


@pytest.fixture(scope="session")
def themed(qapp):
    theme.follow_system(qapp)
    return qapp


@pytest.fixture
def person(qtbot, themed):
    someone = Person(qtbot)
    yield someone
    someone.leaves()
