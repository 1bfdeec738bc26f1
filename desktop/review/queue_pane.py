"""The left of the desk: the pages that have work, and the open page's proposals."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from allowlist.urls import host_of
from desktop.review.looks import entry_for
from desktop.theme import em
from desktop.widgets.layout import column
from desktop.widgets.tables import ItemList, ListItem, Paged
from desktop.widgets.text import Label
from ledger.recommendations.pages.listing import page_headings
from ledger.recommendations.review.desk import Desk
from ledger.recommendations.review.sheet import Item, Sheet
from ledger.workspace.workspace import Workspace


class Heading(NamedTuple):
    page_id: int
    title: str
    host: str


class QueuePane(QWidget):
    def __init__(self, workspace: Workspace, desk: Desk, moved: Callable[[], object]) -> None:
        super().__init__()
        self._workspace, self._desk, self._moved = workspace, desk, moved
        self._headings = Paged[Heading]([], self._load)
        self._sheet: Sheet | None = None
        self.pages = ItemList[Heading]("Pages", self._page_entry)
        self.proposals = ItemList[Item | None]("On this page", self._proposal_entry, lines=1)
        self.pages.moved.connect(self._page_chosen)
        self.proposals.moved.connect(self._proposal_chosen)
        captions = Label("Pages", "small", "muted"), Label("On this page", "small", "muted")
        self.setMinimumWidth(em(10))
        self.setLayout(column(captions[0], (self.pages, 5), captions[1], (self.proposals, 4), gap=6))

    def show_desk(self) -> None:
        desk = self._desk
        if self._headings.ids is not desk.order:
            self._headings.ids = desk.order
            self.pages.show_records(self._headings, desk.order)
        self.pages.select(desk.position)
        if self._sheet is not desk.sheet:
            self._sheet = desk.sheet
            self.proposals.show_records([*desk.sheet.items, None] if desk.sheet else [])
        self.proposals.select(next((at for at, item in enumerate(self.proposals.records) if item is desk.item), -1))
        for each in (self.pages, self.proposals):  # no other line has changed, and painting them all takes a while
            each.update(each.currentIndex())

    def forget_titles(self) -> None:
        self._headings = Paged([], self._load)

    def _load(self, ids: Sequence[int]) -> dict[int, Heading]:
        return {
            i: Heading(i, title or address, host_of(address))
            for i, title, address in page_headings(self._workspace, ids)
        }

    def _page_entry(self, heading: Heading) -> ListItem:
        page_id, title, host = heading
        count = self._desk.counts.get(page_id, 0)
        return ListItem(title, host.removeprefix("www."), str(count or ""), "accent")

    def _proposal_entry(self, item: Item | None) -> ListItem:
        if item:
            return entry_for(item)
        signed = self._desk.sheet and self._desk.sheet.page.signed_off_by
        return ListItem("Anything missed?", badge="✓" if signed else "", tone="good", faded=bool(signed))

    def _page_chosen(self) -> None:
        if heading := self.pages.current():
            self._desk.open(heading.page_id)
            self._moved()

    def _proposal_chosen(self) -> None:
        self._desk.item = self.proposals.current()
        self._moved()
