"""The file's product names that are no candidate's, each with what it may stand for."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.text import counted
from desktop.editing.parts import OpenChoice, clear
from desktop.widgets.controls import button
from desktop.widgets.layout import column, row
from desktop.widgets.text import Label, Line
from ledger.boards.importing.suggestions import NameChoice, suggested_names

_MOST_SHOWN = 60
_ADVICE = "The board lacks these names. If one is a product that you know, say which. The answer is remembered."


class NameMatches(QWidget):
    answered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.answers: dict[str, str] = {}
        self.picks: dict[str, OpenChoice] = {}
        self._shown: object = None
        self._suggested: dict[str, str] = {}
        self._list = column(gap=4)
        self.accept_all = button("", self._accept_all)
        title = row((Label(_ADVICE, wrap=True), 1), self.accept_all)
        self.setLayout(column(title, self._list))
        self.hide()

    def show_choices(self, choices: list[NameChoice], targets: list[str]) -> None:
        choices = [each for each in choices if targets or each.suggestions or not each.is_open][:_MOST_SHOWN]
        if (shown := ([each.name for each in choices], targets)) != self._shown:
            clear(self._list)
            self._shown, self.picks = shown, {}
            for each in choices:
                options = {each.name: "A product of its own"} | {
                    name: f"{name} (suggested)" for name in each.suggestions
                }
                options |= {name: name for name in targets if name not in options}
                pick = self.picks[each.name] = OpenChoice(options, f"What {each.name} stands for")
                pick.activated.connect(partial(self._answer, each.name))
                self._list.addLayout(row((Line(each.name), 1), (pick, 1)))
        for each in choices:
            likely = f"Its own, or {each.likely}?" if each.likely else "A product of its own"
            self.picks[each.name].setItemText(0, likely)
            self.picks[each.name].choose(each.meant)
        self._suggested = suggested_names(choices)
        self.accept_all.setText(f"Take {counted(len(self._suggested), 'close match', 'close matches')}")
        self.accept_all.setVisible(bool(self._suggested))
        self.setVisible(bool(choices))

    def _answer(self, name: str, _position: int) -> None:
        self.answers[name] = self.picks[name].value()
        self.answered.emit()

    def _accept_all(self) -> None:
        self.answers |= self._suggested
        self.answered.emit()
