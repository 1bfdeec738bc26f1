"""A checker's decisions on proposals and pages. Each function is one transaction."""

from collections.abc import Collection
from dataclasses import replace

from sqlmodel import Session, col, select

from ledger.catalogue.names import name_key
from ledger.errors import Refusal
from ledger.extraction.evidence import page_quotes, quote, quote_name, quote_sentence
from ledger.pages.listing import document_of
from ledger.reading.document import Span
from ledger.review.fields import REJECT_WORDS, Fields, check_reject_reason
from ledger.review.journal import Entry, deciding
from ledger.review.rows import end_row, enter_row, row_in_force, set_page_fields
from ledger.review.second_checks import maybe_draw
from ledger.store.tables import UNDECIDED, Decision, Page, Proposal, Recommendation, Row
from ledger.text import counted
from ledger.workspace.workspace import Workspace

_LARGEST_ID = 2**31 - 1


def accept(workspace: Workspace, proposal_id: int, checker: str, edited: Fields | None = None) -> str:
    """Make a proposal a row, or take a page's change into the ledger. Returns what was done, in words.

    Edits go into the row, and the proposal stays as it was made. Page-level edits apply to the whole page.
    """
    with deciding(workspace, checker, "accept") as entry:
        proposal = _undecided(entry, proposal_id)
        entry.set(proposal, state="accepted")
        if proposal.change == "gone":
            end_row(entry, row_in_force(entry.session, proposal.row_id), "gone")
            entry.summary = f"Withdrew {proposal.product}, which has left its page"
            return entry.summary
        page = entry.session.get_one(Page, proposal.page_id)
        proposed = fields_of(entry.session, proposal, page)
        fields = edited.tidied() if edited else proposed
        page_edits = {name: value for name, value in fields.page_level.items() if value != getattr(proposed, name)}
        set_page_fields(entry, page, replace(Fields.of(proposal, page), **page_edits))
        entry.set(proposal, edited=fields.own != proposed.own)
        earlier = entry.session.get_one(Row, proposal.row_id) if proposal.row_id else None
        enter_row(entry, proposal, fields, supersedes=earlier)
        entry.summary = f"Accepted {fields.product}" + (", with edits" if fields != proposed else "")
        maybe_draw(entry, proposal, {"accepted": True, **fields.own}, workspace.manifest.second_check_share)
        return entry.summary


def reject(workspace: Workspace, proposal_id: int, checker: str, reason: str) -> str:
    """Reject a proposal. A reworded row is withdrawn by this; a row that is reported gone stays in force."""
    check_reject_reason(reason)
    with deciding(workspace, checker, "reject") as entry:
        proposal = _undecided(entry, proposal_id)
        _reject(entry, proposal, reason, workspace.manifest.second_check_share)
        done = {None: "Rejected", "reworded": "Withdrew", "gone": "Kept"}[proposal.change]
        why = "" if proposal.change == "gone" else f": {REJECT_WORDS[reason].lower()}"
        entry.summary = f"{done} {proposal.product}{why}"
        return entry.summary


def reject_all(workspace: Workspace, proposal_ids: Collection[int], checker: str, reason: str) -> str:
    """Reject in bulk, as one decision. What is already decided is spared, and so are questions about rows."""
    check_reject_reason(reason)
    with deciding(workspace, checker, "reject") as entry:
        undecided = select(Proposal).where(col(Proposal.id).in_(proposal_ids), col(Proposal.state).in_(UNDECIDED))
        proposals = entry.session.exec(undecided.where(col(Proposal.change).is_(None))).all()
        if not proposals:
            raise Refusal("None of these proposals is still undecided.")
        for proposal in proposals:
            _reject(entry, proposal, reason, workspace.manifest.second_check_share)
        entry.page_id = proposals[0].page_id
        entry.summary = f"Rejected {counted(len(proposals), 'proposal')}: {REJECT_WORDS[reason].lower()}"
        return entry.summary


