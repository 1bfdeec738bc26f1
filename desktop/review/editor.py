"""Edits fields in the card's place, so that the page stays in view."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.review.fields_form import FieldsForm
from desktop.widgets.controls import button, shortcut
from desktop.widgets.layout import STRETCH, column, row, scrolling
from desktop.widgets.text import Label, Notice
from ledger.errors import Refusal
from ledger.review.fields import Fields


class Editor(QWidget):
    saved = Signal(str)
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._save: Callable[[Fields], str] = lambda _: ""
        self.heading = Label(size="heading")
        self.form = FieldsForm(wrap_labels=True)
        self.scope = Label(
            "Recommended by, date and interest change for all of this page's rows.", "small", "muted", wrap=True
        )
        self.problem = Notice(tone="bad")
        self.save = button("", self._submit, "primary")
        actions = row((self.save, 1), button("Cancel  Esc", self.cancelled.emit), gap=4)
        self.setLayout(
            column(self.heading, (scrolling(column(self.form, self.scope, STRETCH)), 1), self.problem, actions)
        )
        self.form.submitted.connect(self._submit)
        shortcut(self, "Esc", self.cancelled.emit)

    def begin(
        self,
        heading: str,
        verb: str,
        fields: Fields,
        save: Callable[[Fields], str],
        *,
        own: bool = True,
        page_level: bool = True,
    ) -> None:
        self._save = save
        self.heading.setText(heading)
        self.save.setText(f"{verb}  Enter")
        self.form.show_fields(fields, own=own, page_level=page_level)
        self.scope.setVisible(page_level)
        self.problem.show_text("")

    def _submit(self) -> None:
        try:
            summary = self._save(self.form.fields())
        except Refusal as refusal:
            self.problem.show_text(str(refusal))
        else:
            self.saved.emit(summary)
