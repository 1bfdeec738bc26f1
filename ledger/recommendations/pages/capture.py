"""Fetches a page or opens its saved copy, and reads it. Runs in the worker."""

from dataclasses import asdict, dataclass, replace

from sqlmodel import Session, col, select

from allowlist.fetcher import Fetcher
from ledger.recommendations.pages import bodies
from ledger.recommendations.pages.fetching import fetch_politely
from ledger.recommendations.pages.formats import Reading
from ledger.recommendations.pages.parts import CapturedArticle, Piece, fetch_rest, read_saved, stored_article
from ledger.recommendations.pages.rights import note_sources
from ledger.recommendations.parsing.document import SIGNAL_WORDS, Document, Unreadable
from ledger.recommendations.parsing.stored import from_json, to_json
from ledger.workspace.store.tables import Capture, Page, Row, now
from ledger.workspace.workspace import Workspace


@dataclass(frozen=True)
class _Earlier:
    """The page's current capture."""

    article: CapturedArticle
    document: Document
    has_rows: bool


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
            page = session.get_one(Page, page_id)
            _note_unchanged(page, page.missing)
        return
    article, earlier = CapturedArticle([Piece.of(fetched)]), _earlier(workspace, page_id)
    reading: Reading | Unreadable
    try:
        reading = fetch_rest(workspace, fetcher, article, earlier.article if earlier else None)
    except Unreadable as unreadable:
        reading = unreadable
    before, is_unchanged = _compare(earlier, article, reading)
    pieces = [(piece, bodies.packed(piece.content)) for piece in (*article.parts, *article.stylesheets.values())]
    attached = [piece.attached(body.sha256) for piece, body in pieces]
    capture = Capture(
        page_id=page_id,
        sha256=attached[0]["sha256"],
        final_url=fetched.final_url,
        headers=[list(header) for header in fetched.headers if header[0] != "set-cookie"],
        redirects=list(fetched.redirects),
        parts=attached[1 : len(article.parts)],
        stylesheets=attached[len(article.parts) :],
    )
    with workspace.database.write() as session:
        page = session.get_one(Page, page_id)
        if isinstance(reading, Reading):
            page.etag, page.last_modified = fetched.header("etag"), fetched.header("last-modified")
            if capture.parts or reading.missing:  # "not modified" would speak for the first part alone
                page.etag = page.last_modified = None
            note_sources(page, capture.came_through, workspace.permissions)
            # Adverts and tokens change a page's bytes on every visit; only a change in what it says is worth keeping.
            if is_unchanged:
                _note_unchanged(page, reading.missing)
                return
        for _, body in pieces:
            bodies.keep(session, body)
        _adopt(session, page, capture, reading, before)


def read_saved_copy(workspace: Workspace, page_id: int) -> None:
    with workspace.database.read() as session:
        copies = select(Capture).where(Capture.page_id == page_id, Capture.saved)
        capture = session.exec(copies.order_by(col(Capture.id).desc()).limit(1)).one()
        article = stored_article(session, capture)
    if capture.document is not None:  # the task is being run a second time
        return
    reading: Reading | Unreadable
    try:
        reading = read_saved(article)
    except Unreadable as unreadable:
        reading = unreadable
    earlier = _earlier(workspace, page_id)
    if earlier and len(earlier.article.parts) > 1 and isinstance(reading, Reading) and reading.missing:
        reading = Unreadable("The saved copy is one page of several, so the pages that were fetched have been kept.")
    before, is_unchanged = _compare(earlier, article, reading)
    with workspace.database.write() as session:
        page = session.get_one(Page, page_id)
        if is_unchanged and isinstance(reading, Reading):
            _note_unchanged(page, reading.missing)
        else:
            _adopt(session, page, session.get_one(Capture, capture.id), reading, before)


def _earlier(workspace: Workspace, page_id: int) -> _Earlier | None:
    with workspace.database.read() as session:
        capture = session.exec(select(Capture).join(Page, col(Page.capture_id) == Capture.id).where(Page.id == page_id))
        if (current := capture.first()) is None:
            return None
        has_rows = session.exec(select(Row.id).where(Row.page_id == page_id).limit(1)).first() is not None
        return _Earlier(stored_article(session, current), from_json(current.document or ""), has_rows)


def _compare(
    earlier: _Earlier | None, article: CapturedArticle, reading: Reading | Unreadable
) -> tuple[Document | None, bool]:
    """What the page said before, and whether it still does.

    Another release may have read the earlier capture, so its bytes are read anew: only the page's own changes count.
    """
    if earlier is None or isinstance(reading, Unreadable):
        return None, False
    stored, new = earlier.document, reading.document
    if stored.says_the_same(new):
        return stored, True
    try:
        anew = replace(earlier.article, stylesheets=article.stylesheets | earlier.article.stylesheets).read()
    except Unreadable:
        return stored, False
    # Where no row rests on the old reading, one that finds more of the article is worth having.
    finds_more = not earlier.has_rows and _length(new) > 1.05 * _length(stored)
    return anew, anew.says_the_same(new) and not finds_more


def _length(document: Document) -> int:
    return sum(len(block.text) for block in document.article)


def _says(document: Document, sentence: str | None) -> bool:
    return sentence is not None and any(sentence in block.text for block in document.blocks)


def _note_unchanged(page: Page, missing: str | None) -> None:
    page.fetched_at, page.missing = now(), missing
    if page.status != "incomplete":
        page.problem = missing


def _adopt(
    session: Session, page: Page, capture: Capture, reading: Reading | Unreadable, before: Document | None
) -> None:
    session.add(capture)
    session.flush()
    if isinstance(reading, Unreadable):
        page.note_failed_fetch(str(reading))
        return
    capture.document = to_json(reading.document)
    _take_facts(page, before, reading.document)
    page.capture_id, page.saved, page.fetched_at = capture.id, capture.saved, now()
    page.status, page.title = "fetched", reading.document.title
    page.is_thread = not reading.is_transcript and any(block.poster for block in reading.document.article)
    page.problem = page.missing = reading.missing
    if capture.saved:
        page.etag = page.last_modified = None


def _take_facts(page: Page, old: Document | None, new: Document) -> None:
    """A checker's correction of byline or date stays. One of interest or a signal stays until the page changes it."""
    for name in ("reviewer", "date"):
        if name not in page.corrected:
            setattr(page, name, getattr(new, name))
    was = (page.interest, page.disclosure, page.signals)
    # A model or a checker may have found a sentence that the parser does not know for one.
    has_left = old and _says(old, page.disclosure) and not _says(new, page.disclosure)
    if old is None or has_left or (old.interest, old.disclosure) != (new.interest, new.disclosure):
        page.interest, page.disclosure = new.interest, new.disclosure
    before, after = ({signal.kind: asdict(signal) for signal in each.signals} if each else {} for each in (old, new))
    standing = {signal["kind"]: signal for signal in page.signals}
    chosen = (standing.get(kind) if before.get(kind) == after.get(kind) else after.get(kind) for kind in SIGNAL_WORDS)
    page.signals = list(filter(None, chosen))
    page.interest_changed |= was != (page.interest, page.disclosure, page.signals)
