"""On a shared database, holds the open page for as long as the checker is at work on it."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from desktop.context import Context
from desktop.review.waiting import Waiting
from ledger.recommendations.review.desk import Desk
from ledger.recommendations.review.leases import LEASE, lease_first_free, release
from ledger.workspace.store.trouble import StoreTrouble

_AWAY_MS = 10 * 60 * 1000  # with no move for this long, the page goes back to the team


class Presence(QObject):
    def __init__(
        self, context: Context, screen: QWidget, desk: Desk, waiting: Waiting, refresh: Callable[[], object]
    ) -> None:
        super().__init__(screen)
        self._context, self._desk, self._waiting, self._refresh = context, desk, waiting, refresh
        self._last_move = QElapsedTimer()
        self._place: tuple[int, int | None] | None = None
        self._timer = QTimer(self, interval=int(LEASE.total_seconds() * 1000 / 4))
        self._timer.timeout.connect(self._renew)
        screen.installEventFilter(self)

    def eventFilter(self, _screen: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._last_move.start()
            self._timer.start()
            self._renew()
        elif event.type() == QEvent.Type.Hide:
            self._timer.stop()
            if not self._context.watch.trouble:
                self._context.work.change(self._release, lambda _: None)
        return False

    def _renew(self) -> None:
        sheet, item = self._desk.sheet, self._desk.item
        place = (sheet.page.id, item.proposal.id if item else None) if sheet else None
        if place != self._place:
            self._place = place
            self._last_move.start()
        if self._context.watch.trouble or self._waiting.is_waiting:
            return
        if sheet and self._last_move.elapsed() < _AWAY_MS:
            with suppress(StoreTrouble):  # the window says so
                lease_first_free(self._context.workspace, [sheet.page.id], self._context.checker)
        self._refresh()  # a colleague's lease lapses without a write, so nothing else would show it

    def _release(self) -> None:
        with suppress(StoreTrouble):  # then it lapses
            release(self._context.workspace)
