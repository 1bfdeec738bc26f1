"""A checker's decisions on proposals and pages. Each function is one transaction."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from core.text import counted
from ledger.errors import Refusal
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.fields import (
    FIELDS,
    INTEREST_FIELDS,
    OWN_FIELDS,
    PAGE_FIELDS,
    REJECT_WORDS,
    Fields,
    check_reject_reason,
)
from ledger.recommendations.pages.listing import document_of
from ledger.recommendations.parsing.document import Document, Span
from ledger.recommendations.readers.evidence import page_quotes, quote, quote_name, quote_sentence
from ledger.recommendations.review.journal import Step, deciding
from ledger.recommendations.review.rows import end_row, enter_row, row_in_force, set_on_rows, set_page_fields
from ledger.recommendations.review.second_checks import maybe_draw
from ledger.workspace.store.tables import UNDECIDED, Decision, Page, Proposal, Recommendation, Row
from ledger.workspace.workspace import Workspace

_LARGEST_ID = 2**31 - 1
_WITH_PAGE = select(Proposal, Page).where(Proposal.id == bindparam("id"), Page.id == Proposal.page_id)


def accept(
    workspace: Workspace, proposal_id: int, checker: str, edited: Fields | None = None, *, seen: Fields | None = None
) -> str:
    """Make a proposal a row, or take a page's change into the ledger. Returns what was done, in words.

    Edits go into the row, and the proposal stays as it was made. Page-level edits apply to the whole page.
    `seen` is what the checker had in view: nothing else is entered in their name.
    """
    with deciding(workspace, checker, "accept") as step:
        proposal, page = _undecided(step, proposal_id)
        step.set(proposal, state="accepted")
        if proposal.change == "gone":
            end_row(step, row_in_force(step.session, proposal.row_id), "gone")
            step.summary = f"Withdrew {proposal.product}, which has left its page"
            return step.summary
        proposed = fields_of(step.session, proposal, page)
        if seen and seen != proposed:
            raise Refusal("This page has changed just now. Look at the proposal again.")
        fields = edited.tidied(proposed) if edited else proposed
        _take_page_edits(step, page, proposed, fields, is_post=proposal.reviewer is not None)
        if proposal.change == "interest":
            set_on_rows(step, page, fields, INTEREST_FIELDS)
            step.summary = f"Took the interest and signals of {page.title or page.url} into its rows"
            return step.summary
        step.set(
            proposal,
            edited=bool(set(fields.differing_from(proposed, OWN_FIELDS)) - {"job"})
            or fields.has_own_job != proposed.has_own_job,
        )
        earlier = step.session.get_one(Row, proposal.row_id) if proposal.row_id else None
        enter_row(step, proposal, fields, supersedes=earlier)
        step.summary = f"Accepted {fields.product}" + (", with edits" if fields != proposed else "")
        maybe_draw(step, proposal, {"accepted": True, **fields.own}, workspace.manifest.second_check_share)
        return step.summary


def reject(workspace: Workspace, proposal_id: int, checker: str, reason: str) -> str:
    """Reject a proposal, or a page's change. The ledger stays as it is."""
    check_reject_reason(reason)
    with deciding(workspace, checker, "reject") as step:
        proposal, _ = _undecided(step, proposal_id)
        _reject(step, proposal, reason, workspace.manifest.second_check_share)
        if proposal.change:
            step.summary = (
                "Kept the page's rows as they are" if proposal.change == "interest" else f"Kept {proposal.product}"
            )
        else:
            step.summary = f"Rejected {proposal.product}: {REJECT_WORDS[reason].lower()}"
        return step.summary


def reject_all(workspace: Workspace, proposal_ids: Collection[int], checker: str, reason: str) -> str:
    """Reject in bulk, as one decision. What is already decided is spared, and so are questions about rows."""
    check_reject_reason(reason)
    with deciding(workspace, checker, "reject") as step:
        undecided = select(Proposal).where(col(Proposal.id).in_(proposal_ids), col(Proposal.state).in_(UNDECIDED))
        proposals = step.session.exec(undecided.where(col(Proposal.change).is_(None))).all()
        if not proposals:
            raise Refusal("None of these proposals is still undecided.")
        for proposal in proposals:
            _reject(step, proposal, reason, workspace.manifest.second_check_share)
        step.page_id = proposals[0].page_id
        step.summary = f"Rejected {counted(len(proposals), 'proposal')}: {REJECT_WORDS[reason].lower()}"
        return step.summary


def park(workspace: Workspace, proposal_id: int, checker: str) -> str:
    """Set a proposal aside, or put a parked one back in the queue."""
    with deciding(workspace, checker, "park") as step:
        proposal, _ = _undecided(step, proposal_id)
        parking = proposal.state == "open"
        step.set(proposal, state="parked" if parking else "open")
        step.summary = f"Parked {proposal.product}" if parking else f"Put {proposal.product} back in the queue"
        return step.summary


