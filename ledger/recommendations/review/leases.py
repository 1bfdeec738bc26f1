"""Keeps checkers on a shared database out of each other's way: each holds the page that they have open.

A lease only steers the queue. That two decisions never both stand is seen to by the decisions themselves.
"""

from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import bindparam, func, text
from sqlmodel import Session, col, delete, select

from ledger.workspace.store.sessions import is_shared, station_of
from ledger.workspace.store.tables import PageLease
from ledger.workspace.workspace import Workspace

LEASE = timedelta(seconds=60)
_HELD_BY_OTHERS = select(PageLease.page_id, PageLease.checker).where(
    PageLease.station != bindparam("station"), col(PageLease.until) >= func.clock_timestamp()
)
_TAKE_IF_FREE = text(
    "WITH given_back AS (DELETE FROM page_lease WHERE station = :station AND page_id <> :page) "
    "INSERT INTO page_lease (page_id, station, checker, until) "
    "VALUES (:page, :station, :checker, clock_timestamp() + :lease) "
    "ON CONFLICT (page_id) DO UPDATE SET station = :station, checker = :checker, until = excluded.until "
    "WHERE page_lease.station = :station OR page_lease.until < clock_timestamp()"
)


def lease_first_free(workspace: Workspace, page_ids: Iterable[int], checker: str) -> int | None:
    """Hold the first of these pages that no colleague holds, in place of any held before. Also renews a lease."""
    if not workspace.database.is_shared:
        return next(iter(page_ids), None)
    with workspace.database.out_of_turn() as session:
        connection, held = session.connection(), set[int]()
        holder = {"station": station_of(session), "checker": checker, "lease": LEASE}
        for page_id in page_ids:
            if page_id not in held:
                if connection.execute(_TAKE_IF_FREE, holder | {"page": page_id}).rowcount:
                    return page_id
                held = set(held_by_colleagues(session))
        _give_back(session)
    return None


def release(workspace: Workspace) -> None:
    if workspace.database.is_shared:
        with workspace.database.write() as session:
            _give_back(session)


def held_by_colleagues(session: Session) -> dict[int, str]:
    """Who holds which page."""
    if not is_shared(session):
        return {}
    held = session.connection().execute(_HELD_BY_OTHERS, {"station": station_of(session)})
    return {page_id: checker or "A colleague" for page_id, checker in held}


def _give_back(session: Session) -> None:
    session.exec(delete(PageLease).where(col(PageLease.station) == station_of(session)))
