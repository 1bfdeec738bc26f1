"""Notices others' changes to the database, its loss and its return, without ever holding up the window."""

from PySide6.QtCore import QObject, QTimer, Signal

from desktop.background import Background
from ledger.errors import Refusal, explain
from ledger.workspace.store.trouble import Damaged, Unreachable
from ledger.workspace.workspace import Workspace

_POLL_MS = 300
_SHARED_POLL_MS = 600  # every colleague's decision makes every window look again, all on one server
_OFFLINE = (
    "There is no connection to the team's database. Nothing can be stored until it is back, "
    "and what you have typed stays. Work goes on by itself then."
)


class DatabaseWatch(QObject):
    ticked = Signal()
    changed = Signal()
    trouble_changed = Signal()
    damaged = Signal(str)

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.trouble = ""
        self._workspace = workspace
        self._background = Background(self)
        self._seen = self._look()
        self._is_checked = False
        self._timer = QTimer(self, interval=_SHARED_POLL_MS if workspace.database.is_shared else _POLL_MS)
        self._timer.timeout.connect(self._tick)

    def resume(self) -> None:
        self._timer.start()

    def pause(self) -> None:
        self._timer.stop()

    def close(self) -> None:
        self.pause()
        self._background.close()

    def _tick(self) -> None:
        self.ticked.emit()
        if self._background.is_idle:
            whole, self._is_checked = not self._is_checked, True
            self._background.run(lambda: self._look(check_whole=whole), self._compare)

    def _look(self, *, check_whole: bool = False) -> object:
        workspace, database = self._workspace, self._workspace.database
        try:
            if check_whole:  # once, and not before the window is up: it reads the whole file
                database.check()
            return database.revision() - database.own_revisions, workspace.permissions, workspace.manifest
        except Refusal as trouble:
            return trouble

    def _compare(self, found: object) -> None:
        if isinstance(found, Damaged):
            self.pause()
            self.damaged.emit(found.cause)
            return
        trouble = _OFFLINE if isinstance(found, Unreachable) else explain(found) if isinstance(found, Refusal) else ""
        seen, self._seen = self._seen, found
        if trouble != self.trouble:
            self.trouble = trouble
            self.trouble_changed.emit()
        if found != seen and not trouble:
            self.changed.emit()
