"""Help ▸ Check this computer."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from core.files.text import write_atomically
from desktop.context import Context
from desktop.theme import Tone, em
from desktop.widgets.controls import ProgressBar, button
from desktop.widgets.dialog import Dialog, choose_target
from desktop.widgets.layout import STRETCH, column, row, scrolling
from desktop.widgets.text import Chip, Label
from desktop.work import apart
from ledger.maintenance.doctor import OUTCOME_WORDS, Diagnosis, Outcome, examine, in_words

_TONES: dict[Outcome, Tone] = {"ok": "good", "warning": "warn", "failed": "bad"}


class DoctorDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, "Check this computer", 54)
        self._context = context
        self.checks: list[Diagnosis] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(12)
        self._grid.setColumnStretch(2, 1)
        self._bar = ProgressBar("Checking")
        self._about = Label("Checking files, database, keyring, proxy and model…", tone="muted", wrap=True)
        self._save = button("Save the report…", self._choose_file)
        self._save.setEnabled(False)
        listing = scrolling(column(self._grid, STRETCH))
        listing.setMinimumHeight(em(24))
        self.lay_out(self._bar, (listing, 1), row((self._about, 1), self._save))
        context.work.query(apart(examine, context.workspace.root), self._show, failed=self._fail, topic="doctor")
        self.finished.connect(lambda: context.work.forget("doctor"))

    def _show(self, examined: tuple[list[Diagnosis], Path]) -> None:
        self.checks = examined[0]
        for line, check in enumerate(self.checks):
            chip = Chip(OUTCOME_WORDS[check.outcome], _TONES[check.outcome])
            self._grid.addWidget(chip, line, 0, Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(Label(check.name, "strong"), line, 1, Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(Label(check.text, wrap=True), line, 2)
        self._bar.hide()
        self._about.setText("The report holds no key, password or page text, and is sent nowhere.")
        self._save.setEnabled(True)

    def _fail(self, problem: str) -> None:
        self._bar.hide()
        self.problem.show_text(problem)

    def _choose_file(self) -> None:
        def save(name: str) -> None:
            self._context.attempt(lambda: write_atomically(Path(name), in_words(self.checks)))

        choose_target(self, "Save the report", "recledger-report.txt", {"txt": "Text"}, save)
