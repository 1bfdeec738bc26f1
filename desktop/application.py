"""Starts Qt, keeps one window open on one workspace, and finds the way on when a workspace will not open."""

import gc
import logging
import signal
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.logs import log_to_file
from desktop.only_window import AlreadyOpen, only_window
from desktop.widgets.dialog import Dialog
from desktop.widgets.text import Label
from desktop.window import Window
from ledger.errors import Refusal, explain
from ledger.sample.build import serving_if_sample
from ledger.workspace.locate import NoWorkspace, find_workspace
from ledger.workspace.preferences import home
from ledger.workspace.store.trouble import Damaged, Unreachable
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from desktop.widgets.working import WorkingDialog


class Launcher:
    def __init__(self) -> None:
        self.window: Window | None = None
        self.dialog: Dialog | None = None  # the last that it opened
        self._log: Path | None = None
        self._is_reporting = False

    def start(self, folder: Path | None) -> None:
        """Raises AlreadyOpen. Anything else that stands in the way is shown in a dialog."""
        try:
            self.open(folder)
        except AlreadyOpen:
            raise
        except NoWorkspace:
            self.choose()
        except (Refusal, OSError) as error:
            self.choose(explain(error))

    def open(self, folder: Path | None) -> None:
        root = find_workspace(folder)
        if self.window and self.window.context.workspace.root == root:
            return
        try:
            self._show_window(root)
        except Damaged as damage:
            self._offer_backup(root, damage.cause)
        except Unreachable as trouble:
            self._offer_connection(root, str(trouble))

    def choose(self, problem: str = "") -> None:
        from desktop.welcome import Welcome

        self.dialog = Welcome(self.window, self.open, problem)
        self.dialog.made.connect(lambda: self.window.help.show_first_steps() if self.window else None)
        self.dialog.open()

    def report(self, kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        """For an error that no screen expected."""
        if isinstance(error, Refusal | OSError) and self.window:
            self.window.context.warned.emit(explain(error))
            return
        logging.error("Unexpected error", exc_info=(kind, error, traceback))
        if not self._is_reporting:  # one that repeats with every paint must not bury the window
            self._is_reporting = True
            QTimer.singleShot(0, lambda: self._show_error(kind.__name__))

    def _show_window(self, root: Path) -> None:
        with ExitStack() as opening:
            opening.enter_context(only_window(root))
            workspace = opening.enter_context(Workspace(root))
            self._log = log_to_file(workspace.local, "window")
            opening.enter_context(serving_if_sample(workspace))
            with theme.styled_afterwards():
                window = Window(workspace)
            held = opening.pop_all()
        window.closed.connect(lambda: held.close())  # Qt would not keep `held` alive for a bound method
        window.switch_wanted.connect(self.choose)
        later = Qt.ConnectionType.QueuedConnection  # these two close the window that they come from
        window.context.reopen_wanted.connect(lambda summary: self._reopen(root, summary), later)
        window.context.watch.damaged.connect(lambda cause: self._offer_backup(root, cause), later)
        window.show()
        self._close_window()
        self.window = window

    def _close_window(self) -> None:
        if self.window:
            self.window.close()
            self.window.deleteLater()
            self.window = None

    def _reopen(self, root: Path, summary: str) -> None:
        self._close_window()
        self.start(root)
        if self.window:
            self.window.announce(summary)

    def _offer_backup(self, root: Path, cause: str) -> None:
        from desktop.maintenance.restore_dialog import RestoreDialog

        self._close_window()
        self._mend(root, RestoreDialog(None, root, None, cause))

    def _offer_connection(self, root: Path, problem: str) -> None:
        from desktop.maintenance.server_dialog import ServerDialog

        dialog = ServerDialog(None, root)
        dialog.offer_leaving(problem)
        self._mend(root, dialog)

    def _mend(self, root: Path, dialog: "WorkingDialog") -> None:
        self.dialog = dialog
        dialog.succeeded.connect(lambda summary: self._reopen(root, summary))
        dialog.rejected.connect(lambda: None if self.window else self.choose())
        dialog.open()

    def _show_error(self, kind: str) -> None:
        dialog = self.dialog = Dialog(self.window, "Something went wrong")
        dialog.lay_out(
            Label(f"recledger met an error that it did not expect ({kind}). Your decisions are stored.", wrap=True),
            Label(f"The details are in {self._log}. Nothing has been sent anywhere.", tone="muted", wrap=True),
        )
        dialog.finished.connect(lambda: setattr(self, "_is_reporting", False))
        dialog.open()

    def log_before_any_workspace(self) -> None:
        with suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            self._log = log_to_file(home(), "window")


def run_window(folder: Path | None) -> None:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("recledger")
    application.setDesktopFileName("recledger")
    theme.follow_system(application)
    application.setWindowIcon(theme.icon("recledger"))
    # Between a window that closes and the one that takes its place, there is a moment with none.
    application.setQuitOnLastWindowClosed(False)
    application.lastWindowClosed.connect(lambda: QTimer.singleShot(0, _quit_if_no_window))
    launcher = Launcher()
    launcher.log_before_any_workspace()
    sys.excepthook = launcher.report
    signal.signal(signal.SIGINT, lambda *_: application.closeAllWindows())
    launcher.start(folder)
    gc.freeze()  # what starting has made need never be looked at again
    gc.enable()
    application.exec()
    if launcher.window:
        launcher.window.close()


def _quit_if_no_window() -> None:
    if not any(widget.isVisible() for widget in QApplication.topLevelWidgets()):
        QApplication.quit()
