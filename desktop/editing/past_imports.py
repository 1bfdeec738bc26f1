"""The list of imports, from which one can be taken back."""

from PySide6.QtWidgets import QWidget

from core.text import counted
from desktop.context import Context
from desktop.editing.working import BoardFilesDialog, now
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label, local_time
from ledger.boards.editing.fields import NOUN
from ledger.boards.importing.history import PastImport, past_imports, take_back

_ADVICE = (
    "Taking an import back retracts its rows and restores any values that it corrected. "
    "Nothing is deleted, its candidates stay on their boards, and the file can be imported again."
)
_COLUMNS: list[Column[PastImport]] = [
    Column("Imported", lambda past: local_time(past.at), 10.5),
    Column("File", lambda past: past.original),
    Column("Source", lambda past: ", ".join(past.sources), 12),
    Column("Rows", lambda past: counted(past.rows, NOUN[past.kind]), 12),
    Column(
        "State",
        lambda p: "Taken back" if p.taken_back else "In force",
        7.5,
        lambda p: "muted" if p.taken_back else "good",
    ),
]


class PastImports(BoardFilesDialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(context, parent, "Past imports", 64, 32)
        self.table = Table("Past imports", _COLUMNS)
        self.table.moved.connect(self._offer)
        self.arrange(Label(_ADVICE, tone="muted", wrap=True), (self.table, 1), verb="Take back")
        self.main_button.setDefault(False)  # Return must not retract a thousand rows
        self.cancel_button.setText("Close")
        self.table.setFocus()
        self._offer()
        self._load()

    def proceed(self) -> None:
        self.write(take_back, self.table.current(), now(), then=self._load)

    def _load(self) -> None:
        self.ask("Looking…", past_imports, then=self._show)

    def _show(self, imports: list[PastImport]) -> None:
        self.table.placeholder = "Nothing has been imported yet."
        self.table.show_records(imports, [past.name for past in imports])
        self._offer()

    def _offer(self) -> None:
        chosen = self.table.current()
        self.main_button.setEnabled(chosen is not None and not chosen.taken_back)
