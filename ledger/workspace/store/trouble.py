"""Puts what goes wrong with a database into plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import Timeout
from sqlalchemy import exc

from ledger.errors import Refusal

_BUSY = "Another program has kept the database busy for too long. Nothing was changed."
_FULL = "The disk that holds the database is full. Nothing was changed; make room, and go on."
_READ_ONLY = "The database cannot be written: it or its folder is read-only. Nothing was changed."
_BY_SQLITE_CODE = {sqlite3.SQLITE_BUSY: _BUSY, sqlite3.SQLITE_FULL: _FULL, sqlite3.SQLITE_READONLY: _READ_ONLY}
_BY_SQLSTATE = {
    "55P03": _BUSY,
    "53100": _FULL,
    "25006": "The server takes no changes at present. Nothing was changed.",
    "42501": "This database login may not do that: it needs a keeper's. Nothing was changed.",
}
_BY_COMPLAINT = {
    "password authentication failed": "It did not accept the login and password.",
    "no password supplied": "It asks for a password.",
    "does not support SSL": "It offers no TLS, which these settings ask for.",
    "certificate": "Its certificate could not be verified.",
    "Connection refused": "Nothing answers at that address.",
    "resolve host": "Its host name is not known.",
    "timeout expired": "It did not answer in time.",
}


class StoreTrouble(Refusal):
    """The database could not be reached, read or written: a matter of the machine, not of the request."""


class Unreachable(StoreTrouble):
    pass


class Damaged(StoreTrouble):
    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        cure = "Open the workspace in the window, or run `recledger restore`, to go back to a backup."
        return f"The database is damaged ({self.cause}). {cure}"


@contextmanager
def explained(*, committing: bool = False) -> Iterator[None]:
    try:
        yield
    except Timeout as error:
        raise StoreTrouble(_BUSY) from error
    except (exc.DBAPIError, sqlite3.Error) as error:
        cause = (error.orig if isinstance(error, exc.DBAPIError) else None) or error
        trouble = _on_sqlite(cause) if isinstance(cause, sqlite3.Error) else _on_server(error, cause, committing)
        if trouble is None:  # a fault in our code
            raise
        raise trouble from error


def _on_sqlite(error: sqlite3.Error) -> StoreTrouble | None:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return Damaged(str(error))
    if code in _BY_SQLITE_CODE:
        return StoreTrouble(_BY_SQLITE_CODE[code])
    if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        return StoreTrouble(f"The database cannot be used ({error}). Is its disk full, read-only or gone?")
    if isinstance(error, sqlite3.OperationalError):
        return StoreTrouble(f"The database cannot be used: {error}. Nothing was changed.")
    return None


def _on_server(error: Exception, cause: BaseException, committing: bool) -> StoreTrouble | None:
    if words := _BY_SQLSTATE.get(getattr(cause, "sqlstate", None) or ""):
        return StoreTrouble(words)
    if not (isinstance(error, exc.OperationalError) or getattr(error, "connection_invalidated", False)):
        return None
    if committing:  # the server may have stored it and then failed to say so
        return Unreachable("The connection broke as this was being stored. Once it is back, look whether it stands.")
    said = str(cause).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
    words = next((words for complaint, words in _BY_COMPLAINT.items() if complaint in str(cause)), f"({said})")
    return Unreachable(f"The team's database cannot be reached, so nothing was changed. {words}")
