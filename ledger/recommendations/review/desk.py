"""Where the checker is in the queue: which page, and which of its proposals."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.recommendations.review.leases import lease_first_free
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.sheet import Item, Sheet, open_sheet, with_text
from ledger.workspace.store.tables import Quote
from ledger.workspace.workspace import Workspace


class _ReadAhead(NamedTuple):
    sheet: Sheet
    wanted: Filter
    revision: int  # the database's, when it was read


class Desk:
    """With a sheet but no item, the checker is at the page's last step: looking for what was missed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.wanted = Filter()
        self.counts: dict[int, int] = {}  # questions, by page
        self.order: list[int] = []
        self.position = -1
        self.sheet: Sheet | None = None
        self.item: Item | None = None
        self._decided_meanwhile: dict[int, int | None] = {}
        self._leased: int | None = None
        self._ahead: _ReadAhead | None = None
        self._taken: dict[object, list[Quote]] = {}  # by question, until it is answered

    def expect_pages(self) -> None:
        """A list is being read. What the checker does from now on may be missing from it."""
        self._decided_meanwhile = {}

    def take_pages(self, wanted: Filter, counts: dict[int, int]) -> None:
        """With the same filter, the checker stays where they are."""
        staying = self.sheet is not None and replace(wanted, checker=self.wanted.checker) == self.wanted
        for page_id, count in self._decided_meanwhile.items() if staying else ():
            if count is None:
                counts.pop(page_id, None)
            elif page_id in counts:
                counts[page_id] = count
        self.wanted, self.counts, self.order = wanted, counts, list(counts)
        if staying:
            self.stay()
            if self.sheet and self.sheet.page.removed:
                self._leave_page(self.sheet.page.id)
        else:
            self._open_position(0)

    def open(self, page_id: int, proposal_id: int | None = None, read: Sheet | None = None) -> None:
        """Show this proposal, or else the page's first question. The page joins the list if it is not there."""
        if page_id != self._leased:
            self._lease([page_id])
        self.sheet = read or open_sheet(self._workspace, page_id, self.wanted)
        for item in self.sheet.items:
            item.taken = self._taken.get(_identity(item), [])
        if page_id not in self.counts:
            self.order = [*self.order[: max(self.position, 0)], page_id, *self.order[max(self.position, 0) :]]
        self.position = self.order.index(page_id)
        self._count(self.sheet)
        named = next((item for item in self.sheet.items if item.proposal.id == proposal_id), None)
        self.item = named or next(iter(self.sheet.asked), None)

    def stay(self) -> None:
        """Read the page again without moving, unless it had nothing to ask and now has."""
        if self.sheet:
            item, had_questions = self.item, bool(self.sheet.asked)
            self.open(self.sheet.page.id, item.proposal.id if item else None)
            self.item = None if item is None and had_questions else self.item

    def advance(self, *, keep_amendments: bool = False) -> None:
        """After a decision: the page's next question, then its sign-off, then the next page."""
        if self.sheet is None:
            return
        if self.item is None and not self.sheet.asked:  # it has just been signed off, and need not be read again
            self._leave_page(self.sheet.page.id, self._read_before_sign_off())
            return
        if self.item and self.item.taken and not keep_amendments:
            self._taken.pop(_identity(self.item), None)
        passed = self._passed(self.sheet)
        self.open(self.sheet.page.id)
        self._go_past(self.sheet, passed)

    def advance_after(self, reject_reason: str | None) -> None:
        """As `advance`, once the proposal in view is rejected, or accepted as shown.

        A plain verdict changes nothing else on the page, so the next proposal is ready without reading it again.
        """
        sheet, item = self.sheet, self.item
        if sheet is None or item is None or item.question != "decide" or item.taken or item.proposal.change:
            self.advance()
            return
        item.note_verdict(reject_reason)
        self._count(sheet)
        self._go_past(sheet, self._passed(sheet))

    def take(self, selected: Quote) -> None:
        """Amend the proposal in view with text from its page. Nothing is stored until it is accepted."""
        item = self.item
        if item is None or not item.can_be_edited or item.proposal.change == "interest":
            raise Refusal("There is no proposal in view to give this to. M adds a row for it.")
        if with_text(item.amended, selected["field"], selected["text"]) != item.amended:
            item.taken = self._taken[_identity(item)] = [*item.taken, selected]

    def take_back(self) -> bool:
        """Drop the last amendment of the proposal in view, if it has one."""
        return bool(self.item and self.item.taken and self.item.taken.pop())

    def step(self, steps: int) -> None:
        """Along the page's proposals and its last step, then on to the neighbouring page."""
        if self.sheet is None:
            return
        stops = [*self.sheet.items, None]
        to = next(at for at, stop in enumerate(stops) if stop is self.item) + steps
        if 0 <= to < len(stops):
            self.item = stops[to]
        else:
            self.turn(steps)

    def turn(self, pages: int) -> None:
        onward = self.order[self.position + 1 :] if pages > 0 else self.order[: max(self.position, 0)][::-1]
        if onward and (page_id := self._lease(onward)):
            self.open(page_id)

    @property
    def next_page_id(self) -> int | None:
        return next(iter(self.order[self.position + 1 : self.position + 2]), None)

    def read_ahead(self) -> None:
        """At a page's last step, so that signing it off need not wait for the next one to be read."""
        if self.item is None and (page_id := self.next_page_id):
            revision = self._workspace.database.revision()
            self._ahead = _ReadAhead(open_sheet(self._workspace, page_id, self.wanted), self.wanted, revision)

    def _read_before_sign_off(self) -> Sheet | None:
        """It holds if the sign-off is all that anyone has written since."""
        ahead, self._ahead = self._ahead, None
        if ahead and ahead.wanted == self.wanted and ahead.revision + 1 == self._workspace.database.revision():
            return ahead.sheet
        return None

    def _count(self, sheet: Sheet) -> None:
        self.counts[sheet.page.id] = self._decided_meanwhile[sheet.page.id] = len(sheet.asked)

    def _passed(self, sheet: Sheet) -> list[int]:
        ids = [item.proposal.id for item in sheet.items]
        return ids[: ids.index(self.item.proposal.id) + 1] if self.item else []

    def _go_past(self, sheet: Sheet, passed: list[int]) -> None:
        ahead = (item for item in sheet.asked if item.proposal.id not in passed)
        self.item = next(chain(ahead, sheet.asked), None)
        if self.item is None and not (self.wanted.view == "open" and sheet.awaits_sign_off):
            self._leave_page(sheet.page.id)

    def _leave_page(self, page_id: int, ahead: Sheet | None = None) -> None:
        self.order = [*self.order[: self.position], *self.order[self.position + 1 :]]
        self._decided_meanwhile[page_id] = None
        del self.counts[page_id]
        self._open_position(self.position, ahead)

    def _open_position(self, position: int, ahead: Sheet | None = None) -> None:
        """Or the first page after it that no colleague has open."""
        if page_id := self._lease(chain(islice(self.order, position, None), self.order)):
            self.open(page_id, read=ahead if ahead and ahead.page.id == page_id and not ahead.held_by else None)
        else:
            self.position, self.sheet, self.item = -1, None, None

    def _lease(self, page_ids: Iterable[int]) -> int | None:
        self._leased = lease_first_free(self._workspace, page_ids, self.wanted.checker)
        return self._leased


def _identity(item: Item) -> object:
    return item.proposal.id, item.proposal.capture_id, item.question
