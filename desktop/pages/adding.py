"""The way in for pages: pasted or dropped, then whatever must be asked, then added."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

from core.text import counted
from desktop.context import Context
from desktop.pages.sitemap import SitemapDialog
from desktop.sources.allow_sheet import AllowSheet
from desktop.theme import em
from desktop.widgets.controls import button, line_edit
from desktop.widgets.dialog import Dialog, choose_files
from desktop.widgets.layout import STRETCH, column, row, scrolling
from desktop.widgets.text import Label, Line, first_lines
from ledger.errors import Refusal
from ledger.recommendations.pages.add import Added, add_pages
from ledger.recommendations.pages.dropped import SAVED_SUFFIXES, gather, new_sites
from ledger.recommendations.pages.feeds import follow_feed
from ledger.recommendations.pages.lists import PageList, Wanted, parse_list

_KINDS = f"Pages and lists ({' '.join(f'*{ending}' for ending in SAVED_SUFFIXES)} *.txt *.csv *.tsv);;All files (*)"
_MOST_PROBLEMS_SHOWN = 6


class Adding:
    def __init__(self, context: Context, parent: QWidget) -> None:
        self._context, self._parent, self._workspace = context, parent, context.workspace

    def ask(self) -> None:
        dialog = Dialog(self._parent, "Add pages", 46)
        text = QPlainTextEdit(tabChangesFocus=True, placeholderText="https://…  One URL a line")
        text.setAccessibleName("URLs")

        def add_typed() -> None:
            listed = parse_list(text.toPlainText(), Path.cwd())
            if listed.problems or not listed.pages:
                raise Refusal(first_lines(listed.problems, _MOST_PROBLEMS_SHOWN) or "Paste or type at least one URL.")
            self.take(listed)

        def choose() -> None:
            dialog.reject()
            choose_files(
                self._parent, "Saved pages or lists", lambda names: self.take_files(list(map(Path, names))), _KINDS
            )

        files = Label("Lists, saved pages, PDFs and transcripts can be dropped on the window.", tone="muted", wrap=True)
        dialog.lay_out(text, row((files, 1), button("Choose files…", choose)), verb="Add  Ctrl+Enter", action=add_typed)
        dialog.open()

    def ask_feed(self) -> None:
        dialog, url = Dialog(self._parent, "Follow a feed"), line_edit("https://example.org/feed.xml")
        url.setAccessibleName("The feed's URL")
        about = Label(
            "The pages that an RSS or Atom feed lists are added and read, now and as new ones appear.", wrap=True
        )

        def follow() -> None:
            if not new_sites(self._workspace.permissions, [url.text()]):
                self._follow(url.text())  # a refusal stays in this dialog
            else:
                address = url.text()
                self._once_allowed([address], lambda: self._context.attempt(lambda: self._follow(address)))

        dialog.lay_out(about, url, verb="Follow", action=follow)
        dialog.open()

    def ask_sitemap(self) -> None:
        dialog, url = Dialog(self._parent, "Find pages in a sitemap"), line_edit("https://example.org/sitemap.xml")
        url.setAccessibleName("The sitemap's URL")
        about = Label("Give a site's sitemap, or its home page. You then tick the pages to add.", wrap=True)

        def look() -> None:
            if not (address := url.text().strip()):
                raise Refusal("Paste or type a URL.")
            self._once_allowed([address], lambda: SitemapDialog(self._context, self._parent, address, self.take).open())

        dialog.lay_out(about, url, verb="Look", action=look)
        dialog.open()

    def take_mime(self, data: QMimeData | None) -> None:
        if data is None:
            return
        if files := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.take_files(files)
        else:
            text = "\n".join(bytes(url.toEncoded().data()).decode() for url in data.urls()) or data.text()
            self._context.work.query(lambda: parse_list(text, Path.cwd()), self.take)

    def take_files(self, files: list[Path]) -> None:
        self._context.work.query(lambda: gather(files), self.take)

    def take(self, listed: PageList) -> None:
        if not listed.pages:
            self._context.warned.emit(first_lines(listed.problems, _MOST_PROBLEMS_SHOWN) or "There was no URL in that.")
        elif listed.guessed:
            self._confirm_urls(listed)
        else:
            self._once_allowed([page.url for page in listed.pages], lambda: self._add(listed))

    def _confirm_urls(self, listed: PageList) -> None:
        dialog, grid = Dialog(self._parent, "Where did these files come from?", 60), QGridLayout()
        fields = {page: line_edit("https://…", page.url) for page in listed.guessed}
        for position, (page, field) in enumerate(fields.items()):
            name = Line(page.file.name if page.file else "")
            field.setAccessibleName(f"URL of {name.text()}")
            field.home(False)
            grid.addWidget(name, position, 0)
            grid.addWidget(field, position, 1)
        grid.setColumnStretch(0, 2)  # a line that can be shortened asks for no width of its own
        grid.setColumnStretch(1, 3)
        table = scrolling(column(grid, STRETCH))
        table.setMinimumHeight(em(2.6 * min(len(fields), 10)))
        about = "Rows link to these addresses. Check those that were found in the files. A file with none is skipped."
        dialog.lay_out(Label(about, tone="muted", wrap=True), (table, 1), verb="Continue", action=lambda: None)

        def go_on() -> None:
            pages = [
                Wanted(fields[page].text().strip(), page.file) if page in fields else page for page in listed.pages
            ]
            skipped = [f"{page.file.name} was skipped: it has no URL." for page in pages if page.file and not page.url]
            self.take(PageList([page for page in pages if page.url], [*listed.problems, *skipped]))

        dialog.accepted.connect(go_on)
        dialog.open()
        next((field for field in fields.values() if not field.text()), dialog.main_button).setFocus()

    def _once_allowed(self, urls: list[str], then: Callable[[], object]) -> None:
        if sites := new_sites(self._workspace.permissions, urls):
            sheet = AllowSheet(self._context, self._parent, sites)
            sheet.accepted.connect(then)
            sheet.open()
        else:
            then()

    def _add(self, listed: PageList) -> None:
        self._context.told.emit(f"Adding {counted(len(listed.pages), 'page')}…")
        self._context.work.change(
            lambda: add_pages(self._workspace, listed.pages, then_extract=True),
            lambda added: self._report(added, listed.problems),
        )

    def _report(self, added: Added, earlier: list[str]) -> None:
        self._context.done(added.summary(len(added.page_ids)))
        problems = [*earlier, *added.problems, *(f"{page.url} is not on the allowlist." for page in added.not_allowed)]
        if problems:
            (self._context.cautioned if added.page_ids else self._context.warned).emit(
                first_lines(problems, _MOST_PROBLEMS_SHOWN)
            )

    def _follow(self, url: str) -> None:
        follow_feed(self._workspace, url, then_extract=True)
        self._context.done("Following the feed")
