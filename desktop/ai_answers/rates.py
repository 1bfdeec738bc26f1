"""A board's latest measurements, each product's rate in the one that is chosen, and that rate over time."""

from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent

from desktop.ai_answers.tab import BADGE_TONES, AnswersTab, badge_in_words
from desktop.ai_answers.trend import Trend
from desktop.context import Context
from desktop.theme import Tone
from desktop.widgets.controls import button
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, Card, column, panel, row, scrolling, split
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Chip, Label, Line, Notice, local_time
from ledger.ai_answers.browse import ListedMeasurement, latest_measurements, left_out_in_words, problem_of, series_of
from ledger.ai_answers.sealed import withheld_mark
from ledger.ai_answers.tally import rate_in_words, rates_of
from ledger.models.gate.badges import Rate
from ledger.models.gate.replication import WHAT_VERIFIED_TAKES
from ledger.workspace.store.answer_tables import Measurement

_AFTER_FIRST_PAINT_MS = 200
_STATE_TONES: dict[str, Tone] = {"Asking…": "accent", "Quarantined": "bad", "Sealed": "muted"}
_ALL_HOLD = (
    "The interval is within ±7.5 points, the canaries passed, the model did not change, the "
    "readers agreed, and the shadow calculator matched."
)


class Detail(NamedTuple):
    listed: ListedMeasurement
    series: list[Measurement]
    left_out: str


class ProductRate(NamedTuple):
    product: str
    rate: Rate


_MEASUREMENTS = (
    Column[ListedMeasurement]("Question", lambda each: each.measurement.question),
    Column[ListedMeasurement]("Model", lambda each: each.measurement.model, 18),
    Column[ListedMeasurement]("Asked", lambda each: local_time(each.measurement.started_at), 10.5),
    Column[ListedMeasurement](
        "Valid runs", lambda each: f"{each.measurement.valid} of {each.measurement.asked}", 6.5, numeric=True
    ),
    Column[ListedMeasurement]("State", lambda each: each.state, 8, lambda each: _STATE_TONES.get(each.state, "warn")),
)
_PRODUCTS = (
    Column[ProductRate]("Product", lambda each: each.product),
    Column[ProductRate]("Answers", lambda each: str(each.rate.counted), 6.5, numeric=True),
    Column[ProductRate]("Rate (interval)", lambda each: rate_in_words(each.rate) or "–", 12.5, numeric=True),
    Column[ProductRate]("Badge", lambda each: badge_in_words(each.rate), 10, lambda each: BADGE_TONES[each.rate.badge]),
)


class RatesTab(AnswersTab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.measurements = Sentences("Measurements", _MEASUREMENTS, lambda _: self.open_runs())
        self.products = Sentences("Rates", _PRODUCTS, lambda _: self.open_runs())
        self.notice = Notice()
        self.product, self.badge = Line(size="strong"), Chip()
        self.conditions = Label(size="small", wrap=True)
        self.trend = Trend()
        self.trend.chosen.connect(self.open_runs)
        self._series: list[Measurement] = []
        runs = button("Runs…", self.open_runs, "quiet")
        runs.setToolTip("Enter")
        about = Card(
            row((self.product, 1), self.badge, runs),
            (scrolling(column(self.conditions, STRETCH)), 2),
            (self.trend, 3),
            margin=12,
        )
        lower = panel(column(self.notice, (split((self.products, 3), (about, 2)), 1)))
        self._ask = button(
            "Ask…", lambda: context.screen_wanted.emit("Answers", (self.board.board_id, "Ask")), "primary"
        )
        self.body = OrEmpty(split((self.measurements, 2), (lower, 3), vertical=True), self._ask)
        self.body.show_empty("", "")  # until there is something to paint
        self._ask.hide()
        self.withhold = button("", self._withhold, "quiet")
        self.withhold.hide()
        self.footer = Label(WHAT_VERIFIED_TAKES, "small", "muted", wrap=True)
        self.setLayout(column((self.body, 1), row((self.footer, 1), self.withhold), gap=6))
        self.setFocusProxy(self.measurements)
        self.measurements.moved.connect(self.refresh)
        self.products.moved.connect(self._show_product)

    def refresh(self) -> None:
        board_id, chosen = self.board.board_id, self.measurements.current()

        def look() -> tuple[list[ListedMeasurement], Detail | None]:
            if not (listed := latest_measurements(self.workspace, board_id)):
                return [], None
            shown = next(
                (each for each in listed if chosen and each.measurement.series == chosen.measurement.series), listed[0]
            )
            series = series_of(self.workspace, shown.measurement)
            return listed, Detail(shown, series, left_out_in_words(self.workspace, shown.measurement))

        self.context.work.query(look, lambda found: self._show(*found), topic="rates")

    def open_runs(self, measurement: Measurement | None = None) -> None:
        from desktop.ai_answers.runs import show_runs

        listed, product = self.measurements.current(), self.products.current()
        if listed:
            show_runs(self.context, self, measurement or listed.measurement, product.product if product else None)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(_AFTER_FIRST_PAINT_MS, self, self._find_accuracy)

    def _find_accuracy(self) -> None:
        def find() -> str:
            from ledger.ai_answers.accuracy import measure_accuracy

            return f"{WHAT_VERIFIED_TAKES} {measure_accuracy(self.workspace).headline}"

        self.context.work.query(find, self.footer.setText, topic="accuracy in brief")

    def _show(self, listed: list[ListedMeasurement], detail: Detail | None) -> None:
        self.measurements.show_records(listed, [each.measurement.series for each in listed])
        self.withhold.setVisible(bool(detail and detail.listed.measurement.sealed_as))
        if detail is None:
            self._ask.show()
            advice = "Put this board's buying questions to the models that you choose. You will see the cost first."
            self.body.show_empty("No assistant has been asked yet", advice)
            return
        if self.measurements.currentIndex().row() != (position := listed.index(detail.listed)):
            self.measurements.select(position)
        measurement, self._series = detail.listed.measurement, detail.series
        rates = rates_of(measurement)
        self.products.show_records([ProductRate(*each) for each in rates.items()], list(rates))
        self.withhold.setText("Put back on the site" if self._is_withheld(measurement) else "Keep off the site")
        problem = None if detail.listed.is_running else problem_of(measurement)
        self.notice.show_text(" ".join(filter(None, (problem, detail.left_out))), "warn" if problem else "plain")
        self._show_product()
        self.body.show_content()

    def _is_withheld(self, measurement: Measurement) -> bool:
        return bool(measurement.sealed_as and withheld_mark(self.workspace.root, measurement.sealed_as).exists())

    def _withhold(self) -> None:
        from ledger.ai_answers.seals import set_withheld

        if (listed := self.measurements.current()) and (file := listed.measurement.sealed_as):
            withheld = not self._is_withheld(listed.measurement)
            self.context.act(lambda: set_withheld(self.workspace, file, withheld=withheld))

    def _show_product(self) -> None:
        if chosen := self.products.current():
            self.product.setText(chosen.product)
            self.badge.show_text(badge_in_words(chosen.rate), BADGE_TONES[chosen.rate.badge])
            self.conditions.setText("\n".join(f"✕  {text}" for text in chosen.rate.failed) or _ALL_HOLD)
            self.trend.show_series(self._series, chosen.product)
