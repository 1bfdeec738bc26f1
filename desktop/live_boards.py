"""Every board's present result, kept current by the scoring process."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, QProcess, Signal

from desktop.processes import own_command
from ledger.worker.frames import take_messages

if TYPE_CHECKING:
    from core.engine.results import BoardResult, StoppedBoard


class LiveBoards(QObject):
    changed = Signal()

    def __init__(self, root: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.results: list[BoardResult | StoppedBoard] | None = None  # None until they are first scored
        self._command = own_command(root, "_score")
        self._received = bytearray()
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._receive)

    def keep_running(self) -> None:
        if self._process.state() == QProcess.ProcessState.NotRunning:
            self._received.clear()
            self._process.start(self._command[0], self._command[1:])

    def stop(self) -> None:
        self._process.kill()
        self._process.waitForFinished()

    def _receive(self) -> None:
        self._received += self._process.readAllStandardOutput().data()
        for message in take_messages(self._received):
            self.results = cast("list[BoardResult | StoppedBoard]", message)
            self.changed.emit()
