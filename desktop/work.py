"""The two ways in which the window has work done off its own thread: a query, and a change.

Work is a plain function, which runs in a thread. `on_boards` and `apart` say that it runs in another process.
"""

import pickle
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, overload

from PySide6.QtCore import QObject, QProcess

from desktop.background import Background
from desktop.helper_start import start_helper
from desktop.live_boards import Callbacks, LiveBoards, Progressed
from desktop.processes import own_command
from ledger.errors import Refusal

if TYPE_CHECKING:
    from ledger.boards.scoring import BoardWorkspace

T = TypeVar("T")
P = ParamSpec("P")

_PATIENCE_MS = 10_000
_DIED = "The work stopped before it had finished. Try again."


@dataclass(frozen=True)
class Elsewhere(Generic[T]):
    """A call of a module-level function, whose arguments and result must pickle."""

    function: Callable[..., Any]
    arguments: tuple[object, ...]
    needs_boards: bool


Work = Callable[[], T] | Elsewhere[T]
Failed = Callable[[str], object]


@overload
def on_boards(
    function: Callable[Concatenate["BoardWorkspace", P], Generator[None, None, T]],
    *arguments: P.args,
    **keywords: P.kwargs,
) -> Elsewhere[T]: ...
@overload
def on_boards(
    function: Callable[Concatenate["BoardWorkspace", P], T], *arguments: P.args, **keywords: P.kwargs
) -> Elsewhere[T]: ...
def on_boards(function: Callable[..., Any], *arguments: object, **keywords: object) -> Elsewhere[Any]:
    """In the scoring process, which has the boards' files open. Other work goes between a generator's steps."""
    return Elsewhere(partial(function, **keywords), arguments, needs_boards=True)


def apart(function: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> Elsewhere[T]:
    """In a process of its own, for what waits on a model or loads a heavy library."""
    return Elsewhere(partial(function, **keywords), arguments, needs_boards=False)


class Runner(QObject):
    """Every callback runs on the window's thread. `failed` is given the cause in words."""

    def __init__(self, root: Path, boards: LiveBoards, report: Failed, warn: Failed, parent: QObject) -> None:
        super().__init__(parent)
        self._root, self._boards, self._report, self._warn = root, boards, report, warn
        self._thread = Background(self)
        self._processes: dict[str, QProcess] = {}  # of queries, by topic
        self._numbers = count()

    @property
    def is_idle(self) -> bool:
        """Of the thread alone."""
        return self._thread.is_idle

    def query(
        self,
        work: Work[T],
        then: Callable[[T], object],
        *,
        topic: str | None = None,
        failed: Failed | None = None,
        progress: Progressed | None = None,
    ) -> None:
        """Work that nobody need wait for. Only the last on a topic is answered, and closing drops it."""
        topic = topic or f"query {next(self._numbers)}"
        self.forget(topic)
        self._run(work, Callbacks(then, failed or self._warn, progress, topic))

    def change(
        self,
        work: Work[T],
        then: Callable[[T], object] | None = None,
        *,
        failed: Failed | None = None,
        progress: Progressed | None = None,
    ) -> None:
        """Work that writes. Closing waits for it. With no `then`, its summary is shown and the screens look again."""
        self._run(work, Callbacks(then or self._report, failed or self._warn, progress, None))

    def forget(self, topic: str) -> None:
        self._thread.forget(topic)
        self._boards.forget(topic)
        if process := self._processes.pop(topic, None):
            process.kill()

    def close(self) -> None:
        self._thread.close()
        self._boards.stop()
        for topic in list(self._processes):
            self.forget(topic)
        for process in self.findChildren(QProcess):
            if not process.waitForFinished(_PATIENCE_MS):
                process.kill()
                process.waitForFinished()

    def _run(self, work: Work[T], waiting: Callbacks) -> None:
        if not isinstance(work, Elsewhere):
            self._thread.run(work, waiting.then, replaces=waiting.topic, failed=waiting.failed)
        elif work.needs_boards:
            self._boards.request(work.function, work.arguments, waiting)
        else:
            self._start_process(work, waiting)

    def _start_process(self, work: Elsewhere[T], waiting: Callbacks) -> None:
        process, command = QProcess(self), own_command(self._root, "_call")

        def report(status: int, ending: QProcess.ExitStatus) -> None:
            is_wanted = waiting.topic is None or self._processes.get(waiting.topic) is process
            if is_wanted:
                self._processes.pop(waiting.topic or "", None)
            if is_wanted and ending == QProcess.ExitStatus.CrashExit:
                waiting.failed(_DIED)
            elif is_wanted:
                said = bytes(process.readAllStandardError().data()).decode("utf-8", "replace").strip()
                answer = Refusal(said) if status else pickle.loads(process.readAllStandardOutput().data())
                waiting.failed(str(answer)) if isinstance(answer, Refusal) else waiting.then(answer)
            process.deleteLater()

        if waiting.topic:
            self._processes[waiting.topic] = process
        process.finished.connect(report)
        start_helper(process, command)
        process.write(pickle.dumps((work.function, work.arguments)))
        process.closeWriteChannel()
