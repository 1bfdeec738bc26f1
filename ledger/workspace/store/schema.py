"""Keeps a database's schema at this release's revision."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection, inspect

from ledger.errors import Refusal
from ledger.workspace.store import roles

# Listed here so that opening an up-to-date database never loads Alembic.
REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006")
MIGRATIONS = Path(__file__).with_name("migrations")


class TooNew(Refusal):
    pass


def bring_to(connection: Connection, wanted: str | None, before_migrating: Callable[[], object]) -> None:
    """Within the caller's transaction, so a migration that fails or is killed changes nothing."""
    wanted, on_server = wanted or REVISIONS[-1], connection.dialect.name == "postgresql"
    if on_server:
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('recledger schema'))")
    revision = revision_of(connection)
    if revision == wanted:
        return
    if revision is not None and revision not in REVISIONS:
        raise TooNew(
            f"This workspace's database was written by a newer recledger: its schema is {revision}, "
            f"and this one knows up to {REVISIONS[-1]}. Update recledger to open it."
        )
    if not roles.is_keeper(connection):
        raise Refusal("The team's database is from an older recledger. A keeper must open it once with this one.")
    if revision is not None:
        before_migrating()
    if on_server:
        roles.act_as_keepers(connection)
    _migrate(connection, wanted)
    if on_server:
        roles.grant_to_checkers(connection)


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _migrate(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
