"""Which pages have work for a checker. No query here opens a capture or a proposal's evidence."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, func, literal
from sqlmodel import Session, col, select

from ledger.recommendations.pages.listing import page_mentions
from ledger.workspace.store.many import joined, numbers_in
from ledger.workspace.store.tables import Page, Proposal, SecondCheck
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
_READ = ("extracted", "incomplete")
_NO_QUESTION = (0, -1)
_REMOVED = select(Page.id).where(Page.removed).correlate(None)


@dataclass(frozen=True)
class Filter:
    checker: str = ""
    view: View = "open"
    search: str = ""
    riskiest_first: bool = False

    @property
    def words(self) -> list[str]:
        return self.search.split()


Standing = tuple[int, int]  # a page's number of questions, and their greatest risk if that decides the order


def standings(session: Session, wanted: Filter, among: Collection[int] | None = None) -> dict[int, Standing]:
    """The pages in this view, of all or of some. One with no question waits to be signed off."""
    pages = [] if among is None else [col(Page.id).in_(among)]
    if wanted.view == "signed_off":
        return dict.fromkeys(_pages(session, wanted, col(Page.signed_off_by).is_not(None), *pages), _NO_QUESTION)
    risk = func.max(Proposal.risk) if wanted.riskiest_first else literal(0)
    query = select(Proposal.page_id, func.count().label("count"), risk.label("risk"))
    query = query.where(*_on_any_page(wanted, *pages))
    if among is not None:
        query = query.where(col(Proposal.page_id).in_(among))
    by_page = query.group_by(col(Proposal.page_id)).subquery()
    columns = session.connection().execute(select(*map(joined, by_page.columns))).one()
    page_ids, counts, risks = map(numbers_in, columns)
    asking = dict(zip(page_ids, zip(counts, risks, strict=True), strict=True))
    for page_id in session.exec(_REMOVED):
        asking.pop(page_id, None)
    if wanted.view != "open":
        return asking
    unsigned = _pages(session, wanted, col(Page.signed_off_by).is_(None), col(Page.status).in_(_READ), *pages)
    return dict.fromkeys(unsigned, _NO_QUESTION) | asking


def count_views(workspace: Workspace, checker: str) -> dict[View, int]:
    """How many questions each view holds."""

    def count(view: View) -> int:
        query = select(func.count()).select_from(Proposal).where(*_on_any_page(Filter(checker, view)))
        on_removed = session.exec(query.where(col(Proposal.page_id).in_(_REMOVED))).one() if has_removed else 0
        return session.exec(query).one() - on_removed

    with workspace.database.read() as session:
        has_removed = session.exec(_REMOVED.limit(1)).first() is not None
        return {view: count(view) for view in VIEW_WORDS if view != "signed_off"}


def questions(wanted: Filter, page_id: ColumnElement[int]) -> list[ColumnElement[bool]]:
    """The conditions on a proposal of this page for it to be a question in this view."""
    return [*_on_any_page(wanted, col(Page.id) == page_id), col(Proposal.page_id).not_in(_REMOVED)]


def _on_any_page(wanted: Filter, *searched: ColumnElement[bool]) -> list[ColumnElement[bool]]:
    """Removed pages too. They are few, and taking them off afterwards is quicker than asking of every proposal.

    `searched` spares a search the titles of pages that the caller does not ask about.
    """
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
        on_page = col(Proposal.page_id).in_(select(Page.id).where(*searched, page_mentions(word)))
        conditions.append(col(Proposal.search_text).contains(word.casefold(), autoescape=True) | on_page)
    return conditions


def _pages(session: Session, wanted: Filter, *conditions: ColumnElement[bool]) -> list[int]:
    query = select(joined(Page.id)).where(~col(Page.removed), *conditions, *map(page_mentions, wanted.words))
    return numbers_in(session.exec(query).one())
