"""Asks for pages to be read. Light enough for the window to import."""

from collections.abc import Collection

from sqlmodel import Session, col, select

from ledger import jobs
from ledger.store.tables import Page
from ledger.workspace.settings import Settings
from ledger.workspace.workspace import Workspace


def request_extraction(
    workspace: Workspace, settings: Settings, *, again: bool = False, page_ids: Collection[int] | None = None
) -> list[int]:
    """Queue the pages that are unread or half read; with `again`, all. Returns their ids."""
    statuses = ["fetched", "incomplete", *(["extracted"] if again else [])]
    query = select(Page.id).where(col(Page.status).in_(statuses)).order_by(col(Page.id))
    if page_ids is not None:
        query = query.where(col(Page.id).in_(page_ids))
    with workspace.database.write() as session:
        queued = list(session.exec(query))
        for page_id in queued:
            queue_extraction(session, page_id, settings)
    return queued


def queue_extraction(session: Session, page_id: int, settings: Settings) -> None:
    # A server of one's own answers one call at a time, and calls that wait in its queue would time out.
    lane = "local model" if settings.model.startswith("ollama") else None
    jobs.enqueue(session, "extract", page_id, lane=lane, **settings.model_dump())
