"""The middle of the desk: the page, or in its place the table of its picks."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from desktop.review.page_pane import PagePane, span_of
from desktop.review.picks_table import PicksTable
from desktop.review.selection_bar import SelectionBar
from desktop.widgets.layout import column, panel
from ledger.recommendations.readers.evidence import page_quotes
from ledger.recommendations.review.desk import Desk

_FAINTLY_LIT = ("stance", "condition", "award", "reasons", "drawbacks")


class ReadingPane(QWidget):
    def __init__(self, desk: Desk, page: PagePane, bar: SelectionBar, moved: Callable[[], object]) -> None:
        super().__init__()
        self._desk, self._page, self._moved = desk, page, moved
        self._under_page = panel(column(page.set_aside, bar, gap=0))
        self.wants_table = False
        self.needs_page = False  # to search it or edit beside it, until the desk moves on
        self.table = PicksTable()
        self.table.moved.connect(self._pick_chosen)
        self._column = column((page, 1), (self.table, 1), self._under_page, gap=4)
        self.setLayout(self._column)
        self.table.hide()

    def show_desk(self) -> None:
        sheet, item = self._desk.sheet, self._desk.item
        as_table = bool(self.wants_table and item and not self.needs_page)
        if as_table == self.table.isHidden():
            self._column.setStretchFactor(self._page, 0 if as_table else 1)  # its rights and notices stay
            self._page.view.setVisible(not as_table)
            self._page.finder.hide()
            self._under_page.setVisible(not as_table)
            self.table.setVisible(as_table)
        if as_table and sheet and item and (text := self._page.view.text):
            self.table.show_sheet(sheet, item, {self._page.capture_id: text.document})

    def light(self, field: str) -> bool:
        """Light one field's evidence, and the rest of the proposal's faintly. False if the field has none."""
        item, view = self._desk.item, self._page.view
        evidence = item.evidence if item else page_quotes(view.text.document) if view.text else []
        lit = [span_of(quote) for quote in evidence if quote["field"] == field]
        view.light(lit, [span_of(quote) for quote in evidence if quote["field"] in _FAINTLY_LIT])
        if lit and not view.isHidden():
            view.bring_into_view(lit[-1 if item and item.taken else 0])
        return bool(lit)

    def _pick_chosen(self) -> None:
        if self._desk.sheet:
            self._desk.item = self._desk.sheet.items[self.table.currentIndex().row()]
            self._moved()
