"""Rows enter, are corrected and leave the ledger here, always as part of a decision."""

import uuid
from collections.abc import Collection, Iterable
from datetime import datetime

from sqlmodel import Session, col, insert, select

from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import KINDS, name_for, name_ids
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.fields import FIELDS, OWN_FIELDS, PAGE_FIELDS, Fields
from ledger.recommendations.pages.listing import document_of
from ledger.recommendations.readers.evidence import quote_name, quote_support, quote_text
from ledger.recommendations.review.interests import marks_of
from ledger.recommendations.review.journal import Step, deciding
from ledger.workspace.store.tables import UNDECIDED, Page, Proposal, Quote, Recommendation, Row, RowText, now
from ledger.workspace.store.words import indexed
from ledger.workspace.workspace import Workspace

_ADD_TEXT = insert(RowText)


def correct_row(workspace: Workspace, row_id: int, checker: str, fields: Fields) -> Row:
    """Supersede one row. Its page-level fields change for it alone, as where a page quotes several reviewers."""
    with deciding(workspace, checker, "correct") as step:
        row = row_in_force(step.session, row_id)
        was = Fields.of(row, row)
        if fields.tidied(was) == was:
            raise Refusal("Nothing was changed.")
        step.page_id, step.summary = row.page_id, f"Corrected {row.product}"
        return enter_row(step, row, fields.tidied(was), supersedes=row)


def withdraw_row(workspace: Workspace, row_id: int, checker: str) -> str:
    with deciding(workspace, checker, "withdraw") as step:
        row = row_in_force(step.session, row_id)
        step.page_id, step.summary = row.page_id, f"Withdrew {row.product}"
        end_row(step, row, "withdrawn")
        return step.summary


def correct_page(workspace: Workspace, page_id: int, checker: str, fields: Fields) -> None:
    """Correct category, reviewer, date and interest, once for the page's proposals and rows."""
    with deciding(workspace, checker, "correct_page") as step:
        page = step.session.get_one(Page, page_id)
        step.page_id, step.summary = page_id, "Corrected the page's category, reviewer, date or interest"
        set_page_fields(step, page, fields.tidied_page_level(Fields.blank(page)))
        if not step.changes:
            raise Refusal("Nothing was changed.")


def set_page_fields(step: Step, page: Page, fields: Fields) -> None:
    changed = fields.differing_from(Fields.blank(page), PAGE_FIELDS)
    if not changed:
        return
    if {"interest", "disclosure"} & set(changed):  # the two make sense only together
        changed = list(dict.fromkeys([*changed, "interest", "disclosure"]))
    was = Fields.blank(page)
    step.set(page, corrected=sorted({*page.corrected, *changed}), **fields.stored(changed))
    set_on_rows(step, page, fields, changed, was)


def set_on_rows(step: Step, page: Page, fields: Fields, names: Collection[str], was: Fields | None = None) -> None:
    """A row keeps a value of its own, as a forum's poster or another kind of product: one that the page never had."""
    for row in step.session.exec(select(Row).where(Row.page_id == page.id, Row.in_force)).all():
        old = Fields.of(row, row)
        own = [name for name in old.differing_from(was or old, names) if FIELDS[name].can_differ and getattr(old, name)]
        if (corrected := old.with_stored(fields.stored(set(names) - set(own))).following(old)) != old:
            enter_row(step, row, corrected, supersedes=row)


def enter_row(
    step: Step,
    basis: Recommendation,
    fields: Fields,
    *,
    supersedes: Row | None = None,
    key: str | None = None,
    checked: tuple[str, datetime] | None = None,
) -> Row:
    """A new row with these fields, resting on the capture and evidence of `basis`.

    `key` and `checked` are for a row that was decided on another computer.
    """
    session = step.session
    checked_by, checked_at = checked or (step.checker, now())
    ids = name_ids(session, {kind: getattr(fields, kind) for kind in KINDS})
    row = Row(
        **fields.stored(),
        page_id=basis.page_id,
        capture_id=basis.capture_id,
        model=basis.model,
        evidence=_evidence_for(session, basis, fields),
        proposal_id=supersedes.proposal_id if supersedes else basis.id,
        supersedes=supersedes.id if supersedes else None,
        key=supersedes.key if supersedes else key or uuid.uuid4().hex,
        revision=supersedes.revision if supersedes else 0,
        product_id=ids.get("product") or name_for(session, "product", fields.product).id,
        category_id=ids.get("category"),
        use_id=ids.get("use"),
        job_id=ids.get("job"),
        reviewer_id=ids.get("reviewer"),
        checked_by=checked_by,
        checked_at=checked_at,
        first_checked_at=supersedes.first_checked_at if supersedes else checked_at,
        marks=marks_of(fields.interest, (signal.kind for signal in fields.signals)),
    )
    session.add(row)
    session.flush()
    row.first_id = supersedes.first_id if supersedes else row.id
    text = _search_text(fields, row, session.get_one(Page, row.page_id))
    session.connection().execute(_ADD_TEXT, {"row_id": row.id, "text": text})
    if not supersedes:
        step.revisions[row.key] = 0
    step.set(row, in_force=True, ended=None)
    step.facts[f"row {row.id}"] = fields.stored() | {"capture": row.capture_id, "evidence": row.evidence}
    if supersedes:
        step.set(supersedes, in_force=False, ended="superseded")
        for question in _questions_about(session, supersedes):
            step.set(question, row_id=row.id)
    return row


