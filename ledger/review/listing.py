"""Proposals and rows as JSON. These keys are promised to other programs: add to them, and rename none."""

from collections.abc import Iterator
from typing import Any

from sqlmodel import col, select

from ledger.review.decide import fields_of
from ledger.review.fields import Fields
from ledger.store.tables import UNDECIDED, Page, Proposal, Recommendation, Row
from ledger.workspace.workspace import Workspace


def queue_json(workspace: Workspace) -> Iterator[dict[str, Any]]:
    """Undecided proposals, parked ones included."""
    query = select(Proposal, Page).join(Page).where(col(Proposal.state).in_(UNDECIDED))
    mark = workspace.manifest.mark
    with workspace.database.read() as session:
        for proposal, page in session.exec(query.order_by(col(Page.id), col(Proposal.id))):
            entry = _json(proposal, fields_of(session, proposal, page), page.url, proposal.warnings)
            yield (
                entry
                | {"change": proposal.change, "parked": proposal.state == "parked", "disputed": proposal.disputed}
                | mark
            )


def rows_json(workspace: Workspace) -> Iterator[dict[str, Any]]:
    """The rows in force. A corrected row keeps its place, so that a diff of the mirror shows only the correction."""
    query = select(Row, Page.url, Page.source, Proposal.warnings).join(Page, col(Page.id) == Row.page_id)
    query = query.outerjoin(Proposal, col(Proposal.id) == Row.proposal_id).where(Row.in_force)
    mark = workspace.manifest.mark
    with workspace.database.read() as session:
        for row, url, source, warnings in session.exec(
            query.order_by(col(Row.first_id)).execution_options(yield_per=500)
        ):
            checked = {"checked_by": row.checked_by, "checked_at": f"{row.checked_at:%Y-%m-%dT%H:%M:%SZ}"}
            yield _json(row, Fields.of(row, row), url, list(warnings or [])) | checked | {"source": source} | mark


def _json(recommendation: Recommendation, fields: Fields, url: str, warnings: list[str]) -> dict[str, Any]:
    return {
        "id": recommendation.id,
        "url": url,
        "reviewer": fields.reviewer,
        **fields.own,
        "date": fields.date,
        "disclosed_interest": fields.interest,
        "disclosure": fields.disclosure,
        "evidence": [{"field": q["field"], "block": q["block"], "text": q["text"]} for q in recommendation.evidence],
        "warnings": warnings,
        "model": recommendation.model,
    }
