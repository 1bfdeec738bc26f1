"""When a page's disclosure or signals change, a person is asked once for all of its rows."""

from dataclasses import replace

from sqlmodel import Session, col, select

from ledger.recommendations.fields import INTEREST_FIELDS, Fields
from ledger.recommendations.pages.listing import document_of
from ledger.recommendations.readers.evidence import page_quotes, quote
from ledger.workspace.store.tables import UNDECIDED, Page, Proposal, Recheck, Row
from ledger.workspace.workspace import Workspace


def ask_about_interest(workspace: Workspace) -> None:
    changed = select(Page.id).where(Page.interest_changed)
    with workspace.database.read() as session:
        page_ids = session.exec(changed).all()
    for page_id in page_ids:
        with workspace.database.write() as session:
            if (page := session.get_one(Page, page_id)).interest_changed:
                page.interest_changed = False
                _ask(session, page)


def _ask(session: Session, page: Page) -> None:
    asked = select(Proposal).where(Proposal.page_id == page.id, Proposal.change == "interest")
    for outdated in session.exec(asked.where(col(Proposal.state).in_(UNDECIDED))):
        outdated.state = "retired"
    now = Fields.blank(page)
    rows = session.exec(select(Row).where(Row.page_id == page.id, Row.in_force).order_by(col(Row.id)))
    row = next((row for row in rows.all() if Fields.of(row, row).differing_from(now, INTEREST_FIELDS)), None)
    if row is None or page.capture_id is None:
        return
    document = document_of(session, page.capture_id)
    place = quote("product", document.blocks[document.interest_span.block - 1 if document.interest_span else 0], 0, 0)
    question = Proposal(
        **replace(Fields.of(row, row), reasons=(), drawbacks=()).own,
        page_id=page.id,
        capture_id=page.capture_id,
        model=row.model,
        evidence=[place, *page_quotes(document)],
        change="interest",
        search_text=row.product.casefold(),
    )
    session.add(question)
    session.flush()
    before, after = _in_words(Fields.of(row, row)), _in_words(now)
    session.add(
        Recheck(
            first_row_id=row.first_id,
            capture_id=page.capture_id,
            proposal_id=question.id,
            outcome="interest",
            before=before,
            after=after,
        )
    )


def _in_words(fields: Fields) -> str:
    interest, sentence, signals = map(fields.in_words, INTEREST_FIELDS)
    return " · ".join(filter(None, (f"{interest}: {sentence}" if sentence else interest, signals)))