def end_row(step: Step, row: Row, why: str) -> None:
    step.set(row, in_force=False, ended=why)
    for question in _questions_about(step.session, row):
        step.set(question, state="retired")
    if not step.session.exec(select(Row.id).where(Row.page_id == row.page_id, Row.in_force).limit(1)).first():
        about_all = select(Proposal).where(Proposal.page_id == row.page_id, Proposal.change == "interest")
        for question in step.session.exec(about_all.where(col(Proposal.state).in_(UNDECIDED))).all():
            step.set(question, state="retired")


def row_in_force(session: Session, row_id: int | None) -> Row:
    row = session.get(Row, row_id)
    if row is None or not row.in_force:
        raise Refusal("That row is no longer in force.")
    return row


def _search_text(fields: Fields, row: Row, page: Page) -> str:
    said = [fields.in_words(name) for name in FIELDS if name not in ("top_pick", "interest")]
    said += ["top pick" * fields.top_pick, fields.in_words("interest") * (fields.interest != "none_found")]
    said += [quote["text"] for quote in row.evidence if quote["field"] == "stance"]
    return indexed(
        [*said, *map(name_key, (fields.product, *fields.product.split())), row.checked_by, page.url, page.title or ""]
    )


def _questions_about(session: Session, row: Row) -> list[Proposal]:
    undecided = select(Proposal).where(Proposal.page_id == row.page_id, col(Proposal.state).in_(UNDECIDED))
    return list(session.exec(undecided.where(Proposal.row_id == row.id)))


def _evidence_for(session: Session, basis: Recommendation, fields: Fields) -> list[Quote]:
    """The evidence of `basis`, found again on the page for each field that a person has changed."""
    evidence = _own_evidence(session, basis, fields)
    others = [quote for quote in evidence if quote["field"] != "disclosed_interest"]
    if not fields.disclosure:
        return others
    if is_quotation("disclosed_interest", fields.disclosure, evidence):
        return evidence
    for capture_id in filter(None, (basis.capture_id, session.get_one(Page, basis.page_id).capture_id)):
        for block in document_of(session, capture_id).blocks:
            if fields.disclosure in block.text:
                found = quote_text("disclosed_interest", block, fields.disclosure)
                return [*others, found if capture_id == basis.capture_id else {**found, "capture": capture_id}]
    return others


def is_quotation(field: str, text: str | None, evidence: Iterable[Quote]) -> bool:
    """Whether these words are the page's own. A checker may have typed anything there."""
    return bool(text) and any(each["field"] == field and name_key(each["text"]) == name_key(text) for each in evidence)


def _own_evidence(session: Session, basis: Recommendation, fields: Fields) -> list[Quote]:
    worded = [name for name in OWN_FIELDS if FIELDS[name].kind in ("text", "phrases") and FIELDS[name].is_typed]
    was = Fields().with_stored({name: getattr(basis, name) for name in worded})
    changed = fields.differing_from(was, worded)
    if not changed:
        return basis.evidence
    named, *others = basis.evidence
    blocks = document_of(session, basis.capture_id).blocks
    near = sorted(blocks, key=lambda block: abs(block.number - named["block"] - 0.25))
    verdict = next(each for each in others if each["field"] == "stance")
    evidence = [quote_name("product", near, fields.product) or named, *(q for q in others if q["field"] not in changed)]
    for name in (name for name in changed if name != "product"):
        texts = FIELDS[name].parts(getattr(fields, name))
        kept = dict(
            zip(FIELDS[name].parts(getattr(was, name)), (q for q in others if q["field"] == name), strict=False)
        )
        # A reason in the checker's own words rests on the passage that they were judging.
        vouched: Quote | None = {**verdict, "field": name} if FIELDS[name].kind == "phrases" else None
        evidence += filter(None, (kept.get(text) or quote_support(name, near, text) or vouched for text in texts))
    return evidence
