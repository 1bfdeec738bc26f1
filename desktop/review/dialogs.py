"""The desk's small dialogs."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

from core.text import counted
from desktop.context import Context
from desktop.theme import MARGIN, em
from desktop.widgets.controls import Choice, line_edit
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import form
from desktop.widgets.text import Chip, Label
from ledger.recommendations.fields import REJECT_WORDS
from ledger.recommendations.review.notes import add_note
from ledger.workspace.guidelines import read_guidelines, save_guidelines
from ledger.workspace.store.tables import Proposal, Row


def show_keys(parent: QWidget, keys: Sequence[tuple[str, str]]) -> None:
    grid, half = QGridLayout(), (len(keys) + 1) // 2
    grid.setVerticalSpacing(5)
    grid.setColumnMinimumWidth(2, MARGIN)
    for position, (key, does) in enumerate(keys):
        line, side = position % half, 3 * (position // half)
        grid.addWidget(Chip(key, "plain"), line, side)
        grid.addWidget(Label(does), line, side + 1)
    dialog = Dialog(parent, "Keys")
    dialog.lay_out(grid, Label("While you type in a field, none of the letters decides anything.", tone="muted"))
    dialog.open()


def show_guidelines(context: Context, parent: QWidget) -> None:
    root = context.workspace.root
    dialog, text = Dialog(parent, "The team's guidelines", 46), QPlainTextEdit(tabChangesFocus=True)
    text.setAccessibleName("Guidelines")
    text.setPlainText(read_guidelines(root))
    text.setMinimumHeight(em(26))

    def keep() -> None:
        if text.document().isModified():
            context.attempt(lambda: save_guidelines(root, text.toPlainText()))

    dialog.finished.connect(keep)
    dialog.lay_out((text, 1), Label("Click the text to change it. It is kept when you close.", "small", "muted"))
    dialog.main_button.setFocus()  # a stray key must not alter everyone's guidelines
    dialog.open()


def ask_note(context: Context, parent: QWidget, subject: Proposal | Row) -> None:
    dialog, text = Dialog(parent, f"A note on {subject.product}"), line_edit("For your colleagues")
    text.setAccessibleName("Note")
    workspace = context.workspace
    dialog.lay_out(
        text, verb="Add note", action=lambda: context.done(add_note(workspace, subject, context.checker, text.text()))
    )
    dialog.open()


def ask_bulk_reject(parent: QWidget, proposals: Sequence[Proposal], reject: Callable[[str], object]) -> None:
    """Shows exactly what will be rejected. `reject` is given the reason."""
    dialog = Dialog(parent, f"Reject {counted(len(proposals), 'undecided proposal')} on this page")
    reason, scope = Choice(REJECT_WORDS), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    scope.setAccessibleName("What will be rejected")
    scope.setPlainText("\n".join(proposal.product for proposal in proposals))
    dialog.lay_out(
        form({"Reason": reason}),
        scope,
        Label("What is already decided stays as it is. One undo brings them all back.", "small", "muted", wrap=True),
        verb="Reject them",
        action=lambda: reject(reason.value()),
    )
    dialog.open()
