"""The rows in force as a table: sorted, filtered and searched, in the columns that a person chooses."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from core.engine.names import source_name
from core.text import counted
from desktop.context import Context
from desktop.ledger.copying import Maker
from desktop.ledger.regrouping import ask_for_many
from desktop.ledger.row_pane import RowPane
from desktop.review.looks import STANCE_TONES
from desktop.theme import Tone
from desktop.widgets.controls import Choice, button, shortcut
from desktop.widgets.dialog import choose_target
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column, row, split
from desktop.widgets.tables import Column, Paged, Table
from desktop.widgets.text import Line
from desktop.work import apart
from ledger.recommendations.catalogue.entries import CatalogueEntry
from ledger.recommendations.consensus.cited_tables import rows_table
from ledger.recommendations.consensus.columns import COLUMNS, USUAL_COLUMNS, TableLine, export_keys, lines_by_id
from ledger.recommendations.consensus.counting import VERDICT_WORDS
from ledger.recommendations.consensus.row_filter import INTEREST_FILTERS, NOT_GIVEN, RowFilter
from ledger.recommendations.review.export import export_from
from ledger.workspace.preferences import read_preferences, remember

_EXPORTS = {"xlsx": "Excel workbook", "csv": "CSV", "jsonl": "JSON Lines"}
_WIDTHS = {
    **dict.fromkeys(("stance", "date", "top_pick", "checked_by", "checked_at"), 7.5),
    **dict.fromkeys(("reasons", "drawbacks", "disclosure", "signals", "url"), 20),
    "rank": 5,
    "product": 14,
    "spelling": 14,
    "interest": 14,
    "reviewer": 11,
    "category": 13,
    "use": 9,
}


def _column(name: str) -> Column[TableLine]:
    def tone(line: TableLine) -> Tone:
        if name == "interest":
            return "plain" if line.interests else "muted"
        return STANCE_TONES[line.row.stance] if name == "stance" else "plain"

    return Column(COLUMNS[name], lambda line: line.cells[name], _WIDTHS.get(name, 10), tone)


class RowsTab(QWidget):
    def __init__(self, context: Context, search: QLineEdit) -> None:
        super().__init__()
        self._context, self._workspace, self._search = context, context.workspace, search
        self._ids: list[int] = []
        self._shown = RowFilter()
        self._among: tuple[int, ...] | None = None
        self._sort: tuple[str | None, bool] = (None, False)
        self.category = Choice[int | None]({None: ""}, "Category", self.refresh)
        self.use = Choice[int | None]({None: ""}, "Use", self.refresh)
        self.source = Choice[str | None]({None: ""}, "Source", self.refresh)
        self.verdict = Choice[str | None](
            dict([(None, "Every stance"), *VERDICT_WORDS.items()]), "Stance", self.refresh
        )
        self.interest = Choice[str | None](
            dict([(None, "With or without interest"), *INTEREST_FILTERS.items()]), "Interest", self.refresh
        )
        self._filters = (self.category, self.use, self.source, self.verdict, self.interest)
        self.table = Table("Rows", [_column(name) for name in COLUMNS], many=True)
        self.pane = RowPane(context, self.table)
        self.count, self._about_among = Line(tone="muted"), ""
        self.clear = button("Show all rows", self.show_all, "quiet")
        self.set_category = button("Set category…", lambda: self._regroup("category"), "quiet")
        self.set_use = button("Set use…", lambda: self._regroup("use"), "quiet")
        self.export = button("Export…", self._choose_export, "quiet")
        self.found = OrEmpty(
            split((self.table, 3), (self.pane, 2), vertical=True), button("Show all rows", self.show_all)
        )
        tools = row((self.count, 1), self.clear, self.set_category, self.set_use, self._column_chooser(), self.export)
        self.setLayout(column(row(*((each, 1) for each in self._filters)), tools, (self.found, 1), gap=4))
        self.setFocusProxy(self.table)
        header = self.table.horizontalHeader()
        header.setStretchLastSection(True)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sorted)
        self.table.setHorizontalScrollMode(Table.ScrollMode.ScrollPerPixel)
        self.table.moved.connect(self._show_selection)
        shortcut(self.table, "C", self.set_category.click)
        shortcut(self.table, "U", self.set_use.click)

    @property
    def columns(self) -> list[str]:
        return [name for place, name in enumerate(COLUMNS) if not self.table.isColumnHidden(place)]

    def offer(self, categories: Sequence[CatalogueEntry], uses: Sequence[CatalogueEntry]) -> None:
        for choice, entries, kind in ((self.category, categories, "category"), (self.use, uses, "use")):
            choice.set_options(
                {None: f"Every {kind}", **{each.id: each.name for each in entries}, NOT_GIVEN: f"No {kind}"}
            )
        names = {each.id: source_name(each) for each in self._workspace.permissions.listed_sources}
        self.source.set_options(
            {None: "Every source", **dict(sorted(names.items(), key=lambda each: each[1].casefold()))}
        )

    def refresh(self) -> None:
        entries, source = (self.category.value(), self.use.value()), self.source.value()
        shown = RowFilter(
            self._search.text(), *entries, source, self.verdict.value(), self.interest.value(), self._among, *self._sort
        )

        def find() -> list[int]:
            from ledger.recommendations.consensus.table import row_ids  # loads numpy, off the window's thread

            return row_ids(self._workspace, shown)

        self._context.work.query(find, partial(self._show, shown), topic="rows")

    def show_all(self, search: str = "", among: Sequence[int] | None = None, about: str = "") -> None:
        """Drops every filter but these."""
        for each in self._filters:
            each.set_value(None)
        self._among, self._about_among = None if among is None else tuple(among), about
        self._search.setText(search)
        self.refresh()

    def table_maker(self) -> Maker:
        selected = self._selected()
        return partial(rows_table, self._workspace, selected if len(selected) > 1 else self._ids, self.columns)

    def _column_chooser(self) -> QPushButton:
        chooser, chosen = QPushButton("Columns"), set(read_preferences().ledger_columns) & set(COLUMNS) or USUAL_COLUMNS
        chooser.setProperty("kind", "quiet")
        self.column_menu = QMenu(chooser)
        for place, (name, title) in enumerate(COLUMNS.items()):
            action = self.column_menu.addAction(title)
            action.setCheckable(True)
            action.setChecked(name in chosen)
            action.setEnabled(name != "product")
            action.toggled.connect(partial(self._show_column, place))
            self.table.setColumnHidden(place, name not in chosen)
        chooser.setMenu(self.column_menu)
        return chooser

    def _show_column(self, place: int, is_shown: bool) -> None:
        self.table.setColumnHidden(place, not is_shown)
        remember(ledger_columns=self.columns)

    def _sorted(self, place: int, order: Qt.SortOrder) -> None:
        self._sort = list(COLUMNS)[place] if place >= 0 else None, order == Qt.SortOrder.DescendingOrder
        self.refresh()

    def _show(self, shown: RowFilter, ids: list[int]) -> None:
        is_new_question, self._shown, self._ids = shown != self._shown, shown, ids
        self.table.show_records(Paged(ids, partial(lines_by_id, self._workspace)), ids)
        if is_new_question and ids:
            self.table.select(0)
            self.table.verticalScrollBar().setValue(0)
        self.clear.setVisible(bool(ids) and replace(shown, sort=None, descending=False) != RowFilter())
        self._show_selection()
        for each in (self.set_category, self.set_use, self.export):
            each.setEnabled(bool(ids))
        if ids:
            self.found.show_content()
        else:
            self.found.show_empty("No match", "No row passes these filters and holds all of those words.")

    def _selected(self) -> list[int]:
        ranges = sorted((each.top(), each.bottom()) for each in self.table.selectionModel().selection())  # type: ignore[attr-defined]
        return list(dict.fromkeys(row_id for top, bottom in ranges for row_id in self._ids[top : bottom + 1]))

    def _show_selection(self) -> None:
        line, selected = self.table.current(), len(self._selected())
        self.pane.show_row(line.row.id if line else None)
        about = f": {self._about_among}" if self._among is not None else ""
        self.count.setText(
            f"{counted(len(self._ids), 'row')} shown{about}" + f", {selected:,} selected" * (selected > 1)
        )

    def _regroup(self, name: Literal["category", "use"]) -> None:
        if ids := self._selected():
            self._context.with_checker(lambda: ask_for_many(self._context, self, ids, name))

    def _choose_export(self) -> None:
        name = "SAMPLE-rows" if self._workspace.manifest.sample else "rows"
        choose_target(self, f"Export the {counted(len(self._ids), 'row')} shown", name, _EXPORTS, self.export_to)

    def export_to(self, name: str) -> None:
        self._context.told.emit(f"Exporting to {Path(name).name}…")
        target, keys = Path(name).absolute(), export_keys(self.columns)
        self._context.work.change(apart(export_from, self._workspace.root, target, self._ids, keys))
