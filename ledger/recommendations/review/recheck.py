"""When a page changes, records what has become of each of its rows, and asks a person about those that changed."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import func
from sqlmodel import Session, col, select

from ledger.recommendations.catalogue.names import find_name
from ledger.recommendations.fields import Fields
from ledger.recommendations.pages.listing import document_of
from ledger.recommendations.pages.parts import stored_article
from ledger.recommendations.parsing.document import Document, Unreadable
from ledger.recommendations.readers.cautions import Caution
from ledger.recommendations.readers.checks import Finding
from ledger.recommendations.readers.proposals import proposal_values, with_page_facts
from ledger.recommendations.review.comparing import Comparison, compare, wording_of
from ledger.recommendations.review.interest_changes import ask_about_interest
from ledger.workspace.store.tables import UNDECIDED, Capture, Page, Proposal, Recheck, Row
from ledger.workspace.workspace import Workspace

_BACK = Caution("This row was withdrawn when it left the page, and the page names the product again.", 2)


def recheck_rows(workspace: Workspace, page_id: int) -> None:
    """Safe to repeat: each row meets each capture once, and again after the page has been away."""
    with workspace.database.read() as session:
        capture_id = session.get_one(Page, page_id).capture_id
        if capture_id is None:
            return
        rows = [row for row in _standing(session, page_id) if _is_due(row, _last(session, row), capture_id)]
        numbers = {capture_id, *(row.capture_id for row in rows)} if rows else ()
        documents = {number: document_of(session, number) for number in numbers}
    comparisons = {row.id: compare(row, documents[row.capture_id], documents[capture_id]) for row in rows}
    changed = [row for row in rows if comparisons[row.id].outcome != "unchanged"]
    anew = _read_anew(workspace, {row.capture_id for row in changed if not documents[row.capture_id].is_excerpt})
    for row in changed:
        found, again = comparisons[row.id], anew.get(row.capture_id)
        if again and _is_the_parsers(found, row, documents[row.capture_id], again, documents[capture_id]):
            comparisons[row.id] = Comparison("unchanged", found.before, found.before)
    if comparisons:
        with workspace.database.write() as session:
            capture = session.get_one(Capture, capture_id)
            for row in _standing(session, page_id):
                if row.id in comparisons:
                    _record(session, row, comparisons[row.id], capture, documents[capture_id])
    ask_about_interest(workspace)


def _read_anew(workspace: Workspace, capture_ids: set[int]) -> dict[int, Document]:
    with workspace.database.read() as session:
        articles = {number: stored_article(session, session.get_one(Capture, number)) for number in capture_ids}
    documents = {}
    for number, article in articles.items():
        with suppress(Unreadable):
            documents[number] = article.read()
    return documents


def _is_the_parsers(found: Comparison, row: Row, old: Document, anew: Document, new: Document) -> bool:
    """Another release may have read the row's capture. A change that its own bytes show as well is not the page's."""
    same = compare(row, old, anew)
    name = row.evidence[0]["text"]
    then, now = ({block.text for block in each.blocks if find_name(block.text, name)} for each in (anew, new))
    return (same.outcome, same.after) == (found.outcome, found.after) and then <= now


def note_page_gone(workspace: Workspace, page_id: int) -> None:
    """Its site says that there is no such page, so each of its rows is gone."""
    with workspace.database.write() as session:
        current = session.get_one(Page, page_id).capture_id
        for row in _standing(session, page_id):
            document, capture = (
                document_of(session, row.capture_id),
                session.get_one(Capture, current or row.capture_id),
            )
            _record(session, row, Comparison("gone", wording_of(row, document)), capture, document)


def standing_of_rows(workspace: Workspace, page_ids: Collection[int]) -> dict[str, int]:
    """How many of these pages' rows are unchanged, and how many wait for a person, by their change."""
    rows = select(func.count()).where(col(Row.page_id).in_(page_ids), Row.in_force)
    asked = select(Proposal.change).where(col(Proposal.page_id).in_(page_ids), col(Proposal.state).in_(UNDECIDED))
    with workspace.database.read() as session:
        total, changes = session.exec(rows).one(), Counter(session.exec(asked))
    waiting = {change: changes[change] for change in ("reworded", "reversed", "gone")}
    return {"unchanged": total - sum(waiting.values()), **waiting, "interest": changes["interest"]}


def _standing(session: Session, page_id: int) -> Sequence[Row]:
    return session.exec(select(Row).where(Row.page_id == page_id, Row.in_force | (Row.ended == "gone"))).all()


def _last(session: Session, row: Row) -> Recheck | None:
    history = select(Recheck).where(Recheck.first_row_id == row.first_id, Recheck.outcome != "interest")
    return session.exec(history.order_by(col(Recheck.id).desc()).limit(1)).first()


def _is_due(row: Row, last: Recheck | None, capture_id: int) -> bool:
    if last and last.outcome == "gone":
        return True
    return capture_id not in (row.capture_id, last and last.capture_id)


def _record(session: Session, row: Row, comparison: Comparison, capture: Capture, document: Document) -> None:
    last, outcome = _last(session, row), comparison.outcome
    if not row.in_force:
        outcome = "gone" if outcome == "gone" else "back"
    if last and last.outcome == outcome and (last.capture_id == capture.id or not row.in_force):
        return
    recheck = Recheck(
        first_row_id=row.first_id,
        capture_id=capture.id,
        outcome=outcome,
        before=comparison.before,
        after=comparison.after,
    )
    session.add(recheck)
    if last and (last.outcome, last.after) == (outcome, comparison.after):
        return  # a person has this question already, or has answered it
    asked = select(Proposal).where(Proposal.page_id == row.page_id, Proposal.row_id == row.id)
    for outdated in session.exec(asked.where(col(Proposal.state).in_(UNDECIDED))):
        outdated.state = "retired"
    if outcome == "back" or (row.in_force and outcome != "unchanged"):
        proposal = _question(row, outcome, comparison.finding, capture, document)
        session.add(proposal)
        session.flush()
        recheck.proposal_id = proposal.id


def _question(row: Row, outcome: str, finding: Finding | None, capture: Capture, document: Document) -> Proposal:
    back = [_BACK] if outcome == "back" else []
    if finding is None:  # the new capture has nothing new to show, so the entry stands on the old one
        kept = Finding(Fields.of(row, row), row.evidence, back)
        values = proposal_values(kept, capture, row.model)
        values["capture_id"] = row.capture_id
    else:
        fields = replace(finding.fields, product=row.product, job=row.job, category=row.category)
        finding = replace(finding, fields=fields.following(Fields.of(row, row)), cautions=[*finding.cautions, *back])
        values = proposal_values(with_page_facts([finding], document)[0], capture, row.model)
    return Proposal(**values, change=None if back else outcome, row_id=row.id)
