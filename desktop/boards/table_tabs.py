"""The views that are one table each: value for money, how firm, expiries and who recommends."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QWidget

from core.engine import words
from core.engine.names import Names
from core.engine.results import Lapse, Reliability, Subject, Variation
from core.engine.value import ValueRatio
from desktop.boards import looks
from desktop.boards.watch import BoardTab, BoardWatch
from desktop.theme import Tone
from desktop.widgets.controls import button
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column, row
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Label
from ledger.boards.overview.view import ShownBoard
from ledger.recommendations.consensus.recommenders import Recommended, recommendations
from ledger.recommendations.fields import STANCE_WORDS

R = TypeVar("R")


class TableTab(BoardTab, Generic[R]):
    def __init__(
        self,
        watch: BoardWatch,
        name: str,
        columns: Sequence[Column[R]],
        opened: Callable[[R], object],
        *tools: QWidget,
    ) -> None:
        super().__init__(watch)
        self.table = Sentences(name, columns, opened)
        self.body = OrEmpty(self.table)
        self._tools = tools
        self.footer = Label(size="small", tone="muted", wrap=True)
        self.parts = column((self.body, 1), row((self.footer, 1), *tools), gap=6)
        self.setLayout(self.parts)
        self.first = self.table

    def fill(self, records: Sequence[R], footer: str, otherwise: tuple[str, str]) -> None:
        self.table.show_records(records)
        self.footer.setText(footer if records else "")
        for tool in self._tools:
            tool.setVisible(bool(records))
        self.body.show_unless_empty(records, *otherwise)


class FiguresTab(TableTab[R]):
    """Each line opens the rows behind it."""

    def __init__(
        self, watch: BoardWatch, name: str, columns: Sequence[Column[R]], opened: Callable[[R], object], *tools: QWidget
    ) -> None:
        self.show_rows = button("Show the rows behind it", lambda: self.table.open_current(), "quiet")
        self.show_rows.setToolTip("Enter, or a double click")
        super().__init__(watch, name, columns, opened, *tools, self.show_rows)


class ValueTab(FiguresTab[ValueRatio]):
    def __init__(self, watch: BoardWatch) -> None:
        columns: list[Column[ValueRatio]] = [
            Column("Product", lambda each: watch.name(each.product), 14),
            Column("Value ratio", lambda each: words.figure(each.ratio), 7.5, numeric=True),
            Column("The sum", lambda each: " ".join(filter(None, (each.sum, each.caveat)))),
        ]
        self.show_cost = button("Show its price", self._open_cost, "quiet")
        super().__init__(watch, "Value ratios", columns, self._open_evidence, self.show_cost)

    def _open_evidence(self, chosen: ValueRatio) -> None:
        self.watch.evidence_wanted.emit([(chosen.product, chosen.metric.id)])

    def _open_cost(self) -> None:
        if chosen := self.table.current():
            self.watch.cost_wanted.emit(chosen.product)

    def display(self, shown: ShownBoard) -> None:
        footer = f"The yield that 1 {shown.result.board.currency} buys. It plays no part in the verdict."
        self.fill(shown.value, footer, ("This board has no value ratio", "None of its metrics declares a yield."))


class _Trial(NamedTuple):
    test: str
    subjects: Sequence[Subject]
    verdict: str = ""
    how: str = ""
    leader: str = ""
    tone: Tone = "muted"


class RobustnessTab(FiguresTab[_Trial]):
    def __init__(self, watch: BoardWatch) -> None:
        columns: list[Column[_Trial]] = [
            Column("Test", lambda each: watch.worded(each.test)),
            Column("Verdict", lambda each: each.verdict, 8, tone=lambda each: each.tone),
            Column("How", lambda each: watch.worded(each.how), optional=True),
            Column("Leader", lambda each: watch.name(each.leader), 14),
        ]
        super().__init__(
            watch, "How firm the verdict is", columns, lambda each: watch.evidence_wanted.emit(each.subjects)
        )
        watch.followed.connect(self.refresh)

    def display(self, shown: ShownBoard) -> None:
        if self.watch.follow_up is None:
            self.fill(
                [],
                "",
                ("Working it out…", "The board is decided again without each origin, and with each weight moved."),
            )
            return
        found = self.watch.follow_up.robustness
        changing_first = sorted(found.variations, key=lambda each: not each.changes_verdict)
        retest = "" if found.reliability else "No test-retest figure: it needs an item that one person rated twice."
        self.fill(
            [*map(_trial, found.reliability), *map(_trial, changing_first)],
            retest,
            ("Nothing to vary", "No evidence counts yet."),
        )


class ExpiriesTab(FiguresTab[Lapse]):
    def __init__(self, watch: BoardWatch) -> None:
        columns: list[Column[Lapse]] = [
            Column("After", lambda lapse: looks.last_moment(lapse.last_instant), 9),
            Column(
                "Verdict",
                lambda lapse: looks.effect(lapse.changes_verdict),
                8,
                tone=lambda lapse: "warn" if lapse.changes_verdict else "muted",
            ),
            Column("What lapses", lambda lapse: watch.worded(lapse.text)),
        ]
        super().__init__(watch, "Coming expiries", columns, watch.open_lapse)
        watch.followed.connect(self.refresh)

    def display(self, shown: ShownBoard) -> None:
        if found := self.watch.follow_up:
            otherwise = "Nothing will lapse", "No counted row or fresh price is left to expire."
            self.fill(found.outlook.lapses, "If no new data arrives. Days end at midnight UTC.", otherwise)
        else:
            self.fill([], "", ("Looking ahead…", "The board is decided again after each coming expiry."))


class RecommendersTab(TableTab[Recommended]):
    def __init__(self, watch: BoardWatch) -> None:
        columns: list[Column[Recommended]] = [
            Column("Product", lambda each: each.candidate or f"{each.row.product} (not on this board)", 13),
            Column("Recommended by", lambda each: each.row.reviewer or "Not given", 11),
            Column("Stance", lambda each: STANCE_WORDS[each.row.stance], 7.5),
            Column("For", lambda each: each.row.job + (" (this board's job)" if each.for_this_job else ""), 12),
            Column("Because", _reasons),
            Column("Date", lambda each: each.row.date or "", 7.5),
        ]
        super().__init__(watch, "Who recommends these products", columns, self._open)
        self.outside = Label("Outside the score: nothing here moves a rank or the verdict.", "strong", wrap=True)
        self.compare = button("Compare with AI answers", self._open_answers, "quiet")
        self.parts.insertLayout(0, row((self.outside, 1), self.compare))
        watch.context.changed.connect(self.refresh)

    def display(self, shown: ShownBoard) -> None:
        context, products = self.watch.context, [product.product for product in shown.result.products]

        def found(rows: list[Recommended]) -> None:
            advice = "Rows accepted in Review appear here if they name a candidate, or a category tied to this board."
            self.fill(
                rows,
                "The ledger's rows in force today, whichever day the board shows.",
                ("No recommendations yet", advice),
            )

        context.work.query(
            lambda: recommendations(
                context.workspace, shown.view.board_id, products, Names(shown.result.board).product
            ),
            found,
            topic="recommenders",
        )

    def _open_answers(self) -> None:
        self.watch.context.screen_wanted.emit("Answers", (self.watch.view.board_id, "Side by side"))

    def _open(self, chosen: Recommended) -> None:
        self.watch.context.screen_wanted.emit("Ledger", chosen.row.product)


def _trial(each: Variation | Reliability) -> _Trial:
    if isinstance(each, Reliability):
        return _Trial(f"Test-retest of {each.metric.id} at {each.origin}", each.subjects, how=each.text)
    how, verdict = each.effect if each.changes_verdict else "", looks.effect(each.changes_verdict)
    return _Trial(
        each.text, each.subjects, verdict, how, each.leader or "", "warn" if each.changes_verdict else "muted"
    )


def _reasons(each: Recommended) -> str:
    interest = "Discloses an interest." if each.row.interest == "disclosed" else ""
    return "\n".join(filter(None, ("; ".join(each.row.reasons), interest)))
