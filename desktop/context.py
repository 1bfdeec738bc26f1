"""What every screen is given: the workspace, the person at the desk, and ways to act and to report."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from desktop.live_boards import LiveBoards
from desktop.processes import WorkerProcess
from desktop.watch import DatabaseWatch
from desktop.widgets.controls import check_box, line_edit
from desktop.widgets.dialog import Dialog
from desktop.widgets.text import Label
from desktop.work import Runner
from ledger.errors import Refusal, explain
from ledger.recommendations.review.journal import checker_name, undo
from ledger.workspace.manifest import set_named
from ledger.workspace.preferences import read_preferences, remember
from ledger.workspace.workspace import Workspace


class Context(QObject):
    changed = Signal()  # the database or a plain file has changed: screens should look again
    told = Signal(str)
    cautioned = Signal(str)  # it was done, but not wholly
    warned = Signal(str)
    screen_wanted = Signal(str, object)  # a screen's name, and what it should show
    reopen_wanted = Signal(str)  # another database stands behind the workspace now; with what to tell the person

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self.workspace = workspace
        self.checker = read_preferences().checker
        self.boards = LiveBoards(workspace.root, self)
        self.work = Runner(workspace.root, self.boards, self.done, self._warn_unless_known, self)
        self.worker = WorkerProcess(workspace.root)
        self._window = window
        self.watch = DatabaseWatch(workspace, self)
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

    def undo_decision(self) -> None:
        self.with_checker(lambda: self.act(lambda: f"Undid: {undo(self.workspace, self.checker).summary}"))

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
        chosen = self.workspace.manifest.named_checkers
        named = check_box("Name me on the public site", self.checker in chosen)
        name.textEdited.connect(lambda text: named.setChecked(text.strip() in chosen))

        def take() -> None:
            self.set_checker(name.text())
            if named.isChecked() != (self.checker in chosen):
                set_named(self.workspace.root, self.checker, named.isChecked())

        dialog.lay_out(why, name, named, verb="Continue", action=take)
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
        self.work.close()
        self.worker.stop()

    def _keep_helpers_running(self) -> None:
        # They start on the first tick, so that they never compete with the window's first paint.
        self.worker.keep_running()
        self.boards.keep_running()

    def _warn_unless_known(self, message: str) -> None:
        if not self.watch.trouble:
            self.warned.emit(message)
