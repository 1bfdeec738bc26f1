"""Who recommends what: the consensus in a category, the rows themselves, and what has changed."""

from typing import NamedTuple

from PySide6.QtWidgets import QStackedWidget, QTabBar

from core.text import counted
from desktop.context import Context
from desktop.ledger.changes_tab import ChangesTab
from desktop.ledger.consensus_tab import ConsensusTab
from desktop.ledger.copying import CopyButton
from desktop.ledger.regrouping import PageByPage
from desktop.ledger.rows_tab import RowsTab
from desktop.screen import Screen
from desktop.theme import em
from desktop.widgets.controls import button, search_box, shortcut
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, column, panel, row
from ledger.recommendations.catalogue.entries import CatalogueEntry, list_entries
from ledger.recommendations.consensus.row_filter import count_rows
from ledger.recommendations.review.categories import count_uncategorised
from ledger.sample.rows import add_sample_rows, can_add_sample_rows

Tab = ConsensusTab | RowsTab | ChangesTab


class _Outline(NamedTuple):
    rows: int
    uncategorised: int
    categories: list[CatalogueEntry]
    uses: list[CatalogueEntry]
    offers_sample: bool


class LedgerScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Ledger")
        self.search = search_box("Search every field", self._search)
        self.search.setFixedWidth(em(18))
        self.consensus, self.rows, self.changes = (
            ConsensusTab(context),
            RowsTab(context, self.search),
            ChangesTab(context),
        )
        self._tabs: dict[str, Tab] = {"Consensus": self.consensus, "Rows": self.rows, "Changes": self.changes}
        self.tabs, self._stack = QTabBar(expanding=False), QStackedWidget()
        self.tabs.setAccessibleName("View of the ledger")
        for title, tab in self._tabs.items():
            self.tabs.addTab(title)
            self._stack.addWidget(tab)
        self.categorise = button("", lambda: context.with_checker(lambda: PageByPage(context, self).open()), "quiet")
        self.fill, self._fill_too = (
            button("Add invented publishers' rows", lambda: context.with_checker(self._fill), kind)
            for kind in ("primary", "quiet")
        )
        content = panel(column(row(self.tabs, STRETCH, self._fill_too, self.categorise), (self._stack, 1), gap=0))
        self.body = OrEmpty(
            content, self.fill, button("Go to Review", lambda: context.screen_wanted.emit("Review", None))
        )
        self.copy = CopyButton(context, lambda: self.tab.table_maker())
        self.lay_out((self.body, 1), tools=(self.search, self.copy))
        for each in (self.categorise, self.fill, self._fill_too):
            each.hide()
        self._is_first_look = True
        self.setFocusProxy(self.consensus)
        self.tabs.currentChanged.connect(lambda: self._turn())
        self.consensus.rows_wanted.connect(lambda ids, about: self._show_rows("", ids, about))
        self.search.returnPressed.connect(self._enter_results)
        for key in ("/", "Ctrl+F"):
            shortcut(self, key, self.search.setFocus)
        shortcut(self._stack, "Ctrl+C", self.copy.copy)
        shortcut(self.rows, "Ctrl+E", self.rows.export.click)
        for key, step in (("Ctrl+Tab", 1), ("Ctrl+Shift+Tab", -1)):
            shortcut(self, key, lambda step=step: self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % 3))  # type: ignore[misc]

    @property
    def tab(self) -> Tab:
        return list(self._tabs.values())[self.tabs.currentIndex()]

    def turn_to(self, tab: Tab) -> None:
        self._is_first_look = False
        self.tabs.setCurrentIndex(self._stack.indexOf(tab))

    def refresh(self) -> None:
        workspace = self.workspace

        def outline() -> _Outline:
            categories, uses = (
                [each for each in list_entries(workspace, kind) if each.rows] for kind in ("category", "use")
            )
            return _Outline(
                count_rows(workspace), count_uncategorised(workspace), categories, uses, can_add_sample_rows(workspace)
            )

        self.context.work.query(outline, self._show, topic="ledger")

    def reveal(self, subject: object) -> None:
        """Search for this text."""
        self._show_rows(str(subject))

    def undo(self) -> None:
        self.context.undo_decision()

    def _show(self, outline: _Outline) -> None:
        self.summary.setText(f"{counted(outline.rows, 'row')}. No row ever changes a board's score.")
        self.categorise.setText(f"Give a category to {counted(outline.uncategorised, 'row')}…")
        self.categorise.setVisible(bool(outline.uncategorised))
        for each in (self.fill, self._fill_too):
            each.setVisible(outline.offers_sample)
        self.consensus.offer(outline.categories)
        self.rows.offer(outline.categories, outline.uses)
        self.changes.offer(outline.categories)
        self.copy.setEnabled(bool(outline.rows))
        if not outline.rows:
            self.body.show_empty("The ledger is empty", "Each proposal that a checker accepts becomes a row here.")
            return
        self.body.show_content()
        if self._is_first_look:
            self.turn_to(self.consensus if outline.categories else self.rows)
        self.tab.refresh()

    def _turn(self) -> None:
        self._is_first_look = False
        self._stack.setCurrentWidget(self.tab)
        self.setFocusProxy(self.tab)
        if not (self.search.hasFocus() or self.tabs.hasFocus()):
            self.tab.setFocus()
        self.tab.refresh()

    def _search(self) -> None:
        if self.tab is self.rows:
            self.rows.refresh()
        elif self.search.text():
            self.turn_to(self.rows)

    def _enter_results(self) -> None:
        self.turn_to(self.rows)
        self.rows.setFocus()

    def _show_rows(self, search: str, among: list[int] | None = None, about: str = "") -> None:
        self.rows.show_all(search, among, about)
        self.turn_to(self.rows)

    def _fill(self) -> None:
        self.context.act(lambda: add_sample_rows(self.workspace, self.context.checker))
