"""The second step: what the file does not say, what it leaves in doubt, and what cannot be read."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.records.board import Board
from desktop.context import Context
from desktop.editing.fields_form import FieldBoxes
from desktop.editing.importing.names import NameMatches
from desktop.editing.parts import UNCHOSEN, OpenChoice, captioned, clear, order_tabs
from desktop.editing.working import now
from desktop.widgets.controls import check_box
from desktop.widgets.layout import STRETCH, Card, column, panel, row, scrolling
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label
from ledger.boards.editing.facts import facts_text
from ledger.boards.editing.fields import PLUS_MINUS
from ledger.boards.editing.quantities import ENDS
from ledger.boards.importing.actions import Inquiry
from ledger.boards.importing.questions import Question
from ledger.boards.importing.recipe import Recipe
from ledger.boards.importing.uses import DENOMINATOR
from ledger.boards.importing.values import Problem

_ASKED = {
    "evidence": "source_id product metric unit version origin_group claim_type conflict tested_at retrieved_at "
    "protocol conditions source_url",
    "prices": "source_id product plan seller kind currency region unit verified_at features source_url",
}
_NO_BASELINE = {"": "None, or as named before"}
_PROBLEMS: list[Column[Problem]] = [
    Column("Row", lambda problem: str(problem.row), 4.5, numeric=True),
    Column("What is wrong", lambda problem: problem.text),
]


class DetailsStep(QWidget):
    answered = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.facts: dict[str, str] = {}  # all that was typed or remembered, also for boxes that are not shown now
        self.answers: dict[str, str] = {}
        self.fields = FieldBoxes(context, "evidence")
        self.picks: dict[str, OpenChoice] = {}
        self._asked: list[Question] = []
        self._form, self._questions = column(), column()
        self.listed_versions = check_box("Candidates were tested in the version that the board lists")
        self.names = NameMatches()
        self.names.answered.connect(self.answered)
        self.reference = OpenChoice(UNCHOSEN, "Reference")
        self.baseline = OpenChoice(_NO_BASELINE, "Baseline")
        self._reference = captioned("Reference: each product gets its chance of beating this one", self.reference)
        self._baseline = captioned("Baseline, whose value is fixed by definition", self.baseline)
        self.problems = Table("What cannot be read", _PROBLEMS)
        self.problems.moved.connect(self._explain)
        self._problem = Label(tone="muted", wrap=True)
        self.skip_faulty = check_box("")
        self._faults = panel(
            column(Label("What cannot be read", "strong"), (self.problems, 1), self._problem, self.skip_faulty)
        )
        self._all_clear = Label("Nothing so far.", tone="muted", wrap=True)
        advice = Label("Said once, it holds for every row that is silent about it.", tone="muted", wrap=True)
        left = column(Label("What the file does not say", "strong"), advice, self._form, self.listed_versions, STRETCH)
        whose = column(self._reference, self._baseline)
        doubts = scrolling(
            column(
                whose,
                Label("What could be read in two ways", "strong"),
                self._all_clear,
                self._questions,
                self.names,
                STRETCH,
            )
        )
        self.setLayout(row((scrolling(left), 1), (column((doubts, 1), (self._faults, 2)), 1), gap=28))

    def applied_to(self, recipe: Recipe) -> Recipe:
        return replace(
            recipe,
            facts=recipe.facts | {name: text for name, text in self.fields.texts().items() if text.strip()},
            listed_versions=self.listed_versions.isChecked() and not self.listed_versions.isHidden(),
            answers=dict(self.answers),
            names=dict(self.names.answers),
            reference=(self.reference if recipe.votes else self.baseline).value(),
            skip_faulty=self.skip_faulty.isChecked(),
        )

    def leave(self) -> None:
        self.facts |= self.fields.texts()

    def enter(self, recipe: Recipe, inquiry: Inquiry, board: Board | None) -> None:
        roles = {use.role for use in recipe.columns.values()}
        names = [name for name in _ASKED[recipe.kind].split() if name in inquiry.gaps]
        # Rows that lack their subject are faults. Filling one in would pin them on some other product.
        names = [name for name in names if not (name in ("product", "metric") and name in roles)]
        if roles & {*ENDS, PLUS_MINUS} and "uncertainty.kind" not in roles:
            names.append("uncertainty.kind")
        if DENOMINATOR in roles:
            names.append("observations.scale")
        clear(self._form)
        self.fields = FieldBoxes(self._context, recipe.kind)
        if names:
            self._form.addWidget(panel(self.fields.form(names)))
        known = {"retrieved_at": f"{now():%Y-%m-%d}"}
        if board and len(board.metrics) == 1 and recipe.votes:
            known["metric"] = board.metrics[0].id
        self.fields.fill(known | self.facts | recipe.facts)
        products = {name: name for name in inquiry.products}
        for pick, box, first, is_asked in (
            (self.reference, self._reference, UNCHOSEN, recipe.votes),
            (self.baseline, self._baseline, _NO_BASELINE, not recipe.votes and bool(products)),
        ):
            chosen = pick.value()
            pick.set_options(first | (products if is_asked else {}))
            pick.set_value(chosen if is_asked and chosen in products else "")
            box.setVisible(is_asked)
        if board and board.conditions:
            self.fields.hint("conditions", f"The board asks for {facts_text(board.conditions)}")
        self.listed_versions.setVisible("version" in names and bool(board and board.candidates))
        self.skip_faulty.setChecked(False)
        self.show_inquiry(inquiry)

    def show_inquiry(self, inquiry: Inquiry) -> None:
        if [(each.key, each.text) for each in inquiry.questions] != [(each.key, each.text) for each in self._asked]:
            clear(self._questions)
            self.picks = {}
            for question in inquiry.questions:
                self._questions.addWidget(Card(Label(question.text, wrap=True), self._pick(question), margin=10))
        self._asked = inquiry.questions
        self.names.show_choices(inquiry.names, inquiry.targets)
        self._all_clear.setVisible(not inquiry.questions and self.names.isHidden())
        if inquiry.problem_count > len(self.problems.records):
            self.skip_faulty.setChecked(False)  # consent was for fewer
        self.problems.show_records(inquiry.problems)
        self.skip_faulty.setText(
            f"Leave out these {inquiry.problem_count:,}, and import the rest"
            if inquiry.problem_count > 1
            else "Leave this out, and import the rest"
        )
        self._explain()
        self._faults.setVisible(bool(inquiry.problems))
        order_tabs(self)

    def _explain(self) -> None:
        chosen = self.problems.current()
        self._problem.setText(chosen.text if chosen else "")

    def _pick(self, question: Question) -> OpenChoice:
        pick = self.picks[question.key] = OpenChoice(UNCHOSEN | question.options, question.text)
        pick.choose(question.answer or "")

        def answer() -> None:
            self.answers[question.key] = pick.value()
            self.answers = {key: given for key, given in self.answers.items() if given}
            self.answered.emit()

        pick.activated.connect(answer)
        return pick
