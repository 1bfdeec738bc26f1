"""The What if tab: values to try, beside the ranking that they give."""

from dataclasses import replace
from decimal import Decimal
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDoubleSpinBox, QSlider, QWidget

from core.engine import words
from core.engine.names import Names
from core.engine.what_if import Imagined, WhatIf
from core.records.board import Board
from desktop.boards.chart_view import ChartView, ranking_layout
from desktop.boards.watch import BoardTab, BoardWatch
from desktop.editing.parts import clear
from desktop.theme import em
from desktop.widgets.controls import Choice, button
from desktop.widgets.layout import STRETCH, Card, column, form, panel, row, scrolling, split
from desktop.widgets.text import Label, Line, set_tooltip
from ledger.boards.overview.view import ShownBoard


class _Number(QDoubleSpinBox):
    def __init__(self, name: str, least: float = 0, decimals: int = 6) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDecimals(decimals)
        self.setRange(least, 1e12)
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setMinimumWidth(em(4))

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value).rstrip("0").rstrip(self.locale().decimalPoint())

    def show_value(self, value: Decimal) -> None:
        if self.value() != float(value):  # what is being typed is left as it is
            with QSignalBlocker(self):
                self.setValue(float(value))

    def exact(self) -> Decimal:
        return Decimal(f"{self.value():.{self.decimals()}f}".rstrip("0").rstrip("."))


class WhatIfTab(BoardTab):
    def __init__(self, watch: BoardWatch) -> None:
        super().__init__(watch)
        self._written: Board | None = None
        self.sliders: dict[str, QSlider] = {}
        self._shares: dict[str, Label] = {}
        self._weights = column(gap=2)
        self.budget, self.workload = _Number("Budget", decimals=2), _Number("Workload a month")
        self.budget.valueChanged.connect(self._amounts_changed)
        self.workload.valueChanged.connect(self._amounts_changed)
        self._amounts = form({"Budget": self.budget, "Monthly use": self.workload})
        self.product = Choice[str]({}, "Product of the imagined measurement")
        self.measured = Choice[str]({}, "Metric of the imagined measurement")
        self.value, self.plus_minus = _Number("Imagined value", -1e12), _Number("Plus or minus")
        self.imagine = button("Try it", self._imagine)
        for field in (self.value, self.plus_minus):
            field.lineEdit().returnPressed.connect(self.imagine.click)
        figures = row((self.value, 1), Label("±"), (self.plus_minus, 1), self.imagine, gap=6)
        heading = Label("Imagine one more measurement", "strong")
        set_tooltip(heading, "As if made on the day shown, by an auditable origin that the board does not have yet")
        self.forget = button("Drop the last one", self._forget, "quiet")
        self.forget.hide()
        imagined = column(heading, self.product, self.measured, figures, row(STRETCH, self.forget), gap=6)
        self._weighing = panel(column(Label("Weights", "strong"), self._weights, gap=4))
        controls = column(self._amounts, self._weighing, imagined, STRETCH, gap=10)
        controls.setContentsMargins(0, 0, 4, 0)
        self.ranking = ChartView("Ranking in this what-if", ranking_layout)
        self.ranking.opened.connect(watch.open_product)
        self.setLayout(column(split((scrolling(controls), 7), (Card(self.ranking, margin=2), 13))))
        self.first = self.budget

    def display(self, shown: ShownBoard) -> None:
        self.ranking.show_result(shown.result)
        self.forget.setVisible(bool(self.watch.view.what_if.measurements))
        if shown.written != self._written:
            self._written = shown.written
            self._fit_to(shown.written)
        # From the what-if as it now is: the answer on screen may be to a value that has been typed over since.
        self._show_values(
            self.watch.view.what_if.changes(shown.written, shown.result.as_of.date()).board or shown.written
        )

    def _fit_to(self, board: Board) -> None:
        clear(self._weights)
        self.sliders, self._shares = {}, {}
        self._weighing.setVisible(len(board.metrics) > 1)
        before: QWidget = self.workload
        for metric in board.metrics if len(board.metrics) > 1 else ():
            slider = self.sliders[metric.id] = QSlider(Qt.Orientation.Horizontal)
            slider.setMaximum(100)
            slider.setAccessibleName(f"Weight of {metric.id}, per cent")
            slider.valueChanged.connect(partial(self._weight_changed, metric.id))
            share = self._shares[metric.id] = Label()
            share.setFixedWidth(em(3))
            self._weights.addWidget(
                panel(row((Line(self.watch.metric_name(metric.id), tone="muted"), 3), (slider, 2), share, gap=6))
            )
            self.setTabOrder(before, slider)
            before = slider
        self.budget.setSuffix(f" {board.currency}")
        self.workload.setSuffix(f" {Names(board).workload_unit}" if board.workload else "")
        self._amounts.setRowVisible(self.workload, board.workload is not None)
        self.product.set_options({each.product: self.watch.name(each.product) for each in board.candidates})
        self.measured.set_options(
            {each.id: f"{self.watch.metric_name(each.id)} ({each.unit})" for each in board.metrics}
        )
        self.imagine.setEnabled(bool(board.candidates))

    def _show_values(self, board: Board) -> None:
        self.budget.show_value(board.budget)
        if board.workload:
            self.workload.show_value(board.workload.base)
        for metric in board.metrics if self.sliders else ():
            with QSignalBlocker(self.sliders[metric.id]):
                self.sliders[metric.id].setValue(round(100 * metric.weight))
            self._shares[metric.id].setText(words.share(metric.weight))

    def _weight_changed(self, metric_id: str, per_cent: int) -> None:
        if board := self._written:
            self._try(self.watch.view.what_if.with_weight(board, metric_id, per_cent / 100))

    def _amounts_changed(self) -> None:
        if board := self._written:
            budget, workload = self.budget.exact(), self.workload.exact()
            same_workload = board.workload is None or workload == board.workload.base
            tried = {
                "budget": None if budget == board.budget else budget,
                "workload": None if same_workload else workload,
            }
            self._try(replace(self.watch.view.what_if, **tried))  # type: ignore[arg-type]

    def _imagine(self) -> None:
        what_if = self.watch.view.what_if
        imagined = Imagined(self.product.value(), self.measured.value(), self.value.value(), self.plus_minus.value())
        self._try(replace(what_if, measurements=(*what_if.measurements, imagined)))

    def _forget(self) -> None:
        what_if = self.watch.view.what_if
        self._try(replace(what_if, measurements=what_if.measurements[:-1]))

    def _try(self, what_if: WhatIf) -> None:
        self.watch.adjust(what_if=what_if)
