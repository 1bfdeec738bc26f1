"""One row in full, with what can be done to it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from desktop.context import Context
from desktop.ledger.story import StoryView
from desktop.review.dialogs import ask_note
from desktop.review.fields_form import FieldsForm
from desktop.theme import em
from desktop.widgets.controls import button, shortcut
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import STRETCH, Card, column, scrolling
from desktop.widgets.text import Label
from ledger.recommendations.fields import Fields
from ledger.recommendations.pages.listing import current_capture
from ledger.recommendations.review import browse, rows
from ledger.workspace.store.tables import Row


class RowPane(Card):
    def __init__(self, context: Context, table: QWidget) -> None:
        """Its keys work while `table` has the focus."""
        actions = {("Correct", "E"): self._correct, ("Note", "N"): self._note, ("Withdraw", "Del"): self._withdraw}
        buttons = [button("  ".join(words), lambda act=act: self._on_row(act)) for words, act in actions.items()]  # type: ignore[misc]
        story = StoryView(button("Page", self._open_page), *buttons)
        super().__init__(story, margin=12)
        self.story, self._buttons, self._context, self._workspace = story, buttons, context, context.workspace
        self._row: Row | None = None
        for (_, key), each in zip(actions, buttons, strict=True):
            shortcut(table, key, each.click).setAutoRepeat(False)

    def show_row(self, row_id: int | None) -> None:
        story = browse.story(self._workspace, row_id) if row_id else None
        self._row = story.row if story else None
        if story:
            self.story.show_story(story)
        for each in self._buttons:
            each.setEnabled(bool(self._row and self._row.in_force))

    def _on_row(self, act: Callable[[Row], None]) -> None:
        if row := self._row:
            self._context.with_checker(lambda: act(row))

    def _open_page(self) -> None:
        if row := self._row:
            is_here = current_capture(self._workspace, row.page_id)  # a row from the mirror comes without its page
            self._context.screen_wanted.emit("Review" if is_here else "Pages", row.page_id)

    def _correct(self, row: Row) -> None:
        dialog, form = Dialog(self, "Correct the row"), FieldsForm()
        form.complete_from_catalogue(self._context)
        form.show_fields(Fields.of(row, row))
        form.submitted.connect(dialog.submit)

        def correct() -> None:
            corrected = rows.correct_row(self._workspace, row.id, self._context.checker, form.fields())
            self._context.done(f"Corrected {corrected.product}")

        about = Label("The correction is a new row. The old one stays in its history.", "small", "muted")
        dialog.lay_out((scrolling(column(form, STRETCH)), 1), about, verb="Correct", action=correct)
        dialog.resize(em(42), min(em(54), self.window().height() - em(4)))
        dialog.open()

    def _note(self, row: Row) -> None:
        ask_note(self._context, self, row)

    def _withdraw(self, row: Row) -> None:
        context = self._context
        context.act(lambda: f"{rows.withdraw_row(self._workspace, row.id, context.checker)}. Ctrl+Z undoes it.")
