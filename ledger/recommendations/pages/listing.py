"""Reads pages from the database. Lists never touch a capture."""

import re
from collections.abc import Collection
from typing import get_args

from sqlalchemy import ColumnElement, func, or_
from sqlalchemy.exc import NoResultFound
from sqlmodel import Session, col, select

from allowlist.errors import Refused
from allowlist.urls import normalise
from core.text import one_line
from ledger.errors import Refusal
from ledger.recommendations.parsing.document import Document, SignalKind
from ledger.recommendations.parsing.stored import from_json
from ledger.workspace.store.tables import UNDECIDED, Capture, Page, Proposal
from ledger.workspace.workspace import Workspace

STATUS_WORDS = {
    "queued": "Waiting",
    "fetched": "Fetched",
    "extracted": "Read",
    "incomplete": "Incomplete",
    "failed": "Failed",
}


def list_pages(workspace: Workspace, ids: Collection[int] | None = None) -> list[Page]:
    """These, or else all that have not been removed."""
    query = select(Page).where(~col(Page.removed) if ids is None else col(Page.id).in_(ids))
    with workspace.database.read() as session:
        return list(session.exec(query.order_by(col(Page.id))))


def find_page(workspace: Workspace, id_or_url: str) -> Page:
    try:
        is_id = re.fullmatch("[0-9]{1,9}", id_or_url)
        query = select(Page).where(Page.id == int(id_or_url) if is_id else Page.address == normalise(id_or_url))
        with workspace.database.read() as session:
            return session.exec(query).one()
    except (Refused, NoResultFound):
        raise Refusal(f"There is no page {one_line(id_or_url)}.") from None


def known_addresses(workspace: Workspace) -> set[str]:
    """What no feed or sitemap brings again: each page's address, removed or not, and its further parts'."""
    with workspace.database.read() as session:
        parts = session.exec(select(Capture.parts).join(Page, col(Page.capture_id) == Capture.id))
        return {*(part["url"] for each in parts for part in each), *session.exec(select(Page.address))}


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
    query = select(Page.id).where(~col(Page.removed)).order_by(col(Page.id).desc())
    if problems_only:
        query = query.where(col(Page.problem).is_not(None))
    with workspace.database.read() as session:
        return list(session.exec(query.where(*map(page_mentions, search.split()))))


def page_mentions(word: str) -> ColumnElement[bool]:
    # SQLite, and a server with no locale, know the capitals of ASCII alone.
    forms = {word} if word.isascii() else {word, word.lower(), word.upper(), word.capitalize()}
    texts = (Page.title, Page.url, Page.reviewer)
    return or_(*(col(text).icontains(form, autoescape=True) for text in texts for form in forms))


def count_by_status(workspace: Workspace) -> dict[str, int]:
    query = select(Page.status, func.count()).where(~col(Page.removed)).group_by(Page.status)
    with workspace.database.read() as session:
        return dict(session.exec(query).all())


def page_json(page: Page) -> dict[str, object]:
    facts = {name: getattr(page, name) for name in ("id", "url", "status", "problem", "title", "reviewer", "date")}
    signals = {signal["kind"]: signal["text"] for signal in page.signals} | {"disclosure": page.disclosure}
    if page.interest != "disclosed":
        del signals["disclosure"]
    return facts | {
        "signals": [{"kind": kind, "text": signals[kind]} for kind in get_args(SignalKind) if kind in signals]
    }
