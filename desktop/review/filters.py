"""Which pages the desk lists: the search, the view and the order; and what to say when there are none."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from core.text import counted
from desktop.context import Context
from desktop.theme import em
from desktop.widgets.controls import Choice, check_box, search_box
from ledger.recommendations.review.desk import Desk
from ledger.recommendations.review.queue import VIEW_WORDS, Filter, View, count_views
from ledger.recommendations.review.queue_reader import QueueReader
from ledger.workspace import tasks

_RETRY_MS = 500
_BRINGING_PROPOSALS = ("fetch", "read", "extract")  # kinds of task
_APART: tuple[View, ...] = ("parked", "second_checks", "disagreements")  # what "To check" does not hold
_NOTHING: dict[View, tuple[str, str]] = {
    "open": ("Nothing to check", "Add pages, and their proposals appear here."),
    "warned": ("No warnings", "No undecided proposal has a warning."),
    "changed": ("No changed rows", "When a row or its page's interest changes, it waits here."),
    "parked": ("Nothing is parked", "Press P on a proposal to set it aside for later."),
    "second_checks": ("No second checks for you", "A random share of your colleagues' decisions comes here, unmarked."),
    "disagreements": ("No disagreements", "Where a second checker decides differently, it is settled here."),
    "signed_off": ("No page is signed off", "Pages come here once someone has read them for missed rows."),
}


class _Counted(NamedTuple):
    state: object  # the database's revision, and for whom
    counts: dict[View, int]
    is_reading: bool


class ViewChoice(Choice[View]):
    recounted = Signal()

    def __init__(self, context: Context, chosen: Callable[[], object]) -> None:
        super().__init__(VIEW_WORDS, "View", chosen)
        self._context = context
        self._counted = _Counted(None, {}, is_reading=False)
        self.setMinimumWidth(em(13))

    @property
    def is_reading(self) -> bool:
        return self._counted.is_reading

    def recount(self) -> None:
        workspace, checker, last = self._context.workspace, self._context.checker, self._counted

        def count() -> _Counted:
            if (state := (workspace.database.revision(), checker)) == last.state:
                return last
            is_reading = not tasks.outstanding(workspace.database).keys().isdisjoint(_BRINGING_PROPOSALS)
            return _Counted(state, count_views(workspace, checker), is_reading)

        self._context.work.query(count, self._take, topic="views")

    def show_count(self, view: View, count: int) -> None:
        if view != "open":  # the screen's summary gives that one
            self._counted.counts[view] = count
            self.setItemText(list(VIEW_WORDS).index(view), self._words(view))

    def waiting_apart(self) -> list[str]:
        return [self._words(view) for view in _APART if self._counted.counts.get(view)]

    def showPopup(self) -> None:
        self.recount()
        super().showPopup()

    def _take(self, found: _Counted) -> None:
        self._counted = found
        for view, count in found.counts.items():
            self.show_count(view, count)
        self.recounted.emit()

    def _words(self, view: View) -> str:
        count = self._counted.counts.get(view)
        return f"{VIEW_WORDS[view]} ({count:,})" if count else VIEW_WORDS[view]


class Filters(QObject):
    fell_behind = Signal()

    def __init__(
        self, context: Context, parent: QObject, desk: Desk, is_held: Callable[[], bool], show: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self._context, self._desk, self._is_held, self._show = context, desk, is_held, show
        self._is_shared = context.workspace.database.is_shared
        # The usual list has a reader of its own, so that coming back from a search only catches up.
        self._usual_reader, self._other_reader = QueueReader(context.workspace), QueueReader(context.workspace)
        self.search = search_box("Search  /", self._list_pages)
        self.search.setFixedWidth(em(9))
        self.view = ViewChoice(context, self.refresh)
        self.riskiest_first = check_box("Riskiest first", toggled=self.refresh)
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self.fell_behind)

    def refresh(self) -> None:
        self._list_pages()
        self.view.recount()

    def catch_up(self) -> None:
        self._list_pages(catching_up=True)
        # On a server, not for every colleague's decision: when the list is opened.
        if not self._is_shared or (self.view.is_reading and self._desk.sheet is None):
            self.view.recount()

    def next_view(self) -> None:
        self.view.setCurrentIndex((self.view.currentIndex() + 1) % self.view.count())
        self.refresh()

    def summarise(self) -> str:
        """How much is listed. The view's own count follows."""
        desk = self._desk
        total, pages = sum(desk.counts.values()), counted(len(desk.order), "page")
        if not desk.wanted.search:
            self.view.show_count(desk.wanted.view, total)
        return pages if desk.wanted.view == "signed_off" else f"{total:,} to check on {pages}" if desk.order else ""

    def why_empty(self) -> tuple[str, str]:
        """A heading, and advice."""
        wanted = self._desk.wanted
        if wanted.search:
            return "No match", "Try fewer words, or another view."
        if wanted.view == "open" and self.view.is_reading:
            return "Reading the pages…", "Their proposals appear here as they come."
        heading, advice = _NOTHING[wanted.view]
        if wanted.view == "open" and (waiting := self.view.waiting_apart()):
            return heading, f"Still waiting: {', '.join(waiting)}. V goes to the next view."
        return heading, advice

    def _list_pages(self, *, catching_up: bool = False) -> None:
        if self._is_held():
            return
        wanted = Filter(self._context.checker, self.view.value(), self.search.text(), self.riskiest_first.isChecked())
        reader = self._usual_reader if wanted.view == "open" and not wanted.words else self._other_reader
        # On a server, catching up may put new pages off for a while, which suits only a list that nobody asked for.
        read = reader.catch_up if catching_up or not self._is_shared else reader.read
        self._desk.expect_pages()
        self._context.work.query(partial(read, wanted), partial(self._take, reader, wanted), topic="queue")

    def _take(self, reader: QueueReader, wanted: Filter, pages: dict[int, int]) -> None:
        if reader.is_behind:
            self._retry.start()
        if not self._is_held():
            self._desk.take_pages(wanted, pages)
            self._show()  # not by a signal, which would lose the database's trouble on the way
