"""Every page, how far it has come, and what went wrong; and the feeds that bring more."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from core.engine.names import source_name
from core.text import counted
from desktop.context import Context
from desktop.pages.adding import Adding
from desktop.pages.batch import read_pages
from desktop.review.runs import show_runs
from desktop.screen import Screen
from desktop.sources.words import RIGHTS_WORDS
from desktop.theme import Tone, em
from desktop.widgets.controls import Choice, button, check_box, search_box, shortcut
from desktop.widgets.dialog import Dialog
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, Card, column, form, panel, row
from desktop.widgets.tables import Column, Paged, Table
from desktop.widgets.text import Label, Line, Notice, local_time
from ledger.recommendations.pages.feeds import list_feeds, unfollow_feed
from ledger.recommendations.pages.listing import STATUS_WORDS, count_by_status, count_proposals, list_pages, page_ids
from ledger.recommendations.pages.lists import PageList
from ledger.recommendations.pages.refresh import request_feeds, request_refresh
from ledger.recommendations.review.moves import move_pages
from ledger.recommendations.review.removing import count_rows_on, remove_pages
from ledger.workspace import tasks
from ledger.workspace.store.tables import Feed, Page


class Listed(NamedTuple):
    page: Page
    source: str
    undecided: int


class _Outline(NamedTuple):
    ids: list[int]
    by_status: dict[str, int]
    feeds: list[Feed]
    has_problems: bool
    being_read: int


_STATUS_TONES: dict[str, Tone] = {"queued": "muted", "incomplete": "warn", "failed": "bad"}
_COLUMNS = (
    Column[Listed]("Status", lambda p: _status(p.page), 8.5, lambda p: _STATUS_TONES.get(p.page.status, "plain")),
    Column[Listed]("Page", lambda p: p.page.title or p.page.url),
    Column[Listed]("Problem", lambda p: p.page.problem or "", tone=lambda _: "warn"),
    Column[Listed]("Source", lambda p: p.source, 15),
    Column[Listed]("To check", lambda p: str(p.undecided or ""), 6, numeric=True),
    Column[Listed]("Fetched", lambda p: "Saved copy" if p.page.saved else _when(p.page.fetched_at), 10.5),
)
_FEED_COLUMNS = (
    Column[Feed]("Feed", lambda feed: _feed_name(feed)),
    Column[Feed]("Problem", lambda feed: feed.problem or "", tone=lambda _: "warn"),
    Column[Feed]("Last read", lambda feed: _when(feed.checked_at), 10.5),
)


class PagesScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Pages")
        self.adding = Adding(context, self)
        self.search = search_box("Search pages", self.refresh)
        self.search.setFixedWidth(em(16))
        self.problems_only = check_box("Only with a problem", toggled=self.refresh)
        self.table = Table("Pages", _COLUMNS, many=True)
        self.feeds = Table("Feeds", _FEED_COLUMNS)
        self.feeds.setFixedHeight(em(7.5))
        self.read_waiting = button("", lambda: read_pages(context, self), "primary")
        self.refresh_all = button("Refresh all", lambda: context.act(self._refresh_all))
        self.address, self.facts, self.problem = Line(), Line(tone="muted"), Notice()
        self.review = button("Review", self._review)
        self.fetch_again = button("Fetch again", lambda: context.act(self._fetch_selected))
        self.read_again = button("Read again", lambda: read_pages(context, self, self._selected_ids()))
        self.source = button("Source…", lambda: context.with_checker(self._ask_source))
        self.remove = button("Remove", lambda: context.with_checker(self._remove))
        about, runs = column(self.address, self.facts, gap=2), button("Runs", self._show_runs)
        self._details = Card(
            row((about, 1), self.review, runs, self.source, self.fetch_again, self.read_again, self.remove),
            self.problem,
            margin=12,
        )
        stop = button("Stop following", lambda: context.act(self._unfollow), "quiet")
        self._feeds_panel = panel(column(row(Label("Feeds", "strong"), STRETCH, stop), self.feeds, gap=2))
        filters = row(self.search, self.problems_only, STRETCH, self.read_waiting, self.refresh_all, gap=12)
        self.body = OrEmpty(
            panel(column(filters, (self.table, 1), self._details)), button("Add pages…", self.adding.ask, "primary")
        )
        tools = (
            button("Find in a sitemap…", self.adding.ask_sitemap),
            button("Follow a feed…", self.adding.ask_feed),
            button("Add pages…", self.adding.ask, "primary"),
        )
        self.lay_out((self.body, 1), self._feeds_panel, tools=tools)
        self._feeds_panel.hide()
        self.setFocusProxy(self.table)
        self.table.moved.connect(self._show_details)
        self.table.activated.connect(lambda: self._review())
        shortcut(self, "Ctrl+N", self.adding.ask)
        shortcut(self, "Ctrl+F", self.search.setFocus)
        shortcut(self, "Ctrl+V", lambda: self.adding.take_mime(QApplication.clipboard().mimeData()))
        shortcut(self, "Ctrl+R", self.read_waiting.click)
        shortcut(self.table, "Delete", self.remove.click)
        shortcut(self, "F5", self.refresh_all.click)

    def refresh(self) -> None:
        workspace, search, problems_only = self.workspace, self.search.text(), self.problems_only.isChecked()

        def outline() -> _Outline:
            return _Outline(
                page_ids(workspace, problems_only=problems_only, search=search),
                count_by_status(workspace),
                list_feeds(workspace),
                has_problems=bool(page_ids(workspace, problems_only=True)),
                being_read=tasks.outstanding(workspace.database).get("extract", 0),
            )

        self.context.work.query(outline, self._show, topic="pages")

    def reveal(self, subject: object) -> None:
        """A page's id, or pages to add, as dropped or listed."""
        if isinstance(subject, int):
            self.search.setText(list_pages(self.workspace, [subject])[0].url)
        elif isinstance(subject, QMimeData):
            self.adding.take_mime(subject)
        elif isinstance(subject, PageList):
            self.adding.take(subject)

    def undo(self) -> None:
        self.context.undo_decision()

    def _show(self, outline: _Outline) -> None:
        ids, by_status, feeds, has_problems, being_read = outline
        self.table.setColumnHidden([each.title for each in _COLUMNS].index("Problem"), not has_problems)
        self.feeds.show_records(feeds, [feed.id for feed in feeds])
        self._feeds_panel.setVisible(bool(feeds))
        counts = (
            f"{by_status[status]:,} {words.lower()}" for status, words in STATUS_WORDS.items() if status in by_status
        )
        self.summary.setText("  ·  ".join(counts))
        waiting = by_status.get("fetched", 0) + by_status.get("incomplete", 0)
        self.read_waiting.setText(f"Read {counted(waiting, 'unread page')}")
        self.read_waiting.setEnabled(waiting > 0)
        self.read_waiting.setVisible(waiting > being_read)
        self.table.show_records(Paged(ids, self._load), ids)
        self._show_details()
        advice = "Paste URLs with Ctrl+V, or drop links, lists, saved pages, PDFs or transcripts on this window."
        self.body.show_unless_empty(by_status, "No pages yet", advice)

    def _load(self, ids: Sequence[int]) -> dict[int, Listed]:
        undecided = count_proposals(self.workspace, ids)
        names = {each.id: source_name(each) for each in self.workspace.permissions.listed_sources}
        return {
            page.id: Listed(page, names.get(page.source or "", page.source or ""), undecided.get(page.id, 0))
            for page in list_pages(self.workspace, ids)
        }

    def _show_details(self) -> None:
        listed = self.table.current()
        self._details.setVisible(listed is not None)
        if listed is None:
            return
        page = listed.page
        self.address.setText(page.url)
        byline = [f"By {page.reviewer}"] if page.reviewer else []
        facts = [*byline, page.date, *(signal["text"] for signal in page.signals)]
        self.facts.setText("  ·  ".join(filter(None, facts)))
        self.problem.show_text(page.problem or "")
        self.review.setEnabled(page.capture_id is not None)
        self.read_again.setEnabled(page.capture_id is not None)

    def _selected_ids(self) -> list[int]:
        return [each.page.id for each in self.table.selected()]

    def _review(self) -> None:
        if (listed := self.table.current()) and listed.page.capture_id:
            self.context.screen_wanted.emit("Review", listed.page.id)

    def _ask_source(self) -> None:
        ids, register = self._selected_ids(), self.workspace.permissions.sources
        if not (ids and register):
            return
        dialog = Dialog(self, f"Move {counted(len(ids), 'page')} to another source")
        source = Choice({key: f"{each.name or key} ({RIGHTS_WORDS[each.status]})" for key, each in register.items()})
        source.set_value(self.table.selected()[0].page.source or "")
        why = "A page has the rights of the strictest source that it came through. From now on it has this one's."
        dialog.lay_out(
            form({"Source": source}),
            Label(why, "small", "muted", wrap=True),
            verb="Move",
            action=lambda: self.context.done(move_pages(self.workspace, ids, source.value(), self.context.checker)),
        )
        dialog.open()

    def _remove(self) -> None:
        if not (ids := self._selected_ids()):
            return
        rows = count_rows_on(self.workspace, ids)

        def remove() -> str:
            return f"{remove_pages(self.workspace, ids, self.context.checker, with_rows=rows > 0)}. Ctrl+Z undoes it."

        if not rows:
            self.context.act(remove)
            return
        dialog = Dialog(self, f"Withdraw {counted(rows, 'row')} too?")
        whose = "this page" if len(ids) == 1 else "these pages"
        why = f"The ledger has {counted(rows, 'row')} from {whose}. A row cannot stay there without its page."
        dialog.lay_out(Label(why, wrap=True), verb="Remove and withdraw", action=lambda: self.context.done(remove()))
        dialog.open()

    def _show_runs(self) -> None:
        if listed := self.table.current():
            show_runs(self.context, self, listed.page.id)

    def _fetch_selected(self) -> str:
        queued = request_refresh(self.workspace, page_ids=self._selected_ids(), saved_too=True, then_extract=True)
        return f"Fetching {counted(len(queued), 'page')}"

    def _refresh_all(self) -> None:
        def request() -> str:
            request_feeds(self.workspace, then_extract=True)
            queued = counted(len(request_refresh(self.workspace, then_extract=True)), "page")
            return f"Refreshing {queued}; saved copies are skipped. Rows that changed will wait in Review."

        self.context.work.change(request)

    def _unfollow(self) -> str:
        if feed := self.feeds.current():
            unfollow_feed(self.workspace, feed.id)
        return "Stopped following the feed. Its pages stay."


def _status(page: Page) -> str:
    if page.status == "queued" and page.problem:
        return "Not fetched"
    return "✓ Signed off" if page.signed_off_by and page.status == "extracted" else STATUS_WORDS[page.status]


def _feed_name(feed: Feed) -> str:
    words, since = feed.search.get("words"), feed.search.get("since")
    return "  ·  ".join(filter(None, (feed.title or feed.url, words and f"“{words}”", since and f"since {since}")))


def _when(instant: datetime | None) -> str:
    return local_time(instant) if instant else ""
