"""Choosing pages from a site's sitemap."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from core.text import counted
from desktop.context import Context
from desktop.theme import em
from desktop.widgets.controls import Choice, button, search_box, shortcut
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import STRETCH, row
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label
from desktop.work import apart
from ledger.errors import Refusal
from ledger.recommendations.pages.feeds import follow_sitemap
from ledger.recommendations.pages.lists import MAX_PAGES, PageList, Wanted
from ledger.recommendations.pages.sitemaps import Found, Search, SitemapEntry, look_at_sitemap

_AGES = {0: "Any date", 31: "The last month", 183: "The last 6 months", 365: "The last year", 730: "The last 2 years"}
_FOLLOWING = {
    "": "Do not follow this sitemap",
    "advice": "Follow it: add new pages that match and look like advice",
    "all": "Follow it: add all new pages that match",
}
_MOST_PROBLEMS_SHOWN = 3


class SitemapDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, url: str, add: Callable[[PageList], object]) -> None:
        super().__init__(parent, "Choose pages from the sitemap", 62)
        self._context, self._url, self._add = context, url, add
        self._found: Found | None = None
        self._ticked: set[str] = set()
        self.words = search_box("Words in the URL", self._filter)
        self.age = Choice(_AGES, "Changed within", self._filter)
        self.age.setMinimumWidth(em(12))
        columns = (
            Column[SitemapEntry]("Add", lambda page: "☑" if page.url in self._ticked else "☐", 3.5),
            Column[SitemapEntry]("Page", lambda page: page.url.partition("://")[2]),
            Column[SitemapEntry]("Looks like", lambda page: "Advice" if page.is_advice else "", 7),
            Column[SitemapEntry]("Changed", lambda page: page.date, 8),
        )
        self.table = Table("Pages in the sitemap", columns)
        self.table.setMinimumHeight(em(20))
        self.table.placeholder = "Reading the sitemap…"
        self.table.clicked.connect(self._tick)
        shortcut(self.table, "Space", lambda: self._tick(self.table.currentIndex()))
        self.count = Label(tone="muted", wrap=True)
        self.tick_advice = button("Tick likely advice", self._tick_advice)
        self.tick_all = button("Tick all shown", self._tick_all)
        self.follow = Choice(_FOLLOWING, "Follow the sitemap")
        self.follow.setMinimumWidth(em(34))
        self.lay_out(
            row((self.words, 1), self.age, gap=12),
            (self.table, 1),
            row((self.count, 1), self.tick_advice, self.tick_all),
            row(self.follow, STRETCH),
            verb="Add",
            action=self._take,
        )
        self.main_button.setEnabled(False)
        looking = apart(look_at_sitemap, context.workspace.root, url)
        context.work.query(looking, self._show, failed=self._show_failure, topic="sitemap")
        self.finished.connect(lambda: context.work.forget("sitemap"))

    @property
    def _search(self) -> Search:
        days = self.age.value()
        since = (datetime.now(UTC).date() - timedelta(days=days)).isoformat() if days else ""
        return Search(self.words.text(), since, advice_only=self.follow.value() != "all")

    def _show(self, found: Found) -> None:
        self._found = found
        self.table.placeholder = "No page matches these filters." if found.pages else "The sitemap has no new page."
        self.problem.show_text("\n".join(found.problems[:_MOST_PROBLEMS_SHOWN]), "warn")
        self.main_button.setEnabled(True)
        self._filter()

    def _show_failure(self, problem: str) -> None:
        self.table.placeholder = "The sitemap could not be read."
        self.table.viewport().update()
        self.problem.show_text(problem, "bad")

    def _filter(self) -> None:
        if self._found:
            shown = self._search.offered(self._found.pages)
            self.table.show_records(shown, [page.url for page in shown])
            self._show_ticks()

    def _tick(self, index: QModelIndex) -> None:
        if index.isValid():
            self._ticked ^= {self.table.records[index.row()].url}
            self._show_ticks()

    def _tick_advice(self) -> None:
        self._ticked |= {page.url for page in self.table.records if page.is_advice}
        self._show_ticks()

    def _tick_all(self) -> None:
        shown = {page.url for page in self.table.records}
        self._ticked = self._ticked - shown if shown <= self._ticked else self._ticked | shown
        self._show_ticks()

    def _show_ticks(self) -> None:
        if self._found is None:
            return
        shown = self.table.records
        showing = f"Showing {len(shown):,} of {len(self._found.pages):,}, likely advice first."
        self.count.setText(f"{showing} A URL can hide advice, so look at the rest. {self._found.left_out()}")
        are_all = bool(shown) and all(page.url in self._ticked for page in shown)
        self.tick_all.setText("Untick all shown" if are_all else "Tick all shown")
        self.main_button.setText(f"Add {counted(len(self._ticked), 'page')}" if self._ticked else "Add")
        self.table.viewport().update()

    def _take(self) -> None:
        pages = self._found.pages if self._found else []
        if not (self._ticked or self.follow.value()):
            raise Refusal("Tick at least one page, with a click or the space bar.")
        if len(self._ticked) > MAX_PAGES:
            raise Refusal(f"{len(self._ticked):,} pages are ticked; the limit is {MAX_PAGES:,} at a time.")
        if self.follow.value():
            unticked = (page.url for page in self._search.offered(pages) if page.url not in self._ticked)
            follow_sitemap(self._context.workspace, self._url, self._search, unticked)
            self._context.done("Following the sitemap")
        if self._ticked:
            self._add(PageList([Wanted(page.url) for page in pages if page.url in self._ticked]))
