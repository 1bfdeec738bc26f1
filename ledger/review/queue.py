"""Which pages have work for a checker. No query here opens a capture or a proposal's evidence."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, func, literal
from sqlmodel import Session, col, select

from ledger.pages.listing import page_mentions
from ledger.review.leases import held_by_colleagues
from ledger.store.many import joined, numbers_in
from ledger.store.tables import Page, Proposal, SecondCheck
from ledger.workspace.workspace import Workspace

View = Literal["open", "warned", "changed", "parked", "second_checks", "disagreements", "signed_off"]

VIEW_WORDS: dict[View, str] = {
    "open": "To check",
    "warned": "With warnings",
    "changed": "Changed rows",
    "parked": "Parked",
    "second_checks": "Second checks",
    "disagreements": "Disagreements",
    "signed_off": "Signed-off pages",
}


@dataclass(frozen=True)
class Filter:
    checker: str = ""
    view: View = "open"
    search: str = ""
    riskiest_first: bool = False

    @property
    def words(self) -> list[str]:
        return self.search.casefold().split()


def pages_to_check(workspace: Workspace, wanted: Filter) -> dict[int, int]:
    """Page ids in working order, each with its number of questions. One with none waits to be signed off.

    Pages that colleagues have open are left out.
    """
    with workspace.database.read() as session:
        if wanted.view == "signed_off":
            return dict.fromkeys(reversed(_pages(session, wanted, col(Page.signed_off_by).is_not(None))), 0)
        risk = func.max(Proposal.risk) if wanted.riskiest_first else literal(0)
        query = select(Proposal.page_id, func.count(), risk).where(*questions(wanted)).group_by(col(Proposal.page_id))
        found = sorted(session.connection().execute(query).all(), key=lambda page: (-page[2], page[0]))
        held = held_by_colleagues(session)
        counts = {page_id: count for page_id, count, _ in found if page_id not in held}
        if wanted.view != "open":
            return counts
        unsigned = _pages(session, wanted, col(Page.signed_off_by).is_(None), col(Page.status).in_(_READ))
    pages = counts | {page_id: 0 for page_id in unsigned if page_id not in counts and page_id not in held}
    return pages if wanted.riskiest_first else dict(sorted(pages.items()))


def count_views(workspace: Workspace, checker: str) -> dict[View, int]:
    """How many questions each view holds."""
    with workspace.database.read() as session:
        return {
            view: session.exec(
                select(func.count()).select_from(Proposal).where(*questions(Filter(checker, view)))
            ).one()
            for view in VIEW_WORDS
            if view != "signed_off"
        }


def questions(wanted: Filter) -> list[ColumnElement[bool]]:
    """The conditions on a proposal for it to be a question in this view."""
    checks = select(SecondCheck.proposal_id).where(SecondCheck.stands)
    is_open = col(Proposal.state) == "open"
    match wanted.view:
        case "warned":
            conditions = [is_open, col(Proposal.risk) > 0]
        case "changed":
            conditions = [is_open, col(Proposal.change).is_not(None)]
        case "parked":
            conditions = [col(Proposal.state) == "parked"]
        case "second_checks":
            by_others = func.lower(SecondCheck.first_checker) != func.lower(wanted.checker)
            conditions = [col(Proposal.id).in_(checks.where(SecondCheck.state == "waiting", by_others))]
        case "disagreements":
            conditions = [col(Proposal.id).in_(checks.where(SecondCheck.state == "disputed"))]
        case _:
            conditions = [is_open]
    for word in wanted.words:
        on_page = col(Proposal.page_id).in_(select(Page.id).where(page_mentions(word)))
        conditions.append(col(Proposal.search_text).contains(word, autoescape=True) | on_page)
    return conditions


_READ = ("extracted", "incomplete")


def _pages(session: Session, wanted: Filter, *conditions: ColumnElement[bool]) -> list[int]:
    query = select(joined(Page.id)).where(*conditions, *map(page_mentions, wanted.words))
    return sorted(numbers_in(session.exec(query).one()))