def park(workspace: Workspace, proposal_id: int, checker: str) -> str:
    """Set a proposal aside, or put a parked one back in the queue."""
    with deciding(workspace, checker, "park") as entry:
        proposal = _undecided(entry, proposal_id)
        parking = proposal.state == "open"
        entry.set(proposal, state="parked" if parking else "open")
        entry.summary = f"Parked {proposal.product}" if parking else f"Put {proposal.product} back in the queue"
        return entry.summary


def add_missed(workspace: Workspace, page_id: int, capture_id: int, span: Span, checker: str, fields: Fields) -> str:
    """Enter a row that no reader proposed, resting on the text that the checker selected."""
    fields = fields.tidied()
    with deciding(workspace, checker, "add") as entry:
        session = entry.session
        on_page = session.exec(select(Row).where(Row.page_id == page_id, Row.in_force)).all()
        if any((name_key(row.product), row.job) == (name_key(fields.product), fields.job) for row in on_page):
            raise Refusal(f"This page already has a row for {fields.product} and that job.")
        document = document_of(session, capture_id)
        block = document.block(span.block)
        if block is None or not 0 <= span.start < span.end <= len(block.text):
            raise Refusal("Select the product's name on the page first.")
        named = quote_name("product", [block], fields.product) or quote("product", block, span.start, span.end)
        evidence = [named, quote_sentence("stance", block, span.start, span.end), *page_quotes(document)]
        basis = Recommendation(
            page_id=page_id, capture_id=capture_id, product="", job="", stance=fields.stance, evidence=evidence
        )
        set_page_fields(entry, session.get_one(Page, page_id), fields)
        enter_row(entry, basis, fields)
        entry.page_id, entry.summary = page_id, f"Added {fields.product}"
        return entry.summary


def sign_off(workspace: Workspace, page_id: int, checker: str) -> str:
    """Record that a person has read the page and found nothing missed."""
    with deciding(workspace, checker, "sign_off") as entry:
        page = entry.session.get_one(Page, page_id)
        left = entry.session.exec(
            select(Proposal.id).where(Proposal.page_id == page_id, Proposal.state == "open")
        ).all()
        if left:
            raise Refusal(f"Decide or park this page's {counted(len(left), 'open proposal')} first.")
        if page.signed_off_by:
            raise Refusal(f"{page.signed_off_by} has already signed this page off.")
        entry.set(page, signed_off_by=entry.checker)
        entry.facts["capture"] = page.capture_id
        entry.page_id, entry.summary = page_id, f"Signed off {page.title or page.url}"
        return entry.summary


def fields_of(session: Session, proposal: Proposal, page: Page) -> Fields:
    """What accepting would enter. A question about a row keeps that row's reviewer, which may be its own."""
    fields = Fields.of(proposal, page)
    return replace(fields, reviewer=session.get_one(Row, proposal.row_id).reviewer) if proposal.change else fields


def _reject(entry: Entry, proposal: Proposal, reason: str, second_check_share: float) -> None:
    entry.set(proposal, state="rejected", reject_reason=reason)
    if proposal.change == "reworded":
        end_row(entry, row_in_force(entry.session, proposal.row_id), "withdrawn")
    maybe_draw(entry, proposal, {"accepted": False, "reason": reason}, second_check_share)


def _undecided(entry: Entry, proposal_id: int) -> Proposal:
    proposal = entry.session.get(Proposal, proposal_id) if 0 < proposal_id <= _LARGEST_ID else None
    if proposal is None:
        raise Refusal(f"There is no proposal {proposal_id}.")
    if proposal.state == "retired":
        raise Refusal(f"Proposal {proposal_id} ({proposal.product}) has left the queue: its page was read again.")
    if proposal.state not in UNDECIDED:
        about = select(Decision).where(Decision.page_id == proposal.page_id, Decision.proposal_id == proposal.id)
        last = entry.session.exec(about.order_by(col(Decision.id).desc())).first()
        by = f" by {last.checker}" if last and last.kind in ("accept", "reject") else ""
        raise Refusal(f"Proposal {proposal_id} ({proposal.product}) has already been {proposal.state}{by}.")
    entry.page_id, entry.proposal_id = proposal.page_id, proposal.id
    return proposal
