"""Answers on which the parser and the judge disagree. Rates allow for both readings until a person decides."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent

from desktop.ai_answers.reading import AnswerPane, deciding_key
from desktop.ai_answers.runs import show_runs
from desktop.ai_answers.tab import AnswersTab
from desktop.context import Context
from desktop.widgets.controls import button, shortcut
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column, panel
from desktop.widgets.text import Label
from ledger.ai_answers.labels import disputed_ids, in_dispute, settle, to_read, undo_label
from ledger.ai_answers.stances import Stances
from ledger.errors import Refusal

_KEYS = "J next, K previous, U undo, I its run. Each decision is stored under your name before the next answer shows."


class SettlingTab(AnswersTab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._ids: list[int] = []
        self._position = 0
        choices: dict[str, tuple[str, Callable[[], Stances]]] = {
            "1": ("Parser is right  1", partial(self._as_read_by, "parsed")),
            "2": ("Judge is right  2", partial(self._as_read_by, "judged")),
            "Return": ("As marked  Enter", self._as_marked),
        }
        # None is the primary one: no reader may be easier to agree with than the other.
        self.pane = AnswerPane(
            *(button(text, partial(self._settle, how)) for text, how in choices.values()), blind=False
        )
        self.body = OrEmpty(panel(column((self.pane, 1), Label(_KEYS, "small", "muted", wrap=True), gap=6)))
        self.setLayout(column(self.body))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        for key, (_, how) in choices.items():
            deciding_key(self, key, partial(self._settle, how))
        deciding_key(self, "Enter", partial(self._settle, self._as_marked))
        deciding_key(self, "U", self.undo)
        shortcut(self, "J", lambda: self._show(self._position + 1))
        shortcut(self, "K", lambda: self._show(self._position - 1))
        shortcut(self, "I", self._inspect)

    def refresh(self) -> None:
        board_id = self.board.board_id
        self.context.work.query(lambda: disputed_ids(self.workspace, board_id), self._list, topic="disputed")

    def focusInEvent(self, _event: QFocusEvent) -> None:
        if self._ids:
            self.pane.setFocus()

    def undo(self) -> None:
        def take_back() -> str:
            self._load(undo_label(self.workspace, self.context.checker, blind=False))
            return "Undid your last decision: the answer waits again"

        self.context.with_checker(lambda: self.context.act(take_back))

    def _load(self, wanted: int | None = None) -> None:
        """Not in the background: the next key must meet the next answer."""
        self._list(disputed_ids(self.workspace, self.board.board_id), wanted)
        self.refresh()  # in place of any list that was asked for before the decision

    def _list(self, ids: list[int], wanted: int | None = None) -> None:
        wanted = wanted or (self._ids[self._position] if self._ids else None)
        self._ids = ids
        self._show(self._ids.index(wanted) if wanted in self._ids else self._position)

    def _show(self, position: int) -> None:
        self._position = max(0, min(position, len(self._ids) - 1))
        has_focus = self.holds_focus
        if self._ids:
            [answer] = to_read(self.workspace, [self._ids[self._position]]).values()
            place, run = f"{self._position + 1:,} of {len(self._ids):,}", answer.shown.answer
            about = f"{place}  ·  {answer.measurement.model}, run {run.number}  ·  {run.reason}"
            self.pane.show_answer(answer, about, in_dispute(run))
            self.body.show_content()
        else:
            self.pane.answer = None
            advice = "When the parser and the judge read an answer differently, it waits here for you."
            self.body.show_empty("No disagreements", advice)
        if has_focus:
            (self.pane if self._ids else self).setFocus()

    def _as_read_by(self, reader: str) -> Stances:
        stances: Stances | None = getattr(self.pane.answer.shown.answer, reader) if self.pane.answer else None
        if stances is None:
            raise Refusal("The judge gave no reading of this answer. Take the parser's, or mark your own.")
        return stances

    def _as_marked(self) -> Stances:
        if undecided := self.pane.undecided:
            raise Refusal(f"Say what the answer does with {undecided[0]}: press R, M, A or N.")
        return self.pane.stances

    def _settle(self, reading: Callable[[], Stances]) -> None:
        def decide(answer_id: int) -> str:
            summary = settle(self.workspace, answer_id, reading(), self.context.checker)
            self._load()
            return summary

        if answer := self.pane.answer:
            self.context.with_checker(lambda: self.context.act(lambda: decide(answer.shown.answer.id)))

    def _inspect(self) -> None:
        if answer := self.pane.answer:
            show_runs(
                self.context, self, answer.measurement, self.pane.products.current(), number=answer.shown.answer.number
            )
