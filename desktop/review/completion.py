"""Offers the catalogue's names under a field as it is typed in."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QCompleter, QLineEdit

from desktop.context import Context
from ledger.recommendations.catalogue.entries import Kind
from ledger.recommendations.review.completions import completions


class Completion(QCompleter):
    """Nothing is filled in until ↓ or a click chooses it: “Boil” and “Boil 2” may be two products."""

    def __init__(self, context: Context, line: QLineEdit, kind: Kind) -> None:
        super().__init__(line)
        self._context, self._line, self._kind = context, line, kind
        self._names = QStringListModel(self)
        self.setModel(self._names)
        self.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.setWidget(line)
        self.highlighted.connect(line.setText)
        self.activated.connect(line.setText)
        line.textEdited.connect(self._look_up)

    def close(self) -> None:
        self._context.work.forget("completions")
        if self._names.rowCount() and (popup := self.popup()):
            popup.hide()

    def _look_up(self, typed: str) -> None:
        workspace, kind = self._context.workspace, self._kind
        self._context.work.query(lambda: completions(workspace, kind, typed), self._offer, topic="completions")

    def _offer(self, names: list[str]) -> None:
        if not (names and names != [self._line.text()] and self._line.hasFocus()):
            self.close()
        elif popup := self.popup():
            self._names.setStringList(names)
            popup.setAccessibleName("Names in the catalogue")
            self.complete()
            popup.selectionModel().clear()
