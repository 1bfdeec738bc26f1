"""The middle of the desk: what is known of the page, above the page itself."""

from collections.abc import Callable

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from core.text import counted
from desktop.review.looks import PUBLICATION_TONES, mark_for
from desktop.review.page_text import PageText
from desktop.review.page_view import Mark, PageView
from desktop.widgets.controls import button, line_edit, shortcut
from desktop.widgets.layout import column, row
from desktop.widgets.text import Chip, Line, Notice, set_tooltip
from ledger.recommendations.pages.listing import read_document
from ledger.recommendations.pages.rights import PUBLICATION_MEANINGS, PUBLICATION_WORDS
from ledger.recommendations.parsing.document import Span
from ledger.recommendations.review.sheet import Item, Sheet
from ledger.workspace.store.tables import Quote
from ledger.workspace.workspace import Workspace

_TEXTS_KEPT = 4


def span_of(quote: Quote) -> Span:
    return Span(quote["block"], quote["start"], quote["end"])


class PagePane(QWidget):
    def __init__(self, workspace: Workspace, leave: Callable[[], object]) -> None:
        super().__init__()
        self._workspace = workspace
        self._texts: dict[int, PageText] = {}
        self._address = ""
        self.capture_id = 0
        self.view = PageView()
        self.address = Line(size="small", tone="muted")
        self.publication = Chip()
        self.problem = Notice()
        self.finder = line_edit("Find in the page. Enter: next. Esc: keep it selected.")
        self.finder.setAccessibleName("Find in the page")
        self.finder.hide()
        self.finder.textEdited.connect(lambda text: self.view.find_next(text, from_selection_start=True))
        self.finder.returnPressed.connect(lambda: self.view.find_next(self.finder.text()))
        original = button("Open original", lambda: QDesktopServices.openUrl(QUrl(self._address)), "quiet")
        facts = row(self.publication, (self.address, 1), original)
        self.set_aside = button("", self.toggle_set_aside, "quiet")
        set_tooltip(
            self.set_aside, "Menus, adverts, comments and the like. No reader saw them; you can add a row from them."
        )
        self.view.textChanged.connect(self._label_set_aside)
        self.setLayout(column(facts, self.problem, self.finder, (self.view, 1), self.set_aside, gap=6))
        self._leave = leave
        self.escape = shortcut(self, "Esc", self._close_finder)

    def show_page(self, sheet: Sheet, item: Item | None) -> None:
        page = sheet.page
        # A proposal is shown against the capture that it came from, even if the page has a newer one.
        self.capture_id = item.proposal.capture_id if item else page.capture_id or 0
        self.view.show_text(self.prepare(self.capture_id))
        self._label_set_aside()
        self._address = page.address
        self.address.setText(page.url)
        self.publication.show_text(PUBLICATION_WORDS[sheet.publication], PUBLICATION_TONES[sheet.publication])
        set_tooltip(self.publication, PUBLICATION_MEANINGS[sheet.publication])
        older = "This is the page as it was. It has changed since." if self.capture_id != page.capture_id else ""
        unread = "Part of this page has not been read. " if page.status == "incomplete" else ""
        held = f"{sheet.held_by} has this page open. The first decision on a proposal stands." if sheet.held_by else ""
        self.problem.show_text(held or older or (f"⚠  {unread}{page.problem}" if page.problem else ""))
        marks = [
            Mark(span_of(other.proposal.evidence[0]), *mark_for(other), other.proposal.id, other is item)
            for other in sheet.items
            if other.proposal.capture_id == self.capture_id
        ]
        added = [row for row in sheet.added if row.capture_id == self.capture_id]
        self.view.mark([*marks, *(Mark(span_of(row.evidence[0]), "+", "good", None) for row in added)])

    def toggle_set_aside(self) -> None:
        text = self.view.text
        if text is None or not text.set_aside:
            return
        if text.shows_all:
            text.close_set_aside()
        else:
            self.view.bring_into_view(Span(text.set_aside[0].number, 0, 0))

    def _label_set_aside(self) -> None:
        text = self.view.text
        self.set_aside.setVisible(bool(text and text.set_aside))
        if text:
            lines = counted(len(text.set_aside), "line")
            self.set_aside.setText(f"{'Hide' if text.shows_all else 'Show'} the {lines} set aside")

    def prepare(self, capture_id: int) -> PageText:
        """Call it in a quiet moment for the page that comes next."""
        text = self._texts.pop(capture_id, None) or PageText(read_document(self._workspace, capture_id))
        self._texts[capture_id] = text
        if len(self._texts) > _TEXTS_KEPT:
            oldest = next(old for old, kept in self._texts.items() if kept is not self.view.text)
            self._texts.pop(oldest).qt.deleteLater()  # PySide keeps every document that a view has ever shown
        return text

    def open_finder(self) -> None:
        self.finder.show()
        self.finder.selectAll()
        self.finder.setFocus()

    def _close_finder(self) -> None:
        self._leave()
        self.finder.hide()
