"""The window's end of the scoring process: every board's present result, and calls that run there."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, QProcess, QTimer, Signal

from desktop.helper_start import start_helper
from desktop.processes import own_command
from ledger.worker.frames import AllScored, Call, Failure, Progress, Rescored, Returned, frame, take_messages

if TYPE_CHECKING:
    from core.engine.results import BoardResult, StoppedBoard

Progressed = Callable[[str, int, int], object]  # what is being done, how much of it, and of how much

_MOST_RESTARTS = 5
_PATIENCE_MS = 300_000
_DIED = "The scoring process stopped before it had finished. Check whether the work was done, and try again."
_GAVE_UP = "The scoring process keeps stopping. Close and reopen the workspace; the details are in its logs."


class Callbacks(NamedTuple):
    then: Callable[[Any], object]
    failed: Callable[[str], object]
    progress: Progressed | None
    topic: str | None  # None for a change


class LiveBoards(QObject):
    changed = Signal()  # `results` is current again, after a change to a file or the passing of time
    progressed = Signal(str, int, int)  # of the scoring that will end in `changed`
    gave_up = Signal(str)

    def __init__(self, root: Path, parent: QObject) -> None:
        super().__init__(parent)
        # The public view as of now, in brief: see `ledger.boards.overview.view.in_brief`. None until first scored.
        self.results: list[BoardResult | StoppedBoard] | None = None
        self._latest: dict[str, BoardResult | StoppedBoard] = {}
        self._command = own_command(root, "_score")
        self._received = bytearray()
        self._numbers = count()
        self._waiting: dict[int, Callbacks] = {}
        self._deaths = 0
        self._stopped = False
        self._process = QProcess(self)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self._process.readyReadStandardOutput.connect(self._receive)
        self._process.finished.connect(self._died)
        self._process.errorOccurred.connect(self._did_not_start)

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    @property
    def has_given_up(self) -> bool:
        return self._deaths > _MOST_RESTARTS

    def forget(self, topic: str) -> None:
        self._waiting = {number: waiting for number, waiting in self._waiting.items() if waiting.topic != topic}

    def keep_running(self) -> None:
        if self._process.state() == QProcess.ProcessState.NotRunning and not (self._stopped or self.has_given_up):
            self._received.clear()
            start_helper(self._process, self._command)

    def stop(self) -> None:
        self._stopped = True
        may_be_writing = any(waiting.topic is None for waiting in self._waiting.values())
        self._waiting.clear()
        if may_be_writing:
            self._process.closeWriteChannel()
            self._process.waitForFinished(_PATIENCE_MS)
        self._process.kill()
        self._process.waitForFinished()

    def request(self, function: Callable[..., object], arguments: tuple[object, ...], waiting: Callbacks) -> None:
        if self._stopped:
            return
        if self.has_given_up:
            waiting.failed(_GAVE_UP)
            return
        number = next(self._numbers)
        request = frame(Call(number, function, arguments, waiting.topic))
        self._waiting[number] = waiting
        self.keep_running()
        self._process.write(request)

    def _receive(self) -> None:
        self._received += self._process.readAllStandardOutput().data()
        try:
            for message in take_messages(self._received):
                if not self._stopped:
                    self._deliver(message)
        except Exception:
            QTimer.singleShot(0, self, self._receive)  # one callback's error must not strand the answers behind it
            raise

    def _deliver(self, message: object) -> None:
        match message:
            case Returned(number, value) if number in self._waiting:
                self._waiting.pop(number).then(value)
            case Failure(number, text) if number in self._waiting:
                self._waiting.pop(number).failed(text)
            case Progress(None, text, done, total):
                self.progressed.emit(text, done, total)
            case Progress(int(number), text, done, total) if number in self._waiting:
                if report := self._waiting[number].progress:
                    report(text, done, total)
            case Rescored(result):
                self._latest[result.board_id] = result
            case AllScored(board_ids):
                self._latest = {board_id: self._latest[board_id] for board_id in board_ids}
                self.results = list(self._latest.values())
                self.changed.emit()

    def _did_not_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._died()

    def _died(self) -> None:
        self._deaths += 1
        unanswered, self._waiting = self._waiting, {}
        for waiting in unanswered.values():
            waiting.failed(_DIED)
        if self.has_given_up and not self._stopped:
            self.gave_up.emit(_GAVE_UP)
