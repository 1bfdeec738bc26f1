"""Buttons and inputs, each with an accessible name."""

from collections.abc import Callable, Mapping
from typing import Generic, Literal, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QProgressBar, QPushButton, QWidget

from desktop.theme import em
from desktop.widgets.text import without_mnemonics

K = TypeVar("K")

_TYPING_PAUSE_MS = 120


def button(
    text: str, action: Callable[[], object], kind: Literal["plain", "primary", "quiet"] = "plain"
) -> QPushButton:
    made = QPushButton(without_mnemonics(text))
    made.setProperty("kind", kind)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys where they were
    made.clicked.connect(lambda: action())
    return made


def shortcut(widget: QWidget, keys: str, action: Callable[[], object]) -> QShortcut:
    """Active while the focus is within `widget`. A text field keeps the keys that it types with."""
    made = QShortcut(QKeySequence(keys), widget)
    made.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    made.activated.connect(action)
    return made


def line_edit(placeholder: str = "", text: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setPlaceholderText(placeholder)
    return field


def check_box(text: str, checked: bool = False, toggled: Callable[[], object] | None = None) -> QCheckBox:
    box = QCheckBox(without_mnemonics(text))
    box.setChecked(checked)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if toggled:
        box.clicked.connect(lambda: toggled())
    return box


def search_box(name: str, search: Callable[[], object]) -> QLineEdit:
    """Calls `search` when the typing pauses."""
    box = line_edit(name)
    box.setAccessibleName(name)
    box.setClearButtonEnabled(True)
    pause = QTimer(box, singleShot=True, interval=_TYPING_PAUSE_MS)
    pause.timeout.connect(search)
    box.textChanged.connect(lambda: pause.start())
    return box


class ProgressBar(QProgressBar):
    """With no total, it only shows that something is going on."""

    def __init__(self, name: str, width: float | None = None) -> None:
        super().__init__(textVisible=False, maximum=0)
        self.setAccessibleName(name)
        if width:
            self.setFixedWidth(em(width))

    def show_progress(self, done: int, total: int) -> None:
        self.setRange(0, total)
        self.setValue(done)
        self.show()


class Choice(QComboBox, Generic[K]):
    """One of several codes, shown in words."""

    def __init__(self, options: Mapping[K, str], name: str = "", chosen: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # the wheel does not take the keys either
        self._codes: list[K] = []
        self.set_options(options)
        if chosen:
            self.activated.connect(lambda: chosen())

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the form. Qt would change whichever choice passed under the pointer."""
        event.ignore()

    def set_options(self, options: Mapping[K, str]) -> None:
        if list(options) == self._codes:
            for index, words in enumerate(options.values()):
                self.setItemText(index, words)
            return
        kept = self._codes[self.currentIndex() : self.currentIndex() + 1]
        self._codes = list(options)
        self.clear()
        self.addItems(list(options.values()))
        if kept:
            self.set_value(kept[0])

    def value(self) -> K:
        return self._codes[self.currentIndex()]

    def set_value(self, code: K) -> None:
        if code in self._codes:
            self.setCurrentIndex(self._codes.index(code))
