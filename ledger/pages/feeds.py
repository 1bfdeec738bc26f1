"""Follows a site's RSS or Atom feed, and adds the pages that it announces."""

import io
from contextlib import suppress
from typing import TYPE_CHECKING

from sqlmodel import col, delete, select

from allowlist.errors import FetchError, Refused
from allowlist.urls import host_of, normalise
from ledger.errors import Refusal
from ledger.pages.add import add_pages
from ledger.pages.lists import Wanted
from ledger.pages.polite import fetch_politely
from ledger.pages.refresh import queue_feed
from ledger.store.tables import Feed, Job, Page, now
from ledger.text import counted, one_line, shortened
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from allowlist.fetcher import Fetched, Fetcher

_MOST_ENTRIES = 100


def follow_feed(workspace: Workspace, url: str, *, then_extract: bool = False) -> None:
    try:
        workspace.permissions.policy.admit(url)
    except Refused as error:
        raise Refusal(str(error)) from error
    with workspace.database.write() as session:
        feed = session.exec(select(Feed).where(Feed.url == normalise(url))).first() or Feed(url=normalise(url))
        session.add(feed)
        session.flush()
        queue_feed(session, feed, then_extract=then_extract)


def unfollow_feed(workspace: Workspace, feed_id: int) -> None:
    """The pages that it brought stay."""
    with workspace.database.write() as session:
        session.exec(delete(Job).where(col(Job.kind) == "feed", col(Job.subject) == feed_id))
        session.exec(delete(Feed).where(col(Feed.id) == feed_id))


def list_feeds(workspace: Workspace) -> list[Feed]:
    with workspace.database.read() as session:
        return list(session.exec(select(Feed).order_by(col(Feed.id))))


def read_feed(workspace: Workspace, fetcher: "Fetcher", feed_id: int, *, then_extract: bool) -> None:
    """Runs in the worker. Raises FetchError."""
    with workspace.database.read() as session:
        feed = session.get(Feed, feed_id)
    if feed is None:
        return
    title, links = _parse(fetch_politely(workspace, fetcher, feed.url))
    with workspace.database.read() as session:
        known = set(session.exec(select(Page.address).where(col(Page.address).in_(links))))
    added = add_pages(workspace, [Wanted(link) for link in links if link not in known], then_extract=then_extract)
    problem = added.problems[0] if added.problems else None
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
        what = "a web page" if b"<html" in fetched.body[:2000].lower() else "something else"
        raise FetchError(f"This is {what}, not an RSS or Atom feed.")
    links = []
    for entry in parsed.entries[:_MOST_ENTRIES]:
        with suppress(Refused):
            links.append(normalise(entry.get("link", "")))
    return shortened(one_line(parsed.feed.get("title", "")), 200), links
