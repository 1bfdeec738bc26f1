"""A small form that does one thing. If that is refused, it stays open with the reason and all that was typed."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from desktop.theme import MARGIN, em
from desktop.widgets.controls import button, shortcut
from desktop.widgets.layout import STRETCH, Part, column, row
from desktop.widgets.text import Label, Notice
from ledger.errors import Refusal, explain


class Dialog(QDialog):
    """Call `open()`, not `exec()`: a nested event loop lets the screen behind change under the code that waits."""

    def __init__(self, parent: QWidget | None, title: str, width: float = 36) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(em(width))
        self.problem = Notice(tone="bad")
        self._action: Callable[[], object] | None = None

    def lay_out(self, *parts: Part, verb: str = "Close", action: Callable[[], object] | None = None) -> None:
        self._action = action
        self.main_button = button(verb, self.submit, "primary")
        self.main_button.setDefault(True)
        self.cancel_button = button("Cancel", self.reject)
        buttons = row(STRETCH, *([self.cancel_button] if action else []), self.main_button)
        heading = Label(self.windowTitle(), "heading", wrap=True)
        self.setLayout(column(heading, *parts, self.problem, buttons, gap=12, margin=MARGIN + 4))
        shortcut(self, "Ctrl+Return", self.submit)

    def sizeHint(self) -> QSize:
        """Qt would measure wrapped text at a narrower width than it gets, and leave gaps."""
        width = max(super().sizeHint().width(), self.minimumWidth())
        return QSize(width, self.heightForWidth(width) if self.hasHeightForWidth() else super().sizeHint().height())

    def fit(self) -> None:
        """After its text has changed."""
        if layout := self.layout():
            layout.activate()
        self.resize(self.width(), self.heightForWidth(self.width()))

    def submit(self) -> None:
        if not self.main_button.isEnabled():
            return
        try:
            if self._action:
                self._action()
        except (Refusal, OSError) as error:
            self.problem.show_text(explain(error), "bad")
        else:
            self.accept()


def choose_files(
    parent: QWidget, title: str, chosen: Callable[[list[str]], object], kinds: str = "", *, folder: bool = False
) -> None:
    picker = _picker(parent, title, kinds, chosen)
    picker.setFileMode(QFileDialog.FileMode.Directory if folder else QFileDialog.FileMode.ExistingFiles)
    picker.open()


def choose_target(
    parent: QWidget, title: str, name: str, kinds: dict[str, str], chosen: Callable[[str], object]
) -> None:
    """Ask where to save. `kinds` maps endings, without the dot, to their names."""
    filters = {f"{words} (*.{ending})": ending for ending, words in kinds.items()}
    picker = _picker(parent, title, ";;".join(filters), lambda files: chosen(files[0]))
    picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    picker.setDefaultSuffix(next(iter(kinds)))
    picker.filterSelected.connect(lambda selected: picker.setDefaultSuffix(filters[selected]))
    picker.selectFile(name)
    picker.open()


def _picker(parent: QWidget, title: str, kinds: str, chosen: Callable[[list[str]], object]) -> QFileDialog:
    picker = QFileDialog(parent, title, filter=kinds)
    picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    picker.accepted.connect(lambda: chosen(picker.selectedFiles()))
    return picker
