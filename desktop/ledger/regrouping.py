"""Dialogs that give rows a category or a use."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtWidgets import QLineEdit, QWidget

from core.engine.words import listed
from core.text import counted
from desktop.context import Context
from desktop.editing.parts import offer
from desktop.widgets.controls import button, line_edit, shortcut
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import STRETCH, form, row
from desktop.widgets.text import Label
from ledger.recommendations.catalogue.entries import list_entries
from ledger.recommendations.fields import FIELDS
from ledger.recommendations.review import categories


def ask_for_many(context: Context, parent: QWidget, ids: Sequence[int], name: Literal["category", "use"]) -> None:
    dialog, field = Dialog(parent, f"The {name} of {counted(len(ids), 'row')}"), line_edit(FIELDS[name].hint)
    _complete(context, field, name)

    def change() -> None:
        workspace, value, checker = context.workspace, field.text(), context.checker
        categories.check_how_many(ids, name)
        FIELDS[name].tidied(value)
        context.work.change(
            lambda: f"{categories.set_on_many(workspace, ids, name, value, checker)}. Ctrl+Z undoes it."
        )

    about = Label(f"One decision, which Ctrl+Z undoes. Leave it empty to take their {name} away.", "small", "muted")
    dialog.lay_out(form({FIELDS[name].title: field}), about, verb="Change", action=change)
    dialog.open()


class PageByPage(Dialog):
    """Stays open until no page is left. Each page is a decision of its own."""

    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, "Give each page its category", 42)
        self._context = context
        self._page: categories.Uncategorised | None = None
        self.left, self.title = Label(size="small", tone="muted"), Label(size="strong", wrap=True)
        self.facts, self.category = Label(tone="muted", wrap=True), line_edit(FIELDS["category"].hint)
        fields = row((form({"Category": self.category}), 1), button("Skip  Ctrl+→", self._next, "quiet"))
        self.lay_out(self.left, self.title, self.facts, STRETCH, fields, verb="Give it, and go on", action=self._next)
        self.cancel_button.setText("Close")
        shortcut(self, "Ctrl+Right", self._next)
        self._next()

    def submit(self) -> None:
        context, page, category = self._context, self._page, self.category.text()
        if page and context.act(
            lambda: categories.categorise_page(context.workspace, page.page_id, category, context.checker)
        ):
            self._next()

    def _next(self) -> None:
        self._page, left = categories.next_uncategorised(
            self._context.workspace, self._page.page_id if self._page else 0
        )
        if (page := self._page) is None:
            self.accept()
            return
        self.left.setText(f"{counted(left, 'page')} to go. Rows keep their jobs.")
        self.title.setText(page.title)
        self.facts.setText(f"Products: {listed(page.products, 6)}\nJobs: {listed(page.jobs, 6) or 'none'}")
        _complete(self._context, self.category, "category")
        self.category.setText(page.suggestion)
        self.category.selectAll()
        self.category.setFocus()


def _complete(context: Context, field: QLineEdit, kind: Literal["category", "use"]) -> None:
    offer(field, (entry.name for entry in list_entries(context.workspace, kind)))
