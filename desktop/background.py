"""Runs slow queries and file work off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from ledger.errors import Refusal, explain

T = TypeVar("T")


class Background(QObject):
    """One thread, so work is done in the order given. Work that holds the interpreter long belongs in a process."""

    ended = Signal()  # before the outcome is handed on, whatever it is
    refused = Signal(str)
    _finished = Signal(object, object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(max_workers=1)
        self._latest: dict[object, Future[Any]] = {}
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_idle(self) -> bool:
        return not self._latest

    def run(
        self,
        work: Callable[[], T],
        then: Callable[[T], object],
        *,
        replaces: str | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """`then` runs on the window's thread. Of several calls with one `replaces`, only the last is answered."""
        if self._closed:
            return
        key = replaces or object()
        self.forget(key)
        future = self._latest[key] = self._pool.submit(work)
        future.add_done_callback(lambda done: self._finished.emit(key, done, then, failed or self.refused.emit))

    def forget(self, key: object) -> None:
        if outdated := self._latest.pop(key, None):
            outdated.cancel()

    def close(self) -> None:
        self._closed = True
        self._latest.clear()
        self._pool.shutdown()

    def _deliver(
        self, key: object, future: Future[Any], then: Callable[[Any], object], failed: Callable[[str], object]
    ) -> None:
        if self._latest.get(key) is not future:
            return
        del self._latest[key]
        self.ended.emit()
        if isinstance(owner := getattr(then, "__self__", None), QObject) and not isValid(owner):
            return  # the dialog that asked has closed
        try:
            then(future.result())
        except (Refusal, OSError) as error:
            failed(explain(error))
