"""The views that compare within origins: pairs head to head, and the grid with each origin's record."""

from PySide6.QtWidgets import QWidget

from core.engine import words
from core.engine.comparisons import OriginGrid, OriginRecord, finding, is_clear
from core.engine.head_to_head import FEWEST_ORIGINS
from core.engine.results import Lead
from core.records.board import HEAD_TO_HEAD
from desktop.boards.table_tabs import FiguresTab
from desktop.boards.watch import BoardTab, BoardWatch
from desktop.widgets.controls import Choice
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column, panel, row
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Label
from ledger.boards.overview.view import Comparisons, ShownBoard, comparisons


class HeadToHeadTab(FiguresTab[Lead]):
    def __init__(self, watch: BoardWatch) -> None:
        columns: list[Column[Lead]] = [
            Column("Product", lambda lead: watch.name(lead.product)),
            Column("Against", lambda lead: watch.name(lead.rival)),
            Column("Lead in points", _lead, 12),
            Column("Origins that put it ahead", self._agreement),
            Column("Shows", finding, 12, tone=lambda lead: "good" if is_clear(lead) else "muted"),
        ]
        self._metrics: list[str] = []
        super().__init__(watch, "Head to head", columns, self._open)

    def display(self, shown: ShownBoard) -> None:
        board = shown.result.board
        role = (
            "A clear lead here decides" if board.method == HEAD_TO_HEAD else "This board's method goes by ranges alone"
        )
        footer = f"With under {FEWEST_ORIGINS} origins in common, a lead must be wider. {role}."

        def found(compared: Comparisons) -> None:
            self._metrics = [self.watch.metric_name(grid.metric) for grid in compared.grids]
            self.fill(compared.pairs, footer, ("No pair to compare", "Two competing products need a measurement each."))

        self.watch.ask("comparisons", comparisons, then=found)

    def _agreement(self, lead: Lead) -> str:
        parts = zip(self._metrics, lead.metrics, strict=True)
        return "\n".join(words.agreement(name, part.ahead, part.origins) for name, part in parts)

    def _open(self, lead: Lead) -> None:
        if self.watch.shown:
            self.watch.evidence_wanted.emit(self.watch.shown.subjects_of(lead.product, lead.rival))


class OriginsTab(BoardTab):
    def __init__(self, watch: BoardWatch) -> None:
        super().__init__(watch)
        self._compared: Comparisons | None = None
        self._grid = OriginGrid("", (), {})
        self._records: dict[str, OriginRecord] = {}
        self.measured = Choice[str]({}, "Metric", self._fill)
        self.table = self.first = Sentences[str | None]("Products by origin", [])
        self._holder = column(self.table)
        self.body = OrEmpty(panel(self._holder))
        self.footer = Label(size="small", tone="muted", wrap=True)
        self.setLayout(column((self.body, 1), row((self.footer, 1), self.measured), gap=6))

    def display(self, shown: ShownBoard) -> None:
        self.watch.ask("comparisons", comparisons, then=self._arrived)

    def _arrived(self, compared: Comparisons) -> None:
        self._compared = compared
        self.measured.set_options({grid.metric: self.watch.metric_name(grid.metric) for grid in compared.grids})
        self.measured.setVisible(len(compared.grids) > 1)
        self._fill()

    def _fill(self) -> None:
        if not (self._compared and (shown := self.watch.shown)):
            return
        before = self._grid.origins
        grid = self._grid = self._compared.grids[max(0, self.measured.currentIndex())]
        self._records = {each.origin: each for each in self._compared.records if each.metric == grid.metric}
        if grid.origins != before:
            self._new_table()
        self.table.show_records([*(product.product for product in shown.result.products), None])
        unit = next((metric.unit for metric in shown.result.board.metrics if metric.id == grid.metric), "")
        legend = "An origin's record compares its scores with the others' for the same products. It earns no weight."
        self.footer.setText(f"Values are in {unit}, with their scores in brackets. {legend}" if grid.origins else "")
        self.body.show_unless_empty(
            grid.origins, "No measurements count yet", "Add one, or import a file that has some."
        )

    def _new_table(self) -> None:
        """A table's columns are fixed when it is made."""
        origins = self._grid.origins
        columns = [
            Column[str | None]("Product", lambda product: self.watch.name(product) if product else "Its record", 14)
        ]
        columns += (
            Column(origin, lambda product, origin=origin: self._cell(product, origin), None if len(origins) < 5 else 13)  # type: ignore[misc]
            for origin in origins
        )
        old: QWidget = self.table
        self.table = self.first = Sentences("Products by origin", columns, self._open)
        self._holder.replaceWidget(old, self.table)
        if old.hasFocus():
            self.table.setFocus()
        old.deleteLater()

    def _cell(self, product: str | None, origin: str) -> str:
        if product is None:
            return self._records[origin].text if origin in self._records else "No product in common with another."
        cell = self._grid.cells.get((product, origin))
        return f"{words.figure(cell[0])}  ({words.points(cell[1])})" if cell else "–"

    def _open(self, product: str | None) -> None:
        if product:
            self.watch.evidence_wanted.emit([(product, self._grid.metric)])


def _lead(lead: Lead) -> str:
    estimate = "–" if lead.estimate is None else words.points(lead.estimate)
    return f"{estimate} ({words.points(lead.low)} to {words.points(lead.high)})"
