"""Inputs for a row's fields."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFormLayout, QPlainTextEdit, QWidget

from desktop.theme import em
from desktop.widgets.controls import Choice, line_edit
from desktop.widgets.layout import form
from ledger.review.fields import INTEREST_WORDS, STANCE_WORDS, Fields


class FieldsForm(QWidget):
    submitted = Signal()
    entered = Signal(str)  # the focus has moved to this field, named as evidence names it

    def __init__(self, *, wrap_labels: bool = False) -> None:
        super().__init__()
        self.product, self.job = line_edit(), line_edit("What it is recommended for")
        self.stance = Choice(STANCE_WORDS)
        self.reasons = QPlainTextEdit(tabChangesFocus=True, placeholderText="One a line (Shift+Enter for the next)")
        self.reasons.setFixedHeight(em(5.6))
        self.reviewer, self.date = line_edit(), line_edit("2026-06-01, 2026-06 or 2026")
        self.interest = Choice(INTEREST_WORDS)
        self.disclosure = line_edit("The sentence that says so")
        self._own: dict[str, QWidget] = {
            "Product": self.product,
            "Job": self.job,
            "Stance": self.stance,
            "Reasons": self.reasons,
        }
        self._page_level: dict[str, QWidget] = {
            "Recommended by": self.reviewer,
            "Date": self.date,
            "Interest": self.interest,
            "Sentence": self.disclosure,
        }
        inputs = self._own | self._page_level
        self._layout = form(inputs)
        if wrap_labels:
            self._layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
            self._layout.setVerticalSpacing(3)
        self.setLayout(self._layout)
        evidence = ("product", "job", "stance", "reasons", "reviewer", "date", *["disclosed_interest"] * 2)
        self._evidence_names: dict[QObject, str] = dict(zip(inputs.values(), evidence, strict=True))
        for field in inputs.values():
            field.installEventFilter(self)
        self.interest.currentIndexChanged.connect(self._offer_sentence)

    def show_fields(self, fields: Fields, *, own: bool = True, page_level: bool = True) -> None:
        self.product.setText(fields.product)
        self.job.setText(fields.job)
        self.stance.set_value(fields.stance)
        self.reasons.setPlainText("\n".join(fields.reasons))
        self.reviewer.setText(fields.reviewer or "")
        self.date.setText(fields.date or "")
        self.interest.set_value(fields.interest)
        self.disclosure.setText(fields.disclosure or "")
        self.disclosure.home(False)
        self._offer_sentence()
        for group, shown in ((self._own, own), (self._page_level, page_level)):
            for field in group.values():
                self._layout.setRowVisible(field, shown)

    def fields(self) -> Fields:
        own = (self.product.text(), self.job.text(), self.stance.value(), tuple(self.reasons.toPlainText().split("\n")))
        return Fields(*own, self.reviewer.text(), self.date.text(), self.interest.value(), self.disclosure.text())

    def focus(self, evidence_name: str) -> None:
        shown = [field for field in (self._own | self._page_level).values() if field.isVisibleTo(self)]
        field = next((field for field in shown if self._evidence_names[field] == evidence_name), shown[0])
        field.setFocus(Qt.FocusReason.TabFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self.entered.emit(self._evidence_names[watched])
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.submitted.emit()
                return True
        return False

    def _offer_sentence(self) -> None:
        self.disclosure.setEnabled(self.interest.value() != "none_found")
