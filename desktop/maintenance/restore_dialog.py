"""Shows what a backup holds and lacks, and restores it. After damage it finds the last good one itself."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop.widgets.controls import button
from desktop.widgets.dialog import choose_files
from desktop.widgets.layout import STRETCH, column, row, scrolling
from desktop.widgets.text import Label
from desktop.widgets.working import WorkingDialog
from ledger.maintenance.restoring import describe_restore, last_good_backup, restore, start_empty

BACKUP_KINDS = "Backups (*.zip);;All files (*)"


class RestoreDialog(WorkingDialog):
    def __init__(self, parent: QWidget | None, root: Path, file: Path | None, damage: str = "") -> None:
        super().__init__(parent, "The database is damaged" if damage else "Restore a backup", 52)
        self._root, self._file = root, file
        self.contents = Label(wrap=True)
        self.contents.hide()
        kept = "What it replaces is kept as a backup. Boards and other plain files stay as they are."
        if damage:
            kept = f"It cannot be used: {damage}. It will be set aside, not deleted. Boards and other files are whole."
        contents = scrolling(column(self.contents, STRETCH))
        contents.setMinimumHeight(14 * self.fontMetrics().height())
        contents.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that the keyboard can scroll it
        contents.setAccessibleName("What the backup holds and lacks")
        self.empty = button("Start anew, with the rows of the mirror", self._start_empty, "quiet")
        others = row(button("Another backup…", self._choose, "quiet"), *([self.empty] if damage else []), STRETCH)
        self.lay_out(Label(kept, tone="muted", wrap=True), (contents, 1), others, verb="Restore", action=self._restore)
        self.failed.connect(lambda: self.main_button.setEnabled(bool(self.contents.text() and self._file)))

    def open(self) -> None:
        super().open()
        self._consider(self._file)

    def _consider(self, chosen: Path | None) -> None:
        def describe() -> tuple[Path | None, str]:
            file = chosen or last_good_backup(self._root)
            return file, describe_restore(self._root, file) if file else "No backup that opens was found."

        self.contents.show_text("")
        self.work("Opening and checking the backup…", describe, self._show)

    def _show(self, described: tuple[Path | None, str]) -> None:
        self._file, words = described
        self.contents.show_text(words)
        self.main_button.setEnabled(self._file is not None)
        self.main_button.setFocus()
        self.fit()

    def _choose(self) -> None:
        choose_files(self, "Choose a backup", lambda files: self._consider(Path(files[0])), BACKUP_KINDS)

    def _restore(self) -> None:
        if file := self._file:
            self.work("Restoring…", lambda: restore(self._root, file), self.finish)

    def _start_empty(self) -> None:
        self.work("Setting the damaged database aside…", lambda: start_empty(self._root), self.finish)
