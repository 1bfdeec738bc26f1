"""Side by side: what measurements support, what publishers recommend, what assistants recommend."""

from typing import NamedTuple

from core.engine.names import Names
from desktop.ai_answers.runs import show_runs
from desktop.ai_answers.tab import BADGE_TONES, AnswersTab, badge_in_words
from desktop.context import Context
from desktop.theme import Tone
from desktop.widgets.controls import button
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column, panel, row, split
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Label, Line
from ledger.ai_answers.browse import latest_with_rates
from ledger.ai_answers.offers import untracked_favourites
from ledger.ai_answers.side_by_side import (
    OUTSIDE_THE_SCORE,
    ProductLine,
    SideBySide,
    picks_for,
    side_by_side,
    standings_of,
)
from ledger.ai_answers.tally import rate_in_words, rate_of
from ledger.models.gate.badges import Rate
from ledger.workspace.store.answer_tables import Measurement


class Behind(NamedTuple):
    measurement: Measurement
    rate: Rate


def _tone(has_spoken: object) -> Tone:
    return "plain" if has_spoken else "muted"


def _assistants(line: ProductLine) -> str:
    """Each rate is listed beneath the table, with its model and question."""
    return line.assistants if len(line.asked) <= _MOST_IN_A_CELL else f"{len(line.asked)} rates: see below"


_MOST_IN_A_CELL = 3
_COLUMNS = (
    Column[ProductLine]("Product", lambda each: each.product),
    Column[ProductLine]("Measurements support", lambda each: each.measured, 15, lambda each: _tone(each.has_score)),
    Column[ProductLine](
        "Publishers recommend", lambda each: each.publishers, 14, lambda each: _tone(each.for_it or each.against_it)
    ),
    Column[ProductLine]("Assistants recommend", _assistants, 19, lambda each: _tone(each.asked)),
)
_BEHIND = (
    Column[Behind]("Model and question", lambda each: f"{each.measurement.model}\n{each.measurement.question}"),
    Column[Behind](
        "Rate, and its interval",
        lambda each: f"{rate_in_words(each.rate)}\n{badge_in_words(each.rate)}",
        13,
        lambda each: BADGE_TONES[each.rate.badge],
        True,
    ),
)


class SideBySideTab(AnswersTab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._measurements: list[Measurement] = []
        self.verdict = Label(size="strong", wrap=True)
        self.table = Sentences("Side by side", _COLUMNS, lambda _: self.behind.setFocus())
        self.partings = Sentences("Where they part", [Column[str]("Where they part", lambda text: text)])
        self.partings.placeholder = "Nowhere, as far as each has spoken."
        self.partings.setSelectionMode(self.partings.SelectionMode.NoSelection)
        self.behind = Sentences("Assistants' rates", _BEHIND, self._open_runs)
        self.behind.placeholder = "No measurement has tracked this product, so it has no rate."
        self._product = Line(size="strong")
        ways = (
            button("Evidence", lambda: context.screen_wanted.emit("Boards", self.board.board_id), "quiet"),
            button("Rows", self._open_rows, "quiet"),
            button("Runs…", self.behind.open_current, "quiet"),
        )
        detail = panel(column(row((self._product, 1), *ways, gap=0), (self.behind, 1), gap=2))
        panes = split((self.table, 1), (split((self.partings, 1), (detail, 1)), 1), vertical=True)
        self.body = OrEmpty(panel(column(self.verdict, (panes, 1), gap=6)))
        self.setLayout(column((self.body, 1), Label(OUTSIDE_THE_SCORE, "small", "muted", wrap=True), gap=6))
        self.setFocusProxy(self.table)
        self.table.moved.connect(self._show_product)

    def refresh(self) -> None:
        board = self.board
        if (result := board.result) is None:
            if self.context.boards.results is None:
                self.body.show_empty("Scoring the board…", "")
            else:
                self.body.show_empty("This board is not scored", "Its file is gone or has faults. Boards shows which.")
            return

        def gather() -> tuple[SideBySide, list[Measurement]]:
            measurements = latest_with_rates(self.workspace, board.board_id)
            others = untracked_favourites(self.workspace, measurements, board.candidates)
            picks = picks_for(self.workspace, board.board_id, board.candidates, Names(result.board).product)
            return side_by_side(standings_of(result), picks, measurements, others), measurements

        self.verdict.setText(result.verdict.sentence)
        self.context.work.query(gather, lambda found: self._show(*found), topic="side by side")

    def _show(self, found: SideBySide, measurements: list[Measurement]) -> None:
        self._measurements = measurements
        self.table.show_records(found.products, [each.product for each in found.products])
        self.partings.show_records(found.partings)
        self.partings.select(-1)
        self._show_product()
        self.body.show_unless_empty(found.products, "No products yet", "Add candidates to this board.")

    def _show_product(self) -> None:
        if chosen := self.table.current():
            self._product.setText(chosen.product)
            tracking = [each for each in self._measurements if chosen.product in each.recommended]
            self.behind.show_records([Behind(each, rate_of(each, chosen.product)) for each in tracking])

    def _open_runs(self, behind: Behind) -> None:
        if chosen := self.table.current():
            show_runs(self.context, self, behind.measurement, chosen.product)

    def _open_rows(self) -> None:
        if chosen := self.table.current():
            self.context.screen_wanted.emit("Ledger", chosen.product)