def add_missed(workspace: Workspace, page_id: int, capture_id: int, span: Span, checker: str, fields: Fields) -> str:
    """Enter a row that no reader proposed, resting on the text that the checker selected."""
    fields = fields.tidied(replace(fields, job="", category=None, use=None))
    with deciding(workspace, checker, "add") as step:
        session = step.session
        document = document_of(session, capture_id)
        block = document.block(span.block)
        if block is None or not 0 <= span.start < span.end <= len(block.text):
            raise Refusal("Select the product's name on the page first.")
        on_page = session.exec(select(Row).where(Row.page_id == page_id, Row.in_force)).all()
        same_voice = [row for row in on_page if not block.poster or row.reviewer == fields.reviewer]
        if any((name_key(row.product), row.job) == (name_key(fields.product), fields.job) for row in same_voice):
            raise Refusal(f"This page already has a row for {fields.product} and that job.")
        named = quote_name("product", [block], fields.product) or quote("product", block, span.start, span.end)
        evidence = [named, quote_sentence("stance", block, span.start, span.end), *page_quotes(document)]
        basis = Recommendation(
            page_id=page_id, capture_id=capture_id, product="", job="", stance=fields.stance, evidence=evidence
        )
        page = session.get_one(Page, page_id)
        _take_page_edits(step, page, Fields.blank(page), fields, is_post=bool(block.poster))
        enter_row(step, basis, fields)
        step.page_id, step.summary = page_id, f"Added {fields.product}"
        return step.summary


def missed_fields(page: Page, document: Document, span: Span) -> Fields:
    """What is known of a row for this name before the checker types anything."""
    block, fields = document.blocks[span.block - 1], replace(Fields.blank(page), product=document.quote(span))
    return replace(fields, reviewer=block.poster, date=block.posted or fields.date) if block.poster else fields


def sign_off(workspace: Workspace, page_id: int, checker: str) -> str:
    """Record that a person has read the page and found nothing missed."""
    with deciding(workspace, checker, "sign_off") as step:
        page = step.session.get_one(Page, page_id)
        left = step.session.exec(select(Proposal.id).where(Proposal.page_id == page_id, Proposal.state == "open")).all()
        if left:
            raise Refusal(f"Decide or park this page's {counted(len(left), 'open proposal')} first.")
        if page.signed_off_by:
            raise Refusal(f"{page.signed_off_by} has already signed this page off.")
        step.set(page, signed_off_by=step.checker)
        step.facts["capture"] = page.capture_id
        step.page_id, step.summary = page_id, f"Signed off {page.title or page.url}"
        return step.summary


def fields_of(session: Session, proposal: Proposal, page: Page) -> Fields:
    """What accepting would enter. A question about a row keeps what a person may have given that row alone."""
    fields = Fields.of(proposal, page)
    if not (proposal.change and proposal.row_id):
        return fields
    row = session.get_one(Row, proposal.row_id)
    kept = replace(fields, reviewer=row.reviewer, category=row.category, use=row.use, job=row.job)
    names_another = proposal.capture_id != row.capture_id and fields.reviewer not in (None, row.reviewer)
    if names_another and document_of(session, row.capture_id).reviewer == row.reviewer:  # the byline has changed
        kept = replace(kept, reviewer=fields.reviewer)
    return kept if fields.award in (None, row.award) else replace(kept, use=fields.use).following(kept)


def _take_page_edits(step: Step, page: Page, shown: Fields, edited: Fields, *, is_post: bool) -> None:
    """An edit is the row's alone where its value was its own or its post's, or where it gives another category."""
    if edited == shown:
        return
    pages = Fields.blank(page)
    own = {name for name in shown.differing_from(pages, PAGE_FIELDS) if FIELDS[name].can_differ}
    own |= {"category"} if page.category else set()
    own |= {"reviewer", "date"} if is_post or "reviewer" in own else set()
    set_page_fields(step, page, pages.with_stored(edited.stored(set(edited.differing_from(shown, PAGE_FIELDS)) - own)))


def _reject(step: Step, proposal: Proposal, reason: str, second_check_share: float) -> None:
    step.set(proposal, state="rejected", reject_reason=reason)
    maybe_draw(step, proposal, {"accepted": False, "reason": reason}, second_check_share)


def _undecided(step: Step, proposal_id: int) -> tuple[Proposal, Page]:
    found = step.session.exec(_WITH_PAGE, params={"id": proposal_id if 0 < proposal_id <= _LARGEST_ID else 0}).first()
    if found is None:
        raise Refusal(f"There is no proposal {proposal_id}.")
    proposal, page = found
    if page.removed:
        raise Refusal(f"Proposal {proposal_id} ({proposal.product}) has left the queue: its page was removed.")
    if proposal.state == "retired":
        raise Refusal(f"Proposal {proposal_id} ({proposal.product}) has left the queue: its page was read again.")
    if proposal.state not in UNDECIDED:
        about = select(Decision).where(Decision.page_id == proposal.page_id, Decision.proposal_id == proposal.id)
        last = step.session.exec(about.order_by(col(Decision.id).desc())).first()
        by = f" by {last.checker}" if last and last.kind in ("accept", "reject") else ""
        raise Refusal(f"Proposal {proposal_id} ({proposal.product}) has already been {proposal.state}{by}.")
    step.page_id, step.proposal_id = proposal.page_id, proposal.id
    return proposal, page
