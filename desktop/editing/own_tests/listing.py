"""A board's own tests: where each stands, and the ways to start one and to bring its sheets in."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from core.records.board import Board
from desktop.context import Context
from desktop.editing.own_tests.filled_sheets import FilledSheets
from desktop.editing.own_tests.new_test import NewTest
from desktop.editing.working import BoardFilesDialog, now
from desktop.sources.words import safeguards_in_words
from desktop.widgets.controls import button
from desktop.widgets.dialog import choose_files
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label, Notice
from ledger.boards.own_tests.unblinding import OwnTest, own_tests

_ADVICE = (
    "People rate, compare or rank the products' outputs without knowing whose they are. Give each rater the folder "
    "and one of its sheets, and import the sheets when they come back. The key stays here."
)
_COLUMNS: list[Column[OwnTest]] = [
    Column("Source", lambda test: (test.source and test.source.name) or test.key.source_id or "Experts"),
    Column("Round", lambda test: str(test.key.round), 5, numeric=True),
    Column("Metric", lambda test: test.key.metric or "Ranking", 11),
    Column("Outputs made", lambda test: str(test.key.tested_at), 9),
    Column("Held out", lambda test: str(len(test.key.held_out)), 6, numeric=True),
    Column("Failed runs", lambda test: str(len(test.key.failed)), 7.5, numeric=True),
    Column(
        "Sheets in",
        lambda test: f"{test.sheets_in} of {len(test.key.raters)}",
        7,
        lambda test: "good" if test.sheets_in == len(test.key.raters) else "warn",
        numeric=True,
    ),
]


class OwnTests(BoardFilesDialog):
    def __init__(self, context: Context, parent: QWidget, board_id: str, board: Board) -> None:
        super().__init__(context, parent, f"Own tests of {board.title}", 68, 32)
        self._board_id, self._board = board_id, board
        self.table = Table("Own tests", _COLUMNS)
        self.table.moved.connect(self._describe)
        self.about = Label(size="small", tone="muted", wrap=True)
        self.agreement = Notice(tone="accent")
        self.open_folder = button("Open the raters' folder", self._open_folder)
        self.bring_in = button("Import filled sheets…", self._ask_for_sheets)
        advice = Label(_ADVICE, tone="muted", wrap=True)
        self.arrange(
            advice,
            (self.table, 1),
            self.agreement,
            self.about,
            verb="New test…",
            tools=(self.open_folder, self.bring_in),
        )
        self.cancel_button.setText("Close")
        self._describe()
        self._load()

    def proceed(self) -> None:
        tests = [test for test in self.table.records if test.source]
        dialog = NewTest(self.context, self, self._board_id, self._board, tests[0] if tests else None)
        dialog.accepted.connect(self._load)
        dialog.open()

    def _load(self) -> None:
        self.ask("Looking…", own_tests, self._board_id, now(), then=self._show)

    def _show(self, tests: list[OwnTest]) -> None:
        self.table.placeholder = "No test has been made on this computer yet."
        has_grown = len(tests) > len(self.table.records)
        self.table.show_records(tests, [test.key.name for test in tests])
        if has_grown:
            self.table.select(0)
        self._describe()

    def _describe(self) -> None:
        test = self.table.current()
        kept = safeguards_in_words(dict(test.source.safeguards)) if test and test.source else ""
        self.agreement.show_text(test.agreement.text if test and test.agreement else "")
        self.about.show_text(f"{kept}\nThe raters' folder: {test.key.folder}".strip() if test else "")
        self.open_folder.setEnabled(test is not None and Path(test.key.folder).is_dir())
        self.bring_in.setEnabled(test is not None)

    def _open_folder(self) -> None:
        if test := self.table.current():
            QDesktopServices.openUrl(QUrl.fromLocalFile(test.key.folder))

    def _ask_for_sheets(self) -> None:
        def chosen(files: list[str]) -> None:
            dialog = FilledSheets(self.context, self, [Path(file) for file in files])
            dialog.accepted.connect(self._load)
            dialog.open()

        choose_files(self, "Import filled sheets", chosen, "Sheets (*.xlsx *.csv *.tsv);;All files (*)")
