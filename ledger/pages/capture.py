"""Fetches a page or opens its saved copy, and reads it. Runs in the worker."""

from dataclasses import asdict, replace

from sqlmodel import Session, col, select

from allowlist.fetcher import Fetcher
from ledger.pages import bodies
from ledger.pages.listing import document_of
from ledger.pages.polite import fetch_politely
from ledger.reading.capture import read_capture
from ledger.reading.document import Document, Unreadable
from ledger.reading.stored import to_json
from ledger.store.tables import Capture, Page, now
from ledger.workspace.workspace import Workspace


def fetch_page(workspace: Workspace, fetcher: Fetcher, page_id: int) -> None:
    """Raises FetchError, leaving the page as it was."""
    with workspace.database.read() as session:
        page = session.get_one(Page, page_id)
        captured_from = session.exec(select(Capture.final_url).where(Capture.id == page.capture_id)).first()
    fetched = fetch_politely(workspace, fetcher, page.address, etag=page.etag, last_modified=page.last_modified)
    if fetched.not_modified and fetched.final_url != captured_from:  # it spoke for another page than ours
        fetched = fetch_politely(workspace, fetcher, page.address)
    if fetched.not_modified:
        with workspace.database.write() as session:
            _note_unchanged(session.get_one(Page, page_id))
        return
    body = bodies.packed(fetched.body)
    capture = Capture(
        page_id=page_id,
        sha256=body.sha256,
        final_url=fetched.final_url,
        headers=[list(header) for header in fetched.headers if header[0] != "set-cookie"],
        redirects=list(fetched.redirects),
    )
    reading = _read(fetched.body, fetched.content_type, fetched.final_url)
    with workspace.database.write() as session:
        page = session.get_one(Page, page_id)
        if isinstance(reading, Document):
            page.etag, page.last_modified = fetched.header("etag"), fetched.header("last-modified")
        # Adverts and tokens change a page's bytes on every visit; only a change in what it says is worth keeping.
        if _says_the_same(session, page, reading):
            _note_unchanged(page)
            return
        bodies.keep(session, body)
        _adopt(session, page, capture, reading)


def read_saved_copy(workspace: Workspace, page_id: int) -> None:
    with workspace.database.read() as session:
        copies = select(Capture).where(Capture.page_id == page_id, Capture.saved)
        capture = session.exec(copies.order_by(col(Capture.id).desc()).limit(1)).one()
        content = bodies.content_of(session, capture.sha256)
    reading = _read(content, None, capture.final_url)
    with workspace.database.write() as session:
        page = session.get_one(Page, page_id)
        if _says_the_same(session, page, reading):
            _note_unchanged(page)
        else:
            _adopt(session, page, session.get_one(Capture, capture.id), reading)


def _read(content: bytes, content_type: str | None, url: str) -> Document | Unreadable:
    try:
        return read_capture(content, content_type, url)
    except Unreadable as unreadable:
        return unreadable


def _says_the_same(session: Session, page: Page, reading: Document | Unreadable) -> bool:
    if page.capture_id is None or isinstance(reading, Unreadable):
        return False
    current = document_of(session, page.capture_id)
    return replace(current, hidden_text=()) == replace(reading, hidden_text=())


def _note_unchanged(page: Page) -> None:
    page.fetched_at = now()
    if page.status != "incomplete":
        page.problem = None


def _adopt(session: Session, page: Page, capture: Capture, reading: Document | Unreadable) -> None:
    session.add(capture)
    session.flush()
    if isinstance(reading, Unreadable):
        page.note_failed_fetch(str(reading))
        return
    capture.document = to_json(reading)
    page.capture_id, page.saved, page.fetched_at = capture.id, capture.saved, now()
    page.status, page.problem, page.title = "fetched", None, reading.title
    page.signals = [asdict(signal) for signal in reading.signals]
    disclosure = reading.quote(reading.interest_span) if reading.interest_span else None
    found = {"reviewer": reading.reviewer, "date": reading.date, "interest": reading.interest, "disclosure": disclosure}
    for name, value in found.items():
        if name not in page.corrected:
            setattr(page, name, value)
    if capture.saved:
        page.etag = page.last_modified = None
