"""What every screen is given: the workspace, the person at the desk, and ways to act and to report."""

import pickle
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QProcess, Signal
from PySide6.QtWidgets import QWidget

from desktop.background import Background
from desktop.live_boards import LiveBoards
from desktop.processes import WorkerProcess, own_command
from desktop.watch import Watch
from desktop.widgets.controls import line_edit
from desktop.widgets.dialog import Dialog
from desktop.widgets.text import Label
from ledger.errors import Refusal, explain
from ledger.review.journal import checker_name
from ledger.workspace.preferences import read_preferences, remember
from ledger.workspace.workspace import Workspace

T = TypeVar("T")

_PATIENCE_MS = 10_000


class Context(QObject):
    changed = Signal()  # the database or a plain file has changed: screens should look again
    told = Signal(str)
    warned = Signal(str)
    screen_wanted = Signal(str, object)  # a screen's name, and what it should show
    reopen_wanted = Signal(str)  # another database stands behind the workspace now; with what to tell the person

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self.workspace = workspace
        self.checker = read_preferences().checker
        self.background = Background(self)
        self.background.refused.connect(self._warn_unless_known)
        self.boards = LiveBoards(workspace.root, self)
        self.worker = WorkerProcess(workspace.root)
        self._window = window
        self.watch = Watch(workspace, self)
        self.watch.ticked.connect(self._keep_helpers_running)
        self.watch.changed.connect(self.changed)

    def act(self, action: Callable[[], object]) -> bool:
        """Run a user action, show its summary or why it was refused, and have the screens look again."""
        done = self.attempt(action)
        self.changed.emit()
        return done

    def attempt(self, action: Callable[[], object]) -> bool:
        """As `act`, for a screen that updates itself."""
        try:
            summary = action()
        except (Refusal, OSError) as error:
            self.warned.emit(explain(error))
            return False
        self.told.emit(summary if isinstance(summary, str) else "")
        return True

    def done(self, summary: str) -> None:
        """Report an action that a dialog has carried out."""
        self.act(lambda: summary)

    def in_passing_process(
        self,
        function: Callable[..., T],
        *arguments: object,
        then: Callable[[T], object],
        failed: Callable[[str], object],
    ) -> QProcess:
        """Call a module-level function in a process of its own, for work that is slow or needs a heavy library.

        Kill the process that is returned to abandon the call.
        """
        process, command = QProcess(self), own_command(self.workspace.root, "_call")

        def report(status: int, ending: QProcess.ExitStatus) -> None:
            if ending == QProcess.ExitStatus.NormalExit:
                said = bytes(process.readAllStandardError().data()).decode("utf-8", "replace").strip()
                answer = Refusal(said) if status else pickle.loads(process.readAllStandardOutput().data())
                failed(str(answer)) if isinstance(answer, Refusal) else then(answer)
            process.deleteLater()

        process.finished.connect(report)
        process.start(command[0], command[1:])
        process.write(pickle.dumps((function, arguments)))
        process.closeWriteChannel()
        return process

    def with_checker(self, then: Callable[[], object]) -> None:
        """Go on at once if the checker's name is known; otherwise ask for it first."""
        if self.checker:
            then()
        else:
            self.ask_checker(then)

    def ask_checker(self, then: Callable[[], object] = lambda: None) -> None:
        dialog, name = Dialog(self._window, "Who is checking?", 26), line_edit("Your name", self.checker)
        name.setAccessibleName("Your name")
        why = Label("Every decision is stored under the name of the person who made it.", tone="muted", wrap=True)
        dialog.lay_out(why, name, verb="Continue", action=lambda: self.set_checker(name.text()))
        dialog.accepted.connect(then)
        dialog.open()

    def set_checker(self, name: str) -> None:
        self.checker = checker_name(name)
        remember(checker=self.checker)
        self.changed.emit()

    def pause_work(self) -> None:
        """For while the database is moved or replaced. `watch.resume` takes the work up again."""
        self.watch.pause()
        self.worker.restart()

    def close(self) -> None:
        self.watch.close()
        self.background.close()
        self.boards.stop()
        self.worker.stop()
        for process in self.findChildren(QProcess):
            if not process.waitForFinished(_PATIENCE_MS):
                process.kill()
                process.waitForFinished()

    def _keep_helpers_running(self) -> None:
        # They start on the first tick, so that they never compete with the window's first paint.
        self.worker.keep_running()
        self.boards.keep_running()

    def _warn_unless_known(self, message: str) -> None:
        if not self.watch.trouble:
            self.warned.emit(message)
