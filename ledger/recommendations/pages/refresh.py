"""Asks for pages and feeds to be fetched again."""

from collections.abc import Collection
from datetime import timedelta

from sqlmodel import Session, col, or_, select

from allowlist.urls import host_of
from ledger.recommendations.pages.add import queue_fetch
from ledger.workspace import tasks
from ledger.workspace.store.tables import Feed, Page, now
from ledger.workspace.workspace import Workspace

_FEED_INTERVAL = timedelta(hours=6)
_MOST_AT_ONCE = 200  # a scheduled round stays short; the next one takes the rest


def request_refresh(
    workspace: Workspace,
    *,
    page_ids: Collection[int] | None = None,
    saved_too: bool = False,
    then_extract: bool = False,
) -> list[int]:
    """Queue the given pages, or all. Saved copies are skipped unless asked for. Returns their ids."""
    query = select(Page).where(~col(Page.removed)).order_by(col(Page.id))
    if page_ids is not None:
        query = query.where(col(Page.id).in_(page_ids))
    if not saved_too:
        query = query.where(~col(Page.saved))
    with workspace.database.write() as session:
        pages = session.exec(query).all()
        for page in pages:
            queue_fetch(session, page, then_extract=then_extract)
    return [page.id for page in pages]


def request_feeds(workspace: Workspace, *, then_extract: bool = False) -> None:
    with workspace.database.write() as session:
        for feed in session.exec(select(Feed)).all():
            queue_feed(session, feed, then_extract=then_extract)


def request_due(workspace: Workspace) -> None:
    """The scheduled refresh: what was last fetched longer ago than the setting allows."""
    days = workspace.settings.refresh_days
    if not days:
        return
    stale = select(Page).where(~col(Page.saved), ~col(Page.removed), col(Page.capture_id).is_not(None))
    stale = stale.where(col(Page.fetched_at) < now() - timedelta(days=days)).order_by(col(Page.fetched_at))
    unread = select(Feed).where(or_(col(Feed.checked_at).is_(None), col(Feed.checked_at) < now() - _FEED_INTERVAL))
    with workspace.database.write(quietly=True) as session:
        for page in session.exec(stale.limit(_MOST_AT_ONCE)).all():
            queue_fetch(session, page, then_extract=True)
        for feed in session.exec(unread).all():
            queue_feed(session, feed, then_extract=True)


def queue_feed(session: Session, feed: Feed, *, then_extract: bool) -> None:
    tasks.enqueue(session, "feed", feed.id, lane=host_of(feed.url), then_extract=then_extract)
