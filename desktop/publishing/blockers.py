"""All that blocks the next publication, each with a button that leads to its cure."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from desktop.boards.editing import Editing
from desktop.context import Context
from desktop.editing.sources import SourceDialog
from desktop.widgets.controls import button
from desktop.widgets.layout import column, row
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Label
from ledger.publishing.blockers import Blocker, Cure

_CURES: dict[Cure, str] = {
    "edit_source": "Set the source's rights…",
    "correct_price": "Correct the price…",
    "edit_board": "Edit the board…",
    "open_board": "Open the board",
    "publish_too": "Publish it too",
}
_COLUMNS: list[Column[Blocker]] = [
    Column("Board", lambda blocker: blocker.board_id or "", 12),
    Column("Blocker", lambda blocker: blocker.text),
]


class Blockers(QWidget):
    """Hidden while there are none."""

    def __init__(self, context: Context, include: Callable[[str], object]) -> None:
        super().__init__()
        self._context, self._include = context, include
        self.table = Sentences("Blockers", _COLUMNS, self._cure)
        self.table.moved.connect(self._name_the_cure)
        self.cure = button("", self.table.open_current)
        heading = Label("✕  Nothing is published until these are mended", "strong", "bad")
        self.setLayout(column(row((heading, 1), self.cure), (self.table, 1)))
        self.hide()

    def show_blockers(self, blockers: Sequence[Blocker]) -> None:
        self.table.show_records(blockers)
        self.setVisible(bool(blockers))
        self._name_the_cure()

    def _name_the_cure(self) -> None:
        blocker = self.table.current()
        self.cure.setText(_CURES[blocker.cure] if blocker and blocker.cure else "")
        self.cure.setVisible(bool(self.cure.text()))

    def _cure(self, blocker: Blocker) -> None:
        match blocker.cure:
            case "edit_source":
                SourceDialog(self._context, self, lambda _: None, blocker.subject).open()
            case "correct_price":
                Editing(self._context, self).correct("prices", blocker.subject)
            case "edit_board":
                Editing(self._context, self).edit_board(blocker.subject)
            case "open_board":
                self._context.screen_wanted.emit("Boards", blocker.subject)
            case "publish_too":
                self._include(blocker.subject)
