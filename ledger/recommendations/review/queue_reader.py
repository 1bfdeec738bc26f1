"""Keeps one window's list of pages current, without reading the whole queue for every colleague's decision."""

import time

from sqlalchemy import bindparam, func
from sqlmodel import Session, col, select

from ledger.recommendations.review.leases import held_by_colleagues
from ledger.recommendations.review.queue import Filter, Standing, standings
from ledger.workspace.store.tables import Decision, Task, WriteCount
from ledger.workspace.workspace import Workspace

_REST = 20  # on a server, times as long as the last whole reading took; every window of the team does the same
_LONGEST_REST_SECONDS = 15
_MOST_PAGES_APART = 500
_MARKS = select(WriteCount.revision, select(func.coalesce(func.max(Decision.id), 0)).scalar_subquery())
_BEING_READ = select(Task.id).where(Task.kind == "extract", col(Task.worker).is_not(None)).limit(1)
_DECIDED_SINCE = select(Decision.page_id, Decision.kind).where(Decision.id > bindparam("decision")).distinct()


class QueueReader:
    """Gives page ids in working order, each with its number of questions. Use it from one thread.

    Pages that colleagues have open are left out.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._database = workspace.database
        self._wanted: Filter | None = None
        self._pages: dict[int, Standing] = {}
        self._last_decision = 0
        self._other_writes = 0
        self._rested_at = 0.0
        self._has_begun = False
        self.is_behind = False  # if so, catch up again soon

    def read(self, wanted: Filter) -> dict[int, int]:
        started = time.monotonic()
        with self._database.read() as session:
            marks = _marks(session)  # first, so that whatever is written meanwhile is caught up with later
            self._pages = standings(session, wanted)
            self._wanted, (self._last_decision, self._other_writes), self.is_behind = wanted, marks, False
            if self._database.is_shared:
                self._rested_at = time.monotonic() + min(_REST * (time.monotonic() - started), _LONGEST_REST_SECONDS)
            return self._free_pages(session, wanted)

    def catch_up(self, wanted: Filter) -> dict[int, int]:
        """Decisions name their pages, and show at once. Any other write needs a whole reading, which may wait."""
        if wanted == self._wanted:
            with self._database.read() as session:
                decision, other_writes = _marks(session)
                self.is_behind = other_writes != self._other_writes
                decided = session.exec(_DECIDED_SINCE, params={"decision": self._last_decision}).all()
                touched = {page_id for page_id, _ in decided if page_id}
                # Removing pages names none, and nor does undoing that.
                are_named = all(page_id or kind not in ("remove", "undo") for page_id, kind in decided)
                is_due = self.is_behind and time.monotonic() >= self._rested_at
                if are_named and len(touched) <= _MOST_PAGES_APART and not is_due:
                    self._read_again(session, wanted, touched)
                    self._last_decision = decision
                    return self._free_pages(session, wanted)
        return self.read(wanted)

    def _read_again(self, session: Session, wanted: Filter, page_ids: set[int]) -> None:
        found = standings(session, wanted, page_ids) if page_ids else {}
        for page_id in page_ids - found.keys():
            self._pages.pop(page_id, None)
        self._pages |= found

    def _free_pages(self, session: Session, wanted: Filter) -> dict[int, int]:
        pages = self._pages
        order = sorted(pages, reverse=wanted.view == "signed_off")
        if wanted.riskiest_first:
            order.sort(key=lambda page_id: -pages[page_id][1])
        counts = {page_id: pages[page_id][0] for page_id in order}
        for page_id in () if wanted.view == "signed_off" else held_by_colleagues(session):
            counts.pop(page_id, None)
        # A page with no picks is the quickest to read, and must not be where a checker is put first.
        is_early = wanted.view == "open" and not (self._has_begun or any(counts.values()))
        self._has_begun = bool(counts) and not (is_early and session.exec(_BEING_READ).first())
        return counts if self._has_begun else {}


def _marks(session: Session) -> tuple[int, int]:
    """The last decision, and how many other writes there have been: each decision is one revision."""
    revision, decision = session.exec(_MARKS).one()
    return decision, revision - decision
