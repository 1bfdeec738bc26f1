"""Inputs for a row's fields, one for each that is declared."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from desktop.context import Context
from desktop.review.completion import Completion
from desktop.theme import em
from desktop.widgets.controls import Choice, check_box, line_edit
from desktop.widgets.layout import column, form
from desktop.widgets.text import set_tooltip
from ledger.recommendations.catalogue.entries import Kind
from ledger.recommendations.fields import FIELDS, LOWEST_RANK, Fields, RowField
from ledger.recommendations.parsing import document

_COMPLETED: tuple[Kind, ...] = ("product", "category", "use", "reviewer")
_SIGNAL_TITLES: dict[document.SignalKind, str] = {
    "affiliate_link": "Has affiliate links",
    "sponsored_label": "Is labelled as sponsored",
    "vendor_author": "Offers a product that it discusses",
    "sells_it": "Sells its picks",
    "hands_on": "Says that it tried the products",
}


class _Input(NamedTuple):
    widget: QWidget
    show: Callable[[Any], object]
    value: Callable[[], Any]


class FieldsForm(QWidget):
    submitted = Signal()
    entered = Signal(str)  # the focus has moved to this field

    def __init__(self) -> None:
        super().__init__()
        self._shown = Fields()
        self._inputs = {name: _input_for(field) for name, field in FIELDS.items() if field.is_typed}
        self.widgets = {name: each.widget for name, each in self._inputs.items()}
        self._layout = form({FIELDS[name].title: widget for name, widget in self.widgets.items()})
        self._layout.setVerticalSpacing(5)
        self._layout.setRowWrapPolicy(self._layout.RowWrapPolicy.WrapLongRows)
        self._offered: Collection[str] = FIELDS
        self._completions: list[Completion] = []
        self.last_entered = ""
        self.setLayout(self._layout)
        self._names: dict[QObject, str] = {widget: name for name, widget in self.widgets.items()}
        for widget in self.widgets.values():
            widget.installEventFilter(self)
            if isinstance(widget, Choice):
                widget.currentIndexChanged.connect(self._offer_inputs)

    def complete_from_catalogue(self, context: Context) -> None:
        for kind in _COMPLETED:
            if isinstance(line := self.widgets[kind], QLineEdit):
                self._completions.append(Completion(context, line, kind))
                line.returnPressed.connect(self._submit)  # an open list of names hands keys past the event filter

    def show_fields(self, fields: Fields, names: Collection[str] = FIELDS) -> None:
        self._shown, self._offered = fields, names
        for name, each in self._inputs.items():
            each.show(getattr(fields, name))
        self._offer_inputs()

    def show_value(self, fields: Fields, name: str) -> None:
        self._inputs[name].show(getattr(fields, name))

    def offers(self, name: str) -> bool:
        return name in self._offered

    def fields(self) -> Fields:
        typed = replace(self._shown, **{name: each.value() for name, each in self._inputs.items()})
        return typed if self._has_condition() else replace(typed, condition=None)

    def focus(self, name: str) -> None:
        shown = [
            widget
            for widget in (self.widgets.get(name, self.widgets["use"]), *self.widgets.values())
            if widget.isVisibleTo(self)
        ]
        shown[0].setFocus(Qt.FocusReason.TabFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self.last_entered = self._names[watched]
            self.entered.emit(self.last_entered)
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._submit()
                return True
        return False

    def _submit(self) -> None:
        for completion in self._completions:
            completion.close()
        self.submitted.emit()

    def _has_condition(self) -> bool:
        stance = self._inputs["stance"].value()
        return bool(stance == "conditional" or (self._shown.condition and stance == self._shown.stance))

    def _offer_inputs(self) -> None:
        for name, widget in self.widgets.items():
            self._layout.setRowVisible(widget, name in self._offered and (name != "condition" or self._has_condition()))
        self.widgets["disclosure"].setEnabled(self._inputs["interest"].value() != "none_found")


class _SignalBoxes(QWidget):
    """A signal that was found keeps its own wording. One that is added has the standard wording."""

    def __init__(self) -> None:
        super().__init__()
        self.boxes = {kind: check_box(title) for kind, title in _SIGNAL_TITLES.items()}
        self._texts = dict(document.SIGNAL_WORDS)
        self.setLayout(column(*self.boxes.values(), gap=2))
        self.setFocusProxy(self.boxes["affiliate_link"])

    def show_signals(self, signals: tuple[document.Signal, ...]) -> None:
        self._texts = document.SIGNAL_WORDS | {signal.kind: signal.text for signal in signals}
        for kind, box in self.boxes.items():
            box.setChecked(any(signal.kind == kind for signal in signals))
            set_tooltip(box, self._texts[kind])

    def signals(self) -> tuple[document.Signal, ...]:
        return tuple(document.Signal(kind, self._texts[kind]) for kind, box in self.boxes.items() if box.isChecked())


def _input_for(field: RowField) -> _Input:
    match field.kind:
        case "choice":
            choice = Choice(field.choices)
            return _Input(choice, choice.set_value, choice.value)
        case "phrases":
            lines = QPlainTextEdit(tabChangesFocus=True, placeholderText="One a line (Shift+Enter for the next)")
            lines.setFixedHeight(em(4.8))
            return _Input(
                lines,
                lambda phrases: lines.setPlainText("\n".join(phrases)),
                lambda: tuple(lines.toPlainText().split("\n")),
            )
        case "number":
            number = QSpinBox(maximum=LOWEST_RANK)
            number.setSpecialValueText("None")
            number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
            return _Input(number, lambda value: number.setValue(value or 0), lambda: number.value() or None)
        case "flag":
            box = check_box(field.hint)
            return _Input(box, box.setChecked, box.isChecked)
        case "signals":
            boxes = _SignalBoxes()
            return _Input(boxes, boxes.show_signals, boxes.signals)
        case "text" | "date":
            line = line_edit(field.hint)
            return _Input(line, lambda text: _show_from_start(line, text or ""), line.text)


def _show_from_start(line: QLineEdit, text: str) -> None:
    line.setText(text)
    line.home(False)
