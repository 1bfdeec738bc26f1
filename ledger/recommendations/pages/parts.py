"""Fetches what belongs to a page: the further parts of its article, and the stylesheets that say what is seen."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from sqlmodel import Session

from allowlist.errors import FetchError, Gone, Refused
from allowlist.fetcher import Fetched, Fetcher
from ledger.recommendations.pages import bodies
from ledger.recommendations.pages.fetching import fetch_politely
from ledger.recommendations.pages.formats import Reading, read_content
from ledger.recommendations.parsing.capture import linked_stylesheets
from ledger.recommendations.parsing.decoding import page_text
from ledger.recommendations.parsing.document import Document, Unreadable
from ledger.recommendations.parsing.pagination import Neighbours, adds_to, joined, neighbours
from ledger.workspace.store.tables import Attached, Capture
from ledger.workspace.workspace import Workspace

MOST_PARTS = 10
MOST_STYLESHEETS = 12
MOST_STYLESHEET_BYTES = 3_000_000  # of all of an article's together
_STYLESHEET_SECONDS = 600  # for which one is not asked for again: a site's pages share theirs
_MOST_REMEMBERED = 50
_recent: WeakKeyDictionary[Fetcher, dict[str, tuple[float, "Piece | None"]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Piece:
    """A part or a stylesheet."""

    url: str
    content: bytes
    content_type: str | None
    redirects: Sequence[str] = ()

    @classmethod
    def of(cls, fetched: Fetched, url: str | None = None) -> "Piece":
        return cls(url or fetched.url, fetched.body, fetched.content_type, fetched.redirects)

    @property
    def final_url(self) -> str:
        return self.redirects[-1] if self.redirects else self.url

    @property
    def text(self) -> str:
        return page_text(self.content, self.content_type)

    def attached(self, sha256: str) -> Attached:
        return Attached(
            url=self.url, redirects=list(self.redirects), content_type=self.content_type or "", sha256=sha256
        )


@dataclass
class CapturedArticle:
    """All the bytes of one capture."""

    parts: list[Piece]
    stylesheets: dict[str, Piece] = field(default_factory=dict)  # by URL

    def read(self) -> Document:
        return joined([self.read_part(part).document for part in self.parts])

    def read_part(self, part: Piece) -> Reading:
        linked = self.linked_by(part) if self.stylesheets else []
        texts = {url: self.stylesheets[url].text for url in linked if url in self.stylesheets}
        return read_content(part.content, part.content_type, part.final_url, texts)

    def linked_by(self, part: Piece) -> list[str]:
        """Its stylesheets, and what those that are here already import."""
        texts = {url: sheet.text for url, sheet in self.stylesheets.items()}
        return linked_stylesheets(part.content, part.content_type, part.final_url, texts)


def stored_article(session: Session, capture: Capture) -> CapturedArticle:
    def piece(each: Attached) -> Piece:
        return Piece(each["url"], bodies.content_of(session, each["sha256"]), each["content_type"], each["redirects"])

    content_type = None if capture.saved else next((v for name, v in capture.headers if name == "content-type"), "")
    first = Piece(capture.final_url, bodies.content_of(session, capture.sha256), content_type)
    return CapturedArticle(
        [first, *map(piece, capture.parts)], {each["url"]: piece(each) for each in capture.stylesheets}
    )


def read_saved(article: CapturedArticle) -> Reading:
    """Requests nothing."""
    copy = article.parts[0]
    reading, around = article.read_part(copy), neighbours(copy.content, None, copy.url)
    if around.is_whole:
        return reading
    return Reading(reading.document, f"This saved copy is {_which(around)}. The other pages have not been read.")


def fetch_rest(
    workspace: Workspace, fetcher: Fetcher, article: CapturedArticle, earlier: CapturedArticle | None
) -> Reading:
    """Completes an article that has its first part. Raises Unreadable for that one.

    Raises FetchError if a part that was had before cannot be had now: its rows must not seem to have left the page.
    """

    def read(part: Piece) -> Reading:
        _fetch_stylesheets(workspace, fetcher, part, article, earlier)
        return article.read_part(part)

    first = article.parts[0]
    reading, around = read(first), neighbours(first.content, first.content_type, first.final_url)
    if around.is_whole:
        return reading
    documents, missing = [reading.document], [reading.missing]
    if around.previous or around.number > 1:
        missing.append(f"This is {_which(around)}. Add the first page to have the earlier ones read.")
    number = around.number
    while around.next and around.next not in (url for part in article.parts for url in (part.url, part.final_url)):
        number += 1
        if len(documents) == MOST_PARTS:
            missing.append(f"Only {MOST_PARTS} pages of this article were read. It goes on at {around.next}")
            break
        try:
            part = Piece.of(fetch_politely(workspace, fetcher, around.next))
            reading = read(part)
        except (FetchError, Unreadable) as error:
            problem = f"Page {number} of this article could not be had. {error}"
            if earlier and len(earlier.parts) > len(documents) and not isinstance(error, Gone):
                raise FetchError(problem, transient=isinstance(error, FetchError) and error.transient) from error
            missing.append(problem)
            break
        if not adds_to(documents, reading.document):
            if around.total:
                missing.append(f"Page {number} of this article could not be had. The site sent an earlier one again.")
            break
        article.parts.append(part)
        documents.append(reading.document)
        missing.append(reading.missing)
        around = neighbours(part.content, part.content_type, part.final_url, is_part=True)
    return Reading(joined(documents), " ".join(filter(None, missing)) or None)


def _which(around: Neighbours) -> str:
    return f"page {around.number} of {around.total or 'several'}"


def _fetch_stylesheets(
    workspace: Workspace, fetcher: Fetcher, part: Piece, article: CapturedArticle, earlier: CapturedArticle | None
) -> None:
    """One that fails is taken from the last capture, so that a passing fault does not change what the page says."""
    tried = set(article.stylesheets)
    while wanted := [url for url in article.linked_by(part) if url not in tried and _is_allowed(workspace, url)]:
        for url in wanted:
            if len(tried) == MOST_STYLESHEETS:
                return
            tried.add(url)
            sheet = _stylesheet(workspace, fetcher, url) or (earlier.stylesheets.get(url) if earlier else None)
            room = MOST_STYLESHEET_BYTES - sum(len(each.content) for each in article.stylesheets.values())
            if sheet and len(sheet.content) <= room:
                article.stylesheets[url] = sheet


def _is_allowed(workspace: Workspace, url: str) -> bool:
    try:
        workspace.permissions.policy.admit(url)
    except Refused:
        return False
    return True


def _stylesheet(workspace: Workspace, fetcher: Fetcher, url: str) -> Piece | None:
    recent = _recent.setdefault(fetcher, {})
    until, sheet = recent.get(url, (0, None))
    if time.monotonic() < until:
        return sheet
    try:
        fetched = fetch_politely(workspace, fetcher, url)
        # A browser takes no error page for a stylesheet.
        is_usable = "html" not in fetched.content_type.lower() and len(fetched.body) <= MOST_STYLESHEET_BYTES
        sheet = Piece.of(fetched, url) if is_usable else None
    except FetchError:
        sheet = None
    if len(recent) >= _MOST_REMEMBERED:
        recent.clear()
    recent[url] = time.monotonic() + _STYLESHEET_SECONDS, sheet
    return sheet
