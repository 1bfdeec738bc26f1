"""The real window, with its real helper processes, driven as a person drives it."""

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog
from shiboken6 import isValid

from desktop import theme
from desktop.application import Launcher
from ledger.workspace.preferences import remember

PATIENCE_MS = 60_000


class Person:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.launcher = Launcher()

    @property
    def window(self):
        return self.launcher.window

    def starts(self, root):
        """As from the menu: a dialog may come in the window's place."""
        self.leaves()
        self.launcher.start(root)

    def opens(self, root, name="Ada"):
        """Start the application on a workspace, closing any earlier window as a restart would."""
        self.leaves()
        remember(checker=name)
        self.launcher.open(root)
        self._activate(self.window)
        return self.window

    def leaves(self):
        if self.window:
            self.window.close()
            self.window.deleteLater()
        self.launcher = Launcher()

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
        self.waits_until(lambda: not self.window or self.window.context.work.is_idle)

    @property
    def dialog(self):
        """The dialog in front, or None."""
        own = [self.launcher.dialog] if isValid(self.launcher.dialog) and self.launcher.dialog else []
        inner = [dialog for parent in (self.window, *own) if parent for dialog in parent.findChildren(QDialog)]
        shown = [dialog for dialog in (*own, *inner) if dialog.isVisible()]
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
