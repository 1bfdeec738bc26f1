"""Rows enter, are corrected and leave the ledger here, always as part of a decision."""

from dataclasses import replace

from sqlmodel import Session, col, select

from ledger.catalogue.entries import Kind, name_for
from ledger.catalogue.names import name_key
from ledger.errors import Refusal
from ledger.extraction.evidence import quote_name, quote_support
from ledger.pages.listing import document_of
from ledger.review.fields import Fields
from ledger.review.journal import Entry, deciding
from ledger.store.tables import UNDECIDED, Page, Proposal, Quote, Recommendation, Row, RowText
from ledger.workspace.workspace import Workspace


def correct_row(workspace: Workspace, row_id: int, checker: str, fields: Fields) -> Row:
    """Supersede one row. Its page-level fields change for it alone, as where a page quotes several reviewers."""
    with deciding(workspace, checker, "correct") as entry:
        row = row_in_force(entry.session, row_id)
        if fields.tidied() == Fields.of(row, row):
            raise Refusal("Nothing was changed.")
        entry.page_id, entry.summary = row.page_id, f"Corrected {row.product}"
        return enter_row(entry, row, fields.tidied(), supersedes=row)


def withdraw_row(workspace: Workspace, row_id: int, checker: str) -> str:
    with deciding(workspace, checker, "withdraw") as entry:
        row = row_in_force(entry.session, row_id)
        entry.page_id, entry.summary = row.page_id, f"Withdrew {row.product}"
        end_row(entry, row, "withdrawn")
        return entry.summary


def correct_page(workspace: Workspace, page_id: int, checker: str, fields: Fields) -> None:
    """Correct reviewer, date and interest, once for the page's proposals and rows."""
    with deciding(workspace, checker, "correct_page") as entry:
        page = entry.session.get_one(Page, page_id)
        entry.page_id, entry.summary = page_id, "Corrected the page's reviewer, date or interest"
        set_page_fields(entry, page, fields.tidied_page_level())
        if not entry.changes:
            raise Refusal("Nothing was changed.")


def set_page_fields(entry: Entry, page: Page, fields: Fields) -> None:
    changed = {name: value for name, value in fields.page_level.items() if value != getattr(page, name)}
    if not changed:
        return
    if changed.keys() & {"interest", "disclosure"}:  # the two make sense only together
        changed |= {"interest": fields.interest, "disclosure": fields.disclosure}
    entry.set(page, corrected=sorted({*page.corrected, *changed}), **changed)
    for row in entry.session.exec(select(Row).where(Row.page_id == page.id, Row.in_force)).all():
        if (corrected := replace(Fields.of(row, row), **changed)) != Fields.of(row, row):
            enter_row(entry, row, corrected, supersedes=row)


def enter_row(entry: Entry, basis: Recommendation, fields: Fields, *, supersedes: Row | None = None) -> Row:
    """A new row with these fields, resting on the capture and evidence of `basis`."""
    session = entry.session
    row = Row(
        **fields.as_json(),
        page_id=basis.page_id,
        capture_id=basis.capture_id,
        model=basis.model,
        evidence=_evidence_for(session, basis, fields),
        proposal_id=supersedes.proposal_id if supersedes else basis.id,
        supersedes=supersedes.id if supersedes else None,
        product_id=name_for(session, "product", fields.product).id,
        job_id=_name_id(session, "job", fields.job),
        reviewer_id=_name_id(session, "reviewer", fields.reviewer),
        checked_by=entry.checker,
    )
    session.add(row)
    session.flush()
    row.first_id = supersedes.first_id if supersedes else row.id
    session.add(RowText(row_id=row.id, text=search_text(fields, row.evidence)))
    entry.set(row, in_force=True, ended=None)
    entry.facts[f"row {row.id}"] = fields.as_json() | {"capture": row.capture_id, "evidence": row.evidence}
    if supersedes:
        entry.set(supersedes, in_force=False, ended="superseded")
        for question in _questions_about(session, supersedes):
            entry.set(question, row_id=row.id)
    return row


def end_row(entry: Entry, row: Row, why: str) -> None:
    entry.set(row, in_force=False, ended=why)
    for question in _questions_about(entry.session, row):
        entry.set(question, state="retired")


def row_in_force(session: Session, row_id: int | None) -> Row:
    row = session.get(Row, row_id)
    if row is None or not row.in_force:
        raise Refusal("That row is no longer in force.")
    return row


def search_text(fields: Fields, evidence: list[Quote]) -> str:
    quoted = [quote["text"] for quote in evidence if quote["field"] == "stance"]
    return "\n".join([fields.product, fields.job, fields.reviewer or "", *fields.reasons, *quoted]).casefold()


def _name_id(session: Session, kind: Kind, spelling: str | None) -> int | None:
    return name_for(session, kind, spelling).id if spelling and name_key(spelling) else None


def _questions_about(session: Session, row: Row) -> list[Proposal]:
    undecided = select(Proposal).where(Proposal.page_id == row.page_id, col(Proposal.state).in_(UNDECIDED))
    return list(session.exec(undecided.where(Proposal.row_id == row.id)))


def _evidence_for(session: Session, basis: Recommendation, fields: Fields) -> list[Quote]:
    """The evidence of `basis`, found again on the page for each field that a person has changed."""
    if (basis.product, basis.job, tuple(basis.reasons)) == (fields.product, fields.job, fields.reasons):
        return basis.evidence
    old = {name: [quote for quote in basis.evidence if quote["field"] == name] for name in ("product", "job", "stance")}
    home = old["product"][0]["block"]
    near = sorted(document_of(session, basis.capture_id).article, key=lambda block: abs(block.number - home - 0.25))
    product = quote_name("product", near, fields.product) or old["product"][0]
    job = old["job"] if fields.job == basis.job else filter(None, [quote_support("job", near, fields.job)])
    backing = dict(zip(basis.reasons, (q for q in basis.evidence if q["field"] == "reasons"), strict=True))
    # A reason in the checker's own words rests on the passage that they were judging.
    vouched: Quote = {**old["stance"][0], "field": "reasons"}
    reasons = [backing.get(text) or quote_support("reasons", near, text) or vouched for text in fields.reasons]
    page_level = [quote for quote in basis.evidence if quote["field"] not in (*old, "reasons")]
    return [product, *old["stance"], *job, *reasons, *page_level]
