"""Edits fields in the card's place, so that the page stays in view."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.context import Context
from desktop.review.fields_form import FieldsForm
from desktop.review.waiting import Waiting
from desktop.widgets.controls import button, shortcut
from desktop.widgets.layout import STRETCH, column, row, scrolling
from desktop.widgets.text import Label, Notice
from ledger.errors import explain
from ledger.recommendations.fields import Fields


@dataclass(frozen=True)
class Edit:
    heading: str
    verb: str
    fields: Fields
    names: Collection[str]  # of the fields on offer
    scope: str  # what else the edit reaches
    save: Callable[[Fields], str]
    then: Callable[[], object]
    has_evidence: bool = True


class Editor(QWidget):
    saved = Signal(str)
    cancelled = Signal()
    evidence_wanted = Signal(str)  # of this field

    def __init__(self, context: Context, waiting: Waiting) -> None:
        super().__init__()
        self._waiting = waiting
        self._edit: Edit | None = None
        self.heading = Label(size="heading")
        self.form = FieldsForm()
        self.form.complete_from_catalogue(context)
        self.scope = Label(size="small", tone="muted", wrap=True)
        self.problem = Notice(tone="bad")
        self.save = button("", self.submit, "primary")
        actions = row((self.save, 1), button("Cancel  Esc", self.cancelled.emit), gap=4)
        self.setLayout(
            column(self.heading, (scrolling(column(self.form, self.scope, STRETCH)), 1), self.problem, actions)
        )
        self.form.submitted.connect(self.submit)
        self.form.entered.connect(self._entered)
        shortcut(self, "Esc", self.cancelled.emit)

    def begin(self, edit: Edit) -> None:
        self._edit = edit
        self.heading.setText(edit.heading)
        self.save.setText(f"{edit.verb}  Enter")
        self.form.show_fields(edit.fields, edit.names)
        self.scope.show_text(edit.scope)
        self.problem.show_text("")

    def _entered(self, field: str) -> None:
        if self._edit and self._edit.has_evidence:
            self.evidence_wanted.emit(field)

    def submit(self) -> None:
        edit, fields = self._edit, self.form.fields()
        if edit is None:
            return

        def saved(summary: str) -> None:
            edit.then()
            self.saved.emit(summary)

        self._waiting.store(lambda: edit.save(fields), saved, lambda error: self.problem.show_text(explain(error)))
