"""Copies one database's contents into another of the same revision, and proves the copy whole."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Integer, MetaData, Table, func, select

from ledger.workspace.store.trouble import StoreTrouble
from ledger.workspace.store.words import INDEX

_NOT_CONTENTS = ("alembic_version", "pulse", "page_lease", "resting_lane")
_BATCH = 200  # rows; one can be a whole page


@dataclass(frozen=True)
class TableDigest:
    rows: int = 0
    digest: int = 0  # the sum of the rows' SHA-256, since two databases need not sort text alike

    def plus(self, batch: Sequence[dict[str, Any]]) -> "TableDigest":
        texts = (json.dumps(row, sort_keys=True, default=_in_text).encode() for row in batch)
        digests = (int.from_bytes(hashlib.sha256(text).digest()) for text in texts)
        return TableDigest(self.rows + len(batch), (self.digest + sum(digests)) % 2**256)


def tally(connection: Connection) -> dict[str, TableDigest]:
    tallies = {}
    for table in _tables(connection):
        tallies[table.name] = TableDigest()
        for batch in _batches(connection, table):
            tallies[table.name] = tallies[table.name].plus(batch)
    return tallies


def is_empty(connection: Connection) -> bool:
    return not any(connection.execute(select(1).select_from(table).limit(1)).first() for table in _tables(connection))


def copy_contents(source: Connection, target: Connection) -> dict[str, TableDigest]:
    """A SQLite target must be empty; a server's contents are replaced. Each table is read back and compared."""
    tables = {table.name: table for table in _tables(target)}
    on_server = target.dialect.name == "postgresql"
    if on_server:  # within this transaction only: history that comes from elsewhere carries other logins
        target.exec_driver_sql("ALTER TABLE decision DISABLE TRIGGER USER")
        target.exec_driver_sql(f"TRUNCATE {', '.join(tables)} CASCADE")
    sent = dict.fromkeys(tables, TableDigest())
    for table in _tables(source):
        for batch in _batches(source, table):
            target.execute(tables[table.name].insert(), batch)
            sent[table.name] = sent[table.name].plus(batch)
    if on_server:
        target.exec_driver_sql("ALTER TABLE decision ENABLE TRIGGER USER")
        for table in tables.values():
            _continue_numbering(target, table)
    if differing := [name for name, arrived in tally(target).items() if arrived != sent[name]]:
        raise StoreTrouble(f"The copy differs from the original in {', '.join(differing)}. Nothing was changed.")
    return sent


def _tables(connection: Connection) -> list[Table]:
    """As the database has them, which before a migration is not as the code does. Parents come first."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: not name.startswith(INDEX))  # a trigger fills that
    return [table for table in found.sorted_tables if table.name not in _NOT_CONTENTS]


def _batches(connection: Connection, table: Table) -> Iterator[list[dict[str, Any]]]:
    # A row that points into its own table follows those that point nowhere, and those made before it.
    pointing = [key.parent.is_not(None) for key in table.foreign_keys if key.column.table is table]
    query = select(table).order_by(*pointing, *table.primary_key).execution_options(yield_per=_BATCH)
    for batch in connection.execute(query).mappings().partitions(_BATCH):
        yield [{name: _in_utc(value) for name, value in row.items()} for row in batch]


def _continue_numbering(connection: Connection, table: Table) -> None:
    if "id" in table.c and isinstance(table.c.id.type, Integer):
        sequence = func.pg_get_serial_sequence(table.name, "id")
        connection.execute(select(func.setval(sequence, func.coalesce(func.max(table.c.id), 0) + 1, False)))


def _in_utc(value: object) -> object:
    if not isinstance(value, datetime):
        return value
    return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


def _in_text(value: bytes | datetime) -> str:
    return hashlib.sha256(value).hexdigest() if isinstance(value, bytes) else value.isoformat()
