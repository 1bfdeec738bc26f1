"""A database as one SQLite file: written from any database, and checked by opening it."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import cast

from sqlalchemy import Connection

from ledger.workspace.store import schema
from ledger.workspace.store.copying import copy_contents
from ledger.workspace.store.database import Database
from ledger.workspace.store.trouble import Damaged, explained


def copy_to_file(source: Connection, file: Path) -> None:
    if source.dialect.name == "sqlite":
        with explained(), closing(sqlite3.connect(file)) as copy:
            cast(sqlite3.Connection, source.connection.driver_connection).backup(copy)
        return
    with Database(file, revision=schema.revision_of(source)) as database, database.exclusively() as target:
        copy_contents(source, target)


def check_file(file: Path) -> None:
    """Open it as a workspace would, which migrates it, and read all of it. Raises Damaged."""
    if not file.stat().st_size:
        raise Damaged("the file is empty")
    with Database(file) as database:
        database.check()


def companions(file: Path) -> list[Path]:
    """The files that SQLite keeps beside a database, and that mean nothing without it."""
    return [path for ending in ("-wal", "-shm") if (path := file.with_name(file.name + ending)).exists()]


def salvage_decisions(file: Path, after: int) -> list[tuple[str, str, str]] | None:
    """Time, checker and summary of the later decisions in a damaged file; None if they cannot be read."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as damaged:
        return damaged.execute("SELECT at, checker, summary FROM decision WHERE id > ? ORDER BY id", [after]).fetchall()
    return None
