"""Keeps checkers on a shared database out of each other's way: each holds the page that they have open.

A lease only steers the queue. That two decisions never both stand is seen to by the decisions themselves.
"""

from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import bindparam, func
from sqlmodel import Session, col, delete, select

from ledger.workspace.store.sessions import common_time, is_shared, station_of
from ledger.workspace.store.tables import PageLease
from ledger.workspace.workspace import Workspace

LEASE = timedelta(seconds=60)
_HELD_BY_OTHERS = select(PageLease.page_id, PageLease.checker).where(
    PageLease.station != bindparam("station"), col(PageLease.until) >= func.clock_timestamp()
)


def lease_first_free(workspace: Workspace, page_ids: Iterable[int], checker: str) -> int | None:
    """Hold the first of these pages that no colleague holds, in place of any held before. Also renews a lease."""
    if not workspace.database.is_shared:
        return next(iter(page_ids), None)
    with workspace.database.write(quietly=True) as session:
        instant, station = common_time(session), station_of(session)
        session.exec(delete(PageLease).where((col(PageLease.station) == station) | (col(PageLease.until) < instant)))
        taken = set(session.exec(select(PageLease.page_id)))
        free = next((page_id for page_id in page_ids if page_id not in taken), None)
        if free:
            session.add(PageLease(page_id=free, station=station, checker=checker, until=instant + LEASE))
    return free


def release(workspace: Workspace) -> None:
    if workspace.database.is_shared:
        with workspace.database.write() as session:
            session.exec(delete(PageLease).where(col(PageLease.station) == station_of(session)))


def held_by_colleagues(session: Session) -> dict[int, str]:
    """Who holds which page."""
    if not is_shared(session):
        return {}
    held = session.connection().execute(_HELD_BY_OTHERS, {"station": station_of(session)})
    return {page_id: checker or "A colleague" for page_id, checker in held}
