"""One page on the checker's desk: its proposals, what each asks, and the verdicts that answer them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from sqlalchemy import Integer, and_, bindparam
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import Select

from core.records.source import Source
from ledger.review import decide, second_checks
from ledger.review.fields import REJECT_WORDS, Fields
from ledger.review.leases import held_by_colleagues
from ledger.review.queue import Filter, questions
from ledger.store.tables import UNDECIDED, Note, Page, Proposal, Recheck, Row, SecondCheck
from ledger.workspace.workspace import Workspace

Task = Literal["decide", "second_check", "settle"]
Publication = Literal["full", "facts", "none"]

PUBLICATION_WORDS: dict[Publication, str] = {"full": "Publishable", "facts": "Facts only", "none": "Not publishable"}
PUBLICATION_MEANINGS: dict[Publication, str] = {
    "full": "Rows from this source can be published in full.",
    "facts": "Rows from this source can be published as facts and a link, with no quotation.",
    "none": "Rows from this source stay inside the team.",
}
# A sheet is read after every key press, and building its queries takes longer than running them.
_PAGE = bindparam("page", type_=Integer)
_NOTES = select(Note).where(Note.page_id == _PAGE, Note.stands).order_by(col(Note.id))
_ADDED_BY_HAND = select(Row).where(Row.page_id == _PAGE, Row.in_force, col(Row.proposal_id).is_(None))


@dataclass
class Item:
    proposal: Proposal
    fields: Fields
    state: str  # the proposal's, or "unknown" while a second check must not learn it
    task: Task | None = None
    asked: bool = False  # whether the view asks about it
    notes: list[Note] = field(default_factory=list)
    change: Recheck | None = None
    verdicts: list[str] = field(default_factory=list)  # of a disagreement

    @property
    def outcome(self) -> str:
        """What has become of it, in words."""
        if self.state == "rejected" and self.proposal.change != "gone":
            return f"Rejected: {REJECT_WORDS[self.proposal.reject_reason or 'other'].lower()}"
        if self.proposal.change == "gone" and self.state not in UNDECIDED:
            return "Row withdrawn" if self.state == "accepted" else "Row kept"
        if self.state == "accepted":
            return "Accepted, with edits" if self.proposal.edited else "Accepted"
        return {"open": "To check", "parked": "Parked", "unknown": "Decided by a colleague"}[self.state]


@dataclass
class Sheet:
    page: Page
    items: list[Item]
    added: list[Row]  # rows in force that a person found
    publication: Publication
    held_by: str | None  # the colleague who has it open

    @property
    def asked(self) -> list[Item]:
        return [item for item in self.items if item.asked]

    @property
    def usual_job(self) -> str:
        """A first guess for a missed row: the job that this page's proposals share, if several do."""
        jobs = Counter(item.proposal.job for item in self.items).most_common(1)
        return jobs[0][0] if jobs and (jobs[0][1] > 1 or len(self.items) == 1) else ""

    @property
    def awaits_sign_off(self) -> bool:
        return not self.page.signed_off_by and not any(item.proposal.state == "open" for item in self.items)


def publication_of(source: Source | None) -> Publication:
    if source and source.status in ("cleared", "attribution"):
        return "full"
    return "facts" if source and source.status == "facts-only" else "none"


def open_sheet(workspace: Workspace, page_id: int, wanted: Filter) -> Sheet:
    on_page = {"page": page_id}
    with workspace.database.read() as session:
        page = session.get_one(Page, page_id)
        found = session.exec(_proposals(wanted), params=on_page).all()
        items = [_item(session, page, proposal, check, bool(asked), wanted) for proposal, check, asked in found]
        notes = session.exec(_NOTES, params=on_page).all()
        added = list(session.exec(_ADDED_BY_HAND, params=on_page))
        held_by = held_by_colleagues(session).get(page_id)
    for item in items:
        row_id = item.change.first_row_id if item.change else 0
        item.notes = [note for note in notes if note.proposal_id == item.proposal.id or note.first_row_id == row_id]
        if item.state == "unknown":
            item.notes = []  # a note may give the first verdict away
    items.sort(key=lambda item: (-item.proposal.risk * wanted.riskiest_first, *position(item.proposal)))
    return Sheet(page, items, added, publication_of(workspace.permissions.source_of(page.address)), held_by)


def give_verdict(workspace: Workspace, item: Item, checker: str, verdict: Fields | str | None) -> str:
    """Answer whatever the item asks: None accepts it as shown, fields accept it so edited, a reason rejects it."""
    proposal_id = item.proposal.id
    if item.task == "second_check":
        return second_checks.answer(workspace, proposal_id, checker, verdict or item.fields)
    if item.task == "settle":
        return second_checks.settle(workspace, proposal_id, checker, verdict or item.fields)
    if isinstance(verdict, str):
        return decide.reject(workspace, proposal_id, checker, verdict)
    return decide.accept(workspace, proposal_id, checker, verdict)


def position(recommendation: Proposal | Row) -> tuple[int, int, int]:
    named = recommendation.evidence[0]
    return named["block"], named["start"], recommendation.id


@lru_cache(maxsize=8)
def _proposals(wanted: Filter) -> "Select[Proposal, SecondCheck, bool]":
    standing = and_(col(SecondCheck.proposal_id) == Proposal.id, col(SecondCheck.stands))
    query = select(Proposal, SecondCheck, and_(*questions(wanted))).outerjoin(SecondCheck, standing)
    return query.where(Proposal.page_id == _PAGE, Proposal.state != "retired")


def _item(
    session: Session, page: Page, proposal: Proposal, check: SecondCheck | None, asked: bool, wanted: Filter
) -> Item:
    item = Item(proposal, decide.fields_of(session, proposal, page), proposal.state, asked=asked)
    if proposal.state in UNDECIDED:
        item.task = "decide"
    elif check and check.state == "waiting" and check.first_checker.casefold() != wanted.checker.casefold():
        item.state, item.task = "unknown", "second_check"
    elif check and check.state == "disputed":
        item.task = "settle"
        verdicts = [(check.first_checker, check.first_verdict), (check.second_checker, check.second_verdict)]
        item.verdicts = [f"{checker} {second_checks.in_words(verdict)}." for checker, verdict in verdicts]
        accepted = next(verdict for _, verdict in verdicts if verdict["accepted"])
        own = (accepted["product"], accepted["job"], accepted["stance"], tuple(accepted["reasons"]))
        item.fields = Fields(*own, **item.fields.page_level)
    if proposal.change:
        item.change = session.exec(select(Recheck).where(Recheck.proposal_id == proposal.id)).first()
    return item
