"""What a session knows of who is using it, and of the time."""

from datetime import datetime

from sqlalchemy import func
from sqlmodel import Session, select

from ledger.workspace.store.tables import now


def login_of(session: Session) -> str | None:
    """None on SQLite, which has no logins."""
    login: str | None = session.info["login"]
    return login


def station_of(session: Session) -> str:
    return str(session.info["station"])


def is_shared(session: Session) -> bool:
    return login_of(session) is not None


def common_time(session: Session) -> datetime:
    """The time by which leases run: the server's, since workstations' clocks differ."""
    instant: datetime = session.exec(select(func.clock_timestamp())).one() if is_shared(session) else now()
    return instant
