"""What waits until a proposal is painted: the notes beside it, and making the next page ready."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from desktop.context import Context
from desktop.review.page_pane import PagePane
from desktop.review.waiting import Waiting
from ledger.recommendations.pages.listing import current_capture
from ledger.recommendations.review.desk import Desk
from ledger.recommendations.review.hints import Hints
from ledger.recommendations.review.notices import PageNotices
from ledger.recommendations.review.side_notes import side_notes
from ledger.workspace.store.trouble import StoreTrouble

_QUIET_MS = 30


class QuietWork(QTimer):
    """Start it whenever the desk shows something else."""

    noted = Signal(object)  # the side notes of what is in view

    def __init__(self, context: Context, screen: QWidget, desk: Desk, page: PagePane, waiting: Waiting) -> None:
        super().__init__(screen, singleShot=True, interval=_QUIET_MS)
        self.notices = PageNotices()
        self._context, self._screen, self._desk, self._page, self._waiting = context, screen, desk, page, waiting
        self._hints = Hints(context.workspace)
        self._prepared: int | None = None  # a page
        self.timeout.connect(self._work)
        context.boards.changed.connect(self.start)

    def _work(self) -> None:
        if self._screen.isVisible() and not self._waiting.is_waiting:
            self._find_notes()
            if not self._context.watch.trouble:
                with suppress(StoreTrouble):  # only a head start
                    self._prepare_next_page()

    def _find_notes(self) -> None:
        sheet, item, text = self._desk.sheet, self._desk.item, self._page.view.text
        if sheet is None or text is None:
            return
        place, capture, boards = self._place(), (self._page.capture_id, text.document), self._context.boards.results
        self._context.work.query(
            lambda: side_notes(self._hints, sheet, item, capture, boards or []),
            lambda found: self.noted.emit(found) if place == self._place() else None,
            topic="side notes",
        )

    def _prepare_next_page(self) -> None:
        self._desk.read_ahead()
        if (page_id := self._desk.next_page_id) and page_id != self._prepared:
            self._prepared = page_id
            if capture_id := current_capture(self._context.workspace, page_id):
                ahead = partial(self.notices.of, capture_id, self._page.prepare(capture_id).document)
                self._context.work.query(ahead, lambda _: None, topic="notices")

    def _place(self) -> tuple[int, int | None]:
        return self._page.capture_id, self._desk.item.proposal.id if self._desk.item else None
