"""How connections are set up, on SQLite and on PostgreSQL."""

import sqlite3
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.pool import StaticPool

WAIT_SECONDS = 30
# A pulled cable sends no word, so silence must count as a lost connection within seconds.
_ALERTNESS = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 2,
    "tcp_user_timeout": 9000,
}
# A laptop that dies in its turn to write would otherwise hold up the whole team.
_WRITER_LIMITS = f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'; SET LOCAL idle_in_transaction_session_timeout = '15s'"


def make_engine(url: URL, *, writes: bool) -> Engine:
    return _on_sqlite(url, writes) if url.get_backend_name() == "sqlite" else _on_server(url, writes)


def _on_server(url: URL, writes: bool) -> Engine:
    """Nothing is kept in the session: PgBouncer refuses start-up options, and shares one session among its clients."""
    session = {"application_name": "recledger", "client_encoding": "utf8", "prepare_threshold": None}
    engine = create_engine(
        url,
        connect_args=_ALERTNESS | session,
        pool_pre_ping=True,
        pool_size=1 if writes else 2,
        max_overflow=0 if writes else 4,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.execute("SET timezone = 'UTC'")  # one of the few that PgBouncer keeps for each client
        connection.commit()

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        if writes:
            connection.exec_driver_sql(_WRITER_LIMITS)

    return engine


def _on_sqlite(url: URL, writes: bool) -> Engine:
    arguments = {"check_same_thread": False, "timeout": WAIT_SECONDS, "isolation_level": None}
    pool = {"poolclass": StaticPool} if writes else {"max_overflow": -1}
    engine = create_engine(url, connect_args=arguments, hide_parameters=True, **pool)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        if writes:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose a commit when the power fails
            connection.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
            connection.execute("PRAGMA foreign_keys = ON")
        else:
            connection.execute("PRAGMA query_only = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # The driver begins nothing for SELECT or DDL, and a read that later turns into a write cannot wait.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine
