"""Blind labelling of real answers, which is the only measure of how well the readers read."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent

from desktop.ai_answers.reading import AnswerPane, deciding_key
from desktop.ai_answers.tab import AnswersTab
from desktop.context import Context
from desktop.widgets.controls import button
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, column
from desktop.widgets.text import Notice
from ledger.ai_answers.accuracy import Accuracy, measure_accuracy
from ledger.ai_answers.labels import ToRead, label_blind, next_to_label, to_read, undo_label

_BLIND = "From any board, drawn by lot. You see neither the model, nor the readers, nor a colleague's label. U undoes."


class LabellingTab(AnswersTab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._for_whom = ""
        self.accuracy = Notice(tone="plain")
        self.pane = AnswerPane(STRETCH, button("Save, and next  Enter", self._save, "primary"), blind=True)
        self._name = button("Give your name…", context.ask_checker, "primary")
        self.body = OrEmpty(self.pane, self._name)
        self.setLayout(column(self.accuracy, (self.body, 1)))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        for key, action in {"Return": self._save, "Enter": self._save, "U": self.undo}.items():
            deciding_key(self, key, action)

    def refresh(self) -> None:
        checker, work = self.context.checker, self.context.work
        if self.pane.answer is None or checker != self._for_whom:
            self.pane.answer, self._for_whom = None, checker
            work.query(lambda: next_to_label(self.workspace, checker) if checker else None, self._show, topic="label")
        work.query(lambda: measure_accuracy(self.workspace), self._show_accuracy, topic="accuracy")

    def focusInEvent(self, _event: QFocusEvent) -> None:
        if self.pane.answer:
            self.pane.setFocus()

    def undo(self) -> None:
        def take_back() -> str:
            answer_id = undo_label(self.workspace, self.context.checker, blind=True)
            self._show(to_read(self.workspace, [answer_id])[answer_id])
            return "Undid your last label"

        self.context.with_checker(lambda: self.context.act(take_back))

    def _show(self, answer: ToRead | None) -> None:
        has_focus = self.holds_focus
        self._name.setVisible(not self.context.checker)
        if answer:
            self.pane.show_answer(answer, _BLIND)
            self.body.show_content()
        elif self.context.checker:
            self.body.show_empty(
                "Nothing to label", "There is no answer that you have not read. A colleague can label the same ones."
            )
        else:
            self.body.show_empty(
                "Who is labelling?", "Each answer needs labels from two people, so each label is stored under a name."
            )
        if has_focus:
            (self.pane if answer else self).setFocus()

    def _show_accuracy(self, accuracy: Accuracy) -> None:
        waiting = f"{accuracy.labelled_once:,} more await a second person." if accuracy.labelled_once else ""
        self.accuracy.show_text(" ".join([*accuracy.sentences, waiting]).strip())

    def _save(self) -> None:
        def save(answer: ToRead) -> str:
            stances, self.pane.answer = self.pane.stances, None  # so that no second Enter meets it
            return label_blind(self.workspace, answer.shown.answer.id, stances, self.context.checker)

        if answer := self.pane.answer:
            self.context.act(lambda: save(answer))
