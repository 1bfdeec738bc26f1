"""Keeps a database's schema at this release's revision."""

from pathlib import Path

from sqlalchemy import Connection, Engine, inspect

from ledger.errors import Refusal

# Listed here so that opening an up-to-date database never loads Alembic.
REVISIONS = ("0001", "0002")
MIGRATIONS = Path(__file__).with_name("migrations")


def bring_up_to_date(engine: Engine) -> None:
    with engine.begin() as connection:
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('recledger schema'))")
        revision = _revision(connection)
        if revision is not None and revision not in REVISIONS:
            raise Refusal("This workspace's database was written by a newer recledger. Update recledger to open it.")
        if revision != REVISIONS[-1]:
            _migrate(connection)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
