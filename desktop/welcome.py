"""Chooses a workspace: a recent one, the sample, a new one, or one from a backup."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.text import shortened
from desktop.maintenance.restore_dialog import BACKUP_KINDS
from desktop.widgets.controls import button, check_box, line_edit
from desktop.widgets.dialog import Dialog, choose_files
from desktop.widgets.layout import column, form, panel
from desktop.widgets.text import Label, set_tooltip
from desktop.widgets.working import WorkingDialog
from ledger.errors import Refusal, explain
from ledger.maintenance.restoring import restore
from ledger.sample.build import create_sample, default_folder
from ledger.workspace.locate import recent_workspaces
from ledger.workspace.manifest import MANIFEST, create_workspace, folder_named, holds_other_things, read_manifest
from ledger.workspace.store.tables import now


class Welcome(WorkingDialog):
    made = Signal()

    def __init__(self, parent: QWidget | None, open_workspace: Callable[[Path], object], problem: str = "") -> None:
        super().__init__(parent, "Choose a workspace", 36)
        self._open_workspace = open_workspace
        self.sample = button("Open the sample", lambda: self._go(default_folder(), _make_sample), "primary")
        self.new = button("Make a workspace…", lambda: self._pick("Choose a folder for it", self._make))
        self.practice = check_box("For practice: mark all of it SAMPLE")
        set_tooltip(self.practice, "For invented dates and prices. A real workspace refuses its rows.")
        self.existing = button("Open a workspace…", lambda: self._pick("Choose its folder", self._open))
        self.restored = button("Restore a backup…", self._pick_backup)
        self.recent = [self._recent_button(root) for root in recent_workspaces() if root != default_folder().resolve()]
        choices: dict[str, QWidget] = {
            "To look around": self.sample,
            "To start": panel(column(self.new, self.practice, gap=4)),
            "To go on": self.existing,
            "After a loss": self.restored,
        }
        for choice in (self.sample, self.existing, self.restored):
            choice.setAccessibleName(choice.text())
        if self.recent:
            choices["Recent"] = panel(column(*self.recent, gap=0))
        about = "A workspace is one team's folder: its pages, its ledger of who recommends what, and its boards."
        self.lay_out(Label(about, tone="muted", wrap=True), form(choices))
        self.main_button.hide()
        self.sample.setDefault(True)
        self.problem.show_text(problem)

    def _recent_button(self, root: Path) -> QWidget:
        try:
            name = read_manifest(root)[0].name
        except Refusal:  # a newer format, which opening it will explain
            name = root.name
        made = button(shortened(name, 40), partial(self._open, root), "quiet")
        set_tooltip(made, str(root))
        return made

    def _pick(self, title: str, then: Callable[[Path], object]) -> None:
        choose_files(self, title, lambda folders: then(Path(folders[0])), folder=True)

    def _make(self, folder: Path) -> None:
        if holds_other_things(folder):
            self._name_it(folder)
            return
        is_new = not (folder / MANIFEST).exists()
        if self._go(folder, partial(create_workspace, sample=self.practice.isChecked())) and is_new:
            self.made.emit()

    def _name_it(self, parent: Path) -> None:
        dialog, name = Dialog(self, "Name the workspace"), line_edit("Such as your team's name")
        name.setAccessibleName("Name")
        about = Label(f"It gets a folder of that name in {parent}.", tone="muted", wrap=True)
        dialog.lay_out(name, about, verb="Make it", action=lambda: folder_named(parent, name.text()))
        dialog.accepted.connect(lambda: self._make(folder_named(parent, name.text())))
        dialog.open()

    def _open(self, folder: Path) -> None:
        self._go(folder, _must_exist)

    def _pick_backup(self) -> None:
        def chosen(files: list[str]) -> None:
            self._pick("Choose an empty folder to restore it into", partial(self._restore, Path(files[0])))

        choose_files(self, "Choose a backup", chosen, BACKUP_KINDS)

    def _restore(self, file: Path, folder: Path) -> None:
        if (folder / MANIFEST).exists():
            self.problem.show_text("That folder is a workspace. Open it, and restore the backup from its Settings.")
        else:
            self.work("Restoring…", lambda: restore(folder, file), lambda _: self._open(folder))

    def _go(self, folder: Path, prepare: Callable[[Path], object]) -> bool:
        try:
            prepare(folder)
            self._open_workspace(folder)
        except (Refusal, OSError) as error:
            self.problem.show_text(explain(error))
            return False
        self.accept()
        return True


def _make_sample(folder: Path) -> None:
    create_sample(folder, now().date())


def _must_exist(folder: Path) -> None:
    if not (folder / MANIFEST).is_file():
        raise Refusal(f"{folder} is not a workspace: it has no {MANIFEST}.")
