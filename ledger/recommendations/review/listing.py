"""Proposals and rows as JSON. These keys are promised to other programs: add to them, and rename none."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlmodel import Session, col, select

from allowlist.links import public_link
from ledger.recommendations.catalogue.entries import KINDS
from ledger.recommendations.fields import Fields
from ledger.recommendations.pages.rights import publication_of, rights_of, strictest
from ledger.recommendations.review.decide import fields_of
from ledger.recommendations.review.interests import interests_in
from ledger.recommendations.review.naming import main_names, public_names
from ledger.workspace.store.many import in_batches
from ledger.workspace.store.tables import UNDECIDED, Capture, Page, Proposal, Quote, Row
from ledger.workspace.workspace import Workspace

INSTANT = "%Y-%m-%dT%H:%M:%SZ"


def queue_json(workspace: Workspace) -> Iterator[dict[str, Any]]:
    """Undecided proposals, parked ones included."""
    query = select(Proposal, Page).join(Page).where(col(Proposal.state).in_(UNDECIDED), ~col(Page.removed))
    mark, register = workspace.manifest.mark, workspace.permissions.sources
    with workspace.database.read() as session:
        for proposal, page in session.exec(query.order_by(col(Page.id), col(Proposal.id))):
            yield {
                "id": proposal.id,
                "url": page.url,
                **fields_of(session, proposal, page).as_json(),
                "evidence": _evidence(proposal.evidence),
                "warnings": proposal.warnings,
                "model": proposal.model,
                "change": proposal.change,
                "parked": proposal.state == "parked",
                "disputed": proposal.disputed,
                "rights": rights_of(page.sources, register),
                **mark,
            }


def rows_json(
    workspace: Workspace, *, to_hand_on: bool = False, ids: Sequence[int] | None = None
) -> Iterator[dict[str, Any]]:
    """The rows in force, or these of them in this order. A corrected row keeps its place, for the mirror's diffs.

    What is handed on, in a file, holds no secret in its link, no quotation that may not be published, and no private
    row's spelling in a publishable one.
    """
    query: Any = select(Row).add_columns(col(Page.url), col(Page.sources), col(Page.saved), col(Page.is_thread))
    query = query.add_columns(col(Proposal.warnings), col(Capture.captured_at))
    query = query.join(Page, col(Page.id) == Row.page_id).join(Capture, col(Capture.id) == Row.capture_id)
    query = query.outerjoin(Proposal, col(Proposal.id) == Row.proposal_id).where(Row.in_force)
    mark, register = workspace.manifest.mark, workspace.permissions.sources
    with workspace.database.read() as session:
        names = main_names(session) | (public_names(session, register) if to_hand_on else {})
        for row, url, sources, saved, is_thread, warnings, read_at in _in_order(session, query, ids):
            quotes = not to_hand_on or publication_of(sources, register) == "full"
            fields = Fields.of(row, row)
            yield {
                "id": row.id,
                "url": public_link(url) if to_hand_on else url,
                **(fields if quotes else fields.without_quotations()).as_json(),
                **{f"merged_{kind}": names.get(getattr(row, f"{kind}_id"), getattr(row, kind)) for kind in KINDS},
                "interests": list(interests_in(row.marks)),
                "evidence": _evidence(row.evidence) if quotes else [],
                "warnings": (warnings or []) if quotes else [],  # they quote the page
                "model": row.model,
                "checked_by": row.checked_by,
                "checked_at": f"{row.checked_at:{INSTANT}}",
                "first_checked_at": f"{row.first_checked_at or row.checked_at:{INSTANT}}",
                "read_at": f"{read_at:{INSTANT}}",
                "saved_copy": saved,
                "thread": is_thread,
                "source": strictest(sources, register),
                "sources": sources,
                "rights": rights_of(sources, register),
                "key": row.key,
                **({"revision": row.revision} if to_hand_on and row.revision else {}),
                **mark,
            }


def _in_order(session: Session, query: Any, ids: Sequence[int] | None) -> Iterator[Any]:
    if ids is None:
        yield from session.execute(query.order_by(col(Row.first_id)).execution_options(yield_per=500))
    for batch in in_batches(ids or ()):
        found = {each[0].id: each for each in session.execute(query.where(col(Row.id).in_(batch)))}
        yield from (found[row_id] for row_id in batch if row_id in found)


def _evidence(quotes: list[Quote]) -> list[dict[str, object]]:
    return [
        {"field": quote["field"], "block": quote["block"], "text": quote["text"]} for quote in quotes if quote["text"]
    ]
