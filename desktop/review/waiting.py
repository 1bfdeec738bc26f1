"""Stores a decision at once, or says that it is waiting for the team's server."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from PySide6.QtCore import QObject, Signal

from desktop.context import Context
from ledger.errors import Refusal

_PATIENCE_SECONDS = 0.5

Outcome = str | Refusal | OSError


class Waiting(QObject):
    changed = Signal()

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self.is_waiting = False
        self._context = context
        self._thread = ThreadPoolExecutor(max_workers=1)  # of its own, so that no query stands before a decision

    def store(self, decision: Callable[[], str], then: Callable[[Outcome], object]) -> None:
        """`then` is given the decision's summary, or why it was not stored."""

        def outcome() -> Outcome:
            try:
                return decision()
            except (Refusal, OSError) as error:
                return error

        def end(late: Outcome) -> None:
            self._set_waiting(False)
            then(late)

        if not self._context.workspace.database.is_shared:
            then(outcome())
        elif wait([future := self._thread.submit(outcome)], _PATIENCE_SECONDS).done:
            then(future.result())
        else:
            self._set_waiting(True)
            self._context.work.change(future.result, end)

    def _set_waiting(self, waiting: bool) -> None:
        self.is_waiting = waiting
        self.changed.emit()
