"""For one category: which products reviewers pick, and who disagrees."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.text import counted
from desktop.catalogue.duplicates import DuplicatesDialog
from desktop.context import Context
from desktop.ledger.candidates import offer_candidates
from desktop.ledger.copying import Maker
from desktop.ledger.matrix import Matrix
from desktop.ledger.product_pane import ProductPane
from desktop.ledger.row_pane import RowPane
from desktop.theme import em
from desktop.widgets.controls import Choice, button, check_box
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, column, panel, row, split
from desktop.widgets.text import Label, Line
from ledger.errors import Refusal
from ledger.recommendations.catalogue.duplicates import Duplicate, likely_duplicates
from ledger.recommendations.catalogue.entries import CatalogueEntry
from ledger.recommendations.consensus.beside_board import Beside, beside_board
from ledger.recommendations.consensus.cited_tables import consensus_table
from ledger.recommendations.consensus.counting import Consensus, Filters, RowInForce, count
from ledger.recommendations.consensus.queries import rows_in_force
from ledger.recommendations.review.merges import tie_to_board
from ledger.workspace.store.tables import now

_AGES = {None: "Of any age", 182: "The last six months", 365: "The last year", 730: "The last two years"}


class _Found(NamedTuple):
    consensus: Consensus
    uses: list[str]
    beside: Beside | None


class ConsensusTab(QWidget):
    rows_wanted = Signal(list, str)  # their ids, and what they are

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._workspace = context, context.workspace
        self._found = _Found(Consensus("", [], [], []), [], None)
        self._categories: dict[int, CatalogueEntry] = {}
        self.category = Choice[int]({}, "Category", self._choose_category)
        self.use = Choice[str | None]({None: "Every use"}, "Use", self.refresh)
        self.age = Choice(_AGES, "Age of the pages", self.refresh)
        self.without_interest = check_box("No interest found", toggled=self.refresh)
        self.hands_on = check_box("Hands-on only", toggled=self.refresh)
        self.duplicates = button("", lambda: context.with_checker(self._go_through_duplicates), "quiet")
        self.same_category = button("", lambda: context.with_checker(self._go_through_categories), "quiet")
        self.headline, self.dissent = Label(size="heading", wrap=True), Label(tone="muted", wrap=True)
        self.board = Choice[str | None]({None: ""}, "The board beside it", lambda: context.with_checker(self._tie))
        self.measured = Line()
        self.add_candidates = button("", self._offer_candidates, "quiet")
        for each, width in ((self.category, 17), (self.use, 12), (self.age, 12)):
            each.setMaximumWidth(em(width))
        self.board.setMinimumWidth(em(17))
        self.matrix = Matrix()
        self.product, self.pane = ProductPane(self._open_product), RowPane(context, self.matrix)
        self._details = QStackedWidget()
        for pane in (self.product, self.pane):
            self._details.addWidget(pane)
        self._beside = panel(row(self.board, (self.measured, 1), self.add_candidates))
        verdict = column(row((self.headline, 1), self.same_category), self.dissent, gap=2)
        self.body = OrEmpty(
            panel(column(verdict, self._beside, (split((self.matrix, 3), (self._details, 2), vertical=True), 1)))
        )
        choices = (self.category, 170), (self.use, 120), (self.age, 120)  # they have their fill before the gap does
        self._filters = panel(row(*choices, self.without_interest, self.hands_on, STRETCH, self.duplicates))
        self.setLayout(column(self._filters, (self.body, 1)))
        self.setFocusProxy(self.matrix)
        self.duplicates.hide()
        self.same_category.hide()
        self.matrix.moved.connect(self._show_cell)
        self.matrix.activated.connect(self._open_cell)
        context.boards.changed.connect(lambda: self.refresh() if self.isVisible() else None)

    def offer(self, categories: Sequence[CatalogueEntry]) -> None:
        """At first, the one with the most rows is chosen."""
        was = self._categories.get(self.category.value()) if self._categories else None
        self._categories = {each.id: each for each in categories}
        self.category.set_options({each.id: f"{each.name} ({each.rows:,})" for each in categories})
        if categories and not (was and was.id in self._categories):
            merged = [each for each in categories if was and was.name in each.aliases]
            self.category.set_value(max(merged or categories, key=lambda each: each.rows).id)
        self._filters.setVisible(bool(categories))

    def refresh(self) -> None:
        from core.engine.results import BoardResult

        if not self._categories:
            advice = "A consensus is counted within one kind of product. Give the rows theirs, with the link above."
            self.body.show_empty("No row has a category yet", advice)
            return
        entry, filters, workspace = self._entry, self._chosen_filters(), self._workspace
        results = self._context.boards.results or []
        titles: dict[str | None, str] = {each.board_id: f"Board: {each.title}" for each in results}
        self.board.set_options(
            {None: "No board beside it", **({entry.board: entry.board} if entry.board else {}), **titles}
        )
        self.board.set_value(entry.board)
        self._beside.setVisible(bool(titles))
        result = next(
            (each for each in results if each.board_id == entry.board and isinstance(each, BoardResult)), None
        )

        def find() -> _Found:
            opinions = rows_in_force(workspace, entry.name)
            consensus = count(entry.name, opinions, filters)
            uses = sorted(
                {each.use for each in opinions if each.use} | ({filters.use} if filters.use else set()),
                key=str.casefold,
            )
            return _Found(consensus, uses, beside_board(workspace, consensus, result) if result else None)

        self._context.work.query(find, self._show, topic="consensus")

    def table_maker(self) -> Maker:
        if not self._categories:
            raise Refusal("There is nothing to copy.")
        return partial(consensus_table, self._workspace, self._found.consensus.category, self._chosen_filters())

    @property
    def _entry(self) -> CatalogueEntry:
        return self._categories[self.category.value()]

    def _chosen_filters(self) -> Filters:
        since = (now().date() - timedelta(days=days)).isoformat() if (days := self.age.value()) else None
        return Filters(self.use.value(), since, self.without_interest.isChecked(), self.hands_on.isChecked())

    def _choose_category(self) -> None:
        self.use.set_value(None)
        self.refresh()

    def _show(self, found: _Found) -> None:
        if found != self._found:
            self._found = found
            self.matrix.show_consensus(found.consensus, found.beside)
        consensus, uses, beside = found
        self.use.set_options({None: "Every use", **{use: use for use in uses}})
        self.headline.setText(consensus.headline)
        self.dissent.show_text(consensus.dissent)
        self.measured.setText(beside.sentence if beside else "")
        self.add_candidates.setVisible(bool(beside and beside.lacking))
        self.add_candidates.setText(f"Add {counted(len(beside.lacking) if beside else 0, 'missing candidate')}…")
        self._show_cell()
        self.body.show_unless_empty(
            consensus.products, "No row passes these filters", "Loosen one of them. An undated page has no age."
        )
        names = {each.product for each in consensus.products}
        work = partial(likely_duplicates, self._workspace, "product", among=names)
        self._context.work.query(work, self._show_duplicates, topic="split counts")
        if consensus.leader:
            self._context.work.forget("split category")
            self.same_category.hide()
        else:
            work = partial(likely_duplicates, self._workspace, "category", around=consensus.category)
            self._context.work.query(work, self._show_same_category, topic="split category")

    def _show_same_category(self, pairs: list[Duplicate]) -> None:
        self.same_category.setText(f"{counted(len(pairs), 'other category', 'other categories')} may be the same…")
        self.same_category.setVisible(bool(pairs))

    def _go_through_categories(self) -> None:
        DuplicatesDialog(self._context, self, "category", around=self._found.consensus.category).open()

    def _show_duplicates(self, pairs: list[Duplicate]) -> None:
        self.duplicates.setText(f"{counted(len(pairs), 'likely duplicate')}…")
        self.duplicates.setVisible(bool(pairs))

    def _go_through_duplicates(self) -> None:
        DuplicatesDialog(
            self._context, self, "product", {each.product for each in self._found.consensus.products}
        ).open()

    def _show_cell(self) -> None:
        if current := self.matrix.current():
            standing, cell = current
            self.product.show_product(standing)
            self.pane.show_row(cell.voice.row if cell.voice else None)
            self._details.setCurrentWidget(self.pane if cell.voice else self.product)

    def _open_cell(self) -> None:
        if current := self.matrix.current():
            self._open(current[0].product, current[1].opinions or current[0].rows)

    def _open_product(self) -> None:
        if current := self.matrix.current():
            self._open(current[0].product, current[0].rows)

    def _open(self, product: str, opinions: Sequence[RowInForce]) -> None:
        self.rows_wanted.emit([each.row for each in opinions], f"those behind the count of {product}")

    def _tie(self) -> None:
        context, name, board = self._context, self._entry.name, self.board.value()
        context.act(lambda: tie_to_board(self._workspace, name, board, context.checker, "category"))

    def _offer_candidates(self) -> None:
        if (beside := self._found.beside) and (board := self._entry.board):
            offer_candidates(self._context, self, board, beside.lacking)
