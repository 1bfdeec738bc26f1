"""Before any question goes to a model: which questions, to whom, and what that is likely to cost."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.records.board import Board
from core.text import counted, shortened
from desktop.ai_answers.models import choose_models
from desktop.context import Context
from desktop.theme import em
from desktop.widgets.controls import check_box
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import STRETCH, column, scrolling
from desktop.widgets.text import Label
from desktop.work import apart, on_boards
from ledger.ai_answers.browse import latest_measurements
from ledger.ai_answers.choices import Choices, read_choices
from ledger.ai_answers.estimate import Address, describe_asking, find_limits, quarantines
from ledger.ai_answers.requests import board_to_ask, plan_measurements, request_measurements
from ledger.errors import Refusal
from ledger.models.exchange import ModelLimits
from ledger.workspace.store.answer_tables import Measurement

_TYPING_PAUSE_MS = 250

_limits: dict[Address, ModelLimits] = {}  # finding them takes seconds, and they hold while the program runs


def ask_about(context: Context, parent: QWidget, board_id: str) -> None:
    def with_board(board: Board, *, may_choose: bool = True) -> None:
        choices = read_choices(context.workspace.root)
        if choices.assistants:
            AskDialog(context, parent, board_id, board, choices).open()
        elif may_choose:
            choose_models(context, parent, lambda: context.attempt(lambda: with_board(board, may_choose=False)))

    context.work.query(
        on_boards(board_to_ask, board_id),
        lambda board: context.attempt(lambda: with_board(board)),
        topic="board to ask",
    )


class AskDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, board_id: str, board: Board, choices: Choices) -> None:
        super().__init__(parent, f"Ask about {shortened(board.title, 80)}", 54)
        self._context, self._board_id, self._board, self._choices = context, board_id, board, choices
        self._planned: list[Measurement] = []
        self.questions = QPlainTextEdit(tabChangesFocus=True)
        self.questions.setAccessibleName("Questions")
        self.questions.setPlaceholderText("What a buyer would ask, naming no product")
        self.questions.setFixedHeight(em(7))
        asked_before = (each.measurement.question for each in latest_measurements(context.workspace, board_id))
        self.questions.setPlainText("\n".join(board.questions or dict.fromkeys(asked_before)))
        self.boxes = {each: check_box(each.model, True, self._estimate) for each in choices.assistants}
        self.estimate = Label("Working out the cost…", wrap=True)
        costs = scrolling(column(self.estimate, STRETCH))
        costs.setMinimumHeight(em(13))
        self.lay_out(
            column(Label("Questions, one a line", "strong"), self.questions, gap=4),
            column(Label("Assistants", "strong"), *self.boxes.values(), gap=4),
            (column(Label("Cost", "strong"), (costs, 1), gap=4), 1),
            verb="Ask",
            action=self._ask,
        )
        self.main_button.setEnabled(False)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._estimate)
        self.questions.textChanged.connect(self._questions_changed)
        self._models = [(each.model, each.api_base) for each in (*choices.assistants, *choices.judges)]
        if unknown := [model for model in self._models if model not in _limits]:
            context.work.query(apart(find_limits, unknown), self._found, failed=self.estimate.setText, topic="limits")
            self.finished.connect(lambda: context.work.forget("limits"))
        self._estimate()

    def _found(self, limits: dict[Address, ModelLimits]) -> None:
        _limits.update(limits)
        self._estimate()

    def _questions_changed(self) -> None:
        self.main_button.setEnabled(False)  # nothing is asked whose cost has not been shown
        self._pause.start()

    def _estimate(self) -> None:
        if any(model not in _limits for model in self._models):
            return
        workspace, questions = self._context.workspace, self.questions.toPlainText().splitlines()
        choices = self._choices.changed(assistants=[model for model, box in self.boxes.items() if box.isChecked()])
        if not any(map(choices.judge_of, choices.assistants)):
            choices = choices.changed(judges=[])  # the estimate then says that nobody judges
        try:
            self._planned = plan_measurements(workspace, self._board_id, self._board, questions, choices)
            self.estimate.setText("\n\n".join(describe_asking(workspace, self._planned, _limits)))
            self.problem.show_text("\n".join(quarantines(workspace, self._planned)), "warn")
        except Refusal as refusal:
            self._planned = []
            self.estimate.setText(str(refusal))
        self.main_button.setEnabled(bool(self._planned))

    def _ask(self) -> None:
        request_measurements(self._context.workspace, self._planned)
        questions, models = ({getattr(each, name) for each in self._planned} for name in ("question", "model"))
        self._context.done(f"Putting {counted(len(questions), 'question')} to {counted(len(models), 'model')}")
