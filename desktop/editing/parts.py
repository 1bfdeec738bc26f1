"""Small parts that the editing dialogs share."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QCompleter,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QWidget,
)

from desktop.widgets.controls import Choice, line_edit
from desktop.widgets.layout import column, panel
from desktop.widgets.text import Label

UNCHOSEN = {"": "Choose…"}

_LAYOUT_MS = 30


class OpenChoice(Choice[str]):
    """A choice that can show a value which it did not offer."""

    def __init__(self, options: Mapping[str, str], name: str = "") -> None:
        super().__init__(options, name)
        self.setMaxVisibleItems(24)

    def choose(self, code: str) -> None:
        if code not in self._codes:
            self._codes.append(code)
            self.addItem(code)
        self.set_value(code)


Input = QLineEdit | OpenChoice | QCheckBox | QPlainTextEdit


def text_box(name: str, hint: str = "") -> QLineEdit:
    box = line_edit(hint)
    box.setAccessibleName(name)
    return box


def text_of(box: Input) -> str:
    if isinstance(box, QCheckBox):
        return "yes" if box.isChecked() else "no"
    if isinstance(box, QPlainTextEdit):
        return box.toPlainText()
    return box.value() if isinstance(box, OpenChoice) else box.text()


def set_text(box: Input, text: str) -> None:
    if isinstance(box, QCheckBox):
        box.setChecked(text == "yes")
    elif isinstance(box, QPlainTextEdit):
        box.setPlainText(text)
    elif isinstance(box, OpenChoice):
        box.choose(text)
    else:
        box.setText(text)
        box.setCursorPosition(0)


def offer(box: QLineEdit, names: Iterable[str]) -> None:
    completer = QCompleter(list(names), box)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    box.setCompleter(completer)


def captioned(caption: str, box: QWidget) -> QWidget:
    """A box with its label above it."""
    if not isinstance(box, Label):  # a label's name is its text
        box.setAccessibleName(box.accessibleName() or caption)
    return panel(column(Label(caption, "small", "muted"), box, gap=3))


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def order_tabs(within: QWidget) -> None:
    """Tab follows the layout. Left alone, Qt would visit a part that was added later only after the buttons."""
    stops = [each for each in _laid_out(within.window()) if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
    for before, after in pairwise(stops):
        QWidget.setTabOrder(before, after)


def _laid_out(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    inner: list[QWidget | QLayout | None] = []
    if isinstance(part, QLayout):
        inner = [item.widget() or item.layout() for at in range(part.count()) if (item := part.itemAt(at))]
    elif isinstance(part, QScrollArea):
        inner = [part.widget()]
    elif isinstance(part, QTabWidget | QSplitter):
        inner = [part.widget(at) for at in range(part.count())]
        if isinstance(part, QTabWidget):
            yield part.tabBar()
    elif part is not None:
        yield part
        inner = [part.layout()]
    for each in inner:
        yield from _laid_out(each)


def reveal(widget: QWidget) -> None:
    """Scroll to a widget, once the layout has made room for it."""
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea):
        QTimer.singleShot(_LAYOUT_MS, widget, partial(area.ensureWidgetVisible, widget))
