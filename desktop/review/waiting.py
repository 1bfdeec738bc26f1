"""Stores a decision at once, or says that it is waiting for the team's server."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from desktop.context import Context
from ledger.errors import Refusal

_PATIENCE_SECONDS = 0.5

Failure = Refusal | OSError
T = TypeVar("T")


class Waiting(QObject):
    changed = Signal()

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self.is_waiting = False
        self._context = context
        self._thread = ThreadPoolExecutor(max_workers=1)  # of its own, so that no query stands before a decision

    def store(
        self, decision: Callable[[], T], then: Callable[[T], object], failed: Callable[[Failure], object]
    ) -> None:
        def outcome() -> T | Failure:
            try:
                return decision()
            except (Refusal, OSError) as error:
                return error

        def end(found: T | Failure) -> None:
            if self.is_waiting:
                self._set_waiting(False)
            failed(found) if isinstance(found, Failure) else then(found)

        if not self._context.workspace.database.is_shared:
            end(outcome())
        elif wait([future := self._thread.submit(outcome)], _PATIENCE_SECONDS).done:
            end(future.result())
        else:
            self._set_waiting(True)
            self._context.work.change(future.result, end)

    def _set_waiting(self, waiting: bool) -> None:
        self.is_waiting = waiting
        self.changed.emit()
