"""The window's end of the scoring process: every board's present result, and calls that run there."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from PySide6.QtCore import QObject, QProcess, Signal

from desktop.processes import own_command
from ledger.worker.frames import Answer, Call, Failure, Progress, frame, take_messages

if TYPE_CHECKING:
    from core.engine.results import BoardResult, StoppedBoard

T = TypeVar("T")

_MOST_RESTARTS = 5
_PATIENCE_MS = 300_000
_DIED = "The scoring process stopped before it had finished. Check whether the work was done, and try again."
_GAVE_UP = "The scoring process keeps stopping. Close and reopen the workspace; the details are in its logs."


class _Waiting(NamedTuple):
    then: Callable[[Any], object]
    failed: Callable[[str], object]
    progress: Callable[[str, int, int], object] | None


class LiveBoards(QObject):
    changed = Signal()

    def __init__(self, root: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.results: list[BoardResult | StoppedBoard] | None = None  # None until they are first scored
        self._command = own_command(root, "_score")
        self._received = bytearray()
        self._numbers = count()
        self._waiting: dict[int, _Waiting] = {}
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

    def call(
        self,
        function: Callable[..., T],
        *arguments: object,
        then: Callable[[T], object],
        failed: Callable[[str], object],
        progress: Callable[[str, int, int], object] | None = None,
    ) -> None:
        """Run `function(scorer, *arguments)` in the scoring process. Calls run one at a time, in the order given.

        The function must be at module level, and its arguments and result must pickle. Whatever it passes to
        `scorer.progress(text, done, total)` reaches `progress`. The callbacks run on the window's thread.
        """
        if self._stopped:
            return
        if self.has_given_up:
            failed(_GAVE_UP)
            return
        number = next(self._numbers)
        request = frame(Call(number, function, arguments))
        self._waiting[number] = _Waiting(then, failed, progress)
        self.keep_running()
        self._process.write(request)

    def keep_running(self) -> None:
        if self._process.state() == QProcess.ProcessState.NotRunning and not (self._stopped or self.has_given_up):
            self._received.clear()
            self._process.start(self._command[0], self._command[1:])

    def stop(self) -> None:
        self._stopped = True
        if self._waiting:  # a call may be writing files, so it is left to finish
            self._waiting.clear()
            self._process.closeWriteChannel()
            self._process.waitForFinished(_PATIENCE_MS)
        self._process.kill()
        self._process.waitForFinished()

    def _receive(self) -> None:
        self._received += self._process.readAllStandardOutput().data()
        for message in take_messages(self._received):
            if not self._stopped:
                self._deliver(message)

    def _deliver(self, message: object) -> None:
        match message:
            case Answer(number, value):
                self._waiting.pop(number).then(value)
            case Failure(number, text):
                self._waiting.pop(number).failed(text)
            case Progress(int(number), text, done, total):
                if report := self._waiting[number].progress:
                    report(text, done, total)
            case _:
                self.results = cast("list[BoardResult | StoppedBoard]", message)
                self.changed.emit()

    def _did_not_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._died()

    def _died(self) -> None:
        self._deaths += 1
        unanswered, self._waiting = self._waiting, {}
        for waiting in unanswered.values():
            waiting.failed(_DIED)
