"""What a checker can do at the desk. Each action calls one function of the ledger, and then moves the desk on."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from desktop.review import dialogs, runs
from ledger.review import decide, journal, merges, rows
from ledger.review.fields import Fields
from ledger.review.sheet import Item, give_verdict
from ledger.store.trouble import StoreTrouble

if TYPE_CHECKING:
    from desktop.review.screen import ReviewScreen

P = ParamSpec("P")


def _by_a_named_checker(action: Callable[Concatenate["Actions", P], None]) -> Callable[Concatenate["Actions", P], None]:
    @wraps(action)
    def guarded(self: "Actions", /, *arguments: P.args, **keywords: P.kwargs) -> None:
        self.context.with_checker(lambda: action(self, *arguments, **keywords))

    return guarded


class Actions:
    def __init__(self, screen: "ReviewScreen") -> None:
        self._screen, self._desk = screen, screen.desk
        self.context, self._workspace = screen.context, screen.workspace

    @_by_a_named_checker
    def accept(self) -> None:
        if item := self._answerable():
            self._decide(lambda: give_verdict(self._workspace, item, self.context.checker, None))

    @_by_a_named_checker
    def reject(self, reason: str = "not_a_recommendation") -> None:
        if item := self._answerable():
            self._decide(lambda: give_verdict(self._workspace, item, self.context.checker, reason))

    @_by_a_named_checker
    def park(self) -> None:
        if (item := self._answerable()) and item.task == "decide":
            self._decide(lambda: decide.park(self._workspace, item.proposal.id, self.context.checker))

    @_by_a_named_checker
    def edit(self) -> None:
        item = self._answerable()
        if item is None or item.proposal.change == "gone":
            return

        def save(fields: Fields) -> str:
            summary = give_verdict(self._workspace, item, self.context.checker, fields)
            with suppress(StoreTrouble):  # it is stored, and must not be reported as refused
                self._desk.advance()
            return summary

        self._screen.editor.begin("Edit, and accept", "Accept", item.fields, save, page_level=item.task == "decide")
        self._screen.start_editing()

    @_by_a_named_checker
    def correct_page(self) -> None:
        if (sheet := self._desk.sheet) is None:
            return

        def save(fields: Fields) -> str:
            rows.correct_page(self._workspace, sheet.page.id, self.context.checker, fields)
            self._desk.stay()
            return "Corrected the page, and all of its rows"

        self._screen.editor.begin("Correct the page", "Correct", Fields.blank(sheet.page), save, own=False)
        self._screen.start_editing()

    @_by_a_named_checker
    def add_missed(self) -> None:
        sheet, pane = self._desk.sheet, self._screen.page
        span, capture_id = pane.view.selected_span(), pane.capture_id
        if sheet is None or pane.view.text is None or span is None:
            self.context.told.emit("Select the product's name first: with the mouse, with O, or with Ctrl+F.")
            return

        def save(fields: Fields) -> str:
            summary = decide.add_missed(self._workspace, sheet.page.id, capture_id, span, self.context.checker, fields)
            self._desk.stay()
            return summary

        fields = replace(Fields.blank(sheet.page), product=pane.view.text.document.quote(span), job=sheet.usual_job)
        self._screen.editor.begin("Add a missed row", "Add row", fields, save, page_level=False)
        self._screen.start_editing("job")

    @_by_a_named_checker
    def sign_off(self) -> None:
        if sheet := self._desk.sheet:
            self._decide(lambda: decide.sign_off(self._workspace, sheet.page.id, self.context.checker))

    @_by_a_named_checker
    def reject_rest(self) -> None:
        asked = self._desk.sheet.asked if self._desk.sheet else []
        if rest := [item.proposal for item in asked if item.task == "decide" and not item.proposal.change]:
            dialogs.ask_bulk_reject(self.context, self._screen, rest, lambda summary: self._decide(lambda: summary))

    @_by_a_named_checker
    def note(self) -> None:
        if self._desk.item:
            dialogs.ask_note(self.context, self._screen, self._desk.item.proposal)

    @_by_a_named_checker
    def merge_near_match(self) -> None:
        if near := self._screen.surroundings.near_match:
            self.context.act(lambda: merges.merge(self._workspace, *near, self.context.checker))

    @_by_a_named_checker
    def undo(self) -> None:
        def undo_and_return() -> str:
            undone = journal.undo(self._workspace, self.context.checker)
            if undone.page_id:
                self._desk.open(undone.page_id, undone.proposal_id)
            return f"Undid: {undone.summary}"

        self.context.attempt(undo_and_return)
        self._screen.show_desk()

    def show_runs(self) -> None:
        if sheet := self._desk.sheet:
            runs.show_runs(
                self.context, self._screen, sheet.page.id, self._desk.item.proposal.id if self._desk.item else None
            )

    def _answerable(self) -> Item | None:
        item = self._desk.item
        if item and item.task is None:
            self.context.told.emit("This one is decided. U undoes your last decision; the Ledger corrects a row.")
        return item if item and item.task else None

    def _decide(self, decision: Callable[[], str]) -> None:
        decided = self.context.attempt(decision)
        with suppress(StoreTrouble):  # the window says so, and the desk is read again when the database is back
            self._desk.advance() if decided else self._desk.stay()  # a colleague may have decided it first
            self._screen.show_desk()
