"""Starts Qt, and keeps one window open on one workspace."""

import logging
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.logs import log_to_file
from desktop.window import Window
from ledger.errors import Refusal, explain
from ledger.sample.build import serving_if_sample
from ledger.workspace.locate import NoWorkspace, find_workspace
from ledger.workspace.workspace import Workspace


class Launcher:
    def __init__(self) -> None:
        self.window: Window | None = None
        self._log: Path | None = None

    def start(self, folder: Path | None) -> None:
        try:
            self.open(folder)
        except NoWorkspace:
            self.choose()
        except (Refusal, OSError) as error:
            self.choose(explain(error))

    def open(self, folder: Path | None) -> None:
        root, earlier = find_workspace(folder), self.window
        if earlier and earlier.context.workspace.root == root:
            return
        with ExitStack() as opening:
            workspace = opening.enter_context(Workspace(root))
            self._log = log_to_file(workspace.local, "window")
            opening.enter_context(serving_if_sample(workspace))
            self.window = Window(workspace)
            held = opening.pop_all()
        self.window.closed.connect(lambda: held.close())  # Qt would not keep `held` alive for a bound method
        self.window.switch_wanted.connect(self.choose)
        self.window.show()
        if earlier:
            earlier.close()
            earlier.deleteLater()

    def choose(self, problem: str = "") -> None:
        from desktop.welcome import Welcome

        self.welcome = Welcome(self.window, self.open, problem)
        self.welcome.open()

    def report(self, kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        """For an error that no screen expected."""
        if isinstance(error, Refusal | OSError):
            message = explain(error)
        else:
            logging.error("Unexpected error", exc_info=(kind, error, traceback))
            message = (
                f"An unexpected error ({kind.__name__}). Your decisions are stored; the details are in {self._log}."
            )
        if self.window:
            self.window.context.warned.emit(message)


def run_window(folder: Path | None) -> None:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("recledger")
    theme.follow_system(application)
    launcher = Launcher()
    sys.excepthook = launcher.report
    signal.signal(signal.SIGINT, lambda *_: application.closeAllWindows())
    launcher.start(folder)
    application.exec()
    if launcher.window:
        launcher.window.close()
