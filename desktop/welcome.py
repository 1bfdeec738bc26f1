"""Chooses a workspace: the sample, a new one, or one that exists."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from desktop.widgets.controls import button
from desktop.widgets.dialog import Dialog, choose_files
from desktop.widgets.layout import form
from desktop.widgets.text import Label
from ledger.errors import Refusal, explain
from ledger.sample.build import create_sample, default_folder
from ledger.store.tables import now
from ledger.workspace.manifest import MANIFEST, create_workspace


class Welcome(Dialog):
    def __init__(self, parent: QWidget | None, open_workspace: Callable[[Path], object], problem: str = "") -> None:
        super().__init__(parent, "Choose a workspace", 34)
        self._open_workspace = open_workspace
        self.sample = button("Open the sample", lambda: self._go(default_folder(), _make_sample), "primary")
        self.new = button("Make a workspace…", lambda: self._pick("Choose a folder for it", create_workspace))
        self.existing = button("Open a workspace…", lambda: self._pick("Choose its folder", _must_exist))
        about = "A workspace is one team's folder: its pages, its ledger of who recommends what, and its boards."
        choices: dict[str, QWidget] = {"To look around": self.sample, "To start": self.new, "To go on": self.existing}
        for choice in choices.values():
            choice.setAccessibleName(choice.property("text"))
        self.lay_out(Label(about, tone="muted", wrap=True), form(choices))
        self.main_button.hide()
        self.sample.setDefault(True)
        self.problem.show_text(problem)

    def _pick(self, title: str, prepare: Callable[[Path], object]) -> None:
        choose_files(self, title, lambda folders: self._go(Path(folders[0]), prepare), folder=True)

    def _go(self, folder: Path, prepare: Callable[[Path], object]) -> None:
        try:
            prepare(folder)
            self._open_workspace(folder)
        except (Refusal, OSError) as error:
            self.problem.show_text(explain(error))
        else:
            self.accept()


def _make_sample(folder: Path) -> None:
    create_sample(folder, now().date())


def _must_exist(folder: Path) -> None:
    if not (folder / MANIFEST).is_file():
        raise Refusal(f"{folder} is not a workspace: it has no {MANIFEST}.")
