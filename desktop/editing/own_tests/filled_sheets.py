"""Filled sheets, unblinded: each product's result and the verdict that follows, before anything is written."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.text import counted
from desktop.context import Context
from desktop.editing.importing.outcome import verdict_card
from desktop.editing.own_tests.agreement import places_table
from desktop.editing.parts import clear
from desktop.editing.working import BoardFilesDialog, now
from desktop.theme import em
from desktop.widgets.layout import STRETCH, column, row, scrolling
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Label, Notice
from ledger.boards.importing.actions import Outcome
from ledger.boards.own_tests.unblinding import Unblinded, import_sheets, preview_sheets

_COLUMNS: list[Column[Outcome]] = [
    Column("Product", lambda each: each.product, 13),
    Column("Result", lambda each: " → ".join(filter(None, (each.was, each.value))), 15, numeric=True),
    Column(
        "Outcome",
        lambda each: " ".join(objection.detail for objection in each.objections) or "Counts",
        tone=lambda each: "warn" if each.objections else "good",
    ),
]


class FilledSheets(BoardFilesDialog):
    def __init__(self, context: Context, parent: QWidget, paths: list[Path]) -> None:
        super().__init__(context, parent, f"Import {counted(len(paths), 'filled sheet')}", 72, 34)
        self._paths = paths
        self.unblinded: Unblinded | None = None
        self.table = Sentences("Each product's result", _COLUMNS)
        self.places = places_table()
        self._side = column(gap=8)
        side = scrolling(column(self._side, STRETCH))
        side.setFixedWidth(em(24))
        self.arrange((row((self.table, 1), (self.places, 1), side, gap=16), 1), verb="Read them again")
        self.places.hide()
        self.proceed()

    def proceed(self) -> None:
        if self.unblinded:
            self.write(import_sheets, self.unblinded, now())
        else:
            self.ask("Reading the sheets…", preview_sheets, self._paths, now(), then=self._show)

    def refused(self, cause: str) -> None:
        self.unblinded = None
        self.main_button.setText("Read them again")
        super().refused(cause)

    def _show(self, unblinded: Unblinded) -> None:
        self.unblinded, preview = unblinded, unblinded.preview
        self.table.setVisible(preview is not None)
        self.places.setVisible(preview is None)
        clear(self._side)
        for move in preview.moves if preview else ():
            self._side.addWidget(verdict_card(move))
        if unblinded.agreement:
            self.places.show_records(unblinded.agreement.products)
            self._side.addWidget(Notice(unblinded.agreement.text, "accent"))
        for note in unblinded.notes:
            self._side.addWidget(Label(note, wrap=True))
        if preview is None:
            self.main_button.setText("Record the rankings")
            return
        self.table.show_records(preview.outcomes)
        rows = counted(preview.to_write, "measurement")
        self.main_button.setText(f"Record {rows}" if preview.to_write else "Nothing new to record")
        self.main_button.setEnabled(preview.to_write > 0)
