"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Self, cast

from filelock import FileLock
from sqlalchemy import URL, Connection, make_url, text
from sqlmodel import Session

from ledger.workspace.store import schema
from ledger.workspace.store.engines import WAIT_SECONDS, make_engine
from ledger.workspace.store.trouble import Damaged, StoreTrouble, explained

_TAKE_TURN = text("UPDATE pulse SET revision = revision + :step WHERE moved_to IS NULL")


class Database:
    """Safe to share between threads. Its records are written through one connection, and read through others."""

    def __init__(
        self,
        location: Path | URL | str,
        *,
        station: str = "",
        revision: str | None = None,
        before_migrating: Callable[["Database"], object] = lambda _: None,
    ) -> None:
        """Open a SQLite file or a server's database, and bring its schema to `revision`, by default the latest."""
        self.file = location if isinstance(location, Path) else None
        url = URL.create("sqlite", database=str(location)) if isinstance(location, Path) else make_url(location)
        self._writer = make_engine(url, writes=True)
        self._reader = make_engine(url, writes=False)
        self._thread_turn = threading.Lock()
        self.own_revisions = 0  # how much of `revision` is this object's doing
        # SQLite's own lock leaves checkpoints free to overlap a write, which before 3.51.3 can corrupt the file.
        self._file_turn = FileLock(f"{location}.lock", thread_local=False) if self.file else None
        try:
            with self._turn(), self._writer.begin() as connection:
                schema.bring_to(connection, revision, lambda: before_migrating(self))
                self.login = None if self.file else connection.exec_driver_sql("SELECT session_user").scalar()
        except BaseException:
            self.close()
            raise
        self._user = {"login": self.login, "station": station}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_shared(self) -> bool:
        return self.file is None

    @contextmanager
    def read(self) -> Iterator[Session]:
        with explained(), Session(self._reader, info=self._user) as session:
            yield session

    @contextmanager
    def write(self, *, quietly: bool = False) -> Iterator[Session]:
        """One transaction, on disk when the block ends. `quietly` is for changes that no screen shows."""
        step = 0 if quietly else 1
        with self._turn(), Session(self._writer, expire_on_commit=False, info=self._user) as session:
            if not session.connection().execute(_TAKE_TURN, {"step": step}).rowcount:
                place = moved_to(session.connection())
                raise StoreTrouble(f"This database has moved to {place}, and takes no more changes. See Settings.")
            yield session
            session.flush()
            with explained(committing=True):
                session.commit()
            self.own_revisions += step

    @contextmanager
    def out_of_turn(self) -> Iterator[Session]:
        """A server only. Each statement stands alone and holds up no writer: for what is no record of anything."""
        with self.read() as session:
            session.connection(execution_options={"isolation_level": "AUTOCOMMIT"})
            yield session

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Every read sees the same moment, however long they take."""
        with explained(), self._reader.connect() as connection:
            yield connection if self.file else connection.execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def exclusively(self) -> Iterator[Connection]:
        """One long transaction for work on the database as a whole, even one that has moved."""
        with self._turn(), self._writer.begin() as connection:
            if self.is_shared:
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            connection.exec_driver_sql("UPDATE pulse SET revision = revision + 1")
            yield connection

    def overwrite_with(self, file: Path) -> None:
        """SQLite only. All or nothing, and safe while other processes have the database open."""
        with self._turn(), closing(self._writer.raw_connection()) as own, closing(sqlite3.connect(file)) as other:
            other.backup(cast(sqlite3.Connection, own.driver_connection))

    def revision(self) -> int:
        """A number that changes whenever any process has written."""
        with explained(), self._reader.connect() as connection:
            return int(connection.exec_driver_sql("SELECT revision FROM pulse").scalar_one())

    def check(self) -> None:
        """Read every page of a SQLite file, and raise Damaged if one is."""
        if self.file:
            with self.snapshot() as connection:
                if (found := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()) != "ok":
                    raise Damaged(found.splitlines()[-1])

    def close(self) -> None:
        self._reader.dispose()
        self._writer.dispose()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with explained(), self._thread_turn, self._process_turn():
            yield

    def _process_turn(self) -> AbstractContextManager[object]:
        if self._file_turn is None:
            return nullcontext()
        return self._file_turn.acquire(timeout=WAIT_SECONDS, poll_interval=0.002)


def moved_to(connection: Connection) -> str | None:
    return connection.exec_driver_sql("SELECT moved_to FROM pulse").scalar()


def mark_moved(connection: Connection, place: str | None) -> None:
    connection.execute(text("UPDATE pulse SET moved_to = :place"), {"place": place})
