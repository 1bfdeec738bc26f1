"""What a checker can do at the desk. Each action calls one function of the ledger, and then moves the desk on."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from desktop.context import Context
from desktop.review import dialogs
from desktop.review.editor import Edit, Editor
from desktop.review.page_pane import PagePane
from desktop.review.waiting import Failure, Waiting
from ledger.errors import explain
from ledger.recommendations.fields import OWN_FIELDS, PAGE_FIELDS, Fields
from ledger.recommendations.readers.evidence import quote
from ledger.recommendations.review import decide, journal, merges, rows
from ledger.recommendations.review.desk import Desk
from ledger.recommendations.review.sheet import Item, Sheet, give_verdict, with_text
from ledger.recommendations.review.side_notes import SideNotes
from ledger.workspace.store.tables import Decision
from ledger.workspace.store.trouble import StoreTrouble

P = ParamSpec("P")

_WHOLE_PAGE = "These change for all of this page's rows."


def _by_a_named_checker(action: Callable[Concatenate["Actions", P], None]) -> Callable[Concatenate["Actions", P], None]:
    @wraps(action)
    def guarded(self: "Actions", /, *arguments: P.args, **keywords: P.kwargs) -> None:
        self.context.with_checker(lambda: action(self, *arguments, **keywords))

    return guarded


class Actions(QObject):
    amended = Signal(str)  # this field of the proposal in view
    taken = Signal(str)  # into this field of the form
    editing = Signal(str)  # the editor is ready, and this field, or else the selected one, should have the keys

    def __init__(
        self,
        context: Context,
        screen: QWidget,
        desk: Desk,
        page: PagePane,
        editor: Editor,
        waiting: Waiting,
        show: Callable[[], object],
    ) -> None:
        super().__init__(screen)
        self.context, self._workspace, self._screen = context, context.workspace, screen
        self._desk, self._page, self._editor, self._waiting = desk, page, editor, waiting
        self._show_desk = show  # no signal, which would lose the database's trouble on the way
        self.side_notes = SideNotes()

    @_by_a_named_checker
    def accept(self) -> None:
        self._give_verdict(None)

    @_by_a_named_checker
    def reject(self, reason: str = "not_a_recommendation") -> None:
        self._give_verdict(reason)

    @_by_a_named_checker
    def park(self) -> None:
        if (item := self._answerable()) and item.question == "decide":
            park = partial(decide.park, self._workspace, item.proposal.id, self.context.checker)
            self._decide(park, partial(self._desk.advance, keep_amendments=True))

    @_by_a_named_checker
    def edit(self) -> None:
        sheet, item = self._desk.sheet, self._answerable()
        if sheet is None or item is None or not item.can_be_edited:
            return
        names, scope = sheet.own_fields(item), ""
        if item.question != "decide":
            names = list(OWN_FIELDS)
        elif item.proposal.change == "interest":
            scope = _WHOLE_PAGE
        else:
            names, scope = [*names, "category"], _row_scope(sheet, is_post="reviewer" in names)

        def save(fields: Fields) -> str:
            return give_verdict(self._workspace, item, self.context.checker, fields)

        self._begin(Edit("Edit, and accept", "Accept", item.amended, names, scope, save, self._advance))

    @_by_a_named_checker
    def correct_page(self) -> None:
        if (sheet := self._desk.sheet) is None:
            return

        def save(fields: Fields) -> str:
            rows.correct_page(self._workspace, sheet.page.id, self.context.checker, fields)
            return "Corrected the page, and all of its rows"

        facts = Fields.blank(sheet.page)
        self._begin(Edit("Correct the page", "Correct", facts, PAGE_FIELDS, _WHOLE_PAGE, save, self._stay))

    @_by_a_named_checker
    def add_missed(self) -> None:
        sheet, pane = self._desk.sheet, self._page
        span, capture_id = pane.view.selected_span(), pane.capture_id
        if sheet is None or pane.view.text is None or span is None:
            self.context.told.emit("Select the product's name first: with the mouse, with O, or with Ctrl+F.")
            return

        def save(fields: Fields) -> str:
            return decide.add_missed(self._workspace, sheet.page.id, capture_id, span, self.context.checker, fields)

        document = pane.view.text.document
        is_post = bool(document.blocks[span.block - 1].poster)
        names = [*OWN_FIELDS, "category", *(("reviewer", "date") if is_post else ())]
        fields, scope = decide.missed_fields(sheet.page, document, span), _row_scope(sheet, is_post=is_post)
        self._begin(
            Edit("Add a missed row", "Add row", fields, names, scope, save, self._stay, has_evidence=False), "use"
        )

    def take(self, field: str) -> None:
        """Make the selected text this field of the form, if that is open, or else of the proposal in view."""
        view, form = self._page.view, self._editor.form
        span = view.selected_span() if view.isVisible() else None
        if view.text is None or span is None:
            self.context.told.emit("Select some words on the page first: with the mouse, or with Ctrl+F.")
            return
        selected = quote(field, view.text.document.blocks[span.block - 1], span.start, span.end)
        if not self._editor.isVisible():
            if self.context.attempt(lambda: self._desk.take(selected)):
                self.amended.emit(field)
        elif form.offers(field) and self.context.attempt(
            lambda: form.show_value(with_text(form.fields(), field, selected["text"]), field)
        ):
            self.taken.emit(field)

    @_by_a_named_checker
    def sign_off(self) -> None:
        if sheet := self._desk.sheet:
            self._decide(
                lambda: decide.sign_off(self._workspace, sheet.page.id, self.context.checker), self._desk.advance
            )

    @_by_a_named_checker
    def reject_rest(self) -> None:
        asked = self._desk.sheet.asked if self._desk.sheet else []
        if rest := [item.proposal for item in asked if item.question == "decide" and not item.proposal.change]:
            reject_all = partial(decide.reject_all, self._workspace, [each.id for each in rest], self.context.checker)
            dialogs.ask_bulk_reject(
                self._screen, rest, lambda reason: self._decide(partial(reject_all, reason), self._desk.advance)
            )

    @_by_a_named_checker
    def note(self) -> None:
        if self._desk.item:
            dialogs.ask_note(self.context, self._screen, self._desk.item.proposal)

    @_by_a_named_checker
    def merge_near_match(self) -> None:
        if near := self.side_notes.near_match:
            self.context.act(lambda: merges.merge_keeping_fuller(self._workspace, *near, self.context.checker))

    @_by_a_named_checker
    def undo(self) -> None:
        if self._desk.take_back():
            self.context.told.emit("Took the last edit back")
            self._show()
        else:
            self._waiting.store(
                partial(journal.undo, self._workspace, self.context.checker), self._undone, self._failed
            )

    def step(self, steps: int) -> None:
        self._move(partial(self._desk.step, steps))

    def turn(self, pages: int) -> None:
        self._move(partial(self._desk.turn, pages))

    def show_runs(self) -> None:
        from desktop.review import runs  # seldom wanted, so not at the start

        if sheet := self._desk.sheet:
            runs.show_runs(
                self.context, self._screen, sheet.page.id, self._desk.item.proposal.id if self._desk.item else None
            )

    def _answerable(self) -> Item | None:
        item = self._desk.item
        if item and item.question is None:
            self.context.told.emit("This one is decided. U undoes your last decision; the Ledger corrects a row.")
        return item if item and item.question else None

    def _begin(self, edit: Edit, field: str = "") -> None:
        self._editor.begin(edit)
        self.editing.emit(field)

    def _give_verdict(self, reject_reason: str | None) -> None:
        if item := self._answerable():
            verdict = partial(give_verdict, self._workspace, item, self.context.checker, reject_reason)
            self._decide(verdict, partial(self._desk.advance_after, reject_reason))

    def _decide(self, decision: Callable[[], str], move_on: Callable[[], object]) -> None:
        self._waiting.store(decision, partial(self._decided, move_on), self._failed)

    def _decided(self, move_on: Callable[[], object], summary: str) -> None:
        self.context.told.emit(summary)
        with suppress(StoreTrouble):  # the window says so, and reads the desk again when the database is back
            move_on()
        self._show()

    def _undone(self, decision: Decision) -> None:
        def go_back() -> None:
            if decision.page_id:
                self._desk.open(decision.page_id, decision.proposal_id)

        self._decided(go_back, f"Undid: {decision.summary}")

    def _failed(self, error: Failure) -> None:
        self.context.warned.emit(explain(error))
        if not isinstance(error, StoreTrouble):
            self._stay()  # a colleague may have decided it first
            self._show()

    def _move(self, move: Callable[[], None]) -> None:
        """Another page must be leased and read, which a team's server may be slow to do."""
        self._waiting.store(move, lambda _: self._show(), self._failed)

    def _show(self) -> None:
        with suppress(StoreTrouble):
            self._show_desk()

    def _advance(self) -> None:
        with suppress(StoreTrouble):
            self._desk.advance()

    def _stay(self) -> None:
        with suppress(StoreTrouble):
            self._desk.stay()


def _row_scope(sheet: Sheet, *, is_post: bool) -> str:
    if not sheet.page.category:
        return "The page has no category yet, so the one that you give holds for all of its rows."
    own = "Category, poster and date change" if is_post else "The category changes"
    return f"{own} for this row alone. C corrects the whole page."
