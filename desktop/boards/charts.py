"""The ranking and the map."""

from pathlib import Path

from PySide6.QtCore import Qt

from core.charts.shapes import Chart
from core.engine import words
from desktop.boards.chart_view import ChartView, Layout
from desktop.boards.drawing import chart_font, measured, save_chart
from desktop.boards.watch import BoardTab, BoardWatch
from desktop.theme import em
from desktop.widgets.controls import button, shortcut
from desktop.widgets.dialog import Dialog, choose_target
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import Card, column, row
from desktop.widgets.text import Label, Line
from ledger.boards.overview.view import ShownBoard


class ChartTab(BoardTab):
    def __init__(self, watch: BoardWatch, name: str, layout: Layout) -> None:
        super().__init__(watch)
        self._name, self._layout = name, layout
        self.view = ChartView(name, layout)
        self.view.opened.connect(watch.open_product)
        self.hint = Line(size="small", tone="muted")
        self.view.laid_out.connect(self._rest, Qt.ConnectionType.QueuedConnection)
        self.view.described.connect(lambda text: self.hint.setText(text or self._resting_hint()))
        self._save = button("Save chart…", self._ask_where, "quiet")
        self._save.setToolTip("As SVG or PNG (Ctrl+S)")
        self._enlarge = button("Enlarge", self.enlarge, "quiet")
        self.body = OrEmpty(Card(self.view, margin=2))
        self.setLayout(column((self.body, 1), row((self.hint, 1), self._enlarge, self._save), gap=4))
        self.first = self.view
        shortcut(self, "Ctrl+S", self._save.click)

    def display(self, shown: ShownBoard) -> None:
        self.view.show_result(shown.result)
        if not shown.result.products:
            self.body.show_empty("No candidates yet", "Edit the board to name some, or import a file that has them.")
        elif not self.view.chart.targets:
            self.body.show_empty("Nothing to map", "A product needs both a cost and a score to appear here.")
        else:
            self.body.show_content()
        for each in (self._enlarge, self._save):
            each.setEnabled(not self.body.is_empty)
        self._rest()

    def save(self, path: Path) -> str:
        shown = self.watch.shown
        if shown is None:
            return ""
        width = em(72 + max(0, min(len(shown.result.products), 70) - 20))  # a file has no pane to fit
        chart = self._layout(shown.result, width, 0.6 * width, measured(chart_font()))
        save_chart(chart, [*self._captions(shown), *_left_off(chart), words.UNVALIDATED], path)
        return f"Saved {path.name}"

    def enlarge(self) -> None:
        if (shown := self.watch.shown) is None:
            return
        dialog, view = Dialog(self, shown.result.verdict.headline), ChartView(self._name, self._layout)
        view.show_result(shown.result)
        view.opened.connect(dialog.accept)
        view.opened.connect(self.watch.open_product)
        title, _, *marks = self._captions(shown)
        dialog.lay_out(Label(" ".join((f"{title}.", *marks)), "small", "muted", wrap=True), (Card(view, margin=2), 1))
        dialog.resize(self.window().size())
        dialog.open()
        view.setFocus()

    def _captions(self, shown: ShownBoard) -> list[str]:
        """All that must go with the chart when it leaves its place under the verdict."""
        result = shown.result
        captions = (
            f"{result.title}{' (draft)' if result.board.draft else ''}, as of {words.moment(result.as_of)}",
            result.verdict.sentence,
            self.watch.follow_up.robustness.note if self.watch.follow_up else None,
            words.SAMPLE if self.watch.context.workspace.manifest.sample else None,
            words.UNPUBLISHABLE if result.include_private else None,
            shown.what_if_in_words,
        )
        return [caption for caption in captions if caption]

    def _rest(self) -> None:
        self.hint.setText("" if self.body.is_empty else self._resting_hint())

    def _resting_hint(self) -> str:
        return " ".join(_left_off(self.view.chart)) or "Click a product, or press Enter on it, for the rows behind it."

    def _ask_where(self) -> None:
        def chosen(name: str) -> None:
            self.watch.context.attempt(lambda: self.save(Path(name)))

        name = f"{self.watch.view.board_id}-{self._name.lower()}"
        choose_target(self, "Save chart", name, {"svg": "SVG drawing", "png": "PNG image"}, chosen)


def _left_off(chart: Chart) -> list[str]:
    notes = (("Not drawn, for want of a cost or a score", chart.omitted), ("No room for a name", chart.unlabelled))
    return [f"{why}: {words.listed(products)}." for why, products in notes if products]
