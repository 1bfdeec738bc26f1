"""Follows a site's RSS or Atom feed or its sitemap, and adds the pages that it announces."""

import io
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, cast

from sqlalchemy.orm import defer
from sqlmodel import Session, col, delete, select

from allowlist.errors import FetchError, Refused
from allowlist.urls import host_of, normalise
from core.text import counted, one_line, shortened
from ledger.errors import Refusal
from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.fetching import fetch_politely
from ledger.recommendations.pages.listing import known_addresses
from ledger.recommendations.pages.lists import Wanted
from ledger.recommendations.pages.refresh import queue_feed
from ledger.recommendations.pages.sitemaps import Search, read_sitemap
from ledger.workspace.store.tables import Feed, Task, now
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from allowlist.fetcher import Fetched, Fetcher

_MOST_ENTRIES = 100
_READABLE = ("html", "pdf", "text/plain")  # in order of preference


def follow_feed(workspace: Workspace, url: str, *, then_extract: bool = False) -> None:
    _admit(workspace, url)
    with workspace.database.write() as session:
        feed = _feed_at(session, url)
        feed.search = {}
        queue_feed(session, feed, then_extract=then_extract)


def follow_sitemap(workspace: Workspace, url: str, search: Search, passed_over: Iterable[str]) -> None:
    """From now on it brings whatever the search finds, but for what a person has seen and not chosen."""
    _admit(workspace, url)
    with workspace.database.write() as session:
        feed = _feed_at(session, url)
        feed.search, feed.passed_over = asdict(search), sorted({*feed.passed_over, *passed_over})
        feed.checked_at, feed.problem = now(), None


def _admit(workspace: Workspace, url: str) -> None:
    try:
        workspace.permissions.policy.admit(url)
    except Refused as error:
        raise Refusal(str(error)) from error


def _feed_at(session: Session, url: str) -> Feed:
    feed = session.exec(select(Feed).where(Feed.url == normalise(url))).first() or Feed(url=normalise(url))
    session.add(feed)
    session.flush()
    return feed


def unfollow_feed(workspace: Workspace, feed_id: int) -> None:
    """The pages that it brought stay."""
    with workspace.database.write() as session:
        session.exec(delete(Task).where(col(Task.kind) == "feed", col(Task.subject) == feed_id))
        session.exec(delete(Feed).where(col(Feed.id) == feed_id))


def list_feeds(workspace: Workspace) -> list[Feed]:
    with workspace.database.read() as session:
        return list(session.exec(select(Feed).options(defer(cast(Any, Feed.passed_over))).order_by(col(Feed.id))))


def read_feed(workspace: Workspace, fetcher: "Fetcher", feed_id: int, *, then_extract: bool) -> None:
    """Runs in the worker. Raises FetchError."""
    with workspace.database.read() as session:
        feed = session.get(Feed, feed_id)
    if feed is None:
        return
    if feed.search:
        search, passed_over = Search(**feed.search), set(feed.passed_over)
        found = read_sitemap(workspace, fetcher, feed.url, search.since)
        title, problems = None, found.problems
        links = [page.url for page in search.among(found.pages) if page.url not in passed_over][:_MOST_ENTRIES]
    else:
        (title, links), problems = _parse(fetch_politely(workspace, fetcher, feed.url)), []
        known = known_addresses(workspace)
        links = [link for link in links if link not in known]
    added = add_pages(workspace, map(Wanted, links), then_extract=then_extract)
    problem = next(iter([*added.problems, *problems]), None)
    if added.not_allowed:
        where = host_of(added.not_allowed[0].url)
        problem = f"{counted(len(added.not_allowed), 'link')} not on the allowlist, such as one to {where}."
    note_feed(workspace, feed_id, problem, title)


def note_feed(workspace: Workspace, feed_id: int, problem: str | None, title: str | None = None) -> None:
    with workspace.database.write() as session:
        if feed := session.get(Feed, feed_id):
            feed.title, feed.problem, feed.checked_at = title or feed.title, problem, now()


def _parse(fetched: "Fetched") -> tuple[str, list[str]]:
    import feedparser

    # A stream, since given bytes or text feedparser may take them for a file to open or a URL to fetch.
    headers = {"content-location": fetched.final_url, "content-type": fetched.content_type}
    parsed = feedparser.parse(io.BytesIO(fetched.body), response_headers=headers, sanitize_html=False)
    if not parsed.get("version"):
        start = fetched.body[:2000].lower()
        what = "a web page" if b"<html" in start else "a sitemap" if b"sitemap" in start else "something else"
        raise FetchError(f"This is {what}, not an RSS or Atom feed.")
    links = []
    for entry in parsed.entries[:_MOST_ENTRIES]:
        with suppress(Refused):
            links.append(normalise(_article_link(entry)))
    return shortened(one_line(parsed.feed.get("title", "")), 200), links


def _article_link(entry: Any) -> str:
    """feedparser's own `link` is the last of any relation that is written as text, and else may be a mere id."""
    links = [link for link in entry.get("links", []) if link.get("href")]
    alternates = [link for link in links if link.get("rel", "").lower().rpartition("/")[2] in ("alternate", "")]
    for kind in _READABLE:
        for link in alternates:
            if kind in link.get("type", "").lower():
                return str(link["href"])
    others = {link["href"] for link in links}
    documents = (link["href"] for link in links if link.get("rel") == "enclosure" and "pdf" in link.get("type", ""))
    permalink = str(entry.get("id", "") if entry.get("guidislink") else "")
    return permalink if permalink.startswith("http") and permalink not in others else next(documents, "")
