"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url, text
from sqlalchemy.pool import StaticPool
from sqlmodel import Session

from ledger.errors import Refusal
from ledger.store import schema

_WAIT_SECONDS = 30
_TAKE_TURN = text("UPDATE pulse SET revision = revision + :step")


class StoreTrouble(Refusal):
    """The database could not be reached, read or written: a matter of the machine, not of the request."""


class Database:
    """Safe to share between threads. It writes through one connection and reads through others."""

    def __init__(self, location: Path | str) -> None:
        """Open a SQLite file, or the database at a SQLAlchemy URL, and bring its schema up to date."""
        url = URL.create("sqlite", database=str(location)) if isinstance(location, Path) else make_url(location)
        self._writer = _engine(url, writes=True)
        self._reader = _engine(url, writes=False)
        self._thread_turn = threading.Lock()
        self.own_revisions = 0  # how much of `revision` is this object's doing
        # SQLite's own lock leaves checkpoints free to overlap a write, which before 3.51.3 can corrupt the file.
        self._file_turn = FileLock(f"{location}.lock", thread_local=False) if isinstance(location, Path) else None
        try:
            with self._turn():
                schema.bring_up_to_date(self._writer)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def read(self) -> Iterator[Session]:
        with _explained(), Session(self._reader) as session:
            yield session

    @contextmanager
    def write(self, *, quietly: bool = False) -> Iterator[Session]:
        """One transaction, on disk when the block ends. `quietly` is for changes that no screen shows."""
        step = 0 if quietly else 1
        with self._turn():
            with Session(self._writer, expire_on_commit=False) as session, session.begin():
                session.connection().execute(_TAKE_TURN, {"step": step})
                yield session
            self.own_revisions += step

    def revision(self) -> int:
        """A number that rises whenever any process has written."""
        with _explained(), self._reader.connect() as connection:
            return int(connection.exec_driver_sql("SELECT revision FROM pulse").scalar_one())

    def close(self) -> None:
        self._reader.dispose()
        self._writer.dispose()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with _explained(), self._thread_turn, self._process_turn():
            yield

    def _process_turn(self) -> AbstractContextManager[object]:
        if self._file_turn is None:
            return nullcontext()
        return self._file_turn.acquire(timeout=_WAIT_SECONDS, poll_interval=0.002)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Timeout as error:
        raise StoreTrouble("Another program has kept the database busy for too long. Nothing was changed.") from error
    except exc.DatabaseError as error:
        # SQLite reports a damaged file with the bare base class; its other subclasses mean a fault in our code.
        if isinstance(error, exc.OperationalError) or type(error) is exc.DatabaseError:
            raise StoreTrouble(f"The database cannot be used: {error.orig}. Nothing was changed.") from error
        raise


def _engine(url: URL, *, writes: bool) -> Engine:
    if url.get_backend_name() != "sqlite":
        return create_engine(url, pool_size=1 if writes else 4, max_overflow=0 if writes else -1)
    arguments = {"check_same_thread": False, "timeout": _WAIT_SECONDS, "isolation_level": None}
    pool = {"poolclass": StaticPool} if writes else {"max_overflow": -1}
    engine = create_engine(url, connect_args=arguments, **pool)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        if writes:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose a commit when the power fails
            connection.execute("PRAGMA foreign_keys = ON")
        else:
            connection.execute("PRAGMA query_only = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # The driver begins nothing for SELECT or DDL, and a read that later turns into a write cannot wait.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine
