"""Reads pages from the database. Lists never touch a capture."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, func, or_
from sqlmodel import Session, col, select

from ledger.reading.document import Document
from ledger.reading.stored import from_json
from ledger.store.tables import UNDECIDED, Capture, Page, Proposal
from ledger.workspace.workspace import Workspace

STATUS_WORDS = {
    "queued": "Waiting",
    "fetched": "Fetched",
    "extracted": "Read",
    "incomplete": "Incomplete",
    "failed": "Failed",
}


def list_pages(workspace: Workspace, ids: Collection[int] | None = None) -> list[Page]:
    query = select(Page).order_by(col(Page.id))
    with workspace.database.read() as session:
        return list(session.exec(query if ids is None else query.where(col(Page.id).in_(ids))))


def page_headings(workspace: Workspace, ids: Collection[int]) -> list[tuple[int, str | None, str]]:
    """Each page's id, title and address."""
    with workspace.database.read() as session:
        return list(session.exec(select(Page.id, Page.title, Page.address).where(col(Page.id).in_(ids))))


def current_capture(workspace: Workspace, page_id: int) -> int | None:
    with workspace.database.read() as session:
        return session.exec(select(Page.capture_id).where(Page.id == page_id)).one()


def read_document(workspace: Workspace, capture_id: int) -> Document:
    with workspace.database.read() as session:
        return document_of(session, capture_id)


def document_of(session: Session, capture_id: int) -> Document:
    return from_json(session.exec(select(Capture.document).where(Capture.id == capture_id)).one() or "")


def count_proposals(workspace: Workspace, ids: Collection[int]) -> dict[int, int]:
    """How many proposals on each of these pages are undecided."""
    undecided = col(Proposal.state).in_(UNDECIDED)
    query = select(Proposal.page_id, func.count()).where(col(Proposal.page_id).in_(ids), undecided)
    with workspace.database.read() as session:
        return dict(session.exec(query.group_by(col(Proposal.page_id))).all())


def page_ids(workspace: Workspace, *, problems_only: bool = False, search: str = "") -> list[int]:
    """Newest first."""
    query = select(Page.id).order_by(col(Page.id).desc())
    if problems_only:
        query = query.where(col(Page.problem).is_not(None))
    with workspace.database.read() as session:
        return list(session.exec(query.where(*map(page_mentions, search.split()))))


def page_mentions(word: str) -> ColumnElement[bool]:
    return or_(*(col(text).icontains(word, autoescape=True) for text in (Page.title, Page.url, Page.reviewer)))


def count_by_status(workspace: Workspace) -> dict[str, int]:
    with workspace.database.read() as session:
        return dict(session.exec(select(Page.status, func.count()).group_by(Page.status)).all())


def update_sources(workspace: Workspace) -> None:
    """Bring each page's `source` into line with the allowlist. A page that has left the list keeps its last."""
    permissions = workspace.permissions
    with workspace.database.read() as session:
        pages = session.exec(select(Page.id, Page.address, Page.source)).all()
    sources = ((page_id, permissions.source_of(address), old) for page_id, address, old in pages)
    moved = {page_id: source.id for page_id, source, old in sources if source and source.id != old}
    if moved:
        with workspace.database.write() as session:
            for page_id, source_id in moved.items():
                session.get_one(Page, page_id).source = source_id


def page_json(page: Page) -> dict[str, object]:
    return {
        name: getattr(page, name) for name in ("id", "url", "status", "problem", "title", "reviewer", "date", "signals")
    }
